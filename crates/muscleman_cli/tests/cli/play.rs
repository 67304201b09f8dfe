//! Playing in the terminal.

use std::collections::HashSet;

use crate::{
    PACK, SHOVE,
    screen::{ESC, RIGHT, Screen},
    workspace::Workspace,
};

#[test]
fn the_bare_command_plays_the_campaign() {
    let first = muscleman_campaign::campaign().entry(1).unwrap();
    let workspace = Workspace::with(&[]);
    let mut screen = Screen::play(&workspace, "");
    screen.shows(&first.title()).shows("Arrows/WASD move");
    screen
        .press("?")
        .shows("To win")
        .press(" ")
        .shows("Steps 0");
    assert!(screen.press(ESC).ended().success());
}

#[test]
fn keys_that_come_all_at_once_are_one_step_each_and_in_order() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    let mut screen = Screen::play(&workspace, "play shove.ron --save game.ron");
    screen
        .press(&format!("{}{RIGHT} Ex", "sw".repeat(50)))
        .shows("Steps 104");
    screen.quit();
    let expected = workspace.json("run shove.ron -m '50(du) rgex'");
    assert_eq!(workspace.json("run game.ron")["hash"], expected["hash"]);
}

#[test]
fn a_restart_and_a_win_can_be_undone_and_an_idle_key_leaves_nothing_to_undo() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    let mut screen = Screen::play(&workspace, "play shove.ron");
    screen.press("q").shows("Nothing to swing");
    screen.press("z").shows("Nothing to undo");
    screen
        .press("d")
        .shows("Steps 1")
        .press("r")
        .shows("Steps 0");
    screen.press("z").shows("Steps 1").shows("@→[]<>");
    screen.press("d").shows("Solved in 2 steps");
    screen
        .press("z")
        .shows("Goals 0/1")
        .press("y")
        .shows("Goals 1/1");
}

#[test]
fn a_win_leads_on_and_the_menu_leads_anywhere() {
    let workspace = Workspace::with(&[("pack.xsb", PACK)]);
    let mut screen = Screen::play(&workspace, "play pack.xsb");
    screen.press("d").shows("Enter for the next level");
    screen
        .press("\r")
        .shows("2/3")
        .press("m")
        .shows("1 of 3 solved");
    screen
        .press("3\r")
        .shows("3/3")
        .press("s")
        .shows("That was the last level");
    screen
        .press("p")
        .shows("2/3")
        .press("aa")
        .shows("Solved in 2 steps");
}

#[test]
fn a_broken_level_is_passed_over_and_explained() {
    let workspace = Workspace::with(&[("pack.xsb", &PACK.replace("#.$ @#", "#.$  #"))]);
    let mut screen = Screen::play(&workspace, "play pack.xsb");
    screen.press("n").shows("3/3");
    screen
        .press("m2\r")
        .shows("Steps 0")
        .shows("level 2: the map has no player");
}

#[test]
fn players_share_a_keyboard_in_turn_by_their_own_keys_and_together() {
    let workspace = Workspace::with(&[("two.ron", r#"Level(map: ["@    ", "@    "])"#)]);
    let mut screen = Screen::play(&workspace, "play two.ron --save game.ron");
    screen.press("dl\td1td").shows("Now a key for player 2");
    screen.press("a").shows("Steps 4").quit();
    let expected = workspace.json("run two.ron -m 'r w+r w+r r+l'");
    assert_eq!(workspace.json("run game.ron")["hash"], expected["hash"]);
}

#[test]
fn a_hint_gives_the_next_step_or_the_way_back() {
    let workspace = Workspace::with(&[("heavy.ron", r#"Level(map: ["@H .", "    ", "    "])"#)]);
    let mut screen = Screen::play(&workspace, "play heavy.ron");
    screen.press("h").shows("Hint: move right. 2 steps to go.");
    screen.press("\r").shows("Steps 1");
    // Round the box, and shove it into the corner.
    screen.press("sddwaas").shows("Steps 8");
    screen
        .press("h")
        .shows("It can't be won from here. Undo 2 steps");
}

#[test]
fn play_goes_on_while_a_hint_is_sought() {
    let row = |glyph: &str| format!("\"  {}  \",", format!("{glyph} ").repeat(12));
    let (boxes, goals) = (row("$") + &row(" "), row("."));
    let level = format!(
        "Level(map: [\"@\", {}{}])",
        boxes.repeat(3),
        goals.repeat(3)
    );
    let workspace = Workspace::with(&[("hard.ron", &level)]);
    let mut screen = Screen::play(&workspace, "play hard.ron");
    screen
        .press("h")
        .shows("Thinking")
        .press("d")
        .shows("Steps 1");
    screen.wait_for("end of the search", |screen| {
        !screen.text().contains("Thinking")
    });
    assert!(!screen.text().contains("too hard"));
    screen.press("h").shows("Thinking").quit();
}

#[test]
fn every_kind_has_signs_of_its_own_without_colour_or_unicode() {
    let workspace = Workspace::with(&[("all.ron", include_str!("../version-1/level.ron"))]);
    let mut screen = Screen::play_with(
        &workspace,
        "play all.ron",
        &[("NO_COLOR", "1"), ("LANG", "C")],
    );
    let text = screen.text();
    let names = "player,patrol,box,box with a key,heavy box,big crate,hammer,nut,nut with half a key,\
        half a key,key,rubble,water,bridge,plate,goal,exit,door,open door,latch door,locked door,conveyor";
    let mut seen = HashSet::new();
    for name in names.split(',') {
        // An entry is two signs, a space and the name, with two spaces on each side.
        let signs = text.lines().find_map(|line| {
            let line = format!("     {line}  ");
            let entry = format!(" {name}  ");
            let mut places = line.match_indices(&entry).map(|(at, _)| at);
            let at = places.find(|&at| line[..at - 2].ends_with("  "))?;
            Some(line[at - 2..at].to_owned())
        });
        assert!(
            signs.is_some_and(|signs| seen.insert(signs)),
            "{name} in:\n{text}"
        );
    }
    screen.quit();
    let written = String::from_utf8_lossy(&screen.bytes);
    assert!(written.is_ascii() && !written.contains("8;5;"));
}

#[test]
fn control_characters_of_a_level_never_reach_the_terminal() {
    let level = r#"Level(title: "a\u{1b}]0;x\u{7}", hint: "b\u{1b}]0;x\u{7}", map: ["@"])"#;
    let workspace = Workspace::with(&[("odd.ron", level)]);
    let mut screen = Screen::play(&workspace, "play odd.ron");
    screen
        .shows("]0;x")
        .press("m")
        .shows("0 of 1 solved")
        .quit();
    assert!(!String::from_utf8_lossy(&screen.bytes).contains("\x1b]"));
    assert!(!screen.bytes.contains(&7));
}

#[test]
fn the_view_follows_the_player_over_a_large_board() {
    let workspace = Workspace::with(&[("far.xsb", "#@98-#|59(#99-#|)#98-.#")]);
    let mut screen = Screen::play(&workspace, "play far.xsb");
    screen.shows("More ↓→");
    screen.press(&"d".repeat(97)).press(&"s".repeat(60));
    screen.shows("More ↑←").shows("@↓<>██");
}

#[test]
fn the_menu_does_not_repeat_a_number_that_is_also_a_title() {
    let pack = PACK.replace("One", "1").replace("Two", "2 'Back again'");
    let workspace = Workspace::with(&[("pack.xsb", &pack)]);
    let mut screen = Screen::play(&workspace, "play pack.xsb");
    screen
        .press("m")
        .shows("1  Level 1 ")
        .shows("2  'Back again'");
}

#[test]
fn a_burst_of_keys_is_played_to_its_end() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    let mut screen = Screen::play(&workspace, "play shove.ron");
    screen.press(&"s\x1b[A".repeat(900)).shows("Steps 1800");
}

#[test]
fn a_level_is_reloaded_when_it_is_saved_and_checked_when_that_is_asked_for() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    let mut screen = Screen::play(&workspace, "play shove.ron");
    screen.press("c").shows("Solvable in 2 steps").shows("Q/E");
    workspace.write("shove.ron", "Level(map: [\"@?\"])");
    screen.shows("unknown glyph");
    workspace.write("shove.ron", "Level(map: [\".@H\"])");
    screen.shows("Reloaded").shows("Can't be won");
    assert!(!screen.text().contains("Q/E"));
}

#[test]
fn a_solution_is_shown_and_the_game_comes_back() {
    let workspace = Workspace::with(&[("shove.ron", SHOVE)]);
    let mut screen = Screen::play(&workspace, "play shove.ron");
    screen
        .press("swsv")
        .shows("A solution in 2")
        .shows("Goals 1/1");
    screen
        .press("a")
        .shows("Steps 1")
        .press("v")
        .shows("Steps 3");
    assert!(!screen.text().contains("Best"));
}
