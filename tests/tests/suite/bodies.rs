//! Bodies that join and split in play.

use muscleman::{own_rules::*, solver::Fault};

use crate::scratch_rules::*;

const YOU: Kind = Kind::new("You");
const BLOB: Kind = Kind::new("Blob");
const PART: Kind = Kind::new("Part");

/// `j` joins you to the blob on your right, or splits you from it.
struct Glue;

impl Rule for Glue {
    fn declare(&self, game: &mut Declarations) {
        game.kind(YOU, Kind::Player.tags(), "")
            .joinable()
            .glyph('y', LOOK);
        game.kind(BLOB, Tags::PUSHABLE, "")
            .joinable()
            .glyph('b', LOOK);
        game.kind(PART, Tags::PUSHABLE, "")
            .joined_by(COUNT)
            .glyphs("01", |_| LOOK);
        game.action('j', "join");
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        if round.input() == Input::Custom('j')
            && let Some((you, at)) = board.all(YOU).next()
            && let Some(blob) = board.find(at + Dir::Right, BLOB)
        {
            match board.are_joined(you, blob) {
                true => plan.propose(board, you).split(you, blob),
                false => plan.propose(board, you).join(you, blob),
            };
        }
    }
}

fn rules() -> Rules {
    Rules::blank("glue")
        .with(Walk)
        .with(Push)
        .with(Goals)
        .with(Glue)
}

#[test]
fn a_player_walks_with_what_is_joined_and_is_stopped_with_it() {
    let after = |moves| things(&played(&rules(), r##"map: ["-yb", "--#"]"##, moves));
    assert_eq!(after("jl"), "You(0, 0) Blob(1, 0)");
    assert_eq!(after("jd"), "You(1, 0) Blob(2, 0)");
    assert_eq!(after("jjd"), "Blob(2, 0) You(1, 1)");
    assert_eq!(after("jzl"), "You(0, 0) Blob(2, 0)");
}

#[test]
fn a_join_is_in_the_save_and_in_the_search() {
    let (mut sim, level, solver) = start(&rules(), r#"map: ["-.yb"]"#);
    assert_eq!(
        solver
            .solve(&level)
            .unwrap()
            .outcome
            .moves()
            .unwrap()
            .to_string(),
        "jll"
    );
    sim.run("j").unwrap();
    let mut reopened = Sim::with_rules(rules());
    reopened
        .load_save(&Save::from_ron(&sim.save().unwrap().to_ron()).unwrap())
        .unwrap();
    reopened.run("ll").unwrap();
    assert!(reopened.is_won());
}

#[test]
fn check_calls_a_whole_body_spare_and_never_a_part() {
    let (_, level, solver) = start(&rules(), r#"map: ["y00.", "-11-"]"#);
    let spare = Fault::SparePiece {
        kind: PART,
        pos: Pos::new(1, 1),
    };
    assert_eq!(solver.check(&level).unwrap().faults(), [spare]);
}

#[test]
fn a_kind_that_is_never_spare_is_not_tried() {
    let rules = rules! { declare(game) { game.kind(PART, Tags::PUSHABLE, "").never_spare().glyph('t', LOOK); } };
    let (_, level, solver) = start(&rules, r#"map: ["tg@E"]"#);
    let spare = Fault::SparePiece {
        kind: GEM,
        pos: Pos::new(1, 0),
    };
    assert_eq!(solver.check(&level).unwrap().faults(), [spare]);
}

#[test]
fn a_player_pushes_with_what_is_joined() {
    let sim = played(&rules(), r#"map: ["yb", "-0", "--"]"#, "jd");
    assert_eq!(things(&sim), "You(0, 1) Blob(1, 1) Part(1, 2)");
}

#[test]
fn a_rule_that_moves_one_part_moves_the_whole_body() {
    let wind = rules! {
        declare(game) { game.kind(PART, Tags::PUSHABLE, "").joined_by(COUNT).glyph('0', LOOK); }
        plan(board, _, plan) {
            let (part, _) = board.all(PART).next().unwrap();
            plan.propose(board, part).shift(part, Dir::Right);
        }
    };
    let sim = played(&wind, r#"map: ["@0-0-"]"#, "w");
    assert_eq!(things(&sim), "Player(0, 0) Part(2, 0) Part(4, 0)");
}

#[test]
fn a_part_whose_move_is_bent_is_split_from_its_body() {
    /// Sends what leaves the second cell to the fourth.
    struct Spring;

    impl Rule for Spring {
        fn amend(&self, board: &impl Board, action: &mut Action) {
            if let Some(blob) = board.find(Pos::new(1, 0), BLOB) {
                action.bend(blob, Pos::new(3, 0));
            }
        }
    }

    let after = |moves| things(&played(&rules().with(Spring), r#"map: ["yb--"]"#, moves));
    assert_eq!(after("jr"), "You(1, 0) Blob(3, 0)");
    // They are neighbours again after the second step, and still apart.
    assert_eq!(after("jrrl"), "You(1, 0) Blob(3, 0)");
}
