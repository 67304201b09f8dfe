//! Carries out what the designer asks for.

use std::{error::Error, path::PathBuf};

use muscleman_core::Need;
use muscleman_play::{
    Link, Play, PlayError, Replay, SaveRefusal, Source, Stored, Tone, glossary::Uses,
};
use muscleman_sim::SimCommand;

use crate::{
    action::{Edit, Outgoing, Page, PromptKind, Tool, ToolInput},
    edit::{Editor, Mode, pages::with_last_use, tools::last_cell},
    frame::Screen,
};

pub(super) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// What an edit leaves to the rest of the game.
pub(super) enum FollowUp {
    Sim(SimCommand),
    Send(Outgoing),
    Ask(PromptKind),
    Go(Screen),
}

impl Editor {
    /// Leaves the innermost thing that is under way, and says whether there was one.
    pub(super) fn back(&mut self) -> bool {
        self.news = None;
        let outer = if let Page::Idea(_) = self.page {
            Page::Needs
        } else {
            Page::Check
        };
        !matches!(
            std::mem::replace(&mut self.mode, Mode::Drawing),
            Mode::Drawing
        ) || self.tools.end_stroke()
            || self.tools.selection.take().is_some()
            || self.focus.take().is_some() && !matches!(self.page, Page::Overwrite(_))
            || std::mem::replace(&mut self.page, outer) != Page::Check
    }

    pub fn open(&mut self, source: Source, play: &mut Play) -> Result<(), PlayError> {
        self.session.open(play, source)?;
        (self.mode, self.news, self.tools.selection) = (Mode::Drawing, None, None);
        self.tools.end_stroke();
        self.tools.fit(self.session.draft().size());
        if !matches!(self.page, Page::Level | Page::Needs) {
            self.show(Page::Check);
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, edit: Edit, play: &mut Play) -> Outcome<Option<FollowUp>> {
        if edit != Edit::ToolInput(ToolInput::Release) {
            self.news = None;
        }
        if !matches!(edit, Edit::ToolInput(_)) {
            self.tools.end_stroke();
        }
        let mode = std::mem::replace(&mut self.mode, Mode::Drawing);
        let revisions = self.session.revisions();
        match edit {
            Edit::ToolInput(input) => self.use_tools(input),
            Edit::Undo => _ = revisions.undo(),
            Edit::Redo => _ = revisions.redo(),
            Edit::Set(name, text) => {
                // A test play goes on, so that its panel stays as it is.
                self.mode = mode;
                revisions.edit(|draft| draft.set_field(name, &text))?;
            }
            Edit::Need { idea, is_needed } => {
                let mut needs = revisions.draft().needs();
                needs.retain(|need| *need != idea);
                needs.extend(is_needed.then_some(idea));
                let text = Vec::from_iter(needs.iter().map(Need::to_string)).join(", ");
                revisions.edit(|draft| draft.set_field("needs", &text))?;
                self.show(Page::Needs);
            }
            Edit::Put(cell, items) => {
                revisions.edit(|draft| draft.set([(cell, items)]));
                self.tools.cursor = cell;
                self.show(Page::Check);
            }
            Edit::Ask(kind) => return Ok(Some(FollowUp::Ask(kind))),
            Edit::Show(page) => self.show(page),
            Edit::Try if !matches!(mode, Mode::Drawing) => {}
            Edit::Try | Edit::Watch(_) => {
                let level = revisions.draft().level();
                let level =
                    level.map_err(|_| format!("It can't be played yet. {}", self.problem()))?;
                self.mode = match edit {
                    Edit::Watch(moves) => Mode::Watching(Replay::of(&moves)),
                    _ => Mode::Playing(Uses::of(&level.picture())),
                };
                self.focus = None;
                return Ok(Some(FollowUp::Sim(SimCommand::load(level))));
            }
            Edit::New => self.open(Source::untitled(), play)?,
            Edit::Browse => return Ok(Some(FollowUp::Go(Screen::Library))),
            Edit::Skip { forward } => {
                let end = match forward {
                    true => "There is no level after this one.",
                    false => "There is no level before this one.",
                };
                self.open(self.session.neighbour(forward).ok_or(end)?, play)?;
            }
            Edit::Save => return self.save(None, false, play),
            Edit::Overwrite(path) => return self.save(Some(path), true, play),
            Edit::Share { with_solution } => {
                return Ok(Some(FollowUp::Send(Outgoing::Link(
                    self.link(with_solution)?,
                ))));
            }
            Edit::Download => {
                let draft = Stored::Draft(self.session.source().clone());
                let (name, bytes) = self.session.export(play, &draft)?;
                return Ok(Some(FollowUp::Send(Outgoing::File { name, bytes })));
            }
            Edit::Revert => {
                self.session.revert(play)?;
                self.page = if self.page == Page::Level {
                    Page::Level
                } else {
                    Page::Check
                };
                self.news = Some((Tone::News, "Undo brings your changes back.".into()));
            }
        }
        Ok(None)
    }

    /// Passes `input` to the tools. While an idea is being put together, a press only selects where
    /// it happens.
    fn use_tools(&mut self, mut input: ToolInput) {
        if matches!(
            input,
            ToolInput::Point(_) | ToolInput::Step(_) | ToolInput::Press(_)
        ) {
            self.focus = None;
        }
        match (&input, &self.page) {
            (ToolInput::Press(_), Page::Idea(_)) => {
                (input, self.tools.selection) = (ToolInput::Press(Some(Tool::Select)), None)
            }
            (ToolInput::Tool(_) | ToolInput::Brush(_) | ToolInput::NextBrush(_), Page::Idea(_)) => {
                self.show(Page::Needs)
            }
            _ => {}
        }
        if let Some(feedback) = self.tools.apply(input, self.session.revisions()) {
            self.news = Some((Tone::News, feedback.into()));
        }
        if let (Page::Idea(idea), Some((corner, size))) = (&mut self.page, self.tools.selection) {
            let opposite = corner + last_cell(size);
            *idea = with_last_use(idea, |mechanic_use| mechanic_use.within(corner, opposite));
        }
    }

    /// Why the draft is not a valid level.
    fn problem(&self) -> &str {
        self.session
            .verdict()
            .findings
            .first()
            .map_or("", |finding| &finding.words)
    }

    fn link(&self, with_solution: bool) -> Outcome<Link> {
        let level = self.session.draft().level();
        let level = level.map_err(|_| format!("It can't be shared yet. {}", self.problem()))?;
        let found = self.session.verdict().best.as_ref();
        let solution = found.or(level.solution()).cloned().unwrap_or_default();
        if with_solution && solution.is_empty() {
            return Err("No solution is known yet.".into());
        }
        Ok(Link::new(&level.with_solution(solution), with_solution)?)
    }

    pub(super) fn save(
        &mut self,
        path: Option<PathBuf>,
        may_overwrite: bool,
        play: &mut Play,
    ) -> Outcome<Option<FollowUp>> {
        match self.session.save(play, path.as_deref(), may_overwrite) {
            Ok(()) => {
                self.news = Some((
                    Tone::Good,
                    format!("Saved as {}.", self.session.source().name()),
                ));
                if let Page::Overwrite(_) = self.page {
                    self.show(Page::Check);
                }
            }
            Err(SaveRefusal::Unnamed) => return Ok(Some(FollowUp::Ask(PromptKind::SaveAs))),
            Err(SaveRefusal::WouldOverwrite(path)) => {
                self.show(Page::Overwrite(path));
                self.focus = Some(0);
                self.news = Some((Tone::Warning, "It is not saved yet.".into()));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(None)
    }
}
