//! Which part of a large board is seen, and how large.

use bevy::{platform::collections::HashMap, prelude::*, window::RequestRedraw};
use muscleman_core::{Id, Tags};
use muscleman_presenter::{BoardCamera, CELL, Playback, ThingSprite, cell_center};

use crate::{
    action::Action,
    board::Editing,
    frame::{Phase, Screen},
    play::picking::Picking,
    press::Gesture,
};

/// The most logical pixels to a pixel of the art.
const CLOSEST: f32 = 12.0;
/// What one step of zoom multiplies or divides the zoom by.
const ZOOM_STEP: f32 = 1.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<Framing>()
        .add_systems(Update, (follow, aim).chain().in_set(Phase::Show));
}

#[derive(Resource, Default)]
struct Framing {
    /// The extent of the board that the other fields are about.
    extent: Option<Rect>,
    /// The zoom that the player has chosen.
    zoom: Option<u32>,
    /// What is kept in view, until the player scrolls.
    target: Option<Target>,
    /// The zoom and the centre that were last asked of the camera.
    last_request: Option<(u32, Vec2)>,
}

/// A point that the camera follows.
#[derive(Clone, Copy)]
struct Target {
    at: Vec2,
    /// The share of the view, about its middle, in which the point may move without scrolling it.
    share: f32,
}

fn follow(
    mut framing: ResMut<Framing>,
    (playback, screen, editing): (Res<Playback>, Res<State<Screen>>, Res<Editing>),
    picking: Res<Picking>,
    sprites: Query<(Ref<ThingSprite>, &Transform), Changed<Transform>>,
    mut places: Local<HashMap<Id, Vec2>>,
) {
    if framing.extent != playback.extent() {
        *framing = Framing {
            extent: playback.extent(),
            ..default()
        };
        places.clear();
    }
    let mut note = |id, at, share, is_new| {
        if places.insert(id, at) != Some(at) || is_new {
            framing.target = Some(Target { at, share });
        }
    };
    // The view must not shift under a mouse that draws.
    if let Some(cursor) = editing
        .cursor
        .filter(|_| *screen == Screen::Edit)
        .or(picking.picker.cursor())
    {
        return note(Id::LEVEL, cell_center(cursor), 1.0, false);
    }
    let is_player = |id| {
        playback
            .picture()
            .thing(id)
            .is_some_and(|thing| thing.tags.contains(Tags::PLAYER))
    };
    let mut players: Vec<_> = sprites
        .iter()
        .filter(|(sprite, _)| is_player(sprite.id()))
        .collect();
    players.sort_by_key(|(sprite, _)| std::cmp::Reverse(sprite.id()));
    for (sprite, at) in players {
        note(sprite.id(), at.translation.xy(), 0.5, sprite.is_added());
    }
}

fn aim(
    mut framing: ResMut<Framing>,
    (mut actions, mut gestures): (MessageReader<Action>, MessageReader<Gesture>),
    camera: Single<(&mut BoardCamera, &Projection)>,
    (window, screen): (Single<&Window>, Res<State<Screen>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let ((mut camera, projection), density) = (camera.into_inner(), window.scale_factor());
    let (Projection::Orthographic(lens), Some(area)) = (projection, camera.area) else {
        return;
    };
    let (zoom, before) = (density / lens.scale, (camera.min_zoom, camera.center));
    for action in actions.read() {
        if let Action::Zoom { is_in } = *action {
            let now = framing
                .zoom
                .map_or(zoom, |chosen| zoom.max(chosen as f32))
                .round();
            let wanted = if is_in {
                (now * ZOOM_STEP).ceil().max(1.0)
            } else {
                (now / ZOOM_STEP).floor()
            };
            framing.zoom = Some(wanted.min(CLOSEST * density) as u32);
        }
    }
    for gesture in gestures.read() {
        if let Gesture::Scroll { at, by } = *gesture
            && area.contains(at)
        {
            camera.center += Vec2::new(-by.x, by.y) / zoom;
            framing.target = None;
        }
    }
    camera.min_zoom = match **screen {
        Screen::Play | Screen::Edit => framing.zoom.unwrap_or(density.round() as u32),
        _ => 0,
    };
    if let Some(Target { at, share }) = framing.target {
        let reach = ((area.half_size() / zoom - CELL / 2.0) * share).max(Vec2::ZERO);
        camera.center = camera.center.min(at + reach).max(at - reach);
    }
    // The camera pulls back from the board's edge, so the same request comes each frame and must
    // not keep the game awake.
    let request = (camera.min_zoom, camera.center);
    if request != before && framing.last_request.replace(request) != Some(request) {
        redraw.write(RequestRedraw);
    }
}
