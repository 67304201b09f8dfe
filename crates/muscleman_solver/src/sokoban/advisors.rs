//! Advisors: each looks for a move that improves one feature.

use super::{features::Features, moves::Child, strategy::Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Advisor {
    /// Does the plan's next stage, or takes a box away.
    Packing,
    /// Joins regions.
    Connectivity,
    /// Clears a doorway.
    Passages,
    /// Lets the player into cells that were out of reach.
    Explorer,
    /// Gets a box out of where the plan will cut it off.
    OutOfPlan,
    /// Takes a box off its goal.
    Unpacking,
    /// Brings a box nearer to its target.
    Distance,
}

impl Advisor {
    pub fn all_of(strategy: Strategy) -> &'static [Self] {
        match strategy {
            Strategy::Greedy(_) => &[],
            Strategy::Planning(_) => &[
                Self::Packing,
                Self::Connectivity,
                Self::Distance,
                Self::Unpacking,
            ],
            Strategy::Following(_) => &[
                Self::Packing,
                Self::Connectivity,
                Self::Explorer,
                Self::OutOfPlan,
                Self::Passages,
            ],
        }
    }

    /// The index of the advisor's pick among `children`, the moves from a position with the
    /// features `now`.
    pub fn choose(self, strategy: Strategy, now: Features, children: &[Child]) -> Option<usize> {
        let is_wanted = |child: &Child| {
            let next = child.features;
            let is_no_worse = || {
                next.regions <= now.regions
                    && next.to_do(strategy) <= now.to_do(strategy)
                    && next.late <= now.late
            };
            match self {
                Self::Packing => next.to_do(strategy) < now.to_do(strategy),
                Self::Connectivity => next.regions < now.regions,
                Self::Passages => next.cuts < now.cuts && is_no_worse(),
                Self::Explorer => child.explores,
                Self::OutOfPlan => next.late < now.late,
                Self::Unpacking => next.placed < now.placed && next.regions <= now.regions,
                Self::Distance => next.distance < now.distance && is_no_worse(),
            }
        };
        let order = |child: &Child| match self {
            Self::Connectivity => (child.features.regions, child.rank),
            _ => (0, child.rank),
        };
        let wanted = children
            .iter()
            .enumerate()
            .filter(|(_, child)| is_wanted(child));
        Some(wanted.min_by_key(|(_, child)| order(child))?.0)
    }
}
