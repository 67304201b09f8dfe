//! Snake: eat every apple, grow, and still find room to reach the exit.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    let rules = Rules::blank("snake")
        .with(Walk)
        .with(Goals)
        .reading_all_kinds();
    Game::new(rules.with(Snake), muscleman::levels!("levels/snake"))
}

const HEAD: OwnKind = OwnKind::new("Head");
const TAIL: OwnKind = OwnKind::new("Tail");
const APPLE: OwnKind = OwnKind::new("Apple");
const PLACE: Var<i32> = Var::number("place", 0..=31);
const GROW: OwnMechanic = OwnMechanic::new("Grow");

/// The rule.
pub struct Snake;

/// The parts of the tail, from the head on.
fn tail(board: &impl Board) -> Vec<(Id, Pos)> {
    let mut parts: Vec<_> = board.all(TAIL).collect();
    parts.sort_by_key(|&(id, _)| board.value(id, PLACE));
    parts
}

impl Rule for Snake {
    fn declare(&self, game: &mut Declarations) {
        let green = |pixels| Look::new(0x62_d85c, pixels);
        game.kind(HEAD, Kind::Player.tags(), "You are the snake's head.")
            .glyph(
                'S',
                green(".######. ######## #++##++# #+o##o+# ######## ##oooo## ######## .######."),
            );
        game.kind(
            TAIL,
            Tags::PUSHABLE,
            "The tail follows you, and is in your way.",
        )
        .variable(PLACE)
        .glyph(
            'o',
            green("........ ..####.. .##++##. .#+###o. .#+###o. .###oo#. ..####.. ........"),
        );
        game.kind(
            APPLE,
            Tags::empty(),
            "Eat them all before you leave. Each makes you longer.",
        )
        .glyph(
            'a',
            Look::new(
                0xf0_4640,
                "....o... ...o.... .##o###. .#+####. .######. .######. ..####.. ........",
            ),
        );
        game.mechanic(GROW);
    }

    fn amend(&self, board: &impl Board, action: &mut Action) {
        let Some(&head) = action.moves().iter().find(|step| board.is(step.id, HEAD)) else {
            return;
        };
        if let Some(part) = board.find(head.to, TAIL) {
            return action.veto(head.to, part);
        }
        let mut ahead = head.from;
        for (part, at) in tail(board) {
            action.add_move(board, part, std::mem::replace(&mut ahead, at));
        }
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        // The end of the tail moves last, and the new part takes its place.
        let Some(last) = round.moves().last() else {
            return;
        };
        for &head in board.players() {
            if let Some(apple) = board.position(head).and_then(|at| board.find(at, APPLE)) {
                let place = board.all(TAIL).count() as i32;
                plan.propose(board, head)
                    .remove(apple)
                    .spawn(TAIL, last.from)
                    .with(PLACE, place)
                    .using(GROW);
            }
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        match verdict {
            Verdict::Won if board.all(APPLE).next().is_some() => Verdict::Playing,
            _ => verdict,
        }
    }
}
