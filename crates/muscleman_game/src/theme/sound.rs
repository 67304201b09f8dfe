//! A game's own sounds, and its music.

use std::{collections::BTreeMap, io::Cursor};

use bevy::{
    audio::{Decodable, Volume},
    prelude::*,
};
use muscleman_play::{Game, Play};
use muscleman_presenter::Sounds;

use super::ThemeAssets;
use crate::{
    frame::{Phase, Screen},
    settings::Settings,
};

pub fn plugin(app: &mut App) {
    if !app.world().contains_resource::<Assets<AudioSource>>() {
        app.init_asset::<AudioSource>();
    }
    app.add_systems(Update, play_music.in_set(Phase::Show));
}

/// The theme's music and that of the campaign's levels, by their files.
#[derive(Resource, Default, Deref)]
struct Tracks(BTreeMap<String, Handle<AudioSource>>);

#[derive(Component)]
struct Music;

pub(super) fn load(theme_assets: &mut ThemeAssets, game: &Game, world: &mut World) {
    let (theme, mut sources) = (
        theme_assets.theme.clone(),
        world.resource_mut::<Assets<AudioSource>>(),
    );
    let mut read = |name: &str| Some(sources.add(theme_assets.read(game, name, decode)?));
    let sounds = theme
        .sounds
        .iter()
        .map(|(cue, name)| (cue.clone(), if name.is_empty() { None } else { read(name) }));
    let sounds = Sounds(sounds.collect());

    let mut names = std::collections::BTreeSet::from_iter(theme.music);
    if game.catalog().level_texts.contains(&"music") {
        let levels = game
            .campaign()
            .entries()
            .filter_map(|entry| entry.level().ok());
        names.extend(levels.filter_map(|level| Some(level.text("music")?.to_owned())));
    }
    let tracks = Tracks(
        names
            .into_iter()
            .filter_map(|name| read(&name).map(|track| (name, track)))
            .collect(),
    );
    world.insert_resource(sounds);
    world.insert_resource(tracks);
}

/// Checks that `bytes` can be decoded, since Bevy would panic on playing a file that can't.
fn decode(bytes: Vec<u8>) -> Result<AudioSource, String> {
    let source = AudioSource {
        bytes: bytes.into(),
    };
    match <AudioSource as Decodable>::Decoder::new(Cursor::new(source.clone())) {
        Ok(_) => Ok(source),
        Err(_) => Err("it is no Ogg Vorbis or WAV file".into()),
    }
}

fn play_music(
    mut commands: Commands,
    playing: Option<Single<(Entity, &AudioPlayer, Option<&mut AudioSink>), With<Music>>>,
    (theme_assets, If(tracks)): (Res<ThemeAssets>, If<Res<Tracks>>),
    (play, settings, screen): (Res<Play>, Res<Settings>, Res<State<Screen>>),
) {
    let of_level = play
        .session
        .as_ref()
        .and_then(|session| tracks.get(session.level.text("music")?));
    let wanted = of_level.or_else(|| tracks.get(theme_assets.theme.music.as_ref()?));
    let wanted = wanted.filter(|_| settings.loudness() > 0.0 && *screen != Screen::Away);
    if let Some((entity, player, sink)) = playing.map(Single::into_inner) {
        if wanted == Some(&player.0) {
            // Bevy's global volume is only for sounds that have yet to start.
            return sink
                .into_iter()
                .for_each(|mut sink| sink.set_volume(Volume::Linear(settings.loudness())));
        }
        commands.entity(entity).despawn();
    }
    if let Some(track) = wanted {
        commands.spawn((Music, AudioPlayer(track.clone()), PlaybackSettings::LOOP));
    }
}
