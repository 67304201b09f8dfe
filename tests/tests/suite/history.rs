//! Undo, redo, restart and the state hash.

use muscleman_core::Command;
use muscleman_sim::prelude::*;
use muscleman_tests::{Referee, Rng};

use crate::support::*;

fn hash(sim: &Sim) -> u64 {
    sim.state_hash().unwrap()
}

#[test]
fn undo_and_redo_walk_through_the_game() {
    let sim = plays("@$---  rrr  ---@$  zz  -@$--  y  --@$-  9z  @$---  9y  ---@$");
    assert_eq!(sim.steps(), 3);
}

#[test]
fn an_undo_or_a_redo_with_nothing_to_do_gives_an_empty_batch() {
    let mut sim = scene("@-").build().unwrap();
    for (command, origin) in [(Command::Undo, Origin::Undo), (Command::Redo, Origin::Redo)] {
        let batch = sim.play(command).unwrap();
        assert_eq!((batch.len(), batch.origin()), (0, origin));
    }
}

#[test]
fn a_new_step_drops_the_redo_list() {
    plays("-@--  rrzz  -@--  ly  @---");
}

#[test]
fn an_input_that_changes_nothing_leaves_no_entry_and_keeps_the_redo_list() {
    let mut sim = after(scene("@-"), "rz wdgxqe");
    assert!(!sim.history().can_undo());
    sim.run("y").unwrap();
    assert_eq!(drawing(&sim), "-@\n");
}

#[test]
fn a_turn_alone_is_an_entry() {
    let mut sim = after(scene("@#"), "rr");
    assert_eq!(sim.steps(), 1);
    sim.run("z").unwrap();
    assert_eq!(facing(&sim), Dir::Down);
}

#[test]
fn undoing_a_restart_gives_the_state_just_before_it() {
    let mut sim = after(scene("#T@-\n--b#"), "lgq");
    let (before, start) = (hash(&sim), hash(&scene("#T@-\n--b#").build().unwrap()));
    sim.run("!").unwrap();
    assert_eq!((hash(&sim), sim.steps()), (start, 0));
    sim.run("z").unwrap();
    assert_eq!((hash(&sim), sim.steps()), (before, 3));
}

#[test]
fn restarts_by_command_and_by_move_string_mix_with_undos() {
    let mut by_command = after(scene("@$--"), "r");
    for command in [
        Command::Restart,
        Dir::Right.into(),
        Command::Restart,
        Command::Undo,
    ] {
        by_command.play(command).unwrap();
    }
    let by_string = plays("@$--  r!r!z  -@$-");
    assert_eq!(hash(&by_command), hash(&by_string));
    assert_eq!(players(&by_command), 1);
    plays("@$--  r!r!zz  @$--  z  -@$-  z  @$--");
}

#[test]
fn opening_a_box_again_gives_the_same_ids_and_hash() {
    let mut sim = after(scene("#T@-\n--b#"), "lg");
    let closed = (sim.picture(), hash(&sim));
    sim.run("q").unwrap();
    let key = sim.picture().things.last().unwrap().id;
    let (open, entity) = ((sim.picture(), hash(&sim)), sim.board().entity(key));

    for again in ["y", "q"] {
        sim.run("z").unwrap();
        assert_eq!((sim.picture(), hash(&sim)), closed);
        sim.run(again).unwrap();
        assert_eq!((sim.picture(), hash(&sim)), open);
        // Only a redo brings back the very thing that was undone.
        assert_eq!(sim.board().entity(key) == entity, again == "y");
    }
}

#[test]
fn the_moves_since_the_last_restart_replay_the_game() {
    let sim = after(scene("@$--\n@---"), "rr ! r+r w d+l z");
    assert_eq!(sim.history().moves().to_string(), "r+r");
}

#[test]
fn the_hash_follows_the_state_and_not_the_way_there() {
    let at = |moves| hash(&after(scene("@--\n-$-\n---"), moves));
    assert_eq!(at("rrl"), at("rlrrl"));
    assert_ne!(at("rrl"), at("r"), "the facing differs");
    assert_ne!(at("rd"), at("rdg"), "the grip differs");
}

#[test]
fn a_snapshot_brings_back_its_state_and_only_in_its_own_level() {
    let mut sim = after(scene("#T@-\n--b#"), "lgq");
    let (snapshot, picture) = (sim.snapshot().unwrap(), sim.picture());
    sim.run("!r").unwrap();
    assert_ne!(sim.snapshot().unwrap(), snapshot);
    sim.restore(&snapshot).unwrap();
    assert_eq!(
        (sim.picture(), sim.snapshot().unwrap()),
        (picture, snapshot.clone())
    );

    let error = scene("@").build().unwrap().restore(&snapshot).unwrap_err();
    assert!(matches!(error, SimError::ForeignSnapshot));
}

/// Fails if a rule, the numbering of ids or the hash's encoding changes. Any of those changes
/// what users' stored hashes mean, so a new value needs a reason in the compatibility page.
#[test]
fn the_hash_of_a_long_game_is_pinned() {
    let mut rng = Rng(2026);
    let mut sim = Sim::new();
    sim.load_ron(include_str!("../../fixtures/v1/every-kind.ron"))
        .unwrap();
    let mut referee = Referee::new(&sim);
    let mut chain = 0u64;
    for _ in 0..3000 {
        referee.play(&mut sim, rng.command(2));
        chain = chain.rotate_left(7) ^ hash(&sim);
    }
    assert_eq!(format!("{chain:016x}"), "71801ba8836c7f42");
}

#[test]
fn history_grows_with_what_changes_and_not_with_the_level() {
    let bytes = |boxes| {
        let idle = (0..boxes).map(|x| (x, 2));
        let scene = SimScene::new()
            .player((0, 0), Dir::Up)
            .fill(Kind::Box, idle);
        after(scene, "100r").history().heap_size()
    };
    assert!(bytes(1) > 0);
    assert_eq!(bytes(1), bytes(5000));

    let pushed = after(
        SimScene::new()
            .player((0, 0), Dir::Up)
            .fill(Kind::Box, [(1, 0)]),
        "1025r",
    );
    assert!(pushed.history().heap_size() < 200 * pushed.steps());
}

#[test]
fn a_restart_that_changes_nothing_leaves_no_entry_and_keeps_the_redo_list() {
    plays("@--  r!!z  -@-");
    plays("@--  rz!y  -@-");
    // The count of steps is a change, even where the board is as it started.
    assert_eq!(after(scene("-\n@"), "ud!").steps(), 0);
    assert_eq!(after(scene("-\n@"), "ud!z").steps(), 2);
}
