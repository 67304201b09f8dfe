//! Recording what a step looks at, so that its result can be reused wherever that is the same.

use std::sync::{Arc, Mutex, PoisonError};

use muscleman_core::{Id, Pos};

use crate::space::packed::{board::PackedBoard, layout::Cell};

/// Something that the board was asked. A thing's id only comes from one of these, or from the list of
/// players, so what is then asked about the thing needs no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Read {
    /// What is in a cell.
    Cell(Cell),
    /// The things of the kind with this number.
    Kind(u16),
    /// The counts of goals and exits.
    Goals,
    /// Where a player is, or faces.
    Player,
    /// A count to which any cell may add.
    Everything,
}

/// The reads of one step. It is behind a lock, as rules read through a shared reference.
pub(crate) type ReadLog = Arc<Mutex<Vec<Read>>>;

impl PackedBoard {
    /// Runs `play`, and gives its result. `log` then has what it has read.
    pub fn recording<T>(&mut self, log: &ReadLog, play: impl FnOnce(&mut Self) -> T) -> T {
        log.lock().unwrap_or_else(PoisonError::into_inner).clear();
        (self.log, self.quick_width) = (Some(log.clone()), 0);
        let result = play(self);
        (self.log, self.quick_width) = (None, self.layout.width);
        result
    }

    /// The number of a cell that a rule looks into.
    #[inline(always)]
    pub(super) fn read_cell(&self, pos: Pos) -> Cell {
        (self.layout.cell_within(self.quick_width, pos))
            .unwrap_or_else(|| self.read_cell_slowly(pos))
    }

    #[cold]
    #[inline(never)]
    fn read_cell_slowly(&self, pos: Pos) -> Cell {
        let cell = self.layout.cell(pos);
        self.note_read(Read::Cell(cell));
        cell
    }

    #[inline(always)]
    pub(super) fn note_read(&self, read: Read) {
        if let Some(log) = &self.log {
            record(log, read);
        }
    }

    #[inline(always)]
    pub(super) fn note_position_read(&self, id: Id) {
        if self.log.is_some() && self.players.contains(&id) {
            self.note_read(Read::Player);
        }
    }
}

#[cold]
#[inline(never)]
fn record(log: &ReadLog, read: Read) {
    log.lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(read);
}
