//! A line of text that is being typed.

use bevy::input::keyboard::{Key, KeyboardInput};

/// What it is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ask {
    Field(&'static str),
    /// What the cursor's cell holds.
    Cell,
    Size,
    SaveAs,
    Open,
}

impl Ask {
    pub fn question(self) -> String {
        match self {
            Self::Field("needs") => {
                "needs, such as Swing, Push(on: HeavyBox), Before(Sink, Hammer)".into()
            }
            Self::Field("hint") => "hint, which is shown under the board".into(),
            Self::Field("nudge") => "nudge, which is shown when a player asks".into(),
            Self::Field(name) => name.into(),
            Self::Cell => "This cell, such as Goal, BoxWith(Key)".into(),
            Self::Size => "Size, such as 9x7".into(),
            Self::SaveAs => "Save as".into(),
            Self::Open => "Open".into(),
        }
    }
}

pub struct Prompt {
    pub ask: Ask,
    /// The text on each side of the caret.
    pub before: String,
    pub after: String,
}

impl Prompt {
    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub fn type_key(&mut self, key: &KeyboardInput, has_control: bool) {
        let Self { before, after, .. } = self;
        match &key.logical_key {
            Key::Backspace if has_control => before.clear(),
            Key::Backspace => _ = before.pop(),
            Key::Delete if !after.is_empty() => _ = after.remove(0),
            Key::ArrowLeft => before.pop().into_iter().for_each(|it| after.insert(0, it)),
            Key::ArrowRight if !after.is_empty() => before.push(after.remove(0)),
            Key::Home => after.insert_str(0, &std::mem::take(before)),
            Key::End => before.push_str(&std::mem::take(after)),
            _ if has_control => {}
            _ => self.type_text(key.text.as_deref().unwrap_or_default()),
        }
    }

    pub fn type_text(&mut self, text: &str) {
        /// A longer line would fill the screen.
        const MOST: usize = 10_000;
        self.before
            .extend(text.chars().filter(|it| !it.is_control()).take(MOST));
    }
}
