//! The board of the level under the cursor, and its caption.

use bevy::prelude::*;
use muscleman_level::printable;
use muscleman_sim::SimCommand;

use crate::{
    Screen,
    progress::Progress,
    shelf::{self, Shelf},
    ui::{self, View, palette},
};

/// The number of the level that is shown.
#[derive(PartialEq)]
pub struct Preview(usize);

pub fn show(
    mut commands: Commands,
    caption: Single<(Entity, &mut View<Preview>)>,
    shelf: Res<Shelf>,
    progress: Res<Progress>,
    next: Res<NextState<Screen>>,
    mut sim: MessageWriter<SimCommand>,
) {
    let (entity, mut view) = caption.into_inner();
    let Some(entry) = shelf
        .entry()
        .filter(|_| matches!(*next, NextState::Unchanged))
    else {
        return;
    };
    if shelf.is_changed() {
        *view = View::new();
    }
    view.show(
        commands.entity(entity),
        Preview(shelf.current),
        |parent, _| {
            let mut say = |words: String, color| {
                parent.spawn(ui::text(words, color));
            };
            let level = match shelf::playable(&entry) {
                Ok(level) => level,
                Err(error) => {
                    sim.write(SimCommand::Unload);
                    return say(error.lines().take(1).collect(), palette::BAD);
                }
            };
            let author = level
                .author()
                .map(|name| format!(", by {}", printable(name)));
            say(
                format!(
                    "{}{}",
                    printable(&entry.title()),
                    author.unwrap_or_default()
                ),
                palette::TEXT,
            );
            let best = shelf
                .best(&entry, &progress)
                .map(|best| format!("Your best: {}", ui::steps(best)));
            let optimum = shelf
                .optimum(&entry)
                .map(|fewest| format!("Optimum: {}", ui::steps(fewest)));
            say(best.unwrap_or("Not solved yet".into()), palette::FAINT);
            say(optimum.unwrap_or_default(), palette::FAINT);
            sim.write(SimCommand::load(level));
        },
    );
}
