//! What surrounds the board: the level's name, the counters, a line of advice and the controls.

use bevy::prelude::*;
use muscleman_level::printable;
use muscleman_play::{
    Par, Play, counted,
    glossary::{describe, figures},
};
use muscleman_presenter::{Keyboard, Playback};
use muscleman_sim::History;

use super::controls;
use crate::{
    Phase, Screen,
    settings::{Control, Settings},
    ui::{self, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn)
        .add_systems(Update, (show_header, show_advice).in_set(Phase::Show));
}

type AdviceView = View<(String, Color)>;

/// The row of which the board is the first part. A child of it stands beside the board.
#[derive(Component)]
pub struct SidePanel;

/// The node under the board, for the line of advice and for the win's panel.
#[derive(Component)]
pub struct Footer;

#[derive(PartialEq)]
struct Header {
    place: String,
    title: String,
    steps: usize,
    best: Option<usize>,
    par: Option<Par>,
    figures: Vec<(String, String)>,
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
    play: Res<Play>,
    history: Res<History>,
    playback: Res<Playback>,
) {
    let Some(session) = &play.session else {
        return;
    };
    let (entity, mut view) = node.into_inner();
    let (entry, collection) = (&session.entry, &play.library.collection);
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
        best: play.best(entry),
        par: play.par(),
        figures: figures(playback.picture()).collect(),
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
        for (name, value) in &header.figures {
            parent.spawn(ui::heading(format!("{name} {value}"), palette::GOLD));
        }
        let scores = [
            header.best.map(|best| ("Best", best)),
            header.par.map(|par| (par.name(), par.steps)),
        ];
        parent
            .spawn(Node {
                align_items: AlignItems::End,
                ..ui::column(0)
            })
            .with_children(|parent| {
                for (name, steps) in scores.into_iter().flatten() {
                    parent.spawn(ui::label(format!("{name} {steps}"), palette::FAINT));
                }
            });
        let counter = Node {
            min_width: px(86),
            justify_content: JustifyContent::End,
            ..default()
        };
        parent.spawn((
            counter,
            children![ui::heading(counted(header.steps, "step"), palette::TEXT)],
        ));
    });
}

fn show_advice(
    mut commands: Commands,
    node: Single<(Entity, &mut AdviceView)>,
    play: Res<Play>,
    (keyboard, settings): (Res<Keyboard>, Res<Settings>),
) {
    let (entity, mut view) = node.into_inner();
    let Some(session) = &play.session else {
        return;
    };
    let pending = (keyboard.pending().iter().zip(1..)).filter_map(|(input, number)| {
        Some(format!("Player {number} will {}.", describe((*input)?)))
    });
    let pending: Vec<_> = pending.filter(|_| keyboard.is_gathering()).collect();
    let key = |rank, input| {
        if let muscleman_core::Input::Custom(letter) = input {
            return Some(letter.to_ascii_uppercase().into());
        }
        let seat = (0..2).find(|&seat| keyboard.player_of(seat, session.uses.players) == rank)?;
        Some(settings.key(Control::of(seat, input)?))
    };
    let [hint, restart] = [Control::Hint, Control::Restart].map(|it| settings.key(it));
    let advice = match play.message(key, [&format!("{hint} again"), &restart]) {
        _ if !pending.is_empty() => (pending.join(" "), palette::GOLD),
        Some((tone, words)) => (printable(&words).into_owned(), palette::of(tone)),
        None => (String::new(), palette::TEXT),
    };
    view.show(commands.entity(entity), advice, |parent, (words, color)| {
        parent.spawn(ui::text(words, *color));
    });
}
