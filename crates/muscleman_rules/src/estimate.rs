//! What a rule can tell the solver about the way to a win.

/// A lower bound on the steps from a board to a win, as [`Rule::estimate`](crate::Rule::estimate)
/// gives it. Of two estimates, the greater is the more informative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Estimate {
    /// Every win takes this many more steps, or more.
    AtLeast(u32),
    /// No sequence of steps wins from here. Unlike a [loss](crate::Verdict::Lost), this doesn't end
    /// the player's game.
    #[doc(alias("deadlock", "unsolvable"))]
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
