//! Reading Sokoban text.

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
        "; a\n\nBOARD\n; b\n\nBOARD\n",
        "a\nAuthor: p\n\nBOARD\n\nb\nAuthor: q\n\nBOARD\n",
        "BOARD\n; a\nBOARD\n; b\n",
        "BOARD\n\n; a\n\nBOARD\n\n; b\n",
        "; My set\n\nBOARD\n; a\n\nBOARD\n; b\n",
        "; Some\n; long\n; header\n;\n; a\n\nBOARD\n\n; b\n\nBOARD\n",
        "#####\n#   #\n#####\n\na\nBOARD\nb\nBOARD\n",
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
fn a_note_or_a_closing_line_shifts_no_title() {
    for (layout, expected) in [
        ("BOARD\n\nb\n\nBOARD\n\nThanks for playing\n", "-,b"),
        ("a\n\nBOARD\n\nLevel 2\n\nBOARD\n\nLevel 3\n", "a,Level 2"),
        ("BOARD\n\nSolution\nR\n\nb\n\nBOARD\n\nA note\n", "-,b"),
        ("a\n\nBOARD\nEasy.\n\nb\n\nBOARD\nHard.\n\nBOARD\n", "a,b,-"),
    ] {
        assert_eq!(titles(layout).join(","), expected, "{layout}");
    }
}

#[test]
fn fields_under_a_title_go_with_it() {
    let levels = levels(format!("; 1\nAuthor: p\n\n{A}\n; 2\nAuthor: q\n\n{A}"));
    let found: Vec<_> = levels
        .iter()
        .map(|level| (level.title(), level.author()))
        .collect();
    assert_eq!(found, [(Some("1"), Some("p")), (Some("2"), Some("q"))]);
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
        "\nSolution/Moves (4/1)\nlR\nuu\n\nSolution\nlll\n\n",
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
}

#[test]
fn a_broken_level_keeps_its_number_and_spoils_no_other() {
    for (row, problem, at) in [
        ("#@x.#", Problem::NotSokoban('x'), (6, 3)),
        ("#@$.#  easy", Problem::NotSokoban('e'), (6, 8)),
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

#[test]
fn a_title_is_found_after_any_header_if_it_is_like_the_next() {
    for layout in [
        "; one\n; two\n; three\n; Attic 1\n\nBOARD\n\n; Attic 2\n\nBOARD\n",
        "Title: All\nAuthor: Ann\nAttic 1\n\nBOARD\n\nAttic 2\n\nBOARD\n",
        "; Attic 1\n\nBOARD\n; Attic 2\n\nBOARD\n; The end\n",
        "; My set\n\nBOARD\n\nAttic 1\n\nBOARD\n\nAttic 2\n",
    ] {
        assert_eq!(titles(layout), ["Attic 1", "Attic 2"], "{layout}");
    }
}

#[test]
fn a_title_that_looks_like_a_row_or_like_moves_is_a_title() {
    let names = "#14.,#2 (7),#3.1,#1a,#5-2,# 6,No. #7,### 12 ###,*** 8 ***,L1,R2D2,D,1.,(3),1-1,\
        Solution in two,Snapshot";
    for name in names.split(',') {
        for layout in [
            "@\n\nBOARD\n\n@\n\nBOARD\n",
            "@\nBOARD\n\n@\nBOARD\n",
            "; @\nBOARD\n; @\nBOARD\n",
        ] {
            let text = layout.replace('@', name).replace("BOARD\n", A);
            let expected = classic(&["#####", "#@$.#", "#####"]).with_title(name);
            assert_eq!(levels(&text), [expected.clone(), expected], "{text}");
        }
    }
}

#[test]
fn a_margin_is_left_out_or_refused_and_never_read_as_cells() {
    for text in [
        " 1|#####\n 2|#@$.#\n 3|#####",
        "0 |#####\n1 |#@$.#\n2 |#####",
        "\t#####\n\t#@$.#\n\t#####",
    ] {
        assert_eq!(levels(text), levels(A), "{text}");
    }
    assert_eq!(
        levels("1|#@$.#\n2|\n3| .\n4|#$###"),
        [classic(&["#@$.#", "", " .", "#$###"])]
    );
    for text in [
        "1 #####\n2 #@$.#\n3 #####",
        "3#####\n2#@$.#\n1#####",
        "1: #####\n2: #@$.#\n3: #####",
        "1|#####\n#@$.#\n#####",
        "|#####|\n|#@$.#|\n|#####|",
    ] {
        assert_eq!(error(text).line(), Some(1), "{text}");
    }
}

#[test]
fn an_empty_row_stays_in_its_board() {
    let expected = [classic(&["##", "", "#####", "#@$.#", "#####", "", "*"])];
    for empty in ["-", "__", "3-", "2-|", "2(-)"] {
        assert_eq!(
            levels(format!("##\n{empty}\n{A}{empty}\n*\n")),
            expected,
            "{empty}"
        );
    }
}

#[test]
fn a_board_that_a_line_cuts_in_two_is_not_played_as_its_half() {
    for cut in ["\n", "  \n", "#wall#\n", "##### wall\n"] {
        for text in [
            format!("#####\n#@$.#\n{cut}#####\n"),
            format!("#####\n#@  #\n{cut}# $.#\n#####\n"),
        ] {
            assert!(error(&text).to_string().contains("is open"), "{text}");
        }
    }
}

#[test]
fn other_tilings_are_refused_by_name() {
    let hexagons = "  # # #\n #     #\n# @ $ . #\n #     #\n  # # #\n";
    assert_eq!(error(hexagons).problem(), &Problem::Hexoban);
    for header in [
        "Game: Trioban",
        "Title: Trioban 1\nAuthor: Ann",
        "; Trioban levels\n; by Ann\n\n; 1",
    ] {
        assert_eq!(
            error(format!("{header}\n\n{A}\n; 2\n{A}")).problem(),
            &Problem::Trioban,
            "{header}"
        );
    }
    let by_name = Collection::from_bytes("set.tsb", A.as_bytes()).unwrap_err();
    assert_eq!(by_name.problem(), &Problem::Trioban);

    let diamond = "   #\n  # #\n # @ #\n# $ . #\n #   #\n  # #\n   #\n";
    assert_eq!(
        levels(format!(
            "; I also make Hexoban and Trioban\n\n; 1\n{diamond}"
        ))
        .len(),
        1
    );
}

#[test]
fn the_solution_is_told_from_saved_games_and_read_with_its_marks() {
    for notes in [
        "\nSaveGame\nd\n\nSnapshot 2\nu\n\nSolution\nlR\n",
        "Saved game: d\nSolution: lR\n",
        "\nMy try\nd\n\nBest Solution\nl*R\n",
        "\nReverse solution\n[]U[r]d\n\nSolution\n{}lR*\n",
        "\nSolution\n[l]*R\n",
        "Solution: lR (2 moves)\n",
        "Solution: d2\nSolution: lR\n",
    ] {
        let level = levels(format!("; a\n{A}{notes}")).remove(0);
        assert_eq!(
            (level.title(), level.solution()),
            (Some("a"), Some(&"lr".parse().unwrap())),
            "{notes}"
        );
    }
    for notes in [
        "\nSnapshot\nrr\n",
        "\nSnapshot: solution so far\nR\n",
        "Solution: not found\n",
        "Solution: 25 moves\n",
    ] {
        assert_eq!(levels(format!("{A}{notes}"))[0].solution(), None, "{notes}");
    }
}

#[test]
fn a_solution_that_cannot_be_read_is_a_warning_with_its_place() {
    for (notes, at) in [
        ("Solution\nrr\nl(r\n", (6, 2)),
        ("Solution: [r]2\n", (4, 14)),
        ("Solution\nrr\nrrllrrxrr\n", (6, 7)),
        ("Solution\nrrxrr\n", (5, 3)),
        ("Solution: 99999999r\n", (4, 11)),
    ] {
        let collection = Collection::from_bytes("x", format!("{A}{notes}").as_bytes()).unwrap();
        let entry = collection.entry(1).unwrap();
        assert_eq!(entry.level().unwrap(), levels(A)[0], "{notes}");
        assert_eq!(place(&entry.warning().unwrap()), at, "{notes}");
    }
}

#[test]
fn ids_are_those_that_release_0_1_gave() {
    let ids = |text: String| {
        let collection = Collection::from_bytes("x.txt", text.as_bytes()).unwrap();
        collection
            .entries()
            .map(|entry| entry.id())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        ids(format!("#1.\n\n{A}\n; 2\n{A}\n#3.\n\n{A}")),
        ["x#2", "x#3", "x#5"]
    );
    assert_eq!(ids(format!("{A}#2.\n{A}\n{A}")), ["x#1", "x#line5", "x#2"]);
}
