//! How to play: what each thing is, and every key, a tab at a time.

use bevy::prelude::*;
use muscleman_core::{Catalog, Dir, Input, Kind, StandardRules, Topic};
use muscleman_play::{Feature, Language, Play, say};
use muscleman_presenter::Skin;

use crate::{
    action::{Action, HelpTab},
    frame::{Phase, Screen},
    press::MenuInputs,
    settings::{Control, InputDevice, MenuInput, NO_KEY, Settings},
    ui::{self, View, palette},
};

/// Controls, each with the id of what they do.
const KEYS: &[(&[Control], &str)] = {
    use Control::*;
    &[
        (&[Wait], "help-wait"),
        (&[Undo, Redo, Restart], "help-undo"),
        (&[Hint], "control-hint"),
        (&[Solution], "help-solution"),
        (&[PreviousLevel, NextLevel], "help-skip"),
        (&[Edit], "help-edit"),
        (&[Share], "help-share"),
        (&[ZoomIn, ZoomOut], "help-zoom"),
        (&[Fullscreen], "help-fullscreen"),
        (&[Mute], "control-mute"),
    ]
};

const SECOND_KEYS: &[(&[Control], &str)] = {
    use Control::*;
    &[
        (&[Wait2], "help-second-wait"),
        (&[Together], "help-together"),
        (&[NextPlayer], "help-switch"),
    ]
};

/// A way to use the mouse or a finger.
struct Pointing {
    /// The id of the message that names it.
    way: &'static str,
    /// The id of the message that says what it does.
    does: &'static str,
    /// The standard rules without which it does nothing.
    needs: StandardRules,
}

const fn pointing(way: &'static str, does: &'static str, needs: StandardRules) -> Pointing {
    Pointing { way, does, needs }
}

const MOUSE: &[Pointing] = &[
    pointing("mouse-click", "mouse-click-does", StandardRules::WALK),
    pointing("mouse-right", "mouse-right-does", StandardRules::GRAB),
    pointing("mouse-wheel", "mouse-wheel-does", StandardRules::empty()),
    pointing("mouse-paste", "mouse-paste-does", StandardRules::empty()),
];

const GESTURES: &[Pointing] = &[
    pointing("touch-swipe", "touch-swipe-does", StandardRules::empty()),
    pointing("touch-tap", "touch-tap-does", StandardRules::WALK),
    pointing("touch-swing", "touch-swing-does", StandardRules::SWING),
    pointing("touch-pinch", "touch-pinch-does", StandardRules::empty()),
];

const SECOND_GESTURES: &[Pointing] = &[
    pointing("touch-player", "touch-player-does", StandardRules::empty()),
    pointing(
        "touch-together",
        "touch-together-does",
        StandardRules::empty(),
    ),
];

impl HelpTab {
    /// The tabs that the game has anything for.
    fn all(play: &Play) -> Vec<Self> {
        let mut topics =
            Vec::from_iter(play.topics().into_iter().map(|(_, topic)| Self::of(topic)));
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

    fn name(self, language: &Language) -> String {
        language.say(match self {
            Self::Own => "help-own",
            Self::Basics => "help-basics",
            Self::Pieces => "help-pieces",
            Self::Places => "help-places",
            Self::Controls => "help-controls",
            Self::Players => "help-players",
        })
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
        .add_systems(Update, navigate.in_set(Phase::Act))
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
            ui::title_bar(play.language.say("menu-help")),
            (HelpTab::all(&play)[0], View::<HelpTab>::new(), page),
            (
                ui::key_bar(),
                children![
                    ui::key_tip("← →", play.language.say("menu-page")),
                    ui::key_tip("↑ ↓", play.language.say("menu-scroll")),
                    ui::back_button(&settings, &play.language)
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
                    parent.spawn(ui::button(other.name(&play.language), Action::Help(other))),
                    other == tab,
                );
            }
        });
        let (game, language) = (play.library.game.catalog(), &play.language);
        let by_touch = settings.input_device == InputDevice::Touch;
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
                            language.say("touch-drag"),
                            language.label(does) + ".",
                        ));
                    }
                    gestures(parent, GESTURES, game, language);
                }
                HelpTab::Players if by_touch => gestures(parent, SECOND_GESTURES, game, language),
                HelpTab::Controls => {
                    inputs(parent, 0, game, &settings, language);
                    if let Some(does) = game.cell_inputs {
                        let key = settings.cursor_key(game.takes(Input::Grab));
                        key_row(
                            parent,
                            [language.say("mouse-click"), language.say("mouse-drag"), key],
                            &language.label(does),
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
                    for (controls, id) in KEYS.iter().filter(is_offered) {
                        keys(parent, controls, &language.say(id), &settings);
                    }
                    for &Pointing { way, does, .. } in in_game(MOUSE, game) {
                        if way != "mouse-paste" || play.library.game.has(Feature::Sharing) {
                            key_row(parent, [language.say(way)], &language.say(does));
                        }
                    }
                }
                HelpTab::Players => {
                    inputs(parent, 1, game, &settings, language);
                    for (controls, id) in SECOND_KEYS {
                        keys(parent, controls, &language.say(id), &settings);
                    }
                }
                _ => things(parent, &skin, tab, &play),
            });
    });
}

/// A heading over a sentence.
fn topic(heading: String, meaning: String) -> impl Bundle {
    let heading = (!heading.is_empty()).then(|| ui::label(heading, palette::HIGHLIGHT));
    (
        ui::column(0),
        Children::spawn((
            SpawnIter(heading.into_iter()),
            Spawn(ui::text(meaning, palette::TEXT)),
        )),
    )
}

fn things(parent: &mut ChildSpawnerCommands, skin: &Skin, tab: HelpTab, play: &Play) {
    let game = &play.library.game;
    let catalog = game.catalog();
    let item_of = |&kind: &Kind| {
        let own = || catalog.item_of(catalog.kind(kind)?.signs.first()?.glyph);
        let built_in = || {
            catalog
                .built_in
                .iter()
                .find(|item| item.kind() == kind)
                .cloned()
        };
        own()
            .or_else(built_in)
            .or_else(|| kind.is_built_in().then(|| kind.into()))
    };
    for (heading, about) in play
        .topics()
        .into_iter()
        .filter(|(_, topic)| HelpTab::of(topic) == tab)
    {
        let kinds = if about.kinds.is_empty() && about.is_standard {
            &[Kind::Player]
        } else {
            &about.kinds[..]
        };
        let pictures = kinds
            .iter()
            .filter_map(item_of)
            .map(|item| ui::picture(skin, ui::sample(game, Some(&item)), 16.0));
        let row = Node {
            min_width: px(34),
            flex_shrink: 0.0,
            justify_content: JustifyContent::End,
            ..ui::row(2)
        };
        parent.spawn((
            Node {
                flex_shrink: 0.0,
                ..ui::row(6)
            },
            children![
                (
                    row,
                    Children::spawn(SpawnIter(Vec::from_iter(pictures.take(3)).into_iter()))
                ),
                topic(heading, play.language.translate(about.sentence)),
            ],
        ));
    }
}

fn in_game(all: &'static [Pointing], game: &Catalog) -> impl Iterator<Item = &'static Pointing> {
    let mut has = game.standard;
    // The pointer is then for the game's own clicks and drags.
    if game.cell_inputs.is_some() {
        has -= StandardRules::WALK | StandardRules::GRAB | StandardRules::SWING;
    }
    all.iter()
        .filter(move |pointing| has.contains(pointing.needs))
}

fn gestures(
    parent: &mut ChildSpawnerCommands,
    all: &'static [Pointing],
    game: &Catalog,
    language: &Language,
) {
    for &Pointing { way, does, .. } in in_game(all, game) {
        parent.spawn(topic(language.say(way), language.say(does)));
    }
}

/// The keys of `seat` for the game's inputs. Those that do the same share a row.
fn inputs(
    parent: &mut ChildSpawnerCommands,
    seat: u8,
    game: &Catalog,
    settings: &Settings,
    language: &Language,
) {
    for alike in game.inputs.chunk_by(|(_, one), (_, next)| one == next) {
        let control = |&(input, _): &(Input, &str)| Control::of(seat, input);
        let does = if seat == 0 {
            language.label(alike[0].1)
        } else {
            say!(
                language,
                "for-player-2",
                does = language.translate(alike[0].1)
            )
        };
        keys(
            parent,
            &Vec::from_iter(alike.iter().filter_map(control)),
            &does,
            settings,
        );
    }
}

fn keys(parent: &mut ChildSpawnerCommands, controls: &[Control], does: &str, settings: &Settings) {
    let names = Vec::from_iter(controls.iter().map(|&control| settings.key(control)));
    if names.iter().any(|name| name != NO_KEY) {
        key_row(parent, names, does);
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

fn navigate(
    mut actions: MessageReader<Action>,
    mut menu_inputs: MenuInputs,
    mut tab: Single<&mut HelpTab>,
    mut bodies: Query<&mut ScrollPosition, With<Body>>,
    play: Res<Play>,
) {
    const LINE: f32 = 20.0;
    const LINES_TO_A_PAGE: f32 = 8.0;
    for action in actions.read() {
        if let Action::Help(chosen) = *action {
            **tab = chosen;
        }
    }
    let mut lines = 0.0;
    for menu_input in menu_inputs.read() {
        let tabs = HelpTab::all(&play);
        let place = tabs.iter().position(|other| other == &**tab).unwrap_or(0);
        match menu_input {
            MenuInput::Toward(Dir::Left) => **tab = tabs[(place + tabs.len() - 1) % tabs.len()],
            MenuInput::Toward(Dir::Right) => **tab = tabs[(place + 1) % tabs.len()],
            MenuInput::Toward(Dir::Up) => lines -= 1.0,
            MenuInput::Toward(Dir::Down) => lines += 1.0,
            MenuInput::Page(pages) => lines += pages as f32 * LINES_TO_A_PAGE,
            MenuInput::Confirm => {}
        }
    }
    for mut scroll in &mut bodies {
        scroll.y += lines * LINE;
    }
}
