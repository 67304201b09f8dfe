//! What a rule proposes is done whole or not at all, and is never passed over.

use muscleman::own_rules::*;

use crate::scratch_rules::*;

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
