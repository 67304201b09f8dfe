//! What is drawn over the draft: the cursor, routes, locks, and what the solver has found.

use bevy::prelude::*;
use muscleman_core::Pos;
use muscleman_play::Tone;
use muscleman_presenter::{Playback, Skin};

use super::Editor;
use crate::{
    Phase, Screen,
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
    app.add_systems(Update, show.in_set(Phase::Show));
}

fn marks(editor: &Editor, playback: &Playback) -> Vec<Mark> {
    let (draft, hand) = (editor.workshop.draft(), &editor.hand);
    // The cells outside the walls have no floor.
    let mut marks = vec![Patch(
        rect((Pos::default(), draft.size())),
        palette::PANEL,
        -1.0,
    )];
    marks.extend(routes(playback.picture()));
    for &at in draft.locked() {
        let corner = Rect::from_center_size(cell(at).max - 3.0, Vec2::splat(4.0));
        marks.extend([
            Patch(cell(at), Color::BLACK.with_alpha(0.45), OVER),
            Patch(corner, palette::KEYCAP, OVER),
        ]);
    }
    for finding in editor
        .workshop
        .verdict()
        .findings
        .iter()
        .filter(|_| editor.preview.is_none())
    {
        for &at in &finding.cells {
            match finding.tone {
                Tone::Faint => marks.extend(frame(cell(at).inflate(-5.0), palette::EDGE)),
                _ => marks.extend(frame(cell(at).inflate(-1.0), palette::GOLD)),
            }
        }
    }
    marks.extend(
        hand.selection
            .map(|it| Patch(rect(it), palette::TEXT.with_alpha(0.15), OVER)),
    );
    let frames = [
        (editor.hover.map(cell), palette::FAINT.with_alpha(0.6)),
        (Some(cell(hand.cursor).inflate(1.0)), palette::BACKGROUND),
        (Some(cell(hand.cursor)), palette::TEXT),
        (hand.selection.map(rect), palette::TEXT),
        (
            hand.anchor
                .or(editor.preview.as_ref().map(|it| it.0))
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
    editor: Option<Res<Editor>>,
    (screen, playback, skin): (Res<State<Screen>>, Res<Playback>, Res<Skin>),
) {
    let editor = editor.filter(|it| *screen == Screen::Edit && it.is_drawing());
    marks::show(
        &mut commands,
        layer,
        &skin,
        editor.map_or(Vec::new(), |it| marks(&it, &playback)),
    );
}
