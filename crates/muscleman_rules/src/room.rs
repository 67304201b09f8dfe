//! Whether there is room for a new thing, now or once a plan has been carried out.

use muscleman_core::{Catalog, Id, Kind, Obstacle, Pos, Reason, Size, Tags};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    board::Board,
    id_map::IdMap,
    plan::{ActionEntry, DeclaredChange, Op, Plan},
    queries::terrain_obstacle,
    recipes::product_of,
};

/// The most things in a cell, which bounds the work of looking at one.
pub const THINGS_IN_A_CELL: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Member {
    /// `None` for a thing that is yet to appear, and for the wall beyond the map.
    id: Option<Id>,
    kind: Option<Kind>,
    tags: Tags,
}

impl Member {
    fn of(board: &impl Board, id: Id) -> Self {
        Self {
            id: Some(id),
            kind: board.kind(id),
            tags: board.tags(id),
        }
    }
}

/// All that is in one cell.
#[derive(Clone, Debug)]
pub(crate) struct Stack(SmallVec<[Member; 4]>);

impl Stack {
    pub fn at(board: &impl Board, cell: Pos) -> Self {
        let things = board.fixtures(cell).chain(board.occupant(cell));
        let mut stack = Self(things.map(|id| Member::of(board, id)).collect());
        if stack.0.is_empty() && board.terrain(cell).is_hard() {
            stack.0.push(Member {
                id: None,
                kind: None,
                tags: Tags::SOLID_WALL,
            });
        }
        stack
    }

    /// Whether a new thing of that kind, with those tags, fits.
    pub fn has_room_for(&self, game: &Catalog, kind: Kind, tags: Tags) -> bool {
        let terrain: Tags = self.fixture_tags(None).collect();
        self.0.len() < THINGS_IN_A_CELL && !terrain.is_hard() && self.can_hold(game, kind, tags)
    }

    /// Whether `thing` fits here as one of that kind, with those tags.
    pub fn allows_change(&self, board: &impl Board, thing: Id, kind: Kind, tags: Tags) -> bool {
        if board.size(thing) != Size::ONE {
            return tags.contains(Tags::PUSHABLE) && !tags.is_actor();
        }
        let others = self.0.iter().filter(|member| member.id != Some(thing));
        Self(others.copied().collect()).can_hold(board.catalog(), kind, tags)
    }

    fn can_hold(&self, game: &Catalog, kind: Kind, tags: Tags) -> bool {
        match tags.is_occupant() {
            true => {
                self.occupant().is_none() && Tags::from_iter(self.fixture_tags(None)).admits(tags)
            }
            false => {
                let layer = game.layer_of(kind, tags);
                let is_in_the_way = |member: &Member| {
                    layer.is_some()
                        && (member.kind)
                            .is_some_and(|kind| game.layer_of(kind, member.tags) == layer)
                };
                !self.0.iter().any(is_in_the_way)
                    && self.bears_occupant(self.fixture_tags(None).chain([tags]))
            }
        }
    }

    /// Whether the occupant, if there is one, could stay without `thing`.
    pub fn can_spare(&self, thing: Id) -> bool {
        self.occupant()
            .is_some_and(|member| member.id == Some(thing))
            || self.bears_occupant(self.fixture_tags(Some(thing)))
    }

    fn bears_occupant(&self, fixtures: impl Iterator<Item = Tags>) -> bool {
        // A door opens for what is in it.
        let opened = |tags: Tags| match tags.contains(Tags::DOOR) {
            true => tags - Tags::SOLID_WALL,
            false => tags,
        };
        let terrain: Tags = fixtures.map(opened).collect();
        self.occupant()
            .is_none_or(|member| terrain.admits(member.tags))
    }

    fn occupant(&self) -> Option<&Member> {
        self.0.iter().find(|member| member.tags.is_occupant())
    }

    fn fixture_tags(&self, without: Option<Id>) -> impl Iterator<Item = Tags> {
        let others =
            (self.0.iter()).filter(move |member| without.is_none() || member.id != without);
        others
            .map(|member| member.tags)
            .filter(|tags| !tags.is_occupant())
    }

    /// What to blame for there being no room here, at `cell`.
    fn obstacle(&self, board: &impl Board, cell: Pos) -> Obstacle {
        match self.occupant() {
            Some(occupant) => Obstacle::new(Reason::Occupied, cell, occupant.id),
            None => terrain_obstacle(board, cell),
        }
    }

    fn has(&self, thing: Id) -> bool {
        self.0.iter().any(|member| member.id == Some(thing))
    }
}

/// The cells that a resolved plan changes, as they will be. An action is all or nothing, so one
/// with a new thing that won't fit has to be stopped before anything is committed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forecast {
    cells: FxHashMap<Pos, Stack>,
    /// Where the things that move will be.
    destinations: IdMap<Pos>,
    /// The cells that the current action has changed, as they were before, in case it doesn't fit.
    undo_log: Vec<(Pos, Stack)>,
}

impl Forecast {
    /// Starts from `board` with the plan's captures and moves made.
    pub fn begin(&mut self, board: &impl Board, plan: &Plan) {
        self.cells.clear();
        self.destinations.clear();
        for (entry, thing) in plan.removals() {
            if plan.captures(board, entry, thing) {
                self.take_away(board, thing);
            }
        }
        for intent in plan.moves() {
            self.take_away(board, intent.id);
            self.destinations.set(intent.id, intent.to);
            for cell in board.size(intent.id).cells(intent.to) {
                self.edit(board, cell).0.push(Member::of(board, intent.id));
            }
        }
    }

    /// Makes an action's other changes, or else none of them and says what is in the way.
    pub fn apply(&mut self, board: &impl Board, ops: &[Op]) -> Result<(), Obstacle> {
        self.undo_log.clear();
        let result = ops.iter().try_for_each(|&op| self.apply_op(board, op));
        if result.is_err() {
            self.cells.extend(self.undo_log.drain(..).rev());
        }
        result
    }

    fn apply_op(&mut self, board: &impl Board, op: Op) -> Result<(), Obstacle> {
        match op {
            Op::Change(DeclaredChange::Spawn { kind, at }) => return self.add(board, kind, at),
            Op::Change(DeclaredChange::Become { id, kind }) => return self.change(board, id, kind),
            Op::Remove { thing } => {
                if let Some(at) = self.position(board, thing)
                    && self.stack(board, at).can_spare(thing)
                {
                    self.take_away(board, thing);
                }
            }
            Op::Open { container, .. } => {
                if let Some(at) = self.position(board, container) {
                    self.take_away(board, container);
                    if let Some(kind) = board.contents(container) {
                        _ = self.add(board, kind, at);
                    }
                }
            }
            Op::Combine { near, far } => {
                if let Some(at) = self.position(board, near).and(self.position(board, far)) {
                    self.take_away(board, near);
                    self.take_away(board, far);
                    _ = self.add(board, product_of(board, near, far), at);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, board: &impl Board, kind: Kind, at: Pos) -> Result<(), Obstacle> {
        let tags = board.catalog().tags_of(kind).unwrap_or_default();
        let stack = self.edit(board, at);
        if !stack.has_room_for(board.catalog(), kind, tags) {
            return Err(stack.obstacle(board, at));
        }
        stack.0.push(Member {
            id: None,
            kind: Some(kind),
            tags,
        });
        Ok(())
    }

    fn change(&mut self, board: &impl Board, thing: Id, kind: Kind) -> Result<(), Obstacle> {
        let Some(at) = self.position(board, thing) else {
            return Ok(());
        };
        let (tags, stack) = (
            board.catalog().tags_of(kind).unwrap_or_default(),
            self.edit(board, at),
        );
        let is_thing = |member: &Member| member.id == Some(thing);
        if stack
            .0
            .iter()
            .any(|member| is_thing(member) && member.kind == Some(kind))
        {
            return Ok(());
        } else if !stack.allows_change(board, thing, kind, tags) {
            return Err(stack.obstacle(board, at));
        }
        for member in stack.0.iter_mut().filter(|member| is_thing(member)) {
            (member.kind, member.tags) = (Some(kind), tags);
        }
        Ok(())
    }

    fn take_away(&mut self, board: &impl Board, thing: Id) {
        let Some(at) = self.position(board, thing) else {
            return;
        };
        for cell in board.size(thing).cells(at) {
            self.edit(board, cell)
                .0
                .retain(|member| member.id != Some(thing));
        }
    }

    fn position(&mut self, board: &impl Board, thing: Id) -> Option<Pos> {
        let at = self.destinations.get(thing).or(board.position(thing))?;
        self.stack(board, at).has(thing).then_some(at)
    }

    fn stack(&mut self, board: &impl Board, cell: Pos) -> &mut Stack {
        self.cells
            .entry(cell)
            .or_insert_with(|| Stack::at(board, cell))
    }

    fn edit(&mut self, board: &impl Board, cell: Pos) -> &mut Stack {
        let before = self.stack(board, cell).clone();
        self.undo_log.push((cell, before));
        self.stack(board, cell)
    }
}

impl Plan {
    /// Whether any action adds a thing or changes its kind, and so may not fit.
    #[inline]
    pub(crate) fn needs_room(&self) -> bool {
        (self.ops.iter()).any(|op| {
            matches!(
                op,
                Op::Change(DeclaredChange::Spawn { .. } | DeclaredChange::Become { .. })
            )
        })
    }

    /// What the actions that still stand remove, each with its action.
    pub(crate) fn removals(&self) -> impl Iterator<Item = (&ActionEntry, Id)> {
        self.live_entries().flat_map(|entry| {
            self.ops[entry.ops.clone()]
                .iter()
                .filter_map(move |op| match *op {
                    Op::Remove { thing } => Some((entry, thing)),
                    _ => None,
                })
        })
    }

    /// Whether the action that removes `captured` moves something onto it, so that it has to go
    /// first.
    pub(crate) fn captures(&self, board: &impl Board, entry: &ActionEntry, captured: Id) -> bool {
        let lands_on_prey = self.intents[entry.intents.clone()].iter().any(|intent| {
            let mut cells = board.size(intent.id).cells(intent.to);
            intent.id != captured && cells.any(|cell| board.occupant(cell) == Some(captured))
        });
        lands_on_prey && self.moves().all(|intent| intent.id != captured)
    }
}
