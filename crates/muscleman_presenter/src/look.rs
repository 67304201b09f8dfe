//! Which tiles a thing is drawn with.

mod actor;
pub(crate) mod declared;
mod joins;

use muscleman_assets::{Tile, theme::Situation};
use muscleman_core::{Dir, Kind, Name, Pos, Size, Tags, Thing};

use self::joins::Joins;
use crate::{
    Playback,
    art::{Art, channel_color},
    cell_at, cell_center,
    math::*,
    motion::Pose,
    part::{LAYER, Part},
    space::CELL,
};

/// The depth of the floor. All else on the board is in front of it.
pub(crate) const FLOOR_DEPTH: f32 = 0.0;
/// The depth of the shadows of walls, which fall on water too.
pub(crate) const SHADE_DEPTH: f32 = 1.5;
/// The depth of the top row of pieces and actors, which are in front of all terrain.
const OCCUPANT_DEPTH: f32 = 10.0;
/// Rows beyond this one share its depth, so that no piece comes in front of the insets.
const LAST_ROW: f32 = 2000.0;
/// The depth between one row of pieces and actors and the next.
const ROW: f32 = 0.01;

/// The symbols of channels. The ring comes last, as on a plate it looks somewhat like a goal.
const SYMBOLS: [Tile; 8] = [
    Tile::SymbolTriangle,
    Tile::SymbolCross,
    Tile::SymbolDiamond,
    Tile::SymbolSquare,
    Tile::SymbolBars,
    Tile::SymbolMoon,
    Tile::SymbolSaltire,
    Tile::SymbolRing,
];

/// How a thing is drawn at one moment.
pub(crate) struct Appearance<'a> {
    pub thing: &'a Thing,
    pub pose: Pose,
    playback: &'a Playback,
}

impl<'a> Appearance<'a> {
    pub fn new(thing: &'a Thing, playback: &'a Playback) -> Self {
        Self {
            thing,
            pose: playback.pose(thing),
            playback,
        }
    }

    pub fn transform(&self) -> Transform {
        Transform::from_translation(self.pose.at.extend(self.depth()))
            .with_scale(Vec2::splat(self.pose.scale).extend(1.0))
    }

    pub fn depth(&self) -> f32 {
        let tags = self.thing.tags;
        if tags.is_occupant() {
            let row = (cell_center(self.playback.survey.corner).y - self.pose.at.y) / CELL;
            let foremost = if tags.is_actor() { 0.5 } else { 0.0 };
            return OCCUPANT_DEPTH + (row + foremost).clamp(-1.0, LAST_ROW) * ROW;
        }
        let layers = [
            Tags::WATER,
            Tags::WALKABLE,
            Tags::CONVEYOR,
            Tags::EXIT,
            Tags::PLATE,
            Tags::GOAL,
            Tags::DOOR,
            Tags::BLOCKS_MOVEMENT,
        ];
        let layer = layers.iter().rposition(|&layer| tags.contains(layer));
        layer.map_or_else(|| self.depth_of_plain_floor(), |layer| 1.0 + layer as f32)
    }

    /// The depth of terrain with no standard tag. A layered or stackable kind stands on the floor,
    /// and so is in front of shadows and fixtures.
    fn depth_of_plain_floor(&self) -> f32 {
        let (game, kind) = (&self.playback.picture().catalog, self.thing.kind);
        let lower =
            (game.kinds.iter()).filter(|own| game.height_of(own.kind) < game.height_of(kind));
        let share = lower.count() as f32 / game.kinds.len().max(1) as f32;
        match self.stands() {
            true => 8.1 + 0.7 * share,
            false => 1.2 + 0.25 * share,
        }
    }

    /// Whether the thing's kind is declared in a layer, or as stackable.
    pub fn stands(&self) -> bool {
        let own = self.playback.picture().catalog.kind(self.thing.kind);
        own.is_some_and(|own| own.layer.is_some() || own.is_stackable)
    }

    /// The thing's sprites, placed relative to its [`transform`](Self::transform).
    pub fn sprites<A: Art>(&self, art: &A) -> Vec<(A::Sprite, Transform)> {
        if let Some(sprite) = self.own_sprite(art) {
            let size = self.thing.size;
            let last = Pos::new(i32::from(size.width) - 1, i32::from(size.height) - 1);
            let middle = cell_center(last) / 2.0 + self.shift();
            return vec![(sprite, Transform::from_translation(middle.extend(0.0)))];
        }
        if let Some(sprites) = self.declared(art) {
            return sprites;
        }
        // Only the few parts that share a cell need depths of their own.
        let layers = (0..16u8).map(|layer| f32::from(layer) * LAYER);
        let depths = layers.chain(std::iter::repeat(16.0 * LAYER));
        (self.parts().into_iter().zip(depths))
            .flat_map(|(part, depth)| part.nearer(depth).sprites(art))
            .collect()
    }

    /// The game's own sprite for the thing, if `art` has one in place of the built-in tiles.
    pub fn own_sprite<A: Art>(&self, art: &A) -> Option<A::Sprite> {
        let (picture, survey, at) = (
            self.playback.picture(),
            &self.playback.survey,
            self.thing.pos,
        );
        let size = Vec2::new(self.thing.size.width.into(), self.thing.size.height.into()) * CELL;
        art.own(self.thing, size, || Situation {
            frame: self.playback.frame,
            is_moving: self.pose.moving || self.settled_cell().is_none(),
            is_on_goal: self
                .settled_cell()
                .is_some_and(|cell| survey.goals.contains(&cell)),
            is_won: picture.won,
            is_lost: picture.lost.is_some(),
            walls: [Dir::Up, Dir::Right, Dir::Down, Dir::Left]
                .map(|side| survey.walls.contains(&(at + side))),
        })
    }

    /// The look that the thing's game has declared, with the tick of a goal that it hides.
    fn declared<A: Art>(&self, art: &A) -> Option<Vec<(A::Sprite, Transform)>> {
        let look = self.playback.picture().catalog.look(self.thing)?;
        let is_shown = self.thing.is_open() != Some(true);
        let is_merged = |side: &Dir| self.playback.survey.seams.contains(&(self.thing.id, *side));
        let (merged, middle) = (
            Vec::from_iter(Dir::ALL.into_iter().filter(is_merged)),
            self.shift().extend(0.0),
        );
        let mut sprites = declared::pixel_sprites(art, &look, &merged, middle);
        sprites.extend(
            self.thing
                .joined_sides()
                .map(|side| declared::join_sprite(art, side, middle)),
        );
        sprites.retain(|_| is_shown);
        let badges = self
            .badges()
            .into_iter()
            .filter(|_| self.thing.tags.contains(Tags::PUSHABLE));
        sprites.extend(badges.flat_map(|badge| badge.nearer(2.0 * LAYER).sprites(art)));
        Some(sprites)
    }

    /// The built-in tiles of the thing, from back to front.
    pub fn parts(&self) -> Vec<Part> {
        let (thing, survey) = (self.thing, &self.playback.survey);
        let plain = |tile| vec![Part::new(tile)];
        match thing.kind {
            Kind::Player => self.player(),
            Kind::Patrol => self.patrol(),
            Kind::Wall => Joins::WALL.cell(|at| survey.walls.contains(&(thing.pos + at))),
            Kind::Water => self.water(),
            Kind::WeakWall => plain(Tile::Rubble),
            Kind::Bridge if survey.water.contains(&thing.pos) => plain(Tile::Bridge),
            Kind::Bridge => [self.water(), plain(Tile::Bridge)].concat(),
            Kind::Goal => plain(Tile::Goal),
            Kind::Exit => plain(Tile::Exit),
            Kind::LockedDoor => plain(Tile::LockedDoor),
            Kind::Plate if thing.tags.contains(Tags::PRESSED) => {
                self.in_channel_color(Tile::PlatePressed).into()
            }
            Kind::Plate => self.in_channel_color(Tile::Plate).into(),
            Kind::Door => self.door(Tile::Door),
            Kind::LatchDoor => self.door(Tile::LatchDoor),
            Kind::Conveyor => {
                let tile = if self.pose.moving {
                    Tile::ConveyorMoved
                } else {
                    Tile::Conveyor
                };
                vec![Part::new(tile).turned(heading(thing.facing.unwrap_or(Dir::Down)).to_angle())]
            }
            Kind::Box => self.piece(Part::new(Tile::Box)),
            Kind::HeavyBox => self.piece(Part::new(Tile::HeavyBox)),
            Kind::Hammer => self.piece(Part::new(Tile::Hammer)),
            Kind::KeyHalf => self.piece(Part::new(Tile::KeyHalf)),
            Kind::Key => self.piece(Part::new(Tile::Key)),
            Kind::Nut => self.piece(Part::new(Tile::Nut)),
            Kind::BigCrate => self.big_crate(),
            _ => self.custom(),
        }
    }

    /// How far the thing is drawn from its place: lifted, and drawn in by whoever holds it.
    pub fn shift(&self) -> Vec2 {
        let pull = self.holder().map(|holder| {
            let toward = (self.playback.pose(holder).at - self.pose.at).normalize_or_zero();
            toward + Vec2::Y * 2.0
        });
        pull.unwrap_or_default() + Vec2::Y * self.pose.lift
    }

    fn holder(&self) -> Option<&'a Thing> {
        let players = self.playback.survey.players.iter();
        (players.filter_map(|&id| self.playback.picture().thing(id)))
            .find(|player| player.holding == Some(self.thing.id))
    }

    /// The cell that the thing is in, unless it is between two.
    fn settled_cell(&self) -> Option<Pos> {
        let cell = cell_at(self.pose.at);
        (cell_center(cell).distance(self.pose.at) < CELL / 4.0).then_some(cell)
    }

    fn piece(&self, body: Part) -> Vec<Part> {
        let (survey, cell) = (&self.playback.survey, self.settled_cell());
        let afloat = cell
            .is_some_and(|at| survey.water.contains(&at) && !survey.bridges.contains(&at))
            && self.holder().is_none();
        let sunk = self.pose.sunk.max(if afloat { 3.0 / CELL } else { 0.0 });
        let sign = self.thing.contains.and_then(|inside| match inside {
            Kind::HeavyBox => Some(Tile::HasHeavyBox),
            Kind::Hammer => Some(Tile::HasHammer),
            Kind::KeyHalf => Some(Tile::HasKeyHalf),
            Kind::Key => Some(Tile::HasKey),
            _ => None,
        });

        let shift = self.shift() + Vec2::Y * if afloat { 2.0 } else { 0.0 };
        let mut parts = Vec::from_iter((!afloat).then(|| Part::new(Tile::Shadow)));
        let layers = [body].into_iter().chain(sign.map(Part::new));
        parts.extend(layers.map(|part| part.sunk(sunk).shifted(shift)));
        parts.extend(self.badges());
        parts
    }

    fn big_crate(&self) -> Vec<Part> {
        let size = self.thing.size;
        let cells = size.cells(Pos::default()).flat_map(|cell| {
            let parts = Joins::CRATE.cell(|at| size.contains(cell + at));
            parts
                .into_iter()
                .map(move |part| part.shifted(cell_center(cell)))
        });
        cells
            .chain(self.badges().into_iter().map(|badge| badge.nearer(LAYER)))
            .collect()
    }

    /// The badges that show what the thing covers: a tick for each goal, and the symbol of each
    /// plate.
    fn badges(&self) -> Vec<Part> {
        let (survey, mut badges) = (&self.playback.survey, Vec::new());
        let Some(anchor) = self.settled_cell() else {
            return badges;
        };
        for cell in self.thing.size.cells(Pos::default()) {
            let place = cell_center(cell) + self.shift();
            if survey.goals.contains(&(anchor + cell)) {
                badges.push(Part::new(Tile::Tick).shifted(place));
            }
            if let Some(channel) = survey.plates.get(&(anchor + cell)) {
                let (symbol, color) = self.sign_of(channel.as_ref());
                badges.push(
                    Part::new(symbol)
                        .dyed(color)
                        .shifted(place + Vec2::splat(-4.0)),
                );
            }
        }
        badges
    }

    /// The symbol and the colour of a channel.
    fn sign_of(&self, channel: Option<&Name>) -> (Tile, Color) {
        let mut channels = self.playback.survey.channels.iter();
        let index = channels.position(|name| Some(name) == channel);
        (
            SYMBOLS[index.unwrap_or(0) % SYMBOLS.len()],
            index.map_or(Color::WHITE, channel_color),
        )
    }

    /// A tile in the colour of the thing's channel, and the channel's symbol.
    fn in_channel_color(&self, tile: Tile) -> [Part; 2] {
        let (symbol, color) = self.sign_of(self.thing.channel.as_ref());
        [tile, symbol].map(|tile| Part::new(tile).dyed(color))
    }

    /// The thing's cell as water. Water runs on under a bridge, even one that its level has put on
    /// dry land.
    fn water(&self) -> Vec<Part> {
        let survey = &self.playback.survey;
        let is_wet = |cell| survey.water.contains(&cell) || survey.bridges.contains(&cell);
        Joins::WATER.cell(|at| is_wet(self.thing.pos + at))
    }

    fn door(&self, leaf: Tile) -> Vec<Part> {
        let mut parts = Vec::from(self.in_channel_color(Tile::DoorSill));
        if self.pose.sunk < 1.0 {
            parts.extend(
                self.in_channel_color(leaf)
                    .map(|part| part.sunk(self.pose.sunk)),
            );
        }
        parts
    }

    /// A question mark, shaped by how the thing behaves and coloured by its name.
    fn custom(&self) -> Vec<Part> {
        let tags = self.thing.tags;
        let tile = match () {
            () if tags.is_occupant() => Tile::CustomPiece,
            () if tags.contains(Tags::BLOCKS_MOVEMENT) => Tile::CustomWall,
            () => Tile::CustomFloor,
        };
        let color = channel_color(self.thing.kind.name().bytes().map(usize::from).sum());
        let part = Part::new(tile).dyed(color);
        if tags.is_occupant() && self.thing.size == Size::ONE {
            return self.piece(part);
        }
        let cells = self.thing.size.cells(Pos::default());
        cells.map(|cell| part.shifted(cell_center(cell))).collect()
    }
}

/// A direction as a vector of length 1 in the world.
fn heading(dir: Dir) -> Vec2 {
    cell_center(dir.offset()) / CELL
}
