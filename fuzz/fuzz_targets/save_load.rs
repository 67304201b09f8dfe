//! A save is refused without touching the game in hand, or else opens as a game that plays on.
#![no_main]

use muscleman_fuzz::{LARGEST_MAP, check_playable, check_printable, with_sim};
use muscleman_sim::Save;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let save = match Save::from_ron(text) {
        Ok(save) if save.level().size().area() > LARGEST_MAP => return,
        Ok(save) => save,
        Err(error) => return check_printable(&error),
    };
    with_sim(|sim| {
        let before = sim.state_hash().ok();
        match sim.load_save(&save) {
            Ok(()) => check_playable(sim, &"3y 8z 6y r g e d l x u q w ! z".parse().unwrap()),
            Err(error) => {
                check_printable(&error);
                assert_eq!(sim.state_hash().ok(), before);
            }
        }
    });
});
