//! A*, the search for a shortest solution, over packed states and ECS snapshots alike.
//!
//! 1. Each state is kept once, in the space's transposition table, with its parent and the fewest steps known to it.
//! 2. The open list is a bucket queue by those steps plus the heuristic, a lower bound on the steps left. A state that
//!    the heuristic calls a deadlock, or that can't beat the best win so far, is dropped.
//! 3. The lowest state is expanded. A state that is reached in fewer steps than before is opened again, so the heuristic
//!    only has to be admissible, not consistent.
//! 4. The heuristic may grow stronger during a search. A state that was queued before that is rated again when its turn comes.
//! 5. Once no open state can beat the best win, that win is the shortest. If there is none, and no state was dropped
//!    for its length, the level is unsolvable.
//! 6. Nodes store no moves, so [`retrace`] finds them again from parent to child.

use std::collections::VecDeque;

use muscleman_core::{Inputs, Moves};

use crate::{
    answer::{Limit, Outcome},
    budget::Budget,
    error::SolveError,
    space::{Next, Node, Space, StateId, packed::miss::LayoutMiss},
    stop::Stop,
    task::{Task, TaskResult},
};

/// The work of one call of [`Task::work`], which is short so that the scheduler can end a turn on time.
const WORK_PER_CALL: u64 = 256;

/// A search for a shortest win from the space's start, which is not won.
pub(crate) struct AStar {
    open_list: OpenList,
    /// Only wins in fewer steps are wanted. Once there is a `best`, this is its length.
    cutoff: u32,
    was_cut_off: bool,
    met_endless_step: bool,
    /// The last state before the best win so far.
    best: Option<StateId>,
    kept: StateId,
    /// The states numbered below this were queued under a weaker heuristic than the current one.
    first_fresh: StateId,
}

impl AStar {
    pub fn new(space: &mut impl Space, cutoff: u32, budget: &mut Budget) -> Result<Self, Stop> {
        let mut search = Self {
            open_list: OpenList::default(),
            cutoff,
            was_cut_off: false,
            met_endless_step: false,
            best: None,
            kept: 0,
            first_fresh: 0,
        };
        search.offer(space, Node::default(), budget)?;
        Ok(search)
    }

    /// Searches for about that much `work`, and gives the outcome if the search has ended. Wins of
    /// `cutoff` steps or more are no longer wanted.
    pub fn run(
        &mut self,
        space: &mut impl Space,
        cutoff: u32,
        work: u64,
        budget: &mut Budget,
    ) -> Result<Option<Outcome>, Stop> {
        if cutoff < self.cutoff {
            (self.cutoff, self.best, self.was_cut_off) = (cutoff, None, true);
        }
        let until = budget.work.saturating_add(work);
        while budget.work < until {
            let Some(parent) = self.open_list.pop(self.cutoff, budget) else {
                return Ok(Some(match self.best {
                    Some(last) => {
                        Outcome::Solved(retrace(space, last, Some(self.cutoff), |_| None, budget)?)
                    }
                    None if self.met_endless_step => Outcome::Limit(Limit::EndlessStep),
                    None if self.was_cut_off => Outcome::Limit(Limit::Steps),
                    None => Outcome::Unsolvable,
                }));
            };
            self.expand(space, parent, budget)?;
        }
        Ok(None)
    }

    #[inline]
    fn expand(
        &mut self,
        space: &mut impl Space,
        parent: StateId,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut node = space.node(parent);
        if node.is_expanded {
            return Ok(());
        }
        if space.strengthen_heuristic(self.kept as usize, budget)? {
            self.first_fresh = self.kept;
        }
        space.open(parent)?;
        if parent < self.first_fresh {
            budget.tick()?;
            let Some(f_value) = self.f_value(space, node)? else {
                return Ok(());
            };
            if f_value > self.open_list.lowest {
                return Ok(self.open_list.push(parent, f_value, budget)?);
            }
        }
        node.is_expanded = true;
        space.set_node(parent, node);
        while self.open_list.lowest < self.cutoff {
            budget.tick()?;
            match space.next()? {
                Next::Done => break,
                Next::Skip => {}
                Next::Endless => self.met_endless_step = true,
                Next::State { steps } => {
                    self.offer(space, Node::new(parent, node.steps + steps), budget)?
                }
                Next::Win { steps } if node.steps + steps < self.cutoff => {
                    (self.best, self.cutoff) = (Some(parent), node.steps + steps);
                }
                Next::Win { .. } => self.was_cut_off = true,
            }
        }
        Ok(())
    }

    /// Queues the current state, if `node` is the best way to it yet and a win may follow.
    #[inline]
    fn offer(
        &mut self,
        space: &mut impl Space,
        node: Node,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let known = space.find();
        if known.is_some_and(|state| space.node(state).steps <= node.steps) {
            return Ok(());
        }
        let Some(f_value) = self.f_value(space, node)? else {
            return Ok(());
        };
        let state = match known {
            Some(state) => {
                space.set_node(state, node);
                state
            }
            None => {
                budget.count_state()?;
                self.kept += 1;
                space.keep(node, budget)?
            }
        };
        Ok(self.open_list.push(state, f_value, budget)?)
    }

    /// The steps so far plus the heuristic, for the current state. `None` if it is a deadlock or
    /// can't beat the cutoff.
    #[inline]
    fn f_value(&mut self, space: &mut impl Space, node: Node) -> Result<Option<u32>, SolveError> {
        let f_value = (space.steps_left()?).map(|left| node.steps.saturating_add(left.max(1)));
        self.was_cut_off |= f_value.is_some_and(|f_value| f_value >= self.cutoff);
        Ok(f_value.filter(|&f_value| f_value < self.cutoff))
    }
}

/// A bucket queue of states by f-value. Among equals, the newest comes first.
#[derive(Default)]
struct OpenList {
    lowest: u32,
    /// The states for `lowest`, `lowest + 1` and so on.
    buckets: VecDeque<Vec<StateId>>,
}

impl OpenList {
    #[inline]
    fn push(&mut self, state: StateId, f_value: u32, budget: &mut Budget) -> Result<(), Limit> {
        let place = f_value.saturating_sub(self.lowest) as usize;
        if place >= self.buckets.len() {
            budget.reserve_bytes((place + 1 - self.buckets.len()) * size_of::<Vec<StateId>>())?;
            self.buckets.resize_with(place + 1, Vec::new);
        }
        let bucket = &mut self.buckets[place];
        if bucket.len() == bucket.capacity() {
            let more = (bucket.len() / 2).max(16);
            budget.reserve_bytes(more * size_of::<StateId>())?;
            bucket.reserve_exact(more);
        }
        bucket.push(state);
        Ok(())
    }

    /// Pops the state with the lowest f-value, if that is below `cutoff`.
    #[inline]
    fn pop(&mut self, cutoff: u32, budget: &mut Budget) -> Option<StateId> {
        while self.lowest < cutoff {
            if let Some(state) = self.buckets.front_mut()?.pop() {
                return Some(state);
            }
            let spent = self.buckets.pop_front()?;
            budget.release_bytes(spent.capacity() * size_of::<StateId>() + size_of_val(&spent));
            self.lowest += 1;
            budget.progress.at_least = self.lowest.min(cutoff) as usize;
        }
        None
    }
}

/// The moves to a kept state, for an audit. Each `number` below the count of states gives a
/// different state. If the space folds the walks that it has seen, a walk is appended, and higher
/// numbers give other walks.
pub(crate) fn sample(
    space: &mut impl Space,
    number: u32,
    budget: &mut Budget,
) -> Result<Option<Moves>, Stop> {
    const LARGE_PRIME: u64 = 4_294_967_311;
    let (number, count) = (u64::from(number), space.count() as u64);
    if number == 0 {
        return Ok(Some(Moves::default()));
    } else if count == 0 || number >= count && !space.folds_seen_walks() {
        return Ok(None);
    }
    let state = number * (LARGE_PRIME % count) % count;
    let mut moves = retrace(space, state as StateId, None, |_| None, budget)?;
    if space.folds_seen_walks() {
        space.open(state as StateId)?;
        while !matches!(space.next()?, Next::Done) {
            budget.tick()?;
        }
        space.add_walk(state + number / count, &mut moves);
    }
    Ok(Some(moves))
}

/// The moves to `last` and then, if its `length` is given, to the win that follows. Nodes don't
/// store their moves, so each is found again among the parent's successors, or failing that is
/// taken from `known`.
pub(crate) fn retrace(
    space: &mut impl Space,
    last: StateId,
    length: Option<u32>,
    known: impl Fn(StateId) -> Option<Inputs>,
    budget: &mut Budget,
) -> Result<Moves, Stop> {
    let parent = |&state: &StateId| (state != 0).then(|| space.node(state).parent);
    let mut path: Vec<_> = std::iter::successors(Some(last), parent).collect();
    let mut moves = Moves::default();
    while let Some(state) = path.pop() {
        let wanted = path.last().copied();
        let Some(goal) = wanted.map(|next| space.node(next).steps).or(length) else {
            break;
        };
        let allowed = goal - space.node(state).steps;
        space.open(state)?;
        loop {
            budget.tick()?;
            match space.next()? {
                Next::Done => match known(state) {
                    Some(inputs) => break moves.push(inputs),
                    None => return Err(SolveError::Unrepeatable(moves).into()),
                },
                Next::Win { steps } if wanted.is_none() && steps <= allowed => {
                    break space.to_moves(&mut moves);
                }
                Next::State { steps }
                    if wanted.is_some() && steps <= allowed && space.find() == wanted =>
                {
                    break space.to_moves(&mut moves);
                }
                _ => {}
            }
        }
    }
    Ok(moves)
}

/// A* as a task for the scheduler.
pub(crate) struct Exact<S> {
    space: S,
    search: Option<AStar>,
}

impl<S> Exact<S> {
    pub fn new(space: S) -> Self {
        Self {
            space,
            search: None,
        }
    }
}

impl<S: Space + Send> Task for Exact<S> {
    fn work(&mut self, cutoff: u32, budget: &mut Budget) -> Result<TaskResult, Stop> {
        budget.set_tick_cost(self.space.successor_cost());
        let search = match &mut self.search {
            Some(search) => search,
            None => self
                .search
                .insert(AStar::new(&mut self.space, cutoff, budget)?),
        };
        Ok(search
            .run(&mut self.space, cutoff, WORK_PER_CALL, budget)?
            .map_or(TaskResult::None, TaskResult::Proof))
    }

    fn sample(&mut self, number: u32, budget: &mut Budget) -> Result<Option<Moves>, Stop> {
        sample(&mut self.space, number, budget)
    }

    fn trusted_rule(&self) -> Option<&'static str> {
        self.space.trusted_rule()
    }

    fn miss(&self) -> Option<LayoutMiss> {
        self.space.miss()
    }
}
