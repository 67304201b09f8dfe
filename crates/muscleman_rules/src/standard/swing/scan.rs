//! Finding the line that a swing strikes.

use muscleman_core::{Dir, Id, Obstacle, Pos, Tags};
use smallvec::SmallVec;

use crate::{
    board::Board,
    queries::{is_loose, terrain_obstacle},
};

/// The pieces in the way of a swing, and what lies behind them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SwingLine {
    /// The pieces, nearest first.
    pub pieces: SmallVec<[Id; 16]>,
    /// How many of them come before the last gap, if the scan crossed one.
    pub before_last_gap: Option<usize>,
    /// The wall, closed door or edge of the map behind the line, if that is what ended the scan.
    /// Against anything else the line tries to slide, and the resolver decides whether it can.
    pub backstop: Option<Obstacle>,
    /// The way that the blow travels.
    pub dir: Dir,
}

/// Collects the pieces from `start` on. A bridge without a piece is a *gap*, which the scan
/// crosses; any other cell without a loose piece ends it.
pub fn scan_swing(board: &impl Board, start: Pos, dir: Dir) -> SwingLine {
    let mut line = SwingLine {
        pieces: SmallVec::new(),
        before_last_gap: None,
        backstop: None,
        dir,
    };
    let mut cell = start;
    line.backstop = loop {
        let terrain = board.terrain(cell);
        match board.occupant(cell) {
            // A big crate is met in several cells in a row.
            Some(piece) if line.pieces.last() == Some(&piece) => {}
            Some(piece) if is_loose(board, piece) => line.pieces.push(piece),
            Some(_) => break None,
            None if terrain.is_hard() => break Some(terrain_obstacle(board, cell)),
            None if terrain.contains(Tags::WALKABLE) => {
                line.before_last_gap = Some(line.pieces.len());
            }
            None => break None,
        }
        cell = cell + dir;
    };
    line
}
