//! The names of the tiles, and their places on the sheet.

use crate::Sheet;

macro_rules! tiles {
    ($($(#[$doc:meta])* $tile:ident,)*) => {
        /// One square of the [`Sheet`]. Tiles lie on it in this order, and new ones go at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Tile {
            $($(#[$doc])* $tile,)*
        }

        impl Tile {
            /// Every tile.
            pub const ALL: &[Self] = &[$(Self::$tile),*];

            /// The name, as the art's source spells it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$tile => stringify!($tile),)*
                }
            }
        }
    };
}

tiles! {
    /// A wall with no neighbour.
    WallAlone,
    /// A wall joined to the left and right.
    WallRow,
    /// A wall joined above and below.
    WallColumn,
    /// A wall joined on four sides, but at no corner.
    WallCross,
    /// A wall joined all round.
    WallFull,
    /// Water with no neighbour.
    WaterAlone,
    /// Water joined to the left and right.
    WaterRow,
    /// Water joined above and below.
    WaterColumn,
    /// Water joined on four sides, but at no corner.
    WaterCross,
    /// Water joined all round.
    WaterFull,
    /// A cell of a big crate with no neighbour.
    CrateAlone,
    /// A cell of a big crate joined to the left and right.
    CrateRow,
    /// A cell of a big crate joined above and below.
    CrateColumn,
    /// A cell of a big crate joined all round.
    CrateFull,
    /// A weak wall.
    Rubble,
    /// The floor's light squares.
    Floor,
    /// The floor's dark squares.
    FloorAlt,
    /// What a wall casts on the cell below it.
    WallShadow,
    /// A sunk heavy box.
    Bridge,
    /// Where a piece has to end up.
    Goal,
    /// Where a player has to end up.
    Exit,
    /// A plate that is up.
    Plate,
    /// A plate that is down.
    PlatePressed,
    /// What is left when a door is open.
    DoorSill,
    /// A closed door. It opens by sinking into its sill.
    Door,
    /// A closed door that will stay open.
    LatchDoor,
    /// A door that needs a key.
    LockedDoor,
    /// A conveyor that runs right.
    Conveyor,
    /// The conveyor's second frame.
    ConveyorMoved,
    /// Terrain of an unknown kind that can be walked on.
    CustomFloor,
    /// Terrain of an unknown kind that can't.
    CustomWall,
    /// A box.
    Box,
    /// A heavy box.
    HeavyBox,
    /// A hammer.
    Hammer,
    /// A key.
    Key,
    /// Half of a key.
    KeyHalf,
    /// A nut.
    Nut,
    /// A piece of an unknown kind.
    CustomPiece,
    /// Drawn over a container that holds a heavy box.
    HasHeavyBox,
    /// Drawn over a container that holds a hammer.
    HasHammer,
    /// Drawn over a container that holds half of a key.
    HasKeyHalf,
    /// Drawn over a container that holds a key.
    HasKey,
    /// A patrol from the front.
    PatrolDown,
    /// A patrol from behind.
    PatrolUp,
    /// A patrol that faces right.
    PatrolSide,
    /// Points right, to a patrol's next move.
    Pointer,
    /// What a piece or an actor casts.
    Shadow,
    /// A player's body from the front.
    PlayerDown,
    /// A player's body from behind.
    PlayerUp,
    /// A player's body that faces right.
    PlayerSide,
    /// The body without arms, from the front.
    HolderDown,
    /// The body without arms, from behind.
    HolderUp,
    /// The body without arms, facing right.
    HolderSide,
    /// The body of a player who has won.
    PlayerCheer,
    /// One arm that reaches right.
    Arm,
    /// Standing legs, from the front or behind.
    Legs,
    /// Legs in mid-stride, from the front or behind.
    LegsStep,
    /// Standing legs that face right.
    LegsSide,
    /// Legs in mid-stride that face right.
    LegsSideStep,
    /// The corners of a cell that is pointed out.
    Frame,
    /// Drawn over a piece on a goal.
    Tick,
    /// A blow.
    Spark,
    /// Dust.
    Puff,
    /// A channel's symbol: a ring.
    SymbolRing,
    /// A channel's symbol: a triangle.
    SymbolTriangle,
    /// A channel's symbol: a cross.
    SymbolCross,
    /// A channel's symbol: a square.
    SymbolSquare,
    /// A channel's symbol: a diamond.
    SymbolDiamond,
    /// A channel's symbol: two bars.
    SymbolBars,
    /// A channel's symbol: a moon.
    SymbolMoon,
    /// A channel's symbol: a saltire.
    SymbolSaltire,
    /// The badge of player 1.
    Number1,
    /// The badge of player 2.
    Number2,
    /// The badge of player 3.
    Number3,
    /// The badge of player 4.
    Number4,
    /// The badge of player 5.
    Number5,
    /// The badge of player 6.
    Number6,
    /// The badge of player 7.
    Number7,
    /// The badge of player 8.
    Number8,
    /// A splinter or a scrap of confetti.
    Chip,
    /// A drop of water, or one dot of a trail.
    Dot,
}

impl Tile {
    /// The tile's column and row on the sheet.
    pub const fn place(self) -> [u32; 2] {
        [self as u32 % Sheet::COLUMNS, self as u32 / Sheet::COLUMNS]
    }

    /// The column and row of the tile's *dye*: the pixels that take the colour of a player or a
    /// channel.
    pub const fn dye_place(self) -> [u32; 2] {
        let [column, row] = self.place();
        [column, row + Sheet::ROWS / 2]
    }
}
