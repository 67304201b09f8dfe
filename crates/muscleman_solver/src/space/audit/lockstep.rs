//! Playing a step in the ECS and on the packed state, and comparing the two.

use std::sync::Arc;

use muscleman_core::{Catalog, Dir, Id, Input, Kind, MechanicBits, Mechanics, Pos, Size, Tags};
use muscleman_rules::{Board, RuleError, Rules, Stepper};
use muscleman_sim::{Sim, SimError};
use smallvec::SmallVec;

use crate::{
    error::SolveError,
    space::packed::{
        board::PackedBoard, codec::Codec, game::play, layout::Layout, miss::LayoutMiss,
    },
};

/// What came of a step that was played on both boards.
pub(crate) enum Compared {
    /// The boards agree, and the game goes on.
    Playing,
    /// The boards agree that the game is won or lost.
    Over,
    /// The step never ends on either board, so both are as they were.
    Endless,
    /// The packed state had no room for the step's result.
    LayoutMiss(LayoutMiss),
    /// The boards differ, as this text describes.
    Differs(String),
}

/// A packed board that keeps pace with a game. It is packed and unpacked at each step, as in a search.
pub(crate) struct Lockstep {
    board: PackedBoard,
    codec: Codec,
    stepper: Stepper,
    /// The state that the next step starts from.
    pub state: Vec<u32>,
}

impl Lockstep {
    /// Starts from the layout's picture.
    pub fn new(layout: Arc<Layout>, rules: &Rules) -> Self {
        let mut codec = Codec::new(&layout, false);
        let (board, mut state) = (PackedBoard::new(layout), vec![0; codec.words()]);
        codec.pack(&board, &mut state);
        Self {
            board,
            codec,
            stepper: Stepper::new(rules.clone()),
            state,
        }
    }

    /// Plays `inputs` on the packed board and in `sim`, which is in the same state, and compares
    /// the results.
    pub fn step(&mut self, sim: &mut Sim, inputs: &[Input]) -> Result<Compared, SolveError> {
        self.codec.unpack(&self.state, &mut self.board);
        let differs = |in_ecs: &str, in_solver: &str| {
            Compared::Differs(format!(
                "the ECS has `{in_ecs}`, and the solver `{in_solver}`"
            ))
        };
        let legal = self.stepper.rules().cell_inputs(&self.board)?;
        let legal_in_ecs = sim.board().cell_inputs()?;
        if legal != legal_in_ecs && self.board.miss().is_none() {
            return Ok(differs(&format!("{legal_in_ecs:?}"), &format!("{legal:?}")));
        }
        let packed = match self.stepper.rules().allow(&self.board, inputs)? {
            true => play(&mut self.stepper, &mut self.board, inputs),
            false => Ok(MechanicBits::NONE),
        };
        if let Some(miss) = self.board.miss() {
            return Ok(Compared::LayoutMiss(miss));
        }
        let [used_in_ecs, used_in_solver] = match (
            sim.step(inputs).map(|batch| batch.mechanics().clone()),
            packed,
        ) {
            (Ok(in_ecs), Ok(in_solver)) => [in_ecs, self.board.catalog().mechanics_in(in_solver)],
            (
                Err(SimError::Rule(RuleError::Endless { .. })),
                Err(SolveError::Rule(RuleError::Endless { .. })),
            ) => {
                return Ok(Compared::Endless);
            }
            (Err(SimError::Rule(error)), Ok(_)) => {
                return Ok(differs(&error.to_string(), "no error"));
            }
            (Err(error), _) => return Err(error.into()),
            (Ok(_), Err(error)) => return Ok(differs("no error", &error.to_string())),
        };
        let (ecs, packed) = (&sim.board(), &self.board);
        let whole = [
            BoardSummary::of(ecs, used_in_ecs),
            BoardSummary::of(packed, used_in_solver),
        ];
        if whole[0] != whole[1] {
            return Ok(differs(&whole[0].describe(), &whole[1].describe()));
        }
        let with_facings = packed
            .layout
            .own
            .as_ref()
            .is_some_and(|own| own.keeps_facings);
        for at in packed.bounds().unwrap_or(Size::ONE).cells(Pos::default()) {
            let cell = [
                CellSummary::of(ecs, at, with_facings),
                CellSummary::of(packed, at, with_facings),
            ];
            if cell[0] != cell[1] {
                return Ok(differs(&cell[0].describe(), &cell[1].describe()));
            }
        }
        self.codec.pack(&self.board, &mut self.state);
        Ok(match sim.is_won() || sim.is_lost() {
            true => Compared::Over,
            false => Compared::Playing,
        })
    }
}

/// Variables that rules can read: the name and the code of each.
type Codes = SmallVec<[(&'static str, i32); 2]>;

fn codes(board: &impl Board, id: Id, places: impl Fn(&Catalog) -> &[usize]) -> Codes {
    let game = board.catalog();
    let variables = places(game).iter().map(|&place| &game.variables[place]);
    variables
        .map(|variable| (variable.name(), board.code(id, variable)))
        .collect()
}

/// What is true of a whole board after a step.
#[derive(PartialEq)]
struct BoardSummary {
    is_won: bool,
    is_lost: bool,
    used: Mechanics,
    codes: Codes,
}

impl BoardSummary {
    fn of(board: &impl Board, used: Mechanics) -> Self {
        Self {
            is_won: board.is_won(),
            is_lost: board.is_lost(),
            used,
            codes: codes(board, Id::LEVEL, |game| &game.level_variables),
        }
    }

    fn describe(&self) -> String {
        let Self {
            is_won,
            is_lost,
            used,
            codes,
        } = self;
        format!("won: {is_won}, lost: {is_lost}, used: {used:?}, {codes:?}")
    }
}

/// All that rules can read in a cell, but ids.
#[derive(PartialEq)]
struct CellSummary {
    at: Pos,
    terrain: Tags,
    things: SmallVec<[ThingSummary; 2]>,
}

#[derive(PartialEq)]
struct ThingSummary {
    kind: Option<Kind>,
    tags: Tags,
    codes: Codes,
    details: Details,
}

#[derive(Debug, Default, PartialEq)]
struct Details {
    facing: Option<Dir>,
    held_at: Option<Pos>,
    contents: Option<Kind>,
    route_step: Option<u32>,
}

impl CellSummary {
    fn of(board: &impl Board, at: Pos, with_facings: bool) -> Self {
        // Without rules of its own, the packed board has no kinds and few fixtures.
        let has_kinds = board.catalog().has_own_rules;
        let seen = |id| {
            let kind = board.kind(id).filter(|_| has_kinds);
            let tags = board.tags(id);
            let details = || Details {
                facing: board.facing(id).filter(|_| with_facings),
                held_at: board.holding(id).and_then(|piece| board.position(piece)),
                contents: board.contents(id),
                route_step: board.route(id).map(|(_, step)| step),
            };
            ThingSummary {
                kind,
                tags,
                codes: codes(board, id, |game| {
                    kind.map_or(&[], |kind| game.variables_of(kind))
                }),
                details: if tags.is_occupant() {
                    details()
                } else {
                    Details::default()
                },
            }
        };
        let fixtures = board.fixtures(at).filter(|_| has_kinds);
        let mut things: SmallVec<[ThingSummary; 2]> =
            fixtures.chain(board.occupant(at)).map(seen).collect();
        things.sort_unstable_by(|a, b| {
            (a.kind, a.tags.bits(), &a.codes).cmp(&(b.kind, b.tags.bits(), &b.codes))
        });
        Self {
            at,
            terrain: board.terrain(at),
            things,
        }
    }

    fn describe(&self) -> String {
        let words = |seen: &ThingSummary| {
            let mut words = (seen.kind).map_or(format!("{:?}", seen.tags), |kind| kind.to_string());
            if !seen.codes.is_empty() {
                words += &format!(" {:?}", seen.codes);
            }
            if seen.details != Details::default() {
                words += &format!(" {:?}", seen.details);
            }
            words
        };
        let things: Vec<_> = self.things.iter().map(words).collect();
        format!(
            "{} at {}: [{}]",
            match self.terrain.is_empty() {
                true => "floor".into(),
                false => format!("{:?}", self.terrain),
            },
            self.at,
            things.join(", ")
        )
    }
}
