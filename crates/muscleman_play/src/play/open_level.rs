//! Putting a level on the board, with the game that was left on it.

use std::path::PathBuf;

use crate::{
    error::PlayError,
    host::Host,
    library::Library,
    session::Session,
    store::{
        SaveLocation, StoreChange, disk, has_contents, may_open_later,
        profile::{Profile, board_id, is_same_board},
    },
};
use muscleman_level::{Collection, Entry, Level};
use muscleman_sim::{Save, SaveError, SaveProblem, SimError};

use super::Play;

impl Play {
    /// The level of `entry`, or why it can't be played here.
    pub fn playable(&self, entry: &Entry) -> Result<Level, PlayError> {
        let (level, most) = (entry.level()?, self.options.most_cells);
        if !self.is_unlocked(entry) {
            return Err(PlayError::Locked(entry.number()));
        }
        match most.filter(|&most| level.size().area() > most) {
            Some(most) => Err(PlayError::TooLarge(entry.path().into(), level.size(), most)),
            None => Ok(level),
        }
    }

    /// Plays the level with that number from where it was left. After an error the board is as it was.
    /// Unless the level is only locked, the error is [`broken`](Self::broken) too.
    pub fn open(&mut self, number: usize, host: &mut impl Host) -> Result<(), PlayError> {
        let Some(entry) = self.library.collection.entry(number) else {
            return Ok(());
        };
        if !self.is_unlocked(&entry) {
            return Err(PlayError::Locked(number));
        }
        (self.current, self.is_open) = (number, true);
        self.autosave_now(host.world());
        let session = self.start(entry, host);
        self.broken = session.as_ref().err().map(ToString::to_string);
        let session = session?;
        if self.library.save.is_none() {
            self.store.change(StoreChange::Visit(session.id.clone()));
        }
        let is_unread = session.entry.warning().is_some();
        self.news = is_unread.then_some("solution-unread");
        (self.session, self.loads) = (Some(session), self.loads + 1);
        Ok(())
    }

    fn start(&mut self, entry: Entry, host: &mut impl Host) -> Result<Session, PlayError> {
        let (level, writer) = (self.playable(&entry)?, &self.store.writer);
        let id = board_id(&entry.id(), &level);
        let refused = |error| PlayError::of_sim(entry.path(), error);

        let is_saved_board = self.saved_board == Some(board_id("", &level));
        let named = self.options.save_to.clone();
        let named = named.filter(|_| is_saved_board || self.saved_board.is_none());
        let held = named.as_ref().filter(|_| is_saved_board);
        let held = held.and_then(|file| self.store.game(file).ok()?);
        let mut game = held.or_else(|| self.library.save.clone());
        game.iter()
            .try_for_each(|save| host.start(&level, Some(save)))
            .map_err(refused)?;

        // A game in the profile is left alone if it is not the one that is being played.
        let profile = (writer.profile.as_ref()).filter(|_| self.library.save.is_none());
        let mut in_profile = profile.map(|profile| self.game_file(profile, &entry, &level));
        let mut unusable = None;
        if let Some(file) = in_profile.clone() {
            match (self.store.game(&file), &game) {
                (Ok(Some(kept)), None) => match host.start(&level, Some(&kept)) {
                    Ok(()) => game = Some(kept),
                    Err(why) => unusable = Some((file, why)),
                },
                (Ok(Some(kept)), Some(game)) if kept.to_ron() != game.to_ron() => in_profile = None,
                (Ok(_), _) => {}
                (Err(why), _) => unusable = Some((file, why)),
            }
        }
        if game.is_none() {
            host.start(&level, None).map_err(refused)?;
        }
        // Only now that the level has started is it clear that the fault is the save's.
        if let Some(((file, why), profile)) = unusable.zip(profile) {
            let warning = format!("the unfinished game on {} can't be used: {why}", entry.id());
            let stays = matches!(&why, SimError::Save(why) if may_open_later(why));
            if stays || writer.set_aside(&file, &warning).is_err() {
                writer.warn(warning);
            }
            in_profile = (!stays).then(|| profile.game_file(&id, &level));
        }

        // A file that can't be written is better found now than after an hour's play.
        if let Some(file) = named
            .as_ref()
            .filter(|file| self.loads == 0 && !has_contents(file))
        {
            let mut sim = self.library.game.sim();
            sim.start(&level, game.as_ref()).map_err(refused)?;
            sim.save().map_err(refused)?.write(file)?;
            writer.note_as_ours(file);
        }
        let mut session = Session::new(entry, level, id);
        session.is_resumed = game.is_some_and(|save| save.steps() > 0) && profile.is_some();
        for (file, is_named) in [(in_profile, false), (named, true)] {
            session
                .save_locations
                .extend(file.map(|file| SaveLocation { file, is_named }));
        }
        Ok(session)
    }

    /// Where the profile keeps the game on `level`. A level that was renamed goes on with the game that
    /// its board had under the old id, unless another level of this library has that id and board.
    fn game_file(&self, profile: &Profile, entry: &Entry, level: &Level) -> PathBuf {
        let own = profile.game_file(&entry.id(), level);
        if disk::exists(&own) {
            return own;
        }
        let is_of_twin = |file: &PathBuf| {
            self.library.collection.entries().any(|other| {
                other.level().is_ok_and(|twin| {
                    is_same_board(&twin, level) && profile.game_file(&other.id(), level) == *file
                })
            })
        };
        let mut former = profile.game_files_on(level).into_iter();
        former.find(|file| !is_of_twin(file)).unwrap_or(own)
    }

    /// If the file of `save_to` holds a game, picks that game's level, so that no other game overwrites
    /// it.
    pub(super) fn claim_named_file(&mut self) -> Result<(), PlayError> {
        let (board, opened) = (|level: &Level| board_id("", level), &self.library.save);
        let game = &self.library.game;
        self.saved_board = opened.as_ref().map(|save| board(&game.level_of(save)));
        let Some(file) = self
            .options
            .save_to
            .clone()
            .filter(|file| has_contents(file))
        else {
            return Ok(());
        };
        let no_save = |why| SaveError::from(SaveProblem::WouldOverwrite(Box::new(why))).into();
        let held =
            Save::read(&file).map_err(|why| PlayError::Refused(file.clone(), no_save(why)))?;
        self.saved_board = Some(board(&game.level_of(&held)));
        let is_saved_board =
            |entry: &Entry| entry.level().ok().map(|level| board(&level)) == self.saved_board;
        let entry = self.library.entries().find(is_saved_board);
        self.library.picked = Some(entry.ok_or(PlayError::OtherGame(file.clone(), "level"))?);
        match opened {
            Some(opened) if opened.to_ron() != held.to_ron() => {
                Err(PlayError::OtherGame(file, "game"))
            }
            _ => Ok(()),
        }
    }

    /// Takes in a `collection` that was read again. The current level may have another number or name
    /// now, and starts afresh if its board has changed.
    pub(super) fn reload(&mut self, collection: Collection, host: &mut impl Host) {
        let old = self.library.collection.entry(self.current);
        let id = old.map(|entry| entry.id());
        let renamed = || {
            let played = &self.session.as_ref()?.level;
            let is_played_board = |entry: &Entry| {
                entry
                    .level()
                    .is_ok_and(|level| is_same_board(&level, played))
            };
            collection.entries().find(is_played_board)
        };
        let same = (collection.entries().find(|entry| Some(entry.id()) == id)).or_else(renamed);
        let entry = same.or_else(|| collection.entry(self.current.min(collection.count())));
        let entry = entry.expect("a collection is never empty");
        self.broken = None;
        let is_built_in = self.library.is_built_in;
        self.library = Library {
            is_built_in,
            ..Library::of(&self.options.game, collection)
        };
        self.current = entry.number();
        self.reloads += 1;

        let level = entry.level().ok();
        match (&mut self.session, level) {
            (Some(session), Some(level)) if is_same_board(&level, &session.level) => {
                session.id = board_id(&entry.id(), &level);
                session.verdict.take_if(|_| level != session.level);
                (session.entry, session.level) = (entry, level);
            }
            _ if !self.is_open => {}
            _ => self.news = self.open(self.current, host).ok().map(|()| "reloaded"),
        }
    }
}
