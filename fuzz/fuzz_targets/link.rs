//! A link is refused with a printable error, or holds a level whose own link holds the same.
#![no_main]

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use muscleman_fuzz::check_printable;
use muscleman_play::{Game, Link};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Chance would never get past the checksum.
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 1);
    let sound = format!("level=1.{}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    let game = Game::default();
    for link in [&*String::from_utf8_lossy(bytes), &sound].map(Link::find) {
        match link.map(|link| link.level(&game)) {
            Some(Ok(level)) => {
                if let Ok(again) = Link::new(&level, true) {
                    assert_eq!(again.level(&game).unwrap(), level);
                }
            }
            Some(Err(error)) => check_printable(&error),
            None => {}
        }
    }
});
