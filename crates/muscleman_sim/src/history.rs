//! Unlimited undo and redo, recorded as the old values of the components that each step changed.

pub mod any_column;
mod change_list;
pub mod codec;
pub mod column;
pub mod column_text;
pub mod columns;
pub mod fit;
pub mod likeness;
pub mod migration;
pub mod numbers;
pub mod packed_log;
pub mod record;
pub mod registry;
pub mod report;
pub mod snapshot;
pub mod timeline;
pub mod travel;
