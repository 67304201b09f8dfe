//! Laying out what only a game's own rules can see or make.

use std::sync::Arc;

use muscleman_core::{Catalog, Id, Kind, Picture, Size, Tags, Thing};

use super::{Class, Layout, SWITCH, Slot, WALL};
use crate::{
    error::SolveError,
    space::packed::own::{Fields, LayoutMiss, Own, PRESENT, variables_of},
};

/// The most room for new pieces, beyond which a state is no better than the ECS's.
const MOST_SPARES: usize = 256;

/// Whether a plain fixture with these tags can come and go. The others are counted or listed once.
fn can_change(tags: Tags) -> bool {
    !tags.intersects(
        Tags::GOAL | Tags::EXIT | Tags::WATER | Tags::WALKABLE | Tags::CONVEYOR | SWITCH,
    )
}

/// Whether `thing` is a plain fixture of a kind that rules have been seen to change.
pub(super) fn is_changing(thing: &Thing, foreseen: &[LayoutMiss]) -> bool {
    !foreseen.is_empty() && !thing.tags.is_occupant() && can_change(thing.tags) && {
        let kind = thing.kind;
        foreseen.contains(&LayoutMiss::Changed(kind)) || foreseen.contains(&LayoutMiss::Added(kind))
    }
}

/// A new thing of each kind that rules have been seen to add, once for each time.
fn added<'a>(catalog: &'a Catalog, foreseen: &'a [LayoutMiss]) -> impl Iterator<Item = Thing> + 'a {
    foreseen.iter().filter_map(|miss| match *miss {
        LayoutMiss::Added(kind) => catalog.new_thing(Id::LEVEL, kind, Default::default()),
        _ => None,
    })
}

fn cannot_add(thing: &Thing) -> SolveError {
    SolveError::Unpackable(format!("a rule adds a thing of the kind {}", thing.kind))
}

impl Layout {
    pub(super) fn begin_own(
        &mut self,
        picture: &Picture,
        catalog: &Arc<Catalog>,
        foreseen: &[LayoutMiss],
    ) -> Result<(), SolveError> {
        let new: Vec<_> = added(catalog, foreseen).collect();
        let mut is_used = vec![false; catalog.variables.len()];
        for thing in picture.things.iter().chain(&new) {
            variables_of(catalog, thing).for_each(|place| is_used[place] = true);
        }
        if picture.tagged(Tags::WATER).next().is_some() {
            let is_bridge = |tags: Tags| tags.contains(Tags::WALKABLE) && !tags.is_occupant();
            if !catalog.tags_of(Kind::Bridge.into()).is_some_and(is_bridge) {
                let why = "its own Bridge can share a cell with a piece that has sunk";
                return Err(SolveError::Unpackable(why.into()));
            }
            let of_sunk_piece = catalog.variables_of(Kind::Bridge.into());
            of_sunk_piece
                .iter()
                .for_each(|&place| is_used[place] = true);
        }
        let too_wide = || SolveError::Unpackable("its variables take more than 31 bits".into());
        let of_level =
            Fields::new(catalog, catalog.level_variables.iter().copied()).ok_or_else(too_wide)?;
        self.start[0].values = of_level.read(catalog, &catalog.level_variables, &picture.values);
        self.own = Some(Own {
            of_things: Fields::new(
                catalog,
                (0..catalog.variables.len()).filter(|&place| is_used[place]),
            )
            .ok_or_else(too_wide)?,
            of_level,
            catalog: catalog.clone(),
            kinds: vec![Kind::Wall],
            by_kind: Default::default(),
            fixtures_at: vec![Default::default(); self.size.map_or(0, Size::area)],
            new_pieces: Vec::new(),
            new_fixtures: Vec::new(),
            keeps_facings: foreseen.contains(&LayoutMiss::Facing),
            keeps_stacking: foreseen.contains(&LayoutMiss::Stacking),
        });
        Ok(())
    }

    /// Lists `thing`, which has just been given the last slot, for own rules to find.
    pub(super) fn note_own(&mut self, thing: &Thing) {
        let (Some(own), id) = (&mut self.own, Id(self.start.len() as u32 - 1)) else {
            return;
        };
        let kind = thing.kind;
        self.start[id.index()].values = own.word_of(thing);
        own.kinds.push(kind);
        if !thing.tags.contains(Tags::PUSHABLE) {
            own.by_kind.entry(kind).or_default().push(id);
        }
        if let Some(index) = self
            .size
            .and_then(|size| size.index_of(thing.pos))
            .filter(|_| !thing.tags.is_occupant())
        {
            own.fixtures_at[index].push(id);
        }
    }

    /// Adds empty slots for new pieces: twice as many each time that there were too few.
    pub(super) fn add_spare_pieces(&mut self, foreseen: &[LayoutMiss]) -> Result<(), SolveError> {
        let Some(catalog) = self.own.as_ref().map(|own| own.catalog.clone()) else {
            return Ok(());
        };
        let mut spares = 0;
        for thing in added(&catalog, foreseen).filter(|it| it.tags.is_occupant()) {
            if !super::has_one_role(&thing) || thing.tags.is_actor() {
                return Err(cannot_add(&thing));
            } else if spares >= MOST_SPARES {
                let why = format!("rules add more than {MOST_SPARES} pieces");
                return Err(SolveError::Unpackable(why));
            }
            let class = self.add_class(self.class_for(&thing));
            if let Some(own) = &mut self.own {
                own.new_pieces.push((class, own.word_of(&thing)));
            }
            spares = (2 * spares).max(1);
        }
        self.start.resize(self.start.len() + spares, Slot::GONE);
        self.first_ids.resize(self.start.len(), Id::LEVEL);
        if let Some(own) = &mut self.own {
            own.kinds.resize(self.start.len(), Kind::Wall);
        }
        Ok(())
    }

    /// Adds a switch for each fixture that may change, or appear, and then the fixed ones.
    pub(super) fn add_plain_fixtures(
        &mut self,
        picture: &Picture,
        foreseen: &[LayoutMiss],
    ) -> Result<(), SolveError> {
        let Some(catalog) = self.own.as_ref().map(|own| own.catalog.clone()) else {
            return Ok(());
        };
        let is_plain =
            |it: &&Thing| !it.tags.is_occupant() && !it.tags.intersects(SWITCH | Tags::CONVEYOR);
        let (changing, fixed): (Vec<_>, Vec<_>) = picture
            .things
            .iter()
            .filter(is_plain)
            .partition(|it| is_changing(it, foreseen));
        for thing in changing {
            let id = self.add_switch(thing, [thing.tags | PRESENT, Tags::empty()], None);
            self.start[id.index()].tags |= PRESENT;
        }
        for mut thing in added(&catalog, foreseen).filter(|it| !it.tags.is_occupant()) {
            if !can_change(thing.tags) {
                return Err(cannot_add(&thing));
            }
            let kind = thing.kind;
            if let Some(own) = &mut self.own {
                own.new_fixtures.push((kind, own.word_of(&thing)));
            }
            for cell in WALL as usize + 1..self.cell_count() {
                thing.pos = self.places[cell];
                let is_one = |id: &Id| {
                    self.own
                        .as_ref()
                        .is_some_and(|it| it.kinds[id.index()] == kind)
                };
                if !self.switches_at[cell].iter().any(is_one) {
                    let id = self.add_switch(&thing, [thing.tags | PRESENT, Tags::empty()], None);
                    (self.start[id.index()].tags, self.start[id.index()].values) =
                        (Tags::empty(), 0);
                }
            }
        }
        for thing in fixed {
            let id = self.add(thing);
            self.start[id.index()].tags |= PRESENT;
        }
        Ok(())
    }

    /// Only own rules tell kinds with the same tags apart.
    pub(super) fn class_for(&self, thing: &Thing) -> Class {
        let keeps_stacking = self.own.as_ref().is_some_and(|own| own.keeps_stacking);
        let is_told_apart = keeps_stacking && thing.tags.contains(Tags::SINKABLE);
        Class {
            first_id: Some(thing.id).filter(|&id| is_told_apart && id != Id::LEVEL),
            tags: thing.tags,
            size: thing.size,
            contents: thing.contains,
            kind: thing.kind,
        }
    }
}
