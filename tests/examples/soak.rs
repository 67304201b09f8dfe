//! Random commands across the campaign and random levels, with every invariant checked after each.
//!
//! `cargo run --release -p muscleman_tests --example soak [STEPS]`, ten million by default.

use std::error::Error;

use muscleman_core::Command;
use muscleman_sim::prelude::*;
use muscleman_tests::{Mix, Referee, Rng};

const COMMANDS_IN_A_GAME: usize = 250;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: usize = std::env::args()
        .nth(1)
        .map_or(Ok(10_000_000), |it| it.parse())?;
    let campaign = muscleman_campaign::campaign()
        .entries()
        .map(|entry| entry.level());
    let campaign = campaign.collect::<Result<Vec<_>, _>>()?;

    let (mut sim, mut reopened) = (Sim::new(), Sim::new());
    let (mut steps, mut commands, mut seed) = (0, 0, 0);
    while steps < wanted {
        seed += 1;
        let _on_panic = Seed(seed);
        let mut rng = Rng(seed);
        let level = match rng.pick(&[
            None,
            None,
            Some(Mix::Classic),
            Some(Mix::Solo),
            Some(Mix::Crowd),
            Some(Mix::Crowd),
        ]) {
            Some(mix) => rng.level(mix, 8),
            None => rng.pick(&campaign),
        };
        sim.load(&level)?;
        let mut referee = Referee::new(&sim);
        for _ in 0..COMMANDS_IN_A_GAME {
            let command = rng.command(sim.board().players().len());
            steps += usize::from(matches!(command, Command::Step(_)) && !sim.is_won());
            referee.play(&mut sim, command);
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
