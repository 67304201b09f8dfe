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

/// Each row with its top, in order.
#[derive(Default)]
pub struct Grid {
    pub rows: Vec<(f32, Row)>,
    pub height: f32,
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

    /// The rows of levels, each with its top, its first level and its last.
    fn lines(&self) -> impl DoubleEndedIterator<Item = (f32, usize, usize)> {
        self.rows.iter().filter_map(|(top, row)| match row {
            Row::Levels(all) => Some((*top, *all.start(), *all.end())),
            Row::Chapter(_) => None,
        })
    }

    pub fn top_of(&self, number: usize) -> f32 {
        self.lines()
            .find(|it| it.2 >= number)
            .map_or(0.0, |it| it.0)
    }

    /// The level that is below that one, or above it.
    pub fn beyond(&self, number: usize, is_below: bool) -> Option<usize> {
        let (_, first, last) = self.lines().find(|it| it.2 >= number)?;
        let (_, from, to) = match is_below {
            true => self.lines().find(|it| it.1 > last)?,
            false => self.lines().rfind(|it| it.2 < first)?,
        };
        Some(to.min(from + number - first))
    }
}
