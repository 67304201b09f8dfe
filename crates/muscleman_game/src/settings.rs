//! The player's settings: keys, the pace of animation, and sound.

mod control;
mod file;
pub mod pad;

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::*;
use muscleman_core::Dir;
use muscleman_play::{Language, Play};
use muscleman_presenter::{KeyPress, Playback, key_marked};
use serde::Deserialize;

pub use self::control::{Control, InputDevice, MenuInput, key_name};
use self::pad::button_name;

/// Whether the program is built with sound.
pub const HAS_SOUND: bool = cfg!(any(feature = "audio", not(target_os = "linux")));

/// The highest speed of animation, at which none is seen.
pub const INSTANT_SPEED: f32 = 1000.0;

/// What is shown in place of the key of a control that has none.
pub const NO_KEY: &str = "–";

#[derive(Resource, Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub speed: f32,
    pub volume: f32,
    pub muted: bool,
    pub reduced_motion: Option<bool>,
    /// The language as a tag such as `es`, or `None` for that of the system.
    pub language: Option<String>,
    keys: BTreeMap<Control, Vec<KeyCode>>,
    /// The file that the settings are kept in.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    #[serde(skip)]
    pub input_device: InputDevice,
    /// Whether the system asks for reduced motion.
    #[serde(skip)]
    pub prefers_reduced_motion: bool,
    /// Whether the browser has yet to allow sound. Sounds would pile up meanwhile.
    #[serde(skip)]
    pub is_sound_blocked: bool,
    /// The letters of the game's own actions.
    #[serde(skip)]
    pub own_letters: Vec<char>,
    /// What keys have turned out to be marked with, where a US keyboard has a sign.
    #[serde(skip)]
    marks: BTreeMap<KeyCode, String>,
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
            muted: false,
            reduced_motion: None,
            language: None,
            keys: keys.collect(),
            path: None,
            input_device: default(),
            prefers_reduced_motion: false,
            is_sound_blocked: false,
            own_letters: Vec::new(),
            marks: BTreeMap::new(),
        }
    }
}

/// What a row of the settings screen does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingChange {
    /// This and the next four step a setting on to its next value.
    Language,
    Speed,
    Volume,
    Mute,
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
    mut playback: ResMut<Playback>,
    mut play: ResMut<Play>,
    mut language: Local<Option<String>>,
) {
    if *language != settings.language {
        language.clone_from(&settings.language);
        play.read_messages(language.as_deref());
    }
    playback.set_speed(settings.speed);
    playback.set_reduced_motion(settings.is_motion_reduced());
}

impl Settings {
    pub fn is_motion_reduced(&self) -> bool {
        self.reduced_motion.unwrap_or(self.prefers_reduced_motion)
    }

    /// The amplitude to play sounds at, from 0 to 1.
    #[cfg(any(feature = "audio", not(target_os = "linux")))]
    pub fn loudness(&self) -> f32 {
        // The square makes equal steps of the setting sound about equal.
        if self.muted || self.is_sound_blocked {
            0.0
        } else {
            self.volume.powi(2)
        }
    }

    /// Puts `key` in place of the control's first, and gives the control that loses it.
    pub fn rebind(&mut self, control: Control, key: KeyCode) -> Option<Control> {
        let (old, other) = (self.keys(control).first().copied(), self.control(key));
        for keys in self.keys.values_mut() {
            keys.retain(|&bound| bound != key && Some(bound) != old);
        }
        self.keys.entry(control).or_default().insert(0, key);
        other.filter(|&other| other != control)
    }

    pub fn reset_keys(&mut self) {
        self.keys = Self::default().keys;
    }

    pub fn keys(&self, control: Control) -> &[KeyCode] {
        self.keys.get(&control).map_or(&[], Vec::as_slice)
    }

    fn bindings(&self) -> impl Iterator<Item = (Control, KeyCode)> {
        let own = self.own_letters.iter();
        let own = own.filter_map(|&letter| Some((Control::Own(letter), key_marked(letter)?)));
        let bound = self.keys.iter();
        own.chain(bound.flat_map(|(&control, keys)| keys.iter().map(move |&key| (control, key))))
    }

    pub fn control(&self, key: KeyCode) -> Option<Control> {
        self.bindings()
            .find_map(|(control, bound)| (bound == key).then_some(control))
    }

    /// The way that a key walks.
    pub fn direction(&self, key: KeyCode) -> Option<Dir> {
        self.control(key)?.direction()
    }

    /// Notes what a key is marked with. A letter stays, as keyboards of other scripts show both.
    pub fn learn_mark(&mut self, press: &KeyPress) {
        let is_letter = key_name(press.key)
            .chars()
            .all(|letter| letter.is_ascii_alphabetic());
        if let Some(mark) = press
            .other_mark
            .clone()
            .filter(|_| !is_letter && !press.with_alt)
        {
            self.marks.insert(press.key, mark);
        }
    }

    /// What the player's keyboard has on `key`, as far as that is known.
    pub fn mark(&self, key: KeyCode) -> String {
        self.marks
            .get(&key)
            .cloned()
            .unwrap_or_else(|| key_name(key))
    }

    /// The name of a control's first key, or of its button, to show on the screen. Fingers have none.
    pub fn key(&self, control: Control) -> String {
        let name = match self.input_device {
            InputDevice::Keys => self
                .bindings()
                .find(|&(own, _)| own == control)
                .map(|(_, key)| self.mark(key)),
            InputDevice::Pad => button_name(control, &self.own_letters).map(Into::into),
            InputDevice::Touch => Some(String::new()),
        };
        name.unwrap_or(NO_KEY.into())
    }

    /// What a sentence calls the key of `control`, which for fingers is the word on its button.
    pub fn key_in_words(&self, control: Control, language: &Language) -> String {
        if self.input_device == InputDevice::Touch {
            control.name(language)
        } else {
            self.key(control)
        }
    }

    /// The name of the key that confirms, which on a keyboard is `usual`.
    pub fn confirm(&self, usual: &str) -> String {
        if self.input_device == InputDevice::Pad {
            self.key(Control::Grab)
        } else {
            usual.into()
        }
    }

    /// The name of the key that chooses the cursor's cell, which is the key for grabbing unless the
    /// game `grabs`.
    pub fn cursor_key(&self, grabs: bool) -> String {
        match (grabs, self.input_device) {
            (false, _) => self.key(Control::Grab),
            (true, InputDevice::Pad) => self.key(Control::Together),
            (true, _) => "Enter".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use muscleman_play::FREE_KEYS;

    use super::*;

    #[test]
    fn the_keys_that_games_are_told_are_free_are_bound_to_nothing() {
        let settings = Settings::default();
        for letter in FREE_KEYS.chars().filter(|&letter| letter != ' ') {
            let key = key_marked(letter).unwrap();
            assert_eq!(settings.control(key), None, "{letter}");
        }
    }
}
