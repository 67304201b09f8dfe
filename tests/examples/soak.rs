//! Random commands across the campaign, the example games and random levels, with every invariant
//! checked after each.
//!
//! `cargo run --release -p muscleman_tests --example soak [STEPS]`, ten million by default.

use std::error::Error;

use muscleman::play::Game;
use muscleman_core::Command;
use muscleman_sim::prelude::*;
use muscleman_tests::{Mix, Referee, Rng};

const COMMANDS_IN_A_GAME: usize = 250;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: usize = std::env::args()
        .nth(1)
        .map_or(Ok(10_000_000), |steps| steps.parse())?;
    let games = [Game::default()]
        .into_iter()
        .chain(muscleman_examples::games());
    let mut games = Vec::from_iter(games.map(|game| (game.sim(), game.sim(), game)));
    let (mut steps, mut commands, mut seed) = (0, 0, 0);
    while steps < wanted {
        seed += 1;
        let _on_panic = Seed(seed);
        let mut rng = Rng(seed);
        let example = 1 + rng.below(games.len() - 1);
        let (place, mix) = rng.pick(&[
            (example, None),
            (example, None),
            (0, None),
            (0, None),
            (0, Some(Mix::Classic)),
            (0, Some(Mix::Solo)),
            (0, Some(Mix::Crowd)),
            (0, Some(Mix::Crowd)),
        ]);
        let (sim, reopened, game) = &mut games[place];
        let level = match mix {
            Some(mix) => rng.level(mix, 8),
            None => rng
                .pick(&Vec::from_iter(game.campaign().entries()))
                .level()?,
        };
        sim.load(&level)?;
        let actions = Vec::from_iter(sim.board().catalog().own_inputs().map(|(input, _)| input));
        let mut referee = Referee::new(sim);
        for _ in 0..COMMANDS_IN_A_GAME {
            let command = match !actions.is_empty() && rng.below(5) == 0 {
                true => rng.pick(&actions).into(),
                false => rng.command(sim.board().seats().len()),
            };
            let is_over = sim.is_won() || sim.is_lost();
            steps += usize::from(matches!(command, Command::Step(_)) && !is_over);
            referee.play(sim, command);
        }
        commands += COMMANDS_IN_A_GAME;
        reopened.load_save(&Save::from_ron(&sim.save()?.to_ron())?)?;
        assert_eq!(reopened.state_hash()?, sim.state_hash()?);
    }
    println!("{steps} steps among {commands} commands, in {seed} games: nothing found");
    Ok(())
}

/// Names the game in which an invariant broke.
struct Seed(u64);

impl Drop for Seed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the game with seed {}", self.0);
        }
    }
}
