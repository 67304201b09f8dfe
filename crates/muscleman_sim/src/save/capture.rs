//! Making a save of the game in a world.

use std::{collections::BTreeMap, fmt, sync::Arc};

use bevy_ecs::prelude::*;
use muscleman_level::Level;

use crate::{
    error::SimError,
    history::{
        codec::Export,
        record::History,
        registry::Registry,
        timeline::{EntryKind, Timeline},
    },
    save::{
        file::Save,
        format::{SavedGame, print_entry},
    },
    step::runner::check_playing,
};

/// A copy of a game, which becomes a [`Save`] on any thread.
///
/// Most of the time that a save takes goes into its text. A game that saves as it is played takes
/// this copy, and leaves the rest to another thread.
pub struct SaveDraft {
    level: Arc<Level>,
    timeline: Timeline,
    columns: Vec<(String, Export)>,
    registry: Arc<Registry>,
}

impl SaveDraft {
    /// The game in `world`, as of its last batch.
    ///
    /// # Errors
    ///
    /// If there is none, or it didn't start from a level.
    pub fn of(world: &World) -> Result<Self, SimError> {
        let level = check_playing(world)?.level.clone();
        let History { columns, timeline } = world.resource();
        Ok(Self {
            level: level.ok_or(SimError::NotFromLevel)?,
            timeline: timeline.clone(),
            columns: (columns
                .iter()
                .map(|it| (it.name().to_string(), it.export())))
            .collect(),
            registry: Arc::new(world.resource::<Registry>().clone()),
        })
    }

    /// The save.
    ///
    /// # Errors
    ///
    /// If a component of yours can't be serialised.
    pub fn finish(&self) -> Result<Save, SimError> {
        let (timeline, mut history) = (&self.timeline, String::new());
        let mut entries = vec![Vec::new(); self.columns.len()];
        for entry in 0..timeline.len() {
            for segment in timeline.segments(entry) {
                entries[segment.column].extend(std::iter::repeat_n(entry as u32, segment.count));
            }
            if timeline.kind(entry) != EntryKind::Load {
                print_entry(&mut history, timeline.kind(entry), timeline.inputs(entry));
            }
        }
        let mut columns = BTreeMap::new();
        for ((name, export), entries) in self.columns.iter().zip(entries) {
            if !entries.is_empty() {
                columns.insert(name.clone(), export(&entries)?);
            }
        }
        let game = SavedGame {
            level: self.level.clone(),
            history,
            applied: timeline.applied() - 1,
            columns,
            path: None,
            lines: BTreeMap::new(),
        };
        let registry = self.registry.clone();
        Ok(Save { game, registry })
    }
}

impl fmt::Debug for SaveDraft {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SaveDraft").finish_non_exhaustive()
    }
}
