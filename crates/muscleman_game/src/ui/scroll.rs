//! Nodes that scroll, by wheel or by finger.

use bevy::prelude::*;

use super::{
    area,
    menu::{Focus, MenuItem},
};
use crate::{Phase, gesture::Gesture};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, scroll.after(Phase::Act).before(Phase::Show));
}

#[derive(Component)]
struct Scrolling;

/// A node in a column that scrolls what doesn't fit. It `fills` the room that is left, or takes what it needs.
pub fn scrolling(node: Node, fills: bool) -> impl Bundle {
    let node = Node {
        flex_grow: 1.0,
        flex_basis: if fills { px(0) } else { Val::Auto },
        min_height: px(0),
        overflow: Overflow::scroll_y(),
        ..node
    };
    (Scrolling, node)
}

fn scroll(
    mut gestures: MessageReader<Gesture>,
    mut lists: Query<
        (
            Entity,
            &ComputedNode,
            &UiGlobalTransform,
            &mut ScrollPosition,
        ),
        With<Scrolling>,
    >,
    items: Query<(&MenuItem, &ChildOf, &ComputedNode, &UiGlobalTransform)>,
    focus: Res<Focus>,
) {
    let gestures: Vec<_> = gestures.read().collect();
    for (entity, node, place, mut scroll) in lists.iter_mut().filter(|it| !it.1.is_empty()) {
        let frame = area(node, place);
        let mut by: f32 = gestures.iter().filter_map(|it| it.scrolls(frame)).sum();
        let mut focused = items
            .iter()
            .filter(|it| it.0.0 == focus.0 && it.1.0 == entity);
        if let Some((.., item, place)) = focused.next().filter(|_| focus.is_changed()) {
            let item = area(item, place);
            by += (item.max.y - frame.max.y).max(0.0) + (item.min.y - frame.min.y).min(0.0);
        }
        let hidden = (node.content_size() - node.size()).y * node.inverse_scale_factor();
        scroll.y = (scroll.y + by * node.inverse_scale_factor())
            .min(hidden)
            .max(0.0);
    }
}
