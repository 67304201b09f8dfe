//! Signals, suspension and resizing, through which the terminal has to stay usable.

use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;

use crate::{PACK, SHOVE, screen::Screen, workspace::Workspace};

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_game() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::USR1] {
        let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
        let mut screen = Screen::play(&workspace, "play shove.ron");
        assert!(!screen.is_restored());
        let status = screen.press("d").shows("Steps 1").signal(signal).ended();
        assert_eq!(status.signal(), Some(signal.as_raw()));
        Screen::play(&workspace, "play shove.ron").shows("Steps 1");
    }
}

#[test]
fn a_suspended_game_hands_the_terminal_over_and_takes_it_back() {
    for job in [
        "$GAME play shove.ron",
        "/bin/sh -c '$GAME play shove.ron; exit'",
    ] {
        let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
        let mut screen = Screen::shell(&workspace);
        screen.press(&format!("{job}\r")).shows("Esc quit");
        screen.press("\x1a").shows("Stopped");
        assert!(screen.is_restored());
        screen.press("fg\r").shows("Esc quit");
        screen.press("d").shows("Steps 1").press("\x03");
        screen.wait_for("the shell", |screen| screen.is_restored());
    }
}

#[test]
fn where_no_shell_could_resume_it_the_game_is_not_suspended() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    let mut screen = Screen::play(&workspace, "play shove.ron");
    screen.press("\x1ad").shows("Steps 1");
    screen
        .signal(Signal::TSTP)
        .press("a")
        .shows("Steps 2")
        .quit();
}

#[test]
fn every_screen_copes_with_any_size() {
    let workspace = Workspace::with(&[("pack.xsb", PACK)]);
    let mut screen = Screen::play(&workspace, "play pack.xsb --level 2");
    for (width, height) in [(1, 1), (2, 30), (200, 2), (9, 4), (300, 90)] {
        screen.resize(width, height);
        for key in ["?", "\x1b[B", " ", "m", "\x1b[6~", "2", "\r", "a", "z"] {
            // A redraw is asked for, so that every key has a frame to wait for.
            let before = screen.bytes.len();
            screen.press(key).press("\x0c");
            screen.wait_for("frame", |screen| screen.bytes.len() > before);
        }
    }
    screen.resize(20, 8).shows("? keys  Esc quit");
    screen.press("a").shows("██<>[]←@ ·██").quit();
}

#[test]
fn bad_input_is_reported_before_the_terminal_is_taken() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    for (arguments, cause) in [
        ("play gone.ron", "gone.ron"),
        ("play shove.ron --save shove.ron", "refusing to overwrite"),
    ] {
        let mut screen = Screen::start(&workspace, arguments, &[]);
        assert_eq!(screen.shows(cause).ended().code(), Some(2));
        assert!(!screen.bytes.contains(&0x1b));
    }
}
