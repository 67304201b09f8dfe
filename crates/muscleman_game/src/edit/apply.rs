//! Carries out what the designer asks for.

use std::{error::Error, path::PathBuf};

use bevy::prelude::*;
use muscleman_core::Size;
use muscleman_level::Draft;
use muscleman_play::{Link, Play, Refusal, Replay, Source, Tone, Workshop, glossary::Uses};
use muscleman_sim::SimCommand;

use super::{
    Edit, Editor, Mode, Page,
    hand::Touch,
    prompt::{Ask, Prompt},
};
use crate::{IN_BROWSER, sharing::Outgoing};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The title, as the name of a file.
fn file_stem(draft: &Draft) -> String {
    let title = draft.field("title").to_lowercase();
    let words = title
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty());
    words.take(8).collect::<Vec<_>>().join("-")
}

impl Editor {
    /// Leaves the innermost thing that is under way, and says whether there was one.
    pub(super) fn back(&mut self) -> bool {
        self.news = None;
        self.prompt.take().is_some()
            || !matches!(
                std::mem::replace(&mut self.mode, Mode::Drawing),
                Mode::Drawing
            )
            || self.hand.let_go()
            || self.hand.selection.take().is_some()
            || self.focus.take().is_some()
                && !matches!(self.page, Page::Open(..) | Page::Overwrite(_))
            || std::mem::replace(&mut self.page, Page::Check) != Page::Check
    }

    pub(super) fn open(&mut self, source: Source, play: &mut Play) -> Outcome {
        self.workshop.open(play, source)?;
        self.hand.selection = None;
        self.hand.fit(self.workshop.draft().size());
        if self.page != Page::Level {
            self.show(Page::Check);
        }
        Ok(())
    }

    /// Gives what the sim is to do.
    pub(super) fn apply(&mut self, edit: Edit, play: &mut Play) -> Outcome<Option<SimCommand>> {
        if edit != Edit::Touch(Touch::Release) {
            self.news = None;
        }
        if !matches!(edit, Edit::Touch(_)) {
            self.hand.let_go();
        }
        if edit != Edit::Answer {
            self.prompt = None;
        }
        let (mode, revisions) = (
            std::mem::replace(&mut self.mode, Mode::Drawing),
            self.workshop.revisions(),
        );
        match edit {
            Edit::Touch(touch) => {
                let remark = self.hand.touch(touch, revisions);
                self.news = remark
                    .map(|it| (Tone::News, it.into()))
                    .or(self.news.take());
                self.focus = None;
            }
            Edit::Undo => _ = revisions.undo(),
            Edit::Redo => _ = revisions.redo(),
            Edit::Set(name, text) => {
                revisions.edit(|it| it.set_field(name, &text))?;
                self.news = Some((Tone::News, format!("`{name}` is set.")));
            }
            Edit::Put(cell, items) => {
                revisions.edit(|it| it.set([(cell, items)]));
                self.hand.cursor = cell;
                self.show(Page::Check);
            }
            Edit::Ask(ask) => self.ask(ask),
            Edit::Answer => {
                if let Some((ask, text)) = self.prompt.as_ref().map(|it| (it.ask, it.text())) {
                    let prompt = self.prompt.take();
                    // It stays open after a mistake.
                    self.answer(ask, text.trim(), play)
                        .inspect_err(|_| self.prompt = prompt)?;
                }
            }
            Edit::Show(page) => self.show(page),
            Edit::Try if !matches!(mode, Mode::Drawing) => {}
            Edit::Try | Edit::Watch(_) => {
                let level = revisions
                    .draft()
                    .level()
                    .map_err(|why| format!("It can't be played yet: {why}"))?;
                self.mode = match edit {
                    Edit::Watch(moves) => Mode::Watching(Replay::of(&moves)),
                    _ => Mode::Playing(Uses::of(&play.library.game.picture(&level))),
                };
                self.focus = None;
                return Ok(Some(SimCommand::load(level)));
            }
            Edit::Pick => {}
            Edit::New => self.open(Source::untitled(), play)?,
            Edit::Browse(folder) => {
                let folder = folder.unwrap_or_else(|| self.workshop.folder());
                self.show(Page::Open(
                    folder.clone(),
                    Workshop::list(&folder),
                    self.workshop.unsaved(play),
                ));
                self.focus = Some(0);
            }
            Edit::Open(source) => self.open(source, play)?,
            Edit::OpenPath(path) => {
                self.open(Source::of(&play.library.game, &path, None)?, play)?
            }
            Edit::Skip { forward } => {
                let end = if forward {
                    "There is no level after this one."
                } else {
                    "There is no level before this one."
                };
                self.open(self.workshop.neighbour(forward).ok_or(end)?, play)?;
            }
            Edit::Save => self.save(None, false, play)?,
            Edit::SaveAs {
                path,
                may_overwrite,
            } => self.save(Some(path), may_overwrite, play)?,
            Edit::Share { with_solution } => {
                let level = revisions
                    .draft()
                    .level()
                    .map_err(|why| format!("It can't be shared yet: {why}"))?;
                let found = self.workshop.verdict().best.as_ref();
                let solution = found.or(level.solution()).cloned().unwrap_or_default();
                if with_solution && solution.is_empty() {
                    return Err("No solution is known yet.".into());
                }
                self.outgoing = Some(Outgoing::Link(Link::new(
                    &level.with_solution(solution),
                    with_solution,
                )?));
            }
            Edit::Download => {
                let name = match self.workshop.source() {
                    file @ Source::File(_) => file.name(),
                    _ => {
                        Some(file_stem(self.workshop.draft()))
                            .filter(|it| !it.is_empty())
                            .unwrap_or("level".into())
                            + ".ron"
                    }
                };
                self.outgoing = Some(Outgoing::File {
                    name,
                    text: self.workshop.draft().to_ron()?,
                });
            }
            Edit::Revert => {
                self.workshop.revert(play)?;
                self.show(Page::Check);
                self.news = Some((Tone::News, "Undo brings your changes back.".into()));
            }
        }
        Ok(None)
    }

    fn ask(&mut self, ask: Ask) {
        let draft = self.workshop.draft();
        let before = match ask {
            Ask::Field(name) => draft.field(name),
            Ask::Cell => draft.cell_text(self.hand.cursor),
            Ask::Size => format!("{}x{}", draft.size().width, draft.size().height),
            Ask::SaveAs => file_stem(draft),
            Ask::Open => String::new(),
        };
        self.prompt = Some(Prompt {
            ask,
            before,
            after: String::new(),
        });
    }

    fn answer(&mut self, ask: Ask, text: &str, play: &mut Play) -> Outcome {
        let (at, folder) = (self.hand.cursor, self.folder());
        let path = match text.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => folder.join(text),
        };
        let revisions = self.workshop.revisions();
        match ask {
            Ask::Field(name) => revisions.edit(|it| it.set_field(name, text))?,
            Ask::Cell => revisions.edit(|it| it.set_cell_text(at, text))?,
            Ask::Size => {
                let side =
                    |text: &str| text.trim().parse().ok().filter(|it| (1..=256).contains(it));
                let sides = text
                    .split_once(['x', 'X', '×', ' ', ','])
                    .and_then(|it| side(it.0).zip(side(it.1)));
                let size =
                    Size::from(sides.ok_or("A size is a width and a height from 1 to 256.")?);
                revisions.edit(|it| it.resize(size));
            }
            Ask::SaveAs
                if text.is_empty()
                    || text.ends_with('/')
                    || path.is_dir()
                    || IN_BROWSER && text.contains('/') =>
            {
                return Err("Type a name for the file.".into());
            }
            Ask::SaveAs => self.save(Some(path), false, play)?,
            Ask::Open if path.is_dir() => _ = self.apply(Edit::Browse(Some(path)), play)?,
            Ask::Open => {
                let is_named =
                    play.library.game.campaign().find(text).is_some() || Link::find(text).is_some();
                let is_built_in = !path.exists() && is_named;
                self.apply(
                    Edit::OpenPath(if is_built_in { text.into() } else { path }),
                    play,
                )?;
            }
        }
        Ok(())
    }

    /// What a typed path starts from.
    pub(super) fn folder(&self) -> PathBuf {
        match &self.page {
            Page::Open(folder, ..) => folder.clone(),
            _ => self.workshop.folder(),
        }
    }

    fn save(&mut self, path: Option<PathBuf>, may_overwrite: bool, play: &mut Play) -> Outcome {
        match self.workshop.save(play, path.as_deref(), may_overwrite) {
            Ok(()) => {
                self.news = Some((
                    Tone::Good,
                    format!("Saved as {}.", self.workshop.source().name()),
                ));
                if matches!(self.page, Page::Overwrite(_) | Page::Open(..)) {
                    self.show(Page::Check);
                }
            }
            Err(Refusal::Unnamed) => self.ask(Ask::SaveAs),
            Err(Refusal::WouldOverwrite(path)) => {
                self.show(Page::Overwrite(path));
                self.focus = Some(0);
                self.news = Some((Tone::Warning, "It is not saved yet.".into()));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}
