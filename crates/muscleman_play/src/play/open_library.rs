//! Opening a library: the first, or another in its place.

use std::path::{Path, PathBuf};

use crate::{
    error::PlayError,
    game::CAMPAIGN,
    job::Inbox,
    language::Language,
    library::Library,
    store::{
        Store,
        profile::{Profile, ProfileError},
    },
    wake::Waker,
    watch::Watch,
};
use bevy_ecs::world::World;
use muscleman_level::Collection;

use super::{Options, Play, Watching};

/// The letters that a game can give to its own actions without hiding another use, in a level with one player.
///
/// The key bindings belong to the front ends, which this crate can't see. Each tests its own against this list.
pub const FREE_KEYS: &str = "b i j k o t";

impl Play {
    /// Opens the library, but no level yet. Without a profile, nothing is remembered.
    pub fn new(
        options: &Options,
        profile: Result<Profile, ProfileError>,
    ) -> Result<Self, PlayError> {
        let waker = Waker::default();
        let (library, watch) = open(options, &waker)?;
        let asset_watch = options.game.assets().source().map(|folder| {
            let (inbox, deliver) = Inbox::new(&waker);
            (
                Watch::start(vec![folder.to_owned()], |_| true, move || deliver(())),
                inbox,
            )
        });
        let mut play = Self {
            watch,
            library,
            current: 1,
            session: None,
            wants_verdicts: false,
            broken: None,
            is_animating: false,
            store: Store::new(profile, waker.clone()),
            waker,
            options: options.clone(),
            saved_board: None,
            news: None,
            is_open: false,
            loads: 0,
            reloads: 0,
            asset_reloads: 0,
            language: Language::english().clone(),
            asset_watch,
        };
        play.read_messages(None);
        for (letter, does) in options.game.catalog().actions() {
            if !FREE_KEYS.contains(letter) {
                play.store.writer.warn(format!(
                    "\"{does}\" takes the key {letter} from its usual use. Free keys: {FREE_KEYS}"
                ));
            }
        }
        play.choose_level()?;
        Ok(play)
    }

    /// Saves the game, and opens what [`Options::path`] takes in place of the library, but no level yet.
    /// After an error, all is as it was.
    pub fn switch(&mut self, path: Option<PathBuf>, world: &World) -> Result<(), PlayError> {
        let options = Options {
            most_cells: self.options.most_cells,
            path,
            ..Options::new(self.options.game.clone())
        };
        let opened = open(&options, &self.waker)?;
        self.close(world);
        ((self.library, self.watch), self.options) = (opened, options);
        self.reloads += 1;
        self.choose_level()
    }

    fn choose_level(&mut self) -> Result<(), PlayError> {
        self.claim_named_file()?;
        self.refresh();
        let picked = self.library.picked.clone();
        if let Some(locked) = picked.as_ref().filter(|entry| !self.is_unlocked(entry)) {
            return Err(PlayError::Locked(locked.number()));
        }
        self.current = picked.unwrap_or_else(|| self.resume()).number();
        Ok(())
    }
}

fn open(options: &Options, waker: &Waker) -> Result<(Library, Option<Watching>), PlayError> {
    let game = &options.game;
    let path = options.path.as_deref().unwrap_or(Path::new(CAMPAIGN));
    // The watch starts before the files are read, so that no change is missed.
    let watch = (options.path.is_some() && (path.is_file() || path.is_dir())).then(|| {
        let ((inbox, deliver), file) = (Inbox::new(waker), path.to_owned());
        let reader = game.reader();
        let reread = move || deliver(reader.open(&file).map_err(|error| error.to_string()));
        (
            Watch::of_levels(&options.game.reader(), vec![path.to_owned()], reread),
            inbox,
        )
    });
    let source = game
        .campaign_source()
        .filter(|_| watch.is_none() && path == Path::new(CAMPAIGN));
    let watch = watch.or_else(|| {
        let ((inbox, deliver), game) = (Inbox::new(waker), game.clone());
        let reread = move || deliver(Ok(game.reread_campaign()));
        Some((
            Watch::of_levels(&options.game.reader(), vec![source?.to_owned()], reread),
            inbox,
        ))
    });
    let opened = options
        .path
        .as_ref()
        .map(|path| Library::open(game, path, None));
    let mut library = match opened.unwrap_or_else(|| Ok(Library::built_in(game))) {
        Err(PlayError::Level(error)) if options.tolerates_broken_files && watch.is_some() => {
            Library::of(game, Collection::from_error(path, error))
        }
        opened => opened?,
    };
    if let Some(number) = options.level
        && (number != 1 || library.picked.is_none())
    {
        library.picked = None;
        library.pick(path, number)?;
    }
    let watch = watch.filter(|_| library.save.is_none());
    Ok((library, watch))
}
