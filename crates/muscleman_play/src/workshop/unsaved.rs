//! The files in which unsaved work outlasts a crash or a closed window.

use std::{
    cmp::Reverse,
    io,
    path::{Path, PathBuf},
};

use muscleman_profile::disk;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::source::Source;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Unsaved {
    version: u32,
    pub source: Source,
    /// The fingerprint of the file that the work began from.
    pub based_on: Option<u64>,
    pub text: String,
}

impl Unsaved {
    pub fn to_ron(source: &Source, based_on: Option<u64>, text: &str) -> ron::Result<String> {
        let unsaved = Self {
            version: VERSION,
            source: source.clone(),
            based_on,
            text: text.into(),
        };
        // So that the level can be copied out by hand.
        let style = ron::ser::PrettyConfig::new()
            .struct_names(true)
            .escape_strings(false);
        ron::ser::to_string_pretty(&unsaved, style)
    }

    /// Its place in the player's folder.
    pub fn file(profile: &Path, source: &Source) -> PathBuf {
        let key = ron::to_string(source).unwrap_or_default();
        profile.join(format!("drafts/{:016x}.ron", xxh3_64(key.as_bytes())))
    }

    pub fn read(file: &Path) -> io::Result<Self> {
        let unsaved: Self = ron::from_str(&disk::read_text(file)?).map_err(io::Error::other)?;
        match unsaved.version {
            VERSION => Ok(unsaved),
            version => Err(io::Error::other(format!(
                "it is of version {version}, newer than this program"
            ))),
        }
    }

    /// The latest first.
    pub fn all(profile: &Path) -> Vec<Source> {
        let mut files = disk::list(&profile.join("drafts"));
        files.sort_by_cached_key(|it| Reverse(disk::stamp(it).map(|it| it.changed)));
        let read = |file: &Path| {
            Some(Self::read(file).ok()?.source).filter(|it| Self::file(profile, it) == file)
        };
        files.iter().filter_map(|it| read(it)).collect()
    }
}
