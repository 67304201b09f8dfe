//! Folding a lone player's walks under any rules, from what steps are seen to do.
//!
//! 1. Opening a state starts a breadth-first flood over the player's poses, with all else as it is: the *scene*.
//! 2. Each input is tried from each pose. A step that only moves the player, and neither wins nor loses, is a
//!    *walk*, and extends the flood. Any other is a way out of the state, with the walk before it.
//! 3. Most steps are not played, but recalled from the [`StepMemo`].
//! 4. Judging often reads the whole scene, so it is not remembered beyond one. If it has not asked where the
//!    player is, its verdict holds in each cell that it has not looked into. If it has, each pose is judged once.

use std::sync::PoisonError;

use muscleman_core::{Dir, Input, Moves};
use muscleman_rules::{Board, BoardMut};

use crate::{
    error::SolveError,
    space::{
        Next,
        packed::{
            board::{
                PackedBoard,
                reads::{Read, ReadLog},
            },
            layout::{Cell, Layout, Slot},
        },
        packed_space::{
            PackedSpace, WALKER,
            step_memo::{Effect, Pose, StepMemo},
        },
    },
};

/// On a larger board the tables would cost more than a short search does.
const MAX_CELLS: usize = 1 << 12;
/// The poses that show whether folding pays. No limit can interrupt that trial.
const TRIED_POSES: usize = 64;

/// How a flood came to a pose. A stamp is the number of the last flood in which something held.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    reached: u64,
    /// The stamp of the last flood in which the game was seen to go on with the player here.
    judged: u64,
    distance: u32,
    from: Pose,
    input: Input,
}

/// The next step that a flood tries.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    /// An index into the flood's queue.
    pose: usize,
    /// An index into the menu.
    input: usize,
}

/// What is known of the verdicts in the open scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Judging {
    Unknown,
    IgnoresPlayer,
    SeesPlayer,
}

#[derive(Debug)]
pub(super) struct SeenWalks {
    memo: StepMemo,
    log: ReadLog,
    /// The bits of a pose that hold the facing: 2 where states keep it, and else 0.
    facing_bits: u32,
    stamp: u64,
    /// Indexed by pose.
    visits: Vec<Visit>,
    /// By cell: the stamp of the last scene whose judging has looked into it.
    watched: Vec<u64>,
    judging: Judging,
    queue: Vec<Pose>,
    next: Cursor,
    /// The step that was last played.
    last: (Pose, Input),
}

impl SeenWalks {
    /// The tables for a menu of that many `inputs`. `None` unless only a step of one player can
    /// change the board.
    pub fn new(board: &PackedBoard, inputs: usize, keeps_facings: bool) -> Option<Self> {
        let layout = &*board.layout;
        let fits = layout.has_lone_player()
            && !layout.has_loose_actors
            && layout.patrols.is_empty()
            && layout.may_convey.is_empty()
            && layout.catalog.cell_inputs.is_none()
            && layout.cell_count() <= MAX_CELLS;
        let facing_bits = 2 * u32::from(keeps_facings);
        let poses = layout.cell_count() << facing_bits;
        fits.then(|| Self {
            memo: StepMemo::new(layout, poses * inputs),
            log: ReadLog::default(),
            facing_bits,
            stamp: 0,
            visits: vec![Visit::default(); poses],
            watched: vec![0; layout.cell_count()],
            judging: Judging::Unknown,
            queue: Vec::new(),
            next: Cursor::default(),
            last: Default::default(),
        })
    }

    pub fn bytes(&self) -> usize {
        self.memo.bytes() + size_of_val(&self.visits[..])
    }

    /// The pose of a walker who is on the board with empty hands.
    fn pose_of(&self, walker: &Slot) -> Option<Pose> {
        let facing = match self.facing_bits {
            0 => 0,
            _ => walker.facing? as Pose,
        };
        (walker.is_present() && walker.holding.is_none())
            .then_some(walker.cell << self.facing_bits | facing)
    }

    fn cell_of(&self, pose: Pose) -> Cell {
        pose >> self.facing_bits
    }

    /// Starts the flood of the state on `board`, and says whether the player is free to walk.
    pub fn begin(&mut self, board: &PackedBoard, stage: u32) -> bool {
        let Some(start) = self.pose_of(&board.slots[WALKER.index()]) else {
            return false;
        };
        self.memo.look_at(board, stage);
        self.stamp += 1;
        (self.judging, self.next) = (Judging::Unknown, Cursor::default());
        self.queue.clear();
        self.queue.push(start);
        let visit = &mut self.visits[start as usize];
        (visit.reached, visit.distance) = (self.stamp, 0);
        true
    }

    /// Continues the flood up to the next step that has to be played. Gives the index of the step's
    /// decision tree, and whether the memo knows its effect.
    #[inline]
    fn flood(&mut self, menu: &[Input]) -> Option<(usize, bool)> {
        while let Some(&from) = self.queue.get(self.next.pose) {
            while let Some(&input) = menu.get(self.next.input) {
                let tree = from as usize * menu.len() + self.next.input;
                self.next.input += 1;
                match self.memo.recall(tree) {
                    Some(Effect::Walk(to)) if self.goes_on_at(to) => self.reach(to, from, input),
                    recalled => {
                        self.last = (from, input);
                        return Some((tree, recalled.is_some()));
                    }
                }
            }
            self.next = Cursor {
                pose: self.next.pose + 1,
                input: 0,
            };
        }
        None
    }

    /// Whether a walk to `pose` is known neither to win nor to lose.
    #[inline]
    fn goes_on_at(&self, pose: Pose) -> bool {
        self.judging == Judging::IgnoresPlayer
            && self.watched[self.cell_of(pose) as usize] != self.stamp
            || self.visits[pose as usize].judged == self.stamp
    }

    #[inline]
    fn reach(&mut self, to: Pose, from: Pose, input: Input) {
        let distance = self.visits[from as usize].distance + 1;
        let visit = &mut self.visits[to as usize];
        if visit.reached != self.stamp {
            *visit = Visit {
                reached: self.stamp,
                distance,
                from,
                input,
                ..*visit
            };
            self.queue.push(to);
        }
    }

    /// Takes note of what the judging of a walk to `pose` has read, after which the game went on.
    fn note_judging(&mut self, layout: &Layout, pose: Pose) {
        let reads = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let players = Read::Kind(layout.start[WALKER.index()].kind);
        if reads
            .iter()
            .any(|&read| [Read::Player, Read::Everything, players].contains(&read))
        {
            self.judging = Judging::SeesPlayer;
        } else if !reads.contains(&Read::Cell(self.cell_of(pose))) {
            self.judging = Judging::IgnoresPlayer;
            for read in reads.iter() {
                if let Read::Cell(cell) = *read {
                    self.watched[cell as usize] = self.stamp;
                }
            }
        }
    }

    /// Adds the steps of the way that was last tried.
    pub fn to_moves(&self, moves: &mut Moves) {
        let (from, input) = self.last;
        self.add_walk_to(from, moves);
        moves.push(input);
    }

    /// Adds the walk to one of the poses that the flood has reached.
    pub fn add_numbered_walk(&self, number: u64, moves: &mut Moves) {
        self.add_walk_to(
            self.queue[(number % self.queue.len() as u64) as usize],
            moves,
        );
    }

    fn add_walk_to(&self, pose: Pose, moves: &mut Moves) {
        let visit = |pose: Pose| &self.visits[pose as usize];
        let back = std::iter::successors(Some(visit(pose)), |last| Some(visit(last.from)));
        let way = Vec::from_iter(back.take(visit(pose).distance as usize));
        way.iter().rev().for_each(|visit| moves.push(visit.input));
    }
}

impl PackedSpace {
    /// Goes on with the flood of `walks` until it has played a step. A walk gives [`Next::Skip`].
    pub(super) fn next_after_a_walk(&mut self, walks: &mut SeenWalks) -> Result<Next, SolveError> {
        let Some((tree, is_recalled)) = walks.flood(&self.all_inputs) else {
            return Ok(Next::Done);
        };
        self.roll_back();
        let steps = self.play_from_pose(walks, Some(tree).filter(|_| !is_recalled));
        self.arrive(steps)
    }

    /// Plays the flood's last step, and teaches it to the `unknown_tree` of the memo, if there is one. Gives the
    /// steps from the open state, unless it is a walk or is forbidden.
    fn play_from_pose(
        &mut self,
        walks: &mut SeenWalks,
        unknown_tree: Option<usize>,
    ) -> Result<Option<u32>, SolveError> {
        let ((from, input), board) = (walks.last, &mut self.board);
        board.place(WALKER, walks.cell_of(from));
        if walks.facing_bits > 0 {
            board.set_facing(WALKER, Dir::ALL[from as usize % Dir::ALL.len()]);
        }
        self.engine.look_at(board);
        let (engine, before) = (&mut self.engine, board.slots[WALKER.index()].values);
        let unknown_tree = unknown_tree.filter(|_| walks.memo.has_room());
        let used = match unknown_tree {
            Some(_) => board.recording(&walks.log, |board| engine.act(board, &[input]))?,
            None => engine.act(board, &[input])?,
        };
        let walker = &board.slots[WALKER.index()];
        let is_walk = used.is_empty()
            && engine.is_at_open_stage()
            && walker.values == before
            && board.has_changed_only(WALKER);
        let walk = walks.pose_of(walker).filter(|_| is_walk);
        if let Some(tree) = unknown_tree {
            let reads = walks.log.lock().unwrap_or_else(PoisonError::into_inner);
            (walks.memo).learn(
                &board.layout,
                tree,
                &reads,
                walk.map_or(Effect::Other, Effect::Walk),
            );
        }

        let is_recorded = walk.is_some() && walks.judging == Judging::Unknown;
        match is_recorded {
            true => board.recording(&walks.log, |board| engine.judge(board))?,
            false => engine.judge(board)?,
        }
        let Some(to) = walk.filter(|_| !board.is_won() && !board.is_lost()) else {
            let steps = walks.visits[from as usize].distance + 1;
            return Ok((!used.intersects(self.forbidden)).then_some(steps));
        };
        if is_recorded {
            walks.note_judging(&board.layout, to);
        }
        walks.visits[to as usize].judged = walks.stamp;
        walks.reach(to, from, input);
        Ok(None)
    }

    /// Whether folding `walks` pays, judged at the start. It doesn't where steps can't be recalled,
    /// or where an input does something from most poses: each state would try that from all of
    /// them.
    pub(super) fn does_folding_pay(&mut self, walks: &mut SeenWalks) -> bool {
        let (mut played, mut ways_out) = (0, vec![0; self.all_inputs.len()]);
        for is_second_flood in [false, true] {
            self.roll_back();
            if !walks.begin(&self.board, 0) {
                return false;
            }
            while walks.next.pose < TRIED_POSES {
                match self.next_after_a_walk(walks) {
                    Ok(Next::Done) => break,
                    Ok(Next::State { .. }) if is_second_flood => {
                        ways_out[walks.next.input - 1] += 1
                    }
                    // The search itself will meet this error or endless step, and report it.
                    Err(_) | Ok(Next::Endless) => return false,
                    Ok(_) => played += usize::from(is_second_flood),
                }
            }
        }
        let poses = walks.queue.len().min(TRIED_POSES);
        played <= 2 * poses + self.all_inputs.len()
            && ways_out.iter().all(|&ways| ways <= poses / 2 + 2)
    }
}
