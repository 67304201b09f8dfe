//! Chance: a first board to start from, and changes to it.

use fastrand::Rng;
use muscleman_core::{Dir, Item, Kind, Mechanic, Need, Pos, Ruleset, Size, Tags};
use muscleman_level::{Draft, Level};

use super::changes::{Change, changeable, is_wall};

/// Only the sparest examples of a mechanic are used, as they have little else in them.
const SPAREST: usize = 4;

/// Unlike `Rng::choice`, it draws the same on a machine of any word size.
fn pick<'a, T>(rng: &mut Rng, all: &'a [T]) -> Option<&'a T> {
    all.get(rng.u32(..all.len().max(1) as u32) as usize)
}

fn things(level: &Level) -> impl Iterator<Item = &Item> {
    level
        .items()
        .map(|it| it.1)
        .filter(|it| it.kind() != Kind::Wall)
}

fn mechanics(level: &Level) -> Vec<Mechanic> {
    let uses = level.needs().iter().flat_map(Need::uses);
    uses.map(|deed| deed.mechanic.clone()).collect()
}

/// What a board is made of.
pub(super) struct Materials {
    /// What a new one starts with.
    items: Vec<Item>,
    changes: Vec<Change>,
}

impl Materials {
    /// Those of `draft`, and of an example of each mechanic that it needs. A blank draft gets the
    /// examples' rules and values too.
    pub fn choose(
        draft: &mut Draft,
        wanted: &Level,
        examples: &[Level],
        is_blank: bool,
        rng: &mut Rng,
    ) -> Self {
        let own: Vec<_> = examples
            .iter()
            .filter(|it| it.game() == wanted.game())
            .collect();
        let mut chosen: Vec<&Level> = Vec::new();
        let mut items: Vec<Item> = things(wanted).filter(|_| !is_blank).cloned().collect();
        let (mut others, catalog) = (Vec::new(), draft.picture().catalog);
        for mechanic in mechanics(wanted) {
            let mut fitting: Vec<_> = examples
                .iter()
                .filter(|example| mechanics(example).contains(&mechanic))
                .collect();
            fitting.sort_by_key(|it| {
                (
                    it.game() != wanted.game(),
                    mechanics(it).len(),
                    things(it).count(),
                )
            });
            fitting.truncate(SPAREST);
            let makings = catalog.mechanic(&mechanic).map(|info| &info.makings);
            match (
                pick(rng, &fitting),
                makings.filter(|makings| !makings.is_empty()),
            ) {
                (Some(example), _) => chosen.push(example),
                (None, Some(makings)) => items.extend(
                    makings
                        .iter()
                        .filter(|item| catalog.allows(item.kind()))
                        .cloned(),
                ),
                (None, None) => others = draft.brushes(),
            }
        }
        if is_blank && chosen.iter().all(|it| it.game() != wanted.game()) {
            chosen.splice(..0, pick(rng, &own).copied());
        }
        let is_player = |item: &Item| draft.thing(item).tags.contains(Tags::PLAYER);
        for example in &chosen {
            let (mut had, has_player) = (items.clone(), items.iter().any(is_player));
            for item in things(example).filter(|it| !has_player || !is_player(it)) {
                match had.iter().position(|it| it == item) {
                    Some(place) => _ = had.swap_remove(place),
                    None => items.push(item.clone()),
                }
            }
        }
        let named = wanted
            .needs()
            .iter()
            .flat_map(|need| need.uses())
            .filter_map(|it| it.on.clone());
        for kind in named.chain(
            [Kind::Player, Kind::Box, Kind::Goal]
                .into_iter()
                .filter(|_| chosen.is_empty() && is_blank),
        ) {
            if items.iter().all(|it| it.kind() != kind) {
                items.extend(draft.brushes().into_iter().find(|it| it.kind() == kind));
            }
        }
        if !items.iter().any(is_player) {
            items.extend(draft.brushes().into_iter().find(is_player));
        }
        if chosen.is_empty() {
            others.extend(
                draft
                    .brushes()
                    .into_iter()
                    .filter(|it| !it.kind().is_built_in()),
            );
        }
        if let Some(first) = chosen.first().filter(|_| is_blank) {
            first
                .values()
                .iter()
                .for_each(|(name, value)| _ = draft.set_field(name, &value.to_string()));
            if chosen.iter().all(|it| it.rules() == Ruleset::Classic) {
                _ = draft.set_field("rules", "Classic");
            }
        }
        Self {
            changes: Change::all(items.iter().cloned().chain(others)),
            items,
        }
    }

    /// Strews walls and the items over an empty room, the likes of an item often beside it.
    pub fn sketch(&self, room: &Draft, rng: &mut Rng) -> Draft {
        let (mut draft, mut last) = (room.clone(), None);
        let mut free: Vec<_> = room
            .size()
            .cells(Pos::default())
            .filter(|&it| !is_wall(room, it))
            .collect();
        let walls =
            free.len().saturating_sub(2 * self.items.len()) * rng.u32(25..60) as usize / 100;
        let wall = Item::Plain(Kind::Wall);
        for item in self.items.iter().chain(std::iter::repeat_n(&wall, walls)) {
            let is_beside = |at: &Pos| {
                last.is_some_and(|(cell, like)| like == item && at.dir_to(cell).is_some())
            };
            let beside: Vec<_> = free.iter().copied().filter(is_beside).collect();
            let cells = if beside.is_empty() || rng.u32(..3) == 0 {
                &free
            } else {
                &beside
            };
            if let Some(&cell) = pick(rng, cells) {
                draft.paint([cell], item);
                free.retain(|&it| it != cell);
                last = Some((cell, item));
            }
        }
        draft
    }

    /// `draft` with one change by chance, if that comes to one.
    pub fn change(&self, draft: &Draft, rng: &mut Rng) -> Option<Draft> {
        let cells = changeable(draft);
        let taken: Vec<_> = cells
            .iter()
            .copied()
            .filter(|&it| !is_wall(draft, it) && !draft.cell(it).is_empty())
            .collect();
        let (cell, thing) = (*pick(rng, &cells)?, *pick(rng, &taken).or(cells.first())?);
        let near = thing + *pick(rng, &Dir::ALL)?;
        match rng.u32(..20) {
            0..6 if is_wall(draft, cell) => Change::Erase.make(draft, cell),
            0..6 => Change::Paint(Kind::Wall.into())
                .make(draft, Some(cell).filter(|&it| draft.cell(it).is_empty())?),
            6..9 => moved(draft, thing, cell),
            9..13 => moved(draft, thing, Some(near).filter(|it| cells.contains(it))?),
            13 => Change::Erase.make(draft, thing),
            14 | 15 if draft.cell(thing).iter().any(|it| it.kind() == Kind::Patrol) => {
                let mut new = draft.clone();
                new.set_route(
                    thing,
                    &[thing
                        + *pick(
                            rng,
                            &Vec::from_iter(Size::new(5, 5).cells(Pos::new(-2, -2))),
                        )?],
                );
                Some(new)
            }
            14 | 15 => Change::Adjust(rng.u32(1..=4) as usize).make(draft, thing),
            _ => pick(rng, &self.changes)?.make(draft, cell),
        }
    }
}

/// The top item of a cell goes to another, and what it pushes out there takes its place.
fn moved(draft: &Draft, from: Pos, to: Pos) -> Option<Draft> {
    let (mut new, item) = (
        draft.clone(),
        draft.cell(from).last().filter(|_| from != to)?,
    );
    new.set([(
        from,
        draft.cell(from)[..draft.cell(from).len() - 1].to_vec(),
    )]);
    new.paint([to], item);
    for ousted in draft.cell(to).iter().filter(|it| it.kind() != Kind::Wall) {
        if !new.cell(to).contains(ousted) {
            new.paint([from], ousted);
        }
    }
    let players = |draft: &Draft| draft.things(Tags::PLAYER).count();
    (players(&new) == players(draft)).then_some(new)
}
