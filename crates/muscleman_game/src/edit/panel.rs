//! The panel beside the board: its tabs, and the rows of its page.

use std::mem::{Discriminant, discriminant};

use bevy::prelude::*;
use muscleman_core::Pos;
use muscleman_level::printable;
use muscleman_play::Play;
use muscleman_sim::{History, SimBoard};

use crate::{
    action::{Action, Edit, Page},
    edit::{
        Editor,
        bindings::{self, Binding},
        is_open,
        pages::{self, Row, RowStyle},
    },
    frame::Phase,
    settings::{InputDevice, Settings},
    ui::{self, Reveal, Shape, View, palette},
};

/// Suggestions are lettered from A to Z.
const LETTERS: usize = 26;

pub fn plugin(app: &mut App) {
    app.init_resource::<Rows>().add_systems(
        Update,
        (list, preview, show_tabs, show_rows)
            .chain()
            .in_set(Phase::Show)
            .run_if(is_open()),
    );
}

/// The rows of the current page, the pinned ones last.
#[derive(Resource, Default)]
pub struct Rows(Vec<Row>);

impl Rows {
    /// The rows that can have the keyboard's focus.
    pub fn choices(&self) -> impl Iterator<Item = &Row> {
        self.0.iter().filter(|row| row.style != RowStyle::Line)
    }

    /// The cells that suggestions would change, each with the letter that stands for it.
    pub fn lettered(&self) -> Vec<(Pos, char)> {
        let mut cells = Vec::new();
        for row in &self.0 {
            if let Some(Edit::Put(cell, _)) = row.edit.as_ref().filter(|_| cells.len() < LETTERS)
                && !cells.contains(cell)
            {
                cells.push(*cell);
            }
        }
        cells.into_iter().zip('A'..).collect()
    }
}

/// The list that scrolls, or the rows that are pinned below it.
#[derive(Component, PartialEq)]
enum Section {
    List,
    Pinned,
}

/// A section's rows, each with whether it has the keyboard's focus.
type Shown = Vec<(Row, bool)>;

/// The current page, or `None` during a test play.
type Tab = Option<Discriminant<Page>>;

fn tab(editor: &Editor) -> Tab {
    editor.is_drawing().then(|| discriminant(&editor.page))
}

pub fn node(shape: Shape) -> impl Bundle {
    let is_below = shape == Shape::Upright;
    let node = Node {
        width: if is_below { percent(100) } else { vw(30) },
        height: if is_below { vh(31) } else { Val::Auto },
        min_width: px(if is_below { 0 } else { 192 }),
        padding: UiRect::all(px(3)),
        flex_shrink: 0.0,
        ..ui::column(3)
    };
    let rows = Node {
        align_content: AlignContent::Start,
        ..ui::buttons()
    };
    (
        node,
        palette::Fill(palette::PANEL),
        children![
            (
                View::<Tab>::new(),
                Node {
                    column_gap: px(1),
                    row_gap: px(1),
                    ..ui::buttons()
                }
            ),
            (
                Section::List,
                View::<Shown>::new(),
                ui::scrolling(rows.clone(), true)
            ),
            (Section::Pinned, View::<Shown>::new(), rows),
        ],
    )
}

fn list(
    mut editor: ResMut<Editor>,
    mut rows: ResMut<Rows>,
    (board, history, play): (SimBoard, Res<History>, Res<Play>),
    sections: Query<(&Section, &ComputedNode, &UiGlobalTransform)>,
    (windows, settings): (Query<&Window>, Res<Settings>),
) {
    let mut new = pages::rows(&editor, &play, || (board.picture(), history.moves()));
    let pointer = windows.iter().find_map(Window::physical_cursor_position);
    let is_pointed_at = sections
        .iter()
        .any(|(_, node, place)| pointer.is_some_and(|at| ui::area(node, place).contains(at)));
    if is_pointed_at || editor.focus.is_some() || settings.input_device == InputDevice::Touch {
        hold_suggestions(&rows.0, &mut new);
    }
    new.sort_by_key(|row| row.is_pinned);
    rows.0 = new;
    let last_choice = rows.choices().count().checked_sub(1);
    editor.focus = editor
        .focus
        .zip(last_choice)
        .map(|(focus, last)| focus.min(last));
}

/// Keeps the suggestions of `old` in their places, with those that are new after them.
fn hold_suggestions(old: &[Row], new: &mut Vec<Row>) {
    let is_suggestion = |row: &Row| matches!(row.edit, Some(Edit::Put(..)));
    // There are no suggestions for a moment whenever the draft changes.
    if new.iter().any(is_suggestion) {
        new.retain(|row| !is_suggestion(row) || old.iter().all(|known| known.edit != row.edit));
        new.splice(..0, old.iter().filter(|row| is_suggestion(row)).cloned());
    }
}

fn preview(
    mut editor: ResMut<Editor>,
    rows: Res<Rows>,
    buttons: Query<(&Interaction, &Action)>,
    play: Res<Play>,
) {
    let pointed_at = rows.choices().find(|row| {
        let action = row.edit.clone().map(Action::Edit);
        buttons
            .iter()
            .any(|(state, own)| *state != Interaction::None && Some(own) == action.as_ref())
    });
    let row = editor
        .focus
        .and_then(|focus| rows.choices().nth(focus))
        .or(pointed_at);
    let preview = match row.and_then(|row| row.edit.clone()) {
        Some(Edit::Put(cell, items)) => Some((cell, items)),
        _ => None,
    };
    if preview != editor.preview {
        editor.preview = preview;
        play.waker.wake();
    }
}

fn show_tabs(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Tab>)>,
    mut lists: Query<&mut ScrollPosition, With<Section>>,
    editor: Res<Editor>,
) {
    let (entity, mut view) = node.into_inner();
    view.show(commands.entity(entity), tab(&editor), |parent, tab| {
        lists.iter_mut().for_each(|mut scroll| scroll.y = 0.0);
        let page = if let Page::Idea(_) = editor.page {
            Page::Needs
        } else {
            editor.page.clone()
        };
        // The list of keys has its button in the top bar.
        for Binding { edit, label, .. } in bindings::PAGES
            .into_iter()
            .filter(|binding| binding.edit != Edit::Show(Page::Keys))
        {
            let is_chosen = tab.is_some() && edit == Edit::Show(page.clone());
            ui::choose(parent.spawn(ui::button(label, edit.into())), is_chosen);
        }
    });
}

fn show_rows(
    mut commands: Commands,
    mut sections: Query<(Entity, &Section, &mut View<Shown>)>,
    editor: Res<Editor>,
    rows: Res<Rows>,
) {
    let (focused, lettered) = (
        editor.focus.and_then(|focus| rows.choices().nth(focus)),
        rows.lettered(),
    );
    let shown = |row: &Row| {
        let letter = lettered
            .iter()
            .find(|(cell, _)| matches!(&row.edit, Some(Edit::Put(own, _)) if own == cell));
        let words = letter.map_or(row.words.clone(), |(_, letter)| {
            format!("{letter}: {}", row.words)
        });
        (
            Row {
                words,
                ..row.clone()
            },
            focused.is_some_and(|focused| std::ptr::eq(focused, row)),
        )
    };
    for (entity, section, mut view) in &mut sections {
        let own = rows
            .0
            .iter()
            .filter(|row| row.is_pinned == (*section == Section::Pinned));
        view.show(
            commands.entity(entity),
            own.map(shown).collect(),
            |parent, rows| {
                for (row, is_focused) in rows {
                    spawn_row(parent, row, *is_focused);
                }
            },
        );
    }
}

fn spawn_row(parent: &mut ChildSpawnerCommands, row: &Row, is_focused: bool) {
    let node = Node {
        width: if let RowStyle::Chip { .. } = row.style {
            Val::Auto
        } else {
            percent(100)
        },
        padding: UiRect::horizontal(px(3)),
        border: UiRect::all(px(1)),
        ..ui::row(3)
    };
    let is_off = row.style != RowStyle::Line && row.edit.is_none();
    let color = if is_off {
        palette::EDGE
    } else {
        palette::of(row.tone)
    };
    let edge = match () {
        () if is_focused => palette::TEXT,
        () if is_off => palette::BUTTON,
        () => palette::NONE,
    };
    let mut entity = parent.spawn((node, palette::Border(edge)));
    entity
        .insert_if(Reveal, || is_focused)
        .with_children(|parent| {
            if let Some(swatch) = row.swatch {
                parent.spawn(swatch.node());
            }
            parent.spawn(ui::paragraph(printable(&row.words), color));
        });
    match row.edit.clone() {
        Some(edit) => {
            entity.insert((Button, Action::Edit(edit)));
            ui::choose(entity, row.style == RowStyle::Chip { is_chosen: true });
        }
        // A disabled row is still a `Button`, so that it has a button's size.
        None if is_off => _ = entity.insert(Button),
        None => {}
    }
}
