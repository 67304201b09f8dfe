//! A game's own art and words.

use muscleman_play::Folder;
use muscleman_presenter::Skin;

use super::*;
use crate::{settings::SettingChange, theme::ThemeAssets};

fn start(home: &TempDir, game: &muscleman_play::Game) -> Game {
    Game::start_with(home, game, default()).unwrap()
}

#[test]
fn every_word_on_a_players_screens_is_a_message() {
    // A language in which each line of each message is marked.
    let all = muscleman_play::Game::default().untranslated("eo").text;
    let marked = all.replace(" = ", " = §");
    let home = home(&[]);
    let mut game = start(
        &home,
        &muscleman_play::Game::default().with_assets([("messages/eo.ftl", &*marked)]),
    );
    game.act(Action::Change(SettingChange::Language));
    game.tap(&[]);

    let mut words = game.words();
    let tabs = [&[ArrowRight][..]; 5];
    let won = [
        &[Escape][..],
        &[Enter],
        &[KeyH],
        &[KeyZ],
        &[KeyV],
        &[Escape],
        &[Escape],
    ];
    for keys in [&[F1][..]].into_iter().chain(tabs).chain(won) {
        game.tap(keys);
        words += &game.words();
    }
    for screen in [Screen::Settings, Screen::Ending] {
        game.act(Action::Go(screen));
        game.tap(&[]);
        words += &game.words();
    }
    let keys = [
        "WASD",
        "Esc",
        "Enter",
        "Space",
        "Shift",
        "Tab",
        "PgUp",
        "PgDn",
        "Backspace",
        "Numpad",
        "Ctrl",
    ];
    let is_word = |line: &&str| {
        keys.iter()
            .fold(line.to_string(), |line, key| line.replace(key, ""))
            .chars()
            .any(char::is_lowercase)
    };
    let plain = Vec::from_iter(
        words
            .lines()
            .filter(is_word)
            .filter(|line| !line.contains('§')),
    );
    assert!(
        plain
            .iter()
            .all(|line| line.contains("NumpadAdd") || line.contains("NumpadSubtract")),
        "{plain:?}"
    );
    assert!(words.lines().filter(|line| line.contains('§')).count() > 200);

    // The choice is kept.
    game.quit();
    assert!(
        fs::read_to_string(home.path().join("settings.ron"))
            .unwrap()
            .contains("language: \"eo\",")
    );
}

#[test]
fn glimmerdeep_has_all_that_its_theme_names_and_a_sprite_for_all_that_its_levels_have() {
    let (home, glimmerdeep) = (home(&[]), muscleman_examples::lasers::game());
    let game = start(&home, &glimmerdeep);
    let theme_assets = game.0.world().resource::<ThemeAssets>();
    assert_eq!(
        (theme_assets.problems.clone(), theme_assets.images.len()),
        (vec![], 3)
    );
    for entry in glimmerdeep.campaign().entries() {
        for thing in entry.level().unwrap().picture().things {
            assert!(
                theme_assets
                    .theme
                    .sprites
                    .iter()
                    .any(|drawing| drawing.suits(&thing, &default())),
                "{thing:?}"
            );
        }
    }
}

#[test]
fn a_saved_theme_counts_at_once_and_each_broken_file_is_named() {
    let home = home(&[
        ("theme.ron", "Theme(title: (heading: \"First\"))"),
        ("junk", "junk"),
    ]);
    let folder = home.path().join("levels");
    fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/sheet.png"),
        folder.join("a.png"),
    )
    .unwrap();
    let assets = Folder::embedded(&[], Some(folder.to_str().unwrap().to_owned().leak()));
    let mut game = start(&home, &muscleman_play::Game::default().with_assets(assets));
    game.wait_for("First");

    let theme = r#"Theme(
        title: (heading: "Second", image: "none.png", level: "junk"), ending: (image: "junk"), font: "junk",
        sprites: [(kind: "Box", image: "a.png", at: (15, 0), frames: 2)],
    )"#;
    fs::write(folder.join("theme.ron"), theme).unwrap();
    game.wait_for("Second");
    let words = game.words();
    for why in [
        "none.png: there is no such file",
        "junk: it can't be read as a PNG",
        "junk: it is no TrueType",
        "a.png: it is 256x256, and Box reaches to 272x16",
    ] {
        assert!(words.contains(why), "{words}");
    }
    // The box keeps its usual look until its sprite is mended.
    assert!(game.0.world().resource::<Skin>().frame_time().is_none());
    let mended = theme.replace("15, 0", "14, 0").replace("Second", "Third");
    fs::write(folder.join("theme.ron"), mended).unwrap();
    game.wait_for("Third");
    assert!(game.0.world().resource::<Skin>().frame_time().is_some());

    fs::write(folder.join("theme.ron"), "Theme(\ntitel: ())").unwrap();
    game.wait_for("theme.ron:2:1");
    assert!(game.words().contains("Third"));
}
