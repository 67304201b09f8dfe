//! Sinking, unlocking, plates, doors and winning.

use muscleman_sim::prelude::*;

use crate::support::*;

#[test]
fn a_heavy_box_sinks_into_a_bridge_with_the_same_id() {
    let sim = plays("@H~-  r  -@=-  rr  --=@");
    assert_eq!(sim.thing(Id(2)).unwrap().kind, Kind::Bridge);
}

#[test]
fn a_second_heavy_box_crosses_the_bridge() {
    plays("@HH~~-  r  -@H=~-  r  --@H~-  r  ---@=-");
}

#[test]
fn other_pieces_float() {
    plays("@$TN~~~  rrr  ---@$TN");
}

#[test]
fn a_key_beside_a_lock_is_used_up_with_it() {
    plays("@K-L  r  -@--");
}

#[test]
fn a_key_opens_one_lock_looking_up_then_down_then_left_then_right() {
    plays(
        "--L-     ----
         @K-L  r  -@-L
         --L-     --L-",
    );
}

#[test]
fn of_two_keys_at_one_lock_the_first_in_reading_order_is_used() {
    plays(
        "@K--       -@--
         --L-  r+r  ----
         @K--       -@K-",
    );
}

#[test]
fn a_held_key_is_released_as_it_is_used() {
    let sim = plays(
        "@--  gr  -@-
         K-L      ---",
    );
    assert_eq!(held(&sim), None);
}

#[test]
fn a_level_settles_once_as_it_loads() {
    let wet = [Kind::Water, Kind::HeavyBox];
    let pressed = [Item::Plate("a".into()), Kind::Box.into()];
    let sim = scene("@KL12D")
        .legend('1', wet)
        .legend('2', pressed)
        .build()
        .unwrap();
    assert_eq!(drawing(&sim), "@--=$/\n");
    assert!(!sim.history().can_undo());
}

#[test]
fn a_door_is_open_while_its_plate_is_pressed() {
    plays("@o-D  r  -@-/  r  -o@D");
    plays("@$o-D  r  -@$-/");
}

#[test]
fn a_channel_needs_all_of_its_plates() {
    plays("@$ooD  r  -@$oD  r  --@$/");
}

#[test]
fn channels_do_not_mix() {
    let other = |scene: SimScene| {
        scene
            .legend('2', [Item::Plate("b".into())])
            .legend('B', [Item::Door("b".into())])
    };
    plays_with(Sim::new(), other, "@o2DB  r  -@o/D  r  -o@D/");
}

#[test]
fn a_door_does_not_close_on_anything() {
    plays("@oD-  rr  -o@-  r  -oD@");
}

#[test]
fn a_latch_door_stays_open() {
    plays("@o-M  r  -@-/  r  -o@/");
}

#[test]
fn a_held_piece_presses_plates_and_covers_goals() {
    plays(
        "@-D  gr  -@/
         $o-      -$-",
    );
    assert!(after(scene("@-\n$."), "gr").is_won());
}

#[test]
fn winning_takes_every_goal_and_an_exit_for_every_player() {
    for (drawing, moves, is_won) in [
        ("@$.", "r", true),
        ("@H.", "r", true),
        ("@$..", "r", false),
        ("@.", "r", false),
        ("@E", "r", true),
        ("@E$.", "r", false),
        ("@E*", "r", true),
        ("@$.E", "r", false),
        ("@EE@", "r", false),
        ("@EE@", "r+l", true),
        ("@$-", "r", false),
    ] {
        assert_eq!(
            after(scene(drawing), moves).is_won(),
            is_won,
            "{drawing} {moves}"
        );
    }
}

#[test]
fn a_won_level_ignores_all_but_undo_and_restart() {
    plays("@E-  r  -@-  rlgw  -@-  z  @E-  r!  @E-");
}
