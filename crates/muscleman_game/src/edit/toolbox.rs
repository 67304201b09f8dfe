//! The brushes and the tools, beside the board.

use bevy::prelude::*;
use muscleman_core::{Item, Tags};
use muscleman_play::Play;
use muscleman_presenter::Skin;

use crate::{
    action::{Action, Edit, Tool, ToolInput},
    edit::{
        Editor,
        bindings::{self, Binding},
        is_open,
        tools::Brush,
    },
    frame::Phase,
    settings::{InputDevice, Settings},
    ui::{self, Shape, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (show_box, show_brushes, show_tools)
            .in_set(Phase::Show)
            .run_if(is_open()),
    );
}

#[derive(Component)]
struct Toolbox;

/// Spawns the toolbox: two strips below the board on an upright screen, and otherwise a column
/// beside it.
pub fn spawn(parent: &mut ChildSpawnerCommands, shape: Shape, by_touch: bool) {
    let node = Node {
        flex_shrink: 0.0,
        padding: UiRect::all(px(2)),
        ..ui::column(0)
    };
    let mut toolbox = parent.spawn((Toolbox, node, palette::Fill(palette::PANEL)));
    let (brushes, tools) = (View::<Brush>::new(), View::<Tool>::new());
    if shape == Shape::Upright {
        toolbox.insert(children![
            (brushes, ui::strip(ui::row(1))),
            (tools, ui::strip(ui::row(1)))
        ]);
    } else {
        let grid = Node {
            width: px(if by_touch { 104 } else { 84 }),
            row_gap: px(1),
            column_gap: px(1),
            ..ui::buttons()
        };
        toolbox.with_child((
            ui::scrolling(ui::column(3), true),
            children![(brushes, grid.clone()), (tools, grid)],
        ));
    }
}

fn show_box(mut node: Single<&mut Node, With<Toolbox>>, editor: Res<Editor>) {
    let display = if editor.is_drawing() {
        Display::Flex
    } else {
        Display::None
    };
    if node.display != display {
        node.display = display;
    }
}

fn show_brushes(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Brush>)>,
    (editor, play, skin): (Res<Editor>, Res<Play>, Res<Skin>),
) {
    let ((entity, mut view), tools) = (node.into_inner(), &editor.tools);
    view.show(
        commands.entity(entity),
        tools.brush.clone(),
        |parent, current| {
            for (place, brush) in tools.brushes.iter().enumerate() {
                let node = Node {
                    padding: UiRect::all(px(2)),
                    flex_shrink: 0.0,
                    justify_content: JustifyContent::Center,
                    ..default()
                };
                let picture =
                    ui::picture(&skin, ui::sample(&play.library.game, brush.item()), 16.0);
                let button = parent.spawn((
                    Button,
                    Action::from(ToolInput::Brush(place)),
                    node,
                    children![picture],
                ));
                ui::choose(button, brush == current);
            }
        },
    );
}

fn show_tools(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Tool>)>,
    (editor, shape, settings): (Res<Editor>, Res<Shape>, Res<Settings>),
) {
    let (entity, mut view) = node.into_inner();
    view.show(
        commands.entity(entity),
        editor.tools.tool,
        |parent, &tool| {
            let items = || editor.tools.brushes.iter().filter_map(Brush::item);
            let tags = |item| editor.session.draft().thing(item).tags;
            let has_wires = items().any(|item| tags(item).intersects(Tags::PLATE | Tags::DOOR));
            let has_patrols = items().any(|item| matches!(item, Item::Patrol(_)));
            for Binding { key, edit, label } in bindings::TOOLS {
                match edit {
                    Edit::ToolInput(ToolInput::Tool(Tool::Link)) if !has_wires => continue,
                    Edit::ToolInput(ToolInput::Tool(Tool::Route)) if !has_patrols => continue,
                    _ => {}
                }
                let is_chosen = edit == Edit::ToolInput(ToolInput::Tool(tool));
                if *shape == Shape::Roomy && settings.input_device == InputDevice::Keys {
                    let mut button = parent.spawn(ui::key_button(key, label, edit.into()));
                    button.insert(Node {
                        width: percent(100),
                        ..ui::row(3)
                    });
                    ui::choose(button, is_chosen);
                } else {
                    ui::choose(parent.spawn(ui::button(label, edit.into())), is_chosen);
                }
            }
        },
    );
}
