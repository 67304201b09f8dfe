//! What players ask for.

use std::fmt;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Dir, Pos, Turn};

/// What one player does in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Input {
    /// Face that way, then walk, push or carry.
    Move(Dir),
    /// Take hold of the faced piece, or let go of the held one.
    Grab,
    /// Let go of the held piece.
    Drop,
    /// Swing the held piece a quarter turn.
    Swing(Turn),
    /// Do nothing while the rest of the board moves.
    #[default]
    Wait,
    /// An action of your own, by the lower-case letter that stands for it in move strings.
    Custom(char),
    /// Choose a cell, by a click, a tap or a cursor. It is `[3,1]` in move strings.
    Click(Pos),
    /// Choose a cell and then another, as by dragging. It is `[3,1>5,1]` in move strings.
    Drag(Pos, Pos),
}

impl Input {
    /// Every input but the custom ones and those that name cells.
    pub const BUILT_IN: [Self; 9] = [
        Self::Move(Dir::Up),
        Self::Move(Dir::Down),
        Self::Move(Dir::Left),
        Self::Move(Dir::Right),
        Self::Grab,
        Self::Drop,
        Self::Swing(Turn::Left),
        Self::Swing(Turn::Right),
        Self::Wait,
    ];

    /// The letter that stands for this input in move strings, or the `[` that it starts with.
    pub const fn letter(self) -> char {
        match self {
            Self::Move(Dir::Up) => 'u',
            Self::Move(Dir::Down) => 'd',
            Self::Move(Dir::Left) => 'l',
            Self::Move(Dir::Right) => 'r',
            Self::Grab => 'g',
            Self::Drop => 'x',
            Self::Swing(Turn::Left) => 'q',
            Self::Swing(Turn::Right) => 'e',
            Self::Wait => 'w',
            Self::Custom(letter) => letter,
            Self::Click(_) | Self::Drag(..) => '[',
        }
    }

    /// The start and the end cell of a drag, or the cell of a click twice. `None` for any other
    /// input.
    #[inline]
    pub const fn cells(self) -> Option<(Pos, Pos)> {
        match self {
            Self::Click(cell) => Some((cell, cell)),
            Self::Drag(from, to) => Some((from, to)),
            _ => None,
        }
    }

    /// Parses one input of a move string, such as `r` or `[3,1]`, without white space. Any [free
    /// letter](Self::is_free_letter) gives an [`Input::Custom`].
    pub fn from_text(text: &str) -> Option<Self> {
        let Some(cells) = text.strip_prefix('[') else {
            let letter = text.parse().ok()?;
            return Self::from_letter(letter)
                .or(Self::is_free_letter(letter).then_some(Self::Custom(letter)));
        };
        let cell = |text: &str| {
            let (x, y) = text.split_once(',')?;
            Some(Pos::new(x.parse().ok()?, y.parse().ok()?))
        };
        let cells = cells.strip_suffix(']')?;
        Some(match cells.split_once('>') {
            Some((from, to)) => Self::Drag(cell(from)?, cell(to)?),
            None => Self::Click(cell(cells)?),
        })
    }

    /// The [bits](Self::bit) of all the built-in inputs.
    pub(crate) const ALL_BITS: u16 = (1 << Self::BUILT_IN.len()) - 1;

    /// A bit of its own for each built-in input.
    #[inline]
    pub(crate) const fn bit(self) -> u16 {
        match self {
            Self::Move(dir) => 1 << dir as u16,
            Self::Grab => 1 << 4,
            Self::Drop => 1 << 5,
            Self::Swing(turn) => 1 << (6 + turn as u16),
            Self::Wait => 1 << 8,
            Self::Custom(_) | Self::Click(_) | Self::Drag(..) => 0,
        }
    }

    /// The built-in input that `letter` stands for, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_lowercase();
        Self::BUILT_IN
            .into_iter()
            .find(|input| input.letter() == letter)
    }

    /// Whether a custom action may use `letter`: one of `a` to `z` that has no meaning yet.
    pub fn is_free_letter(letter: char) -> bool {
        letter.is_ascii_lowercase() && Self::from_letter(letter).is_none() && !"zy".contains(letter)
    }
}

/// Writes the input as a move string has it.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Click(cell) => write!(f, "[{},{}]", cell.x, cell.y),
            Self::Drag(from, to) => write!(f, "[{},{}>{},{}]", from.x, from.y, to.x, to.y),
            other => write!(f, "{}", other.letter()),
        }
    }
}

/// The inputs of one step, one for each player in order of rank. A player without one waits.
///
/// Displayed as in a move string: `r+w+l`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Inputs(SmallVec<[Input; 4]>);

impl Inputs {
    /// A step in which the player of that rank, counted from 0, acts and those before wait.
    pub fn for_player(rank: u16, input: Input) -> Self {
        std::iter::repeat_n(Input::Wait, rank.into())
            .chain([input])
            .collect()
    }
}

impl std::ops::Deref for Inputs {
    type Target = [Input];

    #[inline]
    fn deref(&self) -> &[Input] {
        &self.0
    }
}

impl From<Input> for Inputs {
    #[inline]
    fn from(input: Input) -> Self {
        Self::from([input])
    }
}

impl From<Dir> for Inputs {
    #[inline]
    fn from(dir: Dir) -> Self {
        Input::Move(dir).into()
    }
}

impl From<&[Input]> for Inputs {
    #[inline]
    fn from(inputs: &[Input]) -> Self {
        Self(SmallVec::from_slice(inputs))
    }
}

impl<const N: usize> From<[Input; N]> for Inputs {
    #[inline]
    fn from(inputs: [Input; N]) -> Self {
        inputs.as_slice().into()
    }
}

impl FromIterator<Input> for Inputs {
    fn from_iter<T: IntoIterator<Item = Input>>(inputs: T) -> Self {
        Self(inputs.into_iter().collect())
    }
}

impl fmt::Display for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.first().copied().unwrap_or_default())?;
        self.iter()
            .skip(1)
            .try_for_each(|input| write!(f, "+{input}"))
    }
}

/// One item of a move string: a step, an undo, a redo or a restart. It is unrelated to Bevy's
/// `Command`, and the prelude calls it `PlayCommand`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Play one step.
    Step(Inputs),
    /// Take back the last step or restart.
    Undo,
    /// Take back the last undo.
    Redo,
    /// Go back to the start, in a way that can be undone.
    #[doc(alias = "reset")]
    Restart,
}

impl<T: Into<Inputs>> From<T> for Command {
    #[inline]
    fn from(inputs: T) -> Self {
        Self::Step(inputs.into())
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Step(inputs) => inputs.fmt(f),
            Self::Undo => f.write_str("z"),
            Self::Redo => f.write_str("y"),
            Self::Restart => f.write_str("!"),
        }
    }
}
