//! The project's own level format.

mod fields;
mod item;
mod layout;
mod needs;
mod read;
mod rewrite;
mod skim;
mod write;

pub(crate) use item::{check_writable, parse_list};
pub(crate) use needs::{with_needs_from, written as written_needs};
pub(crate) use read::{Contents, read_checking, read_file};
pub(crate) use rewrite::rewrite;
pub(crate) use skim::skip_preamble;
pub use skim::{Mark, after_version, outline};
pub(crate) use write::LevelFile;

/// The newest version of the format, and the one that is written.
pub(crate) const VERSION: u64 = 1;

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}
