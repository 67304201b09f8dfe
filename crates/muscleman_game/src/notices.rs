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
        .spawn((View::<Vec<String>>::new(), node, ui::Stacked));
    app.init_resource::<Notices>()
        .add_systems(Update, dismiss.in_set(Phase::Input))
        .add_systems(Update, show.in_set(Phase::Show));
}

#[derive(Resource, Default)]
pub struct Notices {
    /// What is wrong with the settings or the saved progress. It stays until the next key.
    shown: Vec<String>,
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

    /// Shows the answer to what was just asked for.
    pub fn show(&mut self, notice: String) {
        self.shown.push(notice);
    }
}

fn dismiss(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut notices: ResMut<Notices>,
) {
    if keys.get_just_pressed().len() + mouse.get_just_pressed().len() > 0 {
        notices.shown.clear();
    }
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Vec<String>>)>,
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
    let messages = broken.chain(&notices.shown).cloned().collect();
    view.show(commands.entity(entity), messages, |parent, messages| {
        for message in messages {
            parent.spawn((
                Node {
                    padding: UiRect::all(px(5)),
                    border: UiRect::bottom(px(1)),
                    ..default()
                },
                BackgroundColor(palette::ALERT),
                BorderColor::all(palette::BAD),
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
