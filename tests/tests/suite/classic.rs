//! Classic levels that start with every goal covered.

use muscleman_rules::PictureBoard;
use muscleman_rules::Stepper;
use muscleman_sim::prelude::*;
use muscleman_solver::{Method, Solver};

use crate::extension::with_rule;

fn classic(rows: &[&str]) -> Level {
    Level::from_rows(rows, [])
        .unwrap()
        .with_ruleset(Ruleset::Classic)
}

/// After each of `moves`, and before the first: whether the level is won. Both engines must agree.
fn wins(level: &Level, moves: &str) -> String {
    let (mut sim, mut stepper) = (Sim::new(), Stepper::default());
    let mut board = PictureBoard::new(level.picture());
    sim.load(level).unwrap();
    stepper.start(&mut board, &mut ()).unwrap();
    let mut inputs = moves
        .chars()
        .map(|letter| Input::from_letter(letter).unwrap());
    let mut marks = String::new();
    loop {
        assert_eq!(sim.is_won(), board.is_won());
        marks.push(if sim.is_won() { 'W' } else { '-' });
        let Some(input) = inputs.next() else {
            return marks;
        };
        sim.step(input).unwrap();
        stepper.step(&mut board, &[input], &mut ()).unwrap();
    }
}

#[test]
fn only_a_push_that_leaves_every_goal_covered_wins() {
    assert_eq!(wins(&classic(&["    ", "@*  "]), "wrurrdl"), "-------W");
    assert_eq!(wins(&classic(&["*@$ "]), "lr"), "--W");
    assert_eq!(wins(&classic(&["*@E"]), "r"), "-W");
    assert_eq!(wins(&Level::from_rows(["*@"], []).unwrap(), ""), "W");
}

#[test]
fn every_method_finds_the_same_shortest_way_or_none() {
    for (rows, steps) in [(&["    ", "@*  "][..], Some(6)), (&["@*"], None)] {
        for method in [Method::Packed, Method::Unpruned, Method::World] {
            let answer = Solver::new().method(method).solve(&classic(rows)).unwrap();
            assert_eq!(answer.outcome.steps(), steps, "{method:?}");
        }
    }
}

#[test]
fn a_win_that_a_rule_withholds_in_any_other_level_needs_no_further_push() {
    fn at_the_left(board: SimBoard, mut step: bevy_ecs::system::ResMut<Step>) {
        let wins = step.is_winning() && board.position(board.players()[0]) == Some(Pos::new(0, 0));
        step.set_winning(wins);
    }
    let mut sim = with_rule(SimSystems::Judge, at_the_left);
    sim.load(&classic(&["@$."])).unwrap();
    sim.run("rl").unwrap();
    assert!(sim.is_won());
}

#[test]
fn a_save_that_release_0_1_made_of_one_opens_as_it_was() {
    let mut sim = Sim::new();
    let save = Save::from_ron(include_str!("../../fixtures/v1/starts-covered.save")).unwrap();
    sim.load_save(&save).unwrap();
    assert_eq!(
        (sim.is_won(), sim.state_hash().unwrap()),
        (true, 0x053281d68ecc85c4)
    );
}
