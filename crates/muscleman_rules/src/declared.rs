//! Actions on what a game has declared: variables, kinds, mechanics and driven plates.

use muscleman_core::{Catalog, Countable, Id, Kind, OwnMechanic, Pos, Readable, Var, Variable};

use crate::{
    board::Board,
    plan::{DeclaredChange, Op, Proposal},
};

impl<B: Board> Proposal<'_, B> {
    /// Sets a variable of `id`, or of the level with [`Id::LEVEL`]. A thing that doesn't have it is
    /// left as it is.
    pub fn set<T: Readable>(&mut self, id: Id, variable: Var<T>, value: T) -> &mut Self {
        self.set_on(Some(id), variable, value)
    }

    /// Adds `amount` to a variable, as far as its range goes. Several actions' amounts add up.
    pub fn add<T: Countable>(&mut self, id: Id, variable: Var<T>, amount: i32) -> &mut Self {
        let place = self.place_of(variable.untyped());
        self.change(
            place.map(|place| DeclaredChange::Add { id, place, amount }),
            variable.untyped().name(),
        )
    }

    /// Puts a new thing of a declared or a plain built-in kind at `at`. The whole action fails
    /// unless it fits there once the moves and the earlier changes are made. A cell holds one thing
    /// of each layer.
    pub fn spawn(&mut self, kind: Kind, at: Pos) -> &mut Self {
        let is_known = self.board.catalog().tags_of(kind).is_some();
        self.change(
            is_known.then_some(DeclaredChange::Spawn { kind, at }),
            kind.name(),
        )
    }

    /// Makes `id` a thing of another kind, declared or built in, with that kind's tags. It keeps
    /// its id and the variables that both kinds have. The whole action fails unless it fits in its
    /// cell once the moves and the earlier changes are made.
    ///
    /// This also passes control: a thing that becomes a player takes the [seat](Board::seats) of
    /// one who no longer is.
    #[doc(alias = "transform")]
    pub fn change_kind(&mut self, id: Id, kind: Kind) -> &mut Self {
        let is_known = self.board.catalog().tags_of(kind).is_some();
        self.change(
            is_known.then_some(DeclaredChange::Become { id, kind }),
            kind.name(),
        )
    }

    /// Sets a variable of the thing that was just [spawned](Self::spawn).
    pub fn with<T: Readable>(&mut self, variable: Var<T>, value: T) -> &mut Self {
        self.set_on(None, variable, value)
    }

    /// Joins two things of [joinable](muscleman_core::KindDeclaration::joinable) kinds, if they are
    /// neighbours once the moves are made. From then on their bodies move as one.
    pub fn join(&mut self, one: Id, other: Id) -> &mut Self {
        self.set_joined([one, other], true)
    }

    /// Undoes the join between two neighbours. They stay one body if others join them.
    pub fn split(&mut self, one: Id, other: Id) -> &mut Self {
        self.set_joined([one, other], false)
    }

    fn set_joined(&mut self, pair: [Id; 2], is_joined: bool) -> &mut Self {
        let is_declared = self.place_of(Catalog::JOINS.untyped()).is_some();
        self.change(
            is_declared.then_some(DeclaredChange::Join { pair, is_joined }),
            "joinable",
        )
    }

    /// Presses or releases a plate that is [`DRIVEN`](muscleman_core::Tags::DRIVEN), which works
    /// the doors on its channel.
    pub fn press(&mut self, plate: Id, is_pressed: bool) -> &mut Self {
        self.add_op(Op::Change(DeclaredChange::Press { plate, is_pressed }))
    }

    /// Counts the action as a use of `mechanic` if it succeeds.
    pub fn using(&mut self, mechanic: OwnMechanic) -> &mut Self {
        match self.board.catalog().bit_of(mechanic) {
            Some(used) => self.entry().mechanics |= used,
            None => self.plan.undeclared = Some(mechanic.name()),
        }
        self
    }

    fn set_on<T: Readable>(&mut self, id: Option<Id>, variable: Var<T>, value: T) -> &mut Self {
        let variable = variable.untyped();
        let found = self.place_of(variable).zip(value.code(variable));
        self.change(
            found.map(|(place, code)| DeclaredChange::Set { id, place, code }),
            variable.name(),
        )
    }

    fn place_of(&self, variable: &Variable) -> Option<usize> {
        self.board.catalog().place_of(variable)
    }

    fn change(&mut self, change: Option<DeclaredChange>, name: &'static str) -> &mut Self {
        match change {
            Some(change) => _ = self.add_op(Op::Change(change)),
            None => self.plan.undeclared = Some(name),
        }
        self
    }
}
