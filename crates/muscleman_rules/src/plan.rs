//! What the rules want to happen in one round.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

use muscleman_core::{Cause, Dir, Event, Id, Mechanic, Mechanics, Obstacle, Opening, Pos, Reason};

use crate::{
    Board,
    declared::{Change, other_parts},
    marks::Marks,
};

/// Who prevails when actions clash: the lower rank, and then the actor with the lower id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// One proposed move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Intent {
    /// What would move.
    pub entity: Id,
    /// Where it is.
    pub from: Pos,
    /// Where it would go.
    pub to: Pos,
    /// What would move it.
    pub cause: Cause,
    /// Set where an action of better rank makes the same move.
    pub(crate) shared: bool,
}

/// A change other than a move, made after the moves unless the action is stopped.
#[derive(Clone, Copy, Debug)]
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
    Change(Change),
}

/// What an action looks like, which decides its cue events.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gesture {
    Move {
        entity: Id,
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
    /// A conveyor's move, which yields without a word to any other claim.
    Convey {
        entity: Id,
        from: Pos,
        to: Pos,
    },
    Plain,
}

/// How far an action has come.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fate {
    Going,
    /// Its own rule found it blocked. Nothing moves, but its ops still apply.
    Refused(Obstacle),
    /// Something else stopped it, and it has no effect but its blocked event.
    Stopped(Obstacle),
    /// It has no effect and no event.
    Dropped,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub actor: Id,
    pub rank: Rank,
    /// What settles ties of rank, before the order of proposal does.
    pub tie: Id,
    pub gesture: Gesture,
    pub fate: Fate,
    pub mechanics: Mechanics,
    pub intents: Range<usize>,
    pub ops: Range<usize>,
}

impl Entry {
    /// Whether its moves and ops are still to be made.
    #[inline]
    pub fn is_live(&self) -> bool {
        matches!(self.fate, Fate::Going | Fate::Refused(_))
    }
}

/// The actions of one round, all planned from the same snapshot of the board.
///
/// An action is all or nothing: its moves succeed together, and its other effects follow only
/// then. The buffers are flat and are kept from round to round, so planning doesn't allocate.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(crate) entries: Vec<Entry>,
    pub(crate) intents: Vec<Intent>,
    pub(crate) ops: Vec<Op>,
    pub(crate) cues: Vec<Event>,
    /// The pieces in the line that is being gathered.
    pub(crate) in_line: Marks<()>,
    /// Whether a rule other than the built-in ones had a hand in it, so that it needs checking.
    pub(crate) amended: bool,
    /// The places of the game's own rules that proposed it in reaction.
    pub(crate) reacting: Vec<usize>,
    /// Something that an action uses, and that is not in the catalog.
    pub(crate) undeclared: Option<&'static str>,
    /// Whether the last commit changed anything that a rule can read.
    pub(crate) last_changed_board: bool,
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

    #[inline]
    pub(crate) fn begin<'a, B: Board>(
        &'a mut self,
        board: &'a B,
        actor: Id,
        rank: Rank,
        gesture: Gesture,
    ) -> Proposal<'a, B> {
        let (intents, ops) = (self.intents.len(), self.ops.len());
        self.entries.push(Entry {
            actor,
            rank,
            tie: actor,
            gesture,
            fate: Fate::Going,
            mechanics: Mechanics::NONE,
            intents: intents..intents,
            ops: ops..ops,
        });
        Proposal { plan: self, board }
    }

    /// Shows `amend` every action that still stands, to veto, cancel, bend or extend.
    pub fn amend(&mut self, mut amend: impl FnMut(&mut Action)) {
        self.amended = true;
        for entry in self.entries.iter_mut().filter(|entry| entry.is_live()) {
            let intents = &mut self.intents;
            amend(&mut Action { entry, intents });
        }
    }

    /// Makes the actions from `first` on those of a [`Rule`](crate::Rule). Their ties don't go by
    /// the ids of pieces, so that like pieces are interchangeable.
    #[inline]
    pub(crate) fn adopt(&mut self, board: &impl Board, first: usize, is_quiet: bool) {
        for entry in &mut self.entries[first..] {
            if !board.tags(entry.actor).is_actor() {
                entry.tie = Id(u32::MAX);
            }
            if is_quiet {
                entry.gesture = Gesture::Plain;
            }
        }
    }

    /// A number that tells one proposal from another.
    pub(crate) fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.entries.len(), self.ops.len()).hash(&mut hasher);
        self.intents
            .iter()
            .for_each(|it| (it.from, it.to).hash(&mut hasher));
        hasher.finish()
    }

    /// Has the plan checked against the board as an amended one is, and the grips after it: for
    /// when the board has changed under it.
    pub fn mark_amended(&mut self) {
        self.amended = true;
    }

    /// The moves that still stand: after resolving, those that will be made.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = &Intent> + Clone {
        (self.entries.iter().filter(|entry| entry.is_live()))
            .flat_map(|entry| &self.intents[entry.intents.clone()])
            .filter(|intent| !intent.shared)
    }

    /// Whether an action that still stands uses `mechanic`.
    #[inline]
    pub(crate) fn uses(&self, mechanic: muscleman_core::Mechanic) -> bool {
        (self.entries.iter()).any(|entry| entry.is_live() && entry.mechanics.contains(mechanic))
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
        self.reacting.clear();
        (self.amended, self.undeclared) = (false, None);
    }
}

/// An action in a [`Plan`], open to amendment.
#[derive(Debug)]
pub struct Action<'a> {
    entry: &'a mut Entry,
    /// Those of the whole plan.
    intents: &'a mut Vec<Intent>,
}

impl Action<'_> {
    /// Whose action it is.
    pub fn actor(&self) -> Id {
        self.entry.actor
    }

    /// Its moves, farthest first.
    pub fn moves(&self) -> &[Intent] {
        &self.intents[self.entry.intents.clone()]
    }

    /// The mechanics that it uses if it succeeds.
    pub fn mechanics(&self) -> Mechanics {
        self.entry.mechanics
    }

    /// Stops the whole action. Its blocked event names the cell `at` and the thing `by`.
    pub fn veto(&mut self, at: Pos, by: impl Into<Option<Id>>) {
        self.entry.fate = Fate::Stopped(Obstacle::new(Reason::Veto, at, by.into()));
    }

    /// Drops the whole action, with no event.
    pub fn cancel(&mut self) {
        self.entry.fate = Fate::Dropped;
    }

    /// Adds a move of `entity` to `to`, which stands or falls with the rest. Does nothing if the
    /// action moves it already, or was blocked from the start.
    pub fn add_move(&mut self, board: &impl Board, entity: Id, to: Pos) {
        let is_new = self.moves().iter().all(|it| it.entity != entity);
        let (Some(from), Fate::Going, true) = (board.position(entity), self.entry.fate, is_new)
        else {
            return;
        };
        let start = self.intents.len();
        self.intents.extend_from_within(self.entry.intents.clone());
        self.intents.extend(with_body(
            board,
            Intent {
                entity,
                from,
                to,
                cause: Cause::Custom,
                shared: false,
            },
        ));
        self.entry.intents = start..self.intents.len();
    }

    /// Has the action count as a use of `mechanic`, if that is declared.
    pub fn using(&mut self, board: &impl Board, mechanic: muscleman_core::OwnMechanic) {
        self.entry.mechanics |= board
            .catalog()
            .and_then(|it| it.mechanic(mechanic))
            .unwrap_or_default();
    }

    /// Sends `entity` to another cell, if this action moves it. The resolver judges the new move.
    pub fn bend(&mut self, entity: Id, to: Pos) {
        for intent in self.intents[self.entry.intents.clone()]
            .iter_mut()
            .filter(|intent| intent.entity == entity)
        {
            match &mut self.entry.gesture {
                Gesture::Move {
                    from, to: shown, ..
                }
                | Gesture::Convey {
                    from, to: shown, ..
                }
                | Gesture::Swing {
                    from, to: shown, ..
                } if *from == intent.from => {
                    *shown = to;
                }
                _ => {}
            }
            intent.to = to;
        }
    }
}

/// An action being put together. It is in the plan from the start; each call adds to it.
#[derive(Debug)]
pub struct Proposal<'a, B> {
    pub(crate) plan: &'a mut Plan,
    pub(crate) board: &'a B,
}

impl<B: Board> Proposal<'_, B> {
    /// Gives the action another rank than its actor's.
    pub fn rank(&mut self, rank: Rank) -> &mut Self {
        self.entry().rank = rank;
        self
    }

    /// Moves `entity` to `to`, however far that is. It needs only that cell, not those between.
    pub fn move_to(&mut self, entity: Id, to: Pos) -> &mut Self {
        match self.board.position(entity) {
            Some(from) => {
                if matches!(self.entry().gesture, Gesture::Plain) {
                    self.entry().gesture = Gesture::Move { entity, from, to };
                }
                self.move_body(entity, from, to, Cause::Custom);
            }
            None => self.entry().fate = Fate::Dropped,
        }
        self
    }

    /// Moves `entity` one cell, without pushing.
    pub fn shift(&mut self, entity: Id, dir: Dir) -> &mut Self {
        let from = self.board.position(entity).unwrap_or_default();
        self.move_to(entity, from + dir)
    }

    /// Pushes the line of loose pieces that starts at `cell`, if there is one, by one cell.
    pub fn push(&mut self, cell: Pos, dir: Dir) -> &mut Self {
        if let Err(obstacle) = self.push_line(cell, dir) {
            self.entry().fate = Fate::Stopped(obstacle);
        }
        self
    }

    /// Makes `player` let go of the held piece.
    #[inline]
    pub fn release(&mut self, player: Id) -> &mut Self {
        self.add_op(Op::Release { player })
    }

    /// Opens a container: it vanishes, and its contents appear.
    pub fn open(&mut self, container: Id) -> &mut Self {
        self.add_op(Op::Open {
            container,
            how: Opening::Custom,
        })
    }

    /// Takes `thing` off the board, as when a coin is picked up. A bridge under an actor stays. The
    /// same action may move something into its cell, which is a capture.
    pub fn remove(&mut self, thing: Id) -> &mut Self {
        self.add_op(Op::Remove { thing })
    }

    /// Turns `actor`, if it has a facing.
    pub fn face(&mut self, actor: Id, dir: Dir) -> &mut Self {
        self.add_op(Op::Face { actor, dir })
    }

    /// Reports `event` if the action succeeds.
    pub fn emit(&mut self, event: Event) -> &mut Self {
        self.plan.cues.push(event);
        self.add_op(Op::Emit(self.plan.cues.len() - 1))
    }

    #[inline]
    pub(crate) fn entry(&mut self) -> &mut Entry {
        self.plan
            .entries
            .last_mut()
            .expect("a proposal is the plan's last entry")
    }

    #[inline]
    pub(crate) fn add_move(&mut self, entity: Id, from: Pos, to: Pos, cause: Cause) {
        self.plan.intents.push(Intent {
            entity,
            from,
            to,
            cause,
            shared: false,
        });
        self.entry().intents.end += 1;
    }

    #[inline]
    pub(crate) fn move_body(&mut self, entity: Id, from: Pos, to: Pos, cause: Cause) {
        for it in with_body(
            self.board,
            Intent {
                entity,
                from,
                to,
                cause,
                shared: false,
            },
        ) {
            self.add_move(it.entity, it.from, it.to, cause);
        }
    }

    #[inline]
    pub(crate) fn add_op(&mut self, op: Op) -> &mut Self {
        self.plan.ops.push(op);
        self.entry().ops.end += 1;
        self
    }

    #[inline]
    pub(crate) fn uses(&mut self, mechanic: Mechanic) {
        self.entry().mechanics.insert(mechanic);
    }

    /// Takes back the action's moves because of `obstacle`.
    #[inline]
    pub(crate) fn refuse(&mut self, obstacle: Obstacle) -> &mut Self {
        let entry = self.entry();
        let start = entry.intents.start;
        entry.intents.end = start;
        entry.fate = Fate::Refused(obstacle);
        self.plan.intents.truncate(start);
        self
    }
}

/// `intent`, and the same move for the rest of its thing's body.
#[inline]
fn with_body(board: &impl Board, intent: Intent) -> impl Iterator<Item = Intent> {
    let parts = other_parts(board, intent.entity).into_iter().flatten();
    std::iter::once(intent).chain(parts.filter_map(move |entity| {
        let from = board.position(entity)?;
        Some(Intent {
            entity,
            from,
            to: from + (intent.to - intent.from),
            ..intent
        })
    }))
}
