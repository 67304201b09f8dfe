//! Which board the notes between two boards are about, and which of them is a title.

use super::notes::{Key, Note, value_of};

/// How a file places its notes, judged from its first, second and last gaps.
#[derive(Default)]
pub(super) struct Layout {
    /// Whether fields come before the boards, not after them as is usual.
    fields_lead: bool,
    titles: Titles,
    /// Whether a line that touches the board above is a note on it, even with titles above.
    notes_hang: bool,
    /// Whether the header's last line is the first level's title, as it is like the second's.
    header_ends_in_title: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Titles {
    /// A title belongs to the board that it touches, or else to the next.
    #[default]
    Touching,
    /// A title comes before its board with a blank line between, even where it touches the board above.
    Above,
    Below,
}

impl Layout {
    /// Works out the layout. `second` and `last_but_one` are the gaps after the first board and before
    /// the last one.
    pub fn of(
        header: &[Note],
        second: Option<&[Note]>,
        last_but_one: &[Note],
        end: &[Note],
    ) -> Self {
        let titled = |notes| value_of(notes, Key::Title).is_some();
        let mut layout = Self {
            fields_lead: !titled(end) && titled(header) && titled(last_but_one),
            ..Self::default()
        };
        let Some(second) = second else {
            return layout;
        };
        let is_headed = |notes| matches!(last_paragraph(notes), [title, .., Note::Field { .. }] if title.text().is_some());
        layout.fields_lead |= paragraphs(end) == 0
            && is_headed(header)
            && is_headed(last_but_one)
            && !hangs_below(last_but_one);
        layout.notes_hang = paragraphs(second) > 1 && second[0] != Note::Blank;

        let last_line = |notes: &[Note]| {
            notes
                .iter()
                .rfind(|note| !note.is_spacing())?
                .text()
                .map(stem)
        };
        let (first, middle) = (last_line(header), last_line(second));
        let last = end
            .iter()
            .find(|note| !note.is_spacing())
            .and_then(|note| note.text());
        let is_like_middle = |line: &Option<(String, bool)>| {
            *line == middle && middle.as_ref().is_some_and(|(_, is_numbered)| *is_numbered)
        };
        layout.header_ends_in_title = is_like_middle(&first);

        let has_first = layout.header_ends_in_title
            || loose_title(&header[layout.divide(header, true)..], true).is_some();
        let is_detached = |notes: &[Note]| notes.last() == Some(&Note::Blank);
        let all_hang = hangs_below(second) && is_detached(second) && hangs_below(end);
        // A bare line on its own is the next board's title, as SOK has it, and so is a number 2.
        let is_about_first =
            hangs_below(second) || !matches!(last_paragraph(second), [Note::Bare(_)]);
        let names_second = matches!(last_paragraph(second), [line] if paragraphs(second) == 1 && line.text().is_some_and(|text| text.trim_matches(|c: char| !c.is_ascii_digit()).parse() == Ok(2)));
        layout.titles = if last.is_some()
            && !layout.header_ends_in_title
            && !names_second
            && (!has_first && is_about_first
                || is_like_middle(&last.map(stem))
                || all_hang && is_detached(header))
        {
            Titles::Below
        } else if has_first
            && is_detached(header)
            && (last.is_none() || layout.header_ends_in_title)
        {
            Titles::Above
        } else {
            Titles::Touching
        };
        layout
    }

    /// Where the notes about the board before `gap` end, and those about the board after it start.
    /// Only the last paragraph can be about the next board.
    pub fn divide(&self, gap: &[Note], is_header: bool) -> usize {
        let Some(last) = gap.iter().rposition(|note| !note.is_spacing()) else {
            return gap.len();
        };
        let after_last = |is_end: fn(&Note) -> bool| {
            gap[..=last].iter().rposition(is_end).map_or(0, |at| at + 1)
        };
        let paragraph = after_last(|note| *note == Note::Blank);
        let after_moves = after_last(|note| matches!(note, Note::Blank | Note::Moves { .. }));
        let after_fields =
            after_last(|note| !matches!(note, Note::Separator) && note.text().is_none());
        let touches_previous = !is_header && paragraph == 0;
        let touches_next = !gap[last..].contains(&Note::Blank);

        let is_all_header = after_fields > paragraph && !touches_next && !self.fields_lead;
        if is_header
            && self.header_ends_in_title
            && (is_all_header || loose_title(&gap[paragraph..], true).is_none())
        {
            return last;
        }
        match (touches_previous, touches_next, self.titles) {
            (false, true, _) => after_moves,
            (true, false, Titles::Above)
                if !self.notes_hang || gap[last].text().is_some_and(is_numbering) =>
            {
                after_fields
            }
            (true, false, _) => gap.len(),
            _ if self.fields_lead => after_moves,
            (_, _, Titles::Below) => gap.len(),
            (false, false, titles)
                if after_fields > paragraph && (is_header || titles != Titles::Above) =>
            {
                gap.len()
            }
            _ => after_fields,
        }
    }
}

fn paragraphs(notes: &[Note]) -> usize {
    let parts = notes.split(|note| *note == Note::Blank);
    parts
        .filter(|part| part.iter().any(|note| !note.is_spacing()))
        .count()
}

fn last_paragraph<'a>(notes: &'a [Note<'a>]) -> &'a [Note<'a>] {
    let mut parts = notes.rsplit(|note| *note == Note::Blank);
    parts.find(|part| !part.is_empty()).unwrap_or_default()
}

/// Whether the notes are one paragraph, which touches the board above.
fn hangs_below(notes: &[Note]) -> bool {
    paragraphs(notes) == 1 && notes[0] != Note::Blank
}

/// A title without its digits, and whether it had any.
fn stem(title: &str) -> (String, bool) {
    let stem = title.replace(|c: char| c.is_ascii_digit(), "");
    let is_numbered = stem.len() < title.len();
    (stem, is_numbered)
}

/// The title of the board with these notes before and after it.
pub(super) fn title(lead: &[Note], tail: &[Note], is_first: bool) -> String {
    let field = value_of(tail, Key::Title).or_else(|| value_of(lead, Key::Title));
    let below = || {
        let mut parts = tail.split(|note| *note == Note::Blank);
        let paragraph = parts.find(|part| part.iter().any(|note| !note.is_spacing()))?;
        let lines = paragraph.iter().filter(|note| !note.is_spacing()).count();
        let is_numbered = || {
            paragraph
                .iter()
                .filter_map(|note| note.text())
                .any(is_numbering)
        };
        (lines == 1 || is_numbered()).then(|| loose_title(paragraph, false))?
    };
    (field.map(str::to_owned))
        .or_else(|| loose_title(lead, is_first))
        .or_else(below)
        .unwrap_or_default()
}

/// The title in a paragraph without a `Title:`. A long header is about the whole collection, except for
/// what follows its last separator.
fn loose_title(paragraph: &[Note], is_header: bool) -> Option<String> {
    let (mut numbering, mut nickname, mut bare, mut remark) = (None, None, None, None);
    for note in paragraph {
        match *note {
            Note::Bare(line) | Note::Remark(line) if is_numbering(line) => numbering = Some(line),
            Note::Bare(line) if line.starts_with(['\'', '"']) => nickname = Some(line),
            Note::Bare(line) => bare = Some(line),
            Note::Remark(line) => remark = Some(line),
            _ => {}
        }
    }
    let is_prose = is_header && paragraph.iter().filter(|note| !note.is_spacing()).count() > 2;
    match (numbering, nickname) {
        (Some(number), Some(nickname)) => Some(format!("{number} {nickname}")),
        (None, _) if is_prose => match paragraph
            .rsplit(|note| note.is_spacing())
            .find(|part| !part.is_empty())
        {
            Some([line]) => line.text().map(str::to_owned),
            _ => None,
        },
        _ => (numbering.or(nickname).or(bare).or(remark)).map(str::to_owned),
    }
}

/// Whether `line` only numbers a level: `12`, `#12` or `Level 12`.
pub(super) fn is_numbering(line: &str) -> bool {
    let label = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let word = label.trim_end_matches([' ', '#']);
    label.len() < line.len() && (word.is_empty() || word.eq_ignore_ascii_case("level"))
}
