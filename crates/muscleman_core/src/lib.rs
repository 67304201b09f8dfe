//! The vocabulary of the Muscleman puzzle simulation: cells and directions, inputs, the kinds of
//! things and their tags, and the events that a step reports. No Bevy, and serde on everything.
//!
//! A [`Picture`] is a board as plain data. Applying a step's events to it gives the next picture,
//! which is all that a presenter needs.
//!
//! ```
//! use muscleman_core::{Cause, Dir, Event, Item, Kind, Picture, Pos, Ruleset};
//!
//! let items = [(Pos::new(0, 0), Item::Plain(Kind::Player))];
//! let mut picture = Picture::from_items(None, Ruleset::Muscleman, items);
//! let player = picture.things[0].id;
//!
//! let (from, to) = (Pos::new(0, 0), Pos::new(0, 0) + Dir::Right);
//! picture.apply(&Event::Moved { id: player, from, to, cause: Cause::Player });
//! assert_eq!(picture.things[0].pos, Pos::new(1, 0));
//! ```

mod batch;
mod catalog;
mod difference;
mod event;
mod grid;
mod input;
mod item;
mod kind;
mod mechanic;
mod moves;
mod narrator;
mod need;
mod picture;
mod route;
mod stored;
mod tags;
mod thing;
mod variable;

pub use batch::{EventBatch, Origin, Report};
pub use catalog::{
    Catalog, Declarations, KindDeclaration, KindInfo, Layer, Look, MechanicInfo, Promises, Sign,
    StandardRules, Topic,
};
pub use event::{Cause, Event, Obstacle, Opening, Reason};
pub use grid::{Dir, Pos, Size, Turn};
pub use input::{Command, Input, Inputs};
pub use item::{Arguments, Item};
pub use kind::{Content, Kind, Name, OwnKind, Ruleset};
pub use mechanic::{Mechanic, MechanicBits, Mechanics, OwnMechanic};
pub use moves::{Moves, MovesError, MovesProblem};
pub use narrator::Narrator;
pub use need::{MechanicUse, Need};
pub use picture::Picture;
pub use route::{Route, RouteError};
pub use stored::StoredContent;
pub use tags::Tags;
pub use thing::{Id, Thing};
pub use variable::{Countable, Readable, Shown, Value, Values, Var, Variable};
