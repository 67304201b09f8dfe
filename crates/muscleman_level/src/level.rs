//! One level.

use std::{fmt, sync::Arc};

use muscleman_core::{Item, Mechanics, Moves, Picture, Pos, Ruleset, Size};

use crate::{
    LevelError, Problem, Reader, limits,
    map::{Legend, Map},
    ron_file,
};

/// A board as it starts, and what its author says about it. Cheap to clone.
///
/// Two levels are equal if their cells hold the same items, whichever glyphs stood for them, and
/// their other fields are equal. Empty text counts as none.
#[derive(Clone, PartialEq, Eq)]
pub struct Level {
    pub(crate) map: Arc<Map>,
    rules: Ruleset,
    needs: Mechanics,
    title: Option<Arc<str>>,
    author: Option<Arc<str>>,
    id: Option<Arc<str>>,
    hint: Option<Arc<str>>,
    solution: Option<Arc<Moves>>,
}

impl Level {
    /// Reads a level file. For kinds and actions of your own, use a [`Reader`].
    pub fn from_ron(text: &str) -> Result<Self, LevelError> {
        Reader::new().level_from_ron(text)
    }

    /// Makes a level from rows of glyphs, checked as a file's are. `legend` adds to the standard
    /// glyphs or overrides them, and may hold kinds of your own.
    ///
    /// ```
    /// use muscleman_core::Item;
    /// use muscleman_level::Level;
    ///
    /// let level = Level::from_rows(["@$1"], [('1', vec![Item::Plate("a".into())])])?;
    /// assert_eq!(level.items().count(), 3);
    /// # Ok::<(), muscleman_level::LevelError>(())
    /// ```
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl AsRef<str>>,
        legend: impl IntoIterator<Item = (char, Vec<Item>)>,
    ) -> Result<Self, LevelError> {
        let mut glyphs = Legend::default();
        for (glyph, items) in legend {
            if items.len() > limits::ITEMS_IN_A_CELL {
                return Err(Problem::TooManyItems.into());
            }
            items.iter().try_for_each(ron_file::check_writable)?;
            if glyphs.insert(glyph, items).is_some() {
                return Err(Problem::RepeatedGlyph(glyph).into());
            }
        }
        let rows: Vec<_> = rows.into_iter().take(limits::SIDE + 1).collect();
        let map = Map::new(&rows, &glyphs).map_err(|(problem, cell)| match cell {
            Some(cell) => {
                let row = rows[cell.y as usize].as_ref();
                let offset = row.char_indices().nth(cell.x as usize);
                let offset = offset.map_or(row.len(), |(offset, _)| offset);
                LevelError::in_line(problem, cell.y as usize + 1, row, offset)
            }
            None => problem.into(),
        })?;
        Ok(Self::new(map))
    }

    pub(crate) fn new(map: Map) -> Self {
        Self {
            map: Arc::new(map),
            rules: Ruleset::default(),
            needs: Mechanics::NONE,
            title: None,
            author: None,
            id: None,
            hint: None,
            solution: None,
        }
    }

    /// The level file, which reads back as an equal level with its items in the same order.
    pub fn to_ron(&self) -> String {
        ron_file::LevelFile(self).to_string()
    }

    /// The size of the map.
    pub fn size(&self) -> Size {
        self.map.size
    }

    /// Everything on the map: in reading order, and within a cell as the legend lists it. The
    /// things' ids count from 1 in this order.
    pub fn items(&self) -> impl Iterator<Item = (Pos, &Item)> + Clone {
        (self.map.contents()).flat_map(|(pos, items)| items.iter().map(move |item| (pos, item)))
    }

    /// The board before anything settles: every door is still closed, and nothing has sunk.
    pub fn picture(&self) -> Picture {
        Picture::from_items(Some(self.size()), self.rules, self.items())
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Ruleset {
        self.rules
    }

    /// The mechanics without which its author says that it can't be won.
    pub fn needs(&self) -> Mechanics {
        self.needs
    }

    /// The title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Who made it.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The name under which progress is kept, if the level chooses its own.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// A nudge for the player.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// Moves that its author says win it.
    pub fn solution(&self) -> Option<&Moves> {
        self.solution.as_deref()
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_rules(mut self, rules: Ruleset) -> Self {
        self.rules = rules;
        self
    }

    /// Sets the mechanics that it needs.
    #[must_use]
    pub fn with_needs(mut self, needs: impl Into<Mechanics>) -> Self {
        self.needs = needs.into();
        self
    }

    /// Sets the title.
    #[must_use]
    pub fn with_title(mut self, title: impl AsRef<str>) -> Self {
        self.title = unless_empty(title.as_ref());
        self
    }

    /// Sets the author.
    #[must_use]
    pub fn with_author(mut self, author: impl AsRef<str>) -> Self {
        self.author = unless_empty(author.as_ref());
        self
    }

    /// Sets the id.
    #[must_use]
    pub fn with_id(mut self, id: impl AsRef<str>) -> Self {
        self.id = unless_empty(id.as_ref());
        self
    }

    /// Sets the hint.
    #[must_use]
    pub fn with_hint(mut self, hint: impl AsRef<str>) -> Self {
        self.hint = unless_empty(hint.as_ref());
        self
    }

    /// Sets the solution. One without moves counts as none.
    #[must_use]
    pub fn with_solution(mut self, solution: Moves) -> Self {
        self.solution = (!solution.is_empty()).then(|| Arc::new(solution));
        self
    }
}

fn unless_empty(text: &str) -> Option<Arc<str>> {
    (!text.is_empty()).then(|| text.into())
}

/// As the level file.
impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&ron_file::LevelFile(self), f)
    }
}
