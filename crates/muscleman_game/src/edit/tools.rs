//! The tools, and what pressing and dragging does with each. It is the same for the mouse and the keyboard.

use muscleman_core::{Item, Kind, Pos, Size, Tags};
use muscleman_level::{Axis, Draft, Revisions};

use crate::action::{Tool, ToolInput};

/// A rectangle of cells, as its top left cell and its size.
pub type Area = (Pos, Size);

#[derive(Clone, Debug, PartialEq)]
pub enum Brush {
    /// Clears a cell.
    Floor,
    /// Moves the only player.
    Player(Item),
    Item(Item),
}

/// The current tool and brush, the cursor, and what is under way with them.
pub struct Tools {
    pub tool: Tool,
    pub brush: Brush,
    pub brushes: Vec<Brush>,
    pub cursor: Pos,
    pub selection: Option<Area>,
    /// The plate or the door that is being linked, or the patrol whose route is being drawn.
    pub anchor: Option<Pos>,
    /// The stops of that route so far.
    stops: Vec<Pos>,
    stroke: Option<Stroke>,
}

/// A drag, from a press to its release.
struct Stroke {
    tool: Tool,
    /// The cells that the cursor has passed through, of which there is at least one.
    cells: Vec<Pos>,
    /// The selection that the stroke is moving.
    carried: Option<Area>,
}

/// Why an input did nothing, or what it did that can't be seen.
type Feedback = Option<&'static str>;

impl Tools {
    pub fn new(draft: &Draft) -> Self {
        let (wall, items) = (Brush::Item(Kind::Wall.into()), draft.brushes());
        let is_player = |item: &&Item| draft.thing(item).tags.contains(Tags::PLAYER);
        let mut brushes = vec![Brush::Floor, wall.clone()];
        brushes.extend(items.iter().find(is_player).cloned().map(Brush::Player));
        let mut others: Vec<_> = items
            .iter()
            .filter(|item| item.kind() != Kind::Wall)
            .collect();
        // The game's own kinds come first, and then those that most levels have.
        others.sort_by_key(|item| match item.kind() {
            _ if is_player(item) => 3,
            kind if !kind.is_built_in() => 0,
            Kind::Box | Kind::Goal | Kind::Exit => 1,
            _ => 2,
        });
        brushes.extend(others.into_iter().cloned().map(Brush::Item));
        Self {
            tool: Tool::Paint,
            brush: wall,
            brushes,
            cursor: Pos::new(1, 1),
            selection: None,
            anchor: None,
            stops: Vec::new(),
            stroke: None,
        }
    }

    /// Ends the stroke, link or route that is under way, so that the next input doesn't revise
    /// another edit. Says whether there was one.
    pub fn end_stroke(&mut self) -> bool {
        self.stops.clear();
        self.stroke.take().is_some() | self.anchor.take().is_some()
    }

    /// Keeps the cursor and the selection on a board of that size.
    pub fn fit(&mut self, size: Size) {
        self.cursor = clamp_to(size, self.cursor);
        self.selection
            .take_if(|&mut (corner, area)| !size.contains(corner + last_cell(area)));
    }

    pub fn apply(&mut self, input: ToolInput, revisions: &mut Revisions) -> Feedback {
        if !matches!(
            input,
            ToolInput::Press(None) | ToolInput::Release | ToolInput::Point(_) | ToolInput::Step(_)
        ) {
            self.end_stroke();
        }
        let (size, at) = (revisions.draft().size(), self.cursor);
        let area = self.selection.unwrap_or((Pos::default(), size));
        match input {
            ToolInput::Press(tool) => return self.press(tool.unwrap_or(self.tool), revisions),
            ToolInput::Release => return self.release(revisions),
            ToolInput::Step(dir) => return self.apply(ToolInput::Point(at + dir), revisions),
            ToolInput::Point(cell) => {
                self.cursor = clamp_to(size, cell);
                if let Some(stroke) = self.stroke.as_mut().filter(|_| self.cursor != at) {
                    stroke.cells.extend(line(at, self.cursor));
                    self.drag(revisions);
                }
            }
            ToolInput::Tool(tool) => (self.tool, self.selection) = (tool, None),
            ToolInput::Brush(place) => self.take_brush(self.brushes.get(place)?.clone()),
            ToolInput::NextBrush(by) => {
                let place = self
                    .brushes
                    .iter()
                    .position(|brush| *brush == self.brush)
                    .unwrap_or(0);
                let next = (place as isize + by).rem_euclid(self.brushes.len() as isize);
                self.take_brush(self.brushes[next as usize].clone());
            }
            ToolInput::Clear => {
                let (corner, area) = self.selection.unwrap_or((at, Size::ONE));
                revisions
                    .edit(|draft| draft.set(area.cells(corner).map(|cell| (cell, Vec::new()))));
            }
            ToolInput::Adjust(setting, forward) => {
                revisions.edit(|draft| draft.adjust(at, setting, forward))
            }
            ToolInput::Flip(axis) => revisions.edit(|draft| draft.flip(area, axis)),
            ToolInput::Turn => {
                if !revisions.edit(|draft| draft.turn(area)) {
                    return Some("There is no room to turn that.");
                }
                self.selection = self
                    .selection
                    .map(|(corner, size)| (corner, Size::new(size.height, size.width)));
            }
            ToolInput::Resize(dir) => {
                let side = |side: u16, by: i32| side.saturating_add_signed(by as i16).max(1);
                let new = Size::new(
                    side(size.width, dir.offset().x),
                    side(size.height, dir.offset().y),
                );
                revisions.edit(|draft| draft.resize(new));
            }
            ToolInput::Splice(axis, count) => {
                revisions.edit(|draft| {
                    draft.splice(axis, if axis == Axis::X { at.x } else { at.y }, count)
                });
            }
        }
        None
    }

    fn take_brush(&mut self, brush: Brush) {
        (self.brush, self.selection) = (brush, None);
        if self.tool != Tool::Fill {
            self.tool = Tool::Paint;
        }
    }

    fn press(&mut self, tool: Tool, revisions: &mut Revisions) -> Feedback {
        let (at, draft) = (self.cursor, revisions.draft());
        let has = |tags| draft.things(tags).any(|thing| thing.pos == at);
        match (tool, self.anchor) {
            (Tool::Pick, _) => {
                let item = draft
                    .topmost(at)
                    .map(|(cell, place)| draft.cell(cell)[place].clone());
                self.take_brush(match item {
                    Some(item) if has(Tags::PLAYER) => Brush::Player(item),
                    item => item.map_or(Brush::Floor, Brush::Item),
                });
                return None;
            }
            (Tool::Link, Some(_)) => return self.link(revisions),
            (Tool::Link, None) if has(Tags::PLATE | Tags::DOOR) => self.anchor = Some(at),
            (Tool::Link, None) => return Some("There is no plate or door there."),
            (Tool::Route, _) if self.anchor != Some(at) && has(Tags::PATROL) => {
                (self.anchor, self.stops) = (Some(at), Vec::new());
                return None;
            }
            (Tool::Route, Some(patrol)) => {
                self.stops.push(at);
                let send = |draft: &mut Draft| draft.set_route(patrol, &self.stops);
                revisions.edit(send);
                return None;
            }
            (Tool::Route, None) => return Some("There is no patrol there."),
            _ => {}
        }
        let is_inside = |&(corner, size): &Area| tool == Tool::Select && size.contains(at - corner);
        self.stroke = Some(Stroke {
            tool,
            cells: vec![at],
            carried: self.selection.filter(is_inside),
        });
        revisions.edit(|_| ());
        self.drag(revisions);
        None
    }

    fn link(&mut self, revisions: &mut Revisions) -> Feedback {
        let from = self.anchor.take().filter(|&anchor| anchor != self.cursor)?;
        Some(
            match revisions.edit(|draft| draft.link(from, self.cursor)) {
                true => "They are linked.",
                false => "There is no plate or door there.",
            },
        )
    }

    /// Applies the stroke so far. The whole stroke is one edit, which is made anew as it grows.
    fn drag(&mut self, revisions: &mut Revisions) {
        let Some(Stroke {
            tool,
            cells,
            carried,
        }) = &self.stroke
        else {
            return;
        };
        let (start, at) = (cells[0], self.cursor);
        let corner = Pos::new(start.x.min(at.x), start.y.min(at.y));
        let size = Size::new(
            start.x.abs_diff(at.x) as u16 + 1,
            start.y.abs_diff(at.y) as u16 + 1,
        );
        match (tool, *carried) {
            (Tool::Paint, _) => revisions.revise(|draft| self.brush.paint(draft, cells)),
            (Tool::Fill, _) => revisions
                .revise(|draft| self.brush.paint(draft, &Vec::from_iter(size.cells(corner)))),
            (Tool::Erase, _) => revisions.revise(|draft| draft.erase(cells.iter().copied())),
            (Tool::Lock, _) => revisions.revise(|draft| {
                draft.lock(cells.iter().copied(), !draft.locked().contains(&start))
            }),
            (Tool::Select, None) => self.selection = Some((corner, size)),
            (Tool::Select, Some((from, size))) => {
                let board = revisions.draft().size();
                let room = Size::new(board.width + 1 - size.width, board.height + 1 - size.height);
                let to = clamp_to(room, from + (at - start));
                revisions.revise(|draft| draft.shift((from, size), to - from));
                self.selection = Some((to, size));
            }
            _ => {}
        }
    }

    fn release(&mut self, revisions: &mut Revisions) -> Feedback {
        let stroke = self.stroke.take()?;
        let is_drag = stroke.cells[0] != self.cursor;
        match (stroke.tool, &self.brush) {
            (Tool::Link, _) if is_drag => return self.link(revisions),
            // A new patrol has no route yet, so the route tool takes over.
            (Tool::Paint, Brush::Item(Item::Patrol(route)))
                if !is_drag && route.moves() == [None] =>
            {
                (self.tool, self.anchor) = (Tool::Route, Some(self.cursor));
            }
            _ => {}
        }
        None
    }
}

impl Brush {
    pub fn item(&self) -> Option<&Item> {
        match self {
            Self::Floor => None,
            Self::Player(item) | Self::Item(item) => Some(item),
        }
    }

    fn paint(&self, draft: &mut Draft, cells: &[Pos]) {
        match self {
            Self::Floor => draft.set(cells.iter().map(|&cell| (cell, Vec::new()))),
            Self::Player(item) => {
                if let [only] = &Vec::from_iter(draft.things(Tags::PLAYER))[..] {
                    let mut rest = draft.cell(only.pos).to_vec();
                    rest.retain(|other| !draft.thing(other).tags.contains(Tags::PLAYER));
                    draft.set([(only.pos, rest)]);
                }
                draft.paint(cells.last().copied(), item);
            }
            Self::Item(item @ Item::BigCrate(_)) => draft.paint(cells.last().copied(), item),
            // An item that was picked from the board keeps its channel.
            Self::Item(item) if !draft.brushes().contains(item) => {
                draft.paint(cells.iter().copied(), item)
            }
            Self::Item(item) => {
                draft.paint(cells.iter().copied(), &draft.wired_for(cells[0], item))
            }
        }
    }
}

/// The bottom right cell of an area of that `size`, relative to its top left.
pub fn last_cell(size: Size) -> Pos {
    Pos::new(i32::from(size.width) - 1, i32::from(size.height) - 1)
}

fn clamp_to(size: Size, cell: Pos) -> Pos {
    Pos::new(
        cell.x.clamp(0, last_cell(size).x),
        cell.y.clamp(0, last_cell(size).y),
    )
}

/// The cells of a line from just after `from` to `to`, which fill in what a fast mouse skips.
fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let way = to - from;
    let steps = way.x.abs().max(way.y.abs());
    let part = move |whole: i32, step: i32| (2 * whole * step + steps).div_euclid(2 * steps);
    (1..=steps).map(move |step| from + Pos::new(part(way.x, step), part(way.y, step)))
}
