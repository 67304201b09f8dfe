//! Boards in other letters than Sokoban's usual ones.

use rustc_hash::FxHashMap;

use super::board::glyph;
use crate::{Mapping, Problem, entry::simplified};

/// What a letter can be mapped to, as [`simplified`] has it.
const MEANINGS: [(&str, char); 10] = [
    ("", '-'),
    ("floor", '-'),
    ("wall", '#'),
    ("player", '@'),
    ("box", '$'),
    ("goal", '.'),
    ("goalbox", '*'),
    ("boxgoal", '*'),
    ("goalplayer", '+'),
    ("playergoal", '+'),
];

/// `text` with the usual letters in place of those of `mapping`, in each line that has only cells.
pub(crate) fn with_standard_letters(text: String, mapping: &Mapping) -> Result<String, Problem> {
    let usual = |(letter, meaning): (char, &str)| {
        let known = MEANINGS
            .iter()
            .find(|(name, _)| *name == simplified(meaning));
        let wrong = || {
            Problem::Syntax(format!(
                "{letter:?} is mapped to {meaning:.40?}; a Sokoban board has Wall, Floor, Player, Box, Goal, `Goal, Box` and `Goal, Player`"
            ))
        };
        Ok((letter, known.ok_or_else(wrong)?.1))
    };
    let letters: FxHashMap<_, _> = mapping
        .letters()
        .map(usual)
        .collect::<Result<_, Problem>>()?;
    if letters.is_empty() {
        return Ok(text);
    }
    let mut ours = String::new();
    for line in text.split_inclusive('\n') {
        let is_row = line
            .trim_end()
            .chars()
            .all(|sign| letters.contains_key(&sign) || glyph(sign).is_some());
        ours.extend(line.chars().map(|sign| {
            letters
                .get(&sign)
                .copied()
                .filter(|_| is_row)
                .unwrap_or(sign)
        }));
    }
    Ok(ours)
}
