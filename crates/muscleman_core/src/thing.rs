//! One thing on the board, as plain data.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Catalog, Dir, Event, Item, Kind, Name, Pos, Readable, Route, Size, Tags, Values, Var};

/// The stable id of a thing: the same in every run, and after undo, save and load. Rules and events
/// use it where you might expect a Bevy `Entity`, which `SimBoard::entity` gives for it.
///
/// A level's things are numbered from 1 in reading order, and within a cell as the legend lists
/// them. What appears later takes the next number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[serde(transparent)]
pub struct Id(pub u32);

impl Id {
    /// Not a thing, but the level itself, which holds the state that belongs to no cell.
    pub const LEVEL: Self = Self(0);

    /// The id as an index into a table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A copy of the state of one object on the board, such as a player, a box or a wall. It has all
/// that the built-in rules know, and none of your own components.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias("object", "tile"))]
pub struct Thing {
    /// The thing's stable id.
    pub id: Id,
    /// The thing's type.
    pub kind: Kind,
    /// The thing's cell, or its top left cell if it covers several.
    pub pos: Pos,
    /// How the thing behaves now.
    pub tags: Tags,
    /// The thing's width and height, in cells.
    pub size: Size,
    /// The way an actor faces, or a conveyor runs.
    pub facing: Option<Dir>,
    /// The piece that a player holds.
    pub holding: Option<Id>,
    /// What comes out when it is opened.
    #[serde(default, with = "crate::stored::optional_content")]
    pub contains: Option<Kind>,
    /// The channel of a plate or a door.
    pub channel: Option<Name>,
    /// A patrol's route.
    pub route: Option<Route>,
    /// The index in `route` of a patrol's next move.
    pub route_step: u32,
    /// The variables that its kind is declared with.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    #[serde(with = "crate::stored::text_only")]
    pub values: Values,
}

impl Thing {
    /// The thing that `item` makes at `pos`.
    pub fn new(id: Id, item: &Item, pos: Pos) -> Self {
        let kind = item.kind();
        let tags = kind.tags();
        let mut thing = Self {
            id,
            kind,
            pos,
            tags,
            size: Size::ONE,
            facing: tags.has_facing().then_some(Dir::Down),
            holding: None,
            contains: None,
            channel: None,
            route: None,
            route_step: 0,
            values: Values::new(),
        };
        match item {
            Item::Plain(_) | Item::Custom { .. } => {}
            Item::PlayerFacing(dir) | Item::Conveyor(dir) => thing.facing = Some(*dir),
            Item::BoxWith(content) | Item::NutWith(content) => thing.contains = Some(*content),
            Item::Plate(channel) | Item::Door(channel) | Item::LatchDoor(channel) => {
                thing.channel = Some(channel.clone());
            }
            Item::Patrol(route) => thing.route = Some(route.clone()),
            Item::BigCrate(size) => thing.size = *size,
        }
        thing
    }

    /// Whether it is open, if it is a door.
    pub fn is_open(&self) -> Option<bool> {
        self.tags.contains(Tags::DOOR).then(|| !self.tags.is_hard())
    }

    /// The value of one of the thing's variables, or the variable's initial value if the thing
    /// doesn't have it.
    pub fn value<T: Readable>(&self, variable: Var<T>) -> T {
        let variable = variable.untyped();
        T::from_code(
            variable.code_in(&self.values).unwrap_or(variable.initial()),
            variable,
        )
    }

    /// The sides on which a rule has joined it to a neighbour.
    pub fn joined_sides(&self) -> impl Iterator<Item = Dir> + use<> {
        Catalog::sides_in(self.value(Catalog::JOINS))
    }

    /// The cells it covers, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        self.size.cells(self.pos)
    }

    /// Makes the change that `event` reports, if it is about this thing. Appearing and vanishing
    /// are for [`Picture::apply`](crate::Picture::apply).
    pub fn apply(&mut self, event: &Event) {
        if event.subject() != Some(self.id) {
            return;
        }
        match event {
            Event::Turned { to, .. } => self.facing = Some(*to),
            Event::Moved { to, .. } => self.pos = *to,
            Event::GrabAttached { id, .. } => self.holding = Some(*id),
            Event::GrabReleased { .. } => self.holding = None,
            Event::PatrolAdvanced { step, .. } => self.route_step = *step,
            Event::Changed { name, to, .. } => _ = self.values.insert(name.clone(), to.clone()),
            Event::Sank { .. } => (self.kind, self.tags) = (Kind::Bridge, Kind::Bridge.tags()),
            Event::Became {
                kind,
                tags,
                facing,
                values,
                ..
            } => {
                (self.kind, self.tags, self.facing) = (*kind, *tags, *facing);
                self.values.clone_from(values);
            }
            Event::PlatePressed { .. } => self.tags.insert(Tags::PRESSED),
            Event::PlateReleased { .. } => self.tags.remove(Tags::PRESSED),
            Event::DoorOpened { .. } => self.tags.remove(Tags::SOLID_WALL),
            Event::DoorClosed { .. } => self.tags.insert(Tags::SOLID_WALL),
            _ => {}
        }
    }
}
