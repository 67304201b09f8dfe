//! The screen that explains the keys and the rules.

use muscleman_core::{Catalog, Input};
use muscleman_play::{Feature, Game, capitalized, glossary::topics};
use ratatui::{prelude::*, widgets::Paragraph};

use super::{
    keys::key_name,
    text::{KEY, PLAIN, STRONG, footer, key_strip, words, wrap},
};

#[rustfmt::skip]
const KEYS: [(&str, &str); 5] = [
    (".", "Wait a step."),
    ("Z, Y, R", "Undo, redo, restart. A restart can be undone too."),
    ("H", "A hint: the next move, or how far to undo. Enter plays it."),
    ("V, C", "Watch a solution. Have the solver check the level, or stop it."),
    ("N, P, M", "The next level, the previous one, the menu of levels."),
];

#[rustfmt::skip]
const PLAYERS_KEYS: [(&str, &str); 3] = [
    ("Tab, 1-9", "With several players: choose whom these keys move."),
    ("IJKL ; U O", "The same inputs, for the player after the chosen one."),
    ("T", "Give each player a key in turn, and play them as one step."),
];

const LAST_KEYS: [(&str, &str); 2] = [
    ("Esc", "Quit. Your progress and unfinished games are kept."),
    ("", " "),
];

const LABEL_WIDTH: u16 = 14;

/// The key for each of the game's inputs, and what it does.
fn inputs(catalog: &Catalog) -> Vec<(String, String)> {
    let line = |&(input, does): &(Input, &str)| {
        (
            key_name(input).unwrap_or("Arrows, WASD".into()),
            capitalized(format!("{does}.")),
        )
    };
    let mut lines = Vec::from_iter(catalog.inputs.iter().map(line));
    lines.dedup();
    lines.extend(catalog.cell_inputs.map(|does| {
        let how =
            "Click or drag, or move the cursor by the arrows and choose by Space or Enter. Esc lets go.";
        ("Mouse, cursor".into(), capitalized(format!("{does}. {how}")))
    }));
    lines
}

pub fn draw(game: &Game, has_several_players: bool, scroll: &mut u16, screen: &mut Buffer) {
    let catalog = game.catalog();
    let is_offered = |&(key, _): &(&str, &str)| match key {
        "H" => game.has(Feature::Hints),
        "V, C" => game.has(Feature::Solutions),
        _ => true,
    };
    let (width, topics, inputs) = (screen.area.width, topics(catalog), inputs(catalog));
    let rules = |is_standard| {
        let topics = topics
            .iter()
            .filter(move |(_, topic)| topic.is_standard == is_standard);
        topics.map(|(heading, topic)| (STRONG, (&**heading, topic.sentence)))
    };
    let keys = inputs
        .iter()
        .map(|(key, does)| (&**key, &**does))
        .chain(KEYS.into_iter().filter(is_offered))
        .chain(
            PLAYERS_KEYS
                .into_iter()
                .filter(|_| has_several_players || !catalog.has_own_rules),
        )
        .chain(LAST_KEYS);
    let mut body = Vec::new();
    for (style, (mut label, text)) in rules(false)
        .chain(keys.map(|key| (KEY, key)))
        .chain(rules(true))
    {
        let mut lines = wrap(PLAIN, text, width.saturating_sub(LABEL_WIDTH));
        lines.resize(lines.len().max(1), Line::default());
        for line in lines {
            let padded = format!("{:1$}", std::mem::take(&mut label), LABEL_WIDTH.into());
            body.push(Line::from_iter(
                words([(style, &padded)]).into_iter().chain(line),
            ));
        }
    }
    let area = footer(
        key_strip([("↑↓", "scroll"), ("Esc", "back to the game")], width),
        screen,
    );
    *scroll = (*scroll).min((body.len() as u16).saturating_sub(area.height));
    Paragraph::new(body)
        .scroll((*scroll, 0))
        .render(area, screen);
}
