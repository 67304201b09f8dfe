//! A level as the text of a link.

use std::{fmt, path::Path};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use muscleman_core::Moves;
use muscleman_level::{Collection, Level};

use crate::{
    error::{LinkError, MOST_LINK_CHARS, MOST_LINKED_BYTES, PlayError},
    game::Game,
};

const MARK: &str = "level=";
const VERSION: u32 = 1;
/// The highest of zlib's levels, as a link has to be short.
const BEST_COMPRESSION: u8 = 9;
/// A pasted link is joined from at most this many pieces, which is the longest link in lines of 20
/// characters.
const MOST_PIECES: usize = 400;
/// What errors call a link, in place of a file's name.
const NAME: &str = "the link";

/// A level as text for the fragment of an address: `level=1.`, then its level file, compressed with zlib, in
/// URL-safe Base64. Both programs take it for a path, with or without the address.
///
/// ```
/// use muscleman_level::Level;
/// use muscleman_play::{Game, Link};
///
/// let level = Level::from_ron(r#"Level(map: ["@$."])"#)?;
/// let address = format!("https://example.org/game/#{}", Link::new(&level, false)?);
/// let link = Link::find(&address).ok_or("no link")?;
/// assert_eq!(link.level(&Game::default())?, level);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link(String);

impl Link {
    /// The most characters after the `#`.
    pub const MAX_CHARS: usize = MOST_LINK_CHARS;
    /// The most bytes in the level's file.
    pub const MAX_LEVEL_BYTES: usize = MOST_LINKED_BYTES;

    /// The link to `level`, with the solution that it stores or without.
    ///
    /// # Errors
    ///
    /// If the level or the link would be over the size limits.
    pub fn new(level: &Level, with_solution: bool) -> Result<Self, LinkError> {
        let text = match with_solution {
            true => level.to_ron(),
            false => level.clone().with_solution(Moves::default()).to_ron(),
        };
        let pack = || {
            let data = BASE64.encode(compress_to_vec_zlib(text.as_bytes(), BEST_COMPRESSION));
            // Markdown would cut a final `_` off the link, so a zero byte is added, which zlib ignores.
            if data.ends_with('_') {
                data + "AA"
            } else {
                data
            }
        };
        let link =
            (text.len() <= Self::MAX_LEVEL_BYTES).then(|| format!("{MARK}{VERSION}.{}", pack()));
        link.filter(|link| link.len() <= Self::MAX_CHARS)
            .map(Self)
            .ok_or(LinkError::TooLarge)
    }

    /// The link in what someone has pasted, if that is meant as one. It may yet be damaged.
    pub fn find(pasted: &str) -> Option<Self> {
        let fragment = match pasted.rfind(&format!("#{MARK}")) {
            Some(hash) => &pasted[hash + 1..],
            None => Some(pasted.trim_start()).filter(|text| text.starts_with(MARK))?,
        };
        // Mail wraps long lines, and browsers spell the spaces that come of it. Words may follow,
        // so the link ends with the piece that makes it whole.
        let (fragment, mut link) = (fragment.replace("%20", " "), Self(String::new()));
        for piece in fragment.split_whitespace().take(MOST_PIECES) {
            link.0 += piece;
            if link.unpack() != Err(LinkError::Damaged) {
                break;
            }
        }
        Some(link)
    }

    /// The link as text, after the address of `site` and a `#` if there is a site.
    pub fn at(&self, site: Option<&str>) -> String {
        let site = site
            .and_then(|site| site.trim().split('#').next())
            .filter(|site| !site.is_empty());
        site.map_or(self.0.clone(), |site| format!("{site}#{self}"))
    }

    /// The link that was given in place of a path, unless a file has that name.
    pub(crate) fn in_path(path: &Path) -> Option<Self> {
        Self::find(path.to_str()?).filter(|_| !crate::store::disk::exists(path))
    }

    pub(crate) fn open(&self, game: &Game) -> Result<Collection, PlayError> {
        Ok(Collection::from_level(NAME, self.level(game)?))
    }

    /// Unpacks and reads the level that the link holds.
    ///
    /// # Errors
    ///
    /// If the link is damaged, too large or from a later release, or its level is not one of `game`.
    pub fn level(&self, game: &Game) -> Result<Level, PlayError> {
        let text = String::from_utf8(self.unpack()?).or(Err(LinkError::Damaged))?;
        let level = game.reader().level_from_ron(&text);
        Ok(level.map_err(|error| error.in_file(Path::new(NAME)))?)
    }

    fn unpack(&self) -> Result<Vec<u8>, LinkError> {
        let (version, rest) = self.0[MARK.len()..]
            .split_once('.')
            .ok_or(LinkError::Damaged)?;
        match version.parse() {
            Ok(VERSION) => {}
            Ok(version) if version > VERSION => return Err(LinkError::Newer(version)),
            _ => return Err(LinkError::Damaged),
        }
        // A sentence's full stop or bracket often comes along.
        let is_other = |sign: char| !sign.is_ascii_alphanumeric() && !"-_".contains(sign);
        let data = rest.split(is_other).next().unwrap_or_default();
        if self.0.len() - rest.len() + data.len() > Self::MAX_CHARS {
            return Err(LinkError::TooLarge);
        }
        let inflate = |dropped: &str| {
            let packed = BASE64
                .decode(format!("{data}{dropped}"))
                .or(Err(LinkError::Damaged))?;
            decompress_to_vec_zlib_with_limit(&packed, Self::MAX_LEVEL_BYTES).map_err(|error| {
                match error.status {
                    TINFLStatus::HasMoreOutput => LinkError::TooLarge,
                    _ => LinkError::Damaged,
                }
            })
        };
        // Links that people have already sent may end in underscores, which Markdown drops. The checksum
        // shows which ending is right.
        let mut tries = ["", "_", "__"].into_iter().map(inflate);
        tries
            .find(|text| *text != Err(LinkError::Damaged))
            .unwrap_or(Err(LinkError::Damaged))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
