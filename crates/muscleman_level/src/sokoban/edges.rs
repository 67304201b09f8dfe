//! Where a board ends.
//!
//! The scan finds the lines that are certainly rows. A line beside them, such as `--.--`, `-----` or
//! `3.`, may be a row too, or a separator, or a title. The board decides: one that walls enclose is
//! whole, and one that is open probably has more rows. A line that stays in doubt is an error.

use std::{cell::LazyCell, ops::Range};

use super::{
    Span,
    board::{Board, Fault},
    lines::{Lines, has_player, without_comment},
    marked_rows::{is_in_rows, is_likely_row, is_possible_row},
    notes::is_field,
};
use crate::{Problem, limits, text::offset_in};

/// A board's place in its file.
pub(super) struct Extent<'a> {
    pub rows: Range<usize>,
    /// A line that may be one more row.
    pub doubt: Option<Fault<'a>>,
}

/// What a line beside a board is.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Row,
    /// Floor outside the walls, which is a row only if another lies beyond it.
    Margin,
    /// A title, a separator or other text.
    Note,
    Doubtful,
}

/// The extent of the board with that index, among the `boards` that the scan has found in `text`.
pub(super) fn extent<'a>(text: &'a str, boards: &[Span], index: usize) -> Extent<'a> {
    let found = boards[index].range();
    // Most boards have only blanks and titles beside them, and need not be built for this.
    let known = LazyCell::new(|| KnownRows::of(&text[found.clone()]));
    let line_start = text[..found.start].rfind('\n').map_or(0, |at| at + 1);
    let first_end = text[found.start..].find('\n');
    let last_start = text[..found.end]
        .rfind('\n')
        .map_or(line_start, |at| at + 1);
    let mut upward = text[..first_end.map_or(text.len(), |at| found.start + at)].rsplit('\n');
    let mut downward = text[last_start..].split('\n');

    let mut extent = Extent {
        rows: found.clone(),
        doubt: None,
    };
    let sides: [(&mut dyn Iterator<Item = &str>, _); 2] = [
        (&mut upward, boards.get(index.wrapping_sub(1))),
        (&mut downward, boards.get(index + 1)),
    ];
    for (lines, neighbour) in sides {
        let side = Side {
            text,
            neighbour: neighbour.map_or(0..0, |board| board.range()),
            known: &|| known.as_ref(),
        };
        match side.outermost_row(lines) {
            Ok(Some(row)) => {
                let start = offset_in(text, row);
                extent.rows = extent.rows.start.min(start)..extent.rows.end.max(start + row.len());
            }
            Ok(None) => {}
            Err(fault) => _ = extent.doubt.get_or_insert(fault),
        }
    }
    extent
}

/// What lies above or below a board.
struct Side<'a> {
    text: &'a str,
    /// The next board on this side.
    neighbour: Range<usize>,
    /// Gives `None` if the board is broken, and so has its own error to report.
    known: &'a dyn Fn() -> Option<&'a KnownRows>,
}

impl Side<'_> {
    /// Follows `lines`, which lead away from the board and start with its own row at this edge.
    fn outermost_row<'a>(
        &self,
        lines: &mut dyn Iterator<Item = &'a str>,
    ) -> Result<Option<&'a str>, Fault<'a>> {
        let edge_length = lines.next().map_or(0, str::len);
        let mut outermost = None;
        let mut lines = lines.take(limits::SIDE + 1);
        while let Some(typed) = lines.next() {
            let line = Lines(typed).next().unwrap_or_default();
            if line.is_empty() {
                let is_row_of_spaces = typed.len() == edge_length;
                let stray = self.stray_row(lines).or(is_row_of_spaces.then_some(typed));
                return match stray.filter(|_| (self.known)().is_some_and(|known| known.is_open)) {
                    Some(stray) => Err((Problem::Syntax(PARTED.into()), stray)),
                    None => Ok(outermost),
                };
            }
            if self.belongs_to_neighbour(line) {
                // The lines between two boards could be of either.
                return outermost.map_or(Ok(None), |row| Err(self.doubt(row)));
            }
            match self.read(without_comment(line)) {
                Reading::Row => outermost = Some(line),
                Reading::Margin => {}
                Reading::Note => break,
                Reading::Doubtful => return Err(self.doubt(line)),
            }
        }
        Ok(outermost)
    }

    fn read(&self, line: &str) -> Reading {
        if line.is_empty() || line.trim_start().starts_with("::") || is_field(line) {
            return Reading::Note;
        }
        let row = read_row(line);
        let is_possible = is_possible_row(line) || is_cut_wall(line);
        let Some(known) = (row.is_some() || is_possible).then(self.known).flatten() else {
            return Reading::Note;
        };
        match row {
            Some(row) if known.is_spelled_like(line) => match known.may_lack_rows() {
                true => known.read_beside_open(line, &row),
                false => known.read_beside_closed(line, &row),
            },
            Some(row) if known.may_lack_rows() && known.could_use(line, &row) => Reading::Doubtful,
            _ if known.may_lack_rows() && is_possible || is_likely_row(line) => Reading::Doubtful,
            _ => Reading::Note,
        }
    }

    /// The first of `lines` that isn't blank, if it looks like a row and is of no level that could
    /// be played.
    fn stray_row<'a>(&self, lines: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let mut lines = lines.skip_while(|line| line.trim().is_empty()).peekable();
        let first = *lines.peek()?;
        let cells = without_comment(first);
        let is_drawn = !cells.contains(char::is_alphanumeric)
            && !is_separator(cells)
            && cells.contains(['#', '$', '@', '*', '.'])
            && cells.contains(['#', '$', '@', ' ', '-', '_'])
            && read_row(cells).is_some();
        let is_played = || {
            let mut rows = lines.take_while(|line| {
                let cells = without_comment(line);
                self.belongs_to_neighbour(line)
                    || !cells.is_empty() && cells.chars().all(is_in_rows)
            });
            rows.any(|row| self.belongs_to_neighbour(row))
                && has_player(&self.text[self.neighbour.clone()])
        };
        ((is_drawn || is_cut_wall(cells) || is_likely_row(cells)) && !is_played()).then_some(first)
    }

    fn belongs_to_neighbour(&self, line: &str) -> bool {
        let start = offset_in(self.text, line);
        start < self.neighbour.end && self.neighbour.start < start + line.len()
    }

    fn doubt<'a>(&self, line: &'a str) -> Fault<'a> {
        let doubt = match (self.known)().is_some_and(|known| known.is_open) {
            true => "the board beside this line is open, and the line may be a row of it",
            false => "this line may be a row of the board beside it",
        };
        let remedy = "if so, leave only cells in it and end it with `|`; if not, start it with `;`";
        (Problem::Syntax(format!("{doubt}; {remedy}")), line)
    }
}

const PARTED: &str = "a board is open, and a blank line may have parted it from this row; \
    an empty row is written `-`";

/// What the rows that the scan has found say about their board.
struct KnownRows {
    width: usize,
    is_open: bool,
    has_player: bool,
    /// Whether the board has more boxes than goals.
    lacks_goals: bool,
    has_counts: bool,
    has_letters: bool,
    /// Whether the floor is written `-` or `_`.
    has_dashes: bool,
}

impl KnownRows {
    fn of(rows: &str) -> Option<Self> {
        let lines = || Lines(rows).map(without_comment);
        let board = Board::read(lines()).ok()?;
        let has = |is_wanted: fn(char) -> bool| lines().any(|line| line.contains(is_wanted));
        Some(Self {
            width: board.width(),
            is_open: board.is_open(),
            has_player: board.count(b"@+") > 0,
            lacks_goals: board.count(b"$") > board.count(b".+"),
            has_counts: has(|c| c.is_ascii_digit()),
            has_letters: has(char::is_alphabetic),
            has_dashes: has(|c| matches!(c, '-' | '_')),
        })
    }

    fn may_lack_rows(&self) -> bool {
        self.is_open || !self.has_player
    }

    /// Beside a board without counts or letters, `3.` and `b` are titles.
    fn is_spelled_like(&self, line: &str) -> bool {
        let has_counts = line.contains(|c: char| c.is_ascii_digit());
        let has_letters = line.contains(char::is_alphabetic);
        line.contains('|') || (self.has_counts || !has_counts) && (self.has_letters || !has_letters)
    }

    /// Whether a `line` that is spelled otherwise than the rows could be one all the same: it has
    /// floor, or it has just their width and no goal too many.
    fn could_use(&self, line: &str, row: &Board) -> bool {
        let has_floor = line.contains(['-', '_']) && !line.contains(' ');
        let has_wanted_goals = self.lacks_goals && row.count(b".") > 0;
        has_floor || row.width() == self.width && (has_wanted_goals || row.count(b".") == 0)
    }

    /// Whether `line` is marked as a row by a bar, or filled out with floor just as the rows are.
    fn is_plainly_row(&self, line: &str, row: &Board) -> bool {
        let is_filled = self.has_dashes && line.contains(['-', '_']) && row.width() == self.width;
        is_filled || line.contains('|')
    }

    fn read_beside_closed(&self, line: &str, row: &Board) -> Reading {
        let is_title = line.contains(char::is_alphanumeric) && !line.contains(['-', '_', '|']);
        if row.count(b"#@+$*.") == 0 {
            Reading::Margin
        } else if is_title || row.count(b"$*.") == 0 || is_separator(line) && !self.lacks_goals {
            Reading::Note
        } else if self.is_plainly_row(line, row) {
            Reading::Row
        } else {
            Reading::Doubtful
        }
    }

    fn read_beside_open(&self, line: &str, row: &Board) -> Reading {
        /// How far a row of floor may reach past the other rows. A wider line is a separator.
        const OVERHANG: usize = 2;
        let is_far_wider = row.width() > self.width + OVERHANG
            && (!self.has_dashes || row.width() > 2 * self.width);
        let is_floor = row.count(b"#@+$*.") == 0;
        let is_wanted =
            row.count(b".") > 0 && self.lacks_goals || row.count(b"@+") == 1 && !self.has_player;
        let is_placed = line.contains([' ', '-', '_']) && row.count(b"@+") == 0;
        if self.is_plainly_row(line, row) {
            Reading::Row
        } else if is_floor && !self.has_player {
            Reading::Margin
        } else if is_far_wider && (is_separator(line) || row.count(b"#$*.") == 0) && !is_wanted {
            Reading::Note
        } else if !is_far_wider && (is_wanted || !is_separator(line) && is_placed) {
            Reading::Row
        } else {
            Reading::Doubtful
        }
    }
}

fn read_row(line: &str) -> Option<Board> {
    let is_cells = line.chars().all(is_in_rows);
    is_cells.then(|| Board::read([line].into_iter()).ok())?
}

/// Whether `line` repeats a mark across the page: `-----`, `. . .`, `-.-.-.-`.
fn is_separator(line: &str) -> bool {
    const FEWEST_MARKS: usize = 3;
    let line = line.trim().as_bytes();
    let is_periodic = line.windows(3).all(|three| three[0] == three[2]);
    let has_many = |mark: &u8| line.iter().filter(|&byte| byte == mark).count() >= FEWEST_MARKS;
    is_periodic
        && line
            .iter()
            .take(2)
            .all(|mark| *mark == b' ' || has_many(mark))
}

/// Whether `line` looks like the wall that an open board lacks.
fn is_cut_wall(line: &str) -> bool {
    let row = line.trim_start();
    row.len() > 1 && row.starts_with('#') && (row.ends_with('#') || row.starts_with("####"))
}
