//! Sokoban levels and solutions as people post them.

use crate::workspace::Workspace;

const LANE: &str = "#######\n#  #  #\n# $  .#\n# @#  #\n#######\n";
const SOLVED: &str = "5 steps (3 pushes)  lurrr";

#[test]
fn a_fence_is_no_title_and_a_level_can_come_from_standard_input() {
    let workspace = Workspace::with(&[("post.md", &format!("```text\n{LANE}```\n"))]);
    assert_eq!(
        workspace.output("solve post.md"),
        format!("1  Post  {SOLVED}\n")
    );
    assert_eq!(
        workspace.feed("solve -", LANE).out,
        format!("1  Stdin  {SOLVED}\n")
    );
    assert!(
        workspace
            .feed("run - --moves-file -", LANE)
            .err
            .contains("can't both")
    );
}

#[test]
fn par_is_the_shortest_solution_that_wins_and_a_push_is_written_as_a_capital() {
    let solutions = "\nSolution/Pushes\nluudRRR\n\nSolution/Moves\nlurrr\n\nSolution\nlur\n";
    let workspace = Workspace::with(&[("a.sok", &format!("{LANE}{solutions}"))]);
    assert_eq!(workspace.json("check a.sok --strict")["pushes"], 3);
    workspace.output("convert a.sok b.sok");
    let converted = workspace.read("b.sok");
    assert!(
        converted.contains("Solution: luRRR\n") && converted.contains("luudRRR"),
        "{converted}"
    );
}

#[test]
fn a_file_of_moves_may_have_notes() {
    let workspace = Workspace::with(&[
        ("a.xsb", LANE),
        ("a.sol", "; my best\nSolution (5/3):\nlu ; round\nRRR\n"),
        ("b.sol", "; é\nlu?"),
    ]);
    assert!(
        workspace
            .output("run a.xsb --moves-file a.sol")
            .ends_with("Won in 5 steps (3 pushes).\n")
    );
    workspace.refuses("run a.xsb --moves-file b.sol", "b.sol:2:3");
}

#[test]
fn other_letters_are_read_by_a_mapping_and_a_misreading_is_pointed_out() {
    let workspace = Workspace::with(&[
        ("x.txt", &LANE.replace('#', "X").replace('$', "*")),
        ("b.txt", &LANE.replace('$', "B")),
        ("open.txt", "#####\n# #\n### $ #\n#@ $ #\n# .. #\n#######\n"),
        ("bare.xsb", "------\n-@-$-.\n------\n"),
        (
            "rows.json",
            r######"{"1": ["#####", "#@$.#", "#####"]}"######,
        ),
    ]);
    workspace.refuses("solve x.txt", "--map X=Wall");
    assert!(
        workspace
            .output("solve x.txt --map X=Wall --map '*=box'")
            .contains(SOLVED)
    );
    assert!(
        workspace
            .run("solve b.txt")
            .out
            .contains("`B` was read as a box on a goal")
    );
    assert!(workspace.output("solve b.txt --map B=Box").contains(SOLVED));
    assert!(
        workspace
            .run("check open.txt")
            .out
            .contains("the walls are open")
    );
    workspace.refuses("solve bare.xsb", "bare.xsb:2:1: this board has no wall");
    workspace.refuses("solve rows.json", "this is JSON");
    workspace.refuses("solve b.txt --map B", "solid = Wall");
}

#[test]
fn an_ldtk_file_that_is_not_json_is_blamed_at_the_place() {
    let workspace = Workspace::with(&[
        ("merged.ldtk", "\n<<<<<<< HEAD\n{}"),
        ("empty.ldtk", ""),
        ("board.ldtk", "#####\n#@$.#\n#####\n"),
    ]);
    workspace.refuses(
        "list merged.ldtk",
        "merged.ldtk:2:1: this is not valid JSON",
    );
    workspace.refuses("list empty.ldtk", "the file is empty");
    // The content still tells the format.
    assert!(workspace.output("list board.ldtk").contains("5 x 3"));
}
