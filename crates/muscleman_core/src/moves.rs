//! Move strings.

mod commands;
mod error;
mod parser;

use std::{fmt, str::FromStr};

use self::commands::Commands;
pub use self::error::{MovesError, MovesProblem};
use crate::{Command, Input};

/// A sequence of [`Command`]s, such as a solution or a replay. It is parsed from and displayed as a
/// *move string*.
///
/// `u d l r` move, `g` grabs, `x` drops, `q` and `e` swing left and right, `w` waits, `z` undoes,
/// `y` redoes and `!` restarts. `r+w+l` is one step for three players. `[3,1]` clicks a cell and
/// `[3,1>5,1]` drags to another. A count repeats the step or the group in round brackets after it.
/// Case and white space mean nothing.
///
/// Counts are never expanded in memory. `Display` gives the string as it was written, less its
/// white space, and two values are equal if they spell the same commands.
///
/// ```
/// use muscleman_core::Moves;
///
/// let moves: Moves = "2(uL) r+w".parse()?;
/// assert_eq!(moves.len(), 5);
/// assert_eq!(moves.iter().collect::<Moves>().to_string(), "u l u l r+w");
/// # Ok::<(), muscleman_core::MovesError>(())
/// ```
#[derive(Clone, Default)]
#[doc(alias("replay", "solution", "LURD"))]
pub struct Moves {
    /// A well-formed move string, without white space, leading zeros or empty groups.
    text: String,
    len: usize,
    leaves_out_edits: bool,
}

/// Marks a custom input whose letter would otherwise be read back as something else.
const ESCAPE: char = '\\';

impl Moves {
    /// The most steps that a move string may spell.
    pub const MAX_STEPS: usize = 10_000_000;

    /// How deep its brackets may nest.
    pub const MAX_NESTING: usize = 32;

    /// Parses a move string in which `custom_letters` stand for [`Input::Custom`]. Letters that
    /// are not [free](Input::is_free_letter) keep their usual meaning.
    pub fn parse_with(text: &str, custom_letters: &[char]) -> Result<Self, MovesError> {
        parser::parse(text, custom_letters)
    }

    /// The number of commands, with counts multiplied out.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no command.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The commands in order, made one at a time.
    pub fn iter(&self) -> impl Iterator<Item = Command> + Clone + '_ {
        Commands::new(&self.text)
    }

    /// Whether these moves come from a game whose board was also edited, so that playing them does
    /// not reproduce that game. The flag is not part of the move string.
    pub fn leaves_out_edits(&self) -> bool {
        self.leaves_out_edits
    }

    /// Sets the flag that [`leaves_out_edits`](Self::leaves_out_edits) returns.
    #[must_use]
    pub fn leaving_out_edits(self, leaves_out_edits: bool) -> Self {
        Self {
            leaves_out_edits,
            ..self
        }
    }

    /// Adds `command` at the end.
    pub fn push(&mut self, command: impl Into<Command>) {
        self.len += 1;
        match command.into() {
            Command::Step(inputs) if !inputs.is_empty() => {
                for (rank, &input) in inputs.iter().enumerate() {
                    if rank > 0 {
                        self.text.push('+');
                    }
                    if matches!(input, Input::Custom(letter) if !Input::is_free_letter(letter)) {
                        self.text.push(ESCAPE);
                    }
                    match input.cells() {
                        Some(_) => self.text.push_str(&input.to_string()),
                        None => self.text.push(input.letter()),
                    }
                }
            }
            other => self.text.push_str(&other.to_string()),
        }
    }
}

impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Self, MovesError> {
        Self::parse_with(text, &[])
    }
}

impl<C: Into<Command>> FromIterator<C> for Moves {
    fn from_iter<T: IntoIterator<Item = C>>(commands: T) -> Self {
        let mut moves = Self::default();
        commands.into_iter().for_each(|command| moves.push(command));
        moves
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text || (self.len == other.len && self.iter().eq(other.iter()))
    }
}

impl Eq for Moves {}

/// Serialises the move string.
impl serde::Serialize for Moves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads a move string. No game is known here, so every [free](Input::is_free_letter) letter stands
/// for an [`Input::Custom`]. To allow only one game's actions, use [`Moves::parse_with`].
impl<'de> serde::Deserialize<'de> for Moves {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (text, letters) = (
            String::deserialize(deserializer)?,
            Vec::from_iter('a'..='z'),
        );
        Self::parse_with(&text, &letters).map_err(serde::de::Error::custom)
    }
}

/// Writes the move string without spaces, unless a step has several inputs or names cells:
/// `r+u l+u` is easier to read than `r+ul+u`.
impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.text.contains(['+', '[']) {
            return f.pad(&self.text);
        }
        let (mut spaced, mut after_item) = (String::new(), false);
        for letter in self.text.chars() {
            if after_item && !"+)".contains(letter) {
                spaced.push(' ');
            }
            spaced.push(letter);
            after_item =
                !(letter.is_ascii_digit() || "+([,>-".contains(letter) || letter == ESCAPE);
        }
        f.pad(&spaced)
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Moves({:?})", self.text)
    }
}

fn history_command(letter: char) -> Option<Command> {
    match letter {
        'z' | 'Z' => Some(Command::Undo),
        'y' | 'Y' => Some(Command::Redo),
        '!' => Some(Command::Restart),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
