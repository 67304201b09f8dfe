//! Move strings.

use std::{fmt, str::FromStr};

use crate::{Command, Input};

/// A sequence of [`Command`]s, as a move string spells it.
///
/// `u d l r` move, `g` grabs, `x` drops, `q` and `e` swing left and right, `w` waits, `z` undoes,
/// `y` redoes and `!` restarts. `r+w+l` is one step for three players. `[3,1]` clicks a cell and
/// `[3,1>5,1]` drags to another. A count repeats the step or the group in round brackets after it. Case and white space mean nothing.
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
pub struct Moves {
    /// Well formed, without white space, leading zeros or empty groups.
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
        let mut parser = Parser {
            source: text,
            custom_letters,
            at: 0,
            text: String::new(),
        };
        match parser.sequence(None, 0) {
            Ok(len) => Ok(Self {
                text: parser.text,
                len,
                leaves_out_edits: false,
            }),
            Err((problem, offset)) => Err(MovesError::new(problem, text, offset)),
        }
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
        Commands {
            rest: &self.text,
            groups: Vec::new(),
            repeat: None,
        }
    }

    /// Whether these are the steps of a game whose board was also edited, so that they don't replay it.
    /// Its text doesn't say so.
    pub fn leaves_out_edits(&self) -> bool {
        self.leaves_out_edits
    }

    /// Sets what [`leaves_out_edits`](Self::leaves_out_edits) says.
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

/// As its text.
impl serde::Serialize for Moves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Moves {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (String::deserialize(deserializer)?.parse()).map_err(serde::de::Error::custom)
    }
}

/// Without spaces, unless a step has several inputs or names cells: `r+u l+u` is easier to read than `r+ul+u`.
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

/// Why text is not a move string, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
#[non_exhaustive]
pub struct MovesError {
    /// The cause.
    pub problem: MovesProblem,
    /// The line, counted from 1.
    pub line: usize,
    /// The character in that line, counted from 1.
    pub column: usize,
    /// The same place, in bytes from the start of the text.
    pub offset: usize,
}

impl MovesError {
    fn new(problem: MovesProblem, text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            problem,
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            offset,
        }
    }
}

/// The cause of a [`MovesError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesProblem {
    /// A character that stands for nothing.
    #[error("{0:?} is not a move; the moves are u d l r, g x, q e, w, z y and !")]
    UnknownLetter(char),
    /// A count at the end of the string or of a group.
    #[error("this count has no move after it")]
    DanglingCount,
    /// A count of 0.
    #[error("a count must be at least 1")]
    ZeroCount,
    /// A `+` that does not stand between two players' inputs.
    #[error("`+` joins two players' inputs, as in r+l; not z, y, !, counts or brackets")]
    BadJoin,
    /// Square brackets that hold no cell.
    #[error("a cell is written [3,1], by its column and row from 0, and a drag [3,1>5,1]")]
    BadCell,
    /// A `(` without its `)`.
    #[error("this `(` is never closed")]
    Unclosed,
    /// A `)` without its `(`.
    #[error("this `)` closes nothing")]
    Unopened,
    /// `()`.
    #[error("these brackets hold no move")]
    EmptyGroup,
    /// More than [`Moves::MAX_STEPS`].
    #[error("over the limit of 10 million steps in a move string")]
    TooManySteps,
    /// More than [`Moves::MAX_NESTING`].
    #[error("over the limit of {} levels of nesting", Moves::MAX_NESTING)]
    TooDeep,
}

/// Checks and counts a move string, and copies it in the form that [`Commands`] relies on.
struct Parser<'a> {
    source: &'a str,
    custom_letters: &'a [char],
    at: usize,
    text: String,
}

type Parsed<T> = Result<T, (MovesProblem, usize)>;

impl Parser<'_> {
    #[inline]
    fn peek(&mut self) -> Option<char> {
        loop {
            let next = self.source[self.at..].chars().next()?;
            if !next.is_whitespace() && next != '\u{feff}' {
                return Some(next);
            }
            self.at += next.len_utf8();
        }
    }

    #[inline]
    fn keep(&mut self, next: char) {
        self.text.push(next);
        self.at += next.len_utf8();
    }

    /// The steps up to the end of the text, or of the group whose `(` is at `opened`.
    fn sequence(&mut self, opened: Option<usize>, depth: usize) -> Parsed<usize> {
        let mut steps = 0_usize;
        loop {
            match (self.peek(), opened) {
                (None, None) => return Ok(steps),
                (None, Some(at)) => return Err((MovesProblem::Unclosed, at)),
                (Some(')'), None) => return Err((MovesProblem::Unopened, self.at)),
                (Some(')'), Some(at)) if steps == 0 => return Err((MovesProblem::EmptyGroup, at)),
                (Some(')'), Some(_)) => {
                    self.keep(')');
                    return Ok(steps);
                }
                _ => {}
            }
            let start = self.at;
            let count = self.count()?;
            let each = match self.peek() {
                None | Some(')') => return Err((MovesProblem::DanglingCount, start)),
                Some('(') if depth == Moves::MAX_NESTING => {
                    return Err((MovesProblem::TooDeep, self.at));
                }
                Some('(') => {
                    let at = self.at;
                    self.keep('(');
                    self.sequence(Some(at), depth + 1)?
                }
                Some(letter) => self.command(letter).map(|()| 1)?,
            };
            steps = steps.saturating_add(count.saturating_mul(each));
            if steps > Moves::MAX_STEPS {
                return Err((MovesProblem::TooManySteps, start));
            }
        }
    }

    fn count(&mut self) -> Parsed<usize> {
        let (start, mut count) = (self.at, None::<usize>);
        while let Some(digit @ '0'..='9') = self.peek() {
            let value = count.unwrap_or(0) * 10 + (digit as usize - '0' as usize);
            match value {
                0 => self.at += 1,
                1..=Moves::MAX_STEPS => self.keep(digit),
                _ => return Err((MovesProblem::TooManySteps, start)),
            }
            count = Some(value);
        }
        match count {
            Some(0) => Err((MovesProblem::ZeroCount, start)),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn command(&mut self, mut letter: char) -> Parsed<()> {
        if history_command(letter).is_some() {
            self.keep(letter);
            return Ok(());
        }
        loop {
            if letter == '+' {
                return Err((MovesProblem::BadJoin, self.at));
            }
            match letter {
                '[' => self.cells()?,
                _ if self.is_input(letter) => self.keep(letter),
                _ => return Err((MovesProblem::UnknownLetter(letter), self.at)),
            }
            if self.peek() != Some('+') {
                return Ok(());
            }
            let plus = self.at;
            self.keep('+');
            letter = (self.peek())
                .filter(|&next| !matches!(next, '(' | ')' | '0'..='9'))
                .filter(|&next| history_command(next).is_none())
                .ok_or((MovesProblem::BadJoin, plus))?;
        }
    }

    fn cells(&mut self) -> Parsed<()> {
        /// Four numbers of the greatest length, and their punctuation.
        const LONGEST: usize = 49;
        let (start, mut written) = (self.at, String::new());
        while let Some(next) = self.peek()
            && !written.ends_with(']')
            && written.len() < LONGEST
        {
            written.push(next);
            self.at += next.len_utf8();
        }
        let input = Input::from_text(&written).ok_or((MovesProblem::BadCell, start))?;
        self.text.push_str(&input.to_string());
        Ok(())
    }

    fn is_input(&self, letter: char) -> bool {
        let letter = letter.to_ascii_lowercase();
        Input::from_letter(letter).is_some()
            || (Input::is_free_letter(letter) && self.custom_letters.contains(&letter))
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

#[derive(Clone)]
struct Commands<'a> {
    rest: &'a str,
    /// For each open group, the text from its start and how many more times it runs.
    groups: Vec<(&'a str, usize)>,
    repeat: Option<(Command, usize)>,
}

impl Commands<'_> {
    fn take_char(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn input(&mut self, letter: char) -> Option<Input> {
        if letter == ESCAPE {
            return self.take_char().map(Input::Custom);
        }
        if letter == '[' {
            let cells;
            (cells, self.rest) = self.rest.split_at(self.rest.find(']')? + 1);
            return Input::from_text(&format!("[{cells}"));
        }
        Input::from_letter(letter).or(Some(Input::Custom(letter.to_ascii_lowercase())))
    }

    fn step(&mut self, letter: char) -> Command {
        let first = self.input(letter);
        let others = std::iter::from_fn(|| {
            self.rest = self.rest.strip_prefix('+')?;
            let letter = self.take_char()?;
            self.input(letter)
        });
        Command::Step(first.into_iter().chain(others).collect())
    }
}

impl Iterator for Commands<'_> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        if let Some((command, left @ 1..)) = &mut self.repeat {
            *left -= 1;
            return Some(command.clone());
        }
        let mut count = 0;
        loop {
            match self.take_char()? {
                digit @ '0'..='9' => count = count * 10 + (digit as usize - '0' as usize),
                '(' => {
                    let again = std::mem::take(&mut count).saturating_sub(1);
                    self.groups.push((self.rest, again));
                }
                ')' => {
                    if let (start, again @ 1..) = self.groups.pop()? {
                        self.rest = start;
                        self.groups.push((start, again - 1));
                    }
                }
                letter => {
                    let command = history_command(letter).unwrap_or_else(|| self.step(letter));
                    self.repeat = (count > 1).then(|| (command.clone(), count - 1));
                    return Some(command);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
