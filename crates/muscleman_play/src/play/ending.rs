//! The end of a game of many levels.

use crate::{play::Play, words::counted};

/// A last chapter of this name comes after the end.
const EXTRAS: &str = "Extras";

impl Play {
    /// Whether winning the current level ends the game: it is the last, but for any extras.
    pub fn is_finale(&self) -> bool {
        let levels = &self.library.collection;
        let extras = (levels.chapters().last()).filter(|it| it.title() == EXTRAS);
        let last = extras.map_or(levels.count(), |it| it.numbers().start() - 1);
        last > 1 && self.current == last
    }

    /// What is said at the end: the game's ending, what the player has achieved, and the credits.
    pub fn last_words(&self) -> String {
        let (about, achievements) = (self.library.game.about(), self.achievements());
        let ending = if self.library.is_built_in {
            &*about.ending
        } else {
            ""
        };
        let parts = [ending, &achievements, &about.credits].into_iter();
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join("\n")
    }

    fn achievements(&self) -> String {
        let levels = &self.library.collection;
        let bests = Vec::from_iter(levels.entries().filter_map(|it| self.best(&it)));
        let solved = match levels.count() {
            all if all == bests.len() => format!("all {all} levels"),
            all => format!("{} of {all} levels", bests.len()),
        };
        format!(
            "You have solved {solved} in {}, and {} in par.",
            counted(bests.iter().sum(), "step"),
            levels.entries().filter(|it| self.is_in_par(it)).count(),
        )
    }
}
