//! Rules under which the solver's board could be another game than the ECS's.

use muscleman::{
    own_rules::*,
    solver::{Hint, Method, SolveError},
};

use crate::scratch_rules::*;

/// The fewest steps from where `sim` stands, which the packed state and the ECS have to agree on.
#[track_caller]
fn fewest_from(sim: &Sim, solver: &Solver) -> Option<usize> {
    let [packed, world] = [Method::Packed, Method::World].map(|method| {
        let solver = solver.clone().method(method);
        let answer = solver.solve_snapshot(sim.level().unwrap(), &sim.snapshot().unwrap());
        let outcome = answer.unwrap().outcome;
        assert_eq!(outcome.limit(), None);
        outcome.steps()
    });
    assert_eq!(packed, world);
    packed
}

#[track_caller]
fn fewest(rules: &Rules, fields: &str) -> Option<usize> {
    let (sim, _, solver) = start(rules, fields);
    fewest_from(&sim, &solver)
}

/// The moves of the round that end on a pad.
fn onto_pads<'a>(board: &'a impl Board, round: &'a Round) -> impl Iterator<Item = (Id, Pos, Pos)> {
    let moves = round
        .moves()
        .iter()
        .map(|step| (step.id, step.from, step.to));
    moves.filter(|&(.., to)| board.find(to, PAD).is_some())
}

#[test]
fn what_comes_out_of_a_box_is_not_taken_for_the_box() {
    // Pads are ice, on which a full box bursts as it slides.
    let fragile = rules! {
        react(board, round, plan) {
            for (id, from, to) in onto_pads(board, round) {
                let mut action = plan.propose(board, id);
                action.shift(id, from.dir_to(to).unwrap());
                if board.contents(id).is_some() {
                    action.open(id);
                }
            }
        }
    };
    let legend = "rules: Classic, legend: {'b': [BoxWith(Key)], '*': [Pad, Goal]}";
    assert_eq!(
        fewest(&fragile, &format!(r##"{legend}, map: ["@bp*-#"]"##)),
        Some(1)
    );

    let fields = format!(r###"{legend}, map: ["-$>v##", "@bp*-#"], needs: [Convey]"###);
    let (_, level, solver) = start(&fragile, &fields);
    let fault = solver.check(&level).unwrap().faults()[0].to_string();
    assert_eq!(fault, r#"`needs` names Convey, but "r" wins without it"#);
}

#[test]
fn a_change_that_was_planned_for_a_thing_misses_what_replaces_it() {
    // A gem that arrives on a pad is replaced, and each move wears a gem.
    let wear = rules! {
        react(board, round, plan) {
            for (gem, _, to) in onto_pads(board, round).filter(|&(id, ..)| board.is(id, GEM)) {
                plan.propose(board, gem).remove(gem).spawn(GEM, to);
            }
            for step in round.moves() {
                plan.propose(board, Id::LEVEL).add(step.id, WEAR, -1);
            }
        }
        judge(board, verdict) {
            match board.all(GEM).any(|(gem, _)| board.value(gem, WEAR) == 0) {
                true => Verdict::Lost("A gem broke."),
                false => verdict,
            }
        }
    };
    assert_eq!(
        fewest(&wear, r##"rules: Classic, map: ["#@gp.#", "#@gp.#"]"##),
        Some(2)
    );

    let relaid = rules! {
        react(board, round, plan) {
            for step in round.moves() {
                if let Some(rug) = board.find(step.to, RUG) {
                    plan.propose(board, rug).remove(rug).spawn(RUG, step.to);
                    plan.propose(board, rug).set(rug, WEAR, 0);
                }
            }
        }
        judge(board, verdict) {
            let is_whole = board.all(RUG).all(|(rug, _)| board.value(rug, WEAR) == 2);
            if is_whole { verdict } else { Verdict::Playing }
        }
    };
    assert_eq!(fewest(&relaid, r#"map: ["@rE"]"#), Some(2));
}

#[test]
fn a_tie_between_a_player_and_a_patrol_goes_by_reading_order() {
    const GUARD: OwnKind = OwnKind::new("Guard");
    let guarded = rules! {
        declare(game) {
            game.kind(GUARD, Kind::Patrol.tags(), "").glyph('G', LOOK);
        }
        plan(board, _, plan) {
            for (guard, _) in board.all(GUARD) {
                plan.propose(board, guard).rank(Rank::PLAYER).shift(guard, Dir::Down);
            }
        }
    };
    assert_eq!(fewest(&guarded, r##"map: ["#G#", "@-E", "#-#"]"##), Some(3));
}

#[test]
fn a_sunk_piece_has_the_variables_of_the_games_own_bridge() {
    const BRIDGE: OwnKind = OwnKind::new("Bridge");
    const STRENGTH: Var<i32> = Var::number("strength", 1..=3).starting_at(2);
    let planks = rules! {
        declare(game) {
            game.kind(BRIDGE, Kind::Bridge.tags(), "").variable(STRENGTH);
        }
        react(board, round, plan) {
            for step in round.moves().iter().filter(|step| board.players().contains(&step.id)) {
                let Some(bridge) = board.find(step.from, BRIDGE) else { continue };
                match board.value(bridge, STRENGTH) {
                    1 => plan.propose(board, bridge).remove(bridge),
                    _ => plan.propose(board, bridge).add(bridge, STRENGTH, -1),
                };
            }
        }
    };
    let there_and_back = r###"rules: Classic, map: ["E#####", "@H~-$."]"###;
    assert_eq!(fewest(&planks, there_and_back), Some(9));
    let worn_out = played(&planks, there_and_back, "rrrll");
    assert_eq!(worn_out.board().all(BRIDGE).count(), 0);
}

/// One player has to vanish on a pad, and then the others win as usual.
fn ritual() -> Rules {
    rules! {
        react(board, round, plan) {
            for (id, ..) in onto_pads(board, round) {
                plan.propose(board, id).remove(id);
            }
        }
        judge(board, verdict) {
            let is_out = |&id: &Id| board.terrain(board.position(id).unwrap()).contains(Tags::EXIT);
            match verdict {
                Verdict::Lost(_) if board.players().is_empty() => verdict,
                Verdict::Lost(_) if board.players().iter().all(is_out) => Verdict::Won,
                _ => Verdict::Playing,
            }
        }
    }
}

#[test]
fn a_search_from_mid_game_knows_that_a_player_is_gone() {
    let (mut sim, level, solver) = start(&ritual(), r#"map: ["p@#@-E"]"#);
    sim.run("l").unwrap();
    assert_eq!(fewest_from(&sim, &solver), Some(2));
    let hint = solver.hint(&level, &sim.history().moves()).unwrap();
    let Hint::Way {
        moves,
        is_shortest: true,
    } = hint
    else {
        panic!("{hint:?}")
    };
    let step = PlayCommand::Step([Input::Wait, Input::Move(Dir::Right)].into());
    assert_eq!((moves.iter().next(), moves.len()), (Some(step), 2));
}

#[test]
fn an_exit_that_a_rule_adds_is_searched_on_the_packed_state() {
    let portal = rules! {
        react(board, round, plan) {
            for (id, _, to) in onto_pads(board, round) {
                plan.propose(board, id).spawn(Kind::Exit, to + Dir::Right);
            }
        }
    };
    let (_, level, solver) = start(&portal, r#"map: ["@p-"]"#);
    let answer = solver.solve(&level).unwrap();
    assert_eq!((answer.outcome.steps(), answer.fallback), (Some(2), None));
}

#[test]
fn a_search_that_falls_back_on_the_ecs_says_why() {
    struct Ledger;

    impl Rule for Ledger {
        fn declare(&self, game: &mut Declarations) {
            let wide = |name| Var::number(name, 0..=i32::MAX);
            (game.kind(Kind::new("Ledger"), Tags::PUSHABLE, ""))
                .variable(wide("assets"))
                .variable(wide("debts"))
                .variable(wide("taxes"))
                .glyph('l', Look::new(0, ""));
        }
    }

    let rules = Rules::new("books").with(Ledger);
    let (_, level, solver) = start(&rules, r#"map: ["l@-E"]"#);
    let why = "the packed state can't hold this game, as the variables of a Ledger take more than 64 bits";
    let answer = solver.solve(&level).unwrap();
    assert_eq!(
        (answer.outcome.steps(), answer.fallback.as_deref()),
        (Some(2), Some(why))
    );
    assert_eq!(solver.check(&level).unwrap().fallback.as_deref(), Some(why));
}

/// Only what lies on top counts: a pad there loses, and a rug is used up.
fn stacked() -> Rules {
    rules! {
        react(board, round, plan) {
            for step in round.moves() {
                match board.fixtures(step.to).last() {
                    Some(top) if board.is(top, RUG) => _ = plan.propose(board, top).remove(top),
                    Some(top) if board.is(top, PAD) => _ = plan.propose(board, top).remove(step.id),
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn fixtures_are_listed_as_the_legend_lists_them() {
    let level = |stack| format!(r#"map: ["@r-E"], legend: {{'r': [{stack}]}}"#);
    assert_eq!(fewest(&stacked(), &level("Pad, Rug")), Some(3));
    assert_eq!(fewest(&stacked(), &level("Rug, Pad")), None);
    assert_eq!(fewest(&stacked(), &level("Pad, Goal, Rug")), None);
    assert_eq!(fewest(&stacked(), &level(r#"Pad, Plate("a")"#)), Some(3));
}

#[test]
fn a_new_fixture_lies_on_top() {
    // A wait lays a rug on the cell to the right, in place of any that is there.
    struct Lay;

    impl Rule for Lay {
        fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
            for &player in board
                .players()
                .iter()
                .filter(|_| round.inputs().count() == 0)
            {
                let cell = board.position(player).unwrap() + Dir::Right;
                let mut action = plan.propose(board, player);
                board.find(cell, RUG).map(|old| action.remove(old));
                action.spawn(RUG, cell);
            }
        }
    }

    let fields = r#"map: ["@rE"], legend: {'r': [Rug, Pad]}"#;
    assert_eq!(fewest(&stacked().with(Lay), fields), Some(3));
}

#[test]
fn a_rule_that_is_another_game_in_the_solver_gives_no_answer() {
    // The solver numbers the player first, and the game doesn't.
    let by_id = rules! {
        judge(board, verdict) {
            if board.players() == [Id(1)] { Verdict::Playing } else { verdict }
        }
    };
    for solution in ["", r#", solution: "ll""#] {
        let (_, level, solver) = start(&by_id, &format!(r#"map: ["E-@"]{solution}"#));
        for error in [
            solver.solve(&level).unwrap_err(),
            solver.solve_any(&level).unwrap_err(),
            solver.check(&level).unwrap_err(),
            solver.hint(&level, &Moves::default()).unwrap_err(),
        ] {
            let expected =
                r#"the rules are another game in the solver: after "ll" the ECS has `won: true"#;
            assert!(error.to_string().starts_with(expected), "{error}");
        }
    }
}

#[test]
fn a_stored_solution_is_played_on_both_boards_however_far_off_they_part() {
    let by_id = rules! {
        judge(board, verdict) {
            if board.players() == [Id(1)] { Verdict::Playing } else { verdict }
        }
    };
    let fields = format!(r#"map: ["E{}@"], solution: "200l""#, "-".repeat(199));
    let (_, level, solver) = start(&by_id, &fields);
    assert!(matches!(solver.solve(&level), Err(SolveError::Differs(_))));
}

#[test]
fn a_promise_that_only_a_folded_walk_would_break_is_found_out() {
    let ice = rules! {
        declare(game) { game.promise(Promises::PRUNABLE); }
        react(board, round, plan) {
            for (id, from, to) in onto_pads(board, round) {
                plan.propose(board, id).shift(id, from.dir_to(to).unwrap());
            }
        }
    };
    let no_goal = rules! {
        declare(game) { game.promise(Promises::PRUNABLE); }
        judge(board, verdict) {
            let at = board.position(board.players()[0]).unwrap();
            if board.find(at, PAD).is_some() { Verdict::Won } else { verdict }
        }
    };
    for (rules, map, promise) in [
        (ice, r#""-pppppppp-", "@--------E""#, "NO_MOVES"),
        (no_goal, r#""@---", "---p""#, "NO_WINS"),
    ] {
        let (_, level, solver) = start(&rules, &format!("map: [{map}]"));
        for error in [
            solver.solve(&level).unwrap_err(),
            solver.check(&level).unwrap_err(),
        ] {
            let expected = format!("the rule Scratch breaks a promise: it declares {promise}");
            assert!(error.to_string().starts_with(&expected), "{error}");
        }
    }
}

#[test]
fn a_hint_after_an_edit_is_never_for_the_board_as_it_was() {
    let (mut sim, level, solver) = start(&Rules::default(), r#"map: ["@--E", "----"]"#);
    sim.run("r").unwrap();
    sim.edit(|board| board.spawn(Kind::Wall, (2, 0))).unwrap();
    let by_moves = solver.hint(&level, &sim.history().moves());
    assert!(matches!(by_moves, Err(SolveError::Edited)), "{by_moves:?}");
    let hint = |sim: &Sim| solver.hint_for_save(&sim.save().unwrap()).unwrap();
    assert!(
        matches!(hint(&sim), Hint::Way { moves, .. } if moves.len() == 4 && moves.to_string().starts_with("d"))
    );

    sim.edit(|board| board.spawn(Kind::Wall, (2, 1))).unwrap();
    sim.run("l").unwrap();
    assert_eq!(hint(&sim), Hint::Undo(2));
    sim.run("!").unwrap();
    assert!(solver.hint(&level, &sim.history().moves()).is_ok());
}

#[test]
fn a_built_in_mechanic_is_not_written_under_the_name_of_an_own_one() {
    const SLIDE: OwnMechanic = OwnMechanic::new("Slide");
    let rules = rules! { declare(game) { game.mechanic(SLIDE); } };
    let fields =
        r#"map: ["x$@xxx", "xxH-xx", "xxxxxx"], legend: {'x': [Wall], '-': [Goal, WeakWall]}"#;
    let (_, level, built_in) = start(&kinds(), fields);
    assert!(
        built_in
            .check(&level)
            .unwrap()
            .needed()
            .contains(Mechanic::Slide)
    );

    let (sim, level, solver) = start(&rules, fields);
    let written = solver.check(&level).unwrap().completed(&level).to_ron();
    let read = sim.reader().level_from_ron(&written).unwrap();
    assert_eq!(solver.check(&read).unwrap().faults(), []);
}

#[test]
fn a_thing_that_has_gone_gives_empty_answers() {
    let rules = rules! {
        plan(board, _, plan) {
            for cell in [(1, 0), (3, 0), (4, 0)] {
                if let Some(thing) = board.occupant(cell.into()) {
                    plan.propose(board, thing).shift(thing, Dir::Down).remove(thing);
                }
            }
        }
        react(board, round, plan) {
            let is_empty = |id| board.size(id) == Size::ONE && board.contents(id).is_none() && board.route(id).is_none();
            if round.moves().len() == 3 && round.moves().iter().all(|step| is_empty(step.id)) {
                plan.propose(board, Id::LEVEL).set(Id::LEVEL, COUNT, 1);
            }
        }
        judge(board, verdict) {
            if board.value(Id::LEVEL, COUNT) == 1 { Verdict::Won } else { verdict }
        }
    };
    let legend = r#"'c': [BigCrate(2, 1)], 'b': [BoxWith(Key)], '&': [Patrol("w")]"#;
    let fields = format!(r#"map: ["@c-b&", "-----"], legend: {{{legend}}}"#);
    assert_eq!(fewest(&rules, &fields), Some(1));
}

#[test]
fn a_lock_that_is_no_wall_needs_no_key() {
    let rules = rules! {
        declare(game) {
            game.kind(OwnKind::new("Latch"), Tags::LOCK, "").glyph('l', LOOK);
            game.promise(Promises::PRUNABLE);
        }
    };
    assert_eq!(fewest(&rules, r#"map: ["@lE"]"#), Some(2));
}
