//! A designer's files and drafts as a library: listing, renaming, copying, deleting and putting back.

use std::{
    error::Error,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    editor_session::{
        EditorSession,
        document::Document,
        source::{self, Source},
        unsaved_files,
    },
    play::Play,
    store::disk,
    words::counted,
};
use muscleman_core::Picture;
use muscleman_level::{Draft, Revisions};
use web_time::UNIX_EPOCH;
use xxhash_rust::xxh3::xxh3_64;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A larger file is listed by its name alone, and a larger board without its picture.
const MOST_BYTES: u64 = 1 << 20;
const MOST_CELLS: usize = 50 * 50;

/// Something in the library.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stored {
    /// Unsaved work.
    Draft(Source),
    /// A folder, which a browser has none of.
    Folder(PathBuf),
    /// A level or a collection.
    File(PathBuf),
    /// A file or a draft that was deleted, and can be put back.
    Deleted(PathBuf),
}

/// How something in the library is shown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// The thing that is listed.
    pub stored: Stored,
    /// The title of its level, or else the name of its file.
    pub title: String,
    /// What sort of thing is listed, and when it last changed.
    pub details: String,
    /// A picture of its first board, unless that is too large.
    pub picture: Option<Picture>,
}

impl Stored {
    /// The name of its file, as the designer knows it.
    pub fn file_name(&self) -> Option<String> {
        let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        match self {
            Self::Draft(_) => None,
            Self::Folder(path) | Self::File(path) => name(path),
            Self::Deleted(path) => Some(name(path)?.split_once(' ')?.1.into()),
        }
    }
}

impl EditorSession {
    /// Unsaved work, the latest first; what is in `folder`; and what has been deleted from there.
    pub fn list_stored(&self, play: &Play, folder: &Path) -> Vec<Stored> {
        let own = self.is_modified().then(|| self.source().clone());
        let drafts = own.into_iter().chain(self.unsaved(play)).map(Stored::Draft);
        let files = source::list(folder)
            .into_iter()
            .map(|path| match path.is_dir() {
                true => Stored::Folder(path),
                false => Stored::File(path),
            });
        let mut deleted =
            trash(play, folder).map_or_else(|_| Vec::new(), |trash| disk::list(&trash));
        deleted.sort_by(|one, other| other.cmp(one));
        drafts
            .chain(files)
            .chain(deleted.into_iter().map(Stored::Deleted))
            .collect()
    }

    /// Reads `stored`, to show it.
    pub fn listing(&self, play: &Play, stored: Stored) -> Listing {
        let name = stored.file_name().unwrap_or_default();
        let (draft, what, file) = match &stored {
            Stored::Folder(_) => (None, "Folder".into(), None),
            Stored::Draft(source) => {
                let (draft, file) = self.find_draft(play, source).ok().unzip();
                (draft, format!("Unsaved: {}", source.name()), file.flatten())
            }
            Stored::File(path) | Stored::Deleted(path) => {
                let (draft, levels) = self.first_level(path, &name).unzip();
                let what = match levels {
                    Some(levels @ 2..) => format!("{name}, {}", counted(levels, "level")),
                    _ => name.clone(),
                };
                (draft, what, Some(path.clone()))
            }
        };
        let title = draft
            .iter()
            .map(|draft| draft.field("title"))
            .find(|title| !title.is_empty());
        let stem = Path::new(&name)
            .file_stem()
            .map(|stem| stem.to_string_lossy().into_owned());
        let time = file
            .and_then(|file| disk::stamp(&file))
            .map(|stamp| age(stamp.changed));
        Listing {
            title: title.or(stem).unwrap_or("Untitled".into()),
            details: Vec::from_iter([what].into_iter().chain(time)).join(" · "),
            picture: (draft.filter(|draft| draft.size().area() <= MOST_CELLS))
                .map(|draft| draft.picture()),
            stored,
        }
    }

    /// Gives a draft another title, or a file another name. The file keeps its extension.
    pub fn rename(&mut self, play: &mut Play, stored: &Stored, name: &str) -> Outcome {
        let path = match stored {
            Stored::Draft(source) => {
                let document = self.ensure_open(play, source)?;
                document
                    .revisions
                    .edit(|draft| draft.set_field("title", name))?;
                document.keep(&mut play.store);
                return Ok(());
            }
            Stored::File(path) => path,
            _ => return Err("This can't be renamed.".into()),
        };
        source::check_name(name)?;
        let mut new = path.with_file_name(name);
        if new.extension() != path.extension() {
            new.add_extension(path.extension().unwrap_or_default());
        }
        let renamed = Source::File(source::absolute(&new));
        if new == *path {
            return Ok(());
        } else if disk::exists(&new)
            || self
                .list_stored(play, Path::new(""))
                .contains(&Stored::Draft(renamed.clone()))
        {
            return Err(format!("{} is there already.", renamed.name()).into());
        }
        // Unsaved work and locks go along, so it is opened first.
        let old = Source::File(source::absolute(path));
        _ = self.ensure_open(play, &old);
        disk::rename(path, &new)?;
        let file = unsaved_files(play, self.documents()).map(|files| files.free_name(&renamed));
        if let Ok(document) = self.find_document(&old) {
            document.forget(&mut play.store);
            (document.source, document.file) = (renamed, file);
            document.keep(&mut play.store);
        }
        self.watch_file();
        Ok(())
    }

    /// Adds a copy of a file or a draft.
    pub fn copy(&mut self, play: &mut Play, stored: &Stored) -> Outcome {
        match stored {
            Stored::Draft(source) => {
                let (mut draft, _) = self.find_draft(play, source)?;
                let title = format!("{} (copy)", draft.field("title"));
                draft.set_field("title", &title)?;
                draft.set_field("id", "")?;
                let document = self.ensure_open(play, &Source::untitled())?;
                document.revisions = Revisions::new(draft);
                document.keep(&mut play.store);
            }
            Stored::File(path) => disk::write(&disk::free_path(path), disk::read(path)?)?,
            _ => return Err("This can't be copied.".into()),
        }
        Ok(())
    }

    /// The name and the bytes of `stored` as a file.
    pub fn export(&self, play: &Play, stored: &Stored) -> Outcome<(String, Vec<u8>)> {
        Ok(match stored {
            Stored::Draft(source) => {
                let (draft, _) = self.find_draft(play, source)?;
                let name = match source {
                    Source::File(_) => source.name(),
                    _ => format!(
                        "{}.ron",
                        source::file_stem(&draft).unwrap_or("level".into())
                    ),
                };
                (name, draft.to_ron()?.into_bytes())
            }
            Stored::File(path) | Stored::Deleted(path) | Stored::Folder(path) => {
                (stored.file_name().unwrap_or_default(), disk::read(path)?)
            }
        })
    }

    /// Moves a file or a draft to the trash of `folder`. Something that is in the trash already is
    /// removed for good.
    pub fn delete(&mut self, play: &mut Play, stored: &Stored, folder: &Path) -> Outcome {
        let source = match stored {
            Stored::Draft(source) => {
                let (name, bytes) = self.export(play, stored)?;
                let place = path_in_trash(play, folder, &name)?;
                let document = self.ensure_open(play, source)?;
                // With storage full, the draft has to make room first.
                let written = disk::write(&place, &bytes);
                document.forget(&mut play.store);
                if let Err(error) = written.or_else(|_| disk::write(&place, &bytes)) {
                    document.keep(&mut play.store);
                    return Err(error.into());
                }
                source.clone()
            }
            Stored::File(path) => {
                play.delete_file(path)?;
                let source = Source::File(source::absolute(path));
                if self
                    .find_document(&source)
                    .is_ok_and(|document| document.is_modified)
                {
                    return Ok(());
                }
                source
            }
            Stored::Deleted(path) => {
                disk::remove(path)?;
                play.store.write_soon();
                return Ok(());
            }
            Stored::Folder(_) => return Err("A folder can't be deleted here.".into()),
        };
        self.others.retain(|document| document.source != source);
        if *self.source() == source {
            let files = unsaved_files(play, self.documents());
            self.document = Document::open(&self.game, Source::untitled(), &play.store, files)?;
            self.watch_file();
        }
        Ok(())
    }

    /// Makes something that was deleted a file in `folder` again.
    pub fn restore_deleted(&mut self, deleted: &Stored, folder: &Path) -> Outcome {
        if let (Stored::Deleted(path), Some(name)) = (deleted, deleted.file_name()) {
            disk::rename(path, &disk::free_path(&folder.join(name)))?;
        }
        Ok(())
    }

    /// The draft that opening `source` would give, and the file of its unsaved work.
    fn find_draft(&self, play: &Play, source: &Source) -> Outcome<(Draft, Option<PathBuf>)> {
        let parts =
            |document: &Document| (document.revisions.draft().clone(), document.file.clone());
        Ok(
            match self.documents().find(|document| document.source == *source) {
                Some(document) => parts(document),
                None => {
                    let files = unsaved_files(play, self.documents());
                    parts(&Document::open(
                        &self.game,
                        source.clone(),
                        &play.store,
                        files,
                    )?)
                }
            },
        )
    }

    fn find_document(&mut self, source: &Source) -> Outcome<&mut Document> {
        let mut documents = self.others.iter_mut().chain([&mut self.document]);
        Ok(documents
            .find(|document| document.source == *source)
            .ok_or("It is not open.")?)
    }

    /// Opens `source` beside the draft in hand, unless it is open.
    fn ensure_open(&mut self, play: &Play, source: &Source) -> Outcome<&mut Document> {
        if self.find_document(source).is_err() {
            self.release_taken_names(play);
            let files = unsaved_files(play, self.documents());
            (self.others).push(Document::open(
                &self.game,
                source.clone(),
                &play.store,
                files,
            )?);
        }
        self.find_document(source)
    }

    /// The first level of a file, and how many it has. For a collection, the draft gets the collection's
    /// title.
    fn first_level(&self, path: &Path, name: &str) -> Option<(Draft, usize)> {
        disk::stamp(path).filter(|stamp| stamp.len <= MOST_BYTES)?;
        let (reader, bytes) = (self.game.reader(), disk::read(path).ok()?);
        if let Ok(draft) = Draft::read(&reader, &bytes) {
            return Some((draft, 1));
        }
        let levels = reader.read(name, &bytes).ok()?;
        let first = levels.entries().find_map(|entry| entry.level().ok())?;
        Some((
            Draft::of(&reader, &first.with_title(levels.title())),
            levels.count(),
        ))
    }
}

impl Play {
    /// Moves a file to the trash of its folder, from where [`EditorSession::restore_deleted`] restores it.
    pub fn delete_file(&self, path: &Path) -> io::Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        disk::rename(
            path,
            &path_in_trash(self, path.parent().unwrap_or(path), &name)?,
        )
    }
}

/// Where the things go that are deleted from `folder`.
fn trash(play: &Play, folder: &Path) -> io::Result<PathBuf> {
    let profile = play
        .folder()
        .ok_or_else(|| io::Error::other("nothing can be kept here"))?;
    let folder = source::absolute(&folder.join("-"));
    Ok(profile.join(format!(
        "deleted/{:08x}",
        xxh3_64(folder.as_os_str().as_encoded_bytes()) as u32
    )))
}

/// A free path in the trash. The name starts with the time, so that the latest can be listed first.
fn path_in_trash(play: &Play, folder: &Path, name: &str) -> io::Result<PathBuf> {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    Ok(disk::free_path(
        &trash(play, folder)?.join(format!("{now} {name}")),
    ))
}

/// How long ago `time` was, in words. It is counted from the Unix epoch, and is zero for a file that is
/// only in memory.
fn age(time: Duration) -> String {
    let seconds = UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .saturating_sub(time)
        .as_secs() as usize;
    let units = [
        (365 * 86_400, "year"),
        (86_400, "day"),
        (3600, "hour"),
        (60, "minute"),
    ];
    match units.into_iter().find(|&(length, _)| seconds >= length) {
        _ if time.is_zero() => "not kept".into(),
        Some((length, unit)) => format!("{} ago", counted(seconds / length, unit)),
        None => "just now".into(),
    }
}
