//! Who has been stopped so far, when and why.

use std::hint::select_unpredictable;

use super::cover::Cover;
use super::shortlist::{Shortlist, scratch};

/// Why a mover stops. Of causes that arise in one wave, the one listed first is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StopCause {
    Static,
    Occupied,
    Swap,
    Outranked,
    Group,
}

/// A wave, a cause and a detail, packed so that the lesser of two stops is the one to report.
///
/// The detail is the other mover. In a call with footprints, for a cause that names a cell, it is
/// that cell's entry instead, and the other mover is kept in `others`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PackedStop(u64);

impl PackedStop {
    pub const MOVING: Self = Self(u64::MAX);
    const STOOD_STILL: Self = Self(0);
    const DETAIL_BITS: u32 = 29;

    /// Waves count from 1.
    #[inline]
    pub const fn new(wave: u32, cause: StopCause, detail: usize) -> Self {
        Self((wave as u64) << 32 | (cause as u64) << Self::DETAIL_BITS | detail as u64)
    }

    #[inline]
    fn wave(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// `None` for a mover that is moving or stood still.
    #[inline]
    pub fn cause(self) -> Option<StopCause> {
        let causes = [
            StopCause::Static,
            StopCause::Occupied,
            StopCause::Swap,
            StopCause::Outranked,
            StopCause::Group,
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
pub(super) struct StopBuffers {
    pub packed_stops: Vec<PackedStop>,
    /// For calls with footprints: see [`PackedStop`].
    pub others: Vec<u32>,
    stopped: Vec<u32>,
}

impl StopBuffers {
    /// Starts a call's first wave, with every mover moving.
    #[inline]
    pub fn start(&mut self, movers: usize, one_cell: bool) -> Stops<'_> {
        self.packed_stops.clear();
        self.packed_stops.resize(movers, PackedStop::MOVING);
        Stops {
            packed_stops: &mut self.packed_stops,
            others: scratch(&mut self.others, if one_cell { 0 } else { movers }),
            stopped: Shortlist::new(&mut self.stopped, movers),
            wave: 1,
        }
    }
}

/// The stops of a call so far. A *wave* is one application of one rule to all movers at once.
pub(super) struct Stops<'a> {
    packed_stops: &'a mut [PackedStop],
    others: &'a mut [u32],
    /// Stopped movers, wave after wave.
    pub stopped: Shortlist<'a>,
    wave: u32,
}

impl Stops<'_> {
    #[inline]
    pub fn next_wave(&mut self) {
        self.wave += 1;
    }

    /// Whether the mover was moving when this wave began.
    #[inline]
    pub fn was_moving(&self, mover: usize) -> bool {
        self.packed_stops[mover].wave() >= self.wave
    }

    #[inline]
    pub fn stopped_in_this_wave(&self, mover: usize) -> bool {
        self.packed_stops[mover].wave() == self.wave
    }

    /// Records a mover that is stationary before the first wave.
    #[inline]
    pub fn stand_still(&mut self, mover: usize) {
        self.record(mover, PackedStop::STOOD_STILL);
    }

    /// Stops the mover in this wave, unless an earlier wave did.
    #[inline]
    pub fn stop(&mut self, mover: usize, cause: StopCause, other: usize) {
        self.record(mover, PackedStop::new(self.wave, cause, other));
    }

    /// Like `stop`, for a cause that names a target cell. A mover can't be stopped by itself.
    #[inline]
    pub fn stop_at<V: Cover>(&mut self, cover: V, entry: usize, cause: StopCause, other: usize) {
        let mover = cover.owner(entry);
        let packed = PackedStop::new(self.wave, cause, if V::ONE_CELL { other } else { entry });
        let packed = select_unpredictable(mover == other, PackedStop::MOVING, packed);
        if !V::ONE_CELL && packed < self.packed_stops[mover] {
            self.others[mover] = other as u32;
        }
        self.record(mover, packed);
    }

    #[inline]
    fn record(&mut self, mover: usize, packed: PackedStop) {
        let held = self.packed_stops[mover];
        self.packed_stops[mover] = PackedStop(held.0.min(packed.0));
        self.stopped.push_if(
            (held == PackedStop::MOVING) & (packed != PackedStop::MOVING),
            mover,
        );
    }
}
