//! A level with one thing taken out, or some floor walled up.

use muscleman_core::{Id, Kind, Pos};
use muscleman_level::{Draft, Level, LevelError, Reader};

/// `level` without the item that becomes the thing `id`, and with `walls`. It is made as a level and
/// not as a picture, since a picture would lose the parameters of the user's own kinds.
pub(super) fn level_without(
    reader: &Reader,
    level: &Level,
    id: Option<Id>,
    walls: &[Pos],
) -> Result<Level, LevelError> {
    let (mut draft, items) = (Draft::of(reader, level), level.items().zip((1..).map(Id)));
    let gone = items
        .clone()
        .find(|it| Some(it.1) == id)
        .map(|((cell, _), _)| {
            let rest = items.filter(|&((at, _), number)| at == cell && Some(number) != id);
            (cell, rest.map(|((_, item), _)| item.clone()).collect())
        });
    draft.set(
        walls
            .iter()
            .map(|&at| (at, vec![Kind::Wall.into()]))
            .chain(gone),
    );
    draft.level().map_err(|error| error.problem.into())
}
