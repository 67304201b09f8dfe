//! What the editor takes up again after it was closed: the draft that was open, and locks.

use std::path::Path;

use crate::store::disk;
use muscleman_core::Pos;
use serde::{Deserialize, Serialize};

use super::source::Source;

const VERSION: u32 = 1;
const FILE: &str = "editor.ron";
/// How many drafts have their locks kept, so that the file stays small.
const MOST_DRAFTS: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct LastVisit {
    version: u32,
    /// Each draft with its locked cells. The first was open last.
    drafts: Vec<(Source, Vec<Pos>)>,
}

impl LastVisit {
    /// Reads the last visit from the player's folder, if they have one.
    pub fn read(profile: Option<&Path>) -> Self {
        let text = profile.and_then(|folder| disk::read_text(&folder.join(FILE)).ok());
        text.and_then(|text| ron::from_str(&text).ok())
            .unwrap_or_default()
    }

    pub fn source(&self) -> Option<&Source> {
        Some(&self.drafts.first()?.0)
    }

    pub fn locks(&self, source: &Source) -> Vec<Pos> {
        let found = self
            .drafts
            .iter()
            .find(|(known, _)| known == source.origin());
        found.map(|(_, cells)| cells.clone()).unwrap_or_default()
    }

    /// Notes that `source` is open, with these `locks`. It is only a convenience, so a failure is ignored.
    pub fn note(profile: &Path, source: &Source, locks: Vec<Pos>) {
        let mut visit = Self::read(Some(profile));
        if visit.version <= VERSION {
            (visit.drafts).retain(|(known, cells)| known != source.origin() && !cells.is_empty());
            visit.drafts.insert(0, (source.origin().clone(), locks));
            visit.drafts.truncate(MOST_DRAFTS);
            visit.version = VERSION;
            _ = ron::to_string(&visit).map(|text| disk::write(&profile.join(FILE), text));
        }
    }
}
