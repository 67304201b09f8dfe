//! A folder as a campaign.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    Chapter, Collection, Entry, LevelError, Problem, Reader,
    file::{File, number_extension, stem},
};

/// A file's path within the folder, and what came of reading it.
type Found = (PathBuf, Result<File, LevelError>);

pub(crate) fn open(reader: &Reader, root: &Path) -> Result<Collection, LevelError> {
    let failed = |error: io::Error, path: &Path| LevelError::from(error).in_file(path);
    let real_root = root.canonicalize().map_err(|error| failed(error, root))?;
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut pending = std::collections::VecDeque::from([PathBuf::new()]);
    while let Some(folder) = pending.pop_front() {
        let names = match names_in(&root.join(&folder), &mut seen) {
            Ok(names) => names,
            Err(error) if folder.as_os_str().is_empty() => return Err(failed(error, root)),
            Err(error) => {
                let error = failed(error, &root.join(&folder));
                found.push((folder, Err(error)));
                continue;
            }
        };
        for within in names.into_iter().map(|name| folder.join(name)) {
            let path = root.join(&within);
            if path.is_dir() {
                pending.push_back(within);
            } else if Collection::may_hold_levels(&path) && (path.is_file() || !path.exists()) {
                // Not a pipe, which would never end; but a dangling link, which is worth an error.
                found.push((within, File::open(reader, &path)));
            }
        }
    }
    let name = real_root.file_name().unwrap_or_default().to_string_lossy();
    arrange(&label(&name), root, found)
}

/// The visible names in a folder, or none if a link has led here before.
fn names_in(folder: &Path, seen: &mut HashSet<PathBuf>) -> io::Result<Vec<PathBuf>> {
    let mut names = Vec::new();
    if seen.insert(folder.canonicalize()?) {
        for entry in fs::read_dir(folder)? {
            let name = entry?.file_name();
            if !name.as_encoded_bytes().starts_with(b".") {
                names.push(name.into());
            }
        }
    }
    names.sort();
    Ok(names)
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
    let mut gathering = None;
    let mut number = 1;
    for (path, outcome) in found {
        let mut file = match outcome {
            Ok(file) => file,
            Err(error) if is_bystander(&path, &error) => continue,
            Err(error) => File::single(&root.join(&path), Err(error)),
        };
        if file.own_id().is_none()
            && !keys.insert((file.key.clone(), file.id_suffix().map(str::to_owned)))
        {
            let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
            file.key = parts.join("/");
        }
        let folder = (file.len() == 1).then(|| path.parent().map(Path::to_owned));
        if folder.is_none() || folder != gathering {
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
        gathering = folder;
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
fn is_bystander(path: &Path, error: &LevelError) -> bool {
    let is_txt = (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let is_txt = is_txt || number_extension(path).is_some();
    match error.problem() {
        Problem::Save => true,
        Problem::NoLevels | Problem::EmptyFile | Problem::Preamble | Problem::ColourCodes => is_txt,
        _ => false,
    }
}

fn folders(path: &Path) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    (path.parent().into_iter().flatten()).map(|name| name.to_string_lossy())
}

/// Orders names whatever their case, and numbers in them by value.
pub fn sort_key(name: &str) -> (Vec<u8>, String) {
    let lower = name.to_lowercase();
    let mut key = Vec::new();
    for run in (lower.as_bytes()).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend(std::iter::repeat_n(
                b'0',
                20_usize.saturating_sub(run.len()),
            ));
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
