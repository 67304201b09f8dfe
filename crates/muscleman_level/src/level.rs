//! One level.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    sync::Arc,
};

use muscleman_core::{
    Catalog, Item, Mechanic, Moves, Name, Need, Picture, Pos, Ruleset, Size, Values,
};
use muscleman_rules::{PictureBoard, Rules};

use crate::{
    LevelError, Problem, Reader,
    map::{Map, MapError},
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
    needs: Vec<Need>,
    game: Option<Name>,
    read_for: ReadFor,
    values: Values,
    pub(crate) texts: BTreeMap<Name, Arc<str>>,
    title: Option<Arc<str>>,
    author: Option<Arc<str>>,
    id: Option<Arc<str>>,
    hint: Option<Arc<str>>,
    nudge: Option<Arc<str>>,
    solution: Option<Arc<Moves>>,
}

/// The game that a level was read for. It is no part of the level's file, so it makes no level unequal.
#[derive(Clone, Eq)]
struct ReadFor(Arc<Catalog>);

impl PartialEq for ReadFor {
    fn eq(&self, _: &Self) -> bool {
        true
    }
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
        Reader::new().level_from_rows(rows, legend)
    }

    pub(crate) fn new(map: Map) -> Self {
        Self {
            map: Arc::new(map),
            rules: Ruleset::default(),
            needs: Vec::new(),
            game: None,
            read_for: ReadFor(Rules::muscleman().catalog().clone()),
            values: Values::new(),
            texts: BTreeMap::new(),
            title: None,
            author: None,
            id: None,
            hint: None,
            nudge: None,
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

    /// The board in the game that it was read for, before anything settles: every door is still closed, and
    /// nothing has sunk.
    pub fn picture(&self) -> Picture {
        let mut picture = Picture::from_items(Some(self.size()), self.ruleset(), self.items());
        let catalog = &self.read_for.0;
        if catalog.has_own_rules || !catalog.kinds.is_empty() {
            for (thing, (at, item)) in picture.things.iter_mut().zip(self.items()) {
                if let Ok(own) = catalog.thing(thing.id, item, at) {
                    *thing = own;
                }
            }
            picture.values = catalog.initial_values(&catalog.level_variables);
            picture.values.extend(self.values().clone());
        }
        picture.catalog = catalog.clone();
        picture
    }

    /// Checks the level against the `rules` of the game that it was read for.
    pub(crate) fn check(&self, rules: &Rules) -> Result<(), MapError> {
        self.map.check(rules.catalog())?;
        if !rules.has_own() {
            return Ok(());
        }
        rules
            .validate(&PictureBoard::new(self.picture()))
            .map_err(|flaw| {
                let cell = flaw.cell.filter(|&cell| self.size().contains(cell));
                (Problem::Refused(flaw.why), cell)
            })
    }

    /// The same level, as if a [`Reader`] of the game with that `catalog` had read it.
    #[must_use]
    pub fn read_for(mut self, catalog: &Arc<Catalog>) -> Self {
        self.read_for = ReadFor(catalog.clone());
        self
    }

    /// The rules that the level is played by.
    pub fn ruleset(&self) -> Ruleset {
        self.rules
    }

    /// What the author says that every solution does: the standard mechanics, the game's own, and then
    /// ideas.
    pub fn needs(&self) -> &[Need] {
        &self.needs
    }

    /// The name of the level's game, or `None` for the built-in game.
    pub fn game(&self) -> Option<&str> {
        self.game.as_deref()
    }

    /// The values that the level gives to its game's level variables, such as `fuel: 3`.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// A text field of the level's game: `intro`, `outro`, or one that a rule has declared.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.texts.get(name).map(|text| &**text)
    }

    /// The title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Who made the level.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The name under which progress is kept, if the level chooses its own.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// A line that is shown under the board.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// A line that players see only when they ask for help.
    pub fn nudge(&self) -> Option<&str> {
        self.nudge.as_deref()
    }

    /// The moves that the author has stored as a solution. They have not been checked.
    pub fn solution(&self) -> Option<&Moves> {
        self.solution.as_deref()
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_ruleset(mut self, rules: Ruleset) -> Self {
        self.rules = rules;
        self
    }

    /// Sets its needs, such as `[Mechanic::Sink]`.
    #[must_use]
    pub fn with_needs(mut self, needs: impl IntoIterator<Item = impl Into<Need>>) -> Self {
        self.needs = needs.into_iter().map(Into::into).collect();
        self.order_needs();
        self
    }

    /// Drops repeats, and puts the standard mechanics first, then the game's own, then the ideas.
    fn order_needs(&mut self) {
        let mut seen = HashSet::new();
        self.needs.retain(|need| seen.insert(need.clone()));
        self.needs.sort_by_key(|need| match need.plain() {
            Some(Mechanic::Own { .. }) => (1, None),
            Some(standard) => (0, Some(standard.clone())),
            None => (2, None),
        });
    }

    /// Sets the name of its game.
    #[must_use]
    pub fn with_game(mut self, game: impl AsRef<str>) -> Self {
        self.game = unless_empty(game.as_ref());
        self
    }

    /// Sets the values of the game's level variables.
    #[must_use]
    pub fn with_values(mut self, values: Values) -> Self {
        self.values = values;
        self
    }

    /// Sets a [field of text](Self::text). `name` has to be one that its game has.
    #[must_use]
    pub fn with_text(mut self, name: &str, text: impl AsRef<str>) -> Self {
        self.texts.remove(name);
        self.texts
            .extend(unless_empty(text.as_ref()).map(|text| (name.into(), text)));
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

    /// Sets the nudge.
    #[must_use]
    pub fn with_nudge(mut self, nudge: impl AsRef<str>) -> Self {
        self.nudge = unless_empty(nudge.as_ref());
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

/// Prints the level as its file.
impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&ron_file::LevelFile(self), f)
    }
}
