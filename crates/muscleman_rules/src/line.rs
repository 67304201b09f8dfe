//! Lines of pieces, which both pushes and swings move.

use muscleman_core::{Cause, Dir, Id, Mechanic, Obstacle, Pos, Reason, Ruleset, Size};

use crate::{
    board::Board,
    plan::{Intent, Proposal, Status},
    queries::{is_loose, layer_of, other_parts, terrain_obstacle},
};

/// How many pieces one push can move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strength {
    OnePiece,
    AnyLine,
}

impl Strength {
    /// A player's strength, which is all that `rules: Classic` limits.
    #[inline]
    pub fn of_player(board: &impl Board) -> Self {
        match board.ruleset() {
            Ruleset::Classic => Self::OnePiece,
            _ => Self::AnyLine,
        }
    }
}

impl<B: Board> Proposal<'_, B> {
    /// Pushes the line of loose pieces that starts at `cell`, if there is one, by one cell. It
    /// may be of any length, under Classic rules too.
    pub fn push(&mut self, cell: Pos, dir: Dir) -> &mut Self {
        if let Err(obstacle) = self.push_line(cell, dir, Strength::AnyLine) {
            self.entry().status = Status::Stopped(obstacle);
        }
        self
    }

    /// Moves `id` and its body one cell, and pushes all the loose pieces that they run into, with
    /// their bodies. Floor pushes what is in its own layer.
    pub fn shove(&mut self, id: Id, dir: Dir) -> &mut Self {
        let Some(from) = self.board.position(id) else {
            return self.shift(id, dir);
        };
        self.show_as_move(id, from, from + dir);
        if let Err(obstacle) = self.shove_body(id, dir, Cause::Custom, Strength::AnyLine) {
            self.entry().status = Status::Stopped(obstacle);
        }
        self
    }

    /// Like [`shove`](Self::shove), with `cause` for the body's own moves. Fails with what is in
    /// the way.
    pub(crate) fn shove_body(
        &mut self,
        id: Id,
        dir: Dir,
        cause: Cause,
        strength: Strength,
    ) -> Result<(), Obstacle> {
        let (start, body) = (self.plan.intents.len(), self.board.body(id));
        self.shove_all([(id, dir)], Cause::Push, strength)?;
        let line = &mut self.plan.intents[start..];
        for intent in line.iter_mut().filter(|intent| body.contains(&intent.id)) {
            intent.cause = cause;
        }
        if line.len() > body.len() {
            self.uses(Mechanic::Push);
        }
        Ok(())
    }

    /// Adds the line of loose pieces that starts at `cell`, or says what stops it.
    #[inline(always)]
    pub(crate) fn push_line(
        &mut self,
        cell: Pos,
        dir: Dir,
        strength: Strength,
    ) -> Result<(), Obstacle> {
        let Some(first) = self
            .board
            .occupant(cell)
            .filter(|&id| is_loose(self.board, id))
        else {
            return Ok(());
        };
        self.shove_all([(first, dir)], Cause::Push, strength)?;
        self.uses(Mechanic::Push);
        Ok(())
    }

    /// Adds a move for each of `pieces`, nearest first, and for all the loose pieces that they
    /// run into. The moves end up farthest first.
    ///
    /// A line ends at an actor or a held piece. Whether that leaves in time is for the resolver.
    pub(crate) fn shove_all(
        &mut self,
        pieces: impl IntoIterator<Item = (Id, Dir)>,
        cause: Cause,
        strength: Strength,
    ) -> Result<(), Obstacle> {
        let board = self.board;
        let start = self.plan.intents.len();
        self.plan.in_line.clear();
        for (piece, dir) in pieces {
            self.join_line(piece, dir, cause);
        }

        let mut next = start;
        let mut fans_out = false;
        while let Some(&intent) = self.plan.intents.get(next) {
            next += 1;
            let Some(dir) = intent.from.dir_to(intent.to) else {
                continue;
            };
            let size = board.size(intent.id);
            fans_out |= size != Size::ONE;
            for cell in leading_edge(intent.to, size, dir) {
                if board.terrain(cell).is_hard() {
                    return Err(terrain_obstacle(board, cell));
                }
                if self.plan.amended && !board.tags(intent.id).is_occupant() {
                    self.push_layer(intent.id, cell, dir, cause);
                } else if let Some(piece) = board.occupant(cell).filter(|&id| is_loose(board, id)) {
                    if strength == Strength::OnePiece && self.plan.in_line.get(piece).is_none() {
                        return Err(Obstacle::new(Reason::Occupied, cell, Some(piece)));
                    }
                    self.join_line(piece, dir, cause);
                }
            }
        }

        let line = &mut self.plan.intents[start..];
        if fans_out {
            sort_front_first(line);
        } else {
            line.reverse();
        }
        Ok(())
    }

    /// Adds what is in the layer of the floor `pusher` in `cell`.
    #[inline(never)]
    fn push_layer(&mut self, pusher: Id, cell: Pos, dir: Dir, cause: Cause) {
        let (board, layer) = (self.board, layer_of(self.board, pusher));
        let ahead = board
            .things(cell)
            .filter(|&id| layer.is_some() && layer_of(board, id) == layer);
        for id in ahead.filter(|&id| board.tags(id).can_move()) {
            self.join_line(id, dir, cause);
        }
    }

    #[inline]
    fn join_line(&mut self, piece: Id, dir: Dir, cause: Cause) {
        if self.plan.in_line.get(piece).is_none() {
            self.add_to_line(piece, dir, cause);
            if let Some(parts) = other_parts(self.board, piece) {
                parts
                    .iter()
                    .for_each(|&part| self.add_to_line(part, dir, cause));
            }
        }
    }

    #[inline]
    fn add_to_line(&mut self, piece: Id, dir: Dir, cause: Cause) {
        if let Some(from) = self.board.position(piece) {
            self.plan.in_line.set(piece, ());
            self.add_move(piece, from, from + dir, cause);
        }
    }
}

/// The cells that a piece newly covers when a step in `dir` brings its anchor to `anchor`.
#[inline]
fn leading_edge(anchor: Pos, size: Size, dir: Dir) -> impl Iterator<Item = Pos> {
    let (right, bottom) = (i32::from(size.width) - 1, i32::from(size.height) - 1);
    let (column, row) = (Size::new(1, size.height), Size::new(size.width, 1));
    match dir {
        Dir::Up => row.cells(anchor),
        Dir::Down => row.cells(anchor + Pos::new(0, bottom)),
        Dir::Left => column.cells(anchor),
        Dir::Right => column.cells(anchor + Pos::new(right, 0)),
    }
}

/// Whether a step into `cell` meets a piece that it could push.
#[inline]
pub(crate) fn is_push(board: &impl Board, cell: Pos) -> bool {
    board.occupant(cell).is_some_and(|id| is_loose(board, id))
}

/// Orders the moves of a line that fans out by how far along their way they start, farthest first.
fn sort_front_first(line: &mut [Intent]) {
    line.sort_unstable_by_key(|intent| {
        let step = intent.to - intent.from;
        let along = i64::from(step.x) * i64::from(intent.from.x)
            + i64::from(step.y) * i64::from(intent.from.y);
        (-along, intent.from)
    });
}
