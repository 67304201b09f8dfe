//! Putting a level on the board, with the game that was left on it.

use muscleman_level::{Collection, Entry, Level};
use muscleman_profile::board_id;
use muscleman_sim::Save;

use super::Play;
use crate::{error::PlayError, host::Host, library::Library, session::Session, store::Change};

impl Play {
    /// The level of `entry`, or why it can't be played here.
    pub fn playable(&self, entry: &Entry) -> Result<Level, PlayError> {
        let level = entry.level()?;
        match self
            .options
            .most_cells
            .filter(|&most| level.size().area() > most)
        {
            Some(most) => Err(PlayError::TooLarge(
                entry.path().to_owned(),
                level.size(),
                most,
            )),
            None => Ok(level),
        }
    }

    /// Plays the level with that number from where it was left. After an error, which is
    /// [`broken`](Self::broken) too, the board is as it was.
    pub fn open(&mut self, number: usize, host: &mut impl Host) -> Result<(), PlayError> {
        let Some(entry) = self.library.collection.entry(number) else {
            return Ok(());
        };
        (self.current, self.is_open) = (number, true);
        self.keep(host.world());
        let session = self.start(entry, host);
        self.broken = session.as_ref().err().map(ToString::to_string);
        let session = session?;
        if self.library.save.is_none() {
            self.store.change(Change::Visit(session.id.clone()));
        }
        let is_unread = session.entry.warning().is_some();
        self.news = is_unread
            .then_some("This level's stored solution can't be read; `muscleman check` says why.");
        (self.session, self.loads) = (Some(session), self.loads + 1);
        Ok(())
    }

    fn start(&mut self, entry: Entry, host: &mut impl Host) -> Result<Session, PlayError> {
        let level = self.playable(&entry)?;
        let id = board_id(&entry.id(), &level);
        let mut session = Session::new(entry, level, id);
        let (store, level) = (&self.store, &session.level);

        let is_saved_board = self.saved_board == Some(board_id("", level));
        let named = self
            .options
            .save_to
            .clone()
            .filter(|_| is_saved_board || self.saved_board.is_none());
        let from_named = named
            .as_ref()
            .filter(|_| is_saved_board)
            .and_then(|file| store.game(file).ok()?);
        let chosen = from_named.or_else(|| self.library.save.clone());

        let mut file = store
            .game_file(&session.id, level)
            .filter(|_| self.library.save.is_none());
        let kept = file.as_ref().map_or(Ok(None), |file| store.game(file));
        let kept = kept.and_then(|kept| match (kept, &chosen) {
            (Some(kept), None) => host
                .start(level, Some(&kept))
                .map(|()| Some(kept))
                .map_err(|it| it.to_string()),
            (kept, _) => Ok(kept),
        });
        // What can't be used is left alone, and so is another game than the one that was chosen.
        let kept = kept.unwrap_or_else(|error| {
            store.warn(format!(
                "the unfinished game on {} can't be used: {error}",
                session.entry.id()
            ));
            file = None;
            None
        });
        let is_other = kept
            .as_ref()
            .zip(chosen.as_ref())
            .is_some_and(|(a, b)| a.to_ron() != b.to_ron());
        if chosen.is_some() || kept.is_none() {
            (host.start(level, chosen.as_ref()))
                .map_err(|it| PlayError::of_sim(session.entry.path(), it))?;
        }

        // Better to hear now than after an hour's play that it can't be written.
        let game = chosen.or(kept);
        if let Some(named) = named
            .as_ref()
            .filter(|it| self.session.is_none() && is_new(it))
        {
            game.clone()
                .map_or_else(|| fresh_save(&session), Ok)?
                .write(named)?;
            store.note_as_ours(named);
        }
        session.is_resumed = game.is_some() && self.library.save.is_none();
        (session.profile_file, session.named_file) = (file.filter(|_| !is_other), named);
        Ok(session)
    }

    /// A game that the file of `save_to` holds is the one to go on with, and no other replaces it.
    pub(super) fn claim_named_file(&mut self) -> Result<(), PlayError> {
        let board = |level: &Level| board_id("", level);
        self.saved_board = self.library.save.as_ref().map(|save| board(save.level()));
        let Some(file) = self.options.save_to.clone().filter(|it| !is_new(it)) else {
            return Ok(());
        };
        let held =
            Save::read(&file).map_err(|why| muscleman_sim::SaveProblem::WouldOverwrite(why.into()));
        let held = held.map_err(|problem| {
            PlayError::Refused(file.clone(), muscleman_sim::SaveError::from(problem).into())
        })?;
        let saved_board = board(held.level());
        let is_its = |entry: &Entry| entry.level().is_ok_and(|it| board(&it) == saved_board);
        let entry = self.library.entries().find(is_its);
        self.library.picked = Some(entry.ok_or(PlayError::OtherGame(file.clone(), "level"))?);
        if self
            .library
            .save
            .as_ref()
            .is_some_and(|it| it.to_ron() != held.to_ron())
        {
            return Err(PlayError::OtherGame(file, "game"));
        }
        self.saved_board = Some(saved_board);
        Ok(())
    }

    /// The level starts afresh if its board has changed. It may have another number now.
    pub(super) fn reload(&mut self, collection: Collection, host: &mut impl Host) {
        let id = self
            .library
            .collection
            .entry(self.current)
            .map(|it| it.id());
        let same = collection.entries().find(|entry| Some(entry.id()) == id);
        let entry = same.or_else(|| collection.entry(self.current.min(collection.count())));
        let entry = entry.expect("a collection is never empty");
        self.broken = None;
        (self.library, self.current) = (Library::of(collection), entry.number());
        self.reloads += 1;

        let level = entry.level().ok();
        match (&mut self.session, level) {
            (Some(session), Some(level)) if board_id(&entry.id(), &level) == session.id => {
                session.verdict.take_if(|_| level != session.level);
                (session.entry, session.level) = (entry, level);
            }
            _ if !self.is_open => {}
            _ => self.news = self.open(self.current, host).ok().map(|()| "Reloaded."),
        }
    }
}

fn is_new(file: &std::path::Path) -> bool {
    !file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
}

fn fresh_save(session: &Session) -> Result<Save, PlayError> {
    let mut sim = muscleman_sim::Sim::new();
    let saved = sim.start(&session.level, None).and_then(|()| sim.save());
    saved.map_err(|error| PlayError::of_sim(session.entry.path(), error))
}
