//! How much a file may ask for.

/// The size of a level file or a collection.
pub const FILE_BYTES: usize = 32 << 20;

/// The width and the height of a map.
pub const SIDE: usize = muscleman_core::Size::MAX.width as usize;

/// How deep brackets may nest.
pub const NESTING: usize = muscleman_core::Moves::MAX_NESTING;

/// The items of one legend entry, which every cell of the map could repeat.
pub const ITEMS_IN_A_CELL: usize = 8;

/// The routes, channel names and arguments of all things on a map. A long one that many cells
/// repeat is short in the file, but the sim pays for each.
pub const ARGUMENT_BYTES: usize = 256 << 20;
