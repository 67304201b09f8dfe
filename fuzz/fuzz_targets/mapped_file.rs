//! A mapping, a line `====` and a file of levels give levels or printable errors. The file is read for
//! the example game that the mapping names, so it can be boards in that game's glyphs.
#![no_main]

use muscleman_fuzz::{GAMES, LARGEST_MAP, check_printable};
use muscleman_level::Reader;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mapping, file) = text.split_once("====\n").unwrap_or(("", text));
    let game = GAMES.iter().find(|game| mapping.contains(game.name()));
    let reader = game.map_or_else(Reader::new, |game| game.reader());
    let collection = (mapping.parse()).and_then(|mapping| {
        reader
            .clone()
            .with_mapping(mapping)
            .read("fuzz", file.as_bytes())
    });
    let collection = match collection {
        Ok(collection) => collection,
        Err(error) => return check_printable(&error),
    };
    for entry in collection.entries().take(8) {
        match entry.level() {
            Ok(level) if level.size().area() > LARGEST_MAP => return,
            Ok(level) => {
                // A Sokoban board names no game, and a level file that names none is the reader's.
                let again = reader.level_from_ron(&level.to_ron()).unwrap();
                assert_eq!(again.with_game(""), level.with_game(""));
            }
            Err(error) => check_printable(&error),
        }
    }
});
