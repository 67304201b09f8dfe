//! Saves that a game made before a patch changed what it declares.

use bevy_app::App;
use bevy_ecs::prelude::Component;
use muscleman::own_rules::*;
use muscleman_core::{Shown, Value};
use serde::{Deserialize, Serialize};

use crate::support::resumed;

const SLAB: OwnKind = OwnKind::new("Slab");
const TRACK: OwnKind = OwnKind::new("Track");
const FUEL: Var<i32> = Var::number("fuel", 0..=99).starting_at(20);
const WEAR: Var<i32> = Var::number("wear", 0..=9);
const EXTRA: Var<i32> = Var::number("extra", 0..=9).starting_at(4);
const PAINT: Var<&str> = Var::word("paint", &["Red", "Green", "Blue"]);

const LEVEL: &str = r#"Level(map: ["@ss-s"], legend: {'s': [Slab]})"#;

/// A step burns fuel, and wears and paints the slab that it ends on. One to the left leaves a track.
#[derive(Clone)]
struct Trek {
    of_level: Vec<Var<i32>>,
    of_slab: Vec<Var<i32>>,
    paint: Option<Var<&'static str>>,
    of_track: Vec<Var<i32>>,
    kinds: Vec<OwnKind>,
    slab_tags: Tags,
    track_tags: Tags,
    shown: Vec<Var<Shown>>,
}

impl Rule for Trek {
    fn declare(&self, game: &mut Declarations) {
        for &variable in &self.of_level {
            game.level_variable(variable);
        }
        for &variable in &self.shown {
            game.level_variable(variable);
        }
        for &kind in &self.kinds {
            let (tags, numbers, paint) = match kind {
                SLAB => (self.slab_tags, &self.of_slab, self.paint),
                _ => (self.track_tags, &self.of_track, None),
            };
            let kind = game.kind(kind, tags, "It lies there.");
            let kind = (numbers.iter()).fold(kind, |kind, &number| kind.variable(number));
            if let Some(paint) = paint {
                kind.variable(paint);
            }
        }
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for step in round.moves() {
            let mut action = plan.propose(board, step.id);
            for &variable in &self.of_level {
                action.add(Id::LEVEL, variable, -1);
            }
            if let Some(slab) = board.find(step.to, SLAB) {
                for &variable in &self.of_slab {
                    action.add(slab, variable, 3);
                }
                if self.paint == Some(PAINT) {
                    action.set(slab, PAINT, "Blue");
                }
            }
            if step.to.x < step.from.x && self.kinds.contains(&TRACK) {
                action.spawn(TRACK, step.from);
            }
        }
    }
}

fn patched(patch: impl FnOnce(&mut Trek)) -> Sim {
    let mut trek = Trek {
        of_level: vec![FUEL],
        of_slab: vec![WEAR],
        paint: Some(PAINT),
        of_track: vec![],
        kinds: vec![SLAB, TRACK],
        slab_tags: Tags::empty(),
        track_tags: Tags::empty(),
        shown: vec![],
    };
    patch(&mut trek);
    Sim::with_rules(Rules::new("trek").with(trek))
}

fn played(level: &str, moves: &str) -> Sim {
    let mut sim = patched(|_| {});
    sim.load_ron(level).unwrap();
    sim.run(moves).unwrap();
    sim
}

/// The variables of the level, and then those of each thing that has any.
fn variables(sim: &Sim) -> String {
    let picture = sim.picture();
    let of_things = picture.things.iter().map(|thing| &thing.values);
    let all = [&picture.values].into_iter().chain(of_things);
    let written = all.filter(|values| !values.is_empty()).map(|values| {
        let pairs = values.iter().map(|(name, value)| format!("{name}={value}"));
        Vec::from_iter(pairs).join(" ")
    });
    Vec::from_iter(written).join(", ")
}

/// Opens the game of `old` after `patch`, checks all that must hold of it, and gives it.
#[track_caller]
fn reopened(old: &Sim, patch: impl Fn(&mut Trek)) -> Sim {
    let mut sim = resumed(old, patched(&patch));
    assert_eq!(sim.history().moves(), old.history().moves());
    assert_eq!(sim.history().can_redo(), old.history().can_redo());
    let (opened, hash) = (sim.picture(), sim.state_hash().unwrap());

    let mut fresh = patched(&patch);
    fresh.load(sim.level().unwrap()).unwrap();
    let mut undos = 0;
    while sim.history().can_undo() {
        sim.run("z").unwrap();
        undos += 1;
    }
    assert_eq!(sim.picture(), fresh.picture(), "after undoing it all");
    sim.run(&format!("{undos}y")).unwrap();
    assert_eq!(sim.picture(), opened, "after redoing it all");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    old.save().unwrap().write(&path).unwrap();
    sim.save().unwrap().write(&path).unwrap();
    let mut again = patched(&patch);
    again.load_save(&Save::read(&path).unwrap()).unwrap();
    assert_eq!(again.state_hash().unwrap(), hash, "after saving again");

    for moves in ["!", "rrl"] {
        again.run(moves).unwrap();
        fresh.run(moves).unwrap();
        assert_eq!(again.picture(), fresh.picture(), "after `{moves}`");
    }
    sim
}

#[test]
fn with_no_patch_or_only_another_order_nothing_changes() {
    let old = played(LEVEL, "rrl!rrlrz");
    let reorder = |trek: &mut Trek| trek.kinds.reverse();
    for sim in [reopened(&old, |_| {}), reopened(&old, reorder)] {
        assert_eq!(sim.state_hash().unwrap(), old.state_hash().unwrap());
        assert_eq!(sim.save().unwrap().to_ron(), old.save().unwrap().to_ron());
    }
}

#[test]
fn variables_are_as_saved_as_far_as_the_patch_allows() {
    let old = played(LEVEL, "r!rrlrz");
    let slabs = "paint=Blue wear=6, paint=Blue wear=3, paint=Red wear=0";
    assert_eq!(variables(&old), format!("fuel=17, {slabs}"));
    let cases: [(fn(&mut Trek), String); 12] = [
        (
            |trek| trek.of_level.insert(0, EXTRA),
            format!("extra=4 fuel=17, {slabs}"),
        ),
        (
            |trek| trek.of_slab.push(EXTRA),
            format!("fuel=17, {}", slabs.replace("paint", "extra=4 paint")),
        ),
        (
            |trek| trek.of_track.push(EXTRA),
            format!("fuel=17, {slabs}, extra=4"),
        ),
        (
            |trek| trek.of_level = vec![FUEL.starting_at(30)],
            format!("fuel=17, {slabs}"),
        ),
        (
            |trek| trek.of_slab = vec![WEAR.starting_at(3)],
            format!("fuel=17, {}", slabs.replace("wear=0", "wear=3")),
        ),
        (
            |trek| trek.of_level = vec![Var::number("fuel", -5..=500)],
            format!("fuel=17, {slabs}"),
        ),
        (
            |trek| trek.of_slab = vec![Var::number("wear", 1..=4)],
            "fuel=17, paint=Blue wear=4, paint=Blue wear=3, paint=Red wear=1".into(),
        ),
        (|trek| trek.of_level.clear(), slabs.into()),
        (
            |trek| (trek.of_slab, trek.paint) = (vec![], None),
            "fuel=17".into(),
        ),
        (
            |trek| trek.paint = Some(Var::word("paint", &["Green", "Blue", "Red"])),
            format!("fuel=17, {}", slabs.replace("Red", "Green")),
        ),
        (
            |trek| trek.paint = Some(Var::word("paint", &["Red", "Teal"])),
            format!("fuel=17, {}", slabs.replace("Blue", "Red")),
        ),
        (
            |trek| (trek.of_slab, trek.paint) = (vec![Var::number("paint", 2..=9)], None),
            "fuel=17, paint=2, paint=2, paint=2".into(),
        ),
    ];
    for (patch, expected) in cases {
        assert_eq!(variables(&reopened(&old, patch)), expected);
    }
}

#[test]
fn a_game_that_was_saved_at_a_restart_is_at_the_new_start() {
    let sim = reopened(&played(LEVEL, "rr!"), |trek| {
        trek.of_level = vec![FUEL.starting_at(30)];
    });
    assert_eq!(sim.picture().values["fuel"], Value::Number(30));
}

#[test]
fn what_the_saved_level_gives_is_fitted_too() {
    let level = r#"Level(fuel: 50, map: ["@-st"],
        legend: {'s': [Slab(7, Green)], 't': [Slab(paint: Blue)]})"#;
    let old = played(level, "r");
    let cases: [(fn(&mut Trek), &str); 5] = [
        (
            |trek| trek.of_level = vec![Var::number("fuel", 0..=9)],
            "fuel=9, paint=Green wear=7, paint=Blue wear=0",
        ),
        (
            |trek| (trek.of_level, trek.of_slab) = (vec![], vec![]),
            "paint=Green, paint=Blue",
        ),
        (
            |trek| trek.of_slab = vec![Var::number("wear", 0..=5)],
            "fuel=49, paint=Green wear=5, paint=Blue wear=0",
        ),
        (
            |trek| trek.of_slab.push(EXTRA),
            "fuel=49, extra=4 paint=Green wear=7, extra=4 paint=Blue wear=0",
        ),
        (
            |trek| trek.paint = Some(Var::word("paint", &["Red", "Green"])),
            "fuel=49, paint=Green wear=7, paint=Red wear=0",
        ),
    ];
    for (patch, expected) in cases {
        assert_eq!(variables(&reopened(&old, patch)), expected);
    }
}

#[test]
fn a_plate_in_the_saved_level_is_fitted_and_keeps_its_channel() {
    let mut old = patched(|trek| trek.slab_tags = Tags::PLATE);
    let level = r#"Level(map: ["@-s"], legend: {'s': [Slab("a\\b", 7, Green)]})"#;
    old.load_ron(level).unwrap();
    old.run("r").unwrap();
    let sim = reopened(&old, |trek| {
        (trek.slab_tags, trek.of_slab) = (Tags::PLATE, vec![Var::number("wear", 0..=5)]);
    });
    assert_eq!(variables(&sim), "fuel=19, paint=Green wear=5");
    assert_eq!(sim.picture().things[1].channel.as_deref(), Some(r"a\b"));
}

#[test]
fn things_of_a_kind_that_is_gone_are_left_out_unless_the_level_has_them() {
    let old = played(LEVEL, "rrll!rrl");
    let has_track = |sim: &Sim| (sim.picture().things.iter()).any(|thing| thing.kind == TRACK);
    assert!(has_track(&old));
    assert!(!has_track(&reopened(&old, |trek| trek.kinds = vec![SLAB])));

    let refused = patched(|trek| trek.kinds = vec![TRACK]).load_save(&old.save().unwrap());
    assert!(matches!(refused, Err(SimError::UnknownKind { .. })));
}

#[test]
fn a_thing_whose_tags_have_changed_in_play_gets_the_new_tags_of_its_kind() {
    let mut old = played(LEVEL, "r");
    old.edit(|editor| editor.set_tags(Id(2), Tags::WALKABLE))
        .unwrap();
    let sim = reopened(&old, |trek| trek.slab_tags = Tags::GOAL);
    assert_eq!(sim.thing(Id(2)).unwrap().tags, Tags::WALKABLE | Tags::GOAL);
}

#[test]
fn so_does_one_that_a_rule_has_made() {
    let sim = reopened(&played(LEVEL, "rrl"), |trek| {
        trek.track_tags = Tags::WALKABLE
    });
    assert_eq!(sim.thing(Id(5)).unwrap().tags, Tags::WALKABLE);
}

#[test]
fn a_game_that_new_tags_make_impossible_is_refused() {
    let save = played(LEVEL, "r").save().unwrap();
    let refused = patched(|trek| trek.slab_tags = Tags::SOLID_WALL).load_save(&save);
    assert!(refused.unwrap_err().to_string().contains("impossible"));
}

#[test]
fn a_variable_that_is_for_show_is_fitted_too() {
    let sim = reopened(&played(LEVEL, "rr"), |trek| {
        trek.of_level.clear();
        trek.shown = vec![Var::number("fuel", 0..=9).for_show(), EXTRA.for_show()];
    });
    assert!(variables(&sim).starts_with("extra=4 fuel=9,"));
}

#[test]
fn a_packed_save_is_fitted_as_a_short_one_is() {
    let long = |trek: &mut Trek| {
        trek.of_level = vec![Var::number("fuel", 0..=99_999).starting_at(70_000)];
        trek.kinds = vec![SLAB];
    };
    let mut old = patched(long);
    old.load_ron(r#"Level(map: ["@-"])"#).unwrap();
    old.run(&"rl".repeat(33_000)).unwrap();
    let text = old.save().unwrap().to_ron();
    assert!(text.contains("\"muscleman::variables\": Packed"));
    let sim = reopened(&old, |trek| {
        trek.of_level = vec![Var::number("fuel", 0..=9_999).starting_at(5), EXTRA];
    });
    assert_eq!(variables(&sim), "extra=4 fuel=4000");
}

#[test]
fn a_component_that_the_level_has_gained_starts_at_its_default() {
    #[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Score(u8);

    let scoring = || {
        Sim::with_plugins(|app: &mut App| {
            app.init_sim_level_component::<Score>("score");
        })
    };
    let mut old = Sim::new();
    old.load_ron(r#"Level(map: ["@--"])"#).unwrap();
    old.run("rrz").unwrap();
    let mut sim = resumed(&old, scoring());
    for moves in ["y", "zz", "r!"] {
        assert_eq!(sim.get(Id::LEVEL), Some(&Score(0)), "before `{moves}`");
        sim.run(moves).unwrap();
        sim = resumed(&sim, scoring());
    }
}
