//! The kinds of mark on a draft.

use bevy::prelude::*;
use muscleman_play::Tone;

use crate::ui::palette;

/// A kind of mark, which the panel shows beside what it means.
#[derive(Clone, Copy, PartialEq)]
pub enum Swatch {
    Fault,
    /// A piece or a cell that makes no difference to the level.
    Idle,
    Lock,
    Route,
    /// Where a need is to be met.
    Idea,
}

impl Swatch {
    /// The mark for the cells of a finding with that `tone`.
    pub fn of(tone: Tone) -> Self {
        if tone == Tone::Faint {
            Self::Idle
        } else {
            Self::Fault
        }
    }

    pub fn color(self) -> palette::Shade {
        match self {
            Self::Fault => palette::HIGHLIGHT,
            Self::Idle => palette::EDGE,
            Self::Lock => palette::KEYCAP,
            Self::Route => palette::ROUTE,
            Self::Idea => palette::SWING[0],
        }
    }

    pub fn node(self) -> impl Bundle {
        let (side, border) = match self {
            Self::Fault | Self::Idea => (10, 1),
            Self::Idle => (6, 1),
            Self::Lock | Self::Route => (4, 2),
        };
        let node = Node {
            width: px(side),
            height: px(side),
            margin: UiRect::all(px((10 - side) / 2)),
            border: UiRect::all(px(border)),
            flex_shrink: 0.0,
            ..default()
        };
        (node, palette::Border(self.color()))
    }
}
