//! The graph of a real ECS world's states.

use std::{
    hash::BuildHasher,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use hashbrown::HashTable;
use muscleman_core::{Id, Input, Inputs, Mechanics, Moves, Tags, Thing};
use muscleman_rules::{Board, RuleError};
use muscleman_sim::{Likeness, Sim, SimError, Snapshot};
use rustc_hash::FxBuildHasher;

use crate::{
    answer::Limit,
    budget::Budget,
    error::SolveError,
    solver::Solver,
    space::{
        Next, Node, Space, StateId,
        combinations::{Combinations, Menu},
        facts::{Facts, scramble},
        idea_tracker::{IdeaTracker, Stage},
    },
};

/// What a state takes besides its snapshot's heap, in lists that may be half empty.
const OVERHEAD: usize = 2 * size_of::<Record>() + 3 * size_of::<StateId>();

#[derive(Clone)]
struct Record {
    snapshot: Snapshot,
    key: Option<Box<[u8]>>,
    hash: u64,
    node: Node,
    stage: Stage,
}

/// A game that several spaces use in turn. Each restores its own state before it steps.
#[derive(Clone)]
pub(crate) struct SharedSim(Arc<Mutex<Sim>>);

impl SharedSim {
    pub fn new(sim: Sim) -> Self {
        Self(Arc::new(Mutex::new(sim)))
    }

    pub fn get(&self) -> MutexGuard<'_, Sim> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Shows `tracker` the game's board before a step.
pub(crate) fn observe_board(sim: &Sim, tracker: &mut IdeaTracker) {
    let last = sim.picture().things.iter().map(|thing| thing.id).max();
    tracker.look_at(&sim.board(), last.unwrap_or(Id::LEVEL));
}

/// Snapshots of a game. Nothing is known of its rules, so nothing is pruned.
pub(crate) struct WorldSpace {
    sim: SharedSim,
    forbidden: Mechanics,
    tracker: Option<IdeaTracker>,
    menu: Menu,
    combinations: Combinations,
    records: Vec<Record>,
    index: HashTable<StateId>,
    open: StateId,
    likeness: Option<Likeness>,
    /// The current state. With a `likeness`, states are compared by their keys and not by their
    /// snapshots.
    current: Record,
}

impl WorldSpace {
    /// The space around the game's state.
    pub fn new(shared: &SharedSim, solver: &Solver, take_turns: bool) -> Result<Self, SolveError> {
        let sim = shared.get();
        let mut combinations = Combinations::default();
        combinations.take_turns = take_turns;
        Ok(Self {
            menu: crate::space::combinations::menu_of(sim.board().catalog()),
            sim: shared.clone(),
            forbidden: solver.forbidden.clone(),
            tracker: solver
                .avoided_idea
                .as_ref()
                .map(|idea| IdeaTracker::new(idea, sim.board().catalog())),
            likeness: solver.likeness.clone(),
            combinations,
            records: Vec::new(),
            index: HashTable::new(),
            open: 0,
            current: Record::of(&sim, solver.likeness.as_ref(), 0)?,
        })
    }
}

impl Record {
    fn of(sim: &Sim, likeness: Option<&Likeness>, stage: Stage) -> Result<Self, SolveError> {
        let (snapshot, key) = (
            sim.snapshot()?,
            likeness
                .map(|likeness| sim.state_key(likeness))
                .transpose()?,
        );
        let hash = match &key {
            Some(key) => FxBuildHasher.hash_one(key),
            None => FxBuildHasher.hash_one(&snapshot),
        };
        Ok(Self {
            snapshot,
            key: key.map(Vec::into_boxed_slice),
            hash,
            node: Node::default(),
            stage,
        })
    }
}

impl Space for WorldSpace {
    fn successor_cost(&self) -> usize {
        usize::MAX
    }

    fn open(&mut self, state: StateId) -> Result<(), SolveError> {
        self.open = state;
        let mut sim = self.sim.get();
        sim.restore(&self.records[state as usize].snapshot)?;
        self.tracker
            .iter_mut()
            .for_each(|tracker| observe_board(&sim, tracker));
        let cell_inputs = sim.board().cell_inputs()?;
        self.combinations.reset(&sim.board(), |_, menu| {
            menu.extend_from_slice(&self.menu);
            menu.extend_from_slice(&cell_inputs);
        });
        Ok(())
    }

    fn next(&mut self) -> Result<Next, SolveError> {
        match self.combinations.advance() {
            true => self.play(&Inputs::from_iter(
                self.combinations.inputs().iter().copied(),
            )),
            false => Ok(Next::Done),
        }
    }

    fn play(&mut self, inputs: &[Input]) -> Result<Next, SolveError> {
        let (mut sim, open) = (self.sim.get(), &self.records[self.open as usize]);
        sim.restore(&open.snapshot)?;
        let batch = match sim.step(inputs) {
            Err(SimError::Rule(RuleError::Endless { .. })) => {
                return Ok(Next::Endless);
            }
            batch => batch?,
        };
        let stage = self
            .tracker
            .as_ref()
            .map_or(Some(0), |tracker| tracker.after(open.stage, batch));
        let is_allowed = !batch.mechanics().intersects(&self.forbidden);
        let Some(stage) = stage.filter(|_| is_allowed && !sim.is_lost()) else {
            return Ok(Next::Skip);
        };
        if sim.is_won() {
            return Ok(Next::Win { steps: 1 });
        }
        self.current = Record::of(&sim, self.likeness.as_ref(), stage)?;
        Ok(Next::State { steps: 1 })
    }

    /// Components of the user's own can't be seen here, so states that differ only in those are not
    /// novel.
    fn describe(&mut self, facts: &mut Facts) {
        let sim = self.sim.get();
        for thing in sim
            .picture()
            .things
            .iter()
            .filter(|thing| thing.tags != Tags::SOLID_WALL)
        {
            let sort = FxBuildHasher.hash_one((thing.kind.name(), thing.tags.bits()));
            let place = FxBuildHasher.hash_one(thing.pos);
            let is_placed =
                thing.tags.contains(Tags::PUSHABLE) && !sim.board().terrain(thing.pos).is_empty();
            facts.mark(
                [sort, is_placed.into(), 0],
                if is_placed { place } else { 0 },
            );
            if thing.tags.is_occupant() {
                let held = thing.holding.and_then(|piece| sim.board().position(piece));
                facts.add([sort, place, FxBuildHasher.hash_one((held, thing.facing))]);
            }
        }
        facts.mark([0, 0, self.current.stage.into()], 0);
    }

    fn scene(&self) -> u64 {
        let things = self.sim.get().picture().things;
        let things = things
            .iter()
            .filter(|thing| !thing.tags.intersects(Tags::PLAYER | Tags::PATROL));
        let hash = |thing: &Thing| scramble(FxBuildHasher.hash_one((thing.pos, thing.tags.bits())));
        things.map(hash).fold(0, u64::wrapping_add)
    }

    fn find(&self) -> Option<StateId> {
        let current = &self.current;
        let is_current = |&id: &StateId| match &self.records[id as usize] {
            Record { stage, .. } if *stage != current.stage => false,
            Record {
                key: None,
                snapshot,
                ..
            } => *snapshot == current.snapshot,
            Record { key, .. } => *key == current.key,
        };
        self.index.find(current.hash, is_current).copied()
    }

    fn steps_left(&mut self) -> Result<Option<u32>, SolveError> {
        Ok(Some(0))
    }

    fn keep(&mut self, node: Node, budget: &mut Budget) -> Result<StateId, Limit> {
        let Record {
            snapshot,
            key,
            hash,
            ..
        } = &self.current;
        budget.reserve_bytes(
            snapshot.heap_size() + key.as_ref().map_or(0, |key| key.len()) + OVERHEAD,
        )?;
        let (id, hash) = (self.records.len() as StateId, *hash);
        self.records.push(Record {
            node,
            ..self.current.clone()
        });
        (self.index).insert_unique(hash, id, |&id| self.records[id as usize].hash);
        Ok(id)
    }

    fn count(&self) -> usize {
        self.records.len()
    }

    fn node(&self, state: StateId) -> Node {
        self.records[state as usize].node
    }

    fn set_node(&mut self, state: StateId, node: Node) {
        self.records[state as usize].node = node;
    }

    fn to_moves(&self, moves: &mut Moves) {
        moves.push(self.combinations.inputs());
    }
}
