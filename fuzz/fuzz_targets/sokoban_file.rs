//! Any bytes give levels or errors that are safe to print, and what is written reads back.
#![no_main]

use muscleman_fuzz::{LARGEST_MAP, check_printable};
use muscleman_level::{Collection, Format, Level, Reader};

/// The companion of the sample map.
fn tileset(path: &std::path::Path) -> std::io::Result<Vec<u8>> {
    let bytes = include_bytes!("../../examples/editors/kinds.tsx");
    (path == "kinds.tsx").then(|| bytes.to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let collection = match Reader::new().read_with("fuzz", bytes, tileset) {
        Ok(collection) => collection,
        Err(error) => return check_printable(&error),
    };
    let mut levels = Vec::new();
    for entry in collection.entries().take(8) {
        let title = entry.title();
        match entry.level() {
            Ok(level) if level.size().area() > LARGEST_MAP => return,
            Ok(level) => {
                assert!(level.title().is_none_or(|own| own == title));
                assert_eq!(Level::from_ron(&level.to_ron()).unwrap(), level);
                levels.push(level);
            }
            Err(error) => check_printable(&error),
        }
    }
    for format in [Format::Sokoban, Format::Slc] {
        if let Ok(text) = format.write(collection.title(), &levels) {
            let written = Collection::from_bytes("written", text.as_bytes()).unwrap();
            let read: Vec<_> = written.entries().map(|e| e.level().unwrap()).collect();
            assert_eq!(read, levels, "{text}");
        }
    }
});
