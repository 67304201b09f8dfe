//! The game in a page. The site's script gives it the object `muscleman`, which `web/src/host.d.ts` describes.

mod events;
mod text_overlay;

use bevy::prelude::*;
use muscleman_play::Play;
use muscleman_sim::{Board, SimBoard};
use wasm_bindgen::prelude::*;

use crate::{
    action::{Action, Outgoing, PromptKind},
    board::is_playing,
    frame::{Phase, Screen},
    prompt::{MOST_CHARS, Typing},
    screen_history::ScreenHistory,
    settings::{InputDevice, Settings},
};

#[wasm_bindgen(js_namespace = muscleman)]
extern "C" {
    fn matches(media_query: &str) -> bool;
    #[wasm_bindgen(js_name = setPlace)]
    fn set_place(depth: usize, fragment: &str);
    #[wasm_bindgen(js_name = useTab)]
    fn use_tab(has_use: bool);
    #[wasm_bindgen(js_name = isSoundBlocked)]
    fn is_sound_blocked() -> bool;
    fn persist();
    fn pick();
    fn share(link: &str);
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = openField)]
    fn open_field(question: &str, text: &str, mistake: &str, most_chars: usize);
    #[wasm_bindgen(js_name = closeField)]
    fn close_field();
    #[wasm_bindgen(js_name = setWords)]
    fn set_words(language: &str, title: &str, ids: Vec<String>, words: Vec<String>);
    fn stop();
}

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<Settings>();
    settings.prefers_reduced_motion = matches("(prefers-reduced-motion: reduce)");
    if matches("(pointer: coarse)") {
        settings.input_device = InputDevice::Touch;
    }
    app.add_plugins((events::plugin, text_overlay::plugin))
        .add_systems(First, |mut settings: ResMut<Settings>| {
            settings.is_sound_blocked = is_sound_blocked()
        })
        .add_systems(
            Update,
            (
                send,
                tell_words,
                tell_place,
                show_field,
                is_playing.pipe(claim_tab),
            )
                .in_set(Phase::React),
        )
        // Lasting storage is asked for only once there is something to keep, since Firefox asks the
        // user.
        .add_systems(OnEnter(Screen::Edit), || persist())
        .add_systems(OnExit(Screen::Play), |play: Res<Play>| {
            if play.solved(play.library.collection.entries().take(100)) > 0 {
                persist();
            }
        })
        // Bevy exits when the renderer fails.
        .add_systems(Last, (|| stop()).run_if(on_message::<AppExit>));
}

fn send(mut actions: MessageReader<Action>, mut outgoing: MessageReader<Outgoing>) {
    if actions.read().any(|action| *action == Action::Pick) {
        pick();
    }
    for message in outgoing.read() {
        match message {
            Outgoing::Link(link) => share(&link.to_string()),
            Outgoing::File { name, bytes } => download(name, bytes),
        }
    }
}

/// Gives the page the translations of its own buttons and messages.
fn tell_words(play: Res<Play>, mut told: Local<String>) {
    const IDS: [&str; 9] = [
        "field-ok",
        "field-cancel",
        "page-board",
        "page-link",
        "page-copy",
        "page-close",
        "page-copied",
        "page-copy-yourself",
        "page-stopped",
    ];
    let tag = play.language.tag();
    if *told != tag {
        set_words(
            &tag,
            &play.about().title,
            IDS.map(String::from).into(),
            IDS.map(|id| play.language.say(id)).into(),
        );
        *told = tag;
    }
}

/// The browser's history has an entry for each screen in the [`ScreenHistory`], and its address names the link
/// that is open, so that a reload comes back to it.
fn tell_place(play: Res<Play>, history: Res<ScreenHistory>, mut told: Local<(usize, u64)>) {
    let place = (history.depth(), play.reloads);
    if std::mem::replace(&mut *told, place) != place {
        set_place(
            history.depth(),
            &play.link().map(|link| link.to_string()).unwrap_or_default(),
        );
    }
}

/// Shows the prompt as a text field of the page, since a canvas has no input method and brings up
/// no keyboard on a phone.
fn show_field(typing: Res<Typing>, mut shown: Local<Option<(PromptKind, String)>>) {
    let wanted = typing
        .0
        .as_ref()
        .map(|prompt| (prompt.kind.clone(), prompt.mistake.clone()));
    if wanted != *shown {
        match &typing.0 {
            Some(prompt) => open_field(&prompt.question, &prompt.text, &prompt.mistake, MOST_CHARS),
            None => close_field(),
        }
        *shown = wanted;
    }
}

/// Claims the Tab key where the game has a use for it. Elsewhere Tab leaves the canvas.
fn claim_tab(In(is_playing): In<bool>, board: SimBoard, screen: Res<State<Screen>>) {
    use_tab(if is_playing {
        board.seats().len() > 1
    } else {
        *screen == Screen::Edit
    });
}
