//! The board on screen: the part of it that fits, and a legend of what is there.

use std::collections::{BTreeSet, HashMap, HashSet};

use muscleman_core::{Dir, Event, Id, Kind, Name, Picture, Pos, Size, Tags, Thing};
use muscleman_play::glossary;

use super::{
    look::{Badge, Look, channel_letter, declared_look, look},
    stack::Cell,
    text::{PLAIN, Words, words, wrap},
};
use crate::captions::{self, Captions};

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
            let name = if self.is_you(thing) {
                "you".into()
            } else {
                glossary::name(thing)
            };
            let mut entry = words([(PLAIN, " "), (PLAIN, &name)]);
            entry.spans.insert(0, self.look(thing, thing.pos).span());
            names.insert(name).then_some(entry)
        })
    }

    fn is_you(&self, thing: &Thing) -> bool {
        thing.tags.contains(Tags::PLAYER) && self.players.len() == 1
    }

    fn badge(&self, thing: &Thing) -> Badge {
        match &thing.channel {
            Some(channel) => self.channels.binary_search(channel).ok(),
            None if self.players.len() > 1 => self.players.binary_search(&thing.id).ok(),
            None => None,
        }
    }

    fn look(&self, thing: &Thing, cell: Pos) -> Look {
        self.picture.sign(thing).map_or_else(
            || look(thing, cell, self.badge(thing)),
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
        let place = |at: Pos| window.index_of(at - self.camera);
        let bare = |at| match self.size().index_of(at) {
            Some(index) if self.indoors[index] => Look::FLOOR.into(),
            _ => Look::OUTSIDE.into(),
        };
        let mut cells: Vec<Cell> = window.cells(self.camera).map(bare).collect();
        self.for_each_cell(window, |at, _, cell| {
            if let Some(index) = place(at) {
                cells[index] = cell;
            }
        });
        for &(at, colour) in flashes {
            if let Some(index) = place(at) {
                cells[index].light_up(colour);
            }
        }
        (cells.chunks(usize::from(window.width).max(1)))
            .map(|row| row.iter().flat_map(|cell| cell.spans()).collect())
            .collect()
    }

    /// What the window's cells with several things hold. Those whose signs don't tell it come
    /// first, with their places.
    pub fn stack_legend(&self, window: Size, width: u16) -> Vec<Words> {
        let name = |thing: &Thing| match self.badge(thing).filter(|_| thing.channel.is_some()) {
            Some(channel) => format!("{} {}", captions::name(thing), channel_letter(channel)),
            None if self.is_you(thing) => "you".into(),
            None => captions::name(thing),
        };
        let (mut stacks, mut meanings) = (Vec::new(), HashMap::<_, HashSet<_>>::new());
        self.for_each_cell(window, |at, stack, cell| {
            let caption = captions::describe(stack, name);
            meanings
                .entry(cell.signs())
                .or_default()
                .insert(caption.clone());
            stacks.extend((stack.len() > 1).then_some((at, cell, caption)));
        });
        let (mut placed, mut told, mut seen) = (Captions::default(), Vec::new(), HashSet::new());
        for (at, cell, caption) in stacks {
            if !cell.is_complete || meanings[&cell.signs()].len() > 1 {
                placed.add(caption, at);
            } else if seen.insert(cell.signs()) {
                let mut entry = words([(PLAIN, " "), (PLAIN, &caption)]);
                entry.spans.splice(..0, cell.spans());
                told.push(entry);
            }
        }
        let placed = placed
            .sentences()
            .flat_map(|text| wrap(PLAIN, &text, width));
        placed.chain(told).collect()
    }

    /// Calls `visit` with each cell of the window that holds anything: its place, its stack and its look.
    fn for_each_cell(&self, window: Size, mut visit: impl FnMut(Pos, &[&Thing], Cell)) {
        let players = self.players.iter().filter_map(|&id| self.picture.thing(id));
        let held: HashSet<_> = players.filter_map(|player| player.holding).collect();
        self.picture
            .for_each_stack(self.camera, window, |at, stack| {
                let is_held = stack.iter().any(|thing| held.contains(&thing.id));
                visit(
                    at,
                    stack,
                    Cell::of(stack, at, is_held, |thing| self.look(thing, at)),
                );
            });
    }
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

#[cfg(test)]
mod tests;
