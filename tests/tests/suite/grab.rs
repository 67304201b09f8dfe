//! Taking hold and letting go.

use muscleman_sim::prelude::*;

use crate::support::*;

fn facing_a(kind: Kind) -> SimScene {
    SimScene::new()
        .player((5, 5), Dir::Right)
        .put("it", kind, (6, 5))
}

#[test]
fn grab_takes_the_liftable_in_the_faced_cell() {
    for kind in [Kind::Box, Kind::Hammer, Kind::KeyHalf, Kind::Key, Kind::Nut] {
        let sim = after(facing_a(kind).put("behind", Kind::Box, (4, 5)), "g");
        assert_eq!(held(&sim), Some((6, 5)));
        assert_eq!(told(&sim), ["player grabbed it"]);
    }
}

#[test]
fn grab_does_nothing_with_nothing_in_front() {
    let beside = [(5, 4), (5, 6), (4, 5), (7, 5)];
    let sim = after(
        SimScene::new()
            .player((5, 5), Dir::Right)
            .fill(Kind::Box, beside),
        "g",
    );
    assert_eq!((held(&sim), told(&sim)), (None, vec![]));
}

#[test]
fn grab_does_not_take_a_wall() {
    let sim = after(facing_a(Kind::Wall), "g");
    assert_eq!((held(&sim), told(&sim)), (None, vec![]));
}

#[test]
fn grab_does_not_take_a_heavy_box() {
    let sim = after(facing_a(Kind::HeavyBox), "g");
    assert_eq!((held(&sim), told(&sim)), (None, vec![]));
}

#[test]
fn grab_reaches_a_piece_on_rubble_or_water() {
    for terrain in [Kind::WeakWall, Kind::Water] {
        let sim = after(facing_a(Kind::Box).fill(terrain, [(6, 5)]), "g");
        assert_eq!(held(&sim), Some((6, 5)));
    }
}

#[test]
fn drop_releases_the_held_piece() {
    let sim = after(facing_a(Kind::Box), "gx");
    assert_eq!((held(&sim), cell(&sim, "it")), (None, (6, 5)));
    assert_eq!(told(&sim), ["player released it"]);
}

#[test]
fn drop_does_nothing_when_empty_handed() {
    let sim = after(facing_a(Kind::Box), "x");
    assert_eq!((held(&sim), told(&sim)), (None, vec![]));
}

#[test]
fn grab_while_holding_only_releases() {
    let mut sim = after(facing_a(Kind::Box).put("other", Kind::Box, (4, 5)), "g");
    let player = sim.id("player").unwrap();
    sim.edit(|editor| editor.set_facing(player, Dir::Left))
        .unwrap();
    sim.step(Input::Grab).unwrap();
    assert_eq!(held(&sim), None);
    assert_eq!(told(&sim), ["player released it"]);
}
