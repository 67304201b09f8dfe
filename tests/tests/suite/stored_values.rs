//! Values that a game stores through serde, in its components or its own files. The fixtures are never to be edited.

use std::fmt::Debug;

use muscleman_core::{Item, Kind, Mechanic, Origin, Picture, Pos, Ruleset, Size, StoredContent};
use serde::{Serialize, de::DeserializeOwned};

const POSTCARD: &[u8] = include_bytes!("../../fixtures/v1/picture.postcard");
const RON: &str = include_str!("../../fixtures/v1/picture.ron");
const JSON: &str = include_str!("../../fixtures/v1/picture.json");

fn picture() -> Picture {
    let items = [
        Item::Plain(Kind::Player),
        Item::NutWith(Kind::KeyHalf),
        Item::Plate("a".into()),
        Item::Patrol("lr".parse().unwrap()),
    ];
    let cells = (0..).map(|x| Pos::new(x, 0));
    Picture::from_items(Some(Size::new(4, 1)), Ruleset::Muscleman, cells.zip(items))
}

/// Asserts that `value` is written as each of these, and read from each.
#[track_caller]
fn assert_stored_as<T>(value: T, postcard: &[u8], ron: &str, json: &str)
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    assert_eq!(postcard::to_allocvec(&value).unwrap(), postcard);
    assert_eq!(postcard::from_bytes::<T>(postcard).unwrap(), value);
    assert_eq!(ron::to_string(&value).unwrap(), ron);
    assert_eq!(ron::from_str::<T>(ron).unwrap(), value);
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn a_picture_keeps_its_form() {
    assert_stored_as(picture(), POSTCARD, RON.trim(), JSON.trim());
}

#[test]
fn variants_keep_their_names_and_indices() {
    let item = Item::BoxWith(Kind::Key);
    assert_stored_as(item, &[2, 3], "BoxWith(Key)", r#"{"BoxWith":"Key"}"#);
    assert_stored_as(StoredContent(Kind::Hammer), &[1], "Hammer", r#""Hammer""#);
    assert_stored_as(Mechanic::Convey, &[10], "Convey", r#""Convey""#);
    assert_stored_as(Origin::Unload, &[6], "Unload", r#""Unload""#);
    assert!(postcard::from_bytes::<Mechanic>(&[11]).is_err());
}

#[test]
fn a_games_own_variants_are_stored_by_name() {
    let content = StoredContent(Kind::new("Gem"));
    assert_stored_as(content, b"\x7f\x03Gem", "Gem", r#""Gem""#);
    let mechanic = Mechanic::from_name("Glide");
    assert_stored_as(mechanic, b"\x7f\x05Glide", "Glide", r#""Glide""#);
}

#[test]
fn the_state_of_own_rules_survives_text_and_is_refused_by_a_binary_format() {
    let mut pictures = [(); 4].map(|()| picture());
    let [loss, marks, level_values, thing_values] = &mut pictures;
    loss.lost = Some("Ouch.".into());
    marks.marks.push((Pos::new(0, 0), Kind::new("Beam")));
    for values in [&mut level_values.values, &mut thing_values.things[0].values] {
        *values = serde_json::from_str(r#"{"fuel": 3}"#).unwrap();
    }
    for picture in pictures {
        assert!(postcard::to_allocvec(&picture).is_err(), "{picture:?}");
        let text = ron::to_string(&picture).unwrap();
        assert_eq!(ron::from_str::<Picture>(&text).unwrap(), picture);
        let text = serde_json::to_string(&picture).unwrap();
        assert_eq!(serde_json::from_str::<Picture>(&text).unwrap(), picture);
    }
}
