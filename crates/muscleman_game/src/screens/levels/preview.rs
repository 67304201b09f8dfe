//! The board of the level under the cursor, and its caption.

use bevy::prelude::*;
use muscleman_level::printable;
use muscleman_play::{Play, counted};
use muscleman_sim::SimCommand;

use crate::{
    Screen,
    ui::{self, View, palette},
};

/// The number of the level that is shown, and the count of reloads.
#[derive(PartialEq)]
pub struct Preview(usize, u64);

pub fn show(
    mut commands: Commands,
    caption: Single<(Entity, &mut View<Preview>)>,
    play: Res<Play>,
    next: Res<NextState<Screen>>,
    mut sim: MessageWriter<SimCommand>,
) {
    let (entity, mut view) = caption.into_inner();
    let Some(entry) = play
        .library
        .collection
        .entry(play.current)
        .filter(|_| matches!(*next, NextState::Unchanged))
    else {
        return;
    };
    view.show(
        commands.entity(entity),
        Preview(play.current, play.reloads),
        |parent, _| {
            let mut say = |words: String, color| {
                parent.spawn(ui::text(words, color));
            };
            let level = match play.playable(&entry) {
                Ok(level) => level,
                Err(error) => {
                    sim.write(SimCommand::Unload);
                    return say(error.to_string().lines().take(1).collect(), palette::BAD);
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
            let best = play
                .best(&entry)
                .map(|best| format!("Your best: {}", counted(best, "step")));
            let par = play
                .library
                .par(&entry)
                .map(|par| format!("{}: {}", par.name(), counted(par.steps, "step")));
            say(best.unwrap_or("Not solved yet".into()), palette::FAINT);
            say(par.unwrap_or_default(), palette::FAINT);
            sim.write(SimCommand::load(level));
        },
    );
}
