//! How a game stands.

/// Whether a level is won, lost or still in play after a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The level is neither won nor lost.
    #[default]
    Playing,
    /// The level is won.
    Won,
    /// The level is lost, for this reason, which the player is told.
    Lost(&'static str),
}
