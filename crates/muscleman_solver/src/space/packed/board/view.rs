//! The packed board as the rules read it.

use std::borrow::Cow;

use muscleman_core::{Catalog, Dir, Id, Kind, Pos, Route, Ruleset, Size, Tags, Variable};
use muscleman_rules::{Board, Ids, Tally, put_in_reading_order};

use crate::space::packed::{
    board::{PackedBoard, reads::Read},
    layout::PRESENT,
    miss::LayoutMiss,
};

impl PackedBoard {
    /// The number of a kind that a rule asks for, unless no slot can hold one.
    #[inline]
    fn read_kind(&self, kind: Kind) -> Option<u16> {
        let number = self.layout.kind_number(kind)?;
        self.note_read(Read::Kind(number));
        Some(number)
    }

    #[inline]
    fn things_numbered(&self, kind: u16) -> impl Iterator<Item = Id> {
        let of_kind = &self.layout.kinds[usize::from(kind)];
        let listed = (of_kind.slots.iter().copied()).filter(|&id| self.slot(id).is_present());
        let pieces = if of_kind.has_class {
            self.pieces()
        } else {
            &[]
        };
        let pieces = self
            .piece_ids()
            .zip(pieces)
            .filter(move |(_, slot)| slot.kind == kind);
        listed.chain(pieces.map(|(id, _)| id))
    }

    /// The fixtures in `cell` that are not among the pieces, those that are gone included.
    #[inline]
    fn listed_fixtures(&self, cell: Pos) -> &[Id] {
        let layout = &*self.layout;
        match (&layout.own, layout.size) {
            (Some(own), Some(size)) => {
                (size.index_of(cell)).map_or(&[], |index| &own.fixtures_at[index])
            }
            _ => &layout.switches_at[layout.cell(cell) as usize],
        }
    }
}

impl Board for PackedBoard {
    #[inline]
    fn ruleset(&self) -> Ruleset {
        self.layout.rules
    }

    #[inline]
    fn bounds(&self) -> Option<Size> {
        self.layout.size
    }

    #[inline(always)]
    fn terrain(&self, cell: Pos) -> Tags {
        self.terrain_at(self.read_cell(cell))
    }

    /// Without own rules this gives only switches, as the standard rules name other fixtures in
    /// events alone.
    #[inline]
    fn fixtures(&self, cell: Pos) -> impl Iterator<Item = Id> {
        let listed = self.listed_fixtures(cell).iter().copied();
        listed
            .filter(|&id| self.slot(id).is_present())
            .chain(self.loose_fixtures(self.read_cell(cell)))
    }

    #[inline(always)]
    fn occupant(&self, cell: Pos) -> Option<Id> {
        self.occupant_at(self.read_cell(cell))
    }

    #[inline]
    fn tags(&self, id: Id) -> Tags {
        self.slot(id).tags - PRESENT
    }

    #[inline]
    fn position(&self, id: Id) -> Option<Pos> {
        self.note_position_read(id);
        let slot = self.slot(id);
        slot.is_present().then_some(slot.pos)
    }

    #[inline]
    fn size(&self, id: Id) -> Size {
        self.slot(id).size
    }

    #[inline]
    fn facing(&self, id: Id) -> Option<Dir> {
        self.note_position_read(id);
        self.slot(id).facing
    }

    #[inline]
    fn holding(&self, player: Id) -> Option<Id> {
        self.slot(player).holding
    }

    fn contents(&self, id: Id) -> Option<Kind> {
        let slot = Some(self.slot(id)).filter(|slot| slot.is_present() && self.is_piece(id))?;
        self.layout.classes[usize::from(slot.class)].contents
    }

    #[inline]
    fn route(&self, patrol: Id) -> Option<(&Route, u32)> {
        let slot = Some(self.slot(patrol)).filter(|slot| slot.is_present())?;
        Some((
            self.layout.route_of.get(patrol.index())?.as_ref()?,
            slot.route_step,
        ))
    }

    #[inline]
    fn players(&self) -> &[Id] {
        &self.players
    }

    #[inline]
    fn patrols(&self) -> &[Id] {
        &self.patrols
    }

    #[inline]
    fn loaded_conveyors(&self) -> impl Iterator<Item = Id> {
        let is_loaded = |&id: &Id| {
            let slot = self.slot(id);
            (self.occupant_tags(slot.cell)).contains(Tags::PUSHABLE)
                && slot.tags.contains(Tags::CONVEYOR)
                && !slot.tags.is_occupant()
        };
        self.layout.may_convey.iter().copied().filter(is_loaded)
    }

    fn plates_of(&self, door: Id) -> Tally {
        self.note_read(Read::Everything);
        let Some(channel) = self
            .channel_of(door)
            .filter(|_| self.slot(door).is_present())
        else {
            return Tally::default();
        };
        let mut plates = Tally {
            total: self.layout.channels[channel].plates,
            met: self.pressed[channel],
        };
        if self.layout.has_loose_wiring {
            for id in self
                .piece_ids()
                .filter(|&id| self.channel_of(id) == Some(channel))
            {
                plates.total += u32::from(self.tags(id).contains(Tags::PLATE));
                plates.met += u32::from(self.tags(id).contains(Tags::PLATE | Tags::PRESSED));
            }
        }
        plates
    }

    #[inline]
    fn goals(&self) -> Tally {
        self.note_read(Read::Goals);
        self.goals
    }

    #[inline]
    fn has_exit(&self) -> bool {
        self.note_read(Read::Goals);
        self.exits > 0
    }

    #[inline]
    fn is_won(&self) -> bool {
        self.won
    }

    #[inline]
    fn is_lost(&self) -> bool {
        self.lost
    }

    #[inline]
    fn seats(&self) -> &[Id] {
        &self.seats
    }

    #[inline]
    fn started_covered(&self) -> bool {
        self.layout.started_covered
    }

    #[inline]
    fn catalog(&self) -> &Catalog {
        &self.layout.catalog
    }

    #[inline]
    fn kind(&self, id: Id) -> Option<Kind> {
        let slot = Some(self.slot(id)).filter(|slot| slot.is_present())?;
        self.layout.kinds[usize::from(slot.kind)].kind
    }

    #[inline]
    fn is(&self, id: Id, kind: Kind) -> bool {
        let slot = self.slot(id);
        slot.is_present() && self.layout.kind_keys[usize::from(slot.kind)] == kind.key()
    }

    /// Looks the cell up only once in the usual case, where it has at most one thing of that kind.
    #[inline]
    fn find(&self, pos: Pos, kind: Kind) -> Option<Id> {
        let (cell, number) = (self.read_cell(pos), self.layout.kind_number(kind)?);
        let fits = |&id: &Id| self.slot(id).kind == number && self.slot(id).is_present();
        let (mut found, mut count) = (self.occupant_at(cell).filter(fits), 0);
        if found.is_none() {
            let mut note = |id| (found, count) = (Some(id), count + 1);
            self.listed_fixtures(pos)
                .iter()
                .copied()
                .filter(fits)
                .for_each(&mut note);
            self.loose_fixtures(cell).filter(fits).for_each(note);
        }
        match count {
            ..=1 => found,
            _ => self.things(pos).find(fits),
        }
    }

    fn things_of(&self, kind: Kind) -> Ids {
        (self
            .read_kind(kind)
            .into_iter()
            .flat_map(|kind| self.things_numbered(kind)))
        .collect()
    }

    #[inline]
    fn list(&self, kind: Kind) -> Cow<'_, [(Id, Pos)]> {
        let Some(kind) = self.read_kind(kind) else {
            return Cow::Borrowed(&[]);
        };
        let list = || put_in_reading_order(self, self.things_numbered(kind));
        match self.lists.get(usize::from(kind)) {
            Some(known) => Cow::Borrowed(known.get_or_init(list)),
            None => Cow::Owned(list().into_vec()),
        }
    }

    #[inline(always)]
    fn stored_code(&self, id: Id, place: usize) -> Option<i32> {
        if id == Id::LEVEL {
            return (self.layout.own.as_ref()?.level_fields[place]).map(|_| self.level[place]);
        }
        let slot = Some(self.slot(id)).filter(|slot| slot.is_present())?;
        let field = self.layout.kinds[usize::from(slot.kind)]
            .fields
            .field(place)?;
        Some(field.get(slot.values))
    }

    /// Only what a rule can read has a field, so there is less to look up.
    #[inline]
    fn code(&self, id: Id, variable: &Variable) -> i32 {
        let place = self.layout.catalog.place_of(variable);
        (place.and_then(|place| self.stored_code(id, place))).unwrap_or(variable.initial())
    }

    #[inline]
    fn seniority(&self, id: Id) -> Id {
        self.layout.first_ids.get(id.index()).copied().unwrap_or(id)
    }

    fn facing_for_own_rule(&self, id: Id) -> Option<Dir> {
        if self.tags(id).is_actor()
            && self
                .layout
                .own
                .as_ref()
                .is_some_and(|own| !own.keeps_facings)
        {
            self.note_miss(LayoutMiss::Facing);
        }
        self.facing(id)
    }

    fn fixtures_for_own_rule(&self, cell: Pos) -> Ids {
        let mut ids: Ids = self.fixtures(cell).collect();
        if let (Some(own), 2..) = (&self.layout.own, ids.len()) {
            let may_be_new = |&id: &Id| {
                self.is_piece(id)
                    || (self.kind(id)).is_some_and(|kind| own.new_fixtures.contains(&kind))
            };
            if !self.layout.keeps_order && ids.iter().any(may_be_new) {
                self.note_miss(LayoutMiss::Order);
            }
            ids.sort_unstable_by_key(|&id| self.seniority(id));
        }
        ids
    }
}
