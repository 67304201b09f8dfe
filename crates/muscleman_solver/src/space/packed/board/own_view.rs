//! What only a game's own rules ask of the packed board.

use muscleman_core::{Id, Kind, Pos, Tags};
use muscleman_rules::{Board, BoardMut, Ids};

use crate::space::packed::{board::PackedBoard, layout::WALL, own::LayoutMiss};

impl PackedBoard {
    /// What a rule has done that there was no room for. The board is of no use after that.
    #[inline]
    pub fn miss(&self) -> Option<LayoutMiss> {
        self.miss.get().copied()
    }

    pub(super) fn be_surprised(&self, miss: LayoutMiss) {
        _ = self.miss.set(miss);
    }

    /// Whether `id` has no bits in the state. If so, that is a miss.
    pub(super) fn is_fixed(&self, id: Id) -> bool {
        let layout = &self.layout;
        let miss = match self.kind_of(id) {
            Some(kind) if id.index() >= layout.switch_ids().end => LayoutMiss::Changed(kind),
            Some(kind) if layout.conveyors.binary_search(&id).is_ok() => {
                LayoutMiss::ChangedForGood(kind)
            }
            _ => return false,
        };
        self.be_surprised(miss);
        true
    }

    #[inline]
    pub(super) fn kind_of(&self, id: Id) -> Option<Kind> {
        let slot = Some(self.slot(id)).filter(|it| !it.tags.is_empty())?;
        Some(match self.layout.pieces.contains(&id.index()) {
            true => self.layout.classes[usize::from(slot.class)].kind,
            false => self.layout.own.as_ref()?.kinds[id.index()],
        })
    }

    pub(super) fn all_of(&self, kind: Kind) -> Ids {
        let mut ids = Ids::new();
        if let Some(listed) = self
            .layout
            .own
            .as_ref()
            .and_then(|own| own.by_kind.get(&kind))
        {
            ids.extend(
                listed
                    .iter()
                    .copied()
                    .filter(|&id| !self.slot(id).tags.is_empty()),
            );
        }
        if self.layout.classes.iter().any(|class| class.kind == kind) {
            ids.extend(
                self.piece_ids()
                    .filter(|&id| self.kind_of(id) == Some(kind)),
            );
        }
        ids
    }

    /// The fixtures in `cell` that have slots, those that are gone included.
    #[inline]
    pub(super) fn listed_fixtures(&self, cell: Pos) -> &[Id] {
        let layout = &*self.layout;
        match (&layout.own, layout.size) {
            (Some(own), Some(size)) => size
                .index_of(cell)
                .map_or(&[], |index| &own.fixtures_at[index]),
            _ => &layout.switches_at[layout.cell(cell) as usize],
        }
    }

    /// The fixtures in `cell` in the game's order: those of the picture by id, and then new ones as
    /// they came.
    pub(super) fn stacked_fixtures(&self, cell: Pos) -> Ids {
        let mut ids: Ids = self.fixtures(cell).collect();
        let Some(own) = self.layout.own.as_ref().filter(|_| ids.len() > 1) else {
            return ids;
        };
        let is_piece = |id: Id| self.layout.pieces.contains(&id.index());
        let may_be_new = |id: Id| {
            let mut new_kinds = own.new_fixtures.iter();
            is_piece(id) || new_kinds.any(|&(kind, _)| kind == own.kinds[id.index()])
        };
        if !own.keeps_stacking && ids.iter().any(|&id| may_be_new(id)) {
            self.be_surprised(LayoutMiss::Stacking);
        }
        let first_id = |id: Id| match is_piece(id) {
            true => self.layout.classes[usize::from(self.slot(id).class)].first_id,
            false => Some(self.layout.first_ids[id.index()]).filter(|_| self.slot(id).layer == 0),
        };
        let is_new = |id: Id| first_id(id).is_none();
        let has_new = |pieces: bool| ids.iter().any(|&id| is_new(id) && is_piece(id) == pieces);
        if has_new(true) && has_new(false) {
            self.be_surprised(LayoutMiss::DeepStacking);
        }
        ids.sort_unstable_by_key(|&id| (is_new(id), first_id(id), self.slot(id).layer));
        ids
    }

    /// The piece that has become a bridge in `cell`.
    #[inline]
    pub(super) fn sunk_piece(&self, cell: Pos) -> Option<Id> {
        self.layout.own.as_ref()?;
        let cell = Some(self.layout.cell(cell))
            .filter(|&it| self.terrain_at(it).contains(Tags::WALKABLE))?;
        self.piece_ids()
            .find(|&id| self.slot(id).cell == cell && !self.slot(id).tags.is_occupant())
    }

    /// Puts a new piece in the slot of one that is gone, if there is such a slot and a class for it.
    pub(super) fn add_piece(&mut self, kind: Kind, at: Pos) -> Option<Id> {
        let layout = &self.layout;
        let (class, values) = match &layout.own {
            Some(own) if own.catalog.kind(kind).is_some() => {
                let is_its =
                    |&&(class, _): &&(u16, u32)| layout.classes[usize::from(class)].kind == kind;
                *own.new_pieces.iter().find(is_its)?
            }
            _ => {
                let built_in = Some(&kind).filter(|kind| kind.tags().is_occupant())?;
                (layout.number_of(layout.plain_class(built_in))?, 0)
            }
        };
        let id = self.piece_ids().find(|&id| self.slot(id).cell == WALL)?;
        self.replace_piece(id, class, self.layout.cell(at), values);
        Some(id)
    }

    pub(super) fn add_fixture(&mut self, kind: Kind, at: Pos) -> Option<Id> {
        let (layout, cell) = (self.layout.clone(), self.layout.cell(at));
        let own = layout.own.as_ref()?;
        let &(_, values) = own.new_fixtures.iter().find(|it| it.0 == kind)?;
        let id = *layout.switches_at[cell as usize]
            .iter()
            .find(|id| own.kinds[id.index()] == kind)?;
        self.edit(id).values = values;
        if own.keeps_stacking {
            let layers = layout.switches_at[cell as usize].iter();
            let top = layers.map(|&below| self.slot(below).layer).max();
            self.edit(id).layer = top.unwrap_or(0) + 1;
        }
        self.set_switch(
            id.index(),
            layout.switches[id.index() - layout.first_switch].states[0],
        );
        Some(id)
    }

    pub(super) fn remove_fixture(&mut self, id: Id) {
        self.set_tags(id, Tags::empty());
        let slot = self.edit(id);
        slot.values = 0;
        let (cell, layer) = (slot.cell, std::mem::take(&mut slot.layer));
        if layer > 0 {
            for other in self.layout.switches_at[cell as usize].clone() {
                if self.slot(other).layer > layer {
                    self.edit(other).layer -= 1;
                }
            }
        }
    }

    /// Brings the lists of actors up to date, as own rules may remove some.
    #[inline]
    pub(in crate::space::packed) fn list_actors(&mut self) {
        if self.layout.own.is_some() {
            for (list, all) in [
                (&mut self.players, &self.layout.players),
                (&mut self.patrols, &self.layout.patrols),
            ] {
                list.clear();
                list.extend(all.iter().filter(|id| self.slots[id.index()].cell != WALL));
            }
        }
    }

    fn piece_ids(&self) -> impl Iterator<Item = Id> + use<> {
        self.layout.pieces.clone().map(|id| Id(id as u32))
    }
}
