//! The screen that explains the keys and the rules.

use muscleman_core::Catalog;
use muscleman_play::glossary::{TOPICS, own_topics};
use ratatui::{prelude::*, widgets::Paragraph};

use super::text::{KEY, PLAIN, STRONG, footer, key_strip, words, wrap};

#[rustfmt::skip]
const KEYS: [(&str, &str); 13] = [
    ("Arrows, WASD", "Walk, push a row of pieces, or carry what you hold."),
    ("Space, G", "Grab the piece that you face, or let go. X only lets go."),
    ("Q, E", "Swing what you hold: Q counter-clockwise, E clockwise."),
    (".", "Wait while patrols and conveyors move."),
    ("Z, Y, R", "Undo, redo, restart. A restart can be undone too."),
    ("H", "A hint: the next move, or how far to undo. Enter plays it."),
    ("V, C", "Watch a solution. Have the solver check the level, or stop it."),
    ("N, P, M", "The next level, the previous one, the menu of levels."),
    ("Tab, 1-9", "With several players: choose whom these keys move."),
    ("IJKL ; U O", "Move, grab and swing for the player after the chosen one."),
    ("T", "Give each player a key in turn, and play them as one step."),
    ("Esc", "Quit. Your progress and unfinished games are kept."),
    ("", " "),
];

const LABEL_WIDTH: u16 = 14;

pub fn draw(catalog: Option<&Catalog>, scroll: &mut u16, screen: &mut Buffer) {
    let width = screen.area.width;
    let rules = TOPICS
        .iter()
        .map(|&(label, _, text)| (STRONG, (label, text)));
    let own: Vec<_> = catalog.into_iter().flat_map(own_topics).collect();
    let own = own
        .iter()
        .map(|(label, _, text)| (STRONG, (&**label, &**text)));
    let mut body = Vec::new();
    for (style, (mut label, text)) in own.chain(KEYS.map(|it| (KEY, it))).chain(rules) {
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
