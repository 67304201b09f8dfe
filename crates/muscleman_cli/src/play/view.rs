//! The screen of a level: a heading, the board and its legend, a message and the keys.

use muscleman_core::Size;
use muscleman_level::Collection;
use muscleman_profile::Progress;

use super::{
    advice::in_words,
    game::Game,
    look::arrow,
    menu::name_of,
    text::{Line, Style, flow, key, wrap},
};
use crate::outcome::counted;

/// The rows that the board keeps before the legend and the full list of keys get any.
const LEAST_ROWS: usize = 9;

pub struct View<'a> {
    pub game: &'a mut Game,
    pub collection: &'a Collection,
    pub progress: &'a Progress,
    pub width: usize,
    pub height: usize,
}

impl View<'_> {
    pub fn lines(self) -> Vec<Line> {
        let (width, height, size) = (self.width, self.height, self.game.board.size());
        let wanted = usize::from(size.height).min(LEAST_ROWS);
        let mut message = self.message();
        // Two lines are kept for it, so that the board stays put as messages come and go.
        message.resize(message.len().clamp(2, (height / 3).max(2)), Line::default());
        let mut keys = flow(self.keys(), 2, width);
        let fits = |more: usize| 2 + wanted + message.len() + more <= height;
        if !fits(keys.len()) {
            keys = flow([key("?", "keys"), key("Esc", "quit")], 2, width);
        }
        let legend = flow(self.game.legend.iter().cloned(), 2, width);
        let legend = if fits(keys.len() + legend.len()) {
            legend
        } else {
            Vec::new()
        };

        let rows = height
            .saturating_sub(2 + legend.len() + message.len() + keys.len())
            .max(1);
        let clamp = |room: usize, all: u16| room.min(all.into()) as u16;
        let window = Size::new(clamp(width / 2, size.width), clamp(rows, size.height));
        if let Some(player) = self.game.board.player(self.game.followed) {
            self.game.board.follow(player.pos, window);
        }
        let flashes = self.game.flash.as_ref().map_or(&[][..], |(cells, _)| cells);

        let spare = rows - usize::from(window.height);
        let gap = |wanted: bool| wanted.then(Line::default);
        let mut middle = self.game.board.rows(window, flashes);
        middle.extend(gap(spare >= 1).into_iter().chain(legend));
        middle.extend(gap(spare >= 3).into_iter().chain(message));

        let mut lines = vec![self.heading(), self.status(window)];
        lines.resize(
            2 + (spare / 2).saturating_sub(usize::from(spare >= 4)),
            Line::default(),
        );
        lines.extend(middle.into_iter().map(|line| line.centred(width)));
        lines.resize(height.saturating_sub(keys.len()).max(3), Line::default());
        lines.extend(keys.into_iter().map(|line| line.centred(width)));
        lines
    }

    fn heading(&self) -> Line {
        let (number, count) = (self.game.entry.number(), self.collection.count());
        let title = name_of(&self.game.entry);
        let mut left = Line::new(Style::KEY, "MUSCLEMAN  ").with(Style::STRONG, &title);
        if let Some(author) = self.game.level.author() {
            left = left.with(Style::FAINT, &format!("  by {author}"));
        }
        match self.collection.chapter_of(number).filter(|_| count > 1) {
            Some(chapter) => {
                let chapter = Line::new(Style::FAINT, chapter.title()).cut(self.width / 3);
                left.spread(
                    chapter.with(Style::FAINT, &format!("  {number}/{count}")),
                    self.width,
                )
            }
            None => left,
        }
    }

    fn status(&self, window: Size) -> Line {
        let (game, board) = (&*self.game, &self.game.board);
        let figure = |name: &str, value: String| {
            Line::new(Style::FAINT, &format!("{name} ")).with(Style::STRONG, &value)
        };
        let (met, goals) = board.goals();
        let held = board
            .player(game.chosen)
            .and_then(|player| board.picture().thing(player.holding?));
        let hidden: String = board.hidden(window).map(arrow).collect();
        let best = self.progress.best_steps(&game.entry.id());
        let figures = [
            Some(figure("Steps", game.steps().to_string())),
            best.map(|best| figure("Best", best.to_string())),
            (game.level.solution()).map(|moves| figure("Par", moves.len().to_string())),
            (goals > 0).then(|| figure("Goals", format!("{met}/{goals}"))),
            (game.has_several_players()).then(|| figure("Player", (game.chosen + 1).to_string())),
            held.map(|piece| figure("Holding", board.look(piece, piece.pos).1.into())),
            (!hidden.is_empty()).then(|| figure("More", hidden)),
        ];
        flow(figures.into_iter().flatten(), 3, usize::MAX).remove(0)
    }

    fn message(&self) -> Vec<Line> {
        let game = &*self.game;
        match (&game.remark, &game.gathered) {
            (Some((style, text)), _) if *style == Style::BAD || !game.is_won() => {
                wrap(*style, text, self.width)
            }
            (_, Some(inputs)) => {
                let told = (inputs.iter().zip(1..))
                    .map(|(&input, number)| format!("{number}: {}. ", in_words(input)));
                let (told, next) = (told.collect::<String>(), inputs.len() + 1);
                let text = format!("All together! {told}Now a key for player {next} (. waits).");
                wrap(Style::NEWS, &text, self.width)
            }
            _ if game.search.is_some() => {
                wrap(Style::FAINT, "Thinking... Any move stops me.", self.width)
            }
            _ if game.is_won() => wrap(Style::GOOD, &self.congratulation(), self.width),
            _ => wrap(
                Style::PLAIN,
                game.level.hint().unwrap_or_default(),
                self.width.min(72),
            ),
        }
    }

    fn congratulation(&self) -> String {
        let steps = self.game.steps();
        let rating = match self.game.level.solution().map(|moves| moves.len()) {
            Some(par) if steps < par => " That beats par! ★".into(),
            Some(par) if steps == par => " That's par! ★".into(),
            Some(par) => format!(" It can be done in {par}."),
            None => String::new(),
        };
        let count = self.collection.count();
        let solved = |entry: muscleman_level::Entry| self.progress.is_solved(&entry.id());
        let onward = if count == 1 {
            ""
        } else if self.game.entry.number() < count {
            " Press Enter for the next level."
        } else if self.collection.entries().all(solved) {
            " You have solved every level. Take a bow!"
        } else {
            " That was the last level. Press Enter for those you skipped."
        };
        format!("Solved in {}!{rating}{onward}", counted(steps, "step"))
    }

    /// The keys that have a use in this level.
    fn keys(&self) -> Vec<Line> {
        let game = &*self.game;
        let (lifts, several) = (game.can_lift(), game.has_several_players());
        let many = self.collection.count() > 1;
        let partner = format!("player {}", game.partner() + 1);
        [
            (true, "Arrows/WASD", "move"),
            (lifts, "Space", "grab/drop"),
            (lifts, "Q/E", "swing left/right"),
            (game.has_machines(), ".", "wait"),
            (several, "Tab", "switch player"),
            (several, "T", "all together"),
            (several, "IJKL ; U/O", &partner),
            (true, "Z", "undo"),
            (true, "Y", "redo"),
            (true, "R", "restart"),
            (true, "H", "hint"),
            (many, "N/P", "next/previous"),
            (many, "M", "levels"),
            (true, "?", "help"),
            (true, "Esc", "quit"),
        ]
        .into_iter()
        .filter(|(useful, ..)| *useful)
        .map(|(_, name, action)| key(name, action))
        .collect()
    }
}
