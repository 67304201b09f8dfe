//! Lets the game sleep whenever nothing is changing.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::{Render, RenderApp, RenderSystems, render_resource::PipelineCache},
    window::{RequestRedraw, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use muscleman_play::{Play, Waker};
use muscleman_presenter::{Playback, Skin};
use muscleman_sim::SimBatch;

use crate::{frame::Screen, ui::BoardSlot};

/// A change takes a few frames to pass through states, layout and the camera.
const FRAMES_TO_SETTLE: u32 = 3;

/// Milliseconds between looks at a gamepad, short enough that a press feels prompt.
const PAD_POLL_MS: u64 = 20;
/// Milliseconds between looks for a gamepad that has just been plugged in.
const PAD_SEARCH_MS: u64 = 2000;
/// Milliseconds of sleep when only an event can change anything.
const LONG_SLEEP_MS: u64 = 3_600_000;

pub fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let waker = app.world().resource::<Play>().waker.clone();
    waker.connect(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    app.add_systems(Last, (stay_awake_after_change, choose_sleep_time));
    app.sub_app_mut(RenderApp)
        .insert_resource(RenderWaker(waker))
        .add_systems(Render, wait_for_shaders.in_set(RenderSystems::Cleanup));
}

#[derive(Resource, Deref)]
struct RenderWaker(Waker);

/// Sets how long the game may sleep. A gamepad wakes nothing, so it has to be polled, though a page
/// is told when one is plugged in.
fn choose_sleep_time(
    pads: Query<(), With<Gamepad>>,
    (skin, playback, boards): (Res<Skin>, Res<Playback>, Query<(), With<BoardSlot>>),
    mut winit: ResMut<WinitSettings>,
) {
    let frame_time = skin
        .frame_time()
        .filter(|_| !boards.is_empty() && !playback.reduced_motion());
    let seeks_pads = cfg!(any(
        feature = "gamepad",
        not(any(target_os = "linux", target_family = "wasm"))
    ));
    let sleep = |milliseconds| UpdateMode::reactive_low_power(Duration::from_millis(milliseconds));
    winit.unfocused_mode = sleep(LONG_SLEEP_MS);
    winit.focused_mode = match (pads.is_empty(), seeks_pads) {
        (false, _) => sleep(PAD_POLL_MS),
        _ if let Some(frame_time) = frame_time => UpdateMode::reactive_low_power(frame_time),
        (true, true) => sleep(PAD_SEARCH_MS),
        (true, false) => winit.unfocused_mode,
    };
}

fn stay_awake_after_change(
    mut frames_left: Local<u32>,
    mut window_events: MessageReader<WindowEvent>,
    screen: Res<NextState<Screen>>,
    mut batches: MessageReader<SimBatch>,
    changed_ui: Query<(), Changed<Node>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // Raw mouse motion is ignored, as it is reported from all over the desktop.
    let ours = window_events
        .read()
        .filter(|event| !matches!(event, WindowEvent::MouseMotion(_)));
    if ours.count() + batches.read().count() > 0
        || !matches!(*screen, NextState::Unchanged)
        || !changed_ui.is_empty()
    {
        *frames_left = FRAMES_TO_SETTLE;
    }
    if *frames_left > 0 {
        *frames_left -= 1;
        redraw.write(RequestRedraw);
    }
}

/// Nothing is drawn until its shader is compiled, so the game must not sleep before the frame after.
fn wait_for_shaders(
    pipelines: Res<PipelineCache>,
    waker: Res<RenderWaker>,
    mut frames_left: Local<u32>,
) {
    if pipelines.waiting_pipelines().next().is_some() {
        *frames_left = FRAMES_TO_SETTLE;
    }
    if *frames_left > 0 {
        *frames_left -= 1;
        waker.wake();
    }
}
