//! How a thing differs from its resting look at one moment of an animation.

use std::{f32::consts::PI, ops::Range};

use muscleman_core::{Pos, Thing};

use crate::{CELL, cell_center, math::*};

/// Sparks, dust and the like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    InTheWay(Pos),
    Spark(Vec2),
    Trail(Vec2),
    Dust(Pos),
    Splinters(Pos),
    Splash(Pos),
    Confetti(Pos),
}

/// Where and how a thing is drawn at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    /// The middle of the thing's top left cell.
    pub at: Vec2,
    /// How far it is off the ground.
    pub lift: f32,
    pub scale: f32,
    /// The share of it that has gone into the water, or of a door into its sill.
    pub sunk: f32,
    /// Whether it shows its second frame: legs in mid-stride, a belt that has moved on.
    pub moving: bool,
    /// Whether a player has both arms out.
    pub pushing: bool,
}

impl Pose {
    pub fn resting(thing: &Thing) -> Self {
        Self {
            at: cell_center(thing.pos),
            lift: 0.0,
            scale: 1.0,
            sunk: if thing.is_open() == Some(true) {
                1.0
            } else {
                0.0
            },
            moving: false,
            pushing: false,
        }
    }
}

/// The path of a swung piece: a curve from one side of the player to the next, through the corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub from: Vec2,
    pub via: Vec2,
    pub to: Vec2,
}

impl Arc {
    /// The point that share of the way along.
    pub fn at(self, share: f32) -> Vec2 {
        self.from
            .lerp(self.via, share)
            .lerp(self.via.lerp(self.to, share), share)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Motion {
    Slide {
        from: Vec2,
        to: Vec2,
    },
    /// A slide that starts fast, as after a blow.
    Skid {
        from: Vec2,
        to: Vec2,
    },
    Swing(Arc),
    /// Along the arc as far as [`CONTACT`], and back.
    Rebound(Arc),
    /// Out by this much, and back.
    Nudge(Vec2),
    /// Away by this much, to vanish there.
    Dart(Vec2),
    Hop(f32),
    Pop,
    Sink,
    Rise,
    Stride,
    Push,
}

/// The share of its arc at which a swung piece touches what is in the target cell.
pub(crate) const CONTACT: f32 = 0.45;

/// A motion, and when it happens, in seconds from the start of its clip.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub motion: Motion,
    pub span: Range<f32>,
}

impl Track {
    pub fn apply(&self, time: f32, pose: &mut Pose) {
        let progress = (time - self.span.start) / (self.span.end - self.span.start);
        let share = progress.clamp(0.0, 1.0);
        let hump = (share * PI).sin().max(0.0);
        match self.motion {
            Motion::Slide { from, to } => pose.at = from.lerp(to, share),
            Motion::Skid { from, to } => pose.at = from.lerp(to, 1.0 - (1.0 - share).powi(2)),
            Motion::Swing(arc) => pose.at = arc.at(share),
            Motion::Rebound(arc) => pose.at = arc.at(CONTACT * (1.0 - (2.0 * share - 1.0).abs())),
            Motion::Nudge(by) => pose.at += by * hump,
            Motion::Dart(by) => pose.at += by * share * share,
            Motion::Hop(height) => pose.lift += height * hump,
            Motion::Pop if progress >= 0.0 => {
                pose.scale = 0.4 + 0.6 * share + 0.5 * hump;
                pose.lift += CELL / 4.0 * hump;
            }
            Motion::Pop => {}
            Motion::Sink => pose.sunk = share,
            Motion::Rise => pose.sunk = 1.0 - share,
            Motion::Stride => pose.moving = share < 0.7,
            Motion::Push => pose.pushing = share < 1.0,
        }
    }
}
