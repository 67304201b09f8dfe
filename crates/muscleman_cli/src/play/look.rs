//! How each thing is drawn, in two columns, and what the legend calls it.

use muscleman_core::{Content, Dir, Kind, Pos, Tags, Thing};

use super::text::{Line, Style};

const FLOOR: u8 = 235;
const CHANNELS: [u8; 6] = [177, 80, 209, 149, 111, 218];
const PLAYERS: [u8; 4] = [203, 45, 213, 155];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Look {
    pub signs: [char; 2],
    pub style: Style,
}

impl Look {
    pub const FLOOR: Self = Self::new([' ', '·'], Style::ink(239).on(FLOOR));
    pub const OUTSIDE: Self = Self::new([' ', ' '], Style::PLAIN);

    pub const fn new(signs: [char; 2], style: Style) -> Self {
        Self { signs, style }
    }

    pub fn after(self, line: Line) -> Line {
        line.with(self.style, &String::from_iter(self.signs))
    }
}

/// What tells a thing from others of its kind: its channel's place among the level's channels, or
/// a player's rank if there are several.
pub type Badge = Option<usize>;

/// The look of `thing` in `cell`, and its name.
pub fn look(thing: &Thing, cell: Pos, badge: Badge) -> (Look, &'static str) {
    let on_floor = |ink| Style::ink(ink).on(FLOOR).bold();
    let solid = |ink, paper| Style::ink(ink).on(paper).bold();
    let index = badge.unwrap_or(0);
    let (channel, letter) = (
        CHANNELS[index % CHANNELS.len()],
        (b'a' + (index % 26) as u8) as char,
    );
    let facing = thing.facing.unwrap_or(Dir::Down);

    let (signs, style, name) = match (&thing.kind, thing.contains) {
        (Kind::Player, _) => {
            let digit = badge.and_then(|rank| char::from_digit(u32::try_from(rank + 1).ok()?, 10));
            let name = if badge.is_some() { "player" } else { "you" };
            (
                actor(digit.unwrap_or('@'), facing),
                solid(16, PLAYERS[index % PLAYERS.len()]),
                name,
            )
        }
        (Kind::Patrol, _) => (actor('&', facing), solid(231, 91), "patrol"),
        (Kind::Wall, _) => (['█', '█'], Style::ink(60).on(60), "wall"),
        (Kind::WeakWall, _) => (['▒', '▒'], Style::ink(138).on(FLOOR), "rubble"),
        (Kind::Box, None) => (['[', ']'], solid(94, 179), "box"),
        (Kind::Box, Some(inside)) => (['[', sign(inside)], solid(52, 179), in_box(inside)),
        (Kind::Nut, None) => (['(', ')'], solid(223, 94), "nut"),
        (Kind::Nut, Some(inside)) => (['(', sign(inside)], solid(223, 94), in_nut(inside)),
        (Kind::HeavyBox, _) => (['H', 'H'], solid(236, 249), "heavy box"),
        (Kind::BigCrate, _) => (crate_signs(thing, cell), solid(223, 130), "big crate"),
        (Kind::Hammer, _) => (['T', '-'], on_floor(255), "hammer"),
        (Kind::KeyHalf, _) => (['k', ' '], on_floor(222), "half a key"),
        (Kind::Key, _) => (['K', '='], on_floor(220), "key"),
        (Kind::LockedDoor, _) => (['L', 'L'], solid(58, 220), "locked door"),
        (Kind::Water, _) => (['~', '~'], Style::ink(75).on(25), "water"),
        (Kind::Bridge, _) => (['=', '='], Style::ink(250).on(240), "bridge"),
        (Kind::Goal, _) => (['<', '>'], solid(120, 22), "goal"),
        (Kind::Exit, _) => (['E', 'X'], solid(231, 29), "exit"),
        (Kind::Plate, _) => (['_', letter], on_floor(channel), "plate"),
        (Kind::Door | Kind::LatchDoor, _) if !thing.tags.is_hard() => {
            (['/', letter], on_floor(channel), "open door")
        }
        (Kind::Door, _) => (['D', letter], solid(16, channel), "door"),
        (Kind::LatchDoor, _) => (['J', letter], solid(16, channel), "latch door"),
        (Kind::Conveyor, _) => ([arrow(facing); 2], Style::ink(116).on(238), "conveyor"),
        _ if thing.tags.contains(Tags::PUSHABLE) => (['?', '?'], solid(16, 250), "other piece"),
        _ => (['?', '?'], on_floor(250), "something else"),
    };
    (Look::new(signs, style), name)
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

fn sign(content: Content) -> char {
    match content {
        Content::HeavyBox => 'H',
        Content::Hammer => 'T',
        Content::KeyHalf => 'k',
        Content::Key => 'K',
        _ => '?',
    }
}

fn in_box(content: Content) -> &'static str {
    match content {
        Content::HeavyBox => "box with a heavy box",
        Content::Hammer => "box with a hammer",
        Content::KeyHalf => "box with half a key",
        Content::Key => "box with a key",
        _ => "full box",
    }
}

fn in_nut(content: Content) -> &'static str {
    match content {
        Content::HeavyBox => "nut with a heavy box",
        Content::Hammer => "nut with a hammer",
        Content::KeyHalf => "nut with half a key",
        Content::Key => "nut with a key",
        _ => "full nut",
    }
}
