//! The screen of a level: a heading, the board and its legend, a message and the keys.

use muscleman_core::Size;
use muscleman_play::{Feature, Play, Session, Tone, glossary, say};
use muscleman_sim::Board;
use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
};

use super::{
    keys::key_name,
    look::arrow,
    menu::name_of,
    playfield::Playfield,
    text::{
        BAD, FAINT, GOOD, KEY, NEWS, PLAIN, STRONG, Words, flow, footer, key_strip, spread, words,
        wrap,
    },
};

/// The rows that the board keeps before the legend and the full list of keys get any.
const LEAST_ROWS: u16 = 9;
/// Longer lines of text are hard to read, however wide the terminal is.
const PARAGRAPH_WIDTH: u16 = 78;

pub fn draw(playfield: &mut Playfield, play: &Play, session: &Session, screen: &mut Buffer) {
    let (Rect { width, height, .. }, size) = (screen.area, playfield.board.size());
    let paragraph =
        |(tone, text): &(Tone, String)| wrap(style_of(*tone), text, width.min(PARAGRAPH_WIDTH));
    let mut message =
        message(playfield, play, session).map_or(Vec::new(), |message| paragraph(&message));
    // Two lines are kept for the message, so that the board stays put as messages come and go.
    let most = usize::from(height / 3).max(2);
    message.resize(message.len().clamp(2, most), Line::default());
    let tones = session
        .verdict()
        .iter()
        .flat_map(|finding| paragraph(&(finding.tone, finding.words_with_cells())));
    message.extend(flow(tones, 2, width).into_iter().take((height / 4).into()));
    let needed = usize::from(2 + size.height.min(LEAST_ROWS)) + message.len();
    let fits = |more: usize| needed + more <= height.into();
    let language = &play.language;
    let own = session
        .uses
        .actions
        .iter()
        .filter(|_| session.replay.is_none());
    let own = own
        .filter_map(|&(input, does)| Some((key_name(input, language)?, language.translate(does))));
    let keys =
        Some(key_strip(own.chain(keys(play, session)), width)).filter(|keys| fits(keys.len()));
    let keys = keys.unwrap_or_else(|| {
        key_strip(
            [
                ("?", language.say("keys-all")),
                ("Esc", language.say("keys-quit")),
            ],
            width,
        )
    });
    let mut legend = flow(
        playfield.board.legend(&session.uses.things, language),
        2,
        width,
    );
    if !fits(keys.len() + legend.len()) {
        legend.clear();
    }

    let parts = Layout::vertical([Length(1), Length(1), Fill(1)]);
    let [top, figures, middle] = footer(keys, screen).layout(&parts);
    let below = (legend.len() + message.len()) as u16;
    let mut frame = |stack_rows: usize| {
        let rows = middle
            .height
            .saturating_sub(below + stack_rows as u16)
            .max(1);
        let window = Size::new((width / 2).min(size.width), rows.min(size.height));
        let player = playfield
            .board
            .player(playfield.followed)
            .map(|player| player.pos);
        if let Some(focus) = playfield.picker.cursor().or(player) {
            playfield.board.follow(focus, window);
        }
        (
            rows,
            window,
            playfield.board.stack_legend(window, width, language),
        )
    };
    // The stacks in view take rows from the board, which can only leave fewer of them in view.
    let lay_out = |entries, most: usize| {
        let mut lines = flow(entries, 2, width);
        lines.truncate(most);
        lines
    };
    let (.., stacks) = frame(0);
    let stack_rows = lay_out(stacks, (height / 4).into()).len();
    let (rows, window, stacks) = frame(stack_rows);
    let stacks = lay_out(stacks, stack_rows);

    let gap = |needs: u16| (rows - window.height >= needs).then(Line::default);
    let mut lines = playfield.board.rows(window, &playfield.marks(play));
    let stack_rows = stacks.len();
    lines.extend(gap(1).into_iter().chain(legend).chain(stacks));
    lines.extend(gap(3).into_iter().chain(message));
    // The board is centred without the stacks, so that it stays put as they come and go.
    let steady = middle.centered_vertically(Length((lines.len() - stack_rows) as u16));
    let highest = middle.bottom().saturating_sub(lines.len() as u16);
    let y = steady.y.min(highest).max(middle.y);
    let area = Rect {
        y,
        height: middle.bottom() - y,
        ..middle
    };
    Text::from(lines).centered().render(area, screen);
    playfield.area = Rect::new(
        (width - window.width * 2) / 2,
        y,
        window.width * 2,
        window.height,
    );

    let (collection, entry) = (&play.library.collection, &session.entry);
    let by = session
        .level
        .author()
        .map(|author| format!("  {}", say!(language, "by-author", author = author)));
    let (title, by) = (name_of(entry, play), by.unwrap_or_default());
    let heading = format!("{}  ", play.about().title.to_uppercase());
    let name = words([(KEY, &heading), (STRONG, &title), (FAINT, &by)]);
    let (number, count, room) = (entry.number(), collection.count(), usize::from(width / 3));
    let chapter = collection.chapter_of(number).filter(|_| count > 1);
    let place = chapter.map(|chapter| {
        format!(
            "{:.room$}  {number}/{count}",
            language.translate(chapter.title())
        )
    });
    let place = words([(FAINT, &place.unwrap_or_default())]);
    spread(name, place, top, screen);
    status(playfield, play, session, window).render(figures, screen);
}

fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Faint => FAINT,
        Tone::News => NEWS,
        Tone::Good => GOOD,
        Tone::Warning => KEY,
        Tone::Bad => BAD,
    }
}

fn status(playfield: &Playfield, play: &Play, session: &Session, window: Size) -> Words {
    let board = &playfield.board;
    let goals = playfield.sim.board().goals();
    let held = board
        .player(playfield.chosen)
        .and_then(|player| player.holding);
    let held = held.and_then(|id| board.picture().thing(id));
    let number = |number: Option<usize>| number.map(|number| number.to_string());
    let covered = (goals.total > 0).then(|| format!("{}/{}", goals.met, goals.total));
    let player = (session.uses.players > 1).then_some(playfield.chosen + 1);
    let hidden: String = board.hidden(window).map(arrow).collect();
    let figures = [
        ("terminal-steps", number(Some(playfield.sim.steps()))),
        ("best", number(play.best(&session.entry))),
        ("par", number(play.par().map(|par| par.steps))),
        ("terminal-goals", covered),
        ("terminal-player", number(player)),
        (
            "terminal-holding",
            held.map(|thing| glossary::name(thing, &play.language)),
        ),
        (
            "terminal-more",
            Some(hidden).filter(|arrows| !arrows.is_empty()),
        ),
    ];
    let figures = figures.map(|(id, value)| {
        Some(words([
            (FAINT, &(play.language.say(id) + " ")),
            (STRONG, &value?),
        ]))
    });
    let own = glossary::figures(board.picture(), &play.language)
        .into_iter()
        .map(|(name, value)| words([(FAINT, &format!("{name} ")), (KEY, &value)]));
    flow(own.chain(figures.into_iter().flatten()), 3, u16::MAX).remove(0)
}

fn message(playfield: &Playfield, play: &Play, session: &Session) -> Option<(Tone, String)> {
    let (is_own_game, language) = (session.replay.is_none(), &play.language);
    if let Some(error) = playfield.error.as_ref().or(play.broken.as_ref()) {
        Some((Tone::Bad, error.lines().next()?.to_owned()))
    } else if playfield.is_won() && is_own_game {
        let mut sentences = vec![play.congratulation(playfield.sim.steps())];
        if play.is_finale() {
            sentences.extend([language.say("the-end") + ".", play.ending_text()]);
        }
        let onward = match play.neighbour(true) {
            _ if play.library.collection.count() == 1 => None,
            Some(_) if play.is_finale() => Some("terminal-to-extras"),
            Some(_) => Some("terminal-to-next"),
            None if play.current < play.library.collection.count() => Some("terminal-to-menu"),
            None => Some("terminal-last-level"),
        };
        sentences.extend(onward.map(|id| language.say(id)));
        Some((Tone::Good, sentences.join(" ")))
    } else if let Some(inputs) = &playfield.joint_inputs {
        let told =
            |(&input, number)| format!("{number}: {}. ", glossary::describe(input, language));
        let told: String = inputs.iter().zip(1..).map(told).collect();
        Some((
            Tone::News,
            say!(
                language,
                "terminal-together",
                inputs = told,
                number = inputs.len() + 1
            ),
        ))
    } else if let Some(remark) = playfield.remark.clone().filter(|_| is_own_game) {
        Some((Tone::News, remark))
    } else {
        play.message(|_, input| key_name(input, language), ["Enter", "R"])
    }
}

/// The keys that have a use in this level.
fn keys(play: &Play, session: &Session) -> Vec<(String, String)> {
    let say = |id| play.language.say(id);
    let (arrows, space) = (say("keys-arrows"), say("keys-space"));
    if session.replay.is_some() {
        let keys = [
            (&*space, "keys-pause"),
            ("←→", "keys-step"),
            ("Esc", "keys-to-your-game"),
        ];
        return keys.map(|(key, id)| (key.into(), say(id))).into();
    }
    let (uses, has_other_levels) = (&session.uses, play.library.collection.count() > 1);
    let (several, points) = (uses.players > 1, uses.cell_inputs.is_some());
    let partner = match (uses.grabbing, uses.swinging) {
        (_, true) => "IJKL ; U/O",
        (true, _) => "IJKL ;",
        _ => "IJKL",
    };
    let mouse = say!(
        play.language,
        "keys-or-mouse",
        key = if uses.grabbing { "Enter" } else { &space }
    );
    [
        (uses.moves.is_some(), &*arrows, say("keys-move")),
        (points && uses.moves.is_none(), &arrows, say("keys-cursor")),
        (
            points,
            &mouse,
            play.language
                .translate(uses.cell_inputs.unwrap_or_default()),
        ),
        (uses.grabbing, &space, say("keys-grab")),
        (uses.swinging, "Q/E", say("keys-swing")),
        (uses.waiting, ".", say("input-wait")),
        (several, "Tab", say("keys-switch")),
        (several, "T", say("keys-together")),
        (several, partner, say("keys-partner")),
        (true, "Z", say("keys-undo")),
        (true, "Y", say("keys-redo")),
        (true, "R", say("keys-restart")),
        (play.library.game.has(Feature::Hints), "H", say("keys-hint")),
        (has_other_levels, "N/P", say("keys-skip")),
        (has_other_levels, "M", say("keys-levels")),
        (true, "?", say("keys-help")),
        (true, "Esc", say("keys-quit")),
    ]
    .into_iter()
    .filter_map(|(is_useful, key, does)| is_useful.then(|| (key.into(), does)))
    .collect()
}
