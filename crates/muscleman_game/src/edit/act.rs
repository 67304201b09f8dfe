//! The editor's systems, which pass on what the designer asks for and keep the board in step with the draft.

use bevy::prelude::*;
use muscleman_core::{Command, Picture};
use muscleman_level::Draft;
use muscleman_play::{Play, Tone, Workshop};
use muscleman_presenter::{KeyboardSystems, Playback};
use muscleman_sim::SimCommand;

use super::{Edit, Editor, Mode, Page, hand::Touch, is_open};
use crate::{MOST_CELLS, Phase, Screen, action::Action, notices::Notices, sharing::Outgoing};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (enter, act.run_if(is_open())).chain().in_set(Phase::Act),
    )
    .add_systems(
        Update,
        show_draft
            .after(Phase::Act)
            .before(KeyboardSystems)
            .run_if(is_open()),
    )
    .add_systems(Update, tick.in_set(Phase::React).run_if(is_open()))
    .add_systems(OnExit(Screen::Edit), rest);
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Touch> for Action {
    fn from(touch: Touch) -> Self {
        Edit::Touch(touch).into()
    }
}

/// From the title or the ending it goes on where it was, and from elsewhere it opens the level in hand.
fn enter(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    editor: Option<ResMut<Editor>>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    mut play: ResMut<Play>,
    mut notices: ResMut<Notices>,
) {
    if actions
        .read()
        .filter(|it| **it == Action::OpenEditor)
        .count()
        == 0
    {
        return;
    }
    let (came_from, source) = (
        **screen,
        (!matches!(**screen, Screen::Title | Screen::Ending)).then(|| play.source()),
    );
    let opened = match editor {
        Some(mut editor) => {
            editor.came_from = came_from;
            source.map_or(Ok(()), |it| editor.open(it, &mut play))
        }
        None => Workshop::new(&play, source)
            .map(|it| {
                commands.insert_resource(Editor {
                    came_from,
                    ..Editor::new(it)
                })
            })
            .map_err(Into::into),
    };
    match opened {
        Ok(()) => next.set(Screen::Edit),
        Err(error) => notices.show(error.to_string()),
    }
}

fn rest(mut editor: ResMut<Editor>, mut play: ResMut<Play>) {
    editor.workshop.rest(&mut play);
}

fn act(
    mut actions: MessageReader<Action>,
    mut editor: ResMut<Editor>,
    mut play: ResMut<Play>,
    mut sim: MessageWriter<SimCommand>,
    (mut next, mut outgoing): (ResMut<NextState<Screen>>, MessageWriter<Outgoing>),
) {
    for action in actions.read().cloned() {
        let command = match (action, &mut editor.mode) {
            (Action::Edit(edit), _) => editor.apply(edit, &mut play).unwrap_or_else(|error| {
                editor.news = Some((Tone::Bad, error.to_string()));
                None
            }),
            (Action::Sim(command), Mode::Playing(_)) => Some(command.into()),
            (Action::Pause, Mode::Watching(replay)) => replay.toggle().map(Into::into),
            (Action::Scrub { forward }, Mode::Watching(replay)) => {
                replay.scrub(forward).map(Into::into)
            }
            (Action::Back, _) => {
                if !editor.back() {
                    next.set(editor.came_from);
                }
                None
            }
            _ => None,
        };
        sim.write_batch(command);
        outgoing.write_batch(editor.outgoing.take());
        let size = editor.workshop.draft().size();
        editor.hand.fit(size);
    }
}

fn tick(
    mut editor: ResMut<Editor>,
    mut play: ResMut<Play>,
    playback: Res<Playback>,
    mut sim: MessageWriter<SimCommand>,
) {
    let Editor {
        workshop,
        hand,
        mode,
        page,
        news,
        ..
    } = &mut *editor;
    workshop.wants_suggestions = *page == Page::Suggest;
    let before = workshop.draft().clone();
    workshop.tick(&mut play);
    if before != *workshop.draft() {
        hand.let_go();
        hand.fit(workshop.draft().size());
        *news = Some((
            Tone::News,
            "Another program has changed the file, and it is reloaded.".into(),
        ));
        play.waker.wake();
    }
    if let Mode::Watching(replay) = mode {
        sim.write_batch(
            replay
                .tick(playback.is_busy(), &play.waker)
                .map(Command::into),
        );
    }
}

fn show_draft(
    editor: Res<Editor>,
    mut shown: Local<Option<(Draft, Picture)>>,
    mut playback: ResMut<Playback>,
) {
    let mut draft = editor.workshop.draft().clone();
    editor.preview.iter().for_each(|it| draft.set([it.clone()]));
    shown.take_if(|it| it.0 != draft);
    let picture = || {
        if draft.size().area() <= MOST_CELLS {
            draft.picture()
        } else {
            default()
        }
    };
    let (_, picture) = shown.get_or_insert_with(|| (draft.clone(), picture()));
    if editor.is_drawing() && (playback.is_busy() || playback.picture() != picture) {
        playback.show(picture.clone());
    }
}
