//! The page of suggested changes.

use muscleman_level::Draft;
use muscleman_play::{Language, Tone, counted, glossary::name};
use muscleman_solver::{Gain, Suggestion};

use super::{Row, button, line, pinned};
use crate::{action::Edit, edit::Editor};

pub fn rows(editor: &Editor) -> Vec<Row> {
    let (draft, found) = (editor.session.draft(), editor.session.suggestions());
    let progress = found
        .ending
        .as_deref()
        .unwrap_or("Trying changes to the cells that are not locked…");
    let rows = found
        .best
        .iter()
        .map(|(best, alike)| suggestion(draft, best, *alike));
    rows.chain([pinned(line(Tone::Faint, progress))]).collect()
}

fn suggestion(draft: &Draft, suggestion: &Suggestion, alike: usize) -> Row {
    let Suggestion {
        cell,
        items,
        difficulty,
        ..
    } = suggestion;
    let new = items.iter().rfind(|item| !draft.cell(*cell).contains(item));
    let change = match (new, draft.topmost(*cell)) {
        (Some(item), _) => format!("Put {}", name(&draft.thing(item), Language::english())),
        (None, Some((at, place))) => {
            format!(
                "Remove {}",
                name(&draft.thing(&draft.cell(at)[place]), Language::english())
            )
        }
        (None, None) => "Clear".into(),
    };
    let (tone, gain) = match &suggestion.gain {
        Gain::Closes(needs) if suggestion.is_proved => {
            (Tone::Good, format!("needs {}", needs.join(", ")))
        }
        Gain::Closes(needs) => (Tone::Good, format!("seems to need {}", needs.join(", "))),
        Gain::Solvable => (Tone::Good, "solvable".into()),
        _ => (Tone::Plain, "harder".into()),
    };
    let steps = counted(suggestion.solution.len(), "step");
    let others = if alike > 0 {
        format!(" · and {alike} like it")
    } else {
        String::new()
    };
    let words = format!("{change} → {gain}, {steps}, difficulty {difficulty}{others}");
    Row {
        tone,
        ..button(words, Edit::Put(*cell, items.clone()))
    }
}
