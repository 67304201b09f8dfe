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
