//! State of your own: a pair of teleporters that count their uses, through undo and saves.
//!
//! `cargo run -p muscleman_sim --example teleporters`

use bevy_app::App;
use bevy_ecs::prelude::*;
use muscleman_sim::prelude::*;
use serde::{Deserialize, Serialize};

/// A level whose exit can only be reached by teleporter.
pub const LEVEL: &str = r#########"Level(
    title: "Short cut",
    map: [
        "########",
        "#@O#O E#",
        "########",
    ],
    legend: { 'O': [Teleporter(pair: "a")] },
)"#########;

/// Sends what steps on it to the other teleporter of its pair.
#[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
#[require(Uses)]
pub struct Teleporter {
    pair: String,
}

/// How often a teleporter has sent something.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Uses(pub u32);

/// Adds the kind, the counter and their rules.
pub fn plugin(app: &mut App) {
    app.add_sim_kind::<Teleporter>("Teleporter", Tags::empty())
        // This one call is all that undo, saves and the state hash need.
        .register_sim_component::<Uses>("uses")
        .add_systems(SimStep, (count_uses, teleport).in_set(SimSystems::Settle));
}

const SENT: &str = "sent something";

fn teleport(
    board: SimBoard,
    step: Res<Step>,
    mut plan: ResMut<SimPlan>,
    pads: Query<(&SimId, &Position, &Teleporter)>,
) {
    // What a teleporter has just delivered stays where it is.
    for arrival in step
        .arrivals()
        .filter(|arrival| arrival.cause != Cause::Custom)
    {
        let Some((id, _, pad)) = pads.iter_many(board.entities_at(arrival.to)).next() else {
            continue;
        };
        let others = pads
            .iter()
            .filter(|&(other_id, _, other)| other == pad && other_id != id);
        // Queries have no fixed order, so choose by id.
        if let Some((_, exit, _)) = others.min_by_key(|&(id, ..)| **id) {
            plan.propose(&board, **id)
                .move_to(arrival.id, **exit)
                .emit(SimEvent::custom(SENT, **id));
        }
    }
}

/// The event is only emitted if the move succeeds, so a blocked teleport doesn't count.
fn count_uses(board: SimBoard, step: Res<Step>, mut uses: Query<&mut Uses>) {
    for event in step.events() {
        if let SimEvent::Custom {
            name,
            id: Some(pad),
            ..
        } = event
            && **name == *SENT
            && let Some(mut uses) = board.entity(*pad).and_then(|pad| uses.get_mut(pad).ok())
        {
            uses.0 += 1;
        }
    }
}

fn main() -> Result<(), SimError> {
    let mut sim = Sim::with_plugins(plugin);
    sim.load_ron(LEVEL)?;
    let pad = sim.board().things_at(Pos::new(2, 1))[0];
    sim.run("r")?;
    println!("after a step: {:?}", sim.get::<Uses>(pad));

    let mut resumed = Sim::with_plugins(plugin);
    resumed.load_save(&Save::from_ron(&sim.save()?.to_ron())?)?;
    println!("after saving and loading: {:?}", resumed.get::<Uses>(pad));
    resumed.run("z")?;
    println!("after an undo: {:?}", resumed.get::<Uses>(pad));
    Ok(())
}
