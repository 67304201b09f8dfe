//! Opens the window on what the command line asks for, or says in one line why it can't.

use std::{panic, path::PathBuf, process};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    window::WindowResizeConstraints,
};

use muscleman_campaign::campaign;
use muscleman_level::{Collection, LevelError, printable};

use crate::{
    Screen,
    designer::{self, Stamps, Watcher},
    idle::Waker,
    play,
    progress::Progress,
    shelf::Shelf,
    trouble::Trouble,
};

/// What the game opens on.
pub struct Start {
    collection: Result<Collection, LevelError>,
    number: Option<usize>,
    /// The designer's path, as it was just before it was read.
    watched: Option<(PathBuf, Stamps)>,
}

impl Start {
    /// A broken file is no error: the window shows what is wrong until it is mended.
    pub fn new(path: Option<PathBuf>, number: Option<usize>) -> Result<Self, String> {
        let built_in = |number| Self {
            collection: Ok(campaign().clone()),
            number,
            watched: None,
        };
        let start = match path {
            None => built_in(number),
            Some(path) if path.exists() => {
                let stamps = Stamps::of(&path);
                Self {
                    collection: Collection::open(&path),
                    number,
                    watched: Some((path, stamps)),
                }
            }
            Some(path) => {
                let name = path.to_string_lossy();
                let missing = || {
                    format!(
                        "{}: there is no such file, folder or built-in level",
                        printable(&name)
                    )
                };
                built_in(number.or(Some(campaign().find(&name).ok_or_else(missing)?.number())))
            }
        };
        match (&start.collection, start.number) {
            (Ok(collection), Some(number)) if number > collection.count() => {
                let (title, count) = (printable(collection.title()), collection.count());
                Err(format!("there is no level {number}: {title} has {count}"))
            }
            _ => Ok(start),
        }
    }

    pub fn begin(self, app: &mut App) {
        let is_campaign = self.watched.is_none();
        let plays = !is_campaign || self.number.is_some();
        app.insert_state(if plays { Screen::Play } else { Screen::Title });
        if let Some((path, stamps)) = self.watched {
            let waker = app.world().resource::<Waker>().clone();
            app.insert_resource(Watcher::new(path, stamps, waker))
                .add_plugins(designer::plugin);
        }
        match self.collection {
            Ok(collection) => {
                let resume = || app.world().resource::<Progress>().resume(&collection);
                let number = self.number.unwrap_or_else(resume);
                app.insert_resource(Shelf::new(collection, number, is_campaign));
                if plays {
                    app.add_systems(Startup, (move || number).pipe(play::open));
                }
            }
            Err(error) => app.world_mut().resource_mut::<Trouble>().level = Some(error.to_string()),
        }
    }
}

/// What Bevy and winit say when they panic for want of something, and what is wanting.
const WANTS: [(&str, &str); 5] = [
    ("Failed to build event loop", "there is no display"),
    ("libxkbcommon", "the library libxkbcommon-x11 is missing"),
    ("Unable to find a GPU", "there is no graphics adapter"),
    (
        "Failed to create wgpu surface",
        "there is no graphics adapter",
    ),
    ("RequestDeviceError", "the graphics adapter can't be used"),
];

pub fn windowed_app() -> App {
    explain_missing_hardware();
    let window = Window {
        title: "Muscleman".into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 400.0,
            min_height: 280.0,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "wgpu_hal=off".into(),
            ..default()
        })
        // It would show each key press a frame late, to no gain on so small a scene.
        .disable::<PipelinedRenderingPlugin>()
        // It would wait for a frame, which a sleeping game never runs.
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    app
}

/// Bevy reports a missing display or adapter only by panicking.
fn explain_missing_hardware() {
    let usual_report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let Some((_, want)) = WANTS.iter().find(|(words, _)| message.contains(words)) else {
            return usual_report(panic);
        };
        eprintln!(
            "muscleman-game: can't open a window, as {want}; run `muscleman` to play in the terminal"
        );
        process::exit(2);
    }));
}
