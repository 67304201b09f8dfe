//! All that a rule can ask, answered in a way that goes by no id.

use std::hash::{DefaultHasher, Hash, Hasher};

use muscleman::own_rules::*;

use super::game::{FLAG, KINDS, MECHANICS, NUMBER, WAY, WORD};

/// How many questions there are about the board.
pub const QUESTIONS: usize = 30;

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What tells a thing from others.
pub fn looks(board: &impl Board, id: Id) -> u64 {
    hash((
        board.position(id),
        board.tags(id),
        KINDS.map(|kind| board.is(id, kind)),
    ))
}

/// The answer to the question with that number, about a thing and a cell.
pub fn answer(board: &impl Board, question: usize, id: Id, at: Pos) -> u64 {
    let each =
        |ids: &mut dyn Iterator<Item = Id>| hash(Vec::from_iter(ids.map(|id| looks(board, id))));
    match question {
        0 => hash((
            board.ruleset() == Ruleset::Classic,
            board.bounds(),
            board.has_exit(),
            board.is_won(),
            board.is_lost(),
        )),
        1 => hash(board.terrain(at)),
        2 => each(&mut board.fixtures(at)),
        3 => each(&mut board.occupant(at).into_iter()),
        4 => hash(board.size(id)),
        5 => hash(board.facing(id)),
        6 => each(&mut board.holding(id).into_iter()),
        7 => each(&mut board.holder(id).into_iter()),
        8 => hash(board.contents(id)),
        9 => hash(
            board
                .route(id)
                .map(|(route, step)| (route.to_string(), step)),
        ),
        10 => each(&mut board.players().iter().copied()),
        11 => each(&mut board.patrols().iter().copied()),
        12 => each(&mut board.seats().iter().copied()),
        13 => each(&mut board.loaded_conveyors()),
        14 => hash((board.plates_of(id).total, board.plates_of(id).met)),
        15 => hash((board.goals().total, board.goals().met)),
        16 => hash(KINDS.map(|kind| board.find(at, kind).map(|id| board.value(id, NUMBER)))),
        17 => hash(KINDS.map(|kind| each(&mut board.all(kind).map(|(id, _)| id)))),
        18 => hash(
            [Kind::Box, Kind::Wall, Kind::Water, Kind::Door, Kind::Bridge]
                .map(|kind| each(&mut board.all(kind).map(|(id, _)| id))),
        ),
        19 => hash((board.value(id, NUMBER), board.value(id, FLAG))),
        20 => hash((board.value(id, WAY), board.value(id, WORD))),
        21 => hash((board.value(Id::LEVEL, NUMBER), board.value(Id::LEVEL, FLAG))),
        22 => hash(board.value(id, Var::number("score", 0..=2))),
        23 => hash(board.kind(id)),
        24 => hash(Vec::from_iter(
            board
                .things(at)
                .map(|id| (looks(board, id), board.value(id, NUMBER))),
        )),
        25 => hash((
            board.ray(at, Dir::Right).count(),
            board.list(KINDS[2]).len(),
        )),
        26 => each(&mut board.all_with(KINDS[1], NUMBER, 1).map(|(id, _)| id)),
        27 => each(&mut board.body(id).into_iter()),
        28 => hash(Dir::ALL.map(|dir| {
            board
                .occupant(at + dir)
                .map(|other| board.are_joined(id, other))
        })),
        _ => looks(board, id),
    }
}

/// The answer to the question with that number about the round and its plan.
pub fn answer_of_round(board: &impl Board, question: usize, round: &Round, plan: &Plan) -> u64 {
    let moves = |moves: &mut dyn Iterator<Item = &muscleman::rules::Intent>| {
        hash(Vec::from_iter(moves.map(|step| {
            (looks(board, step.id), step.from, step.to, step.cause)
        })))
    };
    match question {
        0 => hash((
            round.number(),
            round.is_first_round(),
            round.origin() == Origin::Step,
        )),
        1 => hash(Vec::from_iter(
            round
                .inputs()
                .map(|(player, input)| (looks(board, player), input)),
        )),
        2 => moves(&mut round.moves().iter()),
        3 => moves(&mut round.moves_without(board, MECHANICS[0])),
        4 => moves(&mut plan.moves()),
        5 => hash(plan.is_empty()),
        6 => hash(round.input()),
        _ => 0,
    }
}
