//! A game's `theme.ron`, which names its art, sounds, font and colours.

mod drawing;
mod image;

use std::collections::BTreeMap;

use muscleman_core::{Catalog, Moves};
use ron::extensions::Extensions;
use serde::Deserialize;

pub use self::{
    drawing::{Drawing, Situation},
    image::Pixels,
};
use crate::{FONT_SIZE, Sheet, Sound};

/// How a game looks and sounds. Whatever a theme leaves out is as in Muscleman. Files are named by
/// their paths among the game's assets. A field with an empty file name counts as left out.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Theme {
    /// The image for each drawing that names none.
    pub sheet: Option<String>,
    /// The side of a tile in the theme's images, in pixels.
    pub tile: u32,
    /// Whether images are scaled smoothly, and not as pixel art.
    pub smooth: bool,
    /// The pace of animations.
    pub frames_per_second: f32,
    /// The drawings of the floor. Several alternate, as on a chessboard.
    pub floor: Vec<Drawing>,
    /// The drawings of things. A thing gets the first that [suits](Drawing::suits) it.
    pub sprites: Vec<Drawing>,
    /// Sound files, by the name of a mechanic or of a [`Sound::event`]. An empty file name means
    /// silence.
    pub sounds: BTreeMap<String, String>,
    /// The file of the music that plays unless the level has a field `music`.
    pub music: Option<String>,
    /// A TrueType or OpenType file.
    pub font: Option<String>,
    /// The size of that font, in a layout whose lines are 13 high.
    pub font_size: f32,
    /// The colours of the menus.
    pub colours: BTreeMap<Role, Colour>,
    /// What the title screen shows.
    pub title: Tableau,
    /// What the ending shows.
    pub ending: Tableau,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            sheet: None,
            tile: Sheet::TILE,
            smooth: false,
            frames_per_second: 6.0,
            floor: Vec::new(),
            sprites: Vec::new(),
            sounds: BTreeMap::new(),
            music: None,
            font: None,
            font_size: FONT_SIZE.into(),
            colours: BTreeMap::new(),
            title: Tableau::default(),
            ending: Tableau::default(),
        }
    }
}

/// What a screen shows above its menu.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tableau {
    /// A heading in place of the usual one. It may be empty.
    pub heading: Option<String>,
    /// The file of a picture to show in place of the board.
    pub image: Option<String>,
    /// The file of a level to put on the board.
    pub level: Option<String>,
    /// The moves that are played on that level, once.
    pub moves: Moves,
}

/// What a colour of the menus is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Role {
    /// Behind everything.
    Background,
    /// Bars and cards.
    Panel,
    /// Buttons.
    Button,
    /// A button under the mouse.
    Hovered,
    /// The chosen button, and the shadow of a heading.
    Accent,
    /// Borders, and what can't be pressed.
    Edge,
    /// Most words.
    Text,
    /// Words that matter less.
    Faint,
    /// Titles and news.
    Highlight,
    /// A win or a hint.
    Good,
    /// A loss or an error.
    Bad,
    /// Behind an error.
    Alert,
    /// Behind the name of a key.
    Keycap,
}

impl Role {
    /// The colour that the role has unless a theme sets it.
    fn usual(self) -> [u8; 3] {
        match self {
            Self::Background => [0x1b, 0x15, 0x27],
            Self::Panel => [0x2b, 0x22, 0x42],
            Self::Button => [0x45, 0x39, 0x6b],
            Self::Hovered => [0x5a, 0x4b, 0x8a],
            Self::Accent => [0xc8, 0x34, 0x3a],
            Self::Edge => [0x7f, 0x6f, 0xb0],
            Self::Text => [0xff, 0xfa, 0xf0],
            Self::Faint => [0xb4, 0xa8, 0xd8],
            Self::Highlight => [0xff, 0xdb, 0x4a],
            Self::Good => [0x6f, 0xdc, 0x6a],
            Self::Bad => [0xff, 0x8a, 0x80],
            Self::Alert => [0x5c, 0x1a, 0x28],
            Self::Keycap => [0xe4, 0xd5, 0xb0],
        }
    }
}

/// Red, green and blue, written as `"#1b1527"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(&text);
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
        let [_, rgb @ ..] = number
            .ok_or(format!("{text:?} is no colour such as \"#1b1527\""))?
            .to_be_bytes();
        Ok(Self(rgb))
    }
}

impl Theme {
    /// The name of the theme's file among a game's assets.
    pub const FILE: &str = "theme.ron";

    /// The error message for a file that a theme names and the game lacks.
    pub const NO_SUCH_FILE: &str = "there is no such file among the game's assets";

    /// Reads [`Theme::FILE`] for the game with that `catalog`, or gives the default theme if the game
    /// has no such file. `asset` gives the bytes of one of the game's assets by its name.
    ///
    /// # Errors
    ///
    /// As for [`Theme::read`].
    pub fn load<Bytes: AsRef<[u8]>>(
        catalog: &Catalog,
        asset: impl FnOnce(&str) -> Option<Bytes>,
    ) -> Result<Self, String> {
        match asset(Self::FILE) {
            Some(bytes) => Self::read(&String::from_utf8_lossy(bytes.as_ref()), catalog),
            None => Ok(Self::default()),
        }
    }

    /// Parses the `text` of a theme, and checks it against the game with that `catalog`.
    ///
    /// # Errors
    ///
    /// Gives a message for the first fault, with its place in the file.
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, String> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let mut theme: Self = options
            .from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| {
                format!(
                    "{}:{}:{}: {}",
                    Self::FILE,
                    error.span.start.line,
                    error.span.start.col,
                    error.code
                )
            })?;
        theme
            .resolve(catalog)
            .map_err(|why| format!("{}: {why}", Self::FILE))?;
        Ok(theme)
    }

    /// The red, green and blue for `role`.
    pub fn colour(&self, role: Role) -> [u8; 3] {
        self.colours
            .get(&role)
            .map_or(role.usual(), |&Colour(rgb)| rgb)
    }

    /// The entries of [`floor`](Self::floor), and then those of [`sprites`](Self::sprites).
    pub fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.floor.iter().chain(&self.sprites)
    }

    /// Checks the values and the names in the theme, and resolves each drawing against `catalog`.
    fn resolve(&mut self, catalog: &Catalog) -> Result<(), String> {
        for (field, value, range) in [
            ("tile", self.tile as f32, 1.0..=4096.0),
            ("frames_per_second", self.frames_per_second, 0.1..=60.0),
            ("font_size", self.font_size, 4.0..=20.0),
        ] {
            if !range.contains(&value) {
                return Err(format!(
                    "`{field}` is {value}, and must be from {} to {}",
                    range.start(),
                    range.end()
                ));
            }
        }
        for file in [
            &mut self.sheet,
            &mut self.music,
            &mut self.font,
            &mut self.title.image,
            &mut self.title.level,
            &mut self.ending.image,
            &mut self.ending.level,
        ] {
            file.take_if(|name| name.is_empty());
        }
        for (field, drawings) in [("floor", &mut self.floor), ("sprites", &mut self.sprites)] {
            for (drawing, number) in drawings.iter_mut().zip(1..) {
                let catalog = (field == "sprites").then_some(catalog);
                drawing
                    .resolve(self.sheet.as_deref(), catalog)
                    .map_err(|why| format!("entry {number} of `{field}`: {why}"))?;
            }
        }
        for (field, tableau) in [("title", &self.title), ("ending", &self.ending)] {
            // Deserialising has allowed the action letters of any game.
            Moves::parse_with(&tableau.moves.to_string(), &catalog.action_letters())
                .map_err(|why| format!("`moves` of `{field}`: {why}"))?;
        }
        let mechanics = catalog.mechanics.iter().map(|info| info.mechanic.name());
        let known = Vec::from_iter(mechanics.chain(Sound::ALL.iter().map(|sound| sound.event())));
        match self
            .sounds
            .keys()
            .find(|name| !known.contains(&name.as_str()))
        {
            Some(name) => Err(format!(
                "`sounds` has {name:?}, which is none of {}",
                known.join(", ")
            )),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use muscleman_core::{Dir, Item, Kind};
    use muscleman_rules::Rules;

    use super::*;

    fn read(fields: &str) -> Result<Theme, String> {
        Theme::read(
            &format!("Theme(sheet: \"a.png\", {fields})"),
            Rules::default().catalog(),
        )
    }

    #[test]
    fn a_thing_gets_the_first_drawing_that_suits_it_at_its_frame() {
        let theme = read(
            r#"sprites: [
                (kind: "Player", when: ["Left", "moving"], at: (0, 1)),
                (kind: "player", when: ["left"], at: (2, 1), frames: 3),
                (kind: "Door", when: ["channel=b"], at: (0, 2)),
                (kind: "Wall", at: (0, 3), autotile: true),
            ]"#,
        )
        .unwrap();
        let tile = |item: Item, situation: Situation| {
            let thing = Rules::default().catalog().sample(&item);
            theme
                .sprites
                .iter()
                .find(|drawing| drawing.suits(&thing, &situation))?
                .tile(&situation)
        };
        let (still, left) = (Situation::default(), || Item::PlayerFacing(Dir::Left));
        assert_eq!(
            tile(
                left(),
                Situation {
                    is_moving: true,
                    ..still
                }
            ),
            Some([0, 1])
        );
        assert_eq!(tile(left(), Situation { frame: 4, ..still }), Some([3, 1]));
        assert_eq!(tile(Item::PlayerFacing(Dir::Up), still), None);
        assert_eq!(tile(Item::Door("a".into()), still), None);
        assert_eq!(tile(Item::Door("b".into()), still), Some([0, 2]));
        assert_eq!(
            tile(
                Kind::Wall.into(),
                Situation {
                    walls: [true, false, true, false],
                    ..still
                }
            ),
            Some([5, 3])
        );
    }

    #[test]
    fn a_mistake_is_named_with_its_place() {
        for (fields, why) in [
            ("\nsprite: []", "theme.ron:2:1"),
            (
                r#"sprites: [(kind: "Box"), (kind: "Bax")]"#,
                "entry 2 of `sprites`: the game has no kind \"Bax\"",
            ),
            (r#"sprites: [(at: (0, 0))]"#, "no `kind`"),
            (
                r#"sprites: [(kind: "Box", when: ["lit"])]"#,
                "\"lit\" is no condition",
            ),
            (r#"sprites: [(kind: "Box", when: ["aim=Up"])]"#, "aim"),
            (r#"sprites: [(kind: "Box", frames: 2)]"#, "`at`"),
            (
                r#"sprites: [(kind: "Box", at: (0, 0), autotile: true)]"#,
                "only walls",
            ),
            (r#"floor: [(at: (0, 0), frames: 0)]"#, "entry 1 of `floor`"),
            (r#"sounds: {"Win": "a.ogg"}"#, "Won"),
            (r#"colours: {Text: "red"}"#, "no colour"),
            (r#"ending: (moves: "rt")"#, "`moves` of `ending`"),
            ("frames_per_second: 0", "from 0.1 to 60"),
        ] {
            let error = read(fields).unwrap_err();
            assert!(error.contains(why), "{error}");
        }
    }

    #[test]
    fn a_field_with_an_empty_file_name_is_left_out() {
        let text = r#"(
            sheet: "", music: "", font: "",
            title: (image: "", level: ""), ending: (image: "", level: ""),
        )"#;
        let theme = Theme::read(text, Rules::default().catalog()).unwrap();
        assert_eq!(format!("{theme:?}"), format!("{:?}", Theme::default()));
    }
}
