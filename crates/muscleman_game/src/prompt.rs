//! A line of text that is being asked for. The desktop or the page shows its field.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use muscleman_play::{Language, say};

use crate::{
    action::{Action, Edit, PromptKind},
    frame::Phase,
    press::Press,
    settings::{Control, MenuInput},
};

/// The most characters of an answer. A longer line would fill the screen.
pub const MOST_CHARS: usize = 10_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Typing>()
        .add_systems(Update, take_presses.in_set(Phase::Keys));
}

impl PromptKind {
    fn question(&self, language: &Language) -> String {
        match self {
            Self::Field("hint") => "The hint, which is shown under the board".into(),
            Self::Field("nudge") => "The nudge, which is shown when a player asks".into(),
            Self::Field("intro") => "The intro, which is shown until the first move".into(),
            Self::Field("outro") => "The outro, which is shown with the win".into(),
            Self::Field("id") => "The id, which players' progress is kept under".into(),
            Self::Field(name) => format!("The {}", name.replace('_', " ")),
            Self::Cell => "This cell, as a level's legend has it".into(),
            Self::Size => "The size, such as 9x7".into(),
            Self::SaveAs => "Save as".into(),
            Self::Rename(_) => "The new name".into(),
            Self::Path(folder) => say!(language, "file-ask", folder = folder.to_string_lossy()),
            Self::Link => language.say("link-ask"),
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Prompt {
    pub kind: PromptKind,
    pub question: String,
    /// What has been typed so far.
    pub text: String,
    /// Why the last answer was refused.
    pub mistake: String,
}

/// The prompt that is open.
#[derive(Resource, Default)]
pub struct Typing(pub Option<Prompt>);

impl Typing {
    pub fn open(&mut self, kind: PromptKind, text: String, language: &Language) {
        self.0 = Some(Prompt {
            question: kind.question(language),
            kind,
            text,
            mistake: String::new(),
        });
    }
}

/// `text` as a path from `folder`, or from the home folder after `~/`.
pub fn typed_path(folder: &Path, text: &str) -> PathBuf {
    match text.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(text),
    }
}

/// Takes all presses while a prompt is open, since what is typed is for its field alone.
fn take_presses(
    typing: Res<Typing>,
    mut presses: ResMut<Messages<Press>>,
    mut actions: MessageWriter<Action>,
) {
    if typing.0.is_none() {
        return;
    }
    for press in presses.drain().filter(Press::is_new) {
        actions.write_batch(match press.key.as_ref().map(|key| key.key) {
            Some(KeyCode::Enter | KeyCode::NumpadEnter) => Some(Action::Answer),
            Some(KeyCode::Escape) => Some(Action::Cancel),
            Some(_) => press
                .is_shortcut(KeyCode::KeyS)
                .then_some(Edit::Save.into()),
            None if press.menu_input == Some(MenuInput::Confirm) => Some(Action::Answer),
            None => (press.control == Some(Control::Back)).then_some(Action::Cancel),
        });
    }
}
