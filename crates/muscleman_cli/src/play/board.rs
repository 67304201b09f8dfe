//! The board on screen: the part of it that fits, and a legend of what is there.

use std::collections::{BTreeSet, HashMap, HashSet};

use muscleman_core::{Dir, Event, Id, Kind, Name, Picture, Pos, Size, StandardRules, Tags, Thing};
use muscleman_play::{Language, glossary};

use super::{
    look::{Badge, Look, channel_letter, declared_look, look},
    stack::{Cell, Mark},
    text::{PLAIN, Words, words, wrap},
};
use crate::captions::{self, Captions};

#[derive(Default)]
pub struct Board {
    picture: Picture,
    /// The cells that walls don't cut off from every player.
    indoors: Vec<bool>,
    channels: Vec<Name>,
    /// The [seats](muscleman_sim::Board::seats).
    players: Vec<Id>,
    /// Whether players turn in this game, as far as that has been seen.
    shows_facing: bool,
    /// The top left cell on screen.
    camera: Pos,
}

impl Board {
    pub fn new(picture: Picture) -> Self {
        let size = picture.bounds.unwrap_or(Size::new(0, 0));
        let channels: BTreeSet<_> = picture
            .things
            .iter()
            .filter_map(|thing| thing.channel.clone())
            .collect();
        Self {
            indoors: indoors(&picture, size),
            channels: channels.into_iter().collect(),
            players: picture
                .tagged(Tags::PLAYER)
                .map(|player| player.id)
                .collect(),
            shows_facing: picture.catalog.standard.contains(StandardRules::WALK)
                || (picture.tagged(Tags::PLAYER)).any(|player| player.facing != Some(Dir::Down)),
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
        self.shows_facing |= events
            .iter()
            .any(|event| matches!(event, Event::Turned { .. }));
    }

    pub fn set_seats(&mut self, seats: &[Id]) {
        self.players = seats.into();
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    pub fn player(&self, rank: usize) -> Option<&Thing> {
        match *self.players.get(rank)? {
            Id::LEVEL => self.picture.tagged(Tags::PLAYER).next(),
            player => self.picture.thing(player),
        }
    }

    /// What the signs of `things` mean, and those of the game's own that have appeared since. Each name and each look
    /// comes once.
    pub fn legend(&self, things: &[Thing], language: &Language) -> Vec<Words> {
        let (mut names, mut looks, mut entries) = (HashSet::new(), HashSet::new(), Vec::new());
        let own = (self.picture.things.iter()).filter(|thing| !thing.kind.is_built_in());
        for thing in things.iter().chain(own) {
            let look = self.look(thing, thing.pos);
            if !looks.insert((thing.kind, look.signs, look.style)) {
                continue;
            }
            let mut name = glossary::name(thing, language);
            if self.is_you(thing) {
                name = name.replacen(
                    &language.translate(&glossary::kind_name(thing.kind)),
                    &language.say("terminal-you"),
                    1,
                );
            }
            if names.insert(name.clone()) {
                let mut entry = words([(PLAIN, " "), (PLAIN, &name)]);
                entry.spans.insert(0, look.span());
                entries.push(entry);
            }
        }
        entries
    }

    fn is_you(&self, thing: &Thing) -> bool {
        thing.tags.contains(Tags::PLAYER) && self.players.len() == 1
    }

    fn badge(&self, thing: &Thing) -> Badge {
        match &thing.channel {
            Some(channel) => self.channels.binary_search(channel).ok(),
            None if self.players.len() > 1 && thing.tags.contains(Tags::PLAYER) => {
                self.players.iter().position(|&id| id == thing.id)
            }
            None => None,
        }
    }

    fn look(&self, thing: &Thing, cell: Pos) -> Look {
        declared_look(
            thing,
            &self.picture.catalog,
            self.shows_facing,
            self.badge(thing),
        )
        .unwrap_or_else(|| look(thing, cell, self.badge(thing)))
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

    /// The top left cell on screen.
    pub fn corner(&self) -> Pos {
        self.camera
    }

    /// The window's rows, with those cells marked.
    pub fn rows(&self, window: Size, marks: &[(Pos, Mark)]) -> Vec<Words> {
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
        for &(at, mark) in marks {
            if let Some(index) = place(at) {
                cells[index].mark(mark);
            }
        }
        (cells.chunks(usize::from(window.width).max(1)))
            .map(|row| row.iter().flat_map(|cell| cell.spans()).collect())
            .collect()
    }

    /// The legend of the window's cells that hold several things. Cells whose signs don't tell their
    /// contents come first, with their places.
    pub fn stack_legend(&self, window: Size, width: u16, language: &Language) -> Vec<Words> {
        let name = |thing: &Thing| match self.badge(thing).filter(|_| thing.channel.is_some()) {
            Some(channel) => format!(
                "{} {}",
                captions::name(thing, language),
                channel_letter(channel)
            ),
            None if self.is_you(thing) => language.say("terminal-you"),
            None => captions::name(thing, language),
        };
        let (mut stacks, mut meanings) = (Vec::new(), HashMap::<_, HashSet<_>>::new());
        self.for_each_cell(window, |at, stack, cell| {
            let caption = captions::describe(stack, name, language);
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
            .sentences(language)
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
                let mut cell = Cell::of(stack, at, is_held, |thing| self.look(thing, at));
                if !cell.is_complete
                    && let Some(glyph) = self.picture.glyph_of_stack(stack)
                {
                    cell.show_as(glyph, stack[0]);
                }
                visit(at, stack, cell);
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
    // Conveyors may work in rooms that no player can enter.
    let conveyors = picture.tagged(Tags::CONVEYOR).map(|thing| thing.pos);
    let mut pending: Vec<_> = picture.cells_in_play().chain(conveyors).collect();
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
