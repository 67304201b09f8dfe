//! What the player asks of the game, by key or by button.

use std::path::PathBuf;

use bevy::{input::keyboard::KeyboardInput, prelude::*, window::WindowMode};
use muscleman_core::Command;
use muscleman_sim::{Board, SimBoard};

use crate::{
    Phase, Screen,
    edit::Edit,
    hands::has_control,
    settings::{Change, Control, Settings},
};

pub fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .add_systems(Update, read_keys.in_set(Phase::Input))
        .add_systems(Update, act_anywhere.in_set(Phase::Act));
}

/// As a component, what a button does. As a message, the asking: each screen answers those that
/// concern it.
#[derive(Message, Component, Clone, Debug, PartialEq)]
pub enum Action {
    Go(Screen),
    Back,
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
    Edit(Edit),
    /// Presses the control's key. [`Control::Together`] is held until it is pressed again.
    Press(Control),
    Zoom {
        is_in: bool,
    },
    /// The level in hand, and perhaps the steps that have won it.
    Share {
        with_solution: bool,
    },
    /// Opens a file or a link, or else the campaign.
    Open(Option<PathBuf>),
    Paste(String),
    Change(Change),
    Fullscreen,
    Quit,
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    (settings, board): (Res<Settings>, SimBoard),
    (screen, held): (Res<State<Screen>>, Res<ButtonInput<KeyCode>>),
    mut actions: MessageWriter<Action>,
) {
    let presses = keys
        .read()
        .filter(|key| key.state.is_pressed() && !key.repeat)
        // That pastes.
        .filter(|key| key.key_code != KeyCode::KeyV || !has_control(&held));
    actions.write_batch(presses.filter_map(|key| {
        Some(match settings.control(key.key_code)? {
            Control::Fullscreen => Action::Fullscreen,
            // It has keys of its own.
            _ if *screen == Screen::Edit => return None,
            Control::Edit if !matches!(**screen, Screen::Help | Screen::Settings) => {
                Action::OpenEditor
            }
            Control::Help if *screen == Screen::Help => Action::Back,
            Control::Help => Action::Go(Screen::Help),
            Control::Back => Action::Back,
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
    }));
}

fn act_anywhere(
    mut actions: MessageReader<Action>,
    mut screen: ResMut<NextState<Screen>>,
    mut windows: Query<&mut Window>,
    mut exit: MessageWriter<AppExit>,
) {
    for action in actions.read() {
        match action {
            Action::Go(next) => NextState::set_if_neq(&mut screen, *next),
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
