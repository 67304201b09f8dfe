//! The designer's loop: levels from a path, reloaded when they are saved, with the solver's verdict.

mod verdict;
mod watcher;

use bevy::prelude::*;

pub use self::watcher::{Stamps, Watcher};
use crate::{
    Phase, Screen,
    play::{self, Advice, Session},
    shelf::{self, Shelf},
    trouble::Trouble,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(verdict::plugin)
        .add_systems(Update, reload.in_set(Phase::Input));
}

fn reload(world: &mut World) {
    // The help would be closed by a level that opens, so the news waits for it.
    let screen = *world.resource::<State<Screen>>().get();
    let news = (screen != Screen::Help).then(|| world.resource::<Watcher>().take_news());
    let collection = match news.flatten() {
        Some(Ok(collection)) => collection,
        Some(Err(error)) => return world.resource_mut::<Trouble>().level = Some(error.to_string()),
        None => return,
    };
    world.resource_mut::<Trouble>().level = None;

    // The level may have another number now, or another name.
    let old = world.get_resource::<Shelf>();
    let id = old.and_then(Shelf::entry).map(|entry| entry.id());
    let same = collection.entries().find(|entry| Some(entry.id()) == id);
    let number = same
        .map(|entry| entry.number())
        .or(old.map(|old| old.current));
    let shelf = Shelf::new(collection, number.unwrap_or(1), false);
    let (number, entry) = (shelf.current, shelf.entry());
    // Removed first, so that the new one counts as added.
    world.remove_resource::<Shelf>();
    world.insert_resource(shelf);

    let Some(entry) = entry.filter(|_| screen == Screen::Play) else {
        return;
    };
    let level = shelf::playable(&entry).ok();
    match world.get_resource_mut::<Session>() {
        Some(mut session) if level.as_ref() == Some(&session.level) => session.entry = entry,
        _ => {
            _ = world.run_system_cached_with(play::open, number);
            if level.is_some() {
                world.insert_resource(Advice::news("Reloaded."));
            }
        }
    }
}
