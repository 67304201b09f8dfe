//! What players of the examples have stored still opens. The files in `version-1` and `any-puzzle`
//! are never edited.

use muscleman::{own_rules::*, play::Link};

#[test]
fn every_games_saves_and_links_open_with_their_hashes() {
    let opened = ["version-1", "any-puzzle"].map(open_all_in).concat();
    for game in muscleman_examples::games() {
        assert!(
            opened.iter().any(|name| name == game.name()),
            "{}",
            game.name()
        );
    }
}

/// Checks the saves in one folder, and gives the name of each one's game.
fn open_all_in(folder: &str) -> Vec<String> {
    let (folder, mut opened) = (
        format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR")),
        Vec::new(),
    );
    let read = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let (games, index) = (muscleman_examples::games(), read("index.txt"));
    for line in index.lines() {
        let [name, file, hash, link] = Vec::from_iter(line.split(' '))[..] else {
            panic!("{line}")
        };
        let game = games.iter().find(|game| game.name() == name).unwrap();
        let mut sim = game.sim();
        sim.load_save(&Save::from_ron(&read(file)).unwrap())
            .unwrap();
        assert_eq!(sim.state_hash().unwrap().to_string(), hash, "{file}");
        let level = Link::find(link).unwrap().level(game).unwrap();
        assert_eq!(Some(&level), sim.level(), "{file}");
        sim.run("y!").unwrap();
        opened.push(name.to_owned());
    }
    opened
}
