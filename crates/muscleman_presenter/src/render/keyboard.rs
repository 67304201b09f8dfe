//! Key presses as commands for the sim.

mod keymap;
mod presses;

use bevy::{
    input::keyboard::{KeyboardFocusLost, KeyboardInput},
    prelude::*,
};
use muscleman_core::{Command, Input};
use muscleman_sim::{Board, SimBoard, SimCommand, SimDriver};

pub use self::{
    keymap::{KeyAction, Keymap},
    presses::{KeyPress, KeyReader, key_marked},
};
use crate::{Playback, render::clock::Clock};

/// Seconds that a key is held before it repeats.
const REPEAT_DELAY: f32 = 0.28;
/// Seconds between repeats: the pace of a walk.
const REPEAT_INTERVAL: f32 = 0.13;
/// Players who press within this many seconds act in the same step.
const SAME_STEP: f32 = 0.05;

/// Plays the sim from the keyboard, by the [`Keymap`]. Needs the
/// [`PresenterPlugin`](crate::PresenterPlugin).
///
/// Every press is one command, in the order of pressing, however slow the frame. Moves, waits,
/// undo and redo repeat while their key is held, but never faster than the screen shows them.
#[derive(Debug, Default)]
pub struct KeyboardPlugin;

impl Plugin for KeyboardPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Keymap>()
            .init_resource::<Keyboard>()
            .add_message::<KeyboardInput>()
            .add_message::<KeyboardFocusLost>()
            .add_message::<ActionInput>()
            .add_systems(
                Update,
                (read_keys, play_actions)
                    .chain()
                    .in_set(KeyboardSystems)
                    .before(SimDriver),
            );
    }
}

/// A key or a button for an action has gone down or come up. Write this message for a gamepad or a
/// button on the screen, and its action repeats, queues and takes its seat as a key's does.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionInput {
    /// The action that the key or the button is bound to.
    pub action: KeyAction,
    /// Whether the key or the button has gone down, rather than come up.
    pub is_down: bool,
}

/// The systems that turn key presses and [`ActionInput`]s into commands. They run in `Update`, before the sim.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeyboardSystems;

/// The state of the [`KeyboardPlugin`].
#[derive(Resource, Debug, Default)]
pub struct Keyboard {
    disabled: bool,
    /// How many times the seats have moved on by one player.
    rotation: usize,
    held: Vec<Held>,
    /// The inputs of the step that is being put together, by rank, and for how long it has been.
    step: Vec<Option<Input>>,
    step_age: f32,
}

#[derive(Debug)]
struct Held {
    action: KeyAction,
    until_repeat: f32,
}

impl Keyboard {
    /// Turns the keys on or off, as for a menu. Presses while they are off are dropped, and so
    /// are the keys that were held and the inputs that were pending.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.disabled = !enabled;
    }

    /// The rank of the player whom the keys of `seat` move, on a board with that many `players`.
    pub fn player_of(&self, seat: u8, players: usize) -> usize {
        (usize::from(seat) + self.rotation) % players.max(1)
    }

    /// Moves the seats on until the first has the player of that `rank`.
    pub fn choose_player(&mut self, rank: usize) {
        self.rotation = rank;
    }

    /// The inputs that wait to be played together, by rank.
    pub fn pending(&self) -> &[Option<Input>] {
        &self.step
    }

    fn act(&mut self, action: KeyAction, players: usize, send: &mut impl FnMut(Command)) {
        let command = match action {
            KeyAction::Play { seat, input } => {
                let rank = self.player_of(seat, players);
                if self.step.get(rank).is_some_and(Option::is_some) {
                    self.finish_step(send);
                }
                self.step.resize(players.max(1), None);
                self.step[rank] = Some(input);
                if self.step.iter().all(Option::is_some) {
                    self.finish_step(send);
                }
                return;
            }
            KeyAction::NextPlayer => return self.rotation += 1,
            KeyAction::Together => return,
            KeyAction::Undo => Command::Undo,
            KeyAction::Redo => Command::Redo,
            KeyAction::Restart => Command::Restart,
        };
        self.finish_step(send);
        send(command);
    }

    fn finish_step(&mut self, send: &mut impl FnMut(Command)) {
        self.step_age = 0.0;
        if !self.step.is_empty() {
            send(Command::Step(
                self.step.drain(..).map(Option::unwrap_or_default).collect(),
            ));
        }
    }

    /// Whether the key for [`KeyAction::Together`] is held.
    pub fn is_gathering(&self) -> bool {
        self.held
            .iter()
            .any(|held| held.action == KeyAction::Together)
    }

    /// The actions that repeat in this frame: for each player that of the last key pressed.
    fn repeats(&mut self, seconds: f32, players: usize, ready: bool) -> Vec<KeyAction> {
        let (mut owners, mut due) = (Vec::new(), Vec::new());
        for index in (0..self.held.len()).rev() {
            let owner = match self.held[index].action {
                KeyAction::Play { seat, .. } => Some(self.player_of(seat, players)),
                _ => None,
            };
            let held = &mut self.held[index];
            if owners.contains(&owner) {
                held.until_repeat = REPEAT_DELAY;
                continue;
            }
            owners.push(owner);
            held.until_repeat -= seconds;
            if held.action.repeats() && held.until_repeat <= 0.0 && ready {
                held.until_repeat =
                    (held.until_repeat + REPEAT_INTERVAL).max(REPEAT_INTERVAL / 2.0);
                due.push(held.action);
            }
        }
        due
    }
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut reader: Local<KeyReader>,
    keymap: Res<Keymap>,
    mut inputs: MessageWriter<ActionInput>,
) {
    let mut presses: Vec<_> = keys.read().flat_map(|key| reader.read(key)).collect();
    if focus_lost.read().count() > 0 {
        presses.extend(reader.release_all());
    }
    // The operating system's own repeats are ignored: they start late, and come faster than a walk.
    for press in presses.iter().filter(|press| !press.is_repeat) {
        let action = match press.is_plain() {
            true => keymap.action(press.key),
            false => press
                .shortcut()
                .filter(|&action| keymap.keys(action).next().is_some()),
        };
        inputs.write_batch(action.map(|action| ActionInput {
            action,
            is_down: press.is_down,
        }));
    }
}

fn play_actions(
    mut inputs: MessageReader<ActionInput>,
    board: SimBoard,
    playback: Res<Playback>,
    mut keyboard: ResMut<Keyboard>,
    mut clock: ResMut<Clock>,
    mut commands: MessageWriter<SimCommand>,
) {
    if keyboard.disabled {
        inputs.clear();
        *keyboard = Keyboard {
            disabled: true,
            ..default()
        };
        return;
    }
    let players = board.seats().len();
    let send = &mut |command: Command| _ = commands.write(command.into());

    for &ActionInput { action, is_down } in inputs.read() {
        if matches!(action, KeyAction::Play { input, .. } if !board.catalog().takes(input)) {
            continue;
        }
        let was_gathering = keyboard.is_gathering();
        keyboard.held.retain(|held| held.action != action);
        if is_down {
            keyboard.act(action, players, send);
            keyboard.held.push(Held {
                action,
                until_repeat: REPEAT_DELAY,
            });
        } else if was_gathering && !keyboard.is_gathering() {
            keyboard.finish_step(send);
        }
    }
    if keyboard.is_gathering() && players > 1 {
        return;
    }

    for action in keyboard.repeats(clock.seconds, players, playback.backlog() == 0) {
        keyboard.act(action, players, send);
    }
    if !keyboard.step.is_empty() {
        keyboard.step_age += clock.seconds;
        if keyboard.step_age > SAME_STEP {
            keyboard.finish_step(send);
        }
    }
    if !keyboard.step.is_empty() || keyboard.held.iter().any(|held| held.action.repeats()) {
        clock.stay_awake();
    }
}
