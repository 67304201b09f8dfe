//! What can go wrong.

pub mod save;

use muscleman_core::{Id, Kind, MovesError, Name, Pos, Size};
use muscleman_level::{LevelError, printable};
use muscleman_rules::RuleError;

use crate::error::save::SaveError;

/// Why the sim refused a command. The game is as it was before, unless the variant says otherwise.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// The world has no [`MusclemanPlugin`](crate::MusclemanPlugin).
    #[error("this world has no sim: add MusclemanPlugin")]
    NotInstalled,
    /// No level is loaded.
    #[error("no level is loaded")]
    NoLevel,
    /// The call came from inside a step, at a point where it can't be made.
    #[error(
        "this can't be done at this point of a step: the board can be edited in SimSystems::Act, Plan, Amend, Commit and Settle"
    )]
    Busy,
    /// A system of yours changed the plan or the board when that was too late: in the sets
    /// `Resolve`, `Judge` or `Publish` or, for the plan, between steps. The step is taken back.
    #[error(
        "a system changed the plan or the board too late: do that in SimSystems::Plan, Amend, Commit or Settle"
    )]
    TooLate,
    /// A level could not be read.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// A move string could not be read.
    #[error(transparent)]
    Moves(#[from] MovesError),
    /// A save could not be read, written or opened.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// A step has inputs for players that aren't there.
    #[error("the step has inputs for {inputs} players, but the level has {players}")]
    TooManyInputs {
        /// How many inputs there are.
        inputs: usize,
        /// How many players there are.
        players: usize,
    },
    /// A level or a save belongs to another game than the sim's: the one with this name, or the
    /// built-in one for `None`.
    #[error("this is of {}, and opens only with that game's own tools", .0.as_ref().map_or("the built-in game".into(), |game| format!("the game {game:.80?}")))]
    OtherGame(Option<Name>),
    /// A level gives a variable a value that it can't have.
    #[error("{:.300}", printable(.0))]
    BadValue(String),
    /// A custom input was not registered.
    #[error("no action has the letter {0:?}: register it with add_sim_action")]
    UnknownAction(char),
    /// A rule of the game refuses the level.
    #[error("{}{:.300}", .0.cell.map(|cell| format!("at {cell}: ")).unwrap_or_default(), printable(&.0.why))]
    Refused(muscleman_rules::Flaw),
    /// A custom kind was not registered.
    #[error("unknown kind `{:.80}` at {at}: a game registers its own with add_sim_kind", printable(.name))]
    UnknownKind {
        /// The kind's name.
        name: Name,
        /// Where it was asked for.
        at: Pos,
    },
    /// The arguments of a custom kind don't make its component.
    #[error("wrong arguments in `{:.300}` at {at}: {:.300}", printable(.item), printable(.cause))]
    BadArguments {
        /// The item, as written.
        item: String,
        /// Where it was asked for.
        at: Pos,
        /// What the RON reader made of it.
        cause: String,
    },
    /// A thing would not be valid at the place that it was asked for.
    #[error("the {kind} at {at} {misfit}")]
    Misfit {
        /// The thing's kind.
        kind: Kind,
        /// Where the trouble is.
        at: Pos,
        /// What is wrong.
        misfit: Misfit,
    },
    /// An id is not on the board.
    #[error("{0} is not on the board")]
    NoSuchThing(Id),
    /// A name means nothing in the scene.
    #[error("the scene has nothing called {0:?}")]
    UnknownName(String),
    /// A name is used twice in a scene.
    #[error("the scene has two things called {0:?}")]
    RepeatedName(String),
    /// A map is empty or too large.
    #[error("a map must be between 1 × 1 and {max}, but this one is {0}", max = Size::MAX)]
    MapSize(Size),
    /// A call to [`SimApp`](crate::SimApp) was wrong. It is reported when a level loads.
    #[error("{:.1000}", printable(.0))]
    Registration(String),
    /// The step's schedule can't be built, as when two systems of yours write the same data and
    /// have no order between them.
    #[error(
        "the SimStep schedule can't be built. Each system needs one of the SimSystems, and an order against others there that write the same data. {0}"
    )]
    Schedule(String),
    /// A rule of your own proposed something impossible.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// A registered component has a value that serde can't write.
    #[error("the component `{component}` can't be serialised: {cause}")]
    Unserialisable {
        /// The name that it was registered under.
        component: Name,
        /// What the serialiser said.
        cause: String,
    },
    /// A game that didn't start from a [`Level`](muscleman_level::Level) has none to put in a save.
    #[error("only a game that started from a level can be saved")]
    NotFromLevel,
    /// A snapshot was taken in another level, or with other components registered.
    #[error("the snapshot is of another level, or of other rules")]
    ForeignSnapshot,
}

/// Why a thing is not valid at its place on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// The thing is outside the map.
    #[error("is off the map")]
    OffMap,
    /// Two pieces or actors would share a cell.
    #[error("shares its cell with another piece or actor")]
    Overlap,
    /// A piece or an actor would be on terrain that doesn't admit it.
    #[error("leaves a piece or an actor in a wall, or an actor on rubble or water")]
    BadFooting,
    /// The thing's cell holds too many things.
    #[error("is in a cell with too many things")]
    Crowded,
    /// The thing covers no cell, or several without being a piece.
    #[error("has a size that it can't have")]
    BadSize,
    /// The thing's id is repeated, out of order or too high.
    #[error("has an id that is repeated, out of order or too high")]
    BadId,
    /// A player holds something that is not a piece beside them, or that another player holds.
    #[error("holds something that is not a piece beside it, or that another player holds")]
    BadGrip,
    /// A patrol is beyond the end of its route.
    #[error("is past the end of its route")]
    BadRouteStep,
    /// Something in the thing's cell should already have sunk, unlocked or switched.
    #[error("is in a cell where something should have sunk, unlocked or switched")]
    Unsettled,
}
