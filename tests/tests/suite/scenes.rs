//! The scene builder and the editor, and their errors.

use muscleman_sim::{Position, prelude::*};
use muscleman_tests::check_board;

use crate::support::*;

fn player() -> SimScene {
    SimScene::new().player((0, 0), Dir::Right)
}

#[test]
fn a_wrong_scene_gets_an_error_that_names_the_cause_and_the_place() {
    let ice = Kind::from_name("Ice");
    for (scene, expected) in [
        (
            player().fill(Kind::Box, [(0, 0)]),
            "at (0, 0) shares its cell",
        ),
        (
            player().fill(Kind::Water, [(0, 0)]),
            "at (0, 0) leaves a piece or an actor in a wall",
        ),
        (
            player().bounds(2, 2).fill(Kind::Box, [(2, 0)]),
            "the Box at (2, 0) is off the map",
        ),
        (player().fill(Kind::Box, [(i32::MAX, 0)]), "is off the map"),
        (player().bounds(0, 2), "a map must be between"),
        (
            player().fill(Item::BigCrate(Size::new(0, 1)), [(1, 0)]),
            "has a size that it can't",
        ),
        (player().fill(ice, [(1, 0)]), "unknown kind `Ice` at (1, 0)"),
        (
            player().put("player", Kind::Box, (1, 0)),
            "two things called \"player\"",
        ),
        (player().holding("player", "box"), "nothing called \"box\""),
        (
            player()
                .put("box", Kind::Box, (2, 0))
                .holding("player", "box"),
            "holds something",
        ),
        (SimScene::ascii("@?"), "?"),
    ] {
        let message = scene.build().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_failed_load_keeps_the_game_in_hand() {
    let mut sim = after(scene("@$-"), "r");
    sim.load_scene(&player().fill(Kind::Box, [(0, 0)]))
        .unwrap_err();
    sim.load_ron("Level(map: [])").unwrap_err();
    sim.run("z").unwrap();
    assert_eq!(drawing(&sim), "@$-\n");
}

#[test]
fn without_a_level_calls_fail_and_views_are_empty() {
    let mut sim = Sim::new();
    assert!(matches!(sim.step(Dir::Up), Err(SimError::NoLevel)));
    assert!(matches!(sim.save(), Err(SimError::NoLevel)));
    assert!(matches!(sim.edit(|_| Ok(())), Err(SimError::NoLevel)));
    assert_eq!((sim.picture(), sim.steps()), (Picture::default(), 0));
}

#[test]
fn a_move_string_with_a_wrong_letter_plays_nothing() {
    let mut sim = scene("@--").build().unwrap();
    let message = sim.run("rr?").unwrap_err().to_string();
    assert!(message.contains('?') && message.contains('3'), "{message}");
    assert!(matches!(
        sim.step(Input::Custom('t')),
        Err(SimError::UnknownAction('t'))
    ));
    assert_eq!(sim.steps(), 0);
}

#[test]
fn an_edit_is_settled_reported_and_undone_like_a_step() {
    let mut sim = scene("@~").build().unwrap();
    sim.edit(|editor| editor.spawn(Kind::HeavyBox, (1, 0)))
        .unwrap();
    assert_eq!(
        told(&sim),
        ["Bridge#3 appeared at (1, 0)", "Bridge#3 sank at (1, 0)"]
    );
    sim.run("z").unwrap();
    assert_eq!(drawing(&sim), "@~\n");
}

#[test]
fn an_edit_that_fails_half_way_leaves_nothing() {
    let mut sim = scene("@--").build().unwrap();
    let before = sim.state_hash().unwrap();
    let error = sim.edit(|editor| {
        editor.spawn(Kind::Box, (1, 0))?;
        editor.spawn(Kind::Box, (1, 0))
    });
    assert!(matches!(error, Err(SimError::Misfit { .. })));
    assert_eq!(
        (sim.state_hash().unwrap(), sim.history().can_undo()),
        (before, false)
    );
}

#[test]
fn tags_decide_how_a_thing_behaves() {
    let mut sim = scene("@-\nH-").name("heavy", (0, 1)).build().unwrap();
    let heavy = sim.id("heavy").unwrap();
    sim.edit(|editor| editor.add_tags(heavy, Tags::LIFTABLE))
        .unwrap();
    sim.run("gq").unwrap();
    assert_eq!(drawing(&sim), "@H\n--\n");
}

#[test]
fn the_index_follows_what_is_done_to_the_world_directly() {
    let mut sim = after(scene("@$$\n$--"), "g");
    let [held_box, loose] = [Id(4), Id(2)].map(|id| sim.board().entity(id).unwrap());
    sim.world_mut().despawn(held_box);
    sim.world_mut().entity_mut(loose).remove::<Position>();
    sim.run("r").unwrap();
    assert_eq!((drawing(&sim).as_str(), held(&sim)), ("-@$\n---\n", None));
    check_board(&sim, &sim.picture());

    sim.run("zz").unwrap();
    assert_eq!(
        (drawing(&sim).as_str(), held(&sim)),
        ("@$$\n$--\n", Some((0, 1)))
    );
    check_board(&sim, &sim.picture());
}

#[test]
fn a_picture_loads_with_a_player_on_a_bridge_whatever_their_ids() {
    let mut sim = Sim::new();
    sim.load_ron(r#"Level(map: ["@  ", "~H ", "   "])"#)
        .unwrap();
    sim.run("rrdll").unwrap();
    let mut picture = sim.picture();
    assert_eq!(picture.things[0].pos, picture.things[1].pos);
    sim.load_picture(&picture).unwrap();
    assert_eq!(sim.picture(), picture);

    picture.things.retain(|thing| thing.kind != Kind::Bridge);
    let refusal = sim.load_picture(&picture);
    assert!(matches!(refusal, Err(SimError::Misfit { .. })));
}
