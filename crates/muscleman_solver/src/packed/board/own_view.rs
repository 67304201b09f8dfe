//! What only a game's own rules ask of the packed board.

use muscleman_core::{Id, Kind, NameKey, Pos, Tags};
use muscleman_rules::Ids;

use crate::packed::{board::PackedBoard, layout::WALL, own::Surprise};

impl PackedBoard {
    /// What a rule has done that there was no room for. The board is of no use after that.
    #[inline]
    pub fn surprise(&self) -> Option<Surprise> {
        self.surprise
            .or(self.has_shown_facing.get().then_some(Surprise::Facing))
    }

    pub(super) fn be_surprised(&mut self, surprise: Surprise) {
        self.surprise.get_or_insert(surprise);
    }

    /// Whether `id` has no bits in the state. If so, that is a surprise.
    pub(super) fn is_fixed(&mut self, id: Id) -> bool {
        let layout = &self.layout;
        let surprise = match self.kind_of(id) {
            Some(kind) if id.index() >= layout.switch_ids().end => Surprise::Changed(kind),
            Some(kind) if layout.conveyors.binary_search(&id).is_ok() => {
                Surprise::ChangedForGood(kind)
            }
            _ => return false,
        };
        self.be_surprised(surprise);
        true
    }

    #[inline]
    pub(super) fn kind_of(&self, id: Id) -> Option<NameKey> {
        let slot = Some(self.slot(id)).filter(|it| !it.tags.is_empty())?;
        Some(match self.layout.pieces.contains(&id.index()) {
            true => self.layout.classes[usize::from(slot.class)].kind,
            false => self.layout.own.as_ref()?.kinds[id.index()],
        })
    }

    pub(super) fn all_of(&self, kind: NameKey) -> Ids {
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
    pub(super) fn add_piece(&mut self, kind: NameKey, at: Pos) -> Option<Id> {
        let layout = &self.layout;
        let (class, values) = match &layout.own {
            Some(own) if own.catalog.kind(kind).is_some() => {
                let is_its =
                    |&&(class, _): &&(u16, u32)| layout.classes[usize::from(class)].kind == kind;
                *own.new_pieces.iter().find(is_its)?
            }
            _ => {
                let built_in = Kind::built_in(kind).filter(|kind| kind.tags().is_occupant())?;
                (layout.class_of(built_in)?, 0)
            }
        };
        let id = self.piece_ids().find(|&id| self.slot(id).cell == WALL)?;
        self.replace_piece(id, class, self.layout.cell(at), values);
        Some(id)
    }

    pub(super) fn add_fixture(&mut self, kind: NameKey, at: Pos) -> Option<Id> {
        let (layout, cell) = (self.layout.clone(), self.layout.cell(at));
        let own = layout.own.as_ref()?;
        let &(_, values) = own.new_fixtures.iter().find(|it| it.0 == kind)?;
        let id = *layout.switches_at[cell as usize]
            .iter()
            .find(|id| own.kinds[id.index()] == kind)?;
        self.edit(id).values = values;
        self.set_switch(
            id.index(),
            layout.switches[id.index() - layout.first_switch].states[0],
        );
        Some(id)
    }

    /// Brings the lists of actors up to date, as own rules may remove some.
    #[inline]
    pub(in crate::packed) fn list_actors(&mut self) {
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
