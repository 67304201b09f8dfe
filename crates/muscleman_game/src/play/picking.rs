//! Choosing cells in a game that has clicks or drags: by the mouse, a finger, or a cursor on keys and gamepads.

use bevy::prelude::*;
use muscleman_core::{Command, Dir, Input, Inputs, Origin, Pos};
use muscleman_play::Picker;
use muscleman_presenter::{BoardCamera, Keyboard, KeyboardSystems, Skin, Tile};
use muscleman_sim::{Board, SimBatch, SimBoard, SimCommand};

use crate::{
    board::is_playing,
    frame::Phase,
    notices::Notices,
    press::{Gesture, Press},
    settings::{Control, MenuInput},
    ui::{
        self,
        marks::{self, Layer, OVER},
        menu::LastClick,
        palette,
    },
};

#[derive(Component)]
struct PickMarks;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn(marks::layer(PickMarks));
    app.init_resource::<Picking>()
        .add_systems(
            Update,
            (by_keys, by_pointer)
                .chain()
                .run_if(is_playing)
                .run_if(|board: SimBoard| board.catalog().cell_inputs.is_some())
                .after(Phase::Act)
                .before(KeyboardSystems),
        )
        .add_systems(Update, offer.in_set(Phase::React))
        .add_systems(Update, is_playing.pipe(show).in_set(Phase::Show));
}

#[derive(Resource, Default)]
pub struct Picking {
    pub picker: Picker,
    /// The cell under the mouse or the finger that is dragging.
    hover: Option<Pos>,
    /// Whether a drag has begun on something that can be dragged.
    is_dragging: bool,
}

impl Picking {
    /// Whether the finger that is down drags something, and so is no swipe.
    pub fn is_dragging(&self) -> bool {
        self.is_dragging
    }
}

fn offer(
    mut batches: MessageReader<SimBatch>,
    board: SimBoard,
    mut picking: ResMut<Picking>,
    mut notices: ResMut<Notices>,
) {
    let origins = Vec::from_iter(batches.read().map(|message| message.batch.origin()));
    if origins.contains(&Origin::Load) {
        *picking = default();
    }
    if !origins.is_empty() {
        match board.cell_inputs() {
            Ok(legal) => picking.picker.set_choices(&board, &legal),
            Err(error) => notices.warn_once(error.to_string()),
        }
    }
}

/// The command that gives `input` to the player whom the first seat moves.
fn command(input: Input, keyboard: &Keyboard, board: &SimBoard) -> SimCommand {
    let rank = keyboard.player_of(0, board.seats().len());
    Command::from(Inputs::for_player(rank as u16, input)).into()
}

/// The way in which `press` moves the cursor, while the arrow keys belong to the cursor.
pub fn arrow(press: &Press) -> Option<Dir> {
    press.control?.direction()
}

fn by_keys(
    mut presses: MessageReader<Press>,
    mut picking: ResMut<Picking>,
    (keyboard, board): (Res<Keyboard>, SimBoard),
    mut sim: MessageWriter<SimCommand>,
) {
    let Picking { picker, hover, .. } = &mut *picking;
    for press in presses.read().filter(|press| press.is_down) {
        *hover = None;
        let chooses = match press.control {
            Some(Control::Grab) => !board.catalog().takes(Input::Grab),
            // A gamepad has no Enter.
            Some(Control::Together) => board.seats().len() == 1,
            _ => press.menu_input == Some(MenuInput::Confirm),
        };
        match arrow(press) {
            Some(dir) if picker.has_arrows() => picker.move_cursor(dir),
            _ if press.is_repeat() => {}
            _ if press.control == Some(Control::Back) => picker.cancel(),
            _ if chooses => {
                sim.write_batch(
                    picker
                        .choose_at_cursor()
                        .map(|input| command(input, &keyboard, &board)),
                );
            }
            _ => {}
        }
    }
}

fn by_pointer(
    mut picking: ResMut<Picking>,
    (mut moves, mut gestures): (MessageReader<CursorMoved>, MessageReader<Gesture>),
    (mouse, last_click): (Res<ButtonInput<MouseButton>>, Res<LastClick>),
    (window, widgets): (Single<&Window>, Query<&Interaction>),
    camera: Single<(&Camera, &GlobalTransform, &BoardCamera)>,
    (keyboard, board): (Res<Keyboard>, SimBoard),
    mut sim: MessageWriter<SimCommand>,
) {
    let Picking {
        picker,
        hover,
        is_dragging,
    } = &mut *picking;
    // A drag may end outside the view, but can't begin there.
    let cell_at = |point| ui::cell_under(*camera, point).map(|(cell, _)| cell);
    let cell_in_view =
        |point| ui::cell_under(*camera, point).and_then(|(cell, is_seen)| is_seen.then_some(cell));
    let mut inputs = Vec::new();

    let point = window.physical_cursor_position();
    if moves.read().count() > 0 {
        *hover = point.and_then(cell_at).or(*hover);
    }
    let is_second_click = window
        .cursor_position()
        .is_some_and(|at| last_click.is_second_click(at));
    let is_on_board = !is_second_click && widgets.iter().all(|state| *state == Interaction::None);
    if mouse.just_pressed(MouseButton::Left)
        && let Some(cell) = point.filter(|_| is_on_board).and_then(cell_in_view)
    {
        inputs.extend(picker.press(cell));
        (*hover, *is_dragging) = (Some(cell), picker.picked().is_some());
    }
    if mouse.just_pressed(MouseButton::Right) {
        picker.cancel();
    }

    let mut has_ended = mouse.just_released(MouseButton::Left);
    for gesture in gestures.read() {
        match *gesture {
            Gesture::Tap(at) => inputs.extend(cell_in_view(at).and_then(|cell| picker.press(cell))),
            Gesture::Drag { from, at, .. } => {
                if !*is_dragging && let Some(cell) = cell_in_view(from) {
                    *is_dragging = picker.pick(cell);
                }
                *hover = cell_at(at).filter(|_| *is_dragging);
            }
            Gesture::Lift => has_ended = true,
            Gesture::Scroll { .. } => {}
        }
    }
    if has_ended && std::mem::take(is_dragging) {
        inputs.extend(hover.take().and_then(|cell| picker.release(cell)));
    }
    sim.write_batch(
        inputs
            .into_iter()
            .map(|input| command(input, &keyboard, &board)),
    );
}

fn show(
    In(is_playing): In<bool>,
    mut commands: Commands,
    layer: Layer<PickMarks>,
    picking: Res<Picking>,
    skin: Res<Skin>,
) {
    let picker = &picking.picker;
    let frame = |color| move |cell| marks::tile(Tile::Frame, color, cell, OVER);
    let pointed_at = (picker.cursor()).or(picking.hover.filter(|&cell| picker.accepts(cell)));
    let all = (picker
        .targets()
        .map(|cell| marks::tile(Tile::Dot, palette::HIGHLIGHT, cell, OVER)))
    .chain(pointed_at.map(frame(palette::TEXT)))
    .chain(picker.picked().map(frame(palette::HIGHLIGHT)));
    marks::show(
        &mut commands,
        layer,
        &skin,
        all.filter(|_| is_playing).collect(),
    );
}
