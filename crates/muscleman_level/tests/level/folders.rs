//! Folders of levels as collections.

use std::fs;

use muscleman_level::{Collection, Problem};
use tempfile::TempDir;

const LEVEL: &str = r#"Level(map: ["@"])"#;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

#[test]
fn subfolders_are_chapters_and_all_is_in_order_of_name() {
    let root = folder(&[
        ("pack/10-the-end/a.ron", LEVEL),
        (
            "pack/2-deep_water/b10.ron",
            r#"Level(id: "own", title: "Far Out", map: ["@"])"#,
        ),
        ("pack/2-deep_water/B9.RON", "Level(oops"),
        ("pack/a.ron", LEVEL),
        ("pack/set.xsb", "#@$.#\n\n#.$@#\n"),
        ("pack/readme.txt", "Have fun."),
        ("pack/notes.md", "#@$.#"),
        ("pack/game.ron", "Save()"),
        ("pack/.hidden/c.ron", LEVEL),
    ]);
    let collection = Collection::open(root.path().join("pack")).unwrap();
    let outline: Vec<_> = (collection.chapters().iter())
        .map(|chapter| {
            let ids: Vec<_> = chapter.entries().map(|entry| entry.id()).collect();
            format!("{}: {}", chapter.title(), ids.join(" "))
        })
        .collect();
    assert_eq!(
        outline,
        [
            "Pack: a",
            "Set: set#1 set#2",
            "Deep water: B9 own",
            "The end: 10-the-end/a.ron"
        ]
    );

    assert!(collection.entries().map(|entry| entry.number()).eq(1..=6));
    for entry in collection.entries() {
        assert_eq!(collection.entry(entry.number()).unwrap().id(), entry.id());
        assert_eq!(entry.level().is_err(), entry.number() == 4);
    }
    assert!(collection.entry(0).is_none() && collection.entry(7).is_none());
    for name in ["own", "b10", "far-out"] {
        assert_eq!(collection.find(name).unwrap().number(), 5);
    }
    assert!(collection.find("?").is_none());
}

#[test]
fn a_missing_file_and_an_empty_folder_are_named() {
    let root = folder(&[]);
    assert_eq!(
        Collection::open(&root).unwrap_err().problem(),
        &Problem::EmptyFolder
    );
    let error = Collection::open(root.path().join("gone.ron")).unwrap_err();
    assert!(matches!(error.problem(), Problem::Io { .. }));
    assert!(error.to_string().contains("gone.ron: "), "{error}");
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_followed_once() {
    let root = folder(&[("one/a.ron", LEVEL)]);
    std::os::unix::fs::symlink(&root, root.path().join("one/again")).unwrap();
    assert_eq!(Collection::open(&root).unwrap().count(), 1);
}

#[test]
fn files_with_a_number_for_an_extension_are_levels_in_order_of_it() {
    let board = "#@$.#";
    let root = folder(&[
        ("screen.10", board),
        ("screen.2", board),
        ("log.1", "No board."),
    ]);
    let collection = Collection::open(&root).unwrap();
    let names: Vec<_> = collection
        .entries()
        .map(|entry| format!("{}: {}", entry.id(), entry.title()))
        .collect();
    assert_eq!(names, ["screen#1.2: Screen 2", "screen#1.10: Screen 10"]);
    let alone = Collection::open(root.path().join("screen.10")).unwrap();
    assert_eq!(alone.entry(1).unwrap().id(), "screen#1.10");
}
