//! A whole step over any board.

use muscleman_core::{Input, Mechanic, Report};

use crate::{
    Arbiter, BoardMut, Plan, RuleError, Settler, awaits_push, commit_moves, commit_ops,
    declare_win, face, face_patrols, goals_are_met, plan_carry, plan_conveyors, plan_drop,
    plan_grab, plan_patrols, plan_swing, plan_walk,
};

/// Plays the built-in rules on any board, in the order in which the ECS schedule runs them.
///
/// It holds only buffers, so one stepper can serve many boards, and doesn't allocate once warm.
#[derive(Clone, Debug, Default)]
pub struct Stepper {
    plan: Plan,
    arbiter: Arbiter,
    settler: Settler,
}

impl Stepper {
    /// Plays one step, with an input for each player in order of rank. Players without an input
    /// wait, custom inputs count as waits, and a won board ignores the step.
    ///
    /// # Errors
    ///
    /// Only on a board that contradicts itself, such as one with a piece of no size.
    #[inline]
    pub fn step(
        &mut self,
        board: &mut impl BoardMut,
        inputs: &[Input],
        report: &mut impl Report,
    ) -> Result<(), RuleError> {
        if board.is_won() {
            return Ok(());
        }
        for (rank, input) in inputs.iter().enumerate() {
            if let (Some(&player), Input::Move(dir)) = (board.players().get(rank), input) {
                face(board, player, *dir, report);
            }
        }
        face_patrols(board, report);

        let plan = &mut self.plan;
        plan.clear();
        for (&player, &input) in board.players().iter().zip(inputs) {
            match input {
                Input::Move(dir) => {
                    plan_walk(board, plan, player, dir);
                    plan_carry(board, plan, player, dir);
                }
                Input::Grab => plan_grab(board, plan, player),
                Input::Drop => plan_drop(board, plan, player),
                Input::Swing(turn) => plan_swing(board, plan, player, turn),
                _ => {}
            }
        }
        plan_patrols(board, plan);
        plan_conveyors(board, plan);

        self.arbiter.resolve(board, plan)?;
        let may_win = !awaits_push(board) || plan.uses(Mechanic::Push);
        commit_moves(board, plan, report);
        commit_ops(board, plan, report);
        self.settle_and_judge(board, may_win, report);
        Ok(())
    }

    /// Settles the board and judges the win, as is done once when a level loads.
    #[inline]
    pub fn settle(&mut self, board: &mut impl BoardMut, report: &mut impl Report) {
        self.settle_and_judge(board, !awaits_push(board), report);
    }

    #[inline]
    fn settle_and_judge(
        &mut self,
        board: &mut impl BoardMut,
        may_win: bool,
        report: &mut impl Report,
    ) {
        self.settler.sink(board, report);
        self.settler.unlock(board, report);
        self.settler.work_doors(board, report);
        if may_win && goals_are_met(board) {
            declare_win(board, report);
        }
    }
}
