//! Hints from the solver, which searches on a thread of its own while play goes on.

use std::{
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use muscleman_core::{Command, Input, Inputs, Moves, Turn};
use muscleman_level::Level;
use muscleman_solver::{Cancel, Hint, Solver};

use crate::outcome::counted;

const TIME_LIMIT: Duration = Duration::from_secs(20);
const MEMORY_LIMIT: usize = 512 << 20;

pub struct Advice {
    pub words: String,
    /// The step that it suggests.
    pub step: Option<Inputs>,
}

/// A search for advice. Dropping it stops it.
pub struct Search {
    cancel: Cancel,
    answer: Receiver<Advice>,
}

impl Search {
    pub fn start(level: Level, played: Moves) -> Self {
        let (cancel, (sender, answer)) = (Cancel::new(), mpsc::channel());
        let solver = (Solver::new().threads(1).cancel_with(cancel.clone()))
            .time_limit(TIME_LIMIT)
            .memory_limit(MEMORY_LIMIT);
        thread::spawn(move || sender.send(advise(&solver, &level, &played)));
        Self { cancel, answer }
    }

    /// The advice, once there is some.
    pub fn poll(&self) -> Option<Advice> {
        self.answer.try_recv().ok()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn advise(solver: &Solver, level: &Level, played: &Moves) -> Advice {
    let words = match solver.hint(level, played) {
        Ok(Hint::Step { inputs, steps_left }) => return suggest(inputs, steps_left),
        Ok(Hint::Undo(undos)) => {
            let undos = counted(undos, "step");
            format!("It can't be won from here. Undo {undos} with Z.")
        }
        Ok(Hint::Unwinnable) => "This level can't be won, even from its start.".into(),
        Ok(Hint::Limit(_)) => match stored_step(level, played) {
            Some((inputs, steps_left)) => return suggest(inputs, steps_left),
            None => "This one is too hard for a hint from here. Try again further on.".into(),
        },
        Ok(_) => "There is nothing left to do.".into(),
        Err(error) => format!("There is no hint: {error}"),
    };
    Advice { words, step: None }
}

/// The next step of the level's own solution and the number left, if the game has followed it.
fn stored_step(level: &Level, played: &Moves) -> Option<(Inputs, usize)> {
    let solution = level.solution()?;
    let mut rest = solution.iter();
    let has_followed = played.iter().all(|step| rest.next() == Some(step));
    match rest.next()? {
        Command::Step(inputs) if has_followed => Some((inputs, solution.len() - played.len())),
        _ => None,
    }
}

fn suggest(inputs: Inputs, steps_left: usize) -> Advice {
    let acts = (inputs.iter().zip(1..))
        .filter(|(input, _)| **input != Input::Wait)
        .map(|(&input, number)| match inputs.len() {
            1 => in_words(input),
            _ => format!("player {number}, {}", in_words(input)),
        });
    let acts = acts.reduce(|all, act| format!("{all}; {act}"));
    let acts = acts.unwrap_or_else(|| in_words(Input::Wait));
    let left = counted(steps_left, "step");
    Advice {
        words: format!("Hint: {acts}. {left} to go. Enter plays it."),
        step: Some(inputs),
    }
}

pub fn in_words(input: Input) -> String {
    match input {
        Input::Move(dir) => format!("move {dir:?}").to_lowercase(),
        Input::Grab => "grab or let go (Space)".into(),
        Input::Drop => "let go (X)".into(),
        Input::Swing(Turn::Left) => "swing left (Q)".into(),
        Input::Swing(Turn::Right) => "swing right (E)".into(),
        Input::Wait => "wait".into(),
        other => format!("play {}", other.letter()),
    }
}

#[cfg(test)]
mod tests {
    use muscleman_core::Dir;

    use super::*;

    #[test]
    fn a_search_that_gives_up_falls_back_on_the_stored_solution() {
        let level = Level::from_ron(r#"Level(map: ["@ $ .", "     "], solution: "rrr")"#).unwrap();
        let hasty = Solver::new().max_steps(1);
        let advice = |played: &str| advise(&hasty, &level, &played.parse().unwrap());
        assert_eq!(advice("r").step, Some(Dir::Right.into()));
        assert!(advice("r").words.contains("2 steps to go"));
        assert_eq!(advice("d").step, None);
        assert!(advice("d").words.contains("too hard"));
    }
}
