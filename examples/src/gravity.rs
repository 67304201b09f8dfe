//! Gravity: the board is seen from the side, and only ladders lead up.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    let rules = Rules::blank("gravity")
        .with(Walk)
        .with(Push)
        .with(Goals)
        .reading_all_kinds();
    Game::new(rules.with(Gravity), muscleman::levels!("levels/gravity"))
}

const LADDER: OwnKind = OwnKind::new("Ladder");
const CLIMB: OwnMechanic = OwnMechanic::new("Climb");
const FALL: OwnMechanic = OwnMechanic::new("Fall");

/// The rule.
pub struct Gravity;

impl Rule for Gravity {
    fn declare(&self, game: &mut Declarations) {
        let look = Look::new(
            0xd9_a066,
            ".#....#. .######. .#....#. .#....#. .#....#. .######. .#....#. .#....#.",
        );
        game.kind(
            LADDER,
            Tags::empty(),
            "You can climb a ladder, and stand on top of it.",
        )
        .glyph('l', look);
        game.explain("You and the boxes fall.")
            .mechanic(CLIMB)
            .mechanic(FALL);
    }

    fn amend(&self, board: &impl Board, action: &mut Action) {
        // The player's move is the last.
        if let Some(&step) = action.moves().last()
            && step.to == step.from + Dir::Up
        {
            match board.find(step.from, LADDER) {
                Some(_) => action.using(board, CLIMB),
                None => action.veto(step.to, None),
            }
        }
    }

    fn react(&self, board: &impl Board, _: &Round, plan: &mut Plan) {
        let is_on_ladder = |at: Pos| {
            board
                .find(at, LADDER)
                .or(board.find(at + Dir::Down, LADDER))
                .is_some()
        };
        let players = board.all(Kind::Player).filter(|&(_, at)| !is_on_ladder(at));
        // What rests on another piece is stopped by the resolver, unless that falls too.
        for (id, at) in players.chain(board.all(Kind::Box)) {
            if !board.terrain(at + Dir::Down).is_hard() {
                plan.propose(board, id).shift(id, Dir::Down).using(FALL);
            }
        }
    }
}
