//! Difficulty, suggestions and the generator.

use std::ops::ControlFlow;

use muscleman_core::{Mechanic, Pos, Size};
use muscleman_level::{Draft, Level, Reader};
use muscleman_solver::{Brief, Cancel, Gain, Limit, Method, Solver, Suggestion};

use crate::level;

fn draft(rows: &[&str], rest: &str) -> Draft {
    Draft::of(&Reader::new(), &level(rows, rest))
}

fn suggestions(draft: &Draft) -> Vec<Suggestion> {
    let mut all = Vec::new();
    let end = Solver::new().suggest(draft, |suggestion| {
        all.push(suggestion);
        ControlFlow::Continue(())
    });
    assert_eq!(end.unwrap(), None);
    all
}

fn applied(draft: &Draft, suggestion: &Suggestion) -> Level {
    let mut new = draft.clone();
    new.set([(suggestion.cell, suggestion.items.clone())]);
    new.level().unwrap()
}

fn generate(solver: Solver, brief: &Brief, count: usize) -> Vec<Level> {
    let mut all = Vec::new();
    let end = solver.generate(brief, |level| {
        all.extend(level);
        if all.len() < count {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert_eq!(end.unwrap(), None);
    all
}

#[test]
fn a_short_tangle_is_harder_than_a_long_corridor() {
    let rate = |method, rows: &[&str]| {
        let check = Solver::new()
            .method(method)
            .check(&level(rows, "rules: Classic"));
        check.unwrap().difficulty
    };
    let tangle = ["      ", " #.$  ", " $.*# ", "  .$@ ", "#     "];
    let corridor = format!("@${}.", " ".repeat(60));
    assert!(rate(Method::Auto, &tangle) > rate(Method::Auto, &[&corridor]));
    assert_eq!(rate(Method::Auto, &tangle), rate(Method::World, &tangle));
    assert_eq!(rate(Method::Auto, &["$@."]), None);
}

#[test]
fn a_suggestion_closes_the_cheat_that_it_names_and_leaves_locked_cells() {
    let mut ford = draft(&["@H~E", "    "], "needs: [Sink]");
    let closing = |draft: &Draft| {
        let mut all = suggestions(draft);
        all.retain(|suggestion| suggestion.gain == Gain::Closes(vec!["Sink".into()]));
        for suggestion in &all {
            let check = Solver::new().check(&applied(draft, suggestion)).unwrap();
            assert!(check.needed().contains(Mechanic::Sink), "{suggestion:?}");
            assert_eq!(check.difficulty, Some(suggestion.difficulty));
        }
        Vec::from_iter(all.iter().map(|suggestion| suggestion.cell))
    };
    assert!(closing(&ford).contains(&Pos::new(2, 1)));
    ford.lock([Pos::new(2, 1)], true);
    let cells = closing(&ford);
    assert!(cells.contains(&Pos::new(3, 1)) && !cells.contains(&Pos::new(2, 1)));
}

#[test]
fn suggestions_make_a_level_solvable_or_harder() {
    let walled = draft(&["#####", "#@#E#", "#####"], "");
    let all = suggestions(&walled);
    assert!(
        all.iter()
            .all(|suggestion| suggestion.gain == Gain::Solvable)
    );
    assert_eq!((all[0].cell, &*all[0].items), (Pos::new(2, 1), &[][..]));

    let open = draft(&["     ", "@ $ .", "     ", "     "], "rules: Classic");
    let rate = |level| Solver::new().check(&level).unwrap().difficulty;
    let (all, before) = (suggestions(&open), rate(open.level().unwrap()));
    assert!(!all.is_empty());
    for suggestion in all {
        assert_eq!(suggestion.gain, Gain::Harder);
        assert!(rate(applied(&open, &suggestion)) > before);
    }
}

#[test]
fn a_seed_gives_the_same_sound_levels_on_any_number_of_threads() {
    let mut brief = Brief::new(Draft::new(&Reader::new(), Size::new(6, 5)));
    brief.draft.set_field("needs", "Swing").unwrap();
    brief.steps = 6..=12;
    let levels = generate(Solver::new().threads(1), &brief, 3);
    assert_eq!(levels, generate(Solver::new().threads(3), &brief, 3));
    for level in &levels {
        let check = Solver::new().check(level).unwrap();
        assert_eq!(
            (check.faults(), check.stored_is_shortest()),
            (vec![], Some(true))
        );
        assert!(level.needs().contains(&Mechanic::Swing.into()));
        assert!(brief.steps.contains(&level.solution().unwrap().len()));
    }

    // One that is known in a mirror is not made again.
    let mut mirrored = Draft::of(&Reader::new(), &levels[0]);
    mirrored.flip((Pos::default(), mirrored.size()), muscleman_level::Axis::X);
    brief.known.push(mirrored.level().unwrap());
    assert_eq!(generate(Solver::new(), &brief, 1), levels[1..2]);
}

#[test]
fn a_cancel_stops_both() {
    let (cancel, draft) = (Cancel::new(), draft(&["@ $ ."], ""));
    cancel.cancel();
    let solver = Solver::new().cancel_with(cancel);
    let suggested = solver.suggest(&draft, |suggestion| panic!("{suggestion:?}"));
    let generated = solver.generate(&Brief::new(draft), |level| panic!("{level:?}"));
    assert_eq!(
        [suggested.unwrap(), generated.unwrap()],
        [Some(Limit::Cancelled); 2]
    );
}
