//! Tests of reading and writing move strings.

use super::{MovesProblem::*, *};
use crate::Dir;

fn spelled_out(text: &str) -> String {
    let moves = Moves::parse_with(text, &['t']).unwrap();
    assert_eq!(moves.len(), moves.iter().count());
    moves.iter().collect::<Moves>().to_string()
}

#[test]
fn counts_groups_and_joins_spell_out() {
    for (text, expected) in [
        ("", ""),
        ("uDlR gxqew ZY!", "udlrgxqewzy!"),
        ("3r", "rrr"),
        ("2(u2(lT))d", "ultltultltd"),
        ("2r + w+l u", "r+w+l r+w+l u"),
        ("0 1\n0z", "zzzzzzzzzz"),
        ("(r)(2l)", "rll"),
    ] {
        assert_eq!(spelled_out(text), expected, "{text}");
    }
}

#[test]
fn an_error_names_its_cause_and_place() {
    for (text, problem, line, column) in [
        ("rr\n ét", UnknownLetter('é'), 2, 2),
        ("rt", UnknownLetter('t'), 1, 2),
        ("r12", DanglingCount, 1, 2),
        ("(r2)", DanglingCount, 1, 3),
        ("r0l", ZeroCount, 1, 2),
        ("r+z", BadJoin, 1, 2),
        ("!+r", BadJoin, 1, 2),
        ("r+2l", BadJoin, 1, 2),
        ("(r)+l", BadJoin, 1, 4),
        ("r+", BadJoin, 1, 2),
        ("r(l", Unclosed, 1, 2),
        ("r)", Unopened, 1, 2),
        ("99()", EmptyGroup, 1, 3),
        ("10000000ru", TooManySteps, 1, 10),
        ("9999(9999(9999r))", TooManySteps, 1, 6),
        ("99999999999999999999999999r", TooManySteps, 1, 1),
    ] {
        let error = text.parse::<Moves>().unwrap_err();
        let found = (error.problem, error.line, error.column);
        assert_eq!(found, (problem, line, column), "{text}");
    }
}

#[test]
fn the_limits_themselves_are_allowed() {
    let most: Moves = "1000(10000r)".parse().unwrap();
    assert_eq!(most.len(), Moves::MAX_STEPS);
    let nested = |depth| format!("{}r{}", "(".repeat(depth), ")".repeat(depth)).parse::<Moves>();
    assert_eq!(nested(32).unwrap().len(), 1);
    assert_eq!(nested(33).unwrap_err().problem, TooDeep);
}

#[test]
fn collected_commands_come_back_whatever_their_letters() {
    let commands = [
        Command::from([Input::Custom('('), Input::Custom('r')]),
        Command::from(Input::Custom('t')),
        Command::from(Dir::Up),
        Command::Restart,
    ];
    assert!(Moves::from_iter(commands.clone()).iter().eq(commands));
}

#[test]
fn spelling_is_kept_but_does_not_count_for_equality() {
    let moves: Moves = "2 R".parse().unwrap();
    assert_eq!(moves.to_string(), "2R");
    assert_eq!(moves, "rr".parse().unwrap());
    assert_ne!(moves, "rl".parse().unwrap());
}

#[test]
fn cells_are_read_with_counts_blanks_and_other_players() {
    use crate::{Inputs, Pos};

    let moves: Moves = "2[3, 1] r+[0,2 > -1,02] u".parse().unwrap();
    let (click, drag) = (
        Input::Click(Pos::new(3, 1)),
        Input::Drag(Pos::new(0, 2), Pos::new(-1, 2)),
    );
    let both = Inputs::from([Input::Move(crate::Dir::Right), drag]);
    let steps = [click.into(), click.into(), both, crate::Dir::Up.into()];
    assert_eq!(moves, Moves::from_iter(steps));
    assert_eq!(moves.to_string(), "2[3,1] r+[0,2>-1,2] u");
    for wrong in [
        "r[3]",
        "r[3,1",
        "r[3,1>]",
        "r[3,1>2,2>1,1]",
        "r[99999999999,1]",
    ] {
        let error = wrong.parse::<Moves>().unwrap_err();
        assert_eq!(
            (error.problem, error.column),
            (MovesProblem::BadCell, 2),
            "{wrong}"
        );
    }
}

#[test]
fn a_games_own_actions_round_trip_through_serde() {
    let free = ('a'..='z').filter(|&letter| Input::is_free_letter(letter));
    let all = Moves::from_iter(free.map(Input::Custom));
    for moves in [all, Moves::parse_with("2(rT) t+w z", &['t']).unwrap()] {
        let text = ron::to_string(&moves).unwrap();
        assert_eq!(ron::from_str::<Moves>(&text).unwrap(), moves);
    }
    assert!(ron::from_str::<Moves>(r#""r?""#).is_err());
}
