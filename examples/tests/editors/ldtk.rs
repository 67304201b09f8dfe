//! What LDtk saves. The sample's second level has a player at (1, 2) and a heavy box at (2, 2).

use serde_json::{Value, json};

use super::*;

fn project() -> Value {
    serde_json::from_str(PROJECT).unwrap()
}

fn boards(project: &Value, others: &[(&str, &str)]) -> Vec<String> {
    let text = project.to_string();
    folder(&Reader::new(), &[&[("p.ldtk", &*text)], others].concat())
        .entries()
        .map(|entry| told(entry.level()))
        .collect()
}

/// The second level, after a `change` to its layer of entities and its layer of ground.
fn changed(change: impl FnOnce(&mut Value, &mut Value)) -> String {
    let mut project = project();
    let [things, ground] = &mut project["levels"][1]["layerInstances"]
        .as_array_mut()
        .unwrap()[..]
    else {
        panic!()
    };
    change(things, ground);
    let [first, second] = <[_; 2]>::try_from(boards(&project, &[])).unwrap();
    assert_eq!(first, boards(&self::project(), &[])[0]);
    second
}

#[test]
fn levels_in_separate_files_and_in_several_worlds_are_the_same_levels() {
    let (mut project, usual) = (project(), boards(&project(), &[]));
    let [first, second] = [0, 1].map(|index| project["levels"][index].clone());
    project["levels"] = json!([]);
    project["worlds"] = json!([{"identifier": "Up", "levels": [first]}, {"identifier": "Down", "levels": [second]}]);
    assert_eq!(boards(&project, &[]), usual);
    let ids = folder(&Reader::new(), &[("p.ldtk", &project.to_string())])
        .entries()
        .map(|entry| entry.id())
        .collect::<Vec<_>>();
    assert_eq!(ids, ["p#Up/Hold_the_door", "p#Down/A_bridge"]);
    let read = ["p.ldtk", "p/backups/1/p.ldtk"].map(muscleman::level::Collection::may_hold_levels);
    assert_eq!(read, [true, false]);

    let listed = &mut project["worlds"][0]["levels"][0];
    (listed["externalRelPath"], listed["layerInstances"]) = ("p/0.ldtkl".into(), Value::Null);
    assert_eq!(
        boards(&project, &[("p/0.ldtkl", &first.to_string())]),
        usual
    );
    let without = boards(&project, &[]);
    assert!(
        without[0].contains("level 1: in p/0.ldtkl") && without[1] == usual[1],
        "{without:?}"
    );
}

#[test]
fn pivots_offsets_and_finer_grids_leave_things_in_their_cells() {
    let usual = changed(|_, _| ());
    assert!(
        usual.contains("Player 1,2; HeavyBox 2,2; Water 4,2"),
        "{usual}"
    );
    let from_feet = changed(|things, _| {
        let player = &mut things["entityInstances"][0];
        (player["__pivot"], player["px"], player["height"]) =
            (json!([0.5, 1]), json!([24, 48]), 24.into());
        things["__gridSize"] = 8.into();
    });
    assert_eq!(from_feet, usual);
    assert!(
        changed(|things, _| things["__pxTotalOffsetY"] = 16.into())
            .contains("Player 1,3; HeavyBox 2,3")
    );
    let shifted = changed(|_, ground| ground["__pxTotalOffsetX"] = 8.into());
    assert!(
        shifted.contains(r#""A_bridge", layer "Ground", cell (1, 0): a Wall lies between cells"#),
        "{shifted}"
    );
}

#[test]
fn a_broken_level_is_named_and_hides_no_other() {
    for (told, why) in [
        (
            changed(|things, _| things["entityInstances"][1]["__identifier"] = "Coin".into()),
            r#"layer "Things", cell (2, 2): "Coin" is no kind"#,
        ),
        (
            changed(|_, ground| ground["intGridCsv"][8] = 99.into()),
            r#"layer "Ground", cell (1, 1): the value 99 has no identifier"#,
        ),
        (
            changed(|things, _| {
                things["entityInstances"][0]["fieldInstances"][0]["__value"] = "North".into()
            }),
            "not Up, Down",
        ),
        (
            changed(|things, _| things["entityInstances"] = json!([])),
            "it has no Player",
        ),
        (
            changed(|things, _| things["entityInstances"] = 3.into()),
            "not as LDtk saves it",
        ),
    ] {
        assert!(
            told.starts_with("p.ldtk: level 2: \"A_bridge\"") && told.contains(why),
            "{told}"
        );
    }
}

#[test]
fn a_levels_fields_are_ours_in_any_case_and_as_lists() {
    let mut project = project();
    let fields = [
        ("Needs", json!(["Sink", "Push"])),
        ("RULES", "classic".into()),
        ("Id", "ford".into()),
        ("Tip", "Wade.".into()),
        ("Bg", 3.into()),
    ];
    project["levels"][1]["fieldInstances"] = fields
        .into_iter()
        .map(|(name, value)| json!({"__identifier": name, "__value": value}))
        .collect();
    let files = [
        ("p.ldtk", &*project.to_string()),
        ("muscleman.map", "tip = hint\nbg ="),
    ];
    let entry = folder(&Reader::new(), &files).entry(2).unwrap();
    let level = entry.level().unwrap();
    assert_eq!(
        (&*entry.id(), level.title(), level.hint()),
        ("ford", Some("A bridge"), Some("Wade."))
    );
    assert_eq!(
        (level.needs().len(), level.ruleset()),
        (2, Ruleset::Classic)
    );
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let mut project = project();
    project["levels"][0]["pxWid"] = (1025 * 16).into();
    assert!(boards(&project, &[])[0].contains("1024 × 1024"));
    project["toc"] = (0..40).fold(json!(1), |inner, _| json!([inner]));
    assert!(boards(&project, &[])[0].contains("32 levels of nesting"));
}
