//! No key press is lost or doubled.

use bevy::input::{
    ButtonState,
    keyboard::{Key, KeyboardFocusLost, KeyboardInput},
};
use muscleman_sim::History;

use super::*;
use KeyCode::*;

const HALL: &[&str] = &[
    "@                             ",
    "                              ",
];

impl Game {
    fn key(&mut self, key_code: KeyCode, state: ButtonState, repeat: bool) {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        let input = KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat,
            window,
        };
        self.0.world_mut().write_message(input);
    }

    fn press(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Pressed, false);
    }

    fn release(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Released, false);
    }

    fn tap(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.press(key);
            self.release(key);
        }
    }

    fn steps(&self) -> usize {
        self.0.world().resource::<History>().steps()
    }

    fn players(&mut self) -> Vec<(i32, i32)> {
        self.sim_picture()
            .tagged(Tags::PLAYER)
            .map(|player| player.pos.into())
            .collect()
    }
}

#[test]
fn taps_in_a_slow_frame_or_during_an_animation_are_one_step_each_in_order() {
    for frame in [FRAME, Duration::from_secs(2)] {
        let mut game = Game::new(&["@ ##", "#  #", "##  "]);
        game.0
            .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        game.press(KeyD);
        game.frames(1);
        assert!(game.playback().is_busy());
        game.release(KeyD);
        // Only this order gets down the stairs.
        game.tap(&[KeyS, ArrowRight, KeyS, KeyD]);
        game.frames(100);
        assert_eq!((game.steps(), game.players()), (5, vec![(3, 2)]));
    }
}

#[test]
fn the_same_key_twice_in_one_frame_is_two_steps() {
    let mut game = Game::new(HALL);
    game.tap(&[KeyD, KeyD]);
    game.frames(60);
    assert_eq!(game.steps(), 2);
}

#[test]
fn undo_and_redo_repeat_while_held_and_stop_when_let_go() {
    let mut game = Game::new(HALL);
    game.play("20r");
    game.settle();
    for (key, after_a_second) in [(KeyZ, 12..=14), (KeyY, 19..=20)] {
        game.press(key);
        game.frames(60);
        game.release(key);
        let steps = game.steps();
        assert!(after_a_second.contains(&steps), "{steps}");
        game.frames(60);
        assert_eq!(game.steps(), steps);
    }
}

#[test]
fn a_held_grab_and_the_systems_own_repeats_do_nothing_more() {
    let mut game = Game::new(&["@", "$"]);
    game.press(Space);
    game.frames(60);
    game.key(Space, ButtonState::Pressed, true);
    game.frames(60);
    assert_eq!(game.steps(), 1);
}

#[test]
fn losing_focus_lets_go_of_every_key() {
    let mut game = Game::new(HALL);
    game.press(KeyD);
    game.frames(1);
    game.0.world_mut().write_message(KeyboardFocusLost);
    game.frames(60);
    assert_eq!(game.steps(), 1);
}

#[test]
fn presses_while_disabled_are_not_played_later() {
    let mut game = Game::new(HALL);
    game.0
        .world_mut()
        .resource_mut::<Keyboard>()
        .set_enabled(false);
    game.press(KeyD);
    game.frames(1);
    game.0
        .world_mut()
        .resource_mut::<Keyboard>()
        .set_enabled(true);
    game.frames(60);
    assert_eq!(game.steps(), 0);
}

#[test]
fn two_players_act_in_turn_or_in_one_step() {
    let mut game = Game::new(&["@    ", "@    "]);
    game.tap(&[ArrowRight]);
    game.frames(10);
    assert_eq!((game.steps(), game.players()), (1, vec![(0, 0), (1, 1)]));

    game.tap(&[KeyD]);
    game.frames(1);
    game.tap(&[ArrowRight]);
    game.frames(10);
    assert_eq!((game.steps(), game.players()), (2, vec![(1, 0), (2, 1)]));

    game.press(ShiftLeft);
    game.tap(&[KeyD]);
    game.frames(60);
    game.tap(&[ArrowLeft]);
    game.release(ShiftLeft);
    game.frames(10);
    assert_eq!((game.steps(), game.players()), (3, vec![(2, 0), (1, 1)]));

    game.tap(&[KeyD, KeyD]);
    game.frames(10);
    assert_eq!((game.steps(), game.players()), (5, vec![(4, 0), (1, 1)]));
}

#[test]
fn tab_reaches_a_third_player() {
    let mut game = Game::new(&["@ ", "@ ", "@ "]);
    game.tap(&[Tab, ArrowRight]);
    game.frames(10);
    assert_eq!(game.players(), [(0, 0), (0, 1), (1, 2)]);
}

#[test]
fn a_key_with_a_modifier_is_no_move_and_cmd_z_is_one_undo_though_z_never_comes_up() {
    let mut game = Game::new(HALL);
    game.tap(&[KeyD, KeyD, KeyD, KeyD]);
    for modifier in [ControlLeft, AltLeft, SuperRight] {
        game.press(modifier);
        game.tap(&[KeyS]);
        game.release(modifier);
    }
    game.press(SuperLeft);
    game.press(KeyZ);
    game.frames(100);
    game.release(SuperLeft);
    game.frames(100);
    assert_eq!((game.steps(), game.players()), (3, vec![(3, 0)]));

    game.press(KeyD);
    game.tap(&[SuperLeft]);
    game.frames(100);
    assert_eq!(game.steps(), 4);
}

#[test]
fn undo_is_on_the_key_marked_z_and_other_scripts_go_by_place() {
    let mut game = Game::new(HALL);
    // The layouts are Russian three times, then QWERTZ and AZERTY.
    for (key_code, mark) in [
        (KeyD, "в"),
        (KeyD, "в"),
        (KeyD, "в"),
        (KeyY, "z"),
        (KeyW, "z"),
    ] {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            game.0.world_mut().write_message(KeyboardInput {
                key_code,
                logical_key: Key::Character(mark.into()),
                state,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            });
        }
    }
    game.frames(100);
    assert_eq!((game.steps(), game.players()), (1, vec![(1, 0)]));
}
