//! Pictures that a game stores through serde. The fixtures are never to be edited.

use muscleman_core::{Item, Kind, Picture, Pos, Ruleset, Size};

const POSTCARD: &[u8] = include_bytes!("../../fixtures/v1/picture.postcard");
const RON: &str = include_str!("../../fixtures/v1/picture.ron");
const JSON: &str = include_str!("../../fixtures/v1/picture.json");

fn picture_with_nut_of(content: Kind) -> Picture {
    let items = [
        Item::Plain(Kind::Player),
        Item::NutWith(content),
        Item::Plate("a".into()),
        Item::Patrol("lr".parse().unwrap()),
    ];
    let cells = (0..).map(|x| Pos::new(x, 0));
    Picture::from_items(Some(Size::new(4, 1)), Ruleset::Muscleman, cells.zip(items))
}

#[test]
fn a_picture_is_written_and_read_as_it_always_was() {
    let picture = picture_with_nut_of(Kind::KeyHalf);
    assert_eq!(postcard::to_allocvec(&picture).unwrap(), POSTCARD);
    assert_eq!(postcard::from_bytes::<Picture>(POSTCARD).unwrap(), picture);
    assert_eq!(ron::to_string(&picture).unwrap(), RON.trim());
    assert_eq!(ron::from_str::<Picture>(RON).unwrap(), picture);
    assert_eq!(serde_json::to_string(&picture).unwrap(), JSON.trim());
    assert_eq!(serde_json::from_str::<Picture>(JSON).unwrap(), picture);
}

#[test]
fn the_state_of_own_rules_survives_text_and_is_refused_by_a_binary_format() {
    let mut pictures = [(); 5].map(|()| picture_with_nut_of(Kind::Key));
    let [content, loss, marks, level_values, thing_values] = &mut pictures;
    *content = picture_with_nut_of(Kind::new("Gem"));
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
