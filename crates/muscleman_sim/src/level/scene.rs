//! Boards built in code, for tests.

use muscleman_core::{Dir, Id, Item, Kind, Pos, Ruleset, Size};
use muscleman_level::Level;

use crate::{error::SimError, history::registry::Registry, level::setup::Setup};

/// Builds a board from ASCII, from named things at coordinates, or from both.
///
/// Things get their ids in reading order, whatever order they are added in. Mistakes are reported
/// when the scene is loaded. To change the board later, see [`Sim::edit`](crate::Sim::edit).
///
/// ```
/// use muscleman_sim::prelude::*;
///
/// let mut sim = SimScene::ascii("
///     #######
///     #@$1 A#
///     #######
/// ")
/// .legend('1', [Item::Plate("a".into())])
/// .legend('A', [Item::Door("a".into())])
/// .name("door", (5, 1))
/// .build()?;
///
/// sim.step(Dir::Right)?;
/// assert_eq!(sim.thing("door").and_then(|door| door.is_open()), Some(true));
/// # Ok::<(), SimError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "Scene")]
#[must_use]
pub struct SimScene {
    rows: Option<Vec<String>>,
    legend: Vec<(char, Vec<Item>)>,
    bounds: Option<Size>,
    rules: Ruleset,
    items: Vec<AddedItem>,
    cell_names: Vec<(String, Pos)>,
    grips: Vec<(String, String)>,
}

/// An item that is added to a scene at a cell, apart from its drawing.
#[derive(Clone, Debug)]
struct AddedItem {
    at: Pos,
    item: Item,
    name: Option<String>,
}

impl SimScene {
    /// An empty scene with no map, and so no edge.
    pub fn new() -> Self {
        Self::default()
    }

    /// A scene drawn in the glyphs of a level file, one line a row. Empty first and last lines and
    /// the indentation that all rows share are left out, so write leading floor as `-`.
    pub fn ascii(drawing: &str) -> Self {
        let drawing = drawing.trim_end().trim_start_matches(['\r', '\n']);
        let indent = |row: &str| row.len() - row.trim_start_matches(' ').len();
        let rows = drawing.lines();
        let shared = rows
            .clone()
            .filter(|row| !row.trim().is_empty())
            .map(indent)
            .min();
        let rows = rows.map(|row| {
            row.get(shared.unwrap_or(0)..)
                .unwrap_or_default()
                .to_owned()
        });
        Self {
            rows: Some(rows.collect()),
            ..Self::default()
        }
    }

    /// Says what a glyph of the drawing stands for.
    pub fn legend(mut self, glyph: char, items: impl IntoIterator<Item = impl Into<Item>>) -> Self {
        self.legend
            .push((glyph, items.into_iter().map(Into::into).collect()));
        self
    }

    /// Gives the scene a map of this size, in place of the drawing's.
    pub fn bounds(mut self, width: u16, height: u16) -> Self {
        self.bounds = Some(Size::new(width, height));
        self
    }

    /// Sets the [`Ruleset`], as a level file's `rules` does.
    pub fn ruleset(mut self, rules: Ruleset) -> Self {
        self.rules = rules;
        self
    }

    /// Adds a player called `"player"`.
    pub fn player(self, at: impl Into<Pos>, facing: Dir) -> Self {
        self.put("player", Item::PlayerFacing(facing), at)
    }

    /// Adds a thing with a name to find it by.
    pub fn put(mut self, name: &str, item: impl Into<Item>, at: impl Into<Pos>) -> Self {
        self.items.push(AddedItem {
            at: at.into(),
            item: item.into(),
            name: Some(name.to_owned()),
        });
        self
    }

    /// Adds a thing without a name in each of `cells`.
    pub fn fill(
        mut self,
        item: impl Into<Item>,
        cells: impl IntoIterator<Item = impl Into<Pos>>,
    ) -> Self {
        let item = item.into();
        self.items.extend(cells.into_iter().map(|at| AddedItem {
            at: at.into(),
            item: item.clone(),
            name: None,
        }));
        self
    }

    /// Names the piece or actor at `at` or, if there is none, the last thing there.
    pub fn name(mut self, name: &str, at: impl Into<Pos>) -> Self {
        self.cell_names.push((name.to_owned(), at.into()));
        self
    }

    /// Starts the named player holding the named piece.
    pub fn holding(mut self, player: &str, piece: &str) -> Self {
        self.grips.push((player.to_owned(), piece.to_owned()));
        self
    }

    pub(crate) fn setup(&self, registry: &Registry) -> Result<Setup, SimError> {
        let level = (self.rows.as_ref())
            .map(|rows| {
                registry
                    .reader()
                    .level_from_rows(rows, self.legend.iter().cloned())
            })
            .transpose()?
            .map(|level| level.with_ruleset(self.rules));
        let drawn = level
            .iter()
            .flat_map(Level::items)
            .map(|(at, item)| (at, item, None));
        let mut added: Vec<_> = self
            .items
            .iter()
            .map(|AddedItem { at, item, name }| (*at, item, name.as_deref()))
            .collect();
        added.sort_by_key(|&(_, item, _)| (is_occupant(&item.kind()), item.kind()));
        let mut items: Vec<_> = drawn.chain(added).collect();
        items.sort_by_key(|&(at, ..)| at);

        let bounds = self.bounds.or(level.as_ref().map(Level::size));
        let placed = items.iter().map(|&(at, item, _)| (at, item));
        let mut setup = Setup::from_items(registry, bounds, self.rules, placed)?;
        for ((.., name), id) in items.iter().zip(1..) {
            name.map_or(Ok(()), |name| add_name(&mut setup, name, Id(id)))?;
        }
        for (name, at) in &self.cell_names {
            let there = setup.picture.things.iter().filter(|thing| thing.pos == *at);
            let thing = there.max_by_key(|thing| thing.tags.is_occupant());
            let id = thing.ok_or_else(|| SimError::UnknownName(name.clone()))?.id;
            add_name(&mut setup, name, id)?;
        }
        for (player, piece) in &self.grips {
            let find = |name: &String| {
                setup
                    .names
                    .get(name)
                    .copied()
                    .ok_or_else(|| SimError::UnknownName(name.clone()))
            };
            let (player, piece) = (find(player)?, find(piece)?);
            setup.picture.things[player.index() - 1].holding = Some(piece);
        }

        // A save rebuilds the start from its level, so only a scene that is just that has one.
        let is_plain = self.items.is_empty() && self.grips.is_empty() && self.bounds.is_none();
        setup.level = level.filter(|_| is_plain).map(Into::into);
        Ok(setup)
    }
}

fn is_occupant(kind: &Kind) -> bool {
    kind.tags().is_occupant()
}

fn add_name(setup: &mut Setup, name: &str, id: Id) -> Result<(), SimError> {
    match setup.names.insert(name.to_owned(), id) {
        None => Ok(()),
        Some(_) => Err(SimError::RepeatedName(name.to_owned())),
    }
}
