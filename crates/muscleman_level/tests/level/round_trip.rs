//! Written levels read back as they were, or the writer refuses.

use muscleman_core::{Dir, Item, Kind, Mechanic, Ruleset, Size};
use muscleman_level::{Format, Level, Problem, Reader};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
    test_runner::RngSeed,
};

use crate::{classic, levels};

fn cell() -> impl Strategy<Value = Vec<Item>> {
    let terrain = prop_oneof![
        select(vec![Kind::Goal, Kind::Exit, Kind::Bridge, Kind::new("Ice")])
            .prop_map(|kind| vec![kind.into()]),
        select(&Dir::ALL[..]).prop_map(|dir| vec![Item::Conveyor(dir)]),
        any::<String>().prop_map(|name| vec![Item::Door((*name).into()), Item::Plate(name.into())]),
        Just(vec![]),
    ];
    let occupant = proptest::option::of(select(vec![
        Item::PlayerFacing(Dir::Up),
        Item::BoxWith(Kind::Hammer),
        Item::NutWith(Kind::Key),
        Item::Patrol("rwl".parse().unwrap()),
        Item::BigCrate(Size::ONE),
        Kind::Box.into(),
    ]));
    (terrain, occupant)
        .prop_map(|(terrain, occupant)| terrain.into_iter().chain(occupant).collect::<Vec<_>>())
        .prop_shuffle()
}

/// Ragged maps whose legends override floor and use the characters that RON escapes.
fn any_level() -> impl Strategy<Value = Level> {
    let rows = vec(r#"[ _#%$.+*EHTNkKL~=^v<>1"'\\é-]{0,7}"#, 0..6);
    let overrides = subsequence(vec![' ', '-', '_', '#'], 0..=4);
    let texts = vec(vec(any::<char>(), 0..6).prop_map(String::from_iter), 4);
    let needs = subsequence(Mechanic::ALL, 0..4);
    let solution = r"([2-9]?([udlrgxqewtzy!]|r\+L|\(ud\))){0,5}";
    (rows, overrides, vec(cell(), 9), texts, needs, solution).prop_map(
        |(mut rows, overrides, cells, texts, needs, solution)| {
            rows.push("@".into());
            let legend = "1\"'\\é".chars().chain(overrides).zip(cells);
            Level::from_rows(rows, legend)
                .unwrap()
                .with_title(&texts[0])
                .with_author(&texts[1])
                .with_id(&texts[2])
                .with_hint(&texts[3])
                .with_needs(needs)
                .with_solution(muscleman_core::Moves::parse_with(&solution, &['t']).unwrap())
        },
    )
}

fn sokoban_level() -> impl Strategy<Value = Level> {
    let words = "([a-zA-Z0-9#@$<&\"é:;]( ?[a-z#*>'])*)?";
    let rows = vec("[ #$.*]{0,6}", 0..5).prop_map(|rows| [rows, vec!["#@".into()]].concat());
    (rows.prop_shuffle(), words, words).prop_map(|(rows, title, author)| {
        (Level::from_rows(rows, [])
            .unwrap()
            .with_ruleset(Ruleset::Classic))
        .with_title(title)
        .with_author(author)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(200)
    })]

    #[test]
    fn a_level_file_reads_back_as_written(level in any_level()) {
        let read = Reader::new().any_custom().level_from_ron(&level.to_ron()).unwrap();
        prop_assert!(read.items().eq(level.items()));
        prop_assert_eq!(read, level);
    }

    #[test]
    fn a_collection_reads_back_as_written(written in vec(sokoban_level(), 1..4), title in "[A-z#]*") {
        for format in [Format::Sokoban, Format::Slc] {
            prop_assert_eq!(&levels(format.write(&title, &written).unwrap()), &written);
        }
    }
}

#[test]
fn writers_refuse_to_lose_anything() {
    let plain = classic(&["#@$.#"]);
    let solved = plain.clone().with_solution("R".parse().unwrap());
    assert_eq!(
        Format::Sokoban.write("", [&solved]).unwrap(),
        "#@$.#\nSolution: R\n"
    );
    for (format, written, lost) in [
        (
            Format::Ron,
            vec![plain.clone(), plain.clone()],
            "every level but",
        ),
        (Format::Slc, vec![solved], "the solution"),
        (
            Format::Slc,
            vec![classic(&["#@H"])],
            "[HeavyBox] in cell (2, 0)",
        ),
        (Format::Sokoban, vec![classic(&["@$."])], "the map"),
        (Format::Sokoban, vec![plain.clone().with_id("x")], "the id"),
        (
            Format::Sokoban,
            vec![plain.clone().with_title("a\nb")],
            "the title",
        ),
        (
            Format::Sokoban,
            vec![plain.with_ruleset(Ruleset::Muscleman)],
            "the rules",
        ),
    ] {
        let error = format.write("", written).unwrap_err();
        let named =
            matches!(error.problem(), Problem::WouldLose { what, .. } if what.contains(lost));
        assert!(named, "{error}");
    }
}
