//! What is said to the player, in their language.

use std::collections::BTreeSet;

use muscleman_core::{Input, Topic};
use muscleman_level::Entry;

use super::Play;
use crate::{
    error::PlayError,
    game::About,
    glossary::{Uses, topics},
    language::{Translations, level_field},
    level_report::Tone,
    say,
    session::Nudge,
};

impl Play {
    /// Takes the game's language that is closest to the `wanted` tag, or else to the system's. What is wrong in its
    /// files is among the next [warnings](Self::take_warnings).
    pub fn read_messages(&mut self, wanted: Option<&str>) {
        let translations = Translations::read(self.library.game.assets());
        self.language = translations.language(wanted);
        translations
            .problems
            .into_iter()
            .for_each(|problem| self.store.writer.warn(problem));
    }

    /// What the game says about itself.
    pub fn about(&self) -> About {
        let (about, language) = (self.library.game.about(), &self.language);
        About {
            title: language.say_or("game-title", &about.title),
            motto: language.say_or("game-motto", &about.motto),
            version: about.version.clone(),
            ending: language.say_or("game-ending", &about.ending),
            credits: language.say_or("game-credits", &about.credits),
        }
    }

    /// The title of the levels on offer.
    pub fn library_title(&self) -> String {
        match self.library.is_built_in {
            true => self.about().title,
            false => self.library.collection.title().into(),
        }
    }

    /// The title of a level.
    pub fn title_of(&self, entry: &Entry) -> String {
        self.translated(entry, None)
            .unwrap_or_else(|| entry.title())
    }

    /// A field of text of the level in play, such as its `hint` or its `intro`.
    pub fn level_text(&self, field: &str) -> Option<String> {
        let session = self.session.as_ref()?;
        let text = level_field(&session.level, field)?;
        Some(
            self.translated(&session.entry, Some(field))
                .unwrap_or_else(|| text.into()),
        )
    }

    /// A built-in level's translated title or field. Other levels get none, even if one has a built-in
    /// level's id.
    fn translated(&self, entry: &Entry, field: Option<&str>) -> Option<String> {
        self.language
            .of_level(entry, field)
            .filter(|_| self.library.is_built_in)
    }

    /// The game's help, with a heading for each topic. In the campaign, it leaves out the standard kinds that no level has.
    pub fn topics(&self) -> Vec<(String, &Topic)> {
        let mut topics = topics(self.library.game.catalog(), &self.language);
        if self.library.is_built_in {
            let levels = self
                .library
                .collection
                .entries()
                .filter_map(|entry| entry.level().ok());
            let used: BTreeSet<_> = levels
                .flat_map(|level| Uses::of(&level.picture()).things)
                .map(|thing| thing.kind)
                .collect();
            topics.retain(|(_, topic)| {
                !topic.is_standard
                    || topic.kinds.is_empty()
                    || topic.kinds.iter().any(|kind| used.contains(kind))
            });
        }
        topics
    }

    /// Why a level can't be opened. An error in a file is for its designer, and stays in English.
    pub fn explain(&self, error: &PlayError) -> String {
        match error {
            PlayError::Locked(number) => say!(self.language, "level-is-locked", number = *number),
            _ => error.to_string(),
        }
    }

    /// What there is to say about a win in that many steps.
    pub fn congratulation(&self, steps: usize) -> String {
        let language = &self.language;
        let mut sentences = Vec::from_iter(self.level_text("outro"));
        sentences.push(say!(language, "solved-in", count = steps));
        sentences.extend(
            match self
                .session
                .as_ref()
                .and_then(|session| session.best_before)
            {
                Some(best) if steps < best => Some(language.say("new-best")),
                Some(best) if steps > best => Some(say!(language, "your-best-is", count = best)),
                _ => None,
            },
        );
        sentences.extend(self.par().map(|par| match steps.cmp(&par.steps) {
            std::cmp::Ordering::Less => language.say("beats-par"),
            std::cmp::Ordering::Equal => language.say("equals-par"),
            std::cmp::Ordering::Greater => say!(language, "can-be-done-in", count = par.steps),
        }));
        let all = &self.library.collection;
        if all.count() > 1
            && !self.is_finale()
            && all.entries().all(|entry| self.best(&entry).is_some())
        {
            sentences.push(language.say("all-solved"));
        }
        sentences.join(" ")
    }

    /// The line under the board: a hint, news, or the level's own hint. `key` and `accept_key` are as
    /// for [`Advice::words`](crate::Advice::words), and `restart` names the key that restarts.
    pub fn message(
        &self,
        key: impl Fn(usize, Input) -> Option<String>,
        [accept_key, restart]: [&str; 2],
    ) -> Option<(Tone, String)> {
        let (session, language) = (self.session.as_ref()?, &self.language);
        let news = match (&session.replay, session.advice(), self.news) {
            (Some(replay), ..) => replay.words(language),
            (_, Some(advice), _) => advice.words(&session.uses, key, accept_key, language),
            _ if session.nudge == Nudge::Showing => say!(
                language,
                "nudge",
                nudge = self.level_text("nudge")?,
                key = accept_key
            ),
            _ if let Some(why) = &session.lost => {
                return Some((
                    Tone::Bad,
                    say!(language, "lost", why = language.translate(why)),
                ));
            }
            (.., Some(news)) => language.say(news),
            _ if session.is_resumed => say!(language, "resumed", key = restart),
            _ if let Some(intro) = self.level_text("intro").filter(|_| !session.is_changed) => {
                intro
            }
            _ => return Some((Tone::Plain, self.level_text("hint")?)),
        };
        Some((Tone::News, news))
    }
}
