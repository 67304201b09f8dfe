//! The screen that follows the last level.

use bevy::prelude::*;
use muscleman_play::Play;

use super::tableau;
use crate::{action::Action, frame::Screen, theme::ThemeAssets, ui::Shape};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Ending), spawn);
}

fn spawn(
    mut commands: Commands,
    play: Res<Play>,
    (shape, theme_assets): (Res<Shape>, Res<ThemeAssets>),
) {
    let levels = &play.library.collection;
    let mut earlier = levels.entries().take(play.current);
    let skipped = earlier.find(|entry| play.best(entry).is_none() && play.playable(entry).is_ok());
    let items = [
        skipped.map(|entry| {
            (
                play.language.say("menu-unfinished"),
                Action::Play(entry.number()),
            )
        }),
        (play.neighbour(true)).map(|next| (play.language.say("menu-extras"), Action::Play(next))),
        Some((play.language.say("menu-levels"), Action::Go(Screen::Levels))),
        Some((play.language.say("menu-make"), Action::OpenEditor)),
    ];
    // Unless the theme has a level for it, the last board stays as it was won.
    tableau::spawn(
        &mut commands,
        (Screen::Ending, *shape),
        (&theme_assets, &theme_assets.theme.ending),
        [play.language.say("the-end"), play.ending_text()],
        items.into_iter().flatten().map(|item| vec![item]).collect(),
    );
}
