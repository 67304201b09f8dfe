//! Levels that were drawn in LDtk or Tiled.
//!
//! Each editor's module finds the named things of a level and where they lie. `pieces` turns names and fields into items, and
//! a `Sketch` puts those in cells.

#[cfg(feature = "ldtk")]
pub(crate) mod ldtk;
mod pieces;
mod sketch;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;

use std::{
    cell::Cell,
    io,
    path::{Component, Path, PathBuf},
};

use crate::{
    LevelError, Mapping, Problem, Reader, companions::Fetch, encoding::decode, limits,
    text::normalize,
};

/// Reads the files that an editor's file refers to, within one limit on their total size.
struct Companions<'a> {
    reader: &'a Reader,
    fetch: Fetch<'a>,
    bytes_left: Cell<usize>,
}

impl<'a> Companions<'a> {
    fn new(reader: &'a Reader, fetch: Fetch<'a>) -> Self {
        Self {
            reader,
            fetch,
            bytes_left: limits::FILE_BYTES.into(),
        }
    }

    fn text(&self, path: &Path) -> Result<String, LevelError> {
        let path = tidied(path);
        let read = || {
            if self.bytes_left.get() == 0 {
                return Err(Problem::FileTooLarge.into());
            }
            let bytes = (self.fetch)(&path)?;
            self.bytes_left
                .update(|left| left.saturating_sub(bytes.len()));
            match self.bytes_left.get() {
                0 => Err(Problem::FileTooLarge.into()),
                _ => Ok(normalize(&decode(self.reader, &bytes)?).into_owned()),
            }
        };
        read().map_err(|error: LevelError| error.in_file(&path))
    }

    /// The mapping in the nearest [`Mapping::FILE`], overridden by the reader's own.
    fn mapping_for(&self, file: &Path) -> Result<Mapping, LevelError> {
        let mut mapping = Mapping::default();
        for way in ["", "..", "../..", "../../.."] {
            let path = tidied(&file.with_file_name(way).join(Mapping::FILE));
            match self.text(&path) {
                Ok(text) => {
                    mapping = text
                        .parse()
                        .map_err(|error: LevelError| error.in_file(path))?;
                    break;
                }
                Err(error)
                    if matches!(
                        error.problem(),
                        Problem::Io {
                            kind: io::ErrorKind::NotFound,
                            ..
                        }
                    ) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(mapping.overridden_by(&self.reader.mapping))
    }
}

/// `path` without the steps that a `..` takes back.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match (part, tidy.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}

/// Turns an error in a companion into an error of the file that refers to it.
fn companion_error(error: &LevelError) -> LevelError {
    Problem::Syntax(format!(
        "in {}",
        error.to_string().lines().next().unwrap_or_default()
    ))
    .into()
}
