//! The animation of one round of events.

mod blocked;
mod director;

use std::collections::VecDeque;

use bevy_platform::collections::HashMap;
use muscleman_core::{Event, Id, Origin, Picture, Thing};

use crate::motion::{Effect, Pose, Track};

/// The animation of one round. Times are in seconds from its start, at normal speed.
#[derive(Debug, Default)]
pub(crate) struct Clip {
    pub origin: Origin,
    pub time: f32,
    pub length: f32,
    pub tracks: HashMap<Id, Vec<Track>>,
    /// The events that are still to be shown, in their own order, each with its time.
    pub events: VecDeque<(f32, Event)>,
    /// The effects that are still to start.
    pub effects: Vec<(f32, Effect)>,
}

impl Clip {
    /// The clip that leads on from `picture` through `events`.
    pub fn new(picture: &Picture, events: Vec<Event>, origin: Origin) -> Self {
        let rewinding = matches!(origin, Origin::Undo | Origin::Redo | Origin::Restart);
        Self {
            origin,
            ..director::Director::direct(picture, events, rewinding)
        }
    }

    pub fn pose(&self, thing: &Thing) -> Pose {
        let mut pose = Pose::resting(thing);
        for track in self.tracks.get(&thing.id).into_iter().flatten() {
            track.apply(self.time, &mut pose);
        }
        pose
    }
}
