//! A rule whose every choice follows from a seed and from its answers to a few questions.

use muscleman::{core::Kind, own_rules::*, rules::Proposal};
use muscleman_tests::Rng;

use super::{
    game::{FLAG, KINDS, MECHANICS, NUMBER, SCORE, WAY, WORD},
    questions::{QUESTIONS, answer, answer_of_round, hash},
};

/// The effects from this number on keep [`Promises::NO_MOVES`].
const FIRST_STILL_EFFECT: usize = 16;
const EFFECTS: usize = 28;
/// It reacts to no more rounds, so that steps end soon.
const ROUNDS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Plan,
    Amend,
    React,
    Judge,
}

#[derive(Debug)]
pub struct RandomRule {
    seed: u64,
    phase: Phase,
    questions: Vec<usize>,
    round_question: usize,
    effects: Vec<usize>,
    /// It acts one time in this many.
    odds: usize,
    /// The promises that it tries to keep.
    keeps: Promises,
    /// Now and then, more than those.
    declares: Promises,
}

impl RandomRule {
    pub fn new(rng: &mut Rng, is_tame: bool) -> Self {
        let any = Promises::from_bits_truncate(rng.below(8) as u32 & rng.below(8) as u32);
        let is_honest = rng.below(12) > 0;
        let spared = rng.pick(&[Promises::NO_WINS, Promises::IGNORES_WALKS]);
        let declares = match (is_tame, rng.below(4)) {
            (true, 0) => Promises::PRUNABLE - spared,
            (true, _) => Promises::PRUNABLE,
            (false, _) => any,
        };
        let keeps = if is_honest { declares } else { any };
        let first_effect = if keeps.contains(Promises::NO_MOVES) {
            FIRST_STILL_EFFECT
        } else {
            0
        };
        let effect = |rng: &mut Rng| first_effect + rng.below(EFFECTS - first_effect);
        let rule = Self {
            seed: rng.below(1 << 30) as u64,
            phase: rng.pick(&[
                Phase::Plan,
                Phase::Plan,
                Phase::Amend,
                Phase::React,
                Phase::React,
                Phase::Judge,
            ]),
            questions: (0..rng.pick(&[1, 2, 3, QUESTIONS]))
                .map(|_| rng.below(QUESTIONS))
                .collect(),
            round_question: rng.below(12),
            effects: (0..1 + rng.below(3)).map(|_| effect(rng)).collect(),
            odds: 1 + rng.below(4),
            keeps,
            declares,
        };
        if std::env::var_os("MUSCLEMAN_SEED").is_some() {
            println!("{rule:?}");
        }
        rule
    }

    /// What it chooses by, if it acts on that thing in that cell.
    fn choices(&self, board: &impl Board, id: Id, at: Pos, besides: u64) -> Option<Rng> {
        let answers = self
            .questions
            .iter()
            .map(|&question| answer(board, question, id, at));
        let mut rng = Rng(hash((self.seed, at, besides, Vec::from_iter(answers))));
        (rng.below(self.odds) == 0).then_some(rng)
    }

    fn ignores_walks(&self) -> bool {
        self.keeps.contains(Promises::IGNORES_WALKS)
    }

    fn propose_for(
        &self,
        board: &impl Board,
        round: &Round,
        plan: &mut Plan,
        subjects: Vec<(Id, Pos)>,
    ) {
        for (subject, at) in subjects {
            let besides = answer_of_round(board, self.round_question, round, plan);
            let Some(mut rng) = self.choices(board, subject, at, besides) else {
                continue;
            };
            if self.keeps.is_empty() && rng.below(40) == 0 {
                plan.clear();
            } else if rng.below(10) == 0 {
                plan.amend(|action| self.change(board, action));
            }
            let mut proposal = plan.propose(board, subject);
            for &effect in &self.effects {
                add_effect(board, &mut proposal, effect, subject, at, &mut rng);
            }
        }
    }

    fn change(&self, board: &impl Board, action: &mut Action) {
        let (actor, moves) = (action.actor(), action.moves());
        let step = moves
            .iter()
            .copied()
            .find(|step| !self.ignores_walks() || is_piece(board, step.id));
        let (subject, at) = match step {
            Some(step) => (step.id, step.to),
            None if self.ignores_walks() => return,
            None => (actor, board.position(actor).unwrap_or_default()),
        };
        let besides = hash((
            moves.len(),
            action.mechanics(board).contains(Mechanic::Push),
        ));
        let Some(mut rng) = self.choices(board, subject, at, besides) else {
            return;
        };
        match rng.below(if self.keeps.contains(Promises::NO_MOVES) {
            4
        } else {
            8
        }) {
            0 => action.veto(at, subject),
            1 => action.cancel(),
            2 | 3 => action.using(board, rng.pick(&MECHANICS)),
            4 | 5 => action.bend(subject, near(at, &mut rng)),
            _ => {
                let thing = thing_near(board, subject, at, &mut rng);
                if may_move(board, thing, &mut rng) {
                    action.add_move(board, thing, near(at, &mut rng));
                }
            }
        }
    }
}

impl Rule for RandomRule {
    fn declare(&self, game: &mut Declarations) {
        game.promise(self.declares);
    }

    fn cell_inputs(&self, board: &impl Board, inputs: &mut Vec<Input>) {
        for (thing, at) in board
            .all(KINDS[self.seed as usize % 4])
            .chain(board.all(Kind::Box))
            .take(2)
        {
            inputs.extend(
                self.choices(board, thing, at, 0)
                    .map(|mut rng| match rng.below(2) {
                        0 => Input::Click(at),
                        _ => Input::Drag(at, near(at, &mut rng)),
                    }),
            );
        }
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        let named = round
            .inputs()
            .filter_map(|(_, input)| input.cells())
            .filter(|_| !self.ignores_walks());
        let named = named.filter_map(|(from, to)| Some((board.things(from).next()?, to)));
        self.propose_for(board, round, plan, named.collect());
        if self.phase == Phase::Plan {
            let subjects = match (self.ignores_walks(), self.seed % 3) {
                (true, _) | (_, 0) => Vec::from_iter(plan.moves().map(|step| step.id)),
                (_, 1) => round.inputs().map(|(player, _)| player).collect(),
                _ => board
                    .all(KINDS[self.seed as usize / 3 % 4])
                    .map(|(id, _)| id)
                    .collect(),
            };
            let subjects = subjects
                .into_iter()
                .filter(|&id| !self.ignores_walks() || is_piece(board, id));
            let subjects = subjects.filter_map(|id| Some((id, board.position(id)?)));
            self.propose_for(board, round, plan, subjects.collect());
        }
    }

    fn amend(&self, board: &impl Board, action: &mut Action) {
        if self.phase == Phase::Amend {
            self.change(board, action);
        }
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        if self.phase == Phase::React && round.number() < ROUNDS {
            let mut subjects = Vec::from_iter(round.moves().iter().map(|step| (step.id, step.to)));
            subjects.retain(|&(id, _)| !self.ignores_walks() || is_piece(board, id));
            if !self.ignores_walks() && self.seed.is_multiple_of(3) {
                subjects.extend(board.all(KINDS[self.seed as usize / 3 % 4]));
            }
            self.propose_for(board, round, plan, subjects);
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        if self.phase != Phase::Judge {
            return verdict;
        }
        let choices = if self.ignores_walks() {
            let pieces = Vec::from_iter(board.all(Kind::Box).map(|(_, at)| at));
            Some(Rng(hash((
                self.seed,
                pieces,
                board.value(Id::LEVEL, NUMBER),
            ))))
        } else {
            let player = board.seats()[0];
            self.choices(board, player, board.position(player).unwrap_or_default(), 0)
        };
        match choices.map(|mut rng| rng.below(8)) {
            Some(0) if !self.keeps.contains(Promises::NO_WINS) => Verdict::Won,
            Some(1) => Verdict::Lost("Bad luck."),
            Some(2 | 3) => Verdict::Playing,
            _ => verdict,
        }
    }
}

fn is_piece(board: &impl Board, id: Id) -> bool {
    board.tags(id).contains(Tags::PUSHABLE)
}

/// A move of what is fixed is an error that ends the game's test, so it is rare.
fn may_move(board: &impl Board, id: Id, rng: &mut Rng) -> bool {
    board.tags(id).can_move() || board.position(id).is_none() || rng.below(500) == 0
}

fn near(at: Pos, rng: &mut Rng) -> Pos {
    (0..rng.below(3)).fold(at, |at, _| at + rng.pick(&Dir::ALL))
}

/// Mostly `subject`, or else some other thing.
fn thing_near(board: &impl Board, subject: Id, at: Pos, rng: &mut Rng) -> Id {
    let cell = near(at, rng);
    let other = match rng.below(8) {
        0 | 1 => board.occupant(cell),
        2 | 3 => KINDS.iter().find_map(|&kind| board.find(cell, kind)),
        4 => Kind::BUILT_IN
            .iter()
            .filter(|_| rng.below(2) == 0)
            .find_map(|kind| board.find(cell, *kind)),
        _ => None,
    };
    other.unwrap_or(subject)
}

fn add_effect(
    board: &impl Board,
    proposal: &mut Proposal<impl Board>,
    effect: usize,
    subject: Id,
    at: Pos,
    rng: &mut Rng,
) {
    let (thing, cell, dir) = (
        thing_near(board, subject, at, rng),
        near(at, rng),
        rng.pick(&Dir::ALL),
    );
    let owner = rng.pick(&[thing, thing, Id::LEVEL]);
    let beside = |dir| board.occupant(board.position(thing)? + dir);
    let neighbour = beside(dir)
        .or(Dir::ALL.into_iter().find_map(beside))
        .unwrap_or(subject);
    let kind: Kind = match rng.below(5) {
        0 => rng.pick(&[
            Kind::Box,
            Kind::Wall,
            Kind::Key,
            Kind::WeakWall,
            Kind::Bridge,
            Kind::Player,
            Kind::Goal,
            Kind::Exit,
        ]),
        _ => rng.pick(&KINDS[..4]),
    };
    match effect {
        0..3 if !may_move(board, thing, rng) => proposal,
        0 => proposal.move_to(thing, cell),
        1 | 2 => proposal.shift(thing, dir),
        3 => proposal.push(cell, dir),
        4 => proposal.open(thing),
        5 | 6 => proposal.remove(thing),
        7 => proposal.face(thing, dir),
        8 => proposal.spawn(kind, cell),
        9 => proposal.spawn(kind, cell).with(NUMBER, 2).with(FLAG, true),
        10 if !may_move(board, thing, rng) => proposal,
        10 => proposal.shove(thing, dir),
        11 | 12 => proposal.change_kind(thing, kind),
        13..16
            if board
                .catalog()
                .place_of(muscleman_core::Catalog::JOINS.untyped())
                .is_none() =>
        {
            proposal
        }
        13 | 14 => proposal.join(thing, neighbour),
        15 => proposal.split(thing, neighbour),
        16 => proposal.release(board.holder(thing).unwrap_or(thing)),
        17 => proposal.rank(Rank(rng.pick(&[-1, 0, 100, 300]))),
        18 => proposal.emit(SimEvent::custom("noise", thing)),
        19 => proposal.set(owner, NUMBER, rng.below(5) as i32 - 1),
        20 => proposal.set(owner, FLAG, rng.below(2) == 0),
        21 => proposal.set(thing, WAY, dir).set(thing, WORD, "Green"),
        22 => proposal.add(owner, NUMBER, rng.pick(&[-1, 1])),
        23 => proposal.add(owner, SCORE, 1).using(MECHANICS[0]),
        24 => proposal.press(thing, rng.below(2) == 0),
        25 => proposal.veto(cell, thing),
        _ => proposal.using(rng.pick(&MECHANICS)),
    };
}
