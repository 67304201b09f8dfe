//! Levels from LDtk and Tiled, starting from the samples in `editors`.

mod ldtk;
mod stored;
mod tiled;

use muscleman::{
    level::{Collection, LevelError, Reader},
    own_rules::*,
};

const TILESET: &str = include_str!("../../editors/kinds.tsx");
const MAP: &str = include_str!("../../editors/sample.tmx");
const PROJECT: &str = include_str!("../../editors/sample.ldtk");

fn folder(reader: &Reader, files: &[(&str, &str)]) -> Collection {
    let files = files.iter().map(|&(path, text)| (path, text.as_bytes()));
    reader
        .read_files("", files.chain([("kinds.tsx", TILESET.as_bytes())]))
        .unwrap()
}

/// Each item with its cell, or the error.
fn told(level: Result<Level, LevelError>) -> String {
    match level {
        Ok(level) => Vec::from_iter(
            level
                .items()
                .map(|(cell, item)| format!("{item} {},{}", cell.x, cell.y)),
        )
        .join("; "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn the_samples_are_a_campaign_and_have_the_same_board() {
    let game = Game::new(Rules::new("samples"), muscleman::levels!("editors"));
    let entries = Vec::from_iter(game.campaign().entries());
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| entry.id())),
        ["sample#Hold_the_door", "sample#A_bridge", "sample.tmx"]
    );
    for entry in &entries {
        let level = entry.level().unwrap();
        assert_eq!(game.solver().check(&level).unwrap().faults(), []);
        assert!(level.needs().len() == 1 && level.solution().is_some() && level.hint().is_some());
        assert_eq!(
            game.reader().level_from_ron(&level.to_ron()).unwrap(),
            level
        );
    }
    assert_eq!(entries[0].level(), entries[2].level());
}

#[test]
fn no_damage_to_a_file_is_a_panic() {
    const NUMBERS: [&str; 7] = ["0", "-1", "0.5", "1025", "4294967295", "1e39", "NaN"];
    let compact = serde_json::from_str::<serde_json::Value>(PROJECT).map(|mut project| {
        project["defs"]["entities"] = ().into();
        project["levels"].as_array_mut().unwrap().truncate(1);
        project.to_string()
    });
    let mut tried = 0;
    for (path, text) in [
        ("a.tmx", MAP),
        ("kinds.tsx", TILESET),
        ("a.ldtk", &compact.unwrap()),
    ] {
        let numbers = text
            .match_indices(|sign: char| sign.is_ascii_digit())
            .filter(|&(at, _)| text[..at].ends_with(['"', ':', '[']));
        let renumbered = numbers.flat_map(|(at, _)| {
            let rest = text[at..].trim_start_matches(|sign: char| sign.is_ascii_digit());
            NUMBERS.map(|number| format!("{}{number}{rest}", &text[..at]))
        });
        let cut = (0..text.len())
            .step_by(37)
            .map(|length| text[..length].to_owned());
        let without_line = text.lines().map(|line| text.replacen(line, "", 1));
        for damaged in renumbered.chain(cut).chain(without_line) {
            let files = [(path, &*damaged), ("b.tmx", MAP)];
            for entry in folder(
                &Reader::new(),
                &files[..1 + usize::from(path == "kinds.tsx")],
            )
            .entries()
            {
                tried += usize::from(!told(entry.level()).is_empty());
            }
        }
    }
    assert!(tried > 1000);
}
