//! Reading and writing the settings.

use std::{io, path::Path};

use muscleman_play::disk;
use serde::Deserialize;

use super::{Control, INSTANT_SPEED, Settings};

pub const VERSION: u32 = 1;
const SPEEDS: std::ops::RangeInclusive<f32> = 0.01..=INSTANT_SPEED;

impl Settings {
    /// Reads the file, or writes it for the player to edit if there is none. A broken file is
    /// left as it is, and gives the defaults and what is wrong.
    pub fn open(path: &Path) -> (Self, Option<String>) {
        let read = match disk::read_text(path) {
            Ok(text) => Self::parse(&text),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                // The game is as playable without the file.
                _ = disk::write(path, Self::default().to_text());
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

    /// Reads the file again, and says what is wrong with it.
    pub fn reload(&mut self) -> Option<String> {
        let (new, problem) = Self::open(self.path.as_ref()?);
        (self.speed, self.volume, self.muted) = (new.speed, new.volume, new.muted);
        (self.reduced_motion, self.keys) = (new.reduced_motion, new.keys);
        self.language = new.language;
        problem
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
        let lenient = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let mut settings: Self = lenient.from_str(text).map_err(|error| {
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
        if !(0.0..=1.0).contains(&settings.volume) {
            return Err(format!(
                "volume is {}, and must be from 0 to 1",
                settings.volume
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

    /// Writes the settings. A file that the player has edited is first copied aside, to keep its
    /// comments.
    pub fn save(&self) -> Result<(), String> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let failed =
            |why: String| format!("{}: {why}\nThe change is not being kept.", path.display());
        let write = |path: &Path, text: &str| {
            disk::write(path, text).map_err(|error| failed(error.to_string()))
        };
        match disk::read_text(path) {
            Ok(old) if Self::parse(&old).map_err(failed)?.to_text() != old => {
                write(&path.with_extension("old.ron"), &old)?
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(failed(error.to_string()));
            }
            _ => {}
        }
        write(path, &self.to_text())
    }

    fn to_text(&self) -> String {
        let keys = self
            .keys
            .iter()
            .map(|(control, keys)| format!("        {control:?}: {keys:?},\n"));
        format!(
            include_str!("template.txt"),
            version = VERSION,
            speed = self.speed,
            volume = self.volume,
            muted = self.muted,
            reduced_motion = self.reduced_motion,
            // The language is left out unless it is set, as older programs refuse a field that they
            // don't know.
            language = self
                .language
                .as_ref()
                .map_or(String::new(), |tag| format!("    language: {tag:?},\n\n")),
            keys = keys.collect::<String>()
        )
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use bevy::prelude::KeyCode;
    use muscleman_core::Dir;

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
        let settings =
            Settings::parse(include_str!("../../tests/fixtures/settings-v1.ron")).unwrap();
        assert_eq!(settings.speed, 1.5);
        assert_eq!(settings.control(KeyCode::KeyU), Some(Control::Undo));
        assert_eq!(settings.direction(KeyCode::Numpad8), Some(Dir::Up));
        assert_eq!(settings.control(KeyCode::F1), Some(Control::Help));
    }

    #[test]
    fn a_rebound_key_leaves_its_old_control_and_the_rest_keep_theirs() {
        let settings = Settings::parse("(keys: {Undo: [KeyQ]})").unwrap();
        assert_eq!(settings.control(KeyCode::KeyQ), Some(Control::Undo));
        assert_eq!(settings.control(KeyCode::KeyZ), None);
        assert_eq!(
            [Control::SwingLeft, Control::SwingRight, Control::Undo]
                .map(|control| settings.key(control)),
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
            ("(volume: 50)", "volume is 50"),
            ("(sped: 2)", "sped"),
        ] {
            fs::write(&path, text).unwrap();
            let (settings, problem) = Settings::open(&path);
            let problem = problem.unwrap();
            assert!(
                problem.contains(fault) && problem.contains("settings.ron"),
                "{problem}"
            );
            assert_eq!(settings.keys, Settings::default().keys);
            assert!(settings.save().unwrap_err().contains(fault));
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
