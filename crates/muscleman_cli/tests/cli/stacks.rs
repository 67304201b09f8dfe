//! Cells that hold several things, as the binary shows them.

use muscleman_core::{Kind, Pos};
use muscleman_play::{Game, glossary};

use crate::{screen::Screen, workspace::Workspace};

#[test]
fn a_goal_under_rubble_shows() {
    let workspace = Workspace::with(&[]);
    let text = workspace.output("run one-good-turn");
    assert!(
        text.contains("\nBox on rubble at (5, 3).\nRubble on goal at (4, 4).\n"),
        "{text}"
    );
    let mut screen = Screen::play(&workspace, "play one-good-turn");
    screen.shows("HH ·▒*▒▒▒▒").shows("▒* rubble on goal");
}

#[test]
fn every_stack_of_a_built_in_level_is_named_in_each_style_of_terminal() {
    let (game, workspace) = (Game::default(), Workspace::with(&[]));
    for entry in game.campaign().entries() {
        let mut sim = game.sim();
        sim.load(&entry.level().unwrap()).unwrap();
        let (picture, mut pairs) = (sim.picture(), Vec::new());
        picture.for_each_stack(Pos::default(), picture.bounds.unwrap(), |_, stack| {
            let under = stack[1..].iter().filter(|thing| thing.kind != Kind::Wall);
            pairs.extend(under.map(|thing| {
                format!(
                    " on {}",
                    glossary::name(thing, muscleman_play::Language::english())
                )
            }));
        });
        if pairs.is_empty() {
            continue;
        }
        for style in [
            &[][..],
            &[("NO_COLOR", "1")],
            &[("NO_COLOR", "1"), ("LANG", "C")],
        ] {
            let mut screen = Screen::play_with(&workspace, &format!("play {}", entry.id()), style);
            for words in &pairs {
                screen.shows(words);
            }
            assert!(!screen.text().contains("More "), "{}", screen.text());
        }
    }
}
