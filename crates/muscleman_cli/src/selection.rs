//! The arguments that choose levels, for commands that need them.

use std::path::PathBuf;

use muscleman_play::{Game, Library, PlayError};

#[derive(clap::Args)]
pub struct Selection {
    /// A level file, a Sokoban, LDtk or Tiled file, a folder, a save, a link, a built-in level's name, `campaign`, or `-`
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// Which level of a collection, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
}

impl Selection {
    pub fn open(&self, game: &Game) -> Result<Library, PlayError> {
        Library::open(game, &self.path, self.level)
    }
}
