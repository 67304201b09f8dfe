//! Changing the entries of RON text one by one, so that its comments and its layout stay.

use std::ops::Range;

use ron::value::RawValue;

use super::{fields::Entries, read::first_value, skim};
use crate::text::offset_in;

pub(super) type Span = Range<usize>;

/// A level file whose lines end in LF.
pub(super) struct Layout(pub String);

impl Layout {
    fn span(&self, raw: &RawValue) -> Span {
        let part = raw.trim().get_ron();
        let start = offset_in(&self.0, part);
        start..start + part.len()
    }

    /// A field from its name on, and its value.
    pub fn field(&self, name: &str) -> Option<(Span, Span)> {
        let (name, after) = skim::outer_fields(&self.0).find(|it| it.0 == name)?;
        let value = self.span(first_value(after)?);
        Some((offset_in(&self.0, name)..value.end, value))
    }

    /// Where the inside of a field's list or legend starts, and each entry of it.
    pub fn entries(&self, name: &str) -> Option<(usize, Vec<Span>)> {
        let value = self.field(name)?.1;
        let opening = skim::outline(&self.0[value.clone()]).find(|it| b"[{".contains(&it.byte))?;
        let start = value.start + opening.offset;
        let text = &self.0[start..];
        let entries = if opening.byte == b'[' {
            let entries: Vec<&RawValue> = first_value(text)?;
            entries.into_iter().map(|it| self.span(it)).collect()
        } else {
            let ends = skim::outline(text).filter(|it| (it.byte, it.depth) == (b']', 1));
            let keys = first_value::<Entries>(text)?
                .0
                .into_iter()
                .map(|it| self.span(it.0));
            keys.zip(ends)
                .map(|(key, end)| key.start..start + end.offset + 1)
                .collect()
        };
        Some((start + 1, entries))
    }

    /// The blanks before an entry that starts its line.
    pub fn indent(&self, entry: &Span) -> Option<&str> {
        Some(self.0[..entry.start].rsplit_once('\n')?.1).filter(|it| it.trim().is_empty())
    }

    /// Adds entries after `entry`, laid out as that is.
    pub fn insert_after(&mut self, entry: &Span, new: &[String]) {
        let line = self.0[entry.end..].lines().next().unwrap_or_default();
        let rest = line.trim_start().strip_prefix(',').map(str::trim_start);
        let (at, before, after) = match (self.indent(entry), rest) {
            (Some(indent), Some(rest)) if rest.is_empty() || rest.starts_with("//") => {
                (entry.end + line.len(), format!("\n{indent}"), ",")
            }
            (Some(indent), _) if line.trim().is_empty() => (entry.end, format!(",\n{indent}"), ""),
            _ => (entry.end, ", ".into(), ""),
        };
        let new: String = new.iter().flat_map(|it| [&before, it, after]).collect();
        self.0.insert_str(at, &new);
    }

    /// Adds entries to a field's list or legend, if it has one.
    pub fn append(&mut self, name: &str, new: &[String]) -> Option<()> {
        let (start, entries) = self.entries(name)?;
        match entries.last() {
            Some(last) => self.insert_after(last, new),
            None => self.0.insert_str(start, &new.join(", ")),
        }
        Some(())
    }

    /// Takes an entry out with its comma, and with its line if nothing else is there.
    pub fn remove(&mut self, mut entry: Span) {
        // A raw value takes in the blanks and the comments that follow it.
        let padded = first_value::<&RawValue>(&format!("0 {}", &self.0[entry.end..]))
            .map(|it| it.get_ron().len());
        let next = entry.end + padded.map_or(0, |length| length.saturating_sub(2));
        if self.0[next..].starts_with(',') {
            self.0.remove(next);
        } else if let Some(before) = self.0[..entry.start].strip_suffix(", ") {
            entry.start = before.len();
        }
        let rest = self.0[entry.end..].trim_start_matches([' ', '\t']);
        entry.end = self.0.len() - rest.len();
        if let Some(indent) = self.indent(&entry).filter(|_| rest.starts_with('\n')) {
            entry.start -= indent.len() + 1;
        }
        self.0.replace_range(entry, "");
    }
}
