//! What `LEVEL` and `--level` stand for.

use std::{
    fmt::Display,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use muscleman_campaign::campaign;
use muscleman_level::{Collection, Entry, LevelError, Problem};
use muscleman_sim::{Save, Sim, SimError};

use crate::outcome::{Failure, Outcome, counted};

/// The name that stands for all the built-in levels.
pub const CAMPAIGN: &str = "campaign";

/// The arguments that choose levels, for commands that need them.
#[derive(clap::Args)]
pub struct Selection {
    /// A level file, a Sokoban file, a folder, a save, a built-in level's name, or `campaign`
    #[arg(value_name = "LEVEL")]
    pub path: PathBuf,
    /// Which level of a collection, counted from 1
    #[arg(long, value_name = "N")]
    pub level: Option<usize>,
}

impl Selection {
    pub fn open(&self) -> Outcome<Source> {
        Source::open(&self.path, self.level)
    }
}

pub struct Source {
    /// For a save, its one level.
    pub collection: Collection,
    /// The level that `--level` or a built-in name picked.
    pub picked: Option<Entry>,
    pub save: Option<Save>,
}

impl Source {
    /// A path that exists comes before a built-in name.
    pub fn open(path: &Path, number: Option<usize>) -> Outcome<Self> {
        let mut source = match path.metadata() {
            Ok(it) if !it.is_file() && !it.is_dir() => Self::of_stream(path)?,
            _ => Self::of_name(path)?,
        };
        let count = (source.picked.as_ref()).map_or(source.collection.count(), |_| 1);
        match number {
            Some(number) if number == 0 || number > count => Err(Failure::new(format_args!(
                "{}: there is no level {number}; it has {}, counted from 1",
                path.display(),
                counted(count, "level")
            ))),
            Some(number) if source.picked.is_none() => {
                source.picked = source.collection.entry(number);
                Ok(source)
            }
            _ => Ok(source),
        }
    }

    pub fn of(collection: Collection, picked: Option<Entry>) -> Self {
        Self {
            collection,
            picked,
            save: None,
        }
    }

    fn of_name(path: &Path) -> Outcome<Self> {
        match Collection::open(path) {
            Ok(collection) => Ok(Self::of(collection, None)),
            Err(error) if *error.problem() == Problem::Save => {
                Ok(Self::of_save(path, Save::read(path)?))
            }
            Err(error) if path.symlink_metadata().is_ok() || !is_bare_name(path) => {
                Err(error.into())
            }
            Err(_) => Self::built_in(path).ok_or_else(|| {
                let advice = "`muscleman list` names the built-in ones";
                Failure::new(format_args!(
                    "{}: no such file, folder or level; {advice}",
                    path.display()
                ))
            }),
        }
    }

    /// For a pipe, which can be read only once.
    fn of_stream(path: &Path) -> Outcome<Self> {
        let failed = |error| LevelError::from(error).in_file(path);
        let (file, mut bytes) = (File::open(path).map_err(failed)?, Vec::new());
        let read = |limit: u64, bytes: &mut _| (&file).take(limit + 1).read_to_end(bytes);
        read(Collection::MAX_FILE_BYTES as u64, &mut bytes).map_err(failed)?;
        match Collection::from_bytes(path, &bytes) {
            Err(error) if *error.problem() == Problem::Save => {
                read(Save::MAX_BYTES, &mut bytes).map_err(failed)?;
                let refuse =
                    |why: &dyn Display| Failure::new(format_args!("{}: {why}", path.display()));
                let text = str::from_utf8(&bytes).map_err(|error| refuse(&error))?;
                let save = Save::from_ron(text).map_err(|error| refuse(&error))?;
                Ok(Self::of_save(path, save))
            }
            levels => Ok(Self::of(levels?, None)),
        }
    }

    fn of_save(path: &Path, save: Save) -> Self {
        let collection = Collection::from_level(path, save.level().clone());
        Self {
            save: Some(save),
            ..Self::of(collection, None)
        }
    }

    fn built_in(path: &Path) -> Option<Self> {
        let picked = match path.to_str()? {
            CAMPAIGN => None,
            name => Some(campaign().find(name)?),
        };
        Some(Self::of(campaign().clone(), picked))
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
    pub fn start(&self, entry: &Entry) -> Outcome<Sim> {
        let mut sim = Sim::new();
        let loaded = match &self.save {
            Some(save) => sim.load_save(save),
            None => sim.load(&entry.level()?).map(drop),
        };
        match loaded {
            Ok(()) => Ok(sim),
            // It names the file itself.
            Err(SimError::Save(error)) => Err(error.into()),
            Err(error) => Err(Failure::new(format_args!(
                "{}: {error}",
                entry.path().display()
            ))),
        }
    }
}

/// Whether `path` has neither a folder nor an extension, and so may not be meant as a path.
fn is_bare_name(path: &Path) -> bool {
    path.extension().is_none() && path.file_name() == Some(path.as_os_str())
}
