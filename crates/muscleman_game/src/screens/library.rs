//! A designer's levels and drafts, and what has been deleted of them.

mod cards;

use std::{collections::HashSet, error::Error, path::PathBuf};

use bevy::prelude::*;
use muscleman_play::{EditorSession, Play, Source, Stored, Tone};

use crate::{
    action::{Action, LibraryAction, Outgoing},
    edit::Editor,
    frame::{Phase, Screen},
    notices::{Notices, for_user},
    screen_history::ScreenHistory,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FileList>()
        .add_plugins(cards::plugin)
        .add_systems(OnEnter(Screen::Library), (open_session, list).chain())
        .add_systems(OnEnter(Screen::Edit), open_session)
        .add_systems(Update, act.in_set(Phase::Act));
}

/// The files and drafts that the library lists.
#[derive(Resource, Default)]
struct FileList {
    /// The folder that the designer has browsed to. Without one, that of the editor's draft is
    /// listed.
    chosen_folder: Option<PathBuf>,
    folder: PathBuf,
    /// Each thing keeps its slot while the library is open, so that nothing moves under the pointer.
    slots: Vec<Option<Stored>>,
    /// The first slot that is shown.
    first: usize,
    news: Option<(Tone, String)>,
    /// A count that goes up with each change.
    revision: u64,
}

impl FileList {
    fn fill(&mut self, session: &EditorSession, play: &Play) {
        self.folder = self
            .chosen_folder
            .clone()
            .unwrap_or_else(|| session.folder());
        self.slots = session
            .list_stored(play, &self.folder)
            .into_iter()
            .map(Some)
            .collect();
        (self.first, self.news) = (0, None);
        self.revision += 1;
    }

    /// Brings the slots up to date. A new entry takes the slot of one that has gone, or else goes
    /// after `touched`.
    fn update(&mut self, now: Vec<Stored>, touched: Option<&Stored>) {
        let place = self
            .slots
            .iter()
            .position(|slot| slot.is_some() && slot.as_ref() == touched);
        let before: HashSet<_> = self.slots.iter().flatten().cloned().collect();
        let mut new = now
            .iter()
            .filter(|stored| !before.contains(stored))
            .cloned();
        let there: HashSet<_> = now.iter().collect();
        for slot in &mut self.slots {
            if slot.as_ref().is_some_and(|stored| !there.contains(stored)) {
                *slot = new.next();
            }
        }
        let after = place.map_or(self.slots.len(), |place| place + 1);
        self.slots.splice(after..after, new.map(Some));
        self.revision += 1;
    }
}

fn open_session(
    mut commands: Commands,
    editor: Option<Res<Editor>>,
    play: Res<Play>,
    mut notices: ResMut<Notices>,
) {
    if editor.is_none() {
        // A draft that can't be opened must not keep the designer from the others.
        match EditorSession::new(&play, None)
            .or_else(|_| EditorSession::new(&play, Some(Source::untitled())))
        {
            Ok(session) => commands.insert_resource(Editor::new(session)),
            Err(error) => notices.show_error(error),
        }
    }
}

fn list(mut files: ResMut<FileList>, editor: If<Res<Editor>>, play: Res<Play>) {
    files.fill(&editor.session, &play);
}

fn act(
    mut actions: MessageReader<Action>,
    mut files: ResMut<FileList>,
    (mut editor, mut play): (Option<ResMut<Editor>>, ResMut<Play>),
    (mut next, mut history): (ResMut<NextState<Screen>>, ResMut<ScreenHistory>),
    mut outgoing: MessageWriter<Outgoing>,
) {
    for action in actions.read() {
        let Action::Library(request) = action else {
            continue;
        };
        let (files, play) = (&mut *files, &mut *play);
        let outcome = match (request, &mut editor) {
            (LibraryAction::Browse(folder), _) => {
                files.chosen_folder = Some(folder.clone());
                next.set(Screen::Library);
                continue;
            }
            (_, None) => continue,
            (LibraryAction::New | LibraryAction::Edit(_), Some(editor)) => {
                edit(request, editor, play).map(|()| {
                    next.set(if history.before() == Screen::Edit {
                        history.back()
                    } else {
                        Screen::Edit
                    });
                    ""
                })
            }
            (LibraryAction::Download(stored), Some(editor)) => {
                editor.session.export(play, stored).map(|(name, bytes)| {
                    outgoing.write(Outgoing::File { name, bytes });
                    ""
                })
            }
            (_, Some(editor)) => rearrange(request, files, &mut editor.session, play),
        };
        files.news = Some(match outcome {
            Ok(words) => (Tone::Good, words.into()),
            Err(error) => (Tone::Bad, for_user(&error.to_string())),
        });
    }
}

fn edit(
    request: &LibraryAction,
    editor: &mut Editor,
    play: &mut Play,
) -> Result<(), Box<dyn Error>> {
    let source = match request {
        LibraryAction::Edit(Stored::Draft(source)) => source.clone(),
        LibraryAction::Edit(Stored::File(path)) => Source::of(&play.library.game, path, None)?,
        _ => Source::untitled(),
    };
    Ok(editor.open(source, play)?)
}

/// Carries out a `request` that changes the list, and gives the message that says it is done.
fn rearrange(
    request: &LibraryAction,
    files: &mut FileList,
    session: &mut EditorSession,
    play: &mut Play,
) -> Result<&'static str, Box<dyn Error>> {
    let (touched, done, words) = match request {
        LibraryAction::Copy(stored) => (
            Some(stored),
            session.copy(play, stored),
            "The copy is below it.",
        ),
        LibraryAction::PutBack(stored) => (
            Some(stored),
            session.restore_deleted(stored, &files.folder),
            "It is back.",
        ),
        LibraryAction::Delete(stored) => {
            let words = match stored {
                Stored::Deleted(_) => "It is gone for good.",
                _ => "It is deleted, and can be put back.",
            };
            (
                Some(stored),
                session.delete(play, stored, &files.folder),
                words,
            )
        }
        LibraryAction::From(first) => {
            files.first = *first;
            (None, Ok(()), "")
        }
        _ => (None, Ok(()), ""),
    };
    files.update(session.list_stored(play, &files.folder), touched);
    done.map(|()| words)
}
