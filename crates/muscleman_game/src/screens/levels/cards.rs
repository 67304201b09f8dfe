//! How a chapter and a level look on the level select.

use bevy::{platform::collections::HashMap, prelude::*};
use muscleman_level::{Chapter, Entry, printable};
use muscleman_play::{Play, counted};
use muscleman_presenter::Skin;

use super::grid::{CARD_HEIGHT, HEADING_HEIGHT};
use crate::{
    action::Action,
    ui::{self, menu::OwnColor, palette},
};

/// The least. Cards grow to fill their row.
pub const CARD_WIDTH: f32 = 78.0;
const PICTURE: Vec2 = Vec2::new(70.0, 56.0);
/// A larger board would be a blur, and slow to draw.
const MOST_CELLS: usize = 50 * 50;
const MOST_KEPT: usize = 400;

/// By the level's number, each with its size on a card.
#[derive(Default)]
pub struct Thumbnails(HashMap<usize, Option<(Handle<Image>, Vec2)>>);

impl Thumbnails {
    /// `density` is the physical pixels to one of the font.
    pub fn get(
        &mut self,
        entry: &Entry,
        play: &Play,
        skin: &Skin,
        images: &mut Assets<Image>,
        density: f32,
    ) -> Option<(Handle<Image>, Vec2)> {
        if self.0.len() > MOST_KEPT {
            self.0.clear();
        }
        let draw = || {
            let level = entry
                .level()
                .ok()
                .filter(|it| it.size().area() <= MOST_CELLS)?;
            let cells = Vec2::new(level.size().width.into(), level.size().height.into());
            let pixels = ((PICTURE / cells).min_element().min(12.0) * density)
                .floor()
                .max(1.0);
            // At twice the size, the smoothing gives each pixel its mean.
            let image = skin.thumbnail(
                play.library.game.picture(&level),
                (pixels as u32 * 2).min(16),
                images,
            );
            Some((images.add(image), cells * pixels / density))
        };
        self.0.entry(entry.number()).or_insert_with(draw).clone()
    }
}

/// The sign and the colour of how well a level is done.
fn standing(entry: &Entry, play: &Play) -> (&'static str, Color) {
    match play.best(entry) {
        Some(_) if play.is_in_par(entry) => ("★", palette::GOLD),
        Some(_) => ("✓", palette::GOOD),
        None => ("", palette::RAISED),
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
            BackgroundColor(standing(&entry, play).1),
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
        BackgroundColor(palette::PANEL),
        children![
            ui::clipped(ui::label(
                printable(chapter.title()).into_owned(),
                palette::GOLD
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
    picture: Option<(Handle<Image>, Vec2)>,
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
        BackgroundColor(if is_current {
            palette::ACCENT
        } else {
            palette::PANEL
        }),
        BorderColor::all(color),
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
                (Some((image, size)), _) => frame.with_child((
                    ImageNode::new(image),
                    Node {
                        width: px(size.x),
                        height: px(size.y),
                        ..default()
                    },
                )),
                (_, Ok(level)) => {
                    frame.with_child(ui::label(level.size().to_string(), palette::FAINT))
                }
                (_, Err(_)) => frame.with_child(ui::heading("×", palette::BAD)),
            };
            let title = ui::clipped(ui::label(
                printable(&entry.title()).into_owned(),
                palette::TEXT,
            ));
            parent.spawn((ui::row(1), children![title, ui::label(sign, color)]));
        });
}

/// What is said of the level under the cursor.
pub fn caption(entry: &Entry, play: &Play) -> (String, Color) {
    let level = match play.playable(entry) {
        Ok(level) => level,
        Err(error) => return (error.to_string().lines().take(1).collect(), palette::BAD),
    };
    let author = level
        .author()
        .map(|name| format!(", by {name}"))
        .unwrap_or_default();
    let score = match (play.best(entry), play.library.par(entry)) {
        (None, _) => "Not solved yet".into(),
        (Some(best), None) => format!("Your best: {}", counted(best, "step")),
        (Some(best), Some(par)) => format!(
            "Your best: {} · {} {}",
            counted(best, "step"),
            par.name(),
            par.steps
        ),
    };
    (
        format!("{}. {}{author} · {score}", entry.number(), entry.title()),
        palette::TEXT,
    )
}
