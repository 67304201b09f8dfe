//! A memo of what steps did, keyed by what they read. Rules keep no state, so a step that would
//! read the same again does the same again.

use muscleman_core::{Dir, Pos};
use muscleman_rules::Board;
use rustc_hash::FxHashMap;

use crate::space::{
    idea_tracker::Stage,
    packed::{
        board::{PackedBoard, reads::Read},
        layout::{Cell, Layout, Slot, WALL},
    },
    packed_space::WALKER,
};

/// The walker's cell, and the facing too where states keep that.
pub(super) type Pose = u32;

/// What a step does before it is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The step only takes the walker to this pose, which may be the old one.
    Walk(Pose),
    /// The step does anything else, so it has to be played.
    Other,
}

/// A part of the scene that a step can read: a cell by its number, or one of the two after the last.
type Part = u32;
/// An interned content of a part: equal codes mean equal contents. 0 is a cell with no piece and no
/// changed switch.
type Code = u32;

/// Beyond these limits, steps are played and not remembered.
const MAX_BRANCHES: usize = 1 << 18;
const MAX_SIBLINGS: usize = 48;
const NO_BRANCH: u32 = 0;

/// A node of a decision tree.
#[derive(Clone, Copy, Debug)]
struct Branch {
    /// The branch is taken if the part that its parent asks about has this code.
    code: Code,
    next_sibling: u32,
    then: Then,
}

#[derive(Clone, Copy, Debug)]
enum Then {
    Ask { part: Part, first_child: u32 },
    Known(Effect),
}

/// What goes into a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Content {
    Piece {
        class: u16,
        values: u64,
        facing: Option<Dir>,
        /// The cell's offset from the piece's top left cell.
        offset: Pos,
        /// The piece's slot, or 0 unless rules can tell which piece is the older.
        slot: usize,
    },
    Switch {
        place_in_cell: usize,
        tags: u32,
        values: u64,
    },
    Number(u64),
}

/// A decision tree for each pose and input, over the parts of the scene: all that is on the board but the walker's pose.
#[derive(Debug)]
pub(super) struct StepMemo {
    /// The root of each tree, by pose and then by input. A root is the first child for the part
    /// that holds the variables.
    roots: Vec<u32>,
    branches: Vec<Branch>,
    /// The code of each part in the current scene.
    codes: Vec<Code>,
    coded_cells: Vec<Cell>,
    /// The code of a content on top of another code.
    known_codes: FxHashMap<(Code, Content), Code>,
    /// A buffer for the parts that a step has read.
    parts: Vec<Part>,
}

impl StepMemo {
    pub fn new(layout: &Layout, trees: usize) -> Self {
        let unused = Branch {
            code: 0,
            next_sibling: NO_BRANCH,
            then: Then::Known(Effect::Other),
        };
        Self {
            roots: vec![NO_BRANCH; trees],
            branches: vec![unused],
            codes: vec![0; layout.cell_count() + 2],
            coded_cells: Vec::new(),
            known_codes: FxHashMap::default(),
            parts: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let codes = self.known_codes.capacity() * size_of::<(Code, Content, Code)>();
        size_of_val(&self.roots[..]) + self.branches.capacity() * size_of::<Branch>() + codes
    }

    pub fn has_room(&self) -> bool {
        self.branches.len() < MAX_BRANCHES
    }

    /// The part for the variables of the level and of the walker, which every tree asks for first.
    fn variables(&self) -> Part {
        self.codes.len() as Part - 1
    }

    fn goals(&self) -> Part {
        self.codes.len() as Part - 2
    }

    /// Makes the scene on `board`, with an idea at that `stage`, the current one.
    pub fn look_at(&mut self, board: &PackedBoard, stage: Stage) {
        let layout = &*board.layout;
        for cell in self.coded_cells.drain(..) {
            self.codes[cell as usize] = 0;
        }
        for (slot, piece) in board
            .pieces()
            .iter()
            .enumerate()
            .filter(|(_, piece)| piece.is_present())
        {
            for pos in piece.size.cells(piece.pos) {
                let content = Content::Piece {
                    class: piece.class,
                    values: piece.values,
                    facing: piece.facing,
                    offset: pos - piece.pos,
                    slot: if layout.keeps_order { slot } else { 0 },
                };
                self.add_to_cell(layout.cell(pos), content);
            }
        }
        for id in layout.switch_ids() {
            let (
                Slot {
                    tags, values, cell, ..
                },
                start,
            ) = (board.slots[id], &layout.start[id]);
            if (tags, values) != (start.tags, start.values) {
                let in_cell = layout.switches_at[cell as usize].iter();
                let content = Content::Switch {
                    place_in_cell: in_cell.take_while(|other| other.index() != id).count(),
                    tags: tags.bits(),
                    values,
                };
                self.add_to_cell(cell, content);
            }
        }
        let goals = board.goals();
        self.set_numbers(
            self.goals(),
            [u64::from(goals.total) << 33
                | u64::from(goals.met) << 1
                | u64::from(board.has_exit())],
        );
        let of_level = board.level.iter().map(|&code| code.cast_unsigned().into());
        let of_walker = board.slots[WALKER.index()].values;
        self.set_numbers(self.variables(), of_level.chain([of_walker, stage.into()]));
    }

    fn add_to_cell(&mut self, cell: Cell, content: Content) {
        self.coded_cells.push(cell);
        self.codes[cell as usize] = self.code_of(self.codes[cell as usize], content);
    }

    fn set_numbers(&mut self, part: Part, numbers: impl IntoIterator<Item = u64>) {
        let add = |code, number| self.code_of(code, Content::Number(number));
        self.codes[part as usize] = numbers.into_iter().fold(0, add);
    }

    fn code_of(&mut self, below: Code, content: Content) -> Code {
        let next = self.known_codes.len() as Code + 1;
        *self.known_codes.entry((below, content)).or_insert(next)
    }

    /// What the step of that `tree` does in the current scene, if it has been seen where all that it reads was the same.
    #[inline]
    pub fn recall(&self, tree: usize) -> Option<Effect> {
        let (mut part, mut child) = (self.variables(), self.roots[tree]);
        loop {
            match self.branches[self.find(child, part)?].then {
                Then::Known(effect) => return Some(effect),
                Then::Ask {
                    part: next,
                    first_child,
                } => (part, child) = (next, first_child),
            }
        }
    }

    /// The sibling, from `child` on, for what `part` holds now.
    #[inline(always)]
    fn find(&self, mut child: u32, part: Part) -> Option<usize> {
        let code = self.codes[part as usize];
        while child != NO_BRANCH {
            let branch = &self.branches[child as usize];
            if branch.code == code {
                return Some(child as usize);
            }
            child = branch.next_sibling;
        }
        None
    }

    /// Remembers that a step of that `tree`, which could not be recalled, had `effect` after these `reads`.
    pub fn learn(&mut self, layout: &Layout, tree: usize, reads: &[Read], mut effect: Effect) {
        let mut parts = std::mem::take(&mut self.parts);
        parts.clear();
        for &read in reads {
            let part = match read {
                Read::Cell(WALL) | Read::Player => continue,
                Read::Kind(kind) if layout.is_fixed_or_player(kind) => continue,
                Read::Cell(cell) => cell,
                Read::Goals => self.goals(),
                Read::Kind(_) | Read::Everything => {
                    effect = Effect::Other;
                    break;
                }
            };
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        self.insert(tree, &mut parts, effect);
        self.parts = parts;
    }

    /// Adds a leaf for `effect` to `tree`. The order of reads may differ between like scenes, so
    /// this follows the tree as far as it goes, and then asks for the remaining `parts`.
    fn insert(&mut self, tree: usize, parts: &mut Vec<Part>, effect: Effect) {
        let (mut part, mut first_child) = (self.variables(), self.roots[tree]);
        while let Some(found) = self.find(first_child, part) {
            let Then::Ask {
                part: next,
                first_child: child,
            } = self.branches[found].then
            else {
                return;
            };
            parts.retain(|&other| other != next);
            (part, first_child) = (next, child);
        }
        let some = |child: u32| (child != NO_BRANCH).then_some(child as usize);
        let siblings = std::iter::successors(some(first_child), |&branch| {
            some(self.branches[branch].next_sibling)
        });
        let new = self.branches.len() as u32;
        match siblings.enumerate().last() {
            Some((MAX_SIBLINGS.., _)) => return,
            Some((_, last)) => self.branches[last].next_sibling = new,
            None => self.roots[tree] = new,
        }
        for next in parts.iter().copied().map(Some).chain([None]) {
            let first_child = self.branches.len() as u32 + 1;
            self.branches.push(Branch {
                code: self.codes[part as usize],
                next_sibling: NO_BRANCH,
                then: next.map_or(Then::Known(effect), |part| Then::Ask { part, first_child }),
            });
            part = next.unwrap_or(part);
        }
    }
}
