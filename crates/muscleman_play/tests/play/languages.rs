//! A game's own messages.

use muscleman_play::{Folder, Language, say};
use muscleman_rules::Rules;

use super::*;

const LEVEL: &str = r#"Level(title: "A {walk}", map: ["@-E"], hint: "Go right.\n* Twice.")"#;

fn game(assets: impl Into<Folder>) -> Game {
    Game::new(Rules::new("hike"), [("a.ron", LEVEL)]).with_assets(assets)
}

fn hint(front: &Front) -> String {
    front.play.message(|_, _| None, ["H", "R"]).unwrap().1
}

#[test]
fn a_message_comes_from_the_language_then_the_games_english_then_the_built_in_one() {
    let game = game([
        ("messages/en.ftl", "locked = Shut\nbest = Record"),
        (
            "messages/es.ftl",
            "\u{feff}best = Mejor\r\nsteps = { $count } { $count ->\r\n [one] paso\r\n *[other] pasos\r\n }\r\npar = { $typo }",
        ),
    ]);
    let spanish = game.language(Some("es-MX"));
    assert_eq!(
        ["best", "locked", "par", "mine"].map(|id| spanish.say(id)),
        ["Mejor", "Shut", "Par", "mine"]
    );
    assert_eq!(
        [1, 2].map(|count| say!(spanish, "steps", count = count)),
        ["1 paso", "2 pasos"]
    );
    assert_eq!(game.language(Some("en-GB")).say("best"), "Record");
    assert_eq!(game.languages(), ["en", "es"]);
}

#[test]
fn the_list_of_what_is_untranslated_is_a_file_that_leaves_nothing_and_changes_nothing() {
    let all = game(Folder::default()).untranslated("fr").text;
    let game = game([("messages/fr.ftl", &*all)]);
    let left = game.untranslated("fr");
    assert_eq!((left.text, left.problems), Default::default());

    let mut front = Home::with(&[]).play_game(game, "campaign", None).unwrap();
    front.play.read_messages(Some("fr"));
    assert_eq!(front.play.language.tag(), "fr");
    assert_eq!(front.play.title_of(&front.play.resume()), "A {walk}");
    assert_eq!(hint(&front), "Go right.\n* Twice.");
}

#[test]
fn adding_what_is_untranslated_to_a_file_keeps_what_it_has() {
    let begun = "level-a = Un paseo\n";
    let rest = game([("messages/es.ftl", begun)]).untranslated("es").text;
    assert!(rest.contains("# Add to level-a:\n#     .hint = "), "{rest}");
    for (added, problems) in [(&*rest, 0), ("level-a = A walk\n", 1)] {
        let game = game([("messages/es.ftl", &*format!("{begun}{added}"))]);
        assert_eq!(game.language(Some("es")).say("level-a"), "Un paseo");
        assert_eq!(game.untranslated("es").problems.len(), problems);
    }
}

#[test]
fn an_id_that_nothing_asks_for_is_listed_as_unused() {
    let spanish = [
        "bets = Mejor",
        "best = { prize }",
        "prize = Premio",
        "mine = Mío",
        "game-title = Paseo",
        "text-You-fell = Caíste",
        "level-a = Uno\n .hint = Derecha\n .hnit = Derecha",
        "level-b = Dos",
    ];
    let game = game([
        ("messages/en.ftl", "mine = Mine"),
        ("messages/es.ftl", &*spanish.join("\n")),
    ]);
    let left = game.untranslated("es");
    assert_eq!(left.unused, ["bets", "level-a.hnit", "level-b"]);
    assert!(left.problems.is_empty() && game.untranslated("en").unused.is_empty());
}

#[test]
fn only_the_campaigns_levels_are_translated_and_a_saved_file_counts_at_once() {
    let home = Home::with(&[
        ("assets/messages/en.ftl", "level-a =\n .hint = East."),
        ("a.ron", LEVEL),
    ]);
    let folder = home.path("assets").to_str().unwrap().to_owned().leak();
    let game = game(Folder::embedded(&[], Some(folder)));
    assert!(hint(&home.play_game(game.clone(), "a.ron", None).unwrap()).starts_with("Go right."));

    let mut front = home.play_game(game, "campaign", None).unwrap();
    assert_eq!(hint(&front), "East.");
    home.write(
        "assets/messages/en.ftl",
        "level-a =\n .hint = Eastward.\n\nbest Record",
    );
    front.wait_for_warning("messages/en.ftl:4: ");
    assert_eq!(hint(&front), "Eastward.");
}

#[test]
fn the_front_ends_ask_for_each_built_in_message_and_for_no_other() {
    let crates = format!("{}/..", env!("CARGO_MANIFEST_DIR"));
    let files = ["play", "cli", "game"]
        .map(|name| walkdir::WalkDir::new(format!("{crates}/muscleman_{name}/src")));
    let files = files
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().into_path());
    let source = String::from_iter(
        files
            .filter(|file| file.extension() == Some("rs".as_ref()))
            .map(|file| fs::read_to_string(file).unwrap()),
    );
    let english = include_str!("../../src/language/en.ftl");
    let ids = Vec::from_iter(
        english
            .lines()
            .filter_map(|line| Some(line.split_once(" = ")?.0)),
    );
    for id in ids.iter().filter(|id| !id.starts_with("control-")) {
        assert!(source.contains(&format!("\"{id}\"")), "{id} is never used");
    }
    for call in source.split("say(").chain(source.split("say!(")).skip(1) {
        let start = call
            .trim_start()
            .trim_start_matches(|sign: char| sign.is_alphabetic() || sign == '.')
            .trim_start_matches(',');
        if let Some((id, _)) = start
            .trim_start()
            .strip_prefix('"')
            .and_then(|rest| rest.split_once('"'))
        {
            assert!(ids.contains(&id), "there is no message {id}");
        }
    }
    assert_eq!(Language::english().name(), "English");
}

/// The fixture is never to be edited: games have files like it.
#[test]
fn a_translation_of_version_1_still_counts_in_full() {
    let level =
        r#"Level(map: ["@-E"], intro: "Hi.", hint: "Right.", nudge: "Look.", outro: "Bye.")"#;
    let game = Game::new(Rules::new("hike"), [("a.ron", level)])
        .with_assets([("messages/es.ftl", include_str!("version-1/es.ftl"))]);
    assert!(game.message_problems().is_empty() && game.unused_messages("es").is_empty());
    let home = Home::with(&[]);
    let mut front = home.play_game(game, "campaign", None).unwrap();
    front.play.read_messages(Some("es"));
    let (play, spanish) = (&front.play, &front.play.language);

    assert_eq!(spanish.name(), "Español");
    assert_eq!(say!(spanish, "steps", count = 1), "1 paso");
    assert_eq!(
        say!(spanish, "solved-in", count = 2),
        "¡Resuelto en 2 pasos!"
    );
    assert_eq!(say!(spanish, "by-author", author = "Ana"), "de Ana");
    let about = play.about();
    assert_eq!(
        [about.title, about.motto, about.ending, about.credits],
        [
            "El paseo",
            "Paso a paso",
            "Has llegado.\nDescansa.",
            "Hecho por {nosotros}"
        ]
    );
    assert_eq!(
        ["The beam got you.", "Café 2"].map(|text| spanish.translate(text)),
        ["El rayo te alcanzó.", "Cafetería 2"]
    );
    assert_eq!(play.title_of(&play.resume()), "Un paseo");
    assert_eq!(
        ["intro", "hint", "nudge", "outro"].map(|field| play.level_text(field).unwrap()),
        ["Hola.", "A la derecha.", "Mira la salida.", "Adiós."]
    );
}

/// Each line of the fixture has an id and its variables. It is never to be edited: translations rely on
/// those names.
#[test]
fn the_built_in_messages_keep_their_ids_and_variables() {
    // A message may gain a variable, so it is given all that any has.
    let english = include_str!("../../src/language/en.ftl");
    let names = (english.split('$').skip(1))
        .filter_map(|rest| rest.split(|sign: char| !sign.is_alphanumeric()).next());
    let arguments = Vec::from_iter(names.map(|name| (name, format!("<{name}>").into())));
    for line in include_str!("version-1/message-ids.txt").lines() {
        let mut words = line.split(' ');
        let id = words.next().unwrap();
        let said = Language::english().say_with(id, &arguments);
        assert_ne!(said, id, "the message is gone");
        for name in words {
            assert!(said.contains(&format!("<{name}>")), "{id} has lost ${name}");
        }
    }
}

#[test]
fn endless_nesting_is_a_problem_with_its_line_and_overflows_no_stack() {
    let problems = |message: String| {
        let file = format!("best = Mejor\npar = {message}").leak();
        game([("messages/es.ftl", &*file)]).message_problems()
    };
    for (start, opening) in [
        ("", "{"),
        ("{ F(\"}\", ", "F(\n"),
        ("", "{ 1 -> \n *[one] "),
    ] {
        let found = problems(format!("{start}{}", opening.repeat(100_000)));
        assert!(found[0].ends_with("over 200 brackets"), "{found:?}");
    }
    assert!(problems("{".repeat(201))[0].starts_with("messages/es.ftl:2:"));
    assert_eq!(problems("{".repeat(200) + "1" + &"}".repeat(200)), [""; 0]);
    let escapes = (0..300).map(|number| format!("x\nid-{number} = {{\"{{\"}}"));
    assert_eq!(problems(escapes.collect()), [""; 0]);
}
