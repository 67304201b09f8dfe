//! The sim's three examples, headless.
#![expect(dead_code, reason = "each example has a main of its own")]

#[path = "../../../crates/muscleman_sim/examples/ice.rs"]
pub mod ice;
#[path = "../../../crates/muscleman_sim/examples/teleporters.rs"]
mod teleporters;
#[path = "../../../crates/muscleman_sim/examples/throw.rs"]
pub mod throw;

use muscleman_sim::prelude::*;

use self::teleporters::Uses;
use crate::support::*;

fn on_ice(strip: &str) -> Sim {
    let legend = |scene: SimScene| scene.legend('?', [Kind::from_name("Ice")]);
    plays_with(Sim::with_plugins(ice::plugin), legend, strip)
}

fn throwing(strip: &str) -> Sim {
    plays_with(Sim::with_plugins(throw::plugin), |scene| scene, strip)
}

fn teleporting(strip: &str) -> Sim {
    let pad = Item::Custom {
        name: "Teleporter".into(),
        args: "(pair: \"a\")".into(),
    };
    plays_with(
        Sim::with_plugins(teleporters::plugin),
        |scene| scene.legend('?', [pad]),
        strip,
    )
}

#[test]
fn each_examples_level_is_won_by_its_rule() {
    for (mut sim, level, moves) in [
        (Sim::with_plugins(ice::plugin), ice::LEVEL, "r"),
        (Sim::with_plugins(throw::plugin), throw::LEVEL, "rgt"),
        (
            Sim::with_plugins(teleporters::plugin),
            teleporters::LEVEL,
            "rrr",
        ),
    ] {
        sim.load_ron(level).unwrap();
        sim.run(moves).unwrap();
        assert!(sim.is_won(), "{level}");
    }
}

#[test]
fn a_slide_is_one_step_of_several_rounds() {
    let sim = on_ice("@$???--  r  -@???$-");
    assert_eq!((sim.last_batch().rounds().len(), sim.steps()), (4, 1));
    on_ice("@$???--  rz  @$???--");
}

#[test]
fn a_slide_ends_at_whatever_is_in_the_way() {
    on_ice("@???#  r  -??@#");
    on_ice("@??$-  r  -?@$-");
}

#[test]
fn a_player_slides_with_the_held_piece() {
    on_ice(
        "@??-  gr  -??@
         $---      ---$",
    );
}

#[test]
fn a_throw_clears_a_wall_and_is_in_the_history() {
    let sim = throwing("@$-#-  rgt  -@-#$");
    assert_eq!(
        (held(&sim), sim.history().moves().to_string()),
        (None, "rgt".into())
    );
    let mut other = resumed(&sim, Sim::with_plugins(throw::plugin));
    other.run("z").unwrap();
    assert_eq!(held(&other), Some((2, 0)));
}

#[test]
fn a_throw_with_nowhere_to_land_keeps_the_grip() {
    assert_eq!(held(&throwing("@$--#  rgt  -@$-#")), Some((2, 0)));
}

#[test]
fn uses_are_counted_through_undo_and_saves() {
    let sim = teleporting("@?#?-  r  -?#@-  rl  -@#?-  lr  -?#@-");
    let uses = |sim: &Sim| [Id(2), Id(4)].map(|pad| sim.get::<Uses>(pad).unwrap().0);
    assert_eq!(uses(&sim), [2, 1]);

    let mut other = resumed(&sim, Sim::with_plugins(teleporters::plugin));
    assert_eq!(other.state_hash().unwrap(), sim.state_hash().unwrap());
    for (moves, expected) in [("", [2, 1]), ("z", [1, 1]), ("!", [0, 0]), ("z", [1, 1])] {
        other.run(moves).unwrap();
        assert_eq!(uses(&other), expected);
    }
}

#[test]
fn a_blocked_teleport_is_not_counted() {
    let sim = teleporting("@$?#?  r  -@?#$  r  --@#$");
    assert_eq!(sim.get(Id(3)), Some(&Uses(1)));
}
