//! The causes of errors.

use muscleman_core::{Kind, MovesProblem, Name, Pos, RouteError};

use crate::limits;

/// The cause of a [`LevelError`](crate::LevelError).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A file or a folder can't be read.
    #[error("{message}")]
    Io {
        /// The sort of failure.
        kind: std::io::ErrorKind,
        /// What the system said.
        message: String,
    },
    /// The file is a saved game, which `muscleman_sim` opens.
    #[error("this is a saved game, not a level")]
    Save,
    /// A file in which no level was found.
    #[error(
        "no level here: a level file starts with `Level(`, and a Sokoban board is rows of \
         # @ + $ * . and spaces; for other letters, say what they are, as in --map X=Wall"
    )]
    NoLevels,
    /// Rows of Sokoban's characters with no wall among them.
    #[error(
        "this board has no wall, and so can't be told from other text; put walls round it, or write it as a level file"
    )]
    NoWalls,
    /// A file in JSON that is no LDtk project.
    #[error(
        "this is JSON, and no LDtk project. Open an .ldtkl by its project, and save a Tiled map as .tmx; rows of a board go in a text file, without quotes"
    )]
    OtherJson,
    /// A text file of a game's own that has only titles and messages.
    #[error("no level here: the file has titles or messages, but no board")]
    NoBoards,
    /// A character in a text file of boards that is no glyph of its game.
    #[error(
        "{0:?} is no glyph of this game; a title starts with `;`, and other text with `message`"
    )]
    NotOfGame(char),
    /// A file with nothing in it but blanks.
    #[error("the file is empty")]
    EmptyFile,
    /// A level file or a save that starts with something other than comments.
    #[error("only comments may come before `Level(` or `Save(`; they start with //")]
    Preamble,
    /// A file that was copied from a terminal together with its colours.
    #[error("the file has a terminal's colour codes in it; remove them")]
    ColourCodes,
    /// A file that has zeros between its letters, as UTF-16 does, and no byte order mark.
    #[error("this file seems to be in UTF-16 without a byte order mark; save it as UTF-8")]
    UnmarkedUtf16,
    /// A folder in which no level was found.
    #[error(
        "no level in this folder: it has no .ron, .xsb, .sok, .txt, .slc, .ldtk, .tmx or numbered file with one"
    )]
    EmptyFolder,
    /// A character that Sokoban boards don't have.
    #[error(
        "{0:?} is not a Sokoban board character; those are # @ + $ * . p P b B - _ and space, and a remark starts with `;`"
    )]
    NotSokoban(char),
    /// The format that is being written has no place for part of a level.
    #[error("{format} would lose {what}")]
    WouldLose {
        /// The format.
        format: crate::Format,
        /// What it can't hold.
        what: String,
    },
    /// A file can't be rewritten in the encoding that it has.
    #[error("the file is in {encoding}, where {why}; save it as UTF-8 first")]
    Encoding {
        /// The encoding's name.
        encoding: &'static str,
        /// What stands in the way.
        why: String,
    },
    /// The text breaks the rules of its format: a missing bracket, an unknown field.
    #[error("{0}")]
    Syntax(String),
    /// The level has this format version, which came after this program.
    #[error(
        "this level is of version {0}, and this program reads up to version {known}; update it",
        known = crate::ron_file::VERSION
    )]
    NewerVersion(u64),
    /// A character of the map that stands for nothing.
    #[error("unknown glyph {0:?}; add it to the legend")]
    UnknownGlyph(char),
    /// A tab in a board.
    #[error("a tab in a board could stand for any number of cells; use spaces")]
    Tab,
    /// A legend item that is neither built in nor known to the [`Reader`](crate::Reader).
    #[error(
        "unknown item `{0}`; the built-in items are {ITEMS}. A game's own are known only to its `Reader`"
    )]
    UnknownItem(String),
    /// A legend item with the wrong arguments, or without those that it needs.
    #[error("`{name}` is written like this: {example}")]
    Arguments {
        /// The item's name.
        name: String,
        /// The item, written properly.
        example: String,
    },
    /// A level of the game with this name, which is not the reader's.
    #[error("this is a level of the game {0:.80?}, and opens only with that game's own tools")]
    OtherGame(String),
    /// A legend that has this glyph twice.
    #[error("the legend has {0:?} twice")]
    RepeatedGlyph(char),
    /// A patrol's route that can't be read.
    #[error("{0}")]
    Route(RouteError),
    /// A stored solution that can't be read.
    #[error("in the solution: {0}")]
    Solution(MovesProblem),
    /// A file of moves that can't be read.
    #[error("{0}")]
    Moves(MovesProblem),
    /// Something in a level of LDtk's or Tiled's can't be mapped, or makes no level.
    #[error(
        "{level:?}{}{}: {why}",
        layer.as_ref().map(|layer| format!(", layer {layer:?}")).unwrap_or_default(),
        cell.map(|cell| format!(", cell {cell}")).unwrap_or_default()
    )]
    Drawn {
        /// What the editor calls the level.
        level: String,
        /// The layer, if it is in one.
        layer: Option<String>,
        /// The cell as the editor counts them, if it is in one.
        cell: Option<Pos>,
        /// What is wrong.
        why: String,
    },
    /// A rule of the game refuses the level, for this reason.
    #[error("{0}")]
    Refused(String),
    /// A map without a cell.
    #[error("the map is empty; give it rows, such as \"#@$.#\"")]
    EmptyMap,
    /// A map without a player.
    #[error("the map has no player; put a `@` on it")]
    NoPlayer,
    /// Two pieces or actors in one cell.
    #[error("cell {cell} holds both a {first} and a {second}; a cell takes one piece or actor")]
    Crowded {
        /// The cell.
        cell: Pos,
        /// The kind that was in the cell first.
        first: Kind,
        /// The kind that can't join it.
        second: Kind,
    },
    /// Things of these two kinds, which are in one layer, in one cell.
    #[error("this cell holds both a {0} and a {1}, which are in one layer")]
    OneLayer(Kind, Kind),
    /// A piece or an actor on terrain that can't hold it.
    #[error("the {occupant} in cell {cell} can't share it with {terrain}")]
    Misplaced {
        /// The cell.
        cell: Pos,
        /// The piece or the actor.
        occupant: Kind,
        /// What keeps it out.
        terrain: Kind,
    },
    /// A big crate, anchored in this cell, that reaches past the map.
    #[error("the BigCrate in cell {0} reaches past the edge of the map")]
    OffTheMap(Pos),
    /// A door on this channel, which no plate is on.
    #[error("this door's channel {0:?} has no plate; add a Plate({0:?})")]
    NoPlate(Name),
    /// A file of more than 32 MiB.
    #[error("over the limit of {} MiB for a file", limits::FILE_BYTES >> 20)]
    FileTooLarge,
    /// A map of more than 1024 rows or columns.
    #[error("over the limit of {side} × {side} cells for a map", side = limits::SIDE)]
    MapTooLarge,
    /// Brackets more than 32 deep.
    #[error("over the limit of {} levels of nesting", limits::NESTING)]
    TooDeep,
    /// A legend entry of more than 8 items.
    #[error("over the limit of {} items in a cell", limits::ITEMS_IN_A_CELL)]
    TooManyItems,
    /// Routes, channel names and arguments of more than 256 MiB, counted for every cell.
    #[error(
        "over the limit of {} MiB for the routes and channel names of all cells together",
        limits::ARGUMENT_BYTES >> 20
    )]
    ArgumentsTooLong,
    /// A level of Hexoban, which is written as Sokoban is.
    #[error("this is Hexoban, which is played on hexagons; only boards of squares can be played")]
    Hexoban,
    /// A level of Trioban, which is written as Sokoban is.
    #[error("this is Trioban, which is played on triangles; only boards of squares can be played")]
    Trioban,
}

const ITEMS: &str = "Player, PlayerFacing, Wall, WeakWall, Box, BoxWith, HeavyBox, Hammer, Nut, \
    NutWith, KeyHalf, Key, LockedDoor, Water, Bridge, Goal, Exit, Plate, Door, LatchDoor, \
    Conveyor, Patrol and BigCrate";
