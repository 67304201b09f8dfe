//! The arguments that give moves, for commands that play them.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use muscleman_core::{Command, EventBatch, Moves};
use muscleman_level::{Collection, Entry, LevelError};
use muscleman_play::Game;
use muscleman_sim::Sim;

use crate::outcome::{Failure, Outcome};

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Script {
    /// The moves to play
    #[arg(long, short, value_name = "M")]
    moves: Option<String>,
    /// Read the moves from a file, or for `-` from standard input
    #[arg(long, value_name = "FILE")]
    moves_file: Option<PathBuf>,
    /// Play the level's stored solution
    #[arg(long)]
    solution: bool,
}

impl Script {
    /// The moves that the arguments give. Without any of the arguments, there are no moves.
    pub fn moves(&self, game: &Game, entry: &Entry) -> Outcome<Moves> {
        let (name, bytes) = match (&self.moves, &self.moves_file) {
            (Some(text), _) => (Path::new("--moves"), text.clone().into_bytes()),
            (None, Some(path)) if path == "-" && entry.path() == "stdin" => {
                return Err(Failure::new(
                    "the level and the moves can't both come from standard input",
                ));
            }
            (None, Some(path)) => (
                &**path,
                read_moves_file(path).map_err(|error| LevelError::from(error).in_file(path))?,
            ),
            (None, None) if self.solution => {
                return entry.level()?.solution().cloned().ok_or_else(|| {
                    let path = entry.path().display();
                    Failure::new(format_args!(
                        "{path}: this level has no stored solution; `solve` finds moves for --moves"
                    ))
                });
            }
            (None, None) => return Ok(Moves::default()),
        };
        Ok((game.reader().read_moves(&bytes)).map_err(|error| error.in_file(name))?)
    }
}

fn read_moves_file(path: &Path) -> io::Result<Vec<u8>> {
    let file: Box<dyn Read> = match path == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    file.take(Collection::MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Plays the command in that place of the moves.
pub fn play<'a>(sim: &'a mut Sim, index: usize, command: &Command) -> Outcome<&'a EventBatch> {
    (sim.play(command.clone()))
        .map_err(|error| Failure::new(format_args!("step {} of the moves: {error}", index + 1)))
}
