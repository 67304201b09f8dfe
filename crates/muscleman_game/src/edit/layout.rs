//! The editor's screen, and the bars above and below its board.

use bevy::prelude::*;
use muscleman_core::{Command, Pos};
use muscleman_level::{Setting, printable};
use muscleman_play::{
    Play, Tone,
    glossary::{self, Uses},
};

use muscleman_presenter::Keyboard;

use super::{
    Edit, Editor, Mode,
    hand::{Brush, Tool, Touch},
    is_open, keys, panel,
    prompt::Ask,
    toolbox,
};
use crate::{
    IN_BROWSER, Phase, Screen,
    action::Action,
    play::{controls, remarks::Remark},
    settings::{Control, Settings},
    ui::{self, Shape, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Edit), spawn).add_systems(
        Update,
        (show_top, show_bottom)
            .in_set(Phase::Show)
            .run_if(is_open()),
    );
}

/// The draft's name, and whether it is being drawn.
type Top = (String, bool);

#[derive(PartialEq)]
enum Controls {
    /// The cursor's, with what it holds and its settings.
    Cell(Pos, String, Vec<Setting>),
    /// A question, and the text on each side of the caret.
    Typing([String; 3]),
    /// With the rank that the first seat moves, and whether inputs are being gathered.
    Playing(Uses, usize, bool),
    Watching {
        is_paused: bool,
    },
}

/// With a line of advice or news.
type Bottom = (Controls, Tone, String);

fn spawn(mut commands: Commands, shape: Res<Shape>) {
    let middle = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_height: px(0),
        ..default()
    };
    let top = Node {
        flex_wrap: FlexWrap::Wrap,
        margin: UiRect::bottom(px(1)),
        ..ui::row(1)
    };
    let bottom = Node {
        min_height: px(if *shape == Shape::Upright { 52 } else { 36 }),
        margin: UiRect::top(px(1)),
        ..ui::column(1)
    };
    commands
        .spawn((DespawnOnExit(Screen::Edit), ui::page()))
        .with_children(|parent| {
            parent.spawn((View::<Top>::new(), ui::bar(top)));
            let (tools, panel) = (toolbox::node(*shape), panel::node(*shape));
            match *shape {
                Shape::Upright => parent.spawn((
                    Node {
                        flex_direction: FlexDirection::Column,
                        ..middle
                    },
                    children![ui::board_slot(), tools, panel],
                )),
                _ => parent.spawn((middle, children![tools, ui::board_slot(), panel])),
            };
            parent.spawn((View::<Bottom>::new(), ui::bar(bottom)));
        });
}

fn show_top(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Top>)>,
    editor: Res<Editor>,
    settings: Res<Settings>,
) {
    let ((entity, mut view), workshop) = (node.into_inner(), &editor.workshop);
    let mut parts = vec![workshop.draft().field("title"), workshop.source().name()];
    parts.extend(workshop.is_modified().then(|| "unsaved".into()));
    parts.retain(|it| !it.is_empty());
    view.show(
        commands.entity(entity),
        (parts.join(" · "), editor.is_drawing()),
        |parent, (name, is_drawing)| {
            for (_, edit, name) in keys::FILE {
                ui::choice(parent, false, edit.into(), ui::label(name, palette::TEXT));
            }
            let name = (
                Node {
                    margin: UiRect::left(px(8)),
                    ..default()
                },
                children![ui::label(printable(name), palette::GOLD)],
            );
            parent
                .spawn(ui::clipped(name))
                .entry::<Node>()
                .and_modify(|mut it| it.min_width = px(70));
            parent.spawn(ui::key_button(
                settings.key(Control::Edit),
                if *is_drawing { "Play" } else { "Edit" },
                Edit::Try.into(),
            ));
            parent.spawn(ui::back_button(&settings));
        },
    );
}

fn show_bottom(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Bottom>)>,
    (editor, settings, play): (Res<Editor>, Res<Settings>, Res<Play>),
    (keyboard, remark): (Res<Keyboard>, Res<Remark>),
    buttons: Query<(&Interaction, &Action)>,
) {
    let ((entity, mut view), draft, at) = (
        node.into_inner(),
        editor.workshop.draft(),
        editor.hand.cursor,
    );
    let controls = match (&editor.prompt, &editor.mode) {
        (Some(prompt), _) => Controls::Typing([
            prompt.ask.question(),
            prompt.before.clone(),
            prompt.after.clone(),
        ]),
        (_, Mode::Drawing) => Controls::Cell(at, draft.cell_text(at), draft.settings(at)),
        (_, Mode::Playing(uses)) => Controls::Playing(
            uses.clone(),
            keyboard.player_of(0, uses.players),
            keyboard.is_gathering(),
        ),
        (_, Mode::Watching(replay)) => Controls::Watching {
            is_paused: replay.is_paused,
        },
    };
    let pointed_at = buttons
        .iter()
        .find(|it| *it.0 != Interaction::None)
        .map(|it| it.1);
    let (tone, words) = match (pointed_at, &editor.news, &editor.prompt) {
        (Some(Action::Edit(Edit::Touch(Touch::Brush(place)))), _, None) => (
            Tone::Plain,
            describe(&editor, &editor.hand.brushes[*place], &play),
        ),
        (_, Some(news), _) => news.clone(),
        (.., Some(prompt)) if matches!(prompt.ask, Ask::SaveAs | Ask::Open) && !IN_BROWSER => {
            (Tone::Faint, format!("In {}", editor.folder().display()))
        }
        (.., None) if editor.is_drawing() => (Tone::Faint, advice(&editor, &play)),
        _ => (Tone::News, remark.words.clone().unwrap_or_default()),
    };
    view.show(
        commands.entity(entity),
        (controls, tone, words),
        |parent, (controls, tone, words)| {
            let line = Node {
                flex_wrap: FlexWrap::Wrap,
                min_height: px(16),
                ..ui::row(4)
            };
            parent
                .spawn(line)
                .with_children(|parent| show_controls(parent, controls, &settings, &keyboard));
            // An error may quote its line, and its first says enough.
            let words = printable(words.lines().next().unwrap_or_default());
            parent.spawn((
                ui::text(words, palette::of(*tone)),
                TextLayout::linebreak(LineBreak::WordOrCharacter),
            ));
        },
    );
}

fn show_controls(
    parent: &mut ChildSpawnerCommands,
    controls: &Controls,
    settings: &Settings,
    keyboard: &Keyboard,
) {
    match controls {
        Controls::Cell(at, text, all) => {
            let words = format!("{at} {}", if text.is_empty() { "floor" } else { text });
            ui::choice(
                parent,
                false,
                Edit::Ask(Ask::Cell).into(),
                ui::label(printable(&words), palette::TEXT),
            );
            for (place, setting) in all.iter().enumerate() {
                let words = printable(&format!("{}: {}", setting.name, setting.value)).into_owned();
                let key = ["C", "V"].get(place).unwrap_or(&"→");
                parent.spawn(ui::key_button(
                    *key,
                    words,
                    Touch::Adjust(place, true).into(),
                ));
                ui::choice(
                    parent,
                    false,
                    Touch::Adjust(place, false).into(),
                    ui::label("↺", palette::FAINT),
                );
            }
        }
        Controls::Typing([question, before, after]) => {
            parent.spawn(ui::label(format!("{question}:"), palette::FAINT));
            let field = Node {
                flex_grow: 1.0,
                min_width: px(120),
                max_width: percent(100),
                padding: UiRect::horizontal(px(3)),
                ..default()
            };
            let text = ui::text(printable(&format!("{before}|{after}")), palette::TEXT);
            parent.spawn((
                field,
                BackgroundColor(palette::BACKGROUND),
                children![(text, TextLayout::linebreak(LineBreak::WordOrCharacter))],
            ));
            parent.spawn(ui::key_button("Enter", "OK", Edit::Answer.into()));
            parent.spawn(ui::key_button("Esc", "Cancel", Action::Back));
        }
        Controls::Playing(uses, ..) => {
            controls::players(parent, settings, keyboard, uses);
            for (control, does, command) in [
                (Control::Undo, "Undo", Command::Undo),
                (Control::Restart, "Restart", Command::Restart),
            ] {
                parent.spawn(ui::key_button(
                    settings.key(control),
                    does,
                    Action::Sim(command),
                ));
            }
        }
        Controls::Watching { is_paused } => controls::replay(parent, settings, *is_paused),
    }
}

fn brush_name(editor: &Editor, brush: &Brush) -> String {
    match brush {
        Brush::Floor => "floor".into(),
        Brush::Player(item) | Brush::Item(item) => {
            let is_extra = editor.hand.brushes.contains(&Brush::Player(item.clone()))
                && matches!(brush, Brush::Item(_));
            format!(
                "{}{}",
                if is_extra { "another " } else { "" },
                glossary::name(&editor.workshop.draft().thing(item))
            )
        }
    }
}

/// Its name, and what the help says of its kind.
fn describe(editor: &Editor, brush: &Brush, play: &Play) -> String {
    let kind = if let Brush::Item(item) = brush {
        Some(item.kind())
    } else {
        None
    };
    let own = kind
        .clone()
        .and_then(|it| Some(play.library.game.catalog()?.kind(it.into())?.sentence));
    let built_in = glossary::TOPICS
        .iter()
        .find(|it| kind.as_ref().is_some_and(|kind| it.1.contains(kind)));
    format!(
        "Brush: {}. {}",
        brush_name(editor, brush),
        own.or(built_in.map(|it| it.2)).unwrap_or_default()
    )
}

fn advice(editor: &Editor, play: &Play) -> String {
    let hand = &editor.hand;
    match (hand.tool, hand.anchor, hand.selection) {
        (Tool::Paint, ..) => return describe(editor, &hand.brush, play),
        (Tool::Fill, ..) => {
            return format!(
                "Drag to fill a rectangle with: {}.",
                brush_name(editor, &hand.brush)
            );
        }
        (Tool::Erase, ..) => "Erases what is on top.",
        (Tool::Pick, ..) => "Takes what is on top as the brush.",
        (Tool::Select, _, None) => "Drag to select.",
        (Tool::Select, ..) => "Drag the selection to move it. Flip, turn and Delete work on it.",
        (Tool::Link, None, _) => "Choose a plate or a door.",
        (Tool::Link, ..) => "Now choose what is to go with it.",
        (Tool::Route, None, _) => "Choose a patrol.",
        (Tool::Route, ..) => {
            "Choose its stops in turn: one twice for a pause, or its start for a loop. Esc ends."
        }
        (Tool::Lock, ..) => "Suggestions leave locked cells alone.",
    }
    .into()
}
