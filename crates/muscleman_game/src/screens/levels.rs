//! The level select: each chapter, with its boards as pictures.

mod cards;
mod grid;

use bevy::prelude::*;
use muscleman_core::Dir;
use muscleman_level::printable;
use muscleman_play::{Browse, Play, say};
use muscleman_presenter::Skin;

use self::{
    cards::CARD_WIDTH,
    grid::{CARD_HEIGHT, Grid, HEADING_HEIGHT, Row},
};
use crate::{
    action::Action,
    frame::{Phase, Screen},
    press::MenuInputs,
    settings::{InputDevice, MenuInput, Settings},
    ui::{self, Thumbnails, View, palette},
};

/// Frames that Bevy's layout takes to settle after the grid has changed.
const FRAMES_TO_SETTLE: u8 = 3;

pub fn plugin(app: &mut App) {
    let here = || in_state(Screen::Levels);
    app.add_systems(OnEnter(Screen::Levels), spawn)
        .add_systems(Update, navigate.in_set(Phase::Input).run_if(here()))
        .add_systems(
            Update,
            (show_heading, show_rows, show_caption)
                .in_set(Phase::Show)
                .run_if(here()),
        );
}

/// The scrolling list of levels. Only the rows in view have nodes, so a collection may be of any
/// size.
#[derive(Component, Default)]
struct List {
    grid: Grid,
    layout: Layout,
    /// The height of the part of the list that is in view.
    seen: f32,
    /// For how many more frames the current level is brought into view, while the layout settles.
    reveals: u8,
    /// The pictures of boards, by the numbers of their levels.
    thumbnails: Thumbnails<usize>,
}

/// What a grid is laid out for. It is laid out anew when this changes.
#[derive(Clone, Copy, Default, PartialEq)]
struct Layout {
    columns: usize,
    card_width: f32,
    /// The count of [`Play::reloads`].
    reloads: u64,
}

/// What the nodes of the list are built from.
#[derive(PartialEq)]
struct Shown {
    /// The rows in view, each with its top.
    rows: Vec<(f32, Row)>,
    current: usize,
    layout: Layout,
}
/// The current level, and the count of reloads.
type Caption = (usize, u64);

#[derive(Component)]
struct Heading;

fn spawn(mut commands: Commands, mut play: ResMut<Play>, settings: Res<Settings>) {
    play.refresh();
    let sheet = Node {
        flex_shrink: 0.0,
        align_self: AlignSelf::Center,
        ..default()
    };
    let caption = Node {
        min_height: px(14),
        margin: UiRect::horizontal(px(6)),
        ..ui::centred(0)
    };
    commands.spawn((
        ui::screen(Screen::Levels),
        children![
            (Heading, View::<u64>::new(), ui::bar(ui::row(8))),
            (
                List::default(),
                ui::scrolling(ui::column(0), true),
                children![(View::<Shown>::new(), sheet)]
            ),
            (
                ui::bar(ui::column(1)),
                children![
                    (View::<Caption>::new(), caption),
                    (
                        ui::centred(8),
                        children![
                            ui::key_tip("← ↑ ↓ →", play.language.say("menu-level")),
                            ui::key_tip(
                                if settings.input_device == InputDevice::Pad {
                                    "LB RB"
                                } else {
                                    "PgUp PgDn"
                                },
                                play.language.say("menu-chapter")
                            ),
                            ui::key_tip(settings.confirm("Enter"), play.language.say("menu-play")),
                            ui::back_button(&settings, &play.language),
                        ]
                    ),
                ],
            ),
        ],
    ));
}

fn navigate(
    (mut menu_inputs, mut pointer_moves): (MenuInputs, MessageReader<CursorMoved>),
    mut actions: MessageWriter<Action>,
    buttons: Query<(&Interaction, &Action)>,
    list: Single<(&mut List, &ComputedNode, &mut ScrollPosition)>,
    mut play: ResMut<Play>,
) {
    let (mut list, node, mut scroll) = list.into_inner();
    let (levels, size) = (
        play.library.collection.clone(),
        node.content_box().size() * node.inverse_scale_factor(),
    );
    let columns = ((size.x / CARD_WIDTH) as usize).max(1);
    let layout = Layout {
        columns,
        card_width: (size.x / columns as f32).floor(),
        reloads: play.reloads,
    };
    if (list.layout, list.seen) != (layout, size.y) {
        *list = List {
            grid: Grid::new(&levels, columns),
            layout,
            seen: size.y,
            reveals: FRAMES_TO_SETTLE,
            ..default()
        };
    }

    let (mut current, page) = (
        play.current,
        (columns * (size.y / CARD_HEIGHT).max(1.0) as usize) as isize,
    );
    for menu_input in menu_inputs.read() {
        list.reveals = 1;
        current = match menu_input {
            MenuInput::Toward(Dir::Left) => Browse::By(-1).apply(current, &levels),
            MenuInput::Toward(Dir::Right) => Browse::By(1).apply(current, &levels),
            MenuInput::Toward(dir) => list
                .grid
                .beyond(current, dir == Dir::Down)
                .unwrap_or(current),
            MenuInput::Page(by @ (-1 | 1)) => Browse::Across(by * page).apply(current, &levels),
            MenuInput::Page(end) => Browse::By(end).apply(current, &levels),
            MenuInput::Confirm => {
                actions.write(Action::Play(current));
                current
            }
        };
    }
    if list.reveals > 0 {
        list.reveals -= 1;
        let top = list.grid.top_of(current);
        scroll.y = scroll
            .y
            .max(top + CARD_HEIGHT + HEADING_HEIGHT - size.y)
            .min(top - HEADING_HEIGHT)
            .max(0.0);
    } else if pointer_moves.read().count() > 0
        && let Some((_, &Action::Play(number))) = buttons
            .iter()
            .find(|(state, _)| **state != Interaction::None)
    {
        current = number;
    }
    if current != play.current {
        play.current = current;
    }
}

fn show_heading(
    mut commands: Commands,
    node: Single<(Entity, &mut View<u64>), With<Heading>>,
    play: Res<Play>,
) {
    let ((entity, mut view), levels) = (node.into_inner(), &play.library.collection);
    // Counting takes a while in a collection of thousands, so it is done only on a reload.
    view.show(commands.entity(entity), play.reloads, |parent, _| {
        parent.spawn(ui::clipped(ui::heading(
            printable(&play.library_title()),
            palette::TEXT,
        )));
        parent.spawn(ui::label(
            say!(
                play.language,
                "solved-count",
                solved = play.solved(levels.entries()),
                levels = levels.count()
            ),
            palette::HIGHLIGHT,
        ));
    });
}

fn show_rows(
    mut commands: Commands,
    list: Single<(&mut List, &ComputedNode, &ScrollPosition)>,
    sheet: Single<(Entity, &mut View<Shown>, &mut Node)>,
    (play, skin, mut images): (Res<Play>, Res<Skin>, Option<ResMut<Assets<Image>>>),
) {
    let ((list, window, scroll), (entity, mut view, mut node)) =
        (list.into_inner(), sheet.into_inner());
    let (
        List {
            grid,
            layout,
            seen,
            thumbnails,
            ..
        },
        levels,
    ) = (list.into_inner(), &play.library.collection);
    if layout.reloads != play.reloads {
        return;
    }
    let in_view = scroll.y - CARD_HEIGHT..scroll.y + *seen + CARD_HEIGHT;
    let rows = grid
        .rows
        .iter()
        .filter(|(top, _)| in_view.contains(top))
        .cloned()
        .collect();
    view.show(
        commands.entity(entity),
        Shown {
            rows,
            current: play.current,
            layout: *layout,
        },
        |parent, Shown { rows, .. }| {
            (node.width, node.height) = (
                px(layout.columns as f32 * layout.card_width),
                px(grid.height),
            );
            for (top, row) in rows {
                let line = Node {
                    position_type: PositionType::Absolute,
                    top: px(*top),
                    width: percent(100),
                    ..default()
                };
                parent.spawn(line).with_children(|parent| match row {
                    Row::Chapter(index) => {
                        _ = parent.spawn(cards::chapter(&levels.chapters()[*index], &play))
                    }
                    Row::Levels(numbers) => {
                        for entry in numbers.clone().filter_map(|number| levels.entry(number)) {
                            let density = window.inverse_scale_factor().recip();
                            let images = images.as_mut().filter(|_| *seen > 0.0);
                            let board = || cards::board(&entry);
                            let picture = images.and_then(|images| {
                                thumbnails.get(entry.number(), board, &skin, images, density)
                            });
                            cards::level(parent, &entry, &play, picture, layout.card_width);
                        }
                    }
                });
            }
        },
    );
}

fn show_caption(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Caption>)>,
    play: Res<Play>,
) {
    let (entity, mut view) = node.into_inner();
    view.show(
        commands.entity(entity),
        (play.current, play.reloads),
        |parent, _| {
            if let Some((words, color)) = play
                .library
                .collection
                .entry(play.current)
                .map(|entry| cards::caption(&entry, &play))
            {
                parent.spawn(ui::text(printable(&words), color));
            }
        },
    );
}
