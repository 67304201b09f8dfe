//! Who gets the input: nobody, all at once, or whoever has become a player.

use muscleman::own_rules::*;

use crate::scratch_rules::*;

#[test]
fn with_no_player_a_step_has_one_input_for_the_level() {
    struct Tilt;

    impl Rule for Tilt {
        fn declare(&self, game: &mut Declarations) {
            game.kind(GEM, Tags::PUSHABLE, "").glyph('g', LOOK);
            game.moves("tilt");
        }

        fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
            for (seat, input) in round.inputs() {
                assert_eq!(seat, Id::LEVEL);
                if let Input::Move(dir) = input {
                    board
                        .all(GEM)
                        .for_each(|(gem, _)| _ = plan.propose(board, gem).shift(gem, dir));
                }
            }
        }
    }

    let sim = played(
        &Rules::blank("tilt").with(Tilt),
        r#"map: ["gg-", "--g"]"#,
        "r",
    );
    assert_eq!(things(&sim), "Gem(1, 0) Gem(2, 0) Gem(2, 1)");
}

#[test]
fn players_who_share_an_input_all_follow_it() {
    let rules = rules! { declare(game) { game.shared_input(); } };
    let (mut sim, level, solver) = start(&rules, r#"map: ["@-E", "@-E", "@-E"]"#);
    let solution = solver
        .solve(&level)
        .unwrap()
        .outcome
        .moves()
        .unwrap()
        .to_string();
    assert_eq!(solution, "rr");
    sim.run(&solution).unwrap();
    assert!(sim.is_won() && sim.board().seats() == [Id::LEVEL]);
}

#[test]
fn a_thing_that_becomes_a_player_keeps_its_id_and_takes_the_empty_seat() {
    let rules = rules! {
        declare(game) { game.action('t', "trade"); }
        plan(board, round, plan) {
            for (player, _) in round.inputs().filter(|&(_, input)| input == Input::Custom('t')) {
                if let Some((gem, _)) = board.all(GEM).next() {
                    plan.propose(board, player).change_kind(player, GEM).change_kind(gem, Kind::Player);
                }
            }
        }
    };
    let (mut sim, level, solver) = start(&rules, r#"map: ["@#g-E"]"#);
    let gem = sim.board().all(GEM).next().unwrap().0;
    sim.run("tr").unwrap();
    assert_eq!(things(&sim), "Gem(0, 0) Player(3, 0) Exit(4, 0)");
    assert_eq!(sim.board().seats(), [gem]);
    sim.run("zz").unwrap();
    assert_eq!(things(&sim), "Player(0, 0) Gem(2, 0) Exit(4, 0)");

    let answer = solver.solve(&level).unwrap();
    assert_eq!((answer.outcome.steps(), answer.fallback), (Some(3), None));
}

#[test]
fn a_spawned_player_follows_the_keys_in_play_and_on_the_packed_state() {
    let rules = rules! {
        react(board, round, plan) {
            for step in round.moves().iter().filter(|step| board.find(step.to, PAD).is_some()) {
                let beyond = step.to + Dir::Right + Dir::Right;
                plan.propose(board, step.id).remove(step.id).spawn(Kind::Player, beyond);
            }
        }
    };
    let (mut sim, level, solver) = start(&rules, r#"map: ["@p#-E"]"#);
    sim.run("rr").unwrap();
    assert!(sim.is_won());
    let answer = solver.solve(&level).unwrap();
    assert_eq!((answer.outcome.steps(), answer.fallback), (Some(2), None));
}
