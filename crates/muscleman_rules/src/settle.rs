//! The consequences of arrival: sinking, unlocking, plates and doors.

use muscleman_core::{Dir, Event, Id, Kind, Mechanic, Pos, Report, Size, Tags};

use crate::{Board, BoardMut, board::fixture_with, break_grip, commit::remove};

/// Draws the consequences of what has changed on a board. Call [`sink`](Self::sink),
/// [`unlock`](Self::unlock) and [`work_doors`](Self::work_doors) in that order; no later one
/// gives an earlier one anything to do, so one pass is a fixed point.
#[derive(Clone, Debug, Default)]
pub struct Settler {
    /// The changed cells where something can react, in reading order.
    cells: Vec<Pos>,
    keys: Vec<Pos>,
    fixtures: Vec<Id>,
}

impl Settler {
    /// Whether a change can have consequences in a cell with this terrain and occupant.
    #[inline]
    pub const fn watches(terrain: Tags, occupant: Tags) -> bool {
        terrain.intersects(
            Tags::WATER
                .union(Tags::PLATE)
                .union(Tags::DOOR)
                .union(Tags::LOCK),
        ) || occupant.contains(Tags::KEY)
    }

    /// Whether [`unlock`](Self::unlock) and [`work_doors`](Self::work_doors) have nothing to do.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.cells.is_empty()
    }

    /// Turns each sinkable piece on open water into a bridge.
    #[inline]
    pub fn sink(&mut self, board: &mut impl BoardMut, report: &mut impl Report) {
        self.cells.clear();
        self.gather(board);
        for &at in &self.cells {
            if let Some(entity) = sinking_piece(board, at) {
                break_grip(board, entity, report);
                board.set_kind(entity, Kind::Bridge);
                report.event(Event::Sank { entity, at });
                report.used(Mechanic::Sink.into());
            }
        }
    }

    /// Uses up each key, in reading order, with the first lock beside it.
    #[inline]
    pub fn unlock(&mut self, board: &mut impl BoardMut, report: &mut impl Report) {
        if self.is_idle() {
            return;
        }
        self.keys.clear();
        for &cell in &self.cells {
            self.keys.extend(keys_affected(board, cell));
        }
        self.keys.sort_unstable();
        self.keys.dedup();

        for &cell in &self.keys {
            if let (Some(key), Some((door, at))) = (board.occupant(cell), lock_beside(board, cell))
            {
                report.event(Event::Unlocked { key, door, at });
                report.used(Mechanic::Unlock.into());
                remove(board, key, report);
                remove(board, door, report);
            }
        }
    }

    /// Presses and releases plates, and then opens and closes doors.
    #[inline]
    pub fn work_doors(&mut self, board: &mut impl BoardMut, report: &mut impl Report) {
        if self.is_idle() {
            return;
        }
        self.gather(board);
        self.for_each_fixture(board, Tags::PLATE, |board, entity, at| {
            let is_pressed = plate_tags(board, entity, at).contains(Tags::PRESSED);
            set_plate(board, entity, is_pressed, report);
        });

        self.gather(board);
        self.for_each_fixture(board, Tags::DOOR, |board, entity, at| {
            let tags = door_tags(board, entity, at);
            if tags == board.tags(entity) {
                return;
            }
            board.set_tags(entity, tags);
            if tags.is_hard() {
                report.event(Event::DoorClosed { entity, at });
            } else {
                report.event(Event::DoorOpened { entity, at });
                report.used(Mechanic::Door.into());
            }
        });

        // What settling itself changed needs no second look.
        board.take_changed_cells(&mut self.cells);
        self.cells.clear();
    }

    #[inline]
    fn gather(&mut self, board: &mut impl BoardMut) {
        board.take_changed_cells(&mut self.cells);
        if self.is_idle() {
            return;
        }
        self.cells.retain(|&cell| {
            let occupant = board
                .occupant(cell)
                .map_or(Tags::empty(), |id| board.tags(id));
            Self::watches(board.terrain(cell), occupant)
        });
        self.cells.sort_unstable();
        self.cells.dedup();
    }

    fn for_each_fixture<B: BoardMut>(
        &mut self,
        board: &mut B,
        tag: Tags,
        mut settle: impl FnMut(&mut B, Id, Pos),
    ) {
        for &cell in &self.cells {
            if !board.terrain(cell).contains(tag) {
                continue;
            }
            self.fixtures.clear();
            self.fixtures.extend(
                board
                    .fixtures(cell)
                    .filter(|&id| board.tags(id).contains(tag)),
            );
            for &id in &self.fixtures {
                settle(board, id, cell);
            }
        }
    }
}

/// Whether settling has nothing to do in `cell`, as is true of every cell between steps.
pub fn is_settled(board: &impl Board, cell: Pos) -> bool {
    let is_at_rest = |id: Id| {
        let tags = board.tags(id);
        (!tags.contains(Tags::PLATE) || tags == plate_tags(board, id, cell))
            && (!tags.contains(Tags::DOOR) || tags == door_tags(board, id, cell))
    };
    sinking_piece(board, cell).is_none()
        && keys_affected(board, cell).all(|key| lock_beside(board, key).is_none())
        && board.fixtures(cell).all(is_at_rest)
}

#[inline]
fn sinking_piece(board: &impl Board, cell: Pos) -> Option<Id> {
    let terrain = board.terrain(cell);
    if !terrain.contains(Tags::WATER) || terrain.contains(Tags::WALKABLE) {
        return None;
    }
    occupant_with(board, cell, Tags::SINKABLE).filter(|&piece| board.size(piece) == Size::ONE)
}

/// The cells of the keys that a change in `cell` may have brought beside a lock.
#[inline]
fn keys_affected(board: &impl Board, cell: Pos) -> impl Iterator<Item = Pos> {
    let sides = if board.terrain(cell).contains(Tags::LOCK) {
        &Dir::ALL[..]
    } else {
        &[]
    };
    (std::iter::once(cell).chain(sides.iter().map(move |&dir| cell + dir)))
        .filter(|&cell| occupant_with(board, cell, Tags::KEY).is_some())
}

#[inline]
fn lock_beside(board: &impl Board, cell: Pos) -> Option<(Id, Pos)> {
    let mut sides = Dir::ALL.into_iter().map(|dir| cell + dir);
    let at = sides.find(|&at| board.terrain(at).contains(Tags::LOCK))?;
    Some((fixture_with(board, at, Tags::LOCK)?, at))
}

/// Presses or releases a plate, and says whether that changed it.
#[inline]
pub(crate) fn set_plate(
    board: &mut impl BoardMut,
    entity: Id,
    is_pressed: bool,
    report: &mut impl Report,
) -> bool {
    let tags = board.tags(entity);
    let Some(at) = board
        .position(entity)
        .filter(|_| tags.contains(Tags::PRESSED) != is_pressed)
    else {
        return false;
    };
    board.set_tags(entity, tags ^ Tags::PRESSED);
    report.event(match is_pressed {
        true => Event::PlatePressed { entity, at },
        false => Event::PlateReleased { entity, at },
    });
    true
}

/// The tags that a plate should have now.
#[inline]
fn plate_tags(board: &impl Board, plate: Id, at: Pos) -> Tags {
    let mut tags = board.tags(plate);
    if !tags.contains(Tags::DRIVEN) {
        tags.set(Tags::PRESSED, board.occupant(at).is_some());
    }
    tags
}

/// The tags that a door should have now.
#[inline]
fn door_tags(board: &impl Board, door: Id, at: Pos) -> Tags {
    let mut tags = board.tags(door);
    let open = (!tags.is_hard() && tags.contains(Tags::LATCH))
        || board.occupant(at).is_some()
        || board.plates_of(door).is_complete();
    tags.set(Tags::SOLID_WALL, !open);
    tags
}

#[inline]
fn occupant_with(board: &impl Board, cell: Pos, tag: Tags) -> Option<Id> {
    board
        .occupant(cell)
        .filter(|&id| board.tags(id).contains(tag))
}
