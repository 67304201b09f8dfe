//! The game round the board: which screen is up, and what a key does there.

use std::{ops::ControlFlow, time::Instant};

use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use muscleman_core::{Dir, Input};
use muscleman_play::{Feature, Play};
use ratatui::buffer::Buffer;

use super::{
    game::Game,
    help,
    keys::{self, Action},
    menu::Menu,
    view,
};

pub enum Screen {
    Level,
    Menu(Menu),
    /// With how far it is scrolled.
    Help(u16),
}

pub struct App {
    pub play: Play,
    pub game: Game,
    pub screen: Screen,
}

impl App {
    pub fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        match (&mut self.screen, keys::plain(key)) {
            (Screen::Help(scroll), KeyCode::Up) => *scroll = scroll.saturating_sub(1),
            (Screen::Help(scroll), KeyCode::Down) => *scroll = scroll.saturating_add(1),
            (Screen::Help(_), _) | (Screen::Menu(_), KeyCode::Esc | KeyCode::Char('m')) => {
                self.screen = Screen::Level;
            }
            (Screen::Menu(_), KeyCode::Char('q')) => return ControlFlow::Break(()),
            (Screen::Menu(menu), KeyCode::Enter | KeyCode::Char(' ')) => {
                let number = menu.chosen;
                self.go_to(Some(number));
            }
            (Screen::Menu(menu), code) => menu.press(code, &self.play.library.collection),
            (Screen::Level, _) => {
                if let Some(action) = keys::action(
                    key,
                    self.game.board.player_count() > 1,
                    self.play.library.game.catalog(),
                ) {
                    self.act(action)?;
                }
            }
        }
        self.game.catch_up(&self.play);
        ControlFlow::Continue(())
    }

    pub fn point(&mut self, mouse: MouseEvent) {
        let cell = self.game.cell_at((mouse.column, mouse.row).into());
        let action = match (&self.screen, mouse.kind) {
            (Screen::Level, MouseEventKind::Down(MouseButton::Left)) => Action::Press(cell),
            (Screen::Level, MouseEventKind::Up(MouseButton::Left)) => Action::Release(cell),
            _ => return,
        };
        _ = self.act(action);
    }

    fn act(&mut self, action: Action) -> ControlFlow<()> {
        let (game, play) = (&mut self.game, &mut self.play);
        let many = play.library.collection.count() > 1;
        (game.remark, game.error) = (None, None);
        if let Some(replay) = play.replay() {
            let step = match action {
                Action::Play(Input::Grab) | Action::Confirm => replay.toggle(),
                Action::Play(Input::Move(dir @ (Dir::Left | Dir::Right))) => {
                    replay.scrub(dir == Dir::Right)
                }
                _ => None,
            };
            step.into_iter().for_each(|step| game.play(step, play));
            play.show_solution(
                !matches!(action, Action::Leave | Action::Solution),
                &mut game.sim,
            );
            return ControlFlow::Continue(());
        }
        match action {
            Action::Leave if game.picker.can_cancel() => game.picker.cancel(),
            Action::Leave if game.gathered.take().is_some() => {}
            Action::Leave => return ControlFlow::Break(()),
            Action::Help => self.screen = Screen::Help(0),
            Action::Menu => self.go_to(None),
            Action::Solution => play.show_solution(true, &mut game.sim),
            Action::Check if play.library.game.has(Feature::Solutions) => {
                play.wants_verdicts ^= true
            }
            Action::Confirm | Action::Play(Input::Grab) if game.is_won() && many => {
                self.go_on(true)
            }
            Action::NextLevel if many => self.go_on(true),
            Action::PreviousLevel if many => self.go_on(false),
            _ => game.act(action, play),
        }
        ControlFlow::Continue(())
    }

    fn go_on(&mut self, forward: bool) {
        self.go_to(self.play.neighbour(forward));
    }

    /// Goes to that level, or else to the menu.
    fn go_to(&mut self, number: Option<usize>) {
        let Some(number) = number else {
            self.play.refresh();
            return self.screen = Screen::Menu(Menu::new(&self.play));
        };
        self.screen = Screen::Level;
        let (play, here) = (&mut self.play, &mut self.game);
        let before = play.current;
        if (number != before || here.is_won())
            && let Err(error) = play.open(number, &mut here.sim)
        {
            (play.current, play.broken, here.error) = (before, None, Some(play.explain(&error)));
        }
    }

    pub fn tick(&mut self) {
        let step = self.play.tick(&mut self.game.sim);
        self.game.catch_up(&self.play);
        step.into_iter()
            .for_each(|step| self.game.play(step, &mut self.play));
        self.game.flash.take_if(|(_, end)| *end <= Instant::now());
        if let Some(warning) = self.play.take_warnings().pop() {
            self.game.error = Some(warning);
        }
    }

    pub fn draw(&mut self, screen: &mut Buffer) {
        match (&mut self.screen, &self.play.session) {
            (Screen::Help(scroll), _) => help::draw(
                &self.play,
                self.game.board.player_count() > 1,
                scroll,
                screen,
            ),
            (Screen::Menu(menu), _) => menu.draw(&self.play, screen),
            (Screen::Level, Some(session)) => {
                view::draw(&mut self.game, &self.play, session, screen)
            }
            (Screen::Level, None) => {}
        }
    }
}
