//! What is drawn over the draft: the cursor, routes, locks, and what the solver has found.

use bevy::prelude::*;
use muscleman_core::{Pos, Size, Tags};
use muscleman_play::Tone;
use muscleman_presenter::{CELL, Playback, cell_center};

use super::{Editor, hand::Area};
use crate::{
    Phase, Screen,
    ui::{View, palette},
};

const DEPTH: f32 = 42.0;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn((
        View::<Vec<Mark>>::new(),
        Transform::default(),
        Visibility::default(),
    ));
    app.add_systems(Update, show.in_set(Phase::Show));
}

/// A coloured rectangle, at a depth.
type Mark = (Rect, Color, f32);

fn rect((corner, size): Area) -> Rect {
    let top_left = cell_center(corner) + Vec2::new(-CELL, CELL) / 2.0;
    Rect::from_corners(
        top_left,
        top_left + Vec2::new(size.width.into(), -f32::from(size.height)) * CELL,
    )
}

fn cell(at: Pos) -> Rect {
    rect((at, Size::ONE))
}

fn frame(rect: Rect, color: Color) -> [Mark; 4] {
    let (Rect { min, max }, inner) = (rect, rect.inflate(-1.0));
    let sides = [
        Rect::new(min.x, min.y, max.x, inner.min.y),
        Rect::new(min.x, inner.max.y, max.x, max.y),
        Rect::new(min.x, inner.min.y, inner.min.x, inner.max.y),
        Rect::new(inner.max.x, inner.min.y, max.x, inner.max.y),
    ];
    sides.map(|it| (it, color, DEPTH))
}

fn marks(editor: &Editor, playback: &Playback) -> Vec<Mark> {
    let (draft, hand) = (editor.workshop.draft(), &editor.hand);
    // The cells outside the walls have no floor.
    let mut marks = vec![(rect((Pos::default(), draft.size())), palette::PANEL, -1.0)];
    for patrol in playback.picture().tagged(Tags::PATROL) {
        let mut at = patrol.pos;
        for step in patrol.route.iter().flat_map(|it| it.moves()) {
            let from = cell_center(at);
            at = step.map_or(at, |dir| at + dir);
            let width = if step.is_some() { 1.0 } else { 2.0 };
            marks.push((
                Rect::from_corners(from, cell_center(at)).inflate(width),
                palette::ACCENT,
                9.0,
            ));
        }
    }
    for &at in draft.locked() {
        let corner = Rect::from_center_size(cell(at).max - 3.0, Vec2::splat(4.0));
        marks.extend([
            (cell(at), Color::BLACK.with_alpha(0.45), DEPTH),
            (corner, palette::KEYCAP, DEPTH),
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
            .map(|it| (rect(it), palette::TEXT.with_alpha(0.15), DEPTH)),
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
    node: Single<(Entity, &mut View<Vec<Mark>>)>,
    editor: Option<Res<Editor>>,
    (screen, playback): (Res<State<Screen>>, Res<Playback>),
) {
    let (entity, mut view) = node.into_inner();
    let editor = editor.filter(|it| *screen == Screen::Edit && it.is_drawing());
    let marks = editor.map_or(Vec::new(), |it| marks(&it, &playback));
    view.show(commands.entity(entity), marks, |parent, marks| {
        for (place, (rect, color, depth)) in marks.iter().enumerate() {
            let at = rect
                .center()
                .extend(depth + 0.5 * place as f32 / marks.len() as f32);
            parent.spawn((
                Sprite::from_color(*color, rect.size()),
                Transform::from_translation(at),
            ));
        }
    });
}
