//! A sound for each event that is shown.

use std::{num::NonZero, sync::Arc, time::Duration};

use bevy::{
    audio::{AddAudioSource, Decodable, Source},
    platform::collections::HashMap,
    prelude::*,
};
use muscleman_assets::Sound;
use muscleman_core::{Cause, Event, Origin};
use muscleman_sim::SimBatch;

use crate::{EventShown, PresenterSystems};

/// The most sounds at once, as more are only noise. Without a sound card no sound ever ends, so
/// this also bounds their entities.
const MOST_VOICES: usize = 12;

/// Plays a sound for each [`EventShown`], as loud as Bevy's `GlobalVolume` says. Add it after Bevy's own
/// plugins.
#[derive(Debug, Default)]
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        // A headless app has no audio, and stays silent.
        match app.is_plugin_added::<bevy::audio::AudioPlugin>() {
            true => app.add_audio_source::<Samples>(),
            false => app.init_asset::<Samples>(),
        };
        app.init_resource::<Sounds>()
            .add_message::<EventShown>()
            .add_message::<SimBatch>()
            .add_systems(Update, play.after(PresenterSystems));
    }
}

/// Sounds of your own, by the name of a mechanic or of a [`Sound::event`]. `None` is silence.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct Sounds(pub HashMap<String, Option<Handle<AudioSource>>>);

#[derive(Asset, TypePath, Clone)]
struct Samples {
    all: Arc<[f32]>,
    played: usize,
}

fn sound_of(shown: &EventShown) -> Option<Sound> {
    if matches!(shown.origin, Origin::Undo | Origin::Redo | Origin::Restart) {
        return Some(Sound::Rewind);
    }
    Some(match shown.event {
        Event::Moved {
            cause: Cause::Player,
            ..
        } => Sound::Step,
        Event::Moved {
            cause: Cause::Patrol | Cause::Conveyor,
            ..
        } => Sound::Tick,
        Event::Moved { .. } => Sound::Scrape,
        Event::MoveBlocked { .. } | Event::GrabBlocked { .. } => Sound::Bump,
        Event::GrabAttached { .. } => Sound::Grab,
        Event::GrabReleased { .. } => Sound::Release,
        Event::Swung { .. } => Sound::Whoosh,
        Event::SwingBlocked { .. } => Sound::Thud,
        Event::Opened { .. } => Sound::Crack,
        Event::Combined { .. } => Sound::Clang,
        Event::Unlocked { .. } => Sound::Unlock,
        Event::Sank { .. } => Sound::Splash,
        Event::PlatePressed { .. } => Sound::Press,
        Event::PlateReleased { .. } => Sound::Lift,
        Event::DoorOpened { .. } => Sound::Open,
        Event::DoorClosed { .. } => Sound::Close,
        Event::Vanished { .. } => Sound::Puff,
        Event::Won => Sound::Fanfare,
        Event::Lost { .. } => Sound::Dirge,
        // These events come with a move, which has its own sound.
        Event::Turned { .. }
        | Event::PatrolAdvanced { .. }
        | Event::Changed { .. }
        | Event::Marked { .. } => return None,
        _ => Sound::Pop,
    })
}

fn play(
    mut commands: Commands,
    (mut events, mut batches): (MessageReader<EventShown>, MessageReader<SimBatch>),
    own: Res<Sounds>,
    mut made: Local<HashMap<Sound, Handle<Samples>>>,
    mut assets: ResMut<Assets<Samples>>,
    voices: Query<(), With<Voice>>,
    playback: Res<crate::Playback>,
    volume: Option<Res<GlobalVolume>>,
) {
    // A browser that has yet to allow sound would queue muted sounds, and later play them all at
    // once.
    if volume.is_some_and(|global| global.volume.to_linear() == 0.0) {
        batches.clear();
        return events.clear();
    }
    // A patrol or a belt may be stuck for many steps, so it is blocked in silence.
    let is_stuck_machine = |shown: &&EventShown| match shown.event {
        Event::MoveBlocked { id, .. } => {
            let mut players = playback.picture().tagged(muscleman_core::Tags::PLAYER);
            !players.any(|player| player.id == id || player.holding == Some(id))
        }
        _ => false,
    };
    let mut sounds: Vec<_> = events
        .read()
        .filter(|shown| !is_stuck_machine(shown))
        .filter_map(sound_of)
        .collect();
    // Sounds later in the enum matter more, and so come first in case there is no room for all.
    sounds.sort_by_key(|&sound| std::cmp::Reverse(sound as usize));
    sounds.dedup();
    let steps = batches
        .read()
        .map(|message| &message.batch)
        .filter(|batch| batch.origin() == Origin::Step);
    let mechanics = steps.flat_map(|batch| batch.mechanics().iter());
    let mut files =
        Vec::from_iter(mechanics.filter_map(|mechanic| own.get(mechanic.name())?.clone()));
    sounds.retain(|sound| {
        own.get(sound.event())
            .map(|file| files.extend(file.clone()))
            .is_none()
    });

    let room = MOST_VOICES.saturating_sub(voices.iter().len());
    sounds.truncate(room.saturating_sub(files.len()));
    for file in files.into_iter().take(room) {
        commands.spawn((Voice, AudioPlayer(file), PlaybackSettings::DESPAWN));
    }
    for sound in sounds {
        let make = || {
            assets.add(Samples {
                all: sound.samples().into(),
                played: 0,
            })
        };
        commands.spawn((
            Voice,
            AudioPlayer(made.entry(sound).or_insert_with(make).clone()),
            PlaybackSettings::DESPAWN,
        ));
    }
}

#[derive(Component)]
struct Voice;

impl Decodable for Samples {
    type Decoder = Self;

    fn decoder(&self) -> Self {
        self.clone()
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.played += 1;
        self.all.get(self.played - 1).copied()
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> NonZero<u16> {
        NonZero::<u16>::MIN
    }

    fn sample_rate(&self) -> NonZero<u32> {
        const { NonZero::new(Sound::RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use muscleman_core::{Command, Moves};
    use muscleman_level::Level;
    use muscleman_sim::{MusclemanPlugin, SimCommand};

    use super::*;
    use crate::{Playback, PresenterPlugin};

    fn app(rows: &[&str]) -> App {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            AssetPlugin::default(),
            MusclemanPlugin::default(),
            PresenterPlugin,
            SoundPlugin,
        ));
        app.world_mut().resource_mut::<Playback>().set_speed(1000.0);
        app.world_mut()
            .write_message(SimCommand::load(Level::from_rows(rows, []).unwrap()));
        app
    }

    fn heard(rows: &[&str], moves: &str) -> Vec<Vec<Sound>> {
        heard_in(&mut app(rows), moves)
    }

    /// The built-in sounds of each of the moves.
    fn heard_in(app: &mut App, moves: &str) -> Vec<Vec<Sound>> {
        let play = |command: Command| {
            app.world_mut().write_message(SimCommand::from(command));
            app.update();
            while app.world().resource::<Playback>().is_busy() {
                app.update();
            }
            let world = app.world_mut();
            let mut voices = world.query::<(Entity, &AudioPlayer<Samples>)>();
            let voices: Vec<_> = voices
                .iter(world)
                .map(|(entity, voice)| (entity, voice.0.id()))
                .collect();
            let mut sounds = Vec::new();
            for (entity, id) in voices {
                let samples = &world.resource::<Assets<Samples>>().get(id).unwrap().all;
                sounds.extend(
                    Sound::ALL
                        .iter()
                        .copied()
                        .find(|sound| sound.samples() == **samples),
                );
                world.despawn(entity);
            }
            sounds.sort_by_key(|&sound| sound as usize);
            sounds
        };
        moves.parse::<Moves>().unwrap().iter().map(play).collect()
    }

    #[test]
    fn each_event_is_heard_once_and_an_undo_only_as_an_undo() {
        use Sound::*;
        assert_eq!(
            heard(&["#@H~$."], "lrzrrr"),
            [
                &[Bump][..],
                &[Step, Scrape, Splash],
                &[Rewind],
                &[Step, Scrape, Splash],
                &[Step],
                &[Step, Scrape, Fanfare]
            ]
        );
    }

    #[test]
    fn own_sounds_are_for_mechanics_and_replace_those_of_events() {
        let mut app = app(&["@$."]);
        app.init_asset::<AudioSource>();
        let [push, won] = [(); 2].map(|()| {
            app.world()
                .resource::<Assets<AudioSource>>()
                .reserve_handle()
        });
        let own = [
            ("Push", Some(push.clone())),
            ("Won", Some(won.clone())),
            ("Moved", None),
        ];
        app.insert_resource(Sounds(
            own.into_iter()
                .map(|(name, file)| (name.into(), file))
                .collect(),
        ));
        assert_eq!(heard_in(&mut app, "r"), [[Sound::Step]]);
        let world = app.world_mut();
        let files = Vec::from_iter(
            world
                .query::<&AudioPlayer>()
                .iter(world)
                .map(|player| player.0.clone()),
        );
        assert_eq!(files, [push, won]);
    }

    #[test]
    fn a_jammed_belt_is_silent() {
        assert_eq!(
            heard(&["@$>#"], "rw"),
            [vec![Sound::Step, Sound::Scrape], vec![]]
        );
    }
}
