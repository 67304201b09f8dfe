//! What is going to happen: where patrols walk, and what each swing would do, as the rules play it.

use bevy::prelude::*;
use muscleman_core::{Cause, Event, Input, Inputs, Picture, StandardRules, Tags, Turn};
use muscleman_play::Play;
use muscleman_presenter::{Playback, Skin, Tile, cell_center};
use muscleman_sim::{Sim, SimBatch};

use crate::{
    board::is_playing,
    frame::{Phase, Screen},
    ui::{
        marks::{self, Layer, Mark, OVER},
        palette,
    },
};

/// On a board with more things than this, trying the swings would hold up each step.
const MOST_THINGS: usize = 3000;
/// Only this many players have their swings tried, as each costs two loads of the board.
const MOST_HOLDERS: usize = 4;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn(marks::layer(MovePreview::default()));
    app.add_systems(Update, is_playing.pipe(show).in_set(Phase::Show));
}

#[derive(Component, Default)]
struct MovePreview {
    routes: Vec<Mark>,
    /// The marks for swings, or `None` while they are out of date.
    swings: Option<Vec<Mark>>,
    was_playing: bool,
}

fn show(
    In(is_playing): In<bool>,
    mut commands: Commands,
    (layer, mut known): (Layer<MovePreview>, Single<&mut MovePreview>),
    mut scratch: Local<Option<Sim>>,
    mut batches: MessageReader<SimBatch>,
    (play, playback, skin, screen): (Res<Play>, Res<Playback>, Res<Skin>, Res<State<Screen>>),
) {
    if batches.read().count() > 0 || screen.is_changed() || known.was_playing != is_playing {
        (known.swings, known.was_playing) = (None, is_playing);
    }
    if !is_playing && *screen != Screen::Play {
        known.routes.clear();
    } else if known.swings.is_none() && !playback.is_busy() {
        let sim = scratch.get_or_insert_with(|| play.library.game.sim());
        known.routes = marks::routes(playback.picture());
        known.swings = Some(if is_playing {
            swings(sim, playback.picture())
        } else {
            Vec::new()
        });
    }
    let all = known.routes.iter().chain(known.swings.iter().flatten());
    marks::show(&mut commands, layer, &skin, all.cloned().collect());
}

fn swings(sim: &mut Sim, board: &Picture) -> Vec<Mark> {
    let is_wanted = board.catalog.standard.contains(StandardRules::SWING)
        && board.things.len() <= MOST_THINGS
        && !board.won
        && board.lost.is_none();
    let holders = (0..)
        .zip(board.tagged(Tags::PLAYER))
        .filter(|(_, player)| is_wanted && player.holding.is_some());
    let mut all = Vec::new();
    for (rank, player) in holders.take(MOST_HOLDERS) {
        for (turn, sign, color) in [
            (Turn::Left, "↺", palette::SWING[0]),
            (Turn::Right, "↻", palette::SWING[1]),
        ] {
            let swing = Inputs::for_player(rank, Input::Swing(turn));
            let Ok(batch) = sim
                .load_picture(board)
                .map(drop)
                .and_then(|()| sim.step(swing))
            else {
                continue;
            };
            let transforms = batch
                .iter()
                .any(|event| matches!(event, Event::Opened { .. } | Event::Combined { .. }));
            for event in batch.iter() {
                match *event {
                    Event::Swung { to, .. } => {
                        all.extend(marks::frame(marks::cell(to).inflate(-1.0), color));
                        all.push(Mark::Letter(sign.into(), color, cell_center(to)));
                    }
                    Event::SwingBlocked { to, .. } => {
                        let (sign, color) = if transforms {
                            (sign, color)
                        } else {
                            ("×", palette::BAD.with_alpha(0.8))
                        };
                        all.push(Mark::Letter(sign.into(), color, cell_center(to)));
                    }
                    Event::Moved {
                        id,
                        from,
                        to,
                        cause: Cause::Swing | Cause::Custom,
                    } if Some(id) != player.holding => {
                        let way = cell_center(to - from).normalize_or_zero();
                        let pose = Transform::from_translation(
                            (cell_center(from) + way * 2.0).extend(OVER),
                        );
                        all.push(Mark::Tile(
                            Tile::Pointer,
                            color,
                            pose.with_rotation(Quat::from_rotation_z(way.to_angle())),
                        ));
                    }
                    Event::Opened { at, .. }
                    | Event::Combined { at, .. }
                    | Event::Unlocked { at, .. }
                    | Event::Sank { at, .. } => {
                        let pose =
                            Transform::from_translation((cell_center(at) + 4.0).extend(OVER + 1.0));
                        all.push(Mark::Tile(
                            Tile::Spark,
                            color,
                            pose.with_scale(Vec3::splat(0.5)),
                        ));
                    }
                    _ => {}
                }
            }
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use muscleman_level::Level;
    use muscleman_presenter::cell_at;

    use super::*;

    /// The signs and the tiles after the moves, each with its cell.
    fn previewed(rows: &[&str], moves: &str) -> String {
        let mut sim = Sim::new();
        sim.load(&Level::from_rows(rows, []).unwrap()).unwrap();
        sim.run(moves).unwrap();
        let words = swings(&mut Sim::new(), &sim.picture())
            .into_iter()
            .filter_map(|mark| match mark {
                Mark::Letter(sign, _, at) => Some(format!("{sign} {}", cell_at(at))),
                Mark::Tile(tile, _, pose) => {
                    Some(format!("{tile:?} {}", cell_at(pose.translation.xy())))
                }
                Mark::Patch(..) => None,
            });
        words.collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn swings_show_where_they_land_and_what_they_slide_or_crack() {
        assert_eq!(previewed(&["#T@    ", "  $=$  "], "l"), "");
        assert_eq!(
            previewed(&["#T@    ", "  $=$  "], "lg"),
            "Pointer (4, 1); Pointer (2, 1); ↺ (2, 1); × (2, -1)"
        );
        assert_eq!(
            previewed(&["    ", "#T@ ", "  $#"], "lg"),
            "↺ (2, 2); Spark (2, 2); ↻ (2, 0)"
        );
    }
}
