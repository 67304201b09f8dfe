//! How the things that share a cell share its two columns.

use muscleman_core::{Kind, Pos, Tags, Thing};
use ratatui::{style::Color, text::Span};

use super::{
    look::{Look, narrow},
    text::{BLACK, WHITE, solid},
};

// These backgrounds, from the 256-colour palette, show what an occupant hides or that it is held.
const HELD: u8 = 229;
const HELD_ON_GOAL: u8 = 157;
const ON_GOAL: u8 = 77;
const ON_WATER: u8 = 74;
const ON_RUBBLE: u8 = 138;
const ON_EXIT_OR_PLATE: u8 = 183;
const TARGET: u8 = 114;

// These inks show that an occupant is on a plate or an exit, or an actor on a goal.
const PIECE_INK: u8 = 90;
const ACTOR_INK: u8 = 22;
/// The inks in use that have a lower index are dark enough to read on those backgrounds.
const FIRST_LIGHT_INK: u8 = 100;

const GOAL_SIGN: char = '*';

/// Why a cell stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// The cell lights up for a moment, in that colour.
    Flash(u8),
    /// What is picked can go there, or a hint names it.
    Target,
    Picked,
    Cursor,
}

/// A cell as it is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    /// A look for each column, of which only that column's sign is used.
    columns: [Look; 2],
    /// Whether the signs tell all that is there.
    pub is_complete: bool,
}

impl From<Look> for Cell {
    fn from(look: Look) -> Self {
        Self {
            columns: [look; 2],
            is_complete: true,
        }
    }
}

impl Cell {
    /// Draws a `stack` of things. The topmost gives up a column to a thing that it hides, if it can
    /// spare one.
    pub fn of(stack: &[&Thing], at: Pos, is_held: bool, look_of: impl Fn(&Thing) -> Look) -> Self {
        let [top, under @ ..] = stack else {
            return Look::FLOOR.into();
        };
        let terrain = under.iter().map(|thing| thing.tags).collect();
        let (mut look, mut hidden) = (look_of(top), under.to_vec());
        // The colour of a game's own thing may matter.
        if top.tags.is_occupant() && top.kind.is_built_in() {
            look = standing_on(look, top, terrain);
        }
        let goal = hidden.iter().position(|thing| thing.kind == Kind::Goal);
        if let Some(goal) = goal.filter(|_| top.kind == Kind::Box && top.contains.is_none()) {
            look.signs = [GOAL_SIGN; 2];
            hidden.remove(goal);
        }
        if is_held {
            look = in_hand(look, terrain);
        }

        // An actor's second sign is its facing, and a container's is what it holds. A label or a join takes both too.
        let has_spare_column = !top.tags.is_actor()
            && top.contains.is_none()
            && (top.kind.is_built_in() || look.signs[0] == look.signs[1]);
        // What has to be covered or reached matters most.
        hidden.sort_by_key(|thing| !thing.tags.intersects(Tags::GOAL | Tags::EXIT));
        let Some(shown) = hidden.first().filter(|_| has_spare_column) else {
            return Self {
                is_complete: hidden.is_empty(),
                ..look.into()
            };
        };
        let mut beneath = look_of(shown);
        beneath.signs = [short_sign(shown, beneath); 2];
        if !top.tags.is_occupant() {
            look.signs = [short_sign(top, look); 2];
        } else if shown.kind == Kind::Goal && top.kind.is_built_in() {
            beneath.style = look.style;
        }
        // The right edge of a big crate is in the second column.
        let is_right_edge = top.size.width > 1 && at.x - top.pos.x + 1 == i32::from(top.size.width);
        let loses_channel = [top, shown].iter().any(|thing| thing.is_open().is_some());
        Self {
            columns: if is_right_edge {
                [beneath, look]
            } else {
                [look, beneath]
            },
            is_complete: hidden.len() == 1 && !loses_channel,
        }
    }

    pub fn signs(self) -> [char; 2] {
        [0, 1].map(|column| self.columns[column].signs[column])
    }

    pub fn spans(self) -> [Span<'static>; 2] {
        [0, 1].map(|column| {
            Span::styled(self.signs()[column].to_string(), self.columns[column].style)
        })
    }

    /// Shows the `glyph` that the game has for the whole cell, in the colours of the `top` thing.
    pub fn show_as(&mut self, glyph: char, top: &Thing) {
        let [mut look, _] = self.columns;
        let signs = look.signs.iter_mut();
        // An actor keeps the sign that it is known by.
        (signs.filter(|sign| !top.tags.is_actor() || !"@↑↓←→".contains(**sign)))
            .for_each(|sign| *sign = narrow(glyph));
        *self = look.into();
    }

    pub fn mark(&mut self, mark: Mark) {
        let is_bare = self.signs() == Look::FLOOR.signs;
        for column in &mut self.columns {
            column.style = match mark {
                Mark::Flash(colour) => solid(colour, colour),
                Mark::Target => solid(BLACK, TARGET).bold().underlined(),
                Mark::Picked => solid(BLACK, HELD).bold().reversed().underlined(),
                Mark::Cursor => solid(BLACK, WHITE).bold().reversed(),
            };
            if is_bare && mark == Mark::Target {
                column.signs = [':'; 2];
            }
        }
    }
}

/// The one sign that stands for terrain with that `look`.
fn short_sign(thing: &Thing, look: Look) -> char {
    let [first, second] = look.signs;
    match thing.kind {
        // A goal's own signs, `<>`, are those of conveyors in ASCII.
        Kind::Goal => GOAL_SIGN,
        // A plate's second sign is the letter of its channel.
        Kind::Plate => second,
        _ => first,
    }
}

/// Colours an occupant after the terrain that it hides.
fn standing_on(mut look: Look, thing: &Thing, terrain: Tags) -> Look {
    let is_piece = thing.tags.contains(Tags::PUSHABLE);
    let paper = match terrain {
        tags if is_piece && tags.contains(Tags::GOAL) => ON_GOAL,
        tags if is_piece && !tags.has_footing() && tags.contains(Tags::WATER) => ON_WATER,
        tags if is_piece && tags.contains(Tags::WALL_WEAK) => ON_RUBBLE,
        tags if tags.intersects(Tags::GOAL | Tags::EXIT | Tags::PLATE) => {
            look.style.fg = Some(Color::Indexed(if is_piece { PIECE_INK } else { ACTOR_INK }));
            match look.style.bg {
                Some(Color::Indexed(paper)) if !is_piece => paper,
                _ => ON_EXIT_OR_PLATE,
            }
        }
        _ => return look,
    };
    let ink = match look.style.fg {
        Some(Color::Indexed(dark @ ..FIRST_LIGHT_INK)) => dark,
        _ => BLACK,
    };
    Look::new(look.signs, solid(ink, paper).bold().underlined())
}

fn in_hand(look: Look, terrain: Tags) -> Look {
    let signs = if look.signs == ['[', ']'] {
        ['{', '}']
    } else {
        look.signs
    };
    let paper = if terrain.contains(Tags::GOAL) {
        HELD_ON_GOAL
    } else {
        HELD
    };
    Look::new(signs, solid(BLACK, paper).bold().reversed())
}
