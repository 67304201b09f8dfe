//! Which levels of a campaign are open.

use muscleman_level::{Collection, Entry};

/// Which levels of a game's campaign a player may open. One that has been solved stays open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unlocking {
    /// Every level is open.
    #[default]
    AllOpen,
    /// A level is open if at most `skips` levels before it are unsolved.
    InOrder {
        /// How many levels a player may leave unsolved. With 0, levels open one at a time.
        skips: usize,
    },
    /// A whole chapter is open once each chapter before it has at most `skips` unsolved levels.
    ByChapter {
        /// How many levels of a chapter a player may leave unsolved. With 0, each chapter has to be
        /// finished.
        skips: usize,
    },
}

impl Unlocking {
    /// Whether `entry` is open. A broken level can't be solved, so it doesn't count as unsolved.
    pub(crate) fn opens(
        self,
        entry: &Entry,
        levels: &Collection,
        is_solved: impl Fn(&Entry) -> bool,
    ) -> bool {
        let holds_up = |earlier: &Entry| !is_solved(earlier) && earlier.level().is_ok();
        let is_reached = match self {
            Self::AllOpen => true,
            Self::InOrder { skips } => {
                let earlier = levels.entries().take(entry.number() - 1);
                earlier.filter(holds_up).nth(skips).is_none()
            }
            Self::ByChapter { skips } => (levels.chapters().iter())
                .take_while(|chapter| *chapter.numbers().end() < entry.number())
                .all(|chapter| chapter.entries().filter(holds_up).nth(skips).is_none()),
        };
        is_reached || is_solved(entry)
    }
}
