//! Whole swings.

use muscleman_sim::prelude::*;

use crate::support::*;

#[test]
fn a_swing_does_nothing_when_empty_handed() {
    let scene = SimScene::new()
        .player((5, 5), Dir::Right)
        .fill(Kind::Box, [(6, 5)]);
    for swing in ["q", "e"] {
        assert!(after(scene.clone(), swing).last_batch().is_empty());
    }
}

#[test]
fn swinging_right_goes_clockwise_and_keeps_the_facing() {
    let mut sim = holding_a_box().build().unwrap();
    for expected in [(5, 6), (4, 5), (5, 4), (6, 5)] {
        sim.step(Input::Swing(Turn::Right)).unwrap();
        assert_eq!((held(&sim), facing(&sim)), (Some(expected), Dir::Right));
    }
}

#[test]
fn swinging_left_goes_the_other_way() {
    assert_eq!(held(&after(holding_a_box(), "q")), Some((5, 4)));
}

#[test]
fn a_swing_rebounds_from_a_wall_that_appeared_after_the_grab() {
    let mut sim = holding_a_box().build().unwrap();
    sim.edit(|editor| editor.spawn(Kind::Wall, (5, 6))).unwrap();
    sim.run("e").unwrap();
    assert_eq!(held(&sim), Some((6, 5)));
    assert_eq!(
        told(&sim),
        ["player rebounded (6, 5) -> (6, 6) -> (5, 6): Wall#3 is in the way at (5, 6)"]
    );
}

#[test]
fn a_struck_line_slides_and_the_piece_lands_in_its_place() {
    let scene = holding_a_box()
        .put("near", Kind::Box, (5, 6))
        .put("far", Kind::HeavyBox, (4, 6));
    assert_eq!(
        told(&after(scene, "e")),
        [
            "far moved (4, 6) -> (3, 6) [Swing]",
            "near moved (5, 6) -> (4, 6) [Swing]",
            "held moved (6, 5) -> (5, 6) [Swing]",
            "player swung (6, 5) -> (6, 6) -> (5, 6)",
        ]
    );
}

#[test]
fn a_swing_rebounds_from_a_line_against_a_wall() {
    let scene = holding_a_box()
        .put("box", Kind::Box, (5, 6))
        .put("wall", Kind::Wall, (4, 6));
    let sim = after(scene, "e");
    assert_eq!((held(&sim), cell(&sim, "box")), (Some((6, 5)), (5, 6)));
    assert_eq!(
        told(&sim),
        ["player rebounded (6, 5) -> (6, 6) -> (5, 6): wall is in the way at (4, 6)"]
    );
}

#[test]
fn the_arc_goes_through_the_corner_whatever_is_there() {
    let sim = after(holding_a_box().fill(Kind::Wall, [(6, 6)]), "e");
    let swung = SimEvent::Swung {
        player: sim.id("player").unwrap(),
        from: Pos::new(6, 5),
        via: Pos::new(6, 6),
        to: Pos::new(5, 6),
    };
    assert_eq!(sim.last_batch().last(), Some(&swung));
}

#[test]
fn the_piece_lands_on_rubble_and_on_water() {
    for terrain in [Kind::WeakWall, Kind::Water] {
        assert_eq!(
            held(&after(holding_a_box().fill(terrain, [(5, 6)]), "e")),
            Some((5, 6))
        );
    }
}

#[test]
fn the_blow_crosses_a_bridge_to_the_pieces_beyond() {
    plays(
        "#T@----       #-@----
         --$=$--  lgq  --T$-$-",
    );
}

#[test]
fn against_a_wall_only_the_pieces_before_the_last_gap_slide() {
    plays(
        "#T@------       #-@------
         --$=$=$$#  lgq  --T$-$$$#",
    );
}

#[test]
fn a_blow_slides_its_line_as_far_as_what_lies_behind_it_allows() {
    for (line, after) in [
        ("$-$", "T$$"),
        ("$HN-", "T$HN"),
        ("HH-", "THH"),
        ("$%$", "T$$"),
        ("N#$", "N#$"),
        ("H#", "H#"),
        ("#$", "#$"),
    ] {
        let mut sim = Sim::new();
        sim.load(&Level::from_rows(["#T@", &format!("  {line}")], []).unwrap())
            .unwrap();
        sim.run("lgq").unwrap();
        assert_eq!(
            sim.picture().to_string().lines().nth(1).unwrap().trim(),
            after,
            "{line}"
        );
    }
}
