//! `muscleman convert`.

use crate::{PACK, SHOVE, workspace::Workspace};

#[test]
fn a_level_comes_through_every_format_unchanged() {
    let workspace = Workspace::with(&[("pack.xsb", PACK)]);
    for files in [
        "pack.xsb direct.ron --level 2",
        "pack.xsb pack.slc",
        "pack.slc again.sok",
        "again.sok far.ron --level 2",
    ] {
        workspace.output(&format!("convert {files}"));
    }
    assert_eq!(workspace.read("far.ron"), workspace.read("direct.ron"));
    assert_eq!(
        workspace.output("list again.sok"),
        workspace.output("list pack.xsb")
    );
    assert_eq!(workspace.json("run far.ron -m ll")["won"], true);
}

#[test]
fn what_would_lose_something_is_refused_and_writes_nothing() {
    let workspace = Workspace::with(&[
        ("pack.xsb", PACK),
        ("shove.ron", SHOVE),
        ("hammer.ron", r#"Level(rules: Classic, map: ["@T"])"#),
        ("broken.xsb", &PACK.replace("#.$ @#", "#.$  #")),
    ]);
    workspace.output("run shove.ron -m r --save game.ron");
    let save = workspace.read("game.ron");
    for (files, cause) in [
        ("shove.ron out.xsb", "would lose the rules"),
        ("hammer.ron out.xsb --lossy", "Hammer"),
        ("pack.xsb out.ron", "--level N"),
        ("broken.xsb out.xsb", "level 2"),
        ("game.ron out.ron", "would lose the saved game"),
        ("pack.xsb out.png", "the extension"),
        ("pack.xsb ./pack.xsb --level 1", "this is the input"),
        ("shove.ron game.ron", "not overwritten"),
    ] {
        workspace.refuses(&format!("convert {files}"), cause);
    }
    assert!(!workspace.path("out.xsb").exists() && !workspace.path("out.ron").exists());
    assert_eq!(
        [workspace.read("pack.xsb"), workspace.read("game.ron")],
        [PACK, &save]
    );
}

#[test]
fn lossy_leaves_out_what_the_format_cannot_hold() {
    let level = SHOVE.replace("\"@$ .\", \"    \"", "\"#@$ .#\"");
    let workspace = Workspace::with(&[("shove.ron", &level)]);
    workspace.refuses("convert shove.ron out.xsb", "--lossy");
    workspace.output("convert shove.ron out.xsb --lossy");
    assert_eq!(workspace.json("list out.xsb")["title"], "Shove");
    assert_eq!(workspace.json("run out.xsb -m rr")["won"], true);
}

#[test]
fn no_file_of_a_folder_that_is_converted_is_replaced() {
    let workspace = Workspace::with(&[("f/a.xsb", PACK), ("f/b.xsb", PACK)]);
    workspace.refuses("convert f f/a.xsb --level 4 --force", "this is the input");
    assert_eq!(workspace.read("f/a.xsb"), PACK);
}

#[test]
fn a_file_that_holds_something_else_is_replaced_only_by_force() {
    for (file, typed) in [
        ("mine.ron", SHOVE),
        ("draft.ron", "Level(map: ["),
        ("mine.xsb", PACK),
        ("mine.slc", "<SokobanLevels>"),
        ("notes.txt", "Buy milk"),
    ] {
        let workspace = Workspace::with(&[("pack.xsb", PACK), (file, typed)]);
        let convert = format!("convert pack.xsb {file} --level 2");
        workspace.refuses(&convert, "--force");
        workspace.refuses(&format!("{convert} --lossy"), "--force");
        assert_eq!(workspace.read(file), typed);

        let forced = workspace.run(&format!("{convert} --force"));
        assert!(forced.err.contains("in place of"), "{forced:?}");
        assert_eq!(workspace.json(&format!("list {file}"))["title"], "Two");
        // Neither of these loses anything.
        workspace.output(&convert);
        workspace.write(file, "");
        workspace.output(&convert);
    }
}

#[test]
fn what_has_no_place_is_a_warning() {
    let workspace = Workspace::with(&[("pack.sok", &format!("Email: a@example.org\n\n{PACK}"))]);
    let ran = workspace.run("convert pack.sok one.ron --level 1");
    assert!(
        ran.status == 0 && ran.err.contains("no place for the collection's e-mail"),
        "{ran:?}"
    );
}
