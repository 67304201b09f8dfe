//! The panel beside the board: its tabs, and the rows of its page.

use bevy::prelude::*;
use muscleman_level::printable;
use muscleman_play::Play;
use muscleman_sim::{History, SimBoard};

use super::{
    Edit, Editor, Page, is_open, keys,
    pages::{self, Row},
};
use crate::{
    Phase,
    action::Action,
    gesture::Gesture,
    ui::{self, Shape, View, palette},
};

/// More would be out of sight.
const MOST_IN_VIEW: usize = 60;
/// How many rows stay above the one that the keyboard is at.
const CONTEXT: usize = 4;
const ROW_HEIGHT: f32 = 20.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Rows>().add_systems(
        Update,
        (list, show).chain().in_set(Phase::Show).run_if(is_open()),
    );
}

/// Those of the page that is up.
#[derive(Resource, Default)]
pub struct Rows(Vec<Row>);

impl Rows {
    pub fn choices(&self) -> impl Iterator<Item = &Edit> {
        self.0.iter().filter_map(|it| it.edit.as_ref())
    }
}

/// The tab that is chosen, the rows in view, and which of them the keyboard is at.
type Shown = (Option<Page>, Vec<Row>, Option<usize>);

pub fn node(shape: Shape) -> impl Bundle {
    let is_below = shape == Shape::Upright;
    let node = Node {
        width: if is_below { percent(100) } else { vw(28) },
        height: if is_below { vh(19) } else { Val::Auto },
        min_width: px(140),
        padding: UiRect::all(px(3)),
        flex_shrink: 0.0,
        overflow: Overflow::clip(),
        ..ui::column(2)
    };
    (View::<Shown>::new(), node, BackgroundColor(palette::PANEL))
}

fn list(
    mut editor: ResMut<Editor>,
    mut rows: ResMut<Rows>,
    (board, history): (SimBoard, Res<History>),
    (mut gestures, shape): (MessageReader<Gesture>, Res<Shape>),
    panel: Option<Single<(&ComputedNode, &UiGlobalTransform), With<View<Shown>>>>,
    buttons: Query<(&Interaction, &Action)>,
    play: Res<Play>,
) {
    rows.0 = pages::rows(&editor, || (board.picture(), history.moves()));
    let last_choice = rows.choices().count().checked_sub(1);
    editor.focus = editor
        .focus
        .zip(last_choice)
        .map(|(focus, last)| focus.min(last));
    let (node, at) = panel.map_or(default(), |it| (*it.0, *it.1));
    for by in gestures
        .read()
        .filter_map(|it| it.scrolls(ui::area(&node, &at)))
    {
        (editor.top, editor.focus) = (
            editor.top + by * node.inverse_scale_factor() / ROW_HEIGHT,
            None,
        );
    }
    let context = if *shape == Shape::Upright { 1 } else { CONTEXT };
    let top = place(&rows, editor.focus).map_or(editor.top, |it| it.saturating_sub(context) as f32);
    editor.top = top.clamp(0.0, rows.0.len().saturating_sub(context) as f32);

    let pointed_at = buttons
        .iter()
        .find_map(|(interaction, action)| match action {
            Action::Edit(edit) if *interaction != Interaction::None => {
                rows.choices().find(|it| *it == edit)
            }
            _ => None,
        });
    let preview = match editor
        .focus
        .and_then(|it| rows.choices().nth(it))
        .or(pointed_at)
    {
        Some(Edit::Put(cell, items)) => Some((*cell, items.clone())),
        _ => None,
    };
    if preview != editor.preview {
        editor.preview = preview;
        play.waker.wake();
    }
}

/// Among all the rows, of that one among those that can be chosen.
fn place(rows: &Rows, focus: Option<usize>) -> Option<usize> {
    (0..rows.0.len())
        .filter(|&it| rows.0[it].edit.is_some())
        .nth(focus?)
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Shown>)>,
    editor: Res<Editor>,
    rows: Res<Rows>,
) {
    let (entity, mut view) = node.into_inner();
    let in_view = rows
        .0
        .iter()
        .skip(editor.top as usize)
        .take(MOST_IN_VIEW)
        .cloned()
        .collect();
    let focus = place(&rows, editor.focus).map(|it| it - editor.top as usize);
    let shown = (
        editor.is_drawing().then(|| editor.page.clone()),
        in_view,
        focus,
    );
    view.show(
        commands.entity(entity),
        shown,
        |parent, (page, rows, focus)| {
            parent
                .spawn(Node {
                    flex_wrap: FlexWrap::Wrap,
                    flex_shrink: 0.0,
                    ..ui::row(1)
                })
                .with_children(|parent| {
                    for (_, edit, name) in keys::PAGES {
                        let is_chosen = page.clone().map(Edit::Show) == Some(edit.clone());
                        ui::choice(
                            parent,
                            is_chosen,
                            edit.into(),
                            ui::label(name, palette::TEXT),
                        );
                    }
                });
            for (place, row) in rows.iter().enumerate() {
                let words = (
                    ui::text(printable(&row.words), palette::of(row.tone)),
                    TextLayout::linebreak(LineBreak::WordOrCharacter),
                );
                match row.edit.clone() {
                    Some(edit) => {
                        let mut button =
                            ui::choice(parent, *focus == Some(place), edit.into(), words);
                        button.insert(BorderColor::all(palette::EDGE));
                    }
                    None => {
                        _ = parent.spawn((
                            Node {
                                padding: UiRect::left(px(4)),
                                flex_shrink: 0.0,
                                ..default()
                            },
                            children![words],
                        ))
                    }
                }
            }
        },
    );
}
