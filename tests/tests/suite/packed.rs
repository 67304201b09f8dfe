//! The solver's packed state against the ECS, step by step.

use muscleman_core::{Dir, Kind, Mechanic, Mechanics, Pos, Size, Tags};
use muscleman_rules::{Board, Tally};
use muscleman_sim::Sim;
use muscleman_solver::PackedGame;
use muscleman_tests::{Mix, Rng};

/// All that a rule can see of a board, without the ids, which a packed board has its own of.
#[derive(Debug, PartialEq)]
struct View {
    cells: Vec<(Pos, Tags, Option<Occupant>)>,
    players: Vec<(Option<Pos>, Option<Dir>, Option<Pos>)>,
    patrols: Vec<(Option<Pos>, Option<u32>)>,
    goals: Tally,
    is_won: bool,
}

type Occupant = (Tags, (Option<Pos>, Size), Option<Kind>);

fn view(board: &impl Board) -> View {
    let cell = |at: Pos| {
        let occupant = board.occupant(at).map(|id| {
            let shape = (board.position(id), board.size(id));
            (board.tags(id), shape, board.contents(id))
        });
        (at, board.terrain(at), occupant)
    };
    let player = |&id| {
        let held = board.holding(id).and_then(|piece| board.position(piece));
        (board.position(id), board.facing(id), held)
    };
    let patrol = |&id| (board.position(id), board.route(id).map(|(_, step)| step));
    let cells = board.bounds().unwrap().cells(Pos::default());
    View {
        cells: cells.map(cell).collect(),
        players: board.players().iter().map(player).collect(),
        patrols: board.patrols().iter().map(patrol).collect(),
        goals: board.goals(),
        is_won: board.is_won(),
    }
}

#[test]
fn the_packed_state_follows_the_ecs_on_random_levels() {
    let (mut sim, mut seen) = (Sim::new(), Mechanics::NONE);
    for seed in 0..500 {
        let mut rng = Rng(seed);
        let mix = rng.pick(&[Mix::Classic, Mix::Solo, Mix::Solo, Mix::Crowd, Mix::Crowd]);
        let level = rng.level(mix, 6);
        sim.load(&level).unwrap();
        let mut game = PackedGame::new(&level.picture()).unwrap();
        // The two take turns, so that each step starts from a state that has been packed.
        let mut spare = game.clone();
        for step in 0..40 {
            spare.restore(&game.state()).unwrap();
            assert_eq!(spare.state(), game.state());
            std::mem::swap(&mut game, &mut spare);

            let inputs = rng.inputs(sim.board().players().len());
            let used = sim.step(inputs.clone()).unwrap().mechanics().clone();
            let place = || format!("seed {seed}, step {step}: {inputs}\n{level:?}");
            assert_eq!(game.step(&inputs).unwrap(), used, "{}", place());
            assert_eq!(view(game.board()), view(&sim.board()), "{}", place());
            seen |= &used;
        }
    }
    assert_eq!(seen, Mechanic::ALL.iter().cloned().collect());
}
