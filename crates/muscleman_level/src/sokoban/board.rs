//! From Sokoban rows, plain or run-length, to a level.

use muscleman_core::Ruleset;

use crate::{
    Level, Problem, limits,
    map::{Legend, Map},
};

/// The standard glyph for a Sokoban board character.
#[inline]
pub(super) fn glyph(c: char) -> Option<u8> {
    Some(match c {
        ' ' | '-' | '_' | '\u{a0}' => b' ',
        'p' => b'@',
        'P' => b'+',
        'b' => b'$',
        'B' => b'*',
        '#' | '@' | '+' | '$' | '*' | '.' => c as u8,
        _ => return None,
    })
}

/// The rows so far.
#[derive(Default)]
pub(super) struct Board(Vec<String>);

/// The most that one line may spell: the largest map, with a `|` after each row.
const LINE_CELLS: usize = limits::SIDE * (limits::SIDE + 1);

impl Board {
    /// Adds the rows of one line. An error comes with its offset in the line.
    pub fn push_line(&mut self, line: &str) -> Result<(), (Problem, usize)> {
        let cells = expand(line.trim_end())?;
        for row in (cells.strip_suffix(b"|").unwrap_or(&cells)).split(|&cell| cell == b'|') {
            if row.len() > limits::SIDE || self.0.len() == limits::SIDE {
                return Err((Problem::MapTooLarge, 0));
            }
            self.0.push(row.iter().copied().map(char::from).collect());
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Level, Problem> {
        let map = Map::new(&self.0, &Legend::default()).map_err(|(problem, _)| problem)?;
        Ok(Level::new(map).with_rules(Ruleset::Classic))
    }
}

/// Multiplies out counts and groups, refusing each before it would pass the limit.
fn expand(line: &str) -> Result<Vec<u8>, (Problem, usize)> {
    let syntax = |message: &str, at| (Problem::Syntax(message.into()), at);
    let dangling = |at| syntax("this count has no cell after it", at);
    let mut cells = Vec::new();
    // A count is its value and its offset. A group is its count, its first cell and its offset.
    let mut count: Option<(usize, usize)> = None;
    let mut groups = Vec::new();
    for (at, c) in line.char_indices() {
        let (times, from) = match c {
            '0'..='9' => {
                let (value, _) = count.get_or_insert((0, at));
                *value = (*value * 10 + (c as usize - '0' as usize)).min(LINE_CELLS + 1);
                continue;
            }
            '(' if groups.len() == limits::NESTING => return Err((Problem::TooDeep, at)),
            '(' => {
                groups.push((count.take(), cells.len(), at));
                continue;
            }
            ')' => match (count, groups.pop()) {
                (Some((_, at)), _) => return Err(dangling(at)),
                (None, Some((times, from, _))) => (times, from),
                (None, None) => return Err(syntax("this `)` closes nothing", at)),
            },
            '\t' => return Err((Problem::Tab, at)),
            _ => {
                let cell = glyph(c).or((c == '|').then_some(b'|'));
                cells.push(cell.ok_or((Problem::NotSokoban(c), at))?);
                (count.take(), cells.len() - 1)
            }
        };
        let (times, at) = times.unwrap_or((1, at));
        let end = (cells.len() - from)
            .saturating_mul(times)
            .saturating_add(from);
        if times == 0 {
            return Err(syntax("a count must be at least 1", at));
        } else if end > LINE_CELLS {
            return Err((Problem::MapTooLarge, at));
        }
        while cells.len() < end {
            cells.extend_from_within(from..cells.len().min(from + end - cells.len()));
        }
    }
    match (count, groups.last()) {
        (Some((_, at)), _) => Err(dangling(at)),
        (None, Some(&(_, _, at))) => Err(syntax("this `(` is never closed", at)),
        (None, None) => Ok(cells),
    }
}
