//! Rules and boards behind pointers, so that one list of rules runs on boards of any type.

use std::{any::TypeId, borrow::Cow, panic::RefUnwindSafe};

use muscleman_core::{
    Catalog, Declarations, Dir, Id, Input, Kind, Mechanics, Pos, Route, Ruleset, Size, Tags,
    Variable,
};

use crate::{
    board::{Board, Ids, Tally},
    estimate::Estimate,
    flaw::Flaw,
    plan::{Action, Plan},
    queries::conveyors_in_order,
    round::Round,
    rule::Rule,
    verdict::Verdict,
};

/// [`Rule`] without its generic methods, so that it can be a trait object.
pub(super) trait AnyRule: Send + Sync + RefUnwindSafe {
    fn name(&self) -> &'static str;
    fn is(&self, rule: TypeId) -> bool;
    fn declare(&self, game: &mut Declarations);
    fn validate(&self, board: &View) -> Result<(), Flaw>;
    fn cell_inputs(&self, board: &View, inputs: &mut Vec<Input>);
    fn plan(&self, board: &View, round: &Round, plan: &mut Plan);
    fn amend(&self, board: &View, action: &mut Action);
    fn react(&self, board: &View, round: &Round, plan: &mut Plan);
    fn judge(&self, board: &View, verdict: Verdict) -> Verdict;
    fn estimate(&self, board: &View, forbidden: &Mechanics) -> Estimate;
    fn mark(&self, board: &View, marks: &mut Vec<(Pos, Kind)>);
}

impl<R: Rule> AnyRule for R {
    fn name(&self) -> &'static str {
        let path = std::any::type_name::<R>()
            .split('<')
            .next()
            .unwrap_or_default();
        path.rsplit("::").next().unwrap_or(path)
    }

    fn is(&self, rule: TypeId) -> bool {
        rule == TypeId::of::<R>()
    }

    fn declare(&self, game: &mut Declarations) {
        Rule::declare(self, game);
    }

    fn validate(&self, board: &View) -> Result<(), Flaw> {
        Rule::validate(self, board)
    }

    fn cell_inputs(&self, board: &View, inputs: &mut Vec<Input>) {
        Rule::cell_inputs(self, board, inputs);
    }

    fn plan(&self, board: &View, round: &Round, plan: &mut Plan) {
        Rule::plan(self, board, round, plan);
    }

    fn amend(&self, board: &View, action: &mut Action) {
        Rule::amend(self, board, action);
    }

    fn react(&self, board: &View, round: &Round, plan: &mut Plan) {
        Rule::react(self, board, round, plan);
    }

    fn judge(&self, board: &View, verdict: Verdict) -> Verdict {
        Rule::judge(self, board, verdict)
    }

    fn estimate(&self, board: &View, forbidden: &Mechanics) -> Estimate {
        Rule::estimate(self, board, forbidden)
    }

    fn mark(&self, board: &View, marks: &mut Vec<(Pos, Kind)>) {
        Rule::mark(self, board, marks);
    }
}

/// The board as a game's own rules see it.
pub(super) struct View<'a>(pub &'a dyn AnyBoard);

macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        pub(super) trait AnyBoard {
            fn fixtures(&self, cell: Pos) -> Ids;
            fn things(&self, cell: Pos) -> Ids;
            fn loaded_conveyors(&self) -> Ids;
            fn facing(&self, id: Id) -> Option<Dir>;
            $(fn $name(&self, $($argument: $type),*) -> $result;)*
        }

        impl<B: Board> AnyBoard for B {
            fn fixtures(&self, cell: Pos) -> Ids {
                self.fixtures_for_own_rule(cell)
            }

            fn things(&self, cell: Pos) -> Ids {
                Board::things(self, cell).collect()
            }

            fn loaded_conveyors(&self) -> Ids {
                conveyors_in_order(self)
            }

            fn facing(&self, id: Id) -> Option<Dir> {
                self.facing_for_own_rule(id)
            }

            $(fn $name(&self, $($argument: $type),*) -> $result {
                Board::$name(self, $($argument),*)
            })*
        }

        impl Board for View<'_> {
            fn fixtures(&self, cell: Pos) -> impl Iterator<Item = Id> {
                self.0.fixtures(cell).into_iter()
            }

            fn things(&self, cell: Pos) -> impl DoubleEndedIterator<Item = Id> {
                self.0.things(cell).into_iter()
            }

            fn loaded_conveyors(&self) -> impl Iterator<Item = Id> {
                self.0.loaded_conveyors().into_iter()
            }

            fn facing(&self, id: Id) -> Option<Dir> {
                self.0.facing(id)
            }

            $(#[inline]
            fn $name(&self, $($argument: $type),*) -> $result {
                self.0.$name($($argument),*)
            })*
        }
    };
}

forward! {
    ruleset() -> Ruleset;
    bounds() -> Option<Size>;
    terrain(cell: Pos) -> Tags;
    occupant(cell: Pos) -> Option<Id>;
    tags(id: Id) -> Tags;
    position(id: Id) -> Option<Pos>;
    size(id: Id) -> Size;
    holding(player: Id) -> Option<Id>;
    holder(piece: Id) -> Option<Id>;
    contents(id: Id) -> Option<Kind>;
    route(patrol: Id) -> Option<(&Route, u32)>;
    players() -> &[Id];
    seats() -> &[Id];
    patrols() -> &[Id];
    plates_of(door: Id) -> Tally;
    goals() -> Tally;
    has_exit() -> bool;
    is_won() -> bool;
    is_lost() -> bool;
    started_covered() -> bool;
    catalog() -> &Catalog;
    kind(id: Id) -> Option<Kind>;
    things_of(kind: Kind) -> Ids;
    list(kind: Kind) -> Cow<'_, [(Id, Pos)]>;
    find(cell: Pos, kind: Kind) -> Option<Id>;
    is(id: Id, kind: Kind) -> bool;
    body(id: Id) -> Ids;
    are_joined(one: Id, other: Id) -> bool;
    seniority(id: Id) -> Id;
    stored_code(id: Id, place: usize) -> Option<i32>;
    code(id: Id, variable: &Variable) -> i32;
}
