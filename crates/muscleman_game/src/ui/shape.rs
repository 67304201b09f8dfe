//! Fits the screens to the window, and to the player's input device.

use bevy::{prelude::*, ui::UiSystems};
use muscleman_play::Play;

use super::{KeyCap, KeyTip};
use crate::{
    frame::Screen,
    press::Devices,
    settings::{InputDevice, Settings},
};

/// The least room for [`Shape::Roomy`], in the pixels of the font that screens are laid out in.
const ROOMY: UVec2 = UVec2::new(400, 280);
/// The font is enlarged for legibility only while the window's shorter side keeps this many of its
/// pixels.
const SHORTEST_SIDE: u32 = 220;
/// The least side of a button for a finger, in logical pixels.
const FINGERTIP: f32 = 44.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Shape>()
        .add_systems(
            PreUpdate,
            (scale_to_window, lay_out_anew).chain().after(Devices),
        )
        .add_systems(
            PostUpdate,
            suit_input_device
                .run_if(not(in_state(Screen::Away)))
                .before(UiSystems::Prepare),
        );
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    Roomy,
    /// Narrow, as a phone that is upright.
    Upright,
    /// Low, as a phone on its side.
    Low,
}

/// Keeps a pixel of the font a whole number of the screen's, and large enough to read.
fn scale_to_window(
    window: Single<&Window>,
    mut scale: ResMut<UiScale>,
    mut shape: ResMut<Shape>,
    screen: Res<State<Screen>>,
    mut apps_own: Local<Option<f32>>,
) {
    if *screen == Screen::Away {
        return apps_own.take().into_iter().for_each(|own| scale.0 = own);
    }
    apps_own.get_or_insert(scale.0);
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

/// What the layout of a screen depends on.
#[derive(Clone, PartialEq)]
struct LayoutKey {
    shape: Shape,
    input_device: InputDevice,
    language: String,
    asset_reloads: u64,
}

/// Enters the screen again when its [`LayoutKey`] changes, since a screen is built as it is entered.
fn lay_out_anew(
    (shape, settings): (Res<Shape>, Res<Settings>),
    play: Res<Play>,
    mut built_for: Local<Option<LayoutKey>>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
) {
    let now = LayoutKey {
        shape: *shape,
        input_device: settings.input_device,
        language: play.language.tag(),
        asset_reloads: play.asset_reloads,
    };
    let is_stale = built_for
        .replace(now.clone())
        .map_or((*shape, settings.input_device) != default(), |before| {
            before != now
        });
    if is_stale && *screen != Screen::Away && matches!(*next, NextState::Unchanged) {
        next.set(**screen);
    }
}

/// Gives fingers larger buttons and hides the names of keys. For a gamepad, hides what it has no
/// button for.
fn suit_input_device(
    (settings, scale): (Res<Settings>, Res<UiScale>),
    mut nodes: Query<(&mut Node, Has<Button>, Has<KeyCap>, Option<&KeyTip>), Added<Node>>,
) {
    let side = (FINGERTIP / scale.0).ceil();
    let at_least = |length: Val| {
        if let Val::Px(length) = length {
            px(length.max(side))
        } else {
            px(side)
        }
    };
    for (mut node, is_button, is_cap, tip) in &mut nodes {
        match settings.input_device {
            InputDevice::Touch if is_cap || tip.is_some() && !is_button => {
                node.display = Display::None
            }
            InputDevice::Touch if is_button && node.height == Val::Auto => {
                (node.min_width, node.min_height) =
                    (at_least(node.min_width), at_least(node.min_height));
                node.align_items = AlignItems::Center;
                if tip.is_some() {
                    (node.padding, node.justify_content) =
                        (UiRect::horizontal(px(5)), JustifyContent::Center);
                }
            }
            InputDevice::Pad if tip.is_some_and(|tip| !tip.has_key) => node.display = Display::None,
            _ => {}
        }
    }
}
