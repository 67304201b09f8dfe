//! Turns clicks, drags and a cursor's keys into the inputs that name cells.

use muscleman_core::{Dir, Input, Pos, Size};
use muscleman_rules::Board;

/// One way to give a legal input: a cell to choose and, for a drag, the cell to take it to.
#[derive(Clone, Copy, Debug)]
struct Choice {
    first: Pos,
    second: Option<Pos>,
    input: Input,
}

/// What the player has pointed at so far. A body can be taken by any part, whichever the rule has named.
#[derive(Clone, Debug, Default)]
pub struct Picker {
    choices: Vec<Choice>,
    bounds: Option<Size>,
    /// Whether the game has a use of its own for the arrows, so that the cursor has them only while it shows.
    shares_arrows: bool,
    cursor: Option<Pos>,
    picked: Option<Pos>,
}

impl Picker {
    /// Takes in the `legal` inputs of a `board` that is new or has changed, and lets go of what was picked.
    pub fn set_choices(&mut self, board: &impl Board, legal: &[Input]) {
        self.bounds = board.bounds();
        self.shares_arrows = board.catalog().takes(Input::Move(Dir::Up));
        self.picked = None;
        self.cursor = (self.cursor).filter(|&cell| !self.shares_arrows && self.is_on_board(cell));

        // The cells that the rule has named come first, and so win over those of another part.
        self.choices.clear();
        let mut by_other_parts = Vec::new();
        for &input in legal {
            let (first, second) = match input {
                Input::Click(cell) => (cell, None),
                Input::Drag(from, to) => (from, Some(to)),
                _ => continue,
            };
            self.choices.push(Choice {
                first,
                second,
                input,
            });
            let body = (board.things(first).next())
                .map(|top| board.body(top))
                .unwrap_or_default();
            for part in body {
                let cells = board
                    .position(part)
                    .into_iter()
                    .flat_map(|at| board.size(part).cells(at));
                by_other_parts.extend(cells.filter(|&cell| cell != first).map(|cell| Choice {
                    first: cell,
                    second: second.map(|to| cell + (to - first)),
                    input,
                }));
            }
        }
        self.choices.extend(by_other_parts);
    }

    /// The cell of the cursor, while it shows.
    pub fn cursor(&self) -> Option<Pos> {
        self.cursor
    }

    /// The cell from which a drag has been begun.
    pub fn picked(&self) -> Option<Pos> {
        self.picked
    }

    /// The cells that what is picked can be taken to.
    pub fn targets(&self) -> impl Iterator<Item = Pos> {
        self.drags().map(|(to, _)| to)
    }

    /// Whether choosing `cell` would do anything.
    pub fn accepts(&self, cell: Pos) -> bool {
        self.targets().any(|to| to == cell)
            || self.choices.iter().any(|choice| choice.first == cell)
    }

    /// Whether the arrows move the cursor, and nothing on the board.
    pub fn has_arrows(&self) -> bool {
        self.cursor.is_some() || !self.shares_arrows && !self.choices.is_empty()
    }

    /// Moves the cursor, or shows it.
    pub fn move_cursor(&mut self, dir: Dir) {
        match self.cursor {
            Some(cell) if self.is_on_board(cell + dir) => self.cursor = Some(cell + dir),
            Some(_) => {}
            None => self.show_cursor(),
        }
    }

    /// Chooses the cell of the cursor, or shows the cursor.
    pub fn choose_at_cursor(&mut self) -> Option<Input> {
        let Some(cell) = self.cursor else {
            self.show_cursor();
            return None;
        };
        self.choose(cell)
    }

    /// Begins a drag at `cell`, and says whether there is any from there.
    pub fn pick(&mut self, cell: Pos) -> bool {
        let starts_here = |choice: &Choice| choice.first == cell && choice.second.is_some();
        let can_be_dragged = self.choices.iter().any(starts_here);
        self.picked = can_be_dragged.then_some(cell);
        can_be_dragged
    }

    /// Handles a click or a tap, which may start a drag. Returns the input that it completes, if any.
    pub fn press(&mut self, cell: Pos) -> Option<Input> {
        self.cursor = None;
        self.choose(cell)
    }

    /// Ends a drag, and returns its input. A drag that goes too far in a straight line goes as far as it
    /// can. One that ends where it began was a click, and the cell stays picked.
    pub fn release(&mut self, cell: Pos) -> Option<Input> {
        let from = self.picked.filter(|&from| from != cell)?;
        // A hand strays, so only the longer side of the way counts.
        let (way, length) = (cell - from, |way: Pos| way.x.abs() + way.y.abs());
        let straight = match way.x.abs() > way.y.abs() {
            true => Pos::new(way.x, 0),
            false => Pos::new(0, way.y),
        };
        let is_on_the_way = |&(to, _): &(Pos, Input)| {
            length(to - from) + length(from + straight - to) == length(straight)
        };
        let exact = self.drags().find(|&(to, _)| to == cell);
        let furthest =
            (self.drags().filter(is_on_the_way)).min_by_key(|&(to, _)| -length(to - from));
        self.picked = None;
        exact.or(furthest).map(|(_, input)| input)
    }

    /// Whether there is anything to [cancel](Self::cancel).
    pub fn can_cancel(&self) -> bool {
        self.picked.is_some() || self.shares_arrows && self.cursor.is_some()
    }

    /// Lets go of what is picked, or else gives the arrows back to the game.
    pub fn cancel(&mut self) {
        if self.picked.take().is_none() && self.shares_arrows {
            self.cursor = None;
        }
    }

    /// A cell that can be both clicked and dragged is picked first, and clicked by choosing it again.
    fn choose(&mut self, cell: Pos) -> Option<Input> {
        let drag = self.drags().find(|&(to, _)| to == cell);
        let was_picked = self.picked.take() == Some(cell);
        if let Some((_, input)) = drag {
            return Some(input);
        }
        if !was_picked && self.pick(cell) {
            return None;
        }
        let mut clicks = self.choices.iter().filter(|choice| choice.second.is_none());
        Some(clicks.find(|click| click.first == cell)?.input)
    }

    fn drags(&self) -> impl Iterator<Item = (Pos, Input)> {
        let from_here = (self.choices.iter()).filter(|choice| Some(choice.first) == self.picked);
        from_here.filter_map(|choice| Some((choice.second?, choice.input)))
    }

    /// Puts the cursor on what is picked, or else on the first cell that can be chosen.
    pub fn show_cursor(&mut self) {
        self.cursor = (self.picked).or(self.choices.iter().map(|choice| choice.first).min());
    }

    fn is_on_board(&self, cell: Pos) -> bool {
        self.bounds.is_none_or(|map| map.contains(cell))
    }
}
