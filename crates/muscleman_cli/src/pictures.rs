//! What `render` and `check --report` share: the painter, and files that are safe to replace.

use std::{fs::File, io::Read, path::Path};

use muscleman_core::Moves;
use muscleman_play::Game;
use muscleman_presenter::Painter;
use muscleman_sim::Sim;

use crate::{
    outcome::{Failure, Outcome},
    script::play,
};

/// Every picture and report has the painter's signature within this many bytes of its start.
const SIGNATURE_WITHIN: u64 = 512;

/// A painter with the theme of `game`.
pub fn painter(game: &Game) -> Outcome<Painter> {
    Painter::new(game.catalog(), |name| game.assets().file(name)).map_err(Failure::new)
}

/// A GIF file of `moves`, from where `sim` is.
pub fn render_gif(painter: &Painter, mut sim: Sim, moves: &Moves, cell: u32) -> Outcome<Vec<u8>> {
    let start = sim.picture();
    Painter::check_length(&start, moves.len()).map_err(Failure::new)?;
    let batches = moves
        .iter()
        .enumerate()
        .map(|(index, command)| play(&mut sim, index, &command).cloned());
    painter
        .gif(start, &batches.collect::<Outcome<Vec<_>>>()?, cell)
        .map_err(Failure::new)
}

/// Whether `path` holds something that neither `render` nor `check --report` made, and so must not be
/// replaced.
pub fn is_foreign_file(path: &Path) -> bool {
    let mut start = Vec::new();
    // Reading a pipe might never end.
    let is_read = path.is_file()
        && File::open(path)
            .and_then(|file| file.take(SIGNATURE_WITHIN).read_to_end(&mut start))
            .is_ok();
    path.is_file()
        && !(is_read
            && (start.is_empty() || String::from_utf8_lossy(&start).contains(Painter::SIGNATURE)))
}
