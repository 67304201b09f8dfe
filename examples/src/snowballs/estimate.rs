//! Help for the solver, which the game can do without.

use muscleman::own_rules::*;

use super::{GROW, LARGE, SIZES, SNOW};

/// Balls never shrink, each size that one gains takes a cell of snow, and each has to meet two
/// others.
pub fn steps_left(board: &impl Board, forbidden: &Mechanics) -> Estimate {
    let balls = SIZES.map(|size| board.list(size));
    let [small, medium, large] = balls.each_ref().map(|balls| balls.len());
    let (piles, left_over) = ((small + medium + large) / 3, (small + medium + large) % 3);
    let growth = (3 * piles).saturating_sub(medium + 2 * large);
    let has_snow = growth == 0 || !forbidden.contains(GROW) && growth <= board.list(SNOW).len();
    let is_stuck = |&(_, at): &(Id, Pos)| is_corner(board, at) && board.find(at, LARGE).is_none();
    let any_is_stuck = balls[..2].iter().any(|balls| balls.iter().any(is_stuck));
    if left_over > 0 || small < piles || large > piles || !has_snow || any_is_stuck {
        return Estimate::Dead;
    }

    // Three balls meet in half the sum of their three distances, each of which is counted from both
    // ends.
    let cells = balls
        .iter()
        .flat_map(|balls| balls.iter().map(|&(_, at)| at));
    let ways: u32 = cells
        .clone()
        .map(|at| to_nearest_two(at, cells.clone()))
        .sum();
    Estimate::AtLeast(ways.div_ceil(4).max(growth as u32))
}

fn is_corner(board: &impl Board, at: Pos) -> bool {
    let has_wall = |side: Dir| {
        [side, side.opposite()]
            .iter()
            .any(|&dir| board.terrain(at + dir).is_hard())
    };
    has_wall(Dir::Up) && has_wall(Dir::Left)
}

/// The sum of the distances from the ball at `at`, which is among `balls`, to the two nearest
/// others.
fn to_nearest_two(at: Pos, balls: impl Iterator<Item = Pos>) -> u32 {
    let insert = |[first, second, third]: [u32; 3], way: u32| {
        [
            way.min(first),
            way.clamp(first, second),
            way.clamp(second, third),
        ]
    };
    let [_itself, nearest, next] = balls
        .map(|other| at.distance(other))
        .fold([u32::MAX; 3], insert);
    nearest + next
}
