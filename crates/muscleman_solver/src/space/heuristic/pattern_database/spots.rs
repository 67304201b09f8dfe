//! The cells of a Sokoban room, renumbered for small tables.

use crate::space::{
    packed::layout::Cell,
    sokoban_room::{self, Room},
};

/// The most boxes in a group.
pub(super) const MAX_GROUP_SIZE: usize = 6;

/// A cell that the player might reach. Those where a box is not dead are numbered first, and the
/// number after the last stands for all other cells.
pub(super) type Spot = u8;

#[derive(Debug)]
pub(super) struct Spots {
    /// The spot of each cell of the layout.
    spots: Vec<Spot>,
    /// By spot: its neighbours, by `Dir as usize`.
    pub beside: Vec<[Spot; 4]>,
    pub goals: Vec<Spot>,
    pub live_spots: usize,
    /// Binomial coefficients, by `n` and then by `k`.
    choices: Vec<[usize; MAX_GROUP_SIZE + 1]>,
}

impl Spots {
    /// Numbers the room's cells, or gives `None` if it has too many.
    pub fn new(room: &Room) -> Option<Self> {
        let outside = Spot::try_from(room.len() - 1).ok()?;
        let is_dead = |cell: sokoban_room::Cell| room.is_dead[usize::from(cell)];
        let mut cells = Vec::from_iter(1..room.len() as sokoban_room::Cell);
        cells.sort_unstable_by_key(|&cell| (is_dead(cell), room.layout_cells[usize::from(cell)]));
        let mut spots = vec![outside; room.len()];
        (cells.iter().zip(0..outside)).for_each(|(&cell, spot)| spots[usize::from(cell)] = spot);

        let spot = |cell: sokoban_room::Cell| spots[usize::from(cell)];
        let of_none = std::array::from_fn(|k| usize::from(k == 0));
        let pascal = |row: &[usize; MAX_GROUP_SIZE + 1]| {
            Some(std::array::from_fn(|k| match k {
                0 => 1,
                _ => row[k].saturating_add(row[k - 1]),
            }))
        };
        Some(Self {
            beside: (cells
                .iter()
                .map(|&cell| room.beside[usize::from(cell)].map(spot)))
            .collect(),
            goals: room.goals.iter().copied().map(spot).collect(),
            live_spots: cells.partition_point(|&cell| !is_dead(cell)),
            choices: (std::iter::successors(Some(of_none), pascal).take(cells.len() + 1)).collect(),
            spots: room.numbers.iter().copied().map(spot).collect(),
        })
    }

    /// The spot that stands for walls and all beyond them.
    #[inline]
    pub fn outside(&self) -> Spot {
        self.beside.len() as Spot
    }

    #[inline]
    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        Some(self.spots[cell as usize]).filter(|&spot| spot != self.outside())
    }

    /// The ways to choose `k` of `n` spots.
    #[inline]
    pub fn choose(&self, n: impl Into<usize>, k: usize) -> usize {
        self.choices[n.into()][k]
    }
}
