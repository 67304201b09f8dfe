//! The level editor. Keys, clicks and buttons all become an [`Edit`], and the screen is drawn from the [`Editor`].

mod act;
mod apply;
mod hand;
mod keys;
mod layout;
mod marks;
mod pages;
mod panel;
mod pointer;
mod prompt;
mod toolbox;

use std::path::PathBuf;

use bevy::prelude::*;
use muscleman_core::{Item, Moves, Pos};
use muscleman_play::{Replay, Source, Tone, Workshop, glossary::Uses};

use self::{
    hand::{Hand, Touch},
    prompt::{Ask, Prompt},
};
use crate::{Screen, sharing::Outgoing};

pub fn plugin(app: &mut App) {
    app.add_plugins((act::plugin, keys::plugin, pointer::plugin))
        .add_plugins((
            layout::plugin,
            toolbox::plugin,
            panel::plugin,
            marks::plugin,
        ));
}

/// It is there from when the editor is first opened.
#[derive(Resource)]
pub struct Editor {
    workshop: Workshop,
    hand: Hand,
    mode: Mode,
    page: Page,
    /// The row of the page that the keyboard is at, unless it is on the board.
    focus: Option<usize>,
    /// The first row in view.
    top: f32,
    /// What the row under the mouse or the keyboard would put in a cell.
    preview: Option<(Pos, Vec<Item>)>,
    /// The cell under the mouse.
    hover: Option<Pos>,
    prompt: Option<Prompt>,
    /// What came of the last edit.
    news: Option<(Tone, String)>,
    came_from: Screen,
    outgoing: Option<Outgoing>,
}

enum Mode {
    Drawing,
    Playing(Uses),
    Watching(Replay),
}

/// What the panel beside the board shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Check,
    Level,
    Suggest,
    Share,
    Keys,
    /// A folder, what is in it, and the drafts with unsaved work.
    Open(PathBuf, Vec<PathBuf>, Vec<Source>),
    /// Asks whether this file is to be overwritten.
    Overwrite(PathBuf),
}

/// What a designer asks of the editor.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Touch(Touch),
    Undo,
    Redo,
    /// Sets a field of the level.
    Set(&'static str, String),
    /// Makes a cell hold these.
    Put(Pos, Vec<Item>),
    Ask(Ask),
    /// Takes what has been typed.
    Answer,
    Show(Page),
    /// Goes between drawing and playing.
    Try,
    Watch(Moves),
    New,
    /// Lists a folder; by default, the draft's.
    Browse(Option<PathBuf>),
    Open(Source),
    OpenPath(PathBuf),
    Skip {
        forward: bool,
    },
    Save,
    SaveAs {
        path: PathBuf,
        may_overwrite: bool,
    },
    Revert,
    Share {
        with_solution: bool,
    },
    Download,
    /// The page asks for a file.
    Pick,
}

impl Editor {
    pub fn new(workshop: Workshop) -> Self {
        Self {
            hand: Hand::new(workshop.draft()),
            workshop,
            mode: Mode::Drawing,
            page: Page::Check,
            focus: None,
            top: 0.0,
            preview: None,
            hover: None,
            prompt: None,
            news: None,
            came_from: Screen::Title,
            outgoing: None,
        }
    }

    /// Whether the draft is being played, by the designer.
    pub fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Playing(_))
    }

    /// The cursor, while the draft is being drawn.
    pub fn cursor(&self) -> Option<Pos> {
        self.is_drawing().then_some(self.hand.cursor)
    }

    /// Types `text`, if something is being typed, and says whether it is.
    pub fn paste(&mut self, text: &str) -> bool {
        self.prompt.as_mut().map(|it| it.type_text(text)).is_some()
    }

    /// Has `ask` answer the question that is open, given its words and the text so far.
    #[cfg(target_family = "wasm")]
    pub fn fill_in(
        &mut self,
        ask: impl Fn(&str, &str) -> Option<String>,
    ) -> Option<crate::action::Action> {
        let prompt = self.prompt.as_mut()?;
        let mistake = self.news.iter().map(|it| format!("{}\n\n", it.1));
        let question: String = mistake.chain([prompt.ask.question()]).collect();
        let Some(answer) = ask(&question, &prompt.text()) else {
            return Some(crate::action::Action::Back);
        };
        (prompt.before, prompt.after) = (answer, String::new());
        Some(Edit::Answer.into())
    }

    fn is_drawing(&self) -> bool {
        matches!(self.mode, Mode::Drawing)
    }

    fn show(&mut self, page: Page) {
        (self.page, self.focus, self.top) = (page, None, 0.0);
    }
}

fn is_open() -> impl SystemCondition<()> {
    in_state(Screen::Edit).and_then(resource_exists::<Editor>)
}
