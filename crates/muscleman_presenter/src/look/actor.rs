//! The tiles of players and patrols.

use muscleman_assets::Tile;
use muscleman_core::Dir;

use super::{Appearance, ROW, heading};
use crate::{
    math::*,
    part::{LAYER, Part},
    player_color,
};

/// How far a body's tile is drawn above that of its legs.
const WAIST: Vec2 = Vec2::new(0.0, 3.0);

const NUMBERS: [Tile; 8] = [
    Tile::Number1,
    Tile::Number2,
    Tile::Number3,
    Tile::Number4,
    Tile::Number5,
    Tile::Number6,
    Tile::Number7,
    Tile::Number8,
];

impl Appearance<'_> {
    pub(super) fn player(&self) -> Vec<Part> {
        let (picture, players) = (self.playback.picture(), &self.playback.survey.players);
        let rank = players
            .iter()
            .position(|&id| id == self.thing.id)
            .unwrap_or(0);
        let facing = if picture.won {
            Dir::Down
        } else {
            self.facing()
        };
        let held = self.thing.holding.and_then(|id| picture.thing(id));
        let reach = match held {
            Some(piece) => (self.playback.pose(piece).at - self.pose.at).try_normalize(),
            None => self.pose.pushing.then(|| heading(facing)),
        };

        let body = match reach {
            Some(_) => view(facing, [Tile::HolderDown, Tile::HolderUp, Tile::HolderSide]),
            None if picture.won => Part::new(Tile::PlayerCheer),
            None => view(facing, [Tile::PlayerDown, Tile::PlayerUp, Tile::PlayerSide]),
        };
        let mut legs = match self.pose.moving {
            true => view(facing, [Tile::LegsStep, Tile::LegsStep, Tile::LegsSideStep]),
            false => view(facing, [Tile::Legs, Tile::Legs, Tile::LegsSide]),
        };
        if legs.tile == Tile::LegsStep {
            legs.flip.x = self.thing.pos.y % 2 == 0;
        }
        let badge = NUMBERS.get(rank).filter(|_| players.len() > 1);
        let badge = badge.map(|&tile| {
            Part::new(tile)
                .shifted(Vec2::new(-2.0, 4.0))
                .nearer(3.0 * ROW)
        });

        let figure = [legs, body.shifted(WAIST)].into_iter().chain(badge);
        let figure = figure.map(|part| part.dyed(player_color(rank)));
        let figure = figure.chain(reach.into_iter().flat_map(arms));
        let mut parts = vec![Part::new(Tile::Shadow)];
        parts.extend(figure.map(|part| part.shifted(self.shift())));
        parts
    }

    pub(super) fn patrol(&self) -> Vec<Part> {
        let body = view(
            self.facing(),
            [Tile::PatrolDown, Tile::PatrolUp, Tile::PatrolSide],
        );
        let route = self.thing.route.as_ref();
        let next = route.and_then(|route| *route.moves().get(self.thing.route_step as usize)?);
        let pointer = next.map(heading).map(|way| {
            let pointer = Part::new(Tile::Pointer).dyed(player_color(0));
            pointer
                .turned(way.to_angle())
                .shifted(way * 4.0)
                .nearer(2.0 * ROW)
        });
        let parts = [Part::new(Tile::Shadow), body.shifted(self.shift())];
        parts.into_iter().chain(pointer).collect()
    }

    fn facing(&self) -> Dir {
        self.thing.facing.unwrap_or(Dir::Down)
    }
}

/// The one of three tiles that shows an actor who faces that way.
fn view(facing: Dir, [front, back, side]: [Tile; 3]) -> Part {
    match facing {
        Dir::Down => Part::new(front),
        Dir::Up => Part::new(back),
        Dir::Left | Dir::Right => Part::new(side).mirrored(facing == Dir::Left, false),
    }
}

/// Both arms, reaching that way. They are far apart from the front or behind, and close from the
/// side, where the far one passes behind the body and the piece.
fn arms(way: Vec2) -> [Part; 2] {
    let apart = 1.0.lerp(5.5, way.y.abs());
    let along = 5.0.lerp(if way.y > 0.0 { 9.0 } else { 5.0 }, way.y.abs());
    [1.0, -1.0].map(|side: f32| {
        let across = way.perp() * side;
        let depth = match (way.y > 0.7, across.y > 0.7) {
            (true, _) => -6.0 * LAYER,
            (_, true) => -0.7 * ROW,
            _ => 1.5 * ROW,
        };
        let mirrored = if way.y.abs() > 0.7 {
            side < 0.0
        } else {
            way.x < 0.0
        };
        Part::new(Tile::Arm)
            .turned(way.to_angle())
            .mirrored(false, mirrored)
            .shifted((way * along + across * apart).round())
            .nearer(depth)
    })
}
