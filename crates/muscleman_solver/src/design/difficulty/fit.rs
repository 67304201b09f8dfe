//! Fits the difficulty's weights to how often people failed at levels. The test needs the corpus:
//! see docs/performance.md.

use muscleman_level::Level;

use super::{Features, RATING_EFFORT, WEIGHTS, features};
use crate::{
    search::worker::{Start, Worker},
    solver::Solver,
};

const FOLDS: usize = 10;

/// The percentile rank of each value, from 0 to 100. Equal values share a rank.
fn ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value: &f64| {
        values
            .iter()
            .map(|other| f64::from(value.total_cmp(other) as i8 + 1))
            .sum::<f64>()
    };
    values
        .iter()
        .map(|value| 50.0 * rank(value) / values.len() as f64)
        .collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn spearman(a: &[f64], b: &[f64]) -> f64 {
    let [a, b] = [a, b].map(|values| Vec::from_iter(ranks(values).iter().map(|rank| rank - 50.0)));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

/// Fits the weights by least squares, with coordinate descent.
fn fit(rows: &[(&Features, f64)]) -> Features {
    let mut weights = Features::default();
    for place in (0..weights.len()).cycle().take(200_000) {
        let miss: f64 = rows
            .iter()
            .map(|(x, y)| (y - dot(*x, &weights)) * x[place])
            .sum();
        weights[place] += miss / rows.iter().map(|(x, _)| x[place] * x[place]).sum::<f64>();
    }
    weights
}

#[test]
#[ignore = "needs MUSCLEMAN_CORPUS"]
fn difficulty_goes_with_how_often_people_fail() {
    let corpus = std::env::var("MUSCLEMAN_CORPUS").unwrap();
    let plays = std::fs::read_to_string(format!("{corpus}/human-play.jsonl")).unwrap();
    let solver = Solver::new();
    let worker = Worker::new(&solver);
    let (mut all, mut failed) = (Vec::new(), Vec::new());
    for line in plays.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let level =
            Level::from_ron(&format!("Level(rules: Classic, map: {})", row["map"])).unwrap();
        let solution = solver
            .solve(&level)
            .unwrap()
            .outcome
            .moves()
            .cloned()
            .unwrap();
        worker.load(Start::Level(&level)).unwrap();
        all.push(
            features(&worker, &solver, &solution, RATING_EFFORT, None)
                .ok()
                .unwrap(),
        );
        failed.push(1.0 - row["solved"].as_f64().unwrap() / row["played"].as_f64().unwrap());
    }
    let rows: Vec<_> = all.iter().zip(ranks(&failed)).collect();
    let without = |fold| {
        Vec::from_iter(
            (0..rows.len())
                .filter(|row| row % FOLDS != fold)
                .map(|row| rows[row]),
        )
    };
    let folds: Vec<_> = (0..FOLDS).map(|fold| fit(&without(fold))).collect();
    let guesses: Vec<_> = all
        .iter()
        .enumerate()
        .map(|(place, x)| dot(x, &folds[place % FOLDS]))
        .collect();
    let (weights, correlation) = (fit(&rows), spearman(&guesses, &failed));
    let alone =
        [1, 2, 3, 4].map(|place| spearman(&Vec::from_iter(all.iter().map(|x| x[place])), &failed));
    println!(
        "weights {weights:.1?}, cross-validated {correlation:.3}, each feature alone {alone:.3?}"
    );
    assert!(correlation >= 0.6);
    assert!(
        weights
            .iter()
            .zip(WEIGHTS)
            .all(|(fitted, used)| (fitted - used).abs() < 0.5)
    );
}
