//! The fast search, its proofs and the ideas, against exhaustive search and on large levels.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
    thread::{self, ThreadId},
};

use muscleman_core::{Kind, Mechanic, MechanicUse, Moves, Need, Pos};
use muscleman_level::{Collection, Level};
use muscleman_rules::{Board, Flaw, Rule, Rules};
use muscleman_sim::Sim;
use muscleman_solver::{Aim, Fault, Hint, Impossibility, Limit, Method, Outcome, Question, Solver};
use muscleman_tests::{Mix, Rng};

use crate::pruning::puzzle;

fn level(fields: &str) -> Level {
    Level::from_ron(&format!("Level({fields})")).unwrap()
}

fn roomy(name: &str) -> Level {
    let path = format!("{}/roomy/{name}.ron", env!("CARGO_MANIFEST_DIR"));
    Collection::open(path)
        .unwrap()
        .entry(1)
        .unwrap()
        .level()
        .unwrap()
}

fn wins(level: &Level, moves: &Moves) -> bool {
    let mut sim = Sim::new();
    sim.load(level).unwrap();
    sim.run(&moves.to_string()).unwrap();
    sim.is_won()
}

#[test]
fn a_plain_reason_is_given_only_where_there_is_no_solution() {
    let (mut sim, mut reasons) = (Sim::new(), std::collections::HashSet::new());
    for seed in 0..1500 {
        let (mut rng, mix) = (
            Rng(seed),
            [Mix::Solo, Mix::Classic, Mix::Solo, Mix::Crowd][seed as usize % 4],
        );
        let picture = puzzle(&mut rng, &mut sim, mix, 5);
        let solver = Solver::new()
            .memory_limit(60_000)
            .forbid(rng.pick(Mechanic::ALL));
        if let Some(reason) = solver
            .clone()
            .max_steps(0)
            .solve_picture(&picture)
            .unwrap()
            .reason
        {
            let whole = solver
                .method(Method::Unpruned)
                .solve_picture(&picture)
                .unwrap();
            assert_eq!(
                whole.outcome.moves(),
                None,
                "seed {seed}: {reason}\n{picture:?}"
            );
            reasons.extend(
                (whole.outcome == Outcome::Unsolvable).then_some(std::mem::discriminant(&reason)),
            );
        }
    }
    assert!(reasons.len() >= 5, "{}", reasons.len());
}

#[test]
fn half_a_key_opens_no_lock() {
    let answer = Solver::new()
        .solve(&level(
            r####"map: ["@nH T", "###L#", "###E#"], legend: {'n': [NutWith(KeyHalf)]}"####,
        ))
        .unwrap();
    assert_eq!(
        answer.reason,
        Some(Impossibility::TooFewKeys {
            locks: 1,
            keys: 0,
            halves: 1
        })
    );
    assert_eq!((answer.outcome, answer.states), (Outcome::Unsolvable, 0));
}

#[test]
fn roomy_levels_are_solved_in_no_more_steps_than_their_plans() {
    for level in ["ferry", "one-anvil", "castle"].map(roomy) {
        let answer = Solver::new().threads(1).solve_any(&level).unwrap();
        let best = answer.outcome.moves().unwrap();
        assert!(wins(&level, best) && best.len() <= level.solution().unwrap().len());
        assert!((1..best.len()).contains(&answer.at_least) && !answer.proved_shortest());
    }
}

#[test]
fn a_paused_search_ends_as_one_that_was_not() {
    let (level, solver) = (roomy("ferry"), Solver::new().threads(1).aim(Aim::First));
    let (mut hunt, mut pauses) = (solver.begin(&level).unwrap(), 0);
    while !hunt.advance(3000).unwrap() {
        assert_eq!(hunt.answer().outcome, Outcome::Limit(Limit::Effort));
        pauses += 1;
    }
    assert!(pauses > 5);
    assert_eq!(hunt.answer(), solver.solve(&level).unwrap());
}

#[test]
fn threads_race_for_a_solution() {
    #[derive(Clone, Default)]
    struct NotesThreads(Arc<Mutex<HashSet<ThreadId>>>);

    impl Rule for NotesThreads {
        fn validate(&self, _: &impl Board) -> Result<(), Flaw> {
            self.0.lock().unwrap().insert(thread::current().id());
            Ok(())
        }
    }

    let level = roomy("one-anvil");
    for threads in [1, 3] {
        let rule = NotesThreads::default();
        let solver = Solver::new().rules(Rules::new("race").with(rule.clone()));
        let answer = solver
            .threads(threads)
            .aim(Aim::First)
            .solve(&level)
            .unwrap();
        assert!(wins(&level, answer.outcome.moves().unwrap()));
        assert_eq!(rule.0.lock().unwrap().len(), threads);
    }
}

#[test]
fn the_fast_search_keeps_to_its_memory() {
    let solver = Solver::new().threads(1).memory_limit(400_000);
    let answer = solver.solve_any(&roomy("castle")).unwrap();
    assert_eq!(answer.outcome, Outcome::Limit(Limit::Memory));
    assert!(answer.bytes <= 400_000);
}

#[test]
fn a_hint_on_a_large_level_is_a_way_that_may_not_be_the_shortest() {
    let level = roomy("ferry");
    let Hint::Way {
        moves: rest,
        is_shortest: false,
    } = Solver::new()
        .aim(Aim::First)
        .hint(&level, &"u".parse().unwrap())
        .unwrap()
    else {
        panic!("no way");
    };
    assert!(wins(&level, &format!("u{rest}").parse().unwrap()));
}

#[test]
fn a_stored_solution_that_skips_a_need_fails_a_large_level_and_the_rest_is_named() {
    let check = Solver::new()
        .aim(Aim::Short)
        .check(&roomy("ferry").with_needs([Mechanic::Hammer]))
        .unwrap();
    assert!(
        matches!(&check.faults()[0], Fault::Bypass { need, .. } if *need == Mechanic::Hammer.into())
    );
    assert_eq!(
        check.open_questions()[0],
        (Question::Shortest, Limit::Effort)
    );
}

#[test]
fn an_idea_is_proved_or_its_cheat_is_shown_on_either_state() {
    // The box has to go on the goal, and the heavy box in the water; either can come first.
    let map = r#"rules: Classic, map: [".$@H~E"]"#;
    for (idea, cheat) in [
        ("Push(on: HeavyBox)", None),
        ("Push(on: Box, at: (0, 0))", None),
        ("Sink(on: HeavyBox, within: ((5, 0), (3, 0)))", None),
        ("Before(Push(on: Box), Sink)", Some(7)),
        ("Before(Sink, Push(on: Box))", Some(5)),
        ("Before(Push(on: HeavyBox), Sink)", Some(5)),
        ("Push(on: Nut)", Some(5)),
        ("Sink(at: (3, 0))", Some(5)),
    ] {
        let level = level(&format!("{map}, needs: [{idea}]"));
        assert_eq!(Level::from_ron(&level.to_ron()).unwrap(), level);
        for method in [Method::Packed, Method::Unpruned, Method::World] {
            let check = Solver::new().method(method).check(&level).unwrap();
            let without = &check.needs.last().unwrap().without;
            assert_eq!((without.steps(), without.limit()), (cheat, None), "{idea}");
            assert_eq!(
                check
                    .faults()
                    .iter()
                    .any(|fault| matches!(fault, Fault::Bypass { .. })),
                cheat.is_some()
            );
        }
    }
}

#[test]
fn an_order_that_the_level_forces_is_proved() {
    let idea = Need::Before(
        MechanicUse::new(Mechanic::Push).on(Kind::HeavyBox),
        MechanicUse::new(Mechanic::Sink),
    );
    let check = Solver::new()
        .check(&level(r#"map: ["@H ~E"]"#).with_needs([idea]))
        .unwrap();
    assert_eq!(check.needs.last().unwrap().is_needed(), Some(true));
}

#[test]
fn what_makes_no_difference_is_noted_and_is_no_fault() {
    let level = level(r#"map: ["@$ .", "%%##", " ###", "  #&"], legend: {'&': [Patrol("w")]}"#);
    let check = Solver::new().check(&level).unwrap();
    let notes: Vec<_> = check
        .notes
        .iter()
        .map(|note| (note.kind, note.cells[0], note.is_proved))
        .collect();
    let note = |kind, x, y| (kind, Pos::new(x, y), true);
    assert_eq!(
        notes,
        [
            note(Some(Kind::WeakWall), 0, 1),
            note(Some(Kind::WeakWall), 1, 1),
            note(Some(Kind::Patrol), 3, 3),
            note(None, 0, 2)
        ]
    );
    assert_eq!(check.faults(), []);

    // Without its rubble, this one has a shorter way.
    let check = Solver::new()
        .check(&self::level(r#"map: ["@%E", "   "]"#))
        .unwrap();
    assert_eq!(check.notes, []);
}
