//! The title screen.

use bevy::prelude::*;
use muscleman_play::{Play, say};
use muscleman_sim::SimCommand;

use super::tableau;
use crate::{
    action::{Action, PromptKind},
    frame::{IN_BROWSER, Screen},
    theme::ThemeAssets,
    ui::Shape,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn);
}

fn spawn(
    mut commands: Commands,
    play: Res<Play>,
    (shape, theme_assets): (Res<Shape>, Res<ThemeAssets>),
    mut sim: MessageWriter<SimCommand>,
) {
    let game = &play.library.game;
    if theme_assets.theme.title.level.is_none() {
        sim.write_batch(play.resume().level().map(SimCommand::load));
    }

    let (levels, language) = (&play.library.collection, &play.language);
    let (solved, count) = (play.solved(levels.entries()), levels.count());
    let start = if play.is_new_player() {
        "menu-play"
    } else {
        "menu-continue"
    };
    let resume = play.resume().number();
    let go = |id, screen| (language.say(id), Action::Go(screen));
    let mut menu = vec![
        vec![(language.say(start), Action::Play(resume))],
        vec![
            (
                say!(
                    language,
                    "menu-levels-solved",
                    solved = solved,
                    levels = count
                ),
                Action::Go(Screen::Levels),
            ),
            go("menu-help", Screen::Help),
        ],
        vec![
            (language.say("menu-editor"), Action::OpenEditor),
            go("menu-library", Screen::Library),
        ],
    ];
    let mut last = vec![go("menu-settings", Screen::Settings)];
    if IN_BROWSER {
        menu.push(vec![
            (language.say("menu-open-file"), Action::Pick),
            (
                language.say("menu-paste-link"),
                Action::Ask(PromptKind::Link),
            ),
        ]);
    } else {
        last.push((language.say("menu-quit"), Action::Quit));
    }
    if !play.library.is_built_in {
        menu[0].push((language.say("menu-built-in"), Action::Switch(None)));
    }
    menu.push(last);
    for row in &mut menu {
        row.retain(|(_, action)| action.is_offered_by(game));
    }
    menu.retain(|row| !row.is_empty());
    let about = play.about();
    tableau::spawn(
        &mut commands,
        (Screen::Title, *shape),
        (&theme_assets, &theme_assets.theme.title),
        [about.title.to_uppercase(), about.motto],
        menu,
    );
}
