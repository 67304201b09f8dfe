//! State that a game's own rules declare: bounded variables on things and on the level.

use std::{collections::BTreeMap, fmt, marker::PhantomData, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{Dir, Name, kind::hash_name};

/// The value of a variable, as levels, saves and events write it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Debug, PartialEq)
)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Number(i32),
    /// One of a list of words, such as `Red` or `Left`.
    Word(Name),
}

/// Reads a value as it is written.
impl From<&str> for Value {
    fn from(text: &str) -> Self {
        let number = text.parse().map(Self::Number).ok();
        number
            .or(text.parse().map(Self::Flag).ok())
            .unwrap_or_else(|| Self::Word(text.into()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// Variables by name.
pub type Values = BTreeMap<Name, Value>;

/// The values that a variable can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    Flag,
    Numbers(i32, i32),
    Words(&'static [&'static str]),
}

/// A [`Var`] of any type. Boards keep its value as a *code*: the number, or the word's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub(crate) name: &'static str,
    pub(crate) hash: u64,
    pub(crate) domain: Domain,
    pub(crate) initial: i32,
    pub(crate) is_for_show: bool,
}

impl Variable {
    /// Its name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The code that it has unless a level gives another.
    pub const fn initial(&self) -> i32 {
        self.initial
    }

    /// The value that `code` stands for.
    pub fn value(&self, code: i32) -> Value {
        match self.domain {
            Domain::Flag => Value::Flag(code != 0),
            Domain::Numbers(..) => Value::Number(code),
            Domain::Words(words) => {
                Value::Word((*words.get(code as usize).unwrap_or(&"None")).into())
            }
        }
    }

    /// The code of its value among `values`, if that is there and of its type.
    pub(crate) fn code_in(&self, values: &Values) -> Option<i32> {
        match (self.domain, values.get(self.name)?) {
            (Domain::Flag, &Value::Flag(flag)) => Some(flag.into()),
            (Domain::Numbers(..), &Value::Number(number)) => Some(number),
            (Domain::Words(words), Value::Word(word)) => {
                Some(words.iter().position(|known| *known == &**word)? as i32)
            }
            _ => None,
        }
    }

    /// Whether it is only [for show](Var::for_show).
    pub const fn is_for_show(&self) -> bool {
        self.is_for_show
    }
}

/// A typed key for a piece of your game's own state, kept on each thing of a kind or on the level.
/// Make it a `const` and declare it, and undo, saves, the state hash, events and the solver cover
/// it.
///
/// ```
/// use muscleman_core::Var;
///
/// const FUEL: Var<i32> = Var::number("fuel", 0..=99).starting_at(20);
/// const COLOUR: Var<&str> = Var::word("colour", &["Red", "Blue"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("variable", "counter"))]
pub struct Var<T>(Variable, PhantomData<T>);

impl<T> Var<T> {
    pub(crate) const fn new(name: &'static str, domain: Domain, initial: i32) -> Self {
        let (hash, is_for_show) = (hash_name(name), false);
        Self(
            Variable {
                name,
                hash,
                domain,
                initial,
                is_for_show,
            },
            PhantomData,
        )
    }

    /// This variable without its type parameter.
    #[inline]
    pub const fn untyped(&self) -> &Variable {
        &self.0
    }
}

impl Var<i32> {
    /// A number in `range`, which starts at the lowest. A value beyond the range stops at its end.
    pub const fn number(name: &'static str, range: RangeInclusive<i32>) -> Self {
        let (low, high) = (*range.start(), *range.end());
        Self::new(name, Domain::Numbers(low, high), low)
    }

    /// Sets the initial value, which a level may override.
    pub const fn starting_at(mut self, number: i32) -> Self {
        self.0.initial = number;
        self
    }

    /// Makes this a display-only number, such as a score, which rules can add to but not read. As
    /// it decides nothing, the solver leaves it out of its states.
    #[doc(alias = "score")]
    pub const fn for_show(mut self) -> Var<Shown> {
        self.0.is_for_show = true;
        Var(self.0, PhantomData)
    }
}

impl Var<bool> {
    /// A flag, which starts as `false`.
    pub const fn flag(name: &'static str) -> Self {
        Self::new(name, Domain::Flag, 0)
    }
}

impl Var<Dir> {
    /// A direction, which starts as `Up`.
    pub const fn dir(name: &'static str) -> Self {
        Self::new(name, Domain::Words(&["Up", "Down", "Left", "Right"]), 0)
    }
}

impl Var<&'static str> {
    /// One of `words`, which starts as the first.
    pub const fn word(name: &'static str, words: &'static [&'static str]) -> Self {
        Self::new(name, Domain::Words(words), 0)
    }
}

/// The type of a variable that is only [for show](Var::for_show).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {}

mod sealed {
    pub trait Sealed {}

    impl Sealed for i32 {}
    impl Sealed for bool {}
    impl Sealed for &'static str {}
    impl Sealed for crate::Dir {}
    impl Sealed for super::Shown {}
}

/// A type of variable that rules can add to.
pub trait Countable: sealed::Sealed {}

impl Countable for i32 {}
impl Countable for Shown {}

/// A type of variable that rules can read and set.
pub trait Readable: Sized + sealed::Sealed {
    #[doc(hidden)]
    fn from_code(code: i32, variable: &Variable) -> Self;
    #[doc(hidden)]
    fn code(self, variable: &Variable) -> Option<i32>;
}

macro_rules! readable {
    ($($type:ty: |$code:ident, $words:pat_param| $read:expr, |$value:ident| $write:expr;)*) => {$(
        impl Readable for $type {
            #[inline]
            fn from_code($code: i32, variable: &Variable) -> Self {
                let $words = words(variable);
                $read
            }

            #[inline]
            fn code(self, variable: &Variable) -> Option<i32> {
                let ($value, $words) = (self, words(variable));
                $write
            }
        }
    )*};
}

readable! {
    i32: |code, _| code, |number| Some(number);
    bool: |code, _| code != 0, |flag| Some(flag.into());
    Dir: |code, _| Dir::ALL[code as usize % 4], |dir| Some(dir as i32);
    &'static str: |code, words| words.get(code as usize).copied().unwrap_or_default(),
        |word| words.iter().position(|known| *known == word).map(|place| place as i32);
}

#[inline]
fn words(variable: &Variable) -> &'static [&'static str] {
    match variable.domain {
        Domain::Words(words) => words,
        _ => &[],
    }
}
