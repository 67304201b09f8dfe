//! The generator's random choices: a first board to start from, and changes to it.

use fastrand::Rng;
use muscleman_core::{Dir, Item, Kind, Layer, Mechanic, Need, Pos, Ruleset, Size, Tags, Thing};
use muscleman_level::{Draft, Level, Reader};

use super::{
    changes::{CellChange, changeable, is_wall},
    shape::Shape,
};

/// Only this many of a mechanic's simplest examples are used, as they have little else in them.
const MAX_EXAMPLES: usize = 4;

/// Picks a random element. Unlike `Rng::choice`, this picks the same one on machines of any word
/// size.
fn pick<'a, T>(rng: &mut Rng, all: &'a [T]) -> Option<&'a T> {
    all.get(rng.u32(..all.len().max(1) as u32) as usize)
}

fn things(level: &Level) -> impl Iterator<Item = &Item> {
    level
        .items()
        .map(|(_, item)| item)
        .filter(|item| item.kind() != Kind::Wall)
}

fn mechanics(needs: &[Need]) -> Vec<Mechanic> {
    let uses = needs.iter().flat_map(Need::uses);
    uses.map(|usage| usage.mechanic.clone()).collect()
}

/// What a board is made of.
pub(super) struct Materials {
    /// The shapes that a new board starts with.
    shapes: Vec<Shape>,
    changes: Vec<CellChange>,
}

impl Materials {
    /// Collects the things of `draft`, and those of an example of each mechanic that it needs, as
    /// far as its game has them. A blank draft gets the examples' rules and values too.
    pub fn choose(
        draft: &mut Draft,
        reader: &Reader,
        examples: &[Level],
        is_blank: bool,
        rng: &mut Rng,
    ) -> Self {
        let (catalog, needs, brushes) = (draft.catalog().clone(), draft.needs(), draft.brushes());
        let is_own = |example: &Level| example.game() == catalog.named();
        let mut chosen: Vec<&Level> = Vec::new();
        let (mut shapes, mut others) = (Shape::all_on(draft), Vec::new());
        for mechanic in mechanics(&needs) {
            let shows_it = |example: &&Level| mechanics(example.needs()).contains(&mechanic);
            let mut fitting = Vec::from_iter(examples.iter().filter(shows_it));
            fitting.sort_by_key(|example| {
                (
                    !is_own(example),
                    mechanics(example.needs()).len(),
                    things(example).count(),
                )
            });
            fitting.truncate(MAX_EXAMPLES);
            let makings = catalog.mechanic(&mechanic).map(|info| &info.makings);
            match (
                pick(rng, &fitting),
                makings.filter(|makings| !makings.is_empty()),
            ) {
                (Some(example), _) => chosen.push(example),
                (None, Some(makings)) => shapes.extend(makings.iter().cloned().map(Shape::from)),
                (None, None) => others.clone_from(&brushes),
            }
        }
        if is_blank && !chosen.iter().any(|example| is_own(example)) {
            let own = Vec::from_iter(examples.iter().filter(|example| is_own(example)));
            chosen.splice(..0, pick(rng, &own).copied());
        }
        let is_player = |item: &Item| catalog.sample(item).tags.contains(Tags::PLAYER);
        for example in &chosen {
            let mut had = Vec::from_iter(shapes.iter().map(|shape| shape.item().clone()));
            let has_player = had.iter().any(is_player);
            for shape in Shape::all_on(&Draft::of(reader, example)) {
                match had.iter().position(|item| item == shape.item()) {
                    _ if has_player && is_player(shape.item()) => {}
                    Some(place) => _ = had.swap_remove(place),
                    None => shapes.push(shape),
                }
            }
        }
        let named = needs
            .iter()
            .flat_map(Need::uses)
            .filter_map(|usage| usage.on);
        let basics = [Kind::Player, Kind::Box, Kind::Goal].into_iter();
        for kind in named.chain(basics.filter(|_| chosen.is_empty() && is_blank)) {
            if shapes.iter().all(|shape| shape.item().kind() != kind) {
                shapes.extend(
                    (brushes.iter().find(|brush| brush.kind() == kind))
                        .cloned()
                        .map(Shape::from),
                );
            }
        }
        if !shapes.iter().any(|shape| is_player(shape.item())) {
            shapes.extend(
                brushes
                    .iter()
                    .find(|brush| is_player(brush))
                    .cloned()
                    .map(Shape::from),
            );
        }
        if chosen.is_empty() {
            others.extend(
                brushes
                    .iter()
                    .filter(|brush| !brush.kind().is_built_in())
                    .cloned(),
            );
        }
        if let Some(first) = chosen.first().filter(|_| is_blank) {
            for (name, value) in first.values() {
                _ = draft.set_field(name, &value.to_string());
            }
            if chosen
                .iter()
                .all(|example| example.ruleset() == Ruleset::Classic)
            {
                _ = draft.set_field("rules", "Classic");
            }
        }
        shapes.retain(|shape| {
            brushes
                .iter()
                .any(|brush| brush.kind() == shape.item().kind())
        });
        let single = shapes.iter().filter(|shape| !shape.is_body());
        Self {
            changes: CellChange::all(single.map(|shape| shape.item().clone()).chain(others)),
            shapes,
        }
    }

    /// Scatters walls and the shapes over an empty room, often putting like items side by side.
    pub fn sketch(&self, room: &Draft, rng: &mut Rng) -> Draft {
        let (mut draft, mut last) = (room.clone(), None);
        let mut free = Vec::from_iter(
            (room.size().cells(Pos::default())).filter(|&cell| !is_wall(room, cell)),
        );
        let needed: usize = self.shapes.iter().map(|shape| shape.cells().count()).sum();
        let walls = free.len().saturating_sub(2 * needed) * rng.u32(25..60) as usize / 100;
        let wall = Shape::from(Item::Plain(Kind::Wall));
        // In a room that is too small for all, plain floor is what can best be spared.
        let mut shapes = Vec::from_iter(&self.shapes);
        if needed > free.len() {
            shapes.sort_by_key(|shape| {
                let Thing { kind, tags, .. } = room.thing(shape.item());
                tags.is_empty() && room.catalog().layer_of(kind, tags) == Some(Layer::OfKind(kind))
            });
        }
        for shape in shapes.into_iter().chain(std::iter::repeat_n(&wall, walls)) {
            let fits = |&cell: &Pos| shape.at(cell).cells().all(|cell| free.contains(&cell));
            let fitting = Vec::from_iter(
                free.iter()
                    .copied()
                    .filter(|cell| !shape.is_body() || fits(cell)),
            );
            let is_beside = |at: &Pos| {
                last.is_some_and(|(cell, like)| like == shape.item() && at.dir_to(cell).is_some())
            };
            let beside = Vec::from_iter(fitting.iter().copied().filter(is_beside));
            let cells = if beside.is_empty() || rng.u32(..3) == 0 {
                &fitting
            } else {
                &beside
            };
            if let Some(&cell) = pick(rng, cells) {
                let placed = shape.at(cell);
                placed.paint_on(&mut draft);
                free.retain(|&cell| placed.cells().all(|taken| taken != cell));
                last = Some((cell, shape.item()));
            }
        }
        draft
    }

    /// `draft` with `body` moved, turned or taken out, or with another of its kind, if that stays within `cells`.
    fn change_body(
        &self,
        draft: &Draft,
        body: &Shape,
        cells: &[Pos],
        rng: &mut Rng,
    ) -> Option<Draft> {
        let (mut new, anywhere) = (draft.clone(), *pick(rng, cells)?);
        let is_of_kind = |item: &Item| item.kind() == body.item().kind();
        let changed = match rng.u32(..10) {
            0 => None,
            1..4 => Some(body.at(body.cells().next()? + *pick(rng, &Dir::ALL)?)),
            4 | 5 => Some(body.at(anywhere)),
            6 => Some(body.transposed().at(anywhere)),
            _ => {
                let is_unused = |brush: &Item| {
                    is_of_kind(brush)
                        && draft
                            .items()
                            .all(|(_, item)| draft.thing(item) != draft.thing(brush))
                };
                let brush = draft.brushes().into_iter().find(is_unused)?;
                let likes =
                    Vec::from_iter(self.shapes.iter().filter(|shape| is_of_kind(shape.item())));
                let like = pick(rng, &likes)?.made_of(&brush);
                let another = if rng.bool() { like.transposed() } else { like };
                return with_shape(new, &another.at(anywhere), cells);
            }
        };
        body.cells()
            .all(|cell| cells.contains(&cell))
            .then_some(())?;
        body.erase_from(&mut new);
        match changed {
            Some(shape) => with_shape(new, &shape, cells),
            None => Some(new),
        }
    }

    /// A copy of `draft` with one random change. `None` if the change that was drawn doesn't fit.
    pub fn change(&self, draft: &Draft, rng: &mut Rng) -> Option<Draft> {
        let cells = changeable(draft);
        let taken: Vec<_> = cells
            .iter()
            .copied()
            .filter(|&cell| !is_wall(draft, cell) && !draft.cell(cell).is_empty())
            .collect();
        let (cell, thing) = (*pick(rng, &cells)?, *pick(rng, &taken).or(cells.first())?);
        let bodies = Vec::from_iter(
            (draft.catalog().has_bodies)
                .then(|| Shape::all_on(draft))
                .into_iter()
                .flatten()
                .filter(Shape::is_body),
        );
        let body_at = |cell| (bodies.iter()).find(|body| body.cells().any(|part| part == cell));
        if let Some(body) = body_at(thing).filter(|_| rng.u32(..8) > 0) {
            return self.change_body(draft, body, &cells, rng);
        }
        let near = thing + *pick(rng, &Dir::ALL)?;
        match rng.u32(..20) {
            0..6 if is_wall(draft, cell) => CellChange::Erase.make(draft, cell),
            0..6 => CellChange::Paint(Kind::Wall.into()).make(
                draft,
                Some(cell).filter(|&cell| draft.cell(cell).is_empty())?,
            ),
            // What follows changes one cell, which would break a body up.
            _ if [cell, thing, near]
                .into_iter()
                .any(|cell| body_at(cell).is_some()) =>
            {
                None
            }
            6..9 => moved(draft, thing, cell),
            9..13 => moved(
                draft,
                thing,
                Some(near).filter(|near| cells.contains(near))?,
            ),
            13 => CellChange::Erase.make(draft, thing),
            14 | 15
                if draft
                    .cell(thing)
                    .iter()
                    .any(|item| item.kind() == Kind::Patrol) =>
            {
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
            14 | 15 => CellChange::Adjust(rng.u32(1..=4) as usize).make(draft, thing),
            _ => pick(rng, &self.changes)?.make(draft, cell),
        }
    }
}

/// `draft` with `shape`, if that is within `cells` and pushes nothing out.
fn with_shape(mut draft: Draft, shape: &Shape, cells: &[Pos]) -> Option<Draft> {
    shape
        .cells()
        .all(|cell| cells.contains(&cell))
        .then_some(())?;
    let expected = draft.items().count() + shape.cells().count();
    shape.paint_on(&mut draft);
    (draft.items().count() == expected).then_some(draft)
}

/// Moves the top item of `from` to `to`. Whatever it displaces there goes to `from`.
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
    for ousted in draft
        .cell(to)
        .iter()
        .filter(|item| item.kind() != Kind::Wall)
    {
        if !new.cell(to).contains(ousted) {
            new.paint([from], ousted);
        }
    }
    let players = |draft: &Draft| draft.things(Tags::PLAYER).count();
    (players(&new) == players(draft)).then_some(new)
}
