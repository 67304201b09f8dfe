//! A folder as a campaign.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use walkdir::{DirEntry, WalkDir};

use crate::{
    Chapter, Collection, Entry, LevelError, Problem, Reader,
    companions::has_extension,
    file::{File, number_extension, stem},
};

/// A file's path within the folder, and what came of reading it.
type Found = (PathBuf, Result<File, LevelError>);

pub(crate) fn open(reader: &Reader, root: &Path) -> Result<Collection, LevelError> {
    let failed = |error: io::Error, path: &Path| LevelError::from(error).in_file(path);
    let real_root = root.canonicalize().map_err(|error| failed(error, root))?;
    // A link to a folder that is listed anyway would give its levels twice.
    let mut seen = HashSet::new();
    let mut is_first_visit = |folder: &DirEntry| match folder.path().canonicalize() {
        Ok(real) if folder.path_is_symlink() && real.starts_with(&real_root) => false,
        Ok(real) => seen.insert(real),
        Err(_) => true,
    };
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !is_hidden(entry.path()) && (!entry.file_type().is_dir() || is_first_visit(entry))
    };
    let within = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
    let mut found = Vec::new();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            // Not a pipe, which would never end.
            Ok(file) if file.file_type().is_file() && Collection::may_hold_levels(file.path()) => {
                found.push((within(file.path()), File::open(reader, file.path())));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                let is_of_levels = path.is_dir() || Collection::may_hold_levels(&path);
                match error.into_io_error() {
                    Some(error) if path == root => return Err(failed(error, root)),
                    Some(error) if is_of_levels && !is_hidden(&path) => {
                        found.push((within(&path), Err(failed(error, &path))));
                    }
                    _ => {}
                }
            }
        }
    }
    let name = real_root.file_name().unwrap_or_default().to_string_lossy();
    arrange(&label(&name), root, found)
}

fn is_hidden(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Puts files in order, and in chapters.
pub(crate) fn arrange(
    title: &str,
    root: &Path,
    mut found: Vec<Found>,
) -> Result<Collection, LevelError> {
    found.sort_by_cached_key(|(path, _)| {
        let folders: Vec<_> = folders(path).map(|name| sort_key(&name)).collect();
        (folders, sort_key(&stem(path)), path.clone())
    });
    let mut chapters: Vec<Chapter> = Vec::new();
    let mut keys = HashSet::new();
    // The folder whose single levels the last chapter is gathering.
    let mut chapter_folder = None;
    let mut number = 1;
    for (path, outcome) in found {
        let mut file = match outcome {
            Ok(file) if file.is_prose() => continue,
            Ok(file) => file,
            Err(error) if is_unrelated_file(&path, &error) => continue,
            Err(error) => File::single(&root.join(&path), Err(error)),
        };
        if file.own_id().is_none()
            && !keys.insert((file.key.clone(), file.id_suffix().map(str::to_owned)))
        {
            let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
            file.key = parts.join("/");
        }
        let folder = (file.len() == 1).then(|| path.parent().map(Path::to_owned));
        if folder.is_none() || folder != chapter_folder {
            let mut names: Vec<_> = folders(&path).map(|name| label(&name)).collect();
            match (&folder, file.title()) {
                (None, Some(title)) => names.push(title.to_owned()),
                (None, None) => names.push(label(&stem(&path))),
                (Some(_), _) if names.is_empty() => names.push(title.to_owned()),
                (Some(_), _) => {}
            }
            chapters.push(Chapter {
                title: names.join(" / "),
                starts: Vec::new(),
            });
        }
        chapter_folder = folder;
        let (file, last) = (Arc::new(file), chapters.len() - 1);
        let count = file.len();
        chapters[last].starts.push(Entry {
            file,
            index: 0,
            number,
        });
        number += count;
    }
    if chapters.is_empty() {
        return Err(LevelError::from(Problem::EmptyFolder).in_file(root));
    }
    Ok(Collection::new(title, chapters))
}

/// Whether this is a file that merely lies among the levels: a save, or a read-me.
fn is_unrelated_file(path: &Path, error: &LevelError) -> bool {
    let is_txt = has_extension(path, &["txt"]) || number_extension(path).is_some();
    match error.problem() {
        Problem::Save => true,
        Problem::NoLevels
        | Problem::NoBoards
        | Problem::NoWalls
        | Problem::OtherJson
        | Problem::EmptyFile
        | Problem::Preamble
        | Problem::ColourCodes => is_txt,
        _ => false,
    }
}

fn folders(path: &Path) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    (path.parent().into_iter().flatten()).map(|name| name.to_string_lossy())
}

/// Orders names whatever their case, and numbers in them by value.
pub fn sort_key(name: &str) -> (Vec<u8>, String) {
    /// Numbers are padded to the length of the largest `u64`, so that they compare as text.
    const DIGITS: usize = 20;
    let lower = name.to_lowercase();
    let mut key = Vec::new();
    for run in (lower.as_bytes()).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend(std::iter::repeat_n(b'0', DIGITS.saturating_sub(run.len())));
        }
        key.extend(run);
    }
    (key, name.to_owned())
}

/// `name` without a number in front that only serves to order it.
pub(crate) fn without_ordinal(name: &str) -> &str {
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let words = rest.trim_start_matches(['-', '_', '.', ' ']);
    if words.is_empty() || words.len() == rest.len() {
        name
    } else {
        words
    }
}

/// A file's or a folder's name as a title.
pub(crate) fn label(name: &str) -> String {
    let words = without_ordinal(name).replace(['-', '_'], " ");
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
