//! A game with its own 3D view and its own keys: `cargo run -p muscleman_cubes`. It has no
//! presenter, and the play plugin gives it autosave, hints and the next level.
//!
//! The arrows walk, Z undoes, H plays a hint, and Enter goes on after a win.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use muscleman::{own_rules::*, play::Advice};

const LEVELS: [(&str, &str); 2] = [
    (
        "1.ron",
        r########"Level(map: ["######", "#@ $.#", "#    #", "######"])"########,
    ),
    (
        "2.ron",
        r########"Level(map: ["######", "#@ #.#", "# $$ #", "#    #", "# .  #", "######"])"########,
    ),
];

fn main() -> AppExit {
    let rules = Rules::blank("cubes").with(Walk).with(Push).with(Goals);
    App::new()
        .add_plugins((DefaultPlugins, PlayPlugin::new(Game::new(rules, LEVELS))))
        .insert_resource(LevelSelection::Resume)
        .add_observer(give_body)
        .add_systems(Startup, set_stage)
        .add_systems(Update, (read_keys.before(SimDriver), read_news, glide))
        .run()
}

fn set_stage(mut commands: Commands) {
    let above = |x, z| Transform::from_xyz(x, 7.0, z).looking_at(Vec3::new(2.5, 0.0, 2.0), Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, above(2.5, 7.0)));
    commands.spawn((
        DirectionalLight {
            illuminance: 3000.0,
            ..default()
        },
        above(6.0, 5.0),
    ));
}

/// The sim's own entities get the meshes, and so take them along when the level is left.
fn give_body(
    added: On<Add, Position>,
    things: Query<(&OfKind, &Position)>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) -> Result {
    let (kind, position) = things.get(added.entity)?;
    let (mesh, color): (Mesh, _) = match **kind {
        Kind::Player => (Sphere::new(0.4).into(), Color::srgb(0.9, 0.3, 0.2)),
        Kind::Box => (Cuboid::from_length(0.7).into(), Color::srgb(0.9, 0.7, 0.2)),
        Kind::Goal => (Torus::new(0.35, 0.45).into(), Color::srgb(0.3, 0.8, 0.4)),
        _ => (
            Cuboid::new(1.0, 0.6, 1.0).into(),
            Color::srgb(0.5, 0.5, 0.6),
        ),
    };
    commands.entity(added.entity).insert((
        Mesh3d(meshes.add(mesh)),
        MeshMaterial3d(materials.add(color)),
        Transform::from_translation(place(position)),
    ));
    Ok(())
}

fn place(position: &Position) -> Vec3 {
    Vec3::new(position.x as f32, 0.0, position.y as f32)
}

fn glide(mut things: Query<(&Position, &mut Transform)>, time: Res<Time>) {
    for (position, mut transform) in &mut things {
        transform
            .translation
            .smooth_nudge(&place(position), 20.0, time.delta_secs());
    }
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    board: SimBoard,
    (mut sim, mut play): (MessageWriter<SimCommand>, MessageWriter<PlayRequest>),
    mut level: ResMut<LevelSelection>,
) {
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::ArrowUp => _ = sim.write(Dir::Up.into()),
            KeyCode::ArrowDown => _ = sim.write(Dir::Down.into()),
            KeyCode::ArrowLeft => _ = sim.write(Dir::Left.into()),
            KeyCode::ArrowRight => _ = sim.write(Dir::Right.into()),
            KeyCode::KeyZ => _ = sim.write(PlayCommand::Undo.into()),
            KeyCode::KeyH => _ = play.write(PlayRequest::Hint),
            KeyCode::Enter if board.is_won() => *level = LevelSelection::Next,
            KeyCode::Enter if *level == LevelSelection::None => *level = LevelSelection::Number(1),
            _ => {}
        }
    }
}

fn read_news(
    mut news: MessageReader<PlayNews>,
    mut play: MessageWriter<PlayRequest>,
    mut window: Single<&mut Window>,
) {
    for item in news.read() {
        match item {
            PlayNews::Opened(number) => window.title = format!("Cubes: level {number}"),
            PlayNews::Won { steps, .. } => {
                window.title = format!("Cubes: won in {steps} steps. Press Enter")
            }
            PlayNews::Hint(Advice::Given(_)) => _ = play.write(PlayRequest::TakeHint),
            PlayNews::Refused(why) | PlayNews::Warning(why) => warn!("{why}"),
            _ => {}
        }
    }
}
