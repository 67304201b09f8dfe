//! One item of a legend.

use muscleman_core::{Dir, Id, Item, Kind, Pos, Size};
use ron::value::RawValue;
use serde::Deserialize;

use crate::{Problem, Reader, limits, text::shortened};

#[derive(Deserialize)]
enum WithArguments {
    PlayerFacing(Dir),
    Plate(String),
    Door(String),
    LatchDoor(String),
    Conveyor(Dir),
    Patrol(String),
    BigCrate(u16, u16),
}

/// How the built-in item of that name is written, if it takes arguments.
fn example(name: &str) -> Option<String> {
    let arguments = match name {
        "PlayerFacing" | "Conveyor" => "(Right), with Up, Down, Left or Right",
        "BoxWith" | "NutWith" => "(Key), with HeavyBox, Hammer, KeyHalf or Key",
        "Plate" | "Door" | "LatchDoor" => "(\"a\"), with the name of a channel",
        "Patrol" => "(\"rrll\"), with a route",
        "BigCrate" => "(2, 2), with a width and a height from 1 to 1024",
        _ => return None,
    };
    Some(format!("{name}{arguments}"))
}

/// An item's name and its arguments.
fn split(text: &str) -> (&str, &str) {
    let name_end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    let (name, args) = text.split_at(name_end.unwrap_or(text.len()));
    (name, args.trim_start())
}

/// `text` as an item of a game's own.
pub(super) fn as_own(text: &str) -> Item {
    let (name, arguments) = split(text);
    Item::with_arguments(Kind::from_name(name), arguments)
}

/// Reads `text`, which is one RON value without blanks or comments round it.
pub(super) fn parse(reader: &Reader, text: &str) -> Result<Item, Problem> {
    let (name, args) = split(text);
    let misused = |example| Problem::Arguments {
        name: name.to_owned(),
        example,
    };

    let catalog = reader.catalog();
    let checked = |item| match catalog.thing(Id::LEVEL, &item, Pos::default()) {
        Ok(_) => Ok(item),
        Err(why) => Err(Problem::Syntax(shortened_message(&why))),
    };
    if catalog.kinds.iter().any(|own| own.kind.name() == name) {
        return checked(as_own(text));
    }
    if let Some((container, inside)) = filled_container(name, args) {
        if catalog.kind(inside).is_some() {
            return checked(container);
        } else if reader.any_kind
            || catalog.allows(container.kind()) && catalog.can_be_inside(inside)
        {
            return Ok(container);
        }
    }
    let kind = Kind::from_name(name.trim_end_matches("With").trim_end_matches("Facing"));
    if kind.is_built_in() && !catalog.allows(kind) && !reader.any_kind {
        return Err(Problem::Syntax(format!("this game has no {kind}")));
    }
    if let Some(example) = example(name) {
        return Ok(match ron::from_str(text) {
            Ok(WithArguments::PlayerFacing(dir)) => Item::PlayerFacing(dir),
            Ok(WithArguments::Plate(channel)) => Item::Plate(channel.into()),
            Ok(WithArguments::Door(channel)) => Item::Door(channel.into()),
            Ok(WithArguments::LatchDoor(channel)) => Item::LatchDoor(channel.into()),
            Ok(WithArguments::Conveyor(dir)) => Item::Conveyor(dir),
            Ok(WithArguments::Patrol(route)) => {
                Item::Patrol(route.parse().map_err(Problem::Route)?)
            }
            Ok(WithArguments::BigCrate(width @ 1..=1024, height @ 1..=1024)) => {
                Item::BigCrate(Size::new(width, height))
            }
            Ok(WithArguments::BigCrate(..)) | Err(_) => return Err(misused(example)),
        });
    }
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && (args.is_empty() || args.starts_with(['(', '/']));
    match Kind::from_name(name) {
        _ if !is_name => Err(Problem::UnknownItem(shortened(text))),
        kind if !kind.is_built_in() && !reader.any_kind => Err(match catalog.named() {
            Some(_) => {
                let own: Vec<_> = catalog.kinds.iter().map(|own| own.kind.name()).collect();
                Problem::Syntax(format!(
                    "`{name:.40}` is not built in, nor one of this game's kinds: [{}]",
                    own.join(", ")
                ))
            }
            None => Problem::UnknownItem(shortened(name)),
        }),
        kind if args.is_empty() => Ok(Item::Plain(kind)),
        kind if !kind.is_built_in() => Ok(Item::with_arguments(kind, args)),
        _ => Err(misused(format!("{name}, without arguments"))),
    }
}

/// Reads what stands between the brackets of a legend's entry.
pub(crate) fn parse_list(reader: &Reader, text: &str) -> Result<Vec<Item>, Problem> {
    let text = format!("[{text}\n]");
    let entries = entries(&text)?;
    if entries.len() > limits::ITEMS_IN_A_CELL {
        return Err(Problem::TooManyItems);
    }
    let item = |raw: &RawValue| parse(reader, raw.trim().get_ron());
    entries.into_iter().map(item).collect()
}

/// The entries of a list that stands alone.
pub(super) fn entries(list: &str) -> Result<Vec<&RawValue>, Problem> {
    if super::skim::too_deep(&format!("({{{list}}})")).is_some() {
        return Err(Problem::TooDeep);
    }
    ron::from_str(list).map_err(|error| Problem::Syntax(error.code.to_string()))
}

/// The item with this `name` and `arguments` if it is a box or a nut that holds something, and what it holds.
fn filled_container(name: &str, arguments: &str) -> Option<(Item, Kind)> {
    let container = match name {
        "BoxWith" => Item::BoxWith,
        "NutWith" => Item::NutWith,
        _ => return None,
    };
    let (inside,): (&RawValue,) = ron::from_str(arguments).ok()?;
    let (name, "") = split(inside.trim().get_ron()) else {
        return None;
    };
    let inside = Kind::from_name(name);
    (name.starts_with(char::is_alphabetic)).then(|| (container(inside), inside))
}

/// `message`, which may quote any amount of a file, at a length that can be shown.
pub(super) fn shortened_message(message: &str) -> String {
    format!("{message:.300}")
}

/// Refuses an item made in code that a file could not bring back as it is.
pub(crate) fn check_writable(reader: &Reader, item: &Item) -> Result<(), Problem> {
    let text = item.to_string();
    if super::skim::too_deep(&format!("({{[{text}]}})")).is_some() {
        return Err(Problem::TooDeep);
    }
    let value = RawValue::from_ron(&text)
        .map_err(|error| Problem::Syntax(format!("in the item `{text}`: {}", error.code)))?;
    let read = parse(&reader.clone().any_custom(), value.trim().get_ron())?;
    if read == *item {
        Ok(())
    } else {
        Err(Problem::UnknownItem(shortened(&text)))
    }
}
