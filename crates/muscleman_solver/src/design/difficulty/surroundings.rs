//! The states near a solution, and the moves between them.

use std::collections::VecDeque;

use muscleman_core::{Command, Moves};

use crate::{
    budget::Budget,
    space::{Next, Node, Space, StateId},
    stop::Stop,
};

/// The one index that stands for every won state. Any other state has its number in the space, plus
/// one.
const WON: usize = 0;

#[derive(Default)]
struct State {
    /// A hash of all but the actors, which a walk leaves the same. `None` for `WON`.
    scene: Option<u64>,
    next: Vec<usize>,
    is_expanded: bool,
}

/// A state in which the random player picks a move.
pub(super) struct Choice {
    pub state: usize,
    /// The fewest moves that win from the state.
    pub moves_left: u32,
    /// The state that each of its moves leads to.
    pub next: Vec<usize>,
}

/// The graph of the states near a solution. Any state outside it counts as lost.
pub(super) struct Surroundings {
    states: Vec<State>,
}

impl Surroundings {
    pub const START: usize = 1;

    /// Explores outward from all the states of `solution` at once, until it has done that much
    /// `work`.
    pub fn of(
        space: &mut dyn Space,
        solution: &Moves,
        work: u64,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        budget.set_tick_cost(space.successor_cost());
        let mut all = Self {
            states: vec![State::default()],
        };
        let mut state = all.number_current(space, budget)?;
        for command in solution.iter() {
            let Command::Step(inputs) = command else {
                continue;
            };
            budget.poll()?;
            space.open(state as StateId - 1)?;
            let next = match space.play(&inputs)? {
                Next::State { .. } => all.number_current(space, budget)?,
                _ => WON,
            };
            all.states[state].next.push(next);
            if next == WON {
                break;
            }
            state = next;
        }
        let mut pending = VecDeque::from_iter(Self::START..all.len());
        while let Some(state) = pending.pop_front().filter(|_| budget.work < work) {
            if std::mem::replace(&mut all.states[state].is_expanded, true) {
                continue;
            }
            space.open(state as StateId - 1)?;
            // With many players, one state can have more successors than there is time for.
            while budget.work < work {
                budget.tick()?;
                let next = match space.next()? {
                    Next::Done => break,
                    Next::Win { .. } => WON,
                    Next::State { .. } if space.steps_left()?.is_some() => {
                        all.number_current(space, budget)?
                    }
                    _ => continue,
                };
                all.states[state].next.push(next);
                match all.is_walk(state, next) {
                    true => pending.push_front(next),
                    false => pending.extend((next != WON).then_some(next)),
                }
            }
        }
        Ok(all)
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// The index of the space's current state, which is added if it is new.
    fn number_current(
        &mut self,
        space: &mut dyn Space,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        if let Some(known) = space.find() {
            return Ok(known as usize + 1);
        }
        space.keep(Node::default(), budget)?;
        self.states.push(State {
            scene: Some(space.scene()),
            ..State::default()
        });
        Ok(self.len() - 1)
    }

    fn is_walk(&self, from: usize, to: usize) -> bool {
        self.states[from].scene == self.states[to].scene
    }

    /// The choice at the start, and at each state that a move leads to and that can be won. Those
    /// nearest to a win come first.
    pub fn choices(&self) -> Vec<Choice> {
        let (mut before, mut is_choice) = (vec![Vec::new(); self.len()], vec![false; self.len()]);
        is_choice[Self::START] = true;
        for (from, state) in self.states.iter().enumerate() {
            for &to in &state.next {
                before[to].push(from);
                is_choice[to] |= !self.is_walk(from, to);
            }
        }
        let (mut choices, mut is_done) = (Vec::new(), vec![false; self.len()]);
        let (mut pending, mut seen_from) =
            (VecDeque::from([(WON, 0)]), vec![usize::MAX; self.len()]);
        while let Some((state, moves_left)) = pending.pop_front() {
            if std::mem::replace(&mut is_done[state], true) {
                continue;
            }
            if is_choice[state] {
                choices.push(Choice {
                    state,
                    moves_left,
                    next: self.moves(state, &mut seen_from),
                });
            }
            for &from in &before[state] {
                match self.is_walk(from, state) {
                    true => pending.push_front((from, moves_left)),
                    false => pending.push_back((from, moves_left + 1)),
                }
            }
        }
        choices
    }

    /// The states that one move, with any walk before it, leads to from `start`.
    fn moves(&self, start: usize, seen_from: &mut [usize]) -> Vec<usize> {
        let (mut moves, mut pending) = (Vec::new(), vec![start]);
        while let Some(state) = pending.pop() {
            for &next in &self.states[state].next {
                if std::mem::replace(&mut seen_from[next], start) != start {
                    if self.is_walk(start, next) {
                        &mut pending
                    } else {
                        &mut moves
                    }
                    .push(next);
                }
            }
        }
        moves
    }
}
