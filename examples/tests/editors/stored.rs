//! Files that designers have today still open. Those in `version-1` are never to be edited.

use super::*;

/// Each level's id, and the level as a file of our own.
const LEVELS: [(&str, &str); 3] = [
    (
        "project#Hold_the_door",
        include_str!("version-1/expected/hold-the-door.ron"),
    ),
    (
        "project#A_bridge",
        include_str!("version-1/expected/a-bridge.ron"),
    ),
    ("the-room", include_str!("version-1/expected/the-room.ron")),
];

#[test]
fn a_project_a_map_and_their_mapping_of_version_1_still_open() {
    let reader = Reader::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/editors/version-1/files");
    let levels = reader.open(folder).unwrap();
    assert_eq!(levels.count(), LEVELS.len());
    for (entry, (id, text)) in levels.entries().zip(LEVELS) {
        assert_eq!(entry.id(), id);
        assert_eq!(entry.level().unwrap(), reader.level_from_ron(text).unwrap());
    }
}
