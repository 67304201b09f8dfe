//! The start of a search, and the tasks that can be set on it.

mod audits;

use std::sync::Arc;

use muscleman_core::{Mechanic, Picture, Size};
use muscleman_rules::{Board, Rules};
use muscleman_sim::Snapshot;
use web_time::Instant;

use crate::{
    answer::Impossibility,
    budget::Budget,
    error::SolveError,
    search::{a_star::Exact, novelty::Novelty, shorten::Shorten, worker::Worker},
    sokoban::SokobanSearch,
    solver::{Method, Solver},
    space::{
        Space,
        audit::{Audit, lockstep::Lockstep},
        impossible::impossibility,
        packed::{board::PackedBoard, layout::Layout, miss::LayoutMiss},
        packed_space::{PackedSpace, every_input, soundness::Pruning},
        sokoban_room::Room,
        world::WorldSpace,
    },
    stop::Stop,
    task::Task,
};

/// Which algorithm a task runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    Exact,
    /// The fast search, in which several players may act at once or take turns.
    Greedy {
        take_turns: bool,
    },
    Shorten,
}

/// What a search of the packed state needs.
struct Packing {
    rules: Rules,
    layout: Arc<Layout>,
    known_misses: Vec<LayoutMiss>,
}

/// The start state of a search, from which its spaces and tasks are made.
pub(crate) struct SearchSetup {
    pub worker: Worker,
    start: Snapshot,
    picture: Picture,
    /// How many inputs a step has.
    pub seats: usize,
    /// The packed layout, or `None` for a search of the ECS world.
    packing: Option<Packing>,
    /// Why the world is searched, unless that was asked for.
    pub fallback: Option<String>,
    /// The audit against the ECS, which only own rules on the packed state need.
    pub audit: Option<Audit>,
    deadline: Option<Instant>,
}

impl SearchSetup {
    /// Starts from the state of the worker's game.
    pub fn new(
        worker: &Worker,
        solver: &Solver,
        deadline: Option<Instant>,
    ) -> Result<Self, SolveError> {
        let sim = worker.sim.get();
        let mut setup = Self {
            worker: worker.clone(),
            start: sim.snapshot()?,
            picture: sim.picture(),
            seats: sim.board().seats().len(),
            packing: None,
            fallback: None,
            audit: None,
            deadline,
        };
        let rules = sim.rules_alone().cloned().ok_or(SolveError::OwnRules);
        drop(sim);
        if solver.method != Method::World {
            setup.pack(
                solver,
                rules.map(|rules| (rules, worker.known_misses.clone())),
            )?;
        }
        Ok(setup)
    }

    /// Lays out the packed state, or falls back on the ECS world if that fails and the method
    /// allows it. The game has to be at the start.
    fn pack(
        &mut self,
        solver: &Solver,
        wanted: Result<(Rules, Vec<LayoutMiss>), SolveError>,
    ) -> Result<(), SolveError> {
        let packing = wanted.and_then(|(rules, known_misses)| {
            let layout = Layout::with_room_for(&self.picture, &known_misses)?;
            let layout = layout.continuing(&self.worker.sim.get().board());
            Ok(Packing {
                rules,
                layout: Arc::new(layout),
                known_misses,
            })
        });
        self.packing = match packing {
            Err(why) if solver.method == Method::Auto => {
                self.fallback = Some(why.to_string());
                None
            }
            packing => Some(packing?),
        };
        let own = self
            .packing
            .as_ref()
            .filter(|packing| packing.layout.own.is_some());
        self.audit = own.map(|Packing { rules, layout, .. }| {
            let budget = solver.clone().on_progress(|_| {}).budget(self.deadline);
            Audit::new(
                Lockstep::new(layout.clone(), rules),
                every_input(layout),
                self.area(),
                budget,
            )
        });
        Ok(())
    }

    pub fn area(&self) -> usize {
        self.picture.bounds.map_or(0, Size::area)
    }

    /// Makes room in the states for what the game's own rules have just done.
    pub fn make_room_for(&mut self, solver: &Solver, miss: LayoutMiss) -> Result<(), SolveError> {
        let Some(Packing {
            rules,
            mut known_misses,
            ..
        }) = self.packing.take()
        else {
            return Ok(());
        };
        self.return_to_start()?;
        self.pack(
            solver,
            miss.add_to(&mut known_misses)
                .map(|()| (rules, known_misses)),
        )
    }

    pub fn return_to_start(&self) -> Result<(), SolveError> {
        self.worker.sim.get().restore(&self.start)?;
        Ok(())
    }

    /// The layout misses that the packed state has been given room for.
    pub fn known_misses(&self) -> &[LayoutMiss] {
        self.packing
            .as_ref()
            .map_or(&[], |packing| &packing.known_misses)
    }

    /// The pruning that is sound until the next layout miss.
    pub fn pruning(&self, solver: &Solver) -> Pruning {
        let of =
            |packing: &Packing| Pruning::new(&self.picture, &packing.known_misses, solver.method);
        self.packing.as_ref().map(of).unwrap_or_default()
    }

    /// The layout, if the standard rules' heuristics hold for it.
    fn pruned_layout(&self, solver: &Solver) -> Option<&Arc<Layout>> {
        let packing = self
            .packing
            .as_ref()
            .filter(|_| self.pruning(solver).bounds)?;
        Some(&packing.layout)
    }

    pub fn impossibility(&self, solver: &Solver) -> Option<Impossibility> {
        let board = PackedBoard::new(self.pruned_layout(solver)?.clone());
        impossibility(
            &self.picture,
            &board,
            self.picture.catalog.bits_of(&solver.forbidden),
        )
    }

    /// The level as plain Sokoban, if it is that.
    pub fn room(&self, solver: &Solver) -> Option<Room> {
        let is_free = solver.avoided_idea.is_none()
            && !solver.forbidden.contains(Mechanic::Push)
            && solver.max_steps == usize::MAX;
        let layout =
            (self.pruned_layout(solver)).filter(|layout| is_free && layout.own.is_none())?;
        // Where the start is a win but for its first push, the two ends of the search would meet at once.
        Room::new(layout).filter(|room| !room.starts_covered())
    }

    /// The states as a player would see them: with walks folded wherever the standard rules tell how, and
    /// without the help that own rules give the solver.
    pub fn space(&self, solver: &Solver) -> Result<Box<dyn Space>, SolveError> {
        let pruning = Pruning {
            by_own_rules: false,
            ..self.pruning(solver)
        };
        Ok(match &self.packing {
            Some(packing) => Box::new(self.packed(packing, solver, pruning).for_fast_search(false)),
            None => Box::new(self.world(solver, false)?),
        })
    }

    fn packed(&self, packing: &Packing, solver: &Solver, pruning: Pruning) -> PackedSpace {
        PackedSpace::new(
            packing.layout.clone(),
            &self.picture,
            &packing.rules,
            solver,
            pruning,
        )
    }

    fn world(&self, solver: &Solver, take_turns: bool) -> Result<WorldSpace, SolveError> {
        self.return_to_start()?;
        WorldSpace::new(&self.worker.sim, solver, take_turns)
    }

    pub fn task(
        &self,
        job: Job,
        solver: &Solver,
        lane: usize,
        budget: &mut Budget,
    ) -> Result<Box<dyn Task>, Stop> {
        let take_turns = job == Job::Greedy { take_turns: true };
        let Some(packing) = &self.packing else {
            return task(self.world(solver, take_turns)?, job, lane, budget);
        };
        if let Job::Greedy { .. } = job
            && let Some(room) = self.room(solver)
        {
            return Ok(Box::new(SokobanSearch::new(Arc::new(room), lane, budget)?));
        }
        let mut space = self.packed(packing, solver, self.pruning(solver));
        budget.reserve_bytes(space.fixed_bytes())?;
        if let Job::Greedy { .. } = job {
            space = space.for_fast_search(take_turns);
        }
        task(space, job, lane, budget)
    }
}

fn task(
    space: impl Space + Send + 'static,
    job: Job,
    lane: usize,
    budget: &mut Budget,
) -> Result<Box<dyn Task>, Stop> {
    Ok(match job {
        Job::Exact => Box::new(Exact::new(space)),
        Job::Greedy { take_turns } => Box::new(Novelty::new(space, !take_turns, lane, budget)?),
        Job::Shorten => Box::new(Shorten::new(space, budget)?),
    })
}
