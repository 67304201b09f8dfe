//! Which levels of a campaign are open.

use muscleman_level::{Collection, Entry};

/// Which levels of a game's campaign a player may open. One that has been solved stays open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unlocking {
    /// All of them.
    #[default]
    AllOpen,
    /// Each that has at most `skips` unsolved levels before it.
    InOrder {
        /// With 0, one at a time.
        skips: usize,
    },
    /// All in a chapter, once each chapter before it has at most `skips` unsolved levels.
    ByChapter {
        /// With 0, each chapter has to be finished.
        skips: usize,
    },
}

impl Unlocking {
    /// A broken level can't be solved, and so holds nobody up.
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
