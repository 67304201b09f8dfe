//! What the designer types.

use muscleman_core::Size;
use muscleman_play::{Play, Stored};

use super::{Editor, apply::Outcome};
use crate::{action::Ask, frame::IN_BROWSER, prompt::typed_path};

impl Editor {
    /// What the text field starts with.
    pub fn text_for(&self, ask: &Ask, play: &Play) -> String {
        let draft = self.workshop.draft();
        match ask {
            Ask::Field(name) => draft.field(name),
            Ask::Cell => draft.cell_text(self.hand.cursor),
            Ask::Size => format!("{}x{}", draft.size().width, draft.size().height),
            Ask::SaveAs => self.workshop.file_stem().unwrap_or_default(),
            Ask::Rename(stored @ Stored::Draft(_)) => {
                self.workshop.listing(play, stored.clone()).title
            }
            Ask::Rename(stored) => stored.file_name().unwrap_or_default(),
            Ask::Path(_) | Ask::Link => String::new(),
        }
    }

    pub fn answer(&mut self, ask: &Ask, text: &str, play: &mut Play) -> Outcome {
        let (cursor, revisions) = (self.hand.cursor, self.workshop.revisions());
        match ask {
            Ask::Field(name) => revisions.edit(|draft| draft.set_field(name, text))?,
            Ask::Cell => revisions.edit(|draft| draft.set_cell_text(cursor, text))?,
            Ask::Size => {
                let size =
                    read_size(text).ok_or("A size is a width and a height from 1 to 256.")?;
                revisions.edit(|draft| draft.resize(size));
                self.hand.fit(size);
            }
            Ask::SaveAs => {
                let path = typed_path(&self.workshop.folder(), text);
                if text.is_empty() || text.ends_with('/') || path.is_dir() {
                    return Err("Type a name for the file.".into());
                } else if IN_BROWSER && (text.contains('/') || text.starts_with('.')) {
                    return Err("A name can't start with a dot, or have a slash in it.".into());
                }
                self.save(Some(path), false, play)?;
            }
            Ask::Rename(stored) => self.workshop.rename(play, stored, text)?,
            Ask::Path(_) | Ask::Link => {}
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
