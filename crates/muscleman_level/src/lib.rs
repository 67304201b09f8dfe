//! Reads and writes Muscleman levels, Sokoban collections and folders of either, and reads the files of LDtk and Tiled. No Bevy.
//!
//! A [`Level`] is always valid: it has a player if its game needs one, and nothing lies where it can't. What is wrong
//! with a file comes back as a [`LevelError`], which shows the line.
//!
//! ```
//! use muscleman_core::Size;
//! use muscleman_level::Level;
//!
//! let level = Level::from_ron(r#"Level(title: "Shove", map: ["@$."], solution: "r")"#)?;
//! assert_eq!(level.size(), Size::new(3, 1));
//! assert_eq!(Level::from_ron(&level.to_ron())?, level);
//! # Ok::<(), muscleman_level::LevelError>(())
//! ```
//!
//! A [`Collection`] is whatever a user points at, as chapters of levels: see
//! [`Collection::open`] and [`Collection::from_bytes`]. A [`Reader`] does the same for levels with
//! kinds of your own, and a [`Format`] writes levels out again. A [`Draft`] is a level that is being
//! edited.

mod boards;
mod collection;
mod companions;
mod convert;
mod draft;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod editors;
mod encoding;
mod entry;
mod error;
mod file;
mod folder;
mod format;
mod glyph;
mod level;
mod limits;
mod map;
mod mapping;
mod problem;
mod reader;
mod replay;
mod ron_file;
mod sniff;
mod sokoban;
mod text;

pub use collection::{Chapter, Collection};
pub use convert::Conversion;
pub use draft::{Axis, Draft, DraftError, Revisions, Setting};
pub use entry::Entry;
pub use error::LevelError;
pub use folder::sort_key;
pub use format::Format;
pub use level::Level;
pub use mapping::Mapping;
pub use problem::Problem;
pub use reader::Reader;
pub use ron_file::{Mark, after_version, outline};
pub use text::printable;
