//! A page with a heading, a picture or a board on which something is played, and a menu.

use bevy::prelude::*;
use muscleman_assets::theme::Tableau;
use muscleman_core::Command;
use muscleman_presenter::Playback;
use muscleman_sim::{SimCommand, SimDriver};

use crate::{
    action::Action,
    frame::{Phase, Screen},
    theme::ThemeAssets,
    ui::{self, Shape, menu::MenuItem, palette},
};

pub fn plugin(app: &mut App) {
    // Only after `Act` is it known whether a level is opening, which must not get the step.
    app.add_systems(Update, play_next_step.after(Phase::Act).before(SimDriver))
        .add_systems(Update, fit.in_set(Phase::Show));
}

/// The steps that are still to be played, from last to first.
#[derive(Component)]
struct PendingSteps(Vec<Command>);

/// Spawns the page for `screen`. `heading` is used unless the tableau has its own, and `menu` has
/// rows of buttons.
pub fn spawn(
    commands: &mut Commands,
    (screen, shape): (Screen, Shape),
    (theme_assets, tableau): (&ThemeAssets, &Tableau),
    [heading, motto]: [String; 2],
    menu: Vec<Vec<(String, Action)>>,
) {
    let level = tableau
        .level
        .as_ref()
        .and_then(|name| theme_assets.levels.get(name));
    let mut steps = Vec::from_iter(tableau.moves.iter().filter(|_| level.is_some()));
    steps.reverse();
    if let Some(level) = level {
        commands.write_message(SimCommand::load(level.clone()));
    }
    let node = Node {
        flex_grow: 1.0,
        align_items: AlignItems::Center,
        padding: UiRect::vertical(vh(4)),
        ..ui::column(0)
    };
    let rows = menu.into_iter().enumerate().map(|(row, buttons)| {
        let buttons = buttons
            .into_iter()
            .enumerate()
            .map(move |(column, (words, action))| {
                let node = Node {
                    padding: UiRect::axes(px(8), px(3)),
                    flex_grow: 1.0,
                    min_width: px(88),
                    justify_content: JustifyContent::Center,
                    ..ui::row(0)
                };
                (
                    Button,
                    MenuItem { row, column },
                    action,
                    node,
                    children![ui::label(words, palette::TEXT)],
                )
            });
        (
            Node {
                width: px(190),
                ..ui::row(3)
            },
            Children::spawn(SpawnIter(buttons)),
        )
    });
    let menu = match shape {
        Shape::Low => Node {
            max_width: px(390),
            row_gap: px(3),
            ..ui::centred(3)
        },
        _ => ui::column(3),
    };
    let times = if shape == Shape::Roomy { 4 } else { 3 };
    let shadow = TextShadow {
        offset: Vec2::new(0.0, times.into()),
        color: palette::ACCENT.color(theme_assets),
    };
    let heading = tableau.heading.clone().unwrap_or(heading);
    let picture = tableau
        .image
        .as_ref()
        .and_then(|name| theme_assets.images.get(name));
    let mut page = commands.spawn((DespawnOnExit(screen), PendingSteps(steps), ui::page()));
    page.insert_if(palette::Fill(palette::BACKGROUND), || picture.is_some());
    page.with_children(|parent| {
        parent.spawn(node).with_children(|parent| {
            let words = (
                ui::text(motto, palette::FAINT),
                Node {
                    max_width: percent(92),
                    ..default()
                },
            );
            if !heading.is_empty() {
                parent.spawn((ui::sized_text(heading, times, palette::HIGHLIGHT), shadow));
            }
            match picture {
                Some((image, size)) => {
                    let frame = Node {
                        flex_grow: 1.0,
                        flex_basis: px(0),
                        min_height: px(0),
                        align_self: AlignSelf::Stretch,
                        justify_content: JustifyContent::Center,
                        ..ui::row(0)
                    };
                    let image = ImageNode::new(image.clone()).with_mode(NodeImageMode::Stretch);
                    parent.spawn((
                        frame,
                        children![(
                            Fitted(size.as_vec2()),
                            image,
                            Node {
                                position_type: PositionType::Absolute,
                                ..default()
                            }
                        )],
                    ));
                    parent
                        .spawn(words)
                        .entry::<Node>()
                        .and_modify(|mut node| node.margin = UiRect::vertical(px(6)));
                }
                None => {
                    parent.spawn(words);
                    parent.spawn(ui::board_slot());
                }
            }
            parent.spawn((menu, Children::spawn(SpawnIter(rows))));
        });
    });
}

/// A picture of that size, which is shown as large as its parent has room for.
#[derive(Component)]
struct Fitted(Vec2);

/// Sizes each picture to its frame. An enlarged one gets a whole number of screen pixels to each of
/// its own.
fn fit(mut pictures: Query<(&Fitted, &ChildOf, &mut Node)>, frames: Query<&ComputedNode>) {
    for (Fitted(size), parent, mut node) in &mut pictures {
        let Ok(frame) = frames.get(parent.parent()) else {
            continue;
        };
        let zoom = (frame.size() / *size).min_element();
        let shown =
            *size * if zoom >= 1.0 { zoom.floor() } else { zoom } * frame.inverse_scale_factor();
        if (node.width, node.height) != (px(shown.x), px(shown.y)) {
            (node.width, node.height) = (px(shown.x), px(shown.y));
        }
    }
}

fn play_next_step(
    mut steps: Single<&mut PendingSteps>,
    playback: Res<Playback>,
    next: Res<NextState<Screen>>,
    mut sim: MessageWriter<SimCommand>,
) {
    if matches!(*next, NextState::Unchanged) && !playback.is_busy() {
        sim.write_batch(steps.0.pop().map(SimCommand::from));
    }
}
