//! A kind of your own, and a rule that reacts to arrivals: whatever steps on ice slides on.
//!
//! `cargo run -p muscleman_sim --example ice`

use bevy_app::App;
use bevy_ecs::prelude::*;
use muscleman_sim::prelude::*;
use serde::{Deserialize, Serialize};

/// A level in which the box has to be slid to the goal.
pub const LEVEL: &str = r#########"Level(
    title: "Thin ice",
    map: [
        "########",
        "#@$III.#",
        "# III  #",
        "########",
    ],
    legend: { 'I': [Ice] },
)"#########;

/// Floor that nothing can stop on, unless something is in its way.
#[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Ice;

/// Adds the kind and its rule.
pub fn plugin(app: &mut App) {
    app.add_sim_kind::<Ice>("Ice", Tags::empty())
        .add_systems(SimStep, slide.in_set(SimSystems::Settle));
}

/// Proposing a move after the commit starts another round of the same step.
fn slide(board: SimBoard, step: Res<Step>, mut plan: ResMut<SimPlan>, ice: Query<(), With<Ice>>) {
    for arrival in step.arrivals() {
        let on_ice = board
            .entities_at(arrival.to)
            .any(|entity| ice.contains(entity));
        let is_held = board.holder(arrival.id).is_some();
        if let Some(dir) = arrival
            .from
            .dir_to(arrival.to)
            .filter(|_| on_ice && !is_held)
        {
            let mut action = plan.propose(&board, arrival.id);
            action.shift(arrival.id, dir);
            // One action, so that the player and the held piece slide together or not at all.
            if let Some(held) = board.holding(arrival.id) {
                action.shift(held, dir);
            }
        }
    }
}

fn main() -> Result<(), SimError> {
    let mut sim = Sim::with_plugins(plugin);
    sim.load_ron(LEVEL)?;
    for (round, events) in sim.step(Dir::Right)?.rounds().enumerate() {
        events
            .iter()
            .for_each(|event| println!("round {round}: {event}"));
    }
    Ok(())
}
