//! Hints from moves that are known to win, with no search.

use std::collections::HashMap;

use muscleman_core::{Command, Moves};
use muscleman_level::Level;
use muscleman_sim::{Sim, SimError, Snapshot};

use crate::hint::{Hint, KnownWay};

/// A longer solution is not worth following.
const LONGEST: usize = 100_000;

/// Where a state is on a known way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    steps_left: usize,
    way: usize,
}

/// The states on the ways that win.
pub(super) struct KnownStates {
    ways: Vec<KnownWay>,
    places: HashMap<Snapshot, Place>,
}

impl KnownStates {
    /// Plays each of `known` in the level that `sim` has loaded, which discards the game in
    /// progress. `None` if there are no known ways.
    pub fn of(known: &[KnownWay], sim: &mut Sim) -> Result<Option<Self>, SimError> {
        let Some(level) = sim.level().filter(|_| !known.is_empty()).cloned() else {
            return Ok(None);
        };
        let (mut places, mut ways) = (HashMap::new(), Vec::new());
        for (way, &KnownWay { ref moves, proved }) in known.iter().enumerate() {
            let moves = winning_steps(sim, &level, moves).unwrap_or_default();
            for steps_left in 1..=moves.len() {
                sim.play(Command::Undo)?;
                let place = Place { steps_left, way };
                let best = places.entry(sim.snapshot()?).or_insert(place);
                *best = place.min(*best);
            }
            ways.push(KnownWay { moves, proved });
        }
        Ok(Some(Self { ways, places }))
    }

    /// The rest of the shortest known way that the game is on.
    pub fn way_on(&self, sim: &Sim) -> Result<Option<Hint>, SimError> {
        let place = self.places.get(&sim.snapshot()?);
        Ok(place.map(|&Place { steps_left, way }| {
            let KnownWay { moves, proved } = &self.ways[way];
            let rest = moves.iter().skip(moves.len() - steps_left);
            Hint::way(rest.collect(), steps_left <= *proved)
        }))
    }

    /// Undoes until the game is on a known way, and gives the number of undos.
    pub fn undos_to_one(&self, sim: &mut Sim) -> Result<Option<usize>, SimError> {
        for undos in 1..=sim.history().undos_to_start() {
            sim.play(Command::Undo)?;
            if self.places.contains_key(&sim.snapshot()?) {
                return Ok(Some(undos));
            }
        }
        Ok(None)
    }
}

/// The steps of `moves` up to their win, without any that change nothing or are undone.
fn winning_steps(sim: &mut Sim, level: &Level, moves: &Moves) -> Option<Moves> {
    sim.load(level).ok()?;
    for command in moves.iter().take(LONGEST) {
        sim.play(command).ok()?;
        if sim.is_won() {
            return Some(sim.history().moves());
        }
    }
    None
}
