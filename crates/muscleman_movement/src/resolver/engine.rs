//! The three rules, applied with a work list.
//!
//! Stopping a mover creates no swap and no contest, so those two rules run once each. The
//! blocking rule runs to its fixed point before, between and after them.

use std::hash::Hash;
use std::hint::select_unpredictable;

use super::claims::{ClaimBuffers, Claims, Side};
use super::cover::Cover;
use super::groups::Groups;
use super::numbering::Numbering;
use super::shortlist::{Shortlist, scratch, set_bits};
use super::stops::{StopBuffers, StopCause, Stops};
use super::swaps::{self, SwapPermissions, Swaps};
use crate::first_index::FirstIndexByKey;
use crate::prefetch::{BATCH, Prefetch};
use crate::{FootprintError, Mover, MoverId, ResolveError};

/// Stands for the other mover where there is none.
const NOBODY: usize = super::cover::MAX_ENTRIES;

#[derive(Default)]
pub(super) struct Engine {
    pub stops: StopBuffers,
    claims: ClaimBuffers,
    cells: FirstIndexByKey,
    pairs: FirstIndexByKey,
    groups: Groups,
    swaps: Swaps,
    /// Scratch buffers, each of which serves several of a call's lists in turn.
    lists: [Vec<u32>; 4],
}

impl Engine {
    pub fn run<Id: MoverId, C: Eq + Hash, F, V: Cover<Cell = C>>(
        &mut self,
        movers: &[Mover<Id, C, F>],
        swaps: &[(Id, Id)],
        grouped: bool,
        cover: V,
        numbering: impl Numbering<C>,
        mut blocked: impl FnMut(&C, usize) -> bool,
    ) -> Result<(), ResolveError<Id>> {
        let entries = cover.entries();
        let [a, b, c, d] = &mut self.lists;
        let mut stops = self.stops.start(movers.len(), V::ONE_CELL);
        let mut claims = self.claims.start(numbering.count() + entries, entries);

        let mut unnumbered = [Shortlist::new(a, entries), Shortlist::new(b, entries)];
        let mut walls = Shortlist::new(c, movers.len());
        for (index, mover) in movers.iter().enumerate() {
            let mut number = |list: &mut Shortlist, entry| match numbering.number(cover.cell(entry))
            {
                Some(slot) => claims.set_slot(entry, slot),
                None => list.push_if(true, entry),
            };
            cover
                .origin(index)
                .for_each(|entry| number(&mut unnumbered[0], entry));
            cover
                .target(index)
                .for_each(|entry| number(&mut unnumbered[1], entry));
            if mover.from == mover.to {
                stops.stand_still(index);
            } else if let Some(entry) = cover
                .target(index)
                .find(|&entry| blocked(cover.cell(entry), index))
            {
                walls.push_if(true, entry);
            }
        }
        // Origins go first, because they are nearly always new keys and so the branches are
        // predictable.
        self.cells.reset(unnumbered[0].len() + unnumbered[1].len());
        for list in &unnumbered {
            let number = |entry, first| claims.set_slot(entry, numbering.count() + first);
            (self.cells).offer_all(list.as_slice(), |entry| cover.cell(entry), number);
        }
        let standing = stops.stopped.len();
        for entry in walls.iter() {
            stops.stop_at(cover, entry, StopCause::Static, NOBODY);
        }

        let mut conflicts = Conflicts {
            head_on: Shortlist::new(a, movers.len()),
            rivals: Shortlist::new(b, entries),
            stacked: false,
        };
        enter_claims(cover, movers.len(), &mut claims, &mut conflicts).map_err(|index| {
            ResolveError::footprint(movers, index, FootprintError::RepeatedCell)
        })?;
        if grouped {
            self.groups.link(movers);
        }
        let mut run = Run {
            cover,
            claims,
            stops,
            groups: grouped.then_some(&mut self.groups),
            stacked: conflicts.stacked,
            propagated: 0,
            blocked_targets: Shortlist::new(c, entries),
            blockers: scratch(d, entries + 1),
        };
        run.settle(standing);

        let permissions = SwapPermissions::new(movers, swaps, &mut self.pairs);
        if conflicts.stacked {
            self.swaps
                .stop_stacked(cover, &run.claims, &permissions, &mut run.stops);
        } else {
            swaps::stop_unstacked(
                cover,
                &run.claims,
                &permissions,
                &mut conflicts.head_on,
                &mut run.stops,
            );
        }
        if !V::ONE_CELL {
            self.swaps
                .stop_big(cover, &run.claims, &permissions, &mut run.stops);
        }
        run.settle(run.propagated);

        run.stop_outranked(movers, conflicts.rivals);
        run.settle(run.propagated);
        Ok(())
    }
}

/// Where the second and third rules need to look.
struct Conflicts<'a> {
    /// Movers whose first target cell holds an earlier mover, and whose first origin cell is
    /// wanted by one.
    head_on: Shortlist<'a>,
    /// Target entries whose cell an earlier mover wants too.
    rivals: Shortlist<'a>,
    /// Whether some origins overlap.
    stacked: bool,
}

/// Puts each entry in the list of its cell, and notes the conflicts. Fails with the index of a
/// mover whose footprint repeats a cell.
///
/// Findings are noted as bits and listed after each batch, so that no write waits for a cache
/// miss to learn its address.
#[inline(never)]
fn enter_claims<V: Cover>(
    cover: V,
    movers: usize,
    claims: &mut Claims,
    conflicts: &mut Conflicts,
) -> Result<(), usize> {
    let mut stacked = false;
    for first in (0..movers).step_by(BATCH) {
        let (mut head_on, mut contested) = (0_u64, 0_u64);
        for mover in first..movers.min(first + BATCH) {
            let (origin, target) = (cover.origin(mover), cover.target(mover));
            let is_used = |side, entry| claims.is_entry(claims.first(side, claims.slot(entry)));
            let may_be_head_on =
                is_used(Side::Origins, target.start) & is_used(Side::Targets, origin.start);
            head_on |= u64::from(may_be_head_on) << (mover - first);
            let mut add = |side, entry| {
                let earlier = claims.add(side, entry);
                let shared = claims.is_entry(earlier);
                if !V::ONE_CELL && shared && cover.owner(earlier) == mover {
                    Err(mover)
                } else {
                    Ok(shared)
                }
            };
            for entry in origin {
                stacked |= add(Side::Origins, entry)?;
            }
            for entry in target {
                contested |= u64::from(add(Side::Targets, entry)?) << (mover - first);
            }
        }
        for bit in set_bits(head_on) {
            conflicts.head_on.push_if(true, first + bit);
        }
        for entry in set_bits(contested).flat_map(|bit| cover.target(first + bit)) {
            let shared = V::ONE_CELL || claims.is_entry(claims.next(entry));
            conflicts.rivals.push_if(shared, entry);
        }
    }
    conflicts.stacked = stacked;
    Ok(())
}

/// The state of one call while the three rules are applied.
struct Run<'a, V> {
    cover: V,
    claims: Claims<'a>,
    stops: Stops<'a>,
    groups: Option<&'a mut Groups>,
    stacked: bool,
    /// How many of the stopped movers have blocked those behind them.
    propagated: usize,
    /// The target entries that this wave blocks, and beside each the mover in its way.
    blocked_targets: Shortlist<'a>,
    blockers: &'a mut [u32],
}

impl<V: Cover> Run<'_, V> {
    /// Ends the current wave, then applies the blocking rule until it stops no one. The movers
    /// in `stopped` from `first` on are those of the current wave.
    #[inline(never)]
    fn settle(&mut self, mut first: usize) {
        let prefetch = Prefetch::for_entries(self.cover.entries());
        loop {
            // Short waves run a copy of the loop that has no test for prefetching, which keeps them
            // cheap.
            if prefetch == Prefetch::OFF || self.stops.stopped.len() - self.propagated < BATCH {
                self.block_those_behind(first, Prefetch::OFF);
            } else {
                self.block_those_behind(first, prefetch);
            }
            if first == self.stops.stopped.len() {
                return;
            }
            if let Some(groups) = &mut self.groups {
                groups.follow(&mut self.stops, first);
            }
            self.stops.next_wave();
            first = self.stops.stopped.len();
        }
    }

    /// Stops whoever wants a cell of the stopped movers up to `end`.
    #[inline(always)]
    fn block_those_behind(&mut self, end: usize, prefetch: Prefetch) {
        let Self {
            cover,
            claims,
            stops,
            blocked_targets,
            blockers,
            ..
        } = self;
        blocked_targets.clear();
        for position in self.propagated..end {
            prefetch.at(position, end, |ahead| {
                let origin = cover.origin(stops.stopped.at(ahead)).start;
                claims.first(Side::Targets, claims.slot(origin))
            });
            let mut blocker = stops.stopped.at(position);
            for origin in cover.origin(blocker) {
                let slot = claims.slot(origin);
                let entry = claims.first(Side::Targets, slot);
                if self.stacked && claims.is_entry(entry) {
                    let stack = claims
                        .list(Side::Origins, slot)
                        .map(|entry| cover.owner(entry));
                    blocker = stack
                        .filter(|&mover| !stops.was_moving(mover))
                        .fold(NOBODY, usize::min);
                }
                blockers[blocked_targets.len()] = blocker as u32;
                blocked_targets.push_if(claims.is_entry(entry), entry);
                // Walking each list once is what keeps the whole linear.
                claims.empty(Side::Targets, slot);
            }
        }
        self.propagated = end;

        let mut position = 0;
        while position < blocked_targets.len() {
            prefetch.at(position, blocked_targets.len(), |ahead| {
                let entry = blocked_targets.at(ahead);
                claims.next(entry) ^ usize::from(stops.was_moving(cover.owner(entry)))
            });
            let (entry, blocker) = (blocked_targets.at(position), blockers[position]);
            stops.stop_at(*cover, entry, StopCause::Occupied, blocker as usize);
            blockers[blocked_targets.len()] = blocker;
            blocked_targets.push_if(claims.is_entry(claims.next(entry)), claims.next(entry));
            position += 1;
        }
    }

    #[inline(never)]
    fn stop_outranked<Id, C, F>(&mut self, movers: &[Mover<Id, C, F>], mut latest: Shortlist) {
        let Self {
            cover,
            claims,
            stops,
            ..
        } = self;
        latest.retain(|entry| claims.first(Side::Targets, claims.slot(entry)) == entry);
        let prefetch = Prefetch::for_entries(cover.entries());
        for (position, entry) in latest.iter().enumerate() {
            let rank = |entry| {
                let mover = cover.owner(entry);
                let rank = i64::from(movers[mover].priority) << 32 | mover as i64;
                select_unpredictable(stops.was_moving(mover), rank, i64::MAX)
            };
            prefetch.at(position, latest.len(), |ahead| {
                let (entry, rival) = (latest.at(ahead), claims.next(latest.at(ahead)));
                (rank(entry) ^ rank(rival)) as usize ^ claims.next(rival)
            });
            let winner = claims.list_from(entry).map(rank).fold(i64::MAX, i64::min) as u32;
            // With no winner, all are stopped already and this changes nothing.
            for entry in claims.list_from(entry) {
                stops.stop_at(*cover, entry, StopCause::Outranked, winner as usize);
            }
        }
    }
}
