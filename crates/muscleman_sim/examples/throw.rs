//! An action of your own: `t` throws the held piece over whatever lies between.
//!
//! `cargo run -p muscleman_sim --example throw`

use bevy_app::App;
use bevy_ecs::prelude::*;
use muscleman_sim::prelude::*;

/// A level whose goal lies behind a wall.
pub const LEVEL: &str = r#########"Level(
    title: "Over the top",
    map: [
        "#######",
        "#   # #",
        "#@$ #.#",
        "#######",
    ],
)"#########;

/// The input, which is `t` in move strings and in the history.
pub const THROW: Input = Input::Custom('t');

/// Adds the action and its rule.
pub fn plugin(app: &mut App) {
    app.add_sim_action(THROW.letter())
        .add_systems(SimStep, throw.in_set(SimSystems::Plan));
}

/// The piece flies two cells straight away from the player. The resolver decides whether it can
/// land there; if it can't, none of the action happens and the grip is kept.
fn throw(board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>) {
    for (player, _) in step.inputs().filter(|&(_, input)| input == THROW) {
        if let Some(piece) = board.holding(player)
            && let (Some(stand), Some(from)) = (board.position(player), board.position(piece))
            && let Some(dir) = stand.dir_to(from)
        {
            plan.propose(&board, player)
                .move_to(piece, from + dir + dir)
                .release(player)
                .emit(SimEvent::custom("was thrown", piece));
        }
    }
}

fn main() -> Result<(), SimError> {
    let mut sim = Sim::with_plugins(plugin);
    sim.load_ron(LEVEL)?;
    for event in sim.run("rgt")?.iter().flatten() {
        println!("{event}");
    }
    Ok(())
}
