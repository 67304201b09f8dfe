//! Lines of styled text, measured in terminal columns.

use muscleman_level::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Colours are of the 256-colour palette. `None` leaves the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub ink: Option<u8>,
    pub paper: Option<u8>,
    pub bold: bool,
    /// What stands in for colour where there is none.
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    None,
    Underlined,
    Reversed,
}

impl Style {
    pub const PLAIN: Self = Self {
        ink: None,
        paper: None,
        bold: false,
        mark: Mark::None,
    };
    pub const STRONG: Self = Self::PLAIN.bold();
    // Middle tones, which show on both dark and light terminals.
    pub const FAINT: Self = Self::ink(245);
    pub const KEY: Self = Self::ink(172).bold();
    pub const GOOD: Self = Self::ink(35).bold();
    pub const BAD: Self = Self::ink(167).bold();
    pub const NEWS: Self = Self::ink(32).bold();
    pub const CHOSEN: Self = Self::ink(16).on(214).marked(Mark::Reversed);

    pub const fn ink(colour: u8) -> Self {
        Self {
            ink: Some(colour),
            ..Self::PLAIN
        }
    }

    pub const fn on(mut self, paper: u8) -> Self {
        self.paper = Some(paper);
        self
    }

    pub const fn bold(mut self) -> Self {
        self.bold = true;
        self
    }

    pub const fn marked(mut self, mark: Mark) -> Self {
        self.mark = mark;
        self
    }
}

/// Holds no control character, whatever is put in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(Vec<(Style, String)>);

impl Line {
    pub fn new(style: Style, text: &str) -> Self {
        Self::default().with(style, text)
    }

    pub fn with(mut self, style: Style, text: &str) -> Self {
        match self.0.last_mut() {
            Some((last, span)) if *last == style => span.push_str(&printable(text)),
            _ => self.0.push((style, printable(text).into_owned())),
        }
        self
    }

    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn spans(&self) -> &[(Style, String)] {
        &self.0
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    pub fn padded(self, width: usize) -> Self {
        let gap = width.saturating_sub(self.width());
        self.with(Style::PLAIN, &" ".repeat(gap))
    }

    pub fn indented(self, columns: usize) -> Self {
        Self::default().padded(columns).then(self)
    }

    pub fn centred(self, width: usize) -> Self {
        let margin = width.saturating_sub(self.width()) / 2;
        self.indented(margin)
    }

    /// This on the left, and `right` on the right if there is room for it.
    pub fn spread(self, right: Self, width: usize) -> Self {
        match width.checked_sub(right.width() + 2) {
            Some(room) if room >= self.width().min(16) => {
                self.cut(room).padded(room + 2).then(right)
            }
            _ => self,
        }
    }

    pub fn cut(mut self, mut width: usize) -> Self {
        for (_, text) in &mut self.0 {
            let mut overflows = |c: char| match width.checked_sub(c.width().unwrap_or(0)) {
                Some(left) => {
                    width = left;
                    false
                }
                None => true,
            };
            if let Some(end) = text.find(&mut overflows) {
                text.truncate(end);
                width = 0;
            }
        }
        self
    }
}

/// Sets `items` side by side, `gap` columns apart, on as many lines as they need.
pub fn flow(items: impl IntoIterator<Item = Line>, gap: usize, width: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        match lines.pop_if(|last| last.width() + gap + item.width() <= width) {
            Some(last) => lines.push(last.then(item.indented(gap))),
            None => lines.push(item),
        }
    }
    lines
}

/// Breaks `text` between words. A screenful is kept at most.
pub fn wrap(style: Style, text: &str, width: usize) -> Vec<Line> {
    let words = text.split_whitespace().take(400);
    flow(words.map(|word| Line::new(style, word)), 1, width)
}

/// A key and what it does.
pub fn key(name: &str, action: &str) -> Line {
    (Line::new(Style::KEY, name).with(Style::PLAIN, " ")).with(Style::PLAIN, action)
}
