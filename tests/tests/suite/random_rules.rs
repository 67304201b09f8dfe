//! Under random rules, the solver plays the game that the ECS plays, and proves only what is so.
//!
//! `MUSCLEMAN_EFFORT=100` tries a hundred times as many games, and `MUSCLEMAN_SEED` just one.

mod game;
mod questions;
mod rule;

use std::{
    collections::HashSet,
    panic::{AssertUnwindSafe, catch_unwind},
};

use muscleman::{
    core::{MechanicUse, Need},
    own_rules::*,
    rules::RuleError,
    solver::{Method, SolveError},
};
use muscleman_tests::Rng;

use self::game::{MECHANICS, random_game};

/// The steps after which the plain search finishes its layer and stops.
const PLAIN_STEPS: usize = 600;
/// Rules can add players. With more, there are too many steps to try.
const MOST_SEATS: usize = 2;
/// The bytes for the searches with and without pruning that have no limit on steps.
const SMALL_SEARCH: usize = 200_000;

/// What the games came to, to show that they test something.
#[derive(Debug, Default)]
struct Tally {
    wins: u64,
    proofs_of_none: u64,
    unpackable: u64,
    broken_promises: u64,
    wrong_moves: u64,
}

impl Tally {
    fn count(&mut self, outcome: &Outcome) {
        self.wins += u64::from(outcome.steps().is_some());
        self.proofs_of_none += u64::from(*outcome == Outcome::Unsolvable);
    }
}

/// What a search of the ECS that owes nothing to the solver has found.
struct Plain {
    fewest: Option<usize>,
    /// It has tried every way of up to this many steps.
    depth: usize,
}

fn menu(sim: &Sim) -> Vec<Vec<Input>> {
    let letters = sim.board().catalog().action_letters();
    let inputs = Vec::from_iter(
        (Input::BUILT_IN.into_iter())
            .chain(letters.into_iter().map(Input::Custom))
            .chain(sim.board().cell_inputs().unwrap()),
    );
    let longer = |steps: Vec<Vec<Input>>, _| {
        let with_each = |step: &Vec<Input>| {
            Vec::from_iter(inputs.iter().map(|&input| [&step[..], &[input]].concat()))
        };
        steps.iter().flat_map(with_each).collect()
    };
    sim.board()
        .seats()
        .iter()
        .take(MOST_SEATS + 1)
        .fold(vec![vec![]], longer)
}

/// A step that fails is no part of the game.
fn search_plainly(sim: &mut Sim, forbidden: &Mechanics) -> Plain {
    let start = sim.snapshot().unwrap();
    let (mut layer, mut seen) = (vec![start.clone()], HashSet::new());
    let (mut depth, mut fewest, mut steps) = (0, None, 0);
    while fewest.is_none() && depth < 30 && steps < PLAIN_STEPS {
        let with_menu = |state| {
            sim.restore(&state).unwrap();
            (state, menu(sim))
        };
        let states = Vec::from_iter(std::mem::take(&mut layer).into_iter().map(with_menu));
        steps += states.iter().map(|(_, menu)| menu.len()).sum::<usize>();
        if steps >= 3 * PLAIN_STEPS || states.iter().any(|(_, menu)| menu[0].len() > MOST_SEATS) {
            break;
        }
        depth += 1;
        for (state, menu) in states {
            for inputs in &menu {
                sim.restore(&state).unwrap();
                let is_allowed = sim
                    .step(&inputs[..])
                    .is_ok_and(|step| !step.mechanics().intersects(forbidden));
                if is_allowed && sim.is_won() {
                    fewest = Some(depth);
                } else if is_allowed && !sim.is_lost() && seen.insert(sim.state_hash().unwrap()) {
                    layer.push(sim.snapshot().unwrap());
                }
            }
        }
    }
    sim.restore(&start).unwrap();
    Plain { fewest, depth }
}

/// Whether `error` is one that a game may really have.
fn is_honest(error: &SolveError, tally: &mut Tally) -> bool {
    match error {
        SolveError::Unpackable(_) => tally.unpackable += 1,
        SolveError::Rule(error) | SolveError::Sim(SimError::Rule(error)) => match error {
            RuleError::BrokenPromise { .. } => tally.broken_promises += 1,
            RuleError::NotAMover(_) | RuleError::TwoMoves(_) => tally.wrong_moves += 1,
            _ => return false,
        },
        _ => return false,
    }
    true
}

/// Plays some steps, and gives the game that a save of them opens as.
fn reopened_after_some_steps(rng: &mut Rng, sim: &mut Sim, rules: &Rules) -> Sim {
    for _ in 0..rng.below(12) {
        let menu = menu(sim);
        let is_played = sim.step(&rng.pick(&menu)[..]).is_ok();
        if is_played && (sim.is_won() || sim.is_lost()) {
            sim.play(PlayCommand::Undo).unwrap();
        }
    }
    let save = Save::from_ron(&sim.save().unwrap().to_ron()).unwrap();
    let mut reopened = Sim::with_rules(rules.clone());
    reopened.load_save(&save).unwrap();
    assert_eq!(reopened.picture(), sim.picture());
    reopened
}

fn random_mechanics(rng: &mut Rng) -> Mechanics {
    match rng.below(6) {
        0 => rng.pick(&MECHANICS).into(),
        1 => rng.pick(Mechanic::ALL).into(),
        _ => Mechanics::NONE,
    }
}

fn try_pruning(mut rng: Rng, tally: &mut Tally) {
    let is_tame = rng.below(4) > 0;
    let (rules, level, _) = random_game(&mut rng, is_tame);
    let forbidden = random_mechanics(&mut rng);
    let solver = Solver::new()
        .rules(rules)
        .forbid(forbidden.clone())
        .memory_limit(SMALL_SEARCH);
    let [whole, pruned] = [Method::Unpruned, Method::Packed].map(|method| {
        solver
            .clone()
            .method(method)
            .solve(&level)
            .map(|answer| answer.outcome)
    });
    match (whole, pruned) {
        (Err(error), _) | (_, Err(error)) => assert!(is_honest(&error, tally), "{error}"),
        (Ok(Outcome::Limit(_)), _) | (_, Ok(Outcome::Limit(_))) => {}
        (Ok(whole), Ok(pruned)) => {
            assert_eq!(
                whole.steps(),
                pruned.steps(),
                "without {forbidden:?}: {whole:?}"
            );
            tally.count(&whole);
        }
    }
}

fn try_game(mut rng: Rng, tally: &mut Tally) {
    let is_tame = rng.below(4) == 0;
    let (rules, level, mut sim) = random_game(&mut rng, is_tame);
    let solver = Solver::new().rules(rules.clone()).threads(1);
    if let Err(error) = solver
        .clone()
        .memory_limit(SMALL_SEARCH)
        .test_rules(&level, 150)
    {
        assert!(is_honest(&error, tally), "{error}");
    }
    for _ in 0..3 {
        let forbidden = random_mechanics(&mut rng);
        let Plain { fewest, depth } = search_plainly(&mut sim, &forbidden);
        let state = sim.snapshot().unwrap();
        for method in [Method::Auto, Method::Unpruned] {
            let solver = solver
                .clone()
                .method(method)
                .forbid(forbidden.clone())
                .max_steps(depth);
            match solver.solve_snapshot(sim.level().unwrap(), &state) {
                Ok(answer) => {
                    let history = sim.history().moves();
                    assert_eq!(
                        answer.outcome.steps(),
                        fewest,
                        "{method:?} after \"{history}\" without {forbidden:?}: {answer:?}"
                    );
                    tally.count(&answer.outcome);
                }
                Err(error) => assert!(is_honest(&error, tally), "{method:?}: {error}"),
            }
        }
        // A check in the ECS is slow.
        let is_small = sim.board().seats().len() == 1 && level.size().area() <= 8;
        if let Some(fewest) =
            fewest.filter(|_| is_small && sim.steps() == 0 && forbidden.is_empty())
        {
            compare_checks(&mut rng, &solver.clone().max_steps(fewest), &level, tally);
        }
        sim = reopened_after_some_steps(&mut rng, &mut sim, &rules);
    }
}

/// What `check` says of needs and of a random idea is the same on the packed state and in the ECS.
fn compare_checks(rng: &mut Rng, solver: &Solver, level: &Level, tally: &mut Tally) {
    let mut deed = || {
        let deed = MechanicUse::new(Mechanic::from_name(
            rng.pick(&["Trick", "Trick", "Slide", "Push"]),
        ));
        match rng.below(2) {
            0 => deed.on(rng.pick(&game::KINDS)),
            _ => deed.within(
                Pos::new(0, 0),
                Pos::new(rng.below(4) as i32, rng.below(4) as i32),
            ),
        }
    };
    let ideas = vec![
        Need::Does(deed()),
        Need::Does(deed()),
        Need::Before(deed(), deed()),
    ];
    let level = level.clone().with_needs(ideas);
    let findings = |method| {
        let check = solver.clone().method(method).check(&level)?;
        let needs = check.needs.iter().map(|need| &need.without);
        let pieces = check.pieces.iter().map(|piece| &piece.without);
        Ok(Vec::from_iter(
            needs.chain(pieces).map(Outcome::fewest_steps),
        ))
    };
    match (findings(Method::Auto), findings(Method::World)) {
        (Ok(packed), Ok(world)) => assert_eq!(packed, world, "{}", level.to_ron()),
        (Err(error), _) | (_, Err(error)) => assert!(is_honest(&error, tally), "check: {error}"),
    }
}

fn try_seeds(games: u64, try_one: fn(Rng, &mut Tally)) {
    let number = |name| {
        std::env::var(name)
            .ok()
            .map(|text| text.parse::<u64>().unwrap())
    };
    let mut tally = Tally::default();
    if let Some(seed) = number("MUSCLEMAN_SEED") {
        return try_one(Rng(seed), &mut tally);
    }
    let games = games * number("MUSCLEMAN_EFFORT").unwrap_or(1);
    let fails =
        |&seed: &u64| catch_unwind(AssertUnwindSafe(|| try_one(Rng(seed), &mut tally))).is_err();
    let failed = Vec::from_iter((0..games).filter(fails).take(20));
    println!("{games} games: {tally:?}");
    assert_eq!(failed, [0; 0], "these seeds fail");
    assert!(
        tally.wins > games / 5 && tally.proofs_of_none > games / 5,
        "{tally:?}"
    );
    assert!(
        tally.broken_promises > 0 && tally.unpackable < tally.wins,
        "{tally:?}"
    );
}

#[test]
fn random_rules_are_the_same_game_in_the_solver() {
    try_seeds(60, try_game);
}

#[test]
fn random_rules_are_pruned_of_no_win() {
    try_seeds(300, try_pruning);
}

/// A new call that the random rules don't make would go untested.
#[test]
fn the_random_rules_make_every_call_that_a_rule_can() {
    let ours = [
        include_str!("random_rules/rule.rs"),
        include_str!("random_rules/questions.rs"),
        include_str!("random_rules/game.rs"),
    ]
    .concat();
    let crates = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates");
    let mut calls = Vec::new();
    for (file, start, end) in [
        (
            "muscleman_rules/src/board.rs",
            "pub trait Board {",
            "/// What the game's rules have declared.",
        ),
        ("muscleman_rules/src/plan.rs", "impl Plan {", "\n}"),
        ("muscleman_rules/src/plan/action.rs", "impl Action", "\n}"),
        (
            "muscleman_rules/src/plan/proposal.rs",
            "impl<B: Board>",
            "\n}",
        ),
        ("muscleman_rules/src/line.rs", "impl<B: Board>", "\n}"),
        ("muscleman_rules/src/declared.rs", "impl<B: Board>", "\n}"),
        ("muscleman_rules/src/round.rs", "impl Round", "\n}"),
        (
            "muscleman_core/src/catalog/declare.rs",
            "impl Declarations",
            "\n}",
        ),
    ] {
        let text = std::fs::read_to_string(format!("{crates}/{file}")).unwrap();
        let text = text.split_once(start).unwrap().1.split_once(end).unwrap().0;
        let prefix = if start.contains("trait") {
            "\n    fn "
        } else {
            "\n    pub fn "
        };
        let names = text
            .split(prefix)
            .skip(1)
            .map(|rest| rest.split(['(', '<']).next().unwrap());
        calls.extend(names.map(str::to_owned));
    }
    assert!(calls.len() > 60, "{calls:?}");
    calls.retain(|name| !ours.contains(&format!(".{name}(")));
    assert_eq!(calls, [""; 0]);
}
