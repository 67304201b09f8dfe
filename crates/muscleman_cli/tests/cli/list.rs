//! `muscleman list`.

use serde_json::json;

use crate::{PACK, SHOVE, workspace::Workspace};

#[test]
fn json_has_the_number_the_title_and_the_size() {
    assert_eq!(
        Workspace::with(&[("pack.xsb", PACK)]).json("list pack.xsb --level 2"),
        json!({"level": 2, "title": "Two", "width": 6, "height": 3, "id": "pack#2", "chapter": "Pack"})
    );
}

#[test]
fn a_broken_level_is_reported_and_the_others_keep_their_numbers() {
    let workspace = Workspace::with(&[("pack.xsb", &PACK.replace("#.$ @#", "#.$  #"))]);
    let ran = workspace.run("list pack.xsb");
    assert_eq!(
        (ran.status, &*ran.out),
        (2, "1  One     5 x 3\n3  Three   3 x 5\n")
    );
    assert!(ran.err.contains("pack.xsb:7:1: level 2: "), "{}", ran.err);
    assert_eq!(workspace.json("run pack.xsb --level 3 -m d")["won"], true);
}

#[test]
fn a_folder_is_numbered_through_its_chapters() {
    let workspace = Workspace::with(&[("mine/1-a/shove.ron", SHOVE), ("mine/2-b/pack.xsb", PACK)]);
    let row = workspace.json("list mine --level 4");
    assert_eq!([&row["title"], &row["chapter"]], ["Three", "B / Pack"]);
}

#[test]
fn control_characters_in_a_title_are_never_printed() {
    let level = r#"Level(title: "a\u{1b}[2J\u{9b}\nb", map: ["@"])"#;
    let workspace = Workspace::with(&[("odd.ron", level)]);
    for arguments in ["list odd.ron", "list odd.ron --json"] {
        assert!(
            !workspace
                .output(arguments)
                .trim_end()
                .contains(char::is_control)
        );
    }
    assert_eq!(
        workspace.json("list odd.ron")["title"],
        "a\u{1b}[2J\u{9b}\nb"
    );
}
