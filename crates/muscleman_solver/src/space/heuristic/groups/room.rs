//! The floor of a Sokoban level, numbered for small tables.

use crate::space::{
    heuristic::relaxed::Relaxed,
    packed::{board::PackedBoard, layout::Cell},
};

/// The most boxes in a group.
pub(super) const LARGEST: usize = 6;

/// A cell that the player might reach. Those where a box is not dead are numbered first, and the
/// number after the last stands for all other cells.
pub(super) type Spot = u8;

#[derive(Debug)]
pub(super) struct Room {
    /// By cell.
    spots: Vec<Spot>,
    /// By spot: its neighbours, by `Dir as usize`.
    pub beside: Vec<[Spot; 4]>,
    pub goals: Vec<Spot>,
    pub live_spots: usize,
    /// By `n` and then by `k`.
    choices: Vec<[usize; LARGEST + 1]>,
}

impl Room {
    pub fn new(board: &PackedBoard, relaxed: &Relaxed, is_dead: &[bool]) -> Option<Self> {
        let layout = &*board.layout;
        let (mut cells, mut done) = (vec![board.slots[1].cell], 0);
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for next in layout.beside[cell as usize] {
                if relaxed.takes_piece(next) && !cells.contains(&next) {
                    cells.push(next);
                }
            }
            if cells.len() > Spot::MAX.into() || !relaxed.has_footing(cell) {
                return None;
            }
        }
        cells.sort_unstable_by_key(|&cell| (is_dead[cell as usize], cell));
        let outside = cells.len() as Spot;
        let mut spots = vec![outside; layout.cell_count()];
        (cells.iter().zip(0..outside)).for_each(|(&cell, spot)| spots[cell as usize] = spot);

        let spot = |cell: Cell| spots[cell as usize];
        let of_none = std::array::from_fn(|k| usize::from(k == 0));
        let pascal = |row: &[usize; LARGEST + 1]| {
            Some(std::array::from_fn(|k| match k {
                0 => 1,
                _ => row[k].saturating_add(row[k - 1]),
            }))
        };
        Some(Self {
            beside: (cells.iter().map(|&it| layout.beside[it as usize].map(spot))).collect(),
            goals: (layout
                .goals
                .iter()
                .map(|&it| spot(it))
                .filter(|&it| it != outside))
            .collect(),
            live_spots: cells.partition_point(|&cell| !is_dead[cell as usize]),
            choices: (std::iter::successors(Some(of_none), pascal).take(cells.len() + 1)).collect(),
            spots,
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
