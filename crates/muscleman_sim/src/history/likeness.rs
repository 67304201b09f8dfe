//! Keys that leave out part of the state, so that a search can treat more states as equal.

use std::any::TypeId;

use bevy_ecs::prelude::*;
use muscleman_core::Tags;
use muscleman_rules::Board;

use crate::{
    board::{
        components::{Holding, LastId, SimComponent},
        view::{BoardRef, Store},
    },
    error::SimError,
    history::record::History,
};

/// The differences between states that [`Sim::state_key`](crate::Sim::state_key) ignores, so that a
/// search visits fewer states. By default it ignores none.
///
/// If a rule does depend on what is ignored, a search may miss solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
#[doc(alias("transposition", "equivalence"))]
pub struct Likeness {
    pieces_are_alike: bool,
    left_out: Vec<TypeId>,
}

impl Likeness {
    /// Treats pieces whose components are equal as interchangeable. No rule may depend on their
    /// ids.
    pub fn like_pieces(mut self) -> Self {
        self.pieces_are_alike = true;
        self
    }

    /// Leaves out a registered component that decides nothing, such as a count of steps.
    pub fn without<C: SimComponent>(mut self) -> Self {
        self.left_out.push(TypeId::of::<C>());
        self
    }

    /// Bytes that are equal for two states of a level exactly if they are alike.
    pub(crate) fn key(&self, world: &World) -> Result<Vec<u8>, SimError> {
        let board = BoardRef::of(world).ok_or(SimError::NotInstalled)?;
        let mut left_out = self.left_out.clone();
        if self.pieces_are_alike {
            left_out.extend([TypeId::of::<Holding>(), TypeId::of::<LastId>()]);
        }
        let columns = &world.resource::<History>().columns;
        let compared = columns
            .iter()
            .filter(|column| !left_out.contains(&column.component()));
        let is_piece =
            |id| self.pieces_are_alike && board.index().slot(id).tags.contains(Tags::PUSHABLE);
        let (mut key, mut pieces) = (Vec::new(), Vec::new());
        for column in compared.clone() {
            let mut values = Vec::new();
            column.snapshot(&mut values, &|id| !is_piece(id))?;
            key.extend(
                (values.len() as u32)
                    .to_le_bytes()
                    .into_iter()
                    .chain(values),
            );
        }
        for id in board
            .index()
            .ids()
            .filter(|&id| is_piece(id) && board.position(id).is_some())
        {
            let mut piece = board
                .holder(id)
                .map_or(0, |player| player.0)
                .to_le_bytes()
                .to_vec();
            for column in compared.clone() {
                column.value(id, &mut piece)?;
            }
            pieces.push(piece);
        }
        pieces.sort_unstable();
        key.extend(pieces.concat());
        Ok(key)
    }
}
