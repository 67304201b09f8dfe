//! The level editor. Keys, clicks and buttons all become an `Edit`, and the screen is drawn from the [`Editor`].

mod act;
mod answer;
mod apply;
mod bindings;
mod keys;
mod layout;
mod marks;
mod pages;
mod panel;
mod pointer;
mod status;
mod swatch;
mod toolbox;
mod tools;

use bevy::prelude::*;
use muscleman_core::{Item, Pos};
use muscleman_play::{EditorSession, Replay, Tone, glossary::Uses};

use self::tools::Tools;
use crate::{action::Page, frame::Screen};

pub fn plugin(app: &mut App) {
    app.add_plugins((act::plugin, keys::plugin, pointer::plugin))
        .add_plugins((
            layout::plugin,
            status::plugin,
            toolbox::plugin,
            panel::plugin,
            marks::plugin,
        ));
}

/// The state of the editor. The resource exists from when the editor is first opened.
#[derive(Resource)]
pub struct Editor {
    pub session: EditorSession,
    tools: Tools,
    mode: Mode,
    page: Page,
    /// The row of the panel that has the keyboard's focus, or `None` while the board has it.
    focus: Option<usize>,
    /// What the row under the mouse or the keyboard would put in a cell.
    preview: Option<(Pos, Vec<Item>)>,
    /// The cell under the mouse.
    hover: Option<Pos>,
    /// A message about the last edit.
    news: Option<(Tone, String)>,
}

enum Mode {
    Drawing,
    Playing(Uses),
    Watching(Replay),
}

impl Editor {
    pub fn new(session: EditorSession) -> Self {
        Self {
            tools: Tools::new(session.draft()),
            session,
            mode: Mode::Drawing,
            page: Page::Check,
            focus: None,
            preview: None,
            hover: None,
            news: None,
        }
    }

    /// Whether the draft is being played, by the designer.
    fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Playing(_))
    }

    fn is_drawing(&self) -> bool {
        matches!(self.mode, Mode::Drawing)
    }

    fn show(&mut self, page: Page) {
        if let Page::Idea(_) = page {
            self.tools.selection = None;
        }
        if std::mem::discriminant(&page) != std::mem::discriminant(&self.page) {
            self.focus = None;
        }
        self.page = page;
    }
}

fn is_open() -> impl SystemCondition<()> {
    in_state(Screen::Edit).and_then(resource_exists::<Editor>)
}
