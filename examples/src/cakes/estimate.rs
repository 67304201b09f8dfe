//! Help for the solver, which the game can do without.

use muscleman::own_rules::*;

use super::{CAKE, COLOUR, MIX, NIBBLER, mixed};

/// A nibbler eats one cake a step at most, and each cake needs one that has its colour or can come
/// by it.
pub fn steps_left(board: &impl Board, forbidden: &Mechanics) -> Estimate {
    let (nibblers, cakes) = (board.list(NIBBLER), board.list(CAKE));
    let may_mix = !forbidden.contains(MIX);
    let colour = |&(id, _): &(Id, Pos)| board.value(id, COLOUR);
    let mut steps = cakes.len().div_ceil(nibblers.len().max(1)) as u32;
    for cake @ &(_, cake_at) in cakes.iter() {
        let wanted = colour(cake);
        // Only grey can take more than one mixing.
        let can_become = |own| {
            wanted == "Grey"
                || nibblers
                    .iter()
                    .any(|other| mixed(own, colour(other)) == wanted)
        };
        let may_eat = |&nibbler: &&(Id, Pos)| {
            colour(nibbler) == wanted || may_mix && can_become(colour(nibbler))
        };
        let ways = nibblers
            .iter()
            .filter(may_eat)
            .map(|&(_, at)| at.distance(cake_at));
        match ways.min() {
            Some(way) => steps = steps.max(way),
            None => return Estimate::Dead,
        }
    }
    Estimate::AtLeast(steps)
}
