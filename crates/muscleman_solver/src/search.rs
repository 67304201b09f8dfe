//! A*, over packed states and ECS snapshots alike.

use std::collections::VecDeque;

use muscleman_core::Moves;

use crate::{
    answer::{Limit, Outcome},
    budget::Budget,
    error::SolveError,
};

/// States are numbered in the order in which they are kept. The start is 0.
pub(crate) type StateId = u32;

/// The best way to a state that is known so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    parent: StateId,
    steps: u32,
    is_expanded: bool,
}

impl Node {
    pub const WORDS: usize = 2;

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
    fn effort(&self) -> usize;

    /// Makes `state` the current one, and starts on the ways out of it, which come in the same
    /// order every time.
    fn open(&mut self, state: StateId) -> Result<(), SolveError>;

    fn next(&mut self) -> Result<Next, SolveError>;

    /// The current state's number, if it has been kept.
    fn find(&self) -> Option<StateId>;

    /// No more steps than a win from the current state takes; `None` only if there is no win.
    fn steps_left(&mut self) -> Option<u32>;

    /// Makes [`steps_left`](Self::steps_left) stronger if that is due, and says if it did.
    fn learn(&mut self, _: &mut Budget) -> Result<bool, Limit> {
        Ok(false)
    }

    /// Keeps the current state.
    fn keep(&mut self, node: Node, budget: &mut Budget) -> Result<StateId, Limit>;

    fn node(&self, state: StateId) -> Node;

    fn set_node(&mut self, state: StateId, node: Node);

    /// Adds the steps of the way that was last tried.
    fn spell(&self, moves: &mut Moves);
}

/// Why a search ends early.
enum Stop {
    Limit(Limit),
    Error(SolveError),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<SolveError> for Stop {
    fn from(error: SolveError) -> Self {
        Self::Error(error)
    }
}

/// Finds a shortest win of at most `max_steps` from the space's start, which is not won.
pub(crate) fn search(
    space: &mut impl Space,
    max_steps: usize,
    budget: &mut Budget,
) -> Result<Outcome, SolveError> {
    budget.set_effort(space.effort());
    let mut search = Search {
        queue: Queue::default(),
        cutoff: max_steps.min(Moves::MAX_STEPS) as u32 + 1,
        was_cut_off: false,
        met_endless_step: false,
        best: None,
    };
    let outcome = search.run(space, budget).and_then(|()| {
        Ok(match search.best {
            Some(last) => Outcome::Solved(retrace(space, last, search.cutoff, budget)?),
            None if search.met_endless_step => Outcome::Limit(Limit::EndlessStep),
            None if search.was_cut_off => Outcome::Limit(Limit::Steps),
            None => Outcome::Unsolvable,
        })
    });
    outcome.or_else(|stop| match stop {
        Stop::Error(error) => Err(error),
        Stop::Limit(limit) => Ok(Outcome::Limit(limit)),
    })
}

struct Search {
    queue: Queue,
    /// Only wins in fewer steps are wanted. Once there is a `best`, this is its length.
    cutoff: u32,
    was_cut_off: bool,
    met_endless_step: bool,
    /// The last state before the best win so far.
    best: Option<StateId>,
}

impl Search {
    fn run(&mut self, space: &mut impl Space, budget: &mut Budget) -> Result<(), Stop> {
        budget.poll()?;
        self.offer(space, Node::default(), budget)?;
        // The states before this one were queued by a weaker bound than there is now.
        let mut first_fresh = 0;
        while let Some(parent) = self.queue.pop(self.cutoff, budget) {
            let mut node = space.node(parent);
            if node.is_expanded {
                continue;
            }
            if space.learn(budget)? {
                first_fresh = budget.progress.states;
            }
            space.open(parent)?;
            if (parent as usize) < first_fresh {
                budget.tick()?;
                let Some(total) = self.total(space, node) else {
                    continue;
                };
                if total > self.queue.lowest {
                    self.queue.push(parent, total, budget)?;
                    continue;
                }
            }
            node.is_expanded = true;
            space.set_node(parent, node);
            while self.queue.lowest < self.cutoff {
                budget.tick()?;
                match space.next()? {
                    Next::Done => break,
                    Next::Skip => {}
                    Next::Endless => self.met_endless_step = true,
                    Next::State { steps } => {
                        let child = Node {
                            parent,
                            steps: node.steps + steps,
                            is_expanded: false,
                        };
                        self.offer(space, child, budget)?;
                    }
                    Next::Win { steps } if node.steps + steps < self.cutoff => {
                        (self.best, self.cutoff) = (Some(parent), node.steps + steps);
                    }
                    Next::Win { .. } => self.was_cut_off = true,
                }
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
    ) -> Result<(), Limit> {
        let known = space.find();
        if known.is_some_and(|state| space.node(state).steps <= node.steps) {
            return Ok(());
        }
        let Some(total) = self.total(space, node) else {
            return Ok(());
        };
        let state = match known {
            Some(state) => {
                space.set_node(state, node);
                state
            }
            None => {
                budget.count_state()?;
                space.keep(node, budget)?
            }
        };
        self.queue.push(state, total, budget)
    }

    /// The fewest steps that a win through the current state might take, if one is still wanted.
    #[inline]
    fn total(&mut self, space: &mut impl Space, node: Node) -> Option<u32> {
        let total = node.steps.saturating_add(space.steps_left()?.max(1));
        self.was_cut_off |= total >= self.cutoff;
        (total < self.cutoff).then_some(total)
    }
}

/// States by the length of the shortest win that they might lead to; among equals, newest first.
#[derive(Default)]
struct Queue {
    lowest: u32,
    /// The states for `lowest`, `lowest + 1` and so on.
    buckets: VecDeque<Vec<StateId>>,
}

impl Queue {
    #[inline]
    fn push(&mut self, state: StateId, total: u32, budget: &mut Budget) -> Result<(), Limit> {
        let place = total.saturating_sub(self.lowest) as usize;
        if place >= self.buckets.len() {
            budget.take((place + 1 - self.buckets.len()) * size_of::<Vec<StateId>>())?;
            self.buckets.resize_with(place + 1, Vec::new);
        }
        let bucket = &mut self.buckets[place];
        if bucket.len() == bucket.capacity() {
            let more = (bucket.len() / 2).max(16);
            budget.take(more * size_of::<StateId>())?;
            bucket.reserve_exact(more);
        }
        bucket.push(state);
        Ok(())
    }

    /// The next state whose total is below `cutoff`.
    #[inline]
    fn pop(&mut self, cutoff: u32, budget: &mut Budget) -> Option<StateId> {
        while self.lowest < cutoff {
            if let Some(state) = self.buckets.front_mut()?.pop() {
                return Some(state);
            }
            let spent = self.buckets.pop_front()?;
            budget.give_back(spent.capacity() * size_of::<StateId>() + size_of_val(&spent));
            self.lowest += 1;
            budget.progress.at_least = self.lowest.min(cutoff) as usize;
        }
        None
    }
}

/// The moves of the win in `length` steps that follows `last`. Nodes don't store their moves, so
/// each is found again among the ways out of its parent.
fn retrace(
    space: &mut impl Space,
    last: StateId,
    length: u32,
    budget: &mut Budget,
) -> Result<Moves, Stop> {
    let parent = |&state: &StateId| (state != 0).then(|| space.node(state).parent);
    let mut path: Vec<_> = std::iter::successors(Some(last), parent).collect();
    let mut moves = Moves::default();
    while let Some(state) = path.pop() {
        let wanted = path.last().copied();
        let goal = wanted.map_or(length, |next| space.node(next).steps);
        let allowed = goal - space.node(state).steps;
        space.open(state)?;
        loop {
            budget.tick()?;
            match space.next()? {
                Next::Done => return Err(SolveError::Unrepeatable(moves).into()),
                Next::Win { steps } if wanted.is_none() && steps <= allowed => break,
                Next::State { steps }
                    if wanted.is_some() && steps <= allowed && space.find() == wanted =>
                {
                    break;
                }
                _ => {}
            }
        }
        space.spell(&mut moves);
    }
    Ok(moves)
}
