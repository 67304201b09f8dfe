//! Moving, mirroring and turning part of a board or all of it, and changing its size.

use std::sync::Arc;

use muscleman_core::{
    Command, Dir, Input, Inputs, Item, Kind, MechanicUse, Need, Pos, Size, Tags, Turn, Value,
};

use super::Draft;

/// One of the board's two directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Left to right, along which columns are counted.
    X,
    /// Top to bottom, along which rows are counted.
    Y,
}

impl Axis {
    fn unit(self) -> Pos {
        Pos::new((self == Self::X).into(), (self == Self::Y).into())
    }

    fn of(self, cell: Pos) -> i32 {
        if self == Self::X { cell.x } else { cell.y }
    }
}

pub(super) fn allowed(size: Size) -> Size {
    Size::new(
        size.width.clamp(1, Size::MAX.width),
        size.height.clamp(1, Size::MAX.height),
    )
}

fn last_cell(size: Size) -> Pos {
    Pos::new(i32::from(size.width) - 1, i32::from(size.height) - 1)
}

fn span(one: Pos, other: Pos) -> (Pos, Size) {
    let side = |a: i32, b: i32| a.abs_diff(b) as u16 + 1;
    (
        Pos::new(one.x.min(other.x), one.y.min(other.y)),
        Size::new(side(one.x, other.x), side(one.y, other.y)),
    )
}

/// An area is its top left cell and its size. What is put down replaces what was there, and floor is
/// left behind. Facings, routes, locks and the places in `needs` go along, and so does the solution
/// if the area is the whole board.
impl Draft {
    /// Moves an area by so many cells, and says whether it fits there. If not, nothing changes.
    pub fn shift(&mut self, area: (Pos, Size), by: Pos) -> bool {
        self.transform(area, |at| at + by, self.size())
    }

    /// Reverses an area along an axis.
    pub fn flip(&mut self, area @ (corner, size): (Pos, Size), axis: Axis) {
        let sum = corner + corner + last_cell(size);
        let to = |at: Pos| match axis {
            Axis::X => Pos::new((sum - at).x, at.y),
            Axis::Y => Pos::new(at.x, (sum - at).y),
        };
        self.transform(area, to, self.size());
    }

    /// Turns an area clockwise, with its top left where it was, and says whether it fits. The whole board always does.
    pub fn turn(&mut self, area @ (corner, size): (Pos, Size)) -> bool {
        let turned = Size::new(size.height, size.width);
        let to = |at: Pos| corner + Pos::new((last_cell(size) - (at - corner)).y, (at - corner).x);
        self.transform(
            area,
            to,
            if size == self.size() {
                turned
            } else {
                self.size()
            },
        )
    }

    /// Adds `count` columns or rows before the one with that `index`, or takes out that many from it on if
    /// `count` is negative. A new cell is wall where it lies in one, so a room stays closed.
    pub fn splice(&mut self, axis: Axis, index: i32, count: i32) {
        let (old, length) = (self.clone(), axis.of(last_cell(self.size())) + 1);
        let index = index.clamp(0, length);
        let count = count.clamp(
            (index - length).max(1 - length),
            i32::from(Size::MAX.width) - length,
        );
        let by = |count: i32| Pos::new(axis.unit().x * count, axis.unit().y * count);
        let (_, size) = span(Pos::default(), last_cell(old.size()) + by(count));
        let wall = [Item::Plain(Kind::Wall)];
        let is_hard = |at| {
            !old.size().contains(at)
                || old.cell(at).iter().any(|item| {
                    old.thing(item).tags.is_hard() && !old.thing(item).tags.is_occupant()
                })
        };
        self.redraw(
            size,
            size.cells(Pos::default()).map(|at| {
                let next = at + by(index - axis.of(at));
                match axis.of(at) - index {
                    ..0 => old.cell(at),
                    past if past >= count => old.cell(at - by(count)),
                    _ if is_hard(next) && is_hard(next - axis.unit()) => &wall,
                    _ => &[],
                }
            }),
        );
        let is_cut = |at: &Pos| (index..index - count).contains(&axis.of(*at));
        let to = |at: Pos| {
            if axis.of(at) < index {
                at
            } else {
                at + by(count.max(index - axis.of(at)))
            }
        };
        self.locked = Arc::new(
            old.locked
                .iter()
                .filter(|cell| !is_cut(cell))
                .map(|&cell| to(cell))
                .collect(),
        );
        self.move_needs(to);
    }

    /// Gives the board that size, by adding or taking out columns and rows just inside its right and bottom edges.
    pub fn resize(&mut self, size: Size) {
        for axis in [Axis::X, Axis::Y] {
            let [now, wanted] = [self.size(), allowed(size)].map(|size| axis.of(last_cell(size)));
            self.splice(axis, now.min(wanted), wanted - now);
        }
    }

    /// Moves an area by `to`, which must preserve distances, onto a board of the size `board`. Says
    /// whether the area fits.
    fn transform(
        &mut self,
        (corner, size): (Pos, Size),
        to: impl Fn(Pos) -> Pos,
        board: Size,
    ) -> bool {
        let (old, ends) = (self.clone(), [corner, corner + last_cell(size)]);
        if size.area() == 0
            || !ends
                .iter()
                .all(|&end| old.size().contains(end) && board.contains(to(end)))
        {
            return false;
        }
        let is_inside = |at: Pos| size.contains(at - corner);
        let turned = |dir: Dir| to(corner).dir_to(to(corner + dir)).unwrap_or(dir);
        let mut cells: Vec<_> = board
            .cells(Pos::default())
            .map(|at| {
                if is_inside(at) {
                    Vec::new()
                } else {
                    old.cell(at).to_vec()
                }
            })
            .collect();
        let indices = size.cells(corner).filter_map(|at| board.index_of(to(at)));
        indices.for_each(|index| cells[index].clear());
        let mut crates = Vec::new();
        for (at, item) in old.level.items().filter(|&(at, _)| is_inside(at)) {
            match item {
                // A big crate is anchored at its top left, which may now be another of its cells.
                Item::BigCrate(size) => crates.push(span(to(at), to(at + last_cell(*size)))),
                _ => cells[board.index_of(to(at)).unwrap_or(0)].push(old.turned(at, item, turned)),
            }
        }
        for (at, size) in crates {
            let last = last_cell(board);
            let at = Pos::new(at.x.clamp(0, last.x), at.y.clamp(0, last.y));
            cells[board.index_of(at).unwrap_or(0)].push(Item::BigCrate(size));
        }
        self.redraw(board, cells.iter().map(Vec::as_slice));
        let to = |at| if is_inside(at) { to(at) } else { at };
        self.locked = Arc::new(old.locked.iter().map(|&cell| to(cell)).collect());
        self.move_needs(to);
        if size == old.size() {
            let mut ranks: Vec<_> = old
                .things(Tags::PLAYER)
                .map(|player| to(player.pos))
                .zip(0..)
                .collect();
            ranks.sort();
            self.turn_solution(turned, &Vec::from_iter(ranks.iter().map(|&(_, rank)| rank)));
        }
        true
    }

    fn turned(&self, at: Pos, item: &Item, turned: impl Fn(Dir) -> Dir) -> Item {
        let (old, mut thing) = (self.thing(item), self.thing(item));
        // The usual facing needs no legend, and matters only to a first grab.
        let has_piece = |dir| {
            self.cell(at + dir)
                .iter()
                .any(|item| self.thing(item).tags.contains(Tags::LIFTABLE))
        };
        let matters = [Dir::Down]
            .into_iter()
            .chain(Dir::ALL.into_iter().filter(|&dir| turned(dir) == Dir::Down))
            .any(has_piece);
        if matches!(item, Item::PlayerFacing(_))
            || thing.kind == Kind::Conveyor
            || thing.kind == Kind::Player && matters
        {
            thing.facing = thing.facing.map(&turned);
        }
        thing.route = thing.route.and_then(|route| {
            let inputs = route
                .moves()
                .iter()
                .map(|step| step.map_or(Input::Wait, |dir| Input::Move(turned(dir))));
            inputs.map(Input::letter).collect::<String>().parse().ok()
        });
        for value in thing.values.values_mut() {
            let word = |dir: Dir| Value::Word(format!("{dir:?}").into());
            if let Some(dir) = Dir::ALL.into_iter().find(|&dir| word(dir) == *value) {
                *value = word(turned(dir));
            }
        }
        // A variable may have only some of the directions among its words.
        let new = Some(&thing)
            .filter(|&thing| *thing != old)
            .map(|thing| self.item_of(thing));
        new.filter(|new| self.thing(new) == thing)
            .unwrap_or_else(|| item.clone())
    }

    /// Turns the stored solution with the board. `ranks` has the old rank of each player, in their new
    /// order.
    fn turn_solution(&mut self, turned: impl Fn(Dir) -> Dir, ranks: &[usize]) {
        let is_mirror = turned(Dir::Up).turned(Turn::Right) != turned(Dir::Right);
        let input =
            |inputs: &Inputs, rank: usize| match inputs.get(rank).copied().unwrap_or_default() {
                Input::Move(dir) => Input::Move(turned(dir)),
                Input::Swing(Turn::Left) if is_mirror => Input::Swing(Turn::Right),
                Input::Swing(Turn::Right) if is_mirror => Input::Swing(Turn::Left),
                other => other,
            };
        let moves = self
            .level
            .solution()
            .into_iter()
            .flat_map(|solution| solution.iter())
            .map(|command| match command {
                Command::Step(inputs) => {
                    let ranks = ranks.iter().copied().chain(ranks.len()..inputs.len());
                    Command::Step(ranks.map(|rank| input(&inputs, rank)).collect())
                }
                other => other,
            });
        self.level = self.level.clone().with_solution(moves.collect());
    }

    fn move_needs(&mut self, to: impl Fn(Pos) -> Pos) {
        let last = last_cell(self.size());
        let to = |at| Pos::new(to(at).x.clamp(0, last.x), to(at).y.clamp(0, last.y));
        let moved = |mechanic_use: &MechanicUse| {
            mechanic_use.within.map_or(mechanic_use.clone(), |(a, b)| {
                mechanic_use.clone().within(to(a), to(b))
            })
        };
        let needs = self.level.needs().iter().map(|need| match need {
            Need::Does(only) => Need::Does(moved(only)),
            Need::Before(first, second) => Need::Before(moved(first), moved(second)),
            other => other.clone(),
        });
        self.level = self.level.clone().with_needs(needs);
    }
}
