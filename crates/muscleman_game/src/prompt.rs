//! A line of text that is being asked for. The desktop or the page shows its field.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use muscleman_play::{Language, Link, Play, Stored, say};

use crate::{
    Phase,
    action::Action,
    edit::{Edit, Editor},
    input::{Press, Steer},
    notices::for_user,
    screens::Shelving,
    settings::Control,
    ui,
};

/// A longer line would fill the screen.
pub const MOST_CHARS: usize = 10_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Typing>()
        .add_systems(Update, take_presses.in_set(Phase::Keys))
        .add_systems(Update, settle.in_set(Phase::Answer));
}

/// What the text is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    /// A field of the draft.
    Field(&'static str),
    /// What the cursor's cell holds.
    Cell,
    Size,
    SaveAs,
    Rename(Stored),
    /// A file to open, from that folder.
    Path(PathBuf),
    Link,
}

impl Ask {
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

    /// Whether the text is taken in when the user goes on to do `action`. Otherwise it is dropped.
    fn is_answered_by(&self, action: &Action) -> bool {
        match (self, action) {
            (_, Action::Answer) | (Self::SaveAs, Action::Edit(Edit::Save)) => true,
            (_, Action::Cancel) | (Self::SaveAs | Self::Path(_) | Self::Link, _) => false,
            _ => true,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Prompt {
    pub ask: Ask,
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
    pub fn open(&mut self, ask: Ask, text: String, language: &Language) {
        self.0 = Some(Prompt {
            question: ask.question(language),
            ask,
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

/// What is typed is for the field alone.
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
            None if press.steer == Some(Steer::Confirm) => Some(Action::Answer),
            None => (press.control == Some(Control::Back)).then_some(Action::Cancel),
        });
    }
}

/// Takes in what is being typed before any other action. After a mistake the prompt stays, and that action
/// is dropped.
fn settle(
    mut typing: ResMut<Typing>,
    mut actions: ResMut<Messages<Action>>,
    mut editor: Option<ResMut<Editor>>,
    mut play: ResMut<Play>,
) {
    for action in Vec::from_iter(actions.drain()) {
        let is_aside = |prompt: &Prompt| {
            matches!(&action, Action::Ask(ask) if *ask == prompt.ask)
                || matches!(action, Action::Zoom { .. })
        };
        if let Some(prompt) = typing.0.take_if(|prompt| !is_aside(prompt))
            && prompt.ask.is_answered_by(&action)
        {
            match answer(&prompt, editor.as_deref_mut(), &mut play) {
                Ok(_) if prompt.ask == Ask::SaveAs => continue,
                Ok(sequel) => _ = actions.write_batch(sequel),
                Err(why) => {
                    // An error may quote its line, and its first says enough.
                    let mistake = ui::quoted(
                        for_user(&why.to_string())
                            .lines()
                            .next()
                            .unwrap_or_default(),
                    );
                    typing.0 = Some(Prompt { mistake, ..prompt });
                    continue;
                }
            }
        }
        match action {
            Action::Ask(_) if typing.0.is_some() => {}
            Action::Ask(ask) => {
                let text = editor.as_ref().map(|editor| editor.text_for(&ask, &play));
                typing.open(ask, text.unwrap_or_default(), &play.language);
            }
            other => _ = actions.write(other),
        }
    }
}

/// Gives what is to follow.
fn answer(
    prompt: &Prompt,
    editor: Option<&mut Editor>,
    play: &mut Play,
) -> Result<Option<Action>, Box<dyn Error>> {
    let text = prompt.text.trim();
    Ok(match (&prompt.ask, editor) {
        (Ask::Link, _) => Some(Action::Open(
            Link::find(text)
                .ok_or(play.language.say("link-missing"))?
                .to_string()
                .into(),
        )),
        (Ask::Path(folder), _) => {
            let path = typed_path(folder, text);
            let is_named =
                play.library.game.campaign().find(text).is_some() || Link::find(text).is_some();
            Some(match path.exists() {
                true if path.is_dir() => Action::Library(Shelving::Browse(path)),
                true => Action::Open(path),
                false if is_named => Action::Open(text.into()),
                false => return Err(play.language.say("file-missing").into()),
            })
        }
        (ask, Some(editor)) => {
            editor.answer(ask, text, play)?;
            matches!(ask, Ask::Rename(_)).then_some(Action::Library(Shelving::Refresh))
        }
        (_, None) => None,
    })
}
