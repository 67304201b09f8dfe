//! One call: checks the input, and picks the cheapest way to answer it.

use std::hash::Hash;

use super::cover::{MAX_ENTRIES, Shapes};
use super::engine::Engine;
use super::numbering::Numbering;
use super::stops::{PackedStop, StopCause};
use crate::first_index::FirstIndexByKey;
use crate::{Footprint, Mover, MoverId, Resolution, ResolveError};

/// Up to this many movers are compared pair by pair before anything is indexed.
const FEW: usize = 8;

/// The buffers of a resolver.
pub(super) struct Buffers<C> {
    engine: Engine,
    shapes: Shapes<C>,
    ids: FirstIndexByKey,
    few: [PackedStop; FEW],
}

impl<C> Default for Buffers<C> {
    fn default() -> Self {
        Self {
            engine: Engine::default(),
            shapes: Shapes::default(),
            ids: FirstIndexByKey::default(),
            few: [PackedStop::MOVING; FEW],
        }
    }
}

impl<C: Eq + Hash> Buffers<C> {
    #[inline(always)]
    pub fn resolve<'a, Id: MoverId, F: Footprint<C>>(
        &'a mut self,
        movers: &'a [Mover<Id, C, F>],
        swaps: &[(Id, Id)],
        numbering: impl Numbering<C>,
        mut blocked: impl FnMut(&C, &Mover<Id, C, F>) -> bool,
    ) -> Result<Resolution<'a, Id, C, F>, ResolveError<Id>> {
        // One bit for each mover with a blocked target, so that no cell is asked about twice.
        let mut known = None;
        if movers.len() <= FEW && only_terrain_can_stop(movers) {
            let mut walled = 0_u32;
            for (index, mover) in movers.iter().enumerate() {
                walled |= u32::from(blocked(&mover.to, mover)) << index;
            }
            if walled == 0 {
                return Ok(Resolution {
                    movers,
                    packed_stops: &[],
                    cells: &[],
                    others: &[],
                });
            }
            if movers[1..]
                .iter()
                .all(|mover| mover.shares_group_with(&movers[0]))
            {
                let packed_stops = &mut self.few[..movers.len()];
                for (index, packed) in packed_stops.iter_mut().enumerate() {
                    let cause = if walled >> index & 1 == 1 {
                        StopCause::Static
                    } else {
                        StopCause::Group
                    };
                    *packed = PackedStop::new(1, cause, walled.trailing_zeros() as usize);
                }
                return Ok(Resolution {
                    movers,
                    packed_stops,
                    cells: &[],
                    others: &[],
                });
            }
            known = Some(walled);
        }
        self.resolve_in_full(movers, swaps, numbering, |cell, index| match known {
            Some(walled) => walled >> index & 1 == 1,
            None => blocked(cell, &movers[index]),
        })?;
        // The result is built here so that it stays in registers on every path. A processor stalls
        // on copying from memory what was just written in parts.
        Ok(Resolution {
            movers,
            packed_stops: &self.engine.stops.packed_stops,
            cells: &self.shapes.cells,
            others: &self.engine.stops.others,
        })
    }

    #[inline(never)]
    fn resolve_in_full<Id: MoverId, F: Footprint<C>>(
        &mut self,
        movers: &[Mover<Id, C, F>],
        swaps: &[(Id, Id)],
        numbering: impl Numbering<C>,
        blocked: impl FnMut(&C, usize) -> bool,
    ) -> Result<(), ResolveError<Id>> {
        if movers.len() > MAX_ENTRIES / 2 || swaps.len() > MAX_ENTRIES {
            return Err(ResolveError::TooLarge { limit: MAX_ENTRIES });
        }
        let (mut ascending, mut one_cell, mut grouped) = (true, true, false);
        for (index, mover) in movers.iter().enumerate() {
            ascending &= index == 0 || movers[index - 1].id < mover.id;
            one_cell &= mover.footprint.is_one_cell();
            grouped |= mover.group.is_some();
        }
        if !ascending {
            self.refuse_repeated_ids(movers)?;
        }
        let numbering = numbering.fit(2 * movers.len(), movers.iter().map(|mover| &mover.from));
        if one_cell {
            self.shapes.cells.clear();
            self.engine
                .run(movers, swaps, grouped, movers, numbering, blocked)?;
        } else {
            self.shapes.spell_out(movers)?;
            self.engine
                .run(movers, swaps, grouped, &self.shapes, numbering, blocked)?;
        }
        Ok(())
    }

    fn refuse_repeated_ids<Id: MoverId, F>(
        &mut self,
        movers: &[Mover<Id, C, F>],
    ) -> Result<(), ResolveError<Id>> {
        self.ids.reset(movers.len());
        for (second, mover) in movers.iter().enumerate() {
            let first = self.ids.offer(second, |index| &movers[index].id);
            if first != second {
                return Err(ResolveError::RepeatedId {
                    id: mover.id.clone(),
                    first,
                    second,
                });
            }
        }
        Ok(())
    }
}

/// Whether these are valid one-cell movers, all moving, with no swap and no shared target.
#[inline]
fn only_terrain_can_stop<Id: Eq, C: Eq, F: Footprint<C>>(movers: &[Mover<Id, C, F>]) -> bool {
    movers.iter().enumerate().all(|(index, a)| {
        let apart = |b: &Mover<Id, C, F>| {
            a.id != b.id && a.to != b.to && (a.to != b.from || b.to != a.from)
        };
        a.footprint.is_one_cell() && a.from != a.to && movers[..index].iter().all(apart)
    })
}
