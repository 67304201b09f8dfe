//! How a chapter and a level look on the level select.

use bevy::prelude::*;
use muscleman_core::Picture;
use muscleman_level::{Chapter, Entry, printable};
use muscleman_play::{Play, say};

use super::grid::{CARD_HEIGHT, HEADING_HEIGHT};
use crate::{
    action::Action,
    notices::for_user,
    ui::{self, menu::OwnColor, palette},
};

/// The least width of a card. Cards grow to fill their row.
pub const CARD_WIDTH: f32 = 78.0;
/// The most cells of a board that gets a picture. A larger one would be a blur, and slow to draw.
const MOST_CELLS: usize = 50 * 50;

/// The board for a level's picture.
pub fn board(entry: &Entry) -> Option<Picture> {
    let level = entry.level().ok()?;
    (level.size().area() <= MOST_CELLS).then(|| level.picture())
}

/// The sign and the colour of how well a level is done.
fn standing(entry: &Entry, play: &Play) -> (&'static str, palette::Shade) {
    match play.best(entry) {
        Some(_) if play.is_in_par(entry) => ("★", palette::HIGHLIGHT),
        Some(_) => ("✓", palette::GOOD),
        None => ("", palette::BUTTON),
    }
}

pub fn chapter(chapter: &Chapter, play: &Play) -> impl Bundle + use<> {
    const MOST_PIPS: usize = 16;
    let (solved, count) = (play.solved(chapter.entries()), chapter.numbers().count());
    let color = if solved == count {
        palette::GOOD
    } else {
        palette::FAINT
    };
    let pip = |entry| {
        (
            Node {
                width: px(4),
                height: px(7),
                ..default()
            },
            palette::Fill(standing(&entry, play).1),
        )
    };
    let pips: Vec<_> = chapter
        .entries()
        .take(if count <= MOST_PIPS { count } else { 0 })
        .map(pip)
        .collect();
    let node = Node {
        height: px(HEADING_HEIGHT - 4.0),
        flex_grow: 1.0,
        margin: UiRect::all(px(2)),
        padding: UiRect::horizontal(px(4)),
        ..ui::row(5)
    };
    (
        node,
        palette::Fill(palette::PANEL),
        children![
            ui::clipped(ui::label(
                printable(&play.language.translate(chapter.title())).into_owned(),
                palette::HIGHLIGHT
            )),
            (ui::row(1), Children::spawn(SpawnIter(pips.into_iter()))),
            ui::label(format!("{solved}/{count}"), color),
        ],
    )
}

pub fn level(
    parent: &mut ChildSpawnerCommands,
    entry: &Entry,
    play: &Play,
    picture: Option<(ImageNode, Node)>,
    width: f32,
) {
    let ((sign, color), is_current) = (standing(entry, play), entry.number() == play.current);
    let node = Node {
        width: px(width - 4.0),
        height: px(CARD_HEIGHT - 4.0),
        min_height: px(0),
        margin: UiRect::all(px(2)),
        padding: UiRect::all(px(1)),
        border: UiRect::all(px(1)),
        flex_shrink: 0.0,
        ..ui::column(0)
    };
    let look = (
        palette::Fill(if is_current {
            palette::ACCENT
        } else {
            palette::PANEL
        }),
        palette::Border(color),
    );
    parent
        .spawn((Button, OwnColor, Action::Play(entry.number()), node, look))
        .with_children(|parent| {
            let mut frame = parent.spawn(Node {
                flex_grow: 1.0,
                justify_content: JustifyContent::Center,
                ..ui::row(0)
            });
            match (picture, entry.level()) {
                _ if !play.is_unlocked(entry) => {
                    // A theme's accent is chosen to carry its main text, and no fainter colour.
                    let ink = if is_current {
                        palette::TEXT
                    } else {
                        palette::FAINT
                    };
                    frame.with_child(ui::label(play.language.say("locked"), ink))
                }
                (Some(picture), _) => frame.with_child(picture),
                (_, Ok(level)) => {
                    frame.with_child(ui::label(level.size().to_string(), palette::FAINT))
                }
                (_, Err(_)) => frame.with_child(ui::heading("×", palette::BAD)),
            };
            let title = ui::clipped(ui::label(
                printable(&play.title_of(entry)).into_owned(),
                palette::TEXT,
            ));
            parent.spawn((ui::row(1), children![title, ui::label(sign, color)]));
        });
}

/// What is said of the level under the cursor.
pub fn caption(entry: &Entry, play: &Play) -> (String, palette::Shade) {
    let level = match play.playable(entry) {
        Ok(level) => level,
        Err(error) => {
            return (
                for_user(&play.explain(&error)).lines().take(1).collect(),
                palette::BAD,
            );
        }
    };
    let language = &play.language;
    let author = level
        .author()
        .map(|name| format!(", {}", say!(language, "by-author", author = name)))
        .unwrap_or_default();
    let score = match (play.best(entry), play.library.par(entry)) {
        (None, _) => language.say("not-solved"),
        (Some(best), None) => say!(language, "your-best", count = best),
        (Some(best), Some(par)) => format!(
            "{} · {} {}",
            say!(language, "your-best", count = best),
            par.name(language),
            par.steps
        ),
    };
    (
        format!(
            "{}. {}{author} · {score}",
            entry.number(),
            play.title_of(entry)
        ),
        palette::TEXT,
    )
}
