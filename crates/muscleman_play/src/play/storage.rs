//! Looking after what is stored: trouble with it, and backups.

use std::io::{self, Read};

use super::Play;
use crate::store::{BackupError, Trouble};

impl Play {
    /// What keeps things from being stored, for as long as it does.
    pub fn trouble(&self) -> Option<Trouble> {
        self.store.trouble()
    }

    /// Ends [`Trouble::DamagedProgress`]. The damaged file is kept under another name.
    pub fn set_progress_aside(&mut self) -> io::Result<()> {
        self.store.set_progress_aside()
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
