//! What a blow does to a line that can't give way.

use crate::support::*;

/// Swings `piece` into the start of `line`, which must become `expected` while the piece rebounds.
#[track_caller]
fn blow(piece: char, line: &str, expected: &str) {
    let floor = "-".repeat(line.len() - 1);
    let sim = plays(&format!(
        "#{piece}@{floor}  lgq  #{piece}@{floor}
         --{line}               --{expected}"
    ));
    assert_eq!(held(&sim), Some((1, 0)));
}

#[test]
fn a_hammer_opens_the_first_box_of_a_jammed_line() {
    blow('T', "b#", "K#");
    blow('T', "$#", "-#");
    blow('T', "bb#", "K$#");
    blow('T', "b", "K");
}

#[test]
fn a_hammer_leaves_nuts_and_boxes_behind_others_alone() {
    blow('T', "n#", "N#");
    blow('T', "kb#", "k$#");
}

#[test]
fn only_a_hammer_smashes() {
    blow('$', "b#", "$#");
}

#[test]
fn a_box_with_room_slides_even_from_a_hammer() {
    plays(
        "#T@--  lgq  #-@--
         --b-#       --T$#",
    );
}

#[test]
fn one_container_between_anvils_cracks() {
    blow('$', "Hn#", "Hk#");
    blow('$', "HbHT#", "HKHT#");
    blow('$', "$HN#", "$H-#");
}

#[test]
fn cracking_needs_an_anvil_on_each_side() {
    blow('$', "n#", "N#");
    blow('$', "Hnn#", "HNN#");
    blow('$', "HnT#", "HNT#");
}

#[test]
fn two_halves_between_anvils_make_a_key_in_the_farther_cell() {
    blow('$', "Hkk#", "H-K#");
    blow('$', "HkkH", "H-KH");
}

#[test]
fn combining_takes_exactly_two_halves_and_two_anvils() {
    blow('$', "kk#", "kk#");
    blow('$', "Hk#", "Hk#");
    blow('$', "Hkkk#", "Hkkk#");
}

#[test]
fn all_matches_fire_at_once_and_may_share_an_anvil() {
    blow('T', "bHnHkk#", "KHkH-K#");
}

#[test]
fn a_gap_takes_the_blow_out_of_a_line() {
    plays(
        "#T@----  lgq  #-@----
         --b=Hn#       --T$HN#",
    );
}

#[test]
fn pushing_transforms_nothing() {
    plays("@Hn#  r  @HN#");
}
