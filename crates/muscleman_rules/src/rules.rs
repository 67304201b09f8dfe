//! A game's own rules, as one value.

mod erased;

use std::{fmt, sync::Arc};

use muscleman_core::{Catalog, Kind, Mechanics, OwnMechanic, Pos};

use self::erased::{AnyRule, View};
use crate::{Board, Plan, Round, Rule, RuleError, Verdict, goals_are_met};

/// The rules that a game adds to the built-in ones, and what they have declared. The default adds
/// none.
#[derive(Clone, Default)]
#[must_use]
pub struct Rules {
    catalog: Option<Arc<Catalog>>,
    list: Vec<Arc<dyn AnyRule>>,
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
        Arc::make_mut(catalog).declare(|game| rule.declare(game));
        self.list.push(Arc::new(rule));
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

/// For what drives a step: each runs the [`Rule`] method of its name.
#[doc(hidden)]
impl Rules {
    #[inline(never)]
    pub fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for rule in &self.list {
            let first = plan.entries.len();
            rule.plan(&View(board), round, plan);
            plan.adopt(board, first, false);
        }
    }

    #[inline(never)]
    pub fn amend(&self, board: &impl Board, plan: &mut Plan) {
        for rule in &self.list {
            plan.amend(|action| rule.amend(&View(board), action));
        }
    }

    #[inline(never)]
    pub fn react(&self, board: &impl Board, round: &mut Round, plan: &mut Plan) {
        round.note_commit(plan);
        for (place, rule) in self.list.iter().enumerate() {
            let first = plan.entries.len();
            rule.react(&View(board), round, plan);
            if plan.entries.len() > first {
                plan.adopt(board, first, true);
                plan.reacting.push(place);
            }
        }
    }

    /// The error that names the rules which proposed `plan`, if any of these did.
    pub fn endless(&self, plan: &Plan) -> Option<RuleError> {
        let names: Vec<_> = plan
            .reacting
            .iter()
            .map(|&place| self.list[place].name())
            .collect();
        (!names.is_empty()).then(|| RuleError::Endless(names.join(" or ")))
    }

    #[inline]
    pub fn judge(&self, board: &impl Board, round: &Round) -> Verdict {
        let built_in = if self.catalog.is_some() && board.players().len() < board.seats().len() {
            Verdict::Lost("A player is gone.")
        } else if !round.awaits_push && goals_are_met(board) {
            Verdict::Won
        } else {
            Verdict::Playing
        };
        (self.list.iter()).fold(built_in, |verdict, rule| rule.judge(&View(board), verdict))
    }

    pub fn marks(&self, board: &impl Board) -> Vec<(Pos, Kind)> {
        let mut marks = Vec::new();
        self.list
            .iter()
            .for_each(|rule| rule.mark(&View(board), &mut marks));
        marks
            .into_iter()
            .map(|(at, kind)| (at, kind.into()))
            .collect()
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list()
            .entries(self.list.iter().map(|rule| rule.name()))
            .finish()
    }
}
