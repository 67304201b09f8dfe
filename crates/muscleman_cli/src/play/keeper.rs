//! The player's profile, as the game uses it: whatever goes wrong is told, and play goes on.

use std::fmt::Display;

use muscleman_level::Level;
use muscleman_profile::{Profile, Progress};
use muscleman_sim::{Save, Sim};

pub struct Keeper {
    profile: Option<Profile>,
    pub progress: Progress,
    /// What has gone wrong, once each.
    pub warnings: Vec<String>,
    shown: usize,
}

impl Keeper {
    pub fn new() -> Self {
        let mut keeper = Self {
            profile: None,
            progress: Progress::default(),
            warnings: Vec::new(),
            shown: 0,
        };
        keeper.profile = keeper.heed(Profile::new());
        keeper.refresh();
        keeper
    }

    /// Catches up with what other programs have recorded.
    pub fn refresh(&mut self) {
        self.update(Profile::progress);
    }

    pub fn visit(&mut self, id: &str) {
        self.update(|profile| profile.record_visit(id));
    }

    pub fn win(&mut self, id: &str, steps: usize) {
        // Also here, so that the menu is right even if nothing can be written.
        self.progress.record_win(id, steps);
        self.update(|profile| profile.record_win(id, steps));
    }

    /// The game in hand on that level. An error means that it is there but can't be used.
    pub fn game(&mut self, id: &str, level: &Level) -> Result<Option<Save>, ()> {
        let found = self
            .profile
            .as_ref()
            .map_or(Ok(None), |profile| profile.game(id, level));
        self.heed(found).ok_or(())
    }

    pub fn keep(&mut self, id: &str, sim: &Sim) {
        let Some(profile) = self.profile.clone() else {
            return;
        };
        if sim.is_won() {
            self.heed(profile.forget_game(id));
        } else if let Some(save) = self.heed(sim.save()) {
            self.heed(profile.keep_game(id, &save));
        }
    }

    /// A warning that the player has not seen yet.
    pub fn news(&mut self) -> Option<&str> {
        let warning = self.warnings.get(self.shown)?;
        self.shown += 1;
        Some(warning)
    }

    pub fn heed<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T> {
        let warn = |error| {
            let warning = format!("{error}");
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        };
        outcome.map_err(warn).ok()
    }

    fn update<E: Display>(&mut self, change: impl FnOnce(&Profile) -> Result<Progress, E>) {
        if let Some(outcome) = self.profile.as_ref().map(change)
            && let Some(progress) = self.heed(outcome)
        {
            self.progress = progress;
        }
    }
}
