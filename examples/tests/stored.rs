//! What players of the examples have stored still opens. The files in `version-1` are never edited.

use muscleman::{own_rules::*, play::Link};

#[test]
fn saves_and_links_open_with_their_hashes() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1");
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
    }
    assert!(index.lines().count() > games.len());
}
