//! Playing by pointer: click or tap to walk, and right-click to grab.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bevy::prelude::*;
use muscleman_core::{Command, Dir, Id, Input, Inputs, Picture, Pos, Tags, Turn};
use muscleman_play::Play;
use muscleman_presenter::{BoardCamera, Keyboard, KeyboardSystems, Playback, Skin, Tile};
use muscleman_sim::{Board, Rules, SimBatch, SimBoard, SimCommand};
use muscleman_solver::walk_to;

use super::hint::target;
use crate::{
    action::Action,
    board::is_playing,
    frame::Phase,
    press::{Gesture, Press},
    ui::{
        self,
        marks::{self, Layer, OVER, UNDER},
        menu::LastClick,
        palette,
    },
};

#[derive(Component)]
struct AimMarks;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn(marks::layer(AimMarks));
    // In a game with clicks or drags of its own, the pointer is for those.
    let by_mouse = (aim, click, walk)
        .chain()
        .run_if(is_playing)
        .run_if(|board: SimBoard| board.catalog().cell_inputs.is_none());
    app.init_resource::<Pointer>()
        .add_systems(
            Update,
            (by_mouse, reset.run_if(not(is_playing)))
                .after(Phase::Act)
                .before(KeyboardSystems),
        )
        .add_systems(Update, show.in_set(Phase::Show));
}

#[derive(Resource, Default)]
struct Pointer {
    /// The rank of the player whom the first seat moves.
    rank: usize,
    /// Whether the mouse has been used since the last key.
    in_use: bool,
    aim: Option<Aim>,
    /// Whether the aim has just been clicked or tapped.
    is_chosen: bool,
    /// The steps still to be taken, each with the cell that the player should be in before it.
    walk: VecDeque<(Pos, Dir)>,
}

impl Pointer {
    fn position(&self, board: &SimBoard) -> Option<Pos> {
        board.position(*board.seats().get(self.rank)?)
    }
}

/// The cell under the mouse, and the way there.
#[derive(Clone, PartialEq)]
struct Aim {
    cell: Pos,
    path: Vec<(Dir, Pos)>,
}

/// The steps that take `player` to `goal`, each with where it ends. The way to a piece ends beside
/// it; from there, it is one step into it.
fn path(rules: &Rules, picture: &Picture, player: Id, goal: Pos) -> Option<Vec<(Dir, Pos)>> {
    picture.bounds.filter(|bounds| bounds.contains(goal))?;
    let walker = picture.thing(player)?;
    if let Some(dir) = walker.pos.dir_to(goal) {
        return Some(vec![(dir, goal)]);
    }
    let mut loose = picture
        .tagged(Tags::PUSHABLE)
        .filter(|piece| Some(piece.id) != walker.holding);
    let is_piece = loose.any(|piece| piece.size.contains(goal - piece.pos));
    walk_to(rules, picture, player, |at| {
        if is_piece {
            at.dir_to(goal).is_some()
        } else {
            at == goal
        }
    })
}

/// The swing whose mark is in `cell`. If two players' marks are, it is that of the player of `rank`.
fn marked_swing(board: &SimBoard, rank: usize, cell: Pos) -> Option<Inputs> {
    let (picture, seats) = (board.picture(), board.seats());
    [rank].into_iter().chain(0..seats.len()).find_map(|rank| {
        let player = picture.thing(*seats.get(rank)?)?;
        let mut swings = [Turn::Left, Turn::Right].map(Input::Swing).into_iter();
        let swing = swings.find(|&swing| target(&picture, player, swing) == Some(cell))?;
        Some(Inputs::for_player(rank as u16, swing))
    })
}

fn aim(
    mut pointer: ResMut<Pointer>,
    (mut moves, mut presses, mut gestures): (
        MessageReader<CursorMoved>,
        MessageReader<Press>,
        MessageReader<Gesture>,
    ),
    (mut batches, mut sim): (MessageReader<SimBatch>, MessageWriter<SimCommand>),
    (mouse, last_click): (Res<ButtonInput<MouseButton>>, Res<LastClick>),
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform, &BoardCamera)>,
    mut keyboard: ResMut<Keyboard>,
    widgets: Query<&Interaction>,
    play: Res<Play>,
    board: SimBoard,
) {
    let taps = gestures.read().filter_map(|gesture| match *gesture {
        Gesture::Tap(at) => Some(at),
        _ => None,
    });
    let tap = taps.last();
    let is_second_click = window
        .cursor_position()
        .is_some_and(|at| last_click.is_second_click(at));
    let pressed = mouse.get_just_pressed().len() > 0 && !is_second_click || tap.is_some();
    pointer.in_use = tap.is_none() && (pointer.in_use || moves.read().count() > 0 || pressed);
    pointer.is_chosen = tap.is_some() || pressed && mouse.just_pressed(MouseButton::Left);
    pointer.rank = keyboard.player_of(0, board.seats().len());
    if presses.read().filter(|press| press.is_down).count() > 0 {
        pointer.in_use = false;
        pointer.walk.clear();
    }
    let on_board = pointer.in_use && widgets.iter().all(|state| *state == Interaction::None);
    let point = tap.or(window.physical_cursor_position().filter(|_| on_board));
    let under = point.and_then(|point| ui::cell_under(*camera, point));
    let cell = under.and_then(|(cell, is_in_view)| is_in_view.then_some(cell));
    if batches.read().count() == 0 && !pressed && cell == pointer.aim.as_ref().map(|aim| aim.cell) {
        return;
    }
    pointer.aim = cell
        .filter(|_| !board.is_won() && !board.is_lost())
        .and_then(|cell| {
            let (seats, there) = (board.seats(), board.occupant(cell));
            if let Some(rank) = seats.iter().position(|&player| Some(player) == there) {
                if pressed {
                    keyboard.choose_player(rank);
                }
                return Some(Aim {
                    cell,
                    path: Vec::new(),
                });
            }
            // Only a tap swings. A mouse has keys beside it for swings, and its click is its only
            // way to step to that cell.
            if let Some(swing) = tap.and_then(|_| marked_swing(&board, pointer.rank, cell)) {
                pointer.walk.clear();
                sim.write(Command::from(swing).into());
                return None;
            }
            let (rules, player) = (play.library.game.rules(), *seats.get(pointer.rank)?);
            let path = path(rules, &board.picture(), player, cell)?;
            Some(Aim { cell, path })
        });
}

fn click(
    mut pointer: ResMut<Pointer>,
    mut actions: MessageReader<Action>,
    mouse: Res<ButtonInput<MouseButton>>,
    board: SimBoard,
    mut sim: MessageWriter<SimCommand>,
) {
    if actions.read().count() > 0 {
        pointer.walk.clear();
    }
    if std::mem::take(&mut pointer.is_chosen)
        && let Some(aim) = pointer.aim.clone()
    {
        let start = pointer.position(&board);
        let cells = start
            .into_iter()
            .chain(aim.path.iter().map(|&(_, cell)| cell));
        pointer.walk = cells.zip(aim.path.iter().map(|&(dir, _)| dir)).collect();
    } else if mouse.just_pressed(MouseButton::Right) && board.catalog().takes(Input::Grab) {
        pointer.walk.clear();
        sim.write(Command::from(Inputs::for_player(pointer.rank as u16, Input::Grab)).into());
    }
}

/// Takes one step at a time, and stops if the player is not where the last should have led.
fn walk(
    mut pointer: ResMut<Pointer>,
    playback: Res<Playback>,
    board: SimBoard,
    mut sim: MessageWriter<SimCommand>,
) {
    if pointer.walk.is_empty() || playback.backlog() > 0 {
        return;
    }
    let at = pointer.position(&board);
    match pointer
        .walk
        .pop_front()
        .filter(|&(cell, _)| Some(cell) == at)
    {
        Some((_, dir)) => {
            let inputs = Inputs::for_player(pointer.rank as u16, Input::Move(dir));
            sim.write(Command::from(inputs).into());
        }
        None => pointer.walk.clear(),
    }
}

fn reset(mut pointer: ResMut<Pointer>) {
    *pointer = Pointer::default();
}

fn show(mut commands: Commands, layer: Layer<AimMarks>, pointer: Res<Pointer>, skin: Res<Skin>) {
    let all = pointer.aim.iter().flat_map(|Aim { cell, path }| {
        let dots = path
            .iter()
            .map(|&(_, at)| marks::tile(Tile::Dot, palette::EDGE, at, UNDER));
        dots.chain([marks::tile(Tile::Frame, palette::TEXT, *cell, OVER)])
    });
    marks::show(&mut commands, layer, &skin, all.collect());
}
