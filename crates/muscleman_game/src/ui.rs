//! The look of the menus, and what all screens share.

pub mod menu;
pub mod palette;
mod widgets;

use bevy::{asset::uuid_handle, prelude::*, ui::UiSystems};
use muscleman_presenter::BoardCamera;

pub use self::widgets::*;

const PIXEL_FONT: Handle<Font> = uuid_handle!("6d757363-6c65-4d61-8e20-666f6e740001");

/// Screens are laid out in pixels of the font, and have at least this many.
const SMALLEST_LAYOUT: UVec2 = UVec2::new(400, 280);

pub fn plugin(app: &mut App) {
    let font = Font::from_bytes(muscleman_assets::font());
    (app.world_mut()
        .resource_mut::<Assets<Font>>()
        .insert(&PIXEL_FONT, font))
    .expect("a UUID is always a valid id");
    app.world_mut().spawn(BoardCamera::default());
    app.world_mut().spawn((
        Stack,
        Node {
            width: percent(100),
            height: percent(100),
            ..column(0)
        },
    ));
    app.add_observer(stack)
        .insert_resource(ClearColor(palette::BACKGROUND))
        .add_systems(PreUpdate, scale_to_window)
        .add_systems(PostUpdate, place_board.after(UiSystems::Layout));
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

/// Keeps a pixel of the font a whole number of the screen's.
fn scale_to_window(window: Single<&Window>, mut scale: ResMut<UiScale>) {
    let size = window.physical_size();
    let roomy = (size.y / 350).max(2);
    let pixels = (size / SMALLEST_LAYOUT).min_element().clamp(1, roomy);
    let wanted = pixels as f32 / window.scale_factor();
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}

fn place_board(
    window: Single<&Window>,
    slot: Single<(&ComputedNode, &UiGlobalTransform), With<BoardSlot>>,
    mut camera: Single<&mut BoardCamera>,
) {
    let (node, transform) = *slot;
    camera.area = Some(Rect::from_center_size(transform.translation, node.size()));
    // A level of a few cells would otherwise fill the window with one man.
    camera.max_zoom = (window.physical_height() / 120).max(2);
}

/// A node whose children are built from a value, and built anew only when that changes.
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
