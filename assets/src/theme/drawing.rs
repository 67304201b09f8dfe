//! One entry of a theme's `sprites` or `floor`.

use muscleman_core::{Catalog, Dir, Kind, Name, Tags, Thing, Value};
use serde::Deserialize;

/// An entry of a theme: the part of an image that draws a thing or the floor, and the conditions
/// for using it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawing {
    #[serde(default)]
    kind: String,
    #[serde(default)]
    when: Vec<String>,
    /// The image's file. If the entry names none, this is the theme's `sheet`.
    #[serde(default)]
    pub image: String,
    /// The column and the row of the first tile. Without them, the whole image is drawn.
    at: Option<(u16, u16)>,
    /// How many tiles its animation has, from left to right.
    #[serde(default = "one")]
    frames: u16,
    /// Whether it has a tile for each of the sixteen ways in which a wall has walls beside it.
    #[serde(default)]
    autotile: bool,
    /// `kind` and `when`, as [`Self::resolve`] has parsed them.
    #[serde(skip)]
    subject: Option<(Kind, Vec<Condition>)>,
}

/// A wall has a tile for each combination of walls on its four sides.
const AUTOTILE_VARIANTS: u32 = 16;

fn one() -> u16 {
    1
}

/// What the choice of a thing's drawing depends on, beside the thing itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Situation {
    /// How many frames of animation have passed.
    pub frame: u32,
    /// Whether the thing is in mid-step.
    pub is_moving: bool,
    /// Whether there is a goal in the thing's cell.
    pub is_on_goal: bool,
    /// Whether the level is won.
    pub is_won: bool,
    /// Whether the level is lost.
    pub is_lost: bool,
    /// Whether there is a wall above the thing, to its right, below it and to its left.
    pub walls: [bool; 4],
}

#[derive(Clone, Debug)]
enum Condition {
    Facing(Dir),
    Channel(String),
    Variable(Name, Value),
    State(fn(&Thing, &Situation) -> bool),
}

const STATES: [(&str, fn(&Thing, &Situation) -> bool); 7] = [
    ("moving", |_, situation| situation.is_moving),
    ("on_goal", |_, situation| situation.is_on_goal),
    ("won", |_, situation| situation.is_won),
    ("lost", |_, situation| situation.is_lost),
    ("open", |thing, _| thing.is_open() == Some(true)),
    ("pressed", |thing, _| thing.tags.contains(Tags::PRESSED)),
    ("holding", |thing, _| thing.holding.is_some()),
];

impl Condition {
    fn read(text: &str, kind: Kind, catalog: &Catalog) -> Result<Self, String> {
        let is = |name: &str| name.eq_ignore_ascii_case(text.trim());
        match text
            .split_once('=')
            .map(|(name, value)| (name.trim(), value.trim()))
        {
            Some(("channel", channel)) => Ok(Self::Channel(channel.into())),
            Some((name, value)) => {
                let (name, value) = catalog.read_value(catalog.variables_of(kind), name, value)?;
                Ok(Self::Variable(name, value))
            }
            None if let Some(dir) = Dir::ALL.into_iter().find(|dir| is(&format!("{dir:?}"))) => {
                Ok(Self::Facing(dir))
            }
            None if let Some((_, holds)) = STATES.into_iter().find(|(name, _)| is(name)) => {
                Ok(Self::State(holds))
            }
            None => Err(format!(
                "{text:?} is no condition; there are Up, Down, Left, Right, {}, channel=NAME and VARIABLE=VALUE",
                STATES.map(|(name, _)| name).join(", ")
            )),
        }
    }

    fn holds(&self, thing: &Thing, situation: &Situation) -> bool {
        match self {
            Self::Facing(dir) => thing.facing == Some(*dir),
            Self::Channel(channel) => thing.channel.as_deref() == Some(channel),
            Self::Variable(name, value) => thing.values.get(name) == Some(value),
            Self::State(holds) => holds(thing, situation),
        }
    }
}

impl Drawing {
    /// The kind that the drawing is for, or `None` for the floor.
    pub fn kind(&self) -> Option<Kind> {
        self.subject.as_ref().map(|&(kind, _)| kind)
    }

    /// Whether the drawing is for the kind of `thing`, and all its conditions hold.
    pub fn suits(&self, thing: &Thing, situation: &Situation) -> bool {
        self.subject.as_ref().is_some_and(|(kind, conditions)| {
            *kind == thing.kind
                && conditions
                    .iter()
                    .all(|condition| condition.holds(thing, situation))
        })
    }

    /// Whether the drawing has several frames.
    pub fn is_animated(&self) -> bool {
        self.frames > 1
    }

    /// The column and the row of the tile to show, or `None` if the whole image is drawn.
    pub fn tile(&self, situation: &Situation) -> Option<[u32; 2]> {
        let (column, row) = self.at?;
        let sides = (0..4).filter(|&side| self.autotile && situation.walls[side]);
        let variant: u32 = sides.map(|side| 1 << side).sum();
        Some([
            u32::from(column) + variant + situation.frame % u32::from(self.frames),
            row.into(),
        ])
    }

    /// The columns and the rows of tiles that its image has to have.
    pub(super) fn extent(&self) -> [u32; 2] {
        let count = if self.autotile {
            AUTOTILE_VARIANTS
        } else {
            self.frames.into()
        };
        self.at.map_or([0, 0], |(column, row)| {
            [u32::from(column) + count, u32::from(row) + 1]
        })
    }

    /// Checks the drawing, and parses its kind and conditions by `catalog`, which is `None` for the
    /// floor.
    pub(super) fn resolve(
        &mut self,
        sheet: Option<&str>,
        catalog: Option<&Catalog>,
    ) -> Result<(), String> {
        if self.image.is_empty() {
            self.image = sheet
                .ok_or("it has no `image`, and the theme has no `sheet`")?
                .into();
        }
        match catalog {
            Some(catalog) => {
                let kind = self.find_kind(catalog)?;
                let conditions = self
                    .when
                    .iter()
                    .map(|text| Condition::read(text, kind, catalog));
                self.subject = Some((kind, conditions.collect::<Result<_, _>>()?));
            }
            None if self.kind.is_empty() && self.when.is_empty() => {}
            None => return Err("the floor has no `kind` and no `when`".into()),
        }
        Err(match () {
            () if self.frames == 0 => "`frames` is at least 1",
            () if self.at.is_none() && (self.is_animated() || self.autotile) => {
                "`at` has to give the column and the row of its first tile"
            }
            () if self.autotile && (self.kind() != Some(Kind::Wall) || self.is_animated()) => {
                "only walls of one frame have `autotile`"
            }
            () => return Ok(()),
        }
        .into())
    }

    fn find_kind(&self, catalog: &Catalog) -> Result<Kind, String> {
        let own = catalog.kinds.iter().map(|own| own.kind);
        let mut kinds = Vec::from_iter(own.chain(catalog.built_in.iter().map(|item| item.kind())));
        kinds.dedup();
        let names = Vec::from_iter(kinds.iter().map(|kind| kind.name()));
        match names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(&self.kind))
        {
            Some(place) => Ok(kinds[place]),
            None if self.kind.is_empty() => Err("it has no `kind`".into()),
            None => Err(format!(
                "the game has no kind {:?}; it has {}",
                self.kind,
                names.join(", ")
            )),
        }
    }
}
