//! Deciding what a blow does to a line.

use muscleman_core::{Dir, Id, Obstacle, Opening, Tags};
use smallvec::SmallVec;

use super::scan::SwingLine;
use crate::{board::Board, recipes::recipe_for};

/// One effect of a swing on the line that it strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwingOp {
    /// A piece slides one cell.
    Move {
        /// The piece.
        id: Id,
        /// The way it slides.
        dir: Dir,
    },
    /// Nothing moves, and the swing rebounds.
    Block(Obstacle),
    /// A container vanishes, and its contents appear.
    Open {
        /// The container.
        container: Id,
        /// What opens it.
        how: Opening,
        /// The pieces that serve as anvils, before it and behind it.
        anvils: [Option<Id>; 2],
    },
    /// Two key halves, or the pieces of a recipe, vanish. What they make appears in the farther
    /// one's cell.
    Combine {
        /// The nearer half.
        near: Id,
        /// The farther half.
        far: Id,
        /// The pieces that serve as anvils, before them and behind them.
        anvils: [Option<Id>; 2],
    },
}

/// The ops of one swing, in order along the line.
pub type SwingOps = SmallVec<[SwingOp; 16]>;

/// What swinging `held` into `line` does: the line slides if it has room, and otherwise blocks the
/// swing and takes the blow.
pub fn resolve_swing(board: &impl Board, line: &SwingLine, held: Id) -> SwingOps {
    let mut ops = SwingOps::new();
    let sliding = match (line.backstop, line.before_last_gap) {
        (Some(obstacle), None) => {
            ops.push(SwingOp::Block(obstacle));
            find_transforms(board, &line.pieces, held, &mut ops);
            0
        }
        (Some(_), Some(before_gap)) => before_gap,
        _ => line.pieces.len(),
    };
    let slide = |&id| SwingOp::Move { id, dir: line.dir };
    ops.extend(line.pieces.iter().take(sliding).map(slide));
    ops
}

/// Finds every transform in a line that is jammed against something hard.
fn find_transforms(board: &impl Board, line: &[Id], held: Id, ops: &mut SwingOps) {
    let has = |id: Id, tag: Tags| board.tags(id).contains(tag);
    if let Some(&container) = line.first()
        && has(held, Tags::HAMMER)
        && has(container, Tags::SMASHABLE)
    {
        ops.push(SwingOp::Open {
            container,
            how: Opening::Hammer,
            anvils: [None; 2],
        });
    }

    // Where the line runs out, the backstop is the anvil.
    let starts_with_anvil = |rest: &[Id]| rest.first().is_none_or(|&id| has(id, Tags::HEAVY));
    for (place, &anvil) in line
        .iter()
        .enumerate()
        .filter(|&(_, &id)| has(id, Tags::HEAVY))
    {
        let anvils = |rest: &[Id]| [Some(anvil), rest.first().copied()];
        match line[place + 1..] {
            [container, ref rest @ ..]
                if has(container, Tags::OPENABLE) && starts_with_anvil(rest) =>
            {
                ops.push(SwingOp::Open {
                    container,
                    how: Opening::Nutcrack,
                    anvils: anvils(rest),
                });
            }
            [near, far, ref rest @ ..]
                if (has(near, Tags::KEY_HALF) && has(far, Tags::KEY_HALF)
                    || recipe_for(board, near, far).is_some())
                    && starts_with_anvil(rest) =>
            {
                ops.push(SwingOp::Combine {
                    near,
                    far,
                    anvils: anvils(rest),
                });
            }
            _ => {}
        }
    }
}
