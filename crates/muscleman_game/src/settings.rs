//! The player's settings: keys, the pace of animation, and sound.

mod control;
mod file;

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::*;
use muscleman_core::{Dir, Input};
use muscleman_play::Play;
use muscleman_presenter::{KeyAction, Keymap, Playback};
use serde::Deserialize;

pub use self::control::{Control, key_name, letter_key};
use crate::{gamepad::button_name, hands::Hands};

#[derive(Resource, Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub speed: f32,
    pub volume: f32,
    pub reduced_motion: Option<bool>,
    keys: BTreeMap<Control, Vec<KeyCode>>,
    /// Where they are kept.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    #[serde(skip)]
    pub hands: Hands,
    /// Whether the system asks for reduced motion.
    #[serde(skip)]
    pub prefers_calm: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let keys = Control::ALL
            .iter()
            .map(|&control| (control, control.default_keys()));
        Self {
            version: file::VERSION,
            speed: 1.0,
            volume: 0.8,
            reduced_motion: None,
            keys: keys.collect(),
            path: None,
            hands: default(),
            prefers_calm: false,
        }
    }
}

/// What a row of the settings screen does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// Each goes on to its next value.
    Speed,
    Volume,
    ReducedMotion,
    /// Waits for the control's new key.
    Key(Control),
    UsualKeys,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, apply.run_if(resource_changed::<Settings>));
}

fn apply(
    settings: Res<Settings>,
    play: Res<Play>,
    mut keymap: ResMut<Keymap>,
    mut playback: ResMut<Playback>,
) {
    *keymap = settings.keymap();
    for &(letter, _) in play
        .library
        .game
        .catalog()
        .iter()
        .flat_map(|it| &it.actions)
    {
        let action = KeyAction::Play {
            seat: 0,
            input: Input::Custom(letter),
        };
        letter_key(letter)
            .into_iter()
            .for_each(|key| keymap.bind(key, action));
    }
    playback.set_speed(settings.speed);
    playback.set_reduced_motion(settings.is_calm());
}

impl Settings {
    pub fn is_calm(&self) -> bool {
        self.reduced_motion.unwrap_or(self.prefers_calm)
    }

    /// Puts `key` in place of the control's first. The control that had it gets that one, if it would be left
    /// with none.
    pub fn rebind(&mut self, control: Control, key: KeyCode) {
        let (old, other) = (self.keys(control).first().copied(), self.control(key));
        self.keys
            .values_mut()
            .for_each(|keys| keys.retain(|&it| it != key && Some(it) != old));
        self.keys.entry(control).or_default().insert(0, key);
        if let Some(keys) = other
            .and_then(|it| self.keys.get_mut(&it))
            .filter(|it| it.is_empty())
        {
            keys.extend(old);
        }
    }

    pub fn reset_keys(&mut self) {
        self.keys = Self::default().keys;
    }

    pub fn keys(&self, control: Control) -> &[KeyCode] {
        self.keys.get(&control).map_or(&[], Vec::as_slice)
    }

    fn bindings(&self) -> impl Iterator<Item = (Control, KeyCode)> {
        let real = (self.keys.iter())
            .flat_map(|(&control, keys)| keys.iter().map(move |&key| (control, key)));
        real.chain(Control::ALL.iter().map(|&it| (it, it.virtual_key())))
    }

    pub fn control(&self, key: KeyCode) -> Option<Control> {
        self.bindings()
            .find_map(|(control, bound)| (bound == key).then_some(control))
    }

    /// The way that a key walks.
    pub fn direction(&self, key: KeyCode) -> Option<Dir> {
        match self.control(key)?.key_action()? {
            KeyAction::Play {
                input: Input::Move(dir),
                ..
            } => Some(dir),
            _ => None,
        }
    }

    /// The board's controls, for the presenter.
    pub fn keymap(&self) -> Keymap {
        let mut keymap = Keymap::empty();
        for (control, key) in self.bindings() {
            if let Some(action) = control.key_action() {
                keymap.bind(key, action);
            }
        }
        keymap
    }

    /// The name of a control's first key, or of its button, to show on the screen.
    pub fn key(&self, control: Control) -> String {
        let name = match self.hands {
            Hands::Keys => self.keys(control).first().map(|&it| key_name(it)),
            Hands::Pad => button_name(control).map(Into::into),
            Hands::Touch => Some(control.name()),
        };
        name.unwrap_or("–".into())
    }

    /// The same for the key that confirms, which on a keyboard is `usual`.
    pub fn confirm(&self, usual: &str) -> String {
        if self.hands == Hands::Pad {
            self.key(Control::Grab)
        } else {
            usual.into()
        }
    }
}
