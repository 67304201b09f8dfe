//! Batches in words, made for snapshot tests.

use std::collections::HashMap;

use crate::{Event, EventBatch, Id, Picture, Thing, Value};

/// Describes a game's events in words, for snapshot tests and logs. Things are called by their
/// kinds, without ids unless you ask for them, so that adding a wall to a level changes no
/// snapshot.
#[derive(Clone, Debug)]
pub struct Narrator {
    /// Every thing seen so far. Things that have gone are kept, as a later event may name one.
    things: HashMap<Id, Thing>,
    names: HashMap<Id, String>,
    shows_ids: bool,
}

impl Narrator {
    /// A narrator for a game whose board is now `picture`. Give it every batch from then on.
    pub fn new(picture: &Picture) -> Self {
        Self {
            things: picture
                .things
                .iter()
                .map(|thing| (thing.id, thing.clone()))
                .collect(),
            names: HashMap::new(),
            shows_ids: false,
        }
    }

    /// Calls the thing with this `id` by `name`, in place of its kind.
    #[must_use]
    pub fn with_name(mut self, id: Id, name: impl Into<String>) -> Self {
        self.names.insert(id, name.into());
        self
    }

    /// Adds each thing's id after its kind.
    #[must_use]
    pub fn with_ids(self) -> Self {
        Self {
            shows_ids: true,
            ..self
        }
    }

    /// A line for each event, with `then` between rounds, and last the mechanics that were used.
    pub fn describe(&mut self, batch: &EventBatch) -> String {
        let mut lines = Vec::new();
        for round in batch.rounds().filter(|round| !round.is_empty()) {
            lines.extend((!lines.is_empty()).then(|| "then".to_owned()));
            lines.extend(round.iter().map(|event| self.describe_event(event)));
        }
        let mechanics = Vec::from_iter(
            batch
                .mechanics()
                .iter()
                .map(|mechanic| mechanic.to_string()),
        );
        if !mechanics.is_empty() {
            lines.push(format!("using {}", mechanics.join(", ")));
        } else if lines.is_empty() {
            lines.push("nothing happened".into());
        }
        lines.join("\n")
    }

    /// Describes the game's next event, in one line.
    pub fn describe_event(&mut self, event: &Event) -> String {
        if let Event::Appeared { thing } = event {
            self.things.insert(thing.id, Thing::clone(thing));
        }
        let words = format!("{:#}", event.describe(|id| self.name(id)));
        if let Some(thing) = event.subject().and_then(|id| self.things.get_mut(&id)) {
            thing.apply(event);
        }
        words
    }

    /// `Crate(Red)`: its kind, and those of its variables that are words.
    fn name(&self, id: Id) -> String {
        let (None, Some(thing)) = (self.names.get(&id), self.things.get(&id)) else {
            return self
                .names
                .get(&id)
                .cloned()
                .unwrap_or_else(|| id.to_string());
        };
        let words = thing
            .values
            .values()
            .filter(|value| matches!(value, Value::Word(_)));
        let (words, mut name) = (
            Vec::from_iter(words.map(Value::to_string)),
            thing.kind.to_string(),
        );
        if !words.is_empty() {
            name += &format!("({})", words.join(", "));
        }
        if self.shows_ids {
            name += &format!(" {id}");
        }
        name
    }
}
