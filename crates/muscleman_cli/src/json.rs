//! JSON output.

use std::io::{self, Write};

use muscleman_core::{Dir, Event, EventBatch, Id, Kind, Pos, Route, Size, Tags, Thing, Values};
use serde::Serialize;

/// Writes `value` without a line end.
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(out, NoControls);
    Ok(value.serialize(&mut serializer)?)
}

/// Writes `value` as one line.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    write(out, value)?;
    out.write_all(b"\n")
}

/// Also escapes the control characters that JSON allows, which a terminal would obey.
struct NoControls;

impl serde_json::ser::Formatter for NoControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if !text.contains(char::is_control) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match c.is_control() {
            true => write!(out, "\\u{:04x}", c as u32),
            false => write!(out, "{c}"),
        })
    }
}

/// A thing, with only the fields that its kind has.
#[derive(Serialize)]
pub struct Entity<'a> {
    id: Id,
    kind: &'a Kind,
    pos: Pos,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Dir>,
    #[serde(skip_serializing_if = "Option::is_none")]
    holding: Option<Option<Id>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    contains: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pressed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    channel: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<&'a Route>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
    #[serde(skip_serializing_if = "Values::is_empty")]
    values: &'a Values,
}

impl<'a> From<&'a Thing> for Entity<'a> {
    fn from(thing: &'a Thing) -> Self {
        let has = |tags| thing.tags.contains(tags);
        Self {
            id: thing.id,
            kind: &thing.kind,
            pos: thing.pos,
            facing: thing.facing,
            holding: has(Tags::PLAYER).then_some(thing.holding),
            contains: thing.contains,
            open: thing.is_open(),
            pressed: has(Tags::PLATE).then(|| has(Tags::PRESSED)),
            channel: thing.channel.as_deref(),
            route: thing.route.as_ref(),
            size: (thing.kind == Kind::BigCrate).then_some(thing.size),
            values: &thing.values,
        }
    }
}

/// A step's events as one list, each with its round.
pub struct Events<'a>(pub &'a EventBatch);

impl Serialize for Events<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct InRound<'a> {
            #[serde(flatten)]
            event: &'a Event,
            round: usize,
        }

        let rounds = self.0.rounds().enumerate();
        serializer.collect_seq(
            rounds.flat_map(|(round, events)| {
                events.iter().map(move |event| InRound { event, round })
            }),
        )
    }
}
