//! Seeded random levels and inputs. The generator is fixed here, so that a seed means the same
//! game in every release of every dependency.

use muscleman_core::{Command, Dir, Input, Inputs, Item, Kind, Name, Pos, Ruleset, Size, Turn};
use muscleman_level::Level;

/// What a random level may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mix {
    /// Walls, boxes and goals under Classic rules.
    Classic,
    /// One player, and every kind that doesn't move by itself.
    Solo,
    /// Several players, patrols, conveyors and big crates too.
    Crowd,
}

/// SplitMix64.
#[derive(Clone, Debug)]
pub struct Rng(pub u64);

impl Rng {
    /// A number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    /// One of `choices`.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// An input, with grabs and swings frequent enough to meet.
    pub fn input(&mut self) -> Input {
        match self.below(20) {
            0..10 => Input::Move(self.pick(&Dir::ALL)),
            10..13 => Input::Grab,
            13..18 => Input::Swing(self.pick(&[Turn::Left, Turn::Right])),
            18 => Input::Drop,
            _ => Input::Wait,
        }
    }

    /// An input for each of `players`.
    pub fn inputs(&mut self, players: usize) -> Inputs {
        (0..players).map(|_| self.input()).collect()
    }

    /// Mostly a step, and now and then an undo, a redo or a restart.
    pub fn command(&mut self, players: usize) -> Command {
        match self.below(40) {
            0..6 => Command::Undo,
            6..9 => Command::Redo,
            9 => Command::Restart,
            _ => Command::Step(self.inputs(players)),
        }
    }

    /// A crowded level with sides from 3 to `max_side`.
    pub fn level(&mut self, mix: Mix, max_side: usize) -> Level {
        let [width, height] = [(); 2].map(|()| 3 + self.below(max_side - 2) as u16);
        let size = Size::new(width, height);
        let mut cells: Vec<Vec<Item>> = (0..size.area()).map(|_| self.terrain(mix)).collect();

        let mut free: Vec<Pos> = size.cells(Pos::default()).collect();
        self.shuffle(&mut free);
        let players = if mix == Mix::Crowd {
            1 + self.below(3)
        } else {
            1
        };
        let mut placed = 0;
        if mix != Mix::Classic && width > 3 && self.below(4) == 0 {
            for (at, item) in self.smithy(size) {
                cells[size.index_of(at).expect("on the map")] = vec![item];
                free.retain(|&cell| cell != at);
            }
            placed += 1;
        }
        for _ in placed..players {
            let cell = &mut cells[free.pop().and_then(|at| size.index_of(at)).expect("room")];
            cell.retain(|item| is_door(item) || item.kind().tags().has_footing());
            cell.push(Item::PlayerFacing(self.pick(&Dir::ALL)));
        }
        while let Some(&at) = free.last() {
            let item = self.occupant(mix);
            let footprint = if let Some(Item::BigCrate(size)) = item {
                size
            } else {
                Size::ONE
            };
            let fits = |item: &Item| {
                footprint.cells(at).all(|cell| {
                    let terrain = size.index_of(cell).map(|index| cells[index].iter());
                    let tags = terrain.map(|items| items.map(|item| item.kind().tags()).collect());
                    let admits =
                        |tags: muscleman_core::Tags| tags.admits_at_load(item.kind().tags());
                    free.contains(&cell) && tags.is_some_and(admits)
                })
            };
            match item.filter(fits) {
                Some(item) => {
                    cells[size.index_of(at).expect("on the map")].push(item);
                    free.retain(|&cell| !footprint.contains(cell - at));
                }
                None => _ = free.pop(),
            }
        }
        let plates: Vec<_> = cells
            .iter()
            .flatten()
            .filter(|item| matches!(item, Item::Plate(_)))
            .cloned()
            .collect();
        for cell in &mut cells {
            cell.retain(|item| match item {
                Item::Door(name) | Item::LatchDoor(name) => {
                    plates.contains(&Item::Plate(name.clone()))
                }
                _ => true,
            });
        }
        let rules = if mix == Mix::Classic {
            Ruleset::Classic
        } else {
            Ruleset::Muscleman
        };
        level_of_cells(size, &cells).with_ruleset(rules)
    }

    /// A player two inputs away from a transform, which chance alone would hardly ever set up.
    fn smithy(&mut self, size: Size) -> [(Pos, Item); 5] {
        let (anvil, half) = (Item::from(Kind::HeavyBox), Item::from(Kind::KeyHalf));
        let [first, second, third] = self.pick(&[
            [anvil.clone(), half.clone(), half],
            [
                Item::BoxWith(Kind::Key),
                anvil,
                Item::NutWith(Kind::HeavyBox),
            ],
        ]);
        let stand = Pos::new(
            i32::from(size.width) - 3,
            self.below(usize::from(size.height) - 1) as i32,
        );
        [
            (stand, Item::PlayerFacing(Dir::Left)),
            (stand + Dir::Left, Kind::Hammer.into()),
            (stand + Pos::new(0, 1), first),
            (stand + Pos::new(1, 1), second),
            (stand + Pos::new(2, 1), third),
        ]
    }

    fn terrain(&mut self, mix: Mix) -> Vec<Item> {
        let kinds: &[Kind] = match (self.below(60), mix) {
            (0..6, _) => &[Kind::Wall],
            (6..9, _) => &[Kind::Goal],
            (_, Mix::Classic) => &[],
            (9..11, _) => &[Kind::WeakWall],
            (11..15, _) => &[Kind::Water],
            (15, _) => &[Kind::Water, Kind::Bridge],
            (16, _) => &[Kind::Bridge],
            (17, _) => &[Kind::Exit],
            (18..20, _) => &[Kind::LockedDoor],
            (20..22, _) => return vec![Item::Plate(self.channel())],
            (22..24, _) => return vec![Item::Door(self.channel())],
            (24, _) => return vec![Item::LatchDoor(self.channel())],
            (25..35, Mix::Crowd) => return vec![Item::Conveyor(self.pick(&Dir::ALL))],
            _ => &[],
        };
        kinds.iter().cloned().map(Item::Plain).collect()
    }

    fn channel(&mut self) -> Name {
        self.pick(&["a", "a", "b", "c"]).into()
    }

    fn occupant(&mut self, mix: Mix) -> Option<Item> {
        let content = self.pick(&[Kind::HeavyBox, Kind::Hammer, Kind::KeyHalf, Kind::Key]);
        Some(match (self.below(60), mix) {
            (0..7, _) => Kind::Box.into(),
            (_, Mix::Classic) => return None,
            (7..13, _) => Kind::HeavyBox.into(),
            (13..16, _) => Kind::Hammer.into(),
            (16..20, _) => Kind::KeyHalf.into(),
            (20, _) => Kind::Key.into(),
            (21..24, _) => Item::BoxWith(content),
            (24..26, _) => Item::NutWith(content),
            (26..29, Mix::Crowd) => {
                let length = 1 + self.below(4);
                let route: String = (0..length)
                    .map(|_| self.pick(&['u', 'd', 'l', 'r', 'w']))
                    .collect();
                Item::Patrol(route.parse().expect("a route"))
            }
            (29..34, Mix::Crowd) => Item::BigCrate(self.pick(&[(2, 1), (1, 2), (2, 2)]).into()),
            _ => return None,
        })
    }
}

fn is_door(item: &Item) -> bool {
    matches!(item, Item::Door(_) | Item::LatchDoor(_))
}

/// The level with these cells, in reading order.
pub fn level_of_cells(size: Size, cells: &[Vec<Item>]) -> Level {
    let mut legend: Vec<(char, Vec<Item>)> = Vec::new();
    let mut glyph = |items: &Vec<Item>| {
        if items.is_empty() {
            return '-';
        }
        let known = legend.iter().position(|(_, other)| other == items);
        let glyph = char::from_u32(0x100 + known.unwrap_or(legend.len()) as u32).expect("a letter");
        legend.extend(known.is_none().then(|| (glyph, items.clone())));
        glyph
    };
    let rows: Vec<String> = cells
        .chunks(size.width.into())
        .map(|row| row.iter().map(&mut glyph).collect())
        .collect();
    Level::from_rows(rows, legend).expect("a valid level")
}
