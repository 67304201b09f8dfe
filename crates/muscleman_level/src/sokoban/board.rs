//! From Sokoban rows, plain or run-length, to a level.

use muscleman_core::Ruleset;
use muscleman_rules::Rules;

use crate::{Level, Problem, glyph::Legend, limits, map::Map};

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

/// The most that one line may spell: the largest map, with a `|` after each row.
const LINE_CELLS: usize = limits::SIDE * (limits::SIDE + 1);

/// A problem, and the text from where it is.
pub(super) type Fault<'a> = (Problem, &'a str);

/// A board's rows, in the standard glyphs.
pub(super) struct Board(Vec<String>);

impl Board {
    /// Reads the lines of one board.
    pub fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Self, Fault<'a>> {
        let lines: Vec<_> = lines.take(limits::SIDE + 1).collect();
        let mut rows: Vec<String> = Vec::new();
        for line in without_margin(&lines)? {
            let cells = expand(line).map_err(|(problem, at)| (problem, &line[at..]))?;
            for row in (cells.strip_suffix(b"|").unwrap_or(&cells)).split(|&cell| cell == b'|') {
                if row.len() > limits::SIDE || rows.len() == limits::SIDE {
                    return Err((Problem::MapTooLarge, line));
                }
                rows.push(row.iter().copied().map(char::from).collect());
            }
        }
        Ok(Self(rows))
    }

    pub fn level(&self) -> Result<Level, Problem> {
        if self.is_hexagonal() {
            return Err(Problem::Hexoban);
        }
        let game = Rules::muscleman().catalog();
        let map = Map::unchecked(&self.0, &Legend::default(), game);
        let map =
            (map.and_then(|map| map.check(game).map(|()| map))).map_err(|(problem, _)| problem)?;
        Ok(Level::new(map).with_ruleset(Ruleset::Classic))
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(String::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    /// How many cells have one of these standard glyphs.
    pub fn count(&self, glyphs: &[u8]) -> usize {
        self.cells()
            .filter(|(.., cell)| glyphs.contains(cell))
            .count()
    }

    /// Whether a player can walk to the edge, as on a board that has lost a row.
    pub fn is_open(&self) -> bool {
        let mut rows: Vec<_> = self.0.iter().map(|row| row.as_bytes().to_vec()).collect();
        let players = self.cells().filter(|&(.., cell)| b"@+".contains(&cell));
        let mut pending: Vec<_> = players.map(|(x, y, _)| (x, y)).collect();
        while let Some((x, y)) = pending.pop() {
            let Some(cell) = rows.get_mut(y).and_then(|row| row.get_mut(x)) else {
                return true;
            };
            if std::mem::replace(cell, b'#') != b'#' {
                let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
                pending.extend([(left, y), (x + 1, y), (x, up), (x, y + 1)]);
            }
        }
        false
    }

    /// Hexoban writes a space between its cells, and shifts every other row. So all things are on
    /// one colour of a chessboard, and the walls enclose nothing.
    fn is_hexagonal(&self) -> bool {
        const SMALLEST: usize = 7;
        let things = || self.cells().filter(|&(.., cell)| cell != b' ');
        let colour = |(x, y, _)| (x + y) % 2;
        let first = things().next().map(colour);
        things().all(|thing| Some(colour(thing)) == first)
            && self.0.len() >= 3
            && things().filter(|&(.., cell)| cell == b'#').count() >= SMALLEST
            && self.is_open()
    }

    /// Each cell as its column, its row and its glyph.
    fn cells(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        (self.0.iter().enumerate())
            .flat_map(|(y, row)| row.bytes().enumerate().map(move |(x, cell)| (x, y, cell)))
    }
}

/// `lines` without what they all have before the board: tabs, or numbers and a bar as in `12|`.
/// A margin that is less clear is refused, as it would pass for counts or for empty rows.
fn without_margin<'a>(lines: &[&'a str]) -> Result<Vec<&'a str>, Fault<'a>> {
    let syntax = |message: &str, line: &'a str| Err((Problem::Syntax(message.into()), line));
    let numbered = |line: &'a str| {
        let line = line.trim_start();
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((line[..line.len() - rest.len()].parse::<usize>().ok()?, rest))
    };
    let after_bar = |line| numbered(line)?.1.trim_start().strip_prefix('|');
    if let Some(rows) = lines.iter().map(|line| after_bar(line)).collect() {
        return Ok(rows);
    }

    let numbers: Option<Vec<_>> = lines.iter().map(|line| Some(numbered(line)?.0)).collect();
    let count_rows = numbers.is_some_and(|numbers| {
        let by = |step| {
            numbers
                .windows(2)
                .all(|pair| pair[1].wrapping_sub(pair[0]) == step)
        };
        numbers.len() > 2 && numbers.contains(&1) && (by(1) || by(usize::MAX))
    });
    if let Some(line) = lines
        .iter()
        .find(|line| count_rows || after_bar(line).is_some())
    {
        return syntax(
            "the rows of this board are numbered; remove the numbers",
            line,
        );
    }
    if let Some(line) = lines.iter().find(|line| line.trim_start().starts_with('|')) {
        return syntax(
            "a `|` ends a row, and can't start one; an empty row is `-`",
            line,
        );
    }

    let first = lines.first().copied().unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    let tabs = &indent[..indent.rfind('\t').map_or(0, |at| at + 1)];
    let rows: Option<_> = lines.iter().map(|line| line.strip_prefix(tabs)).collect();
    Ok(rows.unwrap_or_else(|| lines.to_vec()))
}

/// A run-length count, such as the `3` of `3#`.
#[derive(Clone, Copy)]
struct Count {
    times: usize,
    /// The offset of the first digit in the line.
    at: usize,
}

/// A run-length group whose `)` has not come yet.
struct Group {
    count: Option<Count>,
    first_cell: usize,
    /// The offset of the `(` in the line.
    at: usize,
}

/// Multiplies out counts and groups, refusing each before it would pass the limit.
fn expand(line: &str) -> Result<Vec<u8>, (Problem, usize)> {
    let syntax = |message: &str, at| (Problem::Syntax(message.into()), at);
    let dangling = |at| syntax("this count has no cell after it", at);
    let mut cells = Vec::new();
    let mut count: Option<Count> = None;
    let mut groups = Vec::new();
    for (at, c) in line.char_indices() {
        let (repeat, from) = match c {
            '0'..='9' => {
                let Count { times, .. } = count.get_or_insert(Count { times: 0, at });
                *times = (*times * 10 + (c as usize - '0' as usize)).min(LINE_CELLS + 1);
                continue;
            }
            '(' if groups.len() == limits::NESTING => return Err((Problem::TooDeep, at)),
            '(' => {
                groups.push(Group {
                    count: count.take(),
                    first_cell: cells.len(),
                    at,
                });
                continue;
            }
            ')' => match (count, groups.pop()) {
                (Some(Count { at, .. }), _) => return Err(dangling(at)),
                (None, Some(group)) => (group.count, group.first_cell),
                (None, None) => return Err(syntax("this `)` closes nothing", at)),
            },
            '\t' => return Err((Problem::Tab, at)),
            _ => {
                let cell = glyph(c).or((c == '|').then_some(b'|'));
                cells.push(cell.ok_or((Problem::NotSokoban(c), at))?);
                (count.take(), cells.len() - 1)
            }
        };
        let Count { times, at } = repeat.unwrap_or(Count { times: 1, at });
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
        (Some(Count { at, .. }), _) => Err(dangling(at)),
        (None, Some(&Group { at, .. })) => Err(syntax("this `(` is never closed", at)),
        (None, None) => Ok(cells),
    }
}
