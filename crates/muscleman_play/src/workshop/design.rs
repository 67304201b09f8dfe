//! One draft that is open, and how it stands to its file.

use std::path::PathBuf;

use muscleman_level::{Draft, Revisions};
use muscleman_profile::disk;

use super::{source::Source, unsaved::Unsaved};
use crate::{
    error::PlayError,
    game::Game,
    store::{Change, Store},
};

pub(super) struct Design {
    pub source: Source,
    pub revisions: Revisions,
    /// The text of the draft as it was opened or last saved.
    pub saved: Option<String>,
    /// The fingerprint of its file then.
    pub based_on: Option<u64>,
    pub is_modified: bool,
    /// Whether its file has changed since.
    pub is_outdated: bool,
    /// Whether the file for its unsaved work holds something that can't be read, and is left alone.
    is_blocked: bool,
}

impl Design {
    /// Work that was left unsaved comes back, as an edit.
    pub fn open(game: &Game, source: Source, store: &Store) -> Result<Self, PlayError> {
        let recover = |file: PathBuf| {
            let read = || -> Result<_, Box<dyn std::error::Error>> {
                let unsaved = Unsaved::read(&file)?;
                Ok((
                    Draft::read(&game.reader(), unsaved.text.as_bytes())?,
                    unsaved.based_on,
                ))
            };
            let warning = |why| {
                format!(
                    "{}: {why}; until it is moved, unsaved work on {} is not kept",
                    file.display(),
                    source.name()
                )
            };
            read().map_err(|why| store.writer.warn(warning(why)))
        };
        let recovered = file_for(&source, store)
            .filter(|it| disk::exists(it))
            .map(recover);
        let (draft, on_disk, is_sound) = match (source.read(game), &recovered) {
            (Ok((draft, on_disk)), _) => (draft, on_disk, true),
            (Err(_), Some(Ok((draft, _)))) => (draft.clone(), None, false),
            (Err(error), _) => return Err(error),
        };
        let mut design = Self {
            source,
            saved: draft.to_ron().ok().filter(|_| is_sound),
            revisions: Revisions::new(draft),
            based_on: on_disk,
            is_modified: false,
            is_outdated: false,
            is_blocked: matches!(recovered, Some(Err(()))),
        };
        if let Some(Ok((draft, based_on))) = recovered.filter(|it| {
            it.as_ref()
                .is_ok_and(|it| it.0.to_ron().ok() != design.saved)
        }) {
            design.revisions.edit(|it| *it = draft);
            (design.is_modified, design.based_on) = (true, based_on);
        }
        Ok(design)
    }

    /// Has the store keep the draft if it is modified, and else forget it.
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
        let unsaved = self
            .is_modified
            .then(|| Unsaved::to_ron(&self.source, self.based_on, &text));
        match unsaved.transpose() {
            Ok(text) => self.write(text, store),
            Err(error) => store
                .writer
                .warn(format!("unsaved work is not being kept: {error}")),
        }
    }

    pub fn write(&self, unsaved: Option<String>, store: &mut Store) {
        if let Some(file) = file_for(&self.source, store).filter(|_| !self.is_blocked) {
            store.change(Change::Draft(file, unsaved));
        }
    }
}

fn file_for(source: &Source, store: &Store) -> Option<PathBuf> {
    Some(Unsaved::file(
        store.writer.profile.as_ref()?.folder(),
        source,
    ))
}
