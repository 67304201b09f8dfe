//! The look of the menus, and what all screens share.

pub mod marks;
pub mod menu;
pub mod palette;
mod scroll;
mod shape;
mod thumbnails;
mod widgets;

use bevy::{camera::CameraUpdateSystems, prelude::*, ui::UiSystems};
use muscleman_core::Pos;
use muscleman_presenter::{BoardCamera, BoardRoot, cell_at};

pub use self::{
    scroll::{Reveal, scrolling, strip},
    shape::Shape,
    thumbnails::Thumbnails,
    widgets::*,
};
use crate::{frame::Screen, theme::ThemeAssets};

/// The order of the game's camera, high enough to come after the cameras of a host app.
const CAMERA_ORDER: isize = 100;

pub fn plugin(app: &mut App) {
    let camera = app.world_mut().spawn(BoardCamera::default()).id();
    app.world_mut().spawn((
        Stack,
        UiTargetCamera(camera),
        Node {
            width: percent(100),
            height: percent(100),
            ..column(0)
        },
    ));
    app.add_observer(stack)
        .add_systems(
            PostUpdate,
            hide_while_away
                .run_if(state_changed::<Screen>.or_else(resource_changed::<ThemeAssets>))
                .before(CameraUpdateSystems),
        )
        .add_plugins((palette::plugin, shape::plugin, scroll::plugin))
        .add_systems(PostUpdate, place_board.after(UiSystems::Layout));
}

/// Hides the game during [`Screen::Away`]. Its camera also goes first in order, since Bevy draws an
/// app's own interface with the last camera, active or not.
fn hide_while_away(
    (screen, theme_assets): (Res<State<Screen>>, Res<ThemeAssets>),
    mut camera: Single<&mut Camera, With<BoardCamera>>,
    mut shown: Query<&mut Visibility, Or<(With<Stack>, With<BoardRoot>)>>,
) {
    let is_ours = *screen != Screen::Away;
    (camera.is_active, camera.order) = (is_ours, if is_ours { CAMERA_ORDER } else { isize::MIN });
    camera.clear_color = palette::BACKGROUND.color(&theme_assets).into();
    for mut visibility in &mut shown {
        *visibility = if is_ours {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        };
    }
}

/// The column that fills the window.
#[derive(Component)]
struct Stack;

/// A node that goes at the bottom of that column.
#[derive(Component)]
pub struct Stacked;

fn stack(added: On<Add, Stacked>, column: Single<Entity, With<Stack>>, mut commands: Commands) {
    commands.entity(added.entity).insert(ChildOf(*column));
}

/// The node in whose place the board is shown.
#[derive(Component)]
pub struct BoardSlot;

/// A message of ours or of a parser, with quotation marks for its backticks.
pub fn quoted(message: &str) -> String {
    message.replace('`', "\"")
}

/// What a node covers, in physical pixels.
pub fn area(node: &ComputedNode, place: &UiGlobalTransform) -> Rect {
    Rect::from_center_size(place.translation, node.size())
}

/// The cell at a physical pixel, and whether that pixel is in the board's slot.
pub fn cell_under(
    (camera, place, fit): (&Camera, &GlobalTransform, &BoardCamera),
    pixel: Vec2,
) -> Option<(Pos, bool)> {
    let point = camera
        .viewport_to_world_2d(place, pixel / camera.target_scaling_factor()?)
        .ok()?;
    Some((cell_at(point), fit.area?.contains(pixel)))
}

fn place_board(
    window: Single<&Window>,
    slot: Single<(&ComputedNode, &UiGlobalTransform), With<BoardSlot>>,
    shape: Res<Shape>,
    mut camera: Single<&mut BoardCamera>,
) {
    let (node, transform) = *slot;
    camera.area = Some(area(node, transform));
    // A level of a few cells would otherwise fill the window with one man.
    camera.max_zoom = (window.physical_size().min_element()
        / if *shape == Shape::Roomy { 120 } else { 70 })
    .max(2);
}

/// A node whose children are built from a value, and built anew only when that changes. Systems find a view by the
/// value's type, so no two views may share one without a marker.
#[derive(Component)]
pub struct View<T: Send + Sync + 'static>(Option<T>);

impl<T: PartialEq + Send + Sync> View<T> {
    pub fn new() -> Self {
        Self(None)
    }

    pub fn show(
        &mut self,
        mut node: EntityCommands,
        value: T,
        build: impl FnOnce(&mut ChildSpawnerCommands, &T),
    ) {
        if self.0.as_ref() != Some(&value) {
            node.despawn_children()
                .with_children(|parent| build(parent, &value));
            self.0 = Some(value);
        }
    }
}
