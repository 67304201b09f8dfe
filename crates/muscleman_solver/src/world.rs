//! The graph of a real ECS world's states.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use muscleman_core::{Input, Mechanics, Moves};
use muscleman_rules::RuleError;
use muscleman_sim::{Likeness, Sim, SimError, Snapshot};
use rustc_hash::FxBuildHasher;

use crate::{
    answer::Limit,
    budget::Budget,
    combinations::{Combinations, Menu},
    error::SolveError,
    search::{Next, Node, Space, StateId},
    solver::Solver,
};

/// What a state takes besides its snapshot's heap, in lists that may be half empty.
const OVERHEAD: usize = 2 * size_of::<Record>() + 3 * size_of::<StateId>();

struct Record {
    snapshot: Snapshot,
    key: Option<Box<[u8]>>,
    hash: u64,
    node: Node,
}

/// Snapshots of a game. Nothing is known of its rules, so nothing is pruned.
pub(crate) struct WorldSpace<'a> {
    sim: &'a mut Sim,
    forbidden: Mechanics,
    menu: Menu,
    combinations: Combinations,
    records: Vec<Record>,
    index: HashTable<StateId>,
    open: StateId,
    current: Snapshot,
    likeness: Option<Likeness>,
    /// What tells the current state from others, if that is less than its snapshot.
    current_key: Option<Box<[u8]>>,
    current_hash: u64,
}

impl<'a> WorldSpace<'a> {
    /// `current` is a snapshot of `sim`.
    pub fn new(sim: &'a mut Sim, current: Snapshot, solver: &Solver) -> Result<Self, SolveError> {
        let mut space = Self {
            menu: Input::BUILT_IN.into_iter().chain(sim.actions()).collect(),
            sim,
            forbidden: solver.forbidden,
            likeness: solver.likeness.clone(),
            current_key: None,
            combinations: Combinations::default(),
            records: Vec::new(),
            index: HashTable::new(),
            open: 0,
            current_hash: 0,
            current,
        };
        space.identify_current()?;
        Ok(space)
    }

    fn identify_current(&mut self) -> Result<(), SolveError> {
        self.current_key = self
            .likeness
            .as_ref()
            .map(|it| self.sim.state_key(it).map(Vec::into_boxed_slice))
            .transpose()?;
        self.current_hash = match &self.current_key {
            Some(key) => FxBuildHasher.hash_one(key),
            None => FxBuildHasher.hash_one(&self.current),
        };
        Ok(())
    }

    fn return_to_open(&mut self) -> Result<(), SolveError> {
        self.sim
            .restore(&self.records[self.open as usize].snapshot)?;
        Ok(())
    }
}

impl Space for WorldSpace<'_> {
    fn effort(&self) -> usize {
        usize::MAX
    }

    fn open(&mut self, state: StateId) -> Result<(), SolveError> {
        self.open = state;
        self.return_to_open()?;
        // Rules of the user's own may add and remove players.
        let players = self.sim.board().seats().len();
        (self.combinations).reset(players, |_, menu| menu.clone_from(&self.menu));
        Ok(())
    }

    fn next(&mut self) -> Result<Next, SolveError> {
        if !self.combinations.advance() {
            return Ok(Next::Done);
        }
        self.return_to_open()?;
        let used = match self.sim.step(self.combinations.inputs()) {
            Err(SimError::EndlessStep(_) | SimError::Rule(RuleError::Endless(_))) => {
                return Ok(Next::Endless);
            }
            batch => batch?.mechanics(),
        };
        if used.intersects(self.forbidden) || self.sim.is_lost() {
            return Ok(Next::Skip);
        }
        if self.sim.is_won() {
            return Ok(Next::Win { steps: 1 });
        }
        self.current = self.sim.snapshot()?;
        self.identify_current()?;
        Ok(Next::State { steps: 1 })
    }

    fn find(&self) -> Option<StateId> {
        let is_current = |&id: &StateId| match &self.records[id as usize] {
            Record {
                key: None,
                snapshot,
                ..
            } => *snapshot == self.current,
            Record { key, .. } => *key == self.current_key,
        };
        self.index.find(self.current_hash, is_current).copied()
    }

    fn steps_left(&mut self) -> Option<u32> {
        Some(0)
    }

    fn keep(&mut self, node: Node, budget: &mut Budget) -> Result<StateId, Limit> {
        budget.take(
            self.current.heap_size()
                + self.current_key.as_ref().map_or(0, |key| key.len())
                + OVERHEAD,
        )?;
        let (id, hash) = (self.records.len() as StateId, self.current_hash);
        self.records.push(Record {
            snapshot: self.current.clone(),
            key: self.current_key.clone(),
            hash,
            node,
        });
        (self.index).insert_unique(hash, id, |&id| self.records[id as usize].hash);
        Ok(id)
    }

    fn node(&self, state: StateId) -> Node {
        self.records[state as usize].node
    }

    fn set_node(&mut self, state: StateId, node: Node) {
        self.records[state as usize].node = node;
    }

    fn spell(&self, moves: &mut Moves) {
        moves.push(self.combinations.inputs());
    }
}
