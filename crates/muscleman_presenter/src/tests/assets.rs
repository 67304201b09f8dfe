//! Levels through Bevy's asset server.

use std::{fs, time::Instant};

use bevy::window::RequestRedraw;
use muscleman_core::{Declarations, Kind, Look, Size, Tags};
use muscleman_sim::{Rule, Rules};

use super::*;

fn with_levels_in(folder: &tempfile::TempDir, rules: Rules) -> Game {
    let mut game = Game::empty();
    let file_path = folder.path().to_str().unwrap().to_owned();
    let assets = AssetPlugin {
        file_path,
        ..default()
    };
    game.0
        .add_plugins((assets, LevelAssetPlugin, muscleman_sim::RulesPlugin(rules)));
    game.0.finish();
    game
}

fn wait_for_width(game: &mut Game, width: u16) {
    let start = Instant::now();
    while game.playback().picture().bounds != Some(Size::new(width, 1)) {
        assert!(
            start.elapsed().as_secs() < 60,
            "no board {width} wide was loaded"
        );
        game.frames(1);
    }
}

#[test]
fn a_level_file_is_played_and_played_again_when_it_is_reloaded() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("one.ron"), r#"Level(map: ["@$."])"#).unwrap();
    fs::write(folder.path().join("two.xsb"), "#@$.#\n\n#@$  .#\n").unwrap();
    let mut game = with_levels_in(&folder, Rules::default());
    let server = game.0.world().resource::<AssetServer>().clone();

    game.0
        .insert_resource(PlayLevel::new(server.load("one.ron")));
    wait_for_width(&mut game, 3);
    fs::write(folder.path().join("one.ron"), r#"Level(map: ["@$ ."])"#).unwrap();
    server.reload("one.ron");
    wait_for_width(&mut game, 4);
    game.0
        .insert_resource(PlayLevel::new(server.load("two.xsb")).numbered(2));
    wait_for_width(&mut game, 7);
}

#[test]
fn an_app_that_sleeps_unless_asked_for_a_frame_gets_its_level() {
    let folder = tempfile::tempdir().unwrap();
    // The file is long enough that no loader is done within a frame.
    let text = "// A comment.\n".repeat(200_000) + r#"Level(map: ["@$."])"#;
    fs::write(folder.path().join("one.ron"), text).unwrap();
    let mut game = with_levels_in(&folder, Rules::default());
    let file = game.0.world().resource::<AssetServer>().load("one.ron");
    game.0.insert_resource(PlayLevel::new(file));
    while game.playback().picture().bounds.is_none() {
        game.frames(1);
        let mut redraws = game.0.world_mut().resource_mut::<Messages<RequestRedraw>>();
        let is_awake = redraws.drain().count() > 0;
        assert!(is_awake || game.playback().picture().bounds.is_some());
    }
}

#[test]
fn a_level_is_read_in_the_glyphs_of_the_apps_game() {
    struct Slabs;

    impl Rule for Slabs {
        fn declare(&self, game: &mut Declarations) {
            (game.kind(Kind::new("Slab"), Tags::empty(), "")).glyph('1', Look::new(0, ""));
        }
    }

    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("one.ron"),
        r#"Level(game: "slabs", map: ["@11E"])"#,
    )
    .unwrap();
    let mut game = with_levels_in(&folder, Rules::new("slabs").with(Slabs));
    let file = game.0.world().resource::<AssetServer>().load("one.ron");
    game.0.insert_resource(PlayLevel::new(file));
    wait_for_width(&mut game, 4);
}

#[test]
fn a_map_of_tileds_is_loaded_with_its_tileset_and_its_mapping() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="../kinds.tsx"/><layer width="2" height="1"><data encoding="csv">4,5</data></layer></map>"#;
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/a.tmx"), map).unwrap();
    fs::write(
        folder.path().join("kinds.tsx"),
        include_str!("../../../../examples/editors/kinds.tsx"),
    )
    .unwrap();
    fs::write(folder.path().join("muscleman.map"), "Box = Player").unwrap();
    let mut game = with_levels_in(&folder, Rules::default());
    let file = game.0.world().resource::<AssetServer>().load("maps/a.tmx");
    game.0.insert_resource(PlayLevel::new(file));
    wait_for_width(&mut game, 2);
}
