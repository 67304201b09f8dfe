//! The board on screen: the part of it that fits, and a legend of what is there.

use std::collections::{BTreeSet, HashSet};

use muscleman_core::{Dir, Event, Id, Kind, Name, Picture, Pos, Size, Tags, Thing};
use muscleman_play::glossary;
use ratatui::style::Color;

use super::{
    look::{Badge, Look, arrow, declared_look, look},
    text::{PLAIN, Words, solid, words},
};

const HELD: u8 = 229;
const ON_GOAL: u8 = 77;

#[derive(Default)]
pub struct Board {
    picture: Picture,
    /// The cells that walls don't cut off from every player.
    indoors: Vec<bool>,
    channels: Vec<Name>,
    /// In order of rank.
    players: Vec<Id>,
    /// The top left cell on screen.
    camera: Pos,
}

impl Board {
    pub fn new(picture: Picture) -> Self {
        let size = picture.bounds.unwrap_or(Size::new(0, 0));
        let channels: BTreeSet<_> = picture
            .things
            .iter()
            .filter_map(|t| t.channel.clone())
            .collect();
        Self {
            indoors: indoors(&picture, size),
            channels: channels.into_iter().collect(),
            players: picture
                .tagged(Tags::PLAYER)
                .map(|player| player.id)
                .collect(),
            camera: Pos::default(),
            picture,
        }
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn size(&self) -> Size {
        self.picture.bounds.unwrap_or(Size::new(0, 0))
    }

    pub fn apply(&mut self, events: &[Event]) {
        events.iter().for_each(|event| self.picture.apply(event));
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    pub fn player(&self, rank: usize) -> Option<&Thing> {
        self.picture.thing(*self.players.get(rank)?)
    }

    /// What the signs of `things` mean, each name once.
    pub fn legend(&self, things: &[Thing]) -> impl Iterator<Item = Words> {
        let mut names = HashSet::new();
        things.iter().filter_map(move |thing| {
            let is_you = thing.tags.contains(Tags::PLAYER) && self.players.len() == 1;
            let name = if is_you {
                "you".into()
            } else {
                glossary::name(thing)
            };
            let mut entry = words([(PLAIN, " "), (PLAIN, &name)]);
            entry.spans.insert(0, self.look(thing, thing.pos).span());
            names.insert(name).then_some(entry)
        })
    }

    fn look(&self, thing: &Thing, cell: Pos) -> Look {
        let badge: Badge = match &thing.channel {
            Some(channel) => self.channels.binary_search(channel).ok(),
            None if self.players.len() > 1 => self.players.binary_search(&thing.id).ok(),
            None => None,
        };
        self.picture.sign(thing).map_or_else(
            || look(thing, cell, badge),
            |sign| declared_look(thing, sign),
        )
    }

    /// Scrolls a window of that size as little as keeps `focus` well inside it.
    pub fn follow(&mut self, focus: Pos, window: Size) {
        let scroll = |start: i32, focus: i32, seen: u16, all: u16| {
            let (seen, margin) = (i32::from(seen), i32::from(seen) / 3);
            let start = start.min(focus - margin).max(focus + margin + 1 - seen);
            start.min(i32::from(all) - seen).max(0)
        };
        self.camera = Pos::new(
            scroll(self.camera.x, focus.x, window.width, self.size().width),
            scroll(self.camera.y, focus.y, window.height, self.size().height),
        );
    }

    /// The ways in which the board goes on beyond the window.
    pub fn hidden(&self, window: Size) -> impl Iterator<Item = Dir> + use<> {
        let end = self.camera + Pos::new(window.width.into(), window.height.into());
        let (right, below) = (
            end.x < self.size().width.into(),
            end.y < self.size().height.into(),
        );
        let beyond = [self.camera.y > 0, below, self.camera.x > 0, right];
        (Dir::ALL.into_iter().zip(beyond)).filter_map(|(dir, hidden)| hidden.then_some(dir))
    }

    /// The window's rows. `flashes` are cells to light up, each with its colour.
    pub fn rows(&self, window: Size, flashes: &[(Pos, u8)]) -> Vec<Words> {
        let place = |cell: Pos| window.index_of(cell - self.camera);
        let mut cells: Vec<Option<&Thing>> = vec![None; window.area()];
        let mut terrain = vec![Tags::empty(); window.area()];
        let mut belts = vec![None; window.area()];
        let marks: Vec<_> = self.picture.marks_as_things().collect();
        for thing in self.picture.things.iter().chain(&marks) {
            for index in thing.cells().filter_map(place) {
                if cells[index].is_none_or(|other| other.layer() < thing.layer()) {
                    cells[index] = Some(thing);
                }
                if !thing.tags.is_occupant() {
                    terrain[index] |= thing.tags;
                    belts[index] = belts[index].or(thing.facing);
                }
            }
        }
        let players = self.players.iter().filter_map(|&id| self.picture.thing(id));
        let held: HashSet<_> = players.filter_map(|player| player.holding).collect();

        let mut looks: Vec<_> = (window.cells(self.camera).zip(cells).zip(terrain).zip(belts))
            .map(|(((cell, thing), terrain), belt)| match thing {
                Some(thing) if thing.tags.is_occupant() => {
                    let look = match (self.look(thing, cell), self.picture.sign(thing)) {
                        // Its colour may matter, so what it hides only underlines it.
                        (look, Some(_)) if terrain.intersects(Tags::GOAL | Tags::EXIT) => {
                            Look::new([look.signs[0], '*'], look.style.underlined())
                        }
                        (look, _) => standing_on(look, thing, terrain),
                    };
                    if held.contains(&thing.id) {
                        in_hand(look, terrain)
                    } else {
                        riding(look, thing, belt)
                    }
                }
                Some(thing) => self.look(thing, cell),
                None if self
                    .size()
                    .index_of(cell)
                    .is_some_and(|at| self.indoors[at]) =>
                {
                    Look::FLOOR
                }
                None => Look::OUTSIDE,
            })
            .collect();
        for &(cell, colour) in flashes {
            if let Some(index) = place(cell) {
                looks[index].style = solid(colour, colour);
            }
        }
        (looks.chunks(usize::from(window.width).max(1)))
            .map(|row| row.iter().map(|look| look.span()).collect())
            .collect()
    }
}

/// Lets the terrain that an occupant hides show through.
fn standing_on(mut look: Look, thing: &Thing, terrain: Tags) -> Look {
    let is_piece = thing.tags.contains(Tags::PUSHABLE);
    let paper = match terrain {
        tags if is_piece && tags.contains(Tags::GOAL) => {
            if look.signs == ['[', ']'] {
                look.signs = ['*', '*'];
            }
            ON_GOAL
        }
        tags if is_piece && !tags.has_footing() && tags.contains(Tags::WATER) => 74,
        tags if is_piece && tags.contains(Tags::WALL_WEAK) => 138,
        tags if tags.intersects(Tags::GOAL | Tags::EXIT | Tags::PLATE) => {
            look.style.fg = Some(Color::Indexed(if is_piece { 90 } else { 22 }));
            match look.style.bg {
                Some(Color::Indexed(paper)) if !is_piece => paper,
                _ => 183,
            }
        }
        _ => return look,
    };
    let ink = match look.style.fg {
        Some(Color::Indexed(dark @ ..100)) => dark,
        _ => 16,
    };
    Look::new(look.signs, solid(ink, paper).bold().underlined())
}

/// Shows which way the conveyor under a piece goes, where the piece has a sign to spare.
fn riding(mut look: Look, thing: &Thing, belt: Option<Dir>) -> Look {
    let is_plain = thing.contains.is_none() && thing.size == Size::ONE;
    if let Some(dir) = belt.filter(|_| is_plain && thing.tags.contains(Tags::PUSHABLE)) {
        look.signs[1] = arrow(dir);
    }
    look
}

fn in_hand(look: Look, terrain: Tags) -> Look {
    let signs = if look.signs == ['[', ']'] {
        ['{', '}']
    } else {
        look.signs
    };
    let paper = if terrain.contains(Tags::GOAL) {
        157
    } else {
        HELD
    };
    Look::new(signs, solid(16, paper).bold().reversed())
}

fn indoors(picture: &Picture, size: Size) -> Vec<bool> {
    let mut reached = vec![false; size.area()];
    let walls = picture
        .things
        .iter()
        .filter(|thing| thing.kind == Kind::Wall);
    (walls.filter_map(|wall| size.index_of(wall.pos))).for_each(|index| reached[index] = true);
    // Patrols and conveyors may work in rooms that no player can enter.
    let movers = Tags::PLAYER | Tags::PATROL | Tags::CONVEYOR;
    let things = picture
        .things
        .iter()
        .filter(|thing| thing.tags.intersects(movers));
    let mut pending: Vec<_> = things.map(|thing| thing.pos).collect();
    while let Some(cell) = pending.pop() {
        if size
            .index_of(cell)
            .is_some_and(|at| !std::mem::replace(&mut reached[at], true))
        {
            pending.extend(Dir::ALL.map(|dir| cell + dir));
        }
    }
    reached
}
