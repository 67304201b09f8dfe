//! What a rule proposes is done whole or not at all, and is never passed over.

use muscleman::{own_rules::*, rules::RuleError};
use muscleman_core::Reason;

use crate::{scratch_rules::*, support::told};

#[test]
fn a_rules_push_moves_a_line_under_classic_rules_too() {
    let ram = rules! {
        plan(board, round, plan) {
            if round.inputs().next().is_none() {
                plan.propose(board, board.players()[0]).push(Pos::new(1, 0), Dir::Right);
            }
        }
    };
    let after = |moves| things(&played(&ram, r#"rules: Classic, map: ["@$$-"]"#, moves));
    assert_eq!(after("w"), "Player(0, 0) Box(2, 0) Box(3, 0)");
    assert_eq!(after("r"), "Player(0, 0) Box(1, 0) Box(2, 0)");
}

#[test]
fn a_different_proposal_after_a_round_that_changed_nothing_is_no_repeat() {
    // The first does nothing, and the second has just as many changes.
    let second_thought = rules! {
        react(board, round, plan) {
            if round.origin() == Origin::Step {
                let count = if round.number() == 0 { 0 } else { 5 };
                plan.propose(board, Id::LEVEL).set(Id::LEVEL, COUNT, count);
            }
        }
    };
    let sim = played(&second_thought, r#"map: ["@-"]"#, "r");
    assert_eq!(sim.board().value(Id::LEVEL, COUNT), 5);

    let way_out = rules! {
        react(board, round, plan) {
            let Some((gem, _)) = board.all(GEM).find(|(_, at)| at.x == 1) else { return };
            plan.propose(board, gem).shift(gem, Dir::ALL[round.number() as usize % 4]);
        }
    };
    let after = |fields| things(&played(&way_out, fields, ""));
    assert_eq!(after(r#"map: ["@g-"]"#), "Player(0, 0) Gem(2, 0)");
    assert_eq!(after(r##"map: ["@g#"]"##), "Player(0, 0) Gem(1, 0)");
}

#[test]
fn of_two_actions_of_one_rank_the_first_proposed_wins_even_if_it_is_extended() {
    let race = rules! {
        plan(board, _, plan) {
            for (gem, _) in board.all(GEM) {
                plan.propose(board, gem).move_to(gem, Pos::new(2, 0));
            }
        }
        amend(board, action) {
            if board.position(action.actor()) == Some(Pos::new(1, 0)) {
                action.add_move(board, board.players()[0], Pos::new(1, 0));
            }
        }
    };
    let sim = played(&race, r#"map: ["@g-g"]"#, "w");
    assert_eq!(things(&sim), "Player(1, 0) Gem(2, 0) Gem(3, 0)");
}

#[test]
fn a_new_thing_that_does_not_fit_fails_its_whole_action() {
    // A wait has the player step right, and leave a gem below the cell that it came from.
    let layer = rules! {
        plan(board, round, plan) {
            let player = board.players()[0];
            if round.inputs().all(|(id, _)| id != player) {
                let below = board.position(player).unwrap() + Dir::Down;
                let mut action = plan.propose(board, player);
                action.add(Id::LEVEL, COUNT, 1).shift(player, Dir::Right).spawn(GEM, below);
            }
        }
    };
    for (map, moves, count, expected) in [
        (r#""@-", "--""#, "w", 1, "Player(1, 0) Gem(0, 1)"),
        (r##""@-", "#-""##, "w", 0, "Player(0, 0)"),
        (r#""@-""#, "w", 0, "Player(0, 0)"),
        (r#""@-", "$-""#, "w", 0, "Player(0, 0) Box(0, 1)"),
        // What counts is the cell as the other actions leave it.
        (
            r#""@-", "@-""#,
            "w+r",
            1,
            "Player(1, 0) Gem(0, 1) Player(1, 1)",
        ),
        (r#""@-", "-@""#, "w+l", 0, "Player(0, 0) Player(0, 1)"),
    ] {
        let sim = played(&layer, &format!("map: [{map}]"), moves);
        let found = (sim.board().value(Id::LEVEL, COUNT), things(&sim));
        assert_eq!(found, (count, expected.into()), "{map}");
    }
    let sim = played(&layer, r#"map: ["@-"]"#, "w");
    assert!(matches!(
        sim.last_batch()[..],
        [SimEvent::MoveBlocked { .. }]
    ));
}

#[test]
fn what_follows_an_action_whose_new_thing_does_not_fit_is_stopped_too() {
    let leader = rules! {
        plan(board, _, plan) {
            let (gem, _) = board.all(GEM).next().unwrap();
            plan.propose(board, gem).shift(gem, Dir::Right).spawn(PAD, Pos::new(0, 1));
            let player = board.players()[0];
            plan.propose(board, player).shift(player, Dir::Right);
        }
    };
    let after = |fields| things(&played(&leader, fields, "w"));
    assert_eq!(
        after(r#"map: ["@g-", "---"]"#),
        "Player(1, 0) Gem(2, 0) Pad(0, 1)"
    );
    assert_eq!(
        after(r#"map: ["@g-", "p--"]"#),
        "Player(0, 0) Gem(1, 0) Pad(0, 1)"
    );
}

#[test]
fn a_new_thing_fits_where_an_earlier_change_has_made_room() {
    let swap = rules! {
        plan(board, _, plan) {
            for (gem, at) in board.all(GEM) {
                match at.x {
                    1 => plan.propose(board, gem).remove(gem).spawn(Kind::Key, at),
                    2 => plan.propose(board, gem).spawn(Kind::Key, at).remove(gem),
                    _ => plan.propose(board, gem).remove(gem).spawn(Kind::Key, Pos::new(1, 0)),
                };
            }
        }
    };
    let sim = played(&swap, r#"map: ["@ggg"]"#, "w");
    assert_eq!(things(&sim), "Player(0, 0) Key(1, 0) Gem(2, 0) Gem(3, 0)");
}

#[test]
fn an_action_that_sends_one_thing_to_two_cells_fails_the_step() {
    let torn = rules! {
        plan(board, _, plan) {
            let (gem, _) = board.all(GEM).next().unwrap();
            plan.propose(board, gem).shift(gem, Dir::Left).shift(gem, Dir::Right);
        }
    };
    let (mut sim, ..) = start(&torn, r#"map: ["@-g-"]"#);
    let error = sim.run("w").unwrap_err();
    assert!(
        matches!(error, SimError::Rule(RuleError::TwoMoves(_))),
        "{error}"
    );
    assert_eq!(things(&sim), "Player(0, 0) Gem(2, 0)");
}

#[test]
fn an_action_that_sends_two_things_to_one_cell_is_in_its_own_way_and_has_no_rival() {
    let squeeze = rules! {
        plan(board, _, plan) {
            let mut action = plan.propose(board, board.players()[0]);
            for (gem, _) in board.all(GEM) {
                action.move_to(gem, Pos::new(2, 0));
            }
        }
    };
    let sim = played(&squeeze, r#"map: ["@g-g"]"#, "w");
    assert_eq!(things(&sim), "Player(0, 0) Gem(1, 0) Gem(3, 0)");
    let [SimEvent::MoveBlocked { id, by, .. }] = sim.last_batch()[..] else {
        panic!("{:?}", told(&sim));
    };
    assert_eq!((by.reason, by.at), (Reason::Occupied, Pos::new(2, 0)));
    let gem_at = |x| sim.board().occupant(Pos::new(x, 0));
    assert_eq!((Some(id), by.id), (gem_at(1), gem_at(3)));
}

#[test]
fn actions_that_share_a_move_are_stopped_together_with_what_follows_them() {
    let convoy = rules! {
        plan(board, _, plan) {
            let [rear, front] = [0, 1].map(|x| board.occupant(Pos::new(x, 0)).unwrap());
            let player = board.players()[0];
            plan.propose(board, Id::LEVEL).shift(front, Dir::Right);
            plan.propose(board, Id::LEVEL).shift(front, Dir::Right).shift(player, Dir::Right);
            plan.propose(board, Id::LEVEL).shift(rear, Dir::Right);
        }
    };
    let after = |fields| things(&played(&convoy, fields, "w"));
    assert_eq!(
        after(r#"map: ["gg-@-"]"#),
        "Gem(1, 0) Gem(2, 0) Player(4, 0)"
    );
    assert_eq!(
        after(r##"map: ["gg-@#"]"##),
        "Gem(0, 0) Gem(1, 0) Player(3, 0)"
    );
}

#[test]
fn a_captured_piece_goes_before_its_captor_arrives() {
    let capture = rules! {
        plan(board, _, plan) {
            let player = board.players()[0];
            for (gem, at) in board.all(GEM) {
                plan.propose(board, player).move_to(player, at).remove(gem);
            }
        }
    };
    let sim = played(&capture, r#"map: ["@-g"]"#, "w");
    assert_eq!(things(&sim), "Player(2, 0)");
    assert_eq!(sim.board().occupant(Pos::new(2, 0)), Some(Id(1)));
    assert!(matches!(
        sim.last_batch()[..],
        [SimEvent::Vanished { .. }, SimEvent::Moved { .. }]
    ));
}
