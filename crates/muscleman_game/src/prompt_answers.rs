//! Submits what has been typed at a prompt.

use std::error::Error;

use bevy::prelude::*;
use muscleman_play::{Link, Play};

use crate::{
    action::{Action, Edit, LibraryAction, PromptKind},
    edit::Editor,
    frame::Phase,
    notices::for_user,
    prompt::{Prompt, Typing, typed_path},
    ui,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, submit_prompt.in_set(Phase::Answer));
}

impl PromptKind {
    /// Whether the text is submitted when the user goes on to do `action`. Otherwise it is dropped.
    fn is_answered_by(&self, action: &Action) -> bool {
        match (self, action) {
            (_, Action::Answer) | (Self::SaveAs, Action::Edit(Edit::Save)) => true,
            (_, Action::Cancel) | (Self::SaveAs | Self::Path(_) | Self::Link, _) => false,
            _ => true,
        }
    }
}

/// Submits the open prompt before any other action. After a mistake the prompt stays, and that
/// action is dropped.
fn submit_prompt(
    mut typing: ResMut<Typing>,
    mut actions: ResMut<Messages<Action>>,
    mut editor: Option<ResMut<Editor>>,
    mut play: ResMut<Play>,
) {
    for action in Vec::from_iter(actions.drain()) {
        let keeps_open = |prompt: &Prompt| {
            matches!(&action, Action::Ask(kind) if *kind == prompt.kind)
                || matches!(action, Action::Zoom { .. })
        };
        if let Some(prompt) = typing.0.take_if(|prompt| !keeps_open(prompt))
            && prompt.kind.is_answered_by(&action)
        {
            match answer(&prompt, editor.as_deref_mut(), &mut play) {
                Ok(_) if prompt.kind == PromptKind::SaveAs => continue,
                Ok(follow_up) => _ = actions.write_batch(follow_up),
                Err(why) => {
                    // An error may go on to quote the faulty text, and its first line says enough.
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
            Action::Ask(kind) => {
                let text = editor.as_ref().map(|editor| editor.text_for(&kind, &play));
                typing.open(kind, text.unwrap_or_default(), &play.language);
            }
            other => _ = actions.write(other),
        }
    }
}

/// Acts on the prompt's text, and gives the action that is to follow, if any.
fn answer(
    prompt: &Prompt,
    editor: Option<&mut Editor>,
    play: &mut Play,
) -> Result<Option<Action>, Box<dyn Error>> {
    let text = prompt.text.trim();
    Ok(match (&prompt.kind, editor) {
        (PromptKind::Link, _) => Some(Action::Open(
            Link::find(text)
                .ok_or(play.language.say("link-missing"))?
                .to_string()
                .into(),
        )),
        (PromptKind::Path(folder), _) => {
            let path = typed_path(folder, text);
            let is_named =
                play.library.game.campaign().find(text).is_some() || Link::find(text).is_some();
            Some(match path.exists() {
                true if path.is_dir() => Action::Library(LibraryAction::Browse(path)),
                true => Action::Open(path),
                false if is_named => Action::Open(text.into()),
                false => return Err(play.language.say("file-missing").into()),
            })
        }
        (kind, Some(editor)) => {
            editor.answer(kind, text, play)?;
            matches!(kind, PromptKind::Rename(_)).then_some(Action::Library(LibraryAction::Refresh))
        }
        (_, None) => None,
    })
}
