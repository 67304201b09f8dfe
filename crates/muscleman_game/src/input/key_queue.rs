//! Keeps the order of presses that arrive in one slow frame.
//!
//! What a press does depends on the screen, and the screen changes between frames. So one that may
//! change it has a frame to itself, and those after it wait.

use bevy::{prelude::*, window::RequestRedraw};
use muscleman_presenter::{KeyAction, Keyboard};

use crate::{
    action::Action,
    frame::Screen,
    press::{Press, PressQueue},
    settings::Control,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PressQueue>()
        .add_systems(PostUpdate, (clear::<Press>, clear::<Action>))
        .add_systems(Last, stay_awake);
}

/// Writes as many of the waiting presses as can share this frame.
pub fn release(
    In(is_playing): In<bool>,
    mut queue: ResMut<PressQueue>,
    keyboard: Res<Keyboard>,
    next: Res<NextState<Screen>>,
    mut presses: MessageWriter<Press>,
) {
    let waiting = &mut queue.0;
    let on_board = is_playing && matches!(*next, NextState::Unchanged);
    let can_share = |press: &Press| {
        let action = press.control.and_then(Control::key_action);
        !press.is_down
            || on_board && matches!(action, Some(KeyAction::Play { .. } | KeyAction::Together))
    };
    // One player's input waits a moment for the other's, and has to be played first.
    let is_step_open = !keyboard.pending().is_empty() && !keyboard.is_gathering();
    let count = match waiting.iter().position(|press| !can_share(press)) {
        Some(0) if !is_step_open => {
            1 + waiting
                .iter()
                .skip(1)
                .take_while(|press| !press.is_down)
                .count()
        }
        Some(count) => count,
        None => waiting.len(),
    };
    presses.write_batch(waiting.drain(..count));
}

/// Drops this frame's messages, since what was meant for its screen must not reach the next one's.
fn clear<M: Message>(mut messages: ResMut<Messages<M>>) {
    messages.clear();
}

fn stay_awake(queue: Res<PressQueue>, mut redraw: MessageWriter<RequestRedraw>) {
    if !queue.0.is_empty() {
        redraw.write(RequestRedraw);
    }
}
