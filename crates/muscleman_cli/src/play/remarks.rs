//! What the game has to say about a step, so that no key seems to be ignored.

use muscleman_core::{Command, Event, EventBatch, Input, Pos, Ruleset, Tags, Thing};

use super::board::Board;

/// A sentence about `command`, given the board as it was before `batch`.
pub fn remark(board: &Board, command: &Command, batch: &EventBatch) -> Option<String> {
    let inputs = match (command, batch.is_empty()) {
        (Command::Step(_), _) if board.picture().won || board.picture().lost.is_some() => {
            return None;
        }
        (Command::Step(inputs), _) => inputs,
        (Command::Undo, true) => return Some("Nothing to undo.".into()),
        (Command::Redo, true) => return Some("Nothing to redo.".into()),
        (Command::Restart, false) => return Some("Restarted. Z takes that back.".into()),
        _ => return None,
    };
    if batch.iter().any(|it| matches!(it, Event::Lost { .. })) {
        return None;
    }
    let mut acts =
        (inputs.iter().enumerate()).filter_map(|(rank, &input)| Some((board.player(rank)?, input)));
    (batch
        .iter()
        .rev()
        .find_map(|it| consequence(board, it))
        .map(str::to_owned))
    .or_else(|| acts.find_map(|(player, input)| refusal(board, player, input, batch)))
}

fn consequence(board: &Board, event: &Event) -> Option<&'static str> {
    Some(match event {
        Event::Opened { .. } => "Crack!",
        Event::Combined { .. } if board.picture().catalog.is_some() => "Clang!",
        Event::Combined { .. } => "Clang! The halves make a key.",
        Event::Unlocked { .. } => "Click. The lock is gone, and so is the key.",
        Event::Sank { .. } => "Splash! That makes a bridge.",
        _ => return None,
    })
}

fn refusal(board: &Board, player: &Thing, input: Input, batch: &EventBatch) -> Option<String> {
    let mut own = batch
        .iter()
        .filter(|event| event.subject() == Some(player.id));
    let is_classic = board.picture().rules == Ruleset::Classic;
    let text = match (input, player.holding) {
        (Input::Grab | Input::Drop | Input::Swing(_), _) if is_classic => {
            "This level has Sokoban's rules: pushing only. (Esc quits.)"
        }
        (Input::Swing(_), None) => "Nothing to swing: face a piece and grab it first. (Esc quits.)",
        (Input::Swing(_), _) if own.any(|event| matches!(event, Event::SwingBlocked { .. })) => {
            "Thud. There is no room to swing it that way."
        }
        (Input::Grab, None) if !own.any(|event| matches!(event, Event::GrabAttached { .. })) => {
            match board.occupant(player.pos + player.facing?) {
                Some(piece) if piece.tags.contains(Tags::LIFTABLE) => "Someone else has it.",
                Some(piece) if piece.tags.contains(Tags::PUSHABLE) => {
                    let name = muscleman_play::glossary::name(piece);
                    return Some(format!("The {name} can't be lifted, only pushed."));
                }
                _ => "Nothing to grab: face a piece that is next to you.",
            }
        }
        (Input::Move(_), Some(_)) if own.any(|e| matches!(e, Event::GrabReleased { .. })) => {
            "It snagged, and you lost your grip."
        }
        _ => return None,
    };
    Some(text.into())
}

/// The cells to light up for a moment, each with its colour.
pub fn flashes(batch: &EventBatch) -> Vec<(Pos, u8)> {
    (batch.iter())
        .filter_map(|event| match *event {
            Event::Swung { via, .. } => Some((via, 186)),
            Event::SwingBlocked { to, .. } => Some((to, 167)),
            Event::Opened { at, .. } | Event::Combined { at, .. } | Event::Unlocked { at, .. } => {
                Some((at, 231))
            }
            Event::Sank { at, .. } => Some((at, 153)),
            _ => None,
        })
        .collect()
}
