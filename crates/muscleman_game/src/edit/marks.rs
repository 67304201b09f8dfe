//! What is drawn over the draft: the cursor, routes, locks, and what the solver has found.

use bevy::prelude::*;
use muscleman_core::{Need, Pos};
use muscleman_presenter::{Playback, Skin, cell_center};

use crate::{
    action::Page,
    edit::{Editor, panel::Rows, swatch::Swatch},
    frame::{Phase, Screen},
    ui::{
        marks::{
            self, Layer,
            Mark::{self, Patch},
            OVER, cell, frame, rect, routes,
        },
        palette,
    },
};

#[derive(Component)]
struct DraftMarks;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn(marks::layer(DraftMarks));
    app.add_systems(Update, show.after(Phase::Show));
}

/// The marks for what the panel's current page is about.
fn page_marks(editor: &Editor, rows: &Rows) -> Vec<Mark> {
    let areas = |ideas: &[Need]| {
        let corners = ideas
            .iter()
            .flat_map(Need::uses)
            .filter_map(|mechanic_use| mechanic_use.within);
        corners
            .flat_map(|(one, other)| {
                frame(
                    cell(one).union(cell(other)).inflate(-1.0),
                    Swatch::Idea.color(),
                )
            })
            .collect()
    };
    let mut marks = Vec::new();
    match &editor.page {
        _ if editor.preview.is_some() => {}
        Page::Needs => marks = areas(&editor.session.draft().needs()),
        Page::Idea(idea) => marks = areas(std::slice::from_ref(idea)),
        Page::Suggest => {
            let letter = |(at, letter): (Pos, char)| {
                Mark::Letter(letter.into(), palette::GOOD, cell_center(at))
            };
            marks.extend(rows.lettered().into_iter().map(letter));
        }
        _ => {
            for finding in &editor.session.verdict().findings {
                let swatch = Swatch::of(finding.tone);
                let inset = if swatch == Swatch::Idle { 5.0 } else { 1.0 };
                marks.extend(
                    finding
                        .cells
                        .iter()
                        .flat_map(|&at| frame(cell(at).inflate(-inset), swatch.color())),
                );
            }
        }
    }
    marks
}

fn marks(editor: &Editor, playback: &Playback, rows: &Rows) -> Vec<Mark> {
    let (draft, tools) = (editor.session.draft(), &editor.tools);
    // A backdrop shows the draft's extent, as the cells outside the walls have no floor.
    let mut marks = vec![Patch(
        rect((Pos::default(), draft.size())),
        palette::PANEL,
        -1.0,
    )];
    marks.extend(routes(playback.picture()));
    for &at in draft.locked() {
        let corner = Rect::from_center_size(cell(at).max - 3.0, Vec2::splat(4.0));
        marks.extend([
            Patch(
                cell(at),
                palette::Shade::Fixed(Color::BLACK).with_alpha(0.45),
                OVER,
            ),
            Patch(corner, Swatch::Lock.color(), OVER),
        ]);
    }
    marks.extend(page_marks(editor, rows));
    marks.extend(
        tools
            .selection
            .map(|area| Patch(rect(area), palette::TEXT.with_alpha(0.15), OVER)),
    );
    let frames = [
        (editor.hover.map(cell), palette::FAINT.with_alpha(0.6)),
        (Some(cell(tools.cursor).inflate(1.0)), palette::BACKGROUND),
        (Some(cell(tools.cursor)), palette::TEXT),
        (tools.selection.map(rect), palette::TEXT),
        (
            tools
                .anchor
                .or(editor.preview.as_ref().map(|&(at, _)| at))
                .map(cell),
            palette::GOOD,
        ),
    ];
    marks.extend(
        frames
            .into_iter()
            .filter_map(|(rect, color)| Some(frame(rect?, color)))
            .flatten(),
    );
    marks
}

fn show(
    mut commands: Commands,
    layer: Layer<DraftMarks>,
    (editor, rows): (Option<Res<Editor>>, Res<Rows>),
    (screen, playback, skin): (Res<State<Screen>>, Res<Playback>, Res<Skin>),
) {
    let editor = editor.filter(|editor| *screen == Screen::Edit && editor.is_drawing());
    marks::show(
        &mut commands,
        layer,
        &skin,
        editor.map_or(Vec::new(), |editor| marks(&editor, &playback, &rows)),
    );
}
