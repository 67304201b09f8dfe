//! Playing by mouse: click to walk, and right-click to grab.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use muscleman_core::{Command, Id, Input, Inputs, Pos, Tags};
use muscleman_movement::{Search, SquareLayout};
use muscleman_presenter::{KeyboardSystems, Playback, Skin, Tile, cell_at, cell_center};
use muscleman_sim::{Board, SimBatch, SimBoard, SimCommand};

use super::is_playing;
use crate::{
    Phase,
    action::Action,
    ui::{View, palette},
};

/// Over the floor and all that lies on it, and under pieces.
const DEPTH: f32 = 9.0;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn((
        View::<Option<Aim>>::new(),
        Transform::default(),
        Visibility::default(),
    ));
    let by_mouse = (aim, click, walk).chain().run_if(is_playing);
    app.init_resource::<Pointer>()
        .add_systems(
            Update,
            (by_mouse, rest.run_if(not(is_playing)))
                .after(Phase::Act)
                .before(KeyboardSystems),
        )
        .add_systems(Update, show.in_set(Phase::Show));
}

#[derive(Resource, Default)]
struct Pointer {
    /// The rank of the player who follows the mouse.
    rank: usize,
    /// Whether the mouse has been used since the last key.
    in_use: bool,
    aim: Option<Aim>,
    /// The cell that the player should be in, and then those still to be walked.
    walk: VecDeque<Pos>,
}

impl Pointer {
    fn position(&self, board: &SimBoard) -> Option<Pos> {
        board.position(*board.players().get(self.rank)?)
    }
}

/// The cell under the mouse, and the way there.
#[derive(Clone, PartialEq)]
struct Aim {
    cell: Pos,
    path: Vec<Pos>,
}

/// The cells that `player` steps through to reach `goal`, with any piece in hand and pushing
/// nothing. The way to a piece ends beside it; from there, it is one step into it.
fn path(board: &impl Board, player: Id, goal: Pos) -> Option<Vec<Pos>> {
    let bounds = board.bounds().filter(|bounds| bounds.contains(goal))?;
    let (start, held) = (board.position(player)?, board.holding(player));
    if start.dir_to(goal).is_some() {
        return Some(vec![goal]);
    }
    let other = |cell| {
        board
            .occupant(cell)
            .filter(|&id| id != player && Some(id) != held)
    };
    let arm = held.and_then(|id| Some(board.position(id)? - start));
    let snags = |cell| other(cell).is_some() || board.terrain(cell).intersects(Tags::SOLID_WALL);
    let blocked = |&[x, y]: &[i32; 2]| {
        let cell = Pos::new(x, y);
        !board.terrain(cell).has_footing() || snags(cell) || arm.is_some_and(|it| snags(cell + it))
    };

    let layout = SquareLayout::new(bounds.width.into(), bounds.height.into()).ok()?;
    let search = Search::new(&layout, [start.x, start.y]).blocked(blocked);
    let found = if other(goal).is_some_and(|id| board.tags(id).contains(Tags::PUSHABLE)) {
        search.nearest(|&[x, y]| Pos::new(x, y).dir_to(goal).is_some())
    } else {
        search.path_to(&[goal.x, goal.y])
    };
    let cells = found.ok()?.cells.into_iter();
    Some(cells.map(|[x, y]| Pos::new(x, y)).collect())
}

fn aim(
    mut pointer: ResMut<Pointer>,
    (mut moves, mut keys, mut batches): (
        MessageReader<CursorMoved>,
        MessageReader<KeyboardInput>,
        MessageReader<SimBatch>,
    ),
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    widgets: Query<&Interaction>,
    board: SimBoard,
) {
    let pressed = mouse.get_just_pressed().len() > 0;
    pointer.in_use |= moves.read().count() > 0 || pressed;
    if keys.read().filter(|key| key.state.is_pressed()).count() > 0 {
        pointer.in_use = false;
        pointer.walk.clear();
    }
    let on_board = pointer.in_use && widgets.iter().all(|it| *it == Interaction::None);
    let point = window.cursor_position().filter(|_| on_board);
    let cell = point
        .and_then(|point| camera.0.viewport_to_world_2d(camera.1, point).ok())
        .map(cell_at);
    if batches.read().count() == 0 && !pressed && cell == pointer.aim.as_ref().map(|aim| aim.cell) {
        return;
    }
    pointer.aim = cell.and_then(|cell| {
        let (players, there) = (board.players(), board.occupant(cell));
        let pointed_at = players.iter().position(|&player| Some(player) == there);
        let chosen = pointed_at.filter(|_| pressed);
        pointer.rank = chosen.unwrap_or(pointer.rank) % players.len().max(1);
        let path = match pointed_at {
            Some(_) => Vec::new(),
            None => path(&board, *players.get(pointer.rank)?, cell)?,
        };
        (!board.is_won()).then_some(Aim { cell, path })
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
    if let Some(aim) = pointer.aim.clone()
        && mouse.just_pressed(MouseButton::Left)
    {
        let start = pointer.position(&board);
        pointer.walk = start.into_iter().chain(aim.path).collect();
    } else if mouse.just_pressed(MouseButton::Right) {
        pointer.walk.clear();
        sim.write(Command::from(Inputs::for_player(pointer.rank as u16, Input::Grab)).into());
    }
}

/// Takes one step at a time, and stops if a door or a patrol has got in the way.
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
    let expected = pointer.walk.pop_front().filter(|&cell| Some(cell) == at);
    match expected
        .zip(pointer.walk.front())
        .and_then(|(from, &to)| from.dir_to(to))
    {
        Some(dir) => {
            let inputs = Inputs::for_player(pointer.rank as u16, Input::Move(dir));
            sim.write(Command::from(inputs).into());
        }
        None => pointer.walk.clear(),
    }
}

fn rest(mut pointer: ResMut<Pointer>) {
    *pointer = Pointer::default();
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Option<Aim>>)>,
    pointer: Res<Pointer>,
    skin: Res<Skin>,
) {
    let (entity, mut view) = node.into_inner();
    view.show(
        commands.entity(entity),
        pointer.aim.clone(),
        |parent, aim| {
            let Some(Aim { cell, path }) = aim else {
                return;
            };
            let at = |cell, depth| Transform::from_translation(cell_center(cell).extend(depth));

            parent.spawn((skin.sprite(Tile::Frame), at(*cell, 40.0)));
            parent.spawn((skin.dye(Tile::Frame, palette::TEXT), at(*cell, 40.1)));
            for &step in path {
                parent.spawn((skin.dye(Tile::Dot, palette::EDGE), at(step, DEPTH)));
            }
        },
    );
}
