//! The rules of the built-in campaign. CI also runs `muscleman check campaign --strict`, whose proofs
//! take too long for here.

use muscleman_core::Need;
use std::collections::BTreeSet;

use muscleman_campaign::campaign;
use muscleman_core::{Dir, Kind, Mechanic, Tags};
use muscleman_level::{Chapter, Entry, Level};
use muscleman_sim::Sim;

/// For each of the original 42 levels: the name that its file had, and the hash of the state that it starts in.
const RELEASED: &str = include_str!("../../fixtures/v1/campaign.txt");
/// For each level that was added since: its id, and that hash. New levels go in a new file.
const ADDED: &[&str] = &[include_str!("../../fixtures/v1/campaign-2.txt")];

fn levels_of(entries: impl Iterator<Item = Entry>) -> Vec<Level> {
    entries.map(|entry| entry.level().unwrap()).collect()
}

fn levels() -> Vec<Level> {
    levels_of(campaign().entries())
}

fn count(level: &Level, kind: &Kind) -> usize {
    let things = level.picture().things;
    things.iter().filter(|thing| thing.kind == *kind).count()
}

/// The cells that are no wall and that are joined to a player's.
fn open_cells(level: &Level) -> usize {
    let picture = level.picture();
    let walls = picture
        .things
        .iter()
        .filter(|thing| thing.kind == Kind::Wall);
    let walls = BTreeSet::from_iter(walls.map(|wall| wall.pos));
    let mut pending = Vec::from_iter(picture.tagged(Tags::PLAYER).map(|player| player.pos));
    let mut seen = BTreeSet::new();
    while let Some(cell) = pending.pop() {
        if level.size().contains(cell) && !walls.contains(&cell) && seen.insert(cell) {
            pending.extend(Dir::ALL.map(|dir| cell + dir));
        }
    }
    seen.len()
}

#[test]
fn every_solution_wins_and_uses_what_its_level_needs() {
    let mut sim = Sim::new();
    for level in levels() {
        let title = level.title();
        sim.load(&level).unwrap();
        let batches = sim.run(&level.solution().unwrap().to_string()).unwrap();
        assert!(sim.is_won(), "{title:?}");
        assert!(!level.needs().is_empty(), "{title:?} needs nothing");
        for mechanic in level.needs().iter().filter_map(Need::plain) {
            let is_used = batches
                .iter()
                .any(|batch| batch.mechanics().contains(mechanic));
            assert!(is_used, "{title:?} wins without {mechanic}");
        }
    }
}

#[test]
fn the_released_levels_keep_their_names_and_boards() {
    let mut sim = Sim::new();
    for (file, hash) in RELEASED.lines().map(|line| line.split_once(' ').unwrap()) {
        let entry = campaign().find(file).unwrap();
        assert_eq!(entry.id(), file[3..]);
        sim.load(&entry.level().unwrap()).unwrap();
        assert_eq!(
            format!("{:016x}", sim.state_hash().unwrap()),
            hash,
            "{file}"
        );
    }
}

#[test]
fn the_added_levels_keep_their_ids_and_boards() {
    let mut sim = Sim::new();
    let mut lines = BTreeSet::new();
    for entry in campaign().entries() {
        if !RELEASED.contains(&format!("-{} ", entry.id())) {
            sim.load(&entry.level().unwrap()).unwrap();
            lines.insert(format!("{} {:016x}", entry.id(), sim.state_hash().unwrap()));
        }
    }
    for line in ADDED.iter().flat_map(|file| file.lines()) {
        assert!(lines.remove(line), "{line}: this level is gone or changed");
    }
    assert!(lines.is_empty(), "pin these in a new file: {lines:#?}");
}

#[test]
fn every_later_level_states_its_idea() {
    for level in levels() {
        let is_released = RELEASED.contains(&format!("-{} ", level.id().unwrap()));
        assert!(
            is_released || level.needs().iter().any(|need| need.plain().is_none()),
            "{:?}",
            level.id()
        );
    }
}

#[test]
fn every_level_has_an_id_a_title_and_some_help_of_its_own() {
    let levels = levels();
    let help: fn(&Level) -> Option<&str> = |level| level.nudge().or(level.hint());
    for field in [Level::id, Level::title, help] {
        let mut seen = BTreeSet::new();
        for (entry, level) in campaign().entries().zip(&levels) {
            let text = field(level).unwrap_or_default();
            assert!(!text.is_empty(), "{entry:?} lacks an id, a title or help");
            assert!(seen.insert(text), "{entry:?} repeats {text:?}");
        }
    }
}

#[test]
fn there_are_many_levels_with_room_and_few_with_a_hint() {
    let levels = levels();
    let roomy = levels
        .iter()
        .filter(|level| open_cells(level) >= 25)
        .count();
    let hinted = levels.iter().filter(|level| level.hint().is_some()).count();
    assert!(levels.len() >= 75 && roomy >= 25, "{roomy} are roomy");
    assert!(hinted < levels.len() / 2, "{hinted} have a hint");
}

#[test]
fn each_lesson_opens_with_a_short_level_and_the_last_chapters_combine_them() {
    let [lessons @ .., mixed, finale, extras] = campaign().chapters() else {
        panic!("there are too few chapters");
    };
    assert_eq!(extras.title(), "Extras");
    for chapter in lessons {
        let opener = &levels_of(chapter.entries())[0];
        let is_short = opener.solution().unwrap().len() < 10;
        assert!(is_short && opener.hint().is_some(), "{:?}", opener.title());
    }
    let last = levels_of([mixed, finale].into_iter().flat_map(Chapter::entries));
    assert!(
        last.iter()
            .all(|level| level.needs().iter().filter_map(Need::plain).count() >= 4)
    );
    for (kind, least) in [(Kind::Conveyor, 1), (Kind::Patrol, 1), (Kind::Player, 2)] {
        let with_it = last.iter().filter(|level| count(level, &kind) >= least);
        assert!(with_it.count() >= 2, "{kind} hardly returns");
    }
}

#[test]
fn every_mechanic_is_needed_somewhere_and_a_swing_early() {
    let levels = levels();
    let first = |mechanic: &Mechanic| {
        (levels.iter()).position(|level| level.needs().contains(&mechanic.into()))
    };
    for mechanic in Mechanic::ALL {
        assert!(first(mechanic).is_some(), "no level needs {mechanic}");
    }
    assert!(first(&Mechanic::Swing) < Some(10));
}

#[test]
fn what_no_mechanic_names_is_shown_too() {
    let levels = levels();
    let most = |kind: &Kind| levels.iter().map(|level| count(level, kind)).max().unwrap();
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
