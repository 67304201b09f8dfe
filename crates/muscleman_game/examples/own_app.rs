//! The sim and the presenter in an app of your own: `cargo run -p muscleman_game --example own_app`.
//!
//! W A S D walk, Space grabs, Q and E swing, Z undoes and R restarts.

use bevy::prelude::*;
use muscleman_presenter::prelude::*;
use muscleman_sim::prelude::*;

const MAP: [&str; 5] = [
    "#########",
    "#   ~  .#",
    "# @H~ $ #",
    "#   ~   #",
    "#########",
];

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins((MusclemanPlugin::default(), PresenterPlugin, KeyboardPlugin))
        .add_systems(Startup, start)
        .add_systems(Update, comment)
        .run()
}

fn start(mut commands: Commands, mut sim: MessageWriter<SimCommand>) -> Result {
    commands.spawn(BoardCamera::default());
    commands.spawn(Text::new("Put the box on the target."));
    sim.write(SimCommand::load(Level::from_rows(MAP, [])?));
    Ok(())
}

/// Events come here at the moment when the screen shows them, which suits sounds too.
fn comment(
    mut events: MessageReader<EventShown>,
    history: Res<History>,
    mut text: Single<&mut Text>,
) {
    for shown in events.read() {
        match shown.event {
            SimEvent::Sank { at, .. } => text.0 = format!("Splash! There is a bridge at {at}."),
            SimEvent::Won => text.0 = format!("Won in {} steps.", history.steps()),
            SimEvent::WinUndone => text.0 = "Once more!".into(),
            _ => {}
        }
    }
}
