//! Bundles that screens are put together from.

use bevy::{prelude::*, text::FontHinting};
use muscleman_assets::FONT_SIZE;
use muscleman_core::{Item, Picture, Pos, Size};
use muscleman_level::Draft;
use muscleman_play::{Game, Language};
use muscleman_presenter::{CELL, Skin};

use super::{
    BoardSlot, Stacked,
    menu::{MenuItem, OwnColor},
    palette,
};
use crate::{
    action::Action,
    frame::Screen,
    settings::{Control, NO_KEY, Settings},
    theme::PIXEL_FONT,
};

/// The pixel font, `times` its usual size.
pub fn pixel_font(times: u16) -> TextFont {
    TextFont::from_font_size(f32::from(FONT_SIZE * times)).with_font(PIXEL_FONT)
}

pub fn sized_text(words: impl Into<String>, times: u16, color: palette::Shade) -> impl Bundle {
    (
        Text::new(words),
        pixel_font(times),
        FontHinting::Disabled,
        palette::Ink(color),
    )
}

/// Text that wraps. Its lines must not be centred: one that starts on half a pixel is blurred.
pub fn text(words: impl Into<String>, color: palette::Shade) -> impl Bundle {
    sized_text(words, 1, color)
}

/// Text that wraps within a word too, as a user's may have to.
pub fn paragraph(words: impl Into<String>, color: palette::Shade) -> impl Bundle {
    (
        text(words, color),
        TextLayout::linebreak(LineBreak::WordOrCharacter),
    )
}

/// Text that stays on one line.
pub fn label(words: impl Into<String>, color: palette::Shade) -> impl Bundle {
    (
        text(words, color),
        TextLayout::no_wrap(),
        Node {
            flex_shrink: 0.0,
            ..default()
        },
    )
}

/// A line that takes the room that is left, and is cut off where that ends.
pub fn clipped(line: impl Bundle) -> impl Bundle {
    let node = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        overflow: Overflow::clip_x(),
        ..default()
    };
    (node, children![line])
}

pub fn heading(words: impl Into<String>, color: palette::Shade) -> impl Bundle {
    (sized_text(words, 2, color), TextLayout::no_wrap())
}

pub fn row(gap: u16) -> Node {
    Node {
        align_items: AlignItems::Center,
        column_gap: px(gap),
        row_gap: px(2),
        ..default()
    }
}

pub fn column(gap: u16) -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        row_gap: px(gap),
        ..default()
    }
}

/// A column that fills the window, below any errors.
pub fn page() -> impl Bundle {
    (
        Stacked,
        Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            min_height: px(0),
            ..column(0)
        },
    )
}

/// A [`page`] that hides the board, for as long as that screen is up.
pub fn screen(screen: Screen) -> impl Bundle {
    (
        DespawnOnExit(screen),
        page(),
        palette::Fill(palette::BACKGROUND),
    )
}

pub fn title_bar(title: impl Into<String>) -> impl Bundle {
    (bar(row(0)), children![heading(title, palette::TEXT)])
}

/// A row that is centred, and wraps.
pub fn centred(gap: u16) -> Node {
    Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        ..row(gap)
    }
}

pub fn key_bar() -> impl Bundle {
    bar(centred(8))
}

pub fn back_button(settings: &Settings, language: &Language) -> impl Bundle + use<> {
    key_button(
        settings.key(Control::Back),
        language.say("menu-back"),
        Action::Back,
    )
}

/// A strip across the top or the bottom of a page.
pub fn bar(node: Node) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(6), px(3)),
        flex_shrink: 0.0,
        ..node
    };
    (node, palette::Fill(palette::PANEL))
}

pub fn panel(node: Node) -> impl Bundle {
    let node = Node {
        padding: UiRect::all(px(6)),
        border: UiRect::all(px(1)),
        ..node
    };
    (
        node,
        palette::Fill(palette::PANEL),
        palette::Border(palette::EDGE),
    )
}

/// The room that is left, for the board.
pub fn board_slot() -> impl Bundle {
    let node = Node {
        flex_grow: 1.0,
        align_self: AlignSelf::Stretch,
        margin: UiRect::all(px(3)),
        ..default()
    };
    (BoardSlot, node)
}

pub fn button(words: impl Into<String>, action: Action) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(4), px(1)),
        justify_content: JustifyContent::Center,
        flex_shrink: 0.0,
        ..row(0)
    };
    (Button, action, node, children![label(words, palette::TEXT)])
}

/// Marks a button as the chosen one of several, if it is.
pub fn choose(mut button: EntityCommands, is_chosen: bool) {
    button.insert_if((OwnColor, palette::Fill(palette::ACCENT)), || is_chosen);
}

/// Takes a button off the screen, and out of its menu.
pub fn withdraw(mut button: EntityWorldMut) {
    let node = Node {
        display: Display::None,
        ..default()
    };
    button
        .insert((node, Visibility::Hidden))
        .remove::<MenuItem>();
}

/// A row of buttons that wraps.
pub fn buttons() -> Node {
    Node {
        flex_wrap: FlexWrap::Wrap,
        flex_shrink: 0.0,
        ..row(2)
    }
}

#[derive(Component)]
pub struct KeyCap;

#[derive(Component)]
pub struct KeyTip {
    pub has_key: bool,
}

pub fn keycap(key: impl Into<String>) -> impl Bundle {
    let node = Node {
        padding: UiRect {
            left: px(3),
            right: px(2),
            ..default()
        },
        flex_shrink: 0.0,
        ..default()
    };
    (
        KeyCap,
        node,
        palette::Fill(palette::KEYCAP),
        children![label(key, palette::BACKGROUND)],
    )
}

/// A key and what it does.
pub fn key_tip(key: impl Into<String>, does: impl Into<String>) -> impl Bundle {
    tip(key, does, palette::FAINT)
}

fn tip(key: impl Into<String>, does: impl Into<String>, color: palette::Shade) -> impl Bundle {
    let node = Node {
        padding: UiRect::all(px(1)).with_right(px(2)),
        flex_shrink: 0.0,
        ..row(3)
    };
    let key = key.into();
    (
        KeyTip {
            has_key: key != NO_KEY,
        },
        node,
        children![keycap(key), label(does, color)],
    )
}

/// A [`key_tip`] that can be clicked as well.
pub fn key_button(key: impl Into<String>, does: impl Into<String>, action: Action) -> impl Bundle {
    (tip(key, does, palette::TEXT), Button, action)
}

/// A board with just `item` on it.
pub fn sample(game: &Game, item: Option<&Item>) -> Picture {
    let size = match item {
        Some(Item::BigCrate(size)) => *size,
        _ => Size::ONE,
    };
    let mut draft = Draft::new(&game.reader(), size);
    draft.set(size.cells(Pos::default()).map(|cell| (cell, Vec::new())));
    draft.set([(Pos::default(), Vec::from_iter(item.cloned()))]);
    draft.picture()
}

/// A board as a picture in a menu, whose longer side is `side` pixels of the font.
pub fn picture(skin: &Skin, board: Picture, side: f32) -> impl Bundle + use<> {
    let size = board.bounds.unwrap_or(Size::ONE);
    let whole = Vec2::new(size.width.into(), size.height.into()) * CELL;
    let zoom = side / whole.max_element();
    let place = move |(sprite, at): (Sprite, Transform)| {
        let size = sprite.custom_size.unwrap_or(Vec2::splat(CELL)) * zoom;
        let corner =
            (Vec2::new(at.translation.x, -at.translation.y) + CELL / 2.0) * zoom - size / 2.0;
        let Sprite {
            image,
            rect,
            color,
            flip_x,
            flip_y,
            ..
        } = sprite;
        (
            ImageNode {
                image,
                rect,
                color,
                flip_x,
                flip_y,
                image_mode: NodeImageMode::Stretch,
                ..default()
            },
            placed(corner, size),
            UiTransform::from_rotation(Rot2::radians(-at.rotation.to_euler(EulerRot::ZYX).0)),
        )
    };
    let node = Node {
        width: px(whole.x * zoom),
        height: px(whole.y * zoom),
        flex_shrink: 0.0,
        ..default()
    };
    (
        node,
        Children::spawn(SpawnIter(skin.draw(board).into_iter().map(place))),
    )
}

/// A node of that `size` outside the flow, with its top left at `corner`.
pub(super) fn placed(corner: Vec2, size: Vec2) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(corner.x),
        top: px(corner.y),
        width: px(size.x),
        height: px(size.y),
        ..default()
    }
}
