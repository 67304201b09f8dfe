//! Walking and pushing, empty-handed.

use muscleman_sim::prelude::*;

use crate::support::*;

#[test]
fn a_move_turns_the_player_and_takes_one_step_that_way() {
    for dir in Dir::ALL {
        let mut sim = SimScene::new()
            .player((0, 0), dir.opposite())
            .build()
            .unwrap();
        sim.step(dir).unwrap();
        assert_eq!(
            (cell(&sim, "player"), facing(&sim)),
            (dir.offset().into(), dir)
        );
    }
}

#[test]
fn a_player_starts_facing_down_and_empty_handed() {
    let sim = scene("@\n$").build().unwrap();
    assert_eq!((facing(&sim), held(&sim)), (Dir::Down, None));
}

#[test]
fn a_blocked_move_still_turns_the_player() {
    for obstacle in ["#", "%", "~", "L", "Do"] {
        let sim = plays(&format!("@{obstacle}  r  @{obstacle}"));
        assert_eq!(facing(&sim), Dir::Right);
    }
}

#[test]
fn the_edge_of_a_map_is_hard_and_a_scene_without_a_map_has_none() {
    let sim = plays("@$  r  @$");
    assert_eq!(
        told(&sim)[1],
        "Player#1 could not move (0, 0) -> (1, 0): (2, 0) is off the map"
    );

    let sim = after(SimScene::new().player((0, 0), Dir::Up), "2000l 3u");
    assert_eq!(cell(&sim, "player"), (-2000, -3));
}

#[test]
fn a_push_moves_the_whole_unbroken_line_and_nothing_beyond_it() {
    plays("@$HTkKN-$-  r  -@$HTkKN$-  r  --@$HTkKN$  r  --@$HTkKN$");
}

#[test]
fn a_pushed_line_is_reported_farthest_first() {
    let sim = after(scene("@$H-"), "r");
    assert_eq!(
        told(&sim)[1..],
        [
            "HeavyBox#3 moved (2, 0) -> (3, 0) [Push]",
            "Box#2 moved (1, 0) -> (2, 0) [Push]",
            "Player#1 moved (0, 0) -> (1, 0) [Player]",
        ]
    );
}

#[test]
fn a_line_stops_at_a_wall_or_a_closed_door() {
    plays("@$$#  r  @$$#");
    plays("@$$L  r  @$$L");
    plays("@$$Do  r  @$$Do");
}

#[test]
fn pieces_go_onto_rubble_and_water_and_the_player_does_not_follow() {
    plays("@$%-  r  -@$-  r  -@$-");
    plays("@$~-  r  -@$-  r  -@$-");
    plays("@$$%-  r  -@$$-  r  --@$$");
}

#[test]
fn a_line_of_a_thousand_moves_as_one() {
    let line = "$".repeat(1000);
    plays(&format!("@{line}-  r  -@{line}"));
}

#[test]
fn a_wait_changes_nothing() {
    let sim = plays("@$-  w  @$-");
    assert!(sim.last_batch().is_empty());
}

#[test]
fn classic_rules_push_one_piece_and_have_no_hands() {
    let classic = |strip| plays_with(Sim::new(), |scene| scene.ruleset(Ruleset::Classic), strip);
    classic("@$-$-  r  -@$$-  r  -@$$-");
    let sim = classic(
        "@$#  rge  @$#
         ---       ---",
    );
    assert_eq!((held(&sim), sim.steps()), (None, 1));
}
