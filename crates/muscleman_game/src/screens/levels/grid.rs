//! Where each chapter and each level lies on the level select.

use muscleman_level::Collection;

pub const HEADING_HEIGHT: f32 = 20.0;
pub const CARD_HEIGHT: f32 = 78.0;

#[derive(Clone, PartialEq)]
pub enum Row {
    Chapter(usize),
    /// The numbers of its levels.
    Levels(std::ops::RangeInclusive<usize>),
}

/// The rows of the level select in order, each with its top.
#[derive(Default)]
pub struct Grid {
    pub rows: Vec<(f32, Row)>,
    pub height: f32,
}

/// A row of cards.
struct LevelRow {
    top: f32,
    /// The numbers of the row's first level and its last.
    first: usize,
    last: usize,
}

impl Grid {
    pub fn new(levels: &Collection, columns: usize) -> Self {
        let mut grid = Self::default();
        let mut add = |row, height| {
            grid.rows.push((grid.height, row));
            grid.height += height;
        };
        for (index, chapter) in levels.chapters().iter().enumerate() {
            add(Row::Chapter(index), HEADING_HEIGHT);
            for first in chapter.numbers().step_by(columns) {
                add(
                    Row::Levels(first..=(first + columns - 1).min(*chapter.numbers().end())),
                    CARD_HEIGHT,
                );
            }
        }
        grid
    }

    fn level_rows(&self) -> impl DoubleEndedIterator<Item = LevelRow> {
        self.rows.iter().filter_map(|(top, row)| match row {
            Row::Levels(all) => Some(LevelRow {
                top: *top,
                first: *all.start(),
                last: *all.end(),
            }),
            Row::Chapter(_) => None,
        })
    }

    fn row_of(&self, number: usize) -> Option<LevelRow> {
        self.level_rows().find(|row| row.last >= number)
    }

    pub fn top_of(&self, number: usize) -> f32 {
        self.row_of(number).map_or(0.0, |row| row.top)
    }

    /// The level whose card is below that of level `number`, or above it.
    pub fn beyond(&self, number: usize, is_below: bool) -> Option<usize> {
        let own = self.row_of(number)?;
        let next = match is_below {
            true => self.level_rows().find(|row| row.first > own.last)?,
            false => self.level_rows().rfind(|row| row.last < own.first)?,
        };
        Some(next.last.min(next.first + number - own.first))
    }
}
