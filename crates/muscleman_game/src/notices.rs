//! Errors, shown in the window above whatever screen is up.

use std::collections::HashSet;

use bevy::prelude::*;
use muscleman_play::Play;

use crate::{
    Phase, Screen,
    ui::{self, View, palette},
};

pub fn plugin(app: &mut App) {
    let node = Node {
        max_height: percent(45),
        flex_shrink: 0.0,
        overflow: Overflow::clip(),
        ..ui::column(0)
    };
    app.world_mut()
        .spawn((View::<Vec<Notice>>::new(), node, ui::Stacked));
    app.init_resource::<Notices>()
        .add_systems(Update, dismiss.in_set(Phase::Keys))
        .add_systems(Update, show.in_set(Phase::Show));
}

/// Its words, and whether it is of a fault.
type Notice = (String, bool);

#[derive(Resource, Default)]
pub struct Notices {
    /// What is wrong with the settings or the saved progress. It stays until the next key.
    shown: Vec<Notice>,
    told: HashSet<String>,
}

impl Notices {
    /// Shows a notice, and prints it to be read at leisure, unless that has been done before.
    pub fn add(&mut self, notice: String) {
        if self.told.insert(notice.clone()) {
            eprintln!("muscleman-game: warning: {notice}");
            self.show(notice);
        }
    }

    /// Shows why what was just asked for has failed.
    pub fn show(&mut self, notice: String) {
        self.shown.push((notice, true));
    }

    /// Shows that it has been done.
    #[cfg(not(target_family = "wasm"))]
    pub fn tell(&mut self, notice: String) {
        self.shown.push((notice, false));
    }
}

fn dismiss(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
    mut notices: ResMut<Notices>,
) {
    if keys.get_just_pressed().len() + mouse.get_just_pressed().len() > 0
        || touches.any_just_released()
    {
        notices.shown.clear();
    }
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Vec<Notice>>)>,
    notices: Res<Notices>,
    play: Res<Play>,
    scale: Res<UiScale>,
    screen: Res<State<Screen>>,
) {
    let (entity, mut view) = node.into_inner();
    if scale.is_changed() {
        *view = View::new();
    }
    // The editor says for itself what is wrong with its draft.
    let broken = play.broken.iter().filter(|_| *screen != Screen::Edit);
    let messages = broken
        .map(|it| (it.clone(), true))
        .chain(notices.shown.clone())
        .collect();
    view.show(commands.entity(entity), messages, |parent, messages| {
        for (message, is_fault) in messages {
            parent.spawn((
                Node {
                    padding: UiRect::all(px(5)),
                    border: UiRect::bottom(px(1)),
                    ..default()
                },
                BackgroundColor(if *is_fault {
                    palette::ALERT
                } else {
                    palette::RAISED
                }),
                BorderColor::all(if *is_fault {
                    palette::BAD
                } else {
                    palette::GOOD
                }),
                // Bevy's own font is monospaced, which keeps an error's caret under its cause.
                children![(
                    Text::new(message),
                    TextFont::from_font_size((12.0 / scale.0).max(7.5)),
                    TextLayout::linebreak(LineBreak::WordOrCharacter),
                )],
            ));
        }
    });
}
