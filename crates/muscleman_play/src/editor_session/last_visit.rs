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
    /// Reads the last visit from the player's folder, if they have one that this program understands.
    pub fn read(profile: Option<&Path>) -> Self {
        profile
            .and_then(|folder| Self::try_read(folder).ok())
            .unwrap_or_default()
    }

    /// Reads the last visit from the player's folder. A file that is missing or damaged gives an empty one.
    ///
    /// # Errors
    ///
    /// Gives a warning for the player if the file is of a newer version.
    pub fn try_read(profile: &Path) -> Result<Self, String> {
        /// All that a newer version is known to have.
        #[derive(Deserialize)]
        #[serde(rename = "LastVisit")]
        struct Head {
            version: u32,
        }

        let file = profile.join(FILE);
        let text = disk::read_text(&file).unwrap_or_default();
        match ron::from_str(&text) {
            Ok(Head { version }) if version > VERSION => Err(format!(
                "{}: it is of version {version}, newer than this program, and is left as it is",
                file.display()
            )),
            _ => Ok(ron::from_str(&text).unwrap_or_default()),
        }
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
        if let Ok(mut visit) = Self::try_read(profile) {
            (visit.drafts).retain(|(known, cells)| known != source.origin() && !cells.is_empty());
            visit.drafts.insert(0, (source.origin().clone(), locks));
            visit.drafts.truncate(MOST_DRAFTS);
            visit.version = VERSION;
            _ = ron::to_string(&visit).map(|text| disk::write(&profile.join(FILE), text));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fixture is never to be edited: designers have files like it.
    #[test]
    fn a_last_visit_of_version_1_still_opens() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/play/version-1");
        let visit = LastVisit::try_read(Path::new(folder)).unwrap();
        let drafts = [
            (
                Source::Copy("campaign".into(), 2),
                vec![Pos::new(1, 1), Pos::new(2, 1)],
            ),
            (Source::File("/levels/a.ron".into()), vec![Pos::new(0, 3)]),
            (Source::New(1_798_300_000_000_000), vec![Pos::new(3, 2)]),
        ];
        assert_eq!(visit.drafts, drafts);
        assert_eq!(visit.source(), Some(&drafts[0].0));
    }
}
