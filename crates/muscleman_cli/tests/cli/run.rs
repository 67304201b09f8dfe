//! `muscleman run`.

use serde_json::json;

use crate::{PACK, SHOVE, workspace::Workspace};

#[test]
fn json_has_each_entity_with_the_fields_of_its_kind_and_a_list_of_events_a_step() {
    let level = r#"Level(map: ["@1A", "b"],
        legend: {'1': [Plate("a")], 'A': [Door("a")], 'b': [BoxWith(Key)]})"#;
    let state = Workspace::with(&[("door.ron", level)]).json("run door.ron --moves gw");
    assert_eq!(state["won"], false);
    assert_eq!(
        state["entities"],
        json!([
            {"id": 1, "kind": "Player", "pos": [0, 0], "facing": "Down", "holding": 4},
            {"id": 2, "kind": "Plate", "pos": [1, 0], "pressed": false, "channel": "a"},
            {"id": 3, "kind": "Door", "pos": [2, 0], "open": false, "channel": "a"},
            {"id": 4, "kind": "Box", "pos": [0, 1], "contains": "Key"},
        ])
    );
    assert_eq!(
        state["events"],
        json!([[{"type": "GrabAttached", "player": 1, "entity": 4, "round": 0}], []])
    );
}

#[test]
fn the_status_is_0_whether_or_not_the_level_is_won() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    assert!((workspace.output("run shove.ron --moves r")).ends_with("Not won after 1 step.\n"));
    assert!((workspace.output("run shove.ron --solution")).ends_with("Won in 2 steps.\n"));
}

#[test]
fn lurd_solutions_run_as_they_are_on_the_level_that_is_picked() {
    let workspace = Workspace::with(&[("pack.xsb", PACK), ("moves.txt", "\u{feff}l\r\nL\r\n")]);
    for arguments in [
        "-m R",
        "--level 2 -m lL",
        "--level 2 --moves-file moves.txt",
    ] {
        assert_eq!(
            workspace.json(&format!("run pack.xsb {arguments}"))["won"],
            true
        );
    }
    let piped = workspace.feed("run pack.xsb --level 3 --moves-file -", "D\n");
    assert!(piped.out.contains("Won in 1 step"), "{piped:?}");
}

#[test]
fn undo_redo_and_restart_lead_to_the_same_states_as_playing_does() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    let hash = |moves: &str| workspace.json(&format!("run shove.ron -m '{moves}'"))["hash"].clone();
    assert_ne!(hash("r"), hash(""));
    assert_eq!(hash("r!"), hash(""));
    for moves in ["r!z", "rzy", "rrz", "r w w z y"] {
        assert_eq!(hash(moves), hash("r"), "{moves}");
    }
}

#[test]
fn every_built_in_level_runs_by_its_name() {
    let workspace = Workspace::with(&[]);
    for entry in muscleman_campaign::campaign().entries() {
        let state = workspace.json(&format!("run {} --solution --quiet", entry.id()));
        assert_eq!(state["won"], true, "{entry:?}");
    }
}

#[test]
fn bad_input_is_named_and_placed() {
    let workspace = Workspace::with(&[
        ("shove.ron", SHOVE),
        ("pack.xsb", PACK),
        ("typo.ron", "Level(map: [\n\"@?\"])"),
        ("later.ron", "Level(version: 2, layers: [])"),
        ("tab.xsb", "####\n#@\t#\n####"),
    ]);
    for (arguments, cause) in [
        ("gone.ron", "gone.ron: "),
        ("no-such-level", "muscleman list"),
        ("typo.ron", "typo.ron:2:3: unknown glyph '?'"),
        ("later.ron", "version 2"),
        ("tab.xsb", "tab.xsb:2:3: level 1: a tab"),
        ("shove.ron -m rrk", "--moves:1:3: "),
        ("shove.ron -m 10000001r", "limit"),
        ("shove.ron -m wr+l", "step 2 of the moves"),
        ("shove.ron --moves-file gone.txt", "gone.txt: "),
        ("pack.xsb --level 4", "no level 4; it has 3 levels"),
        ("pack.xsb --level 0", "no level 0"),
        ("pack.xsb --solution", "no stored solution"),
    ] {
        workspace.refuses(&format!("run {arguments}"), cause);
    }
}
