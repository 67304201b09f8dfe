//! The corners of `Rule` that the example games don't reach.

mod declaring;
mod solving;
mod stepping;

use bevy_app::App;
use bevy_ecs::prelude::*;
use muscleman::{own_rules::*, solver::Method};

use crate::scratch_rules::start;

const GEM: OwnKind = OwnKind::new("Gem");
const TRAP: OwnKind = OwnKind::new("Trap");
const CUT: Var<Dir> = Var::dir("cut");
const COUNT: Var<i32> = Var::number("count", 0..=9);
const SPRING: OwnMechanic = OwnMechanic::new("Spring");

struct Things;

impl Rule for Things {
    fn declare(&self, game: &mut Declarations) {
        game.kind(GEM, Kind::Box.tags(), "")
            .variable(CUT)
            .glyph('g', Look::new(0, ""));
        game.kind(TRAP, Tags::empty(), "")
            .glyph('t', Look::new(0, ""));
        game.level_variable(COUNT)
            .mechanic(SPRING)
            .promise(Promises::PRUNABLE);
    }
}

/// Sends what lands on a trap to the cell that `send` gives, or removes it.
struct Traps {
    send: fn(Pos) -> Option<Pos>,
    promises: Promises,
}

impl Rule for Traps {
    fn declare(&self, game: &mut Declarations) {
        game.promise(self.promises);
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for step in round
            .moves()
            .iter()
            .filter(|step| board.find(step.to, TRAP).is_some())
        {
            let mut action = plan.propose(board, step.id);
            match (self.send)(step.to) {
                Some(to) => action.move_to(step.id, to).using(SPRING),
                None => action.remove(step.id),
            };
        }
    }
}

fn things() -> Rules {
    Rules::new("test").with(Things)
}

fn traps(send: fn(Pos) -> Option<Pos>) -> Rules {
    things().with(Traps {
        send,
        promises: Promises::empty(),
    })
}
