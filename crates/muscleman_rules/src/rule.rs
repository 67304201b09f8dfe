//! The trait that every rule implements.

use std::panic::RefUnwindSafe;

use muscleman_core::{Declarations, Input, Kind, Mechanics, Pos};

use crate::{
    board::Board,
    estimate::Estimate,
    flaw::Flaw,
    plan::{Action, Plan},
    round::Round,
    verdict::Verdict,
};

/// One rule of a game. Give it to [`Rules::with`](crate::Rules::with), and it runs in the ECS, in
/// the [`Stepper`](crate::Stepper) and in the solver.
///
/// Every method has a default that does nothing. In a step, [`plan`](Self::plan) runs once,
/// [`amend`](Self::amend) and [`react`](Self::react) run in each [`Round`], and
/// [`judge`](Self::judge) runs at the end.
///
/// A rule must keep no state but in [variables](muscleman_core::Var). It must not compare the ids
/// of pieces for order, as the solver renumbers them: [`Board::all`] goes by position.
#[expect(unused_variables, reason = "the names document the defaults")]
pub trait Rule: Send + Sync + RefUnwindSafe + 'static {
    /// Adds the rule's kinds, variables, actions and mechanics to the game.
    fn declare(&self, game: &mut Declarations) {}

    /// Checks that a level is valid for this game, as it is drawn and before anything settles. A
    /// level that fails doesn't load, and the generator and the suggestions never make one.
    ///
    /// # Errors
    ///
    /// What is wrong with the level.
    fn validate(&self, board: &impl Board) -> Result<(), Flaw> {
        Ok(())
    }

    /// Lists the clicks and drags that are legal now, in a game that has
    /// [declared](Declarations::cell_inputs) them. The solver tries these, the screens show them,
    /// and a step with any other is ignored.
    fn cell_inputs(&self, board: &impl Board, inputs: &mut Vec<Input>) {}

    /// Proposes actions, once a step. It sees the board before anything has moved, as the standard
    /// rules do.
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {}

    /// Vetoes, cancels, bends or extends an action before it is resolved. It is called with every
    /// action, in every round.
    fn amend(&self, board: &impl Board, action: &mut Action) {}

    /// Reacts to the board after each round, and after a load or an edit. Whatever it proposes is
    /// played as another round. A reaction that is blocked emits no event.
    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {}

    /// Decides whether the level is won or lost, after a step's last round. Return `verdict`, which
    /// is that of the rules before this one, to leave it as it is.
    #[doc(alias("win condition", "game over"))]
    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        verdict
    }

    /// An admissible heuristic for the solver: a lower bound on the steps that a win takes from a
    /// board that is neither won nor lost, if no step may use the `forbidden` mechanics. It is
    /// never called in play. The solver tests it where it can, and a proof that rests on it says
    /// so.
    #[doc(alias = "heuristic")]
    fn estimate(&self, board: &impl Board, forbidden: &Mechanics) -> Estimate {
        Estimate::AtLeast(0)
    }

    /// Adds overlays that are drawn but are not on the board, such as a beam. No rule sees them,
    /// and the solver never calls this.
    #[doc(alias = "overlay")]
    fn mark(&self, board: &impl Board, marks: &mut Vec<(Pos, Kind)>) {}
}
