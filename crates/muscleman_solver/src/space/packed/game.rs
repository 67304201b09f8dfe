//! The packed state, for use outside a search.

use std::{fmt, sync::Arc};

use muscleman_core::{Input, MechanicBits, Mechanics, Picture};
use muscleman_rules::{Board, Rules, Stepper};

use crate::{
    error::SolveError,
    space::packed::{board::PackedBoard, codec::Codec, layout::Layout, miss::LayoutMiss},
};

/// A game on the solver's own board: no ECS, no events and no history. For searches and
/// random play of your own.
///
/// ```
/// use muscleman_core::{Dir, Input, Mechanic};
/// use muscleman_level::Level;
/// use muscleman_solver::PackedGame;
///
/// let level = Level::from_ron(r#"Level(map: ["@$."])"#)?;
/// let mut game = PackedGame::new(&level.picture())?;
/// let start = game.state();
/// assert!(game.step(&[Input::Move(Dir::Right)])?.contains(Mechanic::Push));
/// assert!(game.is_won());
/// game.restore(&start)?;
/// assert!(!game.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PackedGame {
    board: PackedBoard,
    stepper: Stepper,
    codec: Codec,
}

/// One state of a [`PackedGame`]. States that differ only in which of like pieces is where are
/// equal.
#[derive(Clone)]
pub struct PackedState {
    layout: Arc<Layout>,
    words: Box<[u32]>,
    won: bool,
}

impl PackedGame {
    /// Starts a game under the standard rules from `picture`, which is settled first.
    ///
    /// # Errors
    ///
    /// If the picture has no map, a thing that can't be packed, or rules of its own.
    pub fn new(picture: &Picture) -> Result<Self, SolveError> {
        match picture.catalog.has_own_rules {
            true => Err(SolveError::OwnRules),
            false => Self::laid_out(picture, &[], Rules::default()),
        }
    }

    /// Starts a game under any `rules` from `picture`. With own rules, a state has room for
    /// whatever they may do, so it is larger than a search's, and tells like pieces apart.
    ///
    /// # Errors
    ///
    /// If the picture has no map or a thing that can't be packed, or a rule fails.
    pub fn with_rules(rules: &Rules, picture: &Picture) -> Result<Self, SolveError> {
        let mut picture = picture.clone();
        picture.catalog = rules.catalog().clone();
        let room = rules.has_own().then(|| LayoutMiss::everything(&picture));
        Self::laid_out(&picture, &room.unwrap_or_default(), rules.clone())
    }

    fn laid_out(picture: &Picture, room: &[LayoutMiss], rules: Rules) -> Result<Self, SolveError> {
        let layout = Arc::new(Layout::with_room_for(picture, room)?);
        let mut game = Self {
            codec: Codec::new(&layout, true),
            board: PackedBoard::new(layout),
            stepper: Stepper::new(rules),
        };
        game.stepper
            .start(&mut game.board, &mut MechanicBits::default())?;
        game.check_room().map(|()| game)
    }

    #[inline]
    fn check_room(&self) -> Result<(), SolveError> {
        match self.board.miss() {
            Some(_) => Err(SolveError::Unpackable("rules add too many things".into())),
            None => Ok(()),
        }
    }

    /// Plays one step, with an input for each player, and gives the mechanics that it used. Players
    /// without an input wait, and a won game ignores the step.
    ///
    /// # Errors
    ///
    /// As for [`Stepper::step`].
    #[inline]
    pub fn step(&mut self, inputs: &[Input]) -> Result<Mechanics, SolveError> {
        let used = match self.stepper.rules().allow(&self.board, inputs)? {
            true => play(&mut self.stepper, &mut self.board, inputs)?,
            false => MechanicBits::NONE,
        };
        self.check_room()?;
        // Most steps use no mechanic, and returning early saves building a set.
        if used.is_empty() {
            return Ok(Mechanics::NONE);
        }
        Ok(self.board.catalog().mechanics_in(used))
    }

    /// Whether the level is won.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.board.is_won()
    }

    /// The board as the rules see it. Its ids differ from the picture's. Under standard rules
    /// alone, the only fixtures that it lists are plates, doors, locks and sunk pieces.
    pub fn board(&self) -> &impl Board {
        &self.board
    }

    /// Packs the current state. That leaves out which way patrols face, as no rule asks.
    pub fn state(&self) -> PackedState {
        let mut words = vec![0; self.codec.words()].into_boxed_slice();
        self.codec.clone().pack(&self.board, &mut words);
        PackedState {
            layout: self.board.layout.clone(),
            words,
            won: self.is_won(),
        }
    }

    /// Restores a state of this game or of a clone of it.
    ///
    /// # Errors
    ///
    /// If the state is of another game.
    pub fn restore(&mut self, state: &PackedState) -> Result<(), SolveError> {
        if !Arc::ptr_eq(&state.layout, &self.board.layout) {
            return Err(SolveError::ForeignState);
        }
        self.codec.unpack(&state.words, &mut self.board);
        self.board.checkpoint(state.won);
        Ok(())
    }
}

/// Plays a step without events, and gives the mechanics that it used.
#[inline(always)]
pub(crate) fn play(
    stepper: &mut Stepper,
    board: &mut PackedBoard,
    inputs: &[Input],
) -> Result<MechanicBits, SolveError> {
    let mut used = MechanicBits::NONE;
    stepper.step(board, inputs, &mut used)?;
    Ok(used)
}

impl fmt::Debug for PackedGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("PackedGame").field(&self.state()).finish()
    }
}

impl fmt::Debug for PackedState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("PackedState")
            .field("words", &self.words)
            .field("won", &self.won)
            .finish_non_exhaustive()
    }
}

impl PartialEq for PackedState {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.layout, &other.layout)
            && (&self.words, self.won) == (&other.words, other.won)
    }
}

impl Eq for PackedState {}

impl std::hash::Hash for PackedState {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.words.hash(hasher);
    }
}
