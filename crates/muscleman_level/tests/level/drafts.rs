//! Editing drafts, and writing them back to their files.

use muscleman_core::{Dir, Item, Kind, Pos, Size};
use muscleman_level::{Axis, Draft, Level, Problem, Reader, Revisions};
use proptest::{prelude::*, test_runner::RngSeed};

const TYPED: &str = r########"// A cellar.
Level(
    title: "Cellar", /* for now */
    map: [
        "#######", // the roof
        "#@-p-G#",
        // Mind the gap.
        r"#-$-.-#",
        "#######"
    ],
    legend: {
        'p': [Plate("gate")], // by the stairs
        'G': [Door("gate")],
        'i': [BoxWith(Key)], // for later
    },
    needs: [
        Push, // surely
        Door(at: (5, 1)),
    ],
)
"########;

fn read(text: &str) -> Draft {
    Draft::read(&Reader::new(), text.as_bytes()).unwrap()
}

fn of(rows: &[&str]) -> Draft {
    read(&format!("Level(map: {rows:?})"))
}

fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y)
}

fn whole(draft: &Draft) -> (Pos, Size) {
    (at(0, 0), draft.size())
}

fn rows(draft: &Draft) -> Vec<String> {
    draft
        .picture()
        .to_string()
        .lines()
        .map(Into::into)
        .collect()
}

#[test]
fn a_file_keeps_its_comments_glyphs_and_layout_in_any_line_ends() {
    let expected = TYPED
        .replace("#@-p-G#", "#@ip-G#")
        .replace("#-$-.-#", "#-$-.&#")
        .replace("later\n", "later\n        '&': [Patrol(\"w\")],\n")
        .replace("        Push, // surely", "        // surely")
        .replace("1)),\n", "1)),\n        Carry,\n")
        .replace("    needs", "    nudge: \"Say \\\"when\\\".\",\n    needs");
    for line_end in ["\n", "\r\n", "\r"] {
        let mut draft = read(&TYPED.replace('\n', line_end));
        assert_eq!(draft.to_ron().unwrap(), TYPED.replace('\n', line_end));
        draft.paint([at(2, 1)], &Item::BoxWith(Kind::Key));
        draft.paint([at(5, 2)], &Item::Patrol("w".parse().unwrap()));
        draft.set_field("needs", "Carry, Door(at: (5, 1))").unwrap();
        draft.set_field("nudge", "Say \"when\".").unwrap();
        assert_eq!(draft.to_ron().unwrap(), expected.replace('\n', line_end));
    }
}

#[test]
fn a_new_draft_is_a_room_whose_legend_is_made_for_it() {
    let mut draft = Draft::new(&Reader::new(), Size::new(6, 3));
    let fault = |draft: &Draft| draft.level().map_err(|error| (error.problem, error.cell));
    assert_eq!(fault(&draft), Err((Problem::NoPlayer, None)));
    draft.paint([at(1, 1)], &Kind::Player.into());
    draft.paint([at(3, 1)], &Item::Door("a".into()));
    assert_eq!(
        fault(&draft),
        Err((Problem::NoPlate("a".into()), Some(at(3, 1))))
    );
    assert_eq!(read(&draft.to_ron().unwrap()).picture(), draft.picture());

    draft.paint([at(2, 1)], &Item::Plate("a".into()));
    let text = draft.to_ron().unwrap();
    assert!(
        text.contains("\"#@aA #\"") && text.contains("'A': [Door(\"a\")]"),
        "{text}"
    );
    assert_eq!(Level::from_ron(&text).ok(), draft.level().ok());
}

#[test]
fn paint_replaces_only_what_it_cannot_share_a_cell_with() {
    let mut draft = of(&["*#~@$"]);
    draft.paint([at(0, 0), at(1, 0), at(2, 0), at(9, 9)], &Kind::Nut.into());
    draft.paint([at(3, 0), at(4, 0)], &Kind::Water.into());
    let cells = |draft: &Draft| Vec::from_iter((0..5).map(|x| draft.cell_text(at(x, 0))));
    assert_eq!(
        cells(&draft),
        ["Goal, Nut", "Nut", "Water, Nut", "Water", "Water, Box"]
    );
    draft.erase([at(0, 0), at(1, 0)]);
    draft.paint([at(2, 0)], &Kind::Wall.into());
    draft.paint([at(3, 0), at(4, 0)], &Kind::Goal.into());
    assert_eq!(
        cells(&draft),
        ["Goal", "", "Wall", "Water, Goal", "Water, Goal, Box"]
    );
}

#[test]
fn plates_and_doors_pair_up_as_they_are_painted_and_can_be_linked_otherwise() {
    let mut draft = of(&["         "]);
    for (x, kind) in [
        (0, "Plate"),
        (2, "Door"),
        (4, "Door"),
        (5, "Door"),
        (8, "Plate"),
    ] {
        let brush = draft
            .brushes()
            .into_iter()
            .find(|brush| brush.kind().name() == kind)
            .unwrap();
        draft.paint([at(x, 0)], &draft.wired_for(at(x, 0), &brush));
    }
    let channels = |draft: &Draft| {
        String::from_iter(
            draft
                .picture()
                .things
                .iter()
                .filter_map(|thing| thing.channel.as_deref()),
        )
    };
    assert_eq!(channels(&draft), "aabbb");
    assert!(draft.link(at(0, 0), at(2, 0)) && !draft.link(at(0, 0), at(1, 0)));
    assert_eq!(channels(&draft), "aabbb");
    assert!(draft.link(at(0, 0), at(4, 0)));
    assert_eq!(channels(&draft), "aaabb");

    let mut draft = read(r#"Level(map: ["pdpdp"], legend: {'p': [Plate("a")], 'd': [Door("a")]})"#);
    draft.link(at(2, 0), at(3, 0));
    assert_eq!(channels(&draft), "aabba");
    draft.set_cell_text(at(4, 0), "Plate(\"c\")").unwrap();
    draft.link(at(4, 0), at(3, 0));
    assert_eq!(channels(&draft), "aabbb");
}

#[test]
fn a_route_goes_through_its_stops_and_back() {
    let mut draft = of(&["   ", "   "]);
    draft.set_cell_text(at(0, 0), "Patrol(\"w\")").unwrap();
    draft.set_route(at(0, 0), &[at(2, 1), at(2, 1)]);
    assert_eq!(draft.cell_text(at(0, 0)), "Patrol(\"rrdwull\")");
    draft.set_route(at(0, 0), &[at(1, 1), at(0, 0)]);
    assert_eq!(draft.cell_text(at(0, 0)), "Patrol(\"rdlu\")");
}

#[test]
fn settings_step_through_their_values() {
    let mut draft = of(&["*"]);
    draft.adjust(at(0, 0), 0, false);
    assert_eq!(draft.cell_text(at(0, 0)), "Goal, BoxWith(HeavyBox)");
    draft
        .set_cell_text(at(0, 0), "[Conveyor(Up), BigCrate(1, 1)]")
        .unwrap();
    (1..4).for_each(|setting| draft.adjust(at(0, 0), setting, true));
    let settings: Vec<_> = draft
        .settings(at(0, 0))
        .into_iter()
        .map(|setting| format!("{} {}", setting.name, setting.value))
        .collect();
    assert_eq!(settings, ["width 1", "height 2", "facing Right"]);
}

#[test]
fn a_turn_takes_along_all_that_has_a_direction_or_a_place() {
    let mut draft = read(
        r#"Level(map: ["@>C ", "&@  "], legend: {'C': [BigCrate(2, 1)], '&': [Patrol("rwl")]},
            needs: [Push(at: (3, 0))], solution: "r+d q+w")"#,
    );
    draft.lock([at(1, 0)], true);
    assert!(draft.turn(whole(&draft)));
    assert_eq!(rows(&draft), ["&@", "@v", " C", " C"]);
    assert_eq!(draft.cell_text(at(0, 0)), "Patrol(\"dwu\")");
    assert_eq!(draft.field("needs"), "Push(at: (1, 3))");
    assert!(draft.locked().contains(&at(1, 1)));
    draft.flip(whole(&draft), Axis::Y);
    assert_eq!(rows(&draft), [" C", " C", "@^", "&@"]);
    assert_eq!(draft.field("solution"), "l+u w+e");
}

#[test]
fn an_area_moves_only_if_it_fits_and_a_room_stays_closed_at_any_size() {
    let mut draft = of(&["#####", "#@$.#", "#####"]);
    let area = (at(1, 1), Size::new(2, 1));
    assert!(!draft.shift(area, at(3, 0)));
    draft.resize(Size::new(6, 4));
    assert!(draft.shift(area, at(1, 1)));
    assert_eq!(rows(&draft), ["######", "#  . #", "# @$ #", "######"]);
    draft.splice(Axis::X, 1, -1);
    draft.splice(Axis::Y, 0, -100);
    assert_eq!(rows(&draft), ["#####"]);
}

#[test]
fn text_that_is_wrong_changes_nothing() {
    let mut draft = read(TYPED);
    for (name, text) in [
        ("needs", "Fly"),
        ("needs", "Push], title: [x"),
        ("needs", "Push(at: (9, 9))"),
        ("needs", &"(".repeat(9999)),
        ("solution", "k"),
        ("rules", "Mine"),
        ("fuel", "3"),
    ] {
        assert!(draft.set_field(name, text).is_err(), "{text}");
    }
    assert!(draft.set_cell_text(at(1, 1), "Plate").is_err());
    assert_eq!(draft, read(TYPED));
}

#[test]
fn a_drag_is_one_edit_and_an_edit_that_changes_nothing_is_none() {
    let wall = |x| move |draft: &mut Draft| draft.paint([at(x, 0)], &Kind::Wall.into());
    let mut revisions = Revisions::new(of(&["#  "]));
    revisions.edit(wall(0));
    revisions.revise(wall(1));
    revisions.revise(wall(2));
    assert_eq!(rows(revisions.draft()), ["# #"]);
    assert!(revisions.undo() && !revisions.undo());
    revisions.edit(wall(0));
    assert!(revisions.redo() && !revisions.redo());
    assert_eq!(rows(revisions.draft()), ["# #"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_edits_can_be_written_and_lose_no_comment(
        file in 0..4_usize,
        edits in prop::collection::vec((0..12, -1..8, -1..6, 0..20_usize), 1..12),
    ) {
        let typed = [
            TYPED,
            r#"Level(/*a*/map:["@ "/*b*/,/*c*/"$"],/*d*/legend:None,needs:Some([/*e*/Push/*f*/,Swing])/*g*/,title:"x")"#,
            "(hint: \"h\", // a\n legend: {' ': [Water], '$': [Goal, Nut] /* b */ ,'1':[]},\n map: [\"@ 1$\", \"\"]\n // c\n)",
            "Level(\n\tmap: [\n\t\t\"@\" // a\n\t],\n\tlegend: {},\n\tneeds: [],\n\tnudge: None\n)",
        ][file];
        let mut draft = read(typed);
        for (edit, x, y, choice) in edits {
            let (cell, area) = (at(x, y), (at(x / 2, y / 2), Size::new(2, 1)));
            match edit {
                0..3 => draft.paint([cell], &draft.wired_for(cell, &draft.brushes()[choice])),
                3 => draft.erase(area.1.cells(area.0)),
                4 => _ = draft.shift(area, Dir::ALL[choice % 4].offset()),
                5 => _ = draft.turn(if choice < 10 { area } else { whole(&draft) }),
                6 => draft.flip(whole(&draft), Axis::X),
                7 => draft.splice([Axis::X, Axis::Y][choice % 2], x, y - 3),
                8 => draft.adjust(cell, 0, true),
                9 => draft.set_field("needs", ["", "Swing", "Sink, Before(Push, Sink), Push(on: Box)"][choice % 3]).unwrap(),
                _ => draft.set_field(["title", "hint", "nudge", "id", "solution"][choice % 5], ["", "ud"][choice % 2]).unwrap(),
            }
        }
        let text = draft.to_ron().unwrap();
        prop_assert_eq!(read(&text).picture(), draft.picture());
        for mark in ["// ", "/*"] {
            prop_assert_eq!(text.matches(mark).count(), typed.matches(mark).count(), "{}", text);
        }
    }
}
