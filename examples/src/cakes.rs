//! Cakes: one arrow moves every nibbler, and they mix their colours as they crowd together.
//! The mechanics are those of Cake Monsters, by Matt Rix.

mod estimate;

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    Game::new(
        Rules::blank("cakes").with(Cakes),
        muscleman::levels!("levels/cakes"),
    )
}

const NIBBLER: Kind = Kind::new("Nibbler");
const CAKE: Kind = Kind::new("Cake");
const PIT: Kind = Kind::new("Pit");
const COLOUR: Var<&str> = Var::word(
    "colour",
    &["Red", "Yellow", "Blue", "Purple", "Orange", "Green", "Grey"],
);
const MIX: OwnMechanic = OwnMechanic::new("Mix");
const FALL: OwnMechanic = OwnMechanic::new("Fall");

const PAINT: [u32; 7] = [
    0xf0_4848, 0xf8_e040, 0x48_80ff, 0xb0_58e8, 0xff_9428, 0x48_c858, 0x98_9890,
];
const FACE: &str = ".#....#. .######. ##+##+## ##o##o## ######## #o+oo+o# ##oooo## .######.";
const SLICE: &str = "........ ...o.... ..++++.. .++++++. .######. .oooooo. .######. ........";
const HOLE: &str = "..####.. .#oooo#. #oooooo# #oooooo# #oooooo# #oooooo# .#oooo#. ..####..";

/// The rule.
pub struct Cakes;

fn mixed(one: &'static str, other: &'static str) -> &'static str {
    match (one.min(other), one.max(other)) {
        _ if one == other => one,
        ("Red", "Yellow") => "Orange",
        ("Blue", "Red") => "Purple",
        ("Blue", "Yellow") => "Green",
        _ => "Grey",
    }
}

/// Whether the nibbler faces a wall, or a cake of another colour, at `ahead`.
fn stays(board: &impl Board, nibbler: Id, ahead: Pos) -> bool {
    let is_foreign = |cake| board.value(cake, COLOUR) != board.value(nibbler, COLOUR);
    board.terrain(ahead).is_hard() || board.find(ahead, CAKE).is_some_and(is_foreign)
}

impl Rule for Cakes {
    fn declare(&self, game: &mut Declarations) {
        let painted = |art| move |colour: usize| Look::new(PAINT[colour], art);
        let nibbler = "All move at once. One that runs into one that is stuck merges with it.";
        (game.kind(NIBBLER, Tags::PUSHABLE, nibbler).variable(COLOUR))
            .glyphs("RYBPOGT", painted(FACE));
        let cake = "Have them all eaten. A cake stops a nibbler of any other colour.";
        (game.kind(CAKE, Tags::empty(), cake).variable(COLOUR)).glyphs("SZCQAHU", painted(SLICE));
        (game.kind(PIT, Tags::empty(), "A nibbler that walks in is gone."))
            .glyph('X', Look::new(0x40_3850, HOLE));
        game.explain("Red, yellow and blue mix as paints do. Any other mixture is grey.");
        game.floor('.')
            .moves("move them all")
            .mechanic(MIX)
            .mechanic(FALL);
    }

    fn validate(&self, board: &impl Board) -> Result<(), Flaw> {
        match (board.all(NIBBLER).next(), board.all(CAKE).next()) {
            (Some(_), Some(_)) => Ok(()),
            _ => Err(Flaw::new("a level needs a nibbler and a cake")),
        }
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        let Input::Move(dir) = round.input() else {
            return;
        };
        for (nibbler, at) in board.all(NIBBLER) {
            let (ahead, mut action) = (at + dir, plan.propose(board, nibbler));
            action.shift(nibbler, dir);
            let stuck = board
                .occupant(ahead)
                .filter(|&other| stays(board, other, ahead + dir));
            if stays(board, nibbler, ahead) {
                action.veto(ahead, board.things(ahead).next());
            } else if board.find(ahead, PIT).is_some() {
                action.remove(nibbler).using(FALL);
            } else if let Some(other) = stuck {
                let colour = mixed(board.value(nibbler, COLOUR), board.value(other, COLOUR));
                action.remove(other).set(nibbler, COLOUR, colour).using(MIX);
            } else if let Some(cake) = board.find(ahead, CAKE) {
                action.remove(cake);
            }
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        match (board.all(CAKE).next(), board.all(NIBBLER).next()) {
            (None, _) => Verdict::Won,
            (_, None) => Verdict::Lost("Nobody is left to eat."),
            _ => verdict,
        }
    }

    fn estimate(&self, board: &impl Board, forbidden: &Mechanics) -> Estimate {
        estimate::steps_left(board, forbidden)
    }
}
