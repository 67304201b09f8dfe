//! What the signs on a board mean.

use std::collections::BTreeMap;

use muscleman_core::{Event, Kind, Picture, Tags, Thing};

use super::{
    board::Board,
    text::{Line, Style},
};

/// One entry for each sort of thing in `start` and all that can come of it, occupants first. It
/// holds for the whole game, so the board never shifts to make room for it.
pub fn legend(start: &Picture, board: &Board) -> Vec<Line> {
    let mut sorts = Sorts::default();
    let things = start.things.iter().filter(|thing| thing.kind != Kind::Wall);
    things.for_each(|thing| sorts.add(thing));

    for mut thing in sorts.0.values().cloned().collect::<Vec<_>>() {
        let (entity, at) = (thing.id, thing.pos);
        if let Some(content) = thing.contains {
            sorts.add_like(&thing, content.kind());
        } else if thing.tags.contains(Tags::DOOR) {
            thing.apply(&Event::DoorOpened { entity, at });
            sorts.add(&thing);
        }
    }
    if let Some(half) = sorts.find(&Kind::KeyHalf) {
        sorts.add_like(&half, Kind::Key);
    }
    if let Some(water) = sorts.find(&Kind::HeavyBox).and(sorts.find(&Kind::Water)) {
        sorts.add_like(&water, Kind::Bridge);
    }

    let mut names = Vec::new();
    (sorts.0.values().map(|thing| board.look(thing, thing.pos)))
        .filter(|(_, name)| {
            let is_new = !names.contains(name);
            names.push(name);
            is_new
        })
        .map(|(look, name)| (look.after(Line::default())).with(Style::PLAIN, &format!(" {name}")))
        .collect()
}

/// The first thing of each sort, in the legend's order.
#[derive(Default)]
struct Sorts(BTreeMap<(bool, Kind, Option<Kind>, Option<bool>), Thing>);

impl Sorts {
    fn add(&mut self, thing: &Thing) {
        let (is_terrain, inside) = (
            !thing.tags.is_occupant(),
            thing.contains.map(|it| it.kind()),
        );
        let sort = (is_terrain, thing.kind.clone(), inside, thing.is_open());
        self.0.entry(sort).or_insert_with(|| thing.clone());
    }

    fn add_like(&mut self, origin: &Thing, kind: Kind) {
        self.add(&Thing::new(origin.id, &kind.into(), origin.pos));
    }

    fn find(&self, kind: &Kind) -> Option<Thing> {
        self.0.values().find(|thing| thing.kind == *kind).cloned()
    }
}
