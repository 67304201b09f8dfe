//! Looking after what is stored: problems with it, the game's own data, and backups.

use std::io::{self, Read};

use serde::{Serialize, de::DeserializeOwned};

use super::Play;
use crate::store::{BackupError, StorageProblem, StoreChange};

const GAME_DATA: &str = "game.ron";

impl Play {
    /// What keeps things from being stored, for as long as it does.
    pub fn storage_problem(&self) -> Option<StorageProblem> {
        self.store.storage_problem()
    }

    /// Ends [`StorageProblem::DamagedProgress`]. The damaged file is kept under another name.
    pub fn set_progress_aside(&mut self) -> io::Result<()> {
        self.store.set_progress_aside()
    }

    /// What the game has [kept](Self::keep_data) for this player, if anything.
    ///
    /// # Errors
    ///
    /// If the data can't be read as a `T`. The next [`keep_data`](Self::keep_data) then sets the old
    /// file aside, and doesn't overwrite it.
    pub fn data<T: DeserializeOwned>(&self) -> io::Result<Option<T>> {
        let Some(file) = self.folder().map(|folder| folder.join(GAME_DATA)) else {
            return Ok(None);
        };
        let Some(text) = self.store.text(&file)? else {
            return Ok(None);
        };
        let data = ron::from_str(&text)
            .map_err(|error| io::Error::other(format!("{}: {error}", file.display())))?;
        self.store.note_read(&file, text);
        Ok(Some(data))
    }

    /// Keeps data of the game's own beside the player's progress, off the frame and in backups too.
    ///
    /// # Errors
    ///
    /// If `data` can't be written as RON.
    pub fn keep_data(&mut self, data: &impl Serialize) -> io::Result<()> {
        let text = ron::to_string(data).map_err(io::Error::other)?;
        if let Some(file) = self.folder().map(|folder| folder.join(GAME_DATA)) {
            self.store.change(StoreChange::Text(file, Some(text)));
        }
        Ok(())
    }

    /// All that is stored for the player, as the text of one file.
    pub fn backup(&mut self) -> Result<String, BackupError> {
        self.store.backup(self.library.game.name())
    }

    /// Adds what a backup holds to what is stored. Its settings take the place of those here.
    pub fn restore(&mut self, backup: impl Read) -> Result<(), BackupError> {
        self.reloads += 1;
        self.store.restore(backup, self.library.game.name())
    }
}
