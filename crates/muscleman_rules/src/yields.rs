//! What comes out of a container, and what a blow makes of two pieces.

use muscleman_core::{Catalog, Id, Kind, NameKey};

use crate::board::Board;

/// The kind that comes out of `container`.
pub(crate) fn contents_of(board: &impl Board, container: Id) -> Option<NameKey> {
    if let Some(piece) = board.contents(container) {
        return Some(piece.kind().into());
    }
    let catalog = board.catalog();
    let code = board.stored_code(container, catalog.place_of(Catalog::CONTENTS.untyped())?)?;
    Some(catalog.kinds.get(usize::try_from(code - 1).ok()?)?.key)
}

/// What a blow makes of two pieces that combine: a key, unless a recipe says otherwise.
pub(crate) fn product_of(board: &impl Board, near: Id, far: Id) -> NameKey {
    recipe_for(board, near, far).unwrap_or(Kind::Key.into())
}

/// What a recipe makes of two pieces.
#[inline]
pub(crate) fn recipe_for(board: &impl Board, near: Id, far: Id) -> Option<NameKey> {
    board
        .catalog()
        .product(board.kind_key(near)?, board.kind_key(far)?)
}
