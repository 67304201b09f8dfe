//! Changing the solution and the needs in a level file, and nothing else.

use ron::value::RawValue;

use super::{needs, read::first_value, skim};
use crate::{Level, text::offset_in};

/// `text`, which reads as `old`, with the solution of `new` and any needs that only that has.
pub(crate) fn rewrite(text: &str, old: &Level, new: &Level) -> Option<String> {
    let mut text = text.to_owned();
    let (had, mut added) = (needs::written(old), needs::written(new));
    added.retain(|it| !had.contains(it));
    if !added.is_empty() {
        let added = added.join(", ");
        match field(&text, "needs")
            .and_then(|list| Some((list, skim::outline(list).find(|it| it.byte == b'[')?)))
        {
            Some((list, opening)) => {
                let start = offset_in(&text, list) + opening.offset;
                let entries: Vec<&RawValue> = first_value(&text[start..])?;
                let (end, comma) = entries.last().map_or((start + 1, ""), |it| {
                    (end_of(&text, it.trim().get_ron()), ", ")
                });
                text.insert_str(end, &format!("{comma}{added}"));
            }
            None => set(&mut text, "needs", &format!("[{added}]"))?,
        }
    }
    if let Some(moves) = new.solution().filter(|&it| old.solution() != Some(it)) {
        set(&mut text, "solution", &format!("{:?}", moves.to_string()))?;
    }
    Some(text)
}

fn value(after_colon: &str) -> Option<&str> {
    Some(first_value::<&RawValue>(after_colon)?.trim().get_ron())
}

fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    value(skim::outer_fields(text).find(|it| it.0 == name)?.1)
}

fn end_of(text: &str, part: &str) -> usize {
    offset_in(text, part) + part.len()
}

/// A new field goes last, laid out as the one before it is.
fn set(text: &mut String, name: &str, new: &str) -> Option<()> {
    if let Some(old) = field(text, name) {
        let range = offset_in(text, old)..end_of(text, old);
        text.replace_range(range, new);
        return Some(());
    }
    let (last_name, after) = skim::outer_fields(text).last()?;
    let end = end_of(text, value(after)?);
    let before = &text[..offset_in(text, last_name)];
    let indent = before
        .rsplit_once('\n')
        .map(|it| it.1)
        .filter(|it| it.trim().is_empty());
    let line = text[end..].lines().next().unwrap_or_default();
    let rest = line.trim_start().strip_prefix(',').map(str::trim_start);
    let (at, added) = match (indent, rest) {
        (Some(indent), Some(rest)) if rest.is_empty() || rest.starts_with("//") => {
            let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
            (
                end + line.len(),
                format!("{line_end}{indent}{name}: {new},"),
            )
        }
        _ => (end, format!(", {name}: {new}")),
    };
    text.insert_str(at, &added);
    Some(())
}
