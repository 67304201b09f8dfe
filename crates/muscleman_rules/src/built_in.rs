//! The built-in game, as a list of rules.

use muscleman_core::{Id, Input, Report};

use crate::{
    Board, BoardMut, Plan, Round, Rule, face, face_patrols, plan_carry, plan_conveyors, plan_drop,
    plan_grab, plan_patrols, plan_swing, plan_walk,
};

/// What goes through a list of rules, each with its own type.
pub trait RuleVisitor {
    /// Takes the next rule.
    fn visit<R: Rule>(&mut self, rule: R);
}

/// Shows `visitor` the built-in rules that run first. The sim makes a system of each.
#[inline]
pub fn visit_walking_rules(visitor: &mut impl RuleVisitor) {
    visitor.visit(WalkAndPush);
    visitor.visit(Carry);
}

/// Shows `visitor` the rest, which most steps [can skip](needs_other_rules).
#[inline]
pub fn visit_other_rules(visitor: &mut impl RuleVisitor) {
    visitor.visit(GrabAndDrop);
    visitor.visit(Swing);
    visitor.visit(Patrols);
    visitor.visit(Conveyors);
}

/// Whether the [other rules](visit_other_rules) may have anything to plan.
#[inline]
pub fn needs_other_rules(board: &impl Board, round: &Round) -> bool {
    round.uses_hands || !board.patrols().is_empty() || board.loaded_conveyors().next().is_some()
}

/// Turns the actors the way that they are about to go, as a step does before any rule plans.
#[inline]
pub fn face_actors(board: &mut impl BoardMut, inputs: &[(Id, Input)], report: &mut impl Report) {
    for &(player, input) in inputs {
        if let Input::Move(dir) = input {
            face(board, player, dir, report);
        }
    }
    face_patrols(board, report);
}

struct WalkAndPush;

impl Rule for WalkAndPush {
    #[inline]
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (player, input) in round.dealt().iter().copied() {
            if let Input::Move(dir) = input {
                plan_walk(board, plan, player, dir);
            }
        }
    }
}

struct Carry;

impl Rule for Carry {
    #[inline]
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (player, input) in round.dealt().iter().copied() {
            if let Input::Move(dir) = input {
                plan_carry(board, plan, player, dir);
            }
        }
    }
}

struct GrabAndDrop;

impl Rule for GrabAndDrop {
    #[inline]
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (player, input) in round.inputs() {
            match input {
                Input::Grab => plan_grab(board, plan, player),
                Input::Drop => plan_drop(board, plan, player),
                _ => {}
            }
        }
    }
}

struct Swing;

impl Rule for Swing {
    #[inline]
    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (player, input) in round.inputs() {
            if let Input::Swing(turn) = input {
                plan_swing(board, plan, player, turn);
            }
        }
    }
}

struct Patrols;

impl Rule for Patrols {
    #[inline]
    fn plan(&self, board: &impl Board, _: &Round, plan: &mut Plan) {
        plan_patrols(board, plan);
    }
}

struct Conveyors;

impl Rule for Conveyors {
    #[inline]
    fn plan(&self, board: &impl Board, _: &Round, plan: &mut Plan) {
        plan_conveyors(board, plan);
    }
}
