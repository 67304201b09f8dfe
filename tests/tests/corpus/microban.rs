//! `microban.xsb`: a collection as its author published it.

use muscleman_level::{Collection, Format};

#[test]
#[ignore = "needs the corpus"]
fn microban_loads_and_survives_conversion() {
    let levels = crate::sokoban_levels("microban.xsb");
    for format in [Format::Sokoban, Format::Slc] {
        let text = format.write("Microban", &levels).unwrap();
        let converted = Collection::from_bytes("converted", text.as_bytes()).unwrap();
        let read = converted.entries().map(|entry| entry.level().unwrap());
        assert!(read.eq(levels.iter().cloned()), "{format}");
    }
}
