//! What a game's rules have declared, as plain data.

mod declare;
mod entries;
mod items;

use std::{
    cmp::Reverse,
    fmt,
    ops::RangeInclusive,
    sync::{Arc, LazyLock},
};

pub use self::{
    declare::{Declarations, KindDeclaration},
    entries::{KindInfo, Layer, Look, MechanicInfo, Promises, Sign, StandardRules, Topic},
};
use crate::{
    Dir, Input, Item, Kind, Mechanic, MechanicBits, Mechanics, Name, OwnMechanic, Tags, Thing,
    Value, Values, Var, Variable, variable::Domain,
};

/// All that a game's rules have declared. Readers, boards, the solver and the screens work from it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Catalog {
    /// The name that the game's levels give as their `game`. Muscleman's is empty.
    pub game: Name,
    /// The standard rules that the game has.
    pub standard: StandardRules,
    /// Whether the game has rules besides the standard ones.
    pub has_own_rules: bool,
    /// An item of each built-in kind that the game has, as a designer would paint it.
    pub built_in: Vec<Item>,
    /// Whether levels may hold the other built-in kinds too, which then do nothing.
    pub reads_all_kinds: bool,
    /// The glyphs that stand for a whole cell, beside those of its own kinds. Of several that mean
    /// the same, the first is written.
    pub glyphs: Vec<(char, Vec<Item>)>,
    /// What pictures show for bare floor.
    pub floor: char,
    /// The game's own kinds.
    pub kinds: Vec<KindInfo>,
    /// The game's variables. A variable's *place* is its index here.
    pub variables: Vec<Variable>,
    /// The places of the variables that belong to the level.
    pub level_variables: Vec<usize>,
    /// The fields of text that its levels may have, beside those of every level.
    pub level_texts: Vec<&'static str>,
    /// The game's inputs but the wait, each with its label in the help.
    pub inputs: Vec<(Input, &'static str)>,
    /// The label of the game's clicks or drags in the help, if it has any.
    pub cell_inputs: Option<&'static str>,
    /// Whether all the players follow one input.
    shares_input: bool,
    /// The built-in ones among `inputs`, as bits.
    input_bits: u16,
    /// The game's mechanics, the standard ones first. A standard one whose name the game has taken
    /// is left out.
    pub mechanics: Vec<MechanicInfo>,
    /// The mechanics that the game's standard rules can use.
    pub standard_mechanics: MechanicBits,
    /// Whether things of any kind can be parts of one body.
    pub has_bodies: bool,
    /// Two kinds that a blow combines, and what they make.
    pub recipes: Vec<[Kind; 3]>,
    /// The paragraphs of the game's help.
    pub topics: Vec<Topic>,
    /// What all its rules promise.
    pub promises: Promises,
    /// The first declaration that was wrong.
    mistake: Option<String>,
}

impl Catalog {
    /// The variable of a [joinable](KindDeclaration::joinable) thing: a bit for each side on which
    /// it is joined, by `Dir as u8`.
    pub const JOINS: Var<i32> = Var::number("joined_sides", 0..=0b1111);

    /// The name under which saves and hashes have a kind of the game's own that a box or a nut
    /// holds. They keep it among the container's variables, so no variable may be called that.
    pub const STORED_CONTENTS: &str = "contains";

    /// The sides that a value of [`JOINS`](Self::JOINS) stands for.
    pub(crate) fn sides_in(joins: i32) -> impl Iterator<Item = Dir> {
        (Dir::ALL.into_iter()).filter(move |&side| joins >> side as u8 & 1 == 1)
    }

    /// The catalog of a game that has declared nothing, and so has only floor and walls.
    pub fn new(game: &str) -> Self {
        Self {
            game: game.into(),
            standard: StandardRules::empty(),
            has_own_rules: false,
            built_in: vec![Kind::Wall.into()],
            reads_all_kinds: false,
            glyphs: vec![
                (' ', Vec::new()),
                ('#', vec![Kind::Wall.into()]),
                ('-', Vec::new()),
                ('_', Vec::new()),
            ],
            floor: ' ',
            kinds: Vec::new(),
            variables: Vec::new(),
            level_variables: Vec::new(),
            level_texts: if game.is_empty() {
                Vec::new()
            } else {
                vec!["intro", "outro"]
            },
            inputs: Vec::new(),
            cell_inputs: None,
            shares_input: false,
            input_bits: Input::Wait.bit(),
            standard_mechanics: MechanicBits::NONE,
            mechanics: Vec::new(),
            has_bodies: false,
            recipes: Vec::new(),
            topics: Vec::new(),
            promises: Promises::all(),
            mistake: None,
        }
    }

    /// An empty catalog, for a picture that has come without its own.
    pub fn blank() -> Arc<Self> {
        static BLANK: LazyLock<Arc<Catalog>> = LazyLock::new(Arc::default);
        BLANK.clone()
    }

    /// The first thing that is wrong with the declarations.
    pub fn mistake(&self) -> Option<&str> {
        let no_input = "the game has no input: add the rule `Walk`, or declare `moves`, an `action` or `cell_inputs`";
        (self.mistake.as_deref())
            .or((self.inputs.is_empty() && self.cell_inputs.is_none()).then_some(no_input))
    }

    /// The name that levels and saves give the game, unless it is Muscleman.
    pub fn named(&self) -> Option<&str> {
        Some(&*self.game).filter(|name| !name.is_empty())
    }

    /// Whether `input` is one of the game's. A built-in one that isn't counts as a wait. Systems
    /// may take up any custom one.
    #[inline]
    pub fn takes(&self, input: Input) -> bool {
        // Most games have them all, which saves a search a branch that can't be predicted.
        self.input_bits == Input::ALL_BITS || self.input_bits & input.bit() == input.bit()
    }

    /// Whether any of its kinds is a player.
    pub fn has_players(&self) -> bool {
        let is_built_in = self.allows(Kind::Player) && self.kind(Kind::Player).is_none();
        is_built_in || self.kinds.iter().any(|own| own.tags.contains(Tags::PLAYER))
    }

    /// Whether a step has one input, whatever is on the board. A level then needs no player.
    pub fn has_one_seat(&self) -> bool {
        self.shares_input || !self.has_players()
    }

    /// The inputs that are not moves and that no standard rule handles, each with its label.
    pub fn own_inputs(&self) -> impl Iterator<Item = (Input, &'static str)> {
        self.inputs
            .iter()
            .copied()
            .filter(|(input, _)| match input {
                Input::Move(_) | Input::Wait => false,
                Input::Grab | Input::Drop => !self.standard.contains(StandardRules::GRAB),
                Input::Swing(_) => !self.standard.contains(StandardRules::SWING),
                Input::Custom(_) | Input::Click(_) | Input::Drag(..) => true,
            })
    }

    /// The letters of its custom inputs, each with what it does.
    pub fn actions(&self) -> impl Iterator<Item = (char, &'static str)> {
        self.inputs.iter().filter_map(|&(input, does)| match input {
            Input::Custom(letter) => Some((letter, does)),
            _ => None,
        })
    }

    /// The letters of the custom inputs, as the parser of move strings takes them.
    pub fn action_letters(&self) -> Vec<char> {
        self.actions().map(|(letter, _)| letter).collect()
    }

    /// Whether a level of the game may hold `kind`.
    pub fn allows(&self, kind: Kind) -> bool {
        self.reads_all_kinds
            || self.kind(kind).is_some()
            || self.built_in.iter().any(|item| item.kind() == kind)
    }

    /// What is declared of `kind`, if it is one of the game's own.
    #[inline]
    pub fn kind(&self, kind: Kind) -> Option<&KindInfo> {
        (self.kinds.iter()).find(|info| info.kind.key() == kind.key())
    }

    /// The tags of `kind`, if it is declared or built in.
    pub fn tags_of(&self, kind: Kind) -> Option<Tags> {
        match self.kind(kind) {
            Some(own) => Some(own.tags),
            None => kind.is_built_in().then(|| kind.tags()),
        }
    }

    /// The layer of a thing of that kind with those tags, unless it is stackable.
    #[inline]
    pub fn layer_of(&self, kind: Kind, tags: Tags) -> Option<Layer> {
        if tags.is_occupant() {
            return Some(Layer::Occupants);
        }
        match self.kind(kind) {
            Some(own) if own.is_stackable => None,
            own => {
                Some((own.and_then(|own| own.layer)).map_or(Layer::OfKind(kind), Layer::Numbered))
            }
        }
    }

    /// A sort key that puts the upper of two kinds of floor last: the one in the higher layer, or
    /// else the one declared later.
    #[inline]
    pub fn height_of(&self, kind: Kind) -> (Option<u8>, Option<usize>) {
        let place = self.kinds.iter().position(|own| own.kind == kind);
        (place.and_then(|place| self.kinds[place].layer), place)
    }

    /// The places of the variables that things of that kind have.
    #[inline]
    pub fn variables_of(&self, kind: Kind) -> &[usize] {
        self.kind(kind).map_or(&[], |info| &info.variables)
    }

    /// The place of `variable` in [`variables`](Self::variables).
    #[inline]
    pub fn place_of(&self, variable: &Variable) -> Option<usize> {
        (self.variables.iter()).position(|declared| declared.hash == variable.hash)
    }

    /// What is declared of `mechanic`.
    pub fn mechanic(&self, mechanic: &Mechanic) -> Option<&MechanicInfo> {
        self.mechanics
            .iter()
            .find(|info| info.mechanic == *mechanic)
    }

    /// The bit of `mechanic`, if a rule of the game's own has declared it.
    #[inline]
    pub fn bit_of(&self, mechanic: OwnMechanic) -> Option<MechanicBits> {
        let mut own = self
            .mechanics
            .iter()
            .rev()
            .take_while(|info| !info.is_standard);
        Some(own.find(|info| info.hash == mechanic.hash)?.bits)
    }

    /// The bits that stand for `mechanics` in this game.
    #[inline]
    pub fn bits_of(&self, mechanics: &Mechanics) -> MechanicBits {
        if !self.has_own_rules {
            return mechanics.standard_bits();
        }
        let declared = mechanics
            .iter()
            .filter_map(|mechanic| self.mechanic(&mechanic));
        declared.map(|info| info.bits).collect()
    }

    /// The mechanics that `bits` stand for.
    #[inline]
    pub fn mechanics_in(&self, bits: MechanicBits) -> Mechanics {
        if !self.has_own_rules {
            return Mechanics::standard(bits);
        }
        let members = self
            .mechanics
            .iter()
            .filter(|info| info.bits.intersects(bits));
        members.map(|info| info.mechanic.clone()).collect()
    }

    /// What a blow makes of pieces of these kinds, whichever is nearer.
    #[inline]
    pub fn product(&self, one: Kind, other: Kind) -> Option<Kind> {
        let fits = |&&[a, b, _]: &&[Kind; 3]| (a, b) == (one, other) || (b, a) == (one, other);
        let &[_, _, product] = self.recipes.iter().find(fits)?;
        Some(product)
    }

    /// The codes that the variable in that place can have.
    #[inline]
    pub fn range(&self, place: usize) -> RangeInclusive<i32> {
        match self.variables[place].domain {
            Domain::Flag => 0..=1,
            Domain::Numbers(low, high) => low..=high,
            Domain::Words(words) => 0..=words.len() as i32 - 1,
        }
    }

    /// The value that `code` stands for in the variable in that place.
    pub fn value(&self, place: usize, code: i32) -> Value {
        self.variables[place].value(code)
    }

    /// The code of the variable in that place among `values`, if it is there and can be that.
    pub fn code(&self, place: usize, values: &Values) -> Option<i32> {
        let code = self.variables[place].code_in(values)?;
        self.range(place).contains(&code).then_some(code)
    }

    /// The glyph and the look of `thing`, if its kind is declared with any.
    pub fn sign(&self, thing: &Thing) -> Option<&Sign> {
        let signs = &self.kind(thing.kind)?.signs;
        let fits = |sign: &&Sign| {
            sign.values
                .iter()
                .all(|(name, value)| thing.values.get(name) == Some(value))
        };
        let closest = signs
            .iter()
            .filter(fits)
            .min_by_key(|sign| Reverse(sign.values.len()));
        closest.or(signs.first())
    }

    /// How `thing` is drawn, if its kind is declared with a look.
    pub fn look(&self, thing: &Thing) -> Option<Look> {
        let worked_out = self.kind(thing.kind)?.look.map(|look| look(thing));
        worked_out.or_else(|| Some(self.sign(thing)?.look))
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new("")
    }
}

/// Catalogs are compared by the game's name alone.
impl PartialEq for Catalog {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
    }
}

impl Eq for Catalog {}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Catalog").field(&self.game).finish()
    }
}
