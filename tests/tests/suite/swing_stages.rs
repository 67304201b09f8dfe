//! The three stages of a swing, each alone: scan, resolve and apply.

use muscleman_core::{Obstacle, Opening, Reason};
use muscleman_rules::{
    Arbiter, ArrayBoard, Plan, SwingLine, SwingOp, Terminus, commit_moves, commit_ops,
    resolve_swing, scan_swing,
};
use muscleman_sim::prelude::*;

use crate::support::*;

/// A row that starts with the player, so that its things have the ids 1, 2, 3...
fn row(drawing: &str) -> Sim {
    scene(drawing).build().unwrap()
}

fn scan(sim: &Sim) -> SwingLine {
    scan_swing(&sim.board(), Pos::new(1, 0), Dir::Right)
}

fn assert_scan(sim: &Sim, pieces: &[u32], terminus: Terminus) {
    let line = scan(sim);
    let found: Vec<u32> = line.pieces.iter().map(|id| id.0).collect();
    assert_eq!(
        (&*found, line.terminus, line.dir),
        (pieces, terminus, Dir::Right)
    );
}

fn resolve(drawing: &str) -> Vec<SwingOp> {
    let sim = row(drawing);
    resolve_swing(&sim.board(), &scan(&sim), None).to_vec()
}

/// The row after `ops`, and the events.
fn apply(drawing: &str, ops: &[SwingOp]) -> (String, Vec<String>) {
    let mut board = ArrayBoard::new(&row(drawing).picture()).unwrap();
    let (mut plan, mut batch) = (Plan::default(), EventBatch::default());
    plan.propose(&board, Id(1)).apply_swing(ops);
    Arbiter::default().resolve(&board, &mut plan).unwrap();
    commit_moves(&mut board, &plan, &mut batch);
    commit_ops(&mut board, &mut plan, &mut batch);
    let events = batch.iter().map(ToString::to_string).collect();
    (board.picture().to_string().trim_end().into(), events)
}

/// The wall in a row without floor before it.
fn wall(id: u32) -> Obstacle {
    Obstacle::new(Reason::Terrain, Pos::new(id as i32 - 1, 0), Some(Id(id)))
}

fn slide(id: u32) -> SwingOp {
    SwingOp::Move {
        entity: Id(id),
        dir: Dir::Right,
    }
}

#[test]
fn scanning_floor_finds_nothing() {
    assert_scan(&row("@-$"), &[], Terminus::Open);
}

#[test]
fn scanning_finds_a_lone_piece() {
    assert_scan(&row("@$-$"), &[2], Terminus::Open);
}

#[test]
fn scanning_finds_a_line_nearest_first() {
    assert_scan(&row("@$HT-"), &[2, 3, 4], Terminus::Open);
}

#[test]
fn scanning_ends_at_a_wall() {
    assert_scan(&row("@$#$"), &[2], Terminus::Hard(wall(3)));
}

#[test]
fn scanning_ends_at_rubble() {
    assert_scan(&row("@$%$"), &[2], Terminus::Soft(Id(3)));
}

#[test]
fn scanning_crosses_a_heavy_box_that_was_retagged_as_sunk() {
    let mut sim = row("@$H$-");
    assert_scan(&sim, &[2, 3, 4], Terminus::Open);
    sim.edit(|editor| {
        editor.remove_tags(Id(3), Tags::PUSHABLE | Tags::SINKABLE)?;
        editor.add_tags(Id(3), Tags::WALKABLE)
    })
    .unwrap();
    assert_scan(&sim, &[2, 4], Terminus::Open);
    assert_eq!(scan(&sim).before_last_gap, Some(1));
}

#[test]
fn scanning_from_a_wall_finds_only_the_wall() {
    assert_scan(&row("@#$"), &[], Terminus::Hard(wall(2)));
}

#[test]
fn an_empty_open_line_resolves_to_nothing() {
    assert_eq!(resolve("@-"), []);
}

#[test]
fn an_empty_line_at_a_wall_resolves_to_a_block() {
    assert_eq!(resolve("@#"), [SwingOp::Block(wall(2))]);
}

#[test]
fn an_open_line_resolves_to_a_move_for_each_piece() {
    assert_eq!(resolve("@$$-"), [slide(2), slide(3)]);
}

#[test]
fn a_line_at_rubble_resolves_to_moves() {
    assert_eq!(resolve("@$%"), [slide(2)]);
}

#[test]
fn a_line_at_a_wall_resolves_to_a_block_alone() {
    assert_eq!(resolve("@$#"), [SwingOp::Block(wall(3))]);
}

#[test]
fn a_heavy_box_at_a_wall_resolves_to_a_block_alone() {
    assert_eq!(resolve("@H#"), [SwingOp::Block(wall(3))]);
}

#[test]
fn heavy_boxes_with_room_resolve_to_moves() {
    assert_eq!(resolve("@HH-"), [slide(2), slide(3)]);
}

#[test]
fn applying_a_move_slides_the_piece() {
    let (row, events) = apply("@$-", &[slide(2)]);
    assert_eq!(row, "@ $");
    assert_eq!(events, ["#2 moved (1, 0) -> (2, 0) [Swing]"]);
}

#[test]
fn applying_a_block_changes_nothing() {
    assert_eq!(
        apply("@$#", &[SwingOp::Block(wall(3))]),
        ("@$#".into(), vec![])
    );
}

#[test]
fn applying_several_moves_reports_the_farthest_first() {
    let (row, events) = apply("@$H-", &[slide(2), slide(3)]);
    assert_eq!(row, "@ $H");
    assert_eq!(
        events,
        [
            "#3 moved (2, 0) -> (3, 0) [Swing]",
            "#2 moved (1, 0) -> (2, 0) [Swing]"
        ]
    );
}

#[test]
fn applying_an_open_puts_the_contents_in_the_containers_place() {
    let open = SwingOp::Open {
        container: Id(2),
        how: Opening::Hammer,
        anvils: [None; 2],
    };
    let (row, events) = apply("@b#", &[open]);
    assert_eq!(row, "@K#");
    assert_eq!(
        events,
        [
            "#2 broke open at (1, 0) [Hammer]",
            "#2 vanished from (1, 0)",
            "#4 appeared at (1, 0)"
        ]
    );
}
