//! What a step reports.

mod display;

use serde::{Deserialize, Serialize};

use crate::{Dir, Id, Kind, Name, Pos, Tags, Thing, Value, Values};

/// One thing that happened on the board. This is plain data in an
/// [`EventBatch`](crate::EventBatch), not a Bevy event, and the prelude calls it `SimEvent`.
///
/// Every change to the board has exactly one event that [makes it](crate::Picture::apply). The
/// others, marked *cue* below, change nothing and say why or how. In JSON an event is an object
/// with its name under `type`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type")]
#[non_exhaustive]
pub enum Event {
    /// An actor faces another way.
    Turned {
        /// The actor.
        #[serde(rename = "entity")]
        id: Id,
        /// The way it faced.
        from: Dir,
        /// The way it faces.
        to: Dir,
    },
    /// Something is in another cell.
    Moved {
        /// What moved.
        #[serde(rename = "entity")]
        id: Id,
        /// Where it was.
        from: Pos,
        /// Where it is.
        to: Pos,
        /// What moved it.
        cause: Cause,
    },
    /// Cue: a move was refused.
    MoveBlocked {
        /// What would have moved.
        #[serde(rename = "entity")]
        id: Id,
        /// Where it stays.
        from: Pos,
        /// Where it would have gone.
        to: Pos,
        /// What was in the way.
        by: Obstacle,
    },
    /// A player took hold of a piece.
    GrabAttached {
        /// The player.
        player: Id,
        /// The piece.
        #[serde(rename = "entity")]
        id: Id,
    },
    /// A player let go of a piece, or lost it.
    GrabReleased {
        /// The player.
        player: Id,
        /// The piece.
        #[serde(rename = "entity")]
        id: Id,
    },
    /// Cue: another actor had a better claim on a piece.
    GrabBlocked {
        /// The player who went without.
        player: Id,
        /// The piece.
        #[serde(rename = "entity")]
        id: Id,
        /// Who or what prevented it.
        by: Obstacle,
    },
    /// Cue: the held piece's move was a swing.
    Swung {
        /// The player who swung.
        player: Id,
        /// Where the piece was.
        from: Pos,
        /// The corner that it passed.
        via: Pos,
        /// Where it landed.
        to: Pos,
    },
    /// Cue: a swing rebounded.
    SwingBlocked {
        /// The player who swung.
        player: Id,
        /// Where the piece stays.
        from: Pos,
        /// The corner that it passed.
        via: Pos,
        /// The cell that it struck.
        to: Pos,
        /// What didn't give way.
        by: Obstacle,
    },
    /// Cue: a container was opened. It vanishes next, and its contents appear.
    Opened {
        /// The container.
        #[serde(rename = "entity")]
        id: Id,
        /// Its cell.
        at: Pos,
        /// What opened it.
        how: Opening,
    },
    /// Cue: two pieces were struck into one. They vanish next, and the new one appears.
    Combined {
        /// The piece nearer to the blow.
        near: Id,
        /// The piece farther from it.
        far: Id,
        /// The cell of the new piece.
        at: Pos,
    },
    /// Cue: a key opened a lock. Both vanish next.
    Unlocked {
        /// The key.
        key: Id,
        /// The locked door.
        door: Id,
        /// The door's cell.
        at: Pos,
    },
    /// Something came onto the board, for the first time or again.
    Appeared {
        /// The thing that appeared.
        thing: Box<Thing>,
    },
    /// Something left the board.
    Vanished {
        /// What left.
        #[serde(rename = "entity")]
        id: Id,
        /// Where it was.
        at: Pos,
    },
    /// A piece sank, and is now a bridge.
    Sank {
        /// The piece.
        #[serde(rename = "entity")]
        id: Id,
        /// Its cell.
        at: Pos,
    },
    /// Something has another kind or other tags: by a rule, an edit or an undo.
    Became {
        /// What changed.
        #[serde(rename = "entity")]
        id: Id,
        /// Its kind now.
        kind: Kind,
        /// Its tags now.
        tags: Tags,
        /// The way that it faces now, if it has a facing.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        facing: Option<Dir>,
        /// Its variables now.
        #[serde(default, skip_serializing_if = "Values::is_empty")]
        values: Values,
    },
    /// A plate went down.
    PlatePressed {
        /// The plate.
        #[serde(rename = "entity")]
        id: Id,
        /// Its cell.
        at: Pos,
    },
    /// A plate came up.
    PlateReleased {
        /// The plate.
        #[serde(rename = "entity")]
        id: Id,
        /// Its cell.
        at: Pos,
    },
    /// A door opened.
    DoorOpened {
        /// The door.
        #[serde(rename = "entity")]
        id: Id,
        /// Its cell.
        at: Pos,
    },
    /// A door closed.
    DoorClosed {
        /// The door.
        #[serde(rename = "entity")]
        id: Id,
        /// Its cell.
        at: Pos,
    },
    /// A patrol is at another point of its route.
    PatrolAdvanced {
        /// The patrol.
        #[serde(rename = "entity")]
        id: Id,
        /// The index of its next move.
        step: u32,
    },
    /// The level is won.
    Won,
    /// The level is no longer won.
    WinUndone,
    /// The level is lost, and ignores all but undo and restart.
    Lost {
        /// A sentence for the player.
        why: Name,
    },
    /// An undo or a restart took the loss back.
    LossUndone,
    /// A declared variable has another value.
    Changed {
        /// The thing that has the variable, or [`Id::LEVEL`] for a variable of the level.
        #[serde(rename = "entity")]
        id: Id,
        /// The variable's name.
        name: Name,
        /// The old value.
        from: Value,
        /// The new value.
        to: Value,
    },
    /// What the rules draw on the board, such as a beam, is now this.
    Marked {
        /// See [`Picture::marks`](crate::Picture::marks).
        marks: Vec<(Pos, Kind)>,
    },
    /// Cue: an event of your own, from [`Event::custom`] or [`Event::custom_with`].
    #[non_exhaustive]
    Custom {
        /// The name that you gave the event.
        name: Name,
        /// The thing that the event is about, if any.
        #[serde(rename = "entity")]
        id: Option<Id>,
        /// The event's payload, as text.
        data: String,
    },
}

impl Event {
    /// An event of your own, with no data.
    pub fn custom(name: &str, id: impl Into<Option<Id>>) -> Self {
        Self::custom_with(name, id, "")
    }

    /// An event of your own, with `data` as text.
    pub fn custom_with(name: &str, id: impl Into<Option<Id>>, data: impl ToString) -> Self {
        Self::Custom {
            name: name.into(),
            id: id.into(),
            data: data.to_string(),
        }
    }

    /// The thing that the event is chiefly about: for a grab, a release or a swing, the player.
    pub fn subject(&self) -> Option<Id> {
        match self {
            Self::Turned { id, .. }
            | Self::Moved { id, .. }
            | Self::MoveBlocked { id, .. }
            | Self::Opened { id, .. }
            | Self::Vanished { id, .. }
            | Self::Sank { id, .. }
            | Self::Became { id, .. }
            | Self::PlatePressed { id, .. }
            | Self::PlateReleased { id, .. }
            | Self::DoorOpened { id, .. }
            | Self::DoorClosed { id, .. }
            | Self::PatrolAdvanced { id, .. }
            | Self::Combined { far: id, .. }
            | Self::Unlocked { door: id, .. } => Some(*id),
            Self::GrabAttached { player, .. }
            | Self::GrabReleased { player, .. }
            | Self::GrabBlocked { player, .. }
            | Self::Swung { player, .. }
            | Self::SwingBlocked { player, .. } => Some(*player),
            Self::Appeared { thing } => Some(thing.id),
            Self::Custom { id, .. } => *id,
            Self::Changed { id, .. } => Some(*id).filter(|&id| id != Id::LEVEL),
            Self::Won
            | Self::WinUndone
            | Self::Lost { .. }
            | Self::LossUndone
            | Self::Marked { .. } => None,
        }
    }
}

/// Why a thing moved, as an [`Event::Moved`] reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// A player walked, or carried it.
    Player,
    /// The thing was in a pushed line.
    Push,
    /// The thing was swung, or slid by a swing.
    Swing,
    /// A patrol walked its route.
    Patrol,
    /// The thing rode a conveyor.
    Conveyor,
    /// A rule of your own moved it.
    Custom,
    /// An undo, a redo or a restart put it there.
    History,
    /// The host put it there between steps.
    Edit,
}

/// What opened a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Opening {
    /// A swung hammer.
    Hammer,
    /// A blow between two anvils.
    Nutcrack,
    /// A rule of your own.
    Custom,
}

/// What was in the way of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias("collision", "blocker"))]
pub struct Obstacle {
    /// Why the action was blocked.
    pub reason: Reason,
    /// The cell at which the action was blocked.
    pub at: Pos,
    /// The thing responsible, if there is one.
    #[serde(rename = "entity")]
    pub id: Option<Id>,
}

impl Obstacle {
    /// An obstacle met at `at`.
    #[inline]
    pub const fn new(reason: Reason, at: Pos, id: Option<Id>) -> Self {
        Self { reason, at, id }
    }
}

/// The sorts of [`Obstacle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// The edge of the map.
    Edge,
    /// A wall, a door, rubble or water.
    Terrain,
    /// A piece or an actor that stayed where it was.
    Occupied,
    /// Something that came head-on.
    Swap,
    /// An action of better rank wanted the same cell or the same piece.
    Rival,
    /// A rule of your own forbade it.
    Veto,
}
