//! Checks a Tiled file against our limits before the `tiled` crate reads it, as that crate trusts sizes
//! and depths, and decompresses without a bound.

use std::{cell::Cell, io::Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use quick_xml::{
    Writer,
    events::{BytesStart, BytesText, Event},
};

use crate::{LevelError, Problem, limits};

/// The most tiles in all the layers of a map together.
const MOST_TILES: usize = limits::SIDE * limits::SIDE * limits::ITEMS_IN_A_CELL;
/// How many tiles of a layer cost as much memory as a tile of a tileset does, and as the smallest chunk.
const TILESET_COST: usize = 32;
const CHUNK_COST: usize = 1024;
/// Chunks lie within this many cells of the origin.
const FARTHEST: i64 = 1_000_000;
/// In Base64 data, each tile is a 32-bit number.
const TILE_BYTES: usize = 4;
const OLD_FORMAT: &str =
    "in Map Properties, set Tile Layer Format to CSV or Base64, and save again";

/// What a map and its companions have asked for so far.
#[derive(Default)]
pub(super) struct Vetting {
    tiles: Cell<usize>,
}

/// One file, as it is being written anew.
struct Rewrite<'a> {
    out: Writer<Vec<u8>>,
    /// The last tag, unless something has followed it.
    open: Option<BytesStart<'a>>,
    depth: usize,
    layer: Layer,
}

impl<'a> Rewrite<'a> {
    /// The crate takes the end of `<tileset source=".."></tileset>` for that of the map, so an empty element is one tag.
    fn write(&mut self, event: Event<'a>) {
        let events = match (self.open.take(), event) {
            (Some(tag), Event::End(_)) => [Some(Event::Empty(tag)), None],
            (open, Event::Start(tag)) => {
                self.open = Some(tag);
                [open.map(Event::Start), None]
            }
            (open, event) => [open.map(Event::Start), Some(event)],
        };
        for event in events.into_iter().flatten() {
            self.out.write_event(event).expect("it writes to memory");
        }
    }
}

/// The layer that is being read.
#[derive(Default)]
struct Layer {
    is_in_chunks: bool,
    /// How many tiles the layer has, or its current chunk.
    count: usize,
    encoding: String,
    compression: String,
    /// The tile data so far, while it is being read.
    text: Option<String>,
}

fn wrong(why: impl ToString) -> Problem {
    Problem::Syntax(why.to_string())
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    // Of two attributes with one name, the `tiled` crate takes the last.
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
        let mut xml = quick_xml::Reader::from_str(text);
        xml.config_mut().expand_empty_elements = true;
        let mut copy = Rewrite {
            out: Writer::new(Vec::new()),
            open: None,
            depth: 0,
            layer: Layer::default(),
        };
        loop {
            let offset = xml.buffer_position() as usize;
            let passed = match xml.read_event() {
                Ok(Event::Eof) if copy.depth == 0 => return Ok(copy.out.into_inner()),
                Ok(Event::Start(tag)) if !is_map && attribute(&tag, "template").is_some() => {
                    Err(wrong("only a map can use a template"))
                }
                Ok(event) => self.pass(event, &mut copy),
                Err(error) => Err(wrong(error)),
            };
            passed.map_err(|problem| LevelError::at(problem, text, offset))?;
        }
    }

    fn pass<'a>(&self, event: Event<'a>, copy: &mut Rewrite<'a>) -> Result<(), Problem> {
        match (event, &mut copy.layer.text) {
            (Event::Eof, _) => return Err(wrong("the file ends too soon")),
            (Event::Start(_), _) if copy.depth == limits::NESTING => return Err(Problem::TooDeep),
            (Event::Start(_), Some(_)) => return Err(wrong(OLD_FORMAT)),
            (Event::Start(tag), None) => {
                copy.depth += 1;
                let tag = self.start(tag, &mut copy.layer)?;
                copy.write(Event::Start(tag));
            }
            (Event::Text(part), Some(text)) => *text += &String::from_utf8_lossy(&part),
            (Event::CData(part), Some(text)) => *text += &String::from_utf8_lossy(&part),
            (Event::End(tag), text) => {
                if let Some(text) = text.take() {
                    copy.write(Event::Text(
                        BytesText::new(&copy.layer.unpacked(text)?).into_owned(),
                    ));
                }
                copy.depth -= 1;
                copy.write(Event::End(tag));
            }
            (Event::Text(part), None) if copy.open.is_some() && part.trim_ascii().is_empty() => {}
            (event @ (Event::Text(_) | Event::CData(_) | Event::GeneralRef(_)), None) => {
                copy.write(event)
            }
            _ => {}
        }
        Ok(())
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
        let is_tileset =
            tag.local_name().as_ref() == b"tileset" && attribute(&tag, "source").is_none();
        if is_tileset || tag.local_name().as_ref() == b"map" {
            number(&tag, "tilewidth", 1..=u16::MAX.into())?;
            number(&tag, "tileheight", 1..=u16::MAX.into())?;
        }
        match tag.local_name().as_ref() {
            b"map" => {
                layer.is_in_chunks = attribute(&tag, "infinite").is_some_and(|flag| flag == "1")
            }
            b"tileset" if is_tileset => {
                self.spend(
                    number(&tag, "tilecount", 0..=i32::MAX.into())? as usize * TILESET_COST,
                )?;
                // Without `columns` the crate would work them out from the image, which is not read.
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
                    .take((TILE_BYTES * (self.count + 1)) as u64)
                    .read_to_end(&mut bytes)
                    .map_err(wrong)?;
                (bytes.len() / TILE_BYTES, STANDARD.encode(bytes))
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
