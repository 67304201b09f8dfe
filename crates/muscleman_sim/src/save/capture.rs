//! Making a save of the game in a world.

use std::{collections::BTreeMap, fmt, sync::Arc};

use bevy_ecs::prelude::*;
use muscleman_level::Level;

use crate::{
    board::step_board::has_observers,
    error::{SimError, save::MAX_BYTES},
    history::{
        column_text::Export,
        numbers::Entries,
        packed_log::ByteBudget,
        record::History,
        registry::Registry,
        timeline::{EntryKind, Timeline},
    },
    save::{
        file::Save,
        format::{SavedGame, print_entry},
    },
    step::{runner::check_playing, schedule::has_host_rules},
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
    has_own_rules: bool,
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
        let registry = world.resource::<Registry>();
        Ok(Self {
            level: level.ok_or(SimError::NotFromLevel)?,
            timeline: timeline.clone(),
            columns: (columns
                .iter()
                .map(|column| (column.name().to_string(), column.export())))
            .collect(),
            registry: Arc::new(registry.clone()),
            has_own_rules: registry.game().is_some()
                || has_host_rules(world)
                || has_observers(world),
        })
    }

    /// The save.
    ///
    /// # Errors
    ///
    /// If a component of yours can't be serialised, or the game is over [`Save::MAX_BYTES`].
    pub fn finish(&self) -> Result<Save, SimError> {
        let (timeline, mut history) = (&self.timeline, String::new());
        let mut entries = vec![Entries::default(); self.columns.len()];
        for entry in 0..timeline.len() {
            for segment in timeline.segments(entry) {
                entries[segment.column].push(entry as u32, segment.count);
            }
            if timeline.kind(entry) != EntryKind::Load {
                print_entry(&mut history, timeline.kind(entry), timeline.inputs(entry));
            }
        }
        let (mut columns, mut budget) = (BTreeMap::new(), ByteBudget(MAX_BYTES));
        for ((name, export), entries) in self.columns.iter().zip(entries) {
            if !entries.is_empty() {
                columns.insert(name.clone(), export(&entries, &mut budget)?);
            }
        }
        let is_edited = (0..timeline.len()).any(|entry| timeline.kind(entry) == EntryKind::Edit);
        let mut game = SavedGame {
            level: self.level.clone(),
            history,
            applied: timeline.applied() - 1,
            columns,
            path: None,
            lines: BTreeMap::new(),
            is_known_sound: false,
        };
        // The built-in rules alone make no impossible state, and to check a long game takes longer
        // than to play it.
        game.is_known_sound = game.is_long() && !self.has_own_rules && !is_edited;
        let registry = self.registry.clone();
        Ok(Save { game, registry })
    }
}

impl fmt::Debug for SaveDraft {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SaveDraft").finish_non_exhaustive()
    }
}
