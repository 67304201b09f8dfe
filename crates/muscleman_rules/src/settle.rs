//! The consequences of arrival: sinking, unlocking, plates and doors, winning.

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
    /// Turns each sinkable piece on open water into a bridge.
    #[inline]
    pub fn sink(&mut self, board: &mut impl BoardMut, report: &mut impl Report) {
        self.cells.clear();
        self.gather(board);
        for &at in &self.cells {
            let terrain = board.terrain(at);
            if terrain.contains(Tags::WATER)
                && !terrain.contains(Tags::WALKABLE)
                && let Some(entity) = occupant_with(board, at, Tags::SINKABLE)
                && board.size(entity) == Size::ONE
            {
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
        if self.cells.is_empty() {
            return;
        }
        self.keys.clear();
        for &cell in &self.cells {
            self.keys.push(cell);
            if board.terrain(cell).contains(Tags::LOCK) {
                self.keys.extend(Dir::ALL.map(|dir| cell + dir));
            }
        }
        self.keys
            .retain(|&cell| occupant_with(board, cell, Tags::KEY).is_some());
        self.keys.sort_unstable();
        self.keys.dedup();

        for &cell in &self.keys {
            let lock_at = |at| Some((fixture_with(board, at, Tags::LOCK)?, at));
            if let Some(key) = board.occupant(cell)
                && let Some((door, at)) = Dir::ALL.into_iter().find_map(|dir| lock_at(cell + dir))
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
        if self.cells.is_empty() {
            return;
        }
        self.gather(board);
        self.for_each_fixture(board, Tags::PLATE, |board, entity, at, mut tags| {
            let pressed = board.occupant(at).is_some();
            if pressed != tags.contains(Tags::PRESSED) {
                tags.toggle(Tags::PRESSED);
                board.set_tags(entity, tags);
                report.event(match pressed {
                    true => Event::PlatePressed { entity, at },
                    false => Event::PlateReleased { entity, at },
                });
            }
        });

        self.gather(board);
        self.for_each_fixture(board, Tags::DOOR, |board, entity, at, tags| {
            let was_open = !tags.is_hard();
            let open = (was_open && tags.contains(Tags::LATCH))
                || board.occupant(at).is_some()
                || board.plates_of(entity).is_complete();
            if open && !was_open {
                board.set_tags(entity, tags.difference(Tags::SOLID_WALL));
                report.event(Event::DoorOpened { entity, at });
                report.used(Mechanic::Door.into());
            } else if was_open && !open {
                board.set_tags(entity, tags.union(Tags::SOLID_WALL));
                report.event(Event::DoorClosed { entity, at });
            }
        });

        // What settling itself changed needs no second look.
        board.take_changed_cells(&mut self.cells);
        self.cells.clear();
    }

    #[inline]
    fn gather(&mut self, board: &mut impl BoardMut) {
        const REACTIVE: Tags = Tags::WATER
            .union(Tags::PLATE)
            .union(Tags::DOOR)
            .union(Tags::LOCK);
        board.take_changed_cells(&mut self.cells);
        if self.cells.is_empty() {
            return;
        }
        self.cells.retain(|&cell| {
            board.terrain(cell).intersects(REACTIVE)
                || occupant_with(board, cell, Tags::KEY).is_some()
        });
        self.cells.sort_unstable();
        self.cells.dedup();
    }

    fn for_each_fixture<B: BoardMut>(
        &mut self,
        board: &mut B,
        tag: Tags,
        mut settle: impl FnMut(&mut B, Id, Pos, Tags),
    ) {
        for &cell in &self.cells {
            if !board.terrain(cell).contains(tag) {
                continue;
            }
            self.fixtures.clear();
            self.fixtures.extend(board.fixtures(cell));
            for &id in &self.fixtures {
                let tags = board.tags(id);
                if tags.contains(tag) {
                    settle(board, id, cell, tags);
                }
            }
        }
    }
}

#[inline]
fn occupant_with(board: &impl Board, cell: Pos, tag: Tags) -> Option<Id> {
    board
        .occupant(cell)
        .filter(|&id| board.tags(id).contains(tag))
}

/// Whether the board meets the built-in condition for winning: it has a goal or an exit, every
/// goal has a piece on it and, if there are exits, every player stands on one.
#[inline]
pub fn goals_are_met(board: &impl Board) -> bool {
    let goals = board.goals();
    if !board.has_exit() {
        return goals.is_complete();
    }
    let on_exit = |&player: &Id| {
        board
            .position(player)
            .is_some_and(|at| board.terrain(at).contains(Tags::EXIT))
    };
    goals.met == goals.total && !board.players().is_empty() && board.players().iter().all(on_exit)
}

/// Marks the level as won, if it isn't yet.
#[inline]
pub fn declare_win(board: &mut impl BoardMut, report: &mut impl Report) {
    if !board.is_won() {
        board.set_won();
        report.event(Event::Won);
    }
}
