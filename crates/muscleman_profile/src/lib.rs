//! A Muscleman player's progress and unfinished games, shared by the terminal and the window.
//!
//! Files are replaced atomically, so a kill or a full disk leaves the old ones. A file that is
//! damaged, or from a newer version, is reported and left alone. Each change is made to what is on
//! disk, under a lock, so programs that are open at once keep each other's progress.
//!
//! ```
//! use muscleman_profile::Profile;
//!
//! # let folder = tempfile::tempdir()?;
//! let profile = Profile::in_folder(folder.path()); // `Profile::new()` is the player's own.
//! profile.record_win("warm-up", 7)?;
//! profile.record_win("warm-up", 9)?;
//! assert_eq!(profile.progress()?.best_steps("warm-up"), Some(7));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A level's id is [`Entry::id`](muscleman_level::Entry::id). Use its [`board_id`] to keep it apart
//! from other levels with that id.

mod board_id;
#[doc(hidden)]
pub mod disk;
mod error;
mod profile;
mod progress;

pub use board_id::board_id;
pub use error::ProfileError;
pub use profile::Profile;
pub use progress::Progress;
