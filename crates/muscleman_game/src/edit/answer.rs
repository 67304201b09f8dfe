//! The editor's prompts: the text that each starts with, and what its answer does.

use muscleman_core::Size;
use muscleman_play::{Play, Stored};

use super::{Editor, apply::Outcome};
use crate::{action::PromptKind, frame::IN_BROWSER, prompt::typed_path};

impl Editor {
    /// What the text field starts with.
    pub fn text_for(&self, kind: &PromptKind, play: &Play) -> String {
        let draft = self.session.draft();
        match kind {
            PromptKind::Field(name) => draft.field(name),
            PromptKind::Cell => draft.cell_text(self.tools.cursor),
            PromptKind::Size => format!("{}x{}", draft.size().width, draft.size().height),
            PromptKind::SaveAs => self.session.file_stem().unwrap_or_default(),
            PromptKind::Rename(stored @ Stored::Draft(_)) => {
                self.session.listing(play, stored.clone()).title
            }
            PromptKind::Rename(stored) => stored.file_name().unwrap_or_default(),
            PromptKind::Path(_) | PromptKind::Link => String::new(),
        }
    }

    pub fn answer(&mut self, kind: &PromptKind, text: &str, play: &mut Play) -> Outcome {
        let (cursor, revisions) = (self.tools.cursor, self.session.revisions());
        match kind {
            PromptKind::Field(name) => revisions.edit(|draft| draft.set_field(name, text))?,
            PromptKind::Cell => revisions.edit(|draft| draft.set_cell_text(cursor, text))?,
            PromptKind::Size => {
                let size =
                    read_size(text).ok_or("A size is a width and a height from 1 to 256.")?;
                revisions.edit(|draft| draft.resize(size));
                self.tools.fit(size);
            }
            PromptKind::SaveAs => {
                let path = typed_path(&self.session.folder(), text);
                if text.is_empty() || text.ends_with('/') || path.is_dir() {
                    return Err("Type a name for the file.".into());
                } else if IN_BROWSER && (text.contains('/') || text.starts_with('.')) {
                    return Err("A name can't start with a dot, or have a slash in it.".into());
                }
                self.save(Some(path), false, play)?;
            }
            PromptKind::Rename(stored) => self.session.rename(play, stored, text)?,
            PromptKind::Path(_) | PromptKind::Link => {}
        }
        Ok(())
    }
}

fn read_size(text: &str) -> Option<Size> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=256).contains(side))
    };
    let (width, height) = text
        .split_once(['x', 'X', '×', ','])
        .or(text.split_once(' '))?;
    Some(Size::new(side(width)?, side(height)?))
}
