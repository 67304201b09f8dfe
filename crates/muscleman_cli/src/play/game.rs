//! One level being played.

use std::time::{Duration, Instant};

use muscleman_core::{Command, Input, Inputs, Pos, Ruleset, Tags};
use muscleman_level::{Entry, Level};
use muscleman_sim::Sim;

use super::{
    advice::Search,
    board::Board,
    keys::Action,
    legend::legend,
    remarks::{flashes, remark},
    text::{Line, Style},
};

const FLASH: Duration = Duration::from_millis(90);

pub struct Game {
    pub entry: Entry,
    pub level: Level,
    pub sim: Sim,
    pub board: Board,
    pub legend: Vec<Line>,
    /// The rank of the player whom the main keys move.
    pub chosen: usize,
    /// The rank of the player whom the view follows.
    pub followed: usize,
    /// The inputs so far of a step that all players take together.
    pub gathered: Option<Vec<Input>>,
    /// A word about the last key, which the next one replaces.
    pub remark: Option<(Style, String)>,
    /// The search for a hint about the board as it is.
    pub search: Option<Search>,
    /// The step that the last hint gave, until the board changes.
    pub suggested: Option<Inputs>,
    /// Cells that are lit up, and until when.
    pub flash: Option<(Vec<(Pos, u8)>, Instant)>,
    /// When the game first changed since it was last kept.
    pub changed: Option<Instant>,
}

impl Game {
    pub fn new(entry: Entry, level: Level, sim: Sim) -> Self {
        let board = Board::new(sim.picture());
        Self {
            legend: legend(&level.picture(), &board),
            board,
            entry,
            level,
            sim,
            chosen: 0,
            followed: 0,
            gathered: None,
            remark: None,
            search: None,
            suggested: None,
            flash: None,
            changed: None,
        }
    }

    pub fn is_won(&self) -> bool {
        self.board.picture().won
    }

    pub fn steps(&self) -> usize {
        self.sim.steps()
    }

    pub fn has_several_players(&self) -> bool {
        self.board.player_count() > 1
    }

    pub fn can_lift(&self) -> bool {
        self.level.rules() != Ruleset::Classic
    }

    /// Whether anything moves while the players wait.
    pub fn has_machines(&self) -> bool {
        let things = &self.board.picture().things;
        (things.iter()).any(|thing| thing.tags.intersects(Tags::PATROL | Tags::CONVEYOR))
    }

    pub fn partner(&self) -> usize {
        (self.chosen + 1) % self.board.player_count().max(1)
    }

    pub fn say(&mut self, style: Style, text: impl Into<String>) {
        self.remark = Some((style, text.into()));
    }

    /// Does what concerns only this level, and ignores the rest.
    pub fn act(&mut self, action: Action) {
        let count = self.board.player_count().max(1);
        match (action, self.gathered.take()) {
            (Action::Play(input) | Action::PlayPartner(input), Some(mut inputs)) => {
                inputs.push(input);
                if inputs.len() == count {
                    self.play(Inputs::from(&*inputs).into());
                } else {
                    self.gathered = Some(inputs);
                }
            }
            (Action::Confirm, Some(inputs)) => self.play(Inputs::from(&*inputs).into()),
            (Action::Confirm, None) => {
                if let Some(inputs) = self.suggested.take() {
                    self.play(inputs.into());
                }
            }
            (Action::Hint, _) if !self.is_won() && self.search.is_none() => {
                self.search = Some(Search::start(
                    self.level.clone(),
                    self.sim.history().moves(),
                ));
            }
            (Action::Together | Action::Undo, Some(_)) => {}
            (Action::Together, None) if !self.is_won() => self.gathered = Some(Vec::new()),
            (Action::Play(input), None) => self.play_alone(self.chosen, input),
            (Action::PlayPartner(input), None) => self.play_alone(self.partner(), input),
            (Action::Choose(rank), _) if rank < count => self.choose(rank),
            (Action::ChooseNext, _) => self.choose(self.partner()),
            (Action::ChoosePrevious, _) => self.choose((self.chosen + count - 1) % count),
            (Action::Undo, _) => self.play(Command::Undo),
            (Action::Redo, _) => self.play(Command::Redo),
            (Action::Restart, _) => self.play(Command::Restart),
            _ => {}
        }
    }

    /// Shows the hint, if its search has ended.
    pub fn take_advice(&mut self) {
        if let Some(advice) = self.search.as_ref().and_then(Search::poll) {
            (self.search, self.suggested) = (None, advice.step);
            self.say(Style::NEWS, advice.words);
        }
    }

    fn choose(&mut self, rank: usize) {
        (self.chosen, self.followed) = (rank, rank);
    }

    fn play_alone(&mut self, rank: usize, input: Input) {
        self.followed = rank;
        let rank = u16::try_from(rank).unwrap_or(u16::MAX);
        self.play(Inputs::for_player(rank, input).into());
    }

    fn play(&mut self, command: Command) {
        match self.sim.play(command.clone()) {
            Ok(batch) => {
                self.remark = remark(&self.board, &command, batch).map(|text| (Style::NEWS, text));
                self.board.apply(batch);
                let cells = flashes(batch);
                self.flash = (!cells.is_empty()).then(|| (cells, Instant::now() + FLASH));
                if !batch.is_empty() {
                    self.changed.get_or_insert_with(Instant::now);
                    (self.search, self.suggested) = (None, None);
                }
            }
            Err(error) => self.say(Style::BAD, error.to_string()),
        }
    }
}
