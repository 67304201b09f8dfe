//! The bar under the editor's board: the cursor's cell or the keys of a test play, and a line of advice.

use bevy::prelude::*;
use muscleman_core::Command;
use muscleman_level::{Setting, printable};
use muscleman_play::{
    Language, Play, Tone,
    glossary::{self, Uses},
};
use muscleman_presenter::Keyboard;

use crate::{
    action::{Action, Edit, Page, PromptKind, Tool, ToolInput},
    edit::{Editor, Mode, is_open, tools::Brush},
    frame::Phase,
    play::{controls, remarks::Remark},
    settings::{Control, Settings},
    ui::{self, Shape, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (show_controls, show_advice)
            .in_set(Phase::Show)
            .run_if(is_open()),
    );
}

#[derive(PartialEq)]
enum Controls {
    /// What the cursor's cell holds, and its settings.
    Cell(String, Vec<Setting>),
    Playing {
        uses: Uses,
        chosen_rank: usize,
        is_gathering: bool,
    },
    Watching {
        is_paused: bool,
    },
}

type Advice = (Tone, String);

pub fn node(shape: Shape) -> impl Bundle {
    let whole = Node {
        margin: UiRect::top(px(1)),
        ..ui::column(1)
    };
    let controls = Node {
        min_height: px(16),
        ..ui::buttons()
    };
    // The line has room for the longest advice, so that the board stays where it is.
    let advice = Node {
        min_height: px(if shape == Shape::Low { 13 } else { 26 }),
        ..default()
    };
    (
        ui::bar(whole),
        children![
            (View::<Controls>::new(), controls),
            (View::<Advice>::new(), advice)
        ],
    )
}

fn show_controls(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Controls>)>,
    (editor, settings, keyboard): (Res<Editor>, Res<Settings>, Res<Keyboard>),
    play: Res<Play>,
) {
    let ((entity, mut view), draft, at) = (
        node.into_inner(),
        editor.session.draft(),
        editor.tools.cursor,
    );
    let controls = match &editor.mode {
        Mode::Drawing => {
            let names = draft
                .cell(at)
                .iter()
                .rev()
                .map(|item| glossary::kind_name(draft.thing(item).kind));
            Controls::Cell(Vec::from_iter(names).join(" on "), draft.settings(at))
        }
        Mode::Playing(uses) => Controls::Playing {
            uses: uses.clone(),
            chosen_rank: keyboard.player_of(0, uses.players),
            is_gathering: keyboard.is_gathering(),
        },
        Mode::Watching(replay) => Controls::Watching {
            is_paused: replay.is_paused,
        },
    };
    view.show(
        commands.entity(entity),
        controls,
        |parent, controls| match controls {
            Controls::Cell(names, all) => cell(parent, names, all),
            Controls::Playing { uses, .. } => {
                controls::players(parent, &settings, &keyboard, uses, &play.language);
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
            Controls::Watching { is_paused } => {
                controls::replay(parent, &settings, *is_paused, &play.language)
            }
        },
    );
}

fn cell(parent: &mut ChildSpawnerCommands, names: &str, settings: &[Setting]) {
    let names = if names.is_empty() { "floor" } else { names };
    parent.spawn(ui::button(
        format!("Cell: {}", printable(names)),
        Edit::Ask(PromptKind::Cell).into(),
    ));
    for (place, setting) in settings.iter().enumerate() {
        let words = format!("{}: {}", setting.name, setting.value);
        let key = ["C", "V"].get(place).unwrap_or(&"→");
        parent.spawn(ui::button("←", ToolInput::Adjust(place, false).into()));
        let mut next = parent.spawn(ui::key_button(
            *key,
            printable(&words),
            ToolInput::Adjust(place, true).into(),
        ));
        // The button is wide enough for most values, so that it stays under the pointer.
        next.entry::<Node>()
            .and_modify(|mut node| node.min_width = px(110));
    }
}

fn show_advice(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Advice>)>,
    (editor, play, remark): (Res<Editor>, Res<Play>, Res<Remark>),
    buttons: Query<(&Interaction, &Action)>,
) {
    let (entity, mut view) = node.into_inner();
    let pointed_at = buttons
        .iter()
        .find(|(state, _)| **state != Interaction::None);
    let line = match (pointed_at, &editor.news) {
        (Some((_, Action::Edit(Edit::ToolInput(ToolInput::Brush(place))))), _) => (
            Tone::Plain,
            describe(&editor, &editor.tools.brushes[*place], &play),
        ),
        (_, Some(news)) => news.clone(),
        _ if editor.is_drawing() => (Tone::Faint, advice(&editor, &play)),
        _ => (Tone::News, remark.words.clone().unwrap_or_default()),
    };
    view.show(commands.entity(entity), line, |parent, (tone, words)| {
        // An error may go on to quote the faulty text, and its first line says enough.
        let words = printable(words.lines().next().unwrap_or_default());
        parent.spawn(ui::paragraph(words, palette::of(*tone)));
    });
}

fn brush_name(editor: &Editor, brush: &Brush) -> String {
    match brush {
        Brush::Floor => "floor".into(),
        Brush::Player(item) | Brush::Item(item) => {
            let is_extra = editor.tools.brushes.contains(&Brush::Player(item.clone()))
                && matches!(brush, Brush::Item(_));
            format!(
                "{}{}",
                if is_extra { "another " } else { "" },
                glossary::name(&editor.session.draft().thing(item), Language::english())
            )
        }
    }
}

/// The name of `brush`, and what the help says of its kind.
fn describe(editor: &Editor, brush: &Brush, play: &Play) -> String {
    let mut topics = play.library.game.catalog().topics.iter().rev();
    let topic = topics
        .find(|topic| matches!(brush, Brush::Item(item) if topic.kinds.contains(&item.kind())));
    format!(
        "Brush: {}. {}",
        brush_name(editor, brush),
        topic.map_or("", |topic| topic.sentence)
    )
}

fn advice(editor: &Editor, play: &Play) -> String {
    let tools = &editor.tools;
    match (tools.tool, tools.anchor, tools.selection) {
        _ if matches!(editor.page, Page::Idea(_)) => {
            "Choose a cell, or drag over several, to say where it happens."
        }
        (Tool::Paint, ..) => return describe(editor, &tools.brush, play),
        (Tool::Fill, ..) => {
            return format!(
                "Drag to fill a rectangle with: {}.",
                brush_name(editor, &tools.brush)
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
