//! Walking by swipes.

use bevy::prelude::*;
use muscleman_core::{Dir, Input};

use super::picking::Picking;
use crate::{
    board::is_playing,
    frame::Phase,
    press::{Gesture, PressQueue},
    settings::Control,
};

/// The length of the swipe for a step, in logical pixels.
const FIRST_STEP: f32 = 24.0;
/// The length for each further step while the finger stays down.
const NEXT_STEP: f32 = 48.0;
/// Seconds after a step in which the finger makes no other, so that a long flick is one step.
const FLICK: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read.in_set(Phase::React).run_if(is_playing));
}

fn read(
    mut gestures: MessageReader<Gesture>,
    // Where and when the finger made its last step.
    mut last: Local<Option<(Vec2, f32)>>,
    (window, time): (Single<&Window>, Res<Time<Real>>),
    picking: Res<Picking>,
    mut queue: ResMut<PressQueue>,
) {
    for gesture in gestures.read() {
        let Gesture::Drag { from, at, .. } = *gesture else {
            *last = None;
            continue;
        };
        if picking.is_dragging() || picking.picker.has_arrows() {
            continue;
        }
        let now = time.elapsed_secs();
        if let Some((place, _)) = last.as_mut().filter(|(_, when)| now - *when < FLICK) {
            *place = at;
        }
        let way = (at - last.map_or(from, |(place, _)| place)) / window.scale_factor();
        let length = if last.is_some() {
            NEXT_STEP
        } else {
            FIRST_STEP
        };
        if way.abs().max_element() >= length {
            let dir = match (way.x.abs() > way.y.abs(), way.x > 0.0, way.y > 0.0) {
                (true, true, _) => Dir::Right,
                (true, false, _) => Dir::Left,
                (false, _, true) => Dir::Down,
                (false, _, false) => Dir::Up,
            };
            Control::of(0, Input::Move(dir))
                .into_iter()
                .for_each(|control| queue.tap(control));
            *last = Some((at, now));
        }
    }
}
