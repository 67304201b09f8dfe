//! The built-in systems. Each hands one rule its part of the world; the rules themselves are in
//! `muscleman_rules`.

mod plan;
mod write;

pub(crate) use self::{plan::*, write::*};
