//! Watching steps for a designer's idea, so that a search can try to win without it.

use muscleman_core::{
    Catalog, Cause, Event, EventBatch, Id, Kind, Mechanic, MechanicUse, Need, Opening, Pos,
};
use muscleman_rules::Board;

/// How far a game has come with an idea. It is part of a search's state.
pub(crate) type Stage = u32;

const NOT_YET: Stage = 0;
const BEGUN: Stage = 1;
/// The idea's second use of a mechanic came before its first, so it can never be carried out.
const AVOIDED: Stage = 2;

/// A thing as it was before a step.
#[derive(Clone, Copy, Debug, Default)]
struct ThingBefore {
    kind: Option<Kind>,
    pos: Pos,
    is_actor: bool,
    holding: Option<Id>,
}

/// One use of a mechanic that an idea consists of.
#[derive(Debug)]
struct Watched {
    mechanic: Mechanic,
    /// Whether a standard rule has the mechanic, and so has an event for it.
    is_standard: bool,
    on: Option<Kind>,
    within: Option<(Pos, Pos)>,
}

#[derive(Debug)]
pub(crate) struct IdeaTracker {
    first: Option<Watched>,
    last: Watched,
    /// Each thing as it was before the step, by id.
    things: Vec<ThingBefore>,
    /// The variables whose changes a search doesn't see as the game does.
    for_show: Vec<&'static str>,
}

impl IdeaTracker {
    pub fn new(idea: &Need, catalog: &Catalog) -> Self {
        let watched = |usage: &MechanicUse| Watched {
            mechanic: usage.mechanic.clone(),
            is_standard: catalog
                .mechanic(&usage.mechanic)
                .is_some_and(|info| info.is_standard),
            on: usage.on,
            within: usage.within,
        };
        let variables = catalog.variables.iter();
        let for_show = variables.filter(|variable| variable.is_for_show());
        let mut uses = idea.uses().map(watched);
        let last = uses.next_back().expect("an idea uses a mechanic");
        Self {
            first: uses.next(),
            last,
            things: Vec::new(),
            for_show: for_show.map(|variable| variable.name()).collect(),
        }
    }

    /// Takes note of the board before a step. No id is above `last`.
    pub fn look_at(&mut self, board: &impl Board, last: Id) {
        self.things.clear();
        self.things
            .extend((0..=last.0).map(Id).map(|id| ThingBefore {
                kind: board.kind(id),
                pos: board.position(id).unwrap_or_default(),
                is_actor: board.tags(id).is_actor(),
                holding: board.holding(id),
            }));
    }

    /// The stage after `step`, or `None` if the step has carried the idea out.
    pub fn after(&self, stage: Stage, step: &EventBatch) -> Option<Stage> {
        let happens = |watched| self.happens(watched, step);
        match (stage, &self.first) {
            (AVOIDED, _) => Some(AVOIDED),
            (NOT_YET, Some(_)) if happens(&self.last) => Some(AVOIDED),
            (NOT_YET, Some(first)) => Some(if happens(first) { BEGUN } else { NOT_YET }),
            _ => (!happens(&self.last)).then_some(stage),
        }
    }

    fn happens(&self, watched: &Watched, step: &EventBatch) -> bool {
        if !step.mechanics().contains(&watched.mechanic) {
            return false;
        }
        let fits = |before: ThingBefore, at: Pos| {
            watched.on.is_none_or(|kind| before.kind == Some(kind))
                && watched
                    .within
                    .is_none_or(|(a, b)| (a.x..=b.x).contains(&at.x) && (a.y..=b.y).contains(&at.y))
        };
        let is_plain = watched.on.is_none() && watched.within.is_none();
        is_plain
            || step.iter().enumerate().any(|(place, event)| {
                let before = |id| self.before(id, &step[..=place]);
                let object = self.objects(
                    watched.is_standard.then_some(&watched.mechanic),
                    event,
                    before,
                );
                object.is_some_and(|(ids, at)| ids.into_iter().any(|id| fits(before(id), at)))
            })
    }

    /// The thing as it was before the step, or as it came in `events`. A new thing may have an old one's id.
    fn before(&self, id: Id, events: &[Event]) -> ThingBefore {
        let appeared = events.iter().rev().find_map(|event| match event {
            Event::Appeared { thing } if thing.id == id => Some(ThingBefore {
                kind: Some(thing.kind),
                pos: thing.pos,
                is_actor: thing.tags.is_actor(),
                holding: None,
            }),
            _ => None,
        });
        appeared
            .or(self.things.get(id.index()).copied())
            .unwrap_or_default()
    }

    /// The things that `event` shows the mechanic acting on, and the cell, if it shows that.
    /// `mechanic` is `None` for a game's own mechanic.
    fn objects(
        &self,
        mechanic: Option<&Mechanic>,
        event: &Event,
        before: impl Fn(Id) -> ThingBefore,
    ) -> Option<([Id; 2], Pos)> {
        use Mechanic::{
            Carry, Combine, Convey, Door, Hammer, Nutcrack, Push, Sink, Slide, Swing, Unlock,
        };

        let (id, at) = match (mechanic, event) {
            (
                _,
                &Event::Moved {
                    id,
                    from,
                    to,
                    cause,
                },
            ) => {
                let shown = match cause {
                    Cause::Push => Some(Push),
                    Cause::Player if !before(id).is_actor => Some(Carry),
                    Cause::Swing if from.dir_to(to).is_some() => Some(Slide),
                    Cause::Swing => Some(Swing),
                    Cause::Conveyor => Some(Convey),
                    _ => None,
                };
                (mechanic.is_none() || mechanic == shown.as_ref()).then_some((id, to))?
            }
            (Some(Swing), &Event::SwingBlocked { player, to, .. }) => (before(player).holding?, to),
            (Some(Combine), &Event::Combined { near, far, at }) => return Some(([near, far], at)),
            (
                Some(Hammer),
                &Event::Opened {
                    id,
                    at,
                    how: Opening::Hammer,
                },
            )
            | (
                Some(Nutcrack),
                &Event::Opened {
                    id,
                    at,
                    how: Opening::Nutcrack,
                },
            )
            | (Some(Sink), &Event::Sank { id, at })
            | (Some(Unlock), &Event::Unlocked { key: id, at, .. })
            | (Some(Door), &Event::DoorOpened { id, at })
            | (
                None,
                &(Event::Vanished { id, at }
                | Event::PlatePressed { id, at }
                | Event::PlateReleased { id, at }),
            ) => (id, at),
            (None, &Event::Became { id, .. }) => (id, before(id).pos),
            (None, Event::Appeared { thing }) => (thing.id, thing.pos),
            (None, &Event::Changed { id, ref name, .. })
                if id != Id::LEVEL && !self.for_show.contains(&&**name) =>
            {
                (id, before(id).pos)
            }
            _ => return None,
        };
        Some(([id; 2], at))
    }
}
