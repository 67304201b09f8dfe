//! Whole games against a separate implementation of the rules.

use muscleman_core::{Dir, Kind, Picture, Pos, Tags};
use muscleman_sim::Sim;
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    level: String,
    moves: String,
    end: End,
}

#[derive(Debug, PartialEq, Deserialize)]
struct End {
    player: Pos,
    facing: Dir,
    held: Option<Pos>,
    won: bool,
    things: Vec<(String, i32, i32)>,
    open_doors: Vec<(i32, i32)>,
}

fn end_of(picture: &Picture) -> End {
    let player = picture.tagged(Tags::PLAYER).next().expect("a player");
    let mut things: Vec<_> = (picture.things.iter())
        .filter(|thing| {
            thing.tags.contains(Tags::PUSHABLE)
                || matches!(thing.kind, Kind::Bridge | Kind::LockedDoor)
        })
        .map(|thing| (thing.kind.to_string(), thing.pos.x, thing.pos.y))
        .collect();
    things.sort();
    let open = picture
        .things
        .iter()
        .filter(|thing| thing.is_open() == Some(true));
    let mut open_doors: Vec<_> = open.map(|door| door.pos.into()).collect();
    open_doors.sort();
    End {
        player: player.pos,
        facing: player.facing.expect("a facing"),
        held: player
            .holding
            .and_then(|piece| picture.thing(piece))
            .map(|piece| piece.pos),
        won: picture.won,
        things,
        open_doors,
    }
}

#[test]
#[ignore = "needs MUSCLEMAN_CORPUS"]
fn rule_traces() {
    let mut sim = Sim::new();
    for (number, case) in crate::cases::<Case>("rule-traces.jsonl") {
        sim.load_ron(&case.level)
            .unwrap_or_else(|error| panic!("case {number}: {error}"));
        sim.run(&case.moves)
            .unwrap_or_else(|error| panic!("case {number}: {error}"));
        assert_eq!(
            end_of(&sim.picture()),
            case.end,
            "case {number}: {}\n{}",
            case.moves,
            case.level
        );
    }
}
