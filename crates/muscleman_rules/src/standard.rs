//! The standard rules, a file for each. They are [`Rule`]s like any other, but are called directly
//! and in this order, whatever the order of [`with`](crate::Rules::with).

mod conveyors;
mod doors;
mod goals;
mod grab;
mod locks;
mod patrols;
mod push;
mod swing;
mod walk;
mod water;

use muscleman_core::{Id, Input, Pos, Report, StandardRules};

pub use self::{
    conveyors::Conveyors, doors::Doors, goals::Goals, grab::Grab, locks::Locks, patrols::Patrols,
    push::Push, swing::Swing, walk::Walk, water::Water,
};
use crate::{
    board::{Board, BoardMut},
    commit::face,
    round::Round,
    rule::Rule,
    settle::Settler,
};

/// One of the standard rules.
pub trait StandardRule: Rule + Copy {
    /// The rule's flag in a game's catalog.
    const FLAG: StandardRules;

    /// Draws the consequences of a round's moves, in the cells that `settler` has gathered.
    fn settle(self, _settler: &mut Settler, _board: &mut impl BoardMut, _report: &mut impl Report) {
    }

    /// Whether [`settle`](Self::settle) would have nothing to do in `cell`.
    fn is_at_rest(self, _board: &impl Board, _cell: Pos) -> bool {
        true
    }
}

/// What goes through a list of standard rules, each with its own type. The sim makes a system of
/// each that plans.
pub trait RuleVisitor {
    /// Takes the next rule.
    fn visit<R: StandardRule>(&mut self, rule: R);
}

/// Shows `visitor` the rules that plan in every step.
#[inline]
pub fn visit_walking_rules(visitor: &mut impl RuleVisitor) {
    visitor.visit(Walk);
    visitor.visit(Push);
}

/// Shows `visitor` the other rules that plan, which most steps [can skip](needs_other_rules).
#[inline]
pub fn visit_other_rules(visitor: &mut impl RuleVisitor) {
    visitor.visit(Grab);
    visitor.visit(Swing);
    visitor.visit(Patrols);
    visitor.visit(Conveyors);
}

/// Shows `visitor` the rules that settle. No later one gives an earlier one anything to do, so one
/// pass is a fixed point.
#[inline]
pub fn visit_settling_rules(visitor: &mut impl RuleVisitor) {
    visitor.visit(Water);
    visitor.visit(Locks);
    visitor.visit(Doors);
}

/// Shows `visitor` every standard rule, in the order of the help.
pub(crate) fn visit_all(visitor: &mut impl RuleVisitor) {
    visitor.visit(Goals);
    visit_walking_rules(visitor);
    visit_other_rules(visitor);
    visit_settling_rules(visitor);
}

/// Whether the [other rules](visit_other_rules) may have anything to plan.
#[inline]
pub fn needs_other_rules(board: &impl Board, round: &Round) -> bool {
    round.is_grab_in_use || !board.patrols().is_empty() || board.loaded_conveyors().next().is_some()
}

/// Turns the actors the way that they are about to go, as a step does before any rule plans.
#[inline]
pub fn face_actors(
    board: &mut impl BoardMut,
    standard: StandardRules,
    inputs: &[(Id, Input)],
    report: &mut impl Report,
) {
    if standard.contains(Walk::FLAG) {
        for &(player, input) in inputs {
            if let Input::Move(dir) = input {
                face(board, player, dir, report);
            }
        }
    }
    if standard.contains(Patrols::FLAG) {
        patrols::face_all(board, report);
    }
}

/// Whether settling has nothing to do in `cell`, as is true of every cell between steps.
pub fn is_settled(board: &impl Board, cell: Pos) -> bool {
    struct Inspector<'a, B> {
        board: &'a B,
        cell: Pos,
        is_settled: bool,
    }

    impl<B: Board> RuleVisitor for Inspector<'_, B> {
        fn visit<R: StandardRule>(&mut self, rule: R) {
            let is_in_game = self.board.catalog().standard.contains(R::FLAG);
            self.is_settled &= !is_in_game || rule.is_at_rest(self.board, self.cell);
        }
    }

    let mut inspector = Inspector {
        board,
        cell,
        is_settled: true,
    };
    visit_settling_rules(&mut inspector);
    inspector.is_settled
}
