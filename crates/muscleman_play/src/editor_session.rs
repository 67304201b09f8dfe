//! All that an editor needs but its screen: drafts and their files, and the solver beside them.

mod document;
mod last_visit;
mod source;
mod stored;
mod unsaved;

use std::path::{Path, PathBuf};

use crate::{
    error::PlayError,
    game::Game,
    job::{Inbox, Job, Reply, Request},
    level_report::{LevelReport, Tone},
    play::Play,
    store::disk,
    suggestions::Suggestions,
    wake::Waker,
    watch::Watch,
};
use muscleman_core::Pos;
use muscleman_level::{Draft, LevelError, Problem, Revisions};

use self::{document::Document, last_visit::LastVisit, source::Original, unsaved::UnsavedFiles};
pub use self::{
    source::Source,
    stored::{Listing, Stored},
};

/// The state of a level editor: the open drafts, their files, and what the solver makes of the current
/// one. No call waits for a search.
///
/// Unsaved work is kept in the player's folder, so any draft can be left at any time. A draft that stays
/// open keeps its undo history too.
pub struct EditorSession {
    /// Whether the solver looks for [`suggestions`](Self::suggestions).
    pub wants_suggestions: bool,
    game: Game,
    waker: Waker,
    document: Document,
    others: Vec<Document>,
    watch: Option<(Watch, Inbox<()>)>,
    /// The draft that the verdict and the suggestions are of.
    checked_draft: Option<Draft>,
    /// The source and the locks that the next visit will start from.
    recorded_visit: Option<(Source, Vec<Pos>)>,
    verdict: Search<LevelReport>,
    suggestions: Search<Suggestions>,
}

/// What a search has found so far, and its job if one was started.
#[derive(Default)]
struct Search<T> {
    found: T,
    job: Option<Job>,
}

/// Why a draft was not saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveRefusal {
    /// The draft has no file yet.
    #[error("it has no file yet")]
    Unnamed,
    /// The file holds something else than what the draft was made from.
    #[error("{0}: this would overwrite what another program has written")]
    WouldOverwrite(PathBuf),
    /// A file can't have that name, for this reason.
    #[error("{0}")]
    Name(&'static str),
    /// The file could not be written.
    #[error(transparent)]
    Failed(#[from] LevelError),
}

impl EditorSession {
    /// Opens `source`; by default what was open last, or else the latest unsaved work, or else a new level.
    pub fn new(play: &Play, source: Option<Source>) -> Result<Self, PlayError> {
        let (game, store) = (play.library.game.clone(), &play.store);
        if let Some(Err(warning)) = play.folder().map(LastVisit::try_read) {
            store.writer.warn(warning);
        }
        let files = || unsaved_files(play, []);
        let latest = || {
            let unsaved = files()?.sources(&game, Vec::new());
            let is_there = |source: &&Source| {
                unsaved.contains(source)
                    || source
                        .read(&game)
                        .is_ok_and(|original| original.board.is_some())
            };
            let visit = LastVisit::read(play.folder());
            visit.source().filter(is_there).or(unsaved.first()).cloned()
        };
        let source = source.or_else(latest).unwrap_or_else(Source::untitled);
        let mut session = Self {
            wants_suggestions: false,
            document: Document::open(&game, source, store, files())?,
            game,
            waker: play.waker.clone(),
            others: Vec::new(),
            watch: None,
            checked_draft: None,
            recorded_visit: None,
            verdict: Default::default(),
            suggestions: Default::default(),
        };
        session.watch_file();
        Ok(session)
    }

    /// Makes the draft of `source` the current one. After an error, the current draft is unchanged.
    pub fn open(&mut self, play: &mut Play, source: Source) -> Result<(), PlayError> {
        self.document.keep(&mut play.store);
        self.release_taken_names(play);
        let known = self
            .documents()
            .position(|document| document.source == source);
        let is_displaced = |document: &Document| document.is_displaced(&self.game);
        let displaced =
            known.filter(|&place| self.documents().nth(place).is_some_and(is_displaced));
        let document = match known.filter(|_| displaced.is_none()) {
            Some(place) if place == self.others.len() => {
                self.compare_file();
                return Ok(());
            }
            Some(place) => self.others.remove(place),
            None => {
                let files = unsaved_files(play, self.documents());
                Document::open(&self.game, source.clone(), &play.store, files)?
            }
        };
        (self.others).push(std::mem::replace(&mut self.document, document));
        if let Some(place) = displaced {
            let document = &mut self.others[place];
            let (of, file) = (Box::new(source), document.file.clone().unwrap_or_default());
            document.source = Source::Aside { of, file };
        }
        self.watch_file();
        Ok(())
    }

    /// Where the current draft comes from.
    pub fn source(&self) -> &Source {
        &self.document.source
    }

    /// The current draft.
    pub fn draft(&self) -> &Draft {
        self.document.revisions.draft()
    }

    /// The current draft with its undo history, through which it is edited.
    pub fn revisions(&mut self) -> &mut Revisions {
        &mut self.document.revisions
    }

    /// Whether the current draft has unsaved work, as of the last [`tick`](Self::tick).
    pub fn is_modified(&self) -> bool {
        self.document.is_modified
    }

    /// Whether another program has changed the draft's file, and that change has not been taken in.
    pub fn is_outdated(&self) -> bool {
        self.document.is_outdated
    }

    /// What the solver makes of the draft, or what keeps the draft from being a level.
    pub fn verdict(&self) -> &LevelReport {
        &self.verdict.found
    }

    /// The changes of one cell that would improve the draft.
    pub fn suggestions(&self) -> &Suggestions {
        &self.suggestions.found
    }

    /// The next level in its folder or its collection, or the one before.
    pub fn neighbour(&self, forward: bool) -> Option<Source> {
        self.source().neighbour(&self.game, forward)
    }

    /// The folder of the latest draft that has a file, or else the working directory.
    pub fn folder(&self) -> PathBuf {
        let mut all = self.others.iter().chain([&self.document]).rev();
        let folder = all.find_map(|document| match &document.source {
            Source::File(path) => Some(path.parent()?.to_owned()),
            _ => None,
        });
        folder.unwrap_or_else(|| disk::levels_folder(self.game.name()))
    }

    /// What to call the draft's file, from its title.
    pub fn file_stem(&self) -> Option<String> {
        source::file_stem(self.draft())
    }

    /// The other drafts that have unsaved work, the latest first.
    pub fn unsaved(&self, play: &Play) -> Vec<Source> {
        let taken = Vec::from_iter(self.documents().map(|document| document.source.clone()));
        // Another window may have written where a draft of ours that has no unsaved work would.
        let files = unsaved_files(
            play,
            self.documents().filter(|document| document.has_file()),
        );
        let left = files.map_or_else(Vec::new, |files| files.sources(&self.game, taken));
        let open = self
            .others
            .iter()
            .rev()
            .filter(|document| document.is_modified);
        open.map(|document| document.source.clone())
            .chain(left)
            .collect()
    }

    /// Writes the draft to its file, or to `path`, which gets the extension `.ron` and becomes its file.
    pub fn save(
        &mut self,
        play: &mut Play,
        path: Option<&Path>,
        may_overwrite: bool,
    ) -> Result<(), SaveRefusal> {
        let path = match (path, self.source()) {
            (Some(path), _) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                source::check_name(&name).map_err(SaveRefusal::Name)?;
                source::absolute(&source::with_extension(path))
            }
            (None, Source::File(path)) => path.clone(),
            (None, _) => return Err(SaveRefusal::Unnamed),
        };
        let (text, source) = (self.draft().to_ron()?, Source::File(path.clone()));
        let (on_disk, is_own) = (source::fingerprint(&path)?, source == *self.source());
        let is_foreign = on_disk.is_some() && !(is_own && on_disk == self.document.based_on);
        if !may_overwrite && (is_foreign || self.unsaved(play).contains(&source)) {
            return Err(SaveRefusal::WouldOverwrite(path));
        }
        let written = source::write(&self.game, &path, &text, is_own)?;
        // The folder may not have been there before.
        let saved_as = Source::File(source::absolute(&path));
        self.document.forget(&mut play.store);
        if !is_own {
            let files = unsaved_files(play, self.documents());
            self.document.file = files.map(|files| files.free_name(&saved_as));
        }
        self.others.retain(|document| document.source != source);
        let document = &mut self.document;
        document.board = source::board_hash(document.revisions.draft());
        document.based_on = Some(written);
        (document.source, document.saved) = (saved_as, Some(text));
        document.keep(&mut play.store);
        self.watch_file();
        Ok(())
    }

    /// Discards the unsaved work, and goes back to the source as it is now. That is an edit, so it can be undone.
    pub fn revert(&mut self, play: &mut Play) -> Result<(), PlayError> {
        let original = match (self.source().read(&self.game), self.source()) {
            // The level that the draft was copied from is gone.
            (Err(_), Source::Copy(..)) => Original::blank(&self.game),
            (original, _) => original?,
        };
        self.document.reset(original);
        self.document.forget(&mut play.store);
        self.document.keep(&mut play.store);
        Ok(())
    }

    /// Follows the edits since the last call, takes in a changed file unless there is unsaved work, and
    /// hears what the searches have found.
    pub fn tick(&mut self, play: &mut Play) {
        if self.checked_draft.as_ref() != Some(self.draft()) {
            self.document.keep(&mut play.store);
        }
        self.record_visit(play);
        if self
            .watch
            .as_ref()
            .and_then(|(_, inbox)| inbox.take())
            .is_some()
        {
            self.compare_file();
        }
        if self.document.is_outdated && !self.document.is_modified {
            match self.source().read(&self.game) {
                Ok(original) => self.document.reset(original),
                // The file can't be read now, so the open draft is the only copy.
                Err(_) => self.document.saved = None,
            }
            self.document.keep(&mut play.store);
        }
        if self.checked_draft.as_ref() != Some(self.draft()) {
            self.start_check();
        }
        if self.wants_suggestions != self.suggestions.job.is_some() {
            let level = self
                .wants_suggestions
                .then(|| self.draft().level().ok())
                .flatten();
            let locked = self.draft().locked().iter().copied().collect();
            let request = Request::Suggestions { locked };
            self.suggestions = Search {
                found: Suggestions::default(),
                job: level.map(|level| Job::start(&self.game, &level, request, &self.waker)),
            };
        }
        for job in self.verdict.job.iter().chain(&self.suggestions.job) {
            match job.replies.take() {
                Some(Reply::Verdict(verdict)) => self.verdict.found = verdict,
                Some(Reply::Suggestions(found)) => self.suggestions.found = found,
                _ => {}
            }
        }
    }

    /// Stops the searches, until the next tick.
    pub fn suspend(&mut self, play: &mut Play) {
        self.document.keep(&mut play.store);
        (self.checked_draft, self.verdict, self.suggestions) = Default::default();
    }

    /// Gives a new file of unsaved work to each unmodified draft whose file another window has since
    /// taken.
    fn release_taken_names(&mut self, play: &Play) {
        let Some(mut files) = unsaved_files(play, self.documents()) else {
            return;
        };
        for document in self.others.iter_mut().chain([&mut self.document]) {
            if !document.has_file() && document.file.as_deref().is_some_and(disk::exists) {
                document.file = Some(files.free_name(&document.source));
                files.open.extend(document.file.clone());
            }
        }
    }

    fn record_visit(&mut self, play: &Play) {
        let now = (
            self.source().clone(),
            Vec::from_iter(self.draft().locked().iter().copied()),
        );
        if let Some(profile) = play
            .folder()
            .filter(|_| self.recorded_visit.as_ref() != Some(&now))
        {
            let (source, locks) = &now;
            LastVisit::note(profile, source, locks.clone());
            self.recorded_visit = Some(now);
        }
    }

    /// All the drafts that are open.
    fn documents(&self) -> impl Iterator<Item = &Document> {
        self.others.iter().chain([&self.document])
    }

    fn start_check(&mut self) {
        (self.checked_draft, self.suggestions) = (Some(self.draft().clone()), Default::default());
        self.verdict = match self.draft().level() {
            Ok(level) => Search {
                found: LevelReport::pending(),
                job: Some(Job::start(
                    &self.game,
                    &level,
                    Request::Verdict,
                    &self.waker,
                )),
            },
            Err(muscleman_level::DraftError { problem, cell, .. }) => {
                let words = match problem {
                    // The usual message speaks of glyphs, which the editor doesn't show.
                    Problem::NoPlayer => "It has no player yet.".into(),
                    problem => problem.to_string(),
                };
                let mut verdict = LevelReport::saying(Tone::Warning, words);
                verdict.findings[0].cells.extend(cell);
                Search {
                    found: verdict,
                    job: None,
                }
            }
        };
    }

    fn watch_file(&mut self) {
        self.watch = None;
        if let Source::File(path) = self.source()
            && !cfg!(target_family = "wasm")
        {
            let (inbox, deliver) = Inbox::new(&self.waker);
            self.watch = Some((
                Watch::start(vec![path.clone()], |_| true, move || deliver(())),
                inbox,
            ));
        }
        self.compare_file();
    }

    /// Notes whether the draft's file has changed. If the file is gone, the draft is the only copy, and
    /// counts as unsaved.
    fn compare_file(&mut self) {
        let document = &mut self.document;
        let Source::File(path) = &document.source else {
            return;
        };
        let on_disk = source::fingerprint(path).ok().flatten();
        document.is_outdated = on_disk.is_some() && on_disk != document.based_on;
        if on_disk.is_none() && document.based_on.take().is_some() {
            (document.saved, self.checked_draft) = (None, None);
        }
    }
}

/// The files of unsaved work that none of the `open` documents uses, or `None` if the player has no
/// folder.
fn unsaved_files<'a, 'b>(
    play: &'a Play,
    open: impl IntoIterator<Item = &'b Document>,
) -> Option<UnsavedFiles<'a>> {
    let open = open
        .into_iter()
        .filter_map(|document| document.file.clone());
    Some(UnsavedFiles {
        profile: play.folder()?,
        open: open.chain(play.store.drafts_being_removed()).collect(),
    })
}

impl Play {
    /// The level that is up, or would be, as something to edit.
    pub fn source(&self) -> Source {
        let path = self.options.path.as_deref().unwrap_or(Path::new(""));
        Source::in_library(&self.library, path, self.current)
    }
}
