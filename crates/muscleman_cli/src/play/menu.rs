//! The menu of levels.

use crossterm::event::KeyCode;
use muscleman_core::Size;
use muscleman_level::{Collection, Entry};
use muscleman_profile::Progress;

use super::{
    board::Board,
    text::{Line, Style, flow, key, wrap},
};
use crate::outcome::counted;

const LIST_WIDTH: usize = 46;

/// A larger board takes too long to draw for each key.
const PREVIEW_CELLS: usize = 100 * 100;

pub struct Menu {
    /// The number of the level under the cursor.
    pub chosen: usize,
    /// The number of the first level on screen.
    first: usize,
    /// The number that is being typed.
    typed: usize,
    page: usize,
    solved: usize,
}

impl Menu {
    pub fn new(chosen: usize, collection: &Collection, progress: &Progress) -> Self {
        let solved = collection
            .entries()
            .filter(|entry| progress.is_solved(&entry.id()));
        Self {
            chosen,
            first: 1,
            typed: 0,
            page: 10,
            solved: solved.count(),
        }
    }

    pub fn press(&mut self, key: KeyCode, collection: &Collection) {
        let (chosen, count) = (self.chosen, collection.count());
        let chapter = |number| {
            collection
                .chapter_of(number)
                .map(|chapter| chapter.numbers())
        };
        let by_chapter = collection.chapters().len() > 1;
        let typed = std::mem::take(&mut self.typed);
        let wanted = match key {
            KeyCode::Up | KeyCode::Char('w' | 'k') => chosen - 1,
            KeyCode::Down | KeyCode::Char('s' | 'j') => chosen + 1,
            KeyCode::Left | KeyCode::Char('a') if by_chapter => {
                chapter(chosen - 1).map_or(1, |numbers| *numbers.start())
            }
            KeyCode::Right | KeyCode::Char('d') if by_chapter => {
                chapter(chosen).map_or(count, |numbers| numbers.end() + 1)
            }
            KeyCode::PageUp | KeyCode::Left | KeyCode::Char('a') => {
                chosen.saturating_sub(self.page)
            }
            KeyCode::PageDown | KeyCode::Right | KeyCode::Char('d') => chosen + self.page,
            KeyCode::Home => 1,
            KeyCode::End => count,
            KeyCode::Char(digit @ '0'..='9') => {
                let digit = digit as usize - '0' as usize;
                self.typed = Some(typed * 10 + digit)
                    .filter(|&n| n <= count)
                    .unwrap_or(digit);
                self.typed
            }
            _ => chosen,
        };
        self.chosen = wanted.clamp(1, count);
    }

    pub fn view(
        &mut self,
        collection: &Collection,
        progress: &Progress,
        (width, height): (usize, usize),
    ) -> Vec<Line> {
        let keys = [
            ("↑↓←→", "choose"),
            ("0-9", "number"),
            ("Enter", "play"),
            ("Esc", "back"),
            ("Q", "quit"),
        ];
        let keys = flow(keys.map(|(name, action)| key(name, action)), 2, width);
        self.page = height.saturating_sub(keys.len() + 3).max(1);
        let list = self.list(collection, progress, LIST_WIDTH.min(width));
        let mut preview = (collection.entry(self.chosen))
            .map(|entry| preview(&entry, width.saturating_sub(LIST_WIDTH + 2), self.page))
            .unwrap_or_default()
            .into_iter();

        let tally = format!("{} of {} solved", self.solved, collection.count());
        let title = Line::new(Style::STRONG, collection.title());
        let mut lines = vec![
            title.spread(Line::new(Style::FAINT, &tally), width),
            Line::default(),
        ];
        let rows = list.into_iter().chain(std::iter::repeat(Line::default()));
        lines.extend((rows.take(self.page)).map(|row| {
            row.padded(LIST_WIDTH + 2)
                .then(preview.next().unwrap_or_default())
        }));
        lines.push(Line::default());
        lines.extend(keys.into_iter().map(|line| line.centred(width)));
        lines
    }

    /// A page of levels under their chapters' titles, scrolled to have the chosen one on it.
    fn list(&mut self, collection: &Collection, progress: &Progress, width: usize) -> Vec<Line> {
        let chapter = |number| {
            collection
                .chapter_of(number)
                .filter(|_| collection.chapters().len() > 1)
        };
        let heading =
            |number| chapter(number).filter(|chapter| *chapter.numbers().start() == number);
        let rows = |first, last| {
            (first..=last)
                .map(|n| 1 + usize::from(heading(n).is_some()))
                .sum::<usize>()
        };
        self.first = (self.first.min(self.chosen)).max(self.chosen.saturating_sub(self.page));
        while self.first < self.chosen && rows(self.first, self.chosen) > self.page {
            self.first += 1;
        }
        let digits = collection.count().to_string().len();
        let mut lines = Vec::new();
        for entry in (self.first..self.first + self.page).map_while(|n| collection.entry(n)) {
            let number = entry.number();
            lines.extend(heading(number).map(|c| Line::new(Style::KEY, c.title()).cut(width)));
            let (style, cursor) = match number == self.chosen {
                true => (Style::CHOSEN, '>'),
                false => (Style::PLAIN, ' '),
            };
            let name = Line::new(
                style,
                &format!("{cursor} {number:digits$}  {} ", name_of(&entry)),
            );
            let best = progress.best_steps(&entry.id()).map(|steps| {
                Line::new(Style::GOOD, "✓ ").with(Style::FAINT, &counted(steps, "step"))
            });
            let room = width.saturating_sub(if best.is_some() { 13 } else { 1 });
            lines.push(
                name.cut(room)
                    .padded(room + 1)
                    .then(best.unwrap_or_default()),
            );
        }
        lines
    }
}

/// A level's title, for a screen that shows its number too. Sokoban titles often start with that.
pub fn name_of(entry: &Entry) -> String {
    let title = entry.title();
    match title.split_once(' ') {
        Some((first, rest)) if first.parse() == Ok(entry.number()) => rest.to_owned(),
        None if title.parse::<usize>().is_ok() => format!("Level {title}"),
        _ => title,
    }
}

fn preview(entry: &Entry, width: usize, height: usize) -> Vec<Line> {
    match entry.level() {
        _ if width < 10 => Vec::new(),
        Ok(level) if level.size().area() > PREVIEW_CELLS => {
            vec![Line::new(Style::FAINT, &level.size().to_string())]
        }
        Ok(level) => {
            let clamp = |room: usize, all: u16| room.min(all.into()) as u16;
            let size = level.size();
            let window = Size::new(clamp(width / 2, size.width), clamp(height, size.height));
            Board::new(level.picture()).rows(window, &[])
        }
        Err(error) => wrap(
            Style::BAD,
            error.to_string().lines().next().unwrap_or_default(),
            width,
        ),
    }
}
