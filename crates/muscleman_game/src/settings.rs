//! The settings file: keys, and the pace of animation.

mod control;

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use muscleman_core::{Dir, Input};
use muscleman_presenter::{KeyAction, Keymap};
use serde::Deserialize;

pub use self::control::{Control, key_name};

const VERSION: u32 = 1;
const SPEEDS: std::ops::RangeInclusive<f32> = 0.01..=1000.0;

#[derive(Resource, Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub speed: f32,
    keys: BTreeMap<Control, Vec<KeyCode>>,
    /// Where they are kept.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        let keys = Control::ALL
            .iter()
            .map(|&control| (control, control.default_keys()));
        Self {
            version: VERSION,
            speed: 1.0,
            keys: keys.collect(),
            path: None,
        }
    }
}

impl Settings {
    /// Reads the file, or writes it for the player to edit if there is none. A broken file is
    /// left as it is, and gives the defaults and what is wrong.
    pub fn open(path: &Path) -> (Self, Option<String>) {
        let read = match fs::read_to_string(path) {
            Ok(text) => Self::parse(&text),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                // The game is as playable without the file.
                _ = Self::write_defaults(path);
                Ok(Self::default())
            }
            Err(error) => Err(error.to_string()),
        };
        let problem = (read.as_ref().err()).map(|why| {
            format!(
                "{}: {why}\nThe default settings are in use.",
                path.display()
            )
        });
        (
            Self {
                path: Some(path.to_owned()),
                ..read.unwrap_or_default()
            },
            problem,
        )
    }

    fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(rename = "Settings")]
        struct Head {
            version: u32,
        }

        let text = text.trim_start_matches('\u{feff}');
        if let Ok(Head { version }) = ron::from_str(text)
            && version > VERSION
        {
            return Err(format!(
                "it is of version {version}, newer than this program"
            ));
        }
        let mut settings: Self = ron::from_str(text).map_err(|error| {
            let at = error.span.start;
            let why = match error.code {
                ron::Error::NoSuchEnumVariant { found, outer: Some(outer), .. } if outer == "KeyCode" => {
                    format!("`{found}` is not a key; keys are named like KeyA, Digit1, ArrowUp and Space")
                }
                other => other.to_string(),
            };
            format!("line {}, column {}: {why}", at.line, at.col)
        })?;
        if !SPEEDS.contains(&settings.speed) {
            return Err(format!(
                "speed is {}, and must be from {} to {}",
                settings.speed,
                SPEEDS.start(),
                SPEEDS.end()
            ));
        }
        for (control, key) in settings.bindings() {
            if let Some(first) = settings.control(key).filter(|&first| first != control) {
                return Err(format!(
                    "{key:?} is bound to both {first:?} and {control:?}"
                ));
            }
        }
        for &control in Control::ALL {
            let mut keys = control.default_keys();
            keys.retain(|&key| settings.control(key).is_none());
            settings.keys.entry(control).or_insert(keys);
        }
        Ok(settings)
    }

    fn write_defaults(path: &Path) -> io::Result<()> {
        let keys = Control::ALL
            .iter()
            .map(|it| format!("        {it:?}: {:?},\n", it.default_keys()));
        let text = format!(
            include_str!("settings/template.txt"),
            version = VERSION,
            keys = keys.collect::<String>()
        );
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        muscleman_sim::write_atomically(path, text)
    }

    fn bindings(&self) -> impl Iterator<Item = (Control, KeyCode)> {
        (self.keys.iter()).flat_map(|(&control, keys)| keys.iter().map(move |&key| (control, key)))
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

    /// The name of a control's first key, to show on the screen.
    pub fn key(&self, control: Control) -> String {
        let first = self.keys.get(&control).and_then(|keys| keys.first());
        first.map_or("–".into(), |&key| key_name(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_that_is_written_reads_back_as_the_defaults() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.ron");
        assert_eq!(Settings::open(&path).1, None);
        assert_eq!(
            Settings::parse(&fs::read_to_string(path).unwrap()),
            Ok(Settings::default())
        );
    }

    /// The fixture is never to be edited: players have files like it.
    #[test]
    fn settings_of_version_1_still_open() {
        let settings = Settings::parse(include_str!("../tests/fixtures/settings-v1.ron")).unwrap();
        assert_eq!(settings.speed, 1.5);
        assert_eq!(
            settings.keymap().action(KeyCode::KeyU),
            Some(KeyAction::Undo)
        );
        assert_eq!(settings.direction(KeyCode::Numpad8), Some(Dir::Up));
        assert_eq!(settings.control(KeyCode::F1), Some(Control::Help));
    }

    #[test]
    fn a_rebound_key_leaves_its_old_control_and_the_rest_keep_theirs() {
        let settings = Settings::parse("(keys: {Undo: [KeyQ]})").unwrap();
        assert_eq!(
            settings.keymap().action(KeyCode::KeyQ),
            Some(KeyAction::Undo)
        );
        assert_eq!(settings.control(KeyCode::KeyZ), None);
        assert_eq!(
            [Control::SwingLeft, Control::SwingRight, Control::Undo].map(|it| settings.key(it)),
            ["–", "E", "Q"]
        );
    }

    #[test]
    fn a_broken_file_is_named_with_its_fault_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        for (text, fault) in [
            (
                "(keys: {\nUndo: [Q]})",
                "line 2, column 8: `Q` is not a key",
            ),
            (
                "(keys: {Undo: [KeyQ], Redo: [KeyQ]})",
                "KeyQ is bound to both Undo and Redo",
            ),
            ("(keys: {Jump: []})", "Jump"),
            ("(version: 2, volume: 1)", "version 2, newer"),
            ("(speed: 0)", "speed is 0"),
            ("(sped: 2)", "sped"),
        ] {
            fs::write(&path, text).unwrap();
            let (settings, problem) = Settings::open(&path);
            let problem = problem.unwrap();
            assert!(
                problem.contains(fault) && problem.contains("settings.ron"),
                "{problem}"
            );
            assert_eq!(settings.keymap(), Settings::default().keymap());
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
