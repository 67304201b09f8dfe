//! What the player asks of the game, by key or by button.

use std::path::PathBuf;

use bevy::{prelude::*, window::WindowMode};
use muscleman_core::Command;
use muscleman_play::{Feature, Game, Play};
use muscleman_sim::{Board, SimBoard};

use crate::{
    IN_BROWSER, Phase, Screen,
    edit::Edit,
    input::Press,
    play::picking::Picking,
    prompt::Ask,
    screens::{HelpTab, Shelving, Trail},
    settings::{Change, Control},
    ui::menu::MenuItem,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .add_observer(drop_button_not_offered)
        .add_systems(Update, read_presses.in_set(Phase::Input))
        .add_systems(Update, act_anywhere.in_set(Phase::Act));
}

/// As a component, what a button does. As a message, the asking: each screen answers those that
/// concern it.
#[derive(Message, Component, Clone, Debug, PartialEq)]
pub enum Action {
    Go(Screen),
    Back,
    /// Goes back to the screen at that place in the [`Trail`].
    #[cfg(target_family = "wasm")]
    Retrace(usize),
    /// Plays the level with that number, from where it was left.
    Play(usize),
    /// Plays the level that many after the current one.
    Skip(isize),
    Sim(Command),
    Hint,
    Solution,
    /// Pauses or resumes the solution that is being shown.
    Pause,
    /// Shows one step of that solution, forward or back.
    Scrub {
        forward: bool,
    },
    /// With the level in hand, if there is one.
    OpenEditor,
    /// Opens the editor on a file or a link.
    EditFile(PathBuf),
    Edit(Edit),
    Library(Shelving),
    Help(HelpTab),
    /// Opens a text field.
    Ask(Ask),
    /// Takes what has been typed in it.
    Answer,
    /// Closes it.
    Cancel,
    /// Presses the control. [`Control::Together`] is held until it is pressed again.
    Press(Control),
    Zoom {
        is_in: bool,
    },
    /// The level in hand, and perhaps the steps that have won it.
    Share {
        with_solution: bool,
    },
    /// Plays the levels of a file or a link, or else the campaign.
    Switch(Option<PathBuf>),
    /// Has the page ask for a file, to open it.
    Pick,
    /// Takes in a link, a backup, or levels to play or to edit.
    Open(PathBuf),
    Backup,
    SetProgressAside,
    Paste(String),
    Change(Change),
    Fullscreen,
    Quit,
}

impl Action {
    /// Whether `game` has what this asks for.
    pub fn is_offered_by(&self, game: &Game) -> bool {
        game.has(match self {
            Self::Hint => Feature::Hints,
            Self::Solution => Feature::Solutions,
            Self::OpenEditor | Self::Go(Screen::Edit | Screen::Library) => Feature::Editor,
            Self::Share { .. } | Self::Paste(_) | Self::Ask(Ask::Link) => Feature::Sharing,
            _ => return true,
        })
    }

    /// Has the user choose a file, to open it. On a desktop they type its path from `folder`.
    pub fn choose_file(folder: PathBuf) -> Self {
        if IN_BROWSER {
            Self::Pick
        } else {
            Self::Ask(Ask::Path(folder))
        }
    }
}

fn drop_button_not_offered(
    added: On<Add, Action>,
    actions: Query<&Action>,
    play: Res<Play>,
    mut commands: Commands,
) {
    if actions
        .get(added.entity)
        .is_ok_and(|action| !action.is_offered_by(&play.library.game))
    {
        commands
            .entity(added.entity)
            .insert(Node {
                display: Display::None,
                ..default()
            })
            .remove::<MenuItem>()
            .insert(Visibility::Hidden);
    }
}

fn read_presses(
    mut presses: MessageReader<Press>,
    board: SimBoard,
    (screen, picking, play): (Res<State<Screen>>, Res<Picking>, Res<Play>),
    mut actions: MessageWriter<Action>,
) {
    let presses = presses.read().filter(|press| press.is_new());
    let asked = presses.filter_map(|press| {
        Some(match press.control? {
            Control::Fullscreen => Action::Fullscreen,
            Control::Back if *screen == Screen::Play && picking.picker.can_cancel() => return None,
            Control::Back => Action::Back,
            // The editor has keys of its own.
            _ if *screen == Screen::Edit => return None,
            Control::Mute => Action::Change(Change::Mute),
            Control::Edit
                if !matches!(**screen, Screen::Help | Screen::Settings | Screen::Library) =>
            {
                Action::OpenEditor
            }
            Control::Help if *screen == Screen::Help => Action::Back,
            Control::Help => Action::Go(Screen::Help),
            _ if *screen != Screen::Play => return None,
            Control::ZoomIn => Action::Zoom { is_in: true },
            Control::ZoomOut => Action::Zoom { is_in: false },
            Control::Share => Action::Share {
                with_solution: board.is_won(),
            },
            Control::Hint => Action::Hint,
            Control::Solution => Action::Solution,
            Control::NextLevel => Action::Skip(1),
            Control::PreviousLevel => Action::Skip(-1),
            _ => return None,
        })
    });
    actions.write_batch(asked.filter(|action| action.is_offered_by(&play.library.game)));
}

fn act_anywhere(
    mut actions: MessageReader<Action>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    mut trail: ResMut<Trail>,
    mut windows: Query<&mut Window>,
    mut exit: MessageWriter<AppExit>,
) {
    for action in actions.read() {
        match action {
            Action::Go(screen) => NextState::set_if_neq(&mut next, *screen),
            Action::Back => match **screen {
                Screen::Levels => next.set(Screen::Title),
                Screen::Ending => next.set(Screen::Levels),
                Screen::Help | Screen::Settings | Screen::Library => next.set(trail.back()),
                // The last two may first have something else to leave.
                Screen::Title | Screen::Play | Screen::Edit => {}
            },
            #[cfg(target_family = "wasm")]
            Action::Retrace(depth) => NextState::set_if_neq(&mut next, trail.retrace(*depth)),
            Action::Quit => _ = exit.write(AppExit::Success),
            Action::Fullscreen => {
                for mut window in &mut windows {
                    window.mode = match window.mode {
                        WindowMode::Windowed => {
                            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
                        }
                        _ => WindowMode::Windowed,
                    };
                }
            }
            _ => {}
        }
    }
}
