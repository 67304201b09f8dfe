//! Glimmerdeep, a finished game: mirrors that turn, beams that kill, and receivers that open doors.
//! Its art, sounds and Spanish are in `assets/lasers`.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    let rules = Rules::blank("lasers")
        .with(Walk)
        .with(Push)
        .with(Doors)
        .with(Goals)
        .reading_all_kinds();
    Game::new(rules.with(Lasers), muscleman::levels!("levels/lasers"))
        .with_assets(muscleman::assets!("assets/lasers"))
        .with_title("Glimmerdeep")
        .with_motto("Bend the light. Bring them home.")
        .with_version("1.0.0")
        .with_ending("The crew is home. Wick leaves the lights on.")
        .with_credits("Levels, art and music made by language models. Font: Jura, by Daniel Johnson and Alexei Vanyashin.")
        .with_data_folder("glimmerdeep")
        .with_unlocking(Unlocking::ByChapter { skips: 1 })
        .with_shortest_solutions()
}

const LASER: OwnKind = OwnKind::new("Laser");
const MIRROR: OwnKind = OwnKind::new("Mirror");
const RECEIVER: OwnKind = OwnKind::new("Receiver");
const BEAMS: [OwnKind; 2] = [OwnKind::new("BeamAcross"), OwnKind::new("BeamDown")];
const AIM: Var<Dir> = Var::dir("aim");
const FALLING: Var<bool> = Var::flag("falling");
const LIGHT: OwnMechanic = OwnMechanic::new("Light");
const TURN: OwnMechanic = OwnMechanic::new("Turn");

/// The rule.
pub struct Lasers;

/// Visits each cell that a beam enters. A beam's path is reversible and starts at a solid laser, so
/// it never loops.
fn trace(board: &impl Board, mut visit: impl FnMut(Pos, Dir)) {
    for (laser, mut at) in board.all(LASER) {
        let mut dir = board.value(laser, AIM);
        loop {
            at = at + dir;
            visit(at, dir);
            match board.occupant(at) {
                Some(id) if board.is(id, MIRROR) => {
                    let is_right =
                        matches!(dir, Dir::Left | Dir::Right) == board.value(id, FALLING);
                    dir = dir.turned(if is_right { Turn::Right } else { Turn::Left });
                }
                None if !board.terrain(at).is_hard() => {}
                _ => break,
            }
        }
    }
}

impl Rule for Lasers {
    fn declare(&self, game: &mut Declarations) {
        let (red, steel) = (
            |pixels| Look::new(0xff_4040, pixels),
            |pixels| Look::new(0xc0_e0ff, pixels),
        );
        game.kind(LASER, Tags::SOLID_WALL, "Keep out of its beam.")
            .variable(AIM)
            .glyph_for('>', "(Right)", red("ooo. o#++ o#++ ooo."))
            .glyph_for('v', "(Down)", red("oooo o##o o++o .++."))
            .glyph_for('◀', "(Left)", red(".ooo ++#o ++#o .ooo"))
            .glyph_for('▲', "(Up)", red(".++. o++o o##o oooo"));
        game.kind(MIRROR, Tags::PUSHABLE, "It bends a beam. Push it.")
            .variable(FALLING)
            .glyph_for('/', "(false)", steel("ooo++ oo++o o+++o o++oo ++ooo"))
            .glyph_for('\\', "(true)", steel("++ooo o++oo o+++o oo++o ooo++"));
        let switch = Tags::SOLID_WALL | Tags::PLATE | Tags::DRIVEN;
        game.kind(RECEIVER, switch, "Lit, it opens the door.")
            .glyph_for('O', "(\"a\")", Look::new(0x46_d8e6, "o##o #++# #++# o##o"));
        game.kind(BEAMS[0], Tags::empty(), "")
            .glyph('─', red(". . . # . . ."));
        game.kind(BEAMS[1], Tags::empty(), "")
            .glyph('│', red("...#..."));
        game.action('t', "turn the mirrors beside you")
            .mechanic(TURN)
            .mechanic(LIGHT)
            .level_text("music");
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (player, _) in round
            .inputs()
            .filter(|&(_, input)| input == Input::Custom('t'))
        {
            let beside = |dir| board.find(board.position(player)? + dir, MIRROR);
            for id in Dir::ALL.into_iter().filter_map(beside) {
                plan.propose(board, player)
                    .set(id, FALLING, !board.value(id, FALLING))
                    .using(TURN);
            }
        }
    }

    fn react(&self, board: &impl Board, _: &Round, plan: &mut Plan) {
        for (id, cell) in board.all(RECEIVER) {
            let mut is_lit = false;
            trace(board, |at, _| is_lit |= at == cell);
            if is_lit != board.tags(id).contains(Tags::PRESSED) {
                plan.propose(board, id).press(id, is_lit).using(LIGHT);
            }
        }
    }

    fn judge(&self, board: &impl Board, mut verdict: Verdict) -> Verdict {
        trace(board, |at, _| {
            if board.find(at, Kind::Player).is_some() {
                verdict = Verdict::Lost("The beam got you.");
            }
        });
        verdict
    }

    fn mark(&self, board: &impl Board, marks: &mut Vec<(Pos, OwnKind)>) {
        trace(board, |at, dir| {
            marks.push((at, BEAMS[usize::from(dir.offset().x == 0)]))
        });
        marks.retain(|&(at, _)| !board.terrain(at).is_hard() && board.occupant(at).is_none());
    }
}
