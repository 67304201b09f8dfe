//! Games that have only some of the standard rules, or none.

use std::ops::ControlFlow;

use muscleman::{
    level::Draft,
    own_rules::*,
    solver::{Brief, Method},
};

fn level(rules: &Rules, fields: &str) -> Level {
    Sim::with_rules(rules.clone())
        .reader()
        .level_from_ron(&format!("Level({fields})"))
        .unwrap()
}

fn after(rules: &Rules, fields: &str, moves: &str) -> String {
    let mut sim = Sim::with_rules(rules.clone());
    sim.load(&level(rules, fields)).unwrap();
    sim.run(moves).unwrap();
    let mut resumed = Sim::with_rules(rules.clone());
    resumed
        .load_save(&Save::from_ron(&sim.save().unwrap().to_ron()).unwrap())
        .unwrap();
    assert_eq!(resumed.picture(), sim.picture());
    let end = if sim.is_won() { "won" } else { "" };
    sim.picture().to_string().replace('\n', "|") + end
}

#[test]
fn a_rule_that_is_left_out_does_nothing_in_play_or_in_a_search() {
    let all = || Rules::new("some").reading_all_kinds();
    let legend = r#"legend: {'1': [Plate("a")], 'D': [Door("a")], '&': [Patrol("r")], 'b': [Conveyor(Right), Box]}"#;
    for (fewer, map, moves, with, without) in [
        (
            all().without(Walk).with(Hop),
            r#""@E""#,
            "r",
            " @|won",
            "@E|",
        ),
        (all().without(Push), r#""@H.""#, "r", " @H|won", "@H.|"),
        (
            all().without(Grab),
            r#""-@", "-.", "-$""#,
            "dgu",
            " @| *||won",
            "@",
        ),
        (
            all().without(Swing),
            r#""@.", "$#""#,
            "gq",
            "@*| #|won",
            "@.|$#|",
        ),
        (
            all().without(Water),
            r#""@H~E-""#,
            "rrr",
            "  =@|won",
            " @HE|",
        ),
        (
            all().without(Locks),
            r#""@K-LE""#,
            "rrrr",
            "    @|won",
            " @KLE|",
        ),
        (
            all().without(Doors),
            r#""@1DE""#,
            "rrr",
            " oD@|won",
            " @DE|",
        ),
        (
            all().without(Conveyors),
            r#""@#b.""#,
            "w",
            "@#>*|won",
            "@#$.|",
        ),
        (
            all().without(Patrols),
            r#""@&E-""#,
            "rrr",
            "  @&|won",
            "@&E|",
        ),
        (all().without(Goals), r#""@E""#, "r", " @|won", " @|"),
    ] {
        let fields = format!("map: [{map}], {legend}");
        assert_eq!(after(&all(), &fields, moves), with, "{map}");
        let played = after(&fewer, &fields, moves);
        assert!(
            played.trim_start().starts_with(without.trim_start()) && !played.ends_with("won"),
            "{map}: {played}"
        );
        for method in [Method::Auto, Method::World] {
            let answer = Solver::new()
                .rules(fewer.clone())
                .method(method)
                .solve(&level(&fewer, &fields));
            assert_eq!(answer.unwrap().outcome, Outcome::Unsolvable, "{map}");
        }
    }
}

const FROG: OwnKind = OwnKind::new("Frog");
const FLY: OwnKind = OwnKind::new("Fly");
const EAT: OwnMechanic = OwnMechanic::new("Eat");

/// A frog jumps two cells at a time, and has to eat every fly.
struct Hop;

impl Rule for Hop {
    fn declare(&self, game: &mut Declarations) {
        game.kind(FROG, Kind::Player.tags(), "It hops.")
            .glyph('F', Look::new(0x00ff00, ""));
        game.kind(FLY, Tags::empty(), "Eat them all.")
            .glyph('f', Look::new(0x888888, ""));
        game.moves("hop").mechanic(EAT);
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (frog, input) in round.inputs().filter(|&(player, _)| board.is(player, FROG)) {
            if let (Input::Move(dir), Some(at)) = (input, board.position(frog)) {
                let mut action = plan.propose(board, frog);
                action.move_to(frog, at + dir + dir);
                if let Some(fly) = board.find(at + dir + dir, FLY) {
                    action.remove(fly).using(EAT);
                }
            }
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        let has_eaten = board.all(FROG).next().is_some() && board.all(FLY).next().is_none();
        if has_eaten { Verdict::Won } else { verdict }
    }
}

#[test]
fn a_blank_game_has_nothing_of_muscleman_in_its_levels_help_or_proofs() {
    let rules = Rules::blank("frogs").with(Hop);
    let (reader, catalog) = (Sim::with_rules(rules.clone()).reader(), rules.catalog());
    for (fields, complaint) in [
        (r#"map: ["F$"]"#, "unknown glyph '$'"),
        (
            r#"map: ["Fx"], legend: {'x': [Goal]}"#,
            "this game has no Goal",
        ),
    ] {
        let error = reader
            .level_from_ron(&format!("Level({fields})"))
            .unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
    let brushes = Draft::new(&reader, Size::new(7, 7)).brushes();
    assert_eq!(
        Vec::from_iter(brushes.iter().map(Item::to_string)),
        ["Frog", "Fly", "Wall"]
    );
    assert_eq!(
        Vec::from_iter(catalog.topics.iter().map(|topic| topic.sentence)),
        ["It hops.", "Eat them all."]
    );

    let check = Solver::new()
        .rules(rules.clone())
        .check(&level(&rules, r#"map: ["f#F-f"], needs: [Eat]"#))
        .unwrap();
    assert_eq!(
        (check.shortest.outcome.steps(), check.faults()),
        (Some(3), vec![])
    );
    assert_eq!(format!("{:?}", check.needed()), "[Eat]", "{check:?}");
    assert_eq!(check.needs.len(), 1);
}

#[test]
fn a_blank_games_generator_uses_only_its_own_kinds() {
    let rules = Rules::blank("frogs").with(Hop);
    let mut brief = Brief::new(Draft::new(
        &Sim::with_rules(rules.clone()).reader(),
        Size::new(7, 7),
    ));
    brief.steps = 3..=12;
    let mut made = None;
    let take = |level: Option<Level>| {
        made = level;
        if made.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    Solver::new()
        .rules(rules)
        .time_limit(std::time::Duration::from_secs(300))
        .generate(&brief, take)
        .unwrap();
    let made = made.unwrap();
    assert!(
        made.items()
            .all(|(_, item)| ["Frog", "Fly", "Wall"].contains(&item.kind().name())),
        "{made:?}"
    );
}

#[test]
fn a_game_without_an_input_is_refused() {
    let level = Level::from_ron(r#"Level(map: ["@."])"#).unwrap();
    let error = Sim::with_rules(Rules::blank("idle").with(Goals))
        .load(&level)
        .map(drop)
        .unwrap_err();
    assert!(error.to_string().contains("no input"), "{error}");
}

#[test]
fn rules_get_the_packed_search_as_a_plugin_too() {
    let solver = Solver::new().world(|| Sim::with_plugins(RulesPlugin(Rules::default())));
    let level = Level::from_rows(["@$."], []).unwrap();
    assert_eq!(solver.solve(&level).unwrap().fallback, None);
}
