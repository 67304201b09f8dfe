//! What a draft says besides its board, as a designer types it.

use muscleman_core::{Moves, Need, Pos};

use super::Draft;
use crate::{Problem, ron_file};

impl Draft {
    /// Each field that can be [set](Self::set_field), with its text: those of every level, and then
    /// the game's own. `needs` goes without its brackets.
    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let level = &self.level;
        let text = |text: Option<&str>| text.unwrap_or_default().to_owned();
        let mut fields = vec![
            ("title", text(level.title())),
            ("needs", ron_file::written_needs(level).join(", ")),
            ("hint", text(level.hint())),
            ("nudge", text(level.nudge())),
            ("author", text(level.author())),
            ("id", text(level.id())),
            (
                "solution",
                level.solution().map(Moves::to_string).unwrap_or_default(),
            ),
            ("rules", format!("{:?}", level.ruleset())),
        ];
        let catalog = self.origin.reader.catalog();
        fields.extend(catalog.level_variables.iter().map(|&place| {
            let variable = &catalog.variables[place];
            let initial = catalog.value(place, variable.initial());
            (
                variable.name(),
                level
                    .values()
                    .get(variable.name())
                    .unwrap_or(&initial)
                    .to_string(),
            )
        }));
        fields.extend((catalog.level_texts.iter()).map(|&name| (name, text(level.text(name)))));
        fields
    }

    /// The entries of the draft's `needs`.
    pub fn needs(&self) -> Vec<Need> {
        self.level.needs().to_vec()
    }

    /// The text of the [field](Self::fields) with that name, which is empty if there is no such field.
    pub fn field(&self, name: &str) -> String {
        let found = self.fields().into_iter().find(|&(field, _)| field == name);
        found.map(|(_, text)| text).unwrap_or_default()
    }

    /// Sets a field. Empty text takes it out.
    ///
    /// # Errors
    ///
    /// If there is no such field, or it can't have that text. The draft is then as it was.
    pub fn set_field(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let (level, reader, text) = (self.level.clone(), &self.origin.reader, text.trim());
        self.level = match (name, reader.catalog()) {
            ("title", _) => level.with_title(text),
            ("author", _) => level.with_author(text),
            ("id", _) => level.with_id(text),
            ("hint", _) => level.with_hint(text),
            ("nudge", _) => level.with_nudge(text),
            ("needs", _) => ron_file::with_needs_from(reader, &level, without_brackets(text))?,
            ("solution", _) => level.with_solution(
                reader
                    .parse_moves(text)
                    .map_err(|error| Problem::Solution(error.problem))?,
            ),
            ("rules", _) if text.is_empty() => level.with_ruleset(Default::default()),
            ("rules", _) => level.with_ruleset(
                ron::from_str(text)
                    .map_err(|_| Problem::Syntax("the rules are Muscleman or Classic".into()))?,
            ),
            (_, catalog) if catalog.level_texts.contains(&name) => level.with_text(name, text),
            (_, catalog) if catalog.named().is_some() => {
                let mut values = level.values().clone();
                values.remove(name);
                if !text.is_empty() {
                    let value = catalog.read_value(&catalog.level_variables, name, text);
                    values.extend([value.map_err(Problem::Syntax)?]);
                }
                level.with_values(values)
            }
            _ => {
                return Err(Problem::Syntax(format!(
                    "a level has no field `{name:.40}`"
                )));
            }
        };
        Ok(())
    }

    /// What a cell holds, as a legend's entry lists it: `Goal, BoxWith(Key)`.
    pub fn cell_text(&self, at: Pos) -> String {
        Vec::from_iter(self.cell(at).iter().map(ToString::to_string)).join(", ")
    }

    /// Makes a cell hold the items that `text` lists, in the form of [`cell_text`](Self::cell_text).
    ///
    /// # Errors
    ///
    /// If the text names what the game doesn't have. The draft is then as it was.
    pub fn set_cell_text(&mut self, at: Pos, text: &str) -> Result<(), Problem> {
        let items = ron_file::parse_list(&self.origin.reader, without_brackets(text.trim()))?;
        self.set([(at, items)]);
        Ok(())
    }
}

fn without_brackets(text: &str) -> &str {
    text.strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(text)
}
