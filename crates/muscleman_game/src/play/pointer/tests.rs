//! The ways that a click makes a player walk.

use muscleman_sim::prelude::{Level, Sim, SimWorld};

use super::*;
use crate::tests::{Game, home};

fn way(rows: &[&str], holding: bool, goal: (i32, i32)) -> Option<Vec<(i32, i32)>> {
    let mut sim = Sim::new();
    sim.load(&Level::from_rows(rows, []).unwrap()).unwrap();
    sim.run(if holding { "g" } else { "" }).unwrap();
    let path = path(
        &Rules::default(),
        &sim.picture(),
        sim.board().players()[0],
        goal.into(),
    )?;
    Some(path.into_iter().map(|(_, at)| at.into()).collect())
}

#[test]
fn a_walk_goes_round_pieces_and_water_and_over_bridges() {
    let expected = vec![(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)];
    assert_eq!(way(&["@$ ", " ~ ", " = "], false, (2, 0)), Some(expected));
    assert_eq!(way(&["@% ", " ~ ", " # "], false, (2, 0)), None);
}

#[test]
fn a_walk_to_a_piece_stops_beside_it_and_the_next_click_pushes() {
    assert_eq!(way(&["@  $ "], false, (3, 0)), Some(vec![(1, 0), (2, 0)]));
    assert_eq!(way(&["  @$ "], false, (3, 0)), Some(vec![(3, 0)]));
}

#[test]
fn a_click_walks_the_whole_way_as_the_rules_play_it() {
    let legend = r#"legend: {'A': [Door("a")], 'P': [Player, Plate("a")]}"#;
    for (row, walked) in [("@     ", "rrrrr"), ("PA    ", "rrrrr")] {
        let home = home(&[("a.ron", &format!(r#"Level(map: ["{row}"], {legend})"#))]);
        let mut game = Game::start(&home, Some("levels"));
        let (board, cell) = (game.0.world().sim_board().unwrap(), Pos::new(5, 0));
        let path = path(
            &Rules::default(),
            &board.picture(),
            board.players()[0],
            cell,
        )
        .unwrap();
        let mut pointer = game.0.world_mut().resource_mut::<Pointer>();
        (pointer.aim, pointer.is_chosen) = (Some(Aim { cell, path }), true);
        game.tap(&[]);
        game.wait_until(|game| game.0.world().resource::<Pointer>().walk.is_empty());
        assert_eq!(game.moves(), walked);
    }
}

#[test]
fn no_way_leads_through_a_door_that_would_have_shut() {
    let mut sim = Sim::new();
    sim.load_ron(r#"Level(map: ["P  A "], legend: {'A': [Door("a")], 'P': [Player, Plate("a")]})"#)
        .unwrap();
    let player = sim.board().players()[0];
    assert_eq!(
        path(&Rules::default(), &sim.picture(), player, Pos::new(4, 0)),
        None
    );
}

#[test]
fn a_carried_piece_needs_room_too() {
    assert_eq!(
        way(&["@  ", "$~ "], true, (2, 0)),
        Some(vec![(1, 0), (2, 0)])
    );
    assert_eq!(way(&["@  ", "$# "], true, (2, 0)), None);
}
