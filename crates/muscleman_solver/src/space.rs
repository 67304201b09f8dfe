//! The states of a level as a graph: packed into a few words, or as snapshots of the ECS world.

pub mod audit;
pub mod combinations;
pub mod facts;
pub mod heuristic;
pub mod idea_tracker;
pub mod impossible;
pub mod packed;
pub mod packed_space;
pub mod possible;
pub mod sokoban_room;
pub mod walk_to;
pub mod world;

use muscleman_core::{Input, Moves};

use crate::{
    answer::Limit,
    budget::Budget,
    error::SolveError,
    space::{facts::Facts, packed::miss::LayoutMiss},
};

/// States are numbered in the order in which they are kept. The start is 0.
pub(crate) type StateId = u32;

/// The best known path to a state: its parent, and its steps from the start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub parent: StateId,
    pub steps: u32,
    pub is_expanded: bool,
}

impl Node {
    pub const WORDS: usize = 2;

    #[inline]
    pub fn new(parent: StateId, steps: u32) -> Self {
        Self {
            parent,
            steps,
            is_expanded: false,
        }
    }

    #[inline]
    pub fn words(self) -> [u32; Self::WORDS] {
        [self.parent, self.steps << 1 | u32::from(self.is_expanded)]
    }

    #[inline]
    pub fn from_words([parent, rest]: [u32; Self::WORDS]) -> Self {
        Self {
            parent,
            steps: rest >> 1,
            is_expanded: rest & 1 == 1,
        }
    }
}

/// The result of generating one more successor of the open state.
pub(crate) enum Next {
    /// There are no more successors.
    Done,
    /// The step was forbidden or useless.
    Skip,
    /// The step never ends.
    Endless,
    /// These steps lead to a state, which is now the *current* one.
    State {
        steps: u32,
    },
    Win {
        steps: u32,
    },
}

/// A graph of states, with the transposition table of those seen. The *open* state is the one being
/// expanded, and the *current* state is the successor that was last generated. At first the current
/// state is the start.
pub(crate) trait Space {
    /// Roughly how many simple operations one successor may take.
    fn successor_cost(&self) -> usize;

    /// Makes `state` the open and the current one, and starts on its successors, which come in the
    /// same order every time.
    fn open(&mut self, state: StateId) -> Result<(), SolveError>;

    /// Generates the next successor of the open state.
    fn next(&mut self) -> Result<Next, SolveError>;

    /// Plays this step from the open state, whether or not the pruning would try it.
    fn play(&mut self, inputs: &[Input]) -> Result<Next, SolveError>;

    /// The layout miss that ended the search, if there was one.
    fn miss(&self) -> Option<LayoutMiss> {
        None
    }

    /// Adds the facts of the current state to `facts`.
    fn describe(&mut self, facts: &mut Facts);

    /// A hash of all but the actors in the current state.
    fn scene(&self) -> u64;

    /// The current state's number, if it has been kept.
    fn find(&self) -> Option<StateId>;

    /// The heuristic: a lower bound on the steps of a win from the current state. `None` only if
    /// there is no win.
    fn steps_left(&mut self) -> Result<Option<u32>, SolveError>;

    /// The name of a game's own rule whose estimate has gone into [`steps_left`](Self::steps_left).
    fn trusted_rule(&self) -> Option<&'static str> {
        None
    }

    /// Makes [`steps_left`](Self::steps_left) stronger if so many states make that due, and says if it did.
    fn strengthen_heuristic(&mut self, _states: usize, _: &mut Budget) -> Result<bool, Limit> {
        Ok(false)
    }

    /// Adds the current state to the transposition table.
    fn keep(&mut self, node: Node, budget: &mut Budget) -> Result<StateId, Limit>;

    /// How many states are kept.
    fn count(&self) -> usize;

    fn node(&self, state: StateId) -> Node;

    fn set_node(&mut self, state: StateId, node: Node);

    /// Whether walks are folded from what the rules are seen to do, so that most steps lead to no
    /// kept state.
    fn folds_seen_walks(&self) -> bool {
        false
    }

    /// Appends one of the folded walks from the open state, once all its successors have been
    /// generated. Consecutive numbers give each walk in turn.
    fn add_walk(&self, _number: u64, _: &mut Moves) {}

    /// Appends the steps to the successor that was last generated.
    fn to_moves(&self, moves: &mut Moves);
}
