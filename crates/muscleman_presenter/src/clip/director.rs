//! Decides how and when each event of a round is shown.

use bevy_platform::collections::HashMap;
use muscleman_core::{Cause, Event, Id, Picture, Pos, Tags};

use super::Clip;
use crate::{
    CELL, cell_center,
    motion::{Arc, CONTACT, Effect, Motion, Track},
};

/// Seconds for a move of one cell.
pub(crate) const STEP: f32 = 0.13;
/// Seconds for a quarter turn.
pub(super) const SWING: f32 = 0.24;
/// Seconds for what follows a move: a splash, a door, a piece that pops out.
const FOLLOW_UP: f32 = 0.16;
/// In a game without players, this many of the things that have just moved jump for joy.
const MOST_WINNERS: usize = 8;

/// Builds a [`Clip`] from the events of a round.
pub(super) struct Director<'a> {
    /// The board as the round begins.
    pub picture: &'a Picture,
    /// When the next event is shown. It never goes back, so events keep their order.
    now: f32,
    /// When all that moves has arrived.
    arrival: f32,
    /// An undo, a redo or a restart shows everything at once, and no blows.
    rewinding: bool,
    /// The arcs of the round's swings, by their ends.
    arcs: HashMap<(Pos, Pos), Arc>,
    /// The cells of the pieces that are pushed.
    pushed: Vec<Pos>,
    /// The pieces that have been sent into another cell, to vanish there.
    darted: Vec<Id>,
    /// Whether a blow cracks or joins something, so that its rebound is no failure.
    pub transforms: bool,
    clip: Clip,
}

impl<'a> Director<'a> {
    pub fn direct(picture: &'a Picture, events: Vec<Event>, rewinding: bool) -> Clip {
        let mut director = Self {
            picture,
            now: 0.0,
            arrival: 0.0,
            rewinding,
            arcs: HashMap::new(),
            pushed: Vec::new(),
            darted: Vec::new(),
            transforms: false,
            clip: Clip::default(),
        };
        events.iter().for_each(|event| director.preview(event));
        for event in events {
            director.show(&event);
            director.clip.events.push_back((director.now, event));
        }
        director.clip.length = director.clip.length.max(director.now);
        director.clip
    }

    pub fn track(&mut self, id: Id, motion: Motion, start: f32, length: f32) {
        let span = start..start + length;
        self.clip.length = self.clip.length.max(span.end);
        self.clip
            .tracks
            .entry(id)
            .or_default()
            .push(Track { motion, span });
    }

    pub fn effect(&mut self, time: f32, effect: Effect) {
        self.clip.length = self.clip.length.max(time);
        self.clip.effects.push((time, effect));
    }

    /// Leaves a trail along that share of a swing's arc.
    pub fn trail(&mut self, arc: Arc, until: f32) {
        let shares = (1..8).map(|dot| dot as f32 / 8.0);
        for share in shares.filter(|&share| share <= until) {
            self.effect(share * SWING, Effect::Trail(arc.at(share)));
        }
    }

    /// Notes what earlier events of the round need to know of this one, before any is shown.
    fn preview(&mut self, event: &Event) {
        match *event {
            Event::Swung { from, via, to, .. } => {
                let arc = arc(from, via, to);
                self.arcs.insert((from, to), arc);
                self.arcs.insert(
                    (to, from),
                    Arc {
                        from: arc.to,
                        to: arc.from,
                        ..arc
                    },
                );
            }
            Event::Opened { .. } | Event::Combined { .. } => self.transforms = true,
            Event::Moved {
                id,
                cause: Cause::Push,
                ..
            } => {
                (self.pushed).extend(
                    self.picture
                        .thing(id)
                        .into_iter()
                        .flat_map(|piece| piece.cells()),
                );
            }
            _ => {}
        }
    }

    fn show(&mut self, event: &Event) {
        match *event {
            Event::Moved {
                id,
                from,
                to,
                cause,
            } => self.moved(id, from, to, cause),
            Event::MoveBlocked { id, from, to, by } => self.move_blocked(id, from, to, by),
            Event::SwingBlocked {
                player,
                from,
                via,
                to,
                by,
            } => {
                self.swing_blocked(player, arc(from, via, to), to, by);
            }
            Event::GrabBlocked { by, .. } => self.effect(self.now, Effect::InTheWay(by.at)),
            Event::GrabAttached { id, .. } => self.track(id, Motion::Hop(2.0), self.now, STEP),
            Event::Opened { at, .. } => {
                self.wait_for(CONTACT * SWING + 0.03);
                self.effect(self.now, Effect::Splinters(at));
            }
            Event::Combined { near, at, .. } => {
                self.wait_for(CONTACT * SWING);
                self.dart(near, None, at);
            }
            Event::Unlocked { key, at, .. } => {
                self.wait_for(self.arrival);
                self.dart(key, self.destination(key), at);
                self.effect(self.now, Effect::Splinters(at));
            }
            Event::Appeared { ref thing } => self.track(thing.id, Motion::Pop, self.now, FOLLOW_UP),
            Event::Became { id, .. } if !self.rewinding => {
                self.wait_for(self.arrival);
                self.track(id, Motion::Hop(3.0), self.now, FOLLOW_UP);
            }
            Event::Vanished { id, at } if !self.darted.contains(&id) => {
                self.effect(self.now, Effect::Dust(at));
            }
            Event::Sank { id, at } if !self.rewinding => {
                self.wait_for(self.arrival);
                self.effect(self.now, Effect::Splash(at));
                self.track(id, Motion::Sink, self.now, FOLLOW_UP * 1.5);
                self.now += FOLLOW_UP;
                self.track(id, Motion::Pop, self.now, FOLLOW_UP / 2.0);
            }
            Event::PlatePressed { .. } => self.wait_for(self.arrival),
            Event::DoorOpened { id, .. } => {
                self.wait_for(self.arrival);
                self.track(id, Motion::Sink, self.now, FOLLOW_UP);
            }
            Event::DoorClosed { id, .. } => {
                self.wait_for(self.arrival);
                self.track(id, Motion::Rise, self.now, FOLLOW_UP);
            }
            Event::Won => self.won(),
            _ => {}
        }
    }

    fn wait_for(&mut self, time: f32) {
        if !self.rewinding {
            self.now = self.now.max(time);
        }
    }

    fn moved(&mut self, id: Id, from: Pos, to: Pos, cause: Cause) {
        let tags = self
            .picture
            .thing(id)
            .map_or(Tags::empty(), |thing| thing.tags);
        let cell = from;
        let arc = self.arcs.get(&(from, to)).copied();
        let ahead = self.pushed.contains(&to);
        let (from, to) = (cell_center(from), cell_center(to));
        let (motion, start, length) = match (arc, cause) {
            (Some(arc), _) => {
                self.trail(arc, 1.0);
                (Motion::Swing(arc), 0.0, SWING)
            }
            (None, Cause::Swing) => {
                let blow = CONTACT * SWING;
                self.effect(blow, Effect::Dust(cell));
                (Motion::Skid { from, to }, blow, SWING - blow)
            }
            // A long slide takes longer, though not in proportion.
            _ => (
                Motion::Slide { from, to },
                0.0,
                STEP * (from.distance(to) / CELL).clamp(1.0, 9.0).sqrt(),
            ),
        };
        self.track(id, motion, start, length);
        self.arrival = self.arrival.max(start + length);

        if tags.is_actor() {
            self.track(id, Motion::Stride, 0.0, STEP);
            self.track(id, Motion::Hop(1.0), 0.0, STEP);
        }
        if tags.contains(Tags::PLAYER) && ahead {
            self.track(id, Motion::Push, 0.0, STEP);
        }
        if cause == Cause::Conveyor {
            for belt in self
                .picture
                .tagged(Tags::CONVEYOR)
                .filter(|belt| belt.pos == cell)
            {
                self.track(belt.id, Motion::Stride, 0.0, STEP);
            }
        }
    }

    /// Where a move earlier in the round has put something.
    fn destination(&self, id: Id) -> Option<Pos> {
        self.clip
            .events
            .iter()
            .rev()
            .find_map(|(_, event)| match event {
                Event::Moved { id: moved, to, .. } if *moved == id => Some(*to),
                Event::Appeared { thing } if thing.id == id => Some(thing.pos),
                _ => None,
            })
    }

    /// Sends something into the cell where it is used up.
    fn dart(&mut self, id: Id, from: Option<Pos>, to: Pos) {
        if let Some(from) = from.or(self.picture.thing(id).map(|thing| thing.pos)) {
            self.track(id, Motion::Dart(cell_center(to - from)), self.now, STEP);
            self.darted.push(id);
            self.now += STEP;
            self.effect(self.now, Effect::Spark(cell_center(to)));
        }
    }

    fn won(&mut self) {
        self.wait_for(self.arrival);
        let mut winners = Vec::from_iter(self.picture.tagged(Tags::PLAYER));
        if winners.is_empty() {
            let moved = self
                .picture
                .things
                .iter()
                .filter(|thing| self.destination(thing.id).is_some());
            winners.extend(moved.take(MOST_WINNERS));
        }
        for player in winners {
            let cell = self.destination(player.id).unwrap_or(player.pos);
            self.effect(self.now, Effect::Confetti(cell));
            for jump in 0..2 {
                self.track(
                    player.id,
                    Motion::Hop(6.0),
                    self.now + jump as f32 * SWING,
                    SWING,
                );
            }
        }
    }
}

fn arc(from: Pos, via: Pos, to: Pos) -> Arc {
    let [from, via, to] = [from, via, to].map(cell_center);
    Arc { from, via, to }
}
