//! Playing by mouse: click to walk, and right-click to grab.

#[cfg(test)]
mod tests;

use std::collections::{HashMap, VecDeque};

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use muscleman_core::{Command, Id, Input, Inputs, Picture, Pos, Tags, Thing};
use muscleman_movement::{Search, SquareLayout};
use muscleman_presenter::{KeyboardSystems, Playback, Skin, Tile, cell_at, cell_center};
use muscleman_sim::{SimBatch, SimBoard, SimCommand};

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

/// The cell under the mouse, and the way there.
#[derive(Clone, PartialEq)]
struct Aim {
    cell: Pos,
    path: Vec<Pos>,
}

/// The cells that `player` steps through to reach `goal`, with any piece in hand and pushing
/// nothing. The way to a piece ends beside it; from there, it is one step into it.
fn path(board: &Picture, player: &Thing, goal: Pos) -> Option<Vec<Pos>> {
    let bounds = board.bounds.filter(|bounds| bounds.contains(goal))?;
    if player.pos.dir_to(goal).is_some() {
        return Some(vec![goal]);
    }
    let ours = |id: Id| id == player.id || Some(id) == player.holding;
    let mut cells = HashMap::<Pos, Tags>::new();
    for thing in board.things.iter().filter(|thing| !ours(thing.id)) {
        thing
            .cells()
            .for_each(|cell| *cells.entry(cell).or_default() |= thing.tags);
    }
    let tags = |cell: Pos| {
        if bounds.contains(cell) {
            cells.get(&cell).copied().unwrap_or_default()
        } else {
            Tags::SOLID_WALL
        }
    };
    let arm = player
        .holding
        .and_then(|id| board.thing(id))
        .map(|piece| piece.pos - player.pos);
    let blocked = |&[x, y]: &[i32; 2]| {
        let (here, held) = (
            tags(Pos::new(x, y)),
            arm.map(|arm| tags(Pos::new(x, y) + arm)),
        );
        !here.has_footing()
            || here.is_occupant()
            || held.is_some_and(|it| it.is_occupant() || it.intersects(Tags::SOLID_WALL))
    };

    let layout = SquareLayout::new(bounds.width.into(), bounds.height.into()).ok()?;
    let search = Search::new(&layout, [player.pos.x, player.pos.y]).blocked(blocked);
    let found = if tags(goal).contains(Tags::PUSHABLE) {
        search.nearest(|&[x, y]| Pos::new(x, y).dir_to(goal).is_some())
    } else {
        search.path_to(&[goal.x, goal.y])
    };
    Some(
        found
            .ok()?
            .cells
            .into_iter()
            .map(|[x, y]| Pos::new(x, y))
            .collect(),
    )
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
        let picture = board.picture();
        let players: Vec<_> = picture.tagged(Tags::PLAYER).collect();
        let pointed_at = players.iter().position(|player| player.pos == cell);
        let chosen = pointed_at.filter(|_| pressed);
        pointer.rank = chosen.unwrap_or(pointer.rank) % players.len().max(1);
        let path = match pointed_at {
            Some(_) => Vec::new(),
            None => path(&picture, players.get(pointer.rank)?, cell)?,
        };
        (!picture.won).then_some(Aim { cell, path })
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
        let start = board
            .picture()
            .tagged(Tags::PLAYER)
            .nth(pointer.rank)
            .map(|it| it.pos);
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
    let player = playback.picture().tagged(Tags::PLAYER).nth(pointer.rank);
    let at = player
        .and_then(|player| board.thing(player.id))
        .map(|player| player.pos);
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
