//! Level files as Bevy assets.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError, RwLock},
};

use bevy::{
    asset::{AssetEventSystems, AssetLoader, AssetPath, LoadContext, io},
    prelude::*,
    window::RequestRedraw,
};
use muscleman_level::{Collection, Reader};
use muscleman_sim::{SimCommand, SimWorld};

/// Loads [`LevelAsset`]s, in the glyphs of the app's game, and plays the one that [`PlayLevel`] names. Add it after Bevy's
/// `AssetPlugin`.
#[derive(Debug, Default)]
pub struct LevelAssetPlugin;

impl Plugin for LevelAssetPlugin {
    fn build(&self, app: &mut App) {
        let loader = LevelLoader::default();
        app.insert_resource(loader.clone())
            .init_asset::<LevelAsset>()
            .add_message::<RequestRedraw>()
            .register_asset_loader(loader)
            .add_systems(PreStartup, learn_game)
            .add_systems(PostUpdate, load_into_sim.after(AssetEventSystems));
    }

    fn finish(&self, app: &mut App) {
        learn_game(app.world_mut());
    }
}

/// Gives the loader the game's reader. The game's rules and kinds are known only once all plugins
/// are built.
fn learn_game(world: &mut World) {
    let reader = &world.resource::<LevelLoader>().0;
    *reader.write().unwrap_or_else(PoisonError::into_inner) = world.sim_reader();
}

/// The levels of one file: a `.ron` level, a Sokoban collection, or with their features a file of LDtk's or Tiled's.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct LevelAsset(pub Collection);

/// The level to put on the board. It is loaded into the sim when its file is ready, when this
/// resource changes, and when the file does, if Bevy's `file_watcher` feature is on. A broken
/// level is logged, and leaves the board as it was.
///
/// ```
/// # use bevy::prelude::*;
/// # use muscleman_presenter::PlayLevel;
/// fn start(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.insert_resource(PlayLevel::new(assets.load("microban.xsb")).numbered(12));
/// }
/// # bevy::ecs::system::assert_is_system(start);
/// ```
#[derive(Resource, Clone, Debug)]
pub struct PlayLevel {
    file: Handle<LevelAsset>,
    number: usize,
}

impl PlayLevel {
    /// The first level of a file.
    pub fn new(file: Handle<LevelAsset>) -> Self {
        Self { file, number: 1 }
    }

    /// Another level of the file, counted from 1.
    #[must_use]
    pub fn numbered(self, number: usize) -> Self {
        Self { number, ..self }
    }
}

#[derive(Resource, TypePath, Clone, Default)]
struct LevelLoader(Arc<RwLock<Reader>>);

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn io::Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let levels = self
            .0
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let (path, mut companions) = (
            context.path().clone(),
            HashMap::<PathBuf, Option<Vec<u8>>>::new(),
        );
        // The reader can't wait for a file, so it is run again once the files that it asked for are
        // loaded.
        loop {
            let missing = Mutex::new(Vec::new());
            let read = levels.read_with(path.path(), &bytes, |file| {
                if !companions.contains_key(file) {
                    missing
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .push(file.to_owned());
                }
                companions
                    .get(file)
                    .cloned()
                    .flatten()
                    .ok_or(std::io::ErrorKind::NotFound.into())
            });
            let missing = missing.into_inner().unwrap_or_else(PoisonError::into_inner);
            if missing.is_empty() {
                return Ok(LevelAsset(read?));
            }
            for file in missing {
                let companion =
                    AssetPath::from(file.clone()).with_source(path.source().clone_owned());
                let bytes = match companion.is_unapproved() {
                    true => None,
                    false => context.read_asset_bytes(companion).await.ok(),
                };
                companions.insert(file, bytes);
            }
        }
    }

    /// A plain `.ron`, `.txt`, `.ldtk` or `.tmx` is left to other loaders, unless a `LevelAsset` is asked for.
    fn extensions(&self) -> &[&str] {
        &["level.ron", "xsb", "sok", "slc"]
    }
}

fn load_into_sim(
    wanted: Option<Res<PlayLevel>>,
    files: Res<Assets<LevelAsset>>,
    mut changes: MessageReader<AssetEvent<LevelAsset>>,
    mut commands: MessageWriter<SimCommand>,
    server: Res<AssetServer>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(wanted) = wanted else {
        return changes.clear();
    };
    let id = wanted.file.id();
    // The loader's thread can't wake a reactive app.
    if server.load_state(id).is_loading() {
        redraw.write(RequestRedraw);
    }
    let rewritten = changes
        .read()
        .filter(|change| change.is_added(id) || change.is_modified(id))
        .count()
        > 0;
    let Some(file) = files.get(id).filter(|_| rewritten || wanted.is_changed()) else {
        return;
    };
    match file.entry(wanted.number).map(|entry| entry.level()) {
        Some(Ok(level)) => _ = commands.write(SimCommand::load(level)),
        Some(Err(error)) => error!("{error}"),
        None => error!(
            "{} has no level {}; it has {}",
            file.title(),
            wanted.number,
            file.count()
        ),
    }
    redraw.write(RequestRedraw);
}
