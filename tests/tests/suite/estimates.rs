//! A rule's estimate helps the solver, is named by what rests on it, and is found out if it is wrong.

use muscleman::{
    own_rules::*,
    solver::{Method, SolveError},
};

use crate::scratch_rules::*;

const ROOM: &str = r#"rules: Classic, map: ["------", "-@g---", "---g--", "--.-.-", "------"]"#;

/// The gems that are in the top row, from where none can be pushed.
fn stuck_gems(board: &impl Board) -> usize {
    board.all(GEM).filter(|(_, at)| at.y == 0).count()
}

fn refutation(rules: &Rules, fields: &str) -> (Estimate, usize) {
    let (_, level, solver) = start(rules, fields);
    let error = solver.solve(&level).unwrap_err();
    let SolveError::WrongEstimate {
        rule: "Scratch",
        after,
        estimate,
        steps,
    } = error
    else {
        panic!("{error}");
    };
    // What the error says is so.
    let (mut sim, _, unhelped) = start(&rules! {}, fields);
    sim.run(&after.to_string()).unwrap();
    let rest = unhelped.solve_picture(&sim.picture()).unwrap();
    assert!(rest.outcome.steps().unwrap() <= steps);
    (estimate, steps)
}

#[test]
fn a_right_estimate_saves_states_and_is_named() {
    let (_, level, solver) = start(&rules! {}, ROOM);
    let plain = solver.solve(&level).unwrap();
    let helped = rules! { estimate(board, _) {
        let to_a_goal = |(_, at): (Id, Pos)| board.all(Kind::Goal).map(|(_, goal)| at.distance(goal)).min();
        match stuck_gems(board) {
            0 => Estimate::AtLeast(board.all(GEM).filter_map(to_a_goal).sum()),
            _ => Estimate::Dead,
        }
    } };
    let (mut sim, level, solver) = start(&helped, ROOM);
    let answer = solver.solve(&level).unwrap();
    assert_eq!(
        answer.outcome.fewest_steps(),
        Some(plain.outcome.steps().unwrap())
    );
    assert!(answer.states < plain.states, "{answer:?}");
    assert_eq!(
        (plain.trusted_rule, answer.trusted_rule),
        (None, Some("Scratch"))
    );
    assert_eq!(solver.check(&level).unwrap().trusted_rule, Some("Scratch"));
    assert_eq!(
        solver
            .method(Method::Unpruned)
            .solve(&level)
            .unwrap()
            .trusted_rule,
        None
    );

    sim.run("dru").unwrap();
    assert_eq!((stuck_gems(&sim.board()), sim.is_lost()), (1, false));
}

#[test]
fn a_bound_that_the_solution_beats_is_an_error() {
    let too_far = rules! { estimate(_, _) { Estimate::AtLeast(2) } };
    assert_eq!(refutation(&too_far, ROOM), (Estimate::AtLeast(2), 1));
}

#[test]
fn a_wrong_estimate_that_hides_the_shortest_way_or_every_way_is_an_error() {
    let shuns_pads = rules! { estimate(board, _) {
        match board.all(GEM).any(|(_, at)| board.find(at, PAD).is_some()) {
            true => Estimate::Dead,
            false => Estimate::AtLeast(0),
        }
    } };
    for map in [
        r#"["@gp-."]"#,
        r#"["------", "------", "@gp-.-", "------", "------"]"#,
    ] {
        let (estimate, _) = refutation(&shuns_pads, &format!("rules: Classic, map: {map}"));
        assert_eq!(estimate, Estimate::Dead);
    }
}

#[test]
fn an_estimate_may_go_by_what_is_forbidden_and_is_tested_without_that() {
    let needs_pushes = rules! { estimate(_, forbidden) {
        if forbidden.contains(Mechanic::Push) { Estimate::Dead } else { Estimate::AtLeast(0) }
    } };
    let (_, level, solver) = start(&needs_pushes, ROOM);
    let check = solver.check(&level).unwrap();
    assert_eq!(
        (check.needed(), check.trusted_rule),
        (Mechanic::Push.into(), Some("Scratch"))
    );

    let (_, can_carry, solver) = start(&needs_pushes, r#"map: ["----", "g@-.", "----"]"#);
    let error = solver.forbid(Mechanic::Push).solve(&can_carry).unwrap_err();
    assert!(matches!(error, SolveError::WrongEstimate { .. }), "{error}");
}

#[test]
fn a_stored_solution_tests_the_estimate_where_no_sample_reaches() {
    let hopeless = rules! { estimate(_, _) { Estimate::Dead } };
    let floor = format!(r#""{}""#, "-".repeat(40));
    let map = format!(
        r#"[{floor}, "@g{}.", "{}", {floor}]"#,
        "-".repeat(37),
        "-g".repeat(20)
    );
    let (_, level, solver) = start(&hopeless, &format!(r#"map: {map}, solution: "38r""#));
    for error in [
        solver.solve(&level).unwrap_err(),
        solver.check(&level).unwrap_err(),
    ] {
        let expected = r#"the estimate of the rule `Scratch` is wrong: after "" it is Dead, but a win takes only 38 more"#;
        assert_eq!(error.to_string(), expected);
    }
}
