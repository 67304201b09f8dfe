//! The player's profile, as the game uses it: whatever goes wrong is shown, and play goes on.

use std::{fmt::Display, path::Path};

use bevy::prelude::*;
use muscleman_level::{Collection, Entry, Level};
use muscleman_profile::{Profile, ProfileError};
use muscleman_sim::Save;

use crate::{Phase, trouble::Trouble};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tell_problems.in_set(Phase::React));
}

#[derive(Resource, Default)]
pub struct Progress {
    profile: Option<Profile>,
    known: muscleman_profile::Progress,
    problems: Vec<String>,
}

impl Progress {
    pub fn open(profile: Result<Profile, ProfileError>) -> Self {
        let mut progress = Self::default();
        progress.profile = progress.heed(profile);
        progress.refresh();
        progress
    }

    pub fn folder(&self) -> Option<&Path> {
        self.profile.as_ref().map(Profile::folder)
    }

    /// Catches up with what the terminal game has recorded.
    pub fn refresh(&mut self) {
        self.update(Profile::progress);
    }

    /// The fewest steps in which the player has won a level.
    pub fn best(&self, entry: &Entry) -> Option<usize> {
        self.known.best_steps(&entry.id())
    }

    /// How many of these levels are solved.
    pub fn solved(&self, entries: impl Iterator<Item = Entry>) -> usize {
        entries
            .filter(|entry| self.known.is_solved(&entry.id()))
            .count()
    }

    pub fn is_new_player(&self) -> bool {
        self.known == default()
    }

    /// The number of the level to go on with.
    pub fn resume(&self, collection: &Collection) -> usize {
        self.known.resume(collection).number()
    }

    pub fn record_visit(&mut self, entry: &Entry) {
        self.update(|profile| profile.record_visit(&entry.id()));
    }

    pub fn record_win(&mut self, entry: &Entry, steps: usize) {
        // Also here, so that the menus are right even if nothing can be written.
        self.known.record_win(&entry.id(), steps);
        self.update(|profile| profile.record_win(&entry.id(), steps));
    }

    /// The unfinished game on a level.
    pub fn game(&mut self, entry: &Entry, level: &Level) -> Option<Save> {
        self.with(|profile| profile.game(&entry.id(), level))?
    }

    pub fn keep_game(&mut self, entry: &Entry, save: &Save) {
        self.with(|profile| profile.keep_game(&entry.id(), save));
    }

    pub fn forget_game(&mut self, entry: &Entry) {
        self.with(|profile| profile.forget_game(&entry.id()));
    }

    /// The value, or else nothing, and the error is shown.
    pub fn heed<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T> {
        outcome
            .map_err(|error| self.problems.push(error.to_string()))
            .ok()
    }

    fn with<T>(&mut self, call: impl FnOnce(&Profile) -> Result<T, ProfileError>) -> Option<T> {
        let outcome = call(self.profile.as_ref()?);
        self.heed(outcome)
    }

    fn update(
        &mut self,
        call: impl FnOnce(&Profile) -> Result<muscleman_profile::Progress, ProfileError>,
    ) {
        if let Some(known) = self.with(call) {
            self.known = known;
        }
    }

    /// Hands over what has gone wrong since the last call.
    pub fn report(&mut self, trouble: &mut Trouble) {
        self.problems
            .drain(..)
            .for_each(|problem| trouble.notify(problem));
    }
}

fn tell_problems(mut progress: ResMut<Progress>, mut trouble: ResMut<Trouble>) {
    progress.report(&mut trouble);
}
