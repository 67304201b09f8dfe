//! A file of Sokoban text.

use muscleman_core::Moves;

use super::{
    Span,
    board::Board,
    notes::{Key, divide, loose_title, solution_lines, value_of},
    scan::{Lines, find_boards, without_comment},
};
use crate::{
    Level, LevelError, Problem,
    sniff::why_no_levels,
    text::{offset_in, shortened},
};

pub(crate) struct TextFile {
    text: String,
    boards: Vec<Span>,
    /// Whether `Title:` comes before the boards, not after them as is usual.
    fields_lead: bool,
    title: Option<String>,
    author: Option<String>,
}

impl TextFile {
    pub fn new(text: String) -> Result<Self, LevelError> {
        let mut file = Self {
            boards: find_boards(&text),
            text,
            fields_lead: false,
            title: None,
            author: None,
        };
        if file.boards.is_empty() {
            return Err(why_no_levels(&file.text));
        }
        let titled = |gap| value_of(file.gap(gap), Key::Title).is_some();
        file.fields_lead = !titled(file.len()) && titled(0) && titled(file.len() - 1);

        let (header, _) = file.divided(0);
        let title = value_of(header, Key::Collection).or_else(|| value_of(header, Key::Title));
        let author = value_of(header, Key::Author);
        // Shortened, as every level gets a copy.
        (file.title, file.author) = (title.map(str::to_owned), author.map(shortened));
        Ok(file)
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    pub fn level_title(&self, index: usize) -> String {
        let (lead, tail) = (self.divided(index).1, self.divided(index + 1).0);
        self.title_from(index, lead, tail)
    }

    pub fn level(&self, index: usize) -> Result<Level, LevelError> {
        let rows = &self.text[self.boards[index].range()];
        let mut board = Board::default();
        for line in Lines(rows).map(without_comment) {
            (board.push_line(line))
                .map_err(|(problem, at)| self.error(index, problem, &line[at..]))?;
        }
        let level = (board.finish()).map_err(|problem| self.error(index, problem, rows))?;

        let (lead, tail) = (self.divided(index).1, self.divided(index + 1).0);
        let solution = self.solution(index, tail)?;
        let field = |key| value_of(tail, key).or_else(|| value_of(lead, key));
        Ok(level
            .with_title(self.title_from(index, lead, tail))
            .with_author((field(Key::Author).or(self.author.as_deref())).unwrap_or_default())
            .with_hint(field(Key::Hint).unwrap_or_default())
            .with_solution(solution))
    }

    fn title_from(&self, index: usize, lead: &str, tail: &str) -> String {
        let field = value_of(tail, Key::Title).or_else(|| value_of(lead, Key::Title));
        // Before the first board, a long paragraph is about the collection.
        let longest = if index == 0 { 2 } else { usize::MAX };
        (field.map(str::to_owned))
            .or_else(|| loose_title(lead, longest))
            .or_else(|| loose_title(tail, 1))
            .unwrap_or_default()
    }

    fn solution(&self, index: usize, tail: &str) -> Result<Moves, LevelError> {
        let text: String = solution_lines(tail).collect();
        text.parse().map_err(|error: muscleman_core::MovesError| {
            let mut offset = error.offset;
            let place = solution_lines(tail).find_map(|line| {
                let place = line.get(offset..).filter(|rest| !rest.is_empty());
                offset = offset.saturating_sub(line.len());
                place
            });
            self.error(
                index,
                Problem::Solution(error.problem),
                place.unwrap_or(tail),
            )
        })
    }

    /// The lines before the board of that index, back to the board before it.
    fn gap(&self, index: usize) -> &str {
        let end = (self.boards.get(index)).map_or(self.text.len(), |board| board.start as usize);
        match index.checked_sub(1) {
            None => &self.text[..end],
            Some(previous) => {
                let gap = &self.text[self.boards[previous].end as usize..end];
                gap.split_once('\n').map_or(&gap[gap.len()..], |cut| cut.1)
            }
        }
    }

    /// That gap's notes about what comes before it, and those about the board after it.
    fn divided(&self, index: usize) -> (&str, &str) {
        let gap = self.gap(index);
        if index == self.len() {
            (gap, "")
        } else {
            gap.split_at(divide(gap, index == 0, self.fields_lead))
        }
    }

    /// An error at the start of `part`, which is in or after the board of that index.
    fn error(&self, index: usize, problem: Problem, part: &str) -> LevelError {
        let board = self.boards[index];
        let text = &self.text[board.start as usize..];
        LevelError::at(problem, text, offset_in(text, part)).below(board.lines_before as usize)
    }
}
