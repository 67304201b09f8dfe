//! Levels as links.

use muscleman_play::{Game, Library, Link, LinkError};

use super::*;

/// Never to be edited: people have sent links like it.
const VERSION_1: &str = include_str!("version-1/link.txt");

fn open(text: &str) -> Result<Level, PlayError> {
    Ok(Library::open(&Game::default(), text.as_ref(), None)?
        .entry()
        .level()?)
}

#[test]
fn a_link_opens_however_it_was_passed_on() {
    let (clean, level) = (VERSION_1.trim(), open(VERSION_1).unwrap());
    assert_eq!(
        (level.title(), level.solution().unwrap().len()),
        (Some("Café"), 2)
    );
    let (start, end) = clean.split_at(60);
    for text in [
        clean.split('#').nth(1).unwrap().into(),
        format!("  <{clean}>"),
        format!("(see {clean})."),
        format!("{start}\r\n  {end}"),
        format!("{start}%20{end}"),
    ] {
        assert_eq!(open(&text).unwrap(), level, "{text}");
    }
}

#[test]
fn every_built_in_level_comes_back_whole_and_with_its_solution_only_if_wished() {
    for entry in Game::default().campaign().entries() {
        let level = entry.level().unwrap();
        let again =
            |with_solution| open(&Link::new(&level, with_solution).unwrap().to_string()).unwrap();
        assert_eq!(again(true), level);
        assert_eq!(again(false), level.clone().with_solution(Moves::default()));
    }
}

#[test]
fn a_link_that_is_cut_anywhere_says_so() {
    let whole = VERSION_1.trim().split('#').nth(1).unwrap();
    for length in "level=".len()..whole.len() {
        assert!(
            matches!(
                open(&whole[..length]),
                Err(PlayError::Link(LinkError::Damaged))
            ),
            "{length}"
        );
    }
    assert!(matches!(
        open("level=2.abc"),
        Err(PlayError::Link(LinkError::Newer(2)))
    ));
}

#[test]
fn the_limits_hold_both_ways() {
    let wide = Level::from_rows(
        std::iter::once("@".into()).chain(vec![" ".repeat(599) + "#"; 600]),
        [],
    )
    .unwrap();
    assert_eq!(Link::new(&wide, false), Err(LinkError::TooLarge));
    let long = format!("level=1.{}", "A".repeat(Link::MAX_CHARS));
    assert!(matches!(
        open(&long),
        Err(PlayError::Link(LinkError::TooLarge))
    ));
}

#[test]
fn a_failed_switch_leaves_the_game_and_a_good_one_keeps_it() {
    let home = Home::with(&[("pack.xsb", PACK)]);
    let mut front = home.play("pack.xsb").moves("r");
    assert!(
        front
            .play
            .switch(Some("level=1.".into()), front.sim.world())
            .is_err()
    );
    assert_eq!(front.state(), (1, 1, None));
    front
        .play
        .switch(Some(VERSION_1.into()), front.sim.world())
        .unwrap();
    front = front.open(1).moves("rr");
    assert_eq!(front.state(), (1, 2, Some(2)));
    front
        .play
        .switch(Some(home.path("pack.xsb")), front.sim.world())
        .unwrap();
    assert_eq!(front.open(1).state(), (1, 1, None));
}

#[test]
fn a_link_outlasts_markdown_and_the_words_after_it() {
    let mut mended = 0;
    for number in 0..1500 {
        let title = "a".repeat(number % 64);
        let level =
            Level::from_ron(&format!(r#"Level(title: "{title}{number}", map: ["@$."])"#)).unwrap();
        let link = Link::new(&level, false).unwrap().to_string();
        assert!(!link.ends_with('_'), "{link}");
        let earlier = link.strip_suffix("_AA").filter(|data| data.len() % 4 == 3);
        mended += usize::from(earlier.is_some());
        let pasted = format!(
            "Try https://example.org/#{} and tell me, #1 fan",
            earlier.unwrap_or(&link)
        );
        assert_eq!(
            Link::find(&pasted)
                .unwrap()
                .level(&Game::default())
                .unwrap(),
            level
        );
    }
    assert!(mended > 0);
}
