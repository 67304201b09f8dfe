//! `optima.jsonl`: small levels with the fewest steps that win them, if any do.

use muscleman_level::Level;
use muscleman_solver::{Method, Outcome, Solver};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    level: String,
    steps: Option<usize>,
}

#[test]
#[ignore = "needs the corpus"]
fn optima() {
    for (line, case) in crate::cases::<Case>("optima.jsonl") {
        let level = Level::from_ron(&case.level).unwrap();
        let answer = Solver::new().method(Method::Packed).solve(&level).unwrap();
        match case.steps {
            Some(_) => assert_eq!(answer.outcome.steps(), case.steps, "line {line}"),
            None => assert_eq!(answer.outcome, Outcome::Unsolvable, "line {line}"),
        }
    }
}
