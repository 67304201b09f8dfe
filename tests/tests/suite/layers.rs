//! Fixtures that move, and what is in their way.

use muscleman::own_rules::*;

use crate::scratch_rules::*;

const RAFT: Kind = Kind::new("Raft");
const LOG: Kind = Kind::new("Log");
const FOG: Kind = Kind::new("Fog");

/// An arrow shifts all the fog, and shoves the first raft.
struct Drift;

impl Rule for Drift {
    fn declare(&self, game: &mut Declarations) {
        game.kind(RAFT, Tags::empty(), "").layer(1).glyph('r', LOOK);
        game.kind(LOG, Tags::empty(), "").layer(1).glyph('l', LOOK);
        game.kind(FOG, Tags::empty(), "")
            .stackable()
            .glyph('f', LOOK);
        game.kind(GEM, Tags::PUSHABLE, "").glyph('g', LOOK);
        game.moves("drift").glyph('&', [RAFT, GEM]);
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        let Input::Move(dir) = round.input() else {
            return;
        };
        for (fog, _) in board.all(FOG) {
            plan.propose(board, fog).shift(fog, dir);
        }
        if let Some((raft, _)) = board.all(RAFT).next() {
            plan.propose(board, raft).shove(raft, dir);
        }
    }
}

fn after(row: &str, moves: &str) -> Sim {
    played(
        &Rules::blank("drift").with(Drift),
        &format!("map: [{row:?}]"),
        moves,
    )
}

#[test]
fn a_fixture_pushes_its_own_layer_and_passes_under_all_else() {
    assert_eq!(
        things(&after("rlg-", "rr")),
        "Raft(2, 0) Gem(2, 0) Log(3, 0)"
    );
    assert_eq!(things(&after("rl#", "r")), "Raft(0, 0) Log(1, 0)");
}

#[test]
fn stackable_things_pile_up_against_a_wall_and_come_apart_by_undo() {
    assert_eq!(things(&after("ff-#", "rr")), "Fog(2, 0) Fog(2, 0)");
    assert_eq!(things(&after("ff-#", "rrzz")), "Fog(0, 0) Fog(1, 0)");
}

#[test]
fn a_cell_is_drawn_by_the_glyph_that_stands_for_all_of_it() {
    assert_eq!(after("rg", "r").picture().to_string(), " &\n");
    assert_eq!(after("&-", "r").picture().to_string(), "gr\n");
}

#[test]
fn a_big_crate_needs_all_its_cells_in_a_round_in_which_a_fixture_moves() {
    let rules = Rules::blank("drift").with(Walk).with(Push).with(Drift);
    let after = |second_row: &str| {
        let fields =
            format!("map: [\"@C--f-\", {second_row:?}], legend: {{'C': [BigCrate(2, 2)]}}");
        things(&played(&rules, &fields, "r+w"))
    };
    assert_eq!(
        after("----@-"),
        "Player(1, 0) BigCrate(2, 0) Fog(5, 0) Player(4, 1)"
    );
    assert_eq!(
        after("---@--"),
        "Player(0, 0) BigCrate(1, 0) Fog(5, 0) Player(3, 1)"
    );
}
