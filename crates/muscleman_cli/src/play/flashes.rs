//! The cells that light up where something has happened.

use muscleman_core::{Event, EventBatch, Pos};

use super::{stack::Mark, text::WHITE};

// Colours are indices into the 256-colour palette.
const YELLOW: u8 = 186;
const RED: u8 = 167;
const BLUE: u8 = 153;

/// The cells to light up for a moment, each with its colour.
pub fn flashes(batch: &EventBatch) -> Vec<(Pos, Mark)> {
    (batch.iter())
        .filter_map(|event| match *event {
            Event::Swung { via, .. } => Some((via, YELLOW)),
            Event::SwingBlocked { to, .. } => Some((to, RED)),
            Event::Opened { at, .. } | Event::Combined { at, .. } | Event::Unlocked { at, .. } => {
                Some((at, WHITE))
            }
            Event::Sank { at, .. } => Some((at, BLUE)),
            _ => None,
        })
        .map(|(cell, colour)| (cell, Mark::Flash(colour)))
        .collect()
}
