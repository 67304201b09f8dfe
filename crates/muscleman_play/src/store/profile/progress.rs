//! Which levels are solved, and where the player was.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use muscleman_level::{Collection, Entry};
use serde::{Deserialize, Serialize};

use super::{
    ProfileError, board_id,
    board_id::{SEPARATOR, split, with_legacy_id},
};

const VERSION: u64 = 1;

/// This many levels at the start of a collection are looked up by their board, whatever their id.
/// Building and hashing every level of a huge collection would hold up its menu.
const ALWAYS_HASHED: usize = 1000;

/// What a player has done, by level id: a copy of what was on disk when it was read. What was done
/// on a board counts for it under any id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The records by [`board_id`]. A plain id has the record of all its boards together.
    levels: BTreeMap<String, Record>,
    /// By hash: the records of each board under all its ids together, so that it can be renamed.
    boards: BTreeMap<String, Record>,
    /// The [numbers](number_in_file) in the ids of those records.
    numbers: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Record {
    best_steps: Option<usize>,
    /// Orders the records by when they were played: the last has the highest.
    turn: u64,
    /// Whether the level was opened and has not been won since.
    unfinished: bool,
}

impl Record {
    /// The better best of the two, and the rest from the later.
    fn merge(self, other: Self) -> Self {
        Self {
            best_steps: self.best_steps.into_iter().chain(other.best_steps).min(),
            ..if other.turn > self.turn { other } else { self }
        }
    }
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

    /// The fewest steps in which the level has been won.
    pub fn best_steps(&self, id: &str) -> Option<usize> {
        self.find_with_board(id)?.best_steps
    }

    /// The fewest steps in which the board of `entry` has been won.
    pub fn best_steps_of(&self, entry: &Entry) -> Option<usize> {
        self.best_steps(&self.id_of(entry)?)
    }

    /// Where to go on in `collection`: at the level that was played last or, if that was won, at
    /// the next unsolved one. For a new player, and one who has solved all, that is the first.
    pub fn resume(&self, collection: &Collection) -> Entry {
        let played = collection.entries().filter_map(|entry| {
            let id = self.id_of(&entry)?;
            Some((self.find_with_board(&id)?, self.find(&id), entry))
        });
        // Of two levels with one board, the one that was played has the turn in its own record.
        let last =
            played.min_by_key(|(record, own, _)| Reverse((record.turn, own.map(|own| own.turn))));
        let after = match last {
            Some((record, _, entry)) if record.unfinished => return entry,
            Some((.., entry)) => entry.number(),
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

    /// The [`board_id`] of `entry`, if there may be a record for it.
    fn id_of(&self, entry: &Entry) -> Option<String> {
        let id = entry.id();
        let may_be_renamed = || match number_in_file(&id) {
            Some(number) if entry.number() > ALWAYS_HASHED => self.numbers.contains(number),
            _ => !self.boards.is_empty(),
        };
        let is_known = with_legacy_id(&id).any(|id| self.levels.contains_key(id));
        (is_known || may_be_renamed())
            .then(|| (entry.level()).map_or(id.clone(), |level| board_id(&id, &level)))
    }

    /// The record under `id`, together with those of its board under other ids.
    fn find_with_board(&self, id: &str) -> Option<Record> {
        let of_board = split(id).1.and_then(|board| self.boards.get(board));
        (self.find(id).into_iter().chain(of_board.copied())).reduce(Record::merge)
    }

    /// The record under `id`, or else the one from before records had boards.
    fn find(&self, id: &str) -> Option<Record> {
        let plain = split(id).0;
        let boardless = || match self.boards_of(plain).next() {
            None => with_legacy_id(plain).find_map(|id| self.levels.get(id)),
            Some(_) => self.levels.get(&any_board(plain)),
        };
        self.levels.get(id).or_else(boardless).copied()
    }

    fn boards_of(&self, id: &str) -> impl Iterator<Item = (&String, &Record)> {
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
                if found.best_steps.is_some() && self.boards_of(plain).next().is_none() {
                    self.levels.insert(any_board(plain), found);
                }
                Some(id.to_owned())
            }
            None => {
                (self.boards_of(id).max_by_key(|(_, record)| record.turn)).map(|(id, _)| id.clone())
            }
        };
        for id in board.into_iter().chain([plain.to_owned()]) {
            let record = self.levels.entry(id).or_insert(found);
            record.turn = turn.unwrap_or(0).saturating_add(1);
            change(record);
        }
        self.index_boards();
    }

    pub(crate) fn merge(&mut self, other: Self) {
        for (id, record) in other.levels {
            let own = self.levels.entry(id).or_insert(record);
            *own = own.merge(record);
        }
        self.index_boards();
    }

    fn index_boards(&mut self) {
        self.boards.clear();
        for (id, &record) in &self.levels {
            if let (plain, Some(board)) = split(id) {
                let merged = self.boards.entry(board.into()).or_default();
                *merged = record.merge(*merged);
                self.numbers.extend(number_in_file(plain).map(Into::into));
            }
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
                Ok(File { levels, .. }) => {
                    let mut progress = Self {
                        levels,
                        ..Self::default()
                    };
                    progress.index_boards();
                    Ok(progress)
                }
                Err(error) => Err(ProfileError::Damaged {
                    path,
                    detail: format!("line {}: {}", error.span.end.line, error.code),
                }),
            },
        }
    }

    /// The text of `progress.ron`.
    pub fn to_ron(&self) -> String {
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

/// The `12` of `microban#12`, which renaming the file leaves as it is.
fn number_in_file(id: &str) -> Option<&str> {
    Some(id.rsplit_once('#')?.1)
}

/// Where a best whose board is not known waits until a board with that id is won. Opening a board
/// is no sign that the best was made on it.
fn any_board(id: &str) -> String {
    format!("{id}{SEPARATOR}any")
}
