//! The editor's systems, which pass on what the designer asks for and keep the board in step with the draft.

use bevy::prelude::*;
use muscleman_core::{Command, Picture};
use muscleman_level::Draft;
use muscleman_play::{EditorSession, Play, Source, Tone};
use muscleman_presenter::{KeyboardSystems, Playback};
use muscleman_sim::SimCommand;

use crate::{
    action::{Action, Outgoing, Page},
    board::Editing,
    edit::{Editor, Mode, apply::FollowUp, is_open},
    frame::{MOST_CELLS, Phase, Screen},
    notices::{Notices, for_user},
    prompt::Typing,
    screen_history::ScreenHistory,
    ui,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (enter, (act, publish).chain().run_if(is_open()))
            .chain()
            .in_set(Phase::Act),
    )
    .add_systems(
        Update,
        show_draft
            .after(Phase::Act)
            .before(KeyboardSystems)
            .run_if(is_open()),
    )
    .add_systems(Update, tick.in_set(Phase::React).run_if(is_open()))
    .add_systems(
        OnExit(Screen::Edit),
        (leave, publish.run_if(resource_exists::<Editor>)).chain(),
    );
}

/// Opens the editor: on its last draft from the title or the ending, and on the current level from
/// elsewhere.
fn enter(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    mut editor: Option<ResMut<Editor>>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    mut play: ResMut<Play>,
    mut notices: ResMut<Notices>,
) {
    for action in actions.read() {
        let source = match action {
            Action::OpenEditor if matches!(**screen, Screen::Title | Screen::Ending) => Ok(None),
            Action::OpenEditor => Ok(Some(play.source())),
            Action::EditFile(path) => Source::of(&play.library.game, path, None).map(Some),
            _ => continue,
        };
        let opened = source.and_then(|source| match &mut editor {
            Some(editor) => source.map_or(Ok(()), |source| editor.open(source, &mut play)),
            None => EditorSession::new(&play, source)
                .map(|session| commands.insert_resource(Editor::new(session))),
        });
        match opened {
            Ok(()) => NextState::set_if_neq(&mut next, Screen::Edit),
            Err(error) => notices.show_error(error),
        }
    }
}

fn leave(mut editor: If<ResMut<Editor>>, mut play: ResMut<Play>, screen: Res<State<Screen>>) {
    // The screen is also left and entered again just to be laid out anew.
    if *screen == Screen::Edit {
        return;
    }
    editor.mode = Mode::Drawing;
    editor.session.suspend(&mut play);
}

fn act(
    mut actions: MessageReader<Action>,
    (mut editor, mut play): (ResMut<Editor>, ResMut<Play>),
    (mut sim, mut outgoing): (MessageWriter<SimCommand>, MessageWriter<Outgoing>),
    (mut next, mut history): (ResMut<NextState<Screen>>, ResMut<ScreenHistory>),
    mut typing: ResMut<Typing>,
) {
    for action in actions.read().cloned() {
        let on_board = |command: Command| FollowUp::Sim(command.into());
        let follow_up = match (action, &mut editor.mode) {
            (Action::Edit(edit), _) => editor.apply(edit, &mut play).unwrap_or_else(|error| {
                editor.news = Some((Tone::Bad, ui::quoted(&for_user(&error.to_string()))));
                None
            }),
            (Action::Sim(command), Mode::Playing(_)) => Some(on_board(command)),
            (Action::Pause, Mode::Watching(replay)) => replay.toggle().map(on_board),
            (Action::Scrub { forward }, Mode::Watching(replay)) => {
                replay.scrub(forward).map(on_board)
            }
            (Action::Back, _) => (!editor.back()).then(|| FollowUp::Go(history.back())),
            _ => None,
        };
        match follow_up {
            Some(FollowUp::Sim(command)) => _ = sim.write(command),
            Some(FollowUp::Send(message)) => _ = outgoing.write(message),
            Some(FollowUp::Go(screen)) => next.set(screen),
            Some(FollowUp::Ask(kind)) => {
                typing.open(kind.clone(), editor.text_for(&kind, &play), &play.language)
            }
            None => {}
        }
        let size = editor.session.draft().size();
        editor.tools.fit(size);
    }
}

fn publish(editor: Res<Editor>, mut editing: ResMut<Editing>) {
    editing.set_if_neq(Editing {
        is_playing: editor.is_playing(),
        cursor: editor.is_drawing().then_some(editor.tools.cursor),
    });
}

fn tick(
    mut editor: ResMut<Editor>,
    mut play: ResMut<Play>,
    playback: Res<Playback>,
    mut sim: MessageWriter<SimCommand>,
) {
    let Editor {
        session,
        tools,
        mode,
        page,
        news,
        ..
    } = &mut *editor;
    session.wants_suggestions = *page == Page::Suggest;
    let before = session.draft().clone();
    session.tick(&mut play);
    if before != *session.draft() {
        tools.end_stroke();
        tools.fit(session.draft().size());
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
    let mut draft = editor.session.draft().clone();
    editor
        .preview
        .iter()
        .for_each(|change| draft.set([change.clone()]));
    shown.take_if(|(drawn, _)| *drawn != draft);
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
