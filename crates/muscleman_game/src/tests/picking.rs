//! A game that is played by naming cells.

use muscleman_core::{Declarations, Look};
use muscleman_rules::{Plan, Round, Rule, Rules};

use super::*;

const PEG: Kind = Kind::new("Peg");

/// A peg can be taken to any free cell.
struct Pegs;

impl Rule for Pegs {
    fn declare(&self, game: &mut Declarations) {
        (game.kind(PEG, Tags::PUSHABLE, "It jumps.")).glyph('o', Look::new(0xff_0000, ""));
        game.cell_inputs("move a peg");
    }

    fn cell_inputs(&self, board: &impl Board, inputs: &mut Vec<Input>) {
        for (_, from) in board.all(PEG) {
            let free = board
                .bounds()
                .unwrap()
                .cells(Pos::default())
                .filter(|&to| board.occupant(to).is_none());
            inputs.extend(free.map(|to| Input::Drag(from, to)));
        }
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        if let Input::Drag(from, to) = round.input() {
            let peg = board.occupant(from).unwrap();
            plan.propose(board, peg).move_to(peg, to);
        }
    }
}

fn start(home: &TempDir, rules: Rules) -> Game {
    let pegs = muscleman_play::Game::new(rules.with(Pegs), [("1.ron", r#"Level(map: ["o"])"#)]);
    let arguments = Arguments {
        path: Some(home.path().join("levels")),
        level: NonZero::new(1),
        save: None,
        edit: false,
    };
    Game::start_with(home, &pegs, arguments).unwrap()
}

#[test]
fn the_arrows_move_a_cursor_and_escape_lets_go_before_it_leaves() {
    let home = home(&[("a.ron", r#"Level(map: ["-o--"])"#)]);
    let mut game = start(&home, Rules::blank("pegs"));
    assert!(game.words().contains("Move a peg"), "{}", game.words());
    game.tap(&[ArrowRight, Space, ArrowRight, ArrowRight, Enter]);
    assert_eq!(game.moves(), "[1,0>3,0]");

    game.tap(&[Space, Escape, ArrowLeft, Space]);
    assert_eq!(
        (game.screen(), game.moves()),
        (Screen::Play, "[1,0>3,0]".into())
    );
    game.tap(&[Escape]);
    assert_eq!(game.screen(), Screen::Levels);
}

#[test]
fn a_player_has_the_arrows_until_enter_shows_the_cursor_and_again_after_its_input() {
    let home = home(&[("a.ron", r#"Level(map: ["@-o-E"])"#)]);
    let mut game = start(&home, Rules::new("pegs"));
    for key in [
        ArrowRight, Enter, Enter, ArrowLeft, ArrowLeft, Enter, ArrowRight,
    ] {
        game.tap(&[key]);
    }
    assert_eq!(game.moves(), "r[2,0>0,0]r");
}
