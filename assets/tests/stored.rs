//! A theme that a game has today still opens. The file in `version-1` is never to be edited.

use std::collections::BTreeMap;

use muscleman_assets::theme::{Drawing, Role, Situation, Theme};
use muscleman_core::{
    Declarations, Dir, Id, Kind, Look, OwnMechanic, Pos, Tags, Thing, Value, Var,
};
use muscleman_rules::{Rule, Rules};

const SLAB: Kind = Kind::new("Slab");
const STRENGTH: Var<i32> = Var::number("strength", 1..=3);
const COLLAPSE: OwnMechanic = OwnMechanic::new("Collapse");

struct Crumble;

impl Rule for Crumble {
    fn declare(&self, game: &mut Declarations) {
        game.kind(SLAB, Tags::empty(), "It crumbles.")
            .variable(STRENGTH)
            .glyph_for('1', 1, Look::new(0xc8a878, ""));
        game.action('t', "tap").mechanic(COLLAPSE);
    }
}

fn theme() -> Theme {
    let rules = Rules::new("ruins").with(Crumble);
    Theme::read(include_str!("version-1/theme.ron"), rules.catalog()).unwrap()
}

#[test]
fn a_theme_of_version_1_keeps_its_settings_sounds_colours_and_screens() {
    let theme = theme();
    assert_eq!(
        (
            theme.tile,
            theme.smooth,
            theme.frames_per_second,
            theme.font_size
        ),
        (24, true, 8.0, 11.5)
    );
    assert_eq!(
        [&theme.sheet, &theme.music, &theme.font].map(Option::as_deref),
        ["sprites.png", "tune.ogg", "MyFont.ttf"].map(Some)
    );

    let cues = "Moved Ticked Blocked Grabbed Released Swung SwingBlocked Opened Combined Unlocked Sank \
        PlatePressed PlateReleased DoorOpened DoorClosed Appeared Vanished Undone Won Lost Push Collapse";
    let files = cues
        .split(' ')
        .map(|cue| (cue.to_owned(), format!("{cue}.ogg")));
    let mut sounds = BTreeMap::from_iter(files);
    sounds.insert("Walked".into(), String::new());
    assert_eq!(theme.sounds, sounds);

    let roles = [
        Role::Background,
        Role::Panel,
        Role::Button,
        Role::Hovered,
        Role::Accent,
        Role::Edge,
        Role::Text,
        Role::Faint,
        Role::Highlight,
        Role::Good,
        Role::Bad,
        Role::Alert,
        Role::Keycap,
    ];
    for (role, blue) in roles.into_iter().zip(0..) {
        assert_eq!(theme.colour(role), [0x10, 0xa0, blue]);
    }

    for (tableau, texts, moves) in [
        (&theme.title, [Some(""), Some("title.png"), None], ""),
        (
            &theme.ending,
            [Some("Fin"), None, Some("ending.ron")],
            "2rt",
        ),
    ] {
        assert_eq!(
            [&tableau.heading, &tableau.image, &tableau.level].map(Option::as_deref),
            texts
        );
        assert_eq!(tableau.moves.to_string(), moves);
    }
}

#[test]
fn a_theme_of_version_1_keeps_its_tiles() {
    let theme = theme();
    let situation = Situation {
        frame: 5,
        walls: [true, false, false, true],
        ..Situation::default()
    };
    let tiles = theme
        .drawings()
        .map(|drawing| (&*drawing.image, drawing.tile(&situation)));
    let in_sheet = |column, row| ("sprites.png", Some([column, row]));
    assert_eq!(
        Vec::from_iter(tiles),
        [
            in_sheet(0, 0),
            ("floor.png", Some([2, 0])),
            in_sheet(9, 1),
            in_sheet(2, 2),
            in_sheet(0, 3),
            in_sheet(0, 4),
            in_sheet(0, 5),
            ("art/box.png", None),
            in_sheet(0, 6),
            in_sheet(0, 7),
            in_sheet(0, 8),
        ]
    );
}

#[test]
fn a_theme_of_version_1_keeps_its_conditions() {
    // For each sprite but the wall's: its kind, and a change that meets its conditions.
    let cases: [(Kind, fn(&mut Thing, &mut Situation)); 8] = [
        (Kind::Player, |thing, situation| {
            (thing.facing, situation.is_moving) = (Some(Dir::Up), true)
        }),
        (Kind::Player, |thing, _| {
            (thing.facing, thing.holding) = (Some(Dir::Down), Some(Id::LEVEL))
        }),
        (Kind::Player, |thing, situation| {
            (thing.facing, situation.is_won) = (Some(Dir::Left), true)
        }),
        (Kind::Player, |thing, situation| {
            (thing.facing, situation.is_lost) = (Some(Dir::Right), true)
        }),
        (Kind::Box, |_, situation| situation.is_on_goal = true),
        (Kind::Door, |thing, _| {
            (thing.tags, thing.channel) = (Tags::DOOR, Some("b".into()))
        }),
        (Kind::Plate, |thing, _| thing.tags |= Tags::PRESSED),
        (SLAB, |thing, _| {
            _ = thing.values.insert("strength".into(), Value::Number(2))
        }),
    ];
    let sprites = theme().sprites;
    assert_eq!(sprites[0].kind(), Some(Kind::Wall));
    let chosen = |thing: &Thing, situation: &Situation| {
        let suits = |drawing: &Drawing| drawing.suits(thing, situation);
        sprites.iter().position(suits)
    };
    for ((kind, meet_conditions), place) in cases.into_iter().zip(1..) {
        let mut thing = Thing::new(Id::LEVEL, &kind.into(), Pos::default());
        let mut situation = Situation::default();
        assert_eq!(chosen(&thing, &situation), None, "{kind}");
        meet_conditions(&mut thing, &mut situation);
        assert_eq!(chosen(&thing, &situation), Some(place), "{kind}");
    }
}
