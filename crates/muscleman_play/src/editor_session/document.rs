//! One draft that is open, and how it stands to its file.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use crate::{
    error::PlayError,
    game::Game,
    store::{Store, StoreChange, disk},
};
use muscleman_level::{Draft, Revisions};

use super::{
    last_visit::LastVisit,
    source::{Original, Source, board_hash},
    unsaved::{Unsaved, UnsavedFiles, VERSION},
};

pub(super) struct Document {
    pub source: Source,
    pub revisions: Revisions,
    /// The text of the draft as it was opened or last saved.
    pub saved: Option<String>,
    /// The fingerprint of the level's file when it was opened or last saved.
    pub based_on: Option<u64>,
    /// The hash of the board when it was opened or last saved.
    pub board: u64,
    pub is_modified: bool,
    /// Whether another program has changed the level's file since.
    pub is_outdated: bool,
    /// Where its unsaved work is kept, if the player has a folder.
    pub file: Option<PathBuf>,
    /// The text of the draft that was last read from `file`, or sent there.
    kept: Option<String>,
    /// Whether work was recovered from `file`. Such work has lost its undo steps, so one undo takes back
    /// all of it, and must not delete the file too.
    is_recovered: bool,
}

/// Unsaved work, as it was found in a file.
struct Recovered {
    file: PathBuf,
    unsaved: Unsaved,
    draft: Draft,
}

impl Document {
    /// Opens `source`, and recovers the latest work that was left unsaved on it. If there is a saved
    /// level, the work comes back as an edit that can be undone.
    pub fn open(
        game: &Game,
        source: Source,
        store: &Store,
        files: Option<UnsavedFiles>,
    ) -> Result<Self, PlayError> {
        let (original, blank) = (source.read(game), Original::blank(game));
        let mut candidates = files.iter().flat_map(|files| files.of(&source));
        let recovered = candidates.find_map(|file| {
            let found = recover(game, &file, original.as_ref().unwrap_or(&blank), store);
            let warn = |why| {
                let warning = format!(
                    "{}: {why}; this unsaved work is left as it is",
                    file.display()
                );
                store.writer.warn(warning);
            };
            found.map_err(warn).ok()?
        });
        let locks = LastVisit::read(files.as_ref().map(|files| files.profile)).locks(&source);
        let (saved, mut original) = match (original, &recovered) {
            (Ok(original), _) => (original.draft.to_ron().ok(), original),
            (Err(_), Some(_)) => (None, blank),
            (Err(error), None) => return Err(error),
        };
        original.draft.lock(locks.iter().copied(), true);
        let mut document = Self {
            file: files.map(|files| files.free_name(&source)),
            source,
            saved,
            board: board_hash(&original.draft),
            revisions: Revisions::new(original.draft),
            based_on: original.fingerprint,
            is_modified: false,
            is_outdated: false,
            kept: None,
            is_recovered: false,
        };
        if let Some(Recovered {
            file,
            unsaved,
            mut draft,
        }) = recovered
        {
            draft.lock(locks, true);
            (document.file, document.kept) = (Some(file), draft.to_ron().ok());
            if document.kept != document.saved {
                match original.is_saved {
                    true => document.revisions.edit(|edited| *edited = draft),
                    false => document.revisions = Revisions::new(draft),
                }
                (document.is_modified, document.is_recovered) = (true, true);
                document.based_on = unsaved.based_on;
                document.board = unsaved.board.unwrap_or(document.board);
            }
        }
        Ok(document)
    }

    /// Whether another level has taken the name of its source. A file that has only changed while it
    /// was open is a conflict instead.
    pub fn is_displaced(&self, game: &Game) -> bool {
        let differs = |original: Original| original.differs_from(Some(self.board));
        self.based_on.is_none() && self.source.read(game).is_ok_and(differs)
    }

    /// Has the store keep the draft if it is modified, and else forget it. A draft that has not
    /// changed since the last call leaves the store alone, as another window may have written there.
    pub fn keep(&mut self, store: &mut Store) {
        let text = match self.revisions.draft().to_ron() {
            Ok(text) => text,
            Err(error) => {
                self.is_modified = true;
                return store
                    .writer
                    .warn(format!("this draft can't be saved or kept: {error}"));
            }
        };
        self.is_modified = Some(&text) != self.saved.as_ref();
        if !self.is_modified && !self.is_recovered {
            self.forget(store);
        } else if self.is_modified && self.kept.as_ref() != Some(&text) {
            let unsaved = Unsaved {
                version: VERSION,
                source: self.source.origin().clone(),
                based_on: self.based_on,
                board: Some(self.board),
                text,
            };
            match unsaved.to_ron() {
                Ok(written) => self.write(Some(written), store),
                Err(error) => {
                    (store.writer).warn(format!("unsaved work is not being kept: {error}"))
                }
            }
            self.kept = Some(unsaved.text);
        }
    }

    /// Whether its file of unsaved work has been written.
    pub fn has_file(&self) -> bool {
        self.kept.is_some()
    }

    /// Has the store remove its unsaved work.
    pub fn forget(&mut self, store: &mut Store) {
        self.is_recovered = false;
        if self.kept.take().is_some() {
            self.write(None, store);
        }
    }

    /// Goes to `original`, as an edit.
    pub fn reset(&mut self, mut original: Original) {
        (original.draft).lock(self.revisions.draft().locked().iter().copied(), true);
        self.saved = original.draft.to_ron().ok();
        (self.based_on, self.board) = (original.fingerprint, board_hash(&original.draft));
        self.is_outdated = false;
        self.revisions.edit(|draft| *draft = original.draft);
    }

    fn write(&self, unsaved: Option<String>, store: &mut Store) {
        if let Some(file) = &self.file {
            store.change(StoreChange::Text(file.clone(), unsaved));
        }
    }
}

/// The work in `file`, if it is on `original`.
fn recover(
    game: &Game,
    file: &Path,
    original: &Original,
    store: &Store,
) -> Result<Option<Recovered>, Box<dyn Error>> {
    let text = disk::read_text(file)?;
    let unsaved = Unsaved::from_ron(&text)?;
    if !unsaved.is_of(original) {
        let name = unsaved.source.name();
        (store.writer).notify(&format!(
            "{name} is another level now; Open lists your unsaved work on the old one"
        ));
        return Ok(None);
    }
    let draft = Draft::read(&game.reader(), unsaved.text.as_bytes())?;
    store.writer.note_draft(file, text);
    Ok(Some(Recovered {
        file: file.to_owned(),
        unsaved,
        draft,
    }))
}
