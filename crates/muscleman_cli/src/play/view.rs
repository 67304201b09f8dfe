//! The screen of a level: a heading, the board and its legend, a message and the keys.

use muscleman_core::Size;
use muscleman_play::{Play, Session, Tone, glossary::describe};
use ratatui::prelude::*;

use super::{
    game::Game,
    keys::key_name,
    look::arrow,
    menu::name_of,
    text::{
        BAD, FAINT, GOOD, KEY, NEWS, PLAIN, STRONG, Words, flow, footer, key_strip, spread, words,
        wrap,
    },
};

/// The rows that the board keeps before the legend and the full list of keys get any.
const LEAST_ROWS: u16 = 9;

pub fn draw(game: &mut Game, play: &Play, session: &Session, screen: &mut Buffer) {
    let (Rect { width, height, .. }, size) = (screen.area, game.board.size());
    let mut message = message(game, play, session, width);
    // Two lines are kept for it, so that the board stays put as messages come and go.
    message.resize(
        message.len().clamp(2, usize::from(height / 3).max(2)),
        Line::default(),
    );
    let tones = session
        .verdict()
        .iter()
        .flat_map(|(tone, text)| wrap(style_of(*tone), text, width));
    message.extend(flow(tones, 2, width).into_iter().take((height / 4).into()));
    let needed = usize::from(2 + size.height.min(LEAST_ROWS)) + message.len();
    let fits = |more: usize| needed + more <= height.into();
    let keys = Some(key_strip(keys(game, play, session), width)).filter(|keys| fits(keys.len()));
    let keys = keys.unwrap_or_else(|| key_strip([("?", "keys"), ("Esc", "quit")], width));
    let legend = flow(game.board.legend(&session.uses.things), 2, width);
    let legend = if fits(keys.len() + legend.len()) {
        legend
    } else {
        Vec::new()
    };

    let parts = Layout::vertical([
        Constraint::Length(1),
        Constraint::Length(1),
        Constraint::Fill(1),
    ]);
    let [top, figures, middle] = footer(keys, screen).layout(&parts);
    let rows = middle
        .height
        .saturating_sub((legend.len() + message.len()) as u16)
        .max(1);
    let window = Size::new((width / 2).min(size.width), rows.min(size.height));
    if let Some(player) = game.board.player(game.followed) {
        game.board.follow(player.pos, window);
    }
    let flashes = game.flash.as_ref().map_or(&[][..], |(cells, _)| cells);
    let gap = |needs: u16| (rows - window.height >= needs).then(Line::default);
    let mut lines = game.board.rows(window, flashes);
    lines.extend(
        gap(1)
            .into_iter()
            .chain(legend)
            .chain(gap(3))
            .chain(message),
    );
    let area = middle.centered_vertically(Constraint::Length(lines.len() as u16));
    Text::from(lines).centered().render(area, screen);

    let (collection, entry) = (&play.library.collection, &session.entry);
    let author = session
        .level
        .author()
        .map(|author| format!("  by {author}"));
    let name = words([
        (KEY, "MUSCLEMAN  "),
        (STRONG, &name_of(entry)),
        (FAINT, &author.unwrap_or_default()),
    ]);
    let (number, count, room) = (entry.number(), collection.count(), usize::from(width / 3));
    let chapter = collection.chapter_of(number).filter(|_| count > 1);
    let place = chapter.map(|it| format!("{:.room$}  {number}/{count}", it.title()));
    spread(
        name,
        words([(FAINT, &place.unwrap_or_default())]),
        top,
        screen,
    );
    status(game, play, session, window).render(figures, screen);
}

fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Faint => FAINT,
        Tone::Good => GOOD,
        Tone::Warning => KEY,
        Tone::Bad => BAD,
    }
}

fn status(game: &Game, play: &Play, session: &Session, window: Size) -> Words {
    let board = &game.board;
    let (met, goals) = board.goals();
    let held =
        (board.player(game.chosen)).and_then(|player| board.picture().thing(player.holding?));
    let hidden: String = board.hidden(window).map(arrow).collect();
    let figures = [
        ("Steps ", Some(game.sim.steps().to_string())),
        (
            "Best ",
            play.best(&session.entry).map(|best| best.to_string()),
        ),
        ("Par ", play.par().map(|par| par.steps.to_string())),
        ("Goals ", (goals > 0).then(|| format!("{met}/{goals}"))),
        (
            "Player ",
            (session.uses.players > 1).then(|| (game.chosen + 1).to_string()),
        ),
        ("Holding ", held.map(muscleman_play::glossary::name)),
        ("More ", Some(hidden).filter(|it| !it.is_empty())),
    ];
    let figures = figures
        .into_iter()
        .filter_map(|(name, value)| Some(words([(FAINT, name), (STRONG, &value?)])));
    flow(figures, 3, u16::MAX).remove(0)
}

fn message(game: &Game, play: &Play, session: &Session, width: u16) -> Vec<Words> {
    let (style, text) = if let Some(error) = game.error.as_ref().or(play.broken.as_ref()) {
        (BAD, error.lines().next().unwrap_or_default().to_owned())
    } else if game.is_won() && session.replay.is_none() {
        let onward = match play.neighbour(true) {
            _ if play.library.collection.count() == 1 => "",
            Some(_) => " Press Enter for the next level.",
            None => " That was the last level. Press Enter for the menu.",
        };
        (GOOD, play.congratulation(game.sim.steps()) + onward)
    } else if let Some(inputs) = &game.gathered {
        let told =
            (inputs.iter().zip(1..)).map(|(&it, number)| format!("{number}: {}. ", describe(it)));
        let (told, next) = (told.collect::<String>(), inputs.len() + 1);
        (
            NEWS,
            format!("All together! {told}Now a key for player {next} (. waits)."),
        )
    } else if let Some(remark) = game.remark.as_ref().filter(|_| session.replay.is_none()) {
        (NEWS, remark.clone())
    } else if let Some(advice) = session.advice() {
        (NEWS, advice.words(|_, input| key_name(input), "Enter"))
    } else if let Some(news) = play.news(game.sim.steps(), "R") {
        (NEWS, news)
    } else {
        return wrap(
            PLAIN,
            session.level.hint().unwrap_or_default(),
            width.min(72),
        );
    };
    wrap(style, &text, width)
}

/// The keys that have a use in this level.
fn keys(game: &Game, play: &Play, session: &Session) -> Vec<(&'static str, &'static str)> {
    if session.replay.is_some() {
        return vec![
            ("Space", "pause/play"),
            ("←→", "step"),
            ("Esc", "back to your game"),
        ];
    }
    let (uses, many) = (&session.uses, play.library.collection.count() > 1);
    let several = game.board.player_count() > 1;
    [
        (true, "Arrows/WASD", "move"),
        (uses.lifting, "Space", "grab/drop"),
        (uses.lifting, "Q/E", "swing left/right"),
        (uses.waiting, ".", "wait"),
        (several, "Tab", "switch player"),
        (several, "T", "all together"),
        (
            several,
            if uses.lifting { "IJKL ; U/O" } else { "IJKL" },
            "next player",
        ),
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
    .filter_map(|(is_useful, name, action)| is_useful.then_some((name, action)))
    .collect()
}
