//! The animation of actions that fail, and of what was in their way.

use muscleman_core::{Id, Obstacle, Pos, Tags};

use super::director::{Director, STEP, SWING};
use crate::{
    CELL, cell_center,
    math::*,
    motion::{Arc, CONTACT, Effect, Motion},
};

impl Director<'_> {
    pub(super) fn move_blocked(&mut self, id: Id, from: Pos, to: Pos, by: Obstacle) {
        let lean = cell_center(to - from) / CELL;
        let mut players = self.picture.tagged(Tags::PLAYER);
        let Some(player) = players.find(|player| player.id == id || player.holding == Some(id))
        else {
            // A patrol or a conveyor may be stuck for many steps, so it only twitches.
            return self.track(id, Motion::Nudge(lean), 0.0, STEP);
        };
        for mover in [player.id].into_iter().chain(player.holding) {
            self.track(mover, Motion::Nudge(lean * 3.0), 0.0, STEP);
        }
        self.effect(STEP / 2.0, Effect::InTheWay(by.at));
        if self.jolt(to, by.at, lean, 0.0) && player.holding.is_none() {
            self.track(player.id, Motion::Push, 0.0, STEP);
        }
    }

    pub(super) fn swing_blocked(&mut self, player: Id, arc: Arc, target: Pos, by: Obstacle) {
        let blow = CONTACT * SWING;
        if let Some(piece) = self.picture.thing(player).and_then(|holder| holder.holding) {
            self.track(piece, Motion::Rebound(arc), 0.0, blow * 2.0);
        }
        self.trail(arc, CONTACT);
        self.effect(blow, Effect::Spark(arc.at(CONTACT).midpoint(arc.to)));
        if !self.transforms {
            self.effect(blow, Effect::InTheWay(by.at));
        }
        self.jolt(target, by.at, (arc.to - arc.via) / CELL * 2.0, blow);
    }

    /// Shakes the pieces between two cells, and says whether there were any.
    fn jolt(&mut self, first: Pos, last: Pos, by: Vec2, time: f32) -> bool {
        let line = IRect::new(first.x, first.y, last.x, last.y);
        let struck = |cell: Pos| line.contains(IVec2::new(cell.x, cell.y));
        let mut any = false;
        for piece in self.picture.tagged(Tags::PUSHABLE) {
            if piece.cells().any(struck) {
                self.track(piece.id, Motion::Nudge(by), time, STEP);
                any = true;
            }
        }
        any
    }
}
