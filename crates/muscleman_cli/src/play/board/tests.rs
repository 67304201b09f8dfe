//! All that matters in a cell shows, in the terminal and in the text of `run`.

use std::collections::HashMap;

use muscleman_core::{Declarations, Look, OwnKind};
use muscleman_play::Game;
use muscleman_rules::{Rule, Rules};

use super::*;
use crate::play::terminal::in_ascii;

/// The text of `run`, and the terminal at its plainest: in ASCII, without colour or underlining.
fn drawings(picture: &Picture) -> [String; 2] {
    let captions = Captions::of_text(picture).sentences(muscleman_play::Language::english());
    let board = Board::new(picture.clone());
    let lines = [
        board.rows(board.size(), &[]),
        board.stack_legend(board.size(), 80, muscleman_play::Language::english()),
    ]
    .concat();
    let screen = Vec::from_iter(lines.iter().map(Words::to_string)).join("\n");
    let ascii = |sign: char| in_ascii(&sign.to_string()).unwrap_or(sign);
    [
        picture.to_string() + &String::from_iter(captions),
        screen.chars().map(ascii).collect(),
    ]
}

/// Each board that lacks one thing of `picture`, or has it changed, with that thing.
fn changes(picture: &Picture) -> Vec<(Picture, &Thing)> {
    let mut changes = Vec::new();
    for (place, thing) in picture.things.iter().enumerate() {
        let is_bridge = |other: &Thing| other.kind == Kind::Bridge && other.pos == thing.pos;
        if thing.kind == Kind::Wall
            || thing.kind == Kind::Water && picture.things.iter().any(is_bridge)
        {
            continue;
        }
        let mut change = |edit: &dyn Fn(&mut Vec<Thing>)| {
            let mut changed = picture.clone();
            edit(&mut changed.things);
            changes.push((changed, thing));
        };
        change(&|things| drop(things.remove(place)));
        if thing.kind == Kind::Conveyor {
            let other = Dir::ALL.into_iter().find(|&dir| Some(dir) != thing.facing);
            change(&|things| things[place].facing = other);
        } else if thing.contains.is_some() {
            change(&|things| things[place].contains = None);
        }
    }
    changes
}

#[test]
fn all_that_matters_in_each_built_in_level_shows_from_start_to_win() {
    let game = Game::default();
    for entry in game.campaign().entries() {
        let (level, mut sim) = (entry.level().unwrap(), game.sim());
        sim.load(&level).unwrap();
        let mut pictures = vec![sim.picture()];
        for (step, command) in level.solution().unwrap().iter().enumerate() {
            sim.play(command).unwrap();
            pictures.extend((step % 10 == 9 || sim.is_won()).then(|| sim.picture()));
        }
        for picture in pictures {
            let shown = drawings(&picture);
            for (changed, thing) in changes(&picture) {
                for (shown, other) in shown.iter().zip(drawings(&changed)) {
                    assert_ne!(*shown, other, "{}: {thing:?}", entry.id());
                }
            }
        }
    }
}

struct OwnKinds;

impl Rule for OwnKinds {
    fn declare(&self, game: &mut Declarations) {
        for (kind, tags, glyph) in [
            (OwnKind::new("Ice"), Tags::empty(), 'i'),
            (OwnKind::new("Target"), Tags::GOAL, 't'),
            (OwnKind::new("Ball"), Kind::Box.tags(), 'O'),
        ] {
            game.kind(kind, tags, "")
                .glyph(glyph, Look::new(0x808080, ""));
        }
    }
}

#[test]
fn no_two_stacks_of_any_kinds_are_drawn_alike() {
    let terrain = r#"Goal; Exit; Water; WeakWall; LockedDoor; Conveyor(Left); Conveyor(Right); Plate("a");
        Plate("b"); Door("a"); Door("b"); LatchDoor("a"); Ice; Target; Bridge"#;
    let occupants = r#"; Box; BoxWith(Key); NutWith(Key); Nut; Key; HeavyBox; Hammer; Patrol("w");
        BigCrate(1, 1); Ball"#;
    let terrain = Vec::from_iter(terrain.split(';').map(str::trim));
    let mut floors = vec![String::new()];
    for (place, first) in terrain.iter().enumerate() {
        let others = terrain[..place]
            .iter()
            .filter(|&&other| [*first, other] != ["Bridge", "Water"]);
        floors.push(format!("{first},"));
        floors.extend(others.map(|other| format!("{first}, {other},")));
    }

    let no_levels = [("a.ron", r#"Level(map: ["@"])"#)];
    let game = Game::new(Rules::new("own").with(OwnKinds), no_levels);
    let mut seen = [HashMap::new(), HashMap::new()];
    for occupant in occupants.split(';') {
        for floor in &floors {
            let items = format!("{floor} {occupant}");
            let legend = format!(r#"'a': [Plate("a")], 'b': [Plate("b")], 'x': [{items}]"#);
            let text = format!(r#"Level(map: ["@abx"], legend: {{{legend}}})"#);
            // Not every occupant may stand on every floor.
            let Ok(level) = game.reader().level_from_ron(&text) else {
                continue;
            };
            for (seen, drawing) in seen.iter_mut().zip(drawings(&level.picture())) {
                assert_eq!(seen.insert(drawing, items.clone()), None, "{items}");
            }
        }
    }
    assert!(seen[0].len() > 1000, "{}", seen[0].len());
}
