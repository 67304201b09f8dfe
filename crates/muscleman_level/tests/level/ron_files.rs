//! Reading level files, and the places that their errors name.

use muscleman_core::{Dir, Item, Kind, Mechanic, Pos, Ruleset, Size};
use muscleman_level::{Level, Problem, Reader};

use crate::{error, levels, place};

#[test]
fn every_field_and_item_is_read() {
    let level = Level::from_ron(
        r#"// A comment.
        Level(
            version: 1, title: "T", author: Some("A"), id: "i", hint: "H", rules: Classic,
            map: ["+*12", "3#", "4 5", ""],
            legend: {
                '1': [Plate("a"), BoxWith(Key)],
                '2': [LatchDoor("a"), PlayerFacing(Left)],
                '3': [Conveyor(Up), /* on it: */ Patrol("rl") ],
                '4': [BigCrate(2, 2)],
                '5': [NutWith(KeyHalf)],
                '#': [Water],
            },
            needs: [Swing, Push], solution: "2r+w",
        )"#,
    )
    .unwrap();
    let text = (level.title(), level.author(), level.id(), level.hint());
    assert_eq!(text, (Some("T"), Some("A"), Some("i"), Some("H")));
    assert_eq!(
        (level.ruleset(), level.size()),
        (Ruleset::Classic, Size::new(4, 4))
    );
    assert_eq!(
        level.needs(),
        [Mechanic::Push.into(), Mechanic::Swing.into()]
    );
    assert_eq!(level.solution().unwrap().len(), 2);
    let expected = [
        ((0, 0), Kind::Goal.into()),
        ((0, 0), Kind::Player.into()),
        ((1, 0), Kind::Goal.into()),
        ((1, 0), Kind::Box.into()),
        ((2, 0), Item::Plate("a".into())),
        ((2, 0), Item::BoxWith(Kind::Key)),
        ((3, 0), Item::LatchDoor("a".into())),
        ((3, 0), Item::PlayerFacing(Dir::Left)),
        ((0, 1), Item::Conveyor(Dir::Up)),
        ((0, 1), Item::Patrol("rl".parse().unwrap())),
        ((1, 1), Kind::Water.into()),
        ((0, 2), Item::BigCrate(Size::new(2, 2))),
        ((2, 2), Item::NutWith(Kind::KeyHalf)),
    ];
    let items: Vec<_> = level
        .items()
        .map(|(pos, item)| (pos, item.clone()))
        .collect();
    assert_eq!(items, expected.map(|(pos, item)| (Pos::from(pos), item)));
}

#[test]
fn an_error_shows_the_file_the_line_and_the_place() {
    let error = error("Level(\n\tmap: [\n\t\t\"#\\u{40}?#\",\n\t],\n)");
    assert_eq!(
        error.to_string(),
        r##"test:3:11: unknown glyph '?'; add it to the legend
 3 |   "#\u{40}?#",
   |           ^"##
    );
}

/// In each case `§` marks the place to blame.
#[test]
fn each_mistake_is_named_and_placed() {
    for (fields, words) in [
        (r#"map: ["@"], §titel: "x""#, "titel"),
        (r#"map: ["@"], §map: ["@"]"#, "duplicate"),
        (r#"map: ["@" §"$"]"#, "comma"),
        (r#"map: ["@", §3]"#, "expected string"),
        (r#"map: [§"$."]"#, "no player"),
        (r#"map: ["@§\t$"]"#, "tab"),
        (
            r#"map: ["@"], legend: {'1': [Box], §'1': [Nut]}"#,
            "'1' twice",
        ),
        (
            r#"map: ["@"], legend: {'1': [§Bocks]}"#,
            "unknown item `Bocks`",
        ),
        (r#"map: ["@"], legend: {'1': [§"Box"]}"#, "unknown item"),
        (r#"map: ["@"], legend: {'1': [§Plate]}"#, "Plate(\"a\")"),
        (
            r#"map: ["@"], legend: {'1': [§Box(Key)]}"#,
            "without arguments",
        ),
        (
            r#"map: ["@"], legend: {'1': [§BoxWith(Box)]}"#,
            "HeavyBox, Hammer",
        ),
        (
            r#"map: ["@"], legend: {'1': [§BigCrate(0, 2)]}"#,
            "from 1 to",
        ),
        (r#"map: ["@"], legend: {'1': [§Patrol("rg")]}"#, "'g'"),
        (
            r#"map: ["@§1"], legend: {'1': [Box, Nut]}"#,
            "Box and a Nut",
        ),
        (r#"map: ["@§1"], legend: {'1': [Box, Wall]}"#, "with Wall"),
        (
            r#"map: ["@§1"], legend: {'1': [LockedDoor, Key]}"#,
            "LockedDoor",
        ),
        (
            r#"map: ["§1"], legend: {'1': [WeakWall, Player]}"#,
            "WeakWall",
        ),
        (
            r#"map: ["@§1"], legend: {'1': [Water, Patrol("r")]}"#,
            "Water",
        ),
        (
            r#"map: ["@§1"], legend: {'1': [Plate("a"), Door("a"), Wall, Box]}"#,
            "Wall",
        ),
        (
            r#"map: ["@§A"], legend: {'A': [Door("a")], '1': [Plate("a")]}"#,
            "no plate",
        ),
        (
            r#"map: ["@§1"], legend: {'1': [BigCrate(2, 1)]}"#,
            "past the edge",
        ),
        (
            r#"map: ["1 ", " §@"], legend: {'1': [BigCrate(2, 2)]}"#,
            "BigCrate and a Player",
        ),
        (
            r#"map: ["@1§#"], legend: {'1': [BigCrate(2, 1)]}"#,
            "with Wall",
        ),
        (r#"map: ["@"], solution: "r r§t""#, "'t' is not a move"),
        (r#"map: ["@"], needs: [§Fly]"#, "Fly"),
        (r#"layers: [], version: §2, map: ????"#, "version 2"),
        (r#"version /* a: */ : §2, layers: []"#, "version 2"),
        (r#"version: §0, map: ["@"]"#, "from 1"),
    ] {
        let text = format!("Level(\n{fields}\n)");
        let error = Level::from_ron(&text.replace('§', "")).unwrap_err();
        assert!(error.problem().to_string().contains(words), "{error}");
        assert_eq!(place(&error), (2, fields.find('§').unwrap() + 1), "{error}");
    }
}

#[test]
fn what_the_rules_allow_at_load_is_accepted() {
    for items in [
        "Water, Bridge, Player",
        "Water, HeavyBox",
        "WeakWall, Box",
        r#"Plate("a"), Door("a"), Player"#,
        r#"Plate("unused")"#,
    ] {
        let text = format!("Level(map: [\"@1\"], legend: {{'1': [{items}]}})");
        let count = Level::from_ron(&text).unwrap().items().count();
        assert_eq!(count, 1 + items.split(", ").count());
    }
}

#[test]
fn custom_kinds_keep_their_arguments_and_may_be_bridges() {
    let text = r#"Level(map: ["1"], legend: {'1': [Water, Raft (to: (1, 2), say: ")"), Player]})"#;
    assert!(matches!(error(text).problem(), Problem::UnknownItem(name) if name == "Raft"));
    let reader = Reader::new().any_custom();
    let level = reader.level_from_ron(text).unwrap();
    let raft = Item::Custom {
        name: "Raft".into(),
        args: r#"(to: (1, 2), say: ")")"#.into(),
    };
    assert_eq!(level.items().nth(1).unwrap().1, &raft);
    assert_eq!(reader.level_from_ron(&level.to_ron()).unwrap(), level);
}

#[test]
fn items_that_no_file_could_hold_are_refused_in_code_too() {
    let custom = |name: &str, args: &str| Item::Custom {
        name: name.into(),
        args: args.into(),
    };
    for item in [
        Kind::Door.into(),
        Kind::new("Thin ice").into(),
        Item::BigCrate(Size::new(0, 0)),
        custom("Pad", "(1"),
        custom("Pad", "(1), Box"),
    ] {
        let refused = Level::from_rows(["@1"], [('1', vec![item.clone()])]);
        assert!(refused.is_err(), "{item:?}");
    }
}

#[test]
fn a_long_line_is_cut_and_control_characters_never_show() {
    let row = format!("{}\u{1b}{}", "#".repeat(500), "#".repeat(500));
    let error = error(format!("Level(map: [\"{row}\"])"));
    assert_eq!(place(&error), (1, 514));
    let shown = error.to_string();
    assert!(
        shown.lines().all(|line| line.chars().count() < 120),
        "{shown}"
    );
    assert!(!shown.contains('\u{1b}'));
    let lines: Vec<Vec<char>> = shown.lines().map(|line| line.chars().collect()).collect();
    assert_eq!(lines[1][lines[2].len() - 1], char::REPLACEMENT_CHARACTER);
}

#[test]
fn formats_are_told_by_content() {
    let ron = "\u{feff} /* a /* b */ */ // c\r#![enable(implicit_some)]\nLevel (map: [\"@\"])";
    assert_eq!(levels(ron)[0].ruleset(), Ruleset::Muscleman);
    assert_eq!(
        levels("Level (easy)\n#@$.#")[0].title(),
        Some("Level (easy)")
    );
    assert_eq!(error("// mine\nSave(version: 1)").problem(), &Problem::Save);
    assert_eq!(
        error([0x89, b'P', b'N', b'G', 0, 1]).problem(),
        &Problem::NoLevels
    );
}

#[test]
fn a_file_in_no_format_is_told_the_likeliest_cause() {
    let level = "Level(map: [\"@\"])";
    for (text, problem, line) in [
        (" \n".to_owned(), Problem::EmptyFile, None),
        (format!("// a\n# mine\n{level}"), Problem::Preamble, Some(2)),
        ("```ron\nSave(\n)".to_owned(), Problem::Preamble, Some(1)),
        (
            format!("\n\u{1b}[32m{level}"),
            Problem::ColourCodes,
            Some(2),
        ),
        ("Dear diary".to_owned(), Problem::NoLevels, None),
    ] {
        let error = error(text);
        assert_eq!((error.problem(), error.line()), (&problem, line));
    }
}

#[test]
fn a_wrong_idea_is_refused_with_its_cause() {
    for (idea, cause) in [
        ("Before(Push)", "size 2"),
        ("Push(at: (1))", "size 2"),
        ("Before(Before(Push, Sink), Sink)", "write it twice"),
        ("Push(on: Bax)", "unknown item `Bax`"),
        ("Push(at: (4, 0))", "off the map"),
        ("Push(at: (1, 0), within: ((0, 0), (1, 0)))", "not both"),
        ("Push(in: Box)", "`on`, `at`, or `within`"),
        ("Door(on: Box)", "by its cell"),
    ] {
        let error =
            Level::from_ron(&format!("Level(map: [\"@H~E\"],\nneeds: [{idea}])")).unwrap_err();
        assert!(
            error.line() == Some(2) && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_pasted_character_that_looks_right_is_named() {
    for (text, cause) in [
        ("Level(map: [\"@\"], hint:\u{a0}\"Hi\")", "no-break space"),
        ("Level(map: [\"@\"], hint: “Hi”)", "curly quote"),
    ] {
        let message = error(text).to_string();
        assert!(message.contains(cause), "{message}");
    }
}
