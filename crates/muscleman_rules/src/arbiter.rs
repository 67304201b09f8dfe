//! Deciding which of a round's actions succeed.

mod layered;

use muscleman_core::{Id, Obstacle, Pos, Reason, Size};
use muscleman_movement::{Cell, Mover, Resolver, Stop};
use smallvec::SmallVec;

use self::layered::LayeredResolver;
use crate::{
    board::Board,
    claims::Claims,
    error::RuleError,
    plan::{Gesture, Plan, Status},
    queries::terrain_obstacle,
    room::Forecast,
};

/// Settles the claims on pieces, and then hands all of a plan's moves to the resolver in one call.
///
/// Keep it between rounds: it holds the buffers.
#[derive(Clone, Debug, Default)]
pub struct Arbiter {
    claims: Claims,
    /// The bounds that the resolver was last given.
    bounds: Option<Size>,
    forecast: Forecast,
    resolver: Resolver,
    layered: LayeredResolver,
    movers: Vec<Mover<Id>>,
    /// The action that each mover belongs to.
    actions: Vec<usize>,
}

impl Arbiter {
    /// Puts the actions of `plan` in order of rank and stops those that can't succeed. Things that
    /// nobody moves are static blockers, so the cost follows the plan and not the board.
    ///
    /// # Errors
    ///
    /// If an action of your own moves a wall or the like, sends one thing to two cells, or uses
    /// what is not declared.
    #[inline(always)]
    pub fn resolve(&mut self, board: &impl Board, plan: &mut Plan) -> Result<(), RuleError> {
        if let Some(name) = plan.undeclared {
            return Err(RuleError::Undeclared(name));
        }
        self.claims.settle(board, plan)?;
        loop {
            self.resolve_moves(board, plan)?;
            // What a stopped action would have moved stays, and may be in the way of others.
            if !(plan.amended && plan.needs_room() && self.stop_misfits(board, plan)) {
                return Ok(());
            }
        }
    }

    /// Stops the actions whose new things won't fit, and says whether any of them had moves.
    #[inline(never)]
    fn stop_misfits(&mut self, board: &impl Board, plan: &mut Plan) -> bool {
        self.forecast.begin(board, plan);
        let mut had_moves = false;
        for action in 0..plan.entries.len() {
            let entry = &plan.entries[action];
            if entry.is_live()
                && let Err(obstacle) = self.forecast.apply(board, &plan.ops[entry.ops.clone()])
            {
                had_moves |= !entry.intents.is_empty();
                stop_action(&mut self.claims, plan, action, obstacle);
            }
        }
        follow_leaders(&mut self.claims, plan);
        had_moves
    }

    #[inline(always)]
    fn resolve_moves(&mut self, board: &impl Board, plan: &mut Plan) -> Result<(), RuleError> {
        if plan.intents.is_empty() {
            return Ok(());
        }
        self.list_movers(board, plan);
        if plan.amended && (self.movers.iter()).any(|mover| !board.tags(mover.id).is_occupant()) {
            return self.resolve_in_layers(board, plan);
        }

        let Self {
            claims,
            resolver,
            movers,
            actions,
            ..
        } = self;
        // The resolver reads its bounds at once, and a processor stalls on reading what was just
        // written in parts.
        if let Some(size) = board.bounds().filter(|&size| self.bounds != Some(size)) {
            resolver.set_bounds(size.width.into(), size.height.into());
            self.bounds = Some(size);
        }
        let result = resolver.resolve(
            movers,
            #[inline(always)]
            |&[x, y]: &[i32; 2], mover: &Mover<Id>| {
                let cell = Pos::new(x, y);
                !board.terrain(cell).admits(board.tags(mover.id))
                    || board.occupant(cell).is_some_and(|other| {
                        !claims.is_moving(plan, other) && !claims.captures(plan, mover.id, other)
                    })
            },
        );
        let resolution = result.map_err(|error| RuleError::Unresolvable(error.to_string()))?;

        let mut any_stopped = false;
        for (index, stop) in resolution.stops() {
            let action = actions[index];
            let blocker_at = |cell| board.occupant(cell);
            if let Some(obstacle) = obstacle(board, plan, movers, actions, index, stop, blocker_at)
            {
                any_stopped = true;
                stop_action(claims, plan, action, obstacle);
            }
        }
        if any_stopped {
            follow_leaders(claims, plan);
        }
        Ok(())
    }

    /// Resolves a round in which fixtures move, so that each layer needs cells of its own.
    #[inline(never)]
    fn resolve_in_layers(&mut self, board: &impl Board, plan: &mut Plan) -> Result<(), RuleError> {
        let Self {
            claims,
            layered,
            movers,
            actions,
            ..
        } = self;
        let stays =
            |mover, other| !claims.is_moving(plan, other) && !claims.captures(plan, mover, other);
        let stops = layered.resolve(board, movers, stays)?;
        let blame = |&(index, stop): &(usize, Stop)| {
            let mover = movers[index].id;
            let blocker_at = |cell| layered::in_the_way(board, mover, cell, stays);
            Some((
                actions[index],
                obstacle(board, plan, movers, actions, index, stop, blocker_at)?,
            ))
        };
        for (action, obstacle) in SmallVec::<[_; 4]>::from_iter(stops.iter().filter_map(blame)) {
            stop_action(claims, plan, action, obstacle);
        }
        follow_leaders(claims, plan);
        Ok(())
    }

    #[inline(always)]
    fn list_movers(&mut self, board: &impl Board, plan: &Plan) {
        self.movers.clear();
        self.actions.clear();
        for (action, entry) in plan
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.is_live())
        {
            let leader = self.claims.leader(action);
            // A lone mover needs no group, and the resolver is quicker without any.
            let group =
                (entry.intents.len() > 1 || self.claims.any_merged()).then_some(leader as u32);
            for intent in plan.intents[entry.intents.clone()]
                .iter()
                .filter(|intent| !intent.shared)
            {
                let size = board.size(intent.id);
                let (from, to) = ([intent.from.x, intent.from.y], [intent.to.x, intent.to.y]);
                let mut mover = Mover::new(intent.id, from, to)
                    .with_size(size.width, size.height)
                    .with_priority(leader as i32);
                mover.group = group;
                self.movers.push(mover);
                self.actions.push(action);
            }
        }
    }
}

/// Stops an action, and the leader of its group.
#[inline]
fn stop_action(claims: &mut Claims, plan: &mut Plan, action: usize, obstacle: Obstacle) {
    for stopped in [action, claims.leader(action)] {
        let status = &mut plan.entries[stopped].status;
        if matches!(status, Status::Pending) {
            *status = Status::Stopped(obstacle);
        }
    }
}

/// Gives each action the status of its group's leader.
#[inline]
fn follow_leaders(claims: &mut Claims, plan: &mut Plan) {
    for action in 0..plan.entries.len() {
        if matches!(plan.entries[action].status, Status::Pending) {
            plan.entries[action].status = plan.entries[claims.leader(action)].status;
        }
    }
}

/// The resolver's reason for stopping a mover, in the game's terms. A mover that only followed its
/// group has none of its own.
fn obstacle(
    board: &impl Board,
    plan: &Plan,
    movers: &[Mover<Id>],
    actions: &[usize],
    index: usize,
    stop: Stop,
    blocker_at: impl Fn(Pos) -> Option<Id>,
) -> Option<Obstacle> {
    let pos = |[x, y]: Cell| Pos::new(x, y);
    let (reason, cell, id) = match stop {
        Stop::Static { cell }
            if !board
                .terrain(pos(cell))
                .admits(board.tags(movers[index].id)) =>
        {
            return Some(terrain_obstacle(board, pos(cell)));
        }
        Stop::Static { cell } => (Reason::Occupied, cell, blocker_at(pos(cell))),
        Stop::Occupied { cell, by } => (Reason::Occupied, cell, Some(movers[by].id)),
        Stop::Swap { with } => (Reason::Swap, movers[with].from, Some(movers[with].id)),
        Stop::Outranked { cell, by } if actions[by] == actions[index] => {
            // The event tells of the gesture's thing, so the obstacle is the other of the two.
            let other = match plan.entries[actions[by]].gesture {
                Gesture::Move { id, .. } if id == movers[by].id => index,
                _ => by,
            };
            (Reason::Occupied, cell, Some(movers[other].id))
        }
        Stop::Outranked { cell, by } => {
            (Reason::Rival, cell, Some(plan.entries[actions[by]].actor))
        }
        _ => return None,
    };
    Some(Obstacle::new(reason, pos(cell), id))
}
