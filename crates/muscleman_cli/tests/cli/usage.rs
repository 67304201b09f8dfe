//! Help, completions and wrong usage.

use std::io::Read;

use crate::{PACK, SHOVE, workspace::Workspace};

const COMMANDS: [&str; 7] = [
    "play",
    "run",
    "list",
    "solve",
    "check",
    "convert",
    "completions",
];

#[test]
fn without_a_terminal_the_bare_command_replays_a_level_and_keeps_nothing() {
    let workspace = Workspace::with(&[]);
    let replay = workspace.output("");
    assert!(
        replay.contains("swung") && replay.contains("Won in"),
        "{replay}"
    );
    let command = replay
        .lines()
        .find_map(|line| line.strip_prefix("muscleman "));
    assert_eq!(workspace.json(command.unwrap())["won"], true);

    workspace.refuses("play", "needs a terminal");
    assert!(!workspace.path("data").exists());
}

#[test]
fn every_command_has_examples_and_completions() {
    let workspace = Workspace::with(&[]);
    for command in COMMANDS.into_iter().chain([""]) {
        let help = workspace.output(&format!("{command} --help"));
        let examples = help.split_once("Examples:").unwrap().1;
        assert!(examples.contains(&format!("muscleman {command}")), "{help}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = workspace.output(&format!("completions {shell}"));
        assert!(
            COMMANDS.iter().all(|command| script.contains(command)),
            "{shell}"
        );
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    workspace.refuses("lsit", "'list'");
    workspace.refuses("run", "<LEVEL>");
    workspace.refuses("run shove.ron -m r --solution", "cannot be used with");
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let workspace = Workspace::with(&[
        ("shove.ron", SHOVE),
        ("big.xsb", &format!("{PACK}\n").repeat(3000)),
    ]);
    for arguments in ["run shove.ron -m '2000(du)'", "list big.xsb --json"] {
        let mut child = workspace.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
}
