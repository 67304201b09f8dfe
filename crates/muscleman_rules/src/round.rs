//! A step's rounds: who gets which input, and when there are no more.

use muscleman_core::{
    Id, Input, Mechanic, MechanicBits, Origin, OwnMechanic, Ruleset, StandardRules,
};

use crate::{
    board::Board,
    plan::{Intent, Plan},
    promises::WalkTracker,
    queries::awaits_push,
};

/// The round that is being played, with its inputs and its moves. In a round, actions are proposed,
/// resolved together and committed. A step has one round, and another for as long as rules react
/// with new actions.
#[derive(Clone, Debug, Default)]
pub struct Round {
    origin: Origin,
    number: u32,
    /// Each input of the step, with the player who gets it.
    dealt: Vec<(Id, Input)>,
    standard: StandardRules,
    /// False under Classic rules, where a grab, a drop and a swing are waits.
    allows_grabs: bool,
    /// Whether anyone grabs, or holds a piece.
    pub(crate) is_grab_in_use: bool,
    moves: Vec<Intent>,
    /// For each of `moves`, the mechanics that its action used.
    used: Vec<MechanicBits>,
    /// Whether the goals were met from the start, and nothing has been pushed in this step.
    pub(crate) awaits_push: bool,
    /// The first `tried_count` are what has been proposed since the board last changed, this round
    /// included. The rest are kept for their memory.
    tried: Vec<Plan>,
    tried_count: usize,
    pub(crate) walk: WalkTracker,
}

/// What a rule can ask.
impl Round {
    /// The most rounds that a step may take: enough to slide round the edge of the largest map.
    pub const LIMIT: u32 = 4096;

    /// Why the round is played: for a step, or to settle the board after a load or an edit.
    #[inline]
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The round's number within its step, from 0.
    #[inline]
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Whether this is the first round of a step, and not of a load or an edit. Test it for what
    /// happens once a step.
    #[inline]
    pub fn is_first_round(&self) -> bool {
        self.number == 0 && self.origin == Origin::Step
    }

    /// The players who do more than wait, each with the input; none after the first round. Under
    /// Classic rules a grab, a drop and a swing are waits. With no player, the input goes to
    /// [`Id::LEVEL`].
    #[inline]
    pub fn inputs(&self) -> impl Iterator<Item = (Id, Input)> {
        self.dealt.iter().copied().filter(|(_, input)| match input {
            Input::Wait => false,
            Input::Grab | Input::Drop | Input::Swing(_) => self.allows_grabs,
            _ => true,
        })
    }

    /// The first of the [inputs](Self::inputs), or else a wait: for a game with one input a step.
    #[inline]
    pub fn input(&self) -> Input {
        self.inputs().next().map_or(Input::Wait, |(_, input)| input)
    }

    /// The moves that were made in this round. Read them in [`Rule::react`](crate::Rule::react).
    #[inline]
    pub fn moves(&self) -> &[Intent] {
        &self.moves
    }

    /// The [moves](Self::moves) of the actions that were not [`using`](crate::Proposal::using) that
    /// mechanic. A rule can thus avoid reacting to its own moves.
    pub fn moves_without(
        &self,
        board: &impl Board,
        mechanic: OwnMechanic,
    ) -> impl Iterator<Item = &Intent> {
        let mechanic = board.catalog().bit_of(mechanic).unwrap_or_default();
        let moves = self.moves.iter().zip(&self.used);
        moves
            .filter(move |(_, used)| !used.intersects(mechanic))
            .map(|(intent, _)| intent)
    }
}

/// Calls for the code that runs a step: the stepper and the sim's schedule.
#[doc(hidden)]
impl Round {
    /// Starts a step. Inputs go by seat, so that a removed player's is not another's.
    #[inline(always)]
    pub fn begin(&mut self, board: &impl Board, origin: Origin, inputs: &[Input]) {
        (self.origin, self.number, self.tried_count) = (origin, 0, 0);
        self.walk = WalkTracker::default();
        let game = board.catalog();
        self.standard = game.standard;
        self.allows_grabs = board.ruleset() != Ruleset::Classic;
        self.awaits_push = board.started_covered() && awaits_push(board);
        self.moves.clear();
        self.dealt.clear();
        self.is_grab_in_use = false;
        // Inputs are passed by reference, as a processor stalls on copying one that has just been
        // written in parts.
        for (&seat, input) in board.seats().iter().zip(inputs) {
            let input = if game.takes(*input) {
                input
            } else {
                &Input::Wait
            };
            if board.position(seat).is_some() {
                self.deal(board, seat, input);
            } else if seat == Id::LEVEL {
                self.deal_to_all(board, input);
            }
        }
    }

    #[inline(always)]
    fn deal(&mut self, board: &impl Board, player: Id, input: &Input) {
        self.dealt.push((player, *input));
        self.is_grab_in_use |= matches!(input, Input::Grab) || board.holding(player).is_some();
    }

    #[inline(never)]
    fn deal_to_all(&mut self, board: &impl Board, input: &Input) {
        match board.players() {
            [] => self.dealt.push((Id::LEVEL, *input)),
            players => (players.iter()).for_each(|&player| self.deal(board, player, input)),
        }
    }

    /// The standard rules that the game has.
    #[inline]
    pub fn standard(&self) -> StandardRules {
        self.standard
    }

    /// Whether the game has the standard rule with that `flag`.
    #[inline]
    pub fn has(&self, flag: StandardRules) -> bool {
        self.standard.contains(flag)
    }

    /// Every input that was given.
    #[inline]
    pub fn dealt(&self) -> &[(Id, Input)] {
        &self.dealt
    }

    /// Lets the step win without a push.
    pub fn count_as_push(&mut self) {
        self.awaits_push = false;
    }

    /// Takes note that the host has changed the board in the step.
    pub fn note_edit(&mut self) {
        self.walk.note_effect(None);
    }

    /// Takes note of the resolved plan.
    #[inline]
    pub fn note(&mut self, board: &impl Board, plan: &Plan) {
        self.awaits_push = self.awaits_push && !plan.uses(Mechanic::Push);
        if board.catalog().has_own_rules {
            if self.walk.is_walk {
                self.walk.note_moves(board, plan);
            }
            self.moves.clear();
            self.used.clear();
            for entry in plan.live_entries() {
                let intents = plan.intents[entry.intents.clone()].iter();
                self.moves
                    .extend(intents.filter(|intent| intent.is_reported()));
                self.used.resize(self.moves.len(), entry.mechanics);
            }
        }
    }

    /// Takes note of the commit of `plan`. A move of a thing that has gone must not pass for one of
    /// a new thing with the same id.
    pub(crate) fn note_commit(&mut self, plan: &Plan) {
        const STALE_ID_BIT: u32 = 1 << 30;
        for &author in &plan.last_change_authors {
            self.walk.note_effect(author);
        }
        for intent in &mut self.moves {
            if plan.last_spawned.get(intent.id).is_some() {
                intent.id.0 |= STALE_ID_BIT;
            }
        }
    }

    /// Whether the step ends here, with `plan` proposed for the next round. After a round that
    /// changed nothing, only a new proposal gets one more.
    #[inline]
    pub fn is_last(&self, plan: &Plan) -> bool {
        let tried = &self.tried[..self.tried_count];
        plan.is_empty()
            || !plan.last_changed_board && tried.iter().any(|earlier| earlier.has_actions_of(plan))
    }

    /// Goes on to the round of `plan`.
    pub fn advance(&mut self, plan: &Plan) {
        if plan.last_changed_board {
            self.tried_count = 0;
        }
        if self.tried_count == self.tried.len() {
            self.tried.push(Plan::default());
        }
        self.tried[self.tried_count].copy_actions_of(plan);
        self.tried_count += 1;
        self.number += 1;
        self.dealt.clear();
    }
}
