//! The menu of levels.

use crossterm::event::KeyCode;
use muscleman_core::Size;
use muscleman_level::{Collection, Entry};
use muscleman_play::{Browse, Play, say};
use ratatui::prelude::{Buffer, Constraint, Layout, Text, Widget};

use super::{
    board::Board,
    text::{
        BAD, CHOSEN, FAINT, GOOD, KEY, PLAIN, STRONG, Words, footer, key_strip, spread, words, wrap,
    },
};

const LIST_WIDTH: u16 = 46;
/// Fewer columns would show too little of a board to recognise it.
const LEAST_PREVIEW_WIDTH: u16 = 10;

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
    pub fn new(play: &Play) -> Self {
        Self {
            chosen: play.current,
            first: 1,
            typed: 0,
            page: 10,
            solved: play.solved(play.library.collection.entries()),
        }
    }

    pub fn press(&mut self, key: KeyCode, collection: &Collection) {
        let (typed, page) = (std::mem::take(&mut self.typed), self.page as isize);
        let browse = match key {
            KeyCode::Up | KeyCode::Char('w' | 'k') => Browse::By(-1),
            KeyCode::Down | KeyCode::Char('s' | 'j') => Browse::By(1),
            KeyCode::Left | KeyCode::Char('a') => Browse::Across(-page),
            KeyCode::Right | KeyCode::Char('d') => Browse::Across(page),
            KeyCode::PageUp => Browse::By(-page),
            KeyCode::PageDown => Browse::By(page),
            KeyCode::Home => Browse::By(isize::MIN),
            KeyCode::End => Browse::By(isize::MAX),
            KeyCode::Char(digit @ '0'..='9') => {
                let digit = digit as usize - '0' as usize;
                let longer =
                    Some(typed * 10 + digit).filter(|&number| number <= collection.count());
                self.typed = longer.unwrap_or(digit);
                Browse::By(self.typed as isize - self.chosen as isize)
            }
            _ => return,
        };
        self.chosen = browse.apply(self.chosen, collection);
    }

    pub fn draw(&mut self, play: &Play, screen: &mut Buffer) {
        let collection = &play.library.collection;
        // The file may have been reloaded.
        self.chosen = self.chosen.min(collection.count());
        let keys = [
            ("↑↓←→", "keys-choose"),
            ("0-9", "keys-number"),
            ("Enter", "keys-play"),
            ("Esc", "keys-back"),
            ("Q", "keys-quit"),
        ]
        .map(|(key, id)| (key, play.language.say(id)));
        let parts = Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(0),
        ]);
        let [top, body, _] =
            footer(key_strip(keys, screen.area.width), screen).layout(&parts.spacing(1));
        let sides = Layout::horizontal([Constraint::Length(LIST_WIDTH), Constraint::Fill(1)]);
        let [list, side] = body.layout(&sides.spacing(2));
        self.page = body.height.max(1).into();

        let tally = say!(
            play.language,
            "solved-count",
            solved = self.solved,
            levels = collection.count()
        );
        spread(
            words([(STRONG, &play.library_title())]),
            words([(FAINT, &tally)]),
            top,
            screen,
        );
        for ((name, best), row) in self.list(play).into_iter().zip(list.rows()) {
            spread(name, best, row, screen);
        }
        if let Some(entry) = collection
            .entry(self.chosen)
            .filter(|entry| side.width >= LEAST_PREVIEW_WIDTH && play.is_unlocked(entry))
        {
            Text::from(preview(&entry, side.width, side.height)).render(side, screen);
        }
    }

    /// A page of levels under their chapters' titles, scrolled to have the chosen one on it.
    fn list(&mut self, play: &Play) -> Vec<(Words, Words)> {
        let collection = &play.library.collection;
        let heading = |number| {
            let chapter = collection.chapter_of(number)?;
            (collection.chapters().len() > 1 && *chapter.numbers().start() == number)
                .then_some(chapter)
        };
        let rows = |first, last| (first..=last).filter_map(heading).count() + last + 1 - first;
        self.first = (self.first.min(self.chosen)).max(self.chosen.saturating_sub(self.page));
        while self.first < self.chosen && rows(self.first, self.chosen) > self.page {
            self.first += 1;
        }
        let digits = collection.count().to_string().len();
        let mut lines = Vec::new();
        for entry in
            (self.first..self.first + self.page).map_while(|number| collection.entry(number))
        {
            let number = entry.number();
            lines.extend(heading(number).map(|chapter| {
                (
                    words([(KEY, &play.language.translate(chapter.title()))]),
                    words([]),
                )
            }));
            let (style, cursor) = if number == self.chosen {
                (CHOSEN, '>')
            } else {
                (PLAIN, ' ')
            };
            let name = format!("{cursor} {number:digits$}  {} ", name_of(&entry, play));
            let best = (play.best(&entry)).map(|steps| {
                words([
                    (GOOD, "✓ "),
                    (FAINT, &say!(play.language, "steps", count = steps)),
                ])
            });
            let best = best.or_else(|| {
                (!play.is_unlocked(&entry))
                    .then(|| words([(FAINT, &play.language.say("terminal-locked"))]))
            });
            lines.push((words([(style, &name)]), best.unwrap_or_default()));
        }
        lines
    }
}

/// A level's title, for a screen that shows its number too. Sokoban titles often start with that.
pub fn name_of(entry: &Entry, play: &Play) -> String {
    let title = play.title_of(entry);
    match title.split_once(' ') {
        Some((first, rest)) if first.parse() == Ok(entry.number()) => rest.to_owned(),
        None if title.parse::<usize>().is_ok() => {
            say!(play.language, "untitled-level", number = title)
        }
        _ => title,
    }
}

fn preview(entry: &Entry, width: u16, height: u16) -> Vec<Words> {
    match entry.level().map(|level| (level.size(), level)) {
        Ok((size, _)) if size.area() > PREVIEW_CELLS => wrap(FAINT, &size.to_string(), width),
        Ok((size, level)) => {
            let window = Size::new(size.width.min(width / 2), size.height.min(height));
            Board::new(level.picture()).rows(window, &[])
        }
        Err(error) => wrap(
            BAD,
            error.to_string().lines().next().unwrap_or_default(),
            width,
        ),
    }
}
