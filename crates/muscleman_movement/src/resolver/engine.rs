//! The three rules, applied with a work list.
//!
//! Stopping a mover creates no swap and no contest, so those two rules run once each. The
//! blocking rule runs to its fixed point before, between and after them.

use std::hash::Hash;

use super::claims::{Claims, Side};
use super::cover::Cover;
use super::groups::Groups;
use super::swaps::{Consent, Swaps};
use super::verdicts::{Blame, Cause, Verdicts};
use crate::firsts::Firsts;
use crate::{FootprintError, Mover, MoverId, ResolveError};

/// A numbering of some cells. The others are hashed.
pub(super) trait Numbering<C>: Copy {
    fn count(self) -> usize;
    fn number(self, cell: &C) -> Option<usize>;
}

#[derive(Default)]
pub(super) struct Engine {
    pub verdicts: Verdicts,
    claims: Claims,
    cells: Firsts,
    group_ids: Firsts,
    pairs: Firsts,
    groups: Groups,
    swaps: Swaps,
    /// Slots that two or more movers want.
    contested: Vec<u32>,
    grouped: bool,
    /// Whether some origins overlap.
    stacked: bool,
    /// How many of the stopped movers have blocked those behind them.
    spread: usize,
}

impl Engine {
    pub fn run<Id: MoverId, C: Eq + Hash, F>(
        &mut self,
        movers: &[Mover<Id, C, F>],
        swaps: &[(Id, Id)],
        grouped: bool,
        cover: impl Cover<Cell = C>,
        numbering: impl Numbering<C>,
        mut blocked: impl FnMut(&C, usize) -> bool,
    ) -> Result<(), ResolveError<Id>> {
        self.verdicts.reset(movers.len());
        self.enter_claims(movers, cover, numbering)?;
        self.grouped = grouped;
        if grouped {
            self.groups.link(movers, &mut self.group_ids);
        }

        let standing = self.verdicts.stopped.len();
        self.spread = 0;
        for mover in 0..movers.len() {
            if self.verdicts.was_moving(mover)
                && let Some(entry) = cover
                    .target(mover)
                    .find(|&entry| blocked(cover.cell(entry), mover))
            {
                self.verdicts
                    .stop(mover, Blame::new(Cause::Static, entry, 0));
            }
        }
        self.block_those_behind(cover, standing);
        self.settle(cover);

        let consent = Consent::new(movers, swaps, &mut self.pairs);
        self.swaps.stop_all(
            cover,
            &self.claims,
            &consent,
            self.stacked,
            &mut self.verdicts,
        );
        self.settle(cover);

        self.stop_outranked(movers, cover);
        self.settle(cover);
        Ok(())
    }

    fn enter_claims<Id: Clone, C: Eq + Hash, F, V: Cover<Cell = C>>(
        &mut self,
        movers: &[Mover<Id, C, F>],
        cover: V,
        numbering: impl Numbering<C>,
    ) -> Result<(), ResolveError<Id>> {
        let Self {
            claims,
            cells,
            contested,
            verdicts,
            ..
        } = self;
        claims.reset(numbering.count() + cover.entries(), cover.entries());
        cells.reset(cover.entries());
        contested.clear();
        contested.reserve(cover.entries() / 2);
        let mut slot_of = |entry| {
            numbering.number(cover.cell(entry)).unwrap_or_else(|| {
                numbering.count() + cells.offer(entry, |entry| cover.cell(entry))
            })
        };
        let mut stacked = false;
        for (index, mover) in movers.iter().enumerate() {
            let refuse_own = |earlier| match !V::ONE_CELL && cover.owner(earlier) == index {
                true => Err(ResolveError::footprint(
                    movers,
                    index,
                    FootprintError::RepeatedCell,
                )),
                false => Ok(()),
            };
            for entry in cover.origin(index) {
                if let Some(earlier) = claims.add(Side::Origins, slot_of(entry), entry) {
                    refuse_own(earlier)?;
                    stacked = true;
                }
            }
            if mover.from == mover.to {
                verdicts.stand_still(index);
                continue;
            }
            for entry in cover.target(index) {
                let slot = slot_of(entry);
                if let Some(earlier) = claims.add(Side::Targets, slot, entry) {
                    refuse_own(earlier)?;
                    if claims.next(earlier).is_none() {
                        contested.push(slot as u32);
                    }
                }
            }
        }
        self.stacked = stacked;
        Ok(())
    }

    /// Ends the current wave, then applies the blocking rule until it stops no one.
    fn settle(&mut self, cover: impl Cover) {
        while self.spread < self.verdicts.stopped.len() {
            if self.grouped {
                self.groups.follow(&mut self.verdicts, self.spread);
            }
            self.verdicts.next_wave();
            self.block_those_behind(cover, self.verdicts.stopped.len());
        }
    }

    /// Stops whoever wants a cell of the stopped movers up to `end`.
    #[inline]
    fn block_those_behind(&mut self, cover: impl Cover, end: usize) {
        let Self {
            claims, verdicts, ..
        } = self;
        for position in self.spread..end {
            let stopped = verdicts.stopped[position] as usize;
            for origin in cover.origin(stopped) {
                let slot = claims.slot(origin);
                if claims.first(Side::Targets, slot).is_none() {
                    continue;
                }
                let mut by = stopped;
                if self.stacked {
                    let stack = claims
                        .list(Side::Origins, slot)
                        .map(|entry| cover.owner(entry));
                    by = stack
                        .filter(|&mover| !verdicts.was_moving(mover))
                        .fold(by, usize::min);
                }
                for entry in claims.list(Side::Targets, slot) {
                    verdicts.stop(cover.owner(entry), Blame::new(Cause::Occupied, entry, by));
                }
                // Walking each list once is what keeps the whole linear.
                claims.empty(Side::Targets, slot);
            }
        }
        self.spread = end;
    }

    fn stop_outranked<Id, C, F>(&mut self, movers: &[Mover<Id, C, F>], cover: impl Cover) {
        for &slot in &self.contested {
            let wants = || self.claims.list(Side::Targets, slot as usize);
            let rivals = wants()
                .map(|entry| cover.owner(entry))
                .filter(|&mover| self.verdicts.was_moving(mover));
            let Some(best) = rivals.min_by_key(|&mover| (movers[mover].priority, mover)) else {
                continue;
            };
            for entry in wants().filter(|&entry| cover.owner(entry) != best) {
                self.verdicts.stop(
                    cover.owner(entry),
                    Blame::new(Cause::Outranked, entry, best),
                );
            }
        }
    }
}
