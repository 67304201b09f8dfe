//! A game's own rules, as one value.

mod erased;
mod guard;
mod promises;

use std::{fmt, sync::Arc};

use muscleman_core::{Catalog, Kind, Mechanics, OwnMechanic, Pos, Promises};

pub use self::guard::{panic_message, running_rule};
pub(crate) use self::promises::{WalkWatch, breach_of};
use self::{
    erased::{AnyRule, View},
    guard::guarded,
    promises::moves_anything,
};
use crate::{
    Board, Plan, Round, Rule, RuleError, Verdict, goals_are_met,
    plan::{Amendments, Author, Gesture},
};

/// The rules that a game adds to the built-in ones, and what they have declared. The default adds
/// none.
#[derive(Clone, Default)]
#[must_use]
pub struct Rules {
    catalog: Option<Arc<Catalog>>,
    list: Vec<Listed>,
}

/// A rule in its game.
#[derive(Clone)]
struct Listed {
    rule: Arc<dyn AnyRule>,
    name: &'static str,
    author: Author,
    promises: Promises,
}

impl Listed {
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

impl Rules {
    /// The rules of the game with that name, which its levels and saves carry.
    pub fn new(game: &str) -> Self {
        Self {
            catalog: Some(Arc::new(Catalog::new(game))),
            list: Vec::new(),
        }
    }

    /// Adds a rule, which runs after those that are there.
    pub fn with(mut self, rule: impl Rule) -> Self {
        let catalog = self
            .catalog
            .get_or_insert_with(|| Arc::new(Catalog::new("unnamed")));
        let promises = Arc::make_mut(catalog).declare(|game| rule.declare(game));
        self.list.push(Listed {
            name: rule.name(),
            rule: Arc::new(rule),
            author: Author {
                place: self.list.len() as u16,
                ignores_walks: promises.contains(Promises::IGNORES_WALKS),
            },
            promises,
        });
        self
    }

    /// A declared mechanic as a set, to forbid in a search or to look for in a batch's mechanics.
    /// Such a set doesn't list, print or serialise it.
    pub fn mechanics(&self, mechanic: OwnMechanic) -> Option<Mechanics> {
        self.catalog.as_ref()?.mechanic(mechanic)
    }

    /// What they have declared, unless this is the built-in game.
    #[doc(hidden)]
    #[inline]
    pub fn catalog(&self) -> Option<&Arc<Catalog>> {
        self.catalog.as_ref()
    }
}

/// For what drives a step: each runs the [`Rule`] method of its name. It fails if a rule panics or
/// breaks a promise.
#[doc(hidden)]
impl Rules {
    #[inline(never)]
    pub fn plan(
        &self,
        board: &impl Board,
        round: &mut Round,
        plan: &mut Plan,
    ) -> Result<(), RuleError> {
        if self.list.iter().any(|listed| listed.author.ignores_walks) {
            round.walk.is_walk = true;
            round.walk.withheld = self.withholder(board, round)?;
        }
        for listed in &self.list {
            listed.run(board, round, plan, |rule, board, round, plan| {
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
        for listed in &self.list {
            listed.run(board, round, plan, |rule, board, _, plan| {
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
        for listed in &self.list {
            listed.run(board, round, plan, |rule, board, round, plan| {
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

    /// The error that names the rules which proposed `plan`, if any of these did.
    pub fn endless(&self, plan: &Plan) -> Option<RuleError> {
        let has_proposed = |listed: &&Listed| {
            (plan.entries.iter()).any(|entry| entry.author == Some(listed.author))
        };
        let names: Vec<_> = self
            .list
            .iter()
            .filter(has_proposed)
            .map(|listed| listed.name)
            .collect();
        (!names.is_empty()).then(|| RuleError::Endless(names.join(" or ")))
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
        for listed in &self.list {
            guarded(listed.name, || listed.rule.mark(&View(board), &mut marks))?;
        }
        Ok(marks
            .into_iter()
            .map(|(at, kind)| (at, kind.into()))
            .collect())
    }

    #[inline]
    fn built_in_verdict(&self, board: &impl Board, round: &Round) -> Verdict {
        if self.catalog.is_some() && board.players().len() < board.seats().len() {
            Verdict::Lost("A player is gone.")
        } else if !round.awaits_push && goals_are_met(board) {
            Verdict::Won
        } else {
            Verdict::Playing
        }
    }

    #[inline(never)]
    fn overrule(
        &self,
        board: &impl Board,
        walk: &WalkWatch,
        built_in: Verdict,
    ) -> Result<Verdict, RuleError> {
        let (mut verdict, mut culprit) = (built_in, None);
        for listed in &self.list {
            let Author {
                place,
                ignores_walks,
            } = listed.author;
            let ruled = listed.judge(board, verdict, built_in)?;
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
    fn withholder(&self, board: &impl Board, round: &Round) -> Result<Option<u16>, RuleError> {
        if self.built_in_verdict(board, round) == Verdict::Won {
            for listed in &self.list {
                if listed.judge(board, Verdict::Won, Verdict::Won)? != Verdict::Won {
                    return Ok(Some(listed.author.place));
                }
            }
        }
        Ok(None)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = self.list.iter().map(|listed| listed.name);
        f.debug_list().entries(names).finish()
    }
}
