//! Connects the app to the play layer: actions become its calls, and its news becomes screens and
//! notices.

use bevy::{ecs::message::MessageCursor, input::keyboard::KeyboardFocusLost, prelude::*};
use muscleman_play::{Play, PlayError, PlayNews, PlaySystems};
use muscleman_presenter::{Keyboard, Playback};
use muscleman_sim::prelude::*;

use crate::{
    action::Action,
    frame::{Phase, Screen},
    notices::Notices,
    press::{COMMAND_KEYS, Press},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<NoticedLoads>()
        .add_systems(Update, act.in_set(Phase::Act))
        .configure_sets(Update, PlaySystems.in_set(Phase::React))
        .add_systems(
            Update,
            (
                report_animation.before(PlaySystems),
                (notice_load, report).after(PlaySystems),
            )
                .in_set(Phase::React),
        )
        .add_systems(OnEnter(Screen::Title), close)
        .add_systems(OnEnter(Screen::Levels), close)
        .add_systems(OnEnter(Screen::Ending), close)
        .add_systems(OnEnter(Screen::Edit), close)
        .add_systems(OnEnter(Screen::Library), close)
        .add_systems(OnEnter(Screen::Play), reopen)
        .add_systems(
            Update,
            autosave
                .run_if(may_be_leaving)
                .after(PlaySystems)
                .in_set(Phase::React),
        );
}

/// Makes a call of the play layer, and sends the sim the commands that it gives.
fn call<C: IntoIterator<Item = PlayCommand>>(
    world: &mut World,
    call: impl FnOnce(&mut Play, &mut World) -> C,
) {
    world.resource_scope(|world, mut play: Mut<Play>| {
        let commands = call(&mut play, world);
        world.write_message_batch(commands.into_iter().map(SimCommand::from));
    });
    _ = world.run_system_cached(notice_load);
}

/// Lets go of all keys when a level has been loaded, since they were meant for the last one.
fn notice_load(play: Res<Play>, mut keyboard: ResMut<Keyboard>, mut loads: ResMut<NoticedLoads>) {
    if std::mem::replace(&mut loads.0, play.loads) != play.loads {
        keyboard.set_enabled(false);
        play.waker.wake();
    }
}

#[derive(Resource, Default)]
struct NoticedLoads(u64);

/// Plays the level with that number. If it is broken, that is shown and the board stays as it is.
fn open(play: &mut Play, number: usize, world: &mut World) {
    match play.open(number, world) {
        Ok(()) => NextState::set_if_neq(&mut world.resource_mut(), Screen::Play),
        Err(locked @ PlayError::Locked(_)) => world
            .resource_mut::<Notices>()
            .show_info(play.explain(&locked)),
        Err(_) => {}
    }
}

fn act(world: &mut World, mut cursor: Local<MessageCursor<Action>>) {
    let actions: Vec<_> = cursor.read(world.resource()).cloned().collect();
    let is_here = *world.resource::<State<Screen>>() == Screen::Play;
    for action in actions {
        call(world, |play, world| {
            let replay = play.replay().filter(|_| is_here);
            match (action, replay) {
                (Action::Play(number), _) => open(play, number, world),
                (Action::Skip(by), _) => open(play, play.current.saturating_add_signed(by), world),
                (Action::Pause, Some(replay)) => return Vec::from_iter(replay.toggle()),
                (Action::Scrub { forward }, Some(replay)) => {
                    return Vec::from_iter(replay.scrub(forward));
                }
                (Action::Back, Some(_)) => play.show_solution(false, world),
                (_, Some(_)) => {}
                _ if !is_here => {}
                (Action::Sim(command), _) => return vec![command],
                (Action::Back, _) => world.resource_mut::<NextState<_>>().set(Screen::Levels),
                (Action::Solution, _) => play.show_solution(true, world),
                // Asking again takes the advice.
                (Action::Hint, _) => {
                    play.ask_hint(world);
                    return play.advised();
                }
                _ => {}
            }
            Vec::new()
        });
    }
}

fn report_animation(mut play: ResMut<Play>, playback: Res<Playback>, screen: Res<State<Screen>>) {
    if *screen != Screen::Away {
        play.is_animating = playback.is_busy();
    }
}

fn report(
    mut news: MessageReader<PlayNews>,
    mut failures: MessageReader<SimFailed>,
    mut notices: ResMut<Notices>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
) {
    failures
        .read()
        .for_each(|SimFailed(error)| notices.warn_once(error.to_string()));
    for item in news.read() {
        match item {
            _ if *screen == Screen::Away => {}
            PlayNews::Opened(_) => NextState::set_if_neq(&mut next, Screen::Play),
            PlayNews::Refused(why) => notices.show_error(why),
            PlayNews::Warning(warning) => notices.warn_once(warning.clone()),
            _ => {}
        }
    }
}

fn close(world: &mut World) {
    world.resource_scope(|world, mut play: Mut<Play>| play.close(world));
}

/// Opens the current level, unless one is in play. If it is broken, the screen shows that.
fn reopen(world: &mut World) {
    if world.resource::<Play>().session.is_none() {
        call(world, |play, world| {
            play.open(play.current, world).ok().and(None)
        });
    }
}

/// Whether the program may be about to end. Cmd+Q and the closing of a tab end it without an
/// `AppExit`.
fn may_be_leaving(
    mut presses: MessageReader<Press>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
) -> bool {
    let keys = presses.read().filter_map(|press| press.key.as_ref());
    let commands = keys.filter(|key| COMMAND_KEYS.contains(&key.key));
    commands.count() + focus_lost.read().count() > 0
}

fn autosave(world: &mut World) {
    world.resource_scope(|world, mut play: Mut<Play>| play.autosave_now(world));
}
