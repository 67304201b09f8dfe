//! The history's list of entries, one for each step, edit or restart, and how many of them are in
//! effect.

use muscleman_core::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Back,
    Forward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    /// What settled when the level loaded. Always first, and never undone in play.
    Load,
    Step,
    Restart,
    Edit,
    /// Changes nothing. No undo or restart goes back past it.
    Checkpoint,
}

/// A run of changes in one column's log.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub column: usize,
    pub count: usize,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    steps: u32,
    segments_end: u32,
    inputs_end: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Timeline {
    entries: Vec<Entry>,
    /// The entries' kinds are a list of their own, as padding in [`Entry`] would make each take
    /// four bytes.
    kinds: Vec<EntryKind>,
    /// Each segment is a column and a count, packed to keep a step's record small. A long run takes
    /// several.
    segments: Vec<(u16, u16)>,
    inputs: Vec<Input>,
    applied: usize,
    /// How many entries can't be undone: up to the last checkpoint, or just the load.
    locked: usize,
}

impl Timeline {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// How many entries are in effect. The rest have been undone.
    #[inline]
    pub fn applied(&self) -> usize {
        self.applied
    }

    #[inline]
    pub fn locked(&self) -> usize {
        self.locked.max(1)
    }

    /// The count of steps that a restart goes back to.
    pub fn steps_at_restart(&self) -> usize {
        self.before(self.locked)
            .map_or(0, |entry| entry.steps as usize)
    }

    /// Forgets all but the load.
    pub fn discard_play(&mut self) {
        self.set_applied(1);
        self.discard_future();
        self.locked = self.applied;
    }

    #[inline]
    pub fn steps(&self) -> usize {
        self.before(self.applied)
            .map_or(0, |entry| entry.steps as usize)
    }

    pub fn kind(&self, entry: usize) -> EntryKind {
        self.kinds[entry]
    }

    pub fn inputs(&self, entry: usize) -> &[Input] {
        let start = self.before(entry).map_or(0, |before| before.inputs_end);
        &self.inputs[start as usize..self.entries[entry].inputs_end as usize]
    }

    #[inline]
    pub fn segments(&self, entry: usize) -> impl Iterator<Item = Segment> {
        let start = self.before(entry).map_or(0, |before| before.segments_end);
        let end = self
            .entries
            .get(entry)
            .map_or(start, |entry| entry.segments_end);
        let unpack = |&(column, count): &(u16, u16)| Segment {
            column: column as usize,
            count: count as usize,
        };
        self.segments[start as usize..end as usize]
            .iter()
            .map(unpack)
    }

    /// Moves over one entry, and gives its segments; none at the end of the list.
    #[inline]
    pub fn advance(&mut self, direction: Direction) -> impl Iterator<Item = Segment> {
        let entry = match direction {
            Direction::Back if self.applied > 0 => {
                self.applied -= 1;
                self.applied
            }
            Direction::Forward if self.applied < self.len() => {
                self.applied += 1;
                self.applied - 1
            }
            _ => self.len(),
        };
        self.segments(entry)
    }

    /// Makes `applied` the number of entries in effect, for columns that are already there.
    pub fn set_applied(&mut self, applied: usize) {
        self.applied = applied.min(self.len());
    }

    /// Forgets the entries that have been undone.
    #[inline]
    pub fn discard_future(&mut self) {
        self.entries.truncate(self.applied);
        self.kinds.truncate(self.applied);
        let last = self.entries.last();
        self.segments
            .truncate(last.map_or(0, |last| last.segments_end as usize));
        self.inputs
            .truncate(last.map_or(0, |last| last.inputs_end as usize));
    }

    /// Adds an entry after those in effect, in place of any that were undone.
    #[inline]
    pub fn push(&mut self, kind: EntryKind, inputs: &[Input], segments: &[Segment]) {
        self.discard_future();
        let steps = match kind {
            EntryKind::Load => 0,
            EntryKind::Restart => self.steps_at_restart() as u32,
            EntryKind::Step => self.steps() as u32 + 1,
            EntryKind::Edit | EntryKind::Checkpoint => self.steps() as u32,
        };
        self.inputs.extend_from_slice(inputs);
        for &Segment { column, mut count } in segments {
            while count > 0 {
                let part = u16::try_from(count).unwrap_or(u16::MAX);
                self.segments.push((column as u16, part));
                count -= usize::from(part);
            }
        }
        let (segments_end, inputs_end) = (self.segments.len() as u32, self.inputs.len() as u32);
        self.kinds.push(kind);
        self.entries.push(Entry {
            steps,
            segments_end,
            inputs_end,
        });
        self.applied += 1;
        if kind == EntryKind::Checkpoint {
            self.locked = self.applied;
        }
    }

    pub fn heap_size(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>()
            + self.kinds.capacity() * size_of::<EntryKind>()
            + self.segments.capacity() * size_of::<(u16, u16)>()
            + self.inputs.capacity() * size_of::<Input>()
    }

    #[inline]
    fn before(&self, entry: usize) -> Option<&Entry> {
        self.entries.get(entry.checked_sub(1)?)
    }
}
