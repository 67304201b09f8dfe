//! Lets the game sleep whenever nothing is changing.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::{Render, RenderApp, RenderSystems, render_resource::PipelineCache},
    window::{RequestRedraw, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use muscleman_play::{Play, Waker};
use muscleman_sim::SimBatch;

use crate::Screen;

/// A change takes a few frames to pass through states, layout and the camera.
const FRAMES_TO_SETTLE: u32 = 3;

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let waker = app.world().resource::<Play>().waker.clone();
    waker.connect(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    app.insert_resource(WinitSettings {
        focused_mode: asleep,
        unfocused_mode: asleep,
    })
    .add_systems(Last, linger);
    app.sub_app_mut(RenderApp)
        .insert_resource(RenderWaker(waker))
        .add_systems(Render, wait_for_shaders.in_set(RenderSystems::Cleanup));
}

#[derive(Resource, Deref)]
struct RenderWaker(Waker);

fn linger(
    mut frames_left: Local<u32>,
    mut window_events: MessageReader<WindowEvent>,
    screen: Res<NextState<Screen>>,
    mut batches: MessageReader<SimBatch>,
    changed_ui: Query<(), Changed<Node>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // Mouse motion is reported from all over the desktop.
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
