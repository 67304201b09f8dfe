//! What the look of a thing depends on, other than the thing itself.

use bevy_platform::collections::{HashMap, HashSet};
use muscleman_core::{Dir, Id, Kind, Name, Picture, Pos, Size, Tags, Thing};

/// The parts of a board that seldom change.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Survey {
    /// The top left cell of the map. A board without a map is framed round what is on it.
    pub corner: Pos,
    pub size: Option<Size>,
    pub walls: HashSet<Pos>,
    pub water: HashSet<Pos>,
    pub bridges: HashSet<Pos>,
    pub goals: HashSet<Pos>,
    /// The channel of each plate, by its cell.
    pub plates: HashMap<Pos, Option<Name>>,
    /// The channels, in the order in which the map first mentions them.
    pub channels: Vec<Name>,
    /// The sides on which a thing touches another part of the same body.
    pub seams: HashSet<(Id, Dir)>,
    /// The players, in order of rank.
    pub players: Vec<Id>,
}

impl Survey {
    pub fn of(picture: &Picture) -> Self {
        let cells = |tags| picture.tagged(tags).flat_map(Thing::cells).collect();
        let walls = picture
            .things
            .iter()
            .filter(|thing| thing.kind == Kind::Wall);
        let mut seen = HashSet::new();
        let channels = picture
            .things
            .iter()
            .filter_map(|thing| thing.channel.clone());
        let (corner, size) = match picture.bounds {
            Some(size) => (Pos::default(), Some(size)),
            None => frame(picture).map_or((Pos::default(), None), |(at, size)| (at, Some(size))),
        };
        Self {
            corner,
            size,
            walls: walls.flat_map(Thing::cells).collect(),
            water: cells(Tags::WATER),
            bridges: cells(Tags::WALKABLE),
            goals: cells(Tags::GOAL),
            plates: picture
                .tagged(Tags::PLATE)
                .map(|plate| (plate.pos, plate.channel.clone()))
                .collect(),
            channels: channels.filter(|name| seen.insert(name.clone())).collect(),
            seams: seams(picture),
            players: picture.tagged(Tags::PLAYER).map(|thing| thing.id).collect(),
        }
    }

    pub fn contains(&self, cell: Pos) -> bool {
        self.size
            .is_some_and(|size| size.contains(cell - self.corner))
    }

    /// The cells that are drawn as floor. What lies outside the walls of a map is left empty.
    pub fn floor(&self, picture: &Picture) -> Vec<Pos> {
        let cells = self
            .size
            .into_iter()
            .flat_map(|size| size.cells(self.corner));
        let inside = self.flood(picture.cells_in_play());
        let on_edge = |&cell: &Pos| Dir::ALL.iter().any(|&dir| !self.contains(cell + dir));
        let mut outside = self.flood(
            cells
                .clone()
                .filter(|cell| on_edge(cell) && !self.walls.is_empty())
                .filter(|at| !inside.contains(at)),
        );
        for cell in picture.things.iter().flat_map(Thing::cells) {
            outside.remove(&cell);
        }
        (cells.filter(|cell| !self.walls.contains(cell) && !outside.contains(cell))).collect()
    }

    fn flood(&self, from: impl Iterator<Item = Pos>) -> HashSet<Pos> {
        let (mut open, mut reached): (Vec<_>, _) = (from.collect(), HashSet::new());
        while let Some(cell) = open.pop() {
            if self.contains(cell) && !self.walls.contains(&cell) && reached.insert(cell) {
                open.extend(Dir::ALL.map(|dir| cell + dir));
            }
        }
        reached
    }
}

fn seams(picture: &Picture) -> HashSet<(Id, Dir)> {
    let game = &picture.catalog;
    let part = |thing: &Thing| {
        let code = game.code(game.kind(thing.kind)?.body?, &thing.values)?;
        Some(((thing.pos, thing.kind, code), thing.id))
    };
    let parts: HashMap<_, _> = picture.things.iter().filter_map(part).collect();
    let mut seams = HashSet::new();
    for (&(at, kind, code), &id) in &parts {
        let sides = Dir::ALL
            .into_iter()
            .filter(|&side| parts.contains_key(&(at + side, kind, code)));
        seams.extend(sides.map(|side| (id, side)));
    }
    seams
}

/// The rectangle round all things with a cell to spare, cut to the size of the largest map.
fn frame(picture: &Picture) -> Option<(Pos, Size)> {
    let cells = || picture.things.iter().flat_map(Thing::cells);
    let span = |axis: fn(Pos) -> i32| {
        let (low, high) = (cells().map(axis).min()?, cells().map(axis).max()?);
        let length = high
            .abs_diff(low)
            .saturating_add(3)
            .min(Size::MAX.width.into());
        Some((low.saturating_sub(1), length as u16))
    };
    let ((x, width), (y, height)) = (span(|cell| cell.x)?, span(|cell| cell.y)?);
    Some((Pos::new(x, y), Size::new(width, height)))
}
