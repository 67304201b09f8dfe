//! Walks that are folded from what rules are seen to do lose no way, whatever those rules look at.

use muscleman::{own_rules::*, solver::Method};
use muscleman_tests::Rng;

use crate::scratch_rules::*;

fn player(board: &impl Board) -> Pos {
    board.position(board.players()[0]).unwrap()
}

/// Compares the fewest steps with and without pruning in random rooms, and gives the share of the states that are left.
fn share_of_states(rules: &Rules) -> f64 {
    let (mut states, mut wins) = ([0, 0], 0);
    for seed in 0..40 {
        let (mut rng, mut cells) = (Rng(seed), vec!['-'; 25]);
        for glyph in "#pprr.gg@".chars() {
            let free = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell] == '-'));
            cells[rng.pick(&free)] = glyph;
        }
        let rows = Vec::from_iter(cells.chunks(5).map(String::from_iter));
        let (_, level, solver) = start(rules, &format!("rules: Classic, map: {rows:?}"));
        let [whole, folded] = [Method::Unpruned, Method::Packed]
            .map(|method| solver.clone().method(method).solve(&level).unwrap());
        assert_eq!(folded.outcome.steps(), whole.outcome.steps(), "{rows:?}");
        wins += usize::from(whole.outcome.steps().is_some());
        states = [states[0] + whole.states, states[1] + folded.states];
    }
    assert!((5..40).contains(&wins), "{wins} wins");
    states[1] as f64 / states[0] as f64
}

#[test]
fn a_rule_that_promises_nothing_has_its_walks_folded() {
    assert!(share_of_states(&rules! {}) < 0.25);
}

#[test]
fn a_verdict_may_look_into_the_players_cell() {
    let beams = rules! { judge(board, verdict) {
        let hit = |(_, at)| board.ray(at, Dir::Down).find_map(|cell| board.occupant(cell));
        match board.all(PAD).filter_map(hit).any(|id| board.is(id, Kind::Player)) {
            true => Verdict::Lost("Burnt."),
            false => verdict,
        }
    } };
    assert!(share_of_states(&beams) < 0.5);
}

#[test]
fn a_verdict_may_ask_where_the_player_is() {
    let leash = rules! { judge(board, verdict) {
        match board.all(GEM).all(|(_, at)| at.distance(player(board)) > 3) {
            true => Verdict::Lost("Too far."),
            false => verdict,
        }
    } };
    assert!(share_of_states(&leash) < 0.5);
}

#[test]
fn a_walk_may_depend_on_a_far_cell_or_a_variable() {
    let gate = rules! { amend(board, action) {
        let is_open = board.occupant(Pos::new(1, 1)).is_some() || board.value(Id::LEVEL, COUNT) > 0;
        if let (false, &[step]) = (is_open, action.moves()) && board.find(step.to, PAD).is_some() {
            action.cancel();
        }
    }
    react(board, round, plan) {
        for step in round.moves().iter().filter(|step| board.is(step.id, GEM) && board.find(step.to, RUG).is_some()) {
            plan.propose(board, step.id).set(Id::LEVEL, COUNT, 1);
        }
    } };
    assert!(share_of_states(&gate) < 0.5);
}

#[test]
fn a_walk_may_go_one_way_and_depend_on_floor_that_wears() {
    let slopes = rules! { react(board, round, plan) {
        for step in round.moves().iter().filter(|_| round.is_first_round()) {
            let rug = board.find(step.to, RUG);
            match (rug.filter(|_| board.is(step.id, GEM)), rug) {
                (Some(rug), _) => _ = plan.propose(board, rug).add(rug, WEAR, -2),
                (_, Some(rug)) if board.value(rug, WEAR) > 0 => _ = plan.propose(board, rug).shift(step.id, Dir::Left),
                _ => {}
            }
        }
    } };
    assert!(share_of_states(&slopes) < 0.5);
}

#[test]
fn a_walk_may_depend_on_all_the_things_of_a_kind() {
    let shy = rules! { amend(board, action) {
        if let &[step] = action.moves()
            && board.find(step.to, PAD).is_some()
            && board.all(GEM).any(|(_, at)| at.x == step.to.x)
        {
            action.cancel();
        }
    } };
    assert!(share_of_states(&shy) < 0.5);
}
