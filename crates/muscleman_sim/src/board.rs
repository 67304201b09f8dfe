//! The state: components, their index, and views of both for the rules.

pub mod check;
pub mod components;
pub mod index;
pub mod parts;
pub mod step_board;
pub mod stored_contents;
pub mod view;
pub mod world_board;
