//! Snowballs: roll them to size, and stack them in threes.
//! The mechanics are those of A Good Snowman Is Hard To Build, by Alan Hazelden and Benjamin Davis.

mod estimate;

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    Game::new(
        Rules::blank("snowballs").with(Snowballs),
        muscleman::levels!("levels/snowballs"),
    )
}

const YOU: Kind = Kind::new("Builder");
const SNOW: Kind = Kind::new("Snow");
const SMALL: Kind = Kind::new("SmallBall");
const MEDIUM: Kind = Kind::new("MediumBall");
const LARGE: Kind = Kind::new("LargeBall");
const SIZES: [Kind; 3] = [SMALL, MEDIUM, LARGE];
const GROW: OwnMechanic = OwnMechanic::new("Grow");
const POP: OwnMechanic = OwnMechanic::new("Pop");

const COAT: &str = "...oo... ..oooo.. ..++++.. ..+o+o.. .######. +######+ ..####.. ..o..o..";
const DRIFT: &str = "######## #+###### ######## #####+## ######## ##+##### ######## ######+#";
const BALLS: [&str; 3] = [
    "...oo... ..o++o.. ..o+#o.. ...oo... ........ ........ ........ ........",
    "........ ..oooo.. .o+++#o. .o++##o. .o####o. ..oooo.. ........ ........",
    "........ ..oooo.. .o++++o. o++++##o o+++###o o######o .o####o. ..oooo..",
];

/// The rule.
pub struct Snowballs;

/// The balls in `cell` from the top down, each with its place in `SIZES`.
fn pile(board: &impl Board, cell: Pos) -> Vec<(Id, usize)> {
    let ball = |size| Some((board.find(cell, SIZES[size])?, size));
    (0..SIZES.len()).filter_map(ball).collect()
}

impl Rule for Snowballs {
    fn declare(&self, game: &mut Declarations) {
        let you = "A push moves the top ball of a pile. A pile of three is finished.";
        (game.kind(YOU, Kind::Player.tags(), you)).glyph('q', Look::new(0xe8_5040, COAT));
        let snow = "A ball that lands on snow takes it, and grows a size.";
        (game.kind(SNOW, Tags::empty(), snow)).glyph('.', Look::new(0x8c_a8d0, DRIFT));
        for (size, glyph) in "124".chars().enumerate() {
            let ball = game.kind(
                SIZES[size],
                Tags::empty(),
                "It climbs onto a larger ball. Make piles of three.",
            );
            ball.layer(3 - size as u8)
                .glyph(glyph, Look::new(0xe0_ecff, BALLS[size]));
        }
        game.floor('\'').glyph('p', [SNOW, YOU]).glyph('7', SIZES);
        game.glyph('3', [SMALL, MEDIUM])
            .glyph('5', [SMALL, LARGE])
            .glyph('6', [MEDIUM, LARGE]);
        game.moves("walk or push").mechanic(GROW).mechanic(POP);
    }

    fn validate(&self, board: &impl Board) -> Result<(), Flaw> {
        if let Some((_, at)) = board.all(YOU).find(|&(_, at)| !pile(board, at).is_empty()) {
            return Err(Flaw::at(at, "nobody can stand on a ball"));
        }
        match SIZES.map(|size| board.all(size).count()).iter().sum() {
            balls @ 3.. if balls % 3 == 0_usize => Ok(()),
            balls => Err(Flaw::new(format!(
                "balls go in threes, and there are {balls}"
            ))),
        }
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        let (Input::Move(dir), Some((you, at))) = (round.input(), board.all(YOU).next()) else {
            return;
        };
        let (near, far) = (at + dir, at + dir + dir);
        let (here, beyond) = (pile(board, near), pile(board, far));
        let mut action = plan.propose(board, you);
        let Some(&(ball, size)) = here.first() else {
            action.shift(you, dir);
            return;
        };
        match (here.len(), beyond.first()) {
            (1, top) if top.is_none_or(|&(_, top)| top > size) => {
                action.shift(you, dir).shift(ball, dir)
            }
            (2, None) => action.shift(ball, dir).using(POP),
            _ => action.veto(near, ball),
        };
        if let Some(snow) = board.find(far, SNOW) {
            let grown = *SIZES.get(size + 1).unwrap_or(&LARGE);
            action.remove(snow).change_kind(ball, grown).using(GROW);
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        let mut balls = SIZES.into_iter().flat_map(|size| board.all(size));
        match balls.all(|(_, at)| pile(board, at).len() == 3) {
            true => Verdict::Won,
            false => verdict,
        }
    }

    fn estimate(&self, board: &impl Board, forbidden: &Mechanics) -> Estimate {
        estimate::steps_left(board, forbidden)
    }
}
