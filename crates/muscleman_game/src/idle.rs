//! Lets the game sleep whenever nothing is changing.

use std::{sync::Arc, thread, time::Duration};

use bevy::{
    prelude::*,
    render::{Render, RenderApp, RenderSystems, render_resource::PipelineCache},
    window::{RequestRedraw, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use muscleman_sim::SimBatch;

use crate::Screen;

/// A change takes a few frames to pass through states, layout and the camera.
const FRAMES_TO_SETTLE: u32 = 3;

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let waker = Waker(Some(Arc::new(move || {
        _ = proxy.send_event(WinitUserEvent::WakeUp)
    })));
    app.insert_resource(WinitSettings {
        focused_mode: asleep,
        unfocused_mode: asleep,
    })
    .insert_resource(waker.clone())
    .add_systems(Last, linger);
    app.sub_app_mut(RenderApp)
        .insert_resource(waker)
        .add_systems(Render, wait_for_shaders.in_set(RenderSystems::Cleanup));
}

/// Makes the game run a frame, from any thread. The default does nothing.
#[derive(Resource, Clone, Default)]
pub struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    pub fn wake(&self) {
        if let Some(wake) = &self.0 {
            wake();
        }
    }

    pub fn wake_after(&self, delay: Duration) {
        let waker = self.clone();
        thread::spawn(move || {
            thread::sleep(delay);
            waker.wake();
        });
    }
}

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
fn wait_for_shaders(pipelines: Res<PipelineCache>, waker: Res<Waker>, mut frames_left: Local<u32>) {
    if pipelines.waiting_pipelines().next().is_some() {
        *frames_left = FRAMES_TO_SETTLE;
    }
    if *frames_left > 0 {
        *frames_left -= 1;
        waker.wake();
    }
}
