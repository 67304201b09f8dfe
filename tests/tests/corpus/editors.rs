//! Files as LDtk and Tiled have saved them.

use muscleman_core::Kind;
use muscleman_level::Reader;

#[test]
#[ignore = "needs the corpus"]
fn real_projects_and_maps_open_with_a_small_mapping() {
    let mapping = "Coin = Goal\nsolid = Wall\ncrate = Box\nspawn = Player\nstyle =";
    let reader = Reader::new().with_mapping(mapping.parse().unwrap());
    let folder =
        std::path::PathBuf::from(std::env::var_os("MUSCLEMAN_CORPUS").unwrap()).join("editors");
    let levels = reader.open(folder).unwrap();
    // The counts of objects in the files, and the player's place there.
    for (id, boxes, goals, player) in [
        ("plus", 5, 5, Some((2, 2))),
        ("room", 3, 3, Some((1, 3))),
        ("movement", 1, 1, Some((2, 3))),
        ("collectathon#Level_0", 0, 4, None),
    ] {
        let level = levels.find(id).unwrap().level().unwrap();
        let cells = |kind| {
            Vec::from_iter(
                level
                    .items()
                    .filter(|(_, item)| item.kind() == kind)
                    .map(|(cell, _)| (cell.x, cell.y)),
            )
        };
        assert_eq!(
            [Kind::Box, Kind::Goal, Kind::Player].map(|kind| cells(kind).len()),
            [boxes, goals, 1],
            "{id}"
        );
        assert!(
            player.is_none_or(|cell| cells(Kind::Player) == [cell]),
            "{id}"
        );
    }
    let error = levels
        .find("Bat Dungeon")
        .unwrap()
        .level()
        .unwrap_err()
        .to_string();
    assert!(
        error.contains(r#"layer "Entities", cell (4, 7): "Enemy""#),
        "{error}"
    );
}
