//! Writing a resolved plan to the board.

use muscleman_core::{Dir, Event, Id, Obstacle, Report};

use crate::{
    board::{BoardMut, joined_sides},
    changes::spawn,
    grip::{break_grip, can_hold, release, release_out_of_reach},
    plan::{ActionEntry, DeclaredChange, Gesture, Intent, Op, Plan, Status},
    recipes::product_of,
    room::Stack,
    variables::{set_joined, split_off},
    verdict::Verdict,
};

/// Makes all the moves of a resolved plan as one batch, and reports each action in order of rank.
#[inline]
pub fn commit_moves<R: Report>(board: &mut impl BoardMut, plan: &Plan, report: &mut R) {
    if plan.amended && !plan.ops.is_empty() {
        remove_captured(board, plan, report);
    }
    if plan.has_bent && board.catalog().has_bodies {
        split_bent(board, plan, report);
    }
    let target = |intent: &Intent| (intent.id, intent.to);
    match &plan.entries[..] {
        // Most rounds have one built-in action, which shares no move and is quicker as a slice.
        [only] if !plan.amended && only.is_live() => {
            board.move_all(plan.intents.iter().map(target))
        }
        _ => board.move_all(plan.moves().map(target)),
    }
    for entry in &plan.entries {
        if entry.is_live() {
            report.used(entry.mechanics, board.catalog());
        }
        if R::WANTS_EVENTS {
            report_action(entry, &plan.intents[entry.intents.clone()], report);
        }
    }
}

/// Clears the cells that actions move into of what they remove.
fn remove_captured(board: &mut impl BoardMut, plan: &Plan, report: &mut impl Report) {
    for (entry, thing) in plan.removals() {
        if plan.captures(board, entry, thing) {
            remove(board, thing, report);
        }
    }
}

/// Splits the neighbours that the moves take apart.
fn split_bent(board: &mut impl BoardMut, plan: &Plan, report: &mut impl Report) {
    let offset =
        |id| (plan.moves().find(|intent| intent.id == id)).map(|intent| intent.to - intent.from);
    for &Intent { id, from, to, .. } in plan.moves() {
        for (_, neighbour) in Vec::from_iter(joined_sides(board, id)) {
            if offset(neighbour).unwrap_or_default() != to - from {
                set_joined(board, [id, neighbour], false, report);
            }
        }
    }
}

fn report_action(entry: &ActionEntry, intents: &[Intent], report: &mut impl Report) {
    match entry.status {
        Status::Pending => {
            for intent in intents.iter().filter(|intent| intent.is_reported()) {
                report.event(Event::Moved {
                    id: intent.id,
                    from: intent.from,
                    to: intent.to,
                    cause: intent.cause,
                });
            }
            if let Gesture::Swing { from, via, to } = entry.gesture {
                report.event(Event::Swung {
                    player: entry.actor,
                    from,
                    via,
                    to,
                });
            }
        }
        Status::Refused(by) | Status::Stopped(by) => {
            if let Some(event) = blocked_event(entry, by) {
                report.event(event);
            }
        }
        Status::Dropped => {}
    }
}

fn blocked_event(entry: &ActionEntry, by: Obstacle) -> Option<Event> {
    let player = entry.actor;
    Some(match entry.gesture {
        Gesture::Move { id, from, to } | Gesture::Convey { id, from, to } => {
            Event::MoveBlocked { id, from, to, by }
        }
        Gesture::Swing { from, via, to } => Event::SwingBlocked {
            player,
            from,
            via,
            to,
            by,
        },
        Gesture::Grab { piece } => Event::GrabBlocked {
            player,
            id: piece,
            by,
        },
        Gesture::Plain => return None,
    })
}

/// Makes the grabs, releases and transforms of the actions that nothing stopped, after
/// [`commit_moves`], and empties the plan for the next round.
#[inline]
pub fn commit_ops(board: &mut impl BoardMut, plan: &mut Plan, report: &mut impl Report) {
    plan.last_change_authors.clear();
    plan.last_spawned.clear();
    if !plan.ops.is_empty() {
        for entry in plan.entries.iter().filter(|entry| entry.is_live()) {
            let mut newest = None;
            for &op in &plan.ops[entry.ops.clone()] {
                let mut subjects = op.subjects().into_iter().flatten();
                if subjects.any(|id| plan.last_spawned.get(id).is_some()) {
                    continue;
                }
                let mut added = None;
                if apply(board, op, &plan.cues, newest, &mut added, report) {
                    plan.last_change_authors.push(entry.author);
                }
                if let Some(id) = added {
                    plan.last_spawned.set(id, ());
                }
                if matches!(op, Op::Change(DeclaredChange::Spawn { .. })) {
                    newest = added;
                }
            }
        }
    }
    let mut has_changed = !plan.last_change_authors.is_empty();
    if plan.amended {
        release_out_of_reach(board, report);
        has_changed = has_changed || plan.moves().any(Intent::is_reported);
    }
    plan.last_changed_board = has_changed || !plan.amended && !plan.is_empty();
    plan.clear();
}

/// Says whether the board may have changed. `newest` is the last thing that the action has spawned,
/// and `added` gets any that this change adds.
fn apply(
    board: &mut impl BoardMut,
    op: Op,
    cues: &[Event],
    newest: Option<Id>,
    added: &mut Option<Id>,
    report: &mut impl Report,
) -> bool {
    match op {
        Op::Change(change) => return change.apply(board, newest, added, report),
        Op::Release { player } if board.holding(player).is_none() => return false,
        Op::Grab { player, piece } => {
            if can_hold(board, player, piece) {
                board.set_holding(player, Some(piece));
                report.event(Event::GrabAttached { player, id: piece });
            }
        }
        Op::Release { player } => release(board, player, report),
        Op::Open { container, how } => {
            let Some(at) = board.position(container) else {
                return false;
            };
            let contents = board.contents(container);
            report.event(Event::Opened {
                id: container,
                at,
                how,
            });
            remove(board, container, report);
            *added = contents.and_then(|kind| spawn(board, kind, at, report));
        }
        Op::Combine { near, far } => {
            let (Some(_), Some(at)) = (board.position(near), board.position(far)) else {
                return false;
            };
            let product = product_of(board, near, far);
            report.event(Event::Combined { near, far, at });
            remove(board, near, report);
            remove(board, far, report);
            *added = spawn(board, product, at, report);
        }
        Op::Advance { patrol, step } => {
            if board.route(patrol).is_some_and(|(_, now)| now != step) {
                board.set_route_step(patrol, step);
                report.event(Event::PatrolAdvanced { id: patrol, step });
            }
        }
        Op::Remove { thing } => {
            let at = board.position(thing);
            if !at.is_some_and(|at| Stack::at(board, at).can_spare(thing)) {
                return false;
            }
            remove(board, thing, report);
        }
        Op::Face { actor, dir } => {
            let turns = board
                .facing_for_own_rule(actor)
                .is_some_and(|now| now != dir);
            face(board, actor, dir, report);
            return turns;
        }
        Op::Brace { .. } => {}
        Op::Emit(cue) => {
            report.event(cues[cue].clone());
            return false;
        }
    }
    true
}

/// Takes a thing off the board, breaking any grip and joins first.
pub(crate) fn remove(board: &mut impl BoardMut, id: Id, report: &mut impl Report) {
    if let Some(at) = board.position(id) {
        break_grip(board, id, report);
        split_off(board, id, report);
        board.remove(id);
        report.event(Event::Vanished { id, at });
    }
}

/// Turns `actor` to `dir`, which every move does first, even if nothing then moves.
#[inline(always)]
pub(crate) fn face(board: &mut impl BoardMut, actor: Id, dir: Dir, report: &mut impl Report) {
    if let Some(from) = board.facing(actor).filter(|&from| from != dir) {
        board.set_facing(actor, dir);
        report.event(Event::Turned {
            id: actor,
            from,
            to: dir,
        });
    }
}

/// Marks the level as won or lost, if `verdict` says so and it is neither yet.
#[inline(always)]
pub fn declare_verdict(board: &mut impl BoardMut, verdict: Verdict, report: &mut impl Report) {
    match verdict {
        Verdict::Playing => {}
        _ if board.is_won() || board.is_lost() => {}
        Verdict::Won => {
            board.set_won();
            report.event(Event::Won);
        }
        Verdict::Lost(why) => {
            board.set_lost(why);
            report.event(Event::Lost { why: why.into() });
        }
    }
}
