//! A game as its tools need it: its rules, its built-in levels, and how it presents itself.

use bevy_app::App;
use muscleman_core::Catalog;
use muscleman_level::{Collection, Level, Mapping, Reader};
use muscleman_sim::{Rules, RulesPlugin, Sim};
use muscleman_solver::Solver;

use crate::{
    folder::Folder,
    language::{Language, Translations},
    store::profile::{Profile, ProfileError},
    unlocking::Unlocking,
};

/// The name that stands for all the built-in levels.
pub const CAMPAIGN: &str = "campaign";

/// What the command line, the window and the [`PlayPlugin`](crate::PlayPlugin) are given to play. The default is Muscleman.
///
/// The name of the game's [`Rules`] is its id. Levels and saves store that id, so it must never change.
/// Everything else may.
#[derive(Clone, Debug)]
#[must_use]
pub struct Game {
    rules: Rules,
    plugin: Option<fn(&mut App)>,
    /// Where `levels` came from.
    folder: Option<Folder>,
    levels: Collection,
    mapping: Mapping,
    assets: Folder,
    about: About,
    data_folder: Option<&'static str>,
    pub(crate) unlocking: Unlocking,
    left_out: Vec<Feature>,
    pub(crate) has_shortest_solutions: bool,
}

/// What a game says about itself. Text that is empty is not shown.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct About {
    /// The name that players know the game by.
    pub title: String,
    /// A line under the title.
    pub motto: String,
    /// What `--version` prints.
    pub version: String,
    /// What is said after the last level.
    pub ending: String,
    /// Who made the game, which is shown after the ending.
    pub credits: String,
}

/// Something that players are offered, unless a game goes [without](Game::without) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// Hints.
    Hints,
    /// Watching a solution.
    Solutions,
    /// The level editor, and the player's own levels.
    Editor,
    /// Sharing levels as links, and opening those.
    Sharing,
}

/// Nothing else in the libraries names the campaign, so the linker leaves it out of other games.
impl Default for Game {
    fn default() -> Self {
        Self::of(Rules::default(), muscleman_campaign::campaign().clone())
            .with_title("Muscleman")
            .with_motto("Push it. Grab it. Swing it.")
            .with_assets([
                ("theme.ron", include_str!("muscleman/theme.ron")),
                ("title.ron", include_str!("muscleman/title.ron")),
                ("ending.ron", include_str!("muscleman/ending.ron")),
            ])
            .with_shortest_solutions()
    }
}

/// Making a game.
impl Game {
    /// The game with these rules, whose campaign is these level files: what `levels!` gives, or each file's path
    /// and text. A folder among them is a chapter.
    pub fn new(rules: Rules, levels: impl Into<Folder>) -> Self {
        let (folder, title) = (
            levels.into(),
            rules.catalog().named().unwrap_or("muscleman"),
        );
        let (levels, title) = (
            read_campaign(&Reader::for_game(&rules), title, &folder),
            title.to_owned(),
        );
        let mut game = Self::of(rules, levels);
        (game.folder, game.about.title) = (Some(folder), title);
        game
    }

    fn of(rules: Rules, levels: Collection) -> Self {
        Self {
            rules,
            plugin: None,
            folder: None,
            levels,
            mapping: Mapping::default(),
            assets: Folder::default(),
            about: About {
                version: env!("CARGO_PKG_VERSION").into(),
                ..About::default()
            },
            data_folder: None,
            unlocking: Unlocking::default(),
            left_out: Vec::new(),
            has_shortest_solutions: false,
        }
    }

    /// Adds rules that are Bevy systems, with the kinds and components that they register. Every sim of the game has
    /// them, so saves and hints do too.
    pub fn with_plugin(mut self, plugin: fn(&mut App)) -> Self {
        self.plugin = Some(plugin);
        self.levels = self.reread_campaign();
        self
    }

    /// Makes the game's [reader](Self::reader) take names and letters by `mapping`, as the option
    /// `--map` does.
    pub fn with_mapping(mut self, mapping: Mapping) -> Self {
        self.mapping = mapping;
        self
    }

    /// Sets the title, which is otherwise the game's id.
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.about.title = title.into();
        self.levels = self.reread_campaign();
        self
    }

    /// Sets the line under the title.
    pub fn with_motto(mut self, motto: impl Into<String>) -> Self {
        self.about.motto = motto.into();
        self
    }

    /// Sets the game's version, such as `env!("CARGO_PKG_VERSION")`.
    pub fn with_version(mut self, version: impl Into<String>) -> Self {
        self.about.version = version.into();
        self
    }

    /// Sets what is said after the last level.
    pub fn with_ending(mut self, ending: impl Into<String>) -> Self {
        self.about.ending = ending.into();
        self
    }

    /// Sets the credits, which are shown after the ending.
    pub fn with_credits(mut self, credits: impl Into<String>) -> Self {
        self.about.credits = credits.into();
        self
    }

    /// Sets the folder of assets, as `assets!` embeds it. Its `theme.ron` names the art, the sounds and
    /// the font, and `messages/es.ftl` has the game's words in Spanish.
    pub fn with_assets(mut self, assets: impl Into<Folder>) -> Self {
        self.assets = assets.into();
        self
    }

    /// Says that the solution of each built-in level is a shortest one, as `check campaign --strict` proves. Players then see it as
    /// the optimum and not as par, and hints trust it.
    pub fn with_shortest_solutions(mut self) -> Self {
        self.has_shortest_solutions = true;
        self
    }

    /// Keeps a player's data in the folder of that name within the platform's data folder. Players who have
    /// data in `muscleman/other-games` go on using that.
    pub fn with_data_folder(mut self, name: &'static str) -> Self {
        self.data_folder = Some(name);
        self
    }

    /// Sets which levels of the campaign are open. By default all are.
    pub fn with_unlocking(mut self, unlocking: Unlocking) -> Self {
        self.unlocking = unlocking;
        self
    }

    /// Withholds a feature from players.
    pub fn without(mut self, feature: Feature) -> Self {
        self.left_out.push(feature);
        self
    }
}

/// Using a game.
impl Game {
    /// Whether this is the built-in game, Muscleman.
    pub fn is_muscleman(&self) -> bool {
        self.catalog().named().is_none()
    }

    /// The game's id, which is also the name of its command.
    pub fn name(&self) -> &str {
        self.catalog().named().unwrap_or("muscleman")
    }

    /// The game's title, motto, version, ending and credits.
    pub fn about(&self) -> &About {
        &self.about
    }

    /// The game's art, sounds and messages.
    pub fn assets(&self) -> &Folder {
        &self.assets
    }

    /// The tags of the game's languages, English first.
    pub fn languages(&self) -> Vec<String> {
        Translations::read(&self.assets)
            .tags()
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    /// The game's language that is closest to the `wanted` tag, or else to the system's language.
    pub fn language(&self, wanted: Option<&str>) -> Language {
        Translations::read(&self.assets).language(wanted)
    }

    /// Whether players are offered `feature`.
    pub fn has(&self, feature: Feature) -> bool {
        !self.left_out.contains(&feature)
    }

    /// The game's rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What the game's rules have declared: its kinds, glyphs, inputs and mechanics.
    pub fn catalog(&self) -> &Catalog {
        self.rules.catalog()
    }

    /// The level of `save`, as this game opens it.
    pub(crate) fn level_of(&self, save: &muscleman_sim::Save) -> Level {
        save.level_under(&self.rules)
    }

    /// The game's built-in levels.
    pub fn campaign(&self) -> &Collection {
        &self.levels
    }

    /// The folder that its campaign is read from, while the game is being developed.
    pub(crate) fn campaign_source(&self) -> Option<&'static std::path::Path> {
        self.folder.as_ref()?.source()
    }

    /// The built-in levels, as their files are now.
    pub(crate) fn reread_campaign(&self) -> Collection {
        let read = |folder| read_campaign(&self.reader(), &self.about.title, folder);
        self.folder
            .as_ref()
            .map_or_else(|| self.levels.clone(), read)
    }

    /// A reader of the game's level files.
    pub fn reader(&self) -> Reader {
        let reader = match self.plugin {
            Some(_) => self.sim().reader(),
            None => Reader::for_game(&self.rules),
        };
        reader.with_mapping(self.mapping.clone())
    }

    /// Adds the game's rules to the sim in `app`.
    pub(crate) fn add_rules_to(&self, app: &mut App) {
        app.add_plugins(RulesPlugin(self.rules.clone()));
        if let Some(plugin) = self.plugin {
            app.add_plugins(plugin);
        }
    }

    /// A new sim with the game's rules.
    pub fn sim(&self) -> Sim {
        match self.plugin {
            Some(plugin) => Sim::with_plugins((RulesPlugin(self.rules.clone()), plugin)),
            None => Sim::with_rules(self.rules.clone()),
        }
    }

    /// A new solver with the game's rules.
    pub fn solver(&self) -> Solver {
        let (rules, solver) = (self.rules.clone(), Solver::new());
        match self.plugin {
            Some(plugin) => {
                solver.world(move || Sim::with_plugins((RulesPlugin(rules.clone()), plugin)))
            }
            None => solver.rules(rules),
        }
    }

    /// The player's profile for this game. Each game has its own.
    ///
    /// # Errors
    ///
    /// If the platform has no data folder, or the browser forbids storage.
    pub fn profile(&self) -> Result<Profile, ProfileError> {
        let profile = Profile::new()?;
        let Some(name) = self.catalog().named() else {
            return Ok(profile);
        };
        let own = self
            .data_folder
            .and_then(crate::store::disk::own_data_folder);
        Ok(profile.for_game(name).preferring_folder(own))
    }
}

fn read_campaign(reader: &Reader, title: &str, folder: &Folder) -> Collection {
    let files = folder.files_where(|path| Collection::may_depend_on(path.as_ref()));
    let levels = reader.read_files(title, files.iter().map(|(path, bytes)| (&**path, &**bytes)));
    levels.unwrap_or_else(|error| Collection::from_error(CAMPAIGN, error))
}
