//! A whole step over any board.

use muscleman_core::{Input, Origin, Report};

use crate::{
    arbiter::Arbiter,
    board::{Board, BoardMut},
    commit::{commit_moves, commit_ops, declare_verdict},
    error::RuleError,
    plan::Plan,
    round::Round,
    rules::Rules,
    settle::Settler,
    standard::{
        RuleVisitor, StandardRule, face_actors, needs_other_rules, visit_other_rules,
        visit_settling_rules, visit_walking_rules,
    },
};

/// Plays a game's rules on any board, in the order in which the ECS schedule runs them. The default
/// plays the built-in game.
///
/// It holds no state of the game, so one stepper can serve many boards, and it doesn't allocate
/// once warm.
#[derive(Clone, Debug, Default)]
pub struct Stepper {
    rules: Rules,
    round: Round,
    plan: Plan,
    arbiter: Arbiter,
    settler: Settler,
}

impl Stepper {
    /// A stepper that plays by `rules`. Its boards need their [catalog](Board::catalog).
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            ..Self::default()
        }
    }

    /// The rules that it plays.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Plays one step, with an input for each [seat](Board::seats). Players without an input wait,
    /// custom inputs that no rule takes up count as waits, and a won or lost board ignores the
    /// step. It takes a click or a drag for legal: ask [`Rules::allow`] about one that no rule has
    /// listed.
    ///
    /// # Errors
    ///
    /// On a board that contradicts itself, such as one with a piece of no size, and if a rule of
    /// your own fails, panics, breaks a promise or never ends. The board is then left in the middle
    /// of the step.
    #[inline]
    pub fn step(
        &mut self,
        board: &mut impl BoardMut,
        inputs: &[Input],
        report: &mut impl Report,
    ) -> Result<(), RuleError> {
        if board.is_won() || board.is_lost() {
            return Ok(());
        }
        self.act(board, inputs, report)?;
        self.judge(board, report)
    }

    /// All of a [`step`](Self::step) but for [`judge`](Self::judge), on a board that is neither won
    /// nor lost.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    #[inline]
    pub fn act(
        &mut self,
        board: &mut impl BoardMut,
        inputs: &[Input],
        report: &mut impl Report,
    ) -> Result<(), RuleError> {
        self.play(board, Origin::Step, inputs, report)
    }

    /// Ends the step that [`act`](Self::act) has begun, with the verdict.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    #[inline(always)]
    pub fn judge(
        &self,
        board: &mut impl BoardMut,
        report: &mut impl Report,
    ) -> Result<(), RuleError> {
        // Each arm has its own call, as a processor stalls on copying a verdict that has just been
        // written in parts.
        match self.rules.has_own() {
            true => declare_verdict(board, self.rules.judge(board, &self.round)?, report),
            false => declare_verdict(
                board,
                self.rules.built_in_verdict(board, &self.round),
                report,
            ),
        }
        Ok(())
    }

    /// Settles the board and judges it, as is done once when a level loads.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn start(
        &mut self,
        board: &mut impl BoardMut,
        report: &mut impl Report,
    ) -> Result<(), RuleError> {
        self.play(board, Origin::Load, &[], report)?;
        self.judge(board, report)
    }

    /// Plans a step, or nothing as a level loads, and plays its rounds. All the rules are inlined into
    /// this, so it is compiled just once for each board and report.
    #[inline(never)]
    fn play(
        &mut self,
        board: &mut impl BoardMut,
        origin: Origin,
        inputs: &[Input],
        report: &mut impl Report,
    ) -> Result<(), RuleError> {
        self.round.begin(board, origin, inputs);
        self.plan.clear();
        if origin == Origin::Step {
            face_actors(board, self.round.standard(), self.round.dealt(), report);
            let mut planner = Planning {
                board,
                round: &self.round,
                plan: &mut self.plan,
            };
            visit_walking_rules(&mut planner);
            if needs_other_rules(board, &self.round) {
                visit_other_rules(&mut planner);
            }
            if self.rules.has_own() {
                self.rules.plan(board, &mut self.round, &mut self.plan)?;
            }
        }
        self.play_rounds(board, report)
    }

    #[inline(always)]
    fn play_rounds(
        &mut self,
        board: &mut impl BoardMut,
        report: &mut impl Report,
    ) -> Result<(), RuleError> {
        let Self {
            rules,
            round,
            plan,
            arbiter,
            settler,
        } = self;
        let has_own = rules.has_own();
        loop {
            if has_own {
                rules.amend(board, round, plan)?;
            }
            arbiter.resolve(board, plan)?;
            round.note(board, plan);
            commit_moves(board, plan, report);
            commit_ops(board, plan, report);
            settler.begin(board);
            if !settler.is_idle() {
                visit_settling_rules(&mut Settling {
                    board,
                    round,
                    settler,
                    report,
                });
                settler.end(board);
            }
            if has_own {
                rules.react(board, round, plan)?;
            }
            if round.is_last(plan) {
                return Ok(());
            }
            round.advance(plan);
            report.next_round();
            if round.number() >= Round::LIMIT {
                return Err(rules.endless(plan));
            }
        }
    }
}

struct Planning<'a, B> {
    board: &'a B,
    round: &'a Round,
    plan: &'a mut Plan,
}

impl<B: Board> RuleVisitor for Planning<'_, B> {
    #[inline]
    fn visit<R: StandardRule>(&mut self, rule: R) {
        if self.round.has(R::FLAG) {
            rule.plan(self.board, self.round, self.plan);
        }
    }
}

struct Settling<'a, B, P> {
    board: &'a mut B,
    round: &'a Round,
    settler: &'a mut Settler,
    report: &'a mut P,
}

impl<B: BoardMut, P: Report> RuleVisitor for Settling<'_, B, P> {
    #[inline]
    fn visit<R: StandardRule>(&mut self, rule: R) {
        if self.round.has(R::FLAG) {
            rule.settle(self.settler, self.board, self.report);
        }
    }
}
