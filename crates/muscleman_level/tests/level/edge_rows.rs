//! Lines beside a board, which may be rows of it.

use muscleman_level::{Collection, Level};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::{classic, error, levels, read};

const CLOSED: &str = "#####\n#@$.#\n#####\n";
/// Open at the top, and short of a goal.
const OPEN: &str = "-#$#-\n-#-#-\n-#@#-\n-###-\n";

fn board(text: &str) -> Level {
    classic(&Vec::from_iter(text.lines()))
}

fn upside_down(text: &str) -> String {
    text.lines().rev().flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn rows_without_a_wall_are_kept_at_either_edge() {
    for rows in [
        "--.--",
        "  .",
        "__.__",
        ".",
        ".....",
        "-----\n--.--",
        "-.-.-\n-----\n--$--",
        "-\n--.--",
    ] {
        let text = format!("{rows}\n{OPEN}");
        for text in [upside_down(&text), text] {
            assert_eq!(levels(&text), [board(&text)], "{text}");
            let pack = format!("; a\n{text}\n; b\n{text}");
            let expected = ["a", "b"].map(|title| board(&text).with_title(title));
            assert_eq!(levels(&pack), expected, "{pack}");
            assert_eq!(levels(format!("{text}\n{text}")).len(), 2);
        }
    }
}

#[test]
fn such_a_row_is_kept_however_it_is_spelled_and_is_no_title() {
    for (text, expected) in [
        ("2-.2-\n-#$#\n-#@#\n-3#", "  .  \n #$#\n #@#\n ###"),
        ("5-\n-3.\n-#$#\n-#@#\n-3#", "     \n ...\n #$#\n #@#\n ###"),
        ("2-#2-\n2-$2-\n#.@2#", "  #  \n  $\n#.@##"),
        ("-.-\n-b-\n#p#\n###", " . \n $\n#@#\n###"),
        ("#p#\n-b-\n#.#", "#@#\n $\n#.#"),
        ("-+-\n#$#\n# #", " + \n#$#\n# #"),
        ("-.- ; the goal\n#$#\n#@#", " . \n#$#\n#@#"),
        ("1|-.-\n2|#$#\n3|#@#", " . \n#$#\n#@#"),
        ("\t .\n\t#$#\n\t#@#", " .\n#$#\n#@#"),
        ("-----|\n#@$.#", "\n#@$.#"),
        ("--.--|\n#####\n#@$.#\n#####", "  .\n#####\n#@$.#\n#####"),
    ] {
        assert_eq!(levels(text), [board(expected)], "{text}");
    }
}

#[test]
fn a_row_with_a_remark_a_label_or_a_slip_is_an_error_at_its_line() {
    for row in [
        "*#####*  <- the corners are for show",
        "*#####*// corners",
        "*******  (all done)",
        "#######  top",
        "###  the roof",
        "-#####- roof",
        " .   .  <- goals",
        "$  <- spare",
        "-------  <- floor",
        "7#  top",
        "#######  12",
        "top: #######",
        "Level 1 #######",
        "---x---",
    ] {
        for (text, line) in [
            (format!("{row}\n#@ $ .#\n#######\n"), 1),
            (format!("#######\n#@ $ .#\n{row}\n"), 3),
            (format!("#######\n#@ $ .#\n{row}\n#     #\n#######\n"), 3),
            (format!("{row}\n-------\n#@-$-.#\n#######\n"), 1),
        ] {
            assert_eq!(error(&text).line(), Some(line), "{text}");
        }
    }
}

#[test]
fn a_level_whose_pieces_are_in_a_marked_row_does_not_vanish() {
    for row in ["*@$.*  <- start", "#@2$2.#  start", "start -> #@$.#"] {
        let found = read(format!("{CLOSED}\n#####\n{row}\n#####\n\n{CLOSED}"));
        let lines = Vec::from_iter(found.iter().map(|level| level.as_ref().err()?.line()));
        assert_eq!(lines, [None, Some(6), None], "{row}");
    }
}

#[test]
fn a_line_that_may_or_may_not_be_a_row_is_an_error_there() {
    for (text, line) in [
        ("-----\n#@$.#\n#####", 1),
        ("#####\n#@$.#\n.....", 3),
        ("     \n#@$.#\n#####", 1),
        ("  .\n\n#$#\n#@#", 1),
        ("#@#\n#$#\n-.-\n#$#\n#@#", 3),
        ("  .\n#####\n#@$.#\n#####", 1),
        ("*#$#*  <- spare\n#####\n#@$.#\n#####", 1),
    ] {
        assert_eq!(error(text).line(), Some(line), "{text}");
    }
}

#[test]
fn rules_and_headings_are_no_rows() {
    let rules = [
        "-----",
        "__________",
        ".....",
        ". . .",
        "-.-.-.-",
        "+---+",
        "--- Attic",
        "3.",
    ];
    let headings = [
        "------------",
        "=====",
        "## Attic",
        "*** Attic ***",
        "- 1 -",
        "#14.",
        "3.",
        "b",
    ];
    for (rows, lines) in [(CLOSED, rules), (CLOSED, headings), ("#@$.#\n", headings)] {
        for line in lines {
            let text = format!("{line}\n{rows}{line}\n{rows}{line}\n");
            let boards = levels(&text).into_iter().map(|level| level.with_title(""));
            assert_eq!(Vec::from_iter(boards), [board(rows), board(rows)], "{text}");
        }
    }
}

#[test]
fn a_row_that_is_now_kept_changes_no_id() {
    let text = format!("--.--\n{OPEN}\n2-.2-\n{OPEN}\n{CLOSED}");
    let collection = Collection::from_bytes("x", text.as_bytes()).unwrap();
    let ids = Vec::from_iter(collection.entries().map(|entry| entry.id()));
    assert_eq!(ids, ["x#1", "x#2", "x#3"]);
}

#[test]
fn slc_keeps_such_rows_and_misses_one_that_has_slipped_out() {
    let file = |first: &str| {
        format!(
            "<SokobanLevels>\n<Level Height=\"3\">\n{first}\n<L>#$#</L><L>#@#</L></Level></SokobanLevels>"
        )
    };
    assert_eq!(levels(file("<L> .</L>")), [board(" .\n#$#\n#@#")]);
    for (first, line) in [(" .", 3), ("<K> .</K>", 3), ("<L> . goal</L>", 3), ("", 2)] {
        assert_eq!(error(file(first)).line(), Some(line), "{first}");
    }
}

fn run_length(row: &str) -> String {
    let runs = row.as_bytes().chunk_by(u8::eq).map(|run| match run.len() {
        1 => char::from(run[0]).to_string(),
        count => format!("{count}{}", char::from(run[0])),
    });
    runs.collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn an_open_board_is_read_whole_or_refused(
        above in vec("[-.$*#]{5}|[-.]{5}|[-$]{5}|-----", 0..3),
        below in vec("[-.$*#]{5}|[-.]{5}|[-$]{5}|-----", 0..3),
        has_letters: bool,
        has_counts: bool,
    ) {
        let rows = [above, vec!["-@$-#".to_owned()], below].concat();
        let spell = |row: &String| {
            let row = if has_counts { run_length(row) } else { row.clone() };
            if has_letters { row.replace('@', "p").replace('$', "b").replace('*', "B") } else { row }
        };
        let text = Vec::from_iter(rows.iter().map(spell)).join("\n");
        // Beside a board without counts that lacks no goal, this is a title.
        prop_assume!(!text.lines().any(|line| line == "5."));
        for level in read(&text).into_iter().flatten() {
            prop_assert_eq!(level, board(&rows.join("\n")), "{}", text);
        }
    }
}
