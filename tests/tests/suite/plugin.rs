//! The plugin as a guest in somebody's app.

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};
use muscleman_core::Command;
use muscleman_sim::prelude::*;

use crate::support::*;

#[derive(Component, Debug, PartialEq)]
struct Sprite(&'static str);

/// An app with nothing but the plugin, and `drawing` loaded.
fn app(drawing: &str) -> App {
    let mut app = App::new();
    app.add_plugins(MusclemanPlugin::default());
    send(&mut app, [SimCommand::load_scene(scene(drawing))]);
    app
}

/// Writes `commands`, runs a frame, and gives the answers.
fn send(app: &mut App, commands: impl IntoIterator<Item = SimCommand>) -> Vec<SimBatch> {
    app.world_mut().write_message_batch(commands);
    app.update();
    app.world_mut()
        .resource_mut::<Messages<SimBatch>>()
        .drain()
        .collect()
}

fn play(app: &mut App, moves: &str) -> Vec<SimBatch> {
    send(
        app,
        moves.parse::<Moves>().unwrap().iter().map(SimCommand::from),
    )
}

fn board(app: &App) -> String {
    app.world()
        .sim_picture()
        .to_string()
        .trim_end()
        .replace(' ', "-")
}

fn entity(app: &App, id: u32) -> Entity {
    app.world().sim_board().unwrap().entity(Id(id)).unwrap()
}

#[test]
fn queued_commands_are_each_played_once_in_order_and_as_headless() {
    let mut app = app("@$--\n----");
    let batches = play(&mut app, "r g e w z r");
    let headless = scene("@$--\n----")
        .build()
        .unwrap()
        .run("r g e w z r")
        .unwrap();
    assert_eq!(
        batches
            .into_iter()
            .map(|message| message.batch)
            .collect::<Vec<_>>(),
        headless
    );
    assert!(play(&mut app, "").is_empty());
}

#[test]
fn a_load_comes_with_its_picture() {
    let mut app = app("@");
    let level = Level::from_ron(r#"Level(map: ["@KL"])"#).unwrap();
    let answers = send(&mut app, [SimCommand::load(level), Dir::Right.into()]);
    assert_eq!(answers[0].picture.as_ref().unwrap().to_string(), "@\n");
    assert!(answers[1].picture.is_none());
    assert_eq!(board(&app), "-@");
    assert_eq!(answers[0].batch.origin(), Origin::Load);
    assert_eq!(
        send(&mut app, [SimCommand::Unload])[0].batch.origin(),
        Origin::Unload
    );
}

#[test]
fn the_host_picks_the_schedule_and_no_command_is_lost_while_it_does_not_run() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Rarely;

    let mut app = App::new();
    app.add_plugins(MusclemanPlugin::in_schedule(Rarely));
    send(&mut app, [SimCommand::load_scene(scene("@------"))]);
    for _ in 0..5 {
        assert!(play(&mut app, "r").is_empty());
    }
    app.world_mut().run_schedule(Rarely);
    assert_eq!(board(&app), "-----@");
}

#[test]
fn a_pause_holds_commands_back_and_a_load_drops_those_for_the_old_level() {
    let mut app = app("@---");
    app.insert_resource(SimPaused(true));
    assert!(play(&mut app, "rr").is_empty());
    app.insert_resource(SimPaused(false));
    assert_eq!((play(&mut app, "").len(), board(&app)), (2, "--@".into()));

    app.insert_resource(SimPaused(true));
    let load = SimCommand::load_scene(scene("-@--"));
    assert_eq!(
        send(&mut app, [Dir::Left.into(), load, Dir::Right.into()]).len(),
        1
    );
    app.insert_resource(SimPaused(false));
    assert_eq!((play(&mut app, "").len(), board(&app)), (1, "--@".into()));
}

#[test]
fn a_refused_command_is_answered_and_the_next_one_runs() {
    let mut app = app("@-");
    assert_eq!(
        send(&mut app, [Input::Custom('t').into(), Dir::Right.into()]).len(),
        1
    );
    let mut failures = app.world_mut().resource_mut::<Messages<SimFailed>>();
    let failures: Vec<_> = failures.drain().collect();
    assert!(matches!(
        failures[..],
        [SimFailed(SimError::UnknownAction('t'))]
    ));
    assert_eq!(board(&app), "-@");
}

#[test]
fn the_hosts_components_and_children_survive_removal_and_undo() {
    let mut app = app("@K-L");
    let key = entity(&app, 2);
    app.world_mut()
        .entity_mut(key)
        .insert(Sprite("key"))
        .with_child(Sprite("glint"));
    let on_board = |app: &mut App| {
        let mut query = app.world_mut().query::<(&SimId, &Sprite, &Children)>();
        query
            .iter(app.world())
            .map(|(id, sprite, _)| (**id, sprite.0))
            .collect::<Vec<_>>()
    };

    play(&mut app, "r");
    assert_eq!(on_board(&mut app), []);
    play(&mut app, "z");
    assert_eq!(
        (entity(&app, 2), on_board(&mut app)),
        (key, vec![(Id(2), "key")])
    );
}

#[test]
fn observers_are_told_when_things_appear_and_go_undo_included() {
    #[derive(Resource, Default)]
    struct Log(Vec<String>);

    fn watch<E: EntityEvent>(app: &mut App, sign: char) {
        app.add_observer(
            move |event: On<E, Position>, kinds: Query<&OfKind>, mut log: ResMut<Log>| {
                log.0.push(format!(
                    "{sign}{}",
                    **kinds.get(event.event_target()).unwrap()
                ));
            },
        );
    }
    let mut app = App::new();
    app.add_plugins(MusclemanPlugin::default())
        .init_resource::<Log>();
    watch::<Add>(&mut app, '+');
    watch::<Remove>(&mut app, '-');
    let mut told = |commands: Vec<SimCommand>| {
        send(&mut app, commands);
        std::mem::take(&mut app.world_mut().resource_mut::<Log>().0).join(" ")
    };

    let load = SimCommand::load_scene(scene("b@\n-T"));
    assert_eq!(told(vec![load]), "+Box +Player +Hammer");
    assert_eq!(told(vec![Input::Grab.into()]), "");
    assert_eq!(told(vec![Input::Swing(Turn::Right).into()]), "-Box +Key");
    assert_eq!(told(vec![Command::Undo.into()]), "-Key +Box");
    assert_eq!(told(vec![Command::Redo.into()]), "-Box +Key");
    assert_eq!(told(vec![SimCommand::Unload]), "-Player -Hammer -Key");
}

#[test]
fn change_detection_sees_only_what_moved() {
    #[derive(Resource, Default)]
    struct Moved(Vec<Id>);

    let mut app = app("@$-$");
    let note = |moved: Query<&SimId, Changed<Position>>, mut list: ResMut<Moved>| {
        list.0 = moved.iter().map(|id| **id).collect();
        list.0.sort();
    };
    app.init_resource::<Moved>()
        .add_systems(Update, note.after(SimDriver))
        .update();
    for moves in ["r", "z"] {
        play(&mut app, moves);
        assert_eq!(app.world().resource::<Moved>().0, [Id(1), Id(2)]);
    }
}

#[test]
fn unloading_despawns_the_sims_entities_and_nothing_of_the_hosts() {
    let mut app = app("@K-L");
    let count = |app: &App| app.world().entities().count_spawned();
    let (player, key) = (entity(&app, 1), entity(&app, 2));
    let world = app.world_mut();
    let child = world.spawn((Sprite("hat"), ChildOf(player))).id();
    let orphan = world.spawn((Sprite("glint"), ChildOf(key))).id();
    let scoped = world
        .spawn((Sprite("shadow"), ChildOf(player), LevelScoped))
        .id();
    play(&mut app, "r");

    send(&mut app, [SimCommand::load_scene(scene("@"))]);
    let exists = |entity| app.world().get_entity(entity).is_ok();
    assert_eq!([player, key, scoped].map(exists), [false; 3]);
    assert_eq!([child, orphan].map(exists), [true; 2]);

    let before = count(&app);
    send(
        &mut app,
        [
            SimCommand::load_scene(scene("@$$$")),
            SimCommand::load_scene(scene("@")),
        ],
    );
    assert_eq!(count(&app), before);
}

#[test]
fn an_edit_through_commands_is_reported_as_a_batch_of_its_own() {
    let mut app = app("@--");
    let spawn = |mut commands: Commands| {
        commands.sim_edit(|editor| editor.spawn(Kind::Box, (1, 0)).map(drop));
    };
    app.add_systems(Update, spawn.run_if(run_once).before(SimDriver));
    let origins: Vec<_> = play(&mut app, "r")
        .iter()
        .map(|message| message.batch.origin())
        .collect();
    assert_eq!(
        (origins, board(&app)),
        (vec![Origin::Edit, Origin::Step], "-@$".into())
    );
}

#[test]
fn a_save_moves_between_an_app_and_a_headless_sim() {
    let mut app = app("@");
    let sim = after(scene("@$--"), "rr");
    send(&mut app, [SimCommand::load_save(sim.save().unwrap())]);
    assert_eq!(
        app.world().sim_state_hash().unwrap(),
        sim.state_hash().unwrap()
    );
    assert_eq!(
        app.world().sim_save().unwrap().to_ron(),
        sim.save().unwrap().to_ron()
    );
}

#[test]
fn a_world_without_the_plugin_gives_errors() {
    let mut world = World::new();
    assert!(world.sim_board().is_none());
    assert!(matches!(world.sim_save(), Err(SimError::NotInstalled)));
    assert!(matches!(
        world.sim_edit(|_| Ok(())),
        Err(SimError::NotInstalled)
    ));
}
