//! Every way to give each player one input.

use muscleman_core::{Catalog, Dir, Id, Input};
use muscleman_rules::{Board, is_taken};
use smallvec::SmallVec;

/// The inputs that one player can choose from.
pub(crate) type Menu = SmallVec<[Input; 12]>;

/// The input for a move toward `dir`. It comes from a table, as a processor stalls on copying an
/// input that has just been written in parts.
#[inline]
pub(crate) fn move_input(dir: Dir) -> &'static Input {
    static MOVES: [Input; 4] = [
        Input::Move(Dir::Up),
        Input::Move(Dir::Down),
        Input::Move(Dir::Left),
        Input::Move(Dir::Right),
    ];
    &MOVES[dir as usize]
}

/// The built-in inputs that `game` has, and then its actions.
pub(crate) fn menu_of(game: &Catalog) -> Menu {
    let built_in = (Input::BUILT_IN.into_iter()).filter(|&input| game.takes(input));
    (built_in.chain(game.actions().map(|(letter, _)| Input::Custom(letter)))).collect()
}

/// Counts through the players' menus like an odometer, as there may be too many steps to list.
#[derive(Debug, Default)]
pub(crate) struct Combinations {
    menus: Vec<Menu>,
    places: Vec<usize>,
    inputs: Vec<Input>,
    has_begun: bool,
    /// Whether to leave out the steps in which several players do more than wait.
    pub take_turns: bool,
}

impl Combinations {
    /// Starts again, with the menu that `fill` makes for each player. A player who is gone waits.
    #[inline]
    pub fn reset(&mut self, board: &impl Board, mut fill: impl FnMut(Id, &mut Menu)) {
        self.menus.resize_with(board.seats().len(), Menu::new);
        self.places.clear();
        self.inputs.clear();
        for (&player, menu) in board.seats().iter().zip(&mut self.menus) {
            menu.clear();
            match is_taken(board, player) {
                true => fill(player, menu),
                false => menu.push(Input::Wait),
            }
            if self.take_turns
                && let Some(wait) = menu.iter().position(|&input| input == Input::Wait)
            {
                menu.swap(0, wait);
            }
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
        if self.take_turns && self.menus.len() > 1 {
            return self.advance_one();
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

    /// Advances to the next step in which just one player acts. The first input of each menu is the
    /// wait.
    fn advance_one(&mut self) -> bool {
        let acting = self.places.iter().position(|&place| place > 0).unwrap_or(0);
        for rank in acting..self.menus.len() {
            self.places[rank] += 1;
            if let Some(&next) = self.menus[rank].get(self.places[rank]) {
                self.inputs[rank] = next;
                return true;
            }
            (self.places[rank], self.inputs[rank]) = (0, Input::Wait);
        }
        false
    }

    #[inline]
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }
}
