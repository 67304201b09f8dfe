//! The fast search for any rules: best-first width search, after Lipovetzky and Geffner.
//!
//! 1. A state is described by *facts*, such as "a box is in this cell", and by its *landmarks*: what has been achieved, such
//!    as terrain changed and goals covered.
//! 2. Its *novelty* is 1 if one of its facts is new among states with those landmarks, 2 if only a pair of facts is, and
//!    otherwise 3. Bit sets of hashes record what has been seen.
//! 3. Each novelty has a [`Frontier`], with a queue for each measure of progress, in order of steps plus heuristic.
//! 4. The frontiers take turns, and the more novel get more. No state is dropped for lack of novelty, so a search that has
//!    tried every step and runs out of states proves the level unsolvable.

use muscleman_core::Moves;

use crate::{
    answer::{Limit, Outcome},
    budget::Budget,
    frontier::{Candidate, Frontier},
    search::a_star::{retrace, sample},
    space::{
        Next, Node, Space, StateId,
        facts::{Facts, scramble},
        packed::miss::LayoutMiss,
    },
    stop::Stop,
    task::{Task, TaskResult},
};

/// The order in which the frontiers take turns: 0 has the states with a new fact, 1 those with a
/// new pair, and 2 the rest.
const TURNS: [usize; 16] = [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 2];
/// A fact is paired with only this many others, as pairs grow with the square of the facts.
const MAX_PAIRED_FACTS: usize = 64;
/// How many times the heuristic counts in a greedy lane, as in weighted A*.
const GREEDY_WEIGHT: u64 = 4;

/// A Bloom filter with one hash function, so it now and then mistakes a new entry for an old one.
struct HashFilter(Vec<u64>);

impl HashFilter {
    /// Adds an entry, and says whether it is new. Entries with the same `row` lie close together,
    /// which spares the cache.
    #[inline]
    fn insert(&mut self, row: u64, column: u64) -> bool {
        let bit = (row as usize).wrapping_add((column >> 52) as usize) & (64 * self.0.len() - 1);
        let word = &mut self.0[bit / 64];
        let is_new = *word >> (bit % 64) & 1 == 0;
        *word |= 1 << (bit % 64);
        is_new
    }
}

pub(crate) struct Novelty<S> {
    space: S,
    frontiers: [Frontier; 3],
    turn: usize,
    facts: Facts,
    /// The facts of the state that is being expanded.
    parent: Facts,
    singles: HashFilter,
    pairs: HashFilter,
    /// Whether every step has been tried, so that running out of states is a proof.
    is_exhaustive: bool,
    lane: u64,
}

impl<S: Space> Novelty<S> {
    pub fn new(
        mut space: S,
        is_exhaustive: bool,
        lane: usize,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let words = 1 << (budget.spare_bytes() / 128).clamp(16, 1 << 21).ilog2();
        budget.reserve_bytes(8 * (words + words / 4))?;
        budget.count_state()?;
        let state = space.keep(Node::default(), budget)?;
        let mut frontiers: [Frontier; 3] = Default::default();
        let queue = frontiers[0].queue(0, budget)?;
        frontiers[0].push(
            queue,
            Candidate {
                rank: 0,
                state,
                move_bits: 0,
            },
            budget,
        )?;
        Ok(Self {
            space,
            frontiers,
            turn: 0,
            facts: Facts::default(),
            parent: Facts::default(),
            singles: HashFilter(vec![0; words / 4]),
            pairs: HashFilter(vec![0; words]),
            is_exhaustive,
            lane: lane as u64,
        })
    }

    /// Records the current state's facts, and gives the index of its frontier, which is its novelty
    /// less 1.
    #[inline]
    fn novelty(&mut self) -> usize {
        let Self { facts, parent, .. } = self;
        let is_fresh = facts.landmarks != parent.landmarks;
        let mut novelty = 2;
        for &fact in facts
            .all
            .iter()
            .filter(|fact| is_fresh || !parent.all.contains(fact))
        {
            let row = scramble(fact ^ facts.landmarks);
            if self.singles.insert(row, 0) {
                novelty = 0;
            }
            let mut has_new_pair = false;
            for &other in facts
                .all
                .iter()
                .take(MAX_PAIRED_FACTS)
                .filter(|&&other| other != fact)
            {
                has_new_pair |= match fact < other {
                    true => self.pairs.insert(row, other),
                    false => self.pairs.insert(scramble(other ^ facts.landmarks), fact),
                };
            }
            novelty = novelty.min(2 - usize::from(has_new_pair));
        }
        novelty
    }

    fn expand(
        &mut self,
        parent: StateId,
        cutoff: u32,
        budget: &mut Budget,
    ) -> Result<TaskResult, Stop> {
        let so_far = self.space.node(parent).steps;
        self.space.open(parent)?;
        self.parent.clear();
        self.space.describe(&mut self.parent);
        let mut win = None;
        loop {
            budget.tick()?;
            match self.space.next()? {
                Next::Done => break,
                Next::Skip => {}
                Next::Endless => self.is_exhaustive = false,
                Next::Win { steps } => win = Some(win.unwrap_or(u32::MAX).min(so_far + steps)),
                Next::State { steps } => {
                    self.offer(Node::new(parent, so_far + steps), cutoff, budget)?
                }
            }
        }
        self.is_exhaustive &= win.is_none();
        Ok(match win.filter(|&length| length < cutoff) {
            Some(length) => TaskResult::Solution(retrace(
                &mut self.space,
                parent,
                Some(length),
                |_| None,
                budget,
            )?),
            None => TaskResult::None,
        })
    }

    #[inline]
    fn offer(&mut self, node: Node, cutoff: u32, budget: &mut Budget) -> Result<(), Stop> {
        if let Some(known) = self.space.find() {
            if node.steps < self.space.node(known).steps {
                self.space.set_node(known, node);
            }
            return Ok(());
        }
        let Some(left) = self.space.steps_left()? else {
            return Ok(());
        };
        if node.steps.saturating_add(left.max(1)) >= cutoff {
            self.is_exhaustive = false;
            return Ok(());
        }
        budget.count_state()?;
        let state = self.space.keep(node, budget)?;
        self.facts.clear();
        self.space.describe(&mut self.facts);
        budget.spend(self.facts.all.len() / 8)?;
        let frontier = self.novelty();
        let frontier = &mut self.frontiers[frontier];
        let queue = frontier.queue(self.facts.progress, budget)?;
        // Each lane breaks ties in its own way, and alternate lanes are greedy: the odd ones, or
        // the even ones if a rule gives an estimate.
        let is_greedy = (self.lane % 2 == 1) != self.space.trusted_rule().is_some();
        let cost =
            u64::from(node.steps) + u64::from(left) * if is_greedy { GREEDY_WEIGHT } else { 1 };
        let tie = scramble(state.into()).wrapping_mul(self.lane) >> 48;
        frontier.push(
            queue,
            Candidate {
                rank: cost << 16 | tie,
                state,
                move_bits: 0,
            },
            budget,
        )?;
        Ok(())
    }
}

impl<S: Space + Send> Task for Novelty<S> {
    fn work(&mut self, cutoff: u32, budget: &mut Budget) -> Result<TaskResult, Stop> {
        budget.set_tick_cost(self.space.successor_cost());
        self.turn += 1;
        let due = TURNS[self.turn % TURNS.len()];
        match [due, 0, 1, 2]
            .into_iter()
            .find_map(|novelty| self.frontiers[novelty].take())
        {
            Some(candidate) => self.expand(candidate.state, cutoff, budget),
            None if self.is_exhaustive => Ok(TaskResult::Proof(Outcome::Unsolvable)),
            None => Ok(TaskResult::Exhausted),
        }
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
