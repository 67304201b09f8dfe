//! What the solver vouches for in the built-in campaign.

use std::{collections::BTreeSet, ops::ControlFlow};

use muscleman_campaign::campaign;
use muscleman_core::{Kind, Mechanic};
use muscleman_level::{Entry, Level};
use muscleman_solver::{Check, Solver};

/// No search of a check may hold more. It keeps levels small enough for hints to come at once, and
/// unlike a time limit it gives the same verdict on every machine.
const SEARCH_BYTES: usize = 16 << 20;

fn levels() -> Vec<Level> {
    let level = |entry: Entry| entry.level().unwrap();
    campaign().entries().map(level).collect()
}

/// All that keeps `level` out of the campaign.
fn complaints(level: &Level, check: &Check) -> Vec<String> {
    let mut complaints: Vec<_> = check.faults().iter().map(ToString::to_string).collect();
    complaints.extend(check.limit().map(|limit| format!("it met the {limit}")));
    if check.stored_is_shortest() != Some(true) {
        complaints.push("it doesn't store a shortest solution".into());
    }
    if level.needs().is_empty() {
        complaints.push("`needs` is empty".into());
    }
    if level.needs() != check.needed() {
        complaints.push(format!("`needs` should be {:?}", check.needed()));
    }
    complaints
}

#[test]
fn every_level_passes_its_check_without_a_warning() {
    let (mut checked, mut found) = (0, Vec::new());
    let solver = Solver::new().memory_limit(SEARCH_BYTES);
    solver.check_each(campaign().entries(), |entry, check| {
        for complaint in complaints(&entry.level().unwrap(), &check.unwrap()) {
            found.push(format!("{}: {complaint}", entry.path().display()));
        }
        checked += 1;
        ControlFlow::Continue(())
    });
    assert!(found.is_empty(), "{}", found.join("\n"));
    assert_eq!(checked, campaign().count());
}

#[test]
fn a_flawed_level_draws_complaints() {
    for (fields, expected) in [
        (r#"map: ["@H."], needs: [Push]"#, "shortest solution"),
        (r#"map: ["@H."], solution: "r""#, "`needs` is empty"),
        (r#"map: ["@H."], solution: "lr""#, "takes 2 steps"),
        (r#"map: ["@H."], solution: "l""#, "doesn't win"),
        (r#"map: ["@H."], needs: [Swing]"#, "wins without it"),
        (r#"map: ["H@H."], solution: "r""#, "is spare"),
        (r#"map: ["@H~E"], needs: [Sink]"#, "should be [Push, Sink]"),
    ] {
        let level = Level::from_ron(&format!("Level({fields})")).unwrap();
        let found = complaints(&level, &Solver::new().check(&level).unwrap()).join("\n");
        assert!(found.contains(expected), "{fields}: {found}");
    }
}

#[test]
fn every_level_has_an_id_a_title_and_a_hint_of_its_own() {
    let levels = levels();
    for field in [Level::id, Level::title, Level::hint] {
        let mut seen = BTreeSet::new();
        for (entry, level) in campaign().entries().zip(&levels) {
            let text = field(level).unwrap_or_default();
            assert!(!text.is_empty(), "{entry:?} lacks an id, title or hint");
            assert!(seen.insert(text), "{entry:?} repeats {text:?}");
        }
    }
}

#[test]
fn there_are_thirty_levels_and_the_last_are_long_and_mixed() {
    let levels = levels();
    assert!(levels.len() >= 30, "{} levels", levels.len());
    for level in levels.iter().rev().take(4) {
        let steps = level.solution().unwrap().len();
        let needs = level.needs().iter().count();
        let title = level.title();
        assert!(steps >= 40, "{title:?} takes {steps} steps");
        assert!(needs >= 2, "{title:?} needs {needs} mechanics");
    }
}

#[test]
fn every_mechanic_is_needed_somewhere_and_a_swing_early() {
    let levels = levels();
    let first = |mechanic| (levels.iter()).position(|level| level.needs().contains(mechanic));
    for &mechanic in Mechanic::ALL {
        assert!(first(mechanic).is_some(), "no level needs {mechanic}");
    }
    assert!(first(Mechanic::Swing) < Some(7));
}

#[test]
fn what_no_mechanic_names_is_shown_too() {
    let pictures: Vec<_> = levels().iter().map(Level::picture).collect();
    let most = |kind: &Kind| {
        let counts = pictures.iter().map(|picture| {
            let things = picture.things.iter();
            things.filter(|thing| thing.kind == *kind).count()
        });
        counts.max().unwrap()
    };
    for kind in [
        Kind::WeakWall,
        Kind::LatchDoor,
        Kind::Patrol,
        Kind::BigCrate,
    ] {
        assert!(most(&kind) > 0, "no level has a {kind}");
    }
    assert_eq!(most(&Kind::Player), 2);
}
