//! A game as its tools need it: rules, and built-in levels.

use muscleman_campaign::campaign;
use muscleman_core::{Catalog, Picture};
use muscleman_level::{Collection, Level, Reader};
use muscleman_profile::{Profile, ProfileError};
use muscleman_sim::{Rules, Sim};
use muscleman_solver::Solver;

use crate::library::CAMPAIGN;

/// What the command line and the window are given to play. The default is Muscleman.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Game {
    rules: Rules,
    levels: Option<Collection>,
}

impl Game {
    /// The game with these rules, whose campaign is these level files: each a path, in which a
    /// folder is a chapter, and the file's text.
    pub fn new<'a>(rules: Rules, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let game = Self {
            rules,
            levels: None,
        };
        let files = files
            .into_iter()
            .map(|(path, text)| (path, text.as_bytes()));
        let levels = game.reader().read_files(game.name(), files);
        Self {
            levels: Some(levels.unwrap_or_else(|error| Collection::from_error(CAMPAIGN, error))),
            ..game
        }
    }

    /// Its name, which is that of its command too.
    pub fn name(&self) -> &str {
        self.catalog().map_or("muscleman", |it| &it.game)
    }

    /// Its own rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What those have declared, unless it is Muscleman.
    #[doc(hidden)]
    pub fn catalog(&self) -> Option<&Catalog> {
        self.rules.catalog().map(|it| &**it)
    }

    /// The level of `save`, as this game opens it.
    pub(crate) fn level_of(&self, save: &muscleman_sim::Save) -> Level {
        save.level_under(&self.rules)
    }

    /// Its built-in levels.
    pub fn campaign(&self) -> &Collection {
        self.levels.as_ref().unwrap_or_else(|| campaign())
    }

    /// A reader of its level files.
    pub fn reader(&self) -> Reader {
        self.rules
            .catalog()
            .map_or_else(Reader::new, |it| Reader::new().game(it.clone()))
    }

    /// A sim that plays it.
    pub fn sim(&self) -> Sim {
        Sim::with_rules(self.rules.clone())
    }

    /// A solver for it.
    pub fn solver(&self) -> Solver {
        Solver::new().rules(self.rules.clone())
    }

    /// The player's profile for it. Each game has its own.
    ///
    /// # Errors
    ///
    /// As for [`Profile::new`].
    pub fn profile(&self) -> Result<Profile, ProfileError> {
        let profile = Profile::new()?;
        Ok(self
            .catalog()
            .map_or(profile.clone(), |it| profile.for_game(&it.game)))
    }

    /// As [`Level::picture`], with the tags and the variables of the game's own kinds.
    pub fn picture(&self, level: &Level) -> Picture {
        self.reader().picture(level)
    }
}
