//! Testing the estimates of a game's own rules, on which a proof may rest. An estimate is wrong if
//! some win takes fewer steps than it says.

use std::collections::VecDeque;

use muscleman_core::{Command, Moves};
use muscleman_rules::Estimate;

use crate::{
    budget::Budget,
    error::SolveError,
    search::a_star::retrace,
    space::{Next, Node, Space, StateId, packed_space::PackedSpace},
    stop::Stop,
};

/// An estimate, with the name of its rule.
pub(crate) type Claim = Option<(Estimate, &'static str)>;

/// Fails if `claim` is too high for a state from which that many `steps` win. `route` gives the
/// moves to that state.
pub(crate) fn refute(
    claim: Claim,
    steps: usize,
    route: impl FnOnce() -> Result<Moves, Stop>,
) -> Result<(), Stop> {
    match claim {
        Some((estimate, rule)) if estimate > Estimate::AtLeast(steps as u32) => {
            Err(Stop::Error(SolveError::WrongEstimate {
                rule,
                after: route()?,
                estimate,
                steps,
            }))
        }
        _ => Ok(()),
    }
}

/// Searches `space`, which prunes nothing, breadth first from all the states of `routes` at once, for about that many `steps`.
/// Then it searches back from the wins that it has met, and holds each estimate against the way that it has found.
pub(crate) fn test_estimates(
    space: PackedSpace,
    routes: &[Moves],
    steps: u64,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut graph = Graph {
        space,
        claims: Vec::new(),
        parents: Vec::new(),
        winners: Vec::new(),
    };
    match graph.explore(routes, steps, budget) {
        // The board is of no use after a miss.
        _ if graph.space.miss().is_some() => return Ok(()),
        result => result?,
    }
    let mut is_reached = vec![false; graph.claims.len()];
    let mut queue = VecDeque::from_iter(graph.winners.iter().map(|&state| (state, 1)));
    while let Some((state, steps)) = queue.pop_front() {
        if !std::mem::replace(&mut is_reached[state as usize], true) {
            let route = || retrace(&mut graph.space, state, None, |_| None, budget);
            refute(graph.claims[state as usize], steps, route)?;
            queue.extend(
                graph.parents[state as usize]
                    .iter()
                    .map(|&parent| (parent, steps + 1)),
            );
        }
    }
    Ok(())
}

/// The explored states, with their edges reversed for the search back from the wins.
struct Graph {
    space: PackedSpace,
    /// The rules' estimate for each state.
    claims: Vec<Claim>,
    /// For each state, the states with a step to it.
    parents: Vec<Vec<StateId>>,
    /// The states with a step that wins.
    winners: Vec<StateId>,
}

impl Graph {
    fn explore(&mut self, routes: &[Moves], steps: u64, budget: &mut Budget) -> Result<(), Stop> {
        budget.set_tick_cost(self.space.successor_cost());
        self.keep(Node::default(), budget)?;
        for route in routes {
            let mut state = 0;
            for command in route.iter() {
                let Command::Step(inputs) = command else {
                    continue;
                };
                budget.tick()?;
                self.space.open(state)?;
                let next = self.space.play(&inputs)?;
                state = self.add_edge(state, &next, budget)?.unwrap_or(state);
            }
        }
        let (until, mut state) = (budget.work + steps, 0);
        while (state as usize) < self.claims.len() && budget.work < until {
            self.space.open(state)?;
            while budget.work < until {
                budget.tick()?;
                match self.space.next()? {
                    Next::Done => break,
                    next => self.add_edge(state, &next, budget)?,
                };
            }
            state += 1;
        }
        Ok(())
    }

    /// Adds a step from `parent`, and gives the state that it leads to.
    fn add_edge(
        &mut self,
        parent: StateId,
        next: &Next,
        budget: &mut Budget,
    ) -> Result<Option<StateId>, Stop> {
        match next {
            Next::Win { .. } => self.winners.push(parent),
            Next::State { .. } => {
                let state = match self.space.find() {
                    Some(known) => known,
                    None => {
                        self.keep(Node::new(parent, self.space.node(parent).steps + 1), budget)?
                    }
                };
                self.parents[state as usize].push(parent);
                return Ok(Some(state));
            }
            Next::Done | Next::Skip | Next::Endless => {}
        }
        Ok(None)
    }

    fn keep(&mut self, node: Node, budget: &mut Budget) -> Result<StateId, Stop> {
        self.claims.push(self.space.estimate()?);
        self.parents.push(Vec::new());
        Ok(self.space.keep(node, budget)?)
    }
}
