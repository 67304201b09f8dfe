//! A file of Sokoban XML: `SokobanLevels > LevelCollection > Level > L`.

use std::fmt::Display;

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{Span, board::Board};
use crate::{
    Level, LevelError, Problem, limits,
    text::{count_lines, shortened},
};

#[derive(Default)]
pub(crate) struct SlcFile {
    text: String,
    levels: Vec<Span>,
    /// What ended the reading early, outside any level. It stands as one more level.
    damage: Option<LevelError>,
    title: Option<String>,
    author: Option<String>,
}

impl SlcFile {
    pub fn new(text: String) -> Result<Self, LevelError> {
        let mut file = Self::default();
        match file.scan(&text) {
            Err(error) if file.levels.is_empty() || *error.problem() == Problem::TooDeep => {
                Err(error)
            }
            Ok(()) if file.levels.is_empty() => {
                Err(Problem::Syntax("this XML file has no <Level>".into()).into())
            }
            outcome => Ok(Self {
                text,
                damage: outcome.err(),
                ..file
            }),
        }
    }

    /// Finds the levels. Lenient about tags, so that a broken level spoils no other.
    fn scan(&mut self, text: &str) -> Result<(), LevelError> {
        let mut xml = Reader::from_str(text);
        let config = xml.config_mut();
        (config.check_end_names, config.allow_unmatched_ends) = (false, true);
        config.allow_dangling_amp = true;
        let (mut depth, mut level_depth, mut closed) = (0_usize, None, false);
        loop {
            let at = xml.buffer_position() as usize;
            let event = match xml.read_event() {
                Ok(Event::Eof) | Err(_) if level_depth.is_some() => return Ok(()),
                Ok(Event::Eof) if closed => return Ok(()),
                Ok(Event::Eof) => {
                    let problem = syntax("the file ends before </SokobanLevels>");
                    return Err(LevelError::at(problem, text, text.trim_end().len()));
                }
                Err(error) => return Err(LevelError::at(syntax(error), text, at)),
                Ok(event) => event,
            };
            match &event {
                Event::Start(tag) | Event::Empty(tag) if is(tag, "Level") => {
                    if let Some(outer) = level_depth.take() {
                        depth = outer;
                        self.end_level(at);
                    }
                    self.start_level(text, at);
                    if let Event::Start(_) = event {
                        (level_depth, depth) = (Some(depth), depth + 1);
                    } else {
                        self.end_level(xml.buffer_position() as usize);
                    }
                }
                Event::Start(tag) if is(tag, "Title") && self.levels.is_empty() => {
                    self.title = content(&mut xml).ok().map(|title| title.trim().to_owned());
                }
                Event::Start(tag) => {
                    depth += 1;
                    if is(tag, "LevelCollection") && self.levels.is_empty() {
                        // Shortened, as every level gets a copy.
                        let author = attribute(tag, "Copyright").ok().flatten();
                        self.author = author.as_deref().map(shortened);
                    }
                }
                Event::End(tag) if tag.local_name().as_ref().eq_ignore_ascii_case(b"Level") => {
                    if let Some(outer) = level_depth.take() {
                        depth = outer;
                        self.end_level(xml.buffer_position() as usize);
                    }
                }
                Event::End(_) => {
                    depth = depth.saturating_sub(1);
                    closed = depth == 0;
                }
                _ => {}
            }
            if depth > limits::NESTING {
                return Err(LevelError::at(Problem::TooDeep, text, at));
            }
        }
    }

    fn start_level(&mut self, text: &str, at: usize) {
        let (from, lines) = (self.levels.last()).map_or((0, 0), |l| (l.start, l.lines_before));
        self.levels.push(Span {
            start: at as u32,
            end: text.len() as u32,
            lines_before: lines + count_lines(&text.as_bytes()[from as usize..at]) as u32,
        });
    }

    fn end_level(&mut self, at: usize) {
        if let Some(level) = self.levels.last_mut() {
            level.end = at as u32;
        }
    }

    pub fn len(&self) -> usize {
        self.levels.len() + usize::from(self.damage.is_some())
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    pub fn level_title(&self, index: usize) -> Option<String> {
        match Reader::from_str(&self.text[self.levels.get(index)?.range()]).read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => attribute(&tag, "Id").ok()?,
            _ => None,
        }
    }

    pub fn level(&self, index: usize) -> Result<Level, LevelError> {
        let Some(span) = self.levels.get(index) else {
            return Err((self.damage.clone()).unwrap_or_else(|| Problem::NoLevels.into()));
        };
        self.read(&self.text[span.range()])
            .map_err(|(problem, at)| {
                // Show the line from its start, unless the whole file is on it.
                let start = span.start as usize;
                let near = self.text.floor_char_boundary(start.saturating_sub(200));
                let line = self.text[near..start].rfind('\n').map(|at| near + at + 1);
                let from = line.unwrap_or(if near == 0 { 0 } else { start });
                LevelError::at(
                    problem,
                    &self.text[from..span.end as usize],
                    start - from + at,
                )
                .below(span.lines_before as usize)
            })
    }

    /// Reads one `<Level>`. An error comes with its offset in `element`.
    fn read(&self, element: &str) -> Result<Level, (Problem, usize)> {
        let mut xml = Reader::from_str(element);
        xml.config_mut().expand_empty_elements = true;
        let (mut board, mut title, mut author) = (Board::default(), None, None);
        loop {
            let at = xml.buffer_position() as usize;
            match xml.read_event().map_err(|error| (syntax(error), at))? {
                Event::Start(tag) if is(&tag, "Level") => {
                    title = attribute(&tag, "Id").map_err(|problem| (problem, at))?;
                    author = attribute(&tag, "Copyright").map_err(|problem| (problem, at))?;
                }
                Event::Start(tag) if is(&tag, "L") => {
                    let at = xml.buffer_position() as usize;
                    let row = content(&mut xml).map_err(|problem| (problem, at))?;
                    // With entities in the row, offsets in it are not those of the file.
                    let verbatim = usize::from(element[at..].starts_with(&row));
                    (board.push_line(&row))
                        .map_err(|(problem, offset)| (problem, at + verbatim * offset))?;
                }
                Event::End(tag) if tag.local_name().as_ref().eq_ignore_ascii_case(b"Level") => {
                    break;
                }
                Event::Eof => return Err((syntax("this <Level> is never closed"), 0)),
                _ => {}
            }
        }
        Ok((board.finish().map_err(|problem| (problem, 0))?)
            .with_title(title.unwrap_or_default())
            .with_author((author.as_ref().or(self.author.as_ref())).map_or("", String::as_str)))
    }
}

fn syntax(message: impl Display) -> Problem {
    Problem::Syntax(message.to_string())
}

fn is(tag: &BytesStart, name: &str) -> bool {
    (tag.local_name().as_ref()).eq_ignore_ascii_case(name.as_bytes())
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, Problem> {
    // The check for repeated attributes takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(syntax)?;
        if attribute.key.as_ref().eq_ignore_ascii_case(name.as_bytes()) {
            let value = String::from_utf8_lossy(&attribute.value);
            // People write a bare `&` between two authors.
            return Ok(Some(unescape(&value).as_deref().unwrap_or(&value).into()));
        }
    }
    Ok(None)
}

/// The text of the element that has just started. Only XML's own entities are expanded.
fn content(xml: &mut Reader<&[u8]>) -> Result<String, Problem> {
    let mut text = String::new();
    loop {
        match xml.read_event().map_err(syntax)? {
            Event::Text(part) => text += &String::from_utf8_lossy(&part),
            Event::CData(part) => text += &String::from_utf8_lossy(&part),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", String::from_utf8_lossy(&name));
                text += &unescape(&entity).map_err(syntax)?;
            }
            Event::Comment(_) => {}
            Event::End(_) => return Ok(text),
            _ => return Err(syntax("this element is never closed")),
        }
    }
}
