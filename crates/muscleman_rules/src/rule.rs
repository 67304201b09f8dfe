//! What a rule is.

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
/// A rule keeps no state but in [variables](muscleman_core::Var). It never compares the ids of
/// pieces for order, as the solver renumbers them: [`Board::all`] goes by position.
#[expect(unused_variables, reason = "the names document the defaults")]
pub trait Rule: Send + Sync + RefUnwindSafe + 'static {
    /// Adds its kinds, variables, actions and mechanics to the game.
    fn declare(&self, game: &mut Declarations) {}

    /// Refuses a level that is none of this game, as it is drawn. The generator and the suggestions make no such level.
    ///
    /// # Errors
    ///
    /// What is wrong with it.
    fn validate(&self, board: &impl Board) -> Result<(), Flaw> {
        Ok(())
    }

    /// Lists the clicks and drags that are legal now, in a game that has [declared](Declarations::cell_inputs) them.
    /// The solver tries these, the screens show them, and a step with any other is ignored.
    fn cell_inputs(&self, board: &impl Board, inputs: &mut Vec<Input>) {}

    /// Proposes actions once a step, from the same board as the players' own.
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {}

    /// Vetoes, cancels, bends or extends an action. It is shown every one, in every round.
    fn amend(&self, board: &impl Board, action: &mut Action) {}

    /// Looks at the board after each round, and after a load. What it proposes is another round,
    /// and fails without an event.
    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {}

    /// Confirms or overrules the `verdict` of the rules before it, after a step's last round.
    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        verdict
    }

    /// Helps the solver, with a lower bound on the steps that a win takes from a board that is neither won nor
    /// lost, if no step may use the `forbidden` mechanics. Play never asks. The solver tests it where it can, and a proof
    /// that rests on it says so.
    fn estimate(&self, board: &impl Board, forbidden: &Mechanics) -> Estimate {
        Estimate::AtLeast(0)
    }

    /// Adds what is only drawn, such as a beam. The solver never asks.
    fn mark(&self, board: &impl Board, marks: &mut Vec<(Pos, Kind)>) {}
}
