//! A game's rules, as one value.

mod erased;
mod guard;
mod running;

use std::{
    any::TypeId,
    fmt,
    sync::{Arc, LazyLock},
};

use muscleman_core::{Catalog, Declarations, Input, Mechanics, Promises, StandardRules};

pub use self::guard::{panic_message, running_rule};
use crate::{
    board::Board,
    error::RuleError,
    estimate::Estimate,
    flaw::Flaw,
    plan::Author,
    rule::Rule,
    rules::{
        erased::{AnyRule, View},
        guard::guarded,
    },
    standard::{RuleVisitor, StandardRule, visit_all},
};

/// A game's list of [`Rule`]s, with all that they have declared. The default is the game Muscleman.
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
    /// The game's own rules. The catalog says which standard ones it has.
    list: Vec<OwnRule>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::muscleman().clone()
    }
}

/// One of a game's own rules, with what it has promised.
#[derive(Clone)]
struct OwnRule {
    rule: Arc<dyn AnyRule>,
    name: &'static str,
    author: Author,
    promises: Promises,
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

    /// The rules of Muscleman: all the standard ones.
    pub fn muscleman() -> &'static Self {
        static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::new(""));
        &RULES
    }

    /// Adds a rule. A rule of your own runs after the standard ones, and after those that you added
    /// earlier.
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

    /// Lets levels hold the kinds of the standard rules that are left out, which then do nothing.
    /// It is for a game that has had those rules, so that its players' levels still open.
    pub fn reading_all_kinds(mut self) -> Self {
        Arc::make_mut(&mut self.catalog).reads_all_kinds = true;
        self
    }

    /// Adds the kinds and actions of an app's systems. Call it last, as `with` and `without` drop
    /// what it has added.
    #[doc(hidden)]
    pub fn for_systems(mut self, declare: impl FnOnce(&mut Declarations)) -> Self {
        Arc::make_mut(&mut self.catalog).declare_for_systems(declare);
        self
    }

    /// All that the rules have declared.
    #[inline]
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// Whether there are any rules besides the standard ones.
    #[inline]
    pub fn has_own(&self) -> bool {
        !self.list.is_empty()
    }

    /// Runs each rule's [`validate`](Rule::validate) on `board`, which is a level as it is drawn.
    ///
    /// # Errors
    ///
    /// The first flaw that a rule finds. A rule's panic counts as a flaw.
    pub fn validate(&self, board: &impl Board) -> Result<(), Flaw> {
        self.list.iter().try_for_each(|own_rule| {
            guarded(own_rule.name, || own_rule.rule.validate(&View(board))).map_err(Flaw::new)?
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
            for own_rule in &self.list {
                guarded(own_rule.name, || {
                    own_rule.rule.cell_inputs(&View(board), &mut inputs)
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

    /// The greatest [estimate](Rule::estimate) for `board` with the name of its rule, if any says
    /// more than that a win takes a step.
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
        for own_rule in &self.list {
            let estimate = guarded(own_rule.name, || {
                own_rule.rule.estimate(&View(board), forbidden)
            })?;
            if estimate > greatest.map_or(Estimate::AtLeast(1), |(known, _)| known) {
                greatest = Some((estimate, own_rule.name));
            }
        }
        Ok(greatest)
    }

    fn own(&self) -> Vec<Arc<dyn AnyRule>> {
        self.list
            .iter()
            .map(|own_rule| own_rule.rule.clone())
            .collect()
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
        struct Declaring {
            catalog: Catalog,
            wanted: StandardRules,
        }

        impl RuleVisitor for Declaring {
            fn visit<R: StandardRule>(&mut self, rule: R) {
                let Self { catalog, wanted } = self;
                if wanted.contains(R::FLAG) {
                    catalog.declare_standard(R::FLAG, |game| Rule::declare(&rule, game));
                }
            }
        }

        let mut declaring = Declaring {
            catalog: Catalog::new(game),
            wanted: standard,
        };
        visit_all(&mut declaring);
        let mut catalog = declaring.catalog;
        let list = Vec::from_iter((0..).zip(own).map(|(place, rule)| {
            let promises = catalog.declare(|game| rule.declare(game));
            let ignores_walks = promises.contains(Promises::IGNORES_WALKS);
            OwnRule {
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
    struct Seeking {
        wanted: TypeId,
        found: StandardRules,
    }

    impl RuleVisitor for Seeking {
        fn visit<S: StandardRule>(&mut self, _: S) {
            let Self { wanted, found } = self;
            found.set(S::FLAG, *wanted == TypeId::of::<S>());
        }
    }

    let mut seeking = Seeking {
        wanted: TypeId::of::<R>(),
        found: StandardRules::empty(),
    };
    visit_all(&mut seeking);
    seeking.found
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = self.list.iter().map(|own_rule| own_rule.name);
        f.debug_list().entries(names).finish()
    }
}
