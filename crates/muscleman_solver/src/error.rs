//! Why a search can't be made.

use muscleman_core::{Moves, Size};
use muscleman_level::LevelError;
use muscleman_rules::{Estimate, RuleError};
use muscleman_sim::SimError;

/// Why there is no [`Answer`](crate::Answer). Running out of time or memory is not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The game refused the level, or failed in a step.
    #[error(transparent)]
    Sim(#[from] SimError),
    /// The rules failed in a step.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// One of the game's own systems or observers panicked, with this message.
    #[error("the game panicked: {0}")]
    Panicked(String),
    /// An entry of a collection is not a valid level.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// A packed search was asked for, and would answer for other rules than the game's.
    #[error(
        "the packed search knows only the built-in rules and `Rule`s, and this game has other rules of its own"
    )]
    OwnRules,
    /// A packed board was asked for a picture that has no map, or one that is too large.
    #[error("a packed board needs a map of at most {}", Size::MAX)]
    NoMap,
    /// The game doesn't fit in a packed state, for this reason.
    #[error("the packed state can't hold this game, as {0}")]
    Unpackable(String),
    /// A [`PackedState`](crate::PackedState) was given to another game than its own.
    #[error("the state is of another game")]
    ForeignState,
    /// The game's own rules did one thing in the ECS and another on the packed state.
    #[error(
        "the rules are another game in the solver: {0}. A rule may not go by ids, keep state of its own or depend on chance"
    )]
    Differs(String),
    /// A rule's [estimate](muscleman_rules::Rule::estimate) is too high.
    #[error(
        "the estimate of the rule `{rule}` is wrong: after \"{after}\" it is {estimate:?}, but a win takes only {steps} more"
    )]
    WrongEstimate {
        /// The rule's name.
        rule: &'static str,
        /// The moves that lead to the board with the wrong estimate.
        after: Moves,
        /// The rule's estimate for that board.
        estimate: Estimate,
        /// The length of a known win from that board.
        steps: usize,
    },
    /// A hint was asked for by moves that [leave out edits](Moves::leaves_out_edits).
    #[error("the board has been edited, so its moves don't lead to it: ask with `hint_for_save`")]
    Edited,
    /// These moves did something else when they were played again.
    #[error(
        "the moves \"{0}\" did something else when played again: a rule depends on chance, or on \
         state that is not in a registered component"
    )]
    Unrepeatable(Moves),
}
