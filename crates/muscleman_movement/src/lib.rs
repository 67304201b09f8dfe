#![doc = include_str!("../README.md")]

mod first_index;
mod footprint;
mod layout;
mod location;
mod prefetch;
mod resolver;
mod search;
mod sight;

pub use footprint::{Footprint, FootprintError, Occupies, Offsets, OneCell, Rect};
pub use layout::{GraphLayout, HexLayout, Layout, LayoutError, SquareLayout};
pub use location::{Coord, Location, ParseLocationError};
pub use resolver::{KeyedResolver, Mover, MoverId, Resolution, ResolveError, Resolver, Stop};
pub use search::{Path, Reach, Search, SearchBuffers, SearchError};
pub use sight::{Field, line_of_sight, symmetric_line_of_sight};

/// A cell of a square board, `[x, y]` with y growing downward, or of a hex board, axial `[q, r]`.
pub type Cell = [i32; 2];
