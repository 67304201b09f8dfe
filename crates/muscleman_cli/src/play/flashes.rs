//! The cells that light up where something has happened.

use muscleman_core::{Event, EventBatch, Pos};

use super::stack::Mark;

/// The cells to light up for a moment, each with its colour.
pub fn flashes(batch: &EventBatch) -> Vec<(Pos, Mark)> {
    (batch.iter())
        .filter_map(|event| match *event {
            Event::Swung { via, .. } => Some((via, 186)),
            Event::SwingBlocked { to, .. } => Some((to, 167)),
            Event::Opened { at, .. } | Event::Combined { at, .. } | Event::Unlocked { at, .. } => {
                Some((at, 231))
            }
            Event::Sank { at, .. } => Some((at, 153)),
            _ => None,
        })
        .map(|(cell, colour)| (cell, Mark::Flash(colour)))
        .collect()
}
