//! Playing Muscleman, with no screen: which level is up, autosave and progress, hints, and reloading.
//! A front end draws, and turns keys into the calls of `Play`, and an editor into those of `EditorSession`.
//! In a Bevy app, the [`PlayPlugin`] makes those calls.
//!
//! ```
//! use muscleman_play::{Options, Play};
//! use muscleman_play::Profile;
//! use muscleman_sim::prelude::*;
//!
//! # let folder = tempfile::tempdir()?;
//! let mut play = Play::new(&Options::new(Default::default()), Ok(Profile::in_folder(folder.path())))?;
//! let mut sim = Sim::new();
//! play.open(1, &mut sim)?;
//!
//! let batch = sim.step(Dir::Right)?.clone();
//! play.record_batch(&batch, sim.world());
//! // Nothing waits for the disk but this.
//! assert!(play.finish(sim.world()).warnings.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod editor_session;
mod error;
mod folder;
mod game;
pub mod glossary;
mod hint;
mod host;
mod job;
mod language;
mod level_report;
mod library;
mod link;
mod picker;
mod play;
mod plugin;
mod remark;
mod replay;
mod session;
mod store;
mod suggestions;
mod translating;
mod unlocking;
mod wake;
mod watch;
mod words;

pub use self::{
    editor_session::{EditorSession, Listing, SaveRefusal, Source, Stored},
    hint::Advice,
    host::Host,
    job::is_panic_caught,
    level_report::{Finding, LevelReport, Tone},
    library::{Browse, Library, Par},
    picker::Picker,
    play::{FREE_KEYS, Options, Play},
    remark::remark,
    replay::Replay,
    session::Session,
    store::{BackupError, ExitReport, StorageProblem, is_backup},
    suggestions::Suggestions,
    wake::Waker,
    watch::Watch,
    words::{capitalized, counted},
};
pub use error::{LinkError, PlayError};
pub use folder::Folder;
pub use game::{About, CAMPAIGN, Feature, Game};
#[cfg(target_family = "wasm")]
pub use job::serve_search;
pub use language::Language;
pub use link::Link;
pub use plugin::{LevelSelection, PlayNews, PlayPlugin, PlayRequest, PlaySystems};
pub use store::{
    disk,
    profile::{Profile, ProfileError, Progress, board_id},
};
pub use translating::Untranslated;
pub use unlocking::Unlocking;
