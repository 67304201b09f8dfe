//! Finding the line that a swing strikes.

use muscleman_core::{Dir, Id, Obstacle, Pos, Tags};
use smallvec::SmallVec;

use crate::{
    board::Board,
    queries::{fixture_with, is_loose, terrain_obstacle},
};

/// The pieces in the way of a swing, and what lies behind them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SwingLine {
    /// The pieces, nearest first.
    pub pieces: SmallVec<[Id; 16]>,
    /// How many of them come before the last gap, if the scan crossed one.
    pub before_last_gap: Option<usize>,
    /// What ended the scan.
    pub end: LineEnd,
    /// The way that the blow travels.
    pub dir: Dir,
}

/// What ends a [`SwingLine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnd {
    /// A cell with nothing in the way.
    Open,
    /// Rubble, which a piece slides onto.
    Soft(Id),
    /// An actor or a held piece: the line slides only if that leaves in the same step.
    Mover(Id),
    /// A wall, a closed door or the edge of the map.
    Hard(Obstacle),
}

/// Collects the pieces from `start` on. A bridge without a piece is a *gap*, which the scan
/// crosses; any other cell without a loose piece ends it.
pub fn scan_swing(board: &impl Board, start: Pos, dir: Dir) -> SwingLine {
    let mut line = SwingLine {
        pieces: SmallVec::new(),
        before_last_gap: None,
        end: LineEnd::Open,
        dir,
    };
    let mut cell = start;
    line.end = loop {
        let terrain = board.terrain(cell);
        match board.occupant(cell) {
            // A big crate is met in several cells in a row.
            Some(piece) if line.pieces.last() == Some(&piece) => {}
            Some(piece) if is_loose(board, piece) => line.pieces.push(piece),
            Some(mover) => break LineEnd::Mover(mover),
            None if terrain.is_hard() => break LineEnd::Hard(terrain_obstacle(board, cell)),
            None if terrain.contains(Tags::WALKABLE) => {
                line.before_last_gap = Some(line.pieces.len());
            }
            None => {
                let rubble = fixture_with(board, cell, Tags::BLOCKS_MOVEMENT);
                break rubble.map_or(LineEnd::Open, LineEnd::Soft);
            }
        }
        cell = cell + dir;
    };
    line
}
