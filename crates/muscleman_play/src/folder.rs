//! A game's files, embedded in its program.

use std::{borrow::Cow, path::Path, sync::Arc};

use crate::store::disk;

/// Files that are part of a program, as `levels!` and `assets!` embed them, or a list of paths and texts.
///
/// A debug build reads them from the package's folder for as long as that is there, so that a change shows without
/// a rebuild.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    embedded: Arc<[(String, Cow<'static, [u8]>)]>,
    source: Option<&'static Path>,
}

impl Folder {
    /// Makes the folder that `levels!` and `assets!` expand to. `files` has each path with its bytes,
    /// and in a debug build `source` is where they came from.
    pub fn embedded(files: &[(&str, &'static [u8])], source: Option<&'static str>) -> Self {
        Self {
            embedded: files
                .iter()
                .map(|&(path, bytes)| (path.into(), bytes.into()))
                .collect(),
            source: source.map(Path::new).filter(|folder| folder.is_dir()),
        }
    }

    /// Where the files are read from, while the game is being developed.
    pub(crate) fn source(&self) -> Option<&'static Path> {
        self.source
    }

    /// The bytes of the file at `path` within the folder.
    pub fn file(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        self.files_where(|other| other == path)
            .pop()
            .map(|(_, bytes)| bytes)
    }

    /// The path within the folder, with `/` between its parts, and the bytes of each file whose path `is_wanted`.
    pub fn files_where(
        &self,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<(String, Cow<'static, [u8]>)> {
        let Some(source) = self.source else {
            return self
                .embedded
                .iter()
                .filter(|(path, _)| is_wanted(path))
                .cloned()
                .collect();
        };
        let read = |file: std::path::PathBuf| {
            let parts = Vec::from_iter(
                file.strip_prefix(source)
                    .ok()?
                    .iter()
                    .map(|part| part.to_string_lossy()),
            );
            let is_hidden = parts.iter().any(|part| part.starts_with('.'));
            let path = Some(parts.join("/")).filter(|path| !is_hidden && is_wanted(path))?;
            // A file that can't be read is being replaced, and will be read again.
            Some((path, disk::read(&file).ok()?.into()))
        };
        disk::list_deep(source)
            .into_iter()
            .filter_map(read)
            .collect()
    }
}

impl<'a, Files: IntoIterator<Item = (&'a str, &'a str)>> From<Files> for Folder {
    fn from(files: Files) -> Self {
        let owned = |(path, text): (&str, &str)| (path.into(), text.as_bytes().to_vec().into());
        Self {
            embedded: files.into_iter().map(owned).collect(),
            source: None,
        }
    }
}
