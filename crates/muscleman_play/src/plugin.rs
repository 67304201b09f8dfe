//! The play layer in a Bevy app.

use std::path::PathBuf;

use bevy_app::{App, AppExit, Last, MainScheduleOrder, Plugin, Update};
use bevy_ecs::{message::MessageCursor, prelude::*, schedule::ScheduleLabel};
use muscleman_sim::prelude::*;

use crate::{
    game::Game,
    hint::Advice,
    play::{Options, Play},
    store::profile::Profile,
};

/// Plays a game's campaign in your app, with no renderer: it opens the level that [`LevelSelection`] names, goes on
/// from where that was left, saves as the player plays, and seeks hints off the frame.
///
/// It adds the sim and the game's rules. Write [`SimCommand`]s for the player's moves and [`PlayRequest`]s for the rest, and read
/// [`PlayNews`]. The resource [`Play`] has the levels and the player's progress.
#[derive(Debug)]
pub struct PlayPlugin {
    game: Game,
    folder: Option<PathBuf>,
}

impl PlayPlugin {
    /// The plugin for `game`, with the player's data in its usual place.
    pub fn new(game: Game) -> Self {
        Self { game, folder: None }
    }

    /// Keeps the player's data in `folder`, as for a test or for one of several profiles.
    #[must_use]
    pub fn with_data_in(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
            ..self
        }
    }
}

/// The level to play. Set it, and the plugin opens that level. It then holds the number of the level that is up, or `None`.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelSelection {
    /// No level. The game that was in play is saved, and its board cleared.
    #[default]
    None,
    /// Where the player left off.
    Resume,
    /// The next level that is unlocked. After the last level, the selection becomes `None`.
    Next,
    /// The level with that number, counted from 1.
    Number(usize),
    /// The level with that id.
    Id(String),
}

/// What the player asks for, other than a move or a level.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayRequest {
    /// Seek a hint. It comes as [`PlayNews::Hint`].
    Hint,
    /// Play what the hint advises.
    TakeHint,
    /// Play a solution in place of the player's game.
    ShowSolution,
    /// Give the player's game back.
    HideSolution,
}

/// What has happened in play, beyond the sim's events.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayNews {
    /// The level with this number is on the board.
    Opened(usize),
    /// The level that was selected can't be opened, for this reason. The one that was up still is.
    Refused(String),
    /// The player has won a level.
    #[non_exhaustive]
    Won {
        /// The number of the level.
        number: usize,
        /// The number of steps that the win took.
        steps: usize,
        /// Whether the win ends the game.
        is_finale: bool,
    },
    /// There is new advice. [`Play::message`] has it in words.
    Hint(Advice),
    /// Something has gone wrong with the player's files.
    Warning(String),
}

/// The system of the [`PlayPlugin`]. It runs in `Update`, after the sim.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlaySystems;

/// The schedule that saves on exit. It runs after `Last`, because that is where a closing window ends
/// the app.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Leaving;

impl Plugin for PlayPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<MusclemanPlugin>() {
            app.add_plugins(MusclemanPlugin::default());
        }
        self.game.add_rules_to(app);
        if !app.world().contains_resource::<Play>() {
            let profile = (self.folder.clone()).map_or_else(
                || self.game.profile(),
                |folder| Ok(Profile::in_folder(folder)),
            );
            let play = Play::new(&Options::new(self.game.clone()), profile);
            app.insert_resource(play.expect("the campaign needs no file"));
        }
        app.init_resource::<LevelSelection>()
            .add_message::<PlayRequest>()
            .add_message::<PlayNews>()
            .add_systems(Update, run.in_set(PlaySystems).after(SimDriver))
            .add_systems(Leaving, finish.run_if(on_message::<AppExit>));
        (app.world_mut().resource_mut::<MainScheduleOrder>()).insert_after(Last, Leaving);
    }
}

/// What the plugin has dealt with.
#[derive(Default)]
struct Seen {
    batches: MessageCursor<SimBatch>,
    requests: MessageCursor<PlayRequest>,
    selection: LevelSelection,
    advice: Option<Advice>,
}

fn run(world: &mut World, mut seen: Local<Seen>) {
    world.resource_scope(|world, mut play: Mut<Play>| {
        let (play, mut news) = (&mut *play, Vec::new());
        let (before, wanted) = (
            seen.selection.clone(),
            world.resource::<LevelSelection>().clone(),
        );
        let requests = Vec::from_iter(seen.requests.read(world.resource()).copied());
        if wanted != before || !requests.is_empty() {
            // Queued moves were meant for the current game, so they are played first.
            SimCommand::flush(world);
        }
        for message in seen.batches.read(world.resource()) {
            news.extend(note(play, message, world));
        }
        if wanted != before {
            news.extend(select(play, &wanted, world));
        }
        requests
            .into_iter()
            .for_each(|request| answer(play, request, world));
        let step = play.tick(world);
        // The plugin's own loads are skipped, so that the next frame doesn't take them for the host's.
        seen.batches.clear(world.resource());
        world.write_message_batch(step.map(SimCommand::from));

        let session = play.session.as_ref();
        seen.selection = session.map_or(LevelSelection::None, |session| {
            LevelSelection::Number(session.entry.number())
        });
        world
            .resource_mut::<LevelSelection>()
            .set_if_neq(seen.selection.clone());
        let advice = session.and_then(|session| session.advice());
        if advice != seen.advice.as_ref() {
            seen.advice = advice.cloned();
            news.extend(advice.cloned().map(PlayNews::Hint));
        }
        news.extend(play.take_warnings().into_iter().map(PlayNews::Warning));
        world.write_message_batch(news);
    });
}

fn note(play: &mut Play, message: &SimBatch, world: &World) -> Option<PlayNews> {
    let session = play.session.as_ref()?;
    let (number, is_own_game) = (session.entry.number(), session.replay.is_none());
    let is_won = is_own_game
        && message.batch.origin() != Origin::Load
        && message.batch.contains(&SimEvent::Won);
    play.record_batch_at(&message.batch, message.steps, world);
    if message.picture.is_some() {
        play.abandon_unless_on(world);
    }
    is_won.then(|| PlayNews::Won {
        number,
        steps: message.steps,
        is_finale: play.is_finale(),
    })
}

fn select(play: &mut Play, wanted: &LevelSelection, world: &mut World) -> Option<PlayNews> {
    let levels = &play.library.collection;
    let missing = |what: String| Some(PlayNews::Refused(format!("There is no level {what}.")));
    let number = match wanted {
        LevelSelection::None => None,
        LevelSelection::Resume => Some(play.resume().number()),
        LevelSelection::Next => play.neighbour(true),
        &LevelSelection::Number(number) if levels.entry(number).is_none() => {
            return missing(number.to_string());
        }
        &LevelSelection::Number(number) => Some(number),
        LevelSelection::Id(id) => match levels.find(id) {
            Some(entry) => Some(entry.number()),
            None => return missing(format!("{id:?}")),
        },
    };
    let Some(number) = number else {
        play.close(world);
        return SimCommand::Unload
            .run(world)
            .err()
            .map(|error| PlayNews::Warning(error.to_string()));
    };
    let before = play.current;
    Some(match play.open(number, world) {
        Ok(()) => PlayNews::Opened(number),
        Err(error) => {
            (play.current, play.broken) = (before, None);
            PlayNews::Refused(play.explain(&error))
        }
    })
}

fn answer(play: &mut Play, request: PlayRequest, world: &mut World) {
    match request {
        PlayRequest::Hint => play.ask_hint(world),
        PlayRequest::TakeHint => {
            _ = world.write_message_batch(play.advised().into_iter().map(SimCommand::from))
        }
        PlayRequest::ShowSolution => play.show_solution(true, world),
        PlayRequest::HideSolution => play.show_solution(false, world),
    }
}

/// There may be no other frame, so what went wrong goes to the terminal.
fn finish(world: &mut World) {
    let report = world.resource_scope(|world, mut play: Mut<Play>| play.finish(world));
    for warning in report.warnings.iter().chain(&report.error) {
        eprintln!("warning: {warning}");
    }
}
