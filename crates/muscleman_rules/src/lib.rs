//! The rules of Muscleman, each written once, with no Bevy.
//!
//! A [`Rule`] reads a [`Board`] and adds an action to a [`Plan`]: the moves that it wants and what
//! follows if they succeed. The [`Arbiter`] settles all the actions together, [`commit_moves`]
//! and [`commit_ops`] write the result to a [`BoardMut`], and the [`Settler`] draws the
//! consequences. The ECS systems of `muscleman_sim` call these functions one by one;
//! [`Stepper::step`] calls them in the same order over any board, such as the solver's.
//!
//! ```
//! use muscleman_core::{Dir, Input, Item, Kind, Picture, Pos, Ruleset, Size};
//! use muscleman_rules::{ArrayBoard, Board, Stepper};
//!
//! let row = [Kind::Player, Kind::Box, Kind::Goal];
//! let items = (0..).zip(row).map(|(x, kind)| (Pos::new(x, 0), Item::Plain(kind)));
//! let picture = Picture::from_items(Some(Size::new(3, 1)), Ruleset::Muscleman, items);
//!
//! let mut board = ArrayBoard::new(&picture)?;
//! Stepper::default().step(&mut board, &[Input::Move(Dir::Right)], &mut ())?;
//! assert!(board.is_won());
//! # Ok::<(), muscleman_rules::RuleError>(())
//! ```

mod arbiter;
mod array_board;
mod board;
mod built_in;
mod claims;
mod commit;
mod declared;
mod error;
mod grab;
mod machines;
mod marks;
mod plan;
mod push;
mod room;
mod round;
mod rule;
mod rules;
mod settle;
mod step;
mod swing;
mod walk;
mod win;

pub use arbiter::Arbiter;
pub use array_board::ArrayBoard;
pub use board::{Board, BoardMut, Ids, Tally};
#[doc(hidden)]
pub use built_in::{
    RuleVisitor, face_actors, needs_other_rules, visit_other_rules, visit_walking_rules,
};
pub use commit::{break_grip, can_hold, commit_moves, commit_ops};
pub use error::RuleError;
pub use grab::{plan_drop, plan_grab};
pub use machines::{face_patrols, plan_conveyors, plan_patrols};
pub use plan::{Action, Intent, Plan, Proposal, Rank};
pub use room::THINGS_IN_A_CELL;
pub use round::Round;
pub use rule::{Rule, Verdict};
pub use rules::{Rules, panic_message, running_rule};
pub use settle::{Settler, is_settled};
pub use step::Stepper;
pub use swing::{SwingLine, SwingOp, SwingOps, Terminus, plan_swing, resolve_swing, scan_swing};
pub use walk::{face, plan_carry, plan_walk};
pub use win::{awaits_push, declare_verdict, declare_win, goals_are_met};
