//! The formats, and writing them without loss.

use std::{borrow::Borrow, fmt, path::Path};

use muscleman_core::Ruleset;

use crate::{
    Level, LevelError, Problem, Reader, limits,
    sokoban::{self, Extras, Header},
};

/// A way to write levels down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A level file, `.ron`: one level, and all about it.
    Ron,
    /// Sokoban text, `.xsb`, `.sok` or `.txt`: Classic levels, each with a title, an author, a
    /// hint and a solution.
    Sokoban,
    /// Sokoban XML, `.slc`: Classic levels, each with a title and an author.
    Slc,
}

impl Format {
    /// The format that the extension of `path` asks for. Reading goes by content instead.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match &*path.as_ref().extension()?.to_str()?.to_ascii_lowercase() {
            "ron" => Some(Self::Ron),
            "xsb" | "sok" | "txt" => Some(Self::Sokoban),
            "slc" => Some(Self::Slc),
            _ => None,
        }
    }

    /// Writes a file of `levels`. The Sokoban formats put `title` at its head.
    ///
    /// The file is read back before it is returned, and if any level would differ, the error is
    /// [`Problem::WouldLose`].
    ///
    /// ```
    /// use muscleman_core::Ruleset;
    /// use muscleman_level::{Format, Level};
    ///
    /// let level = Level::from_rows(["#@$.#"], [])?;
    /// assert!(Format::Sokoban.write("", [&level]).is_err());
    /// assert_eq!(Format::Sokoban.write("", [level.with_ruleset(Ruleset::Classic)])?, "#@$.#\n");
    /// # Ok::<(), muscleman_level::LevelError>(())
    /// ```
    pub fn write(
        self,
        title: &str,
        levels: impl IntoIterator<Item = impl Borrow<Level>>,
    ) -> Result<String, LevelError> {
        let header = Header {
            title: title.to_owned(),
            ..Header::default()
        };
        let levels = levels
            .into_iter()
            .map(|level| Ok((level, Extras::default())));
        self.write_with(&header, levels)
    }

    pub(crate) fn write_with(
        self,
        header: &Header,
        levels: impl Iterator<Item = Result<(impl Borrow<Level>, Extras), LevelError>>,
    ) -> Result<String, LevelError> {
        let mut file = match self {
            Self::Ron => String::new(),
            Self::Sokoban => sokoban::text_head(header),
            Self::Slc => sokoban::slc_head(header),
        };
        let mut count = 0;
        for level in levels {
            let (level, extras) = level?;
            count += 1;
            if self == Self::Ron && count > 1 {
                return Err(self.loses("every level but the first"));
            }
            if self == Self::Sokoban && !file.is_empty() {
                file.push('\n');
            }
            let part = self.write_one(level.borrow(), &extras);
            file += &part.map_err(|error| error.in_level(count))?;
            if file.len() > limits::FILE_BYTES {
                break;
            }
        }
        if self == Self::Slc {
            file += sokoban::SLC_FOOTER;
        }
        match count {
            0 => Err(Problem::NoLevels.into()),
            _ if file.len() > limits::FILE_BYTES => Err(Problem::FileTooLarge.into()),
            _ => Ok(file),
        }
    }

    /// The part of a file that `level` takes.
    fn write_one(self, level: &Level, extras: &Extras) -> Result<String, LevelError> {
        let rows = || {
            let rows = sokoban::rows(level).map_err(|what| self.loses(&what))?;
            match level.ruleset() {
                Ruleset::Classic => Ok(rows),
                _ => Err(self.loses("the rules: it is always played by `rules: Classic`")),
            }
        };
        let (head, part, foot) = match self {
            Self::Ron => (String::new(), level.to_ron(), ""),
            Self::Sokoban => (
                String::new(),
                sokoban::text_level(level, extras, &rows()?),
                "",
            ),
            Self::Slc => {
                let part = sokoban::slc_level(level, &rows()?);
                (
                    sokoban::slc_head(&Header::default()),
                    part,
                    sokoban::SLC_FOOTER,
                )
            }
        };
        let alone = format!("{head}{part}{foot}");
        let read = (Reader::new().any_custom().read("", alone.as_bytes()).ok())
            .and_then(|file| file.entry(1)?.level().ok());
        match read.map_or(Some("the map"), |read| difference(level, &read)) {
            _ if part.len() > limits::FILE_BYTES => Err(Problem::FileTooLarge.into()),
            Some(what) => Err(self.loses(what)),
            None => Ok(part),
        }
    }

    fn loses(self, what: &str) -> LevelError {
        let (format, what) = (self, what.to_owned());
        Problem::WouldLose { format, what }.into()
    }
}

fn difference(level: &Level, read: &Level) -> Option<&'static str> {
    // Space round a text is no part of it, and neither is a code that stands for no character.
    let plain = |text: Option<&str>| {
        text.unwrap_or_default()
            .trim()
            .replace(sokoban::NOT_IN_XML, "\u{fffd}")
    };
    [
        (level.game() == read.game(), "the name of its game"),
        (level.map == read.map, "the map"),
        (plain(level.title()) == plain(read.title()), "the title"),
        (plain(level.author()) == plain(read.author()), "the author"),
        (level.id() == read.id(), "the id"),
        (plain(level.hint()) == plain(read.hint()), "the hint"),
        (level.nudge() == read.nudge(), "the nudge"),
        (level.needs() == read.needs(), "the list of needs"),
        (level.solution() == read.solution(), "the solution"),
        (level.ruleset() == read.ruleset(), "the rules"),
    ]
    .into_iter()
    .find_map(|(same, what)| (!same).then_some(what))
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Ron => "a level file",
            Self::Sokoban => "Sokoban text",
            Self::Slc => "SLC",
        })
    }
}
