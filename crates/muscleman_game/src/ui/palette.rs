//! Colours, by what they are for. A game's theme says what they are.

use bevy::{prelude::*, ui::UiSystems};
use muscleman_assets::theme::Role;
use muscleman_play::Tone;

use crate::theme::ThemeAssets;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, paint.before(UiSystems::Prepare));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shade {
    /// The theme's colour for a role, with an alpha.
    Themed(Role, f32),
    Fixed(Color),
}

pub const BACKGROUND: Shade = Shade::Themed(Role::Background, 1.0);
pub const PANEL: Shade = Shade::Themed(Role::Panel, 1.0);
pub const BUTTON: Shade = Shade::Themed(Role::Button, 1.0);
pub const HOVERED: Shade = Shade::Themed(Role::Hovered, 1.0);
pub const EDGE: Shade = Shade::Themed(Role::Edge, 1.0);
pub const TEXT: Shade = Shade::Themed(Role::Text, 1.0);
pub const FAINT: Shade = Shade::Themed(Role::Faint, 1.0);
pub const HIGHLIGHT: Shade = Shade::Themed(Role::Highlight, 1.0);
pub const GOOD: Shade = Shade::Themed(Role::Good, 1.0);
pub const BAD: Shade = Shade::Themed(Role::Bad, 1.0);
pub const ACCENT: Shade = Shade::Themed(Role::Accent, 1.0);
pub const ALERT: Shade = Shade::Themed(Role::Alert, 1.0);
pub const KEYCAP: Shade = Shade::Themed(Role::Keycap, 1.0);
pub const NONE: Shade = Shade::Fixed(Color::NONE);
pub const ROUTE: Shade = Shade::Fixed(Color::srgb_u8(0x9a, 0x7c, 0xc8));
/// The colours of swings to the left and to the right.
pub const SWING: [Shade; 2] = [Shade::Fixed(Color::srgb_u8(0x46, 0xd8, 0xe6)), HIGHLIGHT];

pub fn of(tone: Tone) -> Shade {
    match tone {
        Tone::Plain => TEXT,
        Tone::Faint => FAINT,
        Tone::Good => GOOD,
        Tone::News | Tone::Warning => HIGHLIGHT,
        Tone::Bad => BAD,
    }
}

impl Shade {
    pub fn with_alpha(self, alpha: f32) -> Self {
        match self {
            Self::Themed(role, _) => Self::Themed(role, alpha),
            Self::Fixed(color) => Self::Fixed(color.with_alpha(alpha)),
        }
    }

    pub fn color(self, theme_assets: &ThemeAssets) -> Color {
        match self {
            Self::Themed(role, alpha) => {
                let [red, green, blue] = theme_assets.theme.colour(role);
                Color::srgb_u8(red, green, blue).with_alpha(alpha)
            }
            Self::Fixed(color) => color,
        }
    }
}

/// The shade of a node's background.
#[derive(Component, PartialEq)]
#[require(BackgroundColor)]
pub struct Fill(pub Shade);

/// The shade of a node's border.
#[derive(Component)]
#[require(BorderColor)]
pub struct Border(pub Shade);

/// The shade of a text or a sprite.
#[derive(Component)]
pub struct Ink(pub Shade);

fn paint(
    theme_assets: Res<ThemeAssets>,
    mut fills: Query<(Ref<Fill>, &mut BackgroundColor)>,
    mut borders: Query<(Ref<Border>, &mut BorderColor)>,
    mut texts: Query<(Ref<Ink>, &mut TextColor)>,
    mut sprites: Query<(Ref<Ink>, &mut Sprite)>,
) {
    let is_stale = |shade: &dyn DetectChanges| shade.is_changed() || theme_assets.is_changed();
    for (fill, mut color) in fills.iter_mut().filter(|(fill, _)| is_stale(fill)) {
        color.0 = fill.0.color(&theme_assets);
    }
    for (border, mut color) in borders.iter_mut().filter(|(border, _)| is_stale(border)) {
        *color = BorderColor::all(border.0.color(&theme_assets));
    }
    for (ink, mut color) in texts.iter_mut().filter(|(ink, _)| is_stale(ink)) {
        color.0 = ink.0.color(&theme_assets);
    }
    for (ink, mut sprite) in sprites.iter_mut().filter(|(ink, _)| is_stale(ink)) {
        sprite.color = ink.0.color(&theme_assets);
    }
}
