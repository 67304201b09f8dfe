//! Sokoban's formats: plain text and SLC.

mod board;
mod notes;
mod scan;
mod slc;
mod text_file;
mod write;

pub(crate) use slc::SlcFile;
pub(crate) use text_file::TextFile;
pub(crate) use write::{SLC_FOOT, rows, slc_head, slc_level, text_head, text_level};

/// Where a level is in its file. Small, as a file can have millions.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    lines_before: u32,
}

impl Span {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}
