//! The files of messages among a game's assets: `messages/es.ftl`.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use fluent_bundle::FluentResource;
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use fluent_syntax::ast;
use unic_langid::LanguageIdentifier;

use super::Language;
use crate::folder::Folder;

/// Every message that the front ends ask for.
pub(crate) const BUILT_IN: &str = include_str!("en.ftl");

/// The most opening brackets in one message. That bounds their nesting, which Fluent's parser follows by recursion.
const MOST_BRACKETS: usize = 200;

/// A game's messages, in all its languages.
#[derive(Default)]
pub(crate) struct Translations {
    files: BTreeMap<LanguageIdentifier, Arc<FluentResource>>,
    /// What could not be read, each with its file and line. The rest of such a file counts.
    pub problems: Vec<String>,
}

fn english() -> LanguageIdentifier {
    "en".parse().expect("a language tag")
}

/// Whether a message's id can have this `letter`.
fn is_in_id(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "-_".contains(letter)
}

/// The number of the first line at which a message has over [`MOST_BRACKETS`].
fn line_with_too_many_brackets(text: &str) -> Option<usize> {
    let mut brackets = 0;
    for (number, line) in (1..).zip(text.lines()) {
        if line.starts_with('#') {
            continue;
        }
        if line.starts_with(is_in_id)
            && line
                .trim_start_matches(is_in_id)
                .trim_start()
                .starts_with('=')
        {
            brackets = 0;
        }
        brackets += line.matches(['{', '(']).count();
        if brackets > MOST_BRACKETS {
            return Some(number);
        }
    }
    None
}

impl Translations {
    pub fn read(assets: &Folder) -> Self {
        let mut all = Self::default();
        for (path, bytes) in
            assets.files_where(|path| path.starts_with("messages/") && path.ends_with(".ftl"))
        {
            let Ok(tag) = path["messages/".len()..path.len() - ".ftl".len()].parse() else {
                all.problems.push(format!(
                    "{path}: name it for its language, as messages/es.ftl or messages/pt-BR.ftl"
                ));
                continue;
            };
            let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
            if is_damaged {
                all.problems
                    .push(format!("{path}: it is not in UTF-8; save it as that"));
                continue;
            }
            if let Some(line) = line_with_too_many_brackets(&text) {
                all.problems.push(format!(
                    "{path}:{line}: this message has over {MOST_BRACKETS} brackets"
                ));
                continue;
            }
            let file =
                FluentResource::try_new(text.into_owned()).unwrap_or_else(|(file, errors)| {
                    for error in errors {
                        let before = file.source().bytes().take(error.pos.start);
                        let line = 1 + before.filter(|&byte| byte == b'\n').count();
                        all.problems.push(format!("{path}:{line}: {error}"));
                    }
                    file
                });
            let mut seen = HashSet::new();
            for entry in file.entries() {
                if let ast::Entry::Message(ast::Message { id, .. }) = entry
                    && !seen.insert(id.name)
                {
                    all.problems.push(format!(
                        "{path}: `{}` is there twice; make one of the two",
                        id.name
                    ));
                }
            }
            all.files.insert(tag, Arc::new(file));
        }
        all
    }

    /// The tags of the game's languages, English first.
    pub fn tags(&self) -> Vec<LanguageIdentifier> {
        let others = self.files.keys().filter(|&tag| *tag != english()).cloned();
        [english()].into_iter().chain(others).collect()
    }

    /// The language that is closest to the `wanted` tag, or else to the system's languages.
    pub fn language(&self, wanted: Option<&str>) -> Language {
        let wanted = wanted
            .map(str::to_owned)
            .into_iter()
            .chain(sys_locale::get_locales());
        let wanted: Vec<LanguageIdentifier> = wanted.filter_map(|tag| tag.parse().ok()).collect();
        let (tags, english) = (self.tags(), english());
        let chosen =
            negotiate_languages(&wanted, &tags, Some(&english), NegotiationStrategy::Lookup)[0];

        let built_in = Arc::new(FluentResource::try_new(BUILT_IN.into()).expect("a test reads it"));
        let own = |tag| self.files.get(tag).cloned();
        let mut languages = Vec::new();
        if *chosen != english {
            languages.push((chosen.clone(), Vec::from_iter(own(chosen))));
        }
        if let Some(file) = own(&english) {
            languages.push((english.clone(), vec![file, built_in.clone()]));
        }
        // The built-in English comes last on its own, in case a message of the game's English can't be
        // filled in.
        languages.push((english.clone(), vec![built_in]));
        Language::new(languages)
    }

    /// Whether a message in the file of the language with that `tag` includes another as `{ id }`.
    pub fn refers_to(&self, tag: &str, id: &str) -> bool {
        let ends_reference = |letter: char| !is_in_id(letter) && letter != '.';
        let source = self.file(tag).map_or("", |file| file.source());
        let mut placeables = source.split('{').skip(1).map(str::trim_start);
        placeables.any(|inside| inside.split(ends_reference).next() == Some(id))
    }

    fn file(&self, tag: &str) -> Option<&Arc<FluentResource>> {
        self.files.get(&tag.parse().ok()?)
    }

    /// The messages in the file of the language with that `tag`, each as `id` or `id.attribute`.
    pub fn ids(&self, tag: &str) -> Vec<String> {
        let file = self.file(tag);
        let mut ids = Vec::new();
        for entry in file.iter().flat_map(|file| file.entries()) {
            if let ast::Entry::Message(ast::Message {
                id,
                value,
                attributes,
                ..
            }) = entry
            {
                ids.extend(value.as_ref().map(|_| id.name.to_owned()));
                ids.extend(
                    attributes
                        .iter()
                        .map(|attribute| format!("{}.{}", id.name, attribute.id.name)),
                );
            }
        }
        ids
    }
}
