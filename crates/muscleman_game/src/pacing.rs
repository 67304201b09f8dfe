//! Keeps the order of key presses that arrive in one slow frame.
//!
//! What a key does depends on the screen, and the screen changes between frames. So a key that may
//! change it has a frame to itself, and those after it wait.

use std::collections::VecDeque;

use bevy::{
    input::{InputSystems, keyboard::KeyboardInput},
    prelude::*,
    window::RequestRedraw,
};
use muscleman_presenter::{KeyAction, Keyboard};

use crate::{
    Screen,
    action::Action,
    hands::{Hands, VirtualKeys},
    play::is_playing,
    settings::{Control, Settings},
    ui::menu::Steer,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        is_playing.pipe(release_keys).before(InputSystems),
    )
    .add_systems(
        PostUpdate,
        (forget::<KeyboardInput>, forget::<Steer>, forget::<Action>),
    );
}

fn release_keys(
    In(is_playing): In<bool>,
    mut waiting: Local<VecDeque<KeyboardInput>>,
    mut keys: ResMut<Messages<KeyboardInput>>,
    (mut settings, mut others): (ResMut<Settings>, ResMut<VirtualKeys>),
    keyboard: Res<Keyboard>,
    next: Res<NextState<Screen>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_typed = |key: KeyboardInput| (key.state.is_pressed(), key);
    for (is_typed, key) in keys
        .drain()
        .map(is_typed)
        .chain(others.0.drain(..).map(|it| (false, it)))
    {
        if is_typed && settings.hands != Hands::Keys {
            settings.hands = Hands::Keys;
        }
        // Repeats that piled up would go on after the key is let go.
        if !key.repeat || waiting.is_empty() {
            waiting.push_back(key);
        }
    }
    let on_board = is_playing && matches!(*next, NextState::Unchanged);
    let can_share = |key: &KeyboardInput| {
        let action = settings.control(key.key_code).and_then(Control::key_action);
        !key.state.is_pressed()
            || on_board && matches!(action, Some(KeyAction::Play { .. } | KeyAction::Together))
    };
    // One player's input waits a moment for the other's, and has to be played first.
    let is_step_open = !keyboard.pending().is_empty() && !keyboard.is_gathering();
    let count = match waiting.iter().position(|key| !can_share(key)) {
        Some(0) if !is_step_open => {
            1 + waiting
                .iter()
                .skip(1)
                .take_while(|key| !key.state.is_pressed())
                .count()
        }
        Some(count) => count,
        None => waiting.len(),
    };
    keys.write_batch(waiting.drain(..count));
    if !waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}

/// What was meant for this frame's screen must not reach the next one's.
fn forget<M: Message>(mut messages: ResMut<Messages<M>>) {
    messages.clear();
}
