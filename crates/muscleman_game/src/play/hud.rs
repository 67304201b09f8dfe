//! What surrounds the board: the level's name, the counters, a line of advice and the controls.

use bevy::prelude::*;
use muscleman_level::printable;
use muscleman_play::{
    Par, Play,
    glossary::{describe, figures},
    say,
};
use muscleman_presenter::{Keyboard, Playback};
use muscleman_sim::History;

use super::{controls, remarks::Remark};
use crate::{
    frame::{Phase, Screen},
    settings::{Control, InputDevice, Settings},
    ui::{self, Shape, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Play), spawn)
        .add_systems(Update, (show_header, show_advice).in_set(Phase::Show));
}

type AdviceView = View<(String, palette::Shade)>;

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

fn spawn(mut commands: Commands, shape: Res<Shape>, settings: Res<Settings>) {
    let advice = Node {
        // The line has room for the longest advice, so that the board stays where it is.
        min_height: px(if *shape == Shape::Upright { 39 } else { 26 }),
        padding: UiRect::horizontal(px(8)),
        justify_content: JustifyContent::Center,
        ..ui::row(0)
    };
    let rest = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        min_height: px(0),
        ..default()
    };
    let header = ui::bar(Node {
        height: px(30),
        ..ui::row(if *shape == Shape::Upright { 6 } else { 12 })
    });

    let whole = commands.spawn(rest.clone()).id();
    commands
        .spawn((DespawnOnExit(Screen::Play), ui::page()))
        .add_child(whole);
    let main = commands
        .spawn((
            ChildOf(whole),
            Node {
                flex_direction: FlexDirection::Column,
                ..rest.clone()
            },
            children![
                (View::<Header>::new(), header),
                (SidePanel, rest, children![ui::board_slot()])
            ],
        ))
        .id();
    let footer = commands
        .spawn((
            ChildOf(main),
            Footer,
            ui::column(0),
            children![(AdviceView::new(), advice)],
        ))
        .id();
    let is_beside = *shape == Shape::Low && settings.input_device == InputDevice::Touch;
    commands.spawn((
        ChildOf(if is_beside { whole } else { footer }),
        controls::strip(is_beside),
    ));
}

fn show_header(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Header>)>,
    play: Res<Play>,
    history: Res<History>,
    (playback, shape): (Res<Playback>, Res<Shape>),
) {
    let Some(session) = &play.session else {
        return;
    };
    let (entity, mut view) = node.into_inner();
    let (entry, collection) = (&session.entry, &play.library.collection);
    let chapter = collection
        .chapter_of(entry.number())
        .map_or("", |chapter| chapter.title());
    let language = &play.language;
    let header = Header {
        place: match collection.count() {
            1 => entry
                .path()
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string(),
            count if *shape == Shape::Upright => say!(
                language,
                "place-short",
                number = entry.number(),
                levels = count
            ),
            count => say!(
                language,
                "place",
                chapter = language.translate(chapter),
                number = entry.number(),
                levels = count
            ),
        },
        title: play.title_of(entry),
        steps: history.steps(),
        best: play.best(entry),
        // Par is hidden until the level is solved, as it would give away how short the solution is.
        par: play.par().filter(|_| play.best(entry).is_some()),
        figures: figures(playback.picture(), language),
    };
    view.show(commands.entity(entity), header, |parent, header| {
        let names = children![
            ui::label(printable(&header.title).into_owned(), palette::HIGHLIGHT),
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
            parent.spawn(ui::heading(format!("{name} {value}"), palette::HIGHLIGHT));
        }
        let scores = [
            header.best.map(|best| (language.say("best"), best)),
            header.par.map(|par| (par.name(language), par.steps)),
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
            min_width: px(if *shape == Shape::Upright { 26 } else { 86 }),
            justify_content: JustifyContent::End,
            ..default()
        };
        let steps = if *shape == Shape::Upright {
            header.steps.to_string()
        } else {
            say!(language, "steps", count = header.steps)
        };
        parent.spawn((counter, children![ui::heading(steps, palette::TEXT)]));
    });
}

fn show_advice(
    mut commands: Commands,
    node: Single<(Entity, &mut AdviceView)>,
    play: Res<Play>,
    (keyboard, settings, remark): (Res<Keyboard>, Res<Settings>, Res<Remark>),
) {
    let (entity, mut view) = node.into_inner();
    let Some(session) = &play.session else {
        return;
    };
    let pending = (keyboard.pending().iter().zip(1..)).filter_map(|(input, number)| {
        Some(say!(
            play.language,
            "player-will",
            number = number,
            input = describe((*input)?, &play.language)
        ))
    });
    let pending: Vec<_> = pending.filter(|_| keyboard.is_gathering()).collect();
    let key = |rank, input| {
        if settings.input_device == InputDevice::Touch {
            return None;
        }
        let seat = (0..2).find(|&seat| keyboard.player_of(seat, session.uses.players) == rank)?;
        Some(settings.key(Control::of(seat, input)?))
    };
    let [hint, restart] = [Control::Hint, Control::Restart]
        .map(|control| settings.key_in_words(control, &play.language));
    let advice = match play.message(
        key,
        [&say!(play.language, "key-again", key = hint), &restart],
    ) {
        _ if !pending.is_empty() => (pending.join(" "), palette::HIGHLIGHT),
        _ if let Some(words) = &remark.words => (printable(words).into_owned(), palette::HIGHLIGHT),
        Some((tone, words)) => (printable(&words).into_owned(), palette::of(tone)),
        None => (String::new(), palette::TEXT),
    };
    view.show(commands.entity(entity), advice, |parent, (words, color)| {
        parent.spawn(ui::text(words, *color));
    });
}
