//! The checks of a game's theme, translations and level ids, which a check of its campaign
//! includes.

use std::collections::{BTreeSet, HashMap};

use muscleman_assets::theme::Theme;
use muscleman_play::Game;

use crate::{
    messages::unused_warning,
    outcome::{Status, report},
};

/// Reports the game's faults as errors and its unstable ids as warnings, which fail only a check
/// that `is_strict`. Unused messages are warnings that fail no check, as the game's own code may ask
/// for any id.
pub fn check(game: &Game, is_strict: bool) -> Status {
    let (errors, warnings) = (faults(game), unstable_ids(game));
    errors.iter().for_each(|error| report("error", error));
    for warning in warnings.iter().chain(&unused_messages(game)) {
        report("warning", warning);
    }
    if !errors.is_empty() {
        Status::BadInput
    } else if is_strict && !warnings.is_empty() {
        Status::Negative
    } else {
        Status::Done
    }
}

/// The faults in the game's translations, in its theme, and in the files that the theme and the
/// levels name. Sounds and fonts only have to exist.
fn faults(game: &Game) -> Vec<String> {
    let mut faults = game.message_problems();
    let theme = match Theme::load(game.catalog(), |name| game.assets().file(name)) {
        Ok(theme) => theme,
        Err(why) => return [faults, vec![why]].concat(),
    };
    let levels = Vec::from_iter(
        game.campaign()
            .entries()
            .filter_map(|entry| entry.level().ok()),
    );
    let others = [
        &theme.music,
        &theme.font,
        &theme.title.level,
        &theme.ending.level,
    ];
    let images = theme.images();
    let named = (images
        .iter()
        .copied()
        .chain(others.into_iter().flatten())
        .chain(theme.sounds.values()))
    .map(String::as_str)
    .chain(levels.iter().filter_map(|level| level.text("music")));
    for name in BTreeSet::from_iter(named.filter(|name| !name.is_empty())) {
        let why = match game.assets().file(name) {
            None => Some(Theme::NO_SUCH_FILE.into()),
            Some(bytes) if images.contains(&name.to_owned()) => {
                theme.read_image(name, &bytes).err()
            }
            Some(_) => None,
        };
        faults.extend(why.map(|why| format!("{name}: {why}")));
    }
    faults
}

/// A warning for each message that nothing is known to ask for, in any of the game's languages.
fn unused_messages(game: &Game) -> Vec<String> {
    let mut warnings = Vec::new();
    for tag in game.languages() {
        let ids = game.unused_messages(&tag);
        warnings.extend(ids.iter().map(|id| unused_warning(&tag, id)));
    }
    warnings
}

/// A warning for each level whose id depends on the order of the chapters, because another file has
/// the same name.
fn unstable_ids(game: &Game) -> Vec<String> {
    let mut first_with_id = HashMap::new();
    let mut faults = Vec::new();
    for entry in game.campaign().entries() {
        let (path, id) = (entry.path().to_owned(), entry.id());
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        if let Some(first) = first_with_id
            .get(&*stem)
            .filter(|_| id == path.to_string_lossy().replace('\\', "/"))
        {
            faults.push(format!("{first} and {} have one name, so a new chapter can swap their ids; give each an `id`", path.display()));
        }
        first_with_id
            .entry(id)
            .or_insert(path.display().to_string());
    }
    faults
}

#[cfg(test)]
mod tests {
    use muscleman_rules::Rules;

    use super::*;

    const LEVEL: &str = r#"Level(map: ["@E"])"#;

    #[test]
    fn each_broken_or_missing_file_is_named() {
        let faults_of = |assets: &[(&str, &str)]| {
            faults(&Game::new(Rules::new("test"), [("a.ron", LEVEL)]).with_assets(assets.to_vec()))
        };
        let theme = r#"(sprites: [(kind: "Box", image: "box.png")], ending: (image: "end.png"), sounds: {"Won": "won.ogg", "Lost": ""})"#;
        let found = faults_of(&[
            ("theme.ron", theme),
            ("box.png", "text"),
            ("messages/es.ftl", "{"),
        ]);
        let files = Vec::from_iter(found.iter().filter_map(|fault| fault.split(':').next()));
        assert_eq!(files, ["messages/es.ftl", "box.png", "end.png", "won.ogg"]);
        assert!(faults_of(&[("theme.ron", "(sprits: [])")])[0].starts_with("theme.ron:1:2"));
        assert_eq!(faults_of(&[]), [""; 0]);
    }

    #[test]
    fn two_files_of_one_name_need_ids() {
        let with = |second| {
            Game::new(
                Rules::new("test"),
                [("a/1.ron", LEVEL), ("b/1.ron", second)],
            )
        };
        assert!(unstable_ids(&with(LEVEL))[0].starts_with("a/1.ron and b/1.ron have one name"));
        assert_eq!(
            unstable_ids(&with(r#"Level(id: "b", map: ["@E"])"#)),
            [""; 0]
        );
    }

    #[test]
    fn an_unused_message_in_any_language_is_a_warning_that_fails_no_check() {
        let game = Game::new(Rules::new("test"), [("a.ron", LEVEL)]).with_assets([
            ("messages/es.ftl", "bets = Mejor\npar = Par"),
            ("messages/fr.ftl", "level-b = Deux"),
        ]);
        assert_eq!(
            unused_messages(&game),
            [
                unused_warning("es", "bets"),
                unused_warning("fr", "level-b")
            ]
        );
        assert_eq!(check(&game, true), Status::Done);
    }
}
