//! Putting things in cells as a designer means it, and wiring them.

use muscleman_core::{Catalog, Dir, Input, Item, Kind, Layer, Name, Pos, Tags, Thing};

use super::Draft;

const WIRED: Tags = Tags::PLATE.union(Tags::DOOR);

/// Where in a cell an item lies, from the floor up. Painting replaces what lies in the same place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Ground,
    GoalOrExit,
    Layer(u8),
    /// Stackable kinds lie on each other.
    Stack(Kind),
    Occupant,
}

fn place_of(game: &Catalog, item: &Item) -> Place {
    let thing = game.sample(item);
    match game.layer_of(thing.kind, thing.tags) {
        Some(Layer::Occupants) => Place::Occupant,
        Some(Layer::Numbered(number)) => Place::Layer(number),
        None => Place::Stack(thing.kind),
        _ if thing.tags.intersects(Tags::GOAL | Tags::EXIT) => Place::GoalOrExit,
        _ => Place::Ground,
    }
}

fn can_share(game: &Catalog, one: &Item, other: &Item) -> bool {
    let mut both = [one, other].map(|item| (place_of(game, item), game.sample(item).tags));
    both.sort_unstable();
    let [(low_place, low), (high_place, high)] = both;
    match high_place {
        _ if low_place == high_place => false,
        Place::Occupant => low.admits_at_load(high),
        _ => !low.is_hard() || low.intersects(Tags::DOOR | Tags::LOCK),
    }
}

impl Draft {
    /// One item of each kind to paint with: each glyph of the game's own kinds, and then the built-in ones.
    pub fn brushes(&self) -> Vec<Item> {
        let (catalog, mut brushes) = (self.origin.reader.catalog(), Vec::new());
        for kind in &catalog.kinds {
            match &kind.signs[..] {
                // A kind without a sentence is one that only the rules draw, such as a beam.
                _ if kind.sentence.is_empty()
                    && kind.tags.is_empty()
                    && kind.variables.is_empty() => {}
                [] => brushes.push(kind.kind.into()),
                signs => {
                    brushes.extend(signs.iter().filter_map(|sign| catalog.item_of(sign.glyph)))
                }
            }
        }
        let built_in = catalog.built_in.iter();
        brushes.extend(
            built_in
                .filter(|item| catalog.kind(item.kind()).is_none())
                .cloned(),
        );
        brushes
    }

    /// Puts `item` in each cell, replacing whatever can't share a cell with it: a box goes onto a goal,
    /// and a wall clears everything. A cell that already has an equal item is left alone.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Pos>, item: &Item) {
        self.paint_cells(Vec::from_iter(cells), item);
    }

    fn paint_cells(&mut self, cells: Vec<Pos>, item: &Item) {
        let game = self.origin.reader.catalog();
        let painted = cells
            .into_iter()
            .filter(|&at| !self.cell(at).contains(item))
            .map(|at| {
                let mut items = self.cell(at).to_vec();
                items.retain(|other| can_share(game, other, item));
                items.push(item.clone());
                items.sort_by_key(|item| place_of(game, item));
                (at, items)
            });
        let painted: Vec<_> = painted.collect();
        self.set(painted);
    }

    /// Takes the topmost item out of each cell.
    pub fn erase(&mut self, cells: impl IntoIterator<Item = Pos>) {
        let erased = cells.into_iter().filter_map(|at| {
            let (at, place) = self.topmost(at)?;
            let mut items = self.cell(at).to_vec();
            items.remove(place);
            Some((at, items))
        });
        let erased: Vec<_> = erased.collect();
        self.set(erased);
    }

    /// The item that is seen at `at`, as the cell that holds it and its index there. A big crate is held
    /// by its top left cell.
    pub fn topmost(&self, at: Pos) -> Option<(Pos, usize)> {
        let is_crate = |item: &Item| matches!(item, Item::BigCrate(_));
        let covers = |&(corner, item): &(Pos, &Item)| matches!(item, Item::BigCrate(size) if size.contains(at - corner));
        let is_occupied = self
            .cell(at)
            .iter()
            .any(|item| self.thing(item).tags.is_occupant());
        let may_be_covered = !is_occupied && self.level.map.distinct_items().any(is_crate);
        let at = may_be_covered
            .then(|| self.level.items().find(covers))
            .flatten()
            .map_or(at, |(corner, _)| corner);
        let places = 0..self.cell(at).len();
        Some((
            at,
            places.max_by_key(|&place| self.thing(&self.cell(at)[place]).layer())?,
        ))
    }

    /// The things that have any of `tags`, each in its cell.
    pub fn things(&self, tags: Tags) -> impl Iterator<Item = Thing> {
        let game = self.origin.reader.catalog();
        let items = self
            .level
            .items()
            .filter(move |(_, item)| game.sample(item).tags.intersects(tags));
        items.map(move |(at, item)| {
            let mut thing = game.sample(item);
            thing.pos = at;
            thing
        })
    }

    /// Gives a plate or a door that is about to be painted at `at` the channel that it is probably meant
    /// for. That is the channel of the nearest plate or door that lacks its counterpart, or that is
    /// adjacent and of the same kind; failing both, it is an unused channel. Any other item is returned
    /// unchanged.
    pub fn wired_for(&self, at: Pos, item: &Item) -> Item {
        let (mut thing, wired): (_, Vec<_>) = (self.thing(item), self.things(WIRED).collect());
        if !thing.tags.intersects(WIRED) {
            return item.clone();
        }
        let distance = |other: &&Thing| other.pos.x.abs_diff(at.x) + other.pos.y.abs_diff(at.y);
        let has = |role| {
            let having = wired.iter().filter(|other| other.tags.contains(role));
            having
                .map(|other| &other.channel)
                .collect::<rustc_hash::FxHashSet<_>>()
        };
        let (plates, doors) = (has(Tags::PLATE), has(Tags::DOOR));
        let is_meant = |other: &&Thing| {
            !plates.contains(&other.channel)
                || !doors.contains(&other.channel)
                || distance(other) <= 1 && other.kind == thing.kind
        };
        let nearest = wired.iter().filter(is_meant).min_by_key(distance);
        thing.channel = nearest
            .and_then(|other| other.channel.clone())
            .or_else(|| self.unused_channel());
        self.item_of(&thing)
    }

    /// Puts the plates or the doors of two cells on one channel, and says whether both cells have one.
    ///
    /// `to` joins the channel of `from`, unless that channel still lacks a plate or a door, when `from`
    /// joins `to` instead. If the two already share a channel with another plate and another door, they
    /// get a new one.
    pub fn link(&mut self, from: Pos, to: Pos) -> bool {
        let find = |at| {
            self.cell(at)
                .iter()
                .map(|item| self.thing(item))
                .enumerate()
                .find(|(_, thing)| thing.tags.intersects(WIRED))
        };
        let Some(((first, mut source), (second, mut target))) =
            find(from).zip(find(to).filter(|_| from != to))
        else {
            return false;
        };
        let count = |tags| {
            self.things(tags)
                .filter(|thing| thing.channel == source.channel)
                .count()
        };
        let channel = match (
            count(Tags::PLATE).min(count(Tags::DOOR)),
            source.channel == target.channel,
        ) {
            (0, _) => target.channel.clone(),
            (2.., true) => None,
            _ => source.channel.clone(),
        };
        source.channel = channel.or_else(|| self.unused_channel());
        target.channel.clone_from(&source.channel);
        self.replace(from, first, &source);
        self.replace(to, second, &target);
        true
    }

    fn unused_channel(&self) -> Option<Name> {
        let used: rustc_hash::FxHashSet<_> = self
            .things(WIRED)
            .filter_map(|thing| thing.channel)
            .collect();
        let names = ('a'..='z')
            .map(String::from)
            .chain((1..u32::MAX).map(|number| number.to_string()));
        names.map(Name::from).find(|name| !used.contains(name))
    }

    /// Sends the patrol at `patrol` through `stops`, across first and then up or down. A stop that is
    /// repeated is a pause. Unless the last is where it starts, it comes back the way that it went.
    pub fn set_route(&mut self, patrol: Pos, stops: &[Pos]) {
        let Some(place) = self
            .cell(patrol)
            .iter()
            .position(|item| item.kind() == Kind::Patrol)
        else {
            return;
        };
        let (mut at, mut steps) = (patrol, Vec::new());
        for &stop in stops.iter().filter(|&&stop| self.size().contains(stop)) {
            steps.extend((stop == at).then_some(None));
            while at != stop {
                let toward = |dir: &Dir| {
                    (stop.x - at.x) * dir.offset().x + (stop.y - at.y) * dir.offset().y > 0
                };
                steps.push(Dir::ALL.into_iter().rev().find(toward));
                at = steps.last().copied().flatten().map_or(stop, |dir| at + dir);
            }
        }
        let back = steps
            .iter()
            .rev()
            .flatten()
            .filter(|_| at != patrol)
            .map(|dir| Some(dir.opposite()));
        let letters = steps
            .iter()
            .copied()
            .chain(back)
            .map(|step| step.map_or(Input::Wait, Input::Move).letter());
        let mut thing = self.thing(&self.cell(patrol)[place]);
        thing.route = letters
            .collect::<String>()
            .parse()
            .or_else(|_| "w".parse())
            .ok();
        self.replace(patrol, place, &thing);
    }
}
