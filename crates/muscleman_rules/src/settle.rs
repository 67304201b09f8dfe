//! The cells in which a round's moves may have consequences.

use muscleman_core::{Event, Id, Pos, Report, Tags};

use crate::board::BoardMut;

/// What the rules that [settle](crate::StandardRule::settle) share. They run between
/// [`begin`](Self::begin) and [`end`](Self::end).
#[derive(Clone, Debug, Default)]
pub struct Settler {
    /// The changed cells where something can react, in reading order.
    pub(crate) cells: Vec<Pos>,
    /// A buffer for the cells of keys.
    pub(crate) keys: Vec<Pos>,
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

    /// Whether the rules have nothing to settle.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.cells.is_empty()
    }

    /// Gathers the cells that have changed.
    #[inline(always)]
    pub fn begin(&mut self, board: &mut impl BoardMut) {
        self.cells.clear();
        self.gather(board);
    }

    /// Forgets what settling itself has changed, which needs no second look.
    #[inline]
    pub fn end(&mut self, board: &mut impl BoardMut) {
        board.take_changed_cells(&mut self.cells);
        self.cells.clear();
    }

    #[inline(always)]
    pub(crate) fn gather(&mut self, board: &mut impl BoardMut) {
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

    pub(crate) fn for_each_fixture<B: BoardMut>(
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

/// Presses or releases a plate, and says whether that changed it.
#[inline]
pub(crate) fn set_plate(
    board: &mut impl BoardMut,
    id: Id,
    is_pressed: bool,
    report: &mut impl Report,
) -> bool {
    let tags = board.tags(id);
    let Some(at) = board
        .position(id)
        .filter(|_| tags.contains(Tags::PRESSED) != is_pressed)
    else {
        return false;
    };
    board.set_tags(id, tags ^ Tags::PRESSED);
    report.event(match is_pressed {
        true => Event::PlatePressed { id, at },
        false => Event::PlateReleased { id, at },
    });
    true
}
