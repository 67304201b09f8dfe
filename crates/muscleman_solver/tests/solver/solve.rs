//! Solving levels by each method, and the packed state.

use muscleman_core::{Dir, Input, Mechanic, Ruleset, Tags};
use muscleman_sim::Sim;
use muscleman_solver::{Method, Outcome, PackedGame, SolveError, Solver};

use crate::level;

const METHODS: [Method; 3] = [Method::Packed, Method::Unpruned, Method::World];

#[test]
fn every_method_finds_the_fewest_steps() {
    let door = r#"legend: {'1': [Plate("a")], 'A': [Door("a")]}"#;
    let cases: [(&[&str], &str, Option<usize>); 9] = [
        (&["@$ ."], "", Some(2)),
        // A blocked move turns the player to the box: l g r r r, and the player is past the goal.
        (&["$@ . "], "", Some(5)),
        (&["$@ . "], "rules: Classic", None),
        (&["@$$.."], "", Some(2)),
        (&["@$$ ."], "rules: Classic", None),
        (&["@H~E"], "", Some(3)),
        (&["E@ @ E"], "", Some(2)),
        (&["@$>>>."], "", Some(4)),
        (&["1H@AE"], door, Some(4)),
    ];
    for (rows, rest, steps) in cases {
        for method in METHODS {
            let answer = Solver::new()
                .method(method)
                .solve(&level(rows, rest))
                .unwrap();
            assert_eq!(answer.outcome.steps(), steps, "{rows:?} {method:?}");
            assert_eq!(answer.outcome.limit(), None);
        }
    }
}

#[test]
fn a_level_that_is_won_as_it_loads_takes_no_steps() {
    for method in METHODS {
        let answer = Solver::new()
            .method(method)
            .solve(&level(&["@*"], ""))
            .unwrap();
        assert_eq!(answer.outcome.steps(), Some(0));
    }
}

#[test]
fn a_forbidden_mechanic_is_gone_round() {
    let level = level(&["    ", "@$. "], "");
    for method in METHODS {
        let solver = Solver::new().method(method).forbid(Mechanic::Push);
        let answer = solver.solve(&level).unwrap();
        assert_eq!(answer.outcome.steps(), Some(5), "{method:?}");
        assert!(!answer.mechanics.contains(Mechanic::Push));
        let solver = solver.forbid(Mechanic::Carry).forbid(Mechanic::Swing);
        assert_eq!(solver.solve(&level).unwrap().outcome, Outcome::Unsolvable);
    }
}

#[test]
fn a_search_starts_from_any_moment_of_a_game() {
    let level = level(&["$@ . "], "");
    let mut sim = Sim::new();
    sim.load(&level).unwrap();
    sim.run("lgr").unwrap();
    for method in METHODS {
        let solver = Solver::new().method(method);
        let from_picture = solver.solve_picture(&sim.picture()).unwrap();
        let from_snapshot = solver
            .solve_snapshot(&level, &sim.snapshot().unwrap())
            .unwrap();
        assert_eq!(from_picture.outcome, Outcome::Solved("rr".parse().unwrap()));
        assert_eq!(from_snapshot.outcome, from_picture.outcome);
    }
}

#[test]
fn like_pieces_are_interchangeable() {
    let picture = level(&["   ", "$@$", "   "], "").picture();
    let mut game = PackedGame::new(&picture).unwrap();
    let mut after = |moves: &str| {
        let start = game.state();
        for letter in moves.chars() {
            game.step(&[Input::from_letter(letter).unwrap()]).unwrap();
        }
        let end = game.state();
        game.restore(&start).unwrap();
        end
    };
    // Either box ends above the player, and the other on the right.
    assert_eq!(after("lgexd"), after("rgqxlgqqxd"));
    assert_ne!(after("lgexd"), after("rgqxd"));
}

#[test]
fn a_state_fits_only_its_own_game() {
    let picture = level(&["@$."], "").picture();
    let state = PackedGame::new(&picture).unwrap().state();
    let refusal = PackedGame::new(&picture).unwrap().restore(&state);
    assert!(matches!(refusal, Err(SolveError::ForeignState)));
}

#[test]
fn what_can_not_be_packed_is_searched_in_the_ecs() {
    let mut without_map = level(&["@$ ."], "").picture();
    let mut odd_tags = without_map.clone();
    without_map.bounds = None;
    odd_tags.things[1].tags |= Tags::CONVEYOR;
    odd_tags.things[1].facing = Some(Dir::Up);
    for picture in [without_map, odd_tags] {
        let packed = Solver::new().method(Method::Packed).solve_picture(&picture);
        assert!(matches!(
            packed,
            Err(SolveError::NoMap | SolveError::Unpackable(_))
        ));
        let answer = Solver::new().solve_picture(&picture).unwrap();
        assert_eq!(answer.outcome.steps(), Some(2));
    }
}

#[test]
fn answers_come_in_order_whatever_the_threads() {
    let room = |gap| level(&["       ", &format!("@${:gap$}.", ""), " $   . "], "");
    let levels: Vec<_> = (0..5).rev().map(room).collect();
    let classic = levels
        .iter()
        .map(|level| level.clone().with_ruleset(Ruleset::Classic));
    let levels: Vec<_> = classic.chain(levels.clone()).collect();
    let singly: Vec<_> = (levels
        .iter()
        .map(|level| Solver::new().solve(level).unwrap()))
    .collect();
    for threads in [1, 2, 7] {
        let answers = Solver::new().threads(threads).solve_all(&levels);
        assert!(answers.into_iter().map(Result::unwrap).eq(singly.clone()));
    }
}

#[test]
fn tables_of_groups_cope_with_long_ways_and_the_largest_room() {
    // One box goes 100 cells left, and after the walk back the other goes right.
    for width in [240, 255, 256] {
        let right = width - 103;
        let row = format!(".{:99}$@${:gap$}.", "", "", gap = right - 1);
        let answer = Solver::new()
            .solve(&level(&[&row], "rules: Classic"))
            .unwrap();
        assert_eq!(
            (row.len(), answer.outcome.steps()),
            (width, Some(200 + right))
        );
    }
}

#[test]
fn tables_of_groups_keep_the_optimum_and_spare_most_states() {
    let rows = ["@    .", " $#$  ", "  $ #.", " #$   ", ".    ."];
    let level = level(&rows, "rules: Classic");
    let solve = |method| Solver::new().method(method).solve(&level).unwrap();
    let (pruned, plain) = (solve(Method::Packed), solve(Method::Unpruned));
    assert!(plain.outcome.steps() > Some(20), "{plain:?}");
    assert_eq!(pruned.outcome.steps(), plain.outcome.steps());
    assert!(pruned.states * 50 < plain.states, "{pruned:?}, {plain:?}");
}
