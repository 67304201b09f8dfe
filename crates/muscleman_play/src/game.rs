//! A game as its tools need it: rules, and built-in levels.

use crate::store::profile::{Profile, ProfileError};
use muscleman_core::Catalog;
use muscleman_level::{Collection, Level, Reader};
use muscleman_sim::{Rules, Sim};
use muscleman_solver::Solver;

/// The name that stands for all the built-in levels.
pub const CAMPAIGN: &str = "campaign";

/// What the command line and the window are given to play. The default is Muscleman.
#[derive(Clone, Debug)]
#[must_use]
pub struct Game {
    rules: Rules,
    levels: Collection,
}

/// Nothing else in the libraries names the campaign, so the linker leaves it out of other games.
impl Default for Game {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            levels: muscleman_campaign::campaign().clone(),
        }
    }
}

impl Game {
    /// The game with these rules, whose campaign is these level files: each a path, in which a
    /// folder is a chapter, and the file's text.
    pub fn new<'a>(rules: Rules, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let files = files
            .into_iter()
            .map(|(path, text)| (path, text.as_bytes()));
        let catalog = rules.catalog();
        let levels =
            Reader::for_game(&rules).read_files(catalog.named().unwrap_or("muscleman"), files);
        Self {
            levels: levels.unwrap_or_else(|error| Collection::from_error(CAMPAIGN, error)),
            rules,
        }
    }

    /// Whether it is Muscleman.
    pub fn is_muscleman(&self) -> bool {
        self.catalog().named().is_none()
    }

    /// Its name, which is that of its command too.
    pub fn name(&self) -> &str {
        self.catalog().named().unwrap_or("muscleman")
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What those have declared.
    pub fn catalog(&self) -> &Catalog {
        self.rules.catalog()
    }

    /// The level of `save`, as this game opens it.
    pub(crate) fn level_of(&self, save: &muscleman_sim::Save) -> Level {
        save.level_under(&self.rules)
    }

    /// Its built-in levels.
    pub fn campaign(&self) -> &Collection {
        &self.levels
    }

    /// A reader of its level files.
    pub fn reader(&self) -> Reader {
        Reader::for_game(&self.rules)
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
            .named()
            .map_or(profile.clone(), |name| profile.for_game(name)))
    }
}
