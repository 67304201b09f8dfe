//! All that a front end needs, behind one type.

mod ending;
mod messages;
mod open_level;
mod open_library;
mod storage;

use std::path::{Path, PathBuf};

use crate::{
    game::{Feature, Game},
    hint::Advice,
    host::Host,
    job::{Inbox, Job, Request},
    language::Language,
    level_report::LevelReport,
    library::{Library, Par},
    link::Link,
    replay::Replay,
    session::{HintSearch, Nudge, Session, is_won},
    store::{ExitReport, Store, profile::Profile},
    wake::Waker,
    watch::Watch,
};
use bevy_ecs::{prelude::Resource, world::World};
use muscleman_level::{Collection, Entry};
use muscleman_sim::prelude::*;
use web_time::Instant;

pub use self::open_library::FREE_KEYS;

/// A watch on files of levels, and the inbox to which it delivers them when they have been read again.
type Watching = (Watch, Inbox<Result<Collection, String>>);

/// What to play, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The game.
    pub game: Game,
    /// What [`Library::open`] takes; by default, the campaign. Files are reloaded when they change.
    pub path: Option<PathBuf>,
    /// The level to start at, counted from 1; by default, where the player left off.
    pub level: Option<usize>,
    /// A file to keep the game in, besides the profile. A game that it already holds goes on.
    pub save_to: Option<PathBuf>,
    /// The most cells that the front end can show.
    pub most_cells: Option<usize>,
    /// Whether a file that can't be read stands as a broken level until it is fixed.
    pub tolerates_broken_files: bool,
}

impl Options {
    /// Options for the campaign of `game`, from where the player left off.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            path: None,
            level: None,
            save_to: None,
            most_cells: None,
            tolerates_broken_files: false,
        }
    }
}

/// A library of levels, the level in play and the player's progress: all that a front end needs.
/// Autosaves and searches run in the background.
#[derive(Resource)]
pub struct Play {
    /// The levels on offer.
    pub library: Library,
    /// The number of the level that is up, or would be.
    pub current: usize,
    /// The level in play.
    pub session: Option<Session>,
    /// Whether each level that is opened gets the solver's [verdict](Session::verdict).
    pub wants_verdicts: bool,
    /// What is wrong with the level that was asked for last, or with its file, until that is mended.
    pub broken: Option<String>,
    /// Set this while your view lags behind the sim, so that a solution that is being shown waits for
    /// the view.
    pub is_animating: bool,
    /// [Connect](Waker::connect) this waker to hear when to call [`tick`](Self::tick).
    pub waker: Waker,
    /// Goes up whenever another game is put on the board.
    pub loads: u64,
    /// Goes up whenever the library is read again.
    pub reloads: u64,
    /// Goes up whenever a file of the game's assets is saved, while the game is being developed.
    pub asset_reloads: u64,
    /// The language of all that the player reads. At first it is the system's, if the game has that.
    pub language: Language,
    asset_watch: Option<(Watch, Inbox<()>)>,
    pub(crate) options: Options,
    pub(crate) store: Store,
    /// The board that the file of `save_to` is for, if it held a game or the library is a save.
    saved_board: Option<String>,
    watch: Option<Watching>,
    /// The id of a message to show under the board until the next move.
    news: Option<&'static str>,
    /// Whether a level is up, or would be if it weren't broken.
    is_open: bool,
}

impl Play {
    /// Whether the levels are the player's own files, which are reloaded when they are saved.
    pub fn is_watching(&self) -> bool {
        self.watch.is_some() && !self.library.is_built_in
    }

    /// The link that the library was opened from, if it was opened from one.
    pub fn link(&self) -> Option<Link> {
        Link::in_path(self.options.path.as_deref()?)
    }

    /// The player's folder, if they have one.
    pub fn folder(&self) -> Option<&Path> {
        self.store.writer.profile.as_ref().map(Profile::folder)
    }

    /// Catches up with what other programs have recorded.
    pub fn refresh(&mut self) {
        self.store.refresh();
    }

    /// Whether nothing has ever been played.
    pub fn is_new_player(&self) -> bool {
        self.store.progress == Default::default()
    }

    /// The level to go on with: where the player left off, or the first that is neither broken nor locked.
    pub fn resume(&self) -> Entry {
        let levels = &self.library.collection;
        let usual = self.store.progress.resume(levels);
        let mut others = [usual.clone()].into_iter().chain(levels.entries());
        others.find(|entry| self.can_open(entry)).unwrap_or(usual)
    }

    /// Whether the game's [`Unlocking`](crate::Unlocking) lets the player open a level. All but its campaign's are open.
    pub fn is_unlocked(&self, entry: &Entry) -> bool {
        let Library {
            game,
            collection,
            is_built_in,
            ..
        } = &self.library;
        !is_built_in
            || game
                .unlocking
                .opens(entry, collection, |entry| self.best(entry).is_some())
    }

    fn can_open(&self, entry: &Entry) -> bool {
        entry.level().is_ok() && self.is_unlocked(entry)
    }

    /// The fewest steps in which the player has won a level.
    pub fn best(&self, entry: &Entry) -> Option<usize> {
        match &self.session {
            Some(session) if session.entry.number() == entry.number() && self.broken.is_none() => {
                self.store.progress.best_steps(&session.id)
            }
            _ => self.store.progress.best_steps_of(entry),
        }
    }

    /// Whether the player's best is as good as the level's par.
    pub fn is_in_par(&self, entry: &Entry) -> bool {
        (self.best(entry))
            .is_some_and(|best| self.library.par(entry).is_some_and(|par| best <= par.steps))
    }

    /// The steps to beat in the level in play.
    pub fn par(&self) -> Option<Par> {
        let session = self.session.as_ref()?;
        self.library
            .par_of(&session.level, session.shortest.as_ref())
    }

    /// How many of these levels are solved.
    pub fn solved(&self, entries: impl Iterator<Item = Entry>) -> usize {
        entries.filter(|entry| self.best(entry).is_some()).count()
    }

    /// The number of the nearest level after the current one, or before it, that is neither broken nor locked.
    pub fn neighbour(&self, forward: bool) -> Option<usize> {
        let (levels, way) = (&self.library.collection, if forward { 1 } else { -1 });
        let mut onward =
            (1..).map_while(|by| levels.entry(self.current.wrapping_add_signed(by * way)));
        Some(onward.find(|entry| self.can_open(entry))?.number())
    }

    /// What has gone wrong with the player's files since the last call, once each.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.store.take_notices()
    }

    /// The solution that is being shown.
    pub fn replay(&mut self) -> Option<&mut Replay> {
        self.session.as_mut()?.replay.as_mut()
    }

    /// Records the batch that the sim in `world` has just given, for progress and autosave. Call it
    /// after each command.
    pub fn record_batch(&mut self, batch: &EventBatch, world: &World) {
        self.record_batch_at(batch, world.resource::<History>().steps(), world);
    }

    /// As [`record_batch`](Self::record_batch), for a batch after which the count of steps was `steps`. The `world` may
    /// have gone on since.
    pub(crate) fn record_batch_at(&mut self, batch: &EventBatch, steps: usize, world: &World) {
        if let Some(session) = &mut self.session
            && session.replay.is_none()
            && !matches!(batch.origin(), Origin::Load | Origin::Unload)
            && (!batch.is_empty() || matches!(batch.origin(), Origin::Restart | Origin::Checkpoint))
        {
            self.news = None;
            session.record_batch(batch, steps, world, &mut self.store);
        }
    }

    /// Leaves the level if the host has put another on the board, whose game must not be kept as this one's.
    pub(crate) fn abandon_unless_on(&mut self, world: &World) {
        if self
            .session
            .take_if(|session| !session.is_on(world))
            .is_some()
        {
            self.is_open = false;
        }
    }

    /// Does what has fallen due: saves, reloads, and takes in what searches have found. Gives the
    /// next step of a solution that is being shown, unless the last is still [being animated](Self::is_animating).
    pub fn tick(&mut self, host: &mut impl Host) -> Option<PlayCommand> {
        match self.watch.as_ref().and_then(|(_, inbox)| inbox.take()) {
            Some(Ok(collection)) => self.reload(collection, host),
            Some(Err(error)) => self.broken = Some(error),
            None => {}
        }
        if self
            .asset_watch
            .as_ref()
            .is_some_and(|(_, inbox)| inbox.take().is_some())
        {
            self.read_messages(Some(&self.language.tag()));
            self.asset_reloads += 1;
        }
        let session = self.session.as_mut()?;
        let lost = host
            .world()
            .sim_board()
            .and_then(|board| board.get::<muscleman_sim::Lost>(Id::LEVEL));
        session.lost = lost.map(|why| why.to_string());
        if session.keep_at.is_some_and(|time| time <= Instant::now()) {
            session.autosave_now(host.world(), &mut self.store);
        }
        if self.wants_verdicts != session.verdict.is_some() {
            let job = || {
                Job::start(
                    &self.library.game,
                    &session.level,
                    Request::Verdict,
                    &self.waker,
                )
            };
            session.verdict = self.wants_verdicts.then(|| (LevelReport::pending(), job()));
        }
        session.take_replies();
        if let Some(moves) = session.shortest.as_ref().filter(|_| self.broken.is_none()) {
            (self.library.shortest.entry(session.entry.number())).or_insert_with(|| moves.clone());
        }
        session
            .replay
            .as_mut()?
            .tick(self.is_animating, &self.waker)
    }

    /// Seeks [advice](Session::advice) for the board as it is. If the level has a nudge, the first call
    /// only makes that the [message](Self::message).
    pub fn ask_hint(&mut self, world: &World) {
        if let Some(session) = &mut self.session
            && self.library.game.has(Feature::Hints)
            && session.hint.is_none()
            && !is_won(world)
        {
            if session.level.nudge().is_some() && session.nudge == Nudge::NotAsked {
                session.nudge = Nudge::Showing;
                return;
            }
            match world.sim_save() {
                Ok(save) => {
                    let job = session.seek(&self.library.game, Some(&save), &self.waker);
                    let played = world.resource::<History>().moves();
                    session.hint = Some(HintSearch {
                        advice: Advice::Thinking,
                        played,
                        job,
                    });
                }
                Err(error) => self.store.writer.warn(format!("there is no hint: {error}")),
            }
        }
    }

    /// The commands that follow the current hint, or none if there is no hint to follow.
    pub fn advised(&self) -> Vec<PlayCommand> {
        let advice = self.session.as_ref().and_then(Session::advice);
        advice.map(Advice::commands).unwrap_or_default()
    }

    /// The cells that the advice names, if it is a click or a drag.
    pub fn advised_cells(&self) -> Vec<Pos> {
        let Some(PlayCommand::Step(inputs)) = self.advised().into_iter().next() else {
            return Vec::new();
        };
        let named = inputs.iter().filter_map(|input| input.cells());
        named.flat_map(<[Pos; 2]>::from).collect()
    }

    /// Starts showing a solution in place of the player's game, or stops and gives the player's game
    /// back.
    pub fn show_solution(&mut self, is_shown: bool, host: &mut impl Host) {
        self.autosave_now(host.world());
        let Some(session) = &mut self.session else {
            return;
        };
        session.hint = None;
        let started = match (is_shown, &session.replay) {
            (false, Some(_)) => host.start(&session.level, session.own_game.take().as_ref()),
            (true, None) if self.library.game.has(Feature::Solutions) => {
                host.world().sim_save().and_then(|own_game| {
                    let search = session.seek(&self.library.game, None, &self.waker);
                    (session.replay, session.own_game) =
                        (Some(Replay::seeking(search)), Some(own_game));
                    host.start(&session.level, None)
                })
            }
            _ => return,
        };
        session.replay.take_if(|_| !is_shown);
        started.unwrap_or_else(|error| self.store.writer.warn(error));
        self.loads += 1;
    }

    /// Autosaves the game now, without the usual delay.
    pub fn autosave_now(&mut self, world: &World) {
        self.session
            .iter_mut()
            .for_each(|session| session.autosave_now(world, &mut self.store));
    }

    /// Saves the game and leaves its level, before something else is put on the board.
    pub fn close(&mut self, world: &World) {
        self.autosave_now(world);
        (self.session, self.broken, self.news) = (None, None, None);
        self.is_open = false;
    }

    /// Saves the game, and waits until all is written that can be.
    pub fn finish(&mut self, world: &World) -> ExitReport {
        self.autosave_now(world);
        let is_changed = self
            .session
            .as_ref()
            .is_some_and(|session| session.is_changed);
        if is_changed && self.library.save.is_some() && self.options.save_to.is_none() {
            let note = "the save is as it was; with --save FILE, the game is written as you play";
            self.store.writer.warn(note);
        }
        self.store.finish()
    }
}
