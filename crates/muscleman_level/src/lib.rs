//! Reads and writes Muscleman levels. No Bevy.
//!
//! A [`Level`] is always valid: it has a player, and nothing lies where it can't. What is wrong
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

mod error;
mod glyph;
mod level;
mod limits;
mod map;
mod reader;
mod ron_file;
mod text;

pub use error::{LevelError, Problem};
pub use level::Level;
pub use reader::Reader;
pub use text::printable;
