//! What each page of the panel says, and what can be chosen on it.

use std::path::Path;

use muscleman_core::{Dir, Moves, Picture};
use muscleman_level::{Axis, Draft};
use muscleman_play::{
    Source, Tone, counted,
    glossary::{figures, name},
};
use muscleman_solver::{Gain, Suggestion};

use super::{Edit, Editor, Mode, Page, hand::Touch, keys, prompt::Ask};
use crate::IN_BROWSER;

/// A line of the panel. With an edit, it is a button.
#[derive(Clone, PartialEq)]
pub struct Row {
    pub tone: Tone,
    pub words: String,
    pub edit: Option<Edit>,
}

fn line(tone: Tone, words: impl Into<String>) -> Row {
    Row {
        tone,
        words: words.into(),
        edit: None,
    }
}

fn button(words: impl Into<String>, edit: Edit) -> Row {
    Row {
        edit: Some(edit),
        ..line(Tone::Plain, words)
    }
}

/// `played` is the game that is on the board, unless the draft is being drawn.
pub fn rows(editor: &Editor, played: impl FnOnce() -> (Picture, Moves)) -> Vec<Row> {
    match (&editor.mode, &editor.page) {
        (Mode::Playing(_) | Mode::Watching(_), _) => trial(editor, &played()),
        (_, Page::Check) => check(editor),
        (_, Page::Level) => level(editor),
        (_, Page::Suggest) => suggestions(editor),
        (_, Page::Share) => sharing(),
        (_, Page::Keys) => key_list(),
        (_, Page::Open(folder, paths, unsaved)) => {
            let mut rows = vec![match IN_BROWSER {
                true => button("A file of yours…", Edit::Pick),
                false => button("Type a path…", Edit::Ask(Ask::Open)),
            }];
            rows.extend(unsaved.iter().map(|it| Row {
                tone: Tone::News,
                ..button(format!("Unsaved: {}", it.name()), Edit::Open(it.clone()))
            }));
            let discard = || button("Discard this level's unsaved work", Edit::Revert);
            rows.extend(editor.workshop.is_modified().then(discard));
            let place = if IN_BROWSER {
                "Saved in this browser:".into()
            } else {
                folder.display().to_string()
            };
            rows.push(line(Tone::Faint, place));
            rows.extend(
                folder
                    .parent()
                    .filter(|_| !IN_BROWSER)
                    .map(|it| button("../", Edit::Browse(Some(it.into())))),
            );
            rows.extend(paths.iter().map(|path| {
                match path.extension().is_none() && path.is_dir() {
                    true => button(file_name(path) + "/", Edit::Browse(Some(path.clone()))),
                    false => button(file_name(path), Edit::OpenPath(path.clone())),
                }
            }));
            rows
        }
        (_, Page::Overwrite(path)) => conflict(editor, path),
    }
}

fn sharing() -> Vec<Row> {
    let mut rows = vec![
        line(Tone::Faint, "A link holds the whole level."),
        button(
            "Copy a link",
            Edit::Share {
                with_solution: false,
            },
        ),
        button(
            "Copy a link with a solution",
            Edit::Share {
                with_solution: true,
            },
        ),
    ];
    rows.extend(IN_BROWSER.then(|| button("Download the level's file", Edit::Download)));
    rows
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn conflict(editor: &Editor, path: &Path) -> Vec<Row> {
    let is_own = *editor.workshop.source() == Source::File(path.into());
    let why = if is_own {
        "has been changed by another program"
    } else {
        "is there already"
    };
    let mut rows = vec![
        line(Tone::Warning, format!("{} {why}.", file_name(path))),
        button("Save under another name…", Edit::Ask(Ask::SaveAs)),
        button(
            "Overwrite it",
            Edit::SaveAs {
                path: path.into(),
                may_overwrite: true,
            },
        ),
    ];
    rows.extend(is_own.then(|| button("Load it in place of this", Edit::Revert)));
    rows
}

fn store(words: &str, moves: &Moves) -> Row {
    button(words, Edit::Set("solution", moves.to_string()))
}

fn check(editor: &Editor) -> Vec<Row> {
    let (workshop, mut rows) = (&editor.workshop, Vec::new());
    let (draft, verdict) = (workshop.draft(), workshop.verdict());
    if let (true, Source::File(path)) = (workshop.is_outdated(), workshop.source()) {
        rows = conflict(editor, path);
    }
    for finding in &verdict.findings {
        let (watch, cell) = (
            finding.moves.clone().map(Edit::Watch),
            finding.cells.first(),
        );
        let words = finding.words.clone() + if watch.is_some() { " · watch" } else { "" };
        rows.push(Row {
            edit: watch.or(cell.map(|&it| Edit::Touch(Touch::Point(it)))),
            ..line(finding.tone, words)
        });
    }
    let (needs, stored) = (draft.field("needs"), draft.field("solution"));
    for mechanic in &verdict.unstated {
        let all = format!("{needs}, {mechanic}")
            .trim_start_matches(',')
            .into();
        rows.push(button(
            format!("Add {mechanic} to `needs`"),
            Edit::Set("needs", all),
        ));
    }
    let best = verdict.best.as_ref().filter(|it| it.to_string() != stored);
    rows.extend(best.map(|it| store("Store the solver's solution", it)));
    if verdict.best.is_none() && !stored.is_empty() {
        rows.push(store("Take out the stored solution", &Moves::default()));
    }
    rows
}

fn level(editor: &Editor) -> Vec<Row> {
    const MOST_SHOWN: usize = 60;
    let draft = editor.workshop.draft();
    let field = |(name, text): (&'static str, String)| {
        let mut shown: String = text.chars().take(MOST_SHOWN).collect();
        shown.extend((shown != text).then_some('…'));
        let row = button(format!("{name}: {shown}"), Edit::Ask(Ask::Field(name)));
        Row {
            tone: if text.is_empty() {
                Tone::Faint
            } else {
                Tone::Plain
            },
            ..row
        }
    };
    let mut rows: Vec<_> = draft.fields().into_iter().map(field).collect();
    rows.push(button(
        format!("size: {}", draft.size()),
        Edit::Ask(Ask::Size),
    ));
    let reshapes = [
        ("Wider", Touch::Resize(Dir::Right)),
        ("Narrower", Touch::Resize(Dir::Left)),
        ("Taller", Touch::Resize(Dir::Down)),
        ("Shorter", Touch::Resize(Dir::Up)),
        ("Add a column at the cursor", Touch::Splice(Axis::X, 1)),
        ("Take that column out", Touch::Splice(Axis::X, -1)),
        ("Add a row at the cursor", Touch::Splice(Axis::Y, 1)),
        ("Take that row out", Touch::Splice(Axis::Y, -1)),
    ];
    rows.extend(
        editor
            .workshop
            .is_modified()
            .then(|| button("Give up unsaved changes", Edit::Revert)),
    );
    rows.extend(reshapes.map(|(words, touch)| button(words, Edit::Touch(touch))));
    rows
}

fn suggestions(editor: &Editor) -> Vec<Row> {
    let (draft, found) = (editor.workshop.draft(), editor.workshop.suggestions());
    if draft.level().is_err() {
        return check(editor);
    }
    let progress = found
        .ending
        .as_deref()
        .unwrap_or("Trying changes to the cells that are not locked…");
    let rows = found.best.iter().map(|it| suggestion(draft, it));
    [line(Tone::Faint, progress)]
        .into_iter()
        .chain(rows)
        .collect()
}

fn suggestion(draft: &Draft, suggestion: &Suggestion) -> Row {
    let Suggestion {
        cell,
        items,
        difficulty,
        ..
    } = suggestion;
    let new = items.iter().rfind(|it| !draft.cell(*cell).contains(it));
    let change = match (new, draft.topmost(*cell)) {
        (Some(item), _) => format!("Put {}", name(&draft.thing(item))),
        (None, Some((at, place))) => {
            format!("Remove {}", name(&draft.thing(&draft.cell(at)[place])))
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
    let words = format!("{change} at {cell}: {gain}, {steps}, difficulty {difficulty}");
    Row {
        tone,
        ..button(words, Edit::Put(*cell, items.clone()))
    }
}

fn trial(editor: &Editor, (board, played): &(Picture, Moves)) -> Vec<Row> {
    let (draft, steps) = (editor.workshop.draft(), counted(played.len(), "step"));
    let mut rows = match &board.lost {
        _ if board.won => vec![line(Tone::Good, format!("Won in {steps}"))],
        Some(why) => vec![line(Tone::Bad, why.to_string())],
        None => vec![line(Tone::Plain, steps)],
    };
    if editor.is_playing() && board.won && draft.field("solution") != played.to_string() {
        rows.push(store("Store it as the solution (Enter)", played));
    }
    let best = editor.workshop.verdict().findings.first();
    rows.extend(best.map(|it| line(Tone::Faint, &it.words)));
    rows.extend(figures(board).map(|(name, value)| line(Tone::News, format!("{name} {value}"))));
    rows.extend(
        Some(draft.field("hint"))
            .filter(|it| !it.is_empty())
            .map(|it| line(Tone::Plain, it)),
    );
    rows
}

fn key_list() -> Vec<Row> {
    let basics = [
        "Arrows: the cursor. Space: press, and hold it to drag.",
        "Right button: erase. Middle: pick.",
        "= and -, or Ctrl and the wheel: zoom.",
        "1 to 0: the first ten brushes.",
        "Tab: into this panel. Esc: back.",
    ];
    let bindings = keys::OTHERS
        .into_iter()
        .chain(keys::FILE)
        .chain(keys::PAGES);
    let bindings = bindings.map(|(key, edit, does)| button(format!("{key}: {does}"), edit));
    basics
        .map(|it| line(Tone::Faint, it))
        .into_iter()
        .chain(bindings)
        .collect()
}
