//! `check --report`: one page, with no script and no other file.

use std::{
    collections::HashMap,
    fmt::Write,
    path::{Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use muscleman_core::Moves;
use muscleman_level::{Entry, printable};
use muscleman_play::{Game, counted};
use muscleman_presenter::Painter;
use muscleman_sim::{Sim, write_atomically};
use muscleman_solver::Fault;

use super::{Key, findings::Findings};
use crate::{
    outcome::{Failure, Outcome},
    pictures::{is_foreign_file, painter, render_gif},
};

/// Pictures are drawn at the size of the art, and shown twice as large.
const CELL: u32 = 16;

pub struct Page<'a> {
    game: &'a Game,
    path: PathBuf,
    painter: Painter,
    /// Each level of this pass, with its chapter.
    order: Vec<(String, Key)>,
    /// The card of each level. With `--watch`, the cards of unchanged levels are kept between passes.
    cards: HashMap<Key, Card>,
}

/// One level. Its text is HTML.
struct Card {
    title: String,
    result: &'static str,
    difficulty: Option<u16>,
    body: String,
}

/// `text` as it is written in HTML, in an attribute too.
fn escaped(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().map(printable)).join("\n");
    lines
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

impl<'a> Page<'a> {
    pub fn new(game: &'a Game, path: &Path) -> Outcome<Self> {
        let refuse = |why| Err(Failure::new(format_args!("{}: {why}", path.display())));
        if !path.extension().is_some_and(|extension| {
            ["html", "htm"]
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
        }) {
            return refuse("a report's name ends in .html");
        } else if is_foreign_file(path) {
            return refuse("this file is no earlier report, and would be lost; name another");
        } else if !path.with_file_name(".").is_dir() {
            return refuse("there is no such folder");
        }
        Ok(Self {
            game,
            path: path.into(),
            painter: painter(game)?,
            order: Vec::new(),
            cards: HashMap::new(),
        })
    }

    /// Gives a level its place in the page that is written next.
    pub fn list(&mut self, chapter: &str, key: Key) {
        self.order.push((escaped(chapter), key));
    }

    pub fn add_invalid(&mut self, key: Key, title: &str, error: &str) {
        let body = format!("<pre>{}</pre>", escaped(error));
        self.cards.insert(
            key,
            Card {
                title: escaped(title),
                result: "invalid",
                difficulty: None,
                body,
            },
        );
    }

    pub fn add(&mut self, key: Key, findings: &Findings) {
        let (entry, check) = (findings.entry, findings.check);
        let board = self.image(entry, "png", "The board", |sim| {
            self.painter.png(sim.picture(), CELL).map_err(Failure::new)
        });
        let mut body = format!("<div>{board}");
        let faults = check.faults();
        let cheats = faults.iter().filter_map(|fault| match fault {
            Fault::Bypass { need, moves } => {
                Some((format!("A cheat, without {need}"), moves, "open"))
            }
            _ => None,
        });
        let solution = check
            .shortest
            .outcome
            .moves()
            .map(|moves| ("The best solution found".to_owned(), moves, ""));
        for (name, moves, state) in cheats.chain(solution) {
            let (image, name) = (self.animation(entry, moves), escaped(&name));
            _ = write!(
                body,
                "<details {state}><summary>{name}: {}</summary>{image}</details>",
                counted(moves.len(), "step")
            );
        }
        body += "</div><dl>";
        _ = findings.lines(|label, text| {
            _ = write!(
                body,
                "<dt>{}</dt><dd>{}</dd>",
                escaped(label),
                escaped(text)
            );
            Ok(())
        });
        _ = write!(
            body,
            "<dt>file</dt><dd>{}</dd></dl>",
            escaped(&entry.path().to_string_lossy())
        );
        let title = escaped(&format!("{}. {}", entry.number(), entry.title()));
        // After an error the difficulty may be that of a cheat, so it is left out.
        let difficulty = check
            .difficulty
            .filter(|_| faults.iter().all(Fault::is_warning));
        self.cards.insert(
            key,
            Card {
                title,
                result: findings.result(),
                difficulty,
                body,
            },
        );
    }

    fn animation(&self, entry: &Entry, moves: &Moves) -> String {
        self.image(entry, "gif", "The moves, as they are played", |sim| {
            render_gif(&self.painter, sim, moves, CELL)
        })
    }

    /// The file that `draw` makes from the level's start, or else why there is none.
    fn image(
        &self,
        entry: &Entry,
        format: &str,
        description: &str,
        draw: impl FnOnce(Sim) -> Outcome<Vec<u8>>,
    ) -> String {
        let image = || {
            let (level, mut sim) = (entry.level()?, self.game.sim());
            sim.load(&level)?;
            // The painter adds half a cell of margin.
            let (width, data) = (
                CELL * (2 * u32::from(level.size().width) + 1),
                STANDARD.encode(draw(sim)?),
            );
            Ok(format!(
                r#"<img alt="{description}" width="{width}" src="data:image/{format};base64,{data}">"#
            ))
        };
        image().unwrap_or_else(|failure| match failure {
            Failure::BadInput(why) => format!("<p>There is no picture: {}.</p>", escaped(&why)),
            Failure::ClosedPipe(_) => String::new(),
        })
    }

    /// Writes the levels that have been listed since the last time, or with no `title` only forgets that list.
    pub fn finish(&mut self, title: Option<&str>) -> Outcome<()> {
        let order = std::mem::take(&mut self.order);
        let Some(title) = title.map(escaped) else {
            return Ok(());
        };
        let cards = Vec::from_iter(
            order
                .iter()
                .filter_map(|(chapter, key)| Some((&**chapter, self.cards.get(key)?))),
        );
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"generator\" content=\"{}\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>{}</style>\n<h1>{title}</h1>\n",
            Painter::SIGNATURE,
            include_str!("page.css"),
        );
        let passed = cards
            .iter()
            .filter(|(_, card)| card.result == "passed")
            .count();
        _ = writeln!(
            page,
            "<p>{passed} of {} passed.</p>\n<ul>",
            counted(cards.len(), "level")
        );
        for (place, (_, Card { title, result, .. })) in cards
            .iter()
            .enumerate()
            .filter(|(_, (_, card))| card.result != "passed")
        {
            _ = writeln!(
                page,
                r##"<li class="{result}"><a href="#{place}">{title}</a> <b>{result}</b></li>"##
            );
        }
        _ = writeln!(page, "</ul>\n{}", curve(&cards));
        for (place, &(chapter, card)) in cards.iter().enumerate() {
            let Card {
                title,
                result,
                body,
                ..
            } = card;
            if cards[..place]
                .last()
                .is_none_or(|&(before, _)| before != chapter)
            {
                _ = writeln!(page, "<h2>{chapter}</h2>");
            }
            _ = writeln!(
                page,
                r#"<article id="{place}" class="{result}"><h3>{title} <b>{result}</b></h3>{body}</article>"#
            );
        }
        write_atomically(&self.path, page)
            .map_err(|error| Failure::new(format_args!("{}: {error}", self.path.display())))
    }
}

/// The difficulty of each level in turn, with every other chapter shaded. One that has none lies on the axis.
fn curve(cards: &[(&str, &Card)]) -> String {
    let (left, width, top, height) = (30.0, 960.0, 10.0, 180.0);
    let Some(hardest) = cards.iter().filter_map(|(_, card)| card.difficulty).max() else {
        return String::new();
    };
    let (ceiling, step) = (f32::from(hardest.max(1)), width / cards.len() as f32);
    let x = |place: usize| left + step * (place as f32 + 0.5);
    let y = |difficulty: u16| top + height * (1.0 - f32::from(difficulty) / ceiling);

    let mut svg = String::from(
        r#"<h2>Difficulty</h2><svg viewBox="0 0 1000 200" role="img" aria-label="The difficulty of each level, in order">"#,
    );
    let mut first = 0;
    for (number, levels) in cards
        .chunk_by(|(one, _), (next, _)| one == next)
        .enumerate()
    {
        let (chapter, _) = levels[0];
        let (start, span, opacity) = (
            x(first) - step / 2.0,
            step * levels.len() as f32,
            number % 2,
        );
        _ = write!(
            svg,
            r#"<rect x="{start:.1}" y="{top}" width="{span:.1}" height="{height}" opacity="{opacity}"><title>{chapter}</title></rect>"#
        );
        first += levels.len();
    }
    for tick in [0, hardest / 2, hardest] {
        _ = write!(svg, r#"<text x="0" y="{:.1}">{tick}</text>"#, y(tick) + 4.0);
    }
    let points = cards.iter().enumerate().filter_map(|(place, (_, card))| {
        Some(format!("{:.1},{:.1} ", x(place), y(card.difficulty?)))
    });
    _ = write!(svg, r#"<polyline points="{}"/>"#, String::from_iter(points));
    for (place, (_, card)) in cards.iter().enumerate() {
        let Card {
            title,
            result,
            difficulty,
            ..
        } = card;
        let (x, y, rating) = (
            x(place),
            y(difficulty.unwrap_or(0)),
            difficulty.map_or("not rated".into(), |rating| rating.to_string()),
        );
        _ = write!(
            svg,
            r##"<a href="#{place}" class="{result}"><circle cx="{x:.1}" cy="{y:.1}" r="4"><title>{title}: {rating}</title></circle></a>"##
        );
    }
    svg + "</svg>"
}
