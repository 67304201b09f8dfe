//! The pixel art, the font and the sounds of Muscleman, embedded.
//!
//! The source is the text in this crate's `art/` folder: a palette, and a map of characters for
//! each [`Tile`] and each letter. [`Sheet`] lays the tiles out as one image, and [`font`] makes a
//! TrueType file of the letters. `sheet.png` is the same image, to paint over.
//!
//! ```
//! use muscleman_assets::{Sheet, Tile};
//!
//! let sheet = Sheet::built_in();
//! let [left, top] = Tile::Box.place().map(|place| place * Sheet::TILE);
//! assert_eq!(sheet.pixel(left, top), Some([0, 0, 0, 0]));
//! assert_eq!(sheet.pixel(left + 8, top + 8).map(|[.., alpha]| alpha), Some(255));
//! ```

mod font;
mod sheet;
mod sound;
mod source;
pub mod theme;
mod tile;

#[cfg(feature = "font")]
pub use font::font;
pub use font::{FONT_SIZE, font_covers, lettering};
pub use sheet::Sheet;
pub use sound::Sound;
pub use tile::Tile;
