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
use super::swaps::{self, Consent, Swaps};
use super::verdicts::{Cause, VerdictBuffers, Verdicts};
use crate::first_index::FirstIndexByKey;
use crate::prefetch::{BATCH, Prefetch};
use crate::{FootprintError, Mover, MoverId, ResolveError};

/// Stands for the other mover where there is none.
const NOBODY: usize = super::cover::MAX_ENTRIES;

#[derive(Default)]
pub(super) struct Engine {
    pub verdicts: VerdictBuffers,
    claims: ClaimBuffers,
    cells: FirstIndexByKey,
    pairs: FirstIndexByKey,
    groups: Groups,
    swaps: Swaps,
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
        let mut verdicts = self.verdicts.start(movers.len(), V::ONE_CELL);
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
                verdicts.stand_still(index);
            } else if let Some(entry) = cover
                .target(index)
                .find(|&entry| blocked(cover.cell(entry), index))
            {
                walls.push_if(true, entry);
            }
        }
        // Origins go first: they are nearly always new, which a processor can foresee.
        self.cells.reset(unnumbered[0].len() + unnumbered[1].len());
        for list in &unnumbered {
            let number = |entry, first| claims.set_slot(entry, numbering.count() + first);
            (self.cells).offer_all(list.as_slice(), |entry| cover.cell(entry), number);
        }
        let standing = verdicts.stopped.len();
        for entry in walls.iter() {
            verdicts.stop_at(cover, entry, Cause::Static, NOBODY);
        }

        let mut meetings = Meetings {
            head_on: Shortlist::new(a, movers.len()),
            rivals: Shortlist::new(b, entries),
            stacked: false,
        };
        enter_claims(cover, movers.len(), &mut claims, &mut meetings).map_err(|index| {
            ResolveError::footprint(movers, index, FootprintError::RepeatedCell)
        })?;
        if grouped {
            self.groups.link(movers);
        }
        let mut run = Run {
            cover,
            claims,
            verdicts,
            groups: grouped.then_some(&mut self.groups),
            stacked: meetings.stacked,
            spread: 0,
            queuers: Shortlist::new(c, entries),
            blockers: scratch(d, entries + 1),
        };
        run.settle(standing);

        let consent = Consent::new(movers, swaps, &mut self.pairs);
        if meetings.stacked {
            self.swaps
                .stop_stacked(cover, &run.claims, &consent, &mut run.verdicts);
        } else {
            swaps::stop_unstacked(
                cover,
                &run.claims,
                &consent,
                &mut meetings.head_on,
                &mut run.verdicts,
            );
        }
        if !V::ONE_CELL {
            self.swaps
                .stop_big(cover, &run.claims, &consent, &mut run.verdicts);
        }
        run.settle(run.spread);

        run.stop_outranked(movers, meetings.rivals);
        run.settle(run.spread);
        Ok(())
    }
}

/// Where the second and third rules need to look.
struct Meetings<'a> {
    /// Movers whose first target cell holds an earlier mover, and whose first origin cell is
    /// wanted by one.
    head_on: Shortlist<'a>,
    /// Target entries whose cell an earlier mover wants too.
    rivals: Shortlist<'a>,
    /// Whether some origins overlap.
    stacked: bool,
}

/// Fails with the index of a mover whose footprint repeats a cell.
///
/// Findings are noted as bits and listed after each batch, so that no write waits for a cache
/// miss to learn its address.
#[inline(never)]
fn enter_claims<V: Cover>(
    cover: V,
    movers: usize,
    claims: &mut Claims,
    meetings: &mut Meetings,
) -> Result<(), usize> {
    let mut stacked = false;
    for first in (0..movers).step_by(BATCH) {
        let (mut head_on, mut contested) = (0_u64, 0_u64);
        for mover in first..movers.min(first + BATCH) {
            let (origin, target) = (cover.origin(mover), cover.target(mover));
            let is_used = |side, entry| claims.is_entry(claims.first(side, claims.slot(entry)));
            let between =
                is_used(Side::Origins, target.start) & is_used(Side::Targets, origin.start);
            head_on |= u64::from(between) << (mover - first);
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
            meetings.head_on.push_if(true, first + bit);
        }
        for entry in set_bits(contested).flat_map(|bit| cover.target(first + bit)) {
            let shared = V::ONE_CELL || claims.is_entry(claims.next(entry));
            meetings.rivals.push_if(shared, entry);
        }
    }
    meetings.stacked = stacked;
    Ok(())
}

struct Run<'a, V> {
    cover: V,
    claims: Claims<'a>,
    verdicts: Verdicts<'a>,
    groups: Option<&'a mut Groups>,
    stacked: bool,
    /// How many of the stopped movers have blocked those behind them.
    spread: usize,
    /// The target entries that this wave blocks, and beside each the mover in its way.
    queuers: Shortlist<'a>,
    blockers: &'a mut [u32],
}

impl<V: Cover> Run<'_, V> {
    /// Ends the current wave, then applies the blocking rule until it stops no one. The movers
    /// in `stopped` from `first` on are those of the current wave.
    #[inline(never)]
    fn settle(&mut self, mut first: usize) {
        let prefetch = Prefetch::for_entries(self.cover.entries());
        loop {
            // A copy without the test for it keeps short waves cheap.
            if prefetch == Prefetch::OFF || self.verdicts.stopped.len() - self.spread < BATCH {
                self.block_those_behind(first, Prefetch::OFF);
            } else {
                self.block_those_behind(first, prefetch);
            }
            if first == self.verdicts.stopped.len() {
                return;
            }
            if let Some(groups) = &mut self.groups {
                groups.follow(&mut self.verdicts, first);
            }
            self.verdicts.next_wave();
            first = self.verdicts.stopped.len();
        }
    }

    /// Stops whoever wants a cell of the stopped movers up to `end`.
    #[inline(always)]
    fn block_those_behind(&mut self, end: usize, prefetch: Prefetch) {
        let Self {
            cover,
            claims,
            verdicts,
            queuers,
            blockers,
            ..
        } = self;
        queuers.clear();
        for position in self.spread..end {
            prefetch.at(position, end, |ahead| {
                let origin = cover.origin(verdicts.stopped.at(ahead)).start;
                claims.first(Side::Targets, claims.slot(origin))
            });
            let mut blocker = verdicts.stopped.at(position);
            for origin in cover.origin(blocker) {
                let slot = claims.slot(origin);
                let entry = claims.first(Side::Targets, slot);
                if self.stacked && claims.is_entry(entry) {
                    let stack = claims
                        .list(Side::Origins, slot)
                        .map(|entry| cover.owner(entry));
                    blocker = stack
                        .filter(|&mover| !verdicts.was_moving(mover))
                        .fold(NOBODY, usize::min);
                }
                blockers[queuers.len()] = blocker as u32;
                queuers.push_if(claims.is_entry(entry), entry);
                // Walking each list once is what keeps the whole linear.
                claims.empty(Side::Targets, slot);
            }
        }
        self.spread = end;

        let mut position = 0;
        while position < queuers.len() {
            prefetch.at(position, queuers.len(), |ahead| {
                let entry = queuers.at(ahead);
                claims.next(entry) ^ usize::from(verdicts.was_moving(cover.owner(entry)))
            });
            let (entry, blocker) = (queuers.at(position), blockers[position]);
            verdicts.stop_at(*cover, entry, Cause::Occupied, blocker as usize);
            blockers[queuers.len()] = blocker;
            queuers.push_if(claims.is_entry(claims.next(entry)), claims.next(entry));
            position += 1;
        }
    }

    #[inline(never)]
    fn stop_outranked<Id, C, F>(&mut self, movers: &[Mover<Id, C, F>], mut latest: Shortlist) {
        let Self {
            cover,
            claims,
            verdicts,
            ..
        } = self;
        latest.retain(|entry| claims.first(Side::Targets, claims.slot(entry)) == entry);
        let prefetch = Prefetch::for_entries(cover.entries());
        for (position, entry) in latest.iter().enumerate() {
            let rank = |entry| {
                let mover = cover.owner(entry);
                let rank = i64::from(movers[mover].priority) << 32 | mover as i64;
                select_unpredictable(verdicts.was_moving(mover), rank, i64::MAX)
            };
            prefetch.at(position, latest.len(), |ahead| {
                let (entry, rival) = (latest.at(ahead), claims.next(latest.at(ahead)));
                (rank(entry) ^ rank(rival)) as usize ^ claims.next(rival)
            });
            let winner = claims.list_from(entry).map(rank).fold(i64::MAX, i64::min) as u32;
            // With no winner, all are stopped already and this changes nothing.
            for entry in claims.list_from(entry) {
                verdicts.stop_at(*cover, entry, Cause::Outranked, winner as usize);
            }
        }
    }
}
