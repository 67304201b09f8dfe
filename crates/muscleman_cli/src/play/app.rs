//! The game round the levels: which screen is up, going from level to level, and remembering.

use std::{
    ops::ControlFlow,
    path::PathBuf,
    time::{Duration, Instant},
};

use crossterm::event::{KeyCode, KeyEvent};
use muscleman_core::Input;
use muscleman_level::Entry;
use muscleman_sim::{Sim, SimError};

use super::{
    game::Game,
    help::Help,
    keeper::Keeper,
    keys::{self, Action},
    menu::Menu,
    text::{Line, Style},
    view::View,
};
use crate::{
    outcome::{Failure, Outcome, report},
    source::Source,
};

/// How much play a crash or a power cut can cost, if saving is quick.
const KEEP_AFTER: Duration = Duration::from_millis(500);

/// How often to ask whether a hint has been found.
const ASK_AFTER: Duration = Duration::from_millis(25);

enum Screen {
    Level,
    Menu(Menu),
    Help(Help),
}

pub struct App {
    source: Source,
    keeper: Keeper,
    game: Game,
    /// Whether the game belongs in the profile: not if it is a save's, or one there is unusable.
    is_kept: bool,
    keep_after: Duration,
    save_to: Option<PathBuf>,
    screen: Screen,
}

impl App {
    /// Writes nothing until [`arrive`](Self::arrive).
    pub fn new(source: Source, save_to: Option<PathBuf>) -> Outcome<Self> {
        let mut keeper = Keeper::new();
        let entry = source.picked.clone().unwrap_or_else(|| {
            let usual = keeper.progress.resume(&source.collection);
            let mut others = std::iter::once(usual.clone()).chain(source.entries());
            others.find(|entry| entry.level().is_ok()).unwrap_or(usual)
        });
        let (game, is_kept) = open(&source, &mut keeper, entry)?;
        Ok(Self {
            source,
            keeper,
            game,
            is_kept,
            keep_after: KEEP_AFTER,
            save_to,
            screen: Screen::Level,
        })
    }

    /// Notes where the player is, to come back there.
    pub fn arrive(&mut self) {
        if self.source.save.is_none() {
            self.keeper.visit(&self.game.entry.id());
        }
        self.show_news();
    }

    pub fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        match (&mut self.screen, keys::plain(key)) {
            (Screen::Help(help), KeyCode::Up) => help.scroll = help.scroll.saturating_sub(1),
            (Screen::Help(help), KeyCode::Down) => help.scroll += 1,
            (Screen::Help(_), _) | (Screen::Menu(_), KeyCode::Esc | KeyCode::Char('m')) => {
                self.screen = Screen::Level;
            }
            (Screen::Menu(_), KeyCode::Char('q')) => return ControlFlow::Break(()),
            (Screen::Menu(menu), KeyCode::Enter | KeyCode::Char(' ')) => {
                let number = menu.chosen;
                self.go_to(number);
            }
            (Screen::Menu(menu), code) => menu.press(code, &self.source.collection),
            (Screen::Level, _) => {
                if let Some(action) = keys::action(key, self.game.has_several_players()) {
                    return self.act(action);
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn act(&mut self, action: Action) -> ControlFlow<()> {
        let (number, was_won) = (self.game.entry.number(), self.game.is_won());
        let count = self.source.collection.count();
        self.game.remark = None;
        match action {
            Action::Leave if self.game.gathered.take().is_some() => {}
            Action::Leave => return ControlFlow::Break(()),
            Action::Help => self.screen = Screen::Help(Help::default()),
            Action::Menu => self.show_menu(),
            Action::Confirm | Action::Play(Input::Grab) if was_won && count > 1 => {
                self.go_on(number + 1..=count);
            }
            Action::NextLevel if count > 1 => self.go_on(number + 1..=count),
            Action::PreviousLevel if count > 1 => self.go_on((1..number).rev()),
            _ => {
                self.game.act(action);
                if self.game.is_won() && !was_won {
                    self.keeper.win(&self.game.entry.id(), self.game.steps());
                    self.keep_game();
                }
            }
        }
        self.show_news();
        ControlFlow::Continue(())
    }

    /// Goes to the first of these levels that is not broken, or else to the menu.
    fn go_on(&mut self, mut numbers: impl Iterator<Item = usize>) {
        let collection = &self.source.collection;
        match numbers.find(|&n| {
            collection
                .entry(n)
                .is_some_and(|entry| entry.level().is_ok())
        }) {
            Some(number) => self.go_to(number),
            None => self.show_menu(),
        }
    }

    fn go_to(&mut self, number: usize) {
        self.screen = Screen::Level;
        let is_here = number == self.game.entry.number() && !self.game.is_won();
        let Some(entry) = self.source.collection.entry(number).filter(|_| !is_here) else {
            return;
        };
        self.keep_game();
        match open(&self.source, &mut self.keeper, entry) {
            Ok(opened) => {
                (self.game, self.is_kept) = opened;
                self.keep_after = KEEP_AFTER;
                self.arrive();
            }
            Err(Failure::BadInput(error)) => {
                self.game
                    .say(Style::BAD, error.lines().next().unwrap_or_default());
            }
            Err(Failure::ClosedPipe(_)) => {}
        }
    }

    fn show_menu(&mut self) {
        self.keeper.refresh();
        let number = self.game.entry.number();
        self.screen = Screen::Menu(Menu::new(
            number,
            &self.source.collection,
            &self.keeper.progress,
        ));
    }

    fn show_news(&mut self) {
        if let Some(warning) = self.keeper.news() {
            self.game.say(Style::BAD, warning);
        }
    }

    pub fn keep_game(&mut self) {
        if self.keep_time().is_some() {
            let start = Instant::now();
            self.game.changed = None;
            if self.is_kept {
                self.keeper.keep(&self.game.entry.id(), &self.game.sim);
            }
            let written = self.write_save();
            self.keeper.heed(written);
            // A huge game is saved less often, so that it stays playable.
            self.keep_after = KEEP_AFTER + 50 * start.elapsed();
            self.show_news();
        }
    }

    fn keep_time(&self) -> Option<Instant> {
        let has_place = self.is_kept || self.save_to.is_some();
        Some(self.game.changed.filter(|_| has_place)? + self.keep_after)
    }

    /// Writes the game to the file of `--save`, if there is one.
    pub fn write_save(&self) -> Result<(), SimError> {
        match &self.save_to {
            Some(path) => Ok(self.game.sim.save()?.write(path)?),
            None => Ok(()),
        }
    }

    /// When [`tick`](Self::tick) will next have something to do.
    pub fn next_tick(&self) -> Option<Instant> {
        let flash_end = self.game.flash.as_ref().map(|(_, end)| *end);
        let ask = (self.game.search.as_ref()).map(|_| Instant::now() + ASK_AFTER);
        [flash_end, ask, self.keep_time()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn tick(&mut self) {
        let now = Instant::now();
        self.game.flash.take_if(|(_, end)| *end <= now);
        self.game.take_advice();
        if self.keep_time().is_some_and(|time| time <= now) {
            self.keep_game();
        }
    }

    pub fn view(&mut self, width: usize, height: usize) -> Vec<Line> {
        let (collection, progress) = (&self.source.collection, &self.keeper.progress);
        match &mut self.screen {
            Screen::Help(help) => help.view(width, height),
            Screen::Menu(menu) => menu.view(collection, progress, (width, height)),
            Screen::Level => View {
                game: &mut self.game,
                collection,
                progress,
                width,
                height,
            }
            .lines(),
        }
    }

    /// Saves, and repeats all warnings where they can be read at leisure.
    pub fn leave(mut self) -> Outcome<()> {
        self.keep_game();
        self.keeper
            .warnings
            .iter()
            .for_each(|warning| report("warning", warning));
        if self.source.save.is_some() && self.game.changed.is_some() {
            let how = "with --save FILE, the game is written as you play";
            report("note", format_args!("the save is as it was; {how}"));
        }
        Ok(self.write_save()?)
    }
}

/// The game on `entry`, from where it was left if it was, and whether to keep it in the profile.
fn open(source: &Source, keeper: &mut Keeper, entry: Entry) -> Outcome<(Game, bool)> {
    let level = entry.level()?;
    let in_hand = match source.save {
        Some(_) => Err(()),
        None => keeper.game(&entry.id(), &level),
    };
    if let Ok(Some(save)) = &in_hand {
        let mut sim = Sim::new();
        let unusable = |error| {
            format!(
                "the unfinished game on {} can't be used: {error}",
                entry.id()
            )
        };
        if keeper
            .heed(sim.load_save(save).map(drop).map_err(unusable))
            .is_some()
        {
            let mut game = Game::new(entry, level, sim);
            if game.steps() > 0 {
                game.say(
                    Style::NEWS,
                    "You are back where you left off. R starts afresh.",
                );
            }
            return Ok((game, true));
        }
    }
    let sim = source.start(&entry)?;
    Ok((Game::new(entry, level, sim), matches!(in_hand, Ok(None))))
}
