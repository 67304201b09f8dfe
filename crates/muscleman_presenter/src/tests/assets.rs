//! Levels through Bevy's asset server.

use std::{fs, time::Instant};

use muscleman_core::Size;

use super::*;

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
    let mut game = Game::empty();
    let file_path = folder.path().to_str().unwrap().to_owned();
    game.0.add_plugins((
        AssetPlugin {
            file_path,
            ..default()
        },
        LevelAssetPlugin,
    ));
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
