//! Why a step can't be played.

use muscleman_core::{Id, Promises};

/// Why the rules couldn't play a step, which is nearly always a mistake in a rule of your own. The
/// built-in rules never cause one on a valid level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A move was proposed for a thing that [can't move](muscleman_core::Tags::can_move).
    #[error(
        "a move was proposed for {0}, but walls, doors, water and bridges stay put; make it a piece"
    )]
    NotAMover(Id),
    /// One action sends a thing to two cells.
    #[error("one action proposes two different moves for {0}")]
    TwoMoves(Id),
    /// The resolver refused the moves.
    #[error("the proposed moves can't be resolved: {0}")]
    Unresolvable(String),
    /// Something was still proposed after the last round that a step may take. The step is taken
    /// back. If this happens as a level loads, the previous game is restored.
    #[error("the step never ends: {} keeps reacting", rule.as_ref().map_or("a system".into(), |name| format!("the rule {name}")))]
    Endless {
        /// The rule that proposed it, or `None` for a system.
        rule: Option<String>,
    },
    /// A rule of the game's own panicked.
    #[error("the rule {rule} panicked: {message}")]
    Panicked {
        /// The name of the rule's type.
        rule: &'static str,
        /// What the panic said.
        message: String,
    },
    /// A rule did what it has promised never to do.
    #[error("the rule {rule} breaks a promise: it declares {}", breach_of(*promise))]
    BrokenPromise {
        /// The name of the rule's type.
        rule: &'static str,
        /// The one promise that it broke.
        promise: Promises,
    },
    /// A rule used a variable, a value, a kind or a mechanic that no rule has declared.
    #[error(
        "a rule uses `{0}`, which is missing from its `declare`, or gives it a word that is not on its list"
    )]
    Undeclared(&'static str),
}

/// How an error says that a rule has broken `promise`.
fn breach_of(promise: Promises) -> &'static str {
    match promise {
        Promises::NO_MOVES => {
            "NO_MOVES, but moves, turns, adds, removes, changes or opens something"
        }
        Promises::NO_WINS => "NO_WINS, but gives a win that the built-in verdict doesn't",
        _ => "IGNORES_WALKS, but acts in a step that moves no piece",
    }
}
