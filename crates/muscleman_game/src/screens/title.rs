//! The title screen.

use bevy::prelude::*;
use muscleman_core::{Dir, Item};
use muscleman_level::Level;
use muscleman_play::Play;
use muscleman_sim::SimCommand;

use super::stage;
use crate::{IN_BROWSER, Screen, action::Action, prompt::Ask, ui::Shape};

const STAGE: [&str; 5] = [
    "#############",
    "#H T  .   ~~#",
    "#     @$  K~#",
    "#N%       $ #",
    "#############",
];

/// The strongman swings a box round him and holds it aloft, once.
const ACT: &str = "geee";

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn);
}

fn spawn(
    mut commands: Commands,
    play: Res<Play>,
    shape: Res<Shape>,
    mut sim: MessageWriter<SimCommand>,
) {
    let game = &play.library.game;
    let (stage, name) = match game.is_muscleman() {
        true => (
            Level::from_rows(STAGE, [('@', vec![Item::PlayerFacing(Dir::Right)])]),
            "ＭＵＳＣＬＥＭＡＮ".into(),
        ),
        false => (play.resume().level(), game.about().title.to_uppercase()),
    };
    sim.write_batch(stage.map(SimCommand::load));

    let levels = &play.library.collection;
    let (solved, count) = (play.solved(levels.entries()), levels.count());
    let start = if play.is_new_player() {
        "Play"
    } else {
        "Continue"
    };
    let resume = play.resume().number();
    let go = |words: &str, screen| (words.into(), Action::Go(screen));
    let mut menu = vec![
        vec![(start.into(), Action::Play(resume))],
        vec![
            go(&format!("Levels  {solved}/{count}"), Screen::Levels),
            go("How to play", Screen::Help),
        ],
        vec![
            ("Editor".into(), Action::OpenEditor),
            go("Your levels", Screen::Library),
        ],
    ];
    let mut last = vec![go("Settings", Screen::Settings)];
    if IN_BROWSER {
        menu.push(vec![
            ("Open a file".into(), Action::Pick),
            ("Paste a link".into(), Action::Ask(Ask::Link)),
        ]);
    } else {
        last.push(("Quit".into(), Action::Quit));
    }
    if !play.library.is_built_in {
        menu[0].push(("Built-in levels".into(), Action::Switch(None)));
    }
    menu.push(last);
    for row in &mut menu {
        row.retain(|(_, action)| action.is_offered_by(game));
    }
    menu.retain(|row| !row.is_empty());
    commands.spawn(stage::page(
        (Screen::Title, *shape),
        [name, game.about().motto.clone()],
        if game.is_muscleman() { ACT } else { "" },
        menu,
    ));
}
