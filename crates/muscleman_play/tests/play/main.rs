//! The play layer, driven as a front end drives it.

mod backups;
mod drafts;
mod editor_session;
mod hints;
mod keeping;
mod languages;
mod links;
mod opening;
mod patches;
mod picking;
mod plugin;
mod profile;
mod remarks;
mod renaming;
mod stored;

use std::{
    fs,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use muscleman_play::Profile;
use muscleman_play::{ExitReport, Game, Options, Play, PlayError};
use muscleman_sim::prelude::*;
use tempfile::TempDir;

/// A folder with files of levels, and the player's data in `data`.
struct Home(TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| home.write(name, text));
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// The files in a folder, in order.
    fn files(&self, folder: &str) -> Vec<PathBuf> {
        let mut files = muscleman_play::disk::list(&self.path(folder));
        files.sort();
        files
    }

    fn play(&self, name: &str) -> Front {
        self.play_saving(name, None).unwrap()
    }

    fn play_saving(&self, name: &str, save_to: Option<&str>) -> Result<Front, PlayError> {
        self.play_game(Game::default(), name, save_to)
    }

    fn play_game(&self, game: Game, name: &str, save_to: Option<&str>) -> Result<Front, PlayError> {
        let (mut options, mut sim) = (Options::new(game.clone()), game.sim());
        let path = Some(self.path(name)).filter(|path| path.exists());
        options.path = Some(path.unwrap_or(name.into()));
        options.save_to = save_to.map(|name| self.path(name));
        let mut play = Play::new(&options, Ok(Profile::in_folder(self.path("data"))))?;
        play.open(play.current, &mut sim)?;
        Ok(Front { play, sim })
    }
}

struct Front {
    play: Play,
    sim: Sim,
}

impl Front {
    fn moves(mut self, moves: &str) -> Self {
        for command in moves.parse::<Moves>().unwrap().iter() {
            self.sim.play(command).unwrap();
            self.play
                .record_batch(self.sim.last_batch(), self.sim.world());
        }
        self
    }

    fn open(mut self, number: usize) -> Self {
        self.play.open(number, &mut self.sim).unwrap();
        self
    }

    /// The level's number, the steps, and the best.
    fn state(&self) -> (usize, usize, Option<usize>) {
        let entry = &self.play.session.as_ref().unwrap().entry;
        (entry.number(), self.sim.steps(), self.play.best(entry))
    }

    #[track_caller]
    fn wait_until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed().as_secs() < 60, "waited in vain");
            thread::sleep(Duration::from_millis(5));
            if let Some(step) = self.play.tick(&mut self.sim) {
                self.sim.play(step).unwrap();
                self.play
                    .record_batch(self.sim.last_batch(), self.sim.world());
            }
        }
    }

    #[track_caller]
    fn wait_for_warning(&mut self, words: &str) {
        self.wait_until(|front| {
            front
                .play
                .take_warnings()
                .iter()
                .any(|warning| warning.contains(words))
        });
    }

    fn leave(mut self) -> ExitReport {
        self.play.finish(self.sim.world())
    }

    /// Leaves, with nothing to complain of.
    #[track_caller]
    fn quit(self) {
        let farewell = self.leave();
        assert_eq!((farewell.warnings, farewell.error), (vec![], None));
    }
}

/// Won by `rrrrrr`, `r` and `ll`.
const PACK: &str = "; One\n#@$     .#\n\n; Two\n#@$.#\n\n; Three\n#.$ @#\n";
