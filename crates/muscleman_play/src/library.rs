//! The levels on offer: what a path or a built-in name stands for.

use std::{
    collections::HashMap,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use crate::{
    error::PlayError,
    game::{CAMPAIGN, Game},
    host::Host,
    language::Language,
    link::Link,
    store::disk,
};
use muscleman_core::Moves;
use muscleman_level::{Collection, Entry, Level, LevelError, Problem};
use muscleman_sim::{Save, Sim};

/// The levels of a file, a folder, a save or the campaign.
#[derive(Debug)]
pub struct Library {
    /// The game that the levels are played in.
    pub game: Game,
    /// The levels. A save gives a collection of its one level.
    pub collection: Collection,
    /// The level that a number or a built-in name picked.
    pub picked: Option<Entry>,
    /// The save, if that is what was opened.
    pub save: Option<Save>,
    /// Whether the levels are the game's campaign.
    pub is_built_in: bool,
    /// A shortest solution of each level that the solver has been through, by the level's number.
    pub(crate) shortest: HashMap<usize, Moves>,
}

/// The steps to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Par {
    /// The number of steps.
    pub steps: usize,
    /// Whether fewer steps are known not to be enough.
    pub is_shortest: bool,
}

impl Par {
    /// What to call the figure: `Optimum` if it is the shortest, and else `Par`.
    pub fn name(self, language: &Language) -> String {
        language.say(if self.is_shortest { "optimum" } else { "par" })
    }
}

impl Library {
    /// The file that a built-in level is read from, while the game is being developed.
    pub(crate) fn source_of(&self, entry: &Entry) -> Option<PathBuf> {
        let folder = self.game.campaign_source().filter(|_| self.is_built_in)?;
        Some(folder.join(entry.path()))
    }

    /// Opens a level file, a Sokoban file, a folder, a save, a pipe with any of those or `-` for standard input, a [`Link`], a built-in
    /// level's name or [`CAMPAIGN`], and picks the level with that `number` in it. A path that
    /// exists comes before a built-in name.
    pub fn open(game: &Game, path: &Path, number: Option<usize>) -> Result<Self, PlayError> {
        let mut library = match path.metadata() {
            _ if path == "-" => Self::of_stream(game, Path::new("stdin"), std::io::stdin())?,
            Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Self::of_stream(
                game,
                path,
                File::open(path).map_err(|error| LevelError::from(error).in_file(path))?,
            )?,
            _ if let Some(link) = Link::in_path(path) => Self::of(game, link.open(game)?),
            _ => Self::of_name(game, path)?,
        };
        match number {
            Some(1) if library.picked.is_some() => {}
            Some(number) => library.pick(path, number)?,
            None => {}
        }
        Ok(library)
    }

    pub(crate) fn of(game: &Game, collection: Collection) -> Self {
        Self {
            game: game.clone(),
            collection,
            picked: None,
            save: None,
            is_built_in: false,
            shortest: HashMap::new(),
        }
    }

    /// The library of the game's campaign.
    pub fn built_in(game: &Game) -> Self {
        Self {
            is_built_in: true,
            ..Self::of(game, game.campaign().clone())
        }
    }

    pub(crate) fn pick(&mut self, path: &Path, number: usize) -> Result<(), PlayError> {
        let count = self.entries().count();
        let entry = self.entries().nth(number.wrapping_sub(1));
        let path = path.to_owned();
        self.picked = Some(entry.ok_or(PlayError::NoSuchLevel {
            path,
            number,
            count,
        })?);
        Ok(())
    }

    fn of_name(game: &Game, path: &Path) -> Result<Self, PlayError> {
        match disk::read_levels(&game.reader(), path) {
            Ok(collection) => Ok(Self::of(game, collection)),
            Err(error) if *error.problem() == Problem::Save => {
                Self::of_save(game, path, disk::read_save(path)?)
            }
            Err(_) if is_missing(path) => {
                // An argument with a folder or an extension is meant as a path, and not as a built-in
                // name.
                let is_name =
                    path.extension().is_none() && path.file_name() == Some(path.as_os_str());
                let name = path.to_str().filter(|_| is_name).unwrap_or_default();
                match game.campaign().find(name) {
                    _ if name == CAMPAIGN => Ok(Self::built_in(game)),
                    None => Err(PlayError::NotFound(path.to_owned())),
                    picked => Ok(Self {
                        picked,
                        ..Self::built_in(game)
                    }),
                }
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Reads a level or a save from a pipe, which can be read only once.
    fn of_stream(game: &Game, path: &Path, mut stream: impl Read) -> Result<Self, PlayError> {
        let failed = |error| LevelError::from(error).in_file(path);
        let mut bytes = Vec::new();
        let mut read = |limit: u64, bytes: &mut _| (&mut stream).take(limit + 1).read_to_end(bytes);
        read(Collection::MAX_FILE_BYTES as u64, &mut bytes).map_err(failed)?;
        match game.reader().read(path, &bytes) {
            Err(error) if *error.problem() == Problem::Save => {
                read(Save::MAX_BYTES, &mut bytes).map_err(failed)?;
                let text = std::io::read_to_string(&*bytes).map_err(failed)?;
                let refused = |error| PlayError::Refused(path.to_owned(), Into::into(error));
                Self::of_save(game, path, Save::from_ron(&text).map_err(refused)?)
            }
            levels => Ok(Self::of(game, levels?)),
        }
    }

    fn of_save(game: &Game, path: &Path, save: Save) -> Result<Self, PlayError> {
        let named = save.level().game();
        if named != game.catalog().named() {
            return Err(PlayError::Refused(
                path.into(),
                muscleman_sim::SimError::OtherGame(named.map(Into::into)),
            ));
        }
        let collection = Collection::from_level(path, game.level_of(&save));
        Ok(Self {
            save: Some(save),
            ..Self::of(game, collection)
        })
    }

    /// The picked level, or else all of them.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + Clone + '_ {
        let all = self.picked.is_none().then(|| self.collection.entries());
        self.picked.iter().cloned().chain(all.into_iter().flatten())
    }

    /// The picked level, or else the first.
    pub fn entry(&self) -> Entry {
        self.entries().next().expect("a collection is never empty")
    }

    /// A sim at the start of `entry`, or where the save left off.
    pub fn start(&self, entry: &Entry) -> Result<Sim, PlayError> {
        let mut sim = self.game.sim();
        let started = sim.start(&entry.level()?, self.save.as_ref());
        started.map_err(|error| PlayError::of_sim(entry.path(), error))?;
        Ok(sim)
    }

    /// The length of a level's shortest solution if that is known, and else of its stored one.
    pub fn par(&self, entry: &Entry) -> Option<Par> {
        self.par_of(&entry.level().ok()?, self.shortest.get(&entry.number()))
    }

    pub(crate) fn par_of(&self, level: &Level, shortest: Option<&Moves>) -> Option<Par> {
        Some(Par {
            steps: shortest.or(level.solution())?.len(),
            is_shortest: shortest.is_some() || self.is_built_in && self.game.has_shortest_solutions,
        })
    }
}

fn is_missing(path: &Path) -> bool {
    let error = disk::open(path).err();
    error.is_some_and(|error| error.kind() == std::io::ErrorKind::NotFound) && !path.is_symlink()
}

/// A move of the cursor in a list of levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Browse {
    /// Forward by this many levels, or back if it is negative.
    By(isize),
    /// To the next chapter or the last one; without chapters, by so many levels.
    Across(isize),
}

impl Browse {
    /// The number of the level that this move leads to from `current`.
    pub fn apply(self, current: usize, levels: &Collection) -> usize {
        let chapter = |number| levels.chapter_of(number).map(|chapter| chapter.numbers());
        let wanted = match (self, levels.chapters().len()) {
            (Self::By(by), _) | (Self::Across(by), 1) => current.saturating_add_signed(by),
            (Self::Across(..0), _) => chapter(current - 1).map_or(1, |numbers| *numbers.start()),
            (Self::Across(_), _) => chapter(current).map_or(current, |numbers| numbers.end() + 1),
        };
        wanted.clamp(1, levels.count())
    }
}
