//! How to play: what each thing is, and every key.

use bevy::prelude::*;
use muscleman_core::{Dir, Kind};
use muscleman_play::{
    Play,
    glossary::{TOPICS, own_topics},
};
use muscleman_presenter::{Skin, Tile};

use crate::{
    Phase, Screen,
    action::Action,
    hands::Hands,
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

const KEYS: [(&[Control], &str); 17] = {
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
        (&[Share], "Share it as a link"),
        (&[ZoomIn, ZoomOut], "Zoom in, out"),
        (&[Fullscreen], "Full screen"),
        (&[Up2, Left2, Down2, Right2], "Player 2: walk"),
        (&[Grab2, Drop2, Wait2], "Player 2: grab, drop, wait"),
        (&[SwingLeft2, SwingRight2], "Player 2: swing"),
        (&[Together], "Hold to act in one step"),
        (&[NextPlayer], "Change players"),
    ]
};

const GESTURES: [(&str, &str); 4] = [
    ("Swipe", "Walk and push"),
    ("Tap", "Walk there, or choose a player"),
    ("Two fingers", "Scroll and zoom"),
    ("Together", "Give each player a move, for one step"),
];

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
    (mut transitions, mut opened_from): (
        MessageReader<StateTransitionEvent<Screen>>,
        Local<Screen>,
    ),
    (settings, skin, play): (Res<Settings>, Res<Skin>, Res<Play>),
) {
    let from = transitions.read().last().and_then(|it| it.exited);
    *opened_from = from
        .filter(|&it| it != Screen::Help)
        .unwrap_or(*opened_from);
    commands
        .spawn(ui::screen(Screen::Help))
        .with_children(|parent| {
            parent.spawn(ui::title_bar("How to play"));
            let body = Node {
                align_items: AlignItems::Start,
                align_content: AlignContent::Start,
                row_gap: px(10),
                margin: UiRect::all(px(8)),
                ..ui::centred(14)
            };
            let part = Node {
                max_width: percent(100),
                ..ui::column(2)
            };
            parent
                .spawn((
                    Page {
                        opened_from: *opened_from,
                    },
                    ui::scrolling(body, true),
                ))
                .with_children(|parent| {
                    parent
                        .spawn(part.clone())
                        .with_children(|parent| things(parent, &skin, &play));
                    parent
                        .spawn(part)
                        .with_children(|parent| keys(parent, &settings));
                });
            parent.spawn((
                ui::key_bar(),
                children![ui::key_tip("↑ ↓", "Scroll"), ui::back_button(&settings)],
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
            children![ui::label(heading, color), ui::text(meaning, palette::TEXT)],
        ));
    }
    let dye = Color::srgb_u8(0x46, 0xd8, 0xe6);
    for &(heading, kinds, meaning) in TOPICS {
        parent.spawn(ui::row(6)).with_children(|parent| {
            let pictures = Node {
                width: px(34),
                flex_shrink: 0.0,
                justify_content: JustifyContent::End,
                ..ui::row(2)
            };
            parent.spawn(pictures).with_children(|parent| {
                for tile in kinds.iter().map(tile).chain(kinds.is_empty().then_some(
                    if heading == "Blows" {
                        Tile::Spark
                    } else {
                        Tile::HolderSide
                    },
                )) {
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
            parent.spawn(ui::text(meaning, palette::TEXT));
        });
    }
}

fn keys(parent: &mut ChildSpawnerCommands, settings: &Settings) {
    if settings.hands == Hands::Touch {
        for (gesture, does) in GESTURES {
            parent.spawn((
                ui::row(5),
                children![
                    ui::label(gesture, palette::GOLD),
                    ui::text(does, palette::FAINT)
                ],
            ));
        }
        return;
    }
    for (controls, does) in KEYS {
        let names: Vec<_> = controls.iter().map(|&it| settings.key(it)).collect();
        if names.iter().any(|it| it != "–") {
            key_row(parent, names, does);
        }
    }
    key_row(parent, ["Click".into()], "Walk there");
    key_row(parent, ["Right click".into()], "Grab or let go");
    key_row(parent, ["Wheel".into()], "Scroll; with Ctrl, zoom");
    key_row(parent, ["Ctrl+V".into()], "Open a link");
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
    page: Single<(&Page, &mut ScrollPosition)>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let (page, mut scroll) = page.into_inner();
    if actions.read().any(|action| *action == Action::Back) {
        screen.set(page.opened_from);
    }
    let lines = steers.read().map(|steer| match *steer {
        Steer::Toward(Dir::Up) => -1.0,
        Steer::Toward(Dir::Down) => 1.0,
        Steer::Page(pages) => pages as f32 * 8.0,
        _ => 0.0,
    });
    scroll.y += lines.sum::<f32>() * 20.0;
}
