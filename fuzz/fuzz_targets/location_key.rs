//! A text that parses is its location's only key, and any names make a key that parses back.
#![no_main]

use muscleman_movement::Location;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Location>() {
        Ok(location) => assert_eq!(location.key(), text),
        Err(error) => assert!(text.is_char_boundary(error.offset())),
    }
    let (container, node) = text.split_at(text.floor_char_boundary(text.len() / 2));
    for location in [
        Location::node(container, node),
        Location::cell(text, [i32::MIN, i32::MAX]),
        Location::index(text, u64::MAX),
    ] {
        assert_eq!(location.key().parse(), Ok(location));
    }
});
