//! Reloading, and what is said about a level.

use muscleman_play::glossary::Uses;

use super::*;

#[test]
fn a_saved_level_starts_afresh_only_if_its_board_has_changed() {
    let home = Home::with(&[("levels/b.ron", r#"Level(map: ["@$  ."])"#)]);
    let mut front = home.play("levels").moves("r");
    home.write("levels/a.ron", r#"Level(map: ["@$."])"#);
    front.wait_until(|front| front.state() == (2, 1, None));

    home.write("levels/b.ron", r#"Level(map: ["@$ ?."])"#);
    front.wait_until(|front| front.play.broken.is_some());
    assert_eq!(front.sim.steps(), 1);

    home.write("levels/b.ron", r#"Level(map: ["@$ ."])"#);
    front.wait_until(|front| front.play.broken.is_none());
    assert_eq!(front.state(), (2, 0, None));
    assert_eq!(
        front.play.message(|_, _| None, ["H", "R"]).unwrap().1,
        "Reloaded."
    );
}

#[test]
fn the_verdict_makes_par_the_optimum() {
    let home = Home::with(&[("a.ron", r#"Level(map: ["@$ ."], solution: "rlrr")"#)]);
    let mut front = home.play("a.ron");
    let par = |front: &Front| {
        front
            .play
            .par()
            .map(|par| (par.name(&front.play.language), par.steps))
    };
    assert_eq!(par(&front), Some(("Par".into(), 4)));
    front.play.wants_verdicts = true;
    front.wait_until(|front| par(front) == Some(("Optimum".into(), 2)));
}

#[test]
fn the_rules_explain_every_kind() {
    let topics = &muscleman_sim::Rules::muscleman().catalog().topics;
    let explained: Vec<_> = topics.iter().flat_map(|topic| &topic.kinds).collect();
    let missing: Vec<_> = Kind::BUILT_IN
        .iter()
        .filter(|kind| !explained.contains(kind))
        .collect();
    assert_eq!(missing, [&Kind::Player, &Kind::Wall]);
}

#[test]
fn lifting_is_of_use_only_where_something_can_be_lifted() {
    let lifts = |row, rules| {
        Uses::of(
            &Level::from_rows([row], [])
                .unwrap()
                .with_ruleset(rules)
                .picture(),
        )
        .grabbing
    };
    assert!(lifts("@$", Ruleset::Muscleman));
    assert!(!lifts("@H", Ruleset::Muscleman) && !lifts("@$", Ruleset::Classic));
}
