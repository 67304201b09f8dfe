//! Changing the entries of RON text one by one, so that its comments and its layout stay.

use std::ops::Range;

use ron::value::RawValue;

use super::{fields::Entries, read::first_value, skim};
use crate::text::{BYTE_ORDER_MARK, count_lines, lines_with_ends, normalize, offset_in};

pub(super) type Span = Range<usize>;

/// Where a field is in the text.
pub(super) struct FieldSpans {
    /// From the start of the name to the end of the value.
    pub whole: Span,
    pub value: Span,
}

/// Where the parts of a list or a legend are in the text.
#[derive(Default)]
pub(super) struct ListSpans {
    /// The offset just after the opening bracket.
    pub start: usize,
    pub entries: Vec<Span>,
}

/// A level file that is being changed.
pub(super) struct Layout<'a> {
    /// The text as it is parsed: without a byte order mark, and with lines that end in LF.
    text: String,
    byte_order_mark: &'a str,
    /// What each LF of `text` stands for, as a file may mix line ends.
    line_ends: Vec<&'a str>,
}

impl<'a> Layout<'a> {
    pub fn new(typed: &'a str) -> Self {
        let body = typed.trim_start_matches(BYTE_ORDER_MARK);
        let line_ends = lines_with_ends(body).map(|(_, end)| end);
        Self {
            text: normalize(body).into_owned(),
            byte_order_mark: &typed[..typed.len() - body.len()],
            line_ends: line_ends.filter(|end| !end.is_empty()).collect(),
        }
    }

    /// The file, with the byte order mark and the line ends that it was typed with.
    pub fn finish(self) -> String {
        let ends = self.line_ends.into_iter().chain([""]);
        let lines = self.text.split('\n').zip(ends).flat_map(<[_; 2]>::from);
        [self.byte_order_mark].into_iter().chain(lines).collect()
    }

    pub fn text(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    /// Replaces part of the text. New lines get the line end of the line in which they are put.
    pub fn replace(&mut self, span: Span, new: &str) {
        let [removed, added] = [self.text(&span), new].map(|text| count_lines(text.as_bytes()));
        if removed + added > 0 {
            let line = count_lines(&self.text.as_bytes()[..span.start]);
            let nearest = self.line_ends.get(line).or(self.line_ends.last());
            let ends = std::iter::repeat_n(nearest.copied().unwrap_or("\n"), added);
            self.line_ends.splice(line..line + removed, ends);
        }
        self.text.replace_range(span, new);
    }

    fn span(&self, raw: &RawValue) -> Span {
        let part = raw.trim().get_ron();
        let start = offset_in(&self.text, part);
        start..start + part.len()
    }

    /// Finds the outermost field with that name.
    pub fn field(&self, name: &str) -> Option<FieldSpans> {
        let (name, after) = skim::outer_fields(&self.text).find(|&(field, _)| field == name)?;
        let value = self.span(first_value(after)?);
        Some(FieldSpans {
            whole: offset_in(&self.text, name)..value.end,
            value,
        })
    }

    /// Finds the list or the legend that is the value of the field with that name.
    pub fn list(&self, name: &str) -> Option<ListSpans> {
        let value = self.field(name)?.value;
        let opening =
            skim::outline(&self.text[value.clone()]).find(|mark| b"[{".contains(&mark.byte))?;
        let start = value.start + opening.offset;
        let text = &self.text[start..];
        let entries = if opening.byte == b'[' {
            let entries: Vec<&RawValue> = first_value(text)?;
            entries.into_iter().map(|entry| self.span(entry)).collect()
        } else {
            let ends = skim::outline(text).filter(|mark| (mark.byte, mark.depth) == (b']', 1));
            let keys = first_value::<Entries>(text)?
                .0
                .into_iter()
                .map(|(key, _)| self.span(key));
            keys.zip(ends)
                .map(|(key, end)| key.start..start + end.offset + 1)
                .collect()
        };
        Some(ListSpans {
            start: start + 1,
            entries,
        })
    }

    /// The blanks before an entry that starts its line.
    pub fn indent(&self, entry: &Span) -> Option<&str> {
        Some(self.text[..entry.start].rsplit_once('\n')?.1)
            .filter(|before| before.trim().is_empty())
    }

    /// Adds entries after `entry`, laid out as that is.
    pub fn insert_after(&mut self, entry: &Span, new: &[String]) {
        let line = self.text[entry.end..].lines().next().unwrap_or_default();
        let rest = line.trim_start().strip_prefix(',').map(str::trim_start);
        let (at, before, after) = match (self.indent(entry), rest) {
            (Some(indent), Some(rest)) if rest.is_empty() || rest.starts_with("//") => {
                (entry.end + line.len(), format!("\n{indent}"), ",")
            }
            (Some(indent), _) if line.trim().is_empty() => (entry.end, format!(",\n{indent}"), ""),
            _ => (entry.end, ", ".into(), ""),
        };
        let new: String = new
            .iter()
            .flat_map(|added| [&before, added, after])
            .collect();
        self.replace(at..at, &new);
    }

    /// Adds entries to a field's list or legend, if it has one.
    pub fn append(&mut self, name: &str, new: &[String]) -> Option<()> {
        let ListSpans { start, entries } = self.list(name)?;
        match entries.last() {
            Some(last) => self.insert_after(last, new),
            None => self.replace(start..start, &new.join(", ")),
        }
        Some(())
    }

    /// Takes an entry out with its comma, and with its line if nothing else is there.
    pub fn remove(&mut self, mut entry: Span) {
        // A raw value takes in the blanks and the comments that follow it.
        let padded = first_value::<&RawValue>(&format!("0 {}", &self.text[entry.end..]))
            .map(|raw| raw.get_ron().len());
        let next = entry.end + padded.map_or(0, |length| length.saturating_sub("0 ".len()));
        if self.text[next..].starts_with(',') {
            self.replace(next..next + 1, "");
        } else if let Some(before) = self.text[..entry.start].strip_suffix(", ") {
            entry.start = before.len();
        }
        let rest = self.text[entry.end..].trim_start_matches([' ', '\t']);
        entry.end = self.text.len() - rest.len();
        if let Some(indent) = self.indent(&entry).filter(|_| rest.starts_with('\n')) {
            entry.start -= indent.len() + 1;
        }
        self.replace(entry, "");
    }
}
