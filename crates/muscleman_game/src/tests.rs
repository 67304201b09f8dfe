//! The whole game without a window: keys in, and the words on the screen out.

mod designing;
mod editing;
mod handling;
mod keyboard;
mod library;
mod picking;
mod playing;
mod replacing;
mod storage;
mod theming;

use std::{
    fs,
    num::NonZero,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    app::PluginGroupBuilder,
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
    },
    prelude::{
        KeyCode::{
            ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, F1, KeyA, KeyD, KeyH, KeyL, KeyN, KeyP,
            KeyV, KeyW, KeyY, KeyZ, Space,
        },
        *,
    },
    state::app::StatesPlugin,
};
use muscleman_play::{PlayError, Profile};
use muscleman_sim::prelude::*;
use tempfile::TempDir;

use crate::{
    GamePlugins, IdlePlugin, PlatformPlugin,
    action::{Action, Outgoing},
    frame::Screen,
    launch::arguments::Arguments,
    prompt::Typing,
};

pub struct Game(pub App);

/// A folder for the player's data, with levels in `levels/`.
pub fn home(levels: &[(&str, &str)]) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("levels")).unwrap();
    for (name, text) in levels {
        let file = home.path().join("levels").join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    home
}

fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        StatesPlugin,
        InputPlugin,
        AssetPlugin::default(),
    ))
    .init_asset::<Font>()
    .init_resource::<UiScale>()
    .add_message::<CursorMoved>();
    app
}

fn best(home: &TempDir, id: &str) -> Option<usize> {
    Profile::in_folder(home.path())
        .progress()
        .unwrap()
        .best_steps(id)
}

impl Game {
    /// Starts as `muscleman-game PATH` would, with a path within `home`.
    pub fn start(home: &TempDir, path: Option<&str>) -> Self {
        Self::start_at(home, path, 0).unwrap()
    }

    /// Starts with `--level` too, unless `level` is 0.
    fn start_at(home: &TempDir, path: Option<&str>, level: usize) -> Result<Self, PlayError> {
        let (path, level) = (path.map(|path| home.path().join(path)), NonZero::new(level));
        Self::start_with(
            home,
            &default(),
            Arguments {
                path,
                level,
                save: None,
                edit: false,
            },
        )
    }

    fn start_with(
        home: &TempDir,
        game: &muscleman_play::Game,
        arguments: Arguments,
    ) -> Result<Self, PlayError> {
        Self::start_choosing(home, game, arguments, |all| all)
    }

    fn start_choosing(
        home: &TempDir,
        game: &muscleman_play::Game,
        arguments: Arguments,
        choose: fn(PluginGroupBuilder) -> PluginGroupBuilder,
    ) -> Result<Self, PlayError> {
        let start = arguments.start(game, Ok(Profile::in_folder(home.path())))?;
        let mut app = headless_app();
        start.prepare(&mut app);
        let plugins = GamePlugins::new(game.clone())
            .build()
            .disable::<PlatformPlugin>()
            .disable::<IdlePlugin>();
        app.add_plugins(choose(plugins));
        let mut game = Self(app);
        game.tap(&[]);
        Ok(game)
    }

    /// Taps all the keys within one frame, and runs until they have had their effect.
    pub fn tap(&mut self, keys: &[KeyCode]) {
        for &key_code in keys {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                self.key(key_code, state, None);
            }
        }
        (0..keys.len() + 3).for_each(|_| self.0.update());
    }

    /// Sends one key event, with the `text` that the layout has on the key if that matters.
    fn key(&mut self, key_code: KeyCode, state: ButtonState, text: Option<&str>) {
        self.0.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key: text.map_or(Key::Dead(None), |text| Key::Character(text.into())),
            state,
            text: text.map(Into::into),
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }

    fn holding(&mut self, held: KeyCode, keys: &[KeyCode]) {
        self.key(held, ButtonState::Pressed, None);
        self.tap(keys);
        self.key(held, ButtonState::Released, None);
        self.tap(&[]);
    }

    fn act(&mut self, action: Action) {
        self.0.world_mut().write_message(action);
        self.0.update();
    }

    /// The words that are shown, in the order of the nodes, each with what a click on it does.
    fn labels(&mut self) -> Vec<(String, Option<Action>)> {
        let world = self.0.world_mut();
        let mut roots = world.query_filtered::<Entity, (With<Node>, Without<ChildOf>)>();
        let (mut open, mut labels) = (
            Vec::from_iter(roots.iter(world).map(|root| (root, None))),
            Vec::new(),
        );
        while let Some((entity, action)) = open.pop() {
            let entity = world.entity(entity);
            if entity.get() != Some(&Visibility::Hidden) {
                let action = entity.get::<Action>().cloned().or(action);
                labels.extend(
                    entity
                        .get::<Text>()
                        .map(|text| (text.0.clone(), action.clone())),
                );
                let children = entity
                    .get::<Children>()
                    .into_iter()
                    .flat_map(|all| all.iter().rev());
                open.extend(children.map(|child| (child, action.clone())));
            }
        }
        labels
    }

    fn words(&mut self) -> String {
        self.labels()
            .into_iter()
            .map(|(words, _)| words + "\n")
            .collect()
    }

    /// Clicks the first button with these words that follows the label `after`.
    #[track_caller]
    fn click_after(&mut self, after: &str, words: &str) {
        let labels = self
            .labels()
            .into_iter()
            .skip_while(|(own, _)| !own.starts_with(after));
        let action = labels
            .filter(|(own, _)| own == words)
            .find_map(|(_, action)| action);
        let action =
            action.unwrap_or_else(|| panic!("no button says {words:?} in:\n{}", self.words()));
        self.act(action);
        self.tap(&[]);
    }

    #[track_caller]
    fn click(&mut self, words: &str) {
        self.click_after("", words);
    }

    /// Makes the text field hold `text`.
    fn type_in(&mut self, text: &str) {
        self.0
            .world_mut()
            .resource_mut::<Typing>()
            .0
            .as_mut()
            .unwrap()
            .text = text.into();
    }

    fn answer(&mut self, text: &str) {
        self.type_in(text);
        self.tap(&[Enter]);
    }

    /// The text in the field, and what is wrong with it.
    fn typed(&self) -> Option<(String, String)> {
        let prompt = self.0.world().resource::<Typing>().0.clone()?;
        Some((prompt.text, prompt.mistake))
    }

    /// What `action` sends out.
    fn send(&mut self, action: Action) -> Outgoing {
        self.act(action);
        self.0
            .world_mut()
            .resource_mut::<Messages<Outgoing>>()
            .drain()
            .next()
            .unwrap()
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(
                start.elapsed().as_secs() < 60,
                "waited in vain at:\n{}",
                self.words()
            );
            thread::sleep(Duration::from_millis(5));
            self.0.update();
        }
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        self.wait_until(|game| game.words().contains(words));
    }

    fn screen(&self) -> Screen {
        *self.0.world().resource::<State<Screen>>().get()
    }

    pub fn moves(&self) -> String {
        let moves = self.0.world().resource::<History>().moves();
        moves.iter().map(|command| command.to_string()).collect()
    }

    pub fn board(&self) -> Picture {
        self.0.world().sim_picture()
    }

    fn quit(mut self) {
        self.0.world_mut().write_message(AppExit::Success);
        self.0.update();
    }
}
