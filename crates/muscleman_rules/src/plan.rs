//! What the rules want to happen in one round.

mod action;
mod proposal;

use std::ops::Range;

use muscleman_core::{Cause, Dir, Event, Id, Kind, MechanicBits, Obstacle, Opening, Pos};

pub use self::{action::Action, proposal::Proposal};
use crate::{board::Board, id_map::IdMap, queries::terrain_obstacle};

/// The priority of an action. When actions clash the lower rank wins, and then the actor with the
/// lower id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "priority")]
pub struct Rank(pub i32);

impl Rank {
    /// The rank of what players do.
    pub const PLAYER: Self = Self(0);
    /// The rank of a patrol's move.
    pub const PATROL: Self = Self(100);
    /// The rank of a proposal whose actor is neither a player nor a patrol.
    pub const OTHER: Self = Self(200);
    /// The rank of a conveyor's move.
    pub const CONVEYOR: Self = Self(300);
}

/// One thing's move from a cell to another: proposed in a [`Plan`], or just made in a
/// [`Round`](crate::Round).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Intent {
    /// What would move.
    pub id: Id,
    /// Where it is.
    pub from: Pos,
    /// Where it would go.
    pub to: Pos,
    /// What would move it.
    pub cause: Cause,
    /// Set where an action of better rank makes the same move.
    pub(crate) shared: bool,
}

impl Intent {
    /// Whether the move goes anywhere, and is not already counted under another action.
    #[inline]
    pub(crate) fn is_reported(&self) -> bool {
        !self.shared && self.from != self.to
    }
}

/// A change that needs the game's catalog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DeclaredChange {
    /// Sets a variable of `id` or, with `None`, of the action's last new thing.
    Set {
        id: Option<Id>,
        place: usize,
        code: i32,
    },
    Add {
        id: Id,
        place: usize,
        amount: i32,
    },
    Spawn {
        kind: Kind,
        at: Pos,
    },
    Become {
        id: Id,
        kind: Kind,
    },
    Join {
        pair: [Id; 2],
        is_joined: bool,
    },
    Press {
        plate: Id,
        is_pressed: bool,
    },
}

/// A change other than a move, made after the moves unless the action is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Op {
    Grab {
        player: Id,
        piece: Id,
    },
    Release {
        player: Id,
    },
    Open {
        container: Id,
        how: Opening,
    },
    Combine {
        near: Id,
        far: Id,
    },
    Remove {
        thing: Id,
    },
    Face {
        actor: Id,
        dir: Dir,
    },
    /// Changes nothing, but keeps an anvil in its place.
    Brace {
        anvil: Id,
    },
    Advance {
        patrol: Id,
        step: u32,
    },
    /// An index into [`Plan::cues`].
    Emit(usize),
    Change(DeclaredChange),
}

impl Op {
    /// The things that the op was planned for.
    pub fn subjects(self) -> [Option<Id>; 2] {
        match self {
            Self::Grab { player, piece } => [Some(player), Some(piece)],
            Self::Combine { near, far } => [Some(near), Some(far)],
            Self::Release { player: id }
            | Self::Open { container: id, .. }
            | Self::Remove { thing: id }
            | Self::Face { actor: id, .. }
            | Self::Brace { anvil: id }
            | Self::Advance { patrol: id, .. }
            | Self::Change(
                DeclaredChange::Add { id, .. }
                | DeclaredChange::Become { id, .. }
                | DeclaredChange::Press { plate: id, .. },
            ) => [Some(id), None],
            Self::Change(DeclaredChange::Join { pair, .. }) => pair.map(Some),
            Self::Change(DeclaredChange::Set { id, .. }) => [id, None],
            Self::Change(DeclaredChange::Spawn { .. }) | Self::Emit(_) => [None; 2],
        }
    }
}

/// How an action is shown to the player, which decides its cue events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    Move {
        id: Id,
        from: Pos,
        to: Pos,
    },
    Swing {
        from: Pos,
        via: Pos,
        to: Pos,
    },
    Grab {
        piece: Id,
    },
    /// A conveyor's move, which yields to any other claim without an event.
    Convey {
        id: Id,
        from: Pos,
        to: Pos,
    },
    Plain,
}

/// How far an action has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Pending,
    /// The rule that planned the action found it blocked. Nothing moves, but its ops still apply.
    Refused(Obstacle),
    /// Something else stopped the action, which has no effect but its blocked event.
    Stopped(Obstacle),
    /// The action has no effect and no event.
    Dropped,
}

/// Which of a game's own rules proposed an action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Author {
    /// The rule's index among the game's own rules.
    pub place: u16,
    pub ignores_walks: bool,
}

/// What has been done to actions that were planned already, as far as promises are concerned.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Amendments {
    pub changed_a_move: bool,
    pub changed_a_walk: bool,
}

/// One action of a plan. Its moves and ops are ranges of the plan's buffers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ActionEntry {
    pub actor: Id,
    /// `None` for a built-in rule, and for a system.
    pub author: Option<Author>,
    pub rank: Rank,
    /// What settles ties of rank, before the order of proposal does.
    pub tie: Id,
    /// How many actions were proposed before it.
    pub order: u32,
    pub gesture: Gesture,
    pub status: Status,
    pub mechanics: MechanicBits,
    pub intents: Range<usize>,
    pub ops: Range<usize>,
}

impl ActionEntry {
    /// Whether its moves and ops are still to be made.
    #[inline]
    pub fn is_live(&self) -> bool {
        matches!(self.status, Status::Pending | Status::Refused(_))
    }
}

/// A player's move that `Walk` has left for `Push` to plan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingPush {
    pub player: Id,
    pub from: Pos,
    pub dir: Dir,
}

/// The actions of one round, all planned from the same snapshot of the board.
///
/// An action is all or nothing: its moves succeed together, and its other effects follow only
/// then. The buffers are flat and are kept from round to round, so planning doesn't allocate.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(crate) pending_pushes: Vec<PendingPush>,
    pub(crate) entries: Vec<ActionEntry>,
    pub(crate) intents: Vec<Intent>,
    pub(crate) ops: Vec<Op>,
    pub(crate) cues: Vec<Event>,
    /// The pieces in the line that is being gathered.
    pub(crate) in_line: IdMap<()>,
    /// Whether anything but the built-in rules has added to the plan or amended it, so that it
    /// needs checking.
    pub(crate) amended: bool,
    /// Whether a move has been bent, which may take it from the rest of its body.
    pub(crate) has_bent: bool,
    /// The game's own rule that is running now, if any.
    pub(crate) author: Option<Author>,
    pub(crate) amendments: Amendments,
    /// Something that an action uses, and that is not in the catalog.
    pub(crate) undeclared: Option<&'static str>,
    /// Whether the last commit changed anything that a rule can read.
    pub(crate) last_changed_board: bool,
    /// The authors of the actions that changed the board in the last commit, other than by moves.
    pub(crate) last_change_authors: Vec<Option<Author>>,
    /// The things that the last commit added. Some boards reuse ids, so an op or a move from before
    /// then that names one of these meant a thing that has gone.
    pub(crate) last_spawned: IdMap<()>,
}

impl Plan {
    /// Starts an action of your own on behalf of `actor`, which may be any thing: a player, a
    /// trap, or the piece that moves.
    pub fn propose<'a, B: Board>(&'a mut self, board: &'a B, actor: Id) -> Proposal<'a, B> {
        let tags = board.tags(actor);
        let rank = if tags.contains(muscleman_core::Tags::PLAYER) {
            Rank::PLAYER
        } else if tags.is_actor() {
            Rank::PATROL
        } else {
            Rank::OTHER
        };
        self.amended = true;
        self.begin(board, actor, rank, Gesture::Plain)
    }

    /// Starts an actor's step to `to`, or refuses it there and then if `to` gives no footing.
    #[inline(always)]
    pub(crate) fn begin_step<'a, B: Board>(
        &'a mut self,
        board: &'a B,
        actor: Id,
        rank: Rank,
        from: Pos,
        to: Pos,
    ) -> Option<Proposal<'a, B>> {
        let mut action = self.begin(
            board,
            actor,
            rank,
            Gesture::Move {
                id: actor,
                from,
                to,
            },
        );
        if board.terrain(to).has_footing() {
            return Some(action);
        }
        action.refuse(terrain_obstacle(board, to));
        None
    }

    #[inline]
    pub(crate) fn begin<'a, B: Board>(
        &'a mut self,
        board: &'a B,
        actor: Id,
        rank: Rank,
        gesture: Gesture,
    ) -> Proposal<'a, B> {
        let (intents, ops) = (self.intents.len(), self.ops.len());
        // An own rule's ties don't go by the ids of pieces, so that like pieces are
        // interchangeable.
        let ties_by_order = self.author.is_some() && !board.tags(actor).is_actor();
        self.entries.push(ActionEntry {
            actor,
            author: self.author,
            rank,
            tie: if ties_by_order { Id(u32::MAX) } else { actor },
            order: self.entries.len() as u32,
            gesture,
            status: Status::Pending,
            mechanics: MechanicBits::NONE,
            intents: intents..intents,
            ops: ops..ops,
        });
        Proposal { plan: self, board }
    }

    /// Calls `amend` with every action that has not been stopped, to veto, cancel, bend or extend
    /// it.
    pub fn amend(&mut self, mut amend: impl FnMut(&mut Action)) {
        self.amended = true;
        for entry in self.entries.iter_mut().filter(|entry| entry.is_live()) {
            amend(&mut Action {
                entry,
                intents: &mut self.intents,
                undeclared: &mut self.undeclared,
                has_bent: &mut self.has_bent,
                amendments: &mut self.amendments,
            });
        }
    }

    /// Whether the two plans have the same actions.
    pub(crate) fn has_actions_of(&self, other: &Self) -> bool {
        self.entries == other.entries
            && self.intents == other.intents
            && self.ops == other.ops
            && self.cues == other.cues
    }

    /// Replaces its actions, keeping its memory.
    pub(crate) fn copy_actions_of(&mut self, other: &Self) {
        self.entries.clone_from(&other.entries);
        self.intents.clone_from(&other.intents);
        self.ops.clone_from(&other.ops);
        self.cues.clone_from(&other.cues);
    }

    /// The actions that still stand.
    #[inline]
    pub(crate) fn live_entries(&self) -> impl Iterator<Item = &ActionEntry> + Clone {
        self.entries.iter().filter(|entry| entry.is_live())
    }

    /// The moves that still stand: after resolving, those that will be made.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = &Intent> + Clone {
        self.live_entries()
            .flat_map(|entry| &self.intents[entry.intents.clone()])
            .filter(|intent| !intent.shared)
    }

    /// Whether an action that still stands uses `mechanic`.
    #[inline]
    pub(crate) fn uses(&self, mechanic: muscleman_core::Mechanic) -> bool {
        let bits = mechanic.bits();
        self.live_entries()
            .any(|entry| entry.mechanics.intersects(bits))
    }

    /// Whether nothing is proposed.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Forgets all actions, keeping the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.intents.clear();
        self.ops.clear();
        self.cues.clear();
        (self.amended, self.has_bent, self.undeclared) = (false, false, None);
    }
}

/// Calls for the code that runs a step. A rule has no need of them.
impl Plan {
    /// Marks the plan to be checked against the board before it is resolved, and the grips after it
    /// is committed. Call this if the board has changed since the plan was made.
    pub fn mark_amended(&mut self) {
        self.amended = true;
    }

    /// Whether committing the plan may change anything but positions.
    #[inline]
    pub fn has_more_than_moves(&self) -> bool {
        self.amended || !self.ops.is_empty()
    }
}
