//! What there is to say about a step, so that no key seems to be ignored.

use muscleman_core::{
    Command, Event, EventBatch, Input, Kind, Obstacle, Picture, Pos, Reason, Ruleset, Tags, Thing,
};

use crate::{glossary::name, words::capitalized};

/// A sentence on what `command` brought about, or why it failed. `board` is as its `batch` left it.
pub fn remark(board: &Picture, command: &Command, batch: &EventBatch) -> Option<String> {
    let inputs = match (command, batch.is_empty()) {
        (Command::Step(_), _) if board.won || board.lost.is_some() => return None,
        (Command::Step(inputs), _) => inputs,
        (Command::Undo, true) => return Some("Nothing to undo.".into()),
        (Command::Redo, true) => return Some("Nothing to redo.".into()),
        (Command::Restart, false) => return Some("Restarted. Undo takes that back.".into()),
        _ => return None,
    };
    let consequence = batch.iter().rev().find_map(|it| consequence(board, it));
    let mut acts = board.tagged(Tags::PLAYER).zip(inputs.iter());
    (consequence.map(str::to_owned))
        .or_else(|| acts.find_map(|(player, &input)| refusal(board, player, input, batch)))
}

fn consequence(board: &Picture, event: &Event) -> Option<&'static str> {
    Some(match event {
        Event::Opened { .. } => "Crack!",
        Event::Combined { .. } if board.catalog.has_own_rules => "Clang!",
        Event::Combined { .. } => "Clang! The halves make a key.",
        Event::Unlocked { .. } => "Click. The lock is gone, and so is the key.",
        Event::Sank { .. } => "Splash! That makes a bridge.",
        _ => return None,
    })
}

fn refusal(board: &Picture, player: &Thing, input: Input, batch: &EventBatch) -> Option<String> {
    let own: Vec<_> = batch
        .iter()
        .filter(|it| it.subject() == Some(player.id))
        .collect();
    let let_go = own.iter().find_map(|it| match it {
        Event::GrabReleased { entity, .. } => board.thing(*entity),
        _ => None,
    });
    let movers = [Some(player.id), player.holding, let_go.map(|it| it.id)];
    let blocked = batch.iter().find_map(|it| match *it {
        Event::MoveBlocked {
            entity: id, to, by, ..
        }
        | Event::SwingBlocked {
            player: id, to, by, ..
        } if movers.contains(&Some(id)) => Some((to, by)),
        _ => None,
    });
    Some(match (input, blocked) {
        _ if !board.catalog.takes(input)
            || board.catalog.own_inputs().any(|(own, _)| own == input)
                && !matches!(input, Input::Custom(_)) =>
        {
            return None;
        }
        (Input::Grab | Input::Drop | Input::Swing(_), _) if board.rules == Ruleset::Classic => {
            "This level has Sokoban's rules: pushing only.".into()
        }
        (Input::Swing(_), Some((to, by))) => format!("Thud. {}", rebound(board, player, to, by)),
        (Input::Swing(_), _) if player.holding.is_none() && own.is_empty() => {
            "Nothing to swing: face a piece and grab it first.".into()
        }
        (Input::Grab, _) if player.holding.is_none() && let_go.is_none() => {
            match occupant(board, player.pos + player.facing?) {
                Some(piece) if piece.tags.contains(Tags::LIFTABLE) => "Someone else has it.".into(),
                Some(piece) if piece.tags.contains(Tags::PUSHABLE) => {
                    format!("The {} can't be lifted, only pushed.", name(piece))
                }
                _ => "Nothing to grab: face a piece that is next to you.".into(),
            }
        }
        (Input::Move(_), Some((_, by))) if let Some(piece) = let_go => {
            format!(
                "The {} snagged on {}, and you lost your grip.",
                name(piece),
                culprit(board, by)
            )
        }
        (Input::Move(_), Some((to, by))) => obstruction(board, player, to, by)?,
        _ => return None,
    })
}

/// Why a swing at `target` did nothing.
fn rebound(board: &Picture, player: &Thing, target: Pos, by: Obstacle) -> String {
    let is_hammer = |id| board.thing(id).is_some_and(|it| it.kind == Kind::Hammer);
    match occupant(board, target).filter(|it| it.tags.contains(Tags::PUSHABLE)) {
        None => format!("It can't land on {}.", culprit(board, by)),
        Some(piece) if piece.kind == Kind::Nut && player.holding.is_some_and(is_hammer) => {
            "A nut is too tough for the hammer, and has no room to slide.".into()
        }
        Some(piece) => format!(
            "The {} can't slide: {} is in its way.",
            name(piece),
            culprit(board, by)
        ),
    }
}

/// Why a step to `target` was not taken, unless it is a wall, which is plain to see.
fn obstruction(board: &Picture, player: &Thing, target: Pos, by: Obstacle) -> Option<String> {
    let piece = occupant(board, target)
        .filter(|it| it.tags.contains(Tags::PUSHABLE) && Some(it.id) != player.holding);
    let kind = hindrance(board, by).map(|thing| thing.kind);
    Some(match (piece, kind) {
        (_, Some(Kind::Water)) => "You can't cross water without a bridge.".into(),
        (_, Some(Kind::WeakWall)) => "You can't cross rubble.".into(),
        (Some(piece), _) if player.holding.is_some() => {
            format!(
                "The {} is in your way, and your hands are full.",
                name(piece)
            )
        }
        (Some(_), _) if board.rules == Ruleset::Classic && by.reason == Reason::Occupied => {
            "This level has Sokoban's rules: one box at a time.".into()
        }
        (Some(piece), _) => format!(
            "The {} won't move: {} is in its way.",
            name(piece),
            culprit(board, by)
        ),
        (_, Some(Kind::Wall)) => return None,
        _ if by.reason == Reason::Edge => return None,
        (_, Some(Kind::LockedDoor)) => "The door is locked. Bring a key beside it.".into(),
        (_, Some(Kind::Door | Kind::LatchDoor)) => {
            "The door is shut until all the plates with its sign are pressed.".into()
        }
        _ => capitalized(format!("{} is in the way.", culprit(board, by))),
    })
}

fn culprit(board: &Picture, by: Obstacle) -> String {
    match (hindrance(board, by), by.reason) {
        (_, Reason::Edge) => "the edge".into(),
        (Some(thing), _) if thing.tags.contains(Tags::PLAYER) => "the other player".into(),
        (Some(thing), _) => format!("the {}", name(thing)),
        (None, Reason::Veto) => "a rule of this game".into(),
        (None, _) => "something else".into(),
    }
}

fn hindrance(board: &Picture, by: Obstacle) -> Option<&Thing> {
    let blocks =
        |it: &&Thing| it.tags.is_hard() || it.tags.intersects(Tags::BLOCKS_MOVEMENT | Tags::WATER);
    let terrain = || things_at(board, by.at).find(blocks);
    by.entity.and_then(|id| board.thing(id)).or_else(terrain)
}

fn things_at(board: &Picture, cell: Pos) -> impl Iterator<Item = &Thing> {
    board
        .things
        .iter()
        .filter(move |it| it.size.contains(cell - it.pos))
}

fn occupant(board: &Picture, cell: Pos) -> Option<&Thing> {
    things_at(board, cell).find(|it| it.tags.is_occupant())
}
