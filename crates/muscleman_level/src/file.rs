//! One file's levels, whatever its format.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use muscleman_core::Catalog;

use crate::{
    Format, Level, LevelError, Problem, Reader,
    boards::BoardsFile,
    companions::{self, Fetch},
    encoding::decode,
    limits, ron_file,
    sniff::{Content, sniff},
    sokoban::{
        Extras, Header, SlcFile, TextFile, check_squares, has_boards, with_standard_letters,
    },
    text::normalize,
};

/// How much of an oversized file is decoded to tell whether it is a save.
const SNIFFED_BYTES: usize = 64 << 10;

/// A file that has been read, in any format.
pub(crate) struct File {
    pub path: PathBuf,
    /// The start of the id of each level that has no id of its own.
    pub key: String,
    body: Body,
    /// The game that the file's levels are read for.
    catalog: Arc<Catalog>,
}

/// A Sokoban file's boards are built only when asked for: a few bytes can spell a million cells.
enum Body {
    One {
        level: Result<Level, LevelError>,
        warning: Option<LevelError>,
    },
    Boards(Box<BoardsFile>),
    Text(Box<TextFile>),
    Slc(Box<SlcFile>),
    #[cfg(feature = "ldtk")]
    Ldtk(Box<crate::editors::ldtk::LdtkFile>),
}

impl File {
    pub fn open(reader: &Reader, path: &Path) -> Result<Self, LevelError> {
        let bytes = companions::read_limited(path)
            .map_err(|error| LevelError::from(error).in_file(path))?;
        Self::new(reader, path, &bytes, &companions::from_disk)
    }

    pub fn new(
        reader: &Reader,
        path: &Path,
        bytes: &[u8],
        fetch: Fetch,
    ) -> Result<Self, LevelError> {
        let body = Body::new(reader, path, bytes, fetch).map_err(|error| error.in_file(path))?;
        if let (Body::Text(_), Some(extension)) = (&body, path.extension()) {
            (check_squares(&extension.to_string_lossy()))
                .map_err(|problem| LevelError::from(problem).in_file(path))?;
        }
        Ok(Self {
            catalog: reader.catalog().clone(),
            ..Self::with_body(path, body)
        })
    }

    pub fn single(path: &Path, level: Result<Level, LevelError>) -> Self {
        Self::with_body(
            path,
            Body::One {
                level,
                warning: None,
            },
        )
    }

    fn with_body(path: &Path, body: Body) -> Self {
        Self {
            path: path.to_owned(),
            key: (path.file_stem().unwrap_or_default().to_string_lossy()).into_owned(),
            body,
            catalog: Catalog::blank(),
        }
    }

    pub fn len(&self) -> usize {
        match &self.body {
            Body::One { .. } => 1,
            Body::Boards(file) => file.len(),
            Body::Text(file) => file.len(),
            Body::Slc(file) => file.len(),
            #[cfg(feature = "ldtk")]
            Body::Ldtk(file) => file.len(),
        }
    }

    /// Whether the file was read as boards, but is prose that merely lies among levels.
    pub fn is_prose(&self) -> bool {
        matches!(&self.body, Body::Boards(file) if file.is_prose())
    }

    pub fn header(&self) -> Option<&Header> {
        match &self.body {
            Body::Text(file) => Some(&file.header),
            Body::Slc(file) => Some(&file.header),
            _ => None,
        }
    }

    /// The title of the file as a whole, if it gives one.
    pub fn title(&self) -> Option<&str> {
        Some(&*self.header()?.title).filter(|title| !title.is_empty())
    }

    pub fn id(&self, index: usize) -> String {
        let number = match &self.body {
            Body::One { .. } => return self.own_id().unwrap_or(&self.key).to_owned(),
            Body::Text(file) => file.id_number(index),
            Body::Boards(_) | Body::Slc(_) => (index + 1).to_string(),
            #[cfg(feature = "ldtk")]
            Body::Ldtk(file) => match file.field(index, "id") {
                Some(id) => return id.into(),
                None => file.name(index).into(),
            },
        };
        match self.id_suffix() {
            Some(suffix) => format!("{}#{number}.{suffix}", self.key),
            None => format!("{}#{number}", self.key),
        }
    }

    /// What tells the ids of `screen.1` from those of `screen.2`.
    pub fn id_suffix(&self) -> Option<&str> {
        number_extension(&self.path).filter(|_| !matches!(self.body, Body::One { .. }))
    }

    pub fn warning(&self, index: usize) -> Option<LevelError> {
        match &self.body {
            Body::Text(file) => Some(file.warning(index)?.in_level(index + 1).in_file(&self.path)),
            Body::One { warning, .. } => Some(warning.clone()?.in_file(&self.path)),
            _ => None,
        }
    }

    pub fn doubts(&self, index: usize) -> Vec<&'static str> {
        match &self.body {
            Body::Text(file) => file.doubts(index),
            _ => Vec::new(),
        }
    }

    pub fn extras(&self, index: usize) -> Extras {
        match &self.body {
            Body::Text(file) => file.extras(index),
            _ => Extras::default(),
        }
    }

    pub fn level(&self, index: usize) -> Result<Level, LevelError> {
        match &self.body {
            Body::One { level, .. } => return level.clone(),
            Body::Boards(file) => file.level(index),
            Body::Text(file) => file.level(index),
            Body::Slc(file) => file.level(index),
            #[cfg(feature = "ldtk")]
            Body::Ldtk(file) => file.level(index),
        }
        .map(|level| level.read_for(&self.catalog))
        .map_err(|error| error.in_level(index + 1).in_file(&self.path))
    }

    pub fn level_title(&self, index: usize) -> Option<String> {
        match &self.body {
            Body::One { level, .. } => level.as_ref().ok()?.title().map(str::to_owned),
            Body::Boards(file) => Some(file.level_title(index)),
            Body::Text(file) => Some(file.level_title(index)),
            Body::Slc(file) => file.level_title(index),
            #[cfg(feature = "ldtk")]
            Body::Ldtk(file) => Some(file.level_title(index)),
        }
        .filter(|title| !title.is_empty())
    }

    /// The `id` that the file's level gives itself.
    pub fn own_id(&self) -> Option<&str> {
        match &self.body {
            Body::One {
                level: Ok(level), ..
            } => level.id(),
            _ => None,
        }
    }
}

impl Body {
    #[cfg_attr(
        not(any(feature = "ldtk", feature = "tiled")),
        expect(unused_variables, reason = "only editors' files have companions")
    )]
    fn new(reader: &Reader, path: &Path, bytes: &[u8], fetch: Fetch) -> Result<Self, LevelError> {
        if bytes.len() > limits::FILE_BYTES {
            // Saves have a higher limit, so the caller has to learn that this is one.
            return Err(
                match sniff(&normalize(&decode(reader, &bytes[..SNIFFED_BYTES])?)) {
                    Content::Save => Problem::Save.into(),
                    _ => Problem::FileTooLarge.into(),
                },
            );
        }
        let decoded = decode(reader, bytes)?;
        let text = normalize(&decoded);
        Ok(match sniff_file(path, &text) {
            Content::Save => return Err(Problem::Save.into()),
            Content::Other(problem) => return Err(problem.into()),
            Content::Ldtk => cfg_select! {
                feature = "ldtk" => Self::Ldtk(crate::editors::ldtk::LdtkFile::new(reader, path, &text, fetch)?.into()),
                _ => return Err(Problem::Syntax("this is a project of LDtk's, and the program is built without the feature `ldtk`".into()).into()),
            },
            Content::Tiled => cfg_select! {
                feature = "tiled" => Self::One { level: Ok(crate::editors::tiled::read(reader, path, &text, fetch)?), warning: None },
                _ => return Err(Problem::Syntax("this is a map of Tiled's, and the program is built without the feature `tiled`".into()).into()),
            },
            Content::Levels(Format::Ron) => {
                let ron_file::Contents { level, warning, .. } = ron_file::read_file(reader, &text)?;
                Self::One {
                    level: Ok(level),
                    warning,
                }
            }
            Content::Levels(Format::Sokoban) if BoardsFile::recognises(reader, path, &text) => {
                Self::Boards(BoardsFile::new(reader, text.into_owned())?.into())
            }
            Content::Levels(Format::Sokoban) => Self::Text(
                TextFile::new(with_standard_letters(text.into_owned(), &reader.mapping)?)?.into(),
            ),
            Content::Levels(Format::Slc) => Self::Slc(SlcFile::new(text.into_owned())?.into()),
        })
    }
}

/// What `text` holds. Text in no format passes for Sokoban's, whose errors would mislead about an `.ldtk` file.
fn sniff_file(path: &Path, text: &str) -> Content {
    let is_damaged_ldtk = || {
        companions::has_extension(path, &["ldtk"]) && !text.trim().is_empty() && !has_boards(text)
    };
    match sniff(text) {
        Content::Levels(Format::Sokoban) if is_damaged_ldtk() => Content::Ldtk,
        content => content,
    }
}

/// The extension, if it is a number, as that of `screen.12` is.
pub(crate) fn number_extension(path: &Path) -> Option<&str> {
    let is_number =
        |text: &&str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    path.extension()?.to_str().filter(is_number)
}

/// The file's name without its extension, unless that is a number.
pub(crate) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match number_extension(path) {
        Some(number) => format!("{stem} {number}"),
        None => stem.into_owned(),
    }
}
