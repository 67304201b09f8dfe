//! The files in which unsaved work outlasts a crash or a closed window.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{
    game::Game,
    store::{aside, disk},
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::source::{Original, Source};

pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Unsaved {
    pub version: u32,
    pub source: Source,
    /// The fingerprint of the file that the work began from.
    pub based_on: Option<u64>,
    /// The hash of the board that it began from.
    #[serde(default)]
    pub board: Option<u64>,
    pub text: String,
}

impl Unsaved {
    pub fn to_ron(&self) -> ron::Result<String> {
        // Strings are not escaped, so that the level can be copied out by hand.
        let style = ron::ser::PrettyConfig::new()
            .struct_names(true)
            .escape_strings(false);
        ron::ser::to_string_pretty(self, style)
    }

    pub fn from_ron(text: &str) -> io::Result<Self> {
        let unsaved: Self = ron::from_str(text).map_err(io::Error::other)?;
        match unsaved.version {
            VERSION => Ok(unsaved),
            version => Err(io::Error::other(format!(
                "it is of version {version}, newer than this program"
            ))),
        }
    }

    /// Whether this is work on `original`, and not on another level that had its name.
    pub fn is_of(&self, original: &Original) -> bool {
        !original.differs_from(self.board)
    }
}

/// The files of unsaved work in a player's folder, but for those of the drafts that are open.
pub(super) struct UnsavedFiles<'a> {
    pub profile: &'a Path,
    pub open: Vec<PathBuf>,
}

impl UnsavedFiles<'_> {
    /// The files with work on `source`, the latest first.
    pub fn of(&self, source: &Source) -> Vec<PathBuf> {
        match source {
            Source::Aside { file, .. } => vec![file.clone()],
            _ => self.latest_first(aside::family(&self.first_name(source))),
        }
    }

    /// Where new work on `source` goes.
    pub fn free_name(&self, source: &Source) -> PathBuf {
        let first = self.first_name(source);
        let mut names = [first.clone()]
            .into_iter()
            .chain(aside::names(&first, aside::OTHER));
        let free = names.find(|name| !disk::exists(name) && !self.open.contains(name));
        free.unwrap_or_default()
    }

    /// A source that opens each piece of work, the latest first. Work on a source that is `taken` is
    /// listed as [`Source::Aside`].
    pub fn sources(&self, game: &Game, mut taken: Vec<Source>) -> Vec<Source> {
        let files = self.latest_first(disk::list(&self.profile.join("drafts")));
        let source_of = |file: PathBuf| {
            let unsaved = Unsaved::from_ron(&disk::read_text(&file).ok()?).ok()?;
            let source = &unsaved.source;
            let is_found = self.first_name(source).file_prefix() == file.file_prefix()
                && !taken.contains(source)
                && source
                    .read(game)
                    .map_or(true, |original| unsaved.is_of(&original));
            if is_found {
                taken.push(source.clone());
                return Some(unsaved.source);
            }
            let of = Box::new(unsaved.source);
            Some(Source::Aside { of, file })
        };
        files.into_iter().filter_map(source_of).collect()
    }

    fn first_name(&self, source: &Source) -> PathBuf {
        let key = ron::to_string(source.origin()).unwrap_or_default();
        (self.profile).join(format!("drafts/{:016x}.ron", xxh3_64(key.as_bytes())))
    }

    fn latest_first(&self, mut files: Vec<PathBuf>) -> Vec<PathBuf> {
        let is_ron = |file: &Path| file.extension().is_some_and(|extension| extension == "ron");
        files.retain(|file| is_ron(file) && !self.open.contains(file));
        disk::sort_latest_first(&mut files);
        files
    }
}
