//! The rule against head-on swaps.

use super::claims::{Claims, Side};
use super::cover::Cover;
use super::shortlist::Shortlist;
use super::stops::{StopCause, Stops};
use crate::first_index::FirstIndexByKey;
use crate::prefetch::Prefetch;
use crate::{Mover, MoverId};

const NONE: u32 = u32::MAX;

/// Who may swap with whom.
pub(super) struct SwapPermissions<'a, Id, C, F> {
    movers: &'a [Mover<Id, C, F>],
    pairs: &'a [(Id, Id)],
    first_indices: &'a FirstIndexByKey,
}

impl<'a, Id: MoverId, C, F> SwapPermissions<'a, Id, C, F> {
    pub fn new(
        movers: &'a [Mover<Id, C, F>],
        pairs: &'a [(Id, Id)],
        first_indices: &'a mut FirstIndexByKey,
    ) -> Self {
        first_indices.reset(pairs.len());
        for index in 0..pairs.len() {
            first_indices.offer(index, |pair| ordered(&pairs[pair].0, &pairs[pair].1));
        }
        Self {
            movers,
            pairs,
            first_indices,
        }
    }

    #[inline]
    fn allow(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.movers[a], &self.movers[b]);
        let key_of = |pair: usize| ordered(&self.pairs[pair].0, &self.pairs[pair].1);
        a.shares_group_with(b)
            || !self.pairs.is_empty()
                && self
                    .first_indices
                    .find(&ordered(&a.id, &b.id), key_of)
                    .is_some()
    }
}

fn ordered<T: Ord>(a: T, b: T) -> (T, T) {
    if a <= b { (a, b) } else { (b, a) }
}

/// A place in a lane: the one-cell movers that share an origin and a target, in input order.
#[derive(Clone, Copy)]
struct LaneLink {
    next: u32,
    /// The next mover outside this one's group, so that a big group is passed in one step.
    next_outside_group: u32,
    /// The lane's earliest mover. It is stored with the lane's latest mover, which is the one that
    /// `FirstIndexByKey` finds.
    head: u32,
}

#[derive(Default)]
pub(super) struct Swaps {
    /// For each mover, the last big mover whose target overlaps its origin.
    entered_by: Vec<u32>,
    lanes: FirstIndexByKey,
    links: Vec<LaneLink>,
}

impl Swaps {
    /// Swaps between one-cell movers, many of which may share a cell: comparing each pair of
    /// two stacks would be quadratic.
    pub fn stop_stacked<Id: MoverId, F, V: Cover>(
        &mut self,
        cover: V,
        claims: &Claims,
        permissions: &SwapPermissions<Id, V::Cell, F>,
        stops: &mut Stops,
    ) {
        let movers = permissions.movers;
        let lane_of = |mover| {
            (
                origin_slot(cover, claims, mover),
                target_slot(cover, claims, mover),
            )
        };
        self.lanes.reset(movers.len());
        self.links.clear();
        self.links.resize(
            movers.len(),
            LaneLink {
                next: NONE,
                next_outside_group: NONE,
                head: NONE,
            },
        );
        for mover in (0..movers.len()).rev() {
            if stops.was_moving(mover) && is_small(cover, mover) {
                let latest = self.lanes.offer(mover, lane_of);
                let next = self.links[latest].head;
                self.links[mover].next = next;
                self.links[mover].next_outside_group = match self.links.get(next as usize) {
                    Some(link) if movers[mover].shares_group_with(&movers[next as usize]) => {
                        link.next_outside_group
                    }
                    _ => next,
                };
                self.links[latest].head = mover as u32;
            }
        }
        for mover in 0..movers.len() {
            if !(stops.was_moving(mover) && is_small(cover, mover)) {
                continue;
            }
            let (from, to) = lane_of(mover);
            let oncoming = self.lanes.find(&(to, from), lane_of);
            let mut other = oncoming.map_or(NONE, |latest| self.links[latest].head) as usize;
            while let Some(link) = self.links.get(other) {
                if movers[mover].shares_group_with(&movers[other]) {
                    other = link.next_outside_group as usize;
                } else if other == mover || permissions.allow(mover, other) {
                    other = link.next as usize;
                } else {
                    stops.stop(mover, StopCause::Swap, other);
                    break;
                }
            }
        }
    }

    /// Swaps in which at least one mover covers several cells.
    pub fn stop_big<Id: MoverId, F, V: Cover>(
        &mut self,
        cover: V,
        claims: &Claims,
        permissions: &SwapPermissions<Id, V::Cell, F>,
        stops: &mut Stops,
    ) {
        self.entered_by.clear();
        self.entered_by.resize(permissions.movers.len(), NONE);
        let movers_at = |side, entry| {
            claims
                .list(side, claims.slot(entry))
                .map(move |entry| cover.owner(entry))
        };
        for big in 0..permissions.movers.len() {
            if is_small(cover, big) || !stops.was_moving(big) {
                continue;
            }
            for other in cover
                .target(big)
                .flat_map(|entry| movers_at(Side::Origins, entry))
            {
                self.entered_by[other] = big as u32;
            }
            for other in cover
                .origin(big)
                .flat_map(|entry| movers_at(Side::Targets, entry))
            {
                if other != big
                    && self.entered_by[other] == big as u32
                    && stops.was_moving(other)
                    && !permissions.allow(big, other)
                {
                    stops.stop(big, StopCause::Swap, other);
                    stops.stop(other, StopCause::Swap, big);
                }
            }
        }
    }
}

/// Swaps between one-cell movers, where no cell is the origin of two movers.
pub(super) fn stop_unstacked<Id: MoverId, F, V: Cover>(
    cover: V,
    claims: &Claims,
    permissions: &SwapPermissions<Id, V::Cell, F>,
    head_on: &mut Shortlist,
    stops: &mut Stops,
) {
    let ahead_of =
        |mover| cover.owner(claims.first(Side::Origins, target_slot(cover, claims, mover)));
    head_on.retain(|mover| {
        target_slot(cover, claims, ahead_of(mover)) == origin_slot(cover, claims, mover)
    });
    let prefetch = Prefetch::for_entries(cover.entries());
    for (position, mover) in head_on.iter().enumerate() {
        prefetch.at(position, head_on.len(), |ahead| {
            let pair = [head_on.at(ahead), ahead_of(head_on.at(ahead))];
            let read = |one| stops.was_moving(one) ^ permissions.movers[one].group.is_some();
            usize::from(read(pair[0]) ^ read(pair[1]))
        });
        let other = ahead_of(mover);
        if [mover, other]
            .iter()
            .all(|&one| is_small(cover, one) && stops.was_moving(one))
            && !permissions.allow(mover, other)
        {
            stops.stop(mover, StopCause::Swap, other);
            stops.stop(other, StopCause::Swap, mover);
        }
    }
}

#[inline]
fn is_small<V: Cover>(cover: V, mover: usize) -> bool {
    V::ONE_CELL || cover.origin(mover).len() == 1 && cover.target(mover).len() == 1
}

/// The slot of a one-cell mover's origin.
#[inline]
fn origin_slot<V: Cover>(cover: V, claims: &Claims, mover: usize) -> usize {
    claims.slot(cover.origin(mover).start)
}

/// The slot of a one-cell mover's target.
#[inline]
fn target_slot<V: Cover>(cover: V, claims: &Claims, mover: usize) -> usize {
    claims.slot(cover.target(mover).start)
}
