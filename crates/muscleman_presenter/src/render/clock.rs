//! Time for an app that sleeps while nothing moves.

use bevy::{prelude::*, window::RequestRedraw};

/// The most seconds that a frame counts for, so that a slow one slows the animation down instead of
/// skipping it.
const LONGEST_FRAME: f32 = 0.1;
const USUAL_FRAME: f32 = 1.0 / 60.0;

#[derive(Resource, Default)]
pub(crate) struct Clock {
    /// How far this frame moves the animations on.
    pub seconds: f32,
    frames_awake: u32,
    wanted: bool,
}

impl Clock {
    /// Asks for another frame after this one.
    pub fn stay_awake(&mut self) {
        self.wanted = true;
    }
}

pub(crate) fn tick(time: Res<Time>, mut clock: ResMut<Clock>) {
    // The time slept turns up in the delta of one of the first two frames after it.
    let longest = if clock.frames_awake < 2 {
        USUAL_FRAME
    } else {
        LONGEST_FRAME
    };
    clock.seconds = time.delta_secs().min(longest);
}

pub(crate) fn ask_for_frame(mut clock: ResMut<Clock>, mut redraw: MessageWriter<RequestRedraw>) {
    if std::mem::take(&mut clock.wanted) {
        clock.frames_awake = clock.frames_awake.saturating_add(1);
        redraw.write(RequestRedraw);
    } else {
        clock.frames_awake = 0;
    }
}
