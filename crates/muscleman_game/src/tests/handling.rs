//! Gamepads, settings, links, and what is said and kept back in play.

use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use muscleman_presenter::Playback;

use super::*;

const SWING: (&str, &str) = (
    "1.ron",
    r#"Level(title: "One", map: [" .  ", " @$#"], solution: "rgq")"#,
);
const PAIR: (&str, &str) = ("2.ron", r#"Level(title: "Two", map: ["@  ", "@  "])"#);

impl Game {
    fn plug_in(&mut self) -> Entity {
        let (world, name) = (self.0.world_mut(), "Pad".into());
        let pad = world.spawn_empty().id();
        world.write_message(GamepadConnectionEvent::new(
            pad,
            GamepadConnection::Connected {
                name,
                vendor_id: None,
                product_id: None,
            },
        ));
        self.tap(&[]);
        pad
    }

    fn push(&mut self, pad: Entity, buttons: &[GamepadButton]) {
        for (&button, value) in buttons
            .iter()
            .flat_map(|button| [(button, 1.0), (button, 0.0)])
        {
            self.0.world_mut().write_message(RawGamepadEvent::Button(
                RawGamepadButtonChangedEvent::new(pad, button, value),
            ));
            (0..2).for_each(|_| self.0.update());
        }
        self.tap(&[]);
    }
}

#[test]
fn a_gamepad_works_the_menus_and_plays_whatever_the_keys_are() {
    use GamepadButton::*;
    let home = home(&[SWING, PAIR]);
    fs::write(
        home.path().join("settings.ron"),
        "(keys: {Grab: [], Back: []})",
    )
    .unwrap();
    let mut game = Game::start(&home, Some("levels"));
    let (pad, other) = (game.plug_in(), game.plug_in());
    game.push(pad, &[Start, East]);
    assert_eq!(game.screen(), Screen::Title);
    game.push(
        pad,
        &[
            DPadDown,
            South,
            South,
            DPadLeft,
            East,
            DPadRight,
            South,
            LeftTrigger,
        ],
    );
    assert_eq!(game.moves(), "rgq");
    game.wait_for("LB\n");

    game.push(pad, &[South]);
    game.wait_for("level 2 of 2");
    for value in [1.0, 0.0] {
        let tilt = RawGamepadAxisChangedEvent::new(other, GamepadAxis::LeftStickX, value);
        game.0
            .world_mut()
            .write_message(RawGamepadEvent::Axis(tilt));
        game.0.update();
    }
    game.wait_until(|game| !game.moves().is_empty());
    let by_other = game.moves();
    game.push(pad, &[DPadRight]);
    game.wait_until(|game| game.moves() != by_other);
    let players: Vec<_> = game
        .board()
        .tagged(Tags::PLAYER)
        .map(|player| player.pos.x)
        .collect();
    assert_eq!(players, [1, 1]);
}

#[test]
fn settings_take_effect_at_once_are_kept_and_lose_no_comment() {
    use KeyCode::ArrowDown;
    let (home, typed) = (home(&[SWING]), "(speed: 2.0) // Mine");
    fs::write(home.path().join("settings.ron"), typed).unwrap();
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[Escape, Escape, ArrowUp, Enter]);
    game.tap(&[Enter, ArrowDown, Enter, ArrowDown, ArrowDown, Enter]);
    game.click("Up");
    game.wait_for("Press a key");
    game.tap(&[KeyD]);
    game.wait_for("D was for \"Right\", which now has no key.");
    assert_eq!(game.0.world().resource::<Playback>().speed(), 4.0);
    game.quit();
    assert_eq!(
        fs::read_to_string(home.path().join("settings.old.ron")).unwrap(),
        typed
    );

    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyW, KeyD, KeyCode::Digit0]);
    assert_eq!(game.moves(), "u");
    game.tap(&[Escape, Escape, ArrowUp, Enter]);
    game.wait_for("Mute\non");
    game.wait_for("Speed\n4×");
    game.wait_for("Reduced motion\non");
    assert_eq!(
        game.0
            .world()
            .resource::<crate::settings::Settings>()
            .volume,
        1.0
    );
}

#[test]
fn a_failure_is_explained_and_the_optimum_waits_for_a_win() {
    let home = home(&[SWING]);
    let mut game = Game::start(&home, Some("levels"));
    game.wait_for("Solvable in");
    game.tap(&[KeyD]);
    game.wait_for("The box won't move: the wall is in its way.");
    assert!(!game.words().contains("Optimum") && !game.words().contains("Par "));
    game.tap(&[Escape]);
    game.wait_for("Not solved yet");
    assert!(!game.words().contains("Optimum"));
    game.tap(&[Enter, Space, KeyCode::KeyQ]);
    game.wait_for("Optimum 3");
    game.tap(&[Escape]);
    game.wait_for("Your best: 3 steps · Optimum 3");
}

#[test]
fn a_shared_link_is_pasted_and_played_and_the_campaign_is_a_click_away() {
    let home = home(&[SWING]);
    let mut game = Game::start(&home, Some("levels"));
    game.tap(&[KeyW, KeyCode::KeyS, KeyD, Space, KeyCode::KeyQ]);
    let sent = game.send(Action::Share {
        with_solution: true,
    });
    let Outgoing::Link(link) = sent else {
        panic!("{sent:?} is no link")
    };

    let other = super::home(&[]);
    let mut game = Game::start(&other, None);
    game.act(Action::Paste("hello".into()));
    game.wait_for("no link");
    game.act(Action::Paste(link.at(Some("https://example.org/"))));
    game.wait_for("One\nthe link");
    let session = game
        .0
        .world()
        .resource::<muscleman_play::Play>()
        .session
        .as_ref();
    assert_eq!(
        session.unwrap().level.solution(),
        Some(&"udrgq".parse().unwrap())
    );
    game.tap(&[Escape, Escape]);
    game.wait_for("Built-in levels");
    game.click("Built-in levels");
    game.wait_for("Warm-up");
}
