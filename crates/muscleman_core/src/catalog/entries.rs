//! What a catalog says of one kind, mechanic, topic or rule.

use crate::{Item, Kind, Mechanic, MechanicBits, Tags, Thing, Values};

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
    pub(super) hash: u64,
    pub(super) bits: MechanicBits,
}

/// How a thing of a game's own kind is drawn: a colour, a small pixel sprite and an optional label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("sprite", "appearance", "color"))]
pub struct Look {
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// See [`Look::new`].
    pub pixels: &'static str,
    /// The label in UTF-8, padded with zeros. It is held inline so that a look can be a constant,
    /// or be computed.
    label: [u8; Look::LABEL_BYTES],
}

impl Look {
    /// Room for six letters of any script, which is the most that a window shows.
    const LABEL_BYTES: usize = 24;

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
            label: [0; Self::LABEL_BYTES],
        }
    }

    /// This look with a word or a number written on it. A window shows up to six letters, and a
    /// terminal two.
    #[must_use]
    pub const fn with_label(mut self, label: &str) -> Self {
        let (bytes, mut place) = (label.as_bytes(), 0);
        while place < Self::LABEL_BYTES {
            self.label[place] = if place < bytes.len() { bytes[place] } else { 0 };
            place += 1;
        }
        self
    }

    /// The label, which is empty unless one was set.
    pub fn label(&self) -> &str {
        let whole_letters = self
            .label
            .utf8_chunks()
            .next()
            .map_or("", |chunk| chunk.valid());
        whole_letters.trim_end_matches('\0')
    }
}

/// What a rule says that it never does. The solver prunes only as far as the promises of all a
/// game's rules allow. A step in which a rule breaks one fails, in play as in a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Promises(u32);

bitflags::bitflags! {
    impl Promises: u32 {
        /// The rule never moves, turns, adds, removes, changes or opens anything but floor without
        /// tags. It may stop actions, set variables and press plates.
        const NO_MOVES = 1;
        /// The rule never gives a win that the built-in verdict doesn't. It may withhold one.
        const NO_WINS = 1 << 1;
        /// The rule acts only in a step that moves or changes a piece. So no walk, turn or wait
        /// changes its state or its verdict, and it stops no player who only walks.
        const IGNORES_WALKS = 1 << 2;
        /// `NO_MOVES`, `NO_WINS` and `IGNORES_WALKS`, which together let the solver prune. Unlike
        /// `all()`, this gains no promise in a later release.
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
        /// Players push pieces.
        const PUSH = 1 << 1;
        /// Players grab and carry pieces.
        const GRAB = 1 << 2;
        /// Players swing what they hold.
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
    /// The heading. If it is empty, the name of the topic's kind is used.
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
    pub arguments: String,
    /// How it is drawn.
    pub look: Look,
    pub(super) values: Values,
}

/// A declared kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KindInfo {
    /// The kind.
    pub kind: Kind,
    /// How it behaves under the built-in rules.
    pub tags: Tags,
    /// What it does, for help screens.
    pub sentence: &'static str,
    /// Its variables, in the order of a legend's arguments, as places in
    /// [`Catalog::variables`](crate::Catalog::variables).
    pub variables: Vec<usize>,
    /// The variable that things of one body agree in.
    pub body: Option<usize>,
    /// The [layer](crate::KindDeclaration::layer) that it is declared in.
    pub layer: Option<u8>,
    /// Whether any number can [share a cell](crate::KindDeclaration::stackable).
    pub is_stackable: bool,
    /// Whether its arguments are for the ECS to read, into a component, and are no variables.
    pub has_component: bool,
    /// Whether `check` leaves it out of its search for spare pieces.
    pub is_never_spare: bool,
    /// What gives each thing its look, in place of its glyph.
    pub(super) look: Option<fn(&Thing) -> Look>,
    /// Its glyphs.
    pub signs: Vec<Sign>,
}

/// A cell holds one thing of each layer, and only things of one layer are in each other's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    /// The layer of all pieces and actors.
    Occupants,
    /// A layer that kinds are [declared](crate::KindDeclaration::layer) in.
    Numbered(u8),
    /// The layer that any other kind of floor has to itself.
    OfKind(Kind),
}
