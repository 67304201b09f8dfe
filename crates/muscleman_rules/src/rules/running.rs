//! Running a game's own rules in a step, and holding them to their promises.

use muscleman_core::{Id, Kind, Pos, Promises};

use super::{
    OwnRule, Rules,
    erased::{AnyRule, View},
    guard::guarded,
};
use crate::{
    board::Board,
    error::RuleError,
    plan::{Amendments, Author, Gesture, Plan},
    promises::{WalkTracker, moves_anything},
    round::Round,
    rule::Rule,
    standard::{Goals, StandardRule},
    verdict::Verdict,
};

/// Calls for the code that runs a step. Each runs the [`Rule`] method of its name, and fails if a
/// rule panics or breaks a promise.
#[doc(hidden)]
impl Rules {
    #[inline(never)]
    pub fn plan(
        &self,
        board: &impl Board,
        round: &mut Round,
        plan: &mut Plan,
    ) -> Result<(), RuleError> {
        if self
            .list
            .iter()
            .any(|own_rule| own_rule.author.ignores_walks)
        {
            round.walk.is_walk = true;
            round.walk.withheld = self.first_to_withhold_win(board, round)?;
        }
        for own_rule in &self.list {
            own_rule.run(board, round, plan, |rule, board, round, plan| {
                rule.plan(board, round, plan)
            })?;
        }
        Ok(())
    }

    #[inline(never)]
    pub fn amend(
        &self,
        board: &impl Board,
        round: &mut Round,
        plan: &mut Plan,
    ) -> Result<(), RuleError> {
        for own_rule in &self.list {
            own_rule.run(board, round, plan, |rule, board, _, plan| {
                plan.amend(|action| rule.amend(board, action));
            })?;
        }
        Ok(())
    }

    #[inline(never)]
    pub fn react(
        &self,
        board: &impl Board,
        round: &mut Round,
        plan: &mut Plan,
    ) -> Result<(), RuleError> {
        round.note_commit(plan);
        for own_rule in &self.list {
            own_rule.run(board, round, plan, |rule, board, round, plan| {
                rule.react(board, round, plan)
            })?;
        }
        // A reaction fails without an event.
        for entry in plan
            .entries
            .iter_mut()
            .filter(|entry| entry.author.is_some())
        {
            entry.gesture = Gesture::Plain;
        }
        Ok(())
    }

    /// The error of a step that never ends, which names the rules that proposed `plan`.
    pub fn endless(&self, plan: &Plan) -> RuleError {
        let has_proposed = |own_rule: &&OwnRule| {
            (plan.entries.iter()).any(|entry| entry.author == Some(own_rule.author))
        };
        let names: Vec<_> = self
            .list
            .iter()
            .filter(has_proposed)
            .map(|own_rule| own_rule.name)
            .collect();
        let rule = (!names.is_empty()).then(|| names.join(" or "));
        RuleError::Endless { rule }
    }

    #[inline]
    pub fn judge(&self, board: &impl Board, round: &Round) -> Result<Verdict, RuleError> {
        let built_in = self.built_in_verdict(board, round);
        match self.list.is_empty() {
            true => Ok(built_in),
            false => self.overrule(board, &round.walk, built_in),
        }
    }

    pub fn marks(&self, board: &impl Board) -> Result<Vec<(Pos, Kind)>, RuleError> {
        let mut marks = Vec::new();
        for own_rule in &self.list {
            guarded(own_rule.name, || {
                own_rule.rule.mark(&View(board), &mut marks)
            })?;
        }
        Ok(marks)
    }

    #[inline(always)]
    pub(crate) fn built_in_verdict(&self, board: &impl Board, round: &Round) -> Verdict {
        let has_vacant_seat =
            || board.players().len() < board.seats().len() && board.seats() != [Id::LEVEL];
        if self.has_own() && has_vacant_seat() {
            Verdict::Lost("A player is gone.")
        } else if round.has(Goals::FLAG) && !round.awaits_push {
            Rule::judge(&Goals, board, Verdict::Playing)
        } else {
            Verdict::Playing
        }
    }

    #[inline(never)]
    fn overrule(
        &self,
        board: &impl Board,
        walk: &WalkTracker,
        built_in: Verdict,
    ) -> Result<Verdict, RuleError> {
        let (mut verdict, mut culprit) = (built_in, None);
        for own_rule in &self.list {
            let Author {
                place,
                ignores_walks,
            } = own_rule.author;
            let ruled = own_rule.judge(board, verdict, built_in)?;
            if ignores_walks && walk.is_new_verdict(place, verdict, ruled) {
                culprit = Some(place);
            } else if ruled != verdict {
                culprit = None;
            }
            verdict = ruled;
        }
        match walk.acted.or(culprit).filter(|_| walk.is_walk) {
            Some(place) => Err(self.list[usize::from(place)].breach(Promises::IGNORES_WALKS)),
            None => Ok(verdict),
        }
    }

    /// The place of the first rule that keeps the board as it is from being won.
    fn first_to_withhold_win(
        &self,
        board: &impl Board,
        round: &Round,
    ) -> Result<Option<u16>, RuleError> {
        if self.built_in_verdict(board, round) == Verdict::Won {
            for own_rule in &self.list {
                if own_rule.judge(board, Verdict::Won, Verdict::Won)? != Verdict::Won {
                    return Ok(Some(own_rule.author.place));
                }
            }
        }
        Ok(None)
    }
}

impl OwnRule {
    /// Has `call` add to `plan` or amend it on this rule's behalf.
    #[inline]
    fn run(
        &self,
        board: &impl Board,
        round: &mut Round,
        plan: &mut Plan,
        call: impl FnOnce(&dyn AnyRule, &View, &Round, &mut Plan),
    ) -> Result<(), RuleError> {
        let earlier = plan.entries.len();
        (plan.author, plan.amendments) = (Some(self.author), Amendments::default());
        let result = guarded(self.name, || call(&*self.rule, &View(board), round, plan));
        plan.author = None;
        result?;

        let has_cleared = plan.entries.len() < earlier;
        if self.author.ignores_walks && (plan.amendments.changed_a_walk || has_cleared) {
            round.walk.note_effect(Some(self.author));
        }
        let mut its_own = (plan.entries.iter()).filter(|entry| entry.author == Some(self.author));
        let is_broken = self.promises.contains(Promises::NO_MOVES)
            && (plan.amendments.changed_a_move
                || its_own.any(|entry| moves_anything(board, plan, entry)));
        match is_broken {
            true => Err(self.breach(Promises::NO_MOVES)),
            false => Ok(()),
        }
    }

    #[inline]
    fn judge(
        &self,
        board: &impl Board,
        given: Verdict,
        built_in: Verdict,
    ) -> Result<Verdict, RuleError> {
        let ruled = guarded(self.name, || self.rule.judge(&View(board), given))?;
        let gives_win = ruled == Verdict::Won && given != Verdict::Won && built_in != Verdict::Won;
        match gives_win && self.promises.contains(Promises::NO_WINS) {
            true => Err(self.breach(Promises::NO_WINS)),
            false => Ok(ruled),
        }
    }

    fn breach(&self, promise: Promises) -> RuleError {
        RuleError::BrokenPromise {
            rule: self.name,
            promise,
        }
    }
}
