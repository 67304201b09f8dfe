//! Components of a user's own that are hard to keep, and rules that fail as a level loads.

use std::fs;

use bevy_app::App;
use bevy_ecs::prelude::*;
use muscleman_sim::{RoundLimit, SaveProblem, SimComponent, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    extension::{Count, with_rule},
    support::*,
};

/// A game one step in, in which `value` has been put on the level.
fn game_with<C: SimComponent>(value: Option<C>) -> Sim {
    let mut sim = Sim::with_plugins(|app: &mut App| {
        app.register_sim_component::<C>("mine");
    });
    sim.load_ron(r#"Level(map: ["@--"])"#).unwrap();
    let insert = |editor: &mut muscleman_sim::Editor| {
        let mut level = editor.entity_mut(Id::LEVEL)?;
        value.into_iter().for_each(|value| _ = level.insert(value));
        Ok(())
    };
    sim.edit(insert).unwrap();
    sim.run("r").unwrap();
    sim
}

#[test]
fn a_save_that_would_not_open_is_refused_and_the_old_one_stays() {
    #[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
    struct Wide(u128);

    #[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
    struct Renamed {
        #[serde(rename(serialize = "b"))]
        a: u8,
    }

    fn check<C: SimComponent>(value: C) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.ron");
        game_with::<C>(None).save().unwrap().write(&path).unwrap();
        let good = fs::read(&path).unwrap();
        let written = (game_with(Some(value)).save()).and_then(|save| Ok(save.write(&path)?));
        let error = written.unwrap_err().to_string();
        assert!(error.contains("`mine`"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), good);
    }
    check(Wide(7));
    check(Renamed { a: 1 });
}

#[test]
fn a_cache_that_serde_skips_is_no_reason_to_refuse_a_save() {
    #[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
    struct Cached {
        #[serde(skip)]
        cache: u8,
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    game_with(Some(Cached { cache: 1 }))
        .save()
        .unwrap()
        .write(&path)
        .unwrap();
    game_with::<Cached>(None)
        .load_save(&Save::read(path).unwrap())
        .unwrap();
}

#[test]
fn a_value_that_is_not_a_number_is_recorded_once() {
    #[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
    struct Pair(f32, u8);

    let mut sim = game_with(Some(Pair(f32::NAN, 1)));
    sim.run("wwzyww").unwrap();
    assert!(sim.save().unwrap().to_ron().contains(r#"history: "* r""#));

    let level = sim.board().entity(Id::LEVEL).unwrap();
    sim.world_mut().get_mut::<Pair>(level).unwrap().1 = 2;
    sim.run("wz").unwrap();
    assert_eq!(sim.get::<Pair>(Id::LEVEL).unwrap().1, 1);
}

#[test]
fn the_arguments_of_a_kind_need_no_some() {
    #[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Sign {
        text: Option<String>,
    }

    let mut sim = Sim::with_plugins(|app: &mut App| {
        app.add_sim_kind::<Sign>("Sign", Tags::empty());
    });
    let legend = r#"{'1': [Sign(text: "a")], '2': [Sign(text: Some("a"))]}"#;
    sim.load_ron(&format!(r#"Level(map: ["12@"], legend: {legend})"#))
        .unwrap();
    let expected = Sign {
        text: Some("a".into()),
    };
    assert_eq!([1, 2].map(|id| sim.get(Id(id))), [Some(&expected); 2]);
}

#[test]
fn a_newer_save_is_told_as_that_whatever_stands_round_its_version() {
    for text in [
        "Save(version /* new */ : 2, more: [])",
        "// version: 1\nSave(version: // new\n 2)",
    ] {
        let error = Save::from_ron(text).unwrap_err();
        assert!(matches!(error.problem(), SaveProblem::Newer(2)), "{error}");
    }
}

fn never_ends_with_an_exit(board: SimBoard, mut step: ResMut<Step>) {
    if board.has_exit() {
        step.request_round();
    }
}

#[test]
fn a_load_that_fails_in_a_rule_leaves_the_game_in_hand() {
    let mut sim = with_rule(SimSystems::Settle, never_ends_with_an_exit);
    sim.world_mut().insert_resource(RoundLimit(3));
    sim.load_scene(&scene("#T@-\n--b#").name("hammer", (1, 0)))
        .unwrap();
    sim.edit(|editor| {
        editor
            .entity_mut(Id(2))
            .map(|mut entity| _ = entity.insert(Count(7)))
    })
    .unwrap();
    sim.run("lgqxz").unwrap();
    let state = |sim: &Sim| {
        (
            sim.picture(),
            sim.state_hash().unwrap(),
            sim.save().unwrap().to_ron(),
        )
    };
    let before = state(&sim);

    let failed = sim.load_scene(&scene("@E"));
    assert!(matches!(
        failed,
        Err(SimError::Rule(muscleman_sim::RuleError::Endless {
            rule: None
        }))
    ));
    assert_eq!(state(&sim), before);
    assert_eq!(sim.get("hammer"), Some(&Count(7)));
    sim.run("yzzzz").unwrap();
    assert_eq!(
        sim.picture(),
        scene("#T@-\n--b#").build().unwrap().picture()
    );
}

#[test]
fn an_app_is_shown_the_game_that_comes_back() {
    let mut app = App::new();
    app.add_plugins(MusclemanPlugin::default())
        .insert_resource(RoundLimit(3))
        .add_systems(SimStep, never_ends_with_an_exit.in_set(SimSystems::Settle));
    let [good, bad] = ["@-", "@E"].map(|row| SimCommand::load_scene(scene(row)));
    app.world_mut()
        .write_message_batch([good, Dir::Right.into(), bad]);
    app.update();
    assert_eq!(app.world().resource::<Messages<SimFailed>>().len(), 1);
    let last = app
        .world_mut()
        .resource_mut::<Messages<SimBatch>>()
        .drain()
        .last();
    assert_eq!(last.unwrap().picture.unwrap().to_string(), " @\n");
}
