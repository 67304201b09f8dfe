//! What fingers and the wheel do.

use bevy::{
    input::{
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    ui::{CalculatedClip, ComputedStackIndex, FocusPolicy},
};

use crate::{
    action::Action,
    frame::Phase,
    press::Gesture,
    settings::{Hands, Settings},
    ui::{self, menu::LastClick},
};

/// In logical pixels: how far a finger may stray in a tap, and by how much it may miss a button.
const SLOP: f32 = 10.0;
/// How much two fingers spread for one step of zoom.
const SPREAD: f32 = 1.25;
/// Logical pixels to a notch of the wheel.
const NOTCH: f32 = 48.0;

pub fn plugin(app: &mut App) {
    app.add_message::<Gesture>()
        .add_systems(Update, (read_fingers, read_wheel).in_set(Phase::Keys));
}

#[derive(Default)]
enum Hold {
    #[default]
    Nothing,
    Tapping(Option<Action>),
    Dragging,
    /// With the distance between the fingers at the last step of zoom.
    Pinching(f32),
}

type Widgets<'w, 's> = Query<
    'w,
    's,
    (
        &'static ComputedNode,
        &'static UiGlobalTransform,
        &'static ComputedStackIndex,
        &'static FocusPolicy,
        Option<&'static CalculatedClip>,
        Option<&'static Action>,
    ),
>;

/// The button that is nearest to a finger, unless something covers it.
fn button_near(widgets: &Widgets, at: Vec2, slop: f32) -> Option<Action> {
    let solid = widgets
        .iter()
        .filter(|it| *it.3 == FocusPolicy::Block || it.5.is_some())
        .map(|(node, place, depth, _, clip, action)| {
            let area = ui::area(node, place);
            (
                clip.map_or(area, |it| area.intersect(it.clip)),
                depth.0,
                action,
            )
        });
    let solid: Vec<_> = solid.filter(|it| !it.0.is_empty()).collect();
    let top = solid
        .iter()
        .filter(|it| it.0.contains(at))
        .map(|it| it.1)
        .max();
    let distance = |area: Rect| at.distance(at.max(area.min).min(area.max));
    let near = solid
        .iter()
        .filter(|it| Some(it.1) >= top && it.2.is_some() && distance(it.0) <= slop);
    near.min_by_key(|it| distance(it.0) as u32)?.2.cloned()
}

fn read_fingers(
    mut touches: MessageReader<TouchInput>,
    (mut fingers, mut start, mut hold): (Local<Vec<(u64, Vec2)>>, Local<Vec2>, Local<Hold>),
    (window, widgets): (Single<&Window>, Widgets),
    (mut settings, mut last_click): (ResMut<Settings>, ResMut<LastClick>),
    (mut gestures, mut actions): (MessageWriter<Gesture>, MessageWriter<Action>),
) {
    let slop = SLOP * window.scale_factor();
    for touch in touches.read() {
        let at = touch.position * window.scale_factor();
        let before = fingers
            .iter()
            .position(|it| it.0 == touch.id)
            .map(|it| fingers.remove(it).1);
        if matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved) {
            fingers.push((touch.id, at));
        }
        let (from, by) = (*start, at - before.unwrap_or(at));
        match (touch.phase, &mut *hold, &fingers[..]) {
            (TouchPhase::Started, _, [_]) => {
                (*start, *hold) = (at, Hold::Tapping(button_near(&widgets, at, slop)))
            }
            (TouchPhase::Started, _, [one, other, ..]) => {
                gestures.write(Gesture::Lift);
                *hold = Hold::Pinching(one.1.distance(other.1));
            }
            (TouchPhase::Moved, Hold::Tapping(_), _) if at.distance(from) > slop => {
                gestures.write(Gesture::Drag {
                    from,
                    at,
                    by: at - from,
                });
                *hold = Hold::Dragging;
            }
            (TouchPhase::Moved, Hold::Dragging, _) => {
                _ = gestures.write(Gesture::Drag { from, at, by })
            }
            (TouchPhase::Moved, Hold::Pinching(spread), [one, other]) => {
                gestures.write(Gesture::Scroll {
                    at: from,
                    by: by / 2.0,
                });
                let distance = one.1.distance(other.1);
                if !(*spread / SPREAD..*spread * SPREAD).contains(&distance) {
                    actions.write(Action::Zoom {
                        is_in: distance > *spread,
                    });
                    *spread = distance;
                }
            }
            (phase, _, []) => {
                match (std::mem::take(&mut *hold), phase) {
                    (Hold::Tapping(action), TouchPhase::Ended) => {
                        match (
                            last_click.admits(from / window.scale_factor(), action.as_ref()),
                            action,
                        ) {
                            (false, _) => {}
                            (true, Some(action)) => _ = actions.write(action),
                            (true, None) => _ = gestures.write(Gesture::Tap(from)),
                        }
                    }
                    _ => _ = gestures.write(Gesture::Lift),
                }
                // Not sooner, or the buttons would move under the finger.
                settings.hands = Hands::Touch;
            }
            _ => {}
        }
    }
}

fn read_wheel(
    mut wheel: MessageReader<MouseWheel>,
    (window, keys): (Single<&Window>, Res<ButtonInput<KeyCode>>),
    (mut gestures, mut actions): (MessageWriter<Gesture>, MessageWriter<Action>),
) {
    let pixels = |turn: &MouseWheel| match turn.unit {
        MouseScrollUnit::Line => Vec2::new(turn.x, turn.y) * NOTCH * window.scale_factor(),
        MouseScrollUnit::Pixel => Vec2::new(turn.x, turn.y),
    };
    let by: Vec2 = wheel.read().map(pixels).sum();
    let Some(at) = window
        .physical_cursor_position()
        .filter(|_| by != Vec2::ZERO)
    else {
        return;
    };
    let commands = [
        KeyCode::ControlLeft,
        KeyCode::ControlRight,
        KeyCode::SuperLeft,
        KeyCode::SuperRight,
    ];
    // It may have been let go in the same slow frame.
    if keys.any_pressed(commands) || keys.any_just_released(commands) {
        actions.write(Action::Zoom { is_in: by.y > 0.0 });
    } else {
        let is_sideways =
            keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) && by.x == 0.0;
        gestures.write(Gesture::Scroll {
            at,
            by: if is_sideways { by.yx() } else { by },
        });
    }
}
