//! The serialized forms, which saved games depend on.

use std::fmt::Debug;

use muscleman_movement::{GraphLayout, Location, Mover, SquareLayout, Stop};
use serde::{Serialize, de::DeserializeOwned};

fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn values_keep_their_form() {
    check(
        Mover::new(7, [0, 1], [2, 3]).with_group(4),
        r#"{"id":7,"from":[0,1],"to":[2,3],"priority":0,"group":4,"footprint":{"width":1,"height":1}}"#,
    );
    check(
        Stop::Occupied {
            cell: [1, 2],
            by: 3,
        },
        r#"{"Occupied":{"cell":[1,2],"by":3}}"#,
    );
    check(
        Location::node("map", "ford"),
        r#"{"container":"map","coord":{"Node":"ford"}}"#,
    );
    check(
        SquareLayout::new(2, 3).unwrap().with_steps([[1, 1]]),
        r#"{"width":2,"height":3,"steps":[[1,1]]}"#,
    );
    check(
        GraphLayout::new([1, 2], [(2, 1), (1, 2)]).unwrap(),
        r#"{"nodes":[1,2],"edges":[[1,2],[2,1]]}"#,
    );
}

#[test]
fn layouts_are_checked_as_they_load() {
    let square =
        |json| serde_json::from_str::<SquareLayout>(json).map_err(|error| error.to_string());
    assert_eq!(
        square(r#"{"width":2,"height":3}"#),
        Ok(SquareLayout::new(2, 3).unwrap())
    );
    assert!(
        square(r#"{"width":0,"height":3}"#)
            .unwrap_err()
            .contains("0 × 3")
    );
    let error =
        serde_json::from_str::<GraphLayout<u8>>(r#"{"nodes":[1],"edges":[[1,2]]}"#).unwrap_err();
    assert!(error.to_string().contains(r#"undeclared node "2""#));
}
