//! The game in a page. The site's script gives it the object `muscleman`, which `web/src/host.d.ts` describes.

use std::{process::ExitCode, sync::mpsc};

use bevy::{prelude::*, ui::UiSystems};
use muscleman_play::{Game, Link, Play};
use muscleman_profile::disk;
use wasm_bindgen::prelude::*;

use crate::{
    Phase, Screen, Start,
    action::Action,
    add_game,
    edit::{Edit, Editor},
    hands::Hands,
    options,
    settings::Settings,
    sharing::Outgoing,
    window,
};

#[wasm_bindgen(js_namespace = muscleman)]
extern "C" {
    fn listen(most_bytes: usize, on_file: JsValue, on_text: JsValue, wake: JsValue);
    fn matches(media_query: &str) -> bool;
    fn fragment() -> String;
    #[wasm_bindgen(js_name = setFragment)]
    fn set_fragment(text: &str);
    fn pick();
    fn share(link: &str);
    fn download(name: &str, text: &str);
    fn ask(question: &str, text: &str) -> Option<String>;
    #[wasm_bindgen(js_name = showWords)]
    fn show_words(words: Vec<String>, boxes: &[f32]);
}

pub fn run(game: &Game) -> ExitCode {
    if muscleman_play::serve_search(game) {
        return ExitCode::SUCCESS;
    }
    let play = Play::new(&options(game), game.profile()).expect("the campaign needs no file");
    let (sender, arrivals) = mpsc::channel();
    if let Some(link) = Link::find(&fragment()) {
        _ = sender.send(Action::Open(Some(link.to_string().into())));
    }
    let (waker, folder) = (play.waker.clone(), disk::levels_folder(game.name()));
    let deliver = move |action: Option<Action>| {
        action.map(|it| sender.send(it));
        waker.wake();
    };
    let (of_file, of_text) = (deliver.clone(), deliver.clone());
    let on_file = move |name: String, bytes: Vec<u8>| {
        of_file(Some(Action::Open(Some(disk::lend(&folder, &name, &bytes)))))
    };
    listen(
        muscleman_level::Collection::MAX_FILE_BYTES + 1,
        Closure::<dyn Fn(String, Vec<u8>)>::new(on_file).into_js_value(),
        Closure::<dyn Fn(String)>::new(move |text| of_text(Some(Action::Paste(text))))
            .into_js_value(),
        Closure::<dyn Fn()>::new(move || deliver(None)).into_js_value(),
    );

    let canvas = Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let mut app = App::new();
    let start = Start {
        play,
        screen: Screen::Title,
        workshop: None,
    };
    add_game(app.add_plugins(window::plugins(game, canvas)), start);
    let mut settings = app.world_mut().resource_mut::<Settings>();
    settings.prefers_calm = matches("(prefers-reduced-motion: reduce)");
    if matches("(pointer: coarse)") {
        settings.hands = Hands::Touch;
    }
    app.add_plugins(window::plugin)
        .insert_non_send(arrivals)
        .add_systems(Update, (receive, ask_by_dialog).in_set(Phase::Input))
        .add_systems(Update, (send, name_level).in_set(Phase::React))
        .add_systems(PostUpdate, mirror_words.after(UiSystems::PostLayout))
        .run();
    ExitCode::SUCCESS
}

fn receive(arrivals: NonSend<mpsc::Receiver<Action>>, mut actions: MessageWriter<Action>) {
    actions.write_batch(arrivals.try_iter());
}

fn send(mut actions: MessageReader<Action>, mut outgoing: MessageReader<Outgoing>) {
    actions
        .read()
        .filter(|it| **it == Action::Edit(Edit::Pick))
        .for_each(|_| pick());
    for message in outgoing.read() {
        match message {
            Outgoing::Link(link) => share(&link.to_string()),
            Outgoing::File { name, text } => download(name, text),
        }
    }
}

/// The address names the link that is open, and no other, so that a reload comes back to it.
fn name_level(play: Res<Play>, mut reloads: Local<u64>) {
    if std::mem::replace(&mut *reloads, play.reloads) != play.reloads {
        set_fragment(&play.link().map(|it| it.to_string()).unwrap_or_default());
    }
}

/// A canvas brings up no keyboard on a phone.
fn ask_by_dialog(
    editor: Option<ResMut<Editor>>,
    settings: Res<Settings>,
    mut actions: MessageWriter<Action>,
) {
    if let Some(mut editor) = editor.filter(|_| settings.hands == Hands::Touch) {
        actions.write_batch(editor.fill_in(ask));
    }
}

/// Lays the words of the screen over the canvas, unseen, for screen readers.
fn mirror_words(
    texts: Query<(&Text, &ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window>,
    mut last: Local<Vec<(Rect, String)>>,
) {
    let place = |node: &ComputedNode, at: &UiGlobalTransform| {
        Rect::from_center_size(
            at.translation / window.scale_factor(),
            node.size() / window.scale_factor(),
        )
    };
    let mut all: Vec<_> = texts
        .iter()
        .map(|(text, node, at)| (place(node, at), text.0.clone()))
        .collect();
    all.retain(|it| !it.0.is_empty());
    all.sort_by_key(|it| (it.0.min.y as i32, it.0.min.x as i32));
    if all != *last {
        let boxes: Vec<_> = all
            .iter()
            .flat_map(|(it, _)| [it.min.x, it.min.y, it.width(), it.height()])
            .collect();
        show_words(all.iter().map(|it| it.1.clone()).collect(), &boxes);
        *last = all;
    }
}
