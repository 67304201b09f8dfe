//! The editor, by its keys.

use KeyCode::{
    ArrowDown, ControlLeft, Digit3, Digit4, Digit5, F2, F4, F6, KeyC, KeyK, KeyO, KeyR, KeyS, KeyX,
    Tab,
};

use muscleman_core::{Declarations, OwnKind, Var};

use super::*;
use crate::edit::Editor;

fn edit(home: &TempDir, game: &muscleman_play::Game, path: &str) -> Game {
    let path = Some(home.path().join(path));
    let arguments = Arguments {
        path,
        level: None,
        save: None,
        edit: true,
    };
    Game::start_with(home, game, arguments).unwrap()
}

fn read(home: &TempDir, name: &str) -> String {
    fs::read_to_string(home.path().join("levels").join(name)).unwrap()
}

fn row_of(picture: &Picture, y: usize) -> String {
    picture
        .to_string()
        .lines()
        .nth(y)
        .unwrap()
        .trim_end()
        .into()
}

impl Game {
    fn draft(&self) -> &muscleman_level::Draft {
        self.0.world().resource::<Editor>().session.draft()
    }

    /// Row `y` of the sim's board.
    fn row(&self, y: usize) -> String {
        row_of(&self.board(), y)
    }

    /// Row `y` of the board on the screen. While a draft is being drawn, the sim doesn't have it.
    fn drawn(&self, y: usize) -> String {
        row_of(
            self.0
                .world()
                .resource::<muscleman_presenter::Playback>()
                .picture(),
            y,
        )
    }
}

#[test]
fn a_level_is_drawn_proved_played_and_saved() {
    let home = home(&[]);
    let mut game = edit(&home, &default(), "levels/new.ron");
    game.wait_for("It has no player yet.");
    game.tap(&[F2]);
    game.wait_for("It can't be played yet");
    game.tap(&[
        Digit3, Space, ArrowRight, Digit4, Space, ArrowRight, ArrowRight, Digit5, Space,
    ]);
    assert_eq!(game.drawn(1), "#@$ .   #");
    game.wait_for("Solvable in 2 steps");

    game.tap(&[F2]);
    game.tap(&[KeyA, KeyD, KeyD]);
    game.wait_for("Store it as the solution");
    assert_eq!(game.words().matches("Undo\n").count(), 1);
    // The second Enter must not find another button in the place of the first.
    game.tap(&[Enter, Enter]);
    game.wait_for("This solution is stored");
    game.tap(&[F4, Tab, Enter]);
    game.answer("Mine \"1\"");
    assert_eq!(game.drawn(1), "#@$ .   #");
    game.holding(ControlLeft, &[KeyS]);
    let level = Level::from_ron(&read(&home, "new.ron")).unwrap();
    assert_eq!(level.title(), Some("Mine \"1\""));
    assert_eq!(level.solution().unwrap().to_string(), "lrr");
}

#[test]
fn a_drag_is_one_edit_and_a_selection_moves_flips_and_turns() {
    let home = home(&[("a.ron", r#"Level(map: ["@    ", " $N  ", "     "])"#)]);
    let mut game = edit(&home, &default(), "levels/a.ron");
    game.tap(&[KeyR]);
    game.holding(Space, &[ArrowRight, ArrowRight, ArrowDown]);
    assert_eq!([game.drawn(1), game.drawn(2)], [" ###"; 2]);
    game.holding(ControlLeft, &[KeyZ]);
    assert_eq!([game.drawn(1), game.drawn(2)], [" $N", ""]);

    game.tap(&[KeyS, ArrowUp, ArrowLeft]);
    game.holding(Space, &[ArrowLeft]);
    game.holding(Space, &[ArrowRight]);
    game.tap(&[KeyX]);
    assert_eq!(game.drawn(1), "  N$");
    game.tap(&[KeyO]);
    assert_eq!([game.drawn(1), game.drawn(2)], ["  N", "  $"]);
}

#[test]
fn the_link_tool_puts_a_plate_and_a_door_on_one_channel_by_two_presses_or_a_drag() {
    let level = r#"Level(
        map: ["@   E", " 1 A ", " 2 B "],
        legend: {'1': [Plate("a")], 'A': [Door("a")], '2': [Plate("b")], 'B': [Door("b")]},
    )"#;
    // The channels of 1, A, 2 and B.
    let channels = |game: &Game| {
        let wired = game.draft().things(Tags::PLATE | Tags::DOOR);
        String::from_iter(wired.map(|thing| thing.channel.unwrap().to_string()))
    };
    let home = home(&[("a.ron", level)]);
    let mut game = edit(&home, &default(), "levels/a.ron");

    // The cursor starts on 1, and goes to B.
    game.tap(&[KeyL, Space]);
    game.wait_for("Now choose what is to go with it.");
    game.tap(&[ArrowRight, ArrowRight, ArrowDown, Space]);
    game.wait_for("They are linked.");
    assert_eq!(channels(&game), "aaba");
    game.holding(ControlLeft, &[KeyZ]);
    assert_eq!(channels(&game), "aabb");

    game.holding(Space, &[ArrowLeft, ArrowLeft, ArrowUp]);
    assert_eq!(channels(&game), "babb");
    game.holding(ControlLeft, &[KeyZ]);
    game.tap(&[ArrowRight, Space]);
    game.wait_for("There is no plate or door there.");
    assert_eq!(channels(&game), "aabb");
}

#[test]
fn the_route_tool_sends_a_patrol_through_its_stops_and_back_and_undo_drops_a_stop() {
    let level = r#"Level(map: ["@   E", " p   ", "     "], legend: {'p': [Patrol("w")]})"#;
    let route = |game: &Game| {
        let patrol = game.draft().things(Tags::PATROL).next().unwrap();
        patrol.route.unwrap().to_string()
    };
    let home = home(&[("a.ron", level)]);
    let mut game = edit(&home, &default(), "levels/a.ron");

    // The cursor starts on the patrol.
    game.click("Route");
    game.tap(&[Space, ArrowRight, ArrowRight, Space]);
    assert_eq!(route(&game), "rrll");
    game.tap(&[ArrowDown, Space]);
    assert_eq!(route(&game), "rrdull");

    // Escape lets go of the patrol, and stays in the editor.
    game.tap(&[Escape, Space]);
    game.wait_for("There is no patrol there.");
    for before in ["rrll", "w"] {
        game.holding(ControlLeft, &[KeyZ]);
        assert_eq!(route(&game), before);
    }
}

#[test]
fn the_lock_tool_locks_the_cells_of_a_drag_in_one_edit_and_unlocks_a_locked_cell() {
    let locked = |game: &Game| Vec::from_iter(game.draft().locked().iter().copied());
    let both = [Pos::new(1, 1), Pos::new(2, 1)];
    let home = home(&[("a.ron", r#"Level(map: ["@$ .", "    "])"#)]);
    let mut game = edit(&home, &default(), "levels/a.ron");

    game.tap(&[KeyK]);
    game.holding(Space, &[ArrowRight]);
    assert_eq!(locked(&game), both);
    game.wait_for("Locked: suggestions leave it alone");
    game.tap(&[Space]);
    assert_eq!(locked(&game), [Pos::new(1, 1)]);

    game.holding(ControlLeft, &[KeyZ]);
    assert_eq!(locked(&game), both);
    game.holding(ControlLeft, &[KeyZ]);
    assert!(locked(&game).is_empty());
}

#[test]
fn a_cheat_is_watched_and_a_suggestion_is_previewed_and_taken() {
    let home = home(&[("a.ron", r#"Level(map: ["@H~E", "    "], needs: [Sink])"#)]);
    let mut game = edit(&home, &default(), "levels/a.ron");
    game.wait_for("It should need Sink");
    game.tap(&[Tab, Enter]);
    game.wait_for("Won in 3 steps");
    assert_eq!(game.row(0), "  =@");

    game.tap(&[Escape, F6]);
    game.wait_for("Every change has been tried.");
    let before = game.drawn(1);
    game.tap(&[Tab]);
    let previewed = game.drawn(1);
    assert!(previewed != before && !game.words().contains("unsaved"));
    game.tap(&[Enter]);
    game.wait_for("Needs Push, Sink");
    assert_eq!(game.drawn(1), previewed);
}

#[test]
fn the_level_in_hand_is_edited_and_a_typing_mistake_keeps_the_text() {
    let home = home(&[("a.ron", r#"Level(map: ["@$ .", "    "])"#)]);
    let mut game = Game::start(&home, Some("levels/a.ron"));
    game.tap(&[KeyD, F2]);
    assert_eq!((game.screen(), &*game.drawn(0)), (Screen::Edit, "@$ ."));
    game.tap(&[Enter]);
    game.answer("BoxWith(Key");
    assert!(
        game.typed()
            .is_some_and(|(text, mistake)| text == "BoxWith(Key" && !mistake.is_empty())
    );
    game.answer("BoxWith(Key)");
    game.wait_for("Cell: box\n");
    game.holding(ControlLeft, &[KeyS]);
    assert!(read(&home, "a.ron").contains("BoxWith(Key)"));
    game.tap(&[Escape]);
    game.wait_until(|game| game.screen() == Screen::Play && game.row(1).trim() != "");
}

#[test]
fn what_is_being_typed_is_kept_by_a_save_and_by_a_click_on_another_field() {
    let home = home(&[("a.ron", r#"Level(map: ["@$ ."])"#)]);
    let mut game = edit(&home, &default(), "levels/a.ron");
    game.click("Level");
    game.click("Title: ");
    game.type_in("Склад");
    game.click("Author: ");
    game.type_in("Me");
    game.holding(ControlLeft, &[KeyS]);
    let level = Level::from_ron(&read(&home, "a.ron")).unwrap();
    assert_eq!((level.title(), level.author()), (Some("Склад"), Some("Me")));

    game.click("Solution: ");
    game.type_in("r?");
    game.click("Wider");
    assert!(
        game.typed()
            .is_some_and(|(text, mistake)| text == "r?" && !mistake.contains('`'))
    );
    game.tap(&[Escape]);
    assert!(game.typed().is_none() && !game.words().contains("· unsaved"));
}

#[test]
fn an_edit_moves_no_button_of_the_page() {
    let home = home(&[("a.ron", r#"Level(map: ["@$ ."])"#)]);
    let mut game = edit(&home, &default(), "levels/a.ron");
    game.click("Level");
    let place = |game: &mut Game| game.labels().iter().position(|(words, _)| words == "Wider");
    let before = place(&mut game);
    game.click("Wider");
    game.wait_for("· unsaved");
    assert_eq!(place(&mut game), before);
}

#[test]
fn needs_and_ideas_are_chosen_from_lists_and_by_pointing() {
    let home = home(&[("a.ron", r#"Level(map: ["@H~E", "  $ "])"#)]);
    let mut game = edit(&home, &default(), "levels/a.ron");
    for words in [
        "Needs",
        "Swing",
        "Sink",
        "Swing",
        "Say on what, where or when…",
        "Push",
        "heavy box",
        "And after that…",
        "Sink",
    ] {
        game.click(words);
    }
    game.tap(&[ArrowUp, ArrowRight, Space]);
    game.click("Add: Push on a heavy box before Sink in its cell");
    game.holding(ControlLeft, &[KeyS]);
    let text = read(&home, "a.ron");
    assert!(
        text.contains("[Sink, Before(Push(on: HeavyBox), Sink(at: (2, 0)))]")
            && text.contains("@H~E"),
        "{text}"
    );
    game.click("Check");
    game.wait_for("It should need Push on a heavy box before Sink in its cell");
    assert!(!game.words().contains(['`', '(']), "{}", game.words());
}

struct Coins;

impl muscleman_rules::Rule for Coins {
    fn declare(&self, game: &mut Declarations) {
        const WORTH: Var<&str> = Var::word("metal", &["Silver", "Gold"]);
        game.kind(OwnKind::new("Coin"), Tags::empty(), "It shines.")
            .variable(WORTH);
    }
}

#[test]
fn a_game_of_ones_own_has_its_kinds_as_brushes_and_their_arguments_as_settings() {
    let rules = muscleman_rules::Rules::new("coins").with(Coins);
    let coins = muscleman_play::Game::new(rules, [("1.ron", r#"Level(map: ["@E"])"#)]);
    let home = home(&[]);
    let mut game = edit(&home, &coins, "levels/new.ron");
    game.tap(&[Digit3, Space, ArrowRight, Digit4, Space, KeyC]);
    game.wait_for("It shines.");
    game.wait_for("metal: Gold");
    game.holding(ControlLeft, &[KeyS]);
    let text = read(&home, "new.ron");
    assert!(
        text.contains("Coin(Gold)") && coins.reader().level_from_ron(&text).is_ok(),
        "{text}"
    );
}
