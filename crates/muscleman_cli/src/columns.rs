//! The columns of numbers and titles that `list` and `solve` start their lines with.

use muscleman_level::printable;
use muscleman_play::Library;
use unicode_width::UnicodeWidthStr;

/// Only this many titles are measured, so that a huge collection starts to print at once.
const MEASURED_TITLES: usize = 1000;
/// A longer title overflows its column, so that it doesn't widen every other line.
const WIDEST_TITLE: usize = 40;

/// The widths of the two columns, for one library.
pub struct Columns {
    pub number_width: usize,
    title_width: usize,
}

impl Columns {
    pub fn of(library: &Library) -> Self {
        let measured = library.entries().take(MEASURED_TITLES);
        let widest = measured.map(|entry| entry.title().width()).max();
        Self {
            number_width: library.collection.count().to_string().len(),
            title_width: widest.unwrap_or(0).min(WIDEST_TITLE),
        }
    }

    /// A level's number and title, each padded to its column.
    pub fn format(&self, number: usize, title: &str) -> String {
        let (title, number_width) = (printable(title), self.number_width);
        let gap = self.title_width.saturating_sub(title.width());
        format!("{number:number_width$}  {title}{:gap$}", "")
    }
}
