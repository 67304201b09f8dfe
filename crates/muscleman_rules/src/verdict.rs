//! How a game stands.

/// How a game stands after a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It goes on.
    #[default]
    Playing,
    /// It is won.
    Won,
    /// It is lost, for this reason, which the player is told.
    Lost(&'static str),
}
