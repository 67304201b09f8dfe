//! Watching steps for a designer's idea, so that a search can try to win without it.

use muscleman_core::{
    Catalog, Cause, Event, EventBatch, Id, Kind, Mechanic, MechanicUse, Need, Opening, Pos,
};
use muscleman_rules::Board;

/// How far a game has come with an idea. It is part of a search's state.
pub(crate) type Stage = u32;

const NOT_YET: Stage = 0;
const BEGUN: Stage = 1;
/// The second deed came too early, and nothing can mend that.
const AVOIDED: Stage = 2;

/// A thing as it was before a step.
#[derive(Clone, Copy, Debug, Default)]
struct Role {
    kind: Option<Kind>,
    pos: Pos,
    is_actor: bool,
    holding: Option<Id>,
}

#[derive(Debug)]
struct Watched {
    mechanic: Mechanic,
    /// Whether a standard rule uses it, and so has an event for it.
    is_standard: bool,
    on: Option<Kind>,
    within: Option<(Pos, Pos)>,
}

#[derive(Debug)]
pub(crate) struct IdeaTracker {
    first: Option<Watched>,
    last: Watched,
    /// By id.
    cast: Vec<Role>,
    /// The variables whose changes a search doesn't see as the game does.
    for_show: Vec<&'static str>,
}

impl IdeaTracker {
    pub fn new(idea: &Need, catalog: &Catalog) -> Self {
        let watched = |deed: &MechanicUse| Watched {
            mechanic: deed.mechanic.clone(),
            is_standard: catalog
                .mechanic(&deed.mechanic)
                .is_some_and(|info| info.is_standard),
            on: deed.on,
            within: deed.within,
        };
        let variables = catalog.variables.iter();
        let for_show = variables.filter(|variable| variable.is_for_show());
        let mut uses = idea.uses().map(watched);
        let last = uses.next_back().expect("an idea has a deed");
        Self {
            first: uses.next(),
            last,
            cast: Vec::new(),
            for_show: for_show.map(|variable| variable.name()).collect(),
        }
    }

    /// Takes note of the board before a step. No id is above `last`.
    pub fn look_at(&mut self, board: &impl Board, last: Id) {
        self.cast.clear();
        self.cast.extend((0..=last.0).map(Id).map(|id| Role {
            kind: board.kind(id),
            pos: board.position(id).unwrap_or_default(),
            is_actor: board.tags(id).is_actor(),
            holding: board.holding(id),
        }));
    }

    /// The stage after `step`, or `None` if that has carried the idea out.
    pub fn after(&self, stage: Stage, step: &EventBatch) -> Option<Stage> {
        let happens = |deed| self.happens(deed, step);
        match (stage, &self.first) {
            (AVOIDED, _) => Some(AVOIDED),
            (NOT_YET, Some(_)) if happens(&self.last) => Some(AVOIDED),
            (NOT_YET, Some(first)) => Some(if happens(first) { BEGUN } else { NOT_YET }),
            _ => (!happens(&self.last)).then_some(stage),
        }
    }

    fn happens(&self, deed: &Watched, step: &EventBatch) -> bool {
        if !step.mechanics().contains(&deed.mechanic) {
            return false;
        }
        let fits = |role: Role, at: Pos| {
            deed.on.is_none_or(|kind| role.kind == Some(kind))
                && deed
                    .within
                    .is_none_or(|(a, b)| (a.x..=b.x).contains(&at.x) && (a.y..=b.y).contains(&at.y))
        };
        let is_plain = deed.on.is_none() && deed.within.is_none();
        is_plain
            || step.iter().enumerate().any(|(place, event)| {
                let role = |id| self.role(id, &step[..=place]);
                let object = self.objects(deed.is_standard.then_some(&deed.mechanic), event, role);
                object.is_some_and(|(ids, at)| ids.into_iter().any(|id| fits(role(id), at)))
            })
    }

    /// The thing as it was before the step, or as it came in `events`. A new thing may have an old one's id.
    fn role(&self, id: Id, events: &[Event]) -> Role {
        let appeared = events.iter().rev().find_map(|event| match event {
            Event::Appeared { thing } if thing.id == id => Some(Role {
                kind: Some(thing.kind),
                pos: thing.pos,
                is_actor: thing.tags.is_actor(),
                holding: None,
            }),
            _ => None,
        });
        appeared
            .or(self.cast.get(id.index()).copied())
            .unwrap_or_default()
    }

    /// If `event` shows the mechanic at work: on what, and where.
    fn objects(
        &self,
        mechanic: Option<&Mechanic>,
        event: &Event,
        role: impl Fn(Id) -> Role,
    ) -> Option<([Id; 2], Pos)> {
        use Mechanic::{
            Carry, Combine, Convey, Door, Hammer, Nutcrack, Push, Sink, Slide, Swing, Unlock,
        };

        let (id, at) = match (mechanic, event) {
            (
                _,
                &Event::Moved {
                    entity,
                    from,
                    to,
                    cause,
                },
            ) => {
                let shown = match cause {
                    Cause::Push => Some(Push),
                    Cause::Player if !role(entity).is_actor => Some(Carry),
                    Cause::Swing if from.dir_to(to).is_some() => Some(Slide),
                    Cause::Swing => Some(Swing),
                    Cause::Conveyor => Some(Convey),
                    _ => None,
                };
                (mechanic.is_none() || mechanic == shown.as_ref()).then_some((entity, to))?
            }
            (Some(Swing), &Event::SwingBlocked { player, to, .. }) => (role(player).holding?, to),
            (Some(Combine), &Event::Combined { near, far, at }) => return Some(([near, far], at)),
            (
                Some(Hammer),
                &Event::Opened {
                    entity,
                    at,
                    how: Opening::Hammer,
                },
            )
            | (
                Some(Nutcrack),
                &Event::Opened {
                    entity,
                    at,
                    how: Opening::Nutcrack,
                },
            )
            | (Some(Sink), &Event::Sank { entity, at })
            | (
                Some(Unlock),
                &Event::Unlocked {
                    key: entity, at, ..
                },
            )
            | (Some(Door), &Event::DoorOpened { entity, at })
            | (
                None,
                &(Event::Vanished { entity, at }
                | Event::PlatePressed { entity, at }
                | Event::PlateReleased { entity, at }),
            ) => (entity, at),
            (None, &Event::Became { entity, .. }) => (entity, role(entity).pos),
            (None, Event::Appeared { thing }) => (thing.id, thing.pos),
            (
                None,
                &Event::Changed {
                    entity, ref name, ..
                },
            ) if entity != Id::LEVEL && !self.for_show.contains(&&**name) => {
                (entity, role(entity).pos)
            }
            _ => return None,
        };
        Some(([id; 2], at))
    }
}
