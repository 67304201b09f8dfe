//! Ids that name a board too.

use std::fmt::Write;

use muscleman_core::Ruleset;
use muscleman_level::Level;
use xxhash_rust::xxh3::Xxh3;

pub(crate) const SEPARATOR: &str = " @";
const DIGITS: usize = 16;

/// The id under which progress belongs to this board alone: `id`, and a hash of the level's cells
/// and rules. Every call that takes an id takes this too.
///
/// Unrelated levels may share an id, and an edited level keeps its own. Progress that was stored
/// under the plain id counts for any board, until one is won.
pub fn board_id(id: &str, level: &Level) -> String {
    format!("{}{SEPARATOR}{}", split(id).0, board_hash(level))
}

/// A hash of the level's cells, rules and variables. Stored progress is found by it, so it must never
/// change.
pub(crate) fn board_hash(level: &Level) -> String {
    let size = level.size();
    let mut hasher = Xxh3::new();
    let is_classic = level.ruleset() == Ruleset::Classic;
    let mut text = format!("{} {} {is_classic}", size.width, size.height);
    text.extend(
        level
            .values()
            .iter()
            .map(|(name, value)| format!(" {name}:{value}")),
    );
    for (at, item) in level.items() {
        _ = write!(text, "\n{} {} {item}", at.x, at.y);
        hasher.update(text.as_bytes());
        text.clear();
    }
    format!("{:0DIGITS$x}", hasher.digest())
}

/// The plain id, and the board's hash if there is one.
pub(crate) fn split(id: &str) -> (&str, Option<&str>) {
    let is_hash =
        |text: &str| text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    match id.rsplit_once(SEPARATOR) {
        Some((id, board)) if is_hash(board) => (id, Some(board)),
        _ => (id, None),
    }
}

/// A plain id, and then the one that release 0.1 gave its level if that was another: `screen.1`
/// and `screen.2`, which are `screen#1.1` and `screen#1.2`, shared `screen#1`.
pub(crate) fn with_legacy_id(id: &str) -> impl Iterator<Item = &str> {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    let former = id.rsplit_once('.').filter(|(former, extension)| {
        is_number(extension)
            && former
                .rsplit_once('#')
                .is_some_and(|(_, number)| is_number(number))
    });
    [id].into_iter().chain(former.map(|(former, _)| former))
}

/// Whether two levels play the same, whatever their titles, hints and other notes.
pub(crate) fn is_same_board(one: &Level, other: &Level) -> bool {
    one.size() == other.size() && board_hash(one) == board_hash(other)
}
