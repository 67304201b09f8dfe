//! Every way to give each player one input.

use muscleman_core::Input;
use smallvec::SmallVec;

/// The inputs that one player can choose from.
pub(crate) type Menu = SmallVec<[Input; 12]>;

/// Counts through the players' menus like an odometer, as there may be too many steps to list.
#[derive(Debug, Default)]
pub(crate) struct Combinations {
    menus: Vec<Menu>,
    places: Vec<usize>,
    inputs: Vec<Input>,
    has_begun: bool,
}

impl Combinations {
    /// Starts again, with the menu that `fill` makes for each rank.
    #[inline]
    pub fn reset(&mut self, players: usize, mut fill: impl FnMut(usize, &mut Menu)) {
        self.menus.resize_with(players, Menu::new);
        self.places.clear();
        self.inputs.clear();
        for (rank, menu) in self.menus.iter_mut().enumerate() {
            menu.clear();
            fill(rank, menu);
            self.places.push(0);
            self.inputs.push(menu.first().copied().unwrap_or_default());
        }
        self.has_begun = false;
    }

    /// Goes on to the next combination, if there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        if !std::mem::replace(&mut self.has_begun, true) {
            return true;
        }
        for ((menu, place), input) in
            (self.menus.iter().zip(&mut self.places)).zip(&mut self.inputs)
        {
            *place += 1;
            if let Some(&next) = menu.get(*place) {
                *input = next;
                return true;
            }
            (*place, *input) = (0, menu.first().copied().unwrap_or_default());
        }
        false
    }

    #[inline]
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }
}
