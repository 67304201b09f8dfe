//! Entering each mover's claims, and noting where they meet.

use super::claims::{Claims, Side};
use super::cover::Cover;
use super::prefetch::BATCH;
use super::shortlist::{Shortlist, set_bits};

/// Where the second and third rules need to look.
pub(super) struct Meetings<'a> {
    /// Movers whose first target cell holds an earlier mover, and whose first origin cell is
    /// wanted by one.
    pub head_on: Shortlist<'a>,
    /// Target entries whose cell an earlier mover wants too.
    pub rivals: Shortlist<'a>,
    /// Whether some origins overlap.
    pub stacked: bool,
}

/// Fails with the index of a mover whose footprint repeats a cell.
///
/// Findings are noted as bits and listed after each batch, so that no write waits for a cache
/// miss to learn its address.
#[inline(never)]
pub(super) fn enter_claims<V: Cover>(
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
