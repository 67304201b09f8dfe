//! What a blow makes of two pieces.

use muscleman_core::{Id, Kind};

use crate::board::Board;

/// What a blow makes of two pieces that combine: a key, unless a recipe says otherwise.
pub(crate) fn product_of(board: &impl Board, near: Id, far: Id) -> Kind {
    recipe_for(board, near, far).unwrap_or(Kind::Key)
}

/// What a recipe makes of two pieces.
#[inline]
pub(crate) fn recipe_for(board: &impl Board, near: Id, far: Id) -> Option<Kind> {
    board.catalog().product(board.kind(near)?, board.kind(far)?)
}
