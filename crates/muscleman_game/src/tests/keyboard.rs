//! Layouts and modifiers.

use ButtonState::{Pressed, Released};
use KeyCode::{AltLeft, ControlLeft, KeyS, Semicolon, SuperLeft};

use super::*;

const CORRIDOR: (&str, &str) = ("1.ron", r#"Level(map: ["@      E", "        "])"#);

#[test]
fn cmd_z_undoes_once_though_the_z_never_comes_up() {
    let home = home(&[CORRIDOR]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD, KeyD, KeyD]);
    for (key, state) in [(SuperLeft, Pressed), (KeyZ, Pressed), (SuperLeft, Released)] {
        game.key(key, state, None);
    }
    game.tap(&[KeyS]);
    // A second is long enough for a held key to repeat.
    let start = Instant::now();
    game.wait_until(|_| start.elapsed() > Duration::from_secs(1));
    assert_eq!(game.moves(), "rrd");
}

#[test]
fn a_key_with_ctrl_alt_or_cmd_is_no_move_and_changes_no_level() {
    let home = home(&[CORRIDOR, ("2.ron", CORRIDOR.1)]);
    let mut game = Game::start(&home, Some("levels"));
    for modifier in [ControlLeft, AltLeft, SuperLeft] {
        game.holding(modifier, &[KeyN, KeyS, ArrowRight]);
    }
    assert!(game.moves().is_empty() && game.words().contains("level 1 of 2"));
}

#[test]
fn keys_go_by_their_marks_and_are_named_by_them() {
    let home = home(&[CORRIDOR]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD, KeyD]);
    // A German keyboard.
    for (place, mark) in [(KeyY, "z"), (Semicolon, "ö")] {
        game.key(place, Pressed, Some(mark));
        game.key(place, Released, Some(mark));
    }
    game.tap(&[F1, ArrowLeft]);
    assert_eq!(game.moves(), "r");
    game.wait_for("Ö\n");
}

#[test]
fn the_game_is_stored_as_cmd_goes_down_since_cmd_q_gives_no_warning() {
    let home = home(&[CORRIDOR]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyD, KeyD]);
    game.key(SuperLeft, Pressed, None);
    game.0.update();
    drop(game);
    assert_eq!(Game::start(&home, Some("levels")).moves(), "rr");
}
