//! The keys and the actions that work on any screen.

use bevy::{prelude::*, window::WindowMode};
use muscleman_play::Play;
use muscleman_sim::{Board, SimBoard};

use crate::{
    action::Action,
    frame::{Phase, Screen},
    notices::Notices,
    play::picking::Picking,
    press::Press,
    screen_history::ScreenHistory,
    settings::{Control, INSTANT_SPEED, SettingChange, Settings},
    ui,
};

const SPEEDS: [f32; 6] = [0.5, 1.0, 1.5, 2.0, 4.0, INSTANT_SPEED];
const VOLUMES: [f32; 6] = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0];

pub fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .add_observer(drop_button_not_offered)
        .add_systems(Update, read_presses.in_set(Phase::Input))
        .add_systems(Update, (act_anywhere, change_settings).in_set(Phase::Act));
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
        commands.entity(added.entity).queue(ui::withdraw);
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
            _ if *screen == Screen::Away => return None,
            Control::Fullscreen => Action::Fullscreen,
            Control::Back if *screen == Screen::Play && picking.picker.can_cancel() => return None,
            Control::Back => Action::Back,
            // The editor has keys of its own.
            _ if *screen == Screen::Edit => return None,
            Control::Mute => Action::Change(SettingChange::Mute),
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
    mut history: ResMut<ScreenHistory>,
    mut windows: Query<&mut Window>,
    mut exit: MessageWriter<AppExit>,
) {
    for action in actions.read() {
        match action {
            Action::Go(screen) => NextState::set_if_neq(&mut next, *screen),
            Action::Back => match **screen {
                Screen::Levels => next.set(Screen::Title),
                Screen::Ending => next.set(Screen::Levels),
                Screen::Help | Screen::Settings | Screen::Library => next.set(history.back()),
                // Play and the editor handle this themselves, as they may first have something else
                // to leave.
                Screen::Away | Screen::Title | Screen::Play | Screen::Edit => {}
            },
            #[cfg(target_family = "wasm")]
            Action::Retrace(depth) => NextState::set_if_neq(&mut next, history.retrace(*depth)),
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

fn change_settings(
    mut actions: MessageReader<Action>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    play: Res<Play>,
) {
    let next = |all: [f32; 6], now| all.into_iter().find(|&value| value > now).unwrap_or(all[0]);
    for action in actions.read() {
        match *action {
            Action::Change(SettingChange::Language) => {
                let (all, now) = (play.library.game.languages(), play.language.tag());
                settings.language = all
                    .iter()
                    .skip_while(|&tag| *tag != now)
                    .nth(1)
                    .or(all.first())
                    .cloned();
            }
            Action::Change(SettingChange::Speed) => settings.speed = next(SPEEDS, settings.speed),
            Action::Change(SettingChange::Volume) => {
                settings.volume = next(VOLUMES, settings.volume)
            }
            Action::Change(SettingChange::Mute) => settings.muted = !settings.muted,
            Action::Change(SettingChange::ReducedMotion) => {
                settings.reduced_motion = Some(!settings.is_motion_reduced())
            }
            Action::Change(SettingChange::UsualKeys) => settings.reset_keys(),
            _ => continue,
        }
        settings
            .save()
            .unwrap_or_else(|why| notices.show_error(why));
    }
}
