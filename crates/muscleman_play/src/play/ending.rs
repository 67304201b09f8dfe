//! The end of a game of many levels.

use crate::{play::Play, say};

/// A last chapter of this name comes after the end.
const EXTRAS: &str = "Extras";

impl Play {
    /// Whether winning the current level ends the game: it is the last, but for any extras.
    pub fn is_finale(&self) -> bool {
        let levels = &self.library.collection;
        let extras = (levels.chapters().last()).filter(|chapter| chapter.title() == EXTRAS);
        let last = extras.map_or(levels.count(), |extras| extras.numbers().start() - 1);
        last > 1 && self.current == last
    }

    /// What is said at the end: the game's ending, what the player has achieved, and the credits.
    pub fn ending_text(&self) -> String {
        let (about, achievements) = (self.about(), self.achievements());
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
        let bests = Vec::from_iter(levels.entries().filter_map(|entry| self.best(&entry)));
        let id = if bests.len() == levels.count() {
            "achieved-all"
        } else {
            "achieved-some"
        };
        let in_par = levels
            .entries()
            .filter(|entry| self.is_in_par(entry))
            .count();
        say!(
            self.language,
            id,
            solved = bests.len(),
            levels = levels.count(),
            count = bests.iter().sum::<usize>(),
            inpar = in_par
        )
    }
}
