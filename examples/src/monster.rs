//! Monster: it takes two steps toward you for each of yours, but never goes round a wall.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    let rules = Rules::blank("monster")
        .with(Walk)
        .with(Goals)
        .reading_all_kinds();
    Game::new(rules.with(Chase), muscleman::levels!("levels/monster"))
}

const MONSTER: OwnKind = OwnKind::new("Monster");
const STALL: OwnMechanic = OwnMechanic::new("Stall");

/// The rule.
pub struct Chase;

impl Rule for Chase {
    fn declare(&self, game: &mut Declarations) {
        let look = Look::new(
            0xb0_50e0,
            "#......# .######. ##+##+## ##o##o## ######## #+o++o+# .######. .##..##.",
        );
        game.kind(
            MONSTER,
            Kind::Patrol.tags(),
            "It takes two steps toward you, sideways if it can.",
        )
        .glyph('M', look);
        game.mechanic(STALL);
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        let Some((player, target)) = board.all(Kind::Player).next() else {
            return;
        };
        if round.origin() != Origin::Step || round.number() >= 2 {
            return;
        }
        for (monster, at) in board.all(MONSTER) {
            let gap = target - at;
            let nearer =
                [Pos::new(gap.x.signum(), 0), Pos::new(0, gap.y.signum())].map(|step| at + step);
            let is_open = |&to: &Pos| {
                to == target || board.occupant(to).is_none() && board.terrain(to).has_footing()
            };
            let mut action = plan.propose(board, monster);
            match nearer.into_iter().find(is_open) {
                Some(to) if to == target => action.remove(player).move_to(monster, to),
                Some(to) => action.move_to(monster, to),
                None => action.using(STALL),
            };
        }
    }

    fn judge(&self, _: &impl Board, verdict: Verdict) -> Verdict {
        match verdict {
            Verdict::Lost(_) => Verdict::Lost("The monster caught you."),
            _ => verdict,
        }
    }
}
