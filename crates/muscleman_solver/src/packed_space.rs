//! The graph of packed states.

mod choices;
mod table;
mod walks;

use std::sync::Arc;

use muscleman_core::{Dir, Id, Input, Mechanics, Moves, Picture, Promises, Ruleset, Tags};
use muscleman_rules::{Board, BoardMut, RuleError, Rules, Stepper};

use crate::{
    answer::Limit,
    bound::Bound,
    budget::Budget,
    combinations::{Combinations, Menu},
    error::SolveError,
    packed::{board::PackedBoard, codec::Codec, game::play, layout::Layout, own::Surprise},
    packed_space::{
        choices::{Facings, is_still, list_inputs},
        table::Table,
        walks::{Errand, Walks},
    },
    search::{Next, Node, Space, StateId},
};

/// The only player of a board whose walks are folded.
const WALKER: Id = Id(1);

/// The states of a board under its game's rules. Every successor is made by the rules' own step;
/// the pruning only chooses which steps to try.
#[derive(Debug)]
pub(crate) struct PackedSpace {
    board: PackedBoard,
    stepper: Stepper,
    codec: Codec,
    table: Table,
    forbidden: Mechanics,
    /// Without one, every input is tried in every state.
    bound: Option<Bound>,
    /// Every input that the rules can tell from the others.
    everything: Menu,
    facings: Option<Facings>,
    walks: Option<Walks>,
    may_grab: bool,
    /// The state on the board, packed.
    words: Vec<u32>,
    /// Whether the open state's successors come from `errands`, and not from `combinations`.
    is_folding: bool,
    combinations: Combinations,
    errands: Vec<Errand>,
    errand: Errand,
}

impl PackedSpace {
    /// The space around `picture`, which is settled and has that `layout`.
    pub fn new(
        layout: Layout,
        picture: &Picture,
        rules: &Rules,
        forbidden: Mechanics,
        prune: bool,
    ) -> Self {
        let layout = Arc::new(layout);
        let prune = prune && is_pruning_sound(picture);
        let mut everything = Menu::from_iter(Input::BUILT_IN);
        if let Some(catalog) = rules.catalog() {
            everything.retain(|it| {
                layout.rules != Ruleset::Classic || matches!(it, Input::Move(_) | Input::Wait)
            });
            everything.extend(
                catalog
                    .actions
                    .iter()
                    .map(|&(letter, _)| Input::Custom(letter)),
            );
        }
        let mut board = PackedBoard::new(layout.clone());
        board.checkpoint(false);
        let codec = Codec::new(&layout, !prune && layout.own.is_none());
        let may_grab = layout.allows_grabs();
        let mut space = Self {
            stepper: Stepper::new(rules.clone()),
            everything,
            table: Table::new(codec.words()),
            forbidden,
            bound: prune.then(|| Bound::new(picture, &board, forbidden)),
            facings: (prune && may_grab).then(|| Facings::new(&layout)),
            walks: (prune && folding_pays(&layout)).then(|| Walks::new(&board)),
            may_grab,
            words: vec![0; codec.words()],
            is_folding: false,
            combinations: Combinations::default(),
            errands: Vec::new(),
            errand: Errand::default(),
            codec,
            board,
        };
        space.pack();
        space
    }

    /// What ended the search, if the states had no room for it.
    pub fn surprise(&self) -> Option<Surprise> {
        self.board.surprise()
    }

    /// What is held before the first state is kept.
    pub fn fixed_bytes(&self) -> usize {
        self.board.layout.bytes() + self.bound.as_ref().map_or(0, Bound::bytes)
    }

    #[inline]
    fn pack(&mut self) {
        if let Some(facings) = &self.facings {
            facings.forget_idle(&mut self.board);
        }
        self.codec.pack(&self.board, &mut self.words);
    }

    /// Plays the errand, and gives the number of steps that it took, unless it is of no use.
    #[inline]
    fn run_errand(&mut self) -> Result<Option<u32>, SolveError> {
        let (board, errand) = (&mut self.board, &mut self.errand);
        let mut steps = errand.distance;
        let mut used = Mechanics::NONE;
        if let Some(dir) = errand.step {
            board.place(WALKER, errand.walk_to);
            board.set_facing(WALKER, dir);
            used = play(&mut self.stepper, board, &[Input::Move(dir)])?;
            steps += 1;
            if board.slots[WALKER.index()].cell == errand.walk_to {
                // Blocked, which is one way to come to face a piece.
                let faced = board.occupant_tags(board.layout.next_to(errand.walk_to, dir));
                errand.grab = self.may_grab && faced.contains(Tags::LIFTABLE);
                if !errand.grab {
                    return Ok(None);
                }
            }
        }
        if errand.grab {
            used |= play(&mut self.stepper, board, &[Input::Grab])?;
            steps += 1;
        }
        Ok((!used.intersects(self.forbidden)).then_some(steps))
    }

    #[inline]
    fn run_combination(&mut self) -> Result<Option<u32>, SolveError> {
        let inputs = self.combinations.inputs();
        for (player, input) in (1..).map(Id).zip(inputs) {
            // The rules don't turn what has no facing.
            if self.facings.is_some()
                && matches!(input, Input::Move(_))
                && self.board.facing(player).is_none()
            {
                self.board.set_facing(player, Dir::Down);
            }
        }
        let used = play(&mut self.stepper, &mut self.board, inputs)?;
        Ok((!used.intersects(self.forbidden)).then_some(1))
    }
}

/// The bounds, the folded walks and the choice of inputs all reason about the built-in rules. They
/// hold under rules that only ever stop what those allow, and that can't tell one walk from another.
fn is_pruning_sound(picture: &Picture) -> bool {
    picture.catalog.as_ref().is_none_or(|catalog| {
        let is_familiar = |thing: &muscleman_core::Thing| {
            !thing.tags.contains(Tags::DRIVEN)
                && !thing
                    .values
                    .contains_key(muscleman_core::Catalog::CONTENTS.untyped().name())
        };
        catalog.promises == Promises::all()
            && catalog.actions.is_empty()
            && catalog.recipes.is_empty()
            && catalog.kinds.iter().all(|kind| kind.body.is_none())
            && picture.things.iter().all(is_familiar)
    })
}

/// Folding saves a state for each cell of floor, but where pieces can be lifted it retries every
/// grab and push after each drop, which costs more than that on a crowded board.
fn folding_pays(layout: &Layout) -> bool {
    let is_crowded = layout.cell_count() < 12 * layout.pieces.len().pow(2);
    layout.players.len() == 1 && layout.patrols.is_empty() && !(layout.allows_grabs() && is_crowded)
}

impl Space for PackedSpace {
    fn effort(&self) -> usize {
        self.board.layout.cell_count() + self.board.layout.switch_ids().end.pow(2)
    }

    #[inline]
    fn open(&mut self, state: StateId) -> Result<(), SolveError> {
        self.codec.unpack(self.table.state(state), &mut self.board);
        let board = &self.board;
        let Some(bound) = &mut self.bound else {
            let everything = |_, menu: &mut Menu| menu.clone_from(&self.everything);
            self.combinations.reset(board.seats().len(), everything);
            return Ok(());
        };

        let is_still = is_still(board);
        let walker = board.slots.get(WALKER.index()).filter(|walker| {
            is_still && walker.holding.is_none() && Walks::can_start_at(board, walker.cell)
        });
        self.is_folding = walker.is_some() && self.walks.is_some();
        if let (Some(walker), Some(walks)) = (walker, &mut self.walks) {
            walks.flood(board, walker.cell);
            self.errands.clear();
            if self.may_grab && walker.facing.is_some() {
                self.errands.push(Errand {
                    walk_to: walker.cell,
                    grab: true,
                    ..Errand::default()
                });
            }
            let is_futile = |cell, dir| bound.rules_out_push(board, cell, dir);
            walks.list_errands(board, self.may_grab, is_futile, &mut self.errands);
        } else {
            self.combinations
                .reset(board.players().len(), |rank, menu| {
                    let (player, facings) = (board.players()[rank], self.facings.as_ref());
                    list_inputs(board, player, facings, is_still, menu);
                });
        }
        Ok(())
    }

    #[inline]
    fn next(&mut self) -> Result<Next, SolveError> {
        let steps = if self.is_folding {
            let Some(errand) = self.errands.pop() else {
                return Ok(Next::Done);
            };
            self.errand = errand;
            self.board.roll_back();
            self.run_errand()
        } else if self.combinations.advance() {
            self.board.roll_back();
            self.run_combination()
        } else {
            return Ok(Next::Done);
        };
        if self.board.surprise().is_some() {
            return Err(SolveError::Unpackable(Id::LEVEL));
        }
        if let Err(SolveError::Rule(RuleError::Endless(_))) = steps {
            return Ok(Next::Endless);
        }
        Ok(match steps? {
            None => Next::Skip,
            Some(_) if self.board.is_lost() => Next::Skip,
            Some(steps) if self.board.is_won() => Next::Win { steps },
            Some(steps) => {
                self.pack();
                Next::State { steps }
            }
        })
    }

    #[inline]
    fn find(&self) -> Option<StateId> {
        self.table.find(&self.words)
    }

    #[inline]
    fn steps_left(&mut self) -> Option<u32> {
        (self.bound.as_mut()).map_or(Some(0), |bound| bound.steps_left(&self.board))
    }

    #[inline]
    fn learn(&mut self, budget: &mut Budget) -> Result<bool, Limit> {
        (self.bound.as_mut()).map_or(Ok(false), |bound| bound.grow(budget))
    }

    #[inline]
    fn keep(&mut self, node: Node, budget: &mut Budget) -> Result<StateId, Limit> {
        self.table.add(&self.words, node, budget)
    }

    #[inline]
    fn node(&self, state: StateId) -> Node {
        self.table.node(state)
    }

    #[inline]
    fn set_node(&mut self, state: StateId, node: Node) {
        self.table.set_node(state, node);
    }

    fn spell(&self, moves: &mut Moves) {
        let Some(walks) = self.walks.as_ref().filter(|_| self.is_folding) else {
            return moves.push(self.combinations.inputs());
        };
        let route = walks.route_to(&self.board.layout, self.errand.walk_to);
        (route.into_iter().chain(self.errand.step)).for_each(|dir| moves.push(dir));
        if self.errand.grab {
            moves.push(Input::Grab);
        }
    }
}
