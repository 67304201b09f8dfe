//! Simultaneous movement, paths and sight on square, hex and graph boards.

mod footprint;
mod resolver;

pub use footprint::{Footprint, FootprintError, Occupies, Offsets, OneCell, Rect};
pub use resolver::{KeyedResolver, Mover, MoverId, Resolution, ResolveError, Resolver, Stop};

/// A cell of a square board, `[x, y]` with y growing downward, or of a hex board, axial `[q, r]`.
pub type Cell = [i32; 2];
