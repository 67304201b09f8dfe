//! Which levels are solved, and where the player was.

use std::{cmp::Reverse, collections::BTreeMap, path::Path};

use muscleman_level::{Collection, Entry};
use serde::{Deserialize, Serialize};

use crate::{
    ProfileError, board_id,
    board_id::{SEPARATOR, split, with_former},
};

const VERSION: u64 = 1;

/// What a player has done, by level id: a copy of what was on disk when it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// By [`board_id`], and for all its boards together by the plain id.
    levels: BTreeMap<String, Record>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Record {
    best_steps: Option<usize>,
    /// Highest for the level that was played last.
    turn: u64,
    /// Whether it was opened and has not been won since.
    unfinished: bool,
}

/// Strict, as a field that was ignored would be lost with the next write.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Progress", deny_unknown_fields)]
struct File {
    version: u64,
    levels: BTreeMap<String, Record>,
}

impl Progress {
    /// Whether the level has ever been won.
    pub fn is_solved(&self, id: &str) -> bool {
        self.best_steps(id).is_some()
    }

    /// The fewest steps in which it has been won.
    pub fn best_steps(&self, id: &str) -> Option<usize> {
        self.find(id)?.best_steps
    }

    /// The fewest steps in which the board of `entry` has been won.
    pub fn best_steps_of(&self, entry: &Entry) -> Option<usize> {
        self.record_of(entry)?.best_steps
    }

    /// Where to go on in `collection`: at the level that was played last or, if that was won, at
    /// the next unsolved one. For a new player, and one who has solved all, that is the first.
    pub fn resume(&self, collection: &Collection) -> Entry {
        let played =
            (collection.entries()).filter_map(|entry| Some((self.record_of(&entry)?, entry)));
        let after = match played.min_by_key(|(record, _)| Reverse(record.turn)) {
            Some((record, entry)) if record.unfinished => return entry,
            Some((_, entry)) => entry.number(),
            None => 0,
        };
        let onward = collection.entries().skip(after).chain(collection.entries());
        let mut unsolved = onward.filter(|entry| self.best_steps_of(entry).is_none());
        (unsolved.next().or(collection.entry(1))).expect("a collection is never empty")
    }

    /// Notes a win in this copy only, for when [`Profile::record_win`](crate::Profile::record_win)
    /// fails.
    pub fn record_win(&mut self, id: &str, steps: usize) {
        self.play(id, |record| {
            record.best_steps = Some(record.best_steps.map_or(steps, |best| best.min(steps)));
            record.unfinished = false;
        });
        self.levels.remove(&any_board(split(id).0));
    }

    /// Notes a visit in this copy only, as [`record_win`](Self::record_win) does a win.
    pub fn record_visit(&mut self, id: &str) {
        self.play(id, |record| record.unfinished = true);
    }

    fn record_of(&self, entry: &Entry) -> Option<Record> {
        let id = entry.id();
        // First, as building and hashing each level of a large collection takes a while.
        with_former(&id).find(|&id| self.levels.contains_key(id))?;
        let id = entry
            .level()
            .map_or(id.clone(), |level| board_id(&id, &level));
        self.find(&id)
    }

    /// The record under `id`, or else the one from before records had boards.
    fn find(&self, id: &str) -> Option<Record> {
        let plain = split(id).0;
        let boardless = || match self.boards(plain).next() {
            None => with_former(plain).find_map(|id| self.levels.get(id)),
            Some(_) => self.levels.get(&any_board(plain)),
        };
        self.levels.get(id).or_else(boardless).copied()
    }

    fn boards(&self, id: &str) -> impl Iterator<Item = (&String, &Record)> {
        let start = format!("{id}{SEPARATOR}");
        (self.levels.range(start.clone()..)).take_while(move |(id, _)| id.starts_with(&start))
    }

    /// Changes the record of the board and that of its plain id. A plain id stands for the board
    /// that was played last.
    fn play(&mut self, id: &str, change: impl Fn(&mut Record)) {
        let turn = self.levels.values().map(|record| record.turn).max();
        let (plain, hash) = split(id);
        let found = self.find(id).unwrap_or_default();
        let board = match hash {
            Some(_) => {
                if found.best_steps.is_some() && self.boards(plain).next().is_none() {
                    self.levels.insert(any_board(plain), found);
                }
                Some(id.to_owned())
            }
            None => (self.boards(id).max_by_key(|(_, it)| it.turn)).map(|(id, _)| id.clone()),
        };
        for id in board.into_iter().chain([plain.to_owned()]) {
            let record = self.levels.entry(id).or_insert(found);
            record.turn = turn.unwrap_or(0).saturating_add(1);
            change(record);
        }
    }

    pub(crate) fn from_ron(path: &Path, bytes: &[u8]) -> Result<Self, ProfileError> {
        #[derive(Deserialize)]
        #[serde(rename = "Progress")]
        struct Head {
            version: u64,
        }

        let path = path.to_owned();
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match ron::de::from_bytes(bytes) {
            Ok(Head { version }) if version > VERSION => Err(ProfileError::Newer { path, version }),
            _ => match ron::de::from_bytes(bytes) {
                Ok(File { levels, .. }) => Ok(Self { levels }),
                Err(error) => Err(ProfileError::Damaged {
                    path,
                    detail: format!("line {}: {}", error.span.end.line, error.code),
                }),
            },
        }
    }

    pub(crate) fn to_ron(&self) -> String {
        let file = File {
            version: VERSION,
            levels: self.levels.clone(),
        };
        let one_line_a_level = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let text = ron::ser::to_string_pretty(&file, one_line_a_level);
        format!(
            "Progress{}\n",
            text.expect("strings and numbers always serialise")
        )
    }
}

/// Where a best whose board is not known waits until a board with that id is won. Opening a board
/// is no sign that the best was made on it.
fn any_board(id: &str) -> String {
    format!("{id}{SEPARATOR}any")
}
