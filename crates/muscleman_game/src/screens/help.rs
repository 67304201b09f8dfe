//! How to play: what each thing is, and every key, a tab at a time.

use bevy::prelude::*;
use muscleman_core::{Catalog, Dir, Input, Kind, StandardRules, Topic};
use muscleman_play::{Feature, Play, capitalized, glossary::topics};
use muscleman_presenter::{Skin, Tile};

use crate::{
    Phase, Screen,
    action::Action,
    input::{Hands, Steer, Steers},
    settings::{Control, Settings},
    ui::{self, View, palette},
};

/// The picture of a kind.
fn tile(kind: Kind) -> Tile {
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
        (&[Wait2], "Player 2: wait"),
        (&[Together], "Hold to act in one step"),
        (&[NextPlayer], "Change players"),
    ]
};

/// Each way to point, what it does, and the standard rules that it takes.
type Pointing = [(&'static str, &'static str, StandardRules)];

const MOUSE: &Pointing = &[
    ("Click", "Walk there", StandardRules::WALK),
    ("Right click", "Grab or let go", StandardRules::GRAB),
    ("Wheel", "Scroll; with Ctrl, zoom", StandardRules::empty()),
    ("Ctrl+V", "Open a link", StandardRules::empty()),
];

const GESTURES: &Pointing = &[
    ("Swipe", "Move that way.", StandardRules::empty()),
    ("Tap a cell", "Walk there.", StandardRules::WALK),
    (
        "Tap ↺ or ↻",
        "Swing what you hold to that mark.",
        StandardRules::SWING,
    ),
    ("Two fingers", "Scroll and zoom.", StandardRules::empty()),
];

const SECOND_GESTURES: &Pointing = &[
    (
        "Tap a player",
        "Choose him. An arrow marks who is chosen.",
        StandardRules::empty(),
    ),
    (
        "Together",
        "Give each player a move, for one step.",
        StandardRules::empty(),
    ),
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
    /// Those that the game has anything for.
    fn all(play: &Play) -> Vec<Self> {
        let mut topics = Vec::from_iter(play.library.game.catalog().topics.iter().map(Self::of));
        topics.push(Self::Controls);
        topics.extend((!play.library.game.catalog().has_one_seat()).then_some(Self::Players));
        let all = [
            Self::Own,
            Self::Basics,
            Self::Controls,
            Self::Pieces,
            Self::Places,
            Self::Players,
        ];
        all.into_iter().filter(|tab| topics.contains(tab)).collect()
    }

    fn name(self) -> String {
        match self {
            Self::Own => "This game".into(),
            other => format!("{other:?}"),
        }
    }

    fn of(topic: &Topic) -> Self {
        match topic.kinds.first().copied() {
            _ if !topic.is_standard => Self::Own,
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
        let game = play.library.game.catalog();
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
                HelpTab::Controls if by_touch => {
                    if let Some(does) = game.cell_inputs {
                        parent.spawn(topic(
                            "Tap or drag".into(),
                            palette::GOLD,
                            capitalized(format!("{does}.")),
                        ));
                    }
                    gestures(parent, GESTURES, game);
                }
                HelpTab::Players if by_touch => gestures(parent, SECOND_GESTURES, game),
                HelpTab::Controls => {
                    inputs(parent, 0, game, &settings);
                    if let Some(does) = game.cell_inputs {
                        let key = settings.cursor_key(game.takes(Input::Grab));
                        key_row(
                            parent,
                            ["Click".into(), "Drag".into(), key],
                            &capitalized(does.into()),
                        );
                    }
                    let is_offered = |(controls, _): &&(&[Control], &str)| {
                        play.library.game.has(match controls {
                            [Control::Hint] => Feature::Hints,
                            [Control::Solution] => Feature::Solutions,
                            [Control::Edit] => Feature::Editor,
                            [Control::Share] => Feature::Sharing,
                            _ => return true,
                        })
                    };
                    keys(
                        parent,
                        &Vec::from_iter(KEYS.iter().filter(is_offered).copied()),
                        &settings,
                    );
                    for (way, does) in in_game(MOUSE, game) {
                        key_row(parent, [way.into()], does);
                    }
                }
                HelpTab::Players => {
                    inputs(parent, 1, game, &settings);
                    keys(parent, SECOND_KEYS, &settings);
                }
                _ => things(parent, &skin, tab, game),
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

fn things(parent: &mut ChildSpawnerCommands, skin: &Skin, tab: HelpTab, game: &Catalog) {
    for (heading, about) in topics(game)
        .into_iter()
        .filter(|(_, topic)| HelpTab::of(topic) == tab)
    {
        let (kinds, meaning) = (&about.kinds[..], about.sentence);
        if !about.is_standard {
            let sign = kinds
                .first()
                .and_then(|kind| game.kind(*kind)?.signs.first());
            let color = sign.map_or(palette::GOLD, |sign| {
                Color::srgb_u8(
                    sign.look.colour[0],
                    sign.look.colour[1],
                    sign.look.colour[2],
                )
            });
            parent.spawn(topic(heading, color, meaning.into()));
            continue;
        }
        let tiles = match kinds {
            [] if heading == "Blows" => vec![Tile::Spark],
            [] => vec![Tile::HolderSide],
            _ => kinds.iter().copied().map(tile).collect(),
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
                topic(heading, palette::GOLD, meaning.into()),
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

fn in_game(
    all: &'static Pointing,
    game: &Catalog,
) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut has = game.standard;
    // The pointer is then for the game's own clicks and drags.
    if game.cell_inputs.is_some() {
        has -= StandardRules::WALK | StandardRules::GRAB | StandardRules::SWING;
    }
    let useful = all.iter().filter(move |(.., rules)| has.contains(*rules));
    useful.map(|&(way, does, _)| (way, does))
}

fn gestures(parent: &mut ChildSpawnerCommands, all: &'static Pointing, game: &Catalog) {
    for (gesture, does) in in_game(all, game) {
        parent.spawn(topic(gesture.into(), palette::GOLD, does.into()));
    }
}

/// The keys of `seat` for the game's inputs. Those that do the same share a row.
fn inputs(parent: &mut ChildSpawnerCommands, seat: u8, game: &Catalog, settings: &Settings) {
    for alike in game.inputs.chunk_by(|(_, one), (_, next)| one == next) {
        let control = |&(input, _): &(Input, &str)| Control::of(seat, input);
        let does = if seat == 0 {
            capitalized(alike[0].1.into())
        } else {
            format!("Player 2: {}", alike[0].1)
        };
        keys(
            parent,
            &[(&Vec::from_iter(alike.iter().filter_map(control)), &does)],
            settings,
        );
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
