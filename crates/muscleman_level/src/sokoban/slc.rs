//! A file of Sokoban XML: `SokobanLevels > LevelCollection > Level > L`.

use std::fmt::Display;

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{
    Header, Span,
    board::{Board, Fault, glyph},
};
use crate::{
    Level, LevelError, Problem, limits,
    text::{offset_in, shortened},
};

/// How many bytes before a `<Level>` are searched for the start of its line. A whole file may be one line.
const LONGEST_INDENT: usize = 200;

/// An SLC file, whose levels are built when they are asked for.
#[derive(Default)]
pub(crate) struct SlcFile {
    text: String,
    levels: Vec<Span>,
    /// An error outside any level that ended the scan early. It is listed as one more, broken, level.
    damage: Option<LevelError>,
    pub header: Header,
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
            outcome => {
                file.header.check_squares()?;
                Ok(Self {
                    text,
                    damage: outcome.err(),
                    ..file
                })
            }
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
                Event::Start(tag) | Event::Empty(tag) if has_name(tag, "Level") => {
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
                Event::Start(tag) if let Some(field) = self.header_field(tag) => {
                    // Markup or a stray entity in the header must not make the whole file unreadable.
                    let mut ahead = xml.clone();
                    match content(&mut ahead) {
                        Ok(value) => (*field, xml) = (value.trim().to_owned(), ahead),
                        Err(_) => {
                            let rest = &text[xml.buffer_position() as usize..];
                            *field = rest
                                .split("</")
                                .next()
                                .unwrap_or_default()
                                .trim()
                                .to_owned();
                            depth += 1;
                        }
                    }
                }
                Event::Start(tag) => {
                    depth += 1;
                    if has_name(tag, "LevelCollection") && self.levels.is_empty() {
                        let copyright = attribute(tag, "Copyright").unwrap_or_default();
                        // The author is shortened, as every level gets a copy.
                        self.header.author = shortened(&copyright);
                        self.header.copyright = copyright;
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

    /// Where the text of this element goes, if it is one of the header's and the first of its name.
    fn header_field(&mut self, tag: &BytesStart) -> Option<&mut String> {
        let header = &mut self.header;
        let fields = [
            ("Title", &mut header.title),
            ("Description", &mut header.description),
            ("Email", &mut header.email),
            ("Url", &mut header.url),
        ];
        let (_, field) = fields.into_iter().find(|(name, _)| has_name(tag, name))?;
        (self.levels.is_empty() && field.is_empty()).then_some(field)
    }

    fn start_level(&mut self, text: &str, at: usize) {
        let span = Span::after(self.levels.last(), text, at..text.len());
        self.levels.push(span);
    }

    fn end_level(&mut self, at: usize) {
        if let Some(level) = self.levels.last_mut() {
            level.end = at as u32;
        }
    }

    pub fn len(&self) -> usize {
        self.levels.len() + usize::from(self.damage.is_some())
    }

    pub fn level_title(&self, index: usize) -> Option<String> {
        match Reader::from_str(&self.text[self.levels.get(index)?.range()]).read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => attribute(&tag, "Id").ok(),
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
                let near = self
                    .text
                    .floor_char_boundary(start.saturating_sub(LONGEST_INDENT));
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
        let [mut title, mut author, mut width, mut height] = [const { String::new() }; 4];
        // Each row is kept with its offset, for errors.
        let mut rows = Vec::new();
        let mut stray = None;
        while rows.len() <= limits::SIDE {
            let at = xml.buffer_position() as usize;
            match xml.read_event().map_err(|error| (syntax(error), at))? {
                Event::Start(tag) if has_name(&tag, "Level") => {
                    let value = |name| attribute(&tag, name).map_err(|problem| (problem, at));
                    (title, author) = (value("Id")?, value("Copyright")?);
                    (width, height) = (value("Width")?, value("Height")?);
                }
                Event::Start(tag) if has_name(&tag, "L") => {
                    let at = xml.buffer_position() as usize;
                    rows.push((content(&mut xml).map_err(|problem| (problem, at))?, at));
                }
                Event::End(tag) if tag.local_name().as_ref().eq_ignore_ascii_case(b"Level") => {
                    break;
                }
                Event::Text(text) if is_row(&text) => {
                    _ = stray.get_or_insert(at + text.len() - text.trim_ascii_start().len())
                }
                Event::Eof => return Err((syntax("this <Level> is never closed"), 0)),
                _ => {}
            }
        }
        let board = board(&rows, width.parse().ok()).map_err(|(problem, part)| {
            let holds =
                |row: &str| (row.as_ptr()..=row[row.len()..].as_ptr()).contains(&part.as_ptr());
            let (row, at) = rows.iter().find(|(row, _)| holds(row)).unwrap_or(&rows[0]);
            // With entities in the row, offsets in it are not those of the file.
            let verbatim = usize::from(element[*at..].starts_with(row));
            (problem, at + verbatim * offset_in(row, part))
        })?;
        // A board that walls close is whole, whatever else its element says.
        let is_short = height
            .parse()
            .is_ok_and(|height: usize| height > board.height());
        match stray {
            Some(at) if board.is_open() => {
                return Err((syntax("the board is open, and this row is in no <L>"), at));
            }
            None if is_short && board.is_open() => {
                return Err((
                    syntax("this board is open, and has fewer rows than its Height"),
                    0,
                ));
            }
            _ => {}
        }
        let author = if author.is_empty() {
            &self.header.author
        } else {
            &author
        };
        Ok((board.level().map_err(|problem| (problem, 0))?)
            .with_title(title)
            .with_author(author))
    }
}

fn board(rows: &[(String, usize)], width: Option<usize>) -> Result<Board, Fault<'_>> {
    let rows = rows.iter().map(|(row, _)| row.as_str());
    // A lone element may hold a whole run-length board. Among others, it is one row.
    if let Some(bar) = rows.clone().find_map(|row| Some(&row[row.find('|')?..]))
        && rows.len() > 1
    {
        return Err((Problem::NotSokoban('|'), bar));
    }
    // Spaces at the ends of rows count only if they fill the stated width.
    let is_padded = rows.clone().all(|row| Some(row.len()) == width);
    Board::read(rows.map(|row| if is_padded { row } else { row.trim_end() }))
}

/// Whether `text` is cells, and nothing else.
fn is_row(text: &[u8]) -> bool {
    let cells = text.trim_ascii();
    !cells.is_empty() && cells.iter().all(|&byte| glyph(byte.into()).is_some())
}

fn syntax(message: impl Display) -> Problem {
    Problem::Syntax(message.to_string())
}

fn has_name(tag: &BytesStart, name: &str) -> bool {
    (tag.local_name().as_ref()).eq_ignore_ascii_case(name.as_bytes())
}

/// The value of an attribute, which is empty if the attribute is missing.
fn attribute(tag: &BytesStart, name: &str) -> Result<String, Problem> {
    // The check for repeated attributes takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(syntax)?;
        if attribute.key.as_ref().eq_ignore_ascii_case(name.as_bytes()) {
            let value = String::from_utf8_lossy(&attribute.value);
            // People write a bare `&` between two authors.
            return Ok(unescape(&value).as_deref().unwrap_or(&value).trim().into());
        }
    }
    Ok(String::new())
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
