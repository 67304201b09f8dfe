//! The corners of `Rule` that the example games don't reach.

use bevy_app::App;
use bevy_ecs::prelude::*;
use muscleman::{
    level::{Problem, Reader},
    own_rules::*,
    rules::RuleError,
    sim::Likeness,
    solver::{Fault, Limit, Method, SolveError},
};

use crate::scratch_rules::start;

const GEM: OwnKind = OwnKind::new("Gem");
const TRAP: OwnKind = OwnKind::new("Trap");
const CUT: Var<Dir> = Var::dir("cut");
const COUNT: Var<i32> = Var::number("count", 0..=9);
const SPRING: OwnMechanic = OwnMechanic::new("Spring");

struct Things;

impl Rule for Things {
    fn declare(&self, game: &mut Declarations) {
        game.kind(GEM, Kind::Box.tags(), "")
            .variable(CUT)
            .glyph('g', Look::new(0, ""));
        game.kind(TRAP, Tags::empty(), "")
            .glyph('t', Look::new(0, ""));
        game.level_variable(COUNT)
            .mechanic(SPRING)
            .promise(Promises::PRUNABLE);
    }
}

/// Sends what lands on a trap to the cell that `send` gives, or removes it.
struct Traps {
    send: fn(Pos) -> Option<Pos>,
    promises: Promises,
}

impl Rule for Traps {
    fn declare(&self, game: &mut Declarations) {
        game.promise(self.promises);
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for step in round
            .moves()
            .iter()
            .filter(|step| board.find(step.to, TRAP).is_some())
        {
            let mut action = plan.propose(board, step.id);
            match (self.send)(step.to) {
                Some(to) => action.move_to(step.id, to).using(SPRING),
                None => action.remove(step.id),
            };
        }
    }
}

fn things() -> Rules {
    Rules::new("test").with(Things)
}

fn traps(send: fn(Pos) -> Option<Pos>) -> Rules {
    things().with(Traps {
        send,
        promises: Promises::empty(),
    })
}

#[test]
fn what_is_wrong_in_a_level_has_its_line_and_column() {
    let reader = Sim::with_rules(things()).reader();
    for (field, column, words) in [
        (
            "legend: {'1': [Gem(Rihgt)]}",
            16,
            "one of Up, Down, Left, Right, not `Rihgt`",
        ),
        ("legend: {'1': [Gem(Up, Up)]}", 16, "one argument too many"),
        ("legend: {'1': [BoxWith(Trap)]}", 16, "can't be inside"),
        ("count: 10", 1, "from 0 to 9"),
        ("cuont: 1", 1, "there is no `cuont`"),
        ("count: 1, count: 2", 11, "twice"),
        ("needs: [Sprung]", 9, "`Sprung`; there are Spring, Push"),
        ("legend: {'1': [Gme]}", 16, "this game's kinds: [Gem"),
        ("game: \"other\"", 7, "the game \"other\""),
    ] {
        let error = reader
            .level_from_ron(&format!("Level(map: [\"@\"],\n{field})"))
            .unwrap_err();
        assert_eq!(
            (error.line(), error.column()),
            (Some(2), Some(column)),
            "{error}"
        );
        assert!(error.problem().to_string().contains(words), "{error}");
    }
}

#[test]
fn levels_and_saves_stay_with_their_game() {
    let (own, level, _) = start(&things(), r#"count: 3, map: ["@g."], needs: [Spring]"#);
    let problem = Problem::OtherGame("test".into());
    assert_eq!(
        Level::from_ron(&level.to_ron()).unwrap_err().problem(),
        &problem
    );
    assert_eq!(
        Reader::new()
            .any_custom()
            .level_from_ron(&level.to_ron())
            .unwrap(),
        level
    );

    let (mut built_in, plain, _) = start(&Rules::default(), r#"map: ["@$."]"#);
    assert!(!plain.to_ron().contains("game"));
    assert!(matches!(
        built_in.load_save(&own.save().unwrap()),
        Err(SimError::OtherGame(Some(_)))
    ));
    let refusal = Sim::with_rules(things()).load_save(&built_in.save().unwrap());
    assert!(matches!(refusal, Err(SimError::OtherGame(None))));
}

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
fn a_recipe_and_a_container_make_the_games_own_pieces() {
    struct Smith;

    impl Rule for Smith {
        fn declare(&self, game: &mut Declarations) {
            game.recipe(Kind::Key, GEM, Kind::Hammer);
        }
    }

    let rules = things().with(Smith);
    for (map, made) in [
        (r##""-$", "H@", "g-", "K-", "#-""##, "Hammer"),
        (r##""-$", "H@", "1-", "#-""##, "Gem"),
    ] {
        let (mut sim, level, solver) = start(
            &rules,
            &format!("map: [{map}], legend: {{'1': [NutWith(Gem)]}}"),
        );
        sim.run("ugq").unwrap();
        let appeared = |event: &SimEvent| matches!(event, SimEvent::Appeared { thing } if thing.kind.name() == made);
        assert!(sim.last_batch().iter().any(appeared), "{}", sim.picture());
        solver
            .method(Method::Packed)
            .test_rules(&level, 500)
            .unwrap();
    }
}

#[test]
fn a_cancelled_action_has_no_event() {
    struct Frozen;

    impl Rule for Frozen {
        fn amend(&self, _: &impl Board, action: &mut Action) {
            action.cancel();
        }
    }

    let (mut sim, ..) = start(&things().with(Frozen), r#"map: ["@", "-"]"#);
    assert!(sim.step(Dir::Down).unwrap().is_empty());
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
fn a_game_with_no_player_left_is_not_won() {
    fn exhaust(board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>) {
        for arrival in step
            .arrivals()
            .filter(|arrival| arrival.cause == Cause::Player)
        {
            plan.propose(&board, arrival.id).remove(arrival.id);
        }
    }

    let mut sim = Sim::with_plugins(|app: &mut App| {
        _ = app.add_systems(SimStep, exhaust.in_set(SimSystems::Settle))
    });
    sim.load_scene(&SimScene::ascii("@$.")).unwrap();
    sim.run("r").unwrap();
    assert!(sim.board().goals().is_complete() && !sim.is_won());
    let (mut sim, ..) = start(&traps(|_| None), r#"map: ["@t", "@E"]"#);
    sim.run("r+r").unwrap();
    assert!(sim.is_lost() && !sim.is_won());
}

#[test]
fn a_system_that_proposes_a_fall_for_everything_comes_to_rest() {
    fn fall(board: SimBoard, mut plan: ResMut<SimPlan>) {
        for &id in board.players() {
            plan.propose(&board, id).shift(id, Dir::Down);
        }
    }

    let mut sim = Sim::with_plugins(|app: &mut App| {
        _ = app.add_systems(SimStep, fall.in_set(SimSystems::Settle))
    });
    let rounds = sim
        .load_scene(&SimScene::ascii("@\n-\n-"))
        .unwrap()
        .rounds()
        .len();
    assert_eq!((rounds, sim.picture().things[0].pos), (4, Pos::new(0, 2)));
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
fn a_veto_with_no_move_is_reported_as_its_actors() {
    let rules = crate::scratch_rules::rules! {
        declare(game) { game.action('t', "try"); }
        plan(board, round, plan) {
            for (player, _) in round.inputs() {
                plan.propose(board, player).veto(Pos::new(1, 0), None);
            }
        }
    };
    let sim = crate::scratch_rules::played(&rules, r#"map: ["@-E"]"#, "t");
    assert_eq!(
        sim.last_batch()[0].to_string(),
        "#1 could not move (0, 0) -> (1, 0): vetoed"
    );
}

#[test]
fn a_look_is_that_of_the_closest_glyph_unless_it_is_worked_out() {
    use crate::scratch_rules::{COUNT, LOOK, played, rules};
    let rules = rules! {
        declare(game) {
            (game.kind(Kind::new("Bomb"), Tags::empty(), "").variable(COUNT))
                .glyph('b', LOOK)
                .glyph_for('2', 2, LOOK.with_label("two"));
            (game.kind(Kind::new("Clock"), Tags::empty(), "").variable(COUNT))
                .looks(|clock| LOOK.with_label(&format!("{}ééééééééééééé", clock.value(COUNT))));
        }
    };
    let picture = played(&rules, r#"map: ["b2c@E"], legend: {'c': [Clock(7)]}"#, "").picture();
    let label = |place: usize| {
        picture
            .catalog
            .look(&picture.things[place])
            .unwrap()
            .label()
            .to_owned()
    };
    assert_eq!([0, 1, 2].map(label), ["", "two", "7ééééééééééé"]);
}

#[test]
fn a_level_has_the_texts_that_its_game_declares_and_they_survive_a_save() {
    use crate::scratch_rules::{rules, start};
    let rules = rules! { declare(game) { game.level_text("music"); } };
    let (sim, level, _) = start(
        &rules,
        r#"music: "a \"b\"", intro: r"Once.", count: 2, map: ["@E"]"#,
    );
    assert_eq!(
        ["music", "intro", "outro"].map(|name| level.text(name)),
        [Some("a \"b\""), Some("Once."), None]
    );

    let mut reopened = Sim::with_rules(rules);
    reopened
        .load_save(&Save::from_ron(&sim.save().unwrap().to_ron()).unwrap())
        .unwrap();
    assert_eq!(reopened.level(), Some(&level));
    for (field, why) in [
        ("musik: \"a\"", "there is no `musik`"),
        ("music: 3", "`music` is text in quotes"),
    ] {
        let error = sim
            .reader()
            .level_from_ron(&format!(r#"Level({field}, map: ["@E"])"#))
            .unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
}

#[test]
fn a_recipe_takes_its_two_kinds_in_either_order_and_no_others() {
    let rules = crate::scratch_rules::rules! {
        declare(game) { game.recipe(Kind::Key, GEM, Kind::Hammer); }
    };
    let product = |one, other| rules.catalog().product(one, other);
    assert_eq!(product(Kind::Key, GEM), Some(Kind::Hammer));
    assert_eq!(product(GEM, Kind::Key), Some(Kind::Hammer));
    assert_eq!(product(GEM, GEM), None);
    assert_eq!(product(Kind::Key, Kind::Box), None);
}

#[test]
fn a_glyph_can_set_a_flag() {
    use crate::scratch_rules::{played, rules};
    const LAMP: Kind = Kind::new("Lamp");
    const LIT: Var<bool> = Var::flag("lit");
    let rules = rules! {
        declare(game) {
            game.kind(LAMP, Tags::empty(), "").variable(LIT);
            game.glyph('0', [LAMP.with(LIT, false)]).glyph('1', [LAMP.with(LIT, true)]);
        }
    };
    let sim = played(&rules, r#"map: ["01@"]"#, "");
    let board = sim.board();
    let lit = board.all(LAMP).map(|(lamp, _)| board.value(lamp, LIT));
    assert_eq!(Vec::from_iter(lit), [false, true]);
}

#[test]
fn a_mistake_in_a_declaration_is_reported_when_a_level_loads() {
    use crate::scratch_rules::{LOOK, rules};
    const TILE: Kind = Kind::new("Tile");
    const COLOUR: Var<&str> = Var::word("colour", &["Red", "Blue"]);
    for (rules, words) in [
        (
            rules! { declare(game) { game.kind(TILE, Tags::empty(), "").glyph('g', LOOK); } },
            "the glyph 'g' is declared twice",
        ),
        (
            rules! { declare(game) { game.kind(TILE, Tags::PUSHABLE | Tags::LIFTABLE, "").joinable(); } },
            "can't be lifted or sink",
        ),
        (
            rules! { declare(game) { game.kind(TILE, Tags::PUSHABLE | Tags::SINKABLE, "").joined_by(COLOUR); } },
            "can't be lifted or sink",
        ),
        (
            rules! { declare(game) {
                game.kind(TILE, Tags::empty(), "").variable(COLOUR);
                game.glyph('t', [TILE.with(COLOUR, "Green")]);
            } },
            "in the glyph 't'",
        ),
    ] {
        let mut sim = Sim::with_rules(rules);
        let error = sim
            .load_ron(r#"Level(map: ["@E"])"#)
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{error}");
    }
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
