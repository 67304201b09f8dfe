//! The screen that explains the keys and the rules.

use super::text::{Line, Style, flow, key, wrap};

const KEYS: [(&str, &str); 12] = [
    (
        "Arrows, WASD",
        "Walk, push a row of pieces, or carry what you hold.",
    ),
    (
        "Space, G",
        "Grab the piece that you face, or let go. X only lets go.",
    ),
    (
        "Q, E",
        "Swing what you hold a quarter turn: Q counter-clockwise, E clockwise.",
    ),
    (".", "Wait while patrols and conveyors move."),
    (
        "Z, Y, R",
        "Undo, redo, restart. A restart can be undone too.",
    ),
    (
        "H",
        "A hint: the next best move, or how far to undo. Enter plays the move.",
    ),
    (
        "N, P, M",
        "The next level, the previous one, the menu of levels.",
    ),
    (
        "Tab, 1-9",
        "With several players: choose whom these keys move.",
    ),
    (
        "IJKL ; U O",
        "Move, grab and swing for the player after the chosen one.",
    ),
    (
        "T",
        "Give each player a key in turn, and play them as one step.",
    ),
    ("Esc", "Quit. Your progress and unfinished games are kept."),
    ("", ""),
];

const RULES: [(&str, &str); 11] = [
    (
        "To win",
        "Put a piece on every goal. If there are exits, stand on one.",
    ),
    (
        "Carrying",
        "What you hold keeps to its side of you. If it snags, you let go.",
    ),
    (
        "Swinging",
        "A swung piece passes corners, and slides the row that it hits.",
    ),
    (
        "Breaking",
        "Swing a hammer at a box that can't give way, and it opens.",
    ),
    (
        "Anvils",
        "Swing at a heavy box with a wall or another heavy box beyond: a nut or a box between them cracks, and two half keys become a key.",
    ),
    ("Keys", "A key opens a locked door next to it."),
    (
        "Water",
        "You can't cross it. Pieces float, but a heavy box sinks into a bridge.",
    ),
    (
        "Rubble",
        "You can't cross it, but pieces can be pushed and swung onto it.",
    ),
    (
        "Doors",
        "One opens while all the plates with its letter are pressed. A latch door stays open.",
    ),
    (
        "Conveyors",
        "They move a loose piece one cell a step, unless its way is blocked.",
    ),
    (
        "Patrols",
        "They walk their route as you step, press plates, and never push.",
    ),
];

const LABEL_WIDTH: usize = 14;

#[derive(Default)]
pub struct Help {
    pub scroll: usize,
}

impl Help {
    pub fn view(&mut self, width: usize, height: usize) -> Vec<Line> {
        let keys = KEYS.iter().map(|entry| (Style::KEY, entry));
        let mut body = Vec::new();
        for (style, (label, text)) in keys.chain(RULES.iter().map(|entry| (Style::STRONG, entry))) {
            let mut lines = wrap(Style::PLAIN, text, width.saturating_sub(LABEL_WIDTH)).into_iter();
            let label = Line::new(style, label).padded(LABEL_WIDTH);
            body.push(label.then(lines.next().unwrap_or_default()));
            body.extend(lines.map(|line| line.indented(LABEL_WIDTH)));
        }
        let rows = height.saturating_sub(1);
        let hidden = body.len().saturating_sub(rows);
        self.scroll = self.scroll.min(hidden);
        let mut lines = body.split_off(self.scroll);
        lines.resize(rows, Line::default());
        let scroll = (hidden > 0).then(|| key("↑↓", "scroll"));
        let keys = flow(
            scroll.into_iter().chain([key("Esc", "back to the game")]),
            2,
            width,
        );
        lines.extend(keys.into_iter().map(|line| line.centred(width)));
        lines
    }
}
