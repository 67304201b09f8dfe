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
    press::{COMMAND_KEYS, Gesture},
    settings::{InputDevice, Settings},
    ui::{self, menu::LastClick},
};

/// How far a finger may stray in a tap, and by how much it may miss a button, in logical pixels.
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
enum FingerState {
    #[default]
    Nothing,
    Tapping(Option<Action>),
    Dragging,
    /// Two fingers are down, and were this far apart at the last step of zoom.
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

/// The visible part of a node that a finger can't press through.
struct SolidNode<'a> {
    area: Rect,
    /// Nodes of a greater depth are in front.
    depth: u32,
    action: Option<&'a Action>,
}

/// The action of the button that is nearest to a finger, unless something covers that button.
fn button_near(widgets: &Widgets, at: Vec2, slop: f32) -> Option<Action> {
    let solid = widgets
        .iter()
        .filter_map(|(node, place, depth, policy, clip, action)| {
            let whole = ui::area(node, place);
            let area = clip.map_or(whole, |clip| whole.intersect(clip.clip));
            let is_solid = *policy == FocusPolicy::Block || action.is_some();
            (is_solid && !area.is_empty()).then_some(SolidNode {
                area,
                depth: depth.0,
                action,
            })
        });
    let solid: Vec<_> = solid.collect();
    let top = solid
        .iter()
        .filter(|node| node.area.contains(at))
        .map(|node| node.depth)
        .max();
    let distance = |area: Rect| at.distance(at.max(area.min).min(area.max));
    let near = solid.iter().filter(|node| {
        Some(node.depth) >= top && node.action.is_some() && distance(node.area) <= slop
    });
    near.min_by_key(|node| distance(node.area) as u32)?
        .action
        .cloned()
}

/// A finger on the screen.
struct Finger {
    id: u64,
    /// The finger's place in physical pixels.
    at: Vec2,
}

fn read_fingers(
    mut touches: MessageReader<TouchInput>,
    (mut fingers, mut start, mut state): (Local<Vec<Finger>>, Local<Vec2>, Local<FingerState>),
    (window, widgets): (Single<&Window>, Widgets),
    (mut settings, mut last_click): (ResMut<Settings>, ResMut<LastClick>),
    (mut gestures, mut actions): (MessageWriter<Gesture>, MessageWriter<Action>),
) {
    let slop = SLOP * window.scale_factor();
    for touch in touches.read() {
        let at = touch.position * window.scale_factor();
        let before = fingers
            .iter()
            .position(|finger| finger.id == touch.id)
            .map(|index| fingers.remove(index).at);
        if matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved) {
            fingers.push(Finger { id: touch.id, at });
        }
        let (from, by) = (*start, at - before.unwrap_or(at));
        match (touch.phase, &mut *state, &fingers[..]) {
            (TouchPhase::Started, _, [_]) => {
                (*start, *state) = (at, FingerState::Tapping(button_near(&widgets, at, slop)))
            }
            (TouchPhase::Started, _, [one, other, ..]) => {
                gestures.write(Gesture::Lift);
                *state = FingerState::Pinching(one.at.distance(other.at));
            }
            (TouchPhase::Moved, FingerState::Tapping(_), _) if at.distance(from) > slop => {
                gestures.write(Gesture::Drag {
                    from,
                    at,
                    by: at - from,
                });
                *state = FingerState::Dragging;
            }
            (TouchPhase::Moved, FingerState::Dragging, _) => {
                _ = gestures.write(Gesture::Drag { from, at, by })
            }
            (TouchPhase::Moved, FingerState::Pinching(spread), [one, other]) => {
                gestures.write(Gesture::Scroll {
                    at: from,
                    by: by / 2.0,
                });
                let distance = one.at.distance(other.at);
                if !(*spread / SPREAD..*spread * SPREAD).contains(&distance) {
                    actions.write(Action::Zoom {
                        is_in: distance > *spread,
                    });
                    *spread = distance;
                }
            }
            (phase, _, []) => {
                match (std::mem::take(&mut *state), phase) {
                    (FingerState::Tapping(action), TouchPhase::Ended) => {
                        match (
                            last_click.accept(from / window.scale_factor(), action.as_ref()),
                            action,
                        ) {
                            (false, _) => {}
                            (true, Some(action)) => _ = actions.write(action),
                            (true, None) => _ = gestures.write(Gesture::Tap(from)),
                        }
                    }
                    _ => _ = gestures.write(Gesture::Lift),
                }
                // The layout for touch waits until the finger lifts, or the buttons would move
                // under it.
                settings.input_device = InputDevice::Touch;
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

    // The key may have been let go in the same slow frame as the wheel turned.
    if keys.any_pressed(COMMAND_KEYS) || keys.any_just_released(COMMAND_KEYS) {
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
