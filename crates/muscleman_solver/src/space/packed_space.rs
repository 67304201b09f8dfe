//! The graph of packed states.

mod choices;
mod engine;
mod landmarks;
mod macro_moves;
mod seen_walks;
pub(crate) mod soundness;
mod step_memo;
pub(crate) mod table;
mod walks;

use std::sync::Arc;

use muscleman_core::{Dir, Id, Input, MechanicBits, Mechanics, Moves, Picture, Ruleset};
use muscleman_rules::{Board, BoardMut, Estimate, RuleError, Rules};

use crate::{
    answer::Limit,
    budget::Budget,
    error::SolveError,
    solver::Solver,
    space::{
        Next, Node, Space, StateId,
        combinations::{Combinations, Menu, menu_of},
        facts::{Facts, scramble},
        heuristic::Heuristic,
        packed::{
            board::PackedBoard,
            codec::Codec,
            layout::{Layout, Slot},
            miss::LayoutMiss,
        },
        packed_space::{
            choices::{Facings, is_still, list_inputs},
            engine::Engine,
            landmarks::{Landmarks, level_hash},
            macro_moves::{can_fold, folding_pays},
            seen_walks::SeenWalks,
            soundness::Pruning,
            table::TranspositionTable,
            walks::{MacroMove, Walks},
        },
    },
};

/// The only player of a board whose walks are folded.
const WALKER: Id = Id(1);

/// Where the successors of the open state come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Successors {
    /// One step each, from `combinations`.
    Steps,
    /// The macro moves that the standard rules allow.
    MacroMoves,
    /// The flood of `seen_walks`.
    AfterSeenWalks,
}

/// The states of a board under its game's rules. Every successor is made by the rules' own step;
/// the pruning only chooses which steps to try.
#[derive(Debug)]
pub(crate) struct PackedSpace {
    board: PackedBoard,
    engine: Engine,
    codec: Codec,
    table: TranspositionTable,
    forbidden: MechanicBits,
    /// The forbidden mechanics, in the form that the rules' estimates take.
    forbidden_by_name: Mechanics,
    pruning: Pruning,
    heuristic: Option<Heuristic>,
    /// The first rule whose estimate has said anything.
    trusted_rule: Option<&'static str>,
    all_inputs: Menu,
    facings: Option<Facings>,
    walks: Option<Walks>,
    seen_walks: Option<Box<SeenWalks>>,
    /// The bytes that have been reserved for `seen_walks`.
    bytes_of_walks: usize,
    may_grab: bool,
    /// The state on the board, packed. With an idea to watch for, the last word is its stage.
    words: Vec<u32>,
    successors: Successors,
    combinations: Combinations,
    macro_moves: Vec<MacroMove>,
    macro_move: MacroMove,
    landmarks: Option<Landmarks>,
}

impl PackedSpace {
    /// The space around `picture`, which is settled and has that `layout`.
    pub fn new(
        layout: Arc<Layout>,
        picture: &Picture,
        rules: &Rules,
        solver: &Solver,
        pruning: Pruning,
    ) -> Self {
        let forbidden = picture.catalog.bits_of(&solver.forbidden);
        let engine = Engine::new(rules, solver.avoided_idea.as_ref(), &picture.catalog);
        let mut board = PackedBoard::new(layout.clone());
        board.checkpoint(false);
        let codec = Codec::new(&layout, !pruning.inputs && layout.own.is_none());
        let may_grab = layout.allows_grabs();
        let words = codec.words() + usize::from(engine.has_idea());
        let mut space = Self {
            landmarks: None,
            engine,
            all_inputs: every_input(&layout),
            table: TranspositionTable::new(words),
            forbidden,
            forbidden_by_name: solver.forbidden.clone(),
            pruning,
            heuristic: (pruning.bounds).then(|| Heuristic::new(picture, &board, forbidden)),
            trusted_rule: None,
            facings: (pruning.inputs && may_grab).then(|| Facings::new(&layout)),
            walks: (pruning.inputs && folding_pays(&layout)).then(|| Walks::new(&board)),
            seen_walks: None,
            bytes_of_walks: 0,
            may_grab,
            words: vec![0; words],
            successors: Successors::Steps,
            combinations: Combinations::default(),
            macro_moves: Vec::new(),
            macro_move: MacroMove::default(),
            codec,
            board,
        };
        if pruning.by_own_rules && !pruning.inputs {
            space.try_seen_walks();
        }
        space.pack();
        space
    }

    fn try_seen_walks(&mut self) {
        let (inputs, keeps_facings) = (self.all_inputs.len(), self.codec.keeps_facings());
        if let Some(mut walks) = SeenWalks::new(&self.board, inputs, keeps_facings) {
            let start = self.board.clone();
            self.seen_walks = self.does_folding_pay(&mut walks).then(|| Box::new(walks));
            // A miss stays on the board, so that the search starts again with room for it.
            if self.board.miss().is_none() {
                self.board = start;
            }
            self.engine.stage = Some(0);
        }
    }

    /// Adapts the space to the fast search, which folds walks wherever it can.
    pub fn for_fast_search(mut self, take_turns: bool) -> Self {
        if self.pruning.inputs && can_fold(&self.board.layout) {
            self.walks = Some(Walks::new(&self.board));
        }
        self.combinations.take_turns = take_turns;
        self.landmarks = Some(Landmarks::new(&self.board));
        self
    }

    /// The bytes that the space holds before the first state is kept.
    pub fn fixed_bytes(&self) -> usize {
        self.board.layout.bytes() + self.heuristic.as_ref().map_or(0, Heuristic::bytes)
    }

    #[inline]
    fn pack(&mut self) {
        if let Some(facings) = &self.facings {
            facings.forget_idle(&mut self.board);
        }
        let (state, stage) = self.words.split_at_mut(self.codec.words());
        self.codec.pack(&self.board, state);
        stage.fill(self.engine.stage.unwrap_or_default());
    }

    #[inline]
    fn step(&mut self, inputs: &[Input]) -> Result<MechanicBits, SolveError> {
        self.engine.step(&mut self.board, inputs)
    }

    #[inline]
    fn roll_back(&mut self) {
        self.board.roll_back();
        self.engine.stage = Some(self.engine.open_stage);
    }

    /// What the game's own rules say of the current state, if any says anything.
    #[inline]
    pub fn estimate(&self) -> Result<Option<(Estimate, &'static str)>, SolveError> {
        Ok(self
            .engine
            .rules()
            .estimate(&self.board, &self.forbidden_by_name)?)
    }

    /// Classifies the successor that these `steps` led to, and packs it if it is a state. `None` is
    /// a useless step.
    #[inline]
    fn arrive(&mut self, steps: Result<Option<u32>, SolveError>) -> Result<Next, SolveError> {
        if self.board.miss().is_some() {
            return Err(SolveError::Unpackable(
                "a rule did what was not foreseen".into(),
            ));
        }
        if let Err(SolveError::Rule(RuleError::Endless { .. })) = steps {
            return Ok(Next::Endless);
        }
        Ok(match steps? {
            None => Next::Skip,
            Some(_) if self.board.is_lost() || self.engine.stage.is_none() => Next::Skip,
            Some(steps) if self.board.is_won() => Next::Win { steps },
            Some(steps) => {
                self.pack();
                Next::State { steps }
            }
        })
    }

    /// Plays `inputs`, or else the current combination.
    #[inline]
    fn run_step(&mut self, inputs: Option<&[Input]>) -> Result<Option<u32>, SolveError> {
        let inputs = inputs.unwrap_or(self.combinations.inputs());
        // The rules don't turn what has no facing.
        for (seat, input) in inputs.iter().enumerate().filter(|_| self.facings.is_some()) {
            if matches!(input, Input::Move(_))
                && let Some(&player) = self.board.seats().get(seat)
                && self.board.facing(player).is_none()
                && self.board.position(player).is_some()
            {
                self.board.set_facing(player, Dir::Down);
            }
        }
        let used = self.engine.step(&mut self.board, inputs)?;
        Ok((!used.intersects(self.forbidden)).then_some(1))
    }
}

/// Every input that the rules can tell from the others.
pub(crate) fn every_input(layout: &Layout) -> Menu {
    let mut menu = menu_of(&layout.catalog);
    if layout.own.is_some() && layout.rules == Ruleset::Classic {
        menu.retain(|input| !matches!(input, Input::Grab | Input::Drop | Input::Swing(_)));
    }
    menu
}

impl Space for PackedSpace {
    fn successor_cost(&self) -> usize {
        self.board.layout.cell_count() + self.board.layout.switch_ids().end.pow(2)
    }

    fn open(&mut self, state: StateId) -> Result<(), SolveError> {
        let words = self.table.state(state);
        self.codec.unpack(words, &mut self.board);
        if let (true, Some(&stage)) = (self.engine.has_idea(), words.last()) {
            self.engine.open_stage = stage;
            self.engine.look_at(&self.board);
        }
        let board = &self.board;
        self.successors = Successors::Steps;
        if (self.seen_walks.as_mut())
            .is_some_and(|walks| walks.begin(board, self.engine.open_stage))
        {
            self.successors = Successors::AfterSeenWalks;
            return Ok(());
        } else if !self.pruning.inputs {
            let cell_inputs = match board.catalog().cell_inputs {
                Some(_) => self.engine.rules().cell_inputs(board)?,
                None => Vec::new(),
            };
            self.combinations.reset(board, |_, menu| {
                menu.extend_from_slice(&self.all_inputs);
                if !cell_inputs.is_empty() {
                    menu.extend_from_slice(&cell_inputs);
                }
            });
            return Ok(());
        }

        let is_still = is_still(board);
        if is_still && self.list_macro_moves() {
            self.successors = Successors::MacroMoves;
            return Ok(());
        }
        let board = &self.board;
        if !is_still && board.layout.own.is_some() {
            // Where a piece may move anyway, a rule can tell an idle input from a wait.
            self.combinations
                .reset(board, |_, menu| menu.clone_from(&self.all_inputs));
        } else {
            self.combinations.reset(board, |player, menu| {
                list_inputs(board, player, self.facings.as_ref(), is_still, menu);
            });
        }
        Ok(())
    }

    #[inline]
    fn next(&mut self) -> Result<Next, SolveError> {
        if self.successors == Successors::AfterSeenWalks
            && let Some(mut walks) = self.seen_walks.take()
        {
            let next = self.next_after_a_walk(&mut walks);
            self.seen_walks = Some(walks);
            return next;
        }
        let steps = if self.successors == Successors::MacroMoves {
            let Some(macro_move) = self.macro_moves.pop() else {
                return Ok(Next::Done);
            };
            self.macro_move = macro_move;
            self.roll_back();
            self.run_macro_move()
        } else if self.combinations.advance() {
            self.roll_back();
            self.run_step(None)
        } else {
            return Ok(Next::Done);
        };
        self.arrive(steps)
    }

    fn play(&mut self, inputs: &[Input]) -> Result<Next, SolveError> {
        self.roll_back();
        self.engine.look_at(&self.board);
        let steps = match self.engine.rules().allow(&self.board, inputs)? {
            true => self.run_step(Some(inputs)),
            false => Ok(Some(1)),
        };
        self.arrive(steps)
    }

    #[inline]
    fn describe(&mut self, facts: &mut Facts) {
        if let Some(landmarks) = &self.landmarks {
            landmarks.describe(&self.board, facts);
        }
        facts.mark([0, 0, self.engine.stage.unwrap_or_default().into()], 0);
    }

    fn scene(&self) -> u64 {
        let slots = &self.board.slots[..self.board.layout.switch_ids().end];
        let hash = |slot: &Slot| {
            let place = u64::from(slot.cell) << 32 | u64::from(slot.tags.bits());
            scramble(scramble(place ^ u64::from(slot.kind) << 52) ^ slot.values)
        };
        let things = slots.iter().filter(|slot| !slot.tags.is_actor());
        things
            .map(hash)
            .fold(level_hash(&self.board), u64::wrapping_add)
    }

    fn miss(&self) -> Option<LayoutMiss> {
        self.board.miss()
    }

    #[inline]
    fn find(&self) -> Option<StateId> {
        self.table.find(&self.words)
    }

    #[inline]
    fn steps_left(&mut self) -> Result<Option<u32>, SolveError> {
        let left = (self.heuristic.as_mut())
            .map_or(Some(0), |heuristic| heuristic.steps_left(&self.board));
        if self.pruning.by_own_rules
            && let Some(left) = left
            && let Some((estimate, rule)) = self.estimate()?
        {
            self.trusted_rule.get_or_insert(rule);
            return Ok(estimate.steps().map(|steps| steps.max(left)));
        }
        Ok(left)
    }

    fn trusted_rule(&self) -> Option<&'static str> {
        self.trusted_rule
    }

    #[inline]
    fn strengthen_heuristic(&mut self, states: usize, budget: &mut Budget) -> Result<bool, Limit> {
        (self.heuristic.as_mut()).map_or(Ok(false), |heuristic| heuristic.grow(states, budget))
    }

    #[inline]
    fn keep(&mut self, node: Node, budget: &mut Budget) -> Result<StateId, Limit> {
        if let Some(walks) = &self.seen_walks {
            let before = std::mem::replace(&mut self.bytes_of_walks, walks.bytes());
            budget.reserve_bytes(self.bytes_of_walks.saturating_sub(before))?;
        }
        self.table.add(&self.words, node, budget)
    }

    fn count(&self) -> usize {
        self.table.count()
    }

    #[inline]
    fn node(&self, state: StateId) -> Node {
        self.table.node(state)
    }

    #[inline]
    fn set_node(&mut self, state: StateId, node: Node) {
        self.table.set_node(state, node);
    }

    fn folds_seen_walks(&self) -> bool {
        self.seen_walks.is_some()
    }

    fn add_walk(&self, number: u64, moves: &mut Moves) {
        if let (Successors::AfterSeenWalks, Some(walks)) = (self.successors, &self.seen_walks) {
            walks.add_numbered_walk(number, moves);
        }
    }

    fn to_moves(&self, moves: &mut Moves) {
        let walks = match (self.successors, &self.walks, &self.seen_walks) {
            (Successors::MacroMoves, Some(walks), _) => walks,
            (Successors::AfterSeenWalks, _, Some(walks)) => return walks.to_moves(moves),
            _ => return moves.push(self.combinations.inputs()),
        };
        let route = walks.route_to(&self.board.layout, self.macro_move.walk_to);
        (route.into_iter().chain(self.macro_move.step)).for_each(|dir| moves.push(dir));
        if self.macro_move.grab {
            moves.push(Input::Grab);
        }
    }
}
