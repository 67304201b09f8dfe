//! What the engine gives a game with no code from its author, shown on the examples.

use std::ops::ControlFlow;

use muscleman::{
    level::Draft,
    own_rules::*,
    solver::{Brief, Hint, PackedGame},
};
use muscleman_examples::{snowballs, traffic};

const JAM: &str = r#"Level(map: ["..B.", "AAB.", "....", "...."])"#;

fn jam() -> (Sim, Level) {
    let (mut sim, level) = (
        traffic::game().sim(),
        traffic::game().reader().level_from_ron(JAM).unwrap(),
    );
    sim.load(&level).unwrap();
    (sim, level)
}

#[test]
fn a_drag_that_the_rule_does_not_list_is_no_step() {
    let (mut sim, _) = jam();
    let legal = Vec::from_iter(
        sim.board()
            .cell_inputs()
            .unwrap()
            .iter()
            .map(Input::to_string),
    );
    assert_eq!(legal, ["[2,1>2,2]", "[2,1>2,3]"]);
    sim.run("[2,1>3,1] [0,1>0,2] [2,1] [9,9>-1,0]").unwrap();
    assert_eq!(
        (sim.steps(), sim.picture().to_string()),
        (0, jam().0.picture().to_string())
    );
}

#[test]
fn drags_work_in_hints_and_on_the_packed_state() {
    let (game, (mut sim, level)) = (traffic::game(), jam());
    sim.run("[2,1>2,3]").unwrap();
    let Ok(Hint::Way { moves, .. }) = game.solver().hint_for_save(&sim.save().unwrap()) else {
        panic!("there is a way")
    };
    assert_eq!(moves.to_string(), "[1,1>3,1]");

    let mut packed = PackedGame::with_rules(game.rules(), &level.picture()).unwrap();
    for input in ["[2,1>2,3]", "[1,1>3,1]"] {
        assert!(!packed.is_won());
        packed.step(&[Input::from_text(input).unwrap()]).unwrap();
    }
    assert!(packed.is_won());
}

#[test]
fn a_rule_refuses_a_level_at_its_cell() {
    let error = traffic::game()
        .reader()
        .level_from_ron(r#"Level(map: ["AA.", ".B."])"#)
        .unwrap_err();
    let words = error.to_string();
    assert!(
        words.contains("line 1, column 22") && words.contains("a car is one line"),
        "{words}"
    );
}

#[test]
fn a_text_file_of_boards_is_a_collection_in_which_a_broken_board_hides_no_other() {
    let text = include_str!("any-puzzle/traffic.txt");
    for text in [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', " \r\n")),
    ] {
        let levels = traffic::game()
            .reader()
            .read("traffic.txt", text.as_bytes())
            .unwrap();
        let entries = Vec::from_iter(levels.entries());
        assert_eq!(
            Vec::from_iter(entries.iter().map(|entry| entry.title())),
            ["Blocked", "Bent", "Clear"]
        );
        let [first, last] = [0, 2].map(|place| entries[place].level().unwrap());
        assert_eq!(first.picture(), jam().1.picture());
        assert_eq!(
            (first.hint(), last.hint()),
            (Some("Make way. Drag a car."), Some("That was all."))
        );
        let error = entries[1].level().unwrap_err().to_string();
        assert!(
            error.contains("traffic.txt:11:2") && error.contains("a car is one line"),
            "{error}"
        );
    }
}

/// A generated level reads back, which runs the rule's `validate`, and has only the game's own
/// kinds.
fn assert_is_of(game: &Game, level: &Level) {
    let read_back = game.reader().level_from_ron(&level.to_ron()).unwrap();
    let is_own = |kind| kind == Kind::Wall || game.catalog().kind(kind).is_some();
    assert!(
        read_back.items().all(|(_, item)| is_own(item.kind())),
        "{}",
        level.to_ron()
    );
}

#[test]
fn generated_levels_are_of_their_game_and_need_what_was_asked() {
    for (game, size, need) in [
        (traffic::game(), Size::new(7, 6), "BackUp"),
        (snowballs::game(), Size::new(6, 6), "Grow"),
    ] {
        let mut draft = Draft::new(&game.reader(), size);
        draft.set_field("needs", need).unwrap();
        let mut brief = Brief::new(draft);
        brief.steps = 4..=30;
        brief.examples = game
            .campaign()
            .entries()
            .map(|entry| entry.level().unwrap())
            .collect();
        let mut made = None;
        let solver = game.solver().threads(1);
        let take = |level: Option<Level>| {
            made = level;
            if made.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        solver.generate(&brief, take).unwrap();

        let level = made.unwrap();
        assert_is_of(&game, &level);
        let check = solver.check(&level).unwrap();
        assert!(check.faults().is_empty() && check.needed().contains(Mechanic::from_name(need)));
    }
}

#[test]
fn suggestions_leave_a_level_of_the_game() {
    let open_field = r#"Level(map: ["-----", "q1-2-", "---4-", "-----"])"#;
    for (game, text) in [
        (traffic::game(), include_str!("../levels/traffic/1.ron")),
        (snowballs::game(), open_field),
    ] {
        let level = game.reader().level_from_ron(text).unwrap();
        let (draft, mut count) = (Draft::of(&game.reader(), &level), 0);
        let take = |suggestion: muscleman::solver::Suggestion| {
            let mut changed = draft.clone();
            changed.set([(suggestion.cell, suggestion.items)]);
            assert_is_of(&game, &changed.level().unwrap());
            count += 1;
            ControlFlow::Continue(())
        };
        game.solver().suggest(&draft, take).unwrap();
        assert!(count > 0, "{}", game.name());
    }
}
