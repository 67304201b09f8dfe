//! Fits the screens to the window, and to the player's hands.

use bevy::{input::InputSystems, prelude::*, ui::UiSystems};

use super::{KeyCap, KeyTip, menu::MenuItem};
use crate::{Screen, action::Action, hands::Hands, settings::Settings};

/// Screens are laid out in pixels of the font. With fewer than this, they take another shape.
const ROOMY: UVec2 = UVec2::new(400, 280);
const SHORTEST_SIDE: u32 = 220;

pub fn plugin(app: &mut App) {
    app.init_resource::<Shape>()
        .add_systems(
            PreUpdate,
            (scale_to_window, lay_out_anew).chain().after(InputSystems),
        )
        .add_systems(PostUpdate, suit_hands.before(UiSystems::Prepare));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    Roomy,
    /// Narrow, as a phone that is upright.
    Upright,
    /// As a phone on its side.
    Low,
}

/// Keeps a pixel of the font a whole number of the screen's, and large enough to read.
fn scale_to_window(window: Single<&Window>, mut scale: ResMut<UiScale>, mut shape: ResMut<Shape>) {
    let size = window.physical_size();
    let usual = (size / ROOMY).min_element().clamp(1, (size.y / 350).max(2));
    let legible = (window.scale_factor() * 1.35).round() as u32;
    let pixels = usual.max(legible.min(size.min_element() / SHORTEST_SIDE));
    let wanted = pixels as f32 / window.scale_factor();
    if scale.0 != wanted {
        scale.0 = wanted;
    }
    let is_cramped = (size / pixels).cmplt(ROOMY).any();
    shape.set_if_neq(match () {
        () if size.y > size.x && size.x / pixels < ROOMY.x * 5 / 4 => Shape::Upright,
        () if is_cramped || size.y / pixels < 300 && window.scale_factor() > 1.5 => Shape::Low,
        () => Shape::Roomy,
    });
}

/// Each screen is built as it is entered.
fn lay_out_anew(
    (shape, settings): (Res<Shape>, Res<Settings>),
    mut built_for: Local<(Shape, Hands)>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
) {
    let now = (*shape, settings.hands);
    if std::mem::replace(&mut *built_for, now) != now && matches!(*next, NextState::Unchanged) {
        next.set(**screen);
    }
}

/// Fingers get larger buttons and no word of keys, and a gamepad no word of what it can't press.
fn suit_hands(
    settings: Res<Settings>,
    mut nodes: Query<
        (
            &mut Node,
            Has<Action>,
            Has<KeyCap>,
            Option<&KeyTip>,
            Has<MenuItem>,
        ),
        Added<Node>,
    >,
) {
    for (mut node, is_button, is_cap, tip, is_in_menu) in &mut nodes {
        match settings.hands {
            Hands::Touch if is_cap || tip.is_some() && !is_button => node.display = Display::None,
            Hands::Touch if is_button && node.min_height == Val::Auto => {
                let side = if is_in_menu || tip.is_some() { 26 } else { 18 };
                (node.min_width, node.min_height, node.align_items) =
                    (px(side), px(side), AlignItems::Center);
                if tip.is_some() {
                    (node.padding, node.justify_content) =
                        (UiRect::horizontal(px(5)), JustifyContent::Center);
                }
            }
            Hands::Pad if tip.is_some_and(|it| !it.has_key) => node.display = Display::None,
            _ => {}
        }
    }
}
