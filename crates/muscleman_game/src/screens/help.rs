//! How to play: what each thing is, and every key.

use bevy::{
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};
use muscleman_core::{Dir, Kind};
use muscleman_play::{
    Play,
    glossary::{TOPICS, own_topics},
};
use muscleman_presenter::{Skin, Tile};

use crate::{
    Phase, Screen,
    action::Action,
    settings::{Control, Settings},
    ui::{self, menu::Steer, palette},
};

/// The picture of a kind.
fn tile(kind: &Kind) -> Tile {
    match kind {
        Kind::Goal => Tile::Goal,
        Kind::Exit => Tile::Exit,
        Kind::Box => Tile::Box,
        Kind::HeavyBox => Tile::HeavyBox,
        Kind::BigCrate => Tile::CrateAlone,
        Kind::Hammer => Tile::Hammer,
        Kind::Nut => Tile::Nut,
        Kind::KeyHalf => Tile::KeyHalf,
        Kind::Key => Tile::Key,
        Kind::LockedDoor => Tile::LockedDoor,
        Kind::Plate => Tile::Plate,
        Kind::Door => Tile::Door,
        Kind::LatchDoor => Tile::LatchDoor,
        Kind::Water => Tile::WaterAlone,
        Kind::Bridge => Tile::Bridge,
        Kind::WeakWall => Tile::Rubble,
        Kind::Conveyor => Tile::Conveyor,
        Kind::Patrol => Tile::PatrolDown,
        _ => Tile::CustomPiece,
    }
}

const KEYS: [(&[Control], &str); 15] = {
    use Control::*;
    [
        (&[Up, Left, Down, Right], "Walk and push"),
        (&[Grab, Drop], "Grab or let go, drop"),
        (&[SwingLeft, SwingRight], "Swing left, right"),
        (&[Wait], "Wait"),
        (&[Undo, Redo, Restart], "Undo, redo, restart"),
        (&[Hint], "Hint"),
        (&[Solution], "Watch a solution"),
        (&[PreviousLevel, NextLevel], "Previous, next level"),
        (&[Edit], "Edit this level"),
        (&[Fullscreen], "Full screen"),
        (&[Up2, Left2, Down2, Right2], "Player 2: walk"),
        (&[Grab2, Drop2, Wait2], "Player 2: grab, drop, wait"),
        (&[SwingLeft2, SwingRight2], "Player 2: swing"),
        (&[Together], "Hold to act in one step"),
        (&[NextPlayer], "Change players"),
    ]
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Help), spawn).add_systems(
        Update,
        steer.in_set(Phase::Act).run_if(in_state(Screen::Help)),
    );
}

#[derive(Component)]
struct Page {
    opened_from: Screen,
}

fn spawn(
    mut commands: Commands,
    mut transitions: MessageReader<StateTransitionEvent<Screen>>,
    settings: Res<Settings>,
    skin: Res<Skin>,
    play: Res<Play>,
) {
    let opened_from = transitions
        .read()
        .last()
        .and_then(|it| it.exited)
        .unwrap_or_default();
    let page = (
        DespawnOnExit(Screen::Help),
        ui::page(),
        BackgroundColor(palette::BACKGROUND),
    );
    commands.spawn(page).with_children(|parent| {
        parent.spawn((
            ui::bar(ui::row(0)),
            children![ui::heading("How to play", palette::TEXT)],
        ));
        let body = Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            min_height: px(0),
            flex_wrap: FlexWrap::Wrap,
            justify_content: JustifyContent::Center,
            align_content: AlignContent::Start,
            column_gap: px(14),
            row_gap: px(10),
            margin: UiRect::all(px(8)),
            overflow: Overflow::scroll_y(),
            ..default()
        };
        parent
            .spawn((Page { opened_from }, body))
            .with_children(|parent| {
                parent
                    .spawn(ui::column(2))
                    .with_children(|parent| things(parent, &skin, &play));
                parent
                    .spawn(Node {
                        width: px(196),
                        ..ui::column(2)
                    })
                    .with_children(|parent| keys(parent, &settings));
            });
        parent.spawn((
            ui::bar(Node {
                justify_content: JustifyContent::Center,
                ..ui::row(8)
            }),
            children![
                ui::key_tip("↑ ↓", "Scroll"),
                ui::key_button(settings.key(Control::Back), "Back", Action::Back)
            ],
        ));
    });
}

fn things(parent: &mut ChildSpawnerCommands, skin: &Skin, play: &Play) {
    for (heading, signs, meaning) in play.library.game.catalog().into_iter().flat_map(own_topics) {
        let color = signs.first().map_or(palette::GOLD, |it| {
            Color::srgb_u8(it.look.colour[0], it.look.colour[1], it.look.colour[2])
        });
        parent.spawn((
            ui::row(6),
            children![ui::label(heading, color), ui::label(meaning, palette::TEXT)],
        ));
    }
    let dye = Color::srgb_u8(0x46, 0xd8, 0xe6);
    for &(_, kinds, meaning) in TOPICS {
        parent.spawn(ui::row(6)).with_children(|parent| {
            let pictures = Node {
                width: px(34),
                justify_content: JustifyContent::End,
                ..ui::row(2)
            };
            parent.spawn(pictures).with_children(|parent| {
                for tile in kinds
                    .iter()
                    .map(tile)
                    .chain(kinds.is_empty().then_some(Tile::Spark))
                {
                    let is_wired = matches!(tile, Tile::Plate | Tile::Door | Tile::LatchDoor);
                    let layers = [Tile::Floor, tile]
                        .into_iter()
                        .chain(is_wired.then_some(Tile::SymbolTriangle));
                    let layers: Vec<_> = layers
                        .flat_map(|it| [skin.sprite(it), skin.dye(it, dye)])
                        .collect();
                    let cell = Node {
                        width: px(16),
                        height: px(16),
                        ..default()
                    };
                    parent.spawn((
                        cell,
                        Children::spawn(SpawnIter(layers.into_iter().map(ui::icon))),
                    ));
                }
            });
            parent.spawn(ui::label(meaning, palette::TEXT));
        });
    }
}

fn keys(parent: &mut ChildSpawnerCommands, settings: &Settings) {
    for (controls, does) in KEYS {
        key_row(
            parent,
            controls.iter().map(|&control| settings.key(control)),
            does,
        );
    }
    key_row(parent, ["Click".into()], "Walk there");
    key_row(parent, ["Right click".into()], "Grab or let go");
    if let Some(path) = &settings.path {
        let words = format!("Change the keys in\n{}", path.display());
        parent.spawn((
            ui::text(words, palette::FAINT),
            TextLayout::linebreak(LineBreak::WordOrCharacter),
        ));
    }
}

fn key_row(parent: &mut ChildSpawnerCommands, keys: impl IntoIterator<Item = String>, does: &str) {
    parent.spawn(ui::row(5)).with_children(|parent| {
        let caps = Node {
            min_width: px(56),
            justify_content: JustifyContent::End,
            ..ui::row(2)
        };
        parent.spawn(caps).with_children(|parent| {
            keys.into_iter()
                .for_each(|key| _ = parent.spawn(ui::keycap(key)));
        });
        parent.spawn(ui::label(does, palette::FAINT));
    });
}

fn steer(
    mut actions: MessageReader<Action>,
    mut steers: MessageReader<Steer>,
    wheel: Res<AccumulatedMouseScroll>,
    page: Single<(&Page, &ComputedNode, &mut ScrollPosition)>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let (page, node, mut scroll) = page.into_inner();
    if actions.read().any(|action| *action == Action::Back) {
        screen.set(page.opened_from);
    }
    let lines = steers.read().map(|steer| match *steer {
        Steer::Toward(Dir::Up) => -1.0,
        Steer::Toward(Dir::Down) => 1.0,
        Steer::Page(pages) => pages as f32 * 8.0,
        _ => 0.0,
    });
    let wheel = wheel.delta.y
        * if wheel.unit == MouseScrollUnit::Line {
            20.0
        } else {
            1.0
        };
    let hidden = (node.content_size() - node.size()).y * node.inverse_scale_factor();
    scroll.y = (scroll.y + lines.sum::<f32>() * 20.0 - wheel)
        .min(hidden)
        .max(0.0)
        .round();
}
