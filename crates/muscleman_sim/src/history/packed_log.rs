//! The text of a long log, in a few bytes a change.

use std::hash::{Hash, Hasher};

use muscleman_core::Name;
use ron::error::SpannedError;
use rustc_hash::{FxHashMap, FxHasher};
use serde::{Deserialize, Serialize};

use crate::{
    board::components::SimComponent,
    error::{
        SimError,
        save::{SaveError, SaveProblem},
    },
    history::{
        codec::unserialisable,
        column::{Change, same},
        numbers::{Entries, Numbers},
    },
};

/// A value with more text than this is written out each time, so that a short file can't stand for
/// a huge game.
const LONGEST_REPEATED: usize = 100;

/// A long log, as indices into the few values that it repeats. The values stay RON, so that a game
/// can still add fields to its components.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Packed<C> {
    values: Vec<Change<C>>,
    /// For each change, its place in `values`.
    places: Numbers,
    entries: Numbers,
}

#[derive(Debug)]
pub(crate) enum ImportError {
    State(SpannedError),
    Changes(SpannedError),
    Inconsistent(String),
    TooLarge,
}

/// The bytes that a save's packed logs may still stand for, which bounds the memory that they take.
pub(crate) struct ByteBudget(pub u64);

impl ByteBudget {
    fn take(&mut self, bytes: u64) -> bool {
        self.0
            .checked_sub(bytes)
            .map(|left| self.0 = left)
            .is_some()
    }
}

pub(super) fn to_ron(name: &Name, value: &impl Serialize) -> Result<String, SimError> {
    ron::to_string(value).map_err(|error| unserialisable(name, error))
}

pub(super) fn pack<C: SimComponent>(
    name: &Name,
    log: &[Change<C>],
    entries: &Entries,
    budget: &mut ByteBudget,
) -> Result<String, SimError> {
    let mut values: Vec<(&Change<C>, String)> = Vec::new();
    let mut by_digest = FxHashMap::<u64, u32>::default();
    let mut places = Numbers::default();
    for change in log {
        let next = values.len() as u32;
        let place = by_digest.entry(digest(change)).or_insert(next);
        let can_stand_for_change = |(known, text): &(&Change<C>, String)| {
            text.len() <= LONGEST_REPEATED
                && known.0 == change.0
                && same(known.1.as_ref(), change.1.as_ref())
        };
        if !values
            .get(*place as usize)
            .is_some_and(can_stand_for_change)
        {
            *place = next;
            values.push((change, to_ron(name, change)?));
        }
        if !budget.take(values[*place as usize].1.len() as u64) {
            return Err(SaveError::from(SaveProblem::TooLarge).into());
        }
        places.push(*place);
    }
    let values = Vec::from_iter(values.into_iter().map(|(_, text)| text)).join(",");
    let entries = &entries.gaps;
    Ok(format!(
        "Packed(values: [{values}], places: \"{places}\", entries: \"{entries}\")"
    ))
}

/// A hash of a value that need not be `Hash`.
#[inline]
fn digest(value: &impl Serialize) -> u64 {
    struct Digest(FxHasher);

    impl Extend<u8> for &mut Digest {
        #[inline]
        fn extend<T: IntoIterator<Item = u8>>(&mut self, bytes: T) {
            bytes.into_iter().for_each(|byte| byte.hash(&mut self.0));
        }
    }

    let mut digest = Digest(FxHasher::default());
    // A value that postcard can't write gets a poorer hash, which only makes the packed log longer.
    _ = postcard::to_extend(value, &mut digest);
    digest.0.finish()
}

pub(super) fn unpack<C: SimComponent>(
    text: &str,
    budget: &mut ByteBudget,
) -> Result<(Entries, Vec<Change<C>>), ImportError> {
    let packed: Packed<C> = ron::from_str(text).map_err(ImportError::Changes)?;
    let size = |value| ron::to_string(value).map_or(u64::MAX, |text| text.len() as u64);
    let mut sizes = Vec::from_iter(packed.values.iter().map(size));
    let mismatch = || ImportError::Inconsistent("its packed lists don't match".into());
    let mut count = 0;
    for place in packed.places.iter() {
        let size = sizes.get_mut(place as usize).ok_or_else(mismatch)?;
        if !budget.take(*size) {
            return Err(ImportError::TooLarge);
        }
        if *size > LONGEST_REPEATED as u64 {
            // A second use would be over any limit.
            *size = u64::MAX;
        }
        count += 1;
    }
    let entries = Entries::from_gaps(packed.entries);
    if entries.iter().count() != count {
        return Err(mismatch());
    }
    let mut log = Vec::with_capacity(count);
    log.extend((packed.places.iter()).map(|place| packed.values[place as usize].clone()));
    Ok((entries, log))
}
