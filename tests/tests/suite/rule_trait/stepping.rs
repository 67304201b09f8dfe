//! Steps under unusual rules and systems.

use super::*;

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
