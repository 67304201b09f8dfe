//! Puts a game's own art, font and sounds in place, at the start and whenever one of its assets is saved.

mod font;
#[cfg(any(feature = "audio", not(target_os = "linux")))]
mod sound;

use std::{borrow::Cow, collections::BTreeMap, path::Path};

use bevy::{
    asset::{RenderAssetUsages, io::embedded::EmbeddedAssetRegistry},
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use muscleman_assets::theme::{Pixels, Theme};
use muscleman_level::Level;
use muscleman_play::{Game, Play};
use muscleman_presenter::Skin;

pub use self::font::PIXEL_FONT;
use crate::frame::Phase;

pub fn plugin(app: &mut App) {
    app.init_resource::<ThemeAssets>().add_plugins(font::plugin);
    #[cfg(any(feature = "audio", not(target_os = "linux")))]
    app.add_plugins(sound::plugin);
    // The theme is loaded at once, as the first screen is entered before any system runs.
    load(app.world_mut());
    let is_stale = |play: Res<Play>, mut seen: Local<u64>| {
        std::mem::replace(&mut *seen, play.asset_reloads) != play.asset_reloads
    };
    app.add_systems(
        Update,
        load.run_if(is_stale)
            .after(Phase::React)
            .before(Phase::Show),
    );
}

/// The game's theme, with what it names.
#[derive(Resource, Default)]
pub struct ThemeAssets {
    pub theme: Theme,
    /// The theme's images by the names of their files, each with its size.
    pub images: BTreeMap<String, (Handle<Image>, UVec2)>,
    pub levels: BTreeMap<String, Level>,
    font: Option<font::OwnFont>,
    /// What is wrong with the assets. The rest of them is in use.
    pub problems: Vec<String>,
}

fn load(world: &mut World) {
    let game = world.resource::<Play>().library.game.clone();
    embed(&game, world);
    let theme = match Theme::load(game.catalog(), |name| game.assets().file(name)) {
        Ok(theme) => theme,
        Err(why) => return world.resource_mut::<ThemeAssets>().problems = vec![why],
    };
    let mut theme_assets = ThemeAssets {
        theme: theme.clone(),
        ..default()
    };

    for name in theme.images() {
        if let Some(image) = theme_assets.read(&game, name, |bytes| decode(&bytes, name, &theme)) {
            let size = image.size();
            // A headless app has no images.
            let handle = world
                .get_resource_mut::<Assets<Image>>()
                .map(|mut images| images.add(image));
            theme_assets
                .images
                .insert(name.clone(), (handle.unwrap_or_default(), size));
        }
    }
    let image = |name: &str| {
        theme_assets
            .images
            .get(name)
            .map(|(handle, _)| handle.clone())
            .unwrap_or_default()
    };
    // A thing whose image is broken keeps its built-in look.
    let mut drawn = theme.clone();
    for drawings in [&mut drawn.floor, &mut drawn.sprites] {
        drawings.retain(|drawing| theme_assets.images.contains_key(&drawing.image));
    }
    world.resource_mut::<Skin>().set_theme(&drawn, image);
    for name in [&theme.title, &theme.ending]
        .into_iter()
        .filter_map(|tableau| tableau.level.as_ref())
    {
        let level = theme_assets.read(&game, name, |bytes| {
            let levels = game.reader().read(Path::new(name), &bytes);
            levels
                .and_then(|levels| {
                    levels
                        .entries()
                        .next()
                        .expect("a collection is never empty")
                        .level()
                })
                .map_err(|error| error.to_string())
        });
        theme_assets
            .levels
            .extend(level.map(|level| (name.clone(), level)));
    }
    theme_assets.font = theme
        .font
        .as_ref()
        .and_then(|name| theme_assets.read(&game, name, |bytes| font::load(bytes, world)));
    #[cfg(any(feature = "audio", not(target_os = "linux")))]
    sound::load(&mut theme_assets, &game, world);
    world.insert_resource(theme_assets);
}

impl ThemeAssets {
    /// What `decode` makes of the file with that `name`. A failure is among the problems.
    fn read<T>(
        &mut self,
        game: &Game,
        name: &str,
        decode: impl FnOnce(Vec<u8>) -> Result<T, String>,
    ) -> Option<T> {
        let bytes = game
            .assets()
            .file(name)
            .ok_or_else(|| Theme::NO_SUCH_FILE.into());
        let decoded = bytes.and_then(|bytes| decode(bytes.into_owned()));
        decoded
            .map_err(|why| self.problems.push(format!("{name}: {why}")))
            .ok()
    }
}

fn decode(bytes: &[u8], name: &str, theme: &Theme) -> Result<Image, String> {
    let Pixels {
        rgba,
        size: [width, height],
    } = theme.read_image(name, bytes)?;
    let size = Extent3d {
        width,
        height,
        ..default()
    };
    let image = Image::new(
        size,
        TextureDimension::D2,
        rgba,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    let sampler = if theme.smooth {
        ImageSampler::linear()
    } else {
        ImageSampler::nearest()
    };
    Ok(Image { sampler, ..image })
}

/// Offers the game's assets to its own code, as `embedded://ID/PATH`.
fn embed(game: &Game, world: &World) {
    let (Some(registry), Some(server)) = (
        world.get_resource::<EmbeddedAssetRegistry>(),
        world.get_resource::<AssetServer>(),
    ) else {
        return;
    };
    for (name, bytes) in game.assets().files_where(|_| true) {
        let path = Path::new(game.name()).join(name);
        match bytes {
            Cow::Borrowed(bytes) => registry.insert_asset(path.clone(), &path, bytes),
            Cow::Owned(bytes) => registry.insert_asset(path.clone(), &path, bytes),
        }
        let path = bevy::asset::AssetPath::from(path).with_source("embedded");
        if server.get_path_id(&path).is_some() {
            server.reload(path);
        }
    }
}
