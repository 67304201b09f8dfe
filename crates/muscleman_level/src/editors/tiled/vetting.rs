//! Holds a file of Tiled's to our limits, before the `tiled` crate reads it. That trusts sizes and depths, and unpacks without end.

use std::{cell::Cell, io::Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use quick_xml::{
    Writer,
    events::{BytesStart, BytesText, Event},
};

use crate::{LevelError, Problem, limits};

/// In all the layers of a map.
const MOST_TILES: usize = limits::SIDE * limits::SIDE * limits::ITEMS_IN_A_CELL;
/// How many tiles of a layer cost as much memory as a tile of a tileset does, and as the smallest chunk.
const TILESET_COST: usize = 32;
const CHUNK_COST: usize = 1024;
/// Chunks lie within this many cells of the origin.
const FARTHEST: i64 = 1_000_000;
const OLD_FORMAT: &str =
    "in Map Properties, set Tile Layer Format to CSV or Base64, and save again";

/// What a map and its companions have asked for so far.
#[derive(Default)]
pub(super) struct Vetting {
    tiles: Cell<usize>,
}

/// The layer that is being read.
#[derive(Default)]
struct Layer {
    is_in_chunks: bool,
    /// How many tiles it has, or its chunk does.
    count: usize,
    encoding: String,
    compression: String,
    /// While its tiles are being read.
    text: Option<String>,
}

fn wrong(why: impl ToString) -> Problem {
    Problem::Syntax(why.to_string())
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    // Of two of one name, the crate takes the last.
    let mut all = tag.attributes();
    let found = all
        .with_checks(false)
        .flatten()
        .filter(|found| found.key.as_ref() == name.as_bytes())
        .last()?;
    Some(String::from_utf8_lossy(&found.value).into())
}

fn number(
    tag: &BytesStart,
    name: &str,
    range: std::ops::RangeInclusive<i64>,
) -> Result<i64, Problem> {
    let number = attribute(tag, name)
        .and_then(|text| text.parse().ok())
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        wrong(format!(
            "`{name}` has to be a number from {} to {}",
            range.start(),
            range.end()
        ))
    })
}

impl Vetting {
    /// `text` with its layers unpacked. Only a map may use templates, so that none leads round in a circle.
    pub fn vet(&self, text: &str, is_map: bool) -> Result<Vec<u8>, LevelError> {
        let (mut xml, mut out) = (quick_xml::Reader::from_str(text), Writer::new(Vec::new()));
        xml.config_mut().expand_empty_elements = true;
        let (mut depth, mut layer) = (0, Layer::default());
        loop {
            let offset = xml.buffer_position() as usize;
            let mut step = || {
                let event = match xml.read_event().map_err(wrong)? {
                    Event::Eof if depth > 0 => return Err(wrong("the file ends too soon")),
                    Event::Eof => return Ok(false),
                    Event::Start(_) if depth == limits::NESTING => return Err(Problem::TooDeep),
                    Event::Start(_) if layer.text.is_some() => return Err(wrong(OLD_FORMAT)),
                    Event::Start(tag) if !is_map && attribute(&tag, "template").is_some() => {
                        return Err(wrong("only a map can use a template"));
                    }
                    Event::Start(tag) => {
                        depth += 1;
                        Event::Start(self.start(tag, &mut layer)?)
                    }
                    Event::Text(part) if let Some(text) = &mut layer.text => {
                        text.push_str(&String::from_utf8_lossy(&part));
                        return Ok(true);
                    }
                    Event::CData(part) if let Some(text) = &mut layer.text => {
                        text.push_str(&String::from_utf8_lossy(&part));
                        return Ok(true);
                    }
                    Event::End(tag) => {
                        depth -= 1;
                        if let Some(text) = layer.text.take() {
                            out.write_event(Event::Text(BytesText::new(&layer.unpacked(text)?)))
                                .map_err(wrong)?;
                        }
                        Event::End(tag)
                    }
                    Event::Decl(_) | Event::DocType(_) | Event::Comment(_) => return Ok(true),
                    _ if layer.text.is_some() => return Ok(true),
                    other => other,
                };
                out.write_event(event).map_err(wrong).map(|()| true)
            };
            if !step().map_err(|problem| LevelError::at(problem, text, offset))? {
                return Ok(out.into_inner());
            }
        }
    }

    fn start<'a>(
        &self,
        mut tag: BytesStart<'a>,
        layer: &mut Layer,
    ) -> Result<BytesStart<'a>, Problem> {
        let area = |tag: &BytesStart| {
            let [width, height] = ["width", "height"]
                .map(|name| number(tag, name, 0..=i64::MAX).map(|side| side as usize));
            let sides = [width?, height?];
            sides
                .iter()
                .all(|&side| side <= limits::SIDE)
                .then(|| sides[0] * sides[1])
                .ok_or(Problem::MapTooLarge)
        };
        let is_tileset = tag.name().as_ref() == b"tileset" && attribute(&tag, "source").is_none();
        if is_tileset || tag.name().as_ref() == b"map" {
            number(&tag, "tilewidth", 1..=65_535)?;
            number(&tag, "tileheight", 1..=65_535)?;
        }
        match tag.name().as_ref() {
            b"map" => {
                layer.is_in_chunks = attribute(&tag, "infinite").is_some_and(|flag| flag == "1")
            }
            b"tileset" if is_tileset => {
                self.spend(
                    number(&tag, "tilecount", 0..=i32::MAX.into())? as usize * TILESET_COST,
                )?;
                // Without it the crate divides the image, which we don't read.
                if attribute(&tag, "columns").is_none() {
                    tag.push_attribute(("columns", "1"));
                }
            }
            b"layer" if !layer.is_in_chunks => {
                layer.count = area(&tag)?;
                self.spend(layer.count)?;
            }
            b"chunk" => {
                number(&tag, "x", -FARTHEST..=FARTHEST)?;
                number(&tag, "y", -FARTHEST..=FARTHEST)?;
                (layer.count, layer.text) = (area(&tag)?, Some(String::new()));
                self.spend(layer.count.max(CHUNK_COST))?;
            }
            b"data" => {
                [layer.encoding, layer.compression] = ["encoding", "compression"]
                    .map(|name| attribute(&tag, name).unwrap_or_default());
                layer.text = (!layer.is_in_chunks).then(String::new);
                tag.clear_attributes()
                    .push_attribute(("encoding", &*layer.encoding));
            }
            _ => {}
        }
        Ok(tag)
    }

    fn spend(&self, tiles: usize) -> Result<(), Problem> {
        self.tiles.update(|spent| spent.saturating_add(tiles));
        (self.tiles.get() <= MOST_TILES)
            .then_some(())
            .ok_or_else(|| {
                wrong(format!(
                    "over the limit of {MOST_TILES} tiles in all layers and tilesets"
                ))
            })
    }
}

impl Layer {
    /// `text` without compression, if it has as many tiles as the layer.
    fn unpacked(&self, text: String) -> Result<String, Problem> {
        let (count, text) = match &*self.encoding {
            "csv" => (text.split(',').count(), text),
            "base64" => {
                let packed = STANDARD
                    .decode(text.replace(char::is_whitespace, ""))
                    .map_err(wrong)?;
                let unpacker: Box<dyn Read> = match &*self.compression {
                    "" => Box::new(&*packed),
                    "zlib" => Box::new(flate2::read::ZlibDecoder::new(&*packed)),
                    "gzip" => Box::new(flate2::read::GzDecoder::new(&*packed)),
                    "zstd" => {
                        Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed).map_err(wrong)?)
                    }
                    other => return Err(wrong(format!("the compression {other:.20?} is unknown"))),
                };
                let mut bytes = Vec::new();
                unpacker
                    .take(4 * (self.count as u64 + 1))
                    .read_to_end(&mut bytes)
                    .map_err(wrong)?;
                (bytes.len() / 4, STANDARD.encode(bytes))
            }
            _ => return Err(wrong(OLD_FORMAT)),
        };
        match count.cmp(&self.count) {
            std::cmp::Ordering::Equal => Ok(text),
            order => Err(wrong(format!(
                "this layer has {} tiles than its {} cells",
                if order.is_lt() { "fewer" } else { "more" },
                self.count
            ))),
        }
    }
}
