//! What there is to say about a step, so that no key seems to be ignored.

use muscleman_core::{
    Command, Event, EventBatch, Input, Kind, Obstacle, Picture, Pos, Reason, Ruleset, Tags, Thing,
};

use crate::{glossary::name, language::Language, say, words::capitalized};

/// A sentence on what `command` brought about, or why it failed. `board` is as its `batch` left it.
pub fn remark(
    board: &Picture,
    command: &Command,
    batch: &EventBatch,
    language: &Language,
) -> Option<String> {
    let inputs = match (command, batch.is_empty()) {
        (Command::Step(_), _) if board.won || board.lost.is_some() => return None,
        (Command::Step(inputs), _) => inputs,
        (Command::Undo, true) => return Some(language.say("nothing-to-undo")),
        (Command::Redo, true) => return Some(language.say("nothing-to-redo")),
        (Command::Restart, false) => return Some(language.say("restarted")),
        _ => return None,
    };
    let consequence = batch
        .iter()
        .rev()
        .find_map(|event| consequence(board, event));
    let mut acts = board.tagged(Tags::PLAYER).zip(inputs.iter());
    (consequence.map(|id| language.say(id))).or_else(|| {
        acts.find_map(|(player, &input)| why_input_failed(board, player, input, batch, language))
    })
}

/// The id of the message about `event`, if it is worth a remark.
fn consequence(board: &Picture, event: &Event) -> Option<&'static str> {
    Some(match event {
        Event::Opened { .. } => "opened",
        Event::Combined { .. } if board.catalog.has_own_rules => "combined",
        Event::Combined { .. } => "combined-halves",
        Event::Unlocked { .. } => "unlocked",
        Event::Sank { .. } => "sank",
        _ => return None,
    })
}

fn why_input_failed(
    board: &Picture,
    player: &Thing,
    input: Input,
    batch: &EventBatch,
    language: &Language,
) -> Option<String> {
    let own: Vec<_> = batch
        .iter()
        .filter(|event| event.subject() == Some(player.id))
        .collect();
    let released = own.iter().find_map(|event| match event {
        Event::GrabReleased { id, .. } => board.thing(*id),
        _ => None,
    });
    let movers = [
        Some(player.id),
        player.holding,
        released.map(|piece| piece.id),
    ];
    let blocked = batch.iter().find_map(|event| match *event {
        Event::MoveBlocked { id, to, by, .. }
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
            language.say("classic-pushes-only")
        }
        (Input::Swing(_), Some((to, by))) => why_swing_failed(board, player, to, by, language),
        (Input::Swing(_), _) if player.holding.is_none() && own.is_empty() => {
            language.say("nothing-to-swing")
        }
        (Input::Grab, _) if player.holding.is_none() && released.is_none() => {
            match occupant(board, player.pos + player.facing?) {
                Some(piece) if piece.tags.contains(Tags::LIFTABLE) => {
                    language.say("held-by-another")
                }
                Some(piece) if piece.tags.contains(Tags::PUSHABLE) => {
                    say!(language, "too-heavy", piece = subject(piece, language))
                }
                _ => language.say("nothing-to-grab"),
            }
        }
        (Input::Move(_), Some((_, by))) if let Some(piece) = released => {
            say!(
                language,
                "snagged",
                piece = subject(piece, language),
                obstacle = describe_obstacle(board, by, language)
            )
        }
        (Input::Move(_), Some((to, by))) => why_move_failed(board, player, to, by, language)?,
        _ => return None,
    })
}

/// Why a swing at `target` did nothing.
fn why_swing_failed(
    board: &Picture,
    player: &Thing,
    target: Pos,
    by: Obstacle,
    language: &Language,
) -> String {
    let is_hammer = |id| {
        board
            .thing(id)
            .is_some_and(|thing| thing.kind == Kind::Hammer)
    };
    match occupant(board, target).filter(|thing| thing.tags.contains(Tags::PUSHABLE)) {
        None => say!(
            language,
            "swing-cannot-land",
            obstacle = describe_obstacle(board, by, language)
        ),
        Some(piece) if piece.kind == Kind::Nut && player.holding.is_some_and(is_hammer) => {
            language.say("nut-too-tough")
        }
        Some(piece) => say!(
            language,
            "swing-cannot-slide",
            piece = subject(piece, language),
            obstacle = describe_obstacle(board, by, language)
        ),
    }
}

/// Why a step to `target` was not taken, unless it is a wall, which is plain to see.
fn why_move_failed(
    board: &Picture,
    player: &Thing,
    target: Pos,
    by: Obstacle,
    language: &Language,
) -> Option<String> {
    let piece = occupant(board, target)
        .filter(|thing| thing.tags.contains(Tags::PUSHABLE) && Some(thing.id) != player.holding);
    let kind = blocking_thing(board, by).map(|thing| thing.kind);
    Some(match (piece, kind) {
        (_, Some(Kind::Water)) => language.say("water-in-the-way"),
        (_, Some(Kind::WeakWall)) => language.say("rubble-in-the-way"),
        (Some(piece), _) if player.holding.is_some() => {
            say!(language, "hands-full", piece = subject(piece, language))
        }
        (Some(_), _) if board.rules == Ruleset::Classic && by.reason == Reason::Occupied => {
            language.say("classic-one-at-a-time")
        }
        (Some(piece), _) => say!(
            language,
            "will-not-move",
            piece = subject(piece, language),
            obstacle = describe_obstacle(board, by, language)
        ),
        (_, Some(Kind::Wall)) => return None,
        _ if by.reason == Reason::Edge => return None,
        (_, Some(Kind::LockedDoor)) => language.say("door-locked"),
        (_, Some(Kind::Door | Kind::LatchDoor)) => language.say("door-shut"),
        _ => say!(
            language,
            "in-the-way",
            obstacle = capitalized(describe_obstacle(board, by, language))
        ),
    })
}

/// A thing at the start of a sentence: `The box`.
fn subject(thing: &Thing, language: &Language) -> String {
    capitalized(say!(language, "the-thing", thing = name(thing, language)))
}

fn describe_obstacle(board: &Picture, by: Obstacle, language: &Language) -> String {
    match (blocking_thing(board, by), by.reason) {
        (_, Reason::Edge) => language.say("the-edge"),
        (Some(thing), _) if thing.tags.contains(Tags::PLAYER) => language.say("the-other-player"),
        (Some(thing), _) => say!(language, "the-thing", thing = name(thing, language)),
        (None, Reason::Veto) => language.say("a-rule"),
        (None, _) => language.say("something-else"),
    }
}

fn blocking_thing(board: &Picture, by: Obstacle) -> Option<&Thing> {
    let blocks = |thing: &&Thing| {
        thing.tags.is_hard() || thing.tags.intersects(Tags::BLOCKS_MOVEMENT | Tags::WATER)
    };
    let terrain = || things_at(board, by.at).find(blocks);
    by.id.and_then(|id| board.thing(id)).or_else(terrain)
}

fn things_at(board: &Picture, cell: Pos) -> impl Iterator<Item = &Thing> {
    board
        .things
        .iter()
        .filter(move |thing| thing.size.contains(cell - thing.pos))
}

fn occupant(board: &Picture, cell: Pos) -> Option<&Thing> {
    things_at(board, cell).find(|thing| thing.tags.is_occupant())
}
