//! Showing that a level can't be won by counting, without a search.

use std::collections::VecDeque;

use muscleman_core::{Mechanic, MechanicBits, Picture, Tags};

use crate::{
    answer::Impossibility,
    space::{
        packed::{
            board::PackedBoard,
            layout::{Cell, WALL},
        },
        possible::{possible_mechanics, stock},
    },
};

/// Finds a reason why the board can't be won, if counting shows one. Only the built-in rules may
/// move things and give wins on it.
pub(crate) fn impossibility(
    picture: &Picture,
    board: &PackedBoard,
    forbidden: MechanicBits,
) -> Option<Impossibility> {
    let layout = &*board.layout;
    if layout.goals.is_empty() && !layout.has_exit {
        return Some(Impossibility::NothingToWin);
    }
    let possible = possible_mechanics(picture, forbidden);
    let if_possible = |mechanic, count| {
        if possible.contains(mechanic) {
            count
        } else {
            0
        }
    };
    let halves = stock(picture, possible, Tags::KEY_HALF);
    let joined = if_possible(Mechanic::Combine, halves / 2);
    let keys = if_possible(
        Mechanic::Unlock,
        stock(picture, possible, Tags::KEY) + joined,
    );
    let bridges = if_possible(Mechanic::Sink, stock(picture, possible, Tags::SINKABLE));
    let is_water = |cell| board.terrain_at(cell) & (Tags::WATER | Tags::WALKABLE) == Tags::WATER;
    let is_lock = |cell| board.terrain_at(cell).contains(Tags::LOCK);
    let is_shut = |cell: Cell| {
        layout.ground[cell as usize].intersects(Tags::SOLID_WALL)
            || !possible.contains(Mechanic::Door)
                && board
                    .terrain_at(cell)
                    .contains(Tags::DOOR | Tags::SOLID_WALL)
    };
    let mut used_up = 0;
    if layout.has_exit {
        let [locks, water] = [&is_lock as &dyn Fn(Cell) -> bool, &is_water]
            .map(|counts| fewest_to_exit(board, is_shut, counts));
        for player in layout.players.iter().map(|id| &board.slots[id.index()]) {
            let (Some(locks), Some(water)) =
                (locks[player.cell as usize], water[player.cell as usize])
            else {
                return Some(Impossibility::ExitShutOff(player.pos));
            };
            if locks > keys {
                return Some(Impossibility::TooFewKeys {
                    locks,
                    keys,
                    halves: halves - 2 * joined,
                });
            } else if water > bridges {
                return Some(Impossibility::TooMuchWater { water, bridges });
            }
            used_up = used_up.max(locks + water);
        }
    }
    let mut cells = Vec::new();
    board.for_each_piece_cell(|_, cell| cells.push(cell));
    let (pieces, goals) = (cells.len().saturating_sub(used_up), layout.goals.len());
    if pieces < goals {
        return Some(Impossibility::TooFewPieces { pieces, goals });
    }
    // A swing passes a corner, but the player's cell joins its two ends.
    let mut is_reached = vec![false; layout.cell_count()];
    while let Some(cell) = cells.pop() {
        if !layout.ground[cell as usize].is_hard()
            && !std::mem::replace(&mut is_reached[cell as usize], true)
        {
            cells.extend(layout.beside[cell as usize]);
        }
    }
    let shut_off = layout
        .goals
        .iter()
        .find(|&&goal| !is_reached[goal as usize]);
    shut_off.map(|&goal| Impossibility::GoalShutOff(layout.positions[goal as usize]))
}

/// By cell: the fewest cells for which `count` holds on any walk to an exit.
fn fewest_to_exit(
    board: &PackedBoard,
    is_shut: impl Fn(Cell) -> bool,
    count: impl Fn(Cell) -> bool,
) -> Vec<Option<usize>> {
    let layout = &*board.layout;
    let mut fewest = vec![None; layout.cell_count()];
    let exits = (1..layout.cell_count() as Cell)
        .filter(|&cell| board.terrain_at(cell).contains(Tags::EXIT));
    let mut pending: VecDeque<_> = exits.map(|exit| (exit, 0)).collect();
    while let Some((cell, beyond)) = pending.pop_front() {
        if cell == WALL || fewest[cell as usize].is_some() || is_shut(cell) {
            continue;
        }
        fewest[cell as usize] = Some(beyond);
        for next in layout.beside[cell as usize] {
            match count(cell) {
                true => pending.push_back((next, beyond + 1)),
                false => pending.push_front((next, beyond)),
            }
        }
    }
    fewest
}
