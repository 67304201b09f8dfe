//! The levels on offer: the campaign, or what the command line named.

use std::collections::HashMap;

use bevy::prelude::*;
use muscleman_core::Moves;
use muscleman_level::{Collection, Entry, Level};

use crate::progress::Progress;

/// Each cell is a sprite or more, and on a larger board only a speck.
const MOST_CELLS: usize = 256 * 256;

/// The level, or why it can't be played here.
pub fn playable(entry: &Entry) -> Result<Level, String> {
    let level = entry.level().map_err(|error| error.to_string())?;
    let size = level.size();
    if usize::from(size.width) * usize::from(size.height) > MOST_CELLS {
        let path = entry.path().display();
        return Err(format!(
            "{path}: the map is {size}, and the window shows at most {MOST_CELLS} cells; `muscleman play` can open it"
        ));
    }
    Ok(level)
}

/// Missing only while the path that was named has never yet held a readable file.
#[derive(Resource)]
pub struct Shelf {
    pub collection: Collection,
    /// The number of the level that is being played, or would be.
    pub current: usize,
    pub is_campaign: bool,
    /// A shortest solution of each level that the solver has been through, by number.
    pub shortest: HashMap<usize, Moves>,
}

impl Shelf {
    pub fn new(collection: Collection, current: usize, is_campaign: bool) -> Self {
        let current = current.clamp(1, collection.count());
        Self {
            collection,
            current,
            is_campaign,
            shortest: HashMap::new(),
        }
    }

    pub fn entry(&self) -> Option<Entry> {
        self.collection.entry(self.current)
    }

    /// The fewest steps that win a level, if that is known. Only the campaign's stored solutions
    /// are known to be shortest.
    pub fn optimum(&self, entry: &Entry) -> Option<usize> {
        if self.is_campaign {
            Some(entry.level().ok()?.solution()?.len())
        } else {
            self.shortest.get(&entry.number()).map(Moves::len)
        }
    }

    /// The player's best, unless it beats the optimum, and so was on an earlier draft of the level.
    pub fn best(&self, entry: &Entry, progress: &Progress) -> Option<usize> {
        progress
            .best(entry)
            .filter(|&best| Some(best) >= self.optimum(entry))
    }
}
