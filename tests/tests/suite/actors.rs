//! Several players, patrols, conveyors and big crates.

use muscleman_sim::prelude::*;

use crate::support::*;

fn with_patrol(route: &str, strip: &str) -> Sim {
    let patrol = Item::Patrol(route.parse().unwrap());
    plays_with(Sim::new(), |scene| scene.legend('P', [patrol]), strip)
}

#[test]
fn a_player_without_an_input_waits() {
    plays("@-@-  r  -@@-  w+r  -@-@");
}

#[test]
fn more_inputs_than_players_is_an_error() {
    let error = scene("@-@").build().unwrap().run("r+r+r").unwrap_err();
    assert_eq!(
        error.to_string(),
        "the step has inputs for 3 players, but the level has 2"
    );
}

#[test]
fn players_keep_the_rank_of_their_reading_order_at_load() {
    // The first player ends up later in reading order, and still wins the cell.
    plays(
        "@--       -@-       -@-
         -@-  d+u  @--  r+d  -@-",
    );
}

#[test]
fn a_row_of_players_moves_together_whichever_way() {
    plays("@@@-  r+r+r  -@@@  l+l+l  @@@-");
}

#[test]
fn players_do_not_swap_but_four_can_turn_in_a_ring() {
    let sim = plays("@@  r+l  @@");
    assert_eq!(sim.board().position(Id(1)), Some(Pos::new(0, 0)));

    let sim = after(scene("@@\n@@"), "r+d+u+l");
    let cells: [(i32, i32); 4] = [1, 2, 3, 4].map(|id| sim.thing(Id(id)).unwrap().pos.into());
    assert_eq!(cells, [(1, 0), (1, 1), (0, 0), (0, 1)]);
}

#[test]
fn a_line_moves_into_a_player_only_if_the_player_leaves() {
    plays("@$@-  r  @$@-  r+r  -@$@");
}

#[test]
fn a_piece_in_another_players_hands_is_not_pushed_or_grabbed() {
    let sim = plays(
        "-@-  g+w  -@-  w+r  -@-  w+g  -@-
         @$-       @$-       @$-       @$-",
    );
    assert_eq!(held(&sim), Some((1, 1)));
    assert_eq!(sim.board().holding(Id(2)), None);
}

#[test]
fn two_pushes_across_one_box_go_to_the_better_rank() {
    plays(
        "-@-       ---
         @$-  d+r  @@-
         ---       -$-",
    );
}

#[test]
fn two_players_who_push_one_crate_stand_or_fall_together() {
    plays(
        "@Cc-  r+r  -@CC
         @cc-       -@CC",
    );
    plays(
        "---@         ----
         @Cc-  d+r+r  @CC@
         @cc-         @CC-",
    );
}

#[test]
fn an_action_that_another_stops_keeps_its_grip() {
    let sim = plays(
        "-@-       -@-       ---
         @--  w+g  @--  d+r  @@-
         $--       $--       $--",
    );
    assert!(sim.board().holding(Id(2)).is_some());
}

#[test]
fn a_transform_does_not_happen_if_a_better_claim_takes_its_anvil() {
    // The second player would crack the nut, but the first pushes the anvil away.
    plays(
        "----@--  w+l  ----@--  w+g  ----@--  d+q  -------
         #$@-$--       #$@-$--       #$@-$--       #$@-@--
         --HnH#-       --HnH#-       --HnH#-       --HN$#-
         -------       -------       -------       ----H--",
    );
}

#[test]
fn a_player_is_no_anvil() {
    plays(
        "#$@--  lgq  #$@--
         --Hn@       --HN@",
    );
}

#[test]
fn a_patrol_repeats_its_route() {
    plays("@&--  w  @-&-  w  @--&  ww  @&--  w  @-&-");
    with_patrol("rwl", "@P-  w  @-&  w  @-&  w  @&-");
}

#[test]
fn a_blocked_patrol_does_not_push_and_tries_again() {
    with_patrol(
        "rl",
        "-@-  ww  -@-  d  ---  u  -@-  w  -@-
         P$-      &$-     &@-     -&-     &--
         ---      ---     -$-     -$-     -$-",
    );
}

#[test]
fn a_patrol_walks_only_where_a_player_can() {
    for terrain in ["#", "%", "~"] {
        plays(&format!("@&{terrain}  w  @&{terrain}"));
    }
    plays("@&=  w  @-&");
}

#[test]
fn a_player_outranks_a_patrol_and_a_patrol_a_conveyor() {
    plays("&-@  l  &@-");
    let loaded = [Item::Conveyor(Dir::Left), Kind::Box.into()];
    plays_with(
        Sim::new(),
        |scene| scene.legend('1', loaded),
        "@&-1  w  @-&$",
    );
}

#[test]
fn a_conveyor_moves_a_piece_one_cell_a_step_and_no_actor() {
    plays("@$>>-  r  -@$>-  w  -@>$-  w  -@>>$  rw  --@>$");
}

#[test]
fn a_conveyor_does_not_push() {
    plays("@$>$-  r  -@$$-  w  -@$$-");
}

#[test]
fn a_conveyor_leaves_a_held_or_claimed_piece_alone() {
    plays("@$>-  r  -@$-  g  -@$-  w  -@$-  x  -@$-  w  -@>$");
}

#[test]
fn a_loop_of_two_conveyors_is_a_swap_and_stands_still() {
    let legend = |scene: SimScene| {
        scene
            .legend('1', [Item::Conveyor(Dir::Right), Kind::Box.into()])
            .legend('2', [Item::Conveyor(Dir::Left), Kind::Nut.into()])
    };
    plays_with(Sim::new(), legend, "@12  w  @$N");
}

#[test]
fn a_crate_pushes_two_boxes_and_a_box_pushes_a_crate() {
    plays(
        "@Cc$-  r  -@CC$
         -cc$-     --CC$",
    );
    plays(
        "@$$Cc-  r  -@$$CC
         ---cc-     ----CC",
    );
}

#[test]
fn a_crate_is_stopped_by_any_of_its_leading_edge() {
    plays(
        "@Cc--  r  @CC--
         -cc$#     -CC$#",
    );
}

#[test]
fn a_crate_is_not_lifted_but_slides_from_a_swing() {
    assert_eq!(held(&after(scene("@-\nCc\ncc"), "g")), None);
    plays(
        "#T@--  lgq  #-@--
         --Cc-       --TCC
         --cc-       ---CC",
    );
}

#[test]
fn a_crate_covers_all_that_is_under_it_and_floats() {
    let sim = plays(
        "@Cc.D  r  -@CC/
         -cco-     --CC-",
    );
    assert!(sim.is_won());
    plays(
        "@Cc~  r  -@CC
         -cc~     --CC",
    );
}

#[test]
fn of_the_conveyors_under_a_crate_the_first_in_reading_order_moves_it() {
    plays(
        "@Cc>-  r  -@CC-  w  -@-CC
         -ccv-     --CC-     ---CC
         -----     -----     -----",
    );
}

#[test]
fn contents_never_appear_where_something_else_arrives() {
    // The second player walks into the cell of the box in the step that smashes it.
    plays(
        "#T@-  lg  #T@-  q+u  #T@-
         --b#      --$#       --K#
         --@-      --@-       --@-",
    );
}
