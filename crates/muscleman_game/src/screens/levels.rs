//! The level select: a list by chapter, beside the board of the level under the cursor.

mod preview;

use bevy::{
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};
use muscleman_core::Dir;
use muscleman_level::{Chapter, Entry, printable};
use muscleman_play::{Browse, Play};

use self::preview::Preview;
use crate::{
    Phase, Screen,
    action::Action,
    settings::{Control, Settings},
    ui::{
        self, View,
        menu::{OwnColor, Steer},
        palette,
    },
};

const ROW_HEIGHT: f32 = 14.0;
/// The rows that stay in view beyond the cursor.
const CONTEXT: usize = 2;

pub fn plugin(app: &mut App) {
    let here = || in_state(Screen::Levels);
    app.add_systems(OnEnter(Screen::Levels), spawn)
        .add_systems(Update, steer.in_set(Phase::Input).run_if(here()))
        .add_systems(Update, go_back.in_set(Phase::Act).run_if(here()))
        .add_systems(
            Update,
            (show_tally, show_list, preview::show)
                .in_set(Phase::Show)
                .run_if(here()),
        );
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Chapter(usize),
    Level(usize),
}

/// Only the rows in view have nodes, so a collection may be of any size.
#[derive(Component)]
struct List {
    rows: Vec<Row>,
    /// The first row in view, and how many are.
    top: usize,
    height: usize,
    /// The count of [`Play::reloads`] that the rows are of.
    reloads: u64,
}

/// The first row in view, how many are, the current level, and the count of reloads.
type ListView = View<(usize, usize, usize, u64)>;

#[derive(Component)]
struct Tally;

fn spawn(mut commands: Commands, mut play: ResMut<Play>, settings: Res<Settings>) {
    play.refresh();
    let collection = &play.library.collection;
    let list = List {
        rows: Vec::new(),
        top: 0,
        height: 0,
        reloads: 0,
    };
    commands.spawn((
        DespawnOnExit(Screen::Levels),
        ui::page(),
        children![
            (
                ui::bar(ui::row(8)),
                children![
                    ui::clipped(ui::heading(printable(collection.title()), palette::TEXT)),
                    (Tally, ui::label("", palette::GOLD)),
                ],
            ),
            (
                Node {
                    flex_grow: 1.0,
                    flex_basis: px(0),
                    min_height: px(0),
                    margin: UiRect::all(px(6)),
                    ..default()
                },
                children![
                    (
                        list,
                        ListView::new(),
                        Node {
                            width: px(236),
                            padding: UiRect::right(px(6)),
                            overflow: Overflow::clip(),
                            ..ui::column(0)
                        }
                    ),
                    (
                        Node {
                            flex_grow: 1.0,
                            flex_basis: px(0),
                            min_width: px(0),
                            padding: UiRect::left(px(6)),
                            ..ui::column(0)
                        },
                        children![
                            ui::board_slot(),
                            (
                                View::<Preview>::new(),
                                Node {
                                    min_height: px(38),
                                    align_items: AlignItems::Center,
                                    ..ui::column(1)
                                }
                            ),
                        ],
                    ),
                ],
            ),
            (
                ui::bar(Node {
                    justify_content: JustifyContent::Center,
                    ..ui::row(8)
                }),
                children![
                    ui::key_tip("↑ ↓", "Level"),
                    ui::key_tip(
                        "← →",
                        if collection.chapters().len() > 1 {
                            "Chapter"
                        } else {
                            "Page"
                        }
                    ),
                    ui::key_tip("Enter", "Play"),
                    ui::key_button(settings.key(Control::Back), "Back", Action::Back),
                ],
            ),
        ],
    ));
}

fn show_tally(mut tally: Single<&mut Text, With<Tally>>, play: Res<Play>, mut reloads: Local<u64>) {
    // Counting takes a while in a collection of thousands, so a move of the cursor doesn't.
    if std::mem::replace(&mut *reloads, play.reloads) != play.reloads || tally.is_empty() {
        let collection = &play.library.collection;
        tally.0 = format!(
            "{} of {} solved",
            play.solved(collection.entries()),
            collection.count()
        );
    }
}

fn go_back(mut actions: MessageReader<Action>, mut screen: ResMut<NextState<Screen>>) {
    if actions.read().any(|action| *action == Action::Back) {
        screen.set(Screen::Title);
    }
}

fn steer(
    mut steers: MessageReader<Steer>,
    mut actions: MessageWriter<Action>,
    mut pointer_moves: MessageReader<CursorMoved>,
    wheel: Res<AccumulatedMouseScroll>,
    buttons: Query<(&Interaction, &Action)>,
    list: Single<(&mut List, &ComputedNode)>,
    mut play: ResMut<Play>,
) {
    let (mut list, node) = list.into_inner();
    let (collection, before) = (play.library.collection.clone(), play.current);
    let height = ((node.size().y * node.inverse_scale_factor() / ROW_HEIGHT) as usize).max(1);
    let resized = list.height != height;
    let fresh = resized || list.reloads != play.reloads;
    if fresh {
        let chapters = collection.chapters().iter().enumerate();
        let rows = chapters.flat_map(|(index, chapter)| {
            [Row::Chapter(index)]
                .into_iter()
                .chain(chapter.numbers().map(Row::Level))
        });
        (list.rows, list.height, list.reloads) = (rows.collect(), height, play.reloads);
    }

    let mut current = before;
    for steer in steers.read() {
        let page = height as isize;
        let browse = match *steer {
            Steer::Toward(Dir::Up) => Browse::By(-1),
            Steer::Toward(Dir::Down) => Browse::By(1),
            Steer::Toward(Dir::Left) => Browse::Across(-page),
            Steer::Toward(Dir::Right) => Browse::Across(page),
            Steer::Page(pages) => Browse::By(pages.saturating_mul(page)),
            Steer::Confirm => {
                actions.write(Action::Play(current));
                continue;
            }
        };
        current = browse.apply(current, &collection);
    }
    if fresh || current != before {
        list.reveal(current, if resized { height } else { CONTEXT });
    }

    let rows = match wheel.unit {
        MouseScrollUnit::Line => wheel.delta.y * 3.0,
        MouseScrollUnit::Pixel => wheel.delta.y / ROW_HEIGHT,
    };
    let last_top = list.rows.len().saturating_sub(height);
    list.top = list
        .top
        .saturating_add_signed(-rows.round() as isize)
        .min(last_top);
    if pointer_moves.read().count() > 0 {
        for (_, action) in buttons
            .iter()
            .filter(|(interaction, _)| **interaction != Interaction::None)
        {
            if let Action::Play(number) = *action {
                current = number;
            }
        }
    }
    if current != before {
        play.current = current;
    }
}

impl List {
    /// Scrolls as little as shows a level with that many rows on each side, if they fit.
    fn reveal(&mut self, number: usize, context: usize) {
        let context = context.min(self.height.saturating_sub(1) / 2);
        if let Some(row) = self.rows.iter().position(|&row| row == Row::Level(number)) {
            self.top = self
                .top
                .min(row.saturating_sub(context))
                .max((row + context + 1).saturating_sub(self.height));
        }
    }
}

fn show_list(
    mut commands: Commands,
    list: Single<(Entity, &List, &mut ListView)>,
    play: Res<Play>,
) {
    let (entity, list, mut view) = list.into_inner();
    if list.reloads != play.reloads {
        return;
    }
    view.show(
        commands.entity(entity),
        (list.top, list.height, play.current, list.reloads),
        |parent, _| {
            for &row in list.rows.iter().skip(list.top).take(list.height) {
                match row {
                    Row::Chapter(index) => {
                        parent.spawn(chapter_row(
                            &play.library.collection.chapters()[index],
                            &play,
                        ));
                    }
                    Row::Level(number) => {
                        if let Some(entry) = play.library.collection.entry(number) {
                            parent.spawn(level_row(&entry, &play));
                        }
                    }
                }
            }
            if list.rows.len() > list.height {
                parent.spawn(scroll_thumb(list));
            }
        },
    );
}

fn line() -> Node {
    Node {
        height: px(ROW_HEIGHT),
        flex_shrink: 0.0,
        padding: UiRect::horizontal(px(4)),
        ..ui::row(5)
    }
}

fn chapter_row(chapter: &Chapter, play: &Play) -> impl Bundle {
    let (solved, count) = (play.solved(chapter.entries()), chapter.numbers().count());
    let color = if solved == count {
        palette::GOOD
    } else {
        palette::FAINT
    };
    let title = ui::clipped(ui::label(
        printable(chapter.title()).into_owned(),
        palette::GOLD,
    ));
    (
        line(),
        BackgroundColor(palette::PANEL),
        children![title, ui::label(format!("{solved}/{count}"), color)],
    )
}

fn level_row(entry: &Entry, play: &Play) -> impl Bundle {
    let (best, par) = (
        play.best(entry),
        play.library.par(entry).map(|par| par.steps),
    );
    let (mark, color) = match best {
        Some(best) if par.is_some_and(|par| best <= par) => ("★", palette::GOLD),
        Some(_) => ("✓", palette::GOOD),
        None => ("", palette::FAINT),
    };
    let score = match (best, par) {
        (Some(best), Some(par)) => format!("{best} / {par}"),
        (Some(best), None) => best.to_string(),
        (None, Some(par)) => format!("– / {par}"),
        (None, None) => String::new(),
    };
    let right = |width: f32| Node {
        min_width: px(width),
        justify_content: JustifyContent::End,
        ..default()
    };
    (
        line(),
        (Button, OwnColor, Action::Play(entry.number())),
        BackgroundColor(if entry.number() == play.current {
            palette::ACCENT
        } else {
            Color::NONE
        }),
        children![
            (
                right(15.0),
                children![ui::label(entry.number().to_string(), palette::KEYCAP)]
            ),
            ui::clipped(ui::label(
                printable(&entry.title()).into_owned(),
                palette::TEXT
            )),
            ui::label(score, palette::KEYCAP),
            (right(8.0), children![ui::label(mark, color)]),
        ],
    )
}

fn scroll_thumb(list: &List) -> impl Bundle {
    let length = (list.height as f32 / list.rows.len() as f32).max(0.04);
    let scrolled = list.top as f32 / (list.rows.len() - list.height) as f32;
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(0),
        width: px(3),
        top: percent(scrolled * (1.0 - length) * 100.0),
        height: percent(length * 100.0),
        ..default()
    };
    (node, BackgroundColor(palette::EDGE))
}
