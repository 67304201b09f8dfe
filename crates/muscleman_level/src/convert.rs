//! Writing a collection in another format, with all that its files say about their levels.

use std::{collections::BTreeMap, sync::Arc};

use muscleman_core::{Moves, Need, Ruleset};

use crate::{
    Entry, Format, Level, LevelError, printable,
    sokoban::{Extras, Header, NOT_IN_XML},
};

/// What [`Format::convert`] makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The text of the converted file.
    pub text: String,
    /// What the format has no place for, each in words such as `the collection's description`.
    pub left_out: Vec<String>,
}

impl Format {
    /// Writes a file of `entries` as [`write`](Self::write) does, and carries over what a Sokoban
    /// file has besides levels: its description, copyright and addresses, comments, further
    /// solutions and saved games. What has no place in this format is left out, and named.
    ///
    /// With `lossy`, a level's id, hint, nudge, needs, solution and rules may be left out too. Nothing
    /// on its map ever is.
    pub fn convert(
        self,
        title: &str,
        entries: impl IntoIterator<Item = Entry, IntoIter: Clone>,
        lossy: bool,
    ) -> Result<Conversion, LevelError> {
        let entries = entries.into_iter();
        let mut files: Vec<_> = entries.clone().map(|entry| entry.file).collect();
        files.dedup_by(|a, b| Arc::ptr_eq(a, b));
        // Several files' headers can't be made into one.
        let carries_header = self != Self::Ron && files.len() == 1;
        let mut headers = files.iter().filter_map(|file| file.header());
        let mut header = (headers.clone().find(|_| carries_header).cloned()).unwrap_or_default();
        title.clone_into(&mut header.title);
        let mut left_out = Vec::new();
        if !carries_header {
            left_out.extend(header_parts(&mut headers));
        }

        let mut losses = BTreeMap::<&str, usize>::new();
        let levels = entries.map(|entry| {
            let (level, extras) = (entry.level()?, entry.file.extras(entry.index));
            // A Sokoban file keeps an unreadable solution among its further solutions, which are counted
            // apart.
            let has_unread = entry.file.header().is_none() && entry.warning().is_some();
            let unread = has_unread.then_some("the unreadable solution");
            for what in self.losses(&level, &extras).chain(unread) {
                *losses.entry(what).or_default() += 1;
            }
            Ok((if lossy { self.trimmed(level) } else { level }, extras))
        });
        let text = self.write_with(&header, levels)?;
        left_out.extend(losses.into_iter().map(|(what, count)| {
            format!(
                "{what} of {count} level{}",
                if count == 1 { "" } else { "s" }
            )
        }));
        Ok(Conversion { text, left_out })
    }

    fn losses(self, level: &Level, extras: &Extras) -> impl Iterator<Item = &'static str> {
        let is_text = self == Self::Sokoban;
        let has_notes = !extras.fields.is_empty() || !extras.comment.is_empty();
        let is_illegal = |text: Option<&str>| text.is_some_and(|text| text.contains(NOT_IN_XML));
        let has_illegal = is_illegal(level.title()) || is_illegal(level.author());
        [
            (!is_text && has_notes, "the comments"),
            (
                !is_text && !extras.move_lists.is_empty(),
                "the further solutions and saved games",
            ),
            (
                self == Self::Slc && has_illegal,
                "a character that XML forbids in the title or author",
            ),
        ]
        .into_iter()
        .filter_map(|(is_lost, what)| is_lost.then_some(what))
    }

    /// `level` with only the fields that this format has.
    fn trimmed(self, level: Level) -> Level {
        if self == Self::Ron {
            return level;
        }
        let [title, author, hint] = [level.title(), level.author(), level.hint()]
            .map(|text| printable(text.unwrap_or_default()).into_owned());
        // A solution under other rules would no longer be one.
        let keeps_solution = self == Self::Sokoban && level.ruleset() == Ruleset::Classic;
        let solution = level.solution().filter(|_| keeps_solution).cloned();
        (level
            .with_ruleset(Ruleset::Classic)
            .with_id("")
            .with_nudge("")
            .with_needs([] as [Need; 0]))
        .with_solution(solution.unwrap_or_else(Moves::default))
        .with_title(title)
        .with_author(author)
        .with_hint(if self == Self::Sokoban { &hint } else { "" })
    }
}

/// The parts that any of `headers` has, and that its levels don't.
fn header_parts<'a>(headers: impl Iterator<Item = &'a Header>) -> Vec<String> {
    const NAMES: [&str; 4] = ["description", "copyright", "e-mail address", "web address"];
    let mut found = [false; 4];
    for header in headers {
        let copyright = if header.copyright == header.author {
            ""
        } else {
            &header.copyright
        };
        let parts = [&*header.description, copyright, &header.email, &header.url];
        (found.iter_mut().zip(parts)).for_each(|(found, part)| *found |= !part.is_empty());
    }
    let names = NAMES.iter().zip(found).filter(|(_, found)| *found);
    names
        .map(|(name, _)| format!("the collection's {name}"))
        .collect()
}
