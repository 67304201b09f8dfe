//! Playing moves on a level of Sokoban's rules, to see which of them push.

use muscleman_core::{Command, Mechanic, MechanicBits, Moves, Ruleset};
use muscleman_rules::{Board, PictureBoard, Rules, Stepper};

use crate::Level;

/// The most that the things of a level times its moves may come to. Each step visits every thing, and
/// this many visits take some seconds.
const MOST_WORK: usize = 50_000_000;

/// What a list of moves has done.
pub(crate) struct Replay {
    /// For each step, whether it pushed.
    pub pushes: Vec<bool>,
    pub is_won: bool,
}

impl Level {
    /// How many of the `moves` push a box. It is `None` unless this is a Muscleman level with `Classic`
    /// rules that is small enough to replay.
    pub fn pushes(&self, moves: &Moves) -> Option<usize> {
        Some(
            self.replay(moves)?
                .pushes
                .into_iter()
                .filter(|&pushed| pushed)
                .count(),
        )
    }

    pub(crate) fn replay(&self, moves: &Moves) -> Option<Replay> {
        let is_sokoban = self.ruleset() == Ruleset::Classic && self.game().is_none();
        if !is_sokoban || self.items().count().saturating_mul(moves.len()) > MOST_WORK {
            return None;
        }
        let (mut stepper, mut board) = (
            Stepper::new(Rules::default()),
            PictureBoard::new(self.picture()),
        );
        stepper
            .start(&mut board, &mut MechanicBits::default())
            .ok()?;
        let mut pushes = Vec::new();
        for command in moves.iter() {
            let (Command::Step(inputs), mut used) = (command, MechanicBits::NONE) else {
                return None;
            };
            stepper.step(&mut board, &inputs, &mut used).ok()?;
            pushes.push(used.contains(Mechanic::Push));
        }
        Some(Replay {
            pushes,
            is_won: board.is_won(),
        })
    }

    /// The solution in Sokoban's LURD notation, with a capital for each push.
    pub(crate) fn solution_in_lurd(&self) -> Option<String> {
        let solution = self.solution()?;
        let Some(replay) = self
            .replay(solution)
            .filter(|_| solution.to_string().len() == solution.len())
        else {
            return Some(solution.to_string());
        };
        let letter = |(command, pushed): (Command, bool)| {
            if pushed {
                command.to_string().to_uppercase()
            } else {
                command.to_string()
            }
        };
        Some(solution.iter().zip(replay.pushes).map(letter).collect())
    }
}
