//! Files as version 1 wrote them, which every later release must open. Never edit those files.

use crate::workspace::Workspace;

fn workspace() -> Workspace {
    Workspace::with(&[
        ("level.ron", include_str!("../version-1/level.ron")),
        ("save.ron", include_str!("../version-1/save.ron")),
    ])
}

#[test]
fn the_level_has_the_things_that_it_had() {
    let expected = include_str!("../version-1/level.json");
    let expected: serde_json::Value = serde_json::from_str(expected).unwrap();
    let state = workspace().json("run level.ron");
    let (found, expected) = (
        state["entities"].as_array().unwrap(),
        expected.as_array().unwrap(),
    );
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        // Later releases may add fields.
        let mut fields = expected.as_object().unwrap().iter();
        assert!(
            fields.all(|(name, value)| found[name] == *value),
            "{found} was {expected}"
        );
    }
}

#[test]
fn the_level_is_won_by_its_solution() {
    assert_eq!(workspace().json("run level.ron --solution")["won"], true);
}

#[test]
fn the_save_undoes_to_the_level_and_redoes_to_the_win() {
    let workspace = workspace();
    let (start, undone) = (
        workspace.json("run level.ron"),
        workspace.json("run save.ron -m 99z"),
    );
    assert_ne!(
        workspace.json("run save.ron")["entities"],
        start["entities"]
    );
    assert_eq!(undone["entities"], start["entities"]);
    assert_eq!(workspace.json("run save.ron -m 99y")["won"], true);
}
