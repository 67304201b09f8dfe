//! The text of a long log, in a few bytes a change.

use std::hash::{Hash, Hasher};

use muscleman_core::Name;
use ron::{error::SpannedError, value::RawValue};
use rustc_hash::{FxHashMap, FxHasher};
use serde::{Deserialize, Serialize};

use crate::{
    board::components::SimComponent,
    error::{
        SimError,
        save::{SaveError, SaveProblem},
    },
    history::{
        change_list::ChangeList,
        column::{Change, same},
        numbers::{Entries, Numbers},
    },
};

/// A value with more text than this is written out each time, so that a short file can't stand for
/// a huge game.
const LONGEST_REPEATED: u64 = 100;

/// A long log, as indices into the few values that it repeats. The values stay RON, so that a game
/// can still add fields to its components.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Packed<'a> {
    /// `[(id, value), ..]`. They are read apart, so that this is compiled once for all the component types.
    #[serde(borrow)]
    values: &'a RawValue,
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

pub(super) fn pack<C: SimComponent>(
    name: &Name,
    log: &[Change<C>],
    entries: &Entries,
    budget: &mut ByteBudget,
) -> Result<String, SimError> {
    let (mut values, mut sizes) = (Vec::<&Change<C>>::new(), Vec::new());
    let mut list = ChangeList::new(name);
    let mut by_digest = FxHashMap::<u64, usize>::default();
    let mut places = Numbers::default();
    for change in log {
        let place = by_digest.entry(digest(change)).or_insert(values.len());
        let is_repeat = values.get(*place).is_some_and(|(id, value)| {
            sizes[*place] <= LONGEST_REPEATED
                && *id == change.0
                && same(value.as_ref(), change.1.as_ref())
        });
        if !is_repeat {
            *place = values.len();
            values.push(change);
            sizes.push(list.push(None, change)?);
        }
        if !budget.take(sizes[*place]) {
            return Err(SaveError::from(SaveProblem::TooLarge).into());
        }
        places.push(*place as u32);
    }
    let values = list.finish();
    let entries = &entries.gaps;
    Ok(format!(
        "Packed(values: {values}, places: \"{places}\", entries: \"{entries}\")"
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
    name: &Name,
    text: &str,
    budget: &mut ByteBudget,
) -> Result<(Entries, Vec<Change<C>>), ImportError> {
    let packed = Packed::from_ron(text)?;
    let values: Vec<Change<C>> =
        ron::from_str(packed.values.get_ron()).map_err(|error| packed.locate(error, text))?;
    let (mut sizes, mut list) = (Vec::new(), ChangeList::new(name));
    for change in &values {
        sizes.push(list.push(None, change).unwrap_or(u64::MAX));
    }
    let mut log = Vec::with_capacity(packed.count_within(&mut sizes, budget)?);
    for place in packed.places.iter() {
        log.push(values[place as usize].clone());
    }
    let entries = Entries::from_gaps(packed.entries);
    Ok((entries, log))
}

impl<'a> Packed<'a> {
    fn from_ron(text: &'a str) -> Result<Self, ImportError> {
        ron::from_str(text).map_err(ImportError::Changes)
    }

    /// An `error` in the values, with its line counted from the start of the whole `text`.
    fn locate(&self, mut error: SpannedError, text: &str) -> ImportError {
        let offset = self.values.get_ron().as_ptr().addr() - text.as_ptr().addr();
        error.span.start.line += text[..offset].matches('\n').count();
        ImportError::Changes(error)
    }

    /// The number of changes, if the lists match and values of these `sizes` keep the log within `budget`.
    fn count_within(
        &self,
        sizes: &mut [u64],
        budget: &mut ByteBudget,
    ) -> Result<usize, ImportError> {
        let mismatch = || ImportError::Inconsistent("its packed lists don't match".into());
        let mut count = 0;
        for place in self.places.iter() {
            let size = sizes.get_mut(place as usize).ok_or_else(mismatch)?;
            if !budget.take(*size) {
                return Err(ImportError::TooLarge);
            }
            if *size > LONGEST_REPEATED {
                // A second use would be over any limit.
                *size = u64::MAX;
            }
            count += 1;
        }
        match self.entries.iter().count() == count {
            true => Ok(count),
            false => Err(mismatch()),
        }
    }
}
