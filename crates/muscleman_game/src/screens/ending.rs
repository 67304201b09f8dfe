//! The screen that follows the last level.

use bevy::prelude::*;
use muscleman_level::Level;
use muscleman_play::Play;
use muscleman_sim::SimCommand;

use super::stage;
use crate::{action::Action, frame::Screen, ui::Shape};

const STAGE: [&str; 5] = [
    "#############",
    "#~    H.   ~#",
    "#@T   E     #",
    "#~   .H    ~#",
    "#############",
];

/// He walks on with the hammer, knocks both boxes home in one twirl, and takes his bow.
const ACT: &str = "rrrrrgeee";

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Ending), spawn);
}

fn spawn(
    mut commands: Commands,
    play: Res<Play>,
    shape: Res<Shape>,
    mut sim: MessageWriter<SimCommand>,
) {
    let levels = &play.library.collection;
    // Another game keeps its last board, as it was won.
    let is_strongman = play.library.game.is_muscleman();
    if is_strongman {
        sim.write_batch(Level::from_rows(STAGE, []).map(SimCommand::load));
    }
    let mut earlier = levels.entries().take(play.current);
    let skipped = earlier.find(|it| play.best(it).is_none() && play.playable(it).is_ok());
    let items = [
        skipped.map(|it| {
            (
                play.language.say("menu-unfinished"),
                Action::Play(it.number()),
            )
        }),
        (play.neighbour(true)).map(|next| (play.language.say("menu-extras"), Action::Play(next))),
        Some((play.language.say("menu-levels"), Action::Go(Screen::Levels))),
        Some((play.language.say("menu-make"), Action::OpenEditor)),
    ];
    commands.spawn(stage::page(
        (Screen::Ending, *shape),
        [play.language.say("the-end"), play.last_words()],
        if is_strongman { ACT } else { "" },
        items.into_iter().flatten().map(|item| vec![item]).collect(),
    ));
}
