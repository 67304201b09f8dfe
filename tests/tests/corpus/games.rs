//! Levels of five published games, against the fewest steps that other programs found.

use muscleman::{own_rules::*, solver::Method};
use muscleman_examples::{atoms, cakes, heroes, snowballs, traffic};

/// So that the test ends the same on any machine. A level that needs more is only held to its bounds.
const MEMORY: usize = 48 << 20;

/// Gives how many levels have an outside answer, and of how many it is proved.
fn compare(game: &Game) -> (usize, usize) {
    let name = format!("games/{}.txt", game.name());
    let levels = game
        .reader()
        .read(&name, crate::read(&name).as_bytes())
        .unwrap();
    let answers = crate::read(&format!("games/{}.steps", game.name()));
    assert_eq!(levels.count(), answers.lines().count());
    let solver = game.solver().method(Method::Packed).memory_limit(MEMORY);
    let (mut known, mut proved) = (0, 0);
    for (entry, answer) in levels.entries().zip(answers.lines()) {
        let (level, place) = (
            entry.level().unwrap(),
            format!("{name}, level {}", entry.title()),
        );
        let Ok(fewest) = answer.trim().parse::<usize>() else {
            solver
                .clone()
                .memory_limit(1 << 16)
                .test_rules(&level, 200)
                .unwrap();
            continue;
        };
        known += 1;
        let found = solver.solve(&level).unwrap();
        match found.outcome.fewest_steps() {
            Some(steps) => {
                assert_eq!(steps, fewest, "{place}");
                proved += 1;
            }
            None => {
                assert_ne!(found.outcome, Outcome::Unsolvable, "{place}");
                assert!(
                    found.outcome.steps().is_none_or(|steps| steps >= fewest),
                    "{place}"
                );
                println!("{place} is not proved");
            }
        }
    }
    (known, proved)
}

#[test]
#[ignore = "needs MUSCLEMAN_CORPUS"]
fn atoms_has_the_outside_answers() {
    let (known, proved) = compare(&atoms::game());
    assert_eq!(proved, known);
}

#[test]
#[ignore = "needs MUSCLEMAN_CORPUS"]
fn cakes_has_the_outside_answers() {
    let (known, proved) = compare(&cakes::game());
    assert_eq!(proved, known);
}

#[test]
#[ignore = "needs MUSCLEMAN_CORPUS"]
fn heroes_has_the_outside_answers() {
    let (known, proved) = compare(&heroes::game());
    assert_eq!(proved, known);
}

#[test]
#[ignore = "needs MUSCLEMAN_CORPUS"]
fn snowballs_has_the_outside_answers() {
    let (known, proved) = compare(&snowballs::game());
    assert_eq!(proved, known);
}

#[test]
#[ignore = "needs MUSCLEMAN_CORPUS"]
fn traffic_has_the_outside_answers() {
    let (known, proved) = compare(&traffic::game());
    assert_eq!(proved, known);
}
