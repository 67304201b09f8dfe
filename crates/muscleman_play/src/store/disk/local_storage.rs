//! How a file is spelt in a browser's `localStorage`. It needs no browser, so that it is tested natively.
//!
//! A key is a prefix and the path. Its value is the time of writing, a line break and the text. Other
//! bytes than UTF-8 are in Base64, and then the time is followed by ` base64`.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use base64::{Engine, prelude::BASE64_STANDARD as BASE64};

/// Every key starts with this, as other sites of the same host share the storage.
const PREFIX: &str = "muscleman:";
const IN_BASE64: &str = " base64";

/// The key of the file at `path`.
pub(super) fn key(path: &Path) -> String {
    format!("{PREFIX}{}", path.display())
}

/// The path of the file that has `key`, or `None` if the key is another site's.
pub(super) fn path_of(key: &str) -> Option<PathBuf> {
    key.strip_prefix(PREFIX).map(PathBuf::from)
}

/// The value for a file of `bytes` that is written at `time`, since the Unix epoch.
pub(super) fn encode(time: Duration, bytes: &[u8]) -> String {
    let millis = time.as_millis();
    match str::from_utf8(bytes) {
        Ok(text) => format!("{millis}\n{text}"),
        Err(_) => format!("{millis}{IN_BASE64}\n{}", BASE64.encode(bytes)),
    }
}

/// The time and the bytes in a `value`, or `None` if it is damaged.
pub(super) fn decode(value: &str) -> Option<(Duration, Rc<[u8]>)> {
    let (head, text) = value.split_once('\n')?;
    let (time, bytes) = match head.strip_suffix(IN_BASE64) {
        Some(time) => (time, BASE64.decode(text).ok()?.into()),
        None => (head, text.as_bytes().into()),
    };
    Some((Duration::from_millis(time.parse().ok()?), bytes))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// The fixture is never to be edited: players' browsers have entries like its.
    #[test]
    fn a_browsers_storage_of_version_1_still_opens_and_is_written_alike() {
        // A JSON object of strings is RON too.
        let fixture = include_str!("../../../tests/version-1/local-storage.json");
        let stored: BTreeMap<String, String> = ron::from_str(fixture).unwrap();
        let files: [(&str, u64, &[u8]); 2] = [
            (
                "data/progress.ron",
                1_798_300_000_000,
                b"Progress(\n    version: 1,\n    levels: {\"pack#1\": (best_steps: Some(1), turn: 1)},\n)\n",
            ),
            (
                "levels/muscleman/pack.xsb",
                1_798_300_060_000,
                b"; Caf\xe9\n#@$.#\n\n; Two\n#@ $.#\n",
            ),
        ];
        let paths = Vec::from_iter(stored.keys().filter_map(|key| path_of(key)));
        assert_eq!(paths, files.map(|(path, ..)| PathBuf::from(path)));
        for (path, millis, bytes) in files {
            let (value, time) = (
                &stored[&key(Path::new(path))],
                Duration::from_millis(millis),
            );
            assert_eq!(decode(value), Some((time, Rc::from(bytes))));
            assert_eq!(encode(time, bytes), *value);
        }
    }
}
