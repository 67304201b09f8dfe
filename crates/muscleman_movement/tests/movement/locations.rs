//! Location keys.

use fastrand::Rng;
use muscleman_movement::Location;

fn awkward_text(rng: &mut Rng, most: usize) -> String {
    let pieces = [
        ":", "\\", ":cell:", ":node:", ":index:", ",", "-", "+", "0", "7", "é", "\n",
    ];
    (0..rng.usize(..=most))
        .map(|_| pieces[rng.usize(..pieces.len())])
        .collect()
}

#[test]
fn keys_are_stable() {
    assert_eq!(
        Location::cell("a:b\\", [i32::MIN, 0]).key(),
        r"a\:b\\:cell:-2147483648,0"
    );
    assert_eq!(Location::node("", "x:y").key(), ":node:x:y");
    assert_eq!(
        Location::index("hand", u64::MAX).key(),
        "hand:index:18446744073709551615"
    );
}

#[test]
fn every_key_parses_back_so_none_collide() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5_000 {
        let container = awkward_text(&mut rng, 4);
        for location in [
            Location::cell(&*container, [rng.i32(..), rng.i32(-1..2)]),
            Location::node(&*container, awkward_text(&mut rng, 4)),
            Location::index(&*container, rng.u64(..)),
        ] {
            assert_eq!(location.key().parse(), Ok(location));
        }
    }
}

#[test]
fn any_text_is_the_one_key_of_a_location_or_is_refused() {
    let mut rng = Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..30_000 {
        let text = awkward_text(&mut rng, 5);
        match text.parse::<Location>() {
            Ok(location) => {
                assert_eq!(location.key(), text);
                accepted += 1;
            }
            Err(error) => assert!(text.is_char_boundary(error.offset()), "{text:?}"),
        }
    }
    assert!(accepted > 1_000);
}

#[test]
fn a_refusal_says_what_was_expected_and_where() {
    for (text, offset) in [
        ("deck", 4),
        ("a\\b:node:", 2),
        ("a\\", 2),
        ("a:hex:1,2", 2),
        ("a:cell:1", 7),
        ("a:cell:01,2", 7),
        ("a:cell:2147483648,0", 7),
        ("a:index:-1", 8),
    ] {
        assert_eq!(
            text.parse::<Location>().unwrap_err().offset(),
            offset,
            "{text}"
        );
    }
    let error = "a:hex:1,2".parse::<Location>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "not a location key: expected `cell:`, `node:` or `index:` at byte 2"
    );
}
