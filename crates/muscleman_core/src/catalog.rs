//! What a game's rules have declared, as plain data.

mod declare;
mod items;

use std::{
    fmt,
    ops::RangeInclusive,
    sync::{Arc, LazyLock},
};

pub use self::declare::{Declarations, KindDeclaration};
use crate::{
    Input, Item, Kind, Mechanic, MechanicBits, Mechanics, Name, Tags, Thing, Value, Values, Var,
    Variable, variable::Domain,
};

/// A name as a number, which is quick to compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameKey(u64);

impl NameKey {
    /// The key of `name`: its FNV-1a hash.
    pub const fn of(name: &str) -> Self {
        let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
        while at < name.len() {
            hash = (hash ^ name.as_bytes()[at] as u64).wrapping_mul(0x100_0000_01b3);
            at += 1;
        }
        Self(hash)
    }
}

impl Kind {
    /// The built-in kind with that key.
    pub fn built_in(key: NameKey) -> Option<&'static Self> {
        static KEYS: LazyLock<Vec<NameKey>> =
            LazyLock::new(|| Kind::BUILT_IN.iter().cloned().map(NameKey::from).collect());
        Self::BUILT_IN.get(KEYS.iter().position(|&known| known == key)?)
    }
}

impl From<Kind> for NameKey {
    #[inline]
    fn from(kind: Kind) -> Self {
        Self::of(kind.name())
    }
}

/// A kind of a game's own. Make it a `const`, and [declare](Declarations::kind) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnKind(&'static str, NameKey);

impl OwnKind {
    /// The kind that legends call `name`, a word such as `Ice`.
    pub const fn new(name: &'static str) -> Self {
        Self(name, NameKey::of(name))
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl From<OwnKind> for NameKey {
    #[inline]
    fn from(kind: OwnKind) -> Self {
        kind.1
    }
}

impl From<OwnKind> for Kind {
    fn from(kind: OwnKind) -> Self {
        Self::Custom(kind.0.into())
    }
}

/// A mechanic of a game's own. Make it a `const`, and [declare](Declarations::mechanic) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnMechanic(&'static str, NameKey);

impl OwnMechanic {
    /// The mechanic that `needs` calls `name`, a word such as `Glide`.
    pub const fn new(name: &'static str) -> Self {
        Self(name, NameKey::of(name))
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl From<OwnMechanic> for Mechanic {
    fn from(mechanic: OwnMechanic) -> Self {
        Self::from_name(mechanic.0)
    }
}

/// A declared mechanic.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MechanicInfo {
    /// The mechanic.
    pub mechanic: Mechanic,
    /// Whether a standard rule has declared it.
    pub is_standard: bool,
    /// The things that a generated level needs for it.
    pub makings: Vec<Item>,
    key: NameKey,
    bits: MechanicBits,
}

/// How a thing of a game's own is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// See [`Look::new`].
    pub pixels: &'static str,
}

impl Look {
    /// A look in `colour`, given as `0xRRGGBB`.
    ///
    /// `pixels` is a small picture that fills the cell in a window: rows between spaces, with `#`
    /// for the colour, `+` for a lighter shade, `o` for a darker one and `.` for nothing. If it is
    /// empty, the thing is a plain floor, wall or piece in that colour.
    pub const fn new(colour: u32, pixels: &'static str) -> Self {
        let [_, red, green, blue] = colour.to_be_bytes();
        Self {
            colour: [red, green, blue],
            pixels,
        }
    }
}

/// What a rule says that it never does. The solver prunes only as far as the promises of all a
/// game's rules allow. A step in which a rule breaks one fails, in play as in a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Promises(u32);

bitflags::bitflags! {
    impl Promises: u32 {
        /// It never moves, turns, adds, removes or opens anything but floor without tags. It may
        /// stop actions, set variables and press plates.
        const NO_MOVES = 1;
        /// It never gives a win that the built-in verdict doesn't. It may withhold one.
        const NO_WINS = 1 << 1;
        /// It acts only in a step that moves or changes a piece. So no walk, turn or wait changes its
        /// state or its verdict, and it stops no player who only walks.
        const IGNORES_WALKS = 1 << 2;
        /// Those three, which pruning needs. Unlike `all()`, it gains no promise in a later release.
        const PRUNABLE = 0b111;
    }
}

/// Which of the standard rules a game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StandardRules(u16);

bitflags::bitflags! {
    impl StandardRules: u16 {
        /// Players walk.
        const WALK = 1;
        /// They push pieces.
        const PUSH = 1 << 1;
        /// They grab and carry pieces.
        const GRAB = 1 << 2;
        /// They swing what they hold.
        const SWING = 1 << 3;
        /// Heavy pieces sink.
        const WATER = 1 << 4;
        /// Keys open locks.
        const LOCKS = 1 << 5;
        /// Plates work doors.
        const DOORS = 1 << 6;
        /// Conveyors move pieces.
        const CONVEYORS = 1 << 7;
        /// Patrols walk their routes.
        const PATROLS = 1 << 8;
        /// Goals and exits win.
        const GOALS = 1 << 9;
    }
}

/// A paragraph of a game's help.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Topic {
    /// Its heading. Without one, it is that of its kind.
    pub heading: &'static str,
    /// The kinds that it is about.
    pub kinds: Vec<Kind>,
    /// What it says.
    pub sentence: &'static str,
    /// Whether it is of a standard rule.
    pub is_standard: bool,
}

/// A glyph of a declared kind, for the things whose variables have these values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sign {
    /// The character in maps and pictures.
    pub glyph: char,
    /// The arguments that it stands for, as in a legend: `(Red)`, or none.
    pub arguments: &'static str,
    /// How it is drawn.
    pub look: Look,
    values: Values,
}

/// A declared kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KindInfo {
    /// Its name in legends.
    pub name: &'static str,
    /// The key of that name.
    pub key: NameKey,
    /// How it behaves under the built-in rules.
    pub tags: Tags,
    /// What it does, for help screens.
    pub sentence: &'static str,
    /// Its variables, in the order of a legend's arguments, as places in [`Catalog::variables`].
    pub variables: Vec<usize>,
    /// The variable that things of one body agree in.
    pub body: Option<usize>,
    /// Its glyphs.
    pub signs: Vec<Sign>,
}

/// All that a game's rules have declared. Readers, boards, the solver and the screens work from it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Catalog {
    /// The name that the game's levels give as their `game`. Muscleman's is empty.
    pub game: Name,
    /// The standard rules that it has.
    pub standard: StandardRules,
    /// Whether it has other rules too.
    pub has_own_rules: bool,
    /// An item of each built-in kind that it has, as a designer would paint it.
    pub built_in: Vec<Item>,
    /// Whether its levels may hold the other built-in kinds too, which then do nothing.
    pub reads_all_kinds: bool,
    /// The glyphs of cells with built-in kinds. Of several that mean the same, the first is written.
    pub glyphs: Vec<(char, Vec<Item>)>,
    /// Its own kinds.
    pub kinds: Vec<KindInfo>,
    /// Its variables. The first is [`Catalog::CONTENTS`].
    pub variables: Vec<Variable>,
    /// The places of those that belong to the level.
    pub level_variables: Vec<usize>,
    /// Its inputs but the wait, each with what it does.
    pub inputs: Vec<(Input, &'static str)>,
    /// The built-in ones among those, as bits.
    input_bits: u16,
    /// Its mechanics, the standard ones first. One whose name the game has taken is left out.
    pub mechanics: Vec<MechanicInfo>,
    /// All that its standard rules can use.
    pub standard_mechanics: MechanicBits,
    /// Two kinds that a blow combines, and what they make.
    pub recipes: Vec<[NameKey; 3]>,
    /// Its help.
    pub topics: Vec<Topic>,
    /// What all its rules promise.
    pub promises: Promises,
    /// The first declaration that was wrong.
    pub mistake: Option<String>,
}

impl Catalog {
    /// The variable of a box or a nut that holds a kind of the game's own.
    pub const CONTENTS: Var<()> = Var::new("contains", Domain::Kinds, 0);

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
            kinds: Vec::new(),
            variables: vec![*Self::CONTENTS.untyped()],
            level_variables: Vec::new(),
            inputs: Vec::new(),
            input_bits: Input::Wait.bit(),
            standard_mechanics: MechanicBits::NONE,
            mechanics: Vec::new(),
            recipes: Vec::new(),
            topics: Vec::new(),
            promises: Promises::all(),
            mistake: None,
        }
    }

    /// One of no game, for a picture that has come without its own.
    pub fn blank() -> Arc<Self> {
        static BLANK: LazyLock<Arc<Catalog>> = LazyLock::new(Arc::default);
        BLANK.clone()
    }

    /// The name that levels and saves give the game, unless it is Muscleman.
    pub fn named(&self) -> Option<&str> {
        Some(&*self.game).filter(|name| !name.is_empty())
    }

    /// Whether `input` is one of the game's. A built-in one that isn't counts as a wait. Systems may take up
    /// any custom one.
    #[inline]
    pub fn takes(&self, input: Input) -> bool {
        // Most games have them all, which saves a search a branch that can't be predicted.
        self.input_bits == Input::ALL_BITS || self.input_bits & input.bit() == input.bit()
    }

    /// Its inputs that are no moves and that no standard rule takes up, each with what it does.
    pub fn own_inputs(&self) -> impl Iterator<Item = (Input, &'static str)> {
        self.inputs
            .iter()
            .copied()
            .filter(|(input, _)| match input {
                Input::Move(_) | Input::Wait => false,
                Input::Grab | Input::Drop => !self.standard.contains(StandardRules::GRAB),
                Input::Swing(_) => !self.standard.contains(StandardRules::SWING),
                Input::Custom(_) => true,
            })
    }

    /// The letters of its custom inputs, each with what it does.
    pub fn actions(&self) -> impl Iterator<Item = (char, &'static str)> {
        self.inputs.iter().filter_map(|&(input, does)| match input {
            Input::Custom(letter) => Some((letter, does)),
            _ => None,
        })
    }

    /// Whether a level of the game may hold `kind`.
    pub fn allows(&self, kind: &Kind) -> bool {
        self.reads_all_kinds
            || self.built_in.iter().any(|item| item.kind() == *kind)
            || self.kind(NameKey::of(kind.name())).is_some()
    }

    /// The declared kind with that key.
    #[inline]
    pub fn kind(&self, key: NameKey) -> Option<&KindInfo> {
        self.kinds.iter().find(|kind| kind.key == key)
    }

    /// The tags of the kind with that key, if it is declared or built in.
    pub fn tags_of(&self, key: NameKey) -> Option<Tags> {
        match self.kind(key) {
            Some(own) => Some(own.tags),
            None => Kind::built_in(key).map(Kind::tags),
        }
    }

    /// The places of the variables that things of the kind with that key have.
    #[inline]
    pub fn variables_of(&self, key: NameKey) -> &[usize] {
        self.kind(key).map_or(&[], |kind| &kind.variables)
    }

    /// The place of `variable` in [`variables`](Self::variables).
    #[inline]
    pub fn place_of(&self, variable: &Variable) -> Option<usize> {
        self.variables.iter().position(|it| it.key == variable.key)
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
        Some(own.find(|info| info.key == mechanic.1)?.bits)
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
    pub fn product(&self, one: NameKey, other: NameKey) -> Option<NameKey> {
        let fits = |&&[a, b, _]: &&[NameKey; 3]| (a, b) == (one, other) || (b, a) == (one, other);
        Some(self.recipes.iter().find(fits)?[2])
    }

    /// The codes that the variable in that place can have.
    #[inline]
    pub fn range(&self, place: usize) -> RangeInclusive<i32> {
        match self.variables[place].domain {
            Domain::Flag => 0..=1,
            Domain::Numbers(low, high) => low..=high,
            Domain::Words(words) => 0..=words.len() as i32 - 1,
            Domain::Kinds => 0..=self.kinds.len() as i32,
        }
    }

    /// The value that `code` stands for in the variable in that place.
    pub fn value(&self, place: usize, code: i32) -> Value {
        let word = |word: Option<&str>| Value::Word(word.unwrap_or("None").into());
        match self.variables[place].domain {
            Domain::Flag => Value::Flag(code != 0),
            Domain::Numbers(..) => Value::Number(code),
            Domain::Words(words) => word(words.get(code as usize).copied()),
            Domain::Kinds => word(self.kinds.get((code - 1) as usize).map(|it| it.name)),
        }
    }

    /// The code of the variable in that place among `values`, if it is there and can be that.
    pub fn code(&self, place: usize, values: &Values) -> Option<i32> {
        let variable = &self.variables[place];
        let code = match (variable.domain, values.get(variable.name)?) {
            (Domain::Flag, &Value::Flag(flag)) => flag.into(),
            (Domain::Numbers(..), &Value::Number(number)) => number,
            (Domain::Words(words), Value::Word(word)) => {
                words.iter().position(|it| *it == &**word)? as i32
            }
            (Domain::Kinds, Value::Word(word)) => {
                self.kinds.iter().position(|it| it.name == &**word)? as i32 + 1
            }
            _ => return None,
        };
        self.range(place).contains(&code).then_some(code)
    }

    /// The glyph and the look of `thing`, if its kind is declared with any.
    pub fn sign(&self, thing: &Thing) -> Option<&Sign> {
        let signs = &self.kind(NameKey::of(thing.kind.name()))?.signs;
        let fits = |sign: &&Sign| {
            sign.values
                .iter()
                .all(|(name, it)| thing.values.get(name) == Some(it))
        };
        signs.iter().find(fits).or(signs.first())
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new("")
    }
}

/// By the game's name.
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
