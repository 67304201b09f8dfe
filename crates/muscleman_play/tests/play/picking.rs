//! Clicks, drags and the cursor.

use muscleman_core::{Dir, Input, Pos};
use muscleman_level::Level;
use muscleman_play::Picker;
use muscleman_rules::{PictureBoard, Rules};

fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y)
}

/// A crate covers (1, 0) and (2, 0).
fn picker(rules: &Rules, legal: &str) -> Picker {
    let level =
        Level::from_ron(r#"Level(map: ["-C----", "@-----"], legend: {'C': [BigCrate(2, 1)]})"#);
    let mut picture = level.unwrap().picture();
    picture.catalog = rules.catalog().clone();
    let legal = Vec::from_iter(legal.split(' ').map(|text| Input::from_text(text).unwrap()));
    let mut picker = Picker::default();
    picker.set_choices(&PictureBoard::new(picture), &legal);
    picker
}

fn without_arrows(legal: &str) -> Picker {
    picker(&Rules::blank("none"), legal)
}

const SLIDES: &str = "[1,0>0,0] [2,0>3,0] [2,0>4,0]";

#[test]
fn a_drag_by_any_part_moves_that_part_to_where_it_ends() {
    for (from, to, expected) in [
        (at(2, 0), at(3, 0), Some("[2,0>3,0]")),
        (at(1, 0), at(3, 0), Some("[2,0>4,0]")),
        (at(2, 0), at(1, 0), Some("[1,0>0,0]")),
        // Too far, and a little off the line.
        (at(2, 0), at(9, 1), Some("[2,0>4,0]")),
        (at(2, 0), at(2, 1), None),
        (at(5, 0), at(4, 0), None),
    ] {
        let mut picker = without_arrows(SLIDES);
        assert_eq!(picker.press(from), None);
        assert_eq!(
            picker.release(to),
            expected.and_then(Input::from_text),
            "{from} {to}"
        );
        assert_eq!(picker.picked(), None);
    }
}

#[test]
fn two_clicks_make_a_drag_and_a_second_on_the_same_cell_lets_go() {
    let mut picker = without_arrows(SLIDES);
    assert_eq!(
        (picker.press(at(2, 0)), picker.release(at(2, 0))),
        (None, None)
    );
    assert_eq!(
        Vec::from_iter(picker.targets()),
        [at(3, 0), at(4, 0), at(1, 0)]
    );
    assert_eq!(
        picker.clone().press(at(4, 0)),
        Input::from_text("[2,0>4,0]")
    );
    assert_eq!((picker.press(at(2, 0)), picker.picked()), (None, None));
}

#[test]
fn a_cell_that_can_be_dragged_too_is_clicked_by_choosing_it_twice() {
    let mut picker = without_arrows("[5,1] [0,1] [0,1>1,1]");
    assert_eq!(picker.press(at(5, 1)), Some(Input::Click(at(5, 1))));
    assert_eq!(picker.press(at(0, 1)), None);
    assert_eq!(picker.press(at(0, 1)), Some(Input::Click(at(0, 1))));
}

#[test]
fn the_cursor_starts_on_a_choice_and_stays_on_the_board() {
    let mut picker = without_arrows(SLIDES);
    assert!(picker.has_arrows());
    picker.move_cursor(Dir::Left);
    picker.move_cursor(Dir::Up);
    assert_eq!(picker.cursor(), Some(at(1, 0)));
    assert_eq!(picker.choose_at_cursor(), None);
    picker.move_cursor(Dir::Right);
    assert_eq!(picker.choose_at_cursor(), Input::from_text("[2,0>3,0]"));
}

#[test]
fn in_a_game_with_moves_the_cursor_has_the_arrows_only_while_it_shows() {
    let mut picker = picker(&Rules::default(), SLIDES);
    assert!(!picker.has_arrows() && !picker.can_cancel());
    picker.choose_at_cursor();
    assert!(picker.has_arrows() && picker.can_cancel());
    picker.cancel();
    assert!(!picker.has_arrows());
}
