//! Checking the text of a move string, and counting its commands.

use super::{Moves, MovesError, MovesProblem, history_command};
use crate::Input;

/// Reads a move string in which `custom_letters` stand for [`Input::Custom`].
pub(super) fn parse(source: &str, custom_letters: &[char]) -> Result<Moves, MovesError> {
    let mut parser = Parser {
        source,
        custom_letters,
        at: 0,
        text: String::new(),
    };
    match parser.sequence(None, 0) {
        Ok(len) => Ok(Moves {
            text: parser.text,
            len,
            leaves_out_edits: false,
        }),
        Err((problem, offset)) => Err(MovesError::new(problem, source, offset)),
    }
}

/// Checks and counts a move string, and copies it in the form that [`Moves::iter`] relies on.
struct Parser<'a> {
    source: &'a str,
    custom_letters: &'a [char],
    at: usize,
    text: String,
}

/// A problem comes with its offset in the source, in bytes.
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
