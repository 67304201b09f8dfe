//! How each thing is drawn, in two columns.

use muscleman_core::{Catalog, Dir, Id, Kind, Pos, Tags, Thing};
use ratatui::prelude::*;

use super::text::{self, BLACK, PLAIN, WHITE};

// Colours are indices into the 256-colour palette.
const FLOOR: u8 = 235;
const CHANNELS: [u8; 6] = [177, 80, 209, 149, 111, 218];
const PLAYERS: [u8; 4] = [203, 45, 213, 155];
/// Lines to the sides on which a thing is joined, by a bit for each of up, down, left and right.
const JOINS: [char; 16] = [
    ' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼',
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub signs: [char; 2],
    pub style: Style,
}

impl Look {
    pub const FLOOR: Self = Self::new([' ', '·'], text::solid(239, FLOOR));
    pub const OUTSIDE: Self = Self::new([' ', ' '], PLAIN);

    pub const fn new(signs: [char; 2], style: Style) -> Self {
        Self { signs, style }
    }

    pub fn span(self) -> Span<'static> {
        Span::styled(String::from_iter(self.signs), self.style)
    }
}

/// The letter of the channel with that place among the level's.
pub fn channel_letter(index: usize) -> char {
    (b'a' + (index % 26) as u8) as char
}

/// What tells a thing from others of its kind: its channel's place among the level's channels, or
/// a player's rank if there are several.
pub type Badge = Option<usize>;

/// The look of `thing` in `cell`.
pub fn look(thing: &Thing, cell: Pos, badge: Badge) -> Look {
    let on_floor = |ink| text::solid(ink, FLOOR).bold();
    let solid = |ink, paper| text::solid(ink, paper).bold();
    let index = badge.unwrap_or(0);
    let (channel, letter) = (CHANNELS[index % CHANNELS.len()], channel_letter(index));
    let facing = thing.facing.unwrap_or(Dir::Down);
    let inside = thing
        .contains
        .map(|kind| Thing::new(Id::LEVEL, &kind.into(), cell).glyph());

    let (signs, style) = match thing.kind {
        Kind::Player => {
            let digit = badge.and_then(|rank| char::from_digit(u32::try_from(rank + 1).ok()?, 10));
            let colour = PLAYERS[index % PLAYERS.len()];
            (actor(digit.unwrap_or('@'), facing), solid(BLACK, colour))
        }
        Kind::Patrol => (actor('&', facing), solid(WHITE, 91)),
        Kind::Wall => (['█', '█'], text::solid(60, 60)),
        Kind::WeakWall => (['▒', '▒'], text::solid(138, FLOOR)),
        Kind::Box => inside.map_or((['[', ']'], solid(94, 179)), |glyph| {
            (['[', glyph], solid(52, 179))
        }),
        Kind::Nut => (['(', inside.unwrap_or(')')], solid(223, 94)),
        Kind::HeavyBox => (['H', 'H'], solid(236, 249)),
        Kind::BigCrate => (crate_signs(thing, cell), solid(223, 130)),
        Kind::Hammer => (['T', '-'], on_floor(255)),
        Kind::KeyHalf => (['k', ' '], on_floor(222)),
        Kind::Key => (['K', '='], on_floor(220)),
        Kind::LockedDoor => (['L', 'L'], solid(58, 220)),
        Kind::Water => (['~', '~'], text::solid(75, 25)),
        Kind::Bridge => (['=', '='], text::solid(250, 240)),
        Kind::Goal => (['<', '>'], solid(120, 22)),
        Kind::Exit => (['E', 'X'], solid(WHITE, 29)),
        Kind::Plate => (['_', letter], on_floor(channel)),
        Kind::Door | Kind::LatchDoor if !thing.tags.is_hard() => (['/', letter], on_floor(channel)),
        Kind::Door => (['D', letter], solid(BLACK, channel)),
        Kind::LatchDoor => (['J', letter], solid(BLACK, channel)),
        Kind::Conveyor => ([arrow(facing); 2], text::solid(116, 238)),
        _ if thing.tags.contains(Tags::PUSHABLE) => (['?', '?'], solid(BLACK, 250)),
        _ => (['?', '?'], on_floor(250)),
    };
    Look::new(signs, style)
}

/// The look of a thing, if its `game` has declared one: the glyph or the label, and what it is joined to.
pub fn declared_look(
    thing: &Thing,
    game: &Catalog,
    shows_facing: bool,
    badge: Badge,
) -> Option<Look> {
    let (look, glyph) = (
        game.look(thing)?,
        game.sign(thing).map_or('?', |sign| sign.glyph),
    );
    let colour = nearest_in_palette(look.colour);
    let mut label = look.label().chars();
    let first = narrow(label.next().unwrap_or(glyph));
    let joins = thing
        .joined_sides()
        .map(|side| 1 << side as usize)
        .sum::<usize>();
    let signs = match (
        thing.facing.filter(|_| thing.tags.contains(Tags::PLAYER)),
        label.next(),
    ) {
        (Some(facing), _) if shows_facing => actor(first, facing),
        (Some(_), _) => [first, '@'],
        _ if joins > 0 => [first, JOINS[joins]],
        (_, Some(second)) => [first, narrow(second)],
        _ if let Some(channel) = badge.filter(|_| thing.channel.is_some()) => {
            [first, channel_letter(channel)]
        }
        _ if look.label().is_empty() => [first; 2],
        _ => [first, ' '],
    };
    let has_layer = game.kind(thing.kind).is_some_and(|own| own.layer.is_some());
    Some(
        match thing.tags.is_occupant() || !thing.tags.has_footing() || has_layer {
            true => Look::new(signs, text::solid(BLACK, colour).bold()),
            false => Look::new(signs, text::solid(colour, FLOOR).bold()),
        },
    )
}

/// The index of a colour near `rgb` in the palette's cube of 6 × 6 × 6 colours.
fn nearest_in_palette(rgb: [u8; 3]) -> u8 {
    const CUBE_START: u8 = 16;
    // Each component has the levels 0, 95, 135, 175, 215 and 255.
    let [red, green, blue] = rgb.map(|component| component.saturating_sub(35) / 40);
    CUBE_START + 36 * red + 6 * green + blue
}

/// `sign` if it takes one column, and else `?`.
pub fn narrow(sign: char) -> char {
    match unicode_width::UnicodeWidthChar::width(sign) {
        Some(1) => sign,
        _ => '?',
    }
}

pub fn arrow(dir: Dir) -> char {
    match dir {
        Dir::Up => '↑',
        Dir::Down => '↓',
        Dir::Left => '←',
        Dir::Right => '→',
    }
}

fn actor(body: char, facing: Dir) -> [char; 2] {
    match facing {
        Dir::Left => [arrow(facing), body],
        _ => [body, arrow(facing)],
    }
}

/// An outline, so that two crates side by side don't run together.
fn crate_signs(thing: &Thing, cell: Pos) -> [char; 2] {
    let Pos { x, y } = cell - thing.pos;
    let (last_x, last_y) = (
        i32::from(thing.size.width) - 1,
        i32::from(thing.size.height) - 1,
    );
    let [left, middle, right] = match (y == 0, y == last_y) {
        // `[]` is a box.
        (true, true) if last_x == 0 => ['{', ' ', '}'],
        (true, true) => ['[', '─', ']'],
        (true, false) => ['┌', '─', '┐'],
        (false, false) => ['│', ' ', '│'],
        (false, true) => ['└', '─', '┘'],
    };
    [
        if x == 0 { left } else { middle },
        if x == last_x { right } else { middle },
    ]
}
