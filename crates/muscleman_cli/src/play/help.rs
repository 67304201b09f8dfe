//! The screen that explains the keys and the rules.

use muscleman_core::{Catalog, Input};
use muscleman_play::{Feature, Language, Play};
use ratatui::{prelude::*, widgets::Paragraph};

use super::{
    keys::key_name,
    text::{KEY, PLAIN, STRONG, footer, key_strip, words, wrap},
};

/// The keys of every game, each with the id of the message that explains it.
const KEYS: [(&str, &str); 5] = [
    (".", "keys-about-wait"),
    ("Z, Y, R", "keys-about-undo"),
    ("H", "keys-about-hint"),
    ("V, C", "keys-about-solution"),
    ("N, P, M", "keys-about-levels"),
];

const PLAYERS_KEYS: [(&str, &str); 3] = [
    ("Tab, 1-9", "keys-about-switch"),
    ("IJKL ; U O", "keys-about-partner"),
    ("T", "keys-about-together"),
];

const LABEL_WIDTH: u16 = 14;

/// The key for each of the game's inputs, and what it does.
fn inputs(catalog: &Catalog, language: &Language) -> Vec<(String, String)> {
    let line = |&(input, does): &(Input, &str)| {
        let key = key_name(input, language).unwrap_or_else(|| language.say("keys-arrows-in-help"));
        (key, language.label(does) + ".")
    };
    let mut lines = Vec::from_iter(catalog.inputs.iter().map(line));
    lines.dedup();
    lines.extend(catalog.cell_inputs.map(|does| {
        (
            language.say("keys-mouse"),
            format!(
                "{}. {}",
                language.label(does),
                language.say("keys-about-mouse")
            ),
        )
    }));
    lines
}

pub fn draw(play: &Play, has_several_players: bool, scroll: &mut u16, screen: &mut Buffer) {
    let (game, language) = (&play.library.game, &play.language);
    let catalog = game.catalog();
    let is_offered = |&(key, _): &(&str, &str)| match key {
        "H" => game.has(Feature::Hints),
        "V, C" => game.has(Feature::Solutions),
        _ => true,
    };
    let (width, topics) = (screen.area.width, play.topics());
    let rules = |is_standard| {
        let topics = topics
            .iter()
            .filter(move |(_, topic)| topic.is_standard == is_standard);
        topics.map(|(heading, topic)| {
            (
                STRONG,
                (heading.clone(), language.translate(topic.sentence)),
            )
        })
    };
    let others = (KEYS.into_iter().filter(is_offered))
        .chain(
            PLAYERS_KEYS
                .into_iter()
                .filter(|_| has_several_players || !catalog.has_own_rules),
        )
        .chain([("Esc", "keys-about-quit")]);
    let keys = (inputs(catalog, language).into_iter())
        .chain(others.map(|(key, id)| (key.into(), language.say(id))))
        .chain([Default::default()]);
    let mut body = Vec::new();
    for (style, (mut label, text)) in rules(false)
        .chain(keys.map(|key| (KEY, key)))
        .chain(rules(true))
    {
        let mut lines = wrap(PLAIN, &text, width.saturating_sub(LABEL_WIDTH));
        lines.resize(lines.len().max(1), Line::default());
        for line in lines {
            let padded = format!(
                "{:1$} ",
                std::mem::take(&mut label),
                usize::from(LABEL_WIDTH) - 1
            );
            body.push(Line::from_iter(
                words([(style, &padded)]).into_iter().chain(line),
            ));
        }
    }
    let area = footer(
        key_strip(
            [
                ("↑↓", language.say("keys-scroll")),
                ("Esc", language.say("keys-to-the-game")),
            ],
            width,
        ),
        screen,
    );
    *scroll = (*scroll).min((body.len() as u16).saturating_sub(area.height));
    Paragraph::new(body)
        .scroll((*scroll, 0))
        .render(area, screen);
}
