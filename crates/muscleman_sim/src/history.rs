//! Unlimited undo and redo, recorded as the old values of the components that each step changed.

pub mod codec;
pub mod column;
pub mod columns;
pub mod likeness;
pub mod record;
pub mod registry;
pub mod snapshot;
pub mod timeline;
pub mod track;
pub mod travel;
