//! The way to a cell, for a game that is played with a pointer.

use std::{collections::VecDeque, sync::Arc};

use muscleman_core::{Dir, Id, Input, Mechanic, Picture, Pos, Tags};
use muscleman_rules::{Board, Rules, Stepper};
use rustc_hash::FxHashMap;

use crate::space::packed::{
    board::PackedBoard, codec::Codec, game::play, layout::Layout, miss::LayoutMiss,
};

/// Finds a short walk for `player` to a cell that `is_goal`, while the other players wait. Returns
/// each step's direction and the cell where it ends. Every step is played by the rules, and none
/// pushes anything or loses the game.
///
/// Each cell is tried only as it is first reached, so there may be a way that this doesn't find.
#[doc(alias("pathfinding", "click_to_move"))]
pub fn walk_to(
    rules: &Rules,
    picture: &Picture,
    player: Id,
    is_goal: impl Fn(Pos) -> bool,
) -> Option<Vec<(Dir, Pos)>> {
    let rank = picture
        .tagged(Tags::PLAYER)
        .position(|thing| thing.id == player)?;
    // The player has to keep one slot.
    let mut known_misses =
        Vec::from_iter(picture.catalog.has_own_rules.then_some(LayoutMiss::Order));
    loop {
        let mut board = PackedBoard::new(Arc::new(
            Layout::with_room_for(picture, &known_misses).ok()?,
        ));
        let way = explore(&mut board, Stepper::new(rules.clone()), rank, &is_goal);
        match board.miss() {
            Some(miss) => miss.add_to(&mut known_misses).ok()?,
            None => return way,
        }
    }
}

fn explore(
    board: &mut PackedBoard,
    mut stepper: Stepper,
    rank: usize,
    is_goal: impl Fn(Pos) -> bool,
) -> Option<Vec<(Dir, Pos)>> {
    let (player, mut codec) = (board.players()[rank], Codec::new(&board.layout, true));
    let state = |codec: &mut Codec, board: &PackedBoard| {
        let mut words = vec![0; codec.words()];
        codec.pack(board, &mut words);
        words
    };
    let seat = (board.seats().iter().position(|&seat| seat == player)).unwrap_or(0);
    let (start, mut inputs) = (board.position(player)?, vec![Input::Wait; seat + 1]);
    let mut came_from = FxHashMap::from_iter([(start, None)]);
    let mut pending = VecDeque::from([(start, Some(state(&mut codec, board)))]);
    while let Some((from, words)) = pending.pop_front() {
        if is_goal(from) {
            let back = |&(_, at): &(Dir, Pos)| came_from[&at];
            let mut trail: Vec<_> = std::iter::successors(came_from[&from], back).collect();
            trail.reverse();
            let ends = trail.iter().skip(1).map(|&(_, pos)| pos).chain([from]);
            return Some(trail.iter().map(|&(dir, _)| dir).zip(ends).collect());
        }
        // A win ends the walk.
        let Some(words) = words else { continue };
        codec.unpack(&words, board);
        for dir in Dir::ALL {
            board.roll_back();
            inputs[seat] = Input::Move(dir);
            let is_walk =
                play(&mut stepper, board, &inputs).is_ok_and(|used| !used.contains(Mechanic::Push));
            if board.miss().is_some() {
                return None;
            }
            if let Some(to) = board
                .position(player)
                .filter(|to| is_walk && !board.is_lost() && !came_from.contains_key(to))
            {
                came_from.insert(to, Some((dir, from)));
                pending.push_back((to, (!board.is_won()).then(|| state(&mut codec, board))));
            }
        }
    }
    None
}
