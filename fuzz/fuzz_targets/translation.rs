//! Any bytes, as a game's Fluent file, give messages or problems.
#![no_main]

use muscleman_play::{Folder, Game};
use muscleman_sim::Rules;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // An embedded file has to live for ever.
    let assets = Folder::embedded(&[("messages/es.ftl", bytes.to_vec().leak())], None);
    let game = Game::new(Rules::new("fuzz"), Folder::embedded(&[], None)).with_assets(assets);
    game.untranslated("es");
    let language = game.language(Some("es"));
    for line in String::from_utf8_lossy(bytes).lines() {
        let id = line.split([' ', '=']).next().unwrap_or_default();
        language.say_with(id, &[("count", 2.into())]);
    }
});
