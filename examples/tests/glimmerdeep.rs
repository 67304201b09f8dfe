//! What makes `lasers` a finished game. The window's tests read its theme.

use muscleman_examples::lasers;

#[test]
fn the_released_levels_keep_their_ids_and_are_open_from_the_start() {
    let game = lasers::game();
    let first_chapter = game.campaign().chapters()[0].numbers();
    for (id, solution) in [
        ("1", "urrurtdrd"),
        ("2", "rrdlullldd"),
        ("3", "luutrlddrrutdllull"),
        ("4", "llddrrrddrruutlrddlluuruur"),
    ] {
        let entry = game
            .campaign()
            .entries()
            .find(|entry| entry.id() == id)
            .unwrap();
        assert_eq!(
            entry.level().unwrap().solution().unwrap().to_string(),
            solution
        );
        assert!(first_chapter.contains(&entry.number()));
    }
}

#[test]
fn all_of_it_is_in_spanish() {
    let left = lasers::game().untranslated("es");
    assert_eq!((left.text, left.problems), Default::default());
}

#[test]
fn an_idea_can_name_the_receiver_that_is_lit() {
    let game = lasers::game();
    let is_proved = |cell: &str| {
        let text = format!(
            r####"Level(map: [r"# D@  #", r"# > \ #", r"#E#O###"], legend: {{'D': [Door("a")]}}, needs: [Light(at: {cell})])"####
        );
        let level = game.reader().level_from_ron(&text).unwrap();
        game.solver().check(&level).unwrap().faults().is_empty()
    };
    assert_eq!([is_proved("(3, 2)"), is_proved("(1, 2)")], [true, false]);
}
