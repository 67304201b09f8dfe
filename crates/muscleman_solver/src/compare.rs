//! Testing that a game's own rules are the same game in the ECS and in the solver.

use std::{fmt::Write, sync::Arc};

use muscleman_core::{Command, Id, Input, Inputs, Mechanics, Moves, Pos};
use muscleman_level::Level;
use muscleman_rules::{Board, RuleError, Stepper};
use muscleman_sim::{Sim, SimError};

use crate::{
    answer::Outcome,
    error::SolveError,
    packed::{board::PackedBoard, codec::Codec, game::play, layout::Layout, own::Surprise},
    solver::{Method, Solver},
};

/// Random play starts afresh after this many steps, as it soon gets stuck.
const LONGEST_GAME: usize = 60;

impl Solver {
    /// Tests the [rules](Self::rules) on `level`. It plays that many random `steps`, the same each
    /// time, in the ECS and on the solver's packed state. Then it solves the level with pruning and
    /// without, so give it a small one.
    ///
    /// # Errors
    ///
    /// [`SolveError::Differs`] if the boards or the answers differ: a rule goes by the order of ids,
    /// keeps state of its own, or has made a false [promise](muscleman_core::Promises). Any other,
    /// if the level can't be packed or searched.
    pub fn test_rules(&self, level: &Level, steps: usize) -> Result<(), SolveError> {
        let (mut sim, mut random) = (self.make_world(), fastrand::Rng::with_seed(0));
        let menu: Vec<_> = Input::BUILT_IN.into_iter().chain(sim.actions()).collect();
        let (mut foreseen, mut played) = (Vec::new(), Vec::new());
        for _ in 0..steps {
            if played.is_empty() {
                sim.load(level)?;
            }
            let seats = sim.board().seats().len();
            let inputs: Inputs = (0..seats)
                .map(|_| menu[random.usize(..menu.len())])
                .collect();
            let packed = step_packed(&sim, &inputs, &mut foreseen);
            played.push(Command::Step(inputs.clone()));
            let (ours, theirs) = match (sim.step(inputs).map(|it| it.mechanics()), packed) {
                (
                    Err(SimError::Rule(RuleError::Endless(_))),
                    Err(SolveError::Rule(RuleError::Endless(_))),
                ) => continue,
                (used, packed) => (describe(&sim.board(), used?), packed?),
            };
            if let Some((ours, theirs)) = ours.lines().zip(theirs.lines()).find(|(a, b)| a != b) {
                let moves: Moves = played.into_iter().collect();
                return Err(SolveError::Differs(format!(
                    "after \"{moves}\" the ECS has `{ours}`, and the solver `{theirs}`"
                )));
            }
            if sim.is_won() || sim.is_lost() || played.len() >= LONGEST_GAME {
                played.clear();
            }
        }
        self.test_pruning(level)
    }

    fn test_pruning(&self, level: &Level) -> Result<(), SolveError> {
        let solve = |method| {
            self.clone()
                .method(method)
                .solve(level)
                .map(|it| it.outcome)
        };
        let broken = |what: String| {
            Err(SolveError::Differs(format!(
                "{what}: a rule breaks a promise"
            )))
        };
        match (solve(Method::Unpruned)?, solve(Method::Packed)) {
            (_, Err(SolveError::Unrepeatable(moves))) => {
                broken(format!("with pruning, \"{moves}\" seems to win"))
            }
            (Outcome::Limit(_), _) | (_, Ok(Outcome::Limit(_))) => Ok(()),
            (whole, pruned) => match (whole.steps(), pruned?.steps()) {
                (whole, pruned) if whole == pruned => Ok(()),
                (whole, pruned) => broken(format!(
                    "the fewest steps are {whole:?}, but with pruning {pruned:?}"
                )),
            },
        }
    }
}

/// The board after `inputs`, played on the packed and unpacked state of `sim`.
fn step_packed(
    sim: &Sim,
    inputs: &[Input],
    foreseen: &mut Vec<Surprise>,
) -> Result<String, SolveError> {
    let rules = sim.rules_alone().ok_or(SolveError::OwnRules)?;
    let (ecs, picture) = (sim.board(), sim.picture());
    loop {
        let layout = Layout::foreseeing(&picture, foreseen)?.continuing(&ecs);
        let mut codec = Codec::new(&layout, false);
        let (mut board, mut words) = (PackedBoard::new(Arc::new(layout)), vec![0; codec.words()]);
        codec.pack(&board, &mut words);
        codec.unpack(&words, &mut board);
        board.checkpoint(picture.won);
        let used = play(&mut Stepper::new(rules.clone()), &mut board, inputs);
        match board.surprise() {
            Some(surprise) => surprise.add_to(foreseen, picture.catalog.as_deref())?,
            None => return Ok(describe(&board, used?)),
        }
    }
}

/// All that rules can read but ids, a line for each cell.
fn describe(board: &impl Board, used: Mechanics) -> String {
    let variables = board
        .catalog()
        .iter()
        .flat_map(|it| &it.variables)
        .filter(|it| !it.is_for_show())
        .copied()
        .collect::<Vec<_>>();
    let values = |id| {
        variables
            .iter()
            .map(|it| (it.name(), board.code(id, it)))
            .collect::<Vec<_>>()
    };
    let own: Vec<_> = board
        .catalog()
        .iter()
        .flat_map(|it| it.mechanics_in(used))
        .map(|it| it.name())
        .collect();
    let mut text = format!(
        "won: {}, lost: {}, used: {used:?} {own:?}, {:?}",
        board.is_won(),
        board.is_lost(),
        values(Id::LEVEL)
    );
    for cell in board
        .bounds()
        .iter()
        .flat_map(|size| size.cells(Pos::default()))
    {
        let fixtures = board.fixtures(cell).filter(|_| board.catalog().is_some());
        let mut things: Vec<_> = (board.occupant(cell).into_iter().chain(fixtures))
            .map(|id| {
                let kind = board
                    .catalog()
                    .zip(board.kind_key(id))
                    .and_then(|(it, kind)| {
                        muscleman_core::Thing::of_kind(Some(it), id, kind, cell)
                    });
                let held = board.holding(id).and_then(|it| board.position(it));
                let name = kind.map(|it| it.kind.to_string()).unwrap_or_default();
                format!(
                    "{name} [{:?}] {:?}, holding {held:?}",
                    board.tags(id),
                    values(id)
                )
            })
            .collect();
        things.sort();
        _ = write!(
            text,
            "\n{cell}: [{:?}] {}",
            board.terrain(cell),
            things.join("; ")
        );
    }
    text
}
