//! Ice: whatever lands on it slides on.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    let rules = Rules::blank("ice")
        .with(Walk)
        .with(Push)
        .with(Goals)
        .reading_all_kinds();
    Game::new(rules.with(Ice), muscleman::levels!("levels/ice"))
}

const ICE: OwnKind = OwnKind::new("Ice");
const GLIDE: OwnMechanic = OwnMechanic::new("Glide");

/// The rule.
pub struct Ice;

impl Rule for Ice {
    fn declare(&self, game: &mut Declarations) {
        let look = Look::new(
            0x8f_d3f4,
            "######## ###+#### ##+###+# #+###+## ####+### ######## #####+## ########",
        );
        game.kind(
            ICE,
            Tags::empty(),
            "Nothing stops on ice until something is in its way.",
        )
        .glyph('i', look);
        game.mechanic(GLIDE);
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for arrival in round.moves() {
            if let Some(dir) = arrival.from.dir_to(arrival.to)
                && board.find(arrival.to, ICE).is_some()
                && board.holder(arrival.id).is_none()
            {
                let mut action = plan.propose(board, arrival.id);
                action.shift(arrival.id, dir).using(GLIDE);
                // One action, so that a player and the held piece slide together or not at all.
                if let Some(held) = board.holding(arrival.id) {
                    action.shift(held, dir);
                }
            }
        }
    }
}
