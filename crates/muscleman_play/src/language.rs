//! What a player reads, as [Fluent](https://projectfluent.org) messages.

mod files;

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use muscleman_level::{Entry, Level};
use unic_langid::LanguageIdentifier;

pub(crate) use self::files::{BUILT_IN, Translations};
use crate::words::capitalized;

/// The message with that id in a [`Language`], with these arguments: `say!(language, "steps", count = 3)`.
#[macro_export]
macro_rules! say {
    ($language:expr, $id:expr $(, $name:ident = $value:expr)+ $(,)?) => {
        $language.say_with($id, &[$((stringify!($name), $value.into())),+])
    };
}

/// A game's words in one language. A message that this lacks comes from the game's English, or else from the built-in one.
#[derive(Clone)]
pub struct Language {
    /// The bundles are searched in order, from the chosen language to the built-in English.
    bundles: Arc<[FluentBundle<Arc<FluentResource>>]>,
}

impl Language {
    /// The built-in messages, in which the tools for designers speak.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Language> =
            LazyLock::new(|| Translations::default().language(None));
        &ENGLISH
    }

    /// Makes a bundle of each language's files. Where two files have a message, the earlier counts.
    fn new(languages: Vec<(LanguageIdentifier, Vec<Arc<FluentResource>>)>) -> Self {
        let bundle = |(tag, files): (_, Vec<_>)| {
            let mut bundle = FluentBundle::new_concurrent(vec![tag]);
            // Neither a terminal nor the pixel font knows the marks that isolate a direction of writing.
            bundle.set_use_isolating(false);
            // The error only says that a message was there already.
            files
                .into_iter()
                .for_each(|file| _ = bundle.add_resource(file));
            bundle
        };
        Self {
            bundles: languages.into_iter().map(bundle).collect(),
        }
    }

    /// The language's tag, such as `es` or `pt-BR`.
    pub fn tag(&self) -> String {
        self.bundles[0].locales[0].to_string()
    }

    /// What the language calls itself, which is its message `language`.
    pub fn name(&self) -> String {
        let (bundle, mut errors) = (&self.bundles[0], Vec::new());
        let pattern = bundle
            .get_message("language")
            .and_then(|message| message.value());
        pattern.map_or_else(
            || self.tag(),
            |pattern| bundle.format_pattern(pattern, None, &mut errors).into(),
        )
    }

    /// The message with that id, or the id if there is none.
    pub fn say(&self, id: &str) -> String {
        self.say_with(id, &[])
    }

    /// The message with that id, filled in with `arguments`, or the id if there is none. [`say!`] is
    /// shorter.
    pub fn say_with(&self, id: &str, arguments: &[(&str, FluentValue)]) -> String {
        self.find(id, None, arguments).unwrap_or_else(|| id.into())
    }

    /// Translates a text from the game's rules, or the name of a chapter. Its id is `text-` and its
    /// words, joined by `-`.
    pub fn translate(&self, text: &str) -> String {
        self.find(&id_of("text", text), None, &[])
            .unwrap_or_else(|| text.into())
    }

    /// [Translates](Self::translate) `text` and gives it a capital, for the start of a sentence or a
    /// button.
    pub fn label(&self, text: &str) -> String {
        capitalized(self.translate(text))
    }

    /// The message with that id, or else `usual`.
    pub(crate) fn say_or(&self, id: &str, usual: &str) -> String {
        self.find(id, None, &[]).unwrap_or_else(|| usual.into())
    }

    /// A built-in level's title or, with a `field`, one of its [`LEVEL_FIELDS`].
    pub(crate) fn of_level(&self, entry: &Entry, field: Option<&str>) -> Option<String> {
        self.find(&id_of("level", &entry.id()), field, &[])
    }

    /// A message that can't be filled in counts as missing.
    fn find(
        &self,
        id: &str,
        attribute: Option<&str>,
        arguments: &[(&str, FluentValue)],
    ) -> Option<String> {
        let arguments = FluentArgs::from_iter(arguments.iter().cloned());
        self.bundles.iter().find_map(|bundle| {
            let (message, mut errors) = (bundle.get_message(id)?, Vec::new());
            let pattern = match attribute {
                Some(name) => message.get_attribute(name)?.value(),
                None => message.value()?,
            };
            let words = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
            errors.is_empty().then(|| words.into_owned())
        })
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Language").field(&self.tag()).finish()
    }
}

/// The fields of a level that a player reads, beside its title.
pub(crate) const LEVEL_FIELDS: [&str; 4] = ["intro", "hint", "nudge", "outro"];

/// One of the [`LEVEL_FIELDS`], as the level's file has it.
pub(crate) fn level_field<'a>(level: &'a Level, field: &str) -> Option<&'a str> {
    match field {
        "hint" => level.hint(),
        "nudge" => level.nudge(),
        _ => level.text(field),
    }
}

/// The message id made of `prefix` and the words of `text`. An id is ASCII, so any other letter is
/// written as its number.
pub(crate) fn id_of(prefix: &str, text: &str) -> String {
    let words = text
        .split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let mut id = prefix.to_owned();
    for word in words {
        id.push('-');
        for letter in word.chars() {
            match letter.is_ascii() {
                true => id.push(letter),
                false => id += &format!("_{:x}", u32::from(letter)),
            }
        }
    }
    id
}
