//! A rule is held to what it promises.

use bevy_ecs::prelude::*;
use muscleman::own_rules::*;

use crate::{scratch_rules::*, support::held};

/// The [`rules`] with those methods, which promise all that pruning needs.
macro_rules! promising {
    ($($methods:tt)*) => {
        rules! { declare(game) { game.promise(Promises::PRUNABLE); } $($methods)* }
    };
}

/// Asserts that only the last of `moves` fails, for a breach of `promise`, and is taken back.
#[track_caller]
fn assert_breaks(promise: &str, rules: &Rules, fields: &str, moves: &str) {
    let (earlier, last) = moves.split_at(moves.len() - 1);
    let mut sim = played(rules, fields, earlier);
    let before = sim.state_hash().unwrap();
    let error = sim.run(last).unwrap_err().to_string();
    let expected = format!("the rule Scratch breaks a promise: it declares {promise}, but");
    assert!(error.starts_with(&expected), "{error}");
    assert_eq!(sim.state_hash().unwrap(), before);
}

/// The first thing that the round has moved onto a pad.
fn arrival(board: &impl Board, round: &Round) -> Option<(Id, Pos)> {
    let mut moves = round.moves().iter().map(|step| (step.id, step.to));
    moves.find(|&(_, to)| board.find(to, PAD).is_some())
}

const PUSH_ONTO_PAD: &str = r#"map: ["@-gp--E"]"#;

#[test]
fn no_moves_rules_out_every_way_to_move_add_or_remove() {
    macro_rules! on_arrival {
        (|$action:ident, $id:pat_param, $at:pat_param| $call:expr) => {
            promising! {
                react(board, round, plan) {
                    if let Some(($id, $at)) = arrival(board, round) {
                        let mut $action = plan.propose(board, Id::LEVEL);
                        $call;
                    }
                }
            }
        };
    }
    for rules in [
        on_arrival!(|action, id, _| action.shift(id, Dir::Right)),
        on_arrival!(|action, _, at| action.push(at, Dir::Right)),
        on_arrival!(|action, id, _| action.remove(id)),
        on_arrival!(|action, id, _| action.open(id)),
        on_arrival!(|action, _, at| action.spawn(GEM, at + Dir::Right)),
        on_arrival!(|action, _, _| action.face(Id(1), Dir::Up)),
        promising! { amend(_, action) {
            if let &[gem, _] = action.moves() {
                action.bend(gem.id, gem.to + Dir::Right);
            }
        } },
    ] {
        assert_breaks("NO_MOVES", &rules, PUSH_ONTO_PAD, "rr");
    }
    let lays_a_rug = on_arrival!(|action, _, at| action.spawn(RUG, at).add(Id::LEVEL, COUNT, 1));
    assert_eq!(
        played(&lays_a_rug, PUSH_ONTO_PAD, "rr")
            .board()
            .all(RUG)
            .count(),
        1
    );
}

#[test]
fn no_wins_rules_out_a_win_of_its_own() {
    let rules = promising! {
        judge(board, verdict) {
            let is_home = board.all(GEM).all(|(_, at)| board.find(at, PAD).is_some());
            if is_home { Verdict::Won } else { verdict }
        }
    };
    assert_breaks("NO_WINS", &rules, PUSH_ONTO_PAD, "rr");
}

fn is_player_on_pad(board: &impl Board) -> bool {
    let at = board.position(board.players()[0]).unwrap();
    board.find(at, PAD).is_some()
}

#[test]
fn ignores_walks_rules_out_every_effect_of_a_walk() {
    let counts = promising! { react(board, round, plan) {
        if arrival(board, round).is_some() {
            plan.propose(board, Id::LEVEL).add(Id::LEVEL, COUNT, 1);
        }
    } };
    let fences = promising! { amend(board, action) {
        if action.moves().iter().any(|step| board.find(step.to, PAD).is_some()) {
            action.cancel();
        }
    } };
    let names = promising! { amend(board, action) {
        if action.moves().iter().any(|step| board.find(step.to, PAD).is_some()) {
            action.using(board, TRICK);
        }
    } };
    let kills = promising! { judge(board, verdict) {
        if is_player_on_pad(board) { Verdict::Lost("Ouch.") } else { verdict }
    } };
    for rules in [&counts, &fences, &names, &kills] {
        assert_breaks("IGNORES_WALKS", rules, r#"map: ["@-p-E"]"#, "rr");
        // The same is fine where a piece moves.
        played(rules, PUSH_ONTO_PAD, "rr");
    }

    let waits_for_player = promising! { judge(board, verdict) {
        if is_player_on_pad(board) { verdict } else { Verdict::Playing }
    } };
    assert_breaks(
        "IGNORES_WALKS",
        &waits_for_player,
        r#"map: ["p@$."]"#,
        "rll",
    );
}

#[test]
fn what_has_no_effect_is_no_breach() {
    const SCORE: Var<Shown> = Var::number("score", 0..=99).for_show();
    let rules = rules! {
        declare(game) { game.level_variable(SCORE).promise(Promises::PRUNABLE); }
        plan(board, _, plan) {
            plan.propose(board, Id::LEVEL).set(Id::LEVEL, COUNT, 0).add(Id::LEVEL, SCORE, 1);
        }
    };
    assert!(played(&rules, r#"map: ["@-E"]"#, "rwr").is_won());
}

#[test]
fn ignores_walks_rules_out_a_mechanic_or_a_move_of_the_player_after_a_walk() {
    let names = promising! { react(board, round, plan) {
        if arrival(board, round).is_some() {
            plan.propose(board, Id::LEVEL).using(TRICK);
        }
    } };
    let slides = rules! {
        declare(game) { game.promise(Promises::IGNORES_WALKS); }
        react(board, round, plan) {
            if let Some((id, _)) = arrival(board, round) {
                plan.propose(board, id).shift(id, Dir::Right);
            }
        }
    };
    for rules in [names, slides] {
        assert_breaks("IGNORES_WALKS", &rules, r#"map: ["@-p-E"]"#, "rr");
    }
}

#[test]
fn ignores_walks_lets_a_rule_stop_a_grab() {
    let slippery = promising! { amend(_, action) { action.cancel(); } };
    let after = |rules| held(&played(&rules, r#"map: ["@", "g"]"#, "g"));
    assert_eq!(after(kinds()), Some((0, 1)));
    assert_eq!(after(slippery), None);
}

#[test]
fn a_step_in_which_a_system_edits_the_board_is_no_walk() {
    fn steal(step: Res<Step>, mut commands: Commands) {
        if step.is_first_round() {
            commands.sim_edit(|editor| editor.remove(Id(2)));
        }
    }
    let guards = promising! { judge(board, verdict) {
        if board.all(GEM).next().is_none() { Verdict::Lost("Robbed.") } else { verdict }
    } };
    let (mut sim, ..) = start(&guards, r#"map: ["@-g"]"#);
    sim.world_mut()
        .resource_mut::<Schedules>()
        .add_systems(SimStep, steal.in_set(SimSystems::Settle));
    sim.run("r").unwrap();
    assert!(sim.is_lost());
}
