use muscleman_level::{Collection, Level, Problem};

use crate::{classic, error, levels, place, read};

const A: &str = "#####\n#@$.#\n#####\n";

fn titles(layout: &str) -> Vec<String> {
    let levels = levels(layout.replace("BOARD\n", A));
    let title = |level: &Level| level.title().unwrap_or("-").to_owned();
    levels.iter().map(title).collect()
}

#[test]
fn every_spelling_of_a_board_is_the_same_level() {
    let expected = [classic(&["  ####", "*##  #", "#+$$.#", "###### *"])];
    for text in [
        "  ####\n*##  #\n#+$$.#\n###### *",
        "--####\nB##__#  \t\n#Pbb.#\n######-B\n\n",
        "2-4#|*2#2-#|#+2$.#|6#-*|",
        "2 2(2#)\n*2#2-#|#+2$.#\n3(2(#))-*",
        "\u{a0}\u{a0}####\n*##  # ; narrow\n#+$$.#\n###### *\n\u{1a}",
    ] {
        assert_eq!(levels(text), expected, "{text}");
    }
}

#[test]
fn a_row_without_a_wall_stays_in_its_board() {
    let expected = classic(&["#@$.#", "", "#####", " $"]);
    assert_eq!(levels("#@$.#\n-\n#####\n $\n"), [expected]);
    assert_eq!(levels(format!("{A}-----\n{A}")).len(), 2);
}

#[test]
fn titles_are_found_before_and_after_boards() {
    for layout in [
        "; a\nBOARD\n\n; b\nBOARD\n",
        "; a\n\nBOARD\n\n; b\n\nBOARD\n",
        "a\nBOARD\nb\nBOARD\n",
        "BOARD\n; a\n\nBOARD\n; b\n",
        "Title: All\n\nBOARD\nTitle: a\n\nBOARD\ntitle : b\n",
        "BOARD\nTitle: a\nBOARD\nTitle: b\n",
        "BOARD\n\nTitle: a\n\nBOARD\n\nTitle: b\n",
        "; 1\nBOARD\nTitle: a\nAuthor: x\n; 2\nBOARD\nTitle: b",
        "Title: a\nBOARD\nTitle: b\nBOARD\n",
        "Title: a\n\nBOARD\n\nTitle: b\n\nBOARD\n",
        "#########\n# Mine! #\n#########\n\na\n:: ####\nBOARD\n\n* * *\n\nb\n\nBOARD\n",
        "a\nBOARD\nComment:\nTitle: no\n\nBOARD\nComment-End:\n\nb\nBOARD\nComment: #@#",
    ] {
        assert_eq!(titles(layout), ["a", "b"], "{layout}");
    }
    assert_eq!(
        titles(
            "Some\nlong\nheader\n\nBOARD\n\n#2\nBOARD\n\nLevel 3\n; tough\nBOARD\nDull\nBOARD\n"
        ),
        ["-", "#2", "Level 3", "Dull"]
    );
    assert_eq!(titles("; 44\n'Oh'\n\nBOARD\n"), ["44 'Oh'"]);
}

#[test]
fn the_header_names_the_collection_and_the_usual_author() {
    let text = format!("Title: All\nAuthor: Ann\n\n; 1\n{A}\n; 2\n{A}Author: Bo\n");
    let collection = Collection::from_bytes("x.sok", text.as_bytes()).unwrap();
    assert_eq!(collection.title(), "All");
    let levels = levels(text);
    let authors: Vec<_> = levels.iter().map(Level::author).collect();
    assert_eq!(authors, [Some("Ann"), Some("Bo")]);
}

#[test]
fn a_solution_goes_with_the_board_before_it() {
    for notes in [
        "lR2u\n",
        "\nlR\n2u\n\n",
        "Title: x\nSolution: lR2u\nSolution: d\n",
        "\nSolution/Moves (4/1)\nlR\nuu\n\nSolution\nrrr\n\n",
    ] {
        let levels = levels(format!("{A}{notes}; next\n{A}"));
        assert_eq!(
            levels[0].solution(),
            Some(&"lruu".parse().unwrap()),
            "{notes}"
        );
        assert_eq!(
            (levels[1].solution(), levels[1].title()),
            (None, Some("next"))
        );
    }
    assert_eq!(place(&error(format!("{A}Solution\nrr\nl(r\n"))), (6, 2));
}

#[test]
fn a_broken_level_keeps_its_number_and_spoils_no_other() {
    for (row, problem, at) in [
        ("#@x.#", Problem::NotSokoban('x'), (6, 3)),
        ("#@box#", Problem::NotSokoban('o'), (6, 4)),
        ("#@\t.#", Problem::Tab, (6, 3)),
        ("\t#@$.#", Problem::Tab, (6, 1)),
        ("# $.#", Problem::NoPlayer, (5, 1)),
    ] {
        let found = read(format!("{A}\n#####\n{row}\n#####\n\n{A}"));
        assert_eq!(
            found.iter().map(Result::is_ok).collect::<Vec<_>>(),
            [true, false, true]
        );
        let error = found[1].as_ref().unwrap_err();
        assert_eq!(
            (error.problem(), error.level(), place(error)),
            (&problem, Some(2), at)
        );
    }
}

#[test]
fn bad_counts_and_brackets_are_placed() {
    for (row, column) in [
        ("#@3", 3),
        ("#@2(#", 4),
        ("#@#)", 4),
        ("#@0#", 3),
        ("#@(2)", 4),
    ] {
        assert_eq!(place(&error(row)), (1, column), "{row}");
    }
}
