//! The columns of all the components that history, saves and the state hash cover.

use std::{any::Any, ops};

use muscleman_core::{Id, Picture};

use crate::{
    board::{
        components::{BuiltIn, ColumnStore, OfKind, Position, SimComponent, Tagged},
        index::{Slot, SpatialIndex},
        parts::{PartSink, Parts, put_level_parts, put_optional_parts},
        view::{LevelParts, Store, impl_board},
        world_board::WorldBoard,
    },
    history::{any_column::AnyColumn, column::Column},
};

/// A column for each registered component: the built-in ones, and then the host's.
#[derive(Default)]
pub(crate) struct Columns {
    all: Vec<Box<dyn AnyColumn>>,
    /// A buffer for [`Columns::stale_ids`].
    stale: Vec<Id>,
}

impl Columns {
    pub fn place_of_name(&self, name: &str) -> Option<usize> {
        self.iter().position(|column| **column.name() == *name)
    }

    pub fn place_of_type<C: SimComponent>(&self) -> Option<usize> {
        self.iter()
            .position(|column| (&**column as &dyn Any).is::<Column<C>>())
    }

    pub(super) fn built_in_ref<C: BuiltIn>(&self) -> &Column<C> {
        let column: &dyn Any = &*self.all[C::COLUMN];
        column.downcast_ref().expect("built-in columns come first")
    }

    pub(super) fn built_in<C: BuiltIn>(&mut self) -> &mut Column<C> {
        let column: &mut dyn Any = &mut *self.all[C::COLUMN];
        column.downcast_mut().expect("built-in columns come first")
    }

    /// Logs that the level gains the default of `C`, unless it has had a value. Gives the column
    /// if it does.
    pub fn log_default<C: SimComponent + Default>(&mut self) -> Option<usize> {
        let place = self.place_of_type::<C>()?;
        let column: &mut Column<C> = (&mut *self.all[place] as &mut dyn Any).downcast_mut()?;
        column.log.is_empty().then(|| {
            column.change(Id::LEVEL, Some(C::default()));
            place
        })
    }

    /// Fills empty columns with the built-in components of `picture`, and no history.
    pub fn seeded(self, picture: &Picture) -> Self {
        let mut columns = self;
        put_level_parts(
            picture,
            &mut Seeder {
                columns: &mut columns,
                id: Id::LEVEL,
            },
        );
        for thing in &picture.things {
            let mut seeder = Seeder {
                columns: &mut columns,
                id: thing.id,
            };
            seeder.put(Position(thing.pos));
            seeder.put(OfKind(thing.kind));
            seeder.put(Tagged(thing.tags));
            put_optional_parts(thing, &picture.catalog, &mut seeder);
        }
        columns
    }

    pub fn parts(&self, id: Id) -> Option<Parts<'_>> {
        Some(Parts {
            position: self.get(id)?,
            kind: self.get(id)?,
            tags: self.get(id)?,
            footprint: self.get(id),
            facing: self.get(id),
            holding: self.get(id),
            contents: self.get(id),
            channel: self.get(id),
            route: self.get(id),
            route_step: self.get(id),
            variables: self.get(id),
        })
    }

    pub fn level_parts(&self) -> LevelParts<'_> {
        LevelParts {
            variables: self.get(Id::LEVEL),
            lost: self.get(Id::LEVEL),
            marks: self.get(Id::LEVEL),
        }
    }

    /// Calls `visit` with the ids that are stale in any column, in order and without repeats.
    pub fn stale_ids<T>(&mut self, visit: impl FnOnce(&Self, &[Id]) -> T) -> T {
        self.stale.clear();
        for column in &mut self.all {
            self.stale.extend_from_slice(column.stale());
        }
        self.stale.sort_unstable();
        self.stale.dedup();
        visit(self, &self.stale)
    }

    pub fn forget_stale(&mut self) {
        self.iter_mut().for_each(|column| column.stale().clear());
    }

    /// Makes the world agree with the record wherever that is stale.
    ///
    /// The position is the first column, so it is removed first and inserted last: an observer of
    /// it always finds the entity complete.
    pub fn write_out(&mut self, board: &mut WorldBoard) {
        self.iter().for_each(|column| column.write_removals(board));
        self.iter()
            .rev()
            .for_each(|column| column.write_insertions(board));
        self.forget_stale();
    }
}

impl ColumnStore for Columns {
    fn add<C: SimComponent>(&mut self, name: &str) -> usize {
        self.all.push(Box::new(Column::<C>::new(name.into())));
        self.all.len() - 1
    }

    fn mirror<C: BuiltIn>(&mut self, read: fn(&Slot) -> Option<C>) {
        self.built_in().mirror = Some(read);
    }

    #[inline]
    fn get<C: BuiltIn>(&self, id: Id) -> Option<&C> {
        (&**self.all.get(C::COLUMN)? as &dyn Any)
            .downcast_ref::<Column<C>>()?
            .get(id)
    }
}

/// The board as the history's columns have it, which needs no `World`.
pub(crate) struct RecordedBoard<'a> {
    pub index: &'a SpatialIndex,
    pub columns: &'a Columns,
}

impl Store for RecordedBoard<'_> {
    fn index(&self) -> &SpatialIndex {
        self.index
    }

    fn parts(&self, id: Id) -> Option<Parts<'_>> {
        self.columns.parts(id)
    }

    fn level_parts(&self) -> LevelParts<'_> {
        self.columns.level_parts()
    }
}

impl_board!(RecordedBoard<'_>);

impl ops::Deref for Columns {
    type Target = [Box<dyn AnyColumn>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.all
    }
}

impl ops::DerefMut for Columns {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.all
    }
}

/// Puts the components of one id in the columns, without logging them.
struct Seeder<'a> {
    columns: &'a mut Columns,
    id: Id,
}

impl PartSink for Seeder<'_> {
    fn put<C: BuiltIn>(&mut self, part: C) {
        self.columns.built_in().seed(self.id, Some(part));
    }
}
