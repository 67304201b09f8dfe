//! Styles, and lines made of users' text.

use muscleman_level::printable;
use ratatui::prelude::*;

pub const BLACK: u8 = 16;
pub const WHITE: u8 = 231;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = PLAIN.bold();
// These are middle tones, which show on both dark and light terminals.
pub const FAINT: Style = ink(245);
pub const KEY: Style = ink(172).bold();
pub const GOOD: Style = ink(35).bold();
pub const BAD: Style = ink(167).bold();
pub const NEWS: Style = ink(32).bold();
pub const CHOSEN: Style = solid(BLACK, 214).reversed();

/// Colours are of the 256-colour palette. Underlining and reversing show only where there are none.
pub const fn ink(colour: u8) -> Style {
    PLAIN.fg(Color::Indexed(colour))
}

pub const fn solid(colour: u8, paper: u8) -> Style {
    ink(colour).bg(Color::Indexed(paper))
}

pub type Words = Line<'static>;

/// A line of styled `parts`. Control characters are replaced, so that no level can command the terminal.
pub fn words<const N: usize>(parts: [(Style, &str); N]) -> Words {
    (parts
        .into_iter()
        .map(|(style, text)| Span::styled(printable(text).into_owned(), style)))
    .collect()
}

/// Sets `items` side by side, `gap` columns apart, on as many lines as they need.
pub fn flow(items: impl IntoIterator<Item = Words>, gap: usize, width: u16) -> Vec<Words> {
    let mut lines: Vec<Words> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(last) if last.width() + gap + item.width() <= width.into() => {
                last.push_span(" ".repeat(gap));
                last.extend(item);
            }
            _ => lines.push(item),
        }
    }
    lines
}

/// Breaks `text` between words.
pub fn wrap(style: Style, text: &str, width: u16) -> Vec<Words> {
    /// A screenful is kept at most, as a level's text can be megabytes long.
    const MOST_WORDS: usize = 400;
    flow(
        text.split_whitespace()
            .take(MOST_WORDS)
            .map(|word| words([(style, word)])),
        1,
        width,
    )
}

/// Keys, and what each does.
pub fn key_strip(
    keys: impl IntoIterator<Item = (impl AsRef<str>, String)>,
    width: u16,
) -> Vec<Words> {
    let keys = keys
        .into_iter()
        .map(|(name, does)| words([(KEY, name.as_ref()), (PLAIN, " "), (PLAIN, &does)]));
    flow(keys, 2, width)
}

/// Draws `keys` at the bottom of the screen, and gives the room above them.
pub fn footer(keys: Vec<Words>, screen: &mut Buffer) -> Rect {
    let height = Constraint::Length(keys.len() as u16);
    let [rest, strip] = screen
        .area
        .layout(&Layout::vertical([Constraint::Fill(1), height]));
    Text::from(keys).centered().render(strip, screen);
    rest
}

/// Draws `left` on the first row of `area`, and `right` too if there is room for it.
pub fn spread(left: Words, right: Words, area: Rect, screen: &mut Buffer) {
    /// `left` keeps this many columns, however long `right` is.
    const LEAST_WIDTH: usize = 16;
    let least = Constraint::Min(left.width().min(LEAST_WIDTH) as u16);
    let parts = Layout::horizontal([least, Constraint::Length(right.width() as u16)]).spacing(2);
    let [first, second] = area.layout(&parts);
    left.render(first, screen);
    right.render(second, screen);
}
