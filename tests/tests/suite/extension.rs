//! Rules of a user's own, through the public API.

use bevy_app::App;
use bevy_ecs::{prelude::*, system::ScheduleSystem};
use muscleman_sim::{RoundLimit, prelude::*};
use serde::{Deserialize, Serialize};

use crate::support::*;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count(pub u32);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Barrel {
    litres: u32,
}

/// A sim with `system` in `set`.
pub fn with_rule<M>(set: SimSystems, system: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Sim {
    let mut sim = Sim::with_plugins(|app: &mut App| {
        app.register_sim_component::<Count>("count");
    });
    sim.world_mut()
        .resource_mut::<Schedules>()
        .add_systems(SimStep, system.in_set(set));
    sim
}

pub fn plays_by(sim: Sim, strip: &str) -> Sim {
    plays_with(sim, |scene| scene, strip)
}

fn with_barrels() -> Sim {
    Sim::with_plugins(|app: &mut App| {
        app.add_sim_kind::<Barrel>("Barrel", Tags::PUSHABLE | Tags::SINKABLE);
    })
}

#[test]
fn a_proposed_move_is_resolved_with_the_rest() {
    fn wind(
        board: SimBoard,
        step: Res<Step>,
        mut plan: ResMut<SimPlan>,
        all: Query<(&SimId, &Tagged)>,
    ) {
        for (id, tags) in &all {
            if step.is_first_round() && tags.contains(Tags::LIFTABLE) {
                plan.propose(&board, **id).shift(**id, Dir::Left);
            }
        }
    }
    plays_by(
        with_rule(SimSystems::Plan, wind),
        "@--$$  w  @-$$-  r  -@$$-  l  @$$--",
    );
}

#[test]
fn a_veto_stops_the_whole_action() {
    fn one_at_a_time(mut plan: ResMut<SimPlan>) {
        plan.amend(|action| {
            if let [far, _, _, ..] = *action.moves() {
                action.veto(far.from, far.id);
            }
        });
    }
    let sim = plays_by(
        with_rule(SimSystems::Amend, one_at_a_time),
        "@$-$-  rr  -@$$-",
    );
    assert_eq!(
        told(&sim),
        ["Player#1 could not move (1, 0) -> (2, 0): vetoed"]
    );
}

#[test]
fn a_bent_move_is_judged_where_it_ends() {
    fn leap(mut plan: ResMut<SimPlan>) {
        plan.amend(|action| {
            if let [step] = *action.moves() {
                action.bend(step.id, step.to + (step.to - step.from));
            }
        });
    }
    plays_by(
        with_rule(SimSystems::Amend, leap),
        "@---#  r  --@-#  r  --@-#",
    );
}

#[test]
fn something_spawned_where_another_arrives_never_shares_its_cell() {
    fn spawn(step: Res<Step>, mut commands: Commands) {
        if step.is_first_round() {
            commands.queue(|world: &mut World| {
                _ = world.sim_edit(|editor| editor.spawn(Kind::Box, (1, 0)))
            });
        }
    }
    use SimSystems::*;
    for (set, expected) in [
        (Act, "-@$"),
        (Plan, "@$-"),
        (Amend, "@$-"),
        (Resolve, "-@-"),
        (Commit, "-@-"),
        (Settle, "-@-"),
        (Judge, "-@-"),
        (Publish, "-@-"),
    ] {
        let sim = plays_by(with_rule(set, spawn), &format!("@--  r  {expected}"));
        muscleman_tests::check_board(&sim, &sim.picture());
    }
}

#[test]
fn an_endless_reaction_is_an_error_and_the_step_is_taken_back() {
    fn bounce(
        board: SimBoard,
        step: Res<Step>,
        mut plan: ResMut<SimPlan>,
        mut all: Query<&mut Count>,
    ) {
        for arrival in step.arrivals() {
            plan.propose(&board, arrival.id)
                .move_to(arrival.id, arrival.from);
            all.iter_mut().for_each(|mut count| count.0 += 1);
        }
    }
    let mut sim = with_rule(SimSystems::Settle, bounce);
    sim.world_mut().insert_resource(RoundLimit(11));
    sim.load_scene(&scene("@-")).unwrap();
    sim.edit(|editor| {
        editor
            .entity_mut(Id::LEVEL)
            .map(|mut level| _ = level.insert(Count(0)))
    })
    .unwrap();
    let before = sim.state_hash().unwrap();

    assert!(matches!(
        sim.run("r"),
        Err(SimError::Rule(muscleman_sim::RuleError::Endless {
            rule: None
        }))
    ));
    assert_eq!((sim.state_hash().unwrap(), sim.steps()), (before, 0));
    sim.run("l").unwrap();
    assert_eq!(sim.steps(), 1);
}

#[test]
fn an_impossible_proposal_is_an_error_and_the_step_is_taken_back() {
    fn move_the_wall(board: SimBoard, mut plan: ResMut<SimPlan>) {
        plan.propose(&board, Id(2)).shift(Id(2), Dir::Right);
    }
    let mut sim = with_rule(SimSystems::Plan, move_the_wall);
    sim.load_scene(&scene("-@#-")).unwrap();
    let message = sim.run("l").unwrap_err().to_string();
    assert_eq!(
        message,
        "a move was proposed for #2, but walls, doors, water and bridges stay put; make it a piece"
    );
    assert_eq!(
        (drawing(&sim).as_str(), facing(&sim)),
        ("-@#-\n", Dir::Down)
    );
}

#[test]
fn a_rule_emits_events_and_decides_the_win() {
    fn win_by_lifting(board: SimBoard, mut step: ResMut<Step>) {
        let lifts = board
            .players()
            .iter()
            .any(|&id| board.holding(id).is_some());
        step.set_winning(lifts);
        if lifts {
            step.emit(SimEvent::custom("the crowd roars", None));
        }
    }
    let mut sim = plays_by(with_rule(SimSystems::Judge, win_by_lifting), "@$.  r  -@*");
    assert!(!sim.is_won());
    sim.run("g").unwrap();
    assert_eq!(
        told(&sim),
        [
            "Player#1 grabbed Box#2",
            "the crowd roars",
            "the level is won"
        ]
    );
    sim.run("z").unwrap();
    assert!(!sim.is_won());
}

#[test]
fn a_kind_of_ones_own_behaves_by_its_tags_and_gets_its_arguments() {
    let mut sim = with_barrels();
    sim.load_ron(r#"Level(map: ["@B~-"], legend: {'B': [Barrel(litres: 40)]})"#)
        .unwrap();
    assert_eq!(sim.get(Id(2)), Some(&Barrel { litres: 40 }));
    sim.run("rrr").unwrap();
    assert_eq!(drawing(&sim), "--=@\n");

    let mut other = resumed(&sim, with_barrels());
    other.run("!").unwrap();
    assert_eq!(other.thing(Id(2)).unwrap().kind.name(), "Barrel");
    assert_eq!(other.get(Id(2)), Some(&Barrel { litres: 40 }));

    let message = Sim::new()
        .load_save(&sim.save().unwrap())
        .unwrap_err()
        .to_string();
    assert!(message.contains("Barrel"), "{message}");
}

#[test]
fn wrong_arguments_to_a_kind_are_named_with_their_cell() {
    let level = r#"Level(map: ["@B"], legend: {'B': [Barrel(pints: 4)]})"#;
    let message = with_barrels().load_ron(level).unwrap_err().to_string();
    assert!(
        message.starts_with("wrong arguments in `Barrel(pints: 4)` at (1, 0)"),
        "{message}"
    );
}

#[test]
fn a_registered_component_is_covered_however_it_changes() {
    fn count(
        step: Res<Step>,
        board: SimBoard,
        mut counts: Query<&mut Count>,
        mut commands: Commands,
    ) {
        for (player, input) in step.inputs() {
            let player = board.entity(player).unwrap();
            match (input, counts.get_mut(player)) {
                (Input::Drop, _) => _ = commands.entity(player).remove::<Count>(),
                (_, Ok(mut count)) => count.0 += 1,
                (_, Err(_)) => _ = commands.entity(player).insert(Count(1)),
            }
        }
    }
    let counting = || with_rule(SimSystems::Act, count);
    let mut sim = counting();
    sim.load_scene(&scene("@")).unwrap();
    let mut hashes = std::collections::BTreeMap::new();
    for (moves, expected) in [
        ("w", 1),
        ("w", 2),
        ("x", 0),
        ("z", 2),
        ("!", 0),
        ("zz", 1),
        ("y", 2),
    ] {
        sim.run(moves).unwrap();
        sim = resumed(&sim, counting());
        assert_eq!(sim.get::<Count>(Id(1)).map_or(0, |count| count.0), expected);
        assert_eq!(
            *hashes.entry(sim.state_hash().unwrap()).or_insert(expected),
            expected
        );
    }
    assert_eq!(hashes.len(), 3);

    let message = Sim::new()
        .load_save(&sim.save().unwrap())
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("a component `count` that this game doesn't know"),
        "{message}"
    );
}

#[test]
fn a_wrong_registration_is_reported_when_a_level_loads() {
    let mistakes: [(fn(&mut App), _); 6] = [
        (
            |app| {
                _ = app
                    .register_sim_component::<Count>("a")
                    .register_sim_component::<Count>("b")
            },
            "Count is registered as `a` and as `b`",
        ),
        (|app| _ = app.add_sim_action('g'), "letter of its own"),
        (
            |app| _ = app.add_sim_action('t').add_sim_action('t'),
            "letter of its own",
        ),
        (
            |app| _ = app.add_sim_kind::<Count>("Box", Tags::empty()),
            "built-in kind",
        ),
        (
            |app| _ = app.add_sim_kind::<Count>("two words", Tags::empty()),
            "has to be one word",
        ),
        (
            |app| _ = app.register_sim_component::<Count>("position"),
            "two components",
        ),
    ];
    for (plugin, expected) in mistakes {
        let message = Sim::with_plugins(plugin)
            .load_scene(&scene("@"))
            .unwrap_err()
            .to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn two_rules_without_an_order_are_an_error_that_names_both() {
    fn gust(_: ResMut<SimPlan>) {}
    fn tide(_: ResMut<SimPlan>) {}
    let mut sim = with_rule(SimSystems::Plan, (gust, tide));
    for _ in 0..2 {
        let message = sim.load_scene(&scene("@")).unwrap_err().to_string();
        assert!(
            message.contains("gust") && message.contains("tide"),
            "{message}"
        );
    }
}

#[test]
fn a_level_component_starts_each_level_and_is_there_after_a_restart() {
    fn count(step: Res<Step>, mut count: Single<&mut Count>) {
        count.0 += step.inputs().count() as u32;
    }
    let scoring = || {
        Sim::with_plugins(|app: &mut App| {
            app.init_sim_level_component::<Count>("score")
                .add_systems(SimStep, count.in_set(SimSystems::Publish));
        })
    };
    let mut sim = scoring();
    sim.load_scene(&scene("@--")).unwrap();
    for (moves, score, board) in [
        ("", 0, "@--"),
        ("rr", 2, "--@"),
        ("z", 1, "-@-"),
        ("!", 0, "@--"),
    ] {
        sim.run(moves).unwrap();
        sim = resumed(&sim, scoring());
        assert_eq!(
            (sim.get(Id::LEVEL), drawing(&sim).trim_end()),
            (Some(&Count(score)), board)
        );
    }
}

#[test]
fn an_action_turns_and_removes_only_if_it_succeeds() {
    fn eat_leftward(board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>) {
        for (player, _) in step.inputs() {
            let to = board.position(player).unwrap() + Dir::Left;
            let mut action = plan.propose(&board, player);
            action.move_to(player, to).face(player, Dir::Left);
            board
                .things_at(to)
                .iter()
                .for_each(|&thing| _ = action.remove(thing));
        }
    }
    let eating = |strip| plays_by(with_rule(SimSystems::Plan, eat_leftward), strip);
    assert_eq!(facing(&eating("#@  w  #@")), Dir::Down);
    assert_eq!(facing(&eating("->@  ww  @--")), Dir::Left);

    let bridged = |scene: SimScene| scene.legend('1', [Kind::Bridge, Kind::Water]);
    plays_with(
        with_rule(SimSystems::Plan, eat_leftward),
        bridged,
        "-1@  ww  @=-",
    );
}

#[test]
fn a_removed_player_keeps_a_seat() {
    let mut sim = scene("@-@-").build().unwrap();
    sim.edit(|editor| editor.remove(Id(1))).unwrap();
    sim.run("r w+l").unwrap();
    assert_eq!(drawing(&sim), "-@--\n");
    assert_eq!(sim.board().seats(), [Id(1), Id(2)]);
}

#[test]
fn a_picture_gives_kinds_their_components_or_is_refused() {
    #[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Coin;

    let mut sim = Sim::with_plugins(|app: &mut App| {
        app.add_sim_kind::<Coin>("Coin", Tags::empty())
            .add_sim_kind::<Barrel>("Barrel", Tags::empty());
    });
    sim.load_ron(r#"Level(map: ["@c"], legend: {'c': [Coin]})"#)
        .unwrap();
    sim.load_picture(&sim.picture()).unwrap();
    assert_eq!(sim.get(Id(2)), Some(&Coin));

    sim.load_ron(r#"Level(map: ["@B"], legend: {'B': [Barrel(litres: 4)]})"#)
        .unwrap();
    let error = sim.load_picture(&sim.picture()).unwrap_err();
    assert!(matches!(error, SimError::BadArguments { .. }), "{error}");
}

#[test]
fn a_bent_move_that_is_blocked_is_reported_with_its_new_target() {
    fn divert(mut plan: ResMut<SimPlan>) {
        plan.amend(|action| action.bend(Id(1), Pos::new(2, 0)));
    }
    let sim = plays_by(with_rule(SimSystems::Amend, divert), "@-$  r  @-$");
    assert_eq!(
        told(&sim).last().unwrap(),
        "Player#1 could not move (0, 0) -> (2, 0): Box#2 is in the way at (2, 0)"
    );
}

#[test]
fn what_an_observer_emits_for_a_blow_follows_the_swing() {
    let mut sim = after(scene("#T@-\n--b#"), "lg");
    sim.world_mut()
        .add_observer(|_: On<Add, Position>, mut step: ResMut<Step>| {
            step.emit(SimEvent::custom("sparkle", None));
        });
    sim.run("q").unwrap();
    let told = Vec::from_iter(sim.last_batch().iter().map(ToString::to_string));
    let place = |word| told.iter().position(|line| line.contains(word)).unwrap();
    assert!(place("rebounded") < place("sparkle"), "{told:?}");
}
