//! What `LEVEL` and `--level` stand for.

use std::path::{Path, PathBuf};

use muscleman_campaign::campaign;
use muscleman_level::{Collection, Entry, Problem};
use muscleman_sim::{Save, Sim};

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
        let mut source = match Collection::open(path) {
            Ok(collection) => Self::of(collection, None),
            Err(error) if *error.problem() == Problem::Save => Self::of_save(path)?,
            Err(error) if path.symlink_metadata().is_ok() => return Err(error.into()),
            Err(error) => Self::built_in(path).ok_or_else(|| match is_bare_name(path) {
                true => Failure::new(format_args!(
                    "{}: no such file, folder or built-in level; `muscleman list` names those",
                    path.display()
                )),
                false => error.into(),
            })?,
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

    fn of_save(path: &Path) -> Outcome<Self> {
        let save = Save::read(path)?;
        let collection = Collection::of_level(path, save.level().clone());
        Ok(Self {
            save: Some(save),
            ..Self::of(collection, None)
        })
    }

    fn built_in(path: &Path) -> Option<Self> {
        let picked = match path.to_str().filter(|_| is_bare_name(path))? {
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
            Some(save) => sim.load_save(save).map(drop).map_err(|e| e.to_string()),
            None => sim
                .load(&entry.level()?)
                .map(drop)
                .map_err(|e| e.to_string()),
        };
        loaded
            .map_err(|error| Failure::new(format_args!("{}: {error}", entry.path().display())))?;
        Ok(sim)
    }
}

/// Whether `path` has neither a folder nor an extension, and so may not be meant as a path.
fn is_bare_name(path: &Path) -> bool {
    path.extension().is_none() && path.file_name() == Some(path.as_os_str())
}
