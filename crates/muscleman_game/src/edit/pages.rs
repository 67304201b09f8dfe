//! What each page of the panel says, and what can be chosen on it.

mod needs;
mod suggest;

use std::path::Path;

use muscleman_core::{Dir, Moves, Picture, Ruleset, StandardRules, Tags};
use muscleman_level::Axis;
use muscleman_play::{Language, Play, Source, Tone, capitalized, counted, glossary::figures};

pub use self::needs::with_last_use;
use crate::{
    action::{Edit, Page, PromptKind, ToolInput},
    edit::{
        Editor, Mode,
        bindings::{self, Binding},
        swatch::Swatch,
    },
    frame::IN_BROWSER,
    ui,
};

/// A part of the panel.
#[derive(Clone, PartialEq)]
pub struct Row {
    pub style: RowStyle,
    pub tone: Tone,
    pub words: String,
    /// What a press of the row does. A button without an edit is disabled.
    pub edit: Option<Edit>,
    /// The mark on the board that the row is about.
    pub swatch: Option<Swatch>,
    /// Whether the row stays at the bottom, whatever comes and goes above it.
    pub is_pinned: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RowStyle {
    Line,
    Button,
    /// A small button, beside others.
    Chip {
        is_chosen: bool,
    },
}

fn line(tone: Tone, words: impl Into<String>) -> Row {
    Row {
        style: RowStyle::Line,
        tone,
        words: words.into(),
        edit: None,
        swatch: None,
        is_pinned: false,
    }
}

fn button(words: impl Into<String>, edit: impl Into<Option<Edit>>) -> Row {
    Row {
        style: RowStyle::Button,
        edit: edit.into(),
        ..line(Tone::Plain, words)
    }
}

fn chip(words: impl Into<String>, is_chosen: bool, edit: Edit) -> Row {
    Row {
        style: RowStyle::Chip { is_chosen },
        ..button(words, edit)
    }
}

fn pinned(row: Row) -> Row {
    Row {
        is_pinned: true,
        ..row
    }
}

/// The rows of the panel. `played` gives the board and the moves of a test play, and is called only
/// during one.
pub fn rows(editor: &Editor, play: &Play, played: impl FnOnce() -> (Picture, Moves)) -> Vec<Row> {
    match (&editor.mode, &editor.page) {
        (Mode::Playing(_) | Mode::Watching(_), _) => test_play(editor, &played()),
        (_, Page::Check) => check(editor),
        (_, Page::Level) => level(editor, play),
        (_, Page::Needs) => needs::list(editor, play),
        (_, Page::Idea(idea)) => needs::compose(editor, play, idea),
        (_, Page::Suggest) if editor.session.draft().level().is_err() => check(editor),
        (_, Page::Suggest) => suggest::rows(editor),
        (_, Page::Share) => sharing(),
        (_, Page::Keys) => key_list(),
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

fn conflict(editor: &Editor, path: &Path) -> Vec<Row> {
    let source = Source::File(path.into());
    let is_own = *editor.session.source() == source;
    let why = if is_own {
        "has been changed by another program"
    } else {
        "is there already"
    };
    let mut rows = vec![
        line(Tone::Warning, format!("{} {why}.", source.name())),
        button("Save under another name…", Edit::Ask(PromptKind::SaveAs)),
        button("Overwrite it", Edit::Overwrite(path.into())),
    ];
    rows.extend(is_own.then(|| button("Load it in place of this", Edit::Revert)));
    rows
}

/// The button that stores `moves` as the solution, if there are any.
fn store(editor: &Editor, words: &str, moves: Option<&Moves>) -> Row {
    match moves.map(Moves::to_string) {
        Some(text) if text == editor.session.draft().field("solution") => {
            button("✓ This solution is stored", None)
        }
        text => button(words, text.map(|text| Edit::Set("solution", text))),
    }
}

fn check(editor: &Editor) -> Vec<Row> {
    let (session, mut rows) = (&editor.session, Vec::new());
    let (draft, verdict) = (session.draft(), session.verdict());
    if let (true, Source::File(path)) = (session.is_outdated(), session.source()) {
        rows = conflict(editor, path);
    }
    for finding in &verdict.findings {
        let words = ui::quoted(&finding.words);
        let row = match &finding.moves {
            Some(moves) => button(words + " · watch", Edit::Watch(moves.clone())),
            None => line(finding.tone, words),
        };
        let swatch = (!finding.cells.is_empty()).then(|| Swatch::of(finding.tone));
        rows.push(Row {
            tone: finding.tone,
            swatch,
            ..row
        });
    }
    let legend = |swatch, words| Row {
        swatch: Some(swatch),
        ..line(Tone::Faint, words)
    };
    rows.extend(
        (draft.things(Tags::PATROL).next()).map(|_| legend(Swatch::Route, "A patrol's route")),
    );
    rows.extend(
        (draft.locked().first())
            .map(|_| legend(Swatch::Lock, "Locked: suggestions leave it alone")),
    );
    rows.push(pinned(store(
        editor,
        "Store the solver's solution",
        verdict.best.as_ref(),
    )));
    rows
}

fn level(editor: &Editor, play: &Play) -> Vec<Row> {
    /// The characters that fit on a line. A field is cut to these, so that no row moves as it
    /// grows.
    const MOST_SHOWN: usize = 24;
    let draft = editor.session.draft();
    // Classic rules change only the push and the grab.
    let has_classic = play
        .library
        .game
        .catalog()
        .standard
        .intersects(StandardRules::PUSH | StandardRules::GRAB);
    let field = |(name, text): (&'static str, String)| {
        let whole = format!("{}: {text}", capitalized(name.replace('_', " ")));
        let mut shown: String = whole.chars().take(MOST_SHOWN).collect();
        shown.extend((shown != whole).then_some('…'));
        let edit = match name {
            "rules" if text == format!("{:?}", Ruleset::Classic) => Edit::Set(name, String::new()),
            "rules" => Edit::Set(name, format!("{:?}", Ruleset::Classic)),
            _ => Edit::Ask(PromptKind::Field(name)),
        };
        Row {
            tone: if text.is_empty() {
                Tone::Faint
            } else {
                Tone::Plain
            },
            ..button(shown, edit)
        }
    };
    let fields = draft
        .fields()
        .into_iter()
        .filter(|&(name, _)| name != "needs" && (name != "rules" || has_classic));
    let mut rows: Vec<_> = fields.map(field).collect();
    rows.push(button(
        format!("Size: {}", draft.size()),
        Edit::Ask(PromptKind::Size),
    ));
    let reshape = |(words, input)| chip(words, false, Edit::ToolInput(input));
    let edges = [
        ("Wider", Dir::Right),
        ("Narrower", Dir::Left),
        ("Taller", Dir::Down),
        ("Shorter", Dir::Up),
    ];
    rows.extend(edges.map(|(words, dir)| reshape((words, ToolInput::Resize(dir)))));
    rows.push(line(Tone::Faint, "At the cursor:"));
    let splices = [
        ("Add a column", ToolInput::Splice(Axis::X, 1)),
        ("Cut a column", ToolInput::Splice(Axis::X, -1)),
        ("Add a row", ToolInput::Splice(Axis::Y, 1)),
        ("Cut a row", ToolInput::Splice(Axis::Y, -1)),
    ];
    rows.extend(splices.map(reshape));
    let revert = editor.session.is_modified().then_some(Edit::Revert);
    rows.push(button("Give up unsaved changes", revert));
    rows
}

fn test_play(editor: &Editor, (board, played): &(Picture, Moves)) -> Vec<Row> {
    let (draft, steps) = (editor.session.draft(), counted(played.len(), "step"));
    let mut rows = match &board.lost {
        _ if board.won => vec![line(Tone::Good, format!("Won in {steps}"))],
        Some(why) => vec![line(Tone::Bad, why.to_string())],
        None => vec![line(Tone::Plain, steps)],
    };
    if editor.is_playing() && board.won {
        rows.push(store(
            editor,
            "Store it as the solution (Enter)",
            Some(played),
        ));
    }
    let best = editor.session.verdict().findings.first();
    rows.extend(best.map(|finding| line(Tone::Faint, &finding.words)));
    rows.extend(
        figures(board, Language::english())
            .into_iter()
            .map(|(name, value)| line(Tone::News, format!("{name} {value}"))),
    );
    let hint = draft.field("hint");
    rows.extend((!hint.is_empty()).then(|| line(Tone::Plain, hint)));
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
    let bindings = bindings::OTHERS
        .into_iter()
        .chain(bindings::FILE)
        .chain(bindings::PAGES);
    // A browser keeps Ctrl+N for itself.
    let bindings = bindings.filter(|binding| !IN_BROWSER || binding.edit != Edit::New);
    let bindings =
        bindings.map(|Binding { key, edit, label }| button(format!("{key}: {label}"), edit));
    basics
        .map(|words| line(Tone::Faint, words))
        .into_iter()
        .chain(bindings)
        .collect()
}
