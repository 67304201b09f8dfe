//! `muscleman new`. The package in `tests/template` builds and tests what it makes.

use crate::workspace::Workspace;

#[test]
fn a_package_has_its_name_and_its_source_and_no_placeholder() {
    let workspace = Workspace::with(&[]);
    let made = workspace
        .command("new games/cold-feet --git 'https://example.org/a\"b'")
        .output()
        .unwrap();
    assert!(made.status.success(), "{made:?}");
    let read = |file: &str| workspace.read(&format!("games/cold-feet/{file}"));
    assert!(
        read("Cargo.toml")
            .contains(r#"muscleman = { git = "https://example.org/a\"b", features = ["cli"] }"#)
    );
    assert!(read("src/main.rs").contains(r#".with_title("Cold feet")"#));
    for file in [
        "Cargo.toml",
        "README.md",
        "src/main.rs",
        ".github/workflows/publish.yml",
    ] {
        assert!(
            !read(file).contains("GAME_") && !read(file).contains("RUST_VERSION"),
            "{file}"
        );
    }
}

#[test]
fn nothing_is_made_over_a_file_or_with_a_bad_name_or_source() {
    let workspace = Workspace::with(&[("mine/src/main.rs", "// mine")]);
    for (arguments, why) in [
        ("new mine --git u", "main.rs is there already"),
        ("new 'My Game' --git u", "a name has small letters"),
        ("new .. --git u", "a name has small letters"),
        ("new test --git u", "choose another name"),
        ("new other --path mine", "crates/muscleman"),
        ("new other", "--git"),
    ] {
        workspace.refuses(arguments, why);
    }
    assert_eq!(workspace.read("mine/src/main.rs"), "// mine");
    assert!(!workspace.path("mine/Cargo.toml").exists() && !workspace.path("other").exists());
}
