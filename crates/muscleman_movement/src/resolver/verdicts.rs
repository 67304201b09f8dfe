//! Who has been stopped so far, when and why.

use std::hint::select_unpredictable;

use super::cover::Cover;
use super::shortlist::{Shortlist, scratch};

/// In order of precedence among causes that arise in one wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Static,
    Occupied,
    Swap,
    Outranked,
    Group,
}

/// A wave, a cause and a detail, packed so that the lesser of two blames is the one to report.
///
/// The detail is the other mover. In a call with footprints, for a cause that names a cell, it
/// is that cell's entry instead, and the other mover is kept beside the blame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Blame(u64);

impl Blame {
    pub const MOVING: Self = Self(u64::MAX);
    const STOOD_STILL: Self = Self(0);
    const DETAIL_BITS: u32 = 29;

    /// Waves count from 1.
    #[inline]
    pub const fn new(wave: u32, cause: Cause, detail: usize) -> Self {
        Self((wave as u64) << 32 | (cause as u64) << Self::DETAIL_BITS | detail as u64)
    }

    #[inline]
    fn wave(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// `None` for a mover that is moving or stood still.
    #[inline]
    pub fn cause(self) -> Option<Cause> {
        let causes = [
            Cause::Static,
            Cause::Occupied,
            Cause::Swap,
            Cause::Outranked,
            Cause::Group,
        ];
        causes
            .get((self.0 as u32 >> Self::DETAIL_BITS) as usize)
            .copied()
            .filter(|_| self != Self::STOOD_STILL)
    }

    #[inline]
    pub fn detail(self) -> usize {
        (self.0 & ((1 << Self::DETAIL_BITS) - 1)) as usize
    }
}

#[derive(Default)]
pub(super) struct VerdictBuffers {
    pub blames: Vec<Blame>,
    /// For calls with footprints: see [`Blame`].
    pub others: Vec<u32>,
    stopped: Vec<u32>,
}

impl VerdictBuffers {
    /// Everyone is moving, and the first wave is under way.
    #[inline]
    pub fn start(&mut self, movers: usize, one_cell: bool) -> Verdicts<'_> {
        self.blames.clear();
        self.blames.resize(movers, Blame::MOVING);
        Verdicts {
            blames: &mut self.blames,
            others: scratch(&mut self.others, if one_cell { 0 } else { movers }),
            stopped: Shortlist::new(&mut self.stopped, movers),
            wave: 1,
        }
    }
}

/// A wave is one application of one rule to all movers at once.
pub(super) struct Verdicts<'a> {
    blames: &'a mut [Blame],
    others: &'a mut [u32],
    /// Stopped movers, wave after wave.
    pub stopped: Shortlist<'a>,
    wave: u32,
}

impl Verdicts<'_> {
    #[inline]
    pub fn next_wave(&mut self) {
        self.wave += 1;
    }

    /// Whether the mover was moving when this wave began.
    #[inline]
    pub fn was_moving(&self, mover: usize) -> bool {
        self.blames[mover].wave() >= self.wave
    }

    #[inline]
    pub fn stopped_in_this_wave(&self, mover: usize) -> bool {
        self.blames[mover].wave() == self.wave
    }

    /// Records a mover that is stationary before the first wave.
    #[inline]
    pub fn stand_still(&mut self, mover: usize) {
        self.record(mover, Blame::STOOD_STILL);
    }

    /// Stops the mover in this wave, unless an earlier wave did.
    #[inline]
    pub fn stop(&mut self, mover: usize, cause: Cause, other: usize) {
        self.record(mover, Blame::new(self.wave, cause, other));
    }

    /// Like `stop`, for a cause that names a target cell. A mover can't be stopped by itself.
    #[inline]
    pub fn stop_at<V: Cover>(&mut self, cover: V, entry: usize, cause: Cause, other: usize) {
        let mover = cover.owner(entry);
        let blame = Blame::new(self.wave, cause, if V::ONE_CELL { other } else { entry });
        let blame = select_unpredictable(mover == other, Blame::MOVING, blame);
        if !V::ONE_CELL && blame < self.blames[mover] {
            self.others[mover] = other as u32;
        }
        self.record(mover, blame);
    }

    #[inline]
    fn record(&mut self, mover: usize, blame: Blame) {
        let held = self.blames[mover];
        self.blames[mover] = Blame(held.0.min(blame.0));
        self.stopped
            .push_if((held == Blame::MOVING) & (blame != Blame::MOVING), mover);
    }
}
