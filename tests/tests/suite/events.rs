//! Event batches as a person reads them. `cargo insta review` shows a change.

use insta::assert_snapshot;
use muscleman_sim::prelude::*;

use crate::{
    scratch_rules::{kinds, start},
    support::*,
};

fn loaded(dir: Dir, kind: Kind) -> [Item; 2] {
    [Item::Conveyor(dir), kind.into()]
}

#[test]
fn push_carry_and_swing() {
    assert_snapshot!(transcript(scene("@$-$-\n-----\n--#--"), "r g r e l d g"));
}

#[test]
fn hammer_nutcrack_and_combine_in_one_blow() {
    assert_snapshot!(transcript(scene("#T@------\n--bHnHkk#"), "l g q z y"));
}

#[test]
fn sinking_unlocking_doors_and_winning_come_in_that_order() {
    assert_snapshot!(transcript(scene("@$.-\n@oDM\n@K-L\n@H~-"), "r+r+r+r z"));
}

#[test]
fn undoing_a_swing_and_restarting() {
    assert_snapshot!(transcript(scene("-@-\n-$-"), "g e z r ! z"));
}

#[test]
fn two_players_contest_a_cell() {
    assert_snapshot!(transcript(scene("@-@"), "r+l"));
}

#[test]
fn two_players_push_a_line_from_both_ends() {
    assert_snapshot!(transcript(scene("-@$$@-"), "r+l"));
}

#[test]
fn two_players_grab_one_box() {
    let scene = (SimScene::new().put("first", Item::PlayerFacing(Dir::Right), (0, 0)))
        .put("box", Kind::Box, (1, 0))
        .put("second", Item::PlayerFacing(Dir::Left), (2, 0));
    assert_snapshot!(transcript(scene, "g+g x+g w+g"));
}

#[test]
fn one_player_follows_another() {
    assert_snapshot!(transcript(scene("@@-"), "r+r r+r"));
}

#[test]
fn a_full_conveyor_loop_turns() {
    let scene = (scene("@12\n-43").legend('1', loaded(Dir::Right, Kind::Box)))
        .legend('2', loaded(Dir::Down, Kind::Nut))
        .legend('3', loaded(Dir::Left, Kind::Hammer))
        .legend('4', loaded(Dir::Up, Kind::Key));
    assert_snapshot!(transcript(scene, "w"));
}

#[test]
fn a_jammed_belt() {
    let scene = scene("@11>#").legend('1', loaded(Dir::Right, Kind::Box));
    assert_snapshot!(transcript(scene, "w w"));
}

#[test]
fn a_patrol_holds_a_door_open() {
    let patrol = [Item::Patrol("rwr".parse().unwrap())];
    assert_snapshot!(transcript(scene("@o#\nPD-").legend('P', patrol), "r l w w"));
}

#[test]
fn a_transcript_has_kinds_names_rounds_and_mechanics_and_no_ids() {
    let mut sim = muscleman_examples::ice::game().sim();
    sim.load_ron(r##"Level(map: ["#@$i."])"##).unwrap();
    insta::assert_snapshot!(sim.transcript("l r").unwrap());

    let mut sim = SimScene::new()
        .player((0, 0), Dir::Right)
        .put("chest", Kind::Box, (1, 0))
        .build()
        .unwrap();
    assert!(
        sim.transcript("r")
            .unwrap()
            .contains("  chest moved (1, 0) -> (2, 0) [Push]\n")
    );
}

#[test]
fn a_push_that_fans_out_is_reported_farthest_first() {
    for (drawing, moves, expected) in [
        ("@-\nCc\ncc\n$$\n--", "d", [(0, 3), (1, 3), (0, 1), (0, 0)]),
        ("@Cc$-\n-cc$-", "r", [(3, 0), (3, 1), (1, 0), (0, 0)]),
    ] {
        let sim = after(scene(drawing), moves);
        let starts = sim.last_batch().iter().filter_map(|event| match event {
            SimEvent::Moved { from, .. } => Some((from.x, from.y)),
            _ => None,
        });
        assert_eq!(Vec::from_iter(starts), expected);
    }
}

#[test]
fn a_redone_sinking_is_reported_as_one() {
    let sim = after(scene("@H~"), "rzy");
    let sank = |event: &SimEvent| matches!(event, SimEvent::Sank { .. });
    assert!(sim.last_batch().iter().any(sank), "{:?}", told(&sim));
}

#[test]
fn a_picture_follows_a_win_or_a_loss_and_its_undo() {
    // Only a game with rules of its own is lost when its player goes.
    let (mut sim, ..) = start(&kinds(), r#"map: ["@$."]"#);
    let mut picture = sim.picture();
    let mut follow = |sim: &Sim| {
        sim.last_batch()
            .iter()
            .for_each(|event| picture.apply(event));
        (picture.won, picture.lost.is_some())
    };
    sim.run("r").unwrap();
    assert_eq!(follow(&sim), (true, false));
    sim.run("z").unwrap();
    assert_eq!(follow(&sim), (false, false));
    sim.edit(|editor| editor.remove(Id(1))).unwrap();
    assert_eq!(follow(&sim), (false, true));
    sim.run("z").unwrap();
    assert_eq!(follow(&sim), (false, false));
}

#[test]
fn a_thing_that_appears_in_a_picture_replaces_one_with_its_id() {
    let mut picture = scene("@$-").build().unwrap().picture();
    let thing = Box::new(Thing::new(Id(2), &Kind::Key.into(), Pos::new(2, 0)));
    picture.apply(&SimEvent::Appeared { thing });
    assert_eq!(picture.to_string(), "@ K\n");
}

#[test]
fn an_edit_of_a_won_level_does_not_win_it_again() {
    let mut sim = after(scene("@$.-"), "r");
    sim.edit(|editor| editor.spawn(Kind::Wall, (3, 0))).unwrap();
    assert!(sim.is_won());
    assert_eq!(told(&sim), ["Wall#4 appeared at (3, 0)"]);
}
