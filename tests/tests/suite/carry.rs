//! Walking with a piece in hand, and pushing with it.

use muscleman_sim::prelude::*;

use crate::support::*;

/// Where the player is, where the box is, and whether it is still held.
fn outcome(sim: &Sim) -> ((i32, i32), (i32, i32), bool) {
    (cell(sim, "player"), cell(sim, "held"), held(sim).is_some())
}

#[test]
fn the_piece_keeps_its_side_when_the_player_walks_sideways() {
    let sim = after(holding_a_box(), "d");
    assert_eq!(
        (outcome(&sim), facing(&sim)),
        (((5, 6), (6, 6), true), Dir::Down)
    );
}

#[test]
fn the_piece_leads_when_the_player_walks_toward_it() {
    assert_eq!(
        outcome(&after(holding_a_box(), "r")),
        ((6, 5), (7, 5), true)
    );
}

#[test]
fn the_piece_trails_when_the_player_walks_away() {
    assert_eq!(
        outcome(&after(holding_a_box(), "l")),
        ((4, 5), (5, 5), true)
    );
}

#[test]
fn the_grip_is_lost_when_the_piece_meets_a_wall_or_rubble() {
    for kind in [Kind::Wall, Kind::WeakWall] {
        let sim = after(holding_a_box().put("wall", kind, (6, 6)), "d");
        assert_eq!(outcome(&sim), ((5, 5), (6, 5), false));
        assert_eq!(
            told(&sim)[1..],
            [
                "player could not move (5, 5) -> (5, 6): wall is in the way at (6, 6)",
                "player released held"
            ]
        );
    }
}

#[test]
fn the_player_is_the_cause_of_both_moves() {
    assert_eq!(
        told(&after(holding_a_box(), "r")),
        [
            "held moved (6, 5) -> (7, 5) [Player]",
            "player moved (5, 5) -> (6, 5) [Player]"
        ]
    );
}

#[test]
fn the_grip_is_kept_when_the_player_is_the_one_blocked() {
    for kind in [Kind::Wall, Kind::WeakWall, Kind::Water, Kind::Box] {
        let scene = holding_a_box()
            .fill(kind, [(5, 6)])
            .fill(Kind::Wall, [(6, 6)]);
        assert_eq!(outcome(&after(scene, "d")), ((5, 5), (6, 5), true));
    }
}

#[test]
fn the_piece_is_carried_over_water() {
    let scene = holding_a_box().fill(Kind::Water, [(6, 6)]);
    assert_eq!(outcome(&after(scene, "d")), ((5, 6), (6, 6), true));
}

#[test]
fn the_piece_pushes_a_box() {
    let sim = after(holding_a_box().put("box", Kind::Box, (7, 5)), "r");
    assert_eq!(
        (outcome(&sim), cell(&sim, "box")),
        (((6, 5), (7, 5), true), (8, 5))
    );
}

#[test]
fn the_piece_pushes_a_line() {
    let scene = holding_a_box()
        .put("near", Kind::Box, (6, 6))
        .put("far", Kind::HeavyBox, (6, 7));
    assert_eq!(
        told(&after(scene, "d"))[1..],
        [
            "far moved (6, 7) -> (6, 8) [Push]",
            "near moved (6, 6) -> (6, 7) [Push]",
            "held moved (6, 5) -> (6, 6) [Player]",
            "player moved (5, 5) -> (5, 6) [Player]",
        ]
    );
}

#[test]
fn the_grip_is_lost_when_the_line_is_jammed() {
    let scene = holding_a_box()
        .put("box", Kind::Box, (7, 5))
        .fill(Kind::Wall, [(8, 5)]);
    let sim = after(scene, "r");
    assert_eq!(
        (outcome(&sim), cell(&sim, "box")),
        (((5, 5), (6, 5), false), (7, 5))
    );
}

#[test]
fn the_grip_lasts_while_the_way_is_clear() {
    assert_eq!(
        outcome(&after(holding_a_box(), "3r 2d l u")),
        ((7, 6), (8, 6), true)
    );
}

#[test]
fn the_piece_does_not_follow_another_onto_rubble() {
    let scene = holding_a_box()
        .put("box", Kind::Box, (7, 5))
        .fill(Kind::WeakWall, [(7, 5)]);
    let sim = after(scene, "r");
    assert_eq!(
        (outcome(&sim), cell(&sim, "box")),
        (((5, 5), (6, 5), false), (7, 5))
    );
}
