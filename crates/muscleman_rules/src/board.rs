//! The view of a board that rules read, and the few writes that they make.

mod bodies;
mod order;

use std::borrow::Cow;

use muscleman_core::{
    Catalog, Dir, Id, Kind, Pos, Readable, Route, Ruleset, Size, Tags, Var, Variable,
};

pub use self::order::put_in_reading_order;
pub(crate) use self::{bodies::joined_sides, order::sort_ids};
use self::{
    bodies::{agreeing_with, body_label},
    order::top_first,
};

/// A list of things.
pub type Ids = smallvec::SmallVec<[Id; 16]>;

/// A list of things, each with its cell.
pub type Placed = smallvec::SmallVec<[(Id, Pos); 8]>;

/// A count of goals or plates, and of how many of them are satisfied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many there are.
    pub total: u32,
    /// How many are satisfied.
    pub met: u32,
}

impl Tally {
    /// Whether there is at least one, and all are satisfied.
    #[inline]
    pub const fn is_complete(self) -> bool {
        self.total > 0 && self.met == self.total
    }
}

impl FromIterator<bool> for Tally {
    fn from_iter<T: IntoIterator<Item = bool>>(satisfied: T) -> Self {
        satisfied
            .into_iter()
            .fold(Self::default(), |tally, met| Self {
                total: tally.total + 1,
                met: tally.met + u32::from(met),
            })
    }
}

/// A read-only view of a board: what is in each cell, and the state of each thing. Rules are
/// written against this trait, so the same rule runs in the ECS and in the solver.
///
/// A cell holds any number of *fixtures*, whose tags together are its *terrain*, and at most one
/// *occupant*: a piece or an actor. An id that is not on the board gets an empty answer.
#[doc(alias("grid", "tilemap", "spatial query"))]
pub trait Board {
    /// The rules in force.
    fn ruleset(&self) -> Ruleset;

    /// The size of the map, if there is one.
    fn bounds(&self) -> Option<Size>;

    /// The tags of all the fixtures in `cell`; off the map, [`Tags::SOLID_WALL`].
    fn terrain(&self, cell: Pos) -> Tags;

    /// The fixtures in `cell`, in order of id: as the legend lists them, and then those that rules
    /// added.
    fn fixtures(&self, cell: Pos) -> impl Iterator<Item = Id>;

    /// The piece or actor that covers `cell`.
    fn occupant(&self, cell: Pos) -> Option<Id>;

    /// The tags of a thing.
    fn tags(&self, id: Id) -> Tags;

    /// The cell of a thing, or its top left cell.
    fn position(&self, id: Id) -> Option<Pos>;

    /// The width and the height of a thing, in cells.
    fn size(&self, id: Id) -> Size;

    /// The way an actor faces, or a conveyor runs.
    fn facing(&self, id: Id) -> Option<Dir>;

    /// The piece that a player holds.
    fn holding(&self, player: Id) -> Option<Id>;

    /// What comes out of a container.
    fn contents(&self, id: Id) -> Option<Kind>;

    /// A patrol's route, and the index of its next move.
    fn route(&self, patrol: Id) -> Option<(&Route, u32)>;

    /// The players, in order of id, which is their order of rank.
    fn players(&self) -> &[Id];

    /// The patrols, in order of id.
    fn patrols(&self) -> &[Id];

    /// The conveyors that have a piece on them, in any order. Empty ones may be included.
    fn loaded_conveyors(&self) -> impl Iterator<Item = Id>;

    /// The plates on a door's channel, and how many of them are [`Tags::PRESSED`].
    fn plates_of(&self, door: Id) -> Tally;

    /// The cells with a goal, and how many of them are covered by a piece.
    fn goals(&self) -> Tally;

    /// Whether there is an exit anywhere.
    fn has_exit(&self) -> bool;

    /// Whether the level has been won.
    fn is_won(&self) -> bool;

    /// The player who holds `piece`.
    #[inline]
    fn holder(&self, piece: Id) -> Option<Id> {
        let holds = |player: &Id| self.holding(*player) == Some(piece);
        if self.players().len() <= Dir::ALL.len() {
            return self.players().iter().copied().find(holds);
        }
        let at = self.position(piece)?;
        Dir::ALL
            .into_iter()
            .filter_map(|dir| self.occupant(at + dir))
            .find(holds)
    }

    /// Who gets each of a step's inputs, in order. These are the players, with a placeholder that
    /// is not on the board for each player who has gone and not been replaced. In a game with one
    /// shared input, the only seat is [`Id::LEVEL`].
    fn seats(&self) -> &[Id];

    /// Whether the level has been lost.
    #[inline]
    fn is_lost(&self) -> bool {
        false
    }

    /// The kind of a thing.
    fn kind(&self, id: Id) -> Option<Kind>;

    /// Whether `id` is of that kind.
    #[inline]
    fn is(&self, id: Id, kind: Kind) -> bool {
        self.kind(id) == Some(kind)
    }

    /// The topmost thing of that kind in `cell`, if there is one.
    #[inline]
    fn find(&self, cell: Pos, kind: Kind) -> Option<Id> {
        let things = self.occupant(cell).into_iter().chain(self.fixtures(cell));
        (things.filter(|&id| self.is(id, kind))).min_by(|&one, &other| top_first(self, one, other))
    }

    /// All that is in `cell`, from the top down.
    #[inline]
    #[doc(alias("tile", "things_at"))]
    fn things(&self, cell: Pos) -> impl DoubleEndedIterator<Item = Id> {
        let mut things: Ids = self
            .occupant(cell)
            .into_iter()
            .chain(self.fixtures(cell))
            .collect();
        if things.len() > 1 {
            sort_ids(&mut things, &|one, other| top_first(self, one, other));
        }
        things.into_iter()
    }

    /// The cells after `from` in a straight line, up to the first wall or the edge of the map.
    #[doc(alias("raycast", "line of sight"))]
    fn ray(&self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        let cells = std::iter::successors(Some(from + dir), move |&cell| Some(cell + dir));
        // A scene without a map has no edge.
        (cells.take(Size::MAX.width.into())).take_while(|&cell| !self.terrain(cell).is_hard())
    }

    /// Every thing of that kind with its cell, in reading order: row by row from the top left. The
    /// cost depends on how many there are, and not on the size of the board.
    #[inline]
    fn all(&self, kind: Kind) -> impl DoubleEndedIterator<Item = (Id, Pos)> {
        let list = self.list(kind);
        (0..list.len()).map(move |place| list[place])
    }

    /// The same as [`all`](Self::all), as a slice.
    fn list(&self, kind: Kind) -> Cow<'_, [(Id, Pos)]> {
        put_in_reading_order(self, self.things_of(kind))
            .into_vec()
            .into()
    }

    /// The things of that kind whose `variable` has that `value`, in the order of
    /// [`all`](Self::all).
    fn all_with<T: Readable + PartialEq + Copy>(
        &self,
        kind: Kind,
        variable: Var<T>,
        value: T,
    ) -> impl DoubleEndedIterator<Item = (Id, Pos)> {
        (self.all(kind)).filter(move |&(id, _)| self.value(id, variable) == value)
    }

    /// A variable of `id`, or of the level with [`Id::LEVEL`]. For a thing that doesn't have it,
    /// this is the value that it starts with.
    #[inline]
    fn value<T: Readable>(&self, id: Id, variable: Var<T>) -> T {
        T::from_code(self.code(id, variable.untyped()), variable.untyped())
    }

    /// The parts of the body that `id` is part of, in reading order. A thing that is joined to
    /// nothing is a body of one.
    fn body(&self, id: Id) -> Ids {
        let mut parts = Ids::from_iter(self.position(id).map(|_| id));
        // All that agree in a variable are found from any one of them.
        let (mut done, mut agreeing) = (0, Ids::new());
        while let Some(&part) = parts.get(done).filter(|_| self.catalog().has_bodies) {
            done += 1;
            let known = agreeing.len();
            if !agreeing.contains(&part) {
                agreeing.extend(agreeing_with(self, part));
            }
            let neighbours = joined_sides(self, part).map(|(_, neighbour)| neighbour);
            for joined in agreeing[known..].iter().copied().chain(neighbours) {
                if !parts.contains(&joined) {
                    parts.push(joined);
                }
            }
        }
        sort_ids(&mut parts, &|one, other| {
            (self.position(one).cmp(&self.position(other)))
                .then_with(|| top_first(self, one, other))
        });
        parts
    }

    /// Whether the two are joined directly, and not only through others.
    fn are_joined(&self, one: Id, other: Id) -> bool {
        let agree =
            || body_label(self, one).is_some_and(|label| body_label(self, other) == Some(label));
        one != other
            && (agree() || joined_sides(self, one).any(|(_, neighbour)| neighbour == other))
    }

    /// What the game's rules have declared.
    fn catalog(&self) -> &Catalog;

    /// The things of that kind, in any order.
    fn things_of(&self, kind: Kind) -> Ids;

    /// The raw value of the variable with that index in the catalog, for a thing that has it. This
    /// is for implementing a board: a rule calls [`value`](Self::value).
    fn stored_code(&self, id: Id, place: usize) -> Option<i32>;

    /// Whether the level may have started with its goals met. See
    /// [`awaits_push`](crate::awaits_push).
    #[doc(hidden)]
    #[inline]
    fn started_covered(&self) -> bool {
        true
    }

    #[doc(hidden)]
    #[inline]
    fn code(&self, id: Id, variable: &Variable) -> i32 {
        // What is only for show stays unread, even through another `Var` of its name.
        let game = self.catalog();
        (game
            .place_of(variable)
            .filter(|&place| !game.variables[place].is_for_show()))
        .and_then(|place| code_of(self, id, place))
        .unwrap_or(variable.initial())
    }

    /// What settles a tie between actors or conveyors: the lower wins. A board that numbers things
    /// in its own way gives the id that the thing has in the game.
    #[doc(hidden)]
    #[inline]
    fn seniority(&self, id: Id) -> Id {
        id
    }

    /// The [`facing`](Self::facing), which lets the solver know that facings matter. It otherwise
    /// forgets them.
    #[doc(hidden)]
    fn facing_for_own_rule(&self, id: Id) -> Option<Dir> {
        self.facing(id)
    }

    /// The [`fixtures`](Self::fixtures), which lets the solver know that their order matters. No
    /// built-in rule goes by it.
    #[doc(hidden)]
    fn fixtures_for_own_rule(&self, cell: Pos) -> Ids {
        self.fixtures(cell).collect()
    }
}

/// A board that the results of a step can be written to. The rules only pass ids that are on it.
pub trait BoardMut: Board {
    /// Moves these things at once: one may arrive where another leaves.
    fn move_all(&mut self, moves: impl Iterator<Item = (Id, Pos)> + Clone);

    /// Turns an actor.
    fn set_facing(&mut self, id: Id, dir: Dir);

    /// Sets or clears a player's grip.
    fn set_holding(&mut self, player: Id, piece: Option<Id>);

    /// Sets the index of a patrol's next move.
    fn set_route_step(&mut self, patrol: Id, step: u32);

    /// Replaces a thing's tags.
    fn set_tags(&mut self, id: Id, tags: Tags);

    /// [Changes](Catalog::changed_into) a thing that is in no grip into a kind that fits in its
    /// cell.
    fn set_kind(&mut self, id: Id, kind: Kind);

    /// Makes a piece into the built-in bridge.
    fn sink(&mut self, piece: Id);

    /// Takes a thing off the board.
    fn remove(&mut self, id: Id);

    /// Adds a new thing of that kind, which fits at `at`, and gives its id. That may be the id of a
    /// thing that is gone.
    fn add_thing(&mut self, kind: Kind, at: Pos) -> Option<Id>;

    /// Marks the level as won.
    fn set_won(&mut self);

    /// Marks the level as lost.
    fn set_lost(&mut self, why: &str);

    /// Sets the code of the variable in that place of the catalog, for a thing that has it.
    fn store_code(&mut self, id: Id, place: usize, code: i32);

    /// Adds to `cells` those where something has come, gone or changed since the last call, and
    /// those of the doors whose channel has gone on or off. On a new board that is every cell.
    ///
    /// Settling looks nowhere else, so a step costs what it changes. Extra cells, repeats and any
    /// order are fine, and a cell with no water, plate, door, lock or key may be left out.
    fn take_changed_cells(&mut self, cells: &mut Vec<Pos>);
}

/// The code of the variable in that place, if `id` has that variable.
#[inline]
pub(crate) fn code_of(board: &(impl Board + ?Sized), id: Id, place: usize) -> Option<i32> {
    let catalog = board.catalog();
    let places = match id {
        Id::LEVEL => &catalog.level_variables[..],
        _ => catalog.variables_of(board.kind(id)?),
    };
    // A thing that came by its kind in another way than by name, as by sinking, has none stored.
    let initial = || catalog.variables[place].initial();
    (places.contains(&place)).then(|| board.stored_code(id, place).unwrap_or_else(initial))
}
