//! The Muscleman campaign, embedded: every `.ron` file of this crate, with its folders as chapters.
//!
//! ```
//! let campaign = muscleman_campaign::campaign();
//! for chapter in campaign.chapters() {
//!     println!("{}: {} levels", chapter.title(), chapter.entries().count());
//! }
//!
//! let first = campaign.entry(1).unwrap();
//! assert_eq!(muscleman_campaign::level(&first.id()), Some(first.level()?));
//! # Ok::<(), muscleman_level::LevelError>(())
//! ```

use std::sync::LazyLock;

use muscleman_level::{Collection, Level};

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The whole campaign.
pub fn campaign() -> &'static Collection {
    static CAMPAIGN: LazyLock<Collection> = LazyLock::new(|| {
        Collection::from_files("Muscleman", FILES.iter().copied())
            .expect("the crate is built with at least one level")
    });
    &CAMPAIGN
}

/// The level with that id, file name or title. See [`Collection::find`].
pub fn level(name: &str) -> Option<Level> {
    campaign().find(name)?.level().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_loads_and_is_found_by_an_id_of_its_own() {
        assert_eq!(campaign().count(), FILES.len());
        for entry in campaign().entries() {
            let level = entry.level().unwrap();
            assert!(level.title().is_some(), "{entry:?} has no title");
            assert!(level.solution().is_some(), "{entry:?} has no solution");
            let found = campaign().find(&entry.id()).unwrap();
            assert_eq!(found.number(), entry.number(), "{entry:?} shares its id");
        }
    }
}
