//! A patrol's route.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{Dir, Input};

/// The moves that a patrol repeats: one or more of the letters `u d l r`, and `w` to pause.
///
/// Parsed from, displayed as and serialised as those letters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Debug, PartialEq)
)]
#[serde(try_from = "String", into = "String")]
#[doc(alias = "waypoints")]
pub struct Route(Arc<[Option<Dir>]>);

/// Why text is not a [`Route`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// The text has no moves.
    #[error("a patrol's route needs at least one move")]
    Empty,
    /// The text has a letter that is not a move or a pause.
    #[error("{letter:?}, character {column} of the route, is not one of u, d, l, r and w")]
    Letter {
        /// The letter.
        letter: char,
        /// Its place in the text, counted from 1.
        column: usize,
    },
}

impl Route {
    /// The route's moves, never empty. `None` is a pause.
    #[inline]
    pub fn moves(&self) -> &[Option<Dir>] {
        &self.0
    }
}

impl FromStr for Route {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        let moves: Arc<[_]> = (text.chars().zip(1..))
            .filter(|(letter, _)| !letter.is_whitespace())
            .map(|(letter, column)| match Input::from_letter(letter) {
                Some(Input::Move(dir)) => Ok(Some(dir)),
                Some(Input::Wait) => Ok(None),
                _ => Err(RouteError::Letter { letter, column }),
            })
            .collect::<Result<_, _>>()?;
        if moves.is_empty() {
            Err(RouteError::Empty)
        } else {
            Ok(Self(moves))
        }
    }
}

impl TryFrom<String> for Route {
    type Error = RouteError;

    fn try_from(text: String) -> Result<Self, RouteError> {
        text.parse()
    }
}

impl From<Route> for String {
    fn from(route: Route) -> Self {
        route.to_string()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut inputs = self
            .0
            .iter()
            .map(|dir| dir.map_or(Input::Wait, Input::Move));
        inputs.try_for_each(|input| write!(f, "{}", input.letter()))
    }
}
