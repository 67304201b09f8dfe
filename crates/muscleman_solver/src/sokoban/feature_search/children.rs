//! The moves from a position, each with the features that it leads to. Those are worked out from the
//! position's own, without making the move.

use super::{FeatureSearch, Shared};
use crate::{
    answer::Limit,
    budget::Budget,
    sokoban::{
        features::{Features, cuts},
        moves::{Child, MacroMove},
        store::MeetingFilter,
        strategy::Strategy,
    },
    space::sokoban_room::{Cell, PushOrPull, WALL},
};

impl FeatureSearch {
    /// Lists the moves from the current position, which has that `distance`, and gives the
    /// position's own features. The box that has just `moved` is skipped, as the parent has listed
    /// all its trips.
    pub(super) fn list_children(
        &mut self,
        shared: &mut Shared,
        moved: Cell,
        distance: i32,
        budget: &mut Budget,
    ) -> Result<Features, Limit> {
        let Shared {
            room,
            corrals,
            meetings,
            regions,
            trips,
            blocked,
        } = shared;
        let (strategy, direction) = (self.strategy, self.strategy.direction());
        let (is_greedy, is_planning) = (
            matches!(strategy, Strategy::Greedy(_)),
            matches!(strategy, Strategy::Planning(_)),
        );
        let cuts = |cell, blocked: &[bool]| {
            if is_greedy {
                0
            } else {
                cuts(room, cell, blocked)
            }
        };
        let clamp = |distance: i32| distance.clamp(0, u16::MAX.into()) as u16;

        let reach = regions.filled().len();
        regions.finish(room);
        room.block(&[], blocked);
        let mut all_cuts = 0;
        for &cell in &self.at.boxes {
            all_cuts += cuts(cell, blocked);
            blocked[usize::from(cell)] = true;
        }
        let (progress, key) = (
            self.plan.progress(&self.at.boxes, blocked),
            MeetingFilter::key(&self.at.boxes),
        );
        let in_place = |&cell: &Cell| {
            self.plan
                .put(self.plan.lift(progress, cell), cell, self.at.player)
        };
        let (placed, late) = self.at.boxes.first().map_or((0, 0), in_place);
        let now = Features {
            boxes: self.at.boxes.len() as u16,
            placed,
            late,
            regions: regions.count,
            cuts: all_cuts,
            distance: clamp(distance),
            out_of_reach: (room.len() - reach) as u16,
        };

        self.children.clear();
        for place in 0..self.at.boxes.len() {
            let (from, is_dead) = (self.at.boxes[place], self.distances.is_dead());
            let can_go = |&side: &usize| {
                regions.is_reached(room.next(from, side))
                    && (room.moved(direction, from, side, blocked))
                        .is_some_and(|to| !is_dead[usize::from(to)])
            };
            let can_wait = direction == PushOrPull::Push && corrals.can_wait(from);
            let Some(side) = (0..4).find(can_go).filter(|_| !can_wait && from != moved) else {
                continue;
            };
            blocked[usize::from(from)] = false;
            let cells = trips.list(room, direction, (from, side), blocked, is_dead, &regions.of);
            budget.spend(cells / 24 + trips.all.len() / 4)?;
            let lifted = self.plan.lift(progress, from);
            let other_regions = now.regions - u16::from(trips.all[0].parts);
            let other_cuts = now.cuts - cuts(from, blocked);
            let other_distance = distance - self.distances.price(from);
            for trip in &trips.all[1..] {
                let (to, player) = (trip.to, room.next(trip.to, trip.side.into()));
                if direction == PushOrPull::Push
                    && room.freezes(to, &|cell| cell == to || blocked[usize::from(cell)])
                {
                    continue;
                }
                let is_taken_away = self.free_sink(room, to).is_some();
                let (placed, late) = match is_greedy {
                    true => (0, 0),
                    false => self
                        .plan
                        .put(lifted, if is_taken_away { WALL } else { to }, player),
                };
                let mut features = Features {
                    placed,
                    late,
                    regions: other_regions + u16::from(trip.parts),
                    cuts: other_cuts + cuts(to, blocked),
                    distance: clamp(other_distance + self.distances.price(to)),
                    out_of_reach: room.len() as u16 - trip.reach,
                    ..now
                };
                if is_taken_away {
                    features = Features {
                        boxes: now.boxes - 1,
                        regions: other_regions + 1,
                        cuts: other_cuts,
                        out_of_reach: (room.len() - cells) as u16,
                        ..features
                    };
                }
                let key = key ^ MeetingFilter::key(&[from, to]);
                self.children.push(Child {
                    step: MacroMove {
                        from,
                        to,
                        side: trip.side,
                        ..MacroMove::NONE
                    },
                    features,
                    rank: features.rank(strategy, key.wrapping_mul(self.seed | 1)),
                    explores: trip.explores,
                    may_meet: !is_planning && from != to && meetings.may_meet(direction, key),
                });
            }
            blocked[usize::from(from)] = true;
        }
        Ok(now)
    }
}
