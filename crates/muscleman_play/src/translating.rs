//! What a translator has to translate.

use std::collections::HashSet;

use muscleman_core::{Catalog, Value};

use crate::{
    game::Game,
    glossary::kind_name,
    language::{BUILT_IN, LEVEL_FIELDS, Translations, id_of, level_field},
};

/// The ids of the title, the motto, the ending and the credits that a [`Game`] was given.
const ABOUT_IDS: [&str; 4] = ["game-title", "game-motto", "game-ending", "game-credits"];

/// How far a game is translated into one language.
#[derive(Debug)]
#[non_exhaustive]
pub struct Untranslated {
    /// The messages that are still to be translated, as a Fluent file.
    pub text: String,
    /// What is wrong in the game's files of messages, each with its place.
    pub problems: Vec<String>,
    /// The ids in the language's file that nothing is known to ask for, and that are probably misspelt.
    ///
    /// A game's own code may ask for any id, so each one in the game's English counts as used. So does each that
    /// starts with `text-`, as rules give the reasons for a loss only in play.
    pub unused: Vec<String>,
}

impl Game {
    /// Checks the file of the language with that `tag`, and lists what it lacks. The reasons for which a
    /// rule ends a game are not listed, as they are known only in play.
    pub fn untranslated(&self, tag: &str) -> Untranslated {
        let translations = Translations::read(self.assets());
        let mut known = HashSet::from_iter(translations.ids(tag));
        let mut text = built_in(&known);

        let (about, mut own) = (self.about(), String::new());
        let mut add = |id: String, words: &str| {
            if !words.is_empty() && known.insert(id.clone()) {
                own += &format!("{id} = {}\n", escaped(words));
            }
        };
        let about = [&about.title, &about.motto, &about.ending, &about.credits];
        for (id, words) in ABOUT_IDS.into_iter().zip(about) {
            add(id.into(), words);
        }
        let chapters = self
            .campaign()
            .chapters()
            .iter()
            .map(|chapter| chapter.title().to_owned());
        for words in texts_of(self.catalog()).into_iter().chain(chapters) {
            add(id_of("text", &words), &words);
        }
        for entry in self.campaign().entries() {
            let (id, Ok(level)) = (id_of("level", &entry.id()), entry.level()) else {
                continue;
            };
            let fields = LEVEL_FIELDS.map(|field| Some((field, level_field(&level, field)?)));
            let is_missing = |(field, _): &(&str, &str)| !known.contains(&format!("{id}.{field}"));
            let fields = (fields.into_iter().flatten().filter(is_missing))
                .map(|(field, words)| format!("    .{field} = {}\n", escaped(words)));
            let fields = String::from_iter(fields);
            let is_begun = known.contains(&id)
                || LEVEL_FIELDS
                    .iter()
                    .any(|field| known.contains(&format!("{id}.{field}")));
            if !is_begun {
                own += &format!("{id} = {}\n{fields}", escaped(&entry.title()));
            } else if !fields.is_empty() {
                // A second message of that id would not count.
                own += &format!("# Add to {id}:\n");
                own.extend(fields.lines().map(|line| format!("# {line}\n")));
            }
        }
        if !own.is_empty() {
            text += &format!("## The game's own\n\n{own}");
        }
        Untranslated {
            text,
            unused: self.unused_ids(&translations, tag),
            problems: translations.problems,
        }
    }

    /// The [`problems`](Untranslated::problems) in all the game's files of messages.
    pub fn message_problems(&self) -> Vec<String> {
        Translations::read(self.assets()).problems
    }

    /// The [`unused`](Untranslated::unused) ids in the file of the language with that `tag`.
    pub fn unused_messages(&self, tag: &str) -> Vec<String> {
        self.unused_ids(&Translations::read(self.assets()), tag)
    }

    fn unused_ids(&self, translations: &Translations, tag: &str) -> Vec<String> {
        let built_in = BUILT_IN
            .lines()
            .filter_map(|line| Some(line.split_once(" =")?.0));
        let mut used: HashSet<_> = built_in.chain(ABOUT_IDS).map(String::from).collect();
        used.extend(translations.ids("en"));
        for entry in self.campaign().entries() {
            let id = id_of("level", &entry.id());
            used.extend(LEVEL_FIELDS.map(|field| format!("{id}.{field}")));
            used.insert(id);
        }
        let mut ids = translations.ids(tag);
        ids.retain(|id| {
            !used.contains(id) && !id.starts_with("text-") && !translations.refers_to(tag, id)
        });
        ids
    }
}

/// The built-in messages that are not `known`, under their headings.
fn built_in(known: &HashSet<String>) -> String {
    let mut text = String::new();
    for section in BUILT_IN.split("## ").skip(1) {
        let (heading, messages) = section.split_once("\n\n").unwrap_or_default();
        let mut is_wanted = false;
        let wanted = messages.lines().filter(|line| {
            if !line.starts_with(' ') {
                is_wanted = line
                    .split_once(" =")
                    .is_some_and(|(id, _)| !known.contains(id));
            }
            is_wanted
        });
        let wanted = Vec::from_iter(wanted).join("\n");
        if !wanted.is_empty() {
            text += &format!("## {heading}\n\n{wanted}\n\n");
        }
    }
    text
}

/// All that the rules have declared and a player may read.
fn texts_of(catalog: &Catalog) -> Vec<String> {
    /// A variable with more values is a number.
    const MOST_WORDS: usize = 64;
    let kinds = catalog
        .built_in
        .iter()
        .map(|item| item.kind())
        .chain(catalog.kinds.iter().map(|own| own.kind));
    let mut texts = Vec::from_iter(kinds.map(kind_name));
    texts.extend(
        catalog
            .topics
            .iter()
            .flat_map(|topic| [topic.heading, topic.sentence])
            .map(String::from),
    );
    texts.extend(
        catalog
            .inputs
            .iter()
            .map(|&(_, does)| does)
            .chain(catalog.cell_inputs)
            .map(String::from),
    );
    texts.extend(
        catalog
            .level_variables
            .iter()
            .map(|&place| catalog.variables[place].name().replace('_', " ")),
    );
    for place in 0..catalog.variables.len() {
        let values = catalog
            .range(place)
            .take(MOST_WORDS)
            .map(|code| catalog.value(place, code));
        texts.extend(
            values
                .filter(|value| matches!(value, Value::Word(_)))
                .map(|word| word.to_string().to_lowercase()),
        );
    }
    texts
}

/// `words` as the value of a message, in which some signs are syntax.
fn escaped(words: &str) -> String {
    let literal = |sign: char| format!("{{\"{sign}\"}}");
    let line = |line: &str| {
        let signs = line.trim().char_indices().map(|(place, sign)| match sign {
            '{' | '}' => literal(sign),
            '[' | '*' | '.' if place == 0 => literal(sign),
            _ => sign.into(),
        });
        String::from_iter(signs)
    };
    Vec::from_iter(words.lines().map(line)).join("\n        ")
}
