//! The board in the terminal, and whom the keys move on it.

use std::time::{Duration, Instant};

use muscleman_core::{Command, Input, Inputs, Pos, Turn};
use muscleman_play::{Picker, Play, remark};
use muscleman_sim::{Board as _, Sim};
use ratatui::layout::{Position, Rect};

use super::{board::Board, flashes::flashes, keys::UserAction, stack::Mark};

const FLASH: Duration = Duration::from_millis(90);

#[derive(Default)]
pub struct Playfield {
    pub sim: Sim,
    pub board: Board,
    /// The rank of the player whom the main keys move.
    pub chosen: usize,
    /// The rank of the player whom the view follows.
    pub followed: usize,
    /// The inputs so far of a step that all players take together.
    pub joint_inputs: Option<Vec<Input>>,
    pub picker: Picker,
    /// Where on the screen the board was last drawn.
    pub area: Rect,
    /// A remark on the last key. The next key clears it, and `error` too.
    pub remark: Option<String>,
    pub error: Option<String>,
    /// Cells that are lit up, and until when.
    pub flash: Option<(Vec<(Pos, Mark)>, Instant)>,
    /// The value of [`Play::loads`] when the board was made.
    loads: u64,
}

impl Playfield {
    pub fn new(sim: Sim) -> Self {
        Self {
            sim,
            ..Self::default()
        }
    }

    pub fn is_won(&self) -> bool {
        self.board.picture().won
    }

    /// Starts afresh if another game has been put in the sim.
    pub fn reset_if_reloaded(&mut self, play: &Play) {
        if std::mem::replace(&mut self.loads, play.loads) != play.loads {
            (self.board, self.chosen, self.followed) = (Board::new(self.sim.picture()), 0, 0);
            (self.joint_inputs, self.remark, self.flash) = (None, None, None);
            self.picker = Picker::default();
            self.read_seats_and_cell_inputs();
            if self.picker.has_arrows() {
                self.picker.show_cursor();
            }
        }
    }

    /// Reads who is in play, and what can be chosen.
    fn read_seats_and_cell_inputs(&mut self) {
        let board = self.sim.board();
        self.board.set_seats(board.seats());
        match board.cell_inputs() {
            Ok(legal) => self.picker.set_choices(&board, &legal),
            Err(error) => self.error = Some(error.to_string()),
        }
    }

    /// The cell at a place on the screen, which may be off the board.
    pub fn cell_at(&self, place: Position) -> Pos {
        let column = i32::from(place.x) - i32::from(self.area.x);
        let row = i32::from(place.y) - i32::from(self.area.y);
        self.board.corner() + Pos::new(column.div_euclid(2), row)
    }

    /// The cells that stand out. Later ones win.
    pub fn marks(&self, play: &Play) -> Vec<(Pos, Mark)> {
        let targets = self.picker.targets().chain(play.advised_cells());
        (targets.map(|cell| (cell, Mark::Target)))
            .chain(self.picker.picked().map(|cell| (cell, Mark::Picked)))
            .chain(self.picker.cursor().map(|cell| (cell, Mark::Cursor)))
            .chain(
                self.flash
                    .iter()
                    .flat_map(|(cells, _)| cells.iter().copied()),
            )
            .collect()
    }

    /// Does what concerns only this board, and ignores the rest.
    pub fn act(&mut self, action: UserAction, play: &mut Play) {
        let was_idle = self
            .picker
            .cursor()
            .is_some_and(|cell| !self.picker.accepts(cell));
        let picked = match action {
            UserAction::Play(Input::Move(dir)) if self.picker.has_arrows() => {
                return self.picker.move_cursor(dir);
            }
            UserAction::Play(Input::Grab) if self.picker.cursor().is_some() => {
                self.picker.choose_at_cursor()
            }
            UserAction::Confirm if self.joint_inputs.is_none() && play.advised().is_empty() => {
                self.picker.choose_at_cursor()
            }
            UserAction::Play(input) if !self.sim.board().catalog().takes(input) => {
                // Space has no other use in this game.
                (input == Input::Grab)
                    .then(|| self.picker.choose_at_cursor())
                    .flatten()
            }
            UserAction::Press(cell) => self.picker.press(cell),
            UserAction::Release(cell) => self.picker.release(cell),
            _ => return self.command(action, play),
        };
        if let Some(input) = picked {
            self.command(UserAction::Play(input), play);
        } else if was_idle
            && !self.is_won()
            && matches!(action, UserAction::Confirm | UserAction::Play(Input::Grab))
        {
            self.remark = Some(play.language.say("terminal-nothing-there"));
        }
    }

    fn command(&mut self, action: UserAction, play: &mut Play) {
        let count = self.board.player_count().max(1);
        let partner = (self.chosen + 1) % count;
        match (action, self.joint_inputs.take()) {
            (UserAction::Play(input) | UserAction::PlayPartner(input), Some(mut inputs)) => {
                inputs.push(input);
                if inputs.len() == count {
                    self.play(Inputs::from(&*inputs).into(), play);
                } else {
                    self.joint_inputs = Some(inputs);
                }
            }
            (UserAction::Confirm, Some(inputs)) => self.play(Inputs::from(&*inputs).into(), play),
            (UserAction::Confirm, None) => play
                .advised()
                .into_iter()
                .for_each(|command| self.play(command, play)),
            (UserAction::Hint, _) => play.ask_hint(self.sim.world()),
            (UserAction::Together | UserAction::Undo, Some(_)) => {}
            (UserAction::Together, None) if !self.is_won() => self.joint_inputs = Some(Vec::new()),
            (UserAction::Play(input), None) => self.play_alone(self.chosen, input, play),
            (UserAction::PlayPartner(input), None) => self.play_alone(partner, input, play),
            (UserAction::Choose(rank), _) if rank < count => self.choose(rank),
            (UserAction::ChooseNext, _) => self.choose(partner),
            (UserAction::ChoosePrevious, _) => self.choose((self.chosen + count - 1) % count),
            (UserAction::Undo, _) => self.play(Command::Undo, play),
            (UserAction::Redo, _) => self.play(Command::Redo, play),
            (UserAction::Restart, _) => self.play(Command::Restart, play),
            _ => {}
        }
    }

    fn choose(&mut self, rank: usize) {
        (self.chosen, self.followed) = (rank, rank);
    }

    fn play_alone(&mut self, rank: usize, input: Input, play: &mut Play) {
        self.followed = rank;
        let rank = u16::try_from(rank).unwrap_or(u16::MAX);
        self.play(Inputs::for_player(rank, input).into(), play);
    }

    pub fn play(&mut self, command: Command, play: &mut Play) {
        if let Err(error) = self.sim.play(command.clone()) {
            return self.error = Some(error.to_string());
        }
        let batch = self.sim.last_batch();
        self.board.apply(batch);
        self.remark = remark(self.board.picture(), &command, batch, &play.language);
        // Swinging left is on q, which a new player may have pressed to quit.
        if command == Input::Swing(Turn::Left).into() && batch.is_empty() {
            self.remark.iter_mut().for_each(|remark| {
                *remark += &format!(" {}", play.language.say("terminal-esc-quits"))
            });
        }
        let cells = flashes(batch);
        self.flash = (!cells.is_empty()).then(|| (cells, Instant::now() + FLASH));
        play.record_batch(batch, self.sim.world());
        self.read_seats_and_cell_inputs();
    }
}
