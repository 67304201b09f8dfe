//! Searches under a game's own rules, against the built-in game's.

use std::{error::Error, hint::black_box};

use muscleman_bench::{print_table, race, show_ns};
use muscleman_core::{Declarations, Promises};
use muscleman_level::Level;
use muscleman_rules::{Rule, Rules};
use muscleman_solver::{Method, Solver};

const COLOURS: &str = r#########"Level(rules: Classic, map: [
    "########", "#R    B#", "#  b r #", "# @    #", "#  r   #", "#R     #", "########",
])"#########;

const FUEL: &str = r##########"Level(rules: Classic, fuel: 34, map: [
    "#########", "#@  c  c#", "# ## $# #", "#c   c  #", "# #$ ## #", "#c  c  E#", "#########",
])"##########;

struct Idle(Promises);

impl Rule for Idle {
    fn declare(&self, game: &mut Declarations) {
        game.promise(self.0);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let plain = Level::from_ron(
        &COLOURS
            .replace(['R', 'B'], ".")
            .replace(" r", " $")
            .replace(" b", " $"),
    )?;
    let idle = |promises| Solver::new().rules(Rules::new("idle").with(Idle(promises)));
    let mut cases = vec![
        ("Built-in, pruned".to_owned(), Solver::new(), plain.clone()),
        (
            "A rule that promises to do nothing".into(),
            idle(Promises::PRUNABLE),
            plain.clone(),
        ),
        (
            "A rule that promises nothing".into(),
            idle(Promises::empty()),
            plain.clone(),
        ),
    ];
    for (game, text) in [
        (muscleman_examples::colours::game(), COLOURS),
        (muscleman_examples::fuel::game(), FUEL),
    ] {
        cases.push((
            format!("{}, the design's level", game.name()),
            game.solver(),
            game.reader().level_from_ron(text)?,
        ));
    }
    for game in muscleman_examples::games() {
        let last = game.campaign().entries().last().ok_or("no level")?;
        cases.push((
            format!("{}, last level", game.name()),
            game.solver().method(Method::Unpruned),
            last.level()?,
        ));
    }

    let baseline = Solver::new().method(Method::Unpruned);
    let mut rows = Vec::new();
    for (name, solver, level) in cases {
        // Without a search, a solve still loads the level and replays a solution in the ECS.
        let start = solver.clone().max_steps(0);
        let solve = |solver: &Solver, level| drop(black_box(solver.solve(level)));
        let [time, loading, built_in] = race([
            &mut || solve(&solver, &level),
            &mut || solve(&start, &level),
            &mut || solve(&baseline, &plain),
        ]);
        let (answer, states) = (solver.solve(&level)?, baseline.solve(&plain)?.states);
        let rate = answer.states as f64 / (time - loading);
        let steps = answer.outcome.steps().ok_or("no solution")?;
        let share = rate * built_in / states as f64;
        rows.push(vec![
            name,
            steps.to_string(),
            answer.states.to_string(),
            show_ns(time),
            format!("{:.2}", rate * 1e3),
            format!("{share:.2}"),
        ]);
    }
    print_table(
        "Own rules on the packed state",
        &[
            "Game",
            "Steps",
            "States",
            "Time",
            "Million a second",
            "Of the built-in rate",
        ],
        &rows,
    );
    Ok(())
}
