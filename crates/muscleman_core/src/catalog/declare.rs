//! How a rule adds to the catalog.

mod kind;

pub use self::kind::KindDeclaration;
use super::{Catalog, KindInfo, MechanicInfo, Promises, StandardRules, Topic};
use crate::{Dir, Id, Input, Item, Kind, Mechanic, MechanicBits, Pos, Tags, Var, kind::hash_name};

/// The builder with which a rule's `declare` adds kinds, glyphs, variables, inputs, mechanics and
/// help to its game. A wrong call is reported when a level loads.
///
/// A name or a glyph of the game's own takes precedence over a built-in one that is the same.
#[derive(Debug)]
pub struct Declarations<'a> {
    catalog: &'a mut Catalog,
    promises: Promises,
    is_standard: bool,
}

impl Catalog {
    /// Adds what a rule of the game's own declares, and gives what it promises.
    pub fn declare(&mut self, rule: impl FnOnce(&mut Declarations)) -> Promises {
        let promises = self.add_declarations(false, rule);
        self.has_own_rules = true;
        self.promises &= promises;
        promises
    }

    /// Adds what the standard rule with that `flag` declares.
    pub fn declare_standard(&mut self, flag: StandardRules, rule: impl FnOnce(&mut Declarations)) {
        self.standard |= flag;
        self.add_declarations(true, rule);
    }

    /// Adds what systems of an app need: kinds and actions that no rule has declared.
    pub fn declare_for_systems(&mut self, systems: impl FnOnce(&mut Declarations)) {
        self.add_declarations(false, systems);
    }

    fn add_declarations(
        &mut self,
        is_standard: bool,
        rule: impl FnOnce(&mut Declarations),
    ) -> Promises {
        let mut declarations = Declarations {
            catalog: self,
            promises: Promises::empty(),
            is_standard,
        };
        rule(&mut declarations);
        declarations.promises
    }

    fn require(&mut self, holds: bool, mistake: impl FnOnce() -> String) {
        if !holds {
            self.mistake.get_or_insert_with(mistake);
        }
    }

    fn require_word(&mut self, name: &str) {
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        self.require(is_word, || {
            format!("{name:?} has to be one word, like `Ice` or `fuel_2`")
        });
    }

    fn require_of_glyph<T>(&mut self, glyph: char, read: Result<T, String>) -> Option<T> {
        (read.map_err(|why| self.require(false, || format!("in the glyph {glyph:?}: {why}")))).ok()
    }

    fn require_new_glyph(&mut self, glyph: char) {
        self.require(self.item_of(glyph).is_none(), || {
            format!("the glyph {glyph:?} is declared twice")
        });
    }

    fn add_variable<T>(&mut self, variable: Var<T>) -> usize {
        let (variable, name) = (*variable.untyped(), variable.untyped().name);
        let place = self.place_of(&variable).unwrap_or_else(|| {
            self.variables.push(variable);
            self.variables.len() - 1
        });
        self.require_word(name);
        let is_same = self.variables[place] == variable && name != Self::STORED_CONTENTS;
        self.require(is_same, || format!("two variables are called `{name}`"));
        let is_in_range = self.range(place).contains(&variable.initial);
        self.require(is_in_range, || format!("`{name}` starts outside its range"));
        place
    }
}

impl Declarations<'_> {
    /// Adds a kind of thing that levels can hold. The standard rules treat it by its `tags`: with
    /// none it is floor. `sentence` describes it in the help.
    pub fn kind(&mut self, kind: Kind, tags: Tags, sentence: &'static str) -> KindDeclaration<'_> {
        if !sentence.is_empty() {
            self.topic("", [kind], sentence);
        }
        let (name, catalog) = (kind.name(), &mut *self.catalog);
        catalog.require_word(name);
        catalog.require(catalog.kind(kind).is_none(), || {
            format!("two kinds are called `{name}`")
        });
        let (variables, body, signs) = (Vec::new(), None, Vec::new());
        catalog.kinds.push(KindInfo {
            kind,
            tags,
            sentence,
            variables,
            body,
            layer: None,
            is_stackable: false,
            has_component: false,
            is_never_spare: false,
            look: None,
            signs,
        });
        KindDeclaration(catalog)
    }

    /// Gives the game a built-in kind, with its glyphs and its art. `item` is how a designer paints
    /// it.
    pub fn built_in(&mut self, item: impl Into<Item>) -> &mut Self {
        let (item, all) = (item.into(), &mut self.catalog.built_in);
        if let Err(place) = all.binary_search_by_key(&item.kind(), Item::kind) {
            all.insert(place, item);
        }
        self
    }

    /// Lets maps use `glyph` without a legend, for a cell that holds all these `items`. Declare
    /// their kinds first.
    pub fn glyph(
        &mut self,
        glyph: char,
        items: impl IntoIterator<Item = impl Into<Item>>,
    ) -> &mut Self {
        let catalog = &mut *self.catalog;
        let items = Vec::from_iter(items.into_iter().map(|item| catalog.writable(item.into())));
        for item in &items {
            let kind = item.kind();
            let is_known = catalog
                .tags_of(kind)
                .ok_or_else(|| format!("`{kind}` has to be declared first"));
            let thing = is_known.and_then(|_| catalog.thing(Id::LEVEL, item, Pos::default()));
            catalog.require_of_glyph(glyph, thing);
        }
        catalog.require_new_glyph(glyph);
        catalog.glyphs.retain(|&(known, _)| known != glyph);
        catalog.glyphs.push((glyph, items));
        self
    }

    /// Lets maps use `glyph` for bare floor, and has pictures show it so.
    pub fn floor(&mut self, glyph: char) -> &mut Self {
        self.catalog.floor = glyph;
        self.glyph(glyph, [] as [Item; 0])
    }

    /// Adds a variable of the level. A level file may give its first value as a field: `fuel: 3`.
    pub fn level_variable<T>(&mut self, variable: Var<T>) -> &mut Self {
        let name = variable.untyped().name;
        self.require_own_field(name);
        self.catalog.level_texts.retain(|text| *text != name);
        let place = self.catalog.add_variable(variable);
        if !self.catalog.level_variables.contains(&place) {
            self.catalog.level_variables.push(place);
        }
        self
    }

    /// Lets a level have a field of text that no rule reads, such as `music: "calm.ogg"`.
    /// `Level::text` gives it.
    pub fn level_text(&mut self, name: &'static str) -> &mut Self {
        self.require_own_field(name);
        self.catalog.require_word(name);
        if !self.catalog.level_texts.contains(&name) {
            self.catalog.level_texts.push(name);
        }
        self
    }

    fn require_own_field(&mut self, name: &str) {
        const FIELDS: &str =
            "version game title author id rules map legend hint nudge needs solution";
        let is_free = FIELDS.split(' ').all(|field| field != name);
        (self.catalog).require(is_free, || format!("`{name}` is a field of every level"));
    }

    /// Adds a player's action, which arrives as [`Input::Custom`]. `letter` is its key and its
    /// letter in move strings: any of `a` to `z` but `u d l r g x q e w z y`. `does` is its label
    /// in the help, as an imperative: `jump`.
    pub fn action(&mut self, letter: char, does: &'static str) -> &mut Self {
        self.input(Input::Custom(letter), does)
    }

    /// Adds the four [`Input::Move`]s, for a game without `Walk`.
    pub fn moves(&mut self, does: &'static str) -> &mut Self {
        for dir in Dir::ALL {
            self.input(Input::Move(dir), does);
        }
        self
    }

    /// Adds [`Input::Click`] and [`Input::Drag`]. The rule's `cell_inputs` lists those that are
    /// legal.
    #[doc(alias("mouse", "click", "drag", "touch"))]
    pub fn cell_inputs(&mut self, does: &'static str) -> &mut Self {
        self.catalog.cell_inputs = Some(does);
        self
    }

    /// Makes all the players follow one input, where each would have one of their own. A game in
    /// which no kind is a player has one input anyway.
    pub fn shared_input(&mut self) -> &mut Self {
        self.catalog.shares_input = true;
        self
    }

    /// Adds an input, with its usual key. One that no rule has added counts as a wait.
    pub fn input(&mut self, input: Input, does: &'static str) -> &mut Self {
        let catalog = &mut *self.catalog;
        let is_new = catalog.inputs.iter().all(|&(known, _)| known != input);
        if let Input::Custom(letter) = input {
            catalog.require(is_new && Input::is_free_letter(letter), || {
                format!("an action needs a letter of its own, such as b, i, j, k, o or t, and {letter:?} is none")
            });
        }
        catalog.inputs.extend(is_new.then_some((input, does)));
        catalog.input_bits |= input.bit();
        self
    }

    /// Adds a mechanic that a level's `needs` can name. A game may have 16 of its own.
    pub fn mechanic(&mut self, mechanic: impl Into<Mechanic>) -> &mut Self {
        self.mechanic_with(mechanic, [] as [Item; 0])
    }

    /// Like [`mechanic`](Self::mechanic), with the items that the level generator has to place for
    /// it to be usable.
    pub fn mechanic_with(
        &mut self,
        mechanic: impl Into<Mechanic>,
        makings: impl IntoIterator<Item = impl Into<Item>>,
    ) -> &mut Self {
        let (mechanic, is_standard, catalog) =
            (mechanic.into(), self.is_standard, &mut *self.catalog);
        catalog.require_word(mechanic.name());
        if catalog
            .mechanic(&mechanic)
            .is_some_and(|known| !known.is_standard)
        {
            return self;
        }
        let own = catalog
            .mechanics
            .iter()
            .filter(|info| !info.is_standard)
            .count();
        let has_room = own < MechanicBits::MOST_OWN;
        catalog.require(has_room, || {
            format!("`{mechanic}` is one mechanic too many")
        });
        if !has_room {
            return self;
        }
        catalog.mechanics.retain(|known| known.mechanic != mechanic);
        let (bits, place) = if is_standard {
            catalog.standard_mechanics |= mechanic.bits();
            let place = catalog
                .mechanics
                .partition_point(|known| known.mechanic < mechanic);
            (mechanic.bits(), place)
        } else {
            (MechanicBits::own(own), catalog.mechanics.len())
        };
        let info = MechanicInfo {
            hash: hash_name(mechanic.name()),
            makings: makings.into_iter().map(Into::into).collect(),
            mechanic,
            is_standard,
            bits,
        };
        catalog.mechanics.insert(place, info);
        self
    }

    /// Makes a swing combine pieces of the kinds `one` and `other` into a `makes`, when they are
    /// struck between anvils as key halves are. The kinds may be built in or not.
    #[doc(alias = "craft")]
    pub fn recipe(&mut self, one: Kind, other: Kind, makes: Kind) -> &mut Self {
        self.catalog.recipes.push([one, other, makes]);
        self
    }

    /// Adds a sentence to the help, for a rule that concerns no kind.
    pub fn explain(&mut self, sentence: &'static str) -> &mut Self {
        self.topic("", [], sentence)
    }

    /// Adds a sentence to the help, under a heading and beside the pictures of these kinds.
    pub fn topic(
        &mut self,
        heading: &'static str,
        kinds: impl IntoIterator<Item = Kind>,
        sentence: &'static str,
    ) -> &mut Self {
        let (kinds, is_standard) = (kinds.into_iter().collect(), self.is_standard);
        self.catalog.topics.push(Topic {
            heading,
            kinds,
            sentence,
            is_standard,
        });
        self
    }

    /// Says what this rule never does, which lets the solver prune. By default it promises nothing.
    /// A step in which it breaks a promise fails.
    pub fn promise(&mut self, promises: Promises) -> &mut Self {
        self.promises |= promises;
        self
    }
}

/// Calls that the sim makes on behalf of an app's systems.
impl Declarations<'_> {
    /// Adds a kind whose arguments in a legend the ECS reads into a component. `add_sim_kind` calls
    /// it.
    pub fn kind_with_component(&mut self, kind: Kind, tags: Tags) {
        let name = kind.name();
        let is_taken = kind.is_built_in() || ["BoxWith", "NutWith", "PlayerFacing"].contains(&name);
        (self.catalog).require(!is_taken, || format!("`{name}` is a built-in kind"));
        self.kind(kind, tags, "").kind().has_component = true;
    }
}
