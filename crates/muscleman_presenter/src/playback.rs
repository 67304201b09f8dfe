//! The queue of rounds that the sim has played and the screen has yet to show.

use std::collections::{BTreeSet, VecDeque};

use bevy_ecs::prelude::{Message, Resource};
use muscleman_core::{Event, EventBatch, Id, Origin, Picture, Thing};

use crate::{
    cell_center,
    clip::Clip,
    math::*,
    motion::{Effect, Pose},
    space::CELL,
    survey::Survey,
};

/// With more rounds than this waiting, sparks and dust would only be clutter.
const MOST_BACKLOG_FOR_EFFECTS: usize = 6;

/// An event of the sim, written at the moment when the screen shows it. Read these to play sounds
/// in time with the animation.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct EventShown {
    /// What happened.
    pub event: Event,
    /// Whether the event comes from a step, an undo, a restart and so on.
    pub origin: Origin,
}

/// What is on the screen, which may be a few steps behind the sim.
///
/// The sim never waits for an animation. Its rounds are queued here, and played the faster the
/// more of them there are.
#[derive(Resource, Debug)]
pub struct Playback {
    picture: Picture,
    queue: VecDeque<(Vec<Event>, Origin)>,
    clip: Option<Clip>,
    speed: f32,
    is_motion_reduced: bool,
    /// How many frames of the skin's animations have passed.
    pub(crate) frame: u32,
    pub(crate) survey: Survey,
    pub(crate) stale: Stale,
    /// The effects that have come due in this frame.
    pub(crate) effects: Vec<Effect>,
}

/// What has to be drawn anew.
#[derive(Debug, Default)]
pub(crate) struct Stale {
    pub new_board: bool,
    pub scenery: bool,
    pub marks: bool,
    pub things: BTreeSet<Id>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            picture: default(),
            queue: default(),
            clip: None,
            speed: 1.0,
            is_motion_reduced: false,
            frame: 0,
            survey: default(),
            stale: default(),
            effects: default(),
        }
    }
}

impl Playback {
    /// The board as the screen shows it.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Whether the screen has yet to catch up with the sim.
    pub fn is_busy(&self) -> bool {
        self.clip.is_some() || !self.queue.is_empty()
    }

    /// How many rounds wait behind the one that is being shown.
    pub fn backlog(&self) -> usize {
        self.queue.len()
    }

    /// What the pace of all animations is multiplied by.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Sets the pace: 1 is normal, and 1000, the most, is as good as no animation. The least is
    /// 0.01.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = if speed.is_nan() {
            1.0
        } else {
            speed.clamp(0.01, 1000.0)
        };
    }

    /// Turns reduced motion on or off. With it, things change places with no motion between, and
    /// there are no sparks or dust.
    pub fn set_reduced_motion(&mut self, is_reduced: bool) {
        self.is_motion_reduced = is_reduced;
    }

    /// Whether [reduced motion](Self::set_reduced_motion) is on.
    pub fn reduced_motion(&self) -> bool {
        self.is_motion_reduced
    }

    /// The rectangle that the board covers, relative to the [`BoardRoot`](crate::BoardRoot), or
    /// `None` without a board.
    pub fn extent(&self) -> Option<Rect> {
        let size = self.survey.size?;
        let corner = cell_center(self.survey.corner) + Vec2::new(-CELL, CELL) / 2.0;
        let across = Vec2::new(size.width.into(), -f32::from(size.height)) * CELL;
        Some(Rect::from_corners(corner, corner + across))
    }

    pub(crate) fn pose(&self, thing: &Thing) -> Pose {
        (self.clip.as_ref().filter(|_| !self.is_motion_reduced))
            .map_or_else(|| Pose::resting(thing), |clip| clip.pose(thing))
    }

    pub(crate) fn queue(&mut self, batch: &EventBatch) {
        let rounds = batch.rounds().filter(|round| !round.is_empty());
        self.queue
            .extend(rounds.map(|round| (round.to_vec(), batch.origin())));
    }

    /// Puts a picture on the screen in place of the sim's board, until the sim next loads one.
    pub fn show(&mut self, picture: Picture) {
        *self = Self {
            survey: Survey::of(&picture),
            picture,
            speed: self.speed,
            is_motion_reduced: self.is_motion_reduced,
            ..default()
        };
        self.stale.new_board = true;
    }

    /// Moves the animation on by `seconds`, and calls `shown` for each event that comes due.
    pub(crate) fn advance(&mut self, mut seconds: f32, mut shown: impl FnMut(EventShown)) {
        let mut resurvey = false;
        while let Some(mut clip) = self.clip.take().or_else(|| self.next_clip()) {
            let pace = self.speed * (1 + self.queue.len()) as f32;
            let needed = (clip.length - clip.time) / pace;
            let ends = seconds >= needed;
            clip.time = if ends {
                clip.length
            } else {
                clip.time + seconds * pace
            };
            seconds -= needed;

            while let Some((_, event)) = clip.events.pop_front_if(|(time, _)| *time <= clip.time) {
                resurvey |= self.apply(&event);
                shown(EventShown {
                    event,
                    origin: clip.origin,
                });
            }
            let due = clip.effects.extract_if(.., |(time, _)| *time <= clip.time);
            let is_wanted = |effect: &Effect| {
                self.queue.len() <= MOST_BACKLOG_FOR_EFFECTS
                    && (!self.is_motion_reduced || matches!(effect, Effect::InTheWay(_)))
            };
            self.effects
                .extend(due.map(|(_, effect)| effect).filter(is_wanted));
            self.stale.things.extend(clip.tracks.keys());
            if !ends {
                self.clip = Some(clip);
                break;
            }
        }
        if resurvey {
            let survey = Survey::of(&self.picture);
            self.stale.scenery |= survey != self.survey;
            self.survey = survey;
        }
        // A player and the held piece are drawn reaching for each other.
        for &id in &self.survey.players {
            let held = self.picture.thing(id).and_then(|player| player.holding);
            self.stale.things.extend([id].into_iter().chain(held));
        }
    }

    fn next_clip(&mut self) -> Option<Clip> {
        let (events, origin) = self.queue.pop_front()?;

        Some(Clip::new(&self.picture, events, origin))
    }

    /// Makes an event's change, and says whether the survey may be out of date.
    fn apply(&mut self, event: &Event) -> bool {
        self.picture.apply(event);
        self.stale.things.extend(event.subject());
        match *event {
            Event::Marked { .. } => {
                self.stale.marks = true;
                false
            }
            // A skin may draw any thing differently once the game is won or lost.
            Event::Won | Event::WinUndone | Event::Lost { .. } | Event::LossUndone => {
                self.stale
                    .things
                    .extend(self.picture.things.iter().map(|thing| thing.id));
                false
            }
            Event::GrabReleased { id, .. } => {
                self.stale.things.insert(id);
                false
            }
            Event::Moved { id, to, .. } => {
                let thing = self.picture.thing(id);
                !self.survey.contains(to) || thing.is_some_and(|thing| !thing.tags.is_occupant())
            }
            Event::Changed { .. } => self.picture.catalog.has_bodies,
            Event::Appeared { .. }
            | Event::Vanished { .. }
            | Event::Sank { .. }
            | Event::Became { .. } => true,
            _ => false,
        }
    }
}
