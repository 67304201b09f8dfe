//! The things of each kind, so that listing them costs what is found.

use muscleman_core::{Id, Kind};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    /// The place of the thing's kind in `lists`.
    list: Option<u32>,
    /// The thing's place in its kind's list, while it is on the board.
    place: Option<u32>,
}

/// A kind, with its things that are on the board.
#[derive(Debug)]
struct List {
    kind: Kind,
    things: Vec<Id>,
}

#[derive(Debug, Default)]
pub(super) struct Kinds {
    numbers: FxHashMap<Kind, u32>,
    lists: Vec<List>,
    /// Each thing's place in the lists, by id.
    members: Vec<Member>,
}

impl Kinds {
    /// The kind of a thing that is on the board.
    #[inline]
    pub fn kind_of(&self, id: Id) -> Option<Kind> {
        let member = self.members.get(id.index())?;
        Some(self.lists[member.place.and(member.list)? as usize].kind)
    }

    /// The things of that kind that are on the board, in any order.
    pub fn things_of(&self, kind: Kind) -> &[Id] {
        (self.numbers.get(&kind)).map_or(&[], |&list| &self.lists[list as usize].things)
    }

    pub fn set_kind(&mut self, id: Id, kind: Option<Kind>, is_on_board: bool) {
        self.set_on_board(id, false);
        self.members[id.index()].list = kind.map(|kind| {
            *self.numbers.entry(kind).or_insert_with(|| {
                self.lists.push(List {
                    kind,
                    things: Vec::new(),
                });
                self.lists.len() as u32 - 1
            })
        });
        self.set_on_board(id, is_on_board);
    }

    pub fn set_on_board(&mut self, id: Id, is_on_board: bool) {
        if id.index() >= self.members.len() {
            self.members.resize(id.index() + 1, Member::default());
        }
        let Member {
            list: Some(list),
            place,
        } = self.members[id.index()]
        else {
            return;
        };
        let things = &mut self.lists[list as usize].things;
        match (place, is_on_board) {
            (None, true) => {
                self.members[id.index()].place = Some(things.len() as u32);
                things.push(id);
            }
            (Some(place), false) => {
                things.swap_remove(place as usize);
                if let Some(moved) = things.get(place as usize) {
                    self.members[moved.index()].place = Some(place);
                }
                self.members[id.index()].place = None;
            }
            _ => {}
        }
    }
}
