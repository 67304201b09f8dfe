//! What surrounds the board: the level's name, the counters, a line of advice and the controls.

use bevy::prelude::*;
use muscleman_core::Input;
use muscleman_level::printable;
use muscleman_presenter::Keyboard;
use muscleman_sim::History;

use super::{Session, controls};
use crate::{
    Phase, Screen,
    progress::Progress,
    shelf::Shelf,
    ui::{self, View, palette},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Advice>()
        .add_systems(OnEnter(Screen::Play), spawn)
        .add_systems(Update, (show_header, show_advice).in_set(Phase::Show));
}

/// The line under the board. Without news, it is the level's own hint.
#[derive(Resource, Default)]
pub struct Advice(Option<String>);

impl Advice {
    pub fn news(words: impl Into<String>) -> Self {
        Self(Some(words.into()))
    }
}

type AdviceView = View<(String, Color)>;

/// The row of which the board is the first part. A child of it stands beside the board.
#[derive(Component)]
pub struct SidePanel;

/// The node under the board, for the [`Advice`] and for the win's panel.
#[derive(Component)]
pub struct Footer;

#[derive(PartialEq)]
struct Header {
    place: String,
    title: String,
    steps: usize,
    best: Option<usize>,
    optimum: Option<usize>,
}

fn spawn(mut commands: Commands) {
    let advice = Node {
        min_height: px(26),
        padding: UiRect::horizontal(px(8)),
        justify_content: JustifyContent::Center,
        ..ui::row(0)
    };

    commands.spawn((
        DespawnOnExit(Screen::Play),
        ui::page(),
        children![
            (
                View::<Header>::new(),
                ui::bar(Node {
                    height: px(30),
                    ..ui::row(12)
                })
            ),
            (
                SidePanel,
                Node {
                    flex_grow: 1.0,
                    flex_basis: px(0),
                    min_height: px(0),
                    ..default()
                },
                children![ui::board_slot()]
            ),
            (
                Footer,
                ui::column(0),
                children![(AdviceView::new(), advice), controls::strip()]
            ),
        ],
    ));
}

fn show_header(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Header>)>,
    session: If<Res<Session>>,
    shelf: If<Res<Shelf>>,
    progress: Res<Progress>,
    history: Res<History>,
) {
    let (entity, mut view) = node.into_inner();
    let (entry, collection) = (&session.entry, &shelf.collection);
    let chapter = collection
        .chapter_of(entry.number())
        .map_or("", |chapter| chapter.title());
    let header = Header {
        place: match collection.count() {
            1 => entry
                .path()
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string(),
            count => format!("{chapter} · level {} of {count}", entry.number()),
        },
        title: entry.title(),
        steps: history.steps(),
        best: shelf.best(entry, &progress),
        optimum: shelf.optimum(entry),
    };
    view.show(commands.entity(entity), header, |parent, header| {
        let names = children![
            ui::label(printable(&header.title).into_owned(), palette::GOLD),
            ui::label(printable(&header.place).into_owned(), palette::FAINT),
        ];
        parent.spawn(ui::clipped((
            Node {
                flex_shrink: 0.0,
                ..ui::column(0)
            },
            names,
        )));
        let scores = [("Best", header.best), ("Optimum", header.optimum)];
        parent
            .spawn(Node {
                align_items: AlignItems::End,
                ..ui::column(0)
            })
            .with_children(|parent| {
                for (name, steps) in scores {
                    if let Some(steps) = steps {
                        parent.spawn(ui::label(format!("{name} {steps}"), palette::FAINT));
                    }
                }
            });
        let counter = Node {
            min_width: px(86),
            justify_content: JustifyContent::End,
            ..default()
        };
        parent.spawn((
            counter,
            children![ui::heading(ui::steps(header.steps), palette::TEXT)],
        ));
    });
}

fn show_advice(
    mut commands: Commands,
    node: Single<(Entity, &mut AdviceView)>,
    session: If<Res<Session>>,
    advice: Res<Advice>,
    keyboard: Res<Keyboard>,
) {
    let (entity, mut view) = node.into_inner();

    let pending = (keyboard.pending().iter().zip(1..)).filter_map(|(input, number)| {
        Some(format!("Player {number} will {}.", describe((*input)?)))
    });
    let pending: Vec<_> = pending.filter(|_| keyboard.is_gathering()).collect();
    let advice = match &advice.0 {
        _ if !pending.is_empty() => (pending.join(" "), palette::GOLD),
        Some(news) => (news.clone(), palette::GOLD),
        None => (
            printable(session.level.hint().unwrap_or_default()).into_owned(),
            palette::TEXT,
        ),
    };
    view.show(commands.entity(entity), advice, |parent, (words, color)| {
        parent.spawn(ui::text(words, *color));
    });
}

/// An input in the words of an order.
pub fn describe(input: Input) -> String {
    match input {
        Input::Move(dir) => format!("go {dir:?}").to_lowercase(),
        Input::Swing(turn) => format!("swing {turn:?}").to_lowercase(),
        Input::Drop => "let go".into(),
        other => format!("{other:?}").to_lowercase(),
    }
}
