//! Resolving a round in which things of several layers move. It is still one call of the resolver,
//! over cells that have a layer as a third coordinate, so an action that moves things in two layers
//! is all or nothing.

use muscleman_core::{Id, Layer, Pos};
use muscleman_movement::{Cell, Footprint, FootprintError, KeyedResolver, Mover, Rect, Stop};

use crate::{
    board::Board,
    error::RuleError,
    queries::{in_layer, layer_of},
    room::THINGS_IN_A_CELL,
};

/// A cell in one of a round's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct LayerCell {
    cell: Cell,
    layer: u32,
}

#[derive(Clone, Copy, Debug)]
struct InLayer(Rect);

impl Footprint<LayerCell> for InLayer {
    fn cover(
        &self,
        &anchor: &LayerCell,
        places: &mut Vec<LayerCell>,
    ) -> Result<(), FootprintError> {
        if self.is_one_cell() {
            places.push(anchor);
        } else {
            let mut cells = Vec::new();
            self.0.cover(&anchor.cell, &mut cells)?;
            places.extend(cells.into_iter().map(|cell| LayerCell { cell, ..anchor }));
        }
        Ok(())
    }

    fn is_one_cell(&self) -> bool {
        self.0 == Rect::ONE
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct LayeredResolver {
    resolver: KeyedResolver<LayerCell>,
    /// The layers in which something moves. Each stackable thing has one to itself.
    layers: Vec<Option<Layer>>,
    movers: Vec<Mover<Id, LayerCell, InLayer>>,
    stops: Vec<(usize, Stop)>,
}

impl LayeredResolver {
    /// Gives the place and the cause of each mover that is stopped. `stays` says whether a mover
    /// finds another thing still there.
    pub fn resolve(
        &mut self,
        board: &impl Board,
        movers: &[Mover<Id>],
        stays: impl Fn(Id, Id) -> bool + Copy,
    ) -> Result<&[(usize, Stop)], RuleError> {
        self.layers.clear();
        self.movers.clear();
        for mover in movers {
            let layer = self.number(layer_of(board, mover.id));
            let [from, to] = [mover.from, mover.to].map(|cell| LayerCell { cell, layer });
            let mut in_layer =
                Mover::keyed(mover.id, from, to).with_footprint(InLayer(mover.footprint));
            (in_layer.priority, in_layer.group) = (mover.priority, mover.group);
            self.movers.push(in_layer);
        }
        let is_blocked = |place: &LayerCell, mover: &Mover<Id, LayerCell, InLayer>| {
            let cell = Pos::from(<(i32, i32)>::from(place.cell));
            let is_overfull = || {
                let arriving = movers.iter().filter(|other| other.to == place.cell);
                let there = board.fixtures(cell).count();
                // One place is kept for an occupant.
                there + movers.len() >= THINGS_IN_A_CELL
                    && there + arriving.count() >= THINGS_IN_A_CELL
            };
            let tags = board.tags(mover.id);
            !board.terrain(cell).admits(tags)
                || in_the_way(board, mover.id, cell, stays).is_some()
                || !tags.is_occupant() && is_overfull()
        };
        self.resolve_movers(&is_blocked)
    }

    /// The part that needs no board, so that this resolver is compiled once and not for each board.
    fn resolve_movers(
        &mut self,
        is_blocked: &dyn Fn(&LayerCell, &Mover<Id, LayerCell, InLayer>) -> bool,
    ) -> Result<&[(usize, Stop)], RuleError> {
        let resolution = (self.resolver.resolve(&self.movers, is_blocked))
            .map_err(|error| RuleError::Unresolvable(error.to_string()))?;
        self.stops.clear();
        let stops = resolution.stops();
        (self.stops).extend(stops.filter_map(|(index, stop)| Some((index, without_layer(stop)?))));
        Ok(&self.stops)
    }

    fn number(&mut self, layer: Option<Layer>) -> u32 {
        let known = layer.and_then(|_| self.layers.iter().position(|known| *known == layer));
        known.unwrap_or_else(|| {
            self.layers.push(layer);
            self.layers.len() - 1
        }) as u32
    }
}

/// The thing in the layer of `mover` that stays in `cell`.
pub(super) fn in_the_way(
    board: &impl Board,
    mover: Id,
    cell: Pos,
    stays: impl Fn(Id, Id) -> bool,
) -> Option<Id> {
    in_layer(board, cell, layer_of(board, mover)?).find(|&other| stays(mover, other))
}

/// The same stop on the plain grid, or `None` for a mover that only follows its group.
fn without_layer(stop: Stop<LayerCell>) -> Option<Stop> {
    Some(match stop {
        Stop::Static {
            cell: LayerCell { cell, .. },
        } => Stop::Static { cell },
        Stop::Occupied {
            cell: LayerCell { cell, .. },
            by,
        } => Stop::Occupied { cell, by },
        Stop::Outranked {
            cell: LayerCell { cell, .. },
            by,
        } => Stop::Outranked { cell, by },
        Stop::Swap { with } => Stop::Swap { with },
        _ => return None,
    })
}
