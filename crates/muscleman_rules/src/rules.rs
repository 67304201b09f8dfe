//! A game's rules, as one value.

mod erased;
mod guard;

use std::{
    any::TypeId,
    fmt,
    sync::{Arc, LazyLock},
};

use muscleman_core::{
    Catalog, Declarations, Id, Input, Kind, Mechanics, Pos, Promises, StandardRules,
};

pub use self::guard::{panic_message, running_rule};
use crate::{
    board::Board,
    error::RuleError,
    estimate::Estimate,
    flaw::Flaw,
    plan::{Amendments, Author, Gesture, Plan},
    promises::{WalkWatch, moves_anything},
    round::Round,
    rule::Rule,
    rules::{
        erased::{AnyRule, View},
        guard::guarded,
    },
    standard::{Goals, RuleVisitor, StandardRule, visit_all},
    verdict::Verdict,
};

/// A game's rules, and what they have declared. The default is Muscleman.
///
/// ```
/// use muscleman_rules::{Goals, Grab, Push, Rules, Swing, Walk};
///
/// let no_hands = Rules::new("shove").without(Grab).without(Swing);
/// let crates = Rules::blank("crates").with(Walk).with(Push).with(Goals);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Rules {
    catalog: Arc<Catalog>,
    /// The game's own. The catalog says which standard ones it has.
    list: Vec<Listed>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::muscleman().clone()
    }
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
    /// All the standard rules, for the game with that name, which its levels and saves carry.
    pub fn new(game: &str) -> Self {
        Self::of(game, StandardRules::all(), Vec::new())
    }

    /// No rules at all: no moves, no win, and no glyphs but floor and wall.
    pub fn blank(game: &str) -> Self {
        Self::of(game, StandardRules::empty(), Vec::new())
    }

    /// Those of Muscleman.
    pub fn muscleman() -> &'static Self {
        static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::new(""));
        &RULES
    }

    /// Adds a rule. One of your own runs after the standard ones, and after those that are there.
    pub fn with<R: Rule>(self, rule: R) -> Self {
        let (flag, mut own) = (flag_of::<R>(), self.own());
        if flag.is_empty() {
            own.push(Arc::new(rule));
        }
        self.changed(self.catalog.standard | flag, own)
    }

    /// Leaves out the rule of that type, with its kinds, keys, mechanics and help.
    pub fn without<R: Rule>(self, _rule: R) -> Self {
        let mut own = self.own();
        own.retain(|rule| !rule.is(TypeId::of::<R>()));
        self.changed(self.catalog.standard - flag_of::<R>(), own)
    }

    /// Lets levels hold the kinds of the standard rules that are left out, which then do nothing. It is for a
    /// game that has had those rules, so that its players' levels still open.
    pub fn reading_all_kinds(mut self) -> Self {
        Arc::make_mut(&mut self.catalog).reads_all_kinds = true;
        self
    }

    /// Adds the kinds and actions of an app's systems. It is the last call, as `with` and `without` start afresh.
    pub fn for_systems(mut self, declare: impl FnOnce(&mut Declarations)) -> Self {
        Arc::make_mut(&mut self.catalog).declare_for_systems(declare);
        self
    }

    /// What they have declared.
    #[inline]
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// Whether there are any but standard ones.
    #[inline]
    pub fn has_own(&self) -> bool {
        !self.list.is_empty()
    }

    /// Asks each rule whether `board`, as a level has drawn it, is one of this game.
    ///
    /// # Errors
    ///
    /// The first flaw that one finds. A rule's panic is one too.
    pub fn validate(&self, board: &impl Board) -> Result<(), Flaw> {
        self.list.iter().try_for_each(|listed| {
            guarded(listed.name, || listed.rule.validate(&View(board))).map_err(Flaw::new)?
        })
    }

    /// The clicks and drags that are legal on `board`. There are none once it is won or lost.
    ///
    /// # Errors
    ///
    /// If a rule panics.
    pub fn cell_inputs(&self, board: &impl Board) -> Result<Vec<Input>, RuleError> {
        let mut inputs = Vec::new();
        if self.catalog.cell_inputs.is_some() && !board.is_won() && !board.is_lost() {
            for listed in &self.list {
                guarded(listed.name, || {
                    listed.rule.cell_inputs(&View(board), &mut inputs)
                })?;
            }
        }
        inputs.retain(|input| input.cells().is_some());
        Ok(inputs)
    }

    /// Whether each click and drag among `inputs` is legal. A step with another is ignored.
    ///
    /// # Errors
    ///
    /// If a rule panics.
    #[inline]
    pub fn allow(&self, board: &impl Board, inputs: &[Input]) -> Result<bool, RuleError> {
        let mut of_cells = inputs
            .iter()
            .filter(|input| input.cells().is_some())
            .peekable();
        if of_cells.peek().is_none() {
            return Ok(true);
        }
        let legal = self.cell_inputs(board)?;
        Ok(of_cells.all(|input| legal.contains(input)))
    }

    /// The greatest [estimate](Rule::estimate) for `board` with the name of its rule, if any says more than
    /// that a win takes a step.
    ///
    /// # Errors
    ///
    /// If a rule panics.
    #[inline]
    pub fn estimate(
        &self,
        board: &impl Board,
        forbidden: &Mechanics,
    ) -> Result<Option<(Estimate, &'static str)>, RuleError> {
        let mut greatest = None;
        for listed in &self.list {
            let estimate = guarded(listed.name, || {
                listed.rule.estimate(&View(board), forbidden)
            })?;
            if estimate > greatest.map_or(Estimate::AtLeast(1), |(known, _)| known) {
                greatest = Some((estimate, listed.name));
            }
        }
        Ok(greatest)
    }

    fn own(&self) -> Vec<Arc<dyn AnyRule>> {
        self.list.iter().map(|listed| listed.rule.clone()).collect()
    }

    fn changed(&self, standard: StandardRules, own: Vec<Arc<dyn AnyRule>>) -> Self {
        // Muscleman's levels, saves and progress must not be taken for those of a variant.
        let rules = Self::of(self.catalog.named().unwrap_or("unnamed"), standard, own);
        if self.catalog.reads_all_kinds {
            rules.reading_all_kinds()
        } else {
            rules
        }
    }

    fn of(game: &str, standard: StandardRules, own: Vec<Arc<dyn AnyRule>>) -> Self {
        struct Declaring(Catalog, StandardRules);

        impl RuleVisitor for Declaring {
            fn visit<R: StandardRule>(&mut self, rule: R) {
                let Self(catalog, wanted) = self;
                if wanted.contains(R::FLAG) {
                    catalog.declare_standard(R::FLAG, |game| Rule::declare(&rule, game));
                }
            }
        }

        let mut declaring = Declaring(Catalog::new(game), standard);
        visit_all(&mut declaring);
        let Declaring(mut catalog, _) = declaring;
        let list = Vec::from_iter((0..).zip(own).map(|(place, rule)| {
            let promises = catalog.declare(|game| rule.declare(game));
            let ignores_walks = promises.contains(Promises::IGNORES_WALKS);
            Listed {
                name: rule.name(),
                rule,
                author: Author {
                    place,
                    ignores_walks,
                },
                promises,
            }
        }));
        Self {
            catalog: Arc::new(catalog),
            list,
        }
    }
}

/// The flag of `R`, which is empty unless that is a standard rule.
fn flag_of<R: Rule>() -> StandardRules {
    struct Seeking(TypeId, StandardRules);

    impl RuleVisitor for Seeking {
        fn visit<S: StandardRule>(&mut self, _: S) {
            let Self(wanted, found) = self;
            found.set(S::FLAG, *wanted == TypeId::of::<S>());
        }
    }

    let mut seeking = Seeking(TypeId::of::<R>(), StandardRules::empty());
    visit_all(&mut seeking);
    seeking.1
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

    /// The error of a step that never ends, which names the rules that proposed `plan`.
    pub fn endless(&self, plan: &Plan) -> RuleError {
        let has_proposed = |listed: &&Listed| {
            (plan.entries.iter()).any(|entry| entry.author == Some(listed.author))
        };
        let names: Vec<_> = self
            .list
            .iter()
            .filter(has_proposed)
            .map(|listed| listed.name)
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
        for listed in &self.list {
            guarded(listed.name, || listed.rule.mark(&View(board), &mut marks))?;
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
