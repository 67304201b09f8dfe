//! Traffic: slide the cars along their lanes, until the red one can drive out.
//! The mechanics are those of Rush Hour, by Nob Yoshigahara.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    Game::new(
        Rules::blank("traffic").with(Traffic),
        muscleman::levels!("levels/traffic"),
    )
}

const CAR: Kind = Kind::new("Car");
const WAY_OUT: Kind = Kind::new("WayOut");
const NUMBER: Var<i32> = Var::number("number", 1..=26);
const RED: i32 = 1;
const BACK_UP: OwnMechanic = OwnMechanic::new("BackUp");

const PAINT: [u32; 5] = [0x48_88e8, 0x50_b868, 0xe8_c040, 0xa0_70d8, 0x40_c0c8];
const ROOF: &str = "........ .######. .#++++#. .#++++#. .#++++#. .#++++#. .######. ........";
const ARROW: &str = "........ ...#.... ....#... .....#.. .....#.. ....#... ...#.... ........";

/// The rule.
pub struct Traffic;

/// The front of the red car, and the last cell of floor in its row.
fn nose_and_way_out(board: &impl Board) -> Option<(Pos, Pos)> {
    let (_, nose) = board.all_with(CAR, NUMBER, RED).next_back()?;
    let mut row = (0..board.bounds()?.width).map(|x| Pos::new(x.into(), nose.y));
    Some((nose, row.rfind(|&cell| !board.terrain(cell).is_hard())?))
}

impl Rule for Traffic {
    fn declare(&self, game: &mut Declarations) {
        let paint = |place: usize| match place {
            0 => Look::new(0xf0_3830, ROOF),
            _ => Look::new(PAINT[place % PAINT.len()], ROOF),
        };
        let car = game.kind(CAR, Tags::PUSHABLE, "It slides along its length.");
        (car.joined_by(NUMBER)).glyphs("ABCDEFGHIJKLMNOPQRSTUVWXYZ", paint);
        let way_out = game.kind(WAY_OUT, Tags::empty(), "");
        way_out.glyph('>', Look::new(0xf0_3830, ARROW));
        game.explain("Get the red car, A, to the right edge.");
        game.floor('.').cell_inputs("slide a car").mechanic(BACK_UP);
    }

    fn validate(&self, board: &impl Board) -> Result<(), Flaw> {
        for (part, at) in board.all(CAR) {
            let number = board.value(part, NUMBER);
            let car = Vec::from_iter(board.all_with(CAR, NUMBER, number).map(|(_, cell)| cell));
            let runs = |dir| car.len() > 1 && car.windows(2).all(|pair| pair[0] + dir == pair[1]);
            if !runs(Dir::Right) && number == RED {
                return Err(Flaw::at(at, "car A is a row of two cells or more"));
            } else if !runs(Dir::Right) && !runs(Dir::Down) {
                return Err(Flaw::at(at, "a car is one line of two cells or more"));
            }
        }
        (nose_and_way_out(board).map(drop)).ok_or(Flaw::new("there is no car A to get out"))
    }

    fn cell_inputs(&self, board: &impl Board, inputs: &mut Vec<Input>) {
        let is_free = |&cell: &Pos| board.occupant(cell).is_none();
        for (part, at) in board.all(CAR) {
            for dir in Dir::ALL {
                let behind = board.occupant(at + dir.opposite());
                if behind.is_some_and(|behind| board.are_joined(part, behind)) {
                    let lane = board.ray(at, dir).take_while(is_free);
                    inputs.extend(lane.map(|cell| Input::Drag(at, cell)));
                }
            }
        }
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        if let Input::Drag(from, to) = round.input()
            && let Some(part) = board.occupant(from)
        {
            let mut slide = plan.propose(board, part);
            slide.move_to(part, to);
            if board.value(part, NUMBER) == RED && to.x < from.x {
                slide.using(BACK_UP);
            }
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        match nose_and_way_out(board) {
            Some((nose, way_out)) if nose == way_out => Verdict::Won,
            _ => verdict,
        }
    }

    fn mark(&self, board: &impl Board, marks: &mut Vec<(Pos, Kind)>) {
        marks.extend(nose_and_way_out(board).map(|(_, way_out)| (way_out, WAY_OUT)));
    }
}
