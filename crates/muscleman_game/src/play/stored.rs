//! The solution in a level's file, which saves a search if it really wins.

use muscleman_sim::prelude::*;

/// A longer one is not worth watching, or following.
const LONGEST: usize = 100_000;

/// The steps of the stored solution up to its win, without any that change nothing or are undone.
pub fn solution(level: &Level) -> Option<Moves> {
    let mut sim = Sim::new();
    sim.load(level).ok()?;
    for command in level.solution()?.iter().take(LONGEST) {
        sim.play(command).ok()?;
        if sim.is_won() {
            return Some(sim.history().moves());
        }
    }
    None
}

/// If the stored solution passes through `board`: its next step, and how many are left.
pub fn next_step(level: &Level, board: &Picture) -> Option<(Inputs, usize)> {
    let (moves, mut sim, mut found) = (solution(level)?, Sim::new(), None);
    sim.load(level).ok()?;
    for (done, command) in moves.iter().enumerate() {
        if let PlayCommand::Step(inputs) = &command
            && sim.picture() == *board
        {
            found = Some((inputs.clone(), moves.len() - done));
        }
        sim.play(command).ok()?;
    }
    found
}
