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

/// The best way to a state that is known so far.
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

/// What came of trying one more way out of the open state.
pub(crate) enum Next {
    /// There are no more.
    Done,
    /// It was forbidden or useless.
    Skip,
    /// Its step never ends.
    Endless,
    /// It leads to a state, which is now the *current* one.
    State {
        steps: u32,
    },
    Win {
        steps: u32,
    },
}

/// A graph of states, and the store of those seen. At first its current state is the start.
pub(crate) trait Space {
    /// Roughly how many simple operations one successor may take.
    fn successor_cost(&self) -> usize;

    /// Makes `state` the current one, and starts on the ways out of it, which come in the same
    /// order every time.
    fn open(&mut self, state: StateId) -> Result<(), SolveError>;

    fn next(&mut self) -> Result<Next, SolveError>;

    /// Tries this step out of the open state, whether or not it is one of its ways.
    fn play(&mut self, inputs: &[Input]) -> Result<Next, SolveError>;

    /// What ended the search, if the states had no room for it.
    fn miss(&self) -> Option<LayoutMiss> {
        None
    }

    /// Says what holds in the current state.
    fn describe(&mut self, facts: &mut Facts);

    /// A hash of all but the actors in the current state.
    fn scene(&self) -> u64;

    /// The current state's number, if it has been kept.
    fn find(&self) -> Option<StateId>;

    /// No more steps than a win from the current state takes; `None` only if there is no win.
    fn steps_left(&mut self) -> Result<Option<u32>, SolveError>;

    /// The name of a game's own rule whose estimate has gone into [`steps_left`](Self::steps_left).
    fn trusted_rule(&self) -> Option<&'static str> {
        None
    }

    /// Makes [`steps_left`](Self::steps_left) stronger if so many states make that due, and says if it did.
    fn strengthen_heuristic(&mut self, _states: usize, _: &mut Budget) -> Result<bool, Limit> {
        Ok(false)
    }

    /// Keeps the current state.
    fn keep(&mut self, node: Node, budget: &mut Budget) -> Result<StateId, Limit>;

    /// How many states are kept.
    fn count(&self) -> usize;

    fn node(&self, state: StateId) -> Node;

    fn set_node(&mut self, state: StateId, node: Node);

    /// Whether its rules' walks are folded from what they are seen to do, so that most steps lead to no kept state.
    fn folds_seen_walks(&self) -> bool {
        false
    }

    /// If so, adds one of the walks from the open state, once all its ways have been tried. Numbers in a row give each in turn.
    fn add_walk(&self, _number: u64, _: &mut Moves) {}

    /// Adds the steps of the way that was last tried.
    fn to_moves(&self, moves: &mut Moves);
}
