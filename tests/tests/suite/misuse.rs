//! Rules of a user's own that do the right thing at the wrong time.

use bevy_ecs::prelude::*;
use muscleman_sim::prelude::*;

use crate::{
    extension::{Count, plays_by, with_rule},
    support::*,
};

const LATE: [SimSystems; 3] = [SimSystems::Resolve, SimSystems::Judge, SimSystems::Publish];

/// Why `r` fails on `drawing`, which it must leave as it was, with its redo list.
#[track_caller]
fn failure(mut sim: Sim, drawing: &str) -> SimError {
    sim.load_scene(&scene(drawing)).unwrap();
    sim.run("lz").unwrap();
    let before = sim.picture();
    let error = sim.run("r").unwrap_err();
    assert_eq!((sim.picture(), sim.history().can_redo()), (before, true));
    muscleman_tests::check_board(&sim, &sim.picture());
    sim.run("l").unwrap();
    error
}

fn on_right(step: Res<Step>) -> bool {
    step.batch()
        .iter()
        .any(|event| matches!(event, SimEvent::Turned { to: Dir::Right, .. }))
        && step.round() == 0
}

#[test]
fn a_late_proposal_fails_the_step() {
    fn propose(board: SimBoard, mut plan: ResMut<SimPlan>) {
        plan.propose(&board, Id(2)).shift(Id(2), Dir::Right);
    }
    for set in LATE {
        let error = failure(with_rule(set, propose.run_if(on_right)), "@-$H");
        assert!(matches!(error, SimError::TooLate), "{set:?}: {error}");
    }
}

#[test]
fn a_proposal_between_steps_fails_the_next_one() {
    fn propose(board: SimBoard, mut plan: ResMut<SimPlan>) {
        plan.propose(&board, Id(2)).shift(Id(2), Dir::Right);
    }
    let mut sim = scene("@$-").build().unwrap();
    sim.world_mut().run_system_cached(propose).unwrap();
    assert!(matches!(sim.run("w"), Err(SimError::TooLate)));
    sim.run("w").unwrap();
    assert_eq!(drawing(&sim), "@$-\n");
}

#[test]
fn a_late_edit_or_despawn_fails_the_step() {
    fn edit(mut commands: Commands) {
        commands.sim_edit(|editor| editor.remove(Id(2)));
    }
    fn despawn(board: SimBoard, mut commands: Commands) {
        commands.entity(board.entity(Id(2)).unwrap()).despawn();
    }
    for set in LATE {
        let error = failure(with_rule(set, edit.run_if(on_right)), "@$-");
        assert!(matches!(error, SimError::Busy), "{set:?}: {error}");
        let error = failure(with_rule(set, despawn.run_if(on_right)), "@$-");
        assert!(matches!(error, SimError::TooLate), "{set:?}: {error}");
    }
}

#[test]
fn an_edit_that_fails_half_way_fails_the_step() {
    fn edit(mut commands: Commands) {
        commands.sim_edit(|editor| {
            editor.remove(Id(2))?;
            editor.spawn(Kind::Box, (3, 0)).map(drop)
        });
    }
    let error = failure(with_rule(SimSystems::Settle, edit.run_if(on_right)), "@$-#");
    assert!(matches!(error, SimError::Misfit { .. }), "{error}");
}

#[test]
fn an_action_on_a_piece_that_is_removed_after_planning_is_dropped() {
    fn remove(mut commands: Commands) {
        commands.sim_edit(|editor| editor.remove(Id(2)));
    }
    plays_by(
        with_rule(SimSystems::Plan, remove.run_if(on_right)),
        "@$-  r  @--",
    );
}

#[test]
fn an_observer_does_not_overrule_what_an_undo_brings_back() {
    let mut sim = with_rule(SimSystems::Act, || {});
    sim.world_mut()
        .add_observer(|added: On<Add, Position>, mut commands: Commands| {
            commands.entity(added.entity).insert(Count(3));
        });
    sim.load_scene(&scene("@$")).unwrap();
    sim.edit(|editor| {
        editor
            .entity_mut(Id(2))
            .map(|mut entity| _ = entity.insert(Count(1)))
    })
    .unwrap();
    sim.edit(|editor| editor.remove(Id(2))).unwrap();
    sim.run("z").unwrap();
    assert_eq!(sim.get(Id(2)), Some(&Count(1)));
}

#[test]
fn an_observer_can_not_edit_a_level_that_is_still_loading() {
    let mut sim = Sim::new();
    sim.world_mut()
        .add_observer(|_: On<Add, Holding>, mut commands: Commands| {
            commands.sim_edit(|editor| editor.spawn(Kind::Nut, (1, 0)).map(drop));
        });
    sim.load_scene(&scene("@$")).unwrap();
    muscleman_tests::check_board(&sim, &sim.picture());
    let mut failures = sim.world_mut().resource_mut::<Messages<SimFailed>>();
    assert!(matches!(
        failures.drain().next(),
        Some(SimFailed(SimError::Busy))
    ));
}

#[test]
fn a_despawn_that_is_still_queued_when_a_step_begins_reaches_the_index() {
    let mut sim = scene("@-$").build().unwrap();
    let piece = sim.board().entity(Id(2)).unwrap();
    sim.world_mut().commands().entity(piece).despawn();
    sim.run("r").unwrap();
    assert_eq!(sim.board().occupant(Pos::new(2, 0)), None);
    sim.run("z").unwrap();
    assert_eq!(sim.board().occupant(Pos::new(2, 0)), Some(Id(2)));
}

#[test]
fn errors_that_quote_a_name_show_no_control_character() {
    let (name, at) = ("a\u{1b}[2J", Pos::new(0, 0));
    for error in [
        SimError::Registration(name.into()),
        SimError::BadValue(name.into()),
        SimError::UnknownKind {
            name: name.into(),
            at,
        },
        SimError::BadArguments {
            item: name.into(),
            at,
            cause: name.into(),
        },
    ] {
        let shown = error.to_string();
        assert!(
            shown.contains("[2J") && !shown.contains('\u{1b}'),
            "{shown:?}"
        );
    }
}
