//! What a conversion carries over, and what it reports as left out.

use muscleman_level::{Collection, Conversion, Format};

use crate::levels;

const FULL: &str = "\
Collection: Attics
Author: Ann
Copyright: Ann & Co
Email: ann@example.org
Url: https://example.org
Comment:
Small rooms, such as
#@$.#
Comment-End:

#####
#@$.#
#####
Title: One
Author: Ann
Date: 2001
Comment:
The first.
Comment-End:
Solution: R
Solution (pushes)
uR
Snapshot
l

#####
#.$@#
#####
Title: Two
Author: Bo
Solution
l2
";

fn convert(text: &str, format: Format, lossy: bool) -> Conversion {
    let collection = Collection::from_bytes("in", text.as_bytes()).unwrap();
    let entries = collection
        .entries()
        .take(if format == Format::Ron { 1 } else { 9 });
    format.convert(collection.title(), entries, lossy).unwrap()
}

#[test]
fn sokoban_text_has_a_place_for_everything() {
    let conversion = convert(FULL, Format::Sokoban, false);
    assert_eq!((&*conversion.text, conversion.left_out.len()), (FULL, 0));
}

#[test]
fn the_header_comes_through_slc_and_what_does_not_is_named() {
    let slc = convert(FULL, Format::Slc, true);
    assert_eq!(
        slc.left_out,
        [
            "the comments of 1 level",
            "the further solutions and saved games of 2 levels"
        ]
    );
    let back = convert(&slc.text, Format::Sokoban, false).text;
    let header = &FULL[FULL.find("Copyright").unwrap()..FULL.find("Title").unwrap()];
    assert!(back.contains(header), "{back}");
}

#[test]
fn a_level_file_has_no_place_for_the_header() {
    let left_out = convert(FULL, Format::Ron, false).left_out.join("; ");
    for part in [
        "description",
        "copyright",
        "e-mail",
        "web address",
        "further solutions",
    ] {
        assert!(left_out.contains(part), "{left_out}");
    }
}

#[test]
fn space_round_a_title_blocks_no_conversion() {
    let level = r##"Level(title: " One ", author: "Ann ", rules: Classic, map: ["#@$.#"])"##;
    for format in [Format::Sokoban, Format::Slc] {
        assert_eq!(
            levels(convert(level, format, false).text)[0].title(),
            Some("One")
        );
    }
}
