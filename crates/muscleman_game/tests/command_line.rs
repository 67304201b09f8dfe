//! The real binary, where it can't open a window.

use std::process::Command;

/// The one line with which the game gives up.
fn refusal(arguments: &[&str]) -> String {
    let data = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_muscleman-game"))
        .args(arguments)
        .env("MUSCLEMAN_DATA_DIR", data.path())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(2), 1),
        "{message}"
    );
    message
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_points_to_the_terminal_game() {
    let message = refusal(&[]);
    assert!(
        message.contains("no display") && message.contains("run `muscleman`"),
        "{message}"
    );
}

#[test]
fn a_level_that_is_not_there_is_named() {
    assert!(refusal(&["nowhere.ron"]).contains("nowhere.ron: there is no such file"));
    assert!(refusal(&["--level", "9999"]).contains("there is no level 9999"));
}
