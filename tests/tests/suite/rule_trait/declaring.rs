//! What a rule declares, and the levels that use it.

use muscleman::level::{Problem, Reader};

use super::*;

#[test]
fn what_is_wrong_in_a_level_has_its_line_and_column() {
    let reader = Sim::with_rules(things()).reader();
    for (field, column, words) in [
        (
            "legend: {'1': [Gem(Rihgt)]}",
            16,
            "one of Up, Down, Left, Right, not `Rihgt`",
        ),
        ("legend: {'1': [Gem(Up, Up)]}", 16, "one argument too many"),
        ("legend: {'1': [BoxWith(Trap)]}", 16, "can't be inside"),
        ("count: 10", 1, "from 0 to 9"),
        ("cuont: 1", 1, "there is no `cuont`"),
        ("count: 1, count: 2", 11, "twice"),
        ("needs: [Sprung]", 9, "`Sprung`; there are Spring, Push"),
        ("legend: {'1': [Gme]}", 16, "this game's kinds: [Gem"),
        ("game: \"other\"", 7, "the game \"other\""),
    ] {
        let error = reader
            .level_from_ron(&format!("Level(map: [\"@\"],\n{field})"))
            .unwrap_err();
        assert_eq!(
            (error.line(), error.column()),
            (Some(2), Some(column)),
            "{error}"
        );
        assert!(error.problem().to_string().contains(words), "{error}");
    }
}

#[test]
fn levels_and_saves_stay_with_their_game() {
    let (own, level, _) = start(&things(), r#"count: 3, map: ["@g."], needs: [Spring]"#);
    let problem = Problem::OtherGame("test".into());
    assert_eq!(
        Level::from_ron(&level.to_ron()).unwrap_err().problem(),
        &problem
    );
    assert_eq!(
        Reader::new()
            .any_custom()
            .level_from_ron(&level.to_ron())
            .unwrap(),
        level
    );

    let (mut built_in, plain, _) = start(&Rules::default(), r#"map: ["@$."]"#);
    assert!(!plain.to_ron().contains("game"));
    assert!(matches!(
        built_in.load_save(&own.save().unwrap()),
        Err(SimError::OtherGame(Some(_)))
    ));
    let refusal = Sim::with_rules(things()).load_save(&built_in.save().unwrap());
    assert!(matches!(refusal, Err(SimError::OtherGame(None))));
}

#[test]
fn a_recipe_and_a_container_make_the_games_own_pieces() {
    struct Smith;

    impl Rule for Smith {
        fn declare(&self, game: &mut Declarations) {
            game.recipe(Kind::Key, GEM, Kind::Hammer);
        }
    }

    let rules = things().with(Smith);
    for (map, made) in [
        (r##""-$", "H@", "g-", "K-", "#-""##, "Hammer"),
        (r##""-$", "H@", "1-", "#-""##, "Gem"),
    ] {
        let (mut sim, level, solver) = start(
            &rules,
            &format!("map: [{map}], legend: {{'1': [NutWith(Gem)]}}"),
        );
        sim.run("ugq").unwrap();
        let appeared = |event: &SimEvent| matches!(event, SimEvent::Appeared { thing } if thing.kind.name() == made);
        assert!(sim.last_batch().iter().any(appeared), "{}", sim.picture());
        solver
            .method(Method::Packed)
            .test_rules(&level, 500)
            .unwrap();
    }
}

#[test]
fn a_look_is_that_of_the_closest_glyph_unless_it_is_worked_out() {
    use crate::scratch_rules::{COUNT, LOOK, played, rules};
    let rules = rules! {
        declare(game) {
            (game.kind(Kind::new("Bomb"), Tags::empty(), "").variable(COUNT))
                .glyph('b', LOOK)
                .glyph_for('2', 2, LOOK.with_label("two"));
            (game.kind(Kind::new("Clock"), Tags::empty(), "").variable(COUNT))
                .looks(|clock| LOOK.with_label(&format!("{}ééééééééééééé", clock.value(COUNT))));
        }
    };
    let picture = played(&rules, r#"map: ["b2c@E"], legend: {'c': [Clock(7)]}"#, "").picture();
    let label = |place: usize| {
        picture
            .catalog
            .look(&picture.things[place])
            .unwrap()
            .label()
            .to_owned()
    };
    assert_eq!([0, 1, 2].map(label), ["", "two", "7ééééééééééé"]);
}

#[test]
fn a_level_has_the_texts_that_its_game_declares_and_they_survive_a_save() {
    use crate::scratch_rules::rules;
    let rules = rules! { declare(game) { game.level_text("music"); } };
    let (sim, level, _) = start(
        &rules,
        r#"music: "a \"b\"", intro: r"Once.", count: 2, map: ["@E"]"#,
    );
    assert_eq!(
        ["music", "intro", "outro"].map(|name| level.text(name)),
        [Some("a \"b\""), Some("Once."), None]
    );

    let mut reopened = Sim::with_rules(rules);
    reopened
        .load_save(&Save::from_ron(&sim.save().unwrap().to_ron()).unwrap())
        .unwrap();
    assert_eq!(reopened.level(), Some(&level));
    for (field, why) in [
        ("musik: \"a\"", "there is no `musik`"),
        ("music: 3", "`music` is text in quotes"),
    ] {
        let error = sim
            .reader()
            .level_from_ron(&format!(r#"Level({field}, map: ["@E"])"#))
            .unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
}

#[test]
fn a_recipe_takes_its_two_kinds_in_either_order_and_no_others() {
    let rules = crate::scratch_rules::rules! {
        declare(game) { game.recipe(Kind::Key, GEM, Kind::Hammer); }
    };
    let product = |one, other| rules.catalog().product(one, other);
    assert_eq!(product(Kind::Key, GEM), Some(Kind::Hammer));
    assert_eq!(product(GEM, Kind::Key), Some(Kind::Hammer));
    assert_eq!(product(GEM, GEM), None);
    assert_eq!(product(Kind::Key, Kind::Box), None);
}

#[test]
fn a_glyph_can_set_a_flag() {
    use crate::scratch_rules::{played, rules};
    const LAMP: Kind = Kind::new("Lamp");
    const LIT: Var<bool> = Var::flag("lit");
    let rules = rules! {
        declare(game) {
            game.kind(LAMP, Tags::empty(), "").variable(LIT);
            game.glyph('0', [LAMP.with(LIT, false)]).glyph('1', [LAMP.with(LIT, true)]);
        }
    };
    let sim = played(&rules, r#"map: ["01@"]"#, "");
    let board = sim.board();
    let lit = board.all(LAMP).map(|(lamp, _)| board.value(lamp, LIT));
    assert_eq!(Vec::from_iter(lit), [false, true]);
}

#[test]
fn a_mistake_in_a_declaration_is_reported_when_a_level_loads() {
    use crate::scratch_rules::{LOOK, rules};
    const TILE: Kind = Kind::new("Tile");
    const COLOUR: Var<&str> = Var::word("colour", &["Red", "Blue"]);
    for (rules, words) in [
        (
            rules! { declare(game) { game.kind(TILE, Tags::empty(), "").glyph('g', LOOK); } },
            "the glyph 'g' is declared twice",
        ),
        (
            rules! { declare(game) { game.kind(TILE, Tags::PUSHABLE | Tags::LIFTABLE, "").joinable(); } },
            "can't be lifted or sink",
        ),
        (
            rules! { declare(game) { game.kind(TILE, Tags::PUSHABLE | Tags::SINKABLE, "").joined_by(COLOUR); } },
            "can't be lifted or sink",
        ),
        (
            rules! { declare(game) {
                game.kind(TILE, Tags::empty(), "").variable(COLOUR);
                game.glyph('t', [TILE.with(COLOUR, "Green")]);
            } },
            "in the glyph 't'",
        ),
    ] {
        let mut sim = Sim::with_rules(rules);
        let error = sim
            .load_ron(r#"Level(map: ["@E"])"#)
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_glyph_has_only_arguments_that_a_level_file_can_hold() {
    struct Switch(&'static str);

    impl Rule for Switch {
        fn declare(&self, game: &mut Declarations) {
            game.kind(Kind::new("Switch"), Tags::PLATE, "")
                .variable(COUNT)
                .glyph_for('s', self.0, Look::new(0, ""));
        }
    }

    let rules_with = |arguments| Rules::new("test").with(Switch(arguments));
    for arguments in ["()", "(1,)", "( 1 , )", r#"("a",)"#, r#"("a" , count: 1)"#] {
        let (sim, level, _) = start(&rules_with(arguments), r#"map: ["@s"]"#);
        assert_eq!(sim.reader().level_from_ron(&level.to_ron()).unwrap(), level);
        let board = sim.board();
        let (switch, _) = board.all(Kind::new("Switch")).next().unwrap();
        assert_eq!(
            board.value(switch, COUNT),
            i32::from(arguments.contains('1'))
        );
    }
    for arguments in ["(,)", "(,1)", "(1,,)", r#"("a" 1)"#, r#"("a",,1)"#] {
        let mut sim = Sim::with_rules(rules_with(arguments));
        let error = sim.load_ron(r#"Level(map: ["@"])"#).unwrap_err();
        assert!(error.to_string().contains("one comma"), "{error}");
    }
    let item = Item::with_arguments(GEM, "()").with(COUNT, 1);
    assert_eq!(item.to_string(), "Gem(count: 1)");
}

#[test]
fn a_plate_of_a_games_own_opens_the_door_of_its_channel_however_that_is_written() {
    struct Pedals;

    impl Rule for Pedals {
        fn declare(&self, game: &mut Declarations) {
            game.kind(Kind::new("Pedal"), Tags::PLATE, "");
        }
    }

    let rules = Rules::new("test").with(Pedals);
    // The editor writes the marks of Hindi and Thai as escapes.
    for (of_pedal, of_door) in [
        (r#""द\u{94d}वार""#, r#""द्वार""#),
        (r#""a\\b""#, r#""a\\b""#),
        (r#""\"a\", b""#, r#""\"a\", b""#),
        (r#"r"a\b""#, r#""a\\b""#),
    ] {
        let legend = format!("{{'p': [Pedal({of_pedal})], 'd': [Door({of_door})]}}");
        let (mut sim, ..) = start(&rules, &format!(r#"map: ["@pd"], legend: {legend}"#));
        sim.run("rr").unwrap();
        let (_, cell) = sim.board().all(Kind::Player).next().unwrap();
        assert_eq!(cell, Pos::new(2, 0), "{legend}");
    }
}
