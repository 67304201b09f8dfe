//! Spelling out a move string one command at a time, so that counts take no memory.

use super::{ESCAPE, history_command};
use crate::{Command, Input};

/// The commands of a text that the parser has checked.
#[derive(Clone)]
pub(super) struct Commands<'a> {
    rest: &'a str,
    /// For each open group, the text from its start and how many more times it runs.
    groups: Vec<(&'a str, usize)>,
    /// The last command, and how many more times it runs.
    repeat: Option<(Command, usize)>,
}

impl<'a> Commands<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            groups: Vec::new(),
            repeat: None,
        }
    }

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
