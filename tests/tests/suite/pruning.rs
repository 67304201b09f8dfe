//! The pruned search against plain breadth-first search, on seeded random levels.

use muscleman_core::{Dir, Id, Item, Kind, Mechanic, Mechanics, Picture, Tags, Thing};
use muscleman_level::Level;
use muscleman_rules::Board;
use muscleman_sim::Sim;
use muscleman_solver::{Method, Outcome, Solver};
use muscleman_tests::{Mix, Rng};

/// A board some steps into a game of a random level.
pub fn puzzle(rng: &mut Rng, sim: &mut Sim, mix: Mix, max_side: usize) -> Picture {
    let start = rng.level(mix, max_side).picture();
    puzzle_from(start, rng, sim, mix)
}

/// A puzzle with terrain laid over other terrain and under pieces, such as a bridge under rubble.
fn layered_puzzle(rng: &mut Rng, sim: &mut Sim) -> Picture {
    let mut start = rng.level(Mix::Solo, 5).picture();
    let cells = Vec::from_iter(start.bounds.unwrap().cells((0, 0).into()));
    let mut palette = Vec::from([Kind::Bridge, Kind::WeakWall, Kind::Water].map(Item::Plain));
    palette.push(Item::Conveyor(rng.pick(&Dir::ALL)));
    for _ in 0..cells.len() {
        let id = Id(start.things.last().unwrap().id.0 + 1);
        let layer = Thing::new(id, &rng.pick(&palette), rng.pick(&cells));
        start.things.push(layer);
        if sim.load_picture(&start).is_err() {
            start.things.pop();
        }
    }
    puzzle_from(start, rng, sim, Mix::Solo)
}

/// A board some steps on from `start`. Its goals and exits are where further random play took
/// pieces and players, as a level that is random all through can seldom be won.
fn puzzle_from(mut start: Picture, rng: &mut Rng, sim: &mut Sim, mix: Mix) -> Picture {
    // On a roomy board walks are folded and bounds bite; on a crowded one things transform.
    let kept = rng.pick(&[2, 4, 8]);
    start
        .things
        .retain(|thing| match thing.tags.contains(Tags::PUSHABLE) {
            true => rng.below(8) < kept || mix == Mix::Classic,
            false => !thing.tags.intersects(Tags::GOAL | Tags::EXIT),
        });
    sim.load_picture(&start).unwrap();
    let mut play = |rng: &mut Rng, most_steps| {
        for _ in 0..rng.below(most_steps) {
            sim.step(rng.inputs(sim.board().players().len())).unwrap();
        }
        sim.picture()
    };
    let (mut start, end) = (play(rng, 8), play(rng, 300));

    let wants_exits = rng.below(if mix == Mix::Classic { 8 } else { 2 }) == 0;
    let skips_pieces = rng.below(if mix == Mix::Classic { 6 } else { 2 }) == 0;
    let cells: Vec<_> = start.bounds.unwrap().cells((0, 0).into()).collect();
    let mut id = start.things.last().unwrap().id.0;
    for thing in &end.things {
        let kind = match thing.tags {
            tags if tags.contains(Tags::PLAYER) && wants_exits => Kind::Exit,
            tags if !tags.contains(Tags::PUSHABLE) => continue,
            _ if skips_pieces && rng.below(2) == 0 => continue,
            _ => Kind::Goal,
        };
        let at = if rng.below(12) == 0 {
            rng.pick(&cells)
        } else {
            thing.pos
        };
        id += 1;
        start
            .things
            .push(Thing::new(Id(id), &Item::Plain(kind), at));
    }
    start
}

/// A small room with a lock before its exit, and the makings of a key.
fn locked_room(rng: &mut Rng, _: &mut Sim) -> Picture {
    let kits = ["K~%", "K@", "KKL", "Tb~", "Tb@", "HJ$", "Hkk$", "Hnk$"];
    let mut cells = Vec::from_iter(format!("@{:-<11}", rng.pick(&kits)).chars());
    rng.shuffle(&mut cells);
    let door_row = rng.below(3);
    let rows = cells.chunks(4).enumerate().map(|(y, row)| {
        let beyond = if y == door_row { "LEE" } else { "###" };
        String::from_iter(row) + beyond
    });
    let legend = "{'b': [BoxWith(Key)], 'J': [NutWith(Key)], 'n': [NutWith(KeyHalf)]}";
    let text = format!("Level(map: {:?}, legend: {legend})", Vec::from_iter(rows));
    Level::from_ron(&text).unwrap().picture()
}

/// Compares `method` with the unpruned search wherever that ends within `bytes`. At least `least`
/// puzzles have to be solved in over four steps, and as many proved unsolvable.
fn compare(
    method: Method,
    make: impl Fn(&mut Rng, &mut Sim) -> Picture,
    seeds: u64,
    bytes: usize,
    least: usize,
) {
    // For a longer hunt.
    let factor = std::env::var("MUSCLEMAN_EFFORT").map_or(1, |times| times.parse().unwrap());
    let (mut sim, mut long, mut unsolvable) = (Sim::new(), 0, 0);
    for seed in 0..seeds * factor {
        let mut rng = Rng(seed);
        let picture = make(&mut rng, &mut sim);
        let mut forbidden = Mechanics::NONE;
        // As in a check: the whole level, and then without what its solution uses.
        for _ in 0..3 {
            let solver = Solver::new().forbid(forbidden.clone());
            let plain = solver.clone().method(Method::Unpruned).memory_limit(bytes);
            let expected = plain.solve_picture(&picture).unwrap();
            if expected.outcome.limit().is_some() {
                break;
            }
            let found = solver
                .method(method)
                .solve_picture(&picture)
                .unwrap()
                .outcome;
            assert_eq!(
                (found.steps(), found.limit()),
                (expected.outcome.steps(), None),
                "seed {seed} without {forbidden:?}: {found:?}, not {expected:?}\n{picture:?}"
            );
            long += usize::from(found.steps() > Some(4));
            unsolvable += usize::from(found == Outcome::Unsolvable);
            let used: Vec<Mechanic> = expected.mechanics.into();
            if used.is_empty() {
                break;
            }
            forbidden.insert(rng.pick(&used));
        }
    }
    assert!(long.min(unsolvable) >= least, "{long} and {unsolvable}");
}

#[test]
fn pruning_keeps_the_optimum_under_classic_rules() {
    compare(
        Method::Packed,
        |rng, sim| puzzle(rng, sim, Mix::Classic, 7),
        200,
        100_000,
        30,
    );
}

#[test]
fn pruning_keeps_the_optimum_for_one_player() {
    compare(
        Method::Packed,
        |rng, sim| puzzle(rng, sim, Mix::Solo, 6),
        200,
        100_000,
        30,
    );
}

#[test]
fn pruning_keeps_the_optimum_with_many_actors() {
    compare(
        Method::Packed,
        |rng, sim| puzzle(rng, sim, Mix::Crowd, 4),
        120,
        22_000,
        5,
    );
}

#[test]
fn pruning_keeps_the_optimum_where_a_key_has_to_be_made() {
    compare(Method::Packed, locked_room, 24, 2_000_000, 10);
}

#[test]
fn pruning_keeps_the_optimum_on_layered_terrain() {
    compare(Method::Packed, layered_puzzle, 200, 100_000, 10);
}

#[test]
fn a_blow_across_bridges_under_rubble_reaches_farther_than_a_line_of_all_the_pieces() {
    let level = Level::from_ron(
        r##"Level(
            map: ["T@#####", "#$xxxbg"],
            legend: {'x': [Bridge, WeakWall], 'b': [WeakWall, Box], 'g': [WeakWall, Goal]},
        )"##,
    );
    let outcome = Solver::new().solve(&level.unwrap()).unwrap().outcome;
    assert_eq!(outcome, Outcome::Solved("lgq".parse().unwrap()));
}

#[test]
fn the_search_of_the_ecs_finds_the_same_optimum() {
    compare(
        Method::World,
        |rng, sim| puzzle(rng, sim, Mix::Solo, 4),
        30,
        22_000,
        2,
    );
}
