//! The editor's screen, and the bar above its board.

use bevy::prelude::*;
use muscleman_level::printable;
use muscleman_play::Language;

use crate::{
    action::{Edit, Page},
    edit::{
        Editor,
        bindings::{self, Binding},
        is_open, panel, status, toolbox,
    },
    frame::{Phase, Screen},
    settings::{Control, InputDevice, Settings},
    ui::{self, Shape, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Edit), spawn).add_systems(
        Update,
        (show_name, show_buttons)
            .in_set(Phase::Show)
            .run_if(is_open()),
    );
}

#[derive(PartialEq)]
struct DraftName(String);

#[derive(PartialEq)]
struct IsDrawing(bool);

/// The two groups of buttons.
#[derive(Component)]
enum Group {
    File,
    Leave,
}

fn spawn(mut commands: Commands, shape: Res<Shape>, settings: Res<Settings>) {
    let is_upright = *shape == Shape::Upright;
    let middle = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_height: px(0),
        flex_direction: if is_upright {
            FlexDirection::Column
        } else {
            FlexDirection::Row
        },
        ..default()
    };
    let name = || {
        (
            View::<DraftName>::new(),
            Node {
                flex_grow: 1.0,
                flex_basis: px(if is_upright { 13 } else { 0 }),
                align_self: AlignSelf::Stretch,
                min_width: px(40),
                min_height: px(13),
                ..ui::row(0)
            },
        )
    };
    let top = Node {
        margin: UiRect::bottom(px(1)),
        ..ui::column(1)
    };
    commands
        .spawn((DespawnOnExit(Screen::Edit), ui::page()))
        .with_children(|parent| {
            parent.spawn(ui::bar(top)).with_children(|parent| {
                parent
                    .spawn(Node {
                        align_items: AlignItems::Start,
                        ..ui::row(6)
                    })
                    .with_children(|parent| {
                        let files = Node {
                            flex_grow: if is_upright { 1.0 } else { 0.0 },
                            ..ui::row(1)
                        };
                        parent.spawn((Group::File, View::<IsDrawing>::new(), ui::strip(files)));
                        if !is_upright {
                            parent.spawn(name());
                        }
                        parent.spawn((
                            Group::Leave,
                            View::<IsDrawing>::new(),
                            Node {
                                flex_shrink: 0.0,
                                ..ui::row(1)
                            },
                        ));
                    });
                if is_upright {
                    parent.spawn(name());
                }
            });
            parent.spawn(middle).with_children(|parent| {
                if is_upright {
                    parent.spawn(ui::board_slot());
                }
                toolbox::spawn(parent, *shape, settings.input_device == InputDevice::Touch);
                if !is_upright {
                    parent.spawn(ui::board_slot());
                }
                parent.spawn(panel::node(*shape));
            });
            parent.spawn(status::node(*shape));
        });
}

fn show_name(
    mut commands: Commands,
    node: Single<(Entity, &mut View<DraftName>)>,
    editor: Res<Editor>,
) {
    let ((entity, mut view), session) = (node.into_inner(), &editor.session);
    let mut parts = vec![session.draft().field("title"), session.source().name()];
    parts.extend(session.is_modified().then(|| "unsaved".into()));
    parts.retain(|part| !part.is_empty());
    // A narrow window cuts the end off.
    let star = if session.is_modified() { "* " } else { "" };
    view.show(
        commands.entity(entity),
        DraftName(star.to_owned() + &parts.join(" · ")),
        |parent, DraftName(name)| {
            parent.spawn(ui::clipped(ui::label(
                printable(name).into_owned(),
                palette::HIGHLIGHT,
            )));
        },
    );
}

fn show_buttons(
    mut commands: Commands,
    mut groups: Query<(Entity, &Group, &mut View<IsDrawing>)>,
    (editor, settings, shape): (Res<Editor>, Res<Settings>, Res<Shape>),
) {
    let is_drawing = editor.is_drawing();
    for (entity, group, mut view) in &mut groups {
        view.show(
            commands.entity(entity),
            IsDrawing(is_drawing),
            |parent, _| match group {
                Group::File => {
                    let mut files = bindings::FILE;
                    if *shape == Shape::Upright {
                        // Undo and redo come first where not all are in view.
                        files.rotate_right(2);
                    }
                    for Binding { edit, label, .. } in files {
                        // A test play has an undo of its own.
                        if is_drawing || !matches!(edit, Edit::Undo | Edit::Redo) {
                            parent.spawn(ui::button(label, edit.into()));
                        }
                    }
                }
                Group::Leave => {
                    if settings.input_device == InputDevice::Keys {
                        parent.spawn(ui::key_button("F1", "Keys", Edit::Show(Page::Keys).into()));
                    }
                    let does = if is_drawing { "Play" } else { "Edit" };
                    parent.spawn(ui::key_button(
                        settings.key(Control::Edit),
                        does,
                        Edit::Try.into(),
                    ));
                    parent.spawn(ui::back_button(&settings, Language::english()));
                }
            },
        );
    }
}
