//! What the solver makes of unusual rules.

use muscleman::{
    rules::RuleError,
    sim::Likeness,
    solver::{Fault, Limit, SolveError},
};

use super::*;

#[test]
fn an_endless_step_names_its_rule_and_costs_a_search_only_its_branch() {
    let rules = traps(|at| Some(Pos::new(1 - at.x, 0)));
    let (mut sim, level, solver) = start(&rules, r#"map: ["tt@-E"]"#);
    assert!(
        matches!(sim.run("l"), Err(SimError::Rule(RuleError::Endless { rule: Some(rule) })) if rule == "Traps")
    );
    let (_, closed, _) = start(&rules, r#"map: ["tt@#E"]"#);
    for method in [Method::Packed, Method::World] {
        let solve = |level| solver.clone().method(method).solve(level).unwrap().outcome;
        assert_eq!(solve(&level).steps(), Some(2));
        assert_eq!(solve(&closed), Outcome::Limit(Limit::EndlessStep));
    }
}

#[test]
fn a_false_promise_is_found_out() {
    let fields = r#"rules: Classic, map: ["@$t#."]"#;
    let over_the_wall = |_| Some(Pos::new(4, 0));
    let (_, level, honest) = start(&traps(over_the_wall), fields);
    honest.test_rules(&level, 50).unwrap();
    let (.., liar) = start(
        &things().with(Traps {
            send: over_the_wall,
            promises: Promises::PRUNABLE,
        }),
        fields,
    );
    let error = liar.test_rules(&level, 50).unwrap_err().to_string();
    assert!(
        error.contains("Traps breaks a promise: it declares NO_MOVES"),
        "{error}"
    );
}

#[test]
fn a_rule_that_goes_by_ids_is_found_out() {
    struct EvenIdsWin;

    impl Rule for EvenIdsWin {
        fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
            match board.all(GEM).any(|(id, at)| id.0 % 2 == 0 && at.x == 3) {
                true => Verdict::Won,
                false => verdict,
            }
        }
    }

    let (_, level, solver) = start(&things().with(EvenIdsWin), r##"map: ["#@g-"]"##);
    assert!(matches!(
        solver.test_rules(&level, 100),
        Err(SolveError::Differs(_))
    ));
}

#[test]
fn a_rule_that_promises_to_do_nothing_changes_no_search() {
    for entry in muscleman::campaign::campaign().entries().take(25) {
        let level = entry.level().unwrap();
        let [plain, own] = [Rules::default(), things()]
            .map(|rules| Solver::new().rules(rules).solve(&level).unwrap());
        assert_eq!(
            (plain.states, plain.outcome),
            (own.states, own.outcome),
            "{entry:?}"
        );
    }
}

#[test]
fn a_way_round_an_own_mechanic_is_a_fault() {
    let (_, level, solver) = start(
        &traps(|_| Some(Pos::new(0, 0))),
        r#"map: ["E--@t"], needs: [Spring]"#,
    );
    let way_round = Fault::Bypass {
        need: SPRING.into(),
        moves: "lll".parse().unwrap(),
    };
    assert_eq!(solver.check(&level).unwrap().faults(), [way_round]);
}

#[test]
fn a_solution_has_a_seat_for_a_player_who_is_gone() {
    let (mut sim, level, solver) = start(&Rules::default(), r#"map: ["@#@$."]"#);
    let first = sim.board().players()[0];
    sim.edit(|board| board.remove(first)).unwrap();
    let answer = solver
        .solve_snapshot(&level, &sim.snapshot().unwrap())
        .unwrap();
    assert_eq!(answer.outcome.moves().unwrap().to_string(), "w+r");
}

#[test]
fn a_search_of_the_world_can_leave_out_a_counter_and_the_ids_of_pieces() {
    #[derive(Component, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Steps(u32);

    fn counting(app: &mut App) {
        let count = |mut steps: Single<&mut Steps>| steps.0 += 1;
        app.init_sim_level_component::<Steps>("steps")
            .add_systems(SimStep, count.in_set(SimSystems::Act));
    }

    let level = Level::from_ron(r##"Level(map: ["@$-#E", "-$-##"])"##).unwrap();
    let solve = |likeness| {
        let solver = Solver::new()
            .world(|| Sim::with_plugins(counting))
            .likeness(likeness);
        solver.memory_limit(4 << 20).solve(&level).unwrap()
    };
    let told_apart = solve(Likeness::default().without::<Steps>());
    let alike = solve(Likeness::default().without::<Steps>().like_pieces());
    assert_eq!(
        (&told_apart.outcome, &alike.outcome),
        (&Outcome::Unsolvable, &Outcome::Unsolvable)
    );
    assert_eq!(
        alike.states,
        Solver::new()
            .method(Method::Unpruned)
            .solve(&level)
            .unwrap()
            .states
    );
    assert!(alike.states < told_apart.states);
}

#[test]
fn the_solver_tries_the_clicks_that_a_rule_lists() {
    struct Collect;

    impl Rule for Collect {
        fn declare(&self, game: &mut Declarations) {
            game.cell_inputs("take a gem");
        }

        fn cell_inputs(&self, board: &impl Board, inputs: &mut Vec<Input>) {
            inputs.extend(board.all(GEM).map(|(_, at)| Input::Click(at)));
        }

        fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
            if let Input::Click(at) = round.input()
                && let Some(gem) = board.find(at, GEM)
            {
                plan.propose(board, gem).remove(gem);
            }
        }

        fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
            board.all(GEM).next().map_or(Verdict::Won, |_| verdict)
        }
    }

    let rules = Rules::blank("collect").with(Things).with(Collect);
    let (_, level, solver) = start(&rules, r#"map: ["g-g"]"#);
    let answer = solver.method(Method::Packed).solve(&level).unwrap();
    assert_eq!(answer.outcome.steps(), Some(2));
}

#[test]
fn a_level_that_is_over_at_the_start_is_answered_whatever_solution_it_stores() {
    struct Always(Verdict);

    impl Rule for Always {
        fn judge(&self, _: &impl Board, _: Verdict) -> Verdict {
            self.0
        }
    }

    for (verdict, outcome) in [
        (Verdict::Lost("Too late."), Outcome::Unsolvable),
        (Verdict::Won, Outcome::Solved(Moves::default())),
    ] {
        let rules = things().with(Always(verdict));
        let (_, level, solver) = start(&rules, r#"map: ["@-E"], solution: "rr""#);
        assert_eq!(solver.solve(&level).unwrap().outcome, outcome);
        assert_eq!(solver.check(&level).unwrap().shortest.outcome, outcome);
    }
}
