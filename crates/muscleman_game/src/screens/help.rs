//! How to play: what each thing is, and every key, a tab at a time.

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
    input::{Hands, Steer, Steers},
    settings::{Control, Settings},
    ui::{self, View, palette},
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

const KEYS: &[(&[Control], &str)] = {
    use Control::*;
    &[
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
        (&[Mute], "Mute"),
    ]
};

const SECOND_KEYS: &[(&[Control], &str)] = {
    use Control::*;
    &[
        (&[Up2, Left2, Down2, Right2], "Player 2: walk"),
        (&[Grab2, Drop2, Wait2], "Player 2: grab, drop, wait"),
        (&[SwingLeft2, SwingRight2], "Player 2: swing"),
        (&[Together], "Hold to act in one step"),
        (&[NextPlayer], "Change players"),
    ]
};

const POINTING: &[(&str, &str)] = &[
    ("Click", "Walk there"),
    ("Right click", "Grab or let go"),
    ("Wheel", "Scroll; with Ctrl, zoom"),
    ("Ctrl+V", "Open a link"),
];

const GESTURES: &[(&str, &str)] = &[
    ("Swipe", "Walk and push."),
    ("Tap a cell", "Walk there."),
    ("Tap ↺ or ↻", "Swing what you hold to that mark."),
    ("Two fingers", "Scroll and zoom."),
];

const SECOND_GESTURES: &[(&str, &str)] = &[
    ("Tap a player", "Choose him. An arrow marks who is chosen."),
    ("Together", "Give each player a move, for one step."),
];

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum HelpTab {
    /// The rules of a game of someone's own.
    Own,
    Basics,
    Pieces,
    Places,
    Controls,
    Players,
}

impl HelpTab {
    fn all(play: &Play) -> Vec<Self> {
        let own = play.library.game.catalog().map(|_| Self::Own);
        own.into_iter()
            .chain([
                Self::Basics,
                Self::Controls,
                Self::Pieces,
                Self::Places,
                Self::Players,
            ])
            .collect()
    }

    fn name(self) -> String {
        match self {
            Self::Own => "This game".into(),
            other => format!("{other:?}"),
        }
    }

    /// The tab for a topic about these kinds.
    fn of(kinds: &[Kind]) -> Self {
        match kinds.first() {
            None | Some(Kind::Goal | Kind::Box) => Self::Basics,
            Some(
                Kind::HeavyBox
                | Kind::BigCrate
                | Kind::Hammer
                | Kind::Nut
                | Kind::KeyHalf
                | Kind::Key,
            ) => Self::Pieces,
            Some(_) => Self::Places,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Help), spawn)
        .add_systems(Update, steer.in_set(Phase::Act))
        .add_systems(Update, show.in_set(Phase::Show));
}

#[derive(Component)]
struct Body;

fn spawn(mut commands: Commands, settings: Res<Settings>, play: Res<Play>) {
    let page = Node {
        flex_grow: 1.0,
        min_height: px(0),
        width: px(330),
        max_width: percent(96),
        align_self: AlignSelf::Center,
        margin: UiRect::vertical(px(6)),
        ..ui::column(8)
    };
    commands.spawn((
        ui::screen(Screen::Help),
        children![
            ui::title_bar("How to play"),
            (HelpTab::all(&play)[0], View::<HelpTab>::new(), page),
            (
                ui::key_bar(),
                children![
                    ui::key_tip("← →", "Page"),
                    ui::key_tip("↑ ↓", "Scroll"),
                    ui::back_button(&settings)
                ]
            ),
        ],
    ));
}

fn show(
    mut commands: Commands,
    page: Single<(Entity, &HelpTab, &mut View<HelpTab>)>,
    (settings, skin, play): (Res<Settings>, Res<Skin>, Res<Play>),
) {
    let (entity, &tab, mut view) = page.into_inner();
    view.show(commands.entity(entity), tab, |parent, _| {
        parent.spawn(ui::buttons()).with_children(|parent| {
            for other in HelpTab::all(&play) {
                ui::choose(
                    parent.spawn(ui::button(other.name(), Action::Help(other))),
                    other == tab,
                );
            }
        });
        let by_touch = settings.hands == Hands::Touch;
        let body = ui::column(
            if matches!(tab, HelpTab::Controls | HelpTab::Players) && !by_touch {
                2
            } else {
                6
            },
        );
        parent
            .spawn((Body, ui::scrolling(body, true)))
            .with_children(|parent| match tab {
                HelpTab::Own => own_rules(parent, &play),
                HelpTab::Controls if by_touch => gestures(parent, GESTURES),
                HelpTab::Players if by_touch => gestures(parent, SECOND_GESTURES),
                HelpTab::Controls => {
                    keys(parent, KEYS, &settings);
                    for &(way, does) in POINTING {
                        key_row(parent, [way.into()], does);
                    }
                }
                HelpTab::Players => keys(parent, SECOND_KEYS, &settings),
                _ => things(parent, &skin, tab),
            });
    });
}

/// A heading over a sentence.
fn topic(heading: String, color: Color, meaning: String) -> impl Bundle {
    let heading = (!heading.is_empty()).then(|| ui::label(heading, color));
    (
        ui::column(0),
        Children::spawn((
            SpawnIter(heading.into_iter()),
            Spawn(ui::text(meaning, palette::TEXT)),
        )),
    )
}

fn own_rules(parent: &mut ChildSpawnerCommands, play: &Play) {
    for (heading, signs, meaning) in play.library.game.catalog().into_iter().flat_map(own_topics) {
        let color = signs.first().map_or(palette::GOLD, |sign| {
            let [red, green, blue] = sign.look.colour;
            Color::srgb_u8(red, green, blue)
        });
        parent.spawn(topic(heading, color, meaning));
    }
}

fn things(parent: &mut ChildSpawnerCommands, skin: &Skin, tab: HelpTab) {
    for &(heading, kinds, meaning) in TOPICS
        .iter()
        .filter(|(_, kinds, _)| HelpTab::of(kinds) == tab)
    {
        let tiles = match kinds {
            [] if heading == "Blows" => vec![Tile::Spark],
            [] => vec![Tile::HolderSide],
            _ => kinds.iter().map(tile).collect(),
        };
        let pictures = Node {
            width: px(34),
            flex_shrink: 0.0,
            justify_content: JustifyContent::End,
            ..ui::row(2)
        };
        let cells = Vec::from_iter(tiles.into_iter().map(|tile| cell(skin, tile)));
        parent.spawn((
            Node {
                flex_shrink: 0.0,
                ..ui::row(6)
            },
            children![
                (pictures, Children::spawn(SpawnIter(cells.into_iter()))),
                topic(heading.into(), palette::GOLD, meaning.into()),
            ],
        ));
    }
}

/// A tile on the floor.
fn cell(skin: &Skin, tile: Tile) -> impl Bundle + use<> {
    let is_wired = matches!(tile, Tile::Plate | Tile::Door | Tile::LatchDoor);
    let layers = [Tile::Floor, tile]
        .into_iter()
        .chain(is_wired.then_some(Tile::SymbolTriangle));
    let sprites = Vec::from_iter(
        layers.flat_map(|tile| [skin.sprite(tile), skin.dye(tile, palette::SWING[0])]),
    );
    let node = Node {
        width: px(16),
        height: px(16),
        ..default()
    };
    (
        node,
        Children::spawn(SpawnIter(sprites.into_iter().map(ui::icon))),
    )
}

fn gestures(parent: &mut ChildSpawnerCommands, all: &[(&str, &str)]) {
    for &(gesture, does) in all {
        parent.spawn(topic(gesture.into(), palette::GOLD, does.into()));
    }
}

fn keys(parent: &mut ChildSpawnerCommands, all: &[(&[Control], &str)], settings: &Settings) {
    for (controls, does) in all {
        let names: Vec<_> = controls
            .iter()
            .map(|&control| settings.key(control))
            .collect();
        if names.iter().any(|name| name != "–") {
            key_row(parent, names, does);
        }
    }
}

fn key_row(parent: &mut ChildSpawnerCommands, keys: impl IntoIterator<Item = String>, does: &str) {
    parent.spawn(ui::row(5)).with_children(|parent| {
        let caps = Node {
            min_width: px(70),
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
    mut steers: Steers,
    mut tab: Single<&mut HelpTab>,
    mut bodies: Query<&mut ScrollPosition, With<Body>>,
    play: Res<Play>,
) {
    const LINE: f32 = 20.0;
    for action in actions.read() {
        if let Action::Help(chosen) = *action {
            **tab = chosen;
        }
    }
    let (tabs, mut lines) = (HelpTab::all(&play), 0.0);
    for steer in steers.read() {
        let place = tabs.iter().position(|other| other == &**tab).unwrap_or(0);
        match steer {
            Steer::Toward(Dir::Left) => **tab = tabs[(place + tabs.len() - 1) % tabs.len()],
            Steer::Toward(Dir::Right) => **tab = tabs[(place + 1) % tabs.len()],
            Steer::Toward(Dir::Up) => lines -= 1.0,
            Steer::Toward(Dir::Down) => lines += 1.0,
            Steer::Page(pages) => lines += pages as f32 * 8.0,
            Steer::Confirm => {}
        }
    }
    for mut scroll in &mut bodies {
        scroll.y += lines * LINE;
    }
}
