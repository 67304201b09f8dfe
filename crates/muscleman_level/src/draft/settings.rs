//! The arguments of what is in a cell, as choices to step through.

use muscleman_core::{
    Catalog, Dir, Item, Kind, KindInfo, Pos, Size, StandardRules, Tags, Thing, Turn,
};

use super::Draft;

/// One argument of a thing, such as the way that a conveyor runs or what is in a box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The name of the setting, such as `facing`.
    pub name: &'static str,
    /// The present value, as text.
    pub value: String,
}

/// A setting, and what stepping it would do.
struct Choice {
    setting: Setting,
    /// The index of the setting's item in its cell.
    place: usize,
    /// The thing with the setting's previous value.
    previous: Thing,
    /// The thing with the setting's next value.
    next: Thing,
}

impl Draft {
    /// The settings of what a cell holds, from the top down.
    pub fn settings(&self, at: Pos) -> Vec<Setting> {
        self.choices(at)
            .into_iter()
            .map(|choice| choice.setting)
            .collect()
    }

    /// Steps a setting to its next value, or to the one before. `setting` is an index into the cell's
    /// [`settings`](Self::settings).
    pub fn adjust(&mut self, at: Pos, setting: usize, forward: bool) {
        if let Some(choice) = self.choices(at).get(setting) {
            let thing = if forward {
                &choice.next
            } else {
                &choice.previous
            };
            self.replace(at, choice.place, thing);
        }
    }

    fn choices(&self, at: Pos) -> Vec<Choice> {
        let (catalog, mut choices) = (self.origin.reader.catalog(), Vec::new());
        for (place, item) in self.cell(at).iter().enumerate().rev() {
            let thing = self.thing(item);
            let mut offer = |name, value: String, step: &dyn Fn(&mut Thing, i64)| {
                let [previous, next] = [-1, 1].map(|by| {
                    let mut thing = thing.clone();
                    step(&mut thing, by);
                    thing
                });
                choices.push(Choice {
                    setting: Setting { name, value },
                    place,
                    previous,
                    next,
                });
            };
            match (thing.kind, thing.facing) {
                (Kind::Player | Kind::Conveyor, Some(dir)) => {
                    offer("facing", format!("{dir:?}"), &|thing, by| {
                        thing.facing =
                            Some(dir.turned(if by > 0 { Turn::Right } else { Turn::Left }));
                    })
                }
                (Kind::Box | Kind::Nut, _) if contents(catalog).len() > 1 => {
                    let (all, now) = (contents(catalog), thing.contains);
                    let index = all.iter().position(|&inside| inside == now).unwrap_or(0) as i64;
                    let name = now.map_or("nothing", Kind::name);
                    offer("contains", name.into(), &|container, by| {
                        container.contains =
                            all[(index + by).rem_euclid(all.len() as i64) as usize];
                    });
                }
                (Kind::BigCrate, _) => {
                    let stepped = |side: u16, by: i64| {
                        (i64::from(side) + by).clamp(1, i64::from(Size::MAX.width)) as u16
                    };
                    offer("width", thing.size.width.to_string(), &|thing, by| {
                        thing.size.width = stepped(thing.size.width, by)
                    });
                    offer("height", thing.size.height.to_string(), &|thing, by| {
                        thing.size.height = stepped(thing.size.height, by)
                    });
                }
                _ => {}
            }
            let own = catalog.kind(thing.kind).map(|kind| (catalog, kind));
            for (game, &variable) in own
                .iter()
                .flat_map(|(game, kind)| kind.variables.iter().map(move |place| (game, place)))
                // Joins are made in play.
                .filter(|&(game, &place)| game.place_of(Catalog::JOINS.untyped()) != Some(place))
            {
                let (range, code) = (
                    game.range(variable),
                    game.code(variable, &thing.values).unwrap_or(0),
                );
                let (low, high) = (i64::from(*range.start()), i64::from(*range.end()));
                offer(
                    game.variables[variable].name(),
                    game.value(variable, code).to_string(),
                    &|thing, by| {
                        let code = low + (i64::from(code) + by - low).rem_euclid(high - low + 1);
                        thing.values.extend([game.entry(variable, code as i32)]);
                    },
                );
            }
        }
        choices
    }

    /// Makes the item in that place of a cell the one that makes `thing`.
    pub(super) fn replace(&mut self, at: Pos, place: usize, thing: &Thing) {
        let mut items = self.cell(at).to_vec();
        if self.thing(&items[place]) != *thing {
            items[place] = self.item_of(thing);
            self.set([(at, items)]);
        }
    }

    /// The plainest item that makes `thing`, which is at (0, 0).
    pub(super) fn item_of(&self, thing: &Thing) -> Item {
        let (kind, channel) = (thing.kind, thing.channel.clone());
        let catalog = self.origin.reader.catalog();
        if let Some((game, own)) = catalog.kind(kind).map(|own| (catalog, own)) {
            let signs = own.signs.iter().filter_map(|sign| game.item_of(sign.glyph));
            let mut plain = signs.chain([own.kind.into()]);
            return plain
                .find(|item| self.thing(item) == *thing)
                .unwrap_or_else(|| game.own_item(own, channel.as_deref(), &thing.values));
        }
        match (kind, thing.facing, thing.contains, channel) {
            (Kind::Player, Some(dir), ..) if dir != Dir::Down => Item::PlayerFacing(dir),
            (Kind::Conveyor, Some(dir), ..) => Item::Conveyor(dir),
            (Kind::Box, _, Some(content), _) => Item::BoxWith(content),
            (Kind::Nut, _, Some(content), _) => Item::NutWith(content),
            (Kind::Plate, .., Some(channel)) => Item::Plate(channel),
            (Kind::Door, .., Some(channel)) => Item::Door(channel),
            (Kind::LatchDoor, .., Some(channel)) => Item::LatchDoor(channel),
            (Kind::BigCrate, ..) => Item::BigCrate(thing.size),
            _ => thing.route.clone().map_or(kind.into(), Item::Patrol),
        }
    }
}

/// What a container can hold: `None` for nothing, and then each kind.
fn contents(catalog: &Catalog) -> Vec<Option<Kind>> {
    let is_loose_piece = |own: &&KindInfo| own.tags.contains(Tags::PUSHABLE) && own.body.is_none();
    let own = (catalog.kinds.iter().filter(is_loose_piece)).map(|own| own.kind);
    // Only a swing, or a rule of the game's own, opens a container.
    let can_open = catalog.standard.contains(StandardRules::SWING) || catalog.has_own_rules;
    let built_in = (Kind::CONTENTS.into_iter().rev())
        .filter(|&kind| can_open && catalog.allows(kind) && catalog.kind(kind).is_none());
    [None]
        .into_iter()
        .chain(built_in.chain(own).map(Some))
        .collect()
}
