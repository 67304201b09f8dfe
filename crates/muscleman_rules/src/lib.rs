//! The [`Rule`] trait, the standard rules, and the rounds of a step, with no Bevy.
//!
//! A [`Rule`] reads a [`Board`] and adds an action to a [`Plan`]: the moves that it wants and what
//! follows if they succeed. The [`Arbiter`] settles all the actions together, [`commit_moves`]
//! and [`commit_ops`] write the result to a [`BoardMut`], and the [`Settler`] draws the
//! consequences. The ECS systems of `muscleman_sim` call these functions one by one;
//! [`Stepper::step`] calls them in the same order over any board, such as the solver's.

mod arbiter;
mod board;
mod changes;
mod claims;
mod commit;
mod declared;
mod error;
mod estimate;
mod flaw;
mod grip;
mod id_map;
mod line;
mod picture_board;
mod plan;
mod promises;
mod queries;
mod recipes;
mod room;
mod round;
mod rule;
mod rules;
mod seats;
mod settle;
mod standard;
mod step;
mod variables;
mod verdict;

pub use arbiter::Arbiter;
pub use board::{Board, BoardMut, Ids, Placed, Tally, put_in_reading_order};
pub use commit::{commit_moves, commit_ops, declare_verdict};
pub use error::RuleError;
pub use estimate::Estimate;
pub use flaw::Flaw;
pub use grip::{break_grip, can_hold};
pub use picture_board::PictureBoard;
pub use plan::{Action, Intent, Plan, Proposal, Rank};
pub use queries::awaits_push;
pub use room::THINGS_IN_A_CELL;
pub use round::Round;
pub use rule::Rule;
pub use rules::{Rules, panic_message, running_rule};
pub use seats::{assign_seats, is_taken};
pub use settle::Settler;
pub use standard::{
    Conveyors, Doors, Goals, Grab, Locks, Patrols, Push, RuleVisitor, StandardRule, Swing, Walk,
    Water, face_actors, is_settled, needs_other_rules, visit_other_rules, visit_settling_rules,
    visit_walking_rules,
};
pub use step::Stepper;
pub use variables::split_off;
pub use verdict::Verdict;
