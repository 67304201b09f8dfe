//! What a rule can tell the solver about the way to a win.

/// How far a board is from a win, as far as a rule can [tell](crate::Rule::estimate). Of two, the
/// greater says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Estimate {
    /// Every win takes this many more steps, or more.
    AtLeast(u32),
    /// No steps win. Unlike a [loss](crate::Verdict::Lost), that doesn't end the player's game.
    Dead,
}

impl Estimate {
    /// The steps that a win takes at least, unless there is none.
    #[inline]
    pub const fn steps(self) -> Option<u32> {
        match self {
            Self::AtLeast(steps) => Some(steps),
            Self::Dead => None,
        }
    }
}
