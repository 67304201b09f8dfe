//! Between the play layer and the app: actions become its calls, and it hears what the sim did.

use bevy::{
    ecs::message::MessageCursor, input::keyboard::KeyboardFocusLost, prelude::*,
    window::ExitSystems,
};
use muscleman_play::Play;
use muscleman_presenter::{Keyboard, Playback};
use muscleman_sim::prelude::*;

use crate::{Phase, Screen, action::Action, input::Press, notices::Notices};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, act.in_set(Phase::Act))
        .add_systems(Update, (tick, report).chain().in_set(Phase::React))
        .add_systems(OnEnter(Screen::Title), close)
        .add_systems(OnEnter(Screen::Levels), close)
        .add_systems(OnEnter(Screen::Ending), close)
        .add_systems(OnEnter(Screen::Edit), close)
        .add_systems(OnEnter(Screen::Library), close)
        .add_systems(OnEnter(Screen::Play), reopen)
        .add_systems(Update, keep.run_if(may_be_leaving).in_set(Phase::React))
        .add_systems(
            Last,
            finish.after(ExitSystems).run_if(on_message::<AppExit>),
        );
}

/// Makes a call of the play layer, and sends the sim the commands that it gives.
fn call<C: IntoIterator<Item = PlayCommand>>(
    world: &mut World,
    call: impl FnOnce(&mut Play, &mut World) -> C,
) {
    world.resource_scope(|world, mut play: Mut<Play>| {
        let loads = play.loads;
        let commands = call(&mut play, world);
        world.write_message_batch(commands.into_iter().map(SimCommand::from));
        if play.loads != loads {
            // A key that is still held was meant for the last game.
            world.resource_mut::<Keyboard>().set_enabled(false);
            play.waker.wake();
        }
    });
}

/// Plays the level with that number. If it is broken, that is shown and the board stays as it is.
fn open(play: &mut Play, number: usize, world: &mut World) {
    if play.open(number, world).is_ok() {
        NextState::set_if_neq(&mut world.resource_mut(), Screen::Play);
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

fn tick(world: &mut World, mut cursor: Local<MessageCursor<SimBatch>>) {
    call(world, |play, world| {
        (cursor.read(world.resource())).for_each(|message| play.note(&message.batch, world));
        let is_animating = world.resource::<Playback>().is_busy();
        play.tick(world, is_animating)
    });
}

fn report(
    mut play: ResMut<Play>,
    mut failures: MessageReader<SimFailed>,
    mut notices: ResMut<Notices>,
) {
    let failures = failures.read().map(|SimFailed(error)| error.to_string());
    failures
        .chain(play.take_warnings())
        .for_each(|it| notices.add(it));
}

fn close(world: &mut World) {
    world.resource_scope(|world, mut play: Mut<Play>| play.close(world));
}

/// If the level is broken, the screen shows that.
fn reopen(world: &mut World) {
    if world.resource::<Play>().session.is_none() {
        call(world, |play, world| {
            play.open(play.current, world).ok().and(None)
        });
    }
}

/// Cmd+Q and the closing of a tab end the game without an `AppExit`.
fn may_be_leaving(
    mut presses: MessageReader<Press>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
) -> bool {
    use KeyCode::*;
    let keys = presses.read().filter_map(|press| press.key.as_ref());
    let commands =
        keys.filter(|key| matches!(key.key, ControlLeft | ControlRight | SuperLeft | SuperRight));
    commands.count() + focus_lost.read().count() > 0
}

fn keep(world: &mut World) {
    world.resource_scope(|world, mut play: Mut<Play>| play.keep(world));
}

fn finish(world: &mut World) {
    let farewell = world.resource_scope(|world, mut play: Mut<Play>| play.finish(world));
    let mut notices = world.resource_mut::<Notices>();
    (farewell.warnings.into_iter().chain(farewell.error)).for_each(|it| notices.add(it));
}
