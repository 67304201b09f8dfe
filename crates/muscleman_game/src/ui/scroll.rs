//! Nodes that scroll, by wheel, by finger or by their scrollbar.

use bevy::{prelude::*, ui::FocusPolicy};

use super::{area, palette};
use crate::{frame::Phase, press::Gesture};

/// The width of a scrollbar, in pixels of the font.
const BAR_WIDTH: f32 = 3.0;
const SHORTEST_BAR: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.add_observer(add_bar).add_systems(
        Update,
        (scroll, place_bars)
            .chain()
            .after(Phase::Act)
            .before(Phase::Show),
    );
}

/// A node that scrolls, with the axis that it scrolls along.
#[derive(Component)]
struct Scrolling(Vec2);

/// A node that is to be scrolled into view.
#[derive(Component)]
pub struct Reveal;

/// The scrollbar of that node. It is not a child, since a child would scroll with the content.
#[derive(Component)]
#[relationship(relationship_target = Scrollbar)]
struct ScrollbarOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = ScrollbarOf, linked_spawn)]
struct Scrollbar(Entity);

/// A node in a column that scrolls what doesn't fit. It `fills` the room that is left, or takes what it needs.
pub fn scrolling(node: Node, fills: bool) -> impl Bundle {
    let node = Node {
        flex_grow: 1.0,
        flex_basis: if fills { px(0) } else { Val::Auto },
        min_height: px(0),
        padding: node.padding.with_right(px(BAR_WIDTH + 1.0)),
        overflow: Overflow::scroll_y(),
        ..node
    };
    (Scrolling(Vec2::Y), node)
}

/// A row that scrolls sideways.
pub fn strip(node: Node) -> impl Bundle {
    let node = Node {
        min_width: px(0),
        padding: UiRect::bottom(px(BAR_WIDTH + 1.0)),
        overflow: Overflow::scroll_x(),
        ..node
    };
    (Scrolling(Vec2::X), node)
}

fn add_bar(added: On<Add, Scrolling>, mut commands: Commands) {
    commands.spawn((
        ScrollbarOf(added.entity),
        Node {
            display: Display::None,
            ..default()
        },
        palette::Fill(palette::FAINT),
        GlobalZIndex(1),
        Interaction::None,
        FocusPolicy::Block,
    ));
}

fn scroll(
    mut commands: Commands,
    (mut gestures, mut pointer_moves): (MessageReader<Gesture>, MessageReader<CursorMoved>),
    mut lists: Query<(
        Entity,
        &Scrolling,
        &Scrollbar,
        &ComputedNode,
        &UiGlobalTransform,
        &mut ScrollPosition,
    )>,
    revealed: Query<(Entity, &ComputedNode, &UiGlobalTransform), With<Reveal>>,
    (parents, bars): (Query<&ChildOf>, Query<&Interaction>),
    window: Single<&Window>,
) {
    let gestures: Vec<_> = gestures.read().collect();
    let moved: Vec2 = pointer_moves.read().filter_map(|moved| moved.delta).sum();
    for (list, &Scrolling(axis), &Scrollbar(bar), node, place, mut scroll) in &mut lists {
        if node.is_empty() {
            continue;
        }
        let frame = area(node, place);
        let mut by: Vec2 = gestures
            .iter()
            .filter_map(|gesture| gesture.scrolls(frame))
            .sum();
        if bars.get(bar) == Ok(&Interaction::Pressed) {
            by += moved * window.scale_factor() * node.content_size() / node.size();
        }
        for (entity, node, place) in &revealed {
            if !node.is_empty()
                && parents
                    .iter_ancestors(entity)
                    .any(|ancestor| ancestor == list)
            {
                let item = area(node, place);
                by +=
                    (item.max - frame.max).max(Vec2::ZERO) + (item.min - frame.min).min(Vec2::ZERO);
                commands.entity(entity).try_remove::<Reveal>();
            }
        }
        let hidden = (node.content_size() - node.size()) * node.inverse_scale_factor();
        scroll.0 = (scroll.0 + by * node.inverse_scale_factor())
            .min(hidden)
            .max(Vec2::ZERO)
            * axis;
    }
}

fn place_bars(
    lists: Query<(
        &Scrolling,
        &Scrollbar,
        &ComputedNode,
        &UiGlobalTransform,
        &ScrollPosition,
    )>,
    mut bars: Query<&mut Node>,
) {
    for (&Scrolling(axis), &Scrollbar(bar), node, place, scroll) in &lists {
        let scale = node.inverse_scale_factor();
        let (seen, whole) = (
            node.size().dot(axis) * scale,
            node.content_size().dot(axis) * scale,
        );
        let mut wanted = Node {
            display: Display::None,
            ..default()
        };
        if seen > SHORTEST_BAR && whole > seen + 1.0 {
            let length = (seen * seen / whole).max(SHORTEST_BAR);
            let rest = (seen - length) * (1.0 - scroll.dot(axis) / (whole - seen));
            let size = axis * length + axis.yx() * BAR_WIDTH;
            let corner = area(node, place).max * scale - axis * rest - size;
            wanted = super::widgets::placed(corner, size);
        }
        if let Ok(mut node) = bars.get_mut(bar) {
            node.set_if_neq(wanted);
        }
    }
}
