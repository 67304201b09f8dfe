//! What Tiled saves. In `kinds.tsx`, 2 is a wall, 3 the player, 4 a box, 5 a goal and 19 a
//! conveyor.

use muscleman_examples::lasers;

use super::*;

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const PLAYER: &str = r#"<objectgroup name="you"><object name="PLAYER" x="0" y="0" width="16" height="16"/></objectgroup>"#;

fn map(layers: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="../kinds.tsx"></tileset>{layers}</map>"#
    )
}

fn row(attributes: &str, tiles: [u32; 3]) -> String {
    format!(
        r#"<layer {attributes} width="3" height="1"><data encoding="csv">{},{},{}</data></layer>"#,
        tiles[0], tiles[1], tiles[2]
    )
}

fn objects(all: &str) -> String {
    format!(r#"{PLAYER}<objectgroup name="things">{all}</objectgroup>"#)
}

fn read_with(reader: &Reader, text: &str, others: &[(&str, &str)]) -> String {
    told(
        folder(reader, &[&[("maps/m.tmx", text)], others].concat())
            .entry(1)
            .unwrap()
            .level(),
    )
}

fn read(layers: &str) -> String {
    read_with(&Reader::new(), &map(layers), &[])
}

#[track_caller]
fn refused(told: String, why: &str) {
    assert!(told.contains("m.tmx") && told.contains(why), "{told}");
}

#[test]
fn every_format_of_layer_gives_the_same_board() {
    for (compression, data) in [
        ("", "AwAAAAQAAAAFAAAA"),
        ("zlib", "eJxjZmBgYAFiViAGAABkAA0="),
        ("gzip", "H4sIAAAAAAACA2NmYGBgAWJWIAYAV+rfvwwAAAA="),
        ("zstd", "KLUv/SAMYQAAAwAAAAQAAAAFAAAA"),
    ] {
        let data = format!(r#"<data encoding="base64" compression="{compression}">"#)
            + "\n  "
            + data
            + "\n</data>";
        assert_eq!(
            read(&format!(r#"<layer width="3" height="1">{data}</layer>"#)),
            "Player 0,0; Box 1,0; Goal 2,0"
        );
    }
    let chunk =
        |x, tiles| format!(r#"<chunk x="{x}" y="-16" width="2" height="1">{tiles}</chunk>"#);
    let endless = map(&format!(
        r#"<layer width="9" height="9"><data encoding="csv">{}{}</data></layer>"#,
        chunk(-2, "0,3"),
        chunk(0, "4,5")
    ));
    assert_eq!(
        read_with(
            &Reader::new(),
            &endless.replace("<map ", r#"<map infinite="1" "#),
            &[]
        ),
        "Player 0,0; Box 1,0; Goal 2,0"
    );
}

#[test]
fn offsets_of_layers_and_groups_add_up_and_art_is_passed_over() {
    let art = r#"<tileset firstgid="50" name="art" tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="a.png" width="32" height="32"/></tileset>"#;
    let inner = row(r#"offsetx="16" offsety="-2""#, [4, 5, 0]);
    let layers = format!(
        r#"{art}{PLAYER}{}<group offsety="16">{inner}</group>"#,
        row(r#"offsetx="8""#, [50, 51, 52])
    );
    assert_eq!(read(&layers), "Player 0,0; Box 1,1; Goal 2,1");
    assert_eq!(
        read(&format!(
            "{art}{PLAYER}{}",
            row(r#"name="Walls""#, [0, 50, 5])
        )),
        "Player 0,0; Wall 1,0; Goal 2,0"
    );

    let mixed = map(&format!("{art}{}", row(r#"name="all""#, [3, 51, 5])));
    refused(
        read_with(&Reader::new(), &mixed, &[]),
        r#""m", layer "all", cell (1, 0): a tile has no class"#,
    );
    assert_eq!(
        read_with(
            &Reader::new(),
            &mixed,
            &[("muscleman.map", "// Mine\r\nart:1 = Goal, Box")]
        ),
        "Player 0,0; Goal 1,0; Box 1,0; Goal 2,0"
    );
    refused(
        read(&row(r#"name="half" offsetx="8""#, [3, 0, 0])),
        r#"layer "half", cell (1, 0): a Player lies between cells"#,
    );
    refused(
        read(&row(r#"offsetx="16""#, [3, 0, 4])),
        "cell (3, 0): a Box lies outside",
    );
}

#[test]
fn a_flip_turns_directions_and_is_refused_where_its_meaning_is_unknown() {
    let layers = row("", [3 | ACROSS, 19 | ACROSS, 19 | DOWN])
        + &row(
            r#"offsety="16""#,
            [19 | DIAGONAL, 19 | DIAGONAL | DOWN, 2 | DOWN],
        );
    assert_eq!(
        read(&layers),
        "Player 0,0; Conveyor(Left) 1,0; Conveyor(Right) 2,0; Conveyor(Down) 0,1; Conveyor(Up) 1,1; Wall 2,1"
    );
    assert_eq!(
        read(&objects(
            r#"<object gid="19" x="16" y="0" width="16" height="16" rotation="90"/>"#
        )),
        "Player 0,0; Conveyor(Down) 1,0"
    );

    let own = |mapping| {
        read_with(
            &lasers::game().reader(),
            &map(&row("", [3, 0, 2 | ACROSS])),
            &[("maps/muscleman.map", mapping)],
        )
    };
    assert_eq!(own("Wall = Laser(Right)"), "Player 0,0; Laser(Left) 2,0");
    refused(
        own("Wall = Mirror"),
        "may or may not change its \"falling\"",
    );
}

#[test]
fn a_plate_of_a_games_own_keeps_its_channel_beside_a_field_or_a_flip() {
    struct Pedals;

    impl Rule for Pedals {
        fn declare(&self, game: &mut Declarations) {
            game.kind(Kind::new("Pedal"), Tags::PLATE, "")
                .variable(Var::dir("way"));
        }
    }

    let reader = Reader::for_game(&Rules::new("pedals").with(Pedals));
    let pedal = r#"<object type="Pedal" x="32" y="16"><properties><property name="way" value="left"/></properties></object>"#;
    assert_eq!(
        read_with(&reader, &map(&objects(pedal)), &[]),
        r#"Player 0,0; Pedal("a", Left) 2,1"#
    );
    let mapping = ("maps/muscleman.map", r#"Wall = Pedal("b", Right)"#);
    assert_eq!(
        read_with(&reader, &map(&row("", [3, 0, 2 | ACROSS])), &[mapping]),
        r#"Player 0,0; Pedal("b", Left) 2,0"#
    );
}

#[test]
fn objects_of_each_origin_and_shape_find_their_cells() {
    let template = r#"<template><tileset firstgid="1" source="kinds.tsx"/><object gid="4" width="16" height="16"/></template>"#;
    for (object, items) in [
        (
            r#"<object gid="4" x="16" y="32" width="16" height="16"/>"#,
            "Box 1,1",
        ),
        (
            r#"<object gid="4" x="17" y="32" width="16" height="24"/>"#,
            "Box 1,1",
        ),
        (
            r#"<object class="heavy_box" x="16" y="16" width="16" height="16"/>"#,
            "HeavyBox 1,1",
        ),
        (
            r#"<object type="goal" x="40" y="30"><point/></object>"#,
            "Goal 2,1",
        ),
        (
            r#"<object type="Water" x="16" y="16" width="32" height="16"/>"#,
            "Water 1,1; Water 2,1",
        ),
        (
            r#"<object gid="21" x="16" y="32" width="32" height="32"/>"#,
            "BigCrate(2, 2) 1,0",
        ),
        (r#"<object template="../box.tx" x="32" y="16"/>"#, "Box 2,0"),
        (
            r#"<object gid="4" x="16" y="16"><properties><property name="Contains" value="key half"/></properties></object>"#,
            "BoxWith(KeyHalf) 1,0",
        ),
    ] {
        assert_eq!(
            read_with(
                &Reader::new(),
                &map(&objects(object)),
                &[("box.tx", template)]
            ),
            format!("Player 0,0; {items}")
        );
    }
    let from_top = TILESET.replace("<tileset ", r#"<tileset objectalignment="topleft" "#);
    let text = map(&objects(
        r#"<object gid="4" x="16" y="16" width="16" height="16"/>"#,
    ));
    assert_eq!(
        read_with(&Reader::new(), &text, &[("kinds.tsx", &from_top)]),
        "Player 0,0; Box 1,1"
    );

    let laser = r#"<object type="laser" x="32" y="16"><properties><property name="points" value="down"/></properties></object>"#;
    let reader = lasers::game()
        .reader()
        .with_mapping("points = aim".parse().unwrap());
    assert_eq!(
        read_with(&reader, &map(&objects(laser)), &[]),
        "Player 0,0; Laser(Down) 2,1"
    );
}

#[test]
fn what_cannot_be_mapped_is_named_with_its_layer_and_cell() {
    for (object, why) in [
        (
            r#"<object type="Coin" x="16" y="16"/>"#,
            r#"layer "things", cell (1, 1): "Coin" is no kind"#,
        ),
        (
            r#"<object type="Box" x="16" y="0" width="32" height="16"/>"#,
            "covers 2 × 1 cells",
        ),
        (
            r#"<object type="Box" x="0" y="0"/>"#,
            r#"layer "things", cell (0, 0): cell (0, 0) holds both"#,
        ),
        (
            r#"<object type="Conveyor" x="16" y="0"/>"#,
            "needs a field \"direction\"",
        ),
        (
            r#"<object type="Wall" x="16" y="0"><polygon points="0,0 9,9 0,9"/></object>"#,
            "a polygon",
        ),
        (
            r#"<object gid="4" x="16" y="16" rotation="30"/>"#,
            "no right angle",
        ),
        (
            r#"<object gid="16" x="16" y="16"><properties><property name="chanel" value="b"/></properties></object>"#,
            "no field \"chanel\"",
        ),
        (r#"<object gid="17" x="16" y="16"/>"#, "has no plate"),
        (
            r#"<object template="none.tx" x="16" y="16"/>"#,
            "none.tx: it is not in the folder",
        ),
    ] {
        refused(read(&objects(object)), why);
    }
    for grid in ["isometric", "staggered", "hexagonal"] {
        refused(
            read_with(
                &Reader::new(),
                &map(PLAYER).replace("orthogonal", grid),
                &[],
            ),
            &format!("this map is {grid}"),
        );
    }
    refused(
        read(&format!(
            r#"<properties><property name="need" value="Push"/></properties>{PLAYER}"#
        )),
        "no field \"need\"",
    );
    refused(
        read_with(
            &Reader::new(),
            &map(PLAYER),
            &[("muscleman.map", "a = Box\nb Wall")],
        ),
        "muscleman.map:2:1",
    );
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_unpacked() {
    let empty = |side| {
        format!(
            r#"<layer width="{side}" height="{side}"><data encoding="base64" compression="zstd">KLUv/aAAACAAVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAA==</data></layer>"#
        )
    };
    refused(read(&empty(2)), "more tiles than its 4 cells");
    refused(read(&empty(1025)), "1024 × 1024");
    refused(read(&"<group>".repeat(100_000)), "32 levels of nesting");
    refused(
        read(r#"<tileset firstgid="50" tilewidth="1" tileheight="1" tilecount="2000000000"/>"#),
        "tiles in all layers",
    );
    let circle = r#"<template><object template="a.tx"/></template>"#;
    refused(
        read_with(
            &Reader::new(),
            &map(&objects(r#"<object template="a.tx"/>"#)),
            &[("maps/a.tx", circle)],
        ),
        "only a map can use a template",
    );
}
