//! The game round the board: which screen is up, and what a key does there.

use std::{ops::ControlFlow, time::Instant};

use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use muscleman_core::{Dir, Input};
use muscleman_play::{Feature, Play};
use ratatui::buffer::Buffer;

use super::{
    help,
    keys::{self, UserAction},
    menu::Menu,
    playfield::Playfield,
    view,
};

pub enum Screen {
    Level,
    Menu(Menu),
    /// The help, scrolled down by this many lines.
    Help(u16),
}

pub struct App {
    pub play: Play,
    pub playfield: Playfield,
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
                    self.playfield.board.player_count() > 1,
                    self.play.library.game.catalog(),
                ) {
                    self.act(action)?;
                }
            }
        }
        self.playfield.reset_if_reloaded(&self.play);
        ControlFlow::Continue(())
    }

    pub fn point(&mut self, mouse: MouseEvent) {
        let cell = self.playfield.cell_at((mouse.column, mouse.row).into());
        let action = match (&self.screen, mouse.kind) {
            (Screen::Level, MouseEventKind::Down(MouseButton::Left)) => UserAction::Press(cell),
            (Screen::Level, MouseEventKind::Up(MouseButton::Left)) => UserAction::Release(cell),
            _ => return,
        };
        _ = self.act(action);
    }

    fn act(&mut self, action: UserAction) -> ControlFlow<()> {
        let (playfield, play) = (&mut self.playfield, &mut self.play);
        let has_other_levels = play.library.collection.count() > 1;
        (playfield.remark, playfield.error) = (None, None);
        if let Some(replay) = play.replay() {
            let step = match action {
                UserAction::Play(Input::Grab) | UserAction::Confirm => replay.toggle(),
                UserAction::Play(Input::Move(dir @ (Dir::Left | Dir::Right))) => {
                    replay.scrub(dir == Dir::Right)
                }
                _ => None,
            };
            step.into_iter().for_each(|step| playfield.play(step, play));
            play.show_solution(
                !matches!(action, UserAction::Leave | UserAction::Solution),
                &mut playfield.sim,
            );
            return ControlFlow::Continue(());
        }
        match action {
            UserAction::Leave if playfield.picker.can_cancel() => playfield.picker.cancel(),
            UserAction::Leave if playfield.joint_inputs.take().is_some() => {}
            UserAction::Leave => return ControlFlow::Break(()),
            UserAction::Help => self.screen = Screen::Help(0),
            UserAction::Menu => self.go_to(None),
            UserAction::Solution => play.show_solution(true, &mut playfield.sim),
            UserAction::Check if play.library.game.has(Feature::Solutions) => {
                play.wants_verdicts ^= true
            }
            UserAction::Confirm | UserAction::Play(Input::Grab)
                if playfield.is_won() && has_other_levels =>
            {
                self.go_to_neighbour(true)
            }
            UserAction::NextLevel if has_other_levels => self.go_to_neighbour(true),
            UserAction::PreviousLevel if has_other_levels => self.go_to_neighbour(false),
            _ => playfield.act(action, play),
        }
        ControlFlow::Continue(())
    }

    fn go_to_neighbour(&mut self, forward: bool) {
        self.go_to(self.play.neighbour(forward));
    }

    /// Goes to that level, or else to the menu.
    fn go_to(&mut self, number: Option<usize>) {
        let Some(number) = number else {
            self.play.refresh();
            return self.screen = Screen::Menu(Menu::new(&self.play));
        };
        self.screen = Screen::Level;
        let (play, playfield) = (&mut self.play, &mut self.playfield);
        let before = play.current;
        if (number != before || playfield.is_won())
            && let Err(error) = play.open(number, &mut playfield.sim)
        {
            (play.current, play.broken, playfield.error) =
                (before, None, Some(play.explain(&error)));
        }
    }

    pub fn tick(&mut self) {
        let step = self.play.tick(&mut self.playfield.sim);
        self.playfield.reset_if_reloaded(&self.play);
        step.into_iter()
            .for_each(|step| self.playfield.play(step, &mut self.play));
        self.playfield
            .flash
            .take_if(|(_, end)| *end <= Instant::now());
        if let Some(warning) = self.play.take_warnings().pop() {
            self.playfield.error = Some(warning);
        }
    }

    pub fn draw(&mut self, screen: &mut Buffer) {
        match (&mut self.screen, &self.play.session) {
            (Screen::Help(scroll), _) => help::draw(
                &self.play,
                self.playfield.board.player_count() > 1,
                scroll,
                screen,
            ),
            (Screen::Menu(menu), _) => menu.draw(&self.play, screen),
            (Screen::Level, Some(session)) => {
                view::draw(&mut self.playfield, &self.play, session, screen)
            }
            (Screen::Level, None) => {}
        }
    }
}
