//! Who has been stopped so far, when and why.

/// In order of precedence among causes that arise in one wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    StoodStill,
    Static,
    Occupied,
    Swap,
    Outranked,
    Group,
    None,
}

/// The compact form of a `Stop`. Of two in one wave, the lesser is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Blame {
    pub cause: Cause,
    /// The target cell, as an entry of the cover.
    pub entry: u32,
    pub other: u32,
    /// When the mover was stopped. Last, so that it has no say in the order.
    wave: u32,
}

impl Blame {
    const MOVING: Self = Self {
        cause: Cause::None,
        entry: 0,
        other: 0,
        wave: u32::MAX,
    };

    #[inline]
    pub fn new(cause: Cause, entry: usize, other: usize) -> Self {
        Self {
            cause,
            entry: entry as u32,
            other: other as u32,
            wave: 0,
        }
    }
}

/// A wave is one application of one rule to all movers at once.
#[derive(Default)]
pub(super) struct Verdicts {
    pub blames: Vec<Blame>,
    /// Stopped movers, wave after wave.
    pub stopped: Vec<u32>,
    wave: u32,
}

impl Verdicts {
    pub fn reset(&mut self, movers: usize) {
        self.blames.clear();
        self.blames.resize(movers, Blame::MOVING);
        self.stopped.clear();
        self.stopped.reserve(movers);
        self.wave = 1;
    }

    #[inline]
    pub fn next_wave(&mut self) {
        self.wave += 1;
    }

    /// Whether the mover was moving when this wave began.
    #[inline]
    pub fn was_moving(&self, mover: usize) -> bool {
        self.blames[mover].wave >= self.wave
    }

    #[inline]
    pub fn stopped_in_this_wave(&self, mover: usize) -> bool {
        self.blames[mover].wave == self.wave
    }

    /// Records a mover that is stationary before the first wave.
    #[inline]
    pub fn stand_still(&mut self, mover: usize) {
        self.blames[mover] = Blame::new(Cause::StoodStill, 0, 0);
        self.stopped.push(mover as u32);
    }

    /// Stops the mover in this wave, unless an earlier wave did.
    #[inline]
    pub fn stop(&mut self, mover: usize, blame: Blame) {
        let blame = Blame {
            wave: self.wave,
            ..blame
        };
        let held = &mut self.blames[mover];
        if held.wave > self.wave {
            *held = blame;
            self.stopped.push(mover as u32);
        } else if held.wave == self.wave {
            *held = blame.min(*held);
        }
    }
}
