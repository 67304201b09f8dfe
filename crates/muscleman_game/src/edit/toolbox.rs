//! The brushes and the tools, beside the board.

use bevy::prelude::*;
use muscleman_core::{Item, Pos, Size};
use muscleman_level::Draft;
use muscleman_play::Play;
use muscleman_presenter::Skin;

use super::{
    Edit, Editor,
    hand::{Brush, Tool, Touch},
    is_open, keys,
};
use crate::{
    Phase,
    hands::Hands,
    settings::Settings,
    ui::{self, Shape, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Phase::Show).run_if(is_open()));
}

/// What is in hand, while the draft is being drawn.
type Shown = Option<(Tool, Brush)>;

pub fn node(shape: Shape) -> impl Bundle {
    let list = (
        View::<Shown>::new(),
        ui::scrolling(ui::column(2), shape != Shape::Upright),
    );
    (
        Node {
            flex_shrink: 0.0,
            ..ui::column(0)
        },
        BackgroundColor(palette::PANEL),
        children![list],
    )
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Shown>)>,
    editor: Res<Editor>,
    play: Res<Play>,
    (skin, shape, settings): (Res<Skin>, Res<Shape>, Res<Settings>),
) {
    let ((entity, mut view), hand) = (node.into_inner(), &editor.hand);
    let shown = editor.is_drawing().then(|| (hand.tool, hand.brush.clone()));
    view.show(commands.entity(entity), shown, |parent, shown| {
        let Some((tool, in_hand)) = shown else { return };
        // A game with many kinds gets a wider box, not a longer one.
        let columns = hand.brushes.len().div_ceil(6).max(4);
        let shelf = Node {
            width: if *shape == Shape::Upright {
                Val::Auto
            } else {
                px(columns * 20)
            },
            flex_shrink: 0.0,
            margin: UiRect::all(px(2)),
            flex_wrap: FlexWrap::Wrap,
            ..default()
        };
        parent.spawn(shelf.clone()).with_children(|parent| {
            for (place, brush) in hand.brushes.iter().enumerate() {
                let picture = ui::picture(&skin, sample(&play, brush), 16.0);
                let mut button = ui::choice(
                    parent,
                    brush == in_hand,
                    Touch::Brush(place).into(),
                    picture,
                );
                button.insert(Node {
                    padding: UiRect::all(px(2)),
                    ..default()
                });
            }
        });
        let is_keyed = *shape == Shape::Roomy && settings.hands != Hands::Touch;
        let list = match is_keyed {
            true => Node {
                flex_direction: FlexDirection::Column,
                ..shelf
            },
            false => Node {
                column_gap: px(1),
                row_gap: px(1),
                ..shelf
            },
        };
        parent.spawn(list).with_children(|parent| {
            for (key, edit, name) in keys::TOOLS {
                let is_chosen = edit == Edit::Touch(Touch::Tool(*tool));
                if is_keyed {
                    ui::choice(parent, is_chosen, edit.into(), ui::key_tip(key, name))
                        .insert(Node::default());
                } else {
                    ui::choice(
                        parent,
                        is_chosen,
                        edit.into(),
                        ui::label(name, palette::TEXT),
                    );
                }
            }
        });
    });
}

/// A board with just that on it.
fn sample(play: &Play, brush: &Brush) -> muscleman_core::Picture {
    let (size, items) = match brush {
        Brush::Floor => (Size::ONE, Vec::new()),
        Brush::Item(item @ Item::BigCrate(size)) => (*size, vec![item.clone()]),
        Brush::Player(item) | Brush::Item(item) => (Size::ONE, vec![item.clone()]),
    };
    let mut draft = Draft::new(&play.library.game.reader(), size);
    draft.set(size.cells(Pos::default()).map(|it| (it, Vec::new())));
    draft.set([(Pos::default(), items)]);
    draft.picture()
}
