//! A move string has as many commands as it says, and reads back from both its spellings.
#![no_main]

use muscleman_core::Moves;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let parse = |text: &str| Moves::parse_with(text, &['t']);
    match parse(text) {
        Err(error) => assert!(error.offset < text.len() && text.is_char_boundary(error.offset)),
        Ok(moves) => {
            assert_eq!(parse(&moves.to_string()).unwrap().len(), moves.len());
            if moves.len() <= 1000 {
                let spelled_out: Moves = moves.iter().collect();
                assert_eq!(spelled_out.len(), moves.len());
                assert_eq!(parse(&spelled_out.to_string()).unwrap(), moves);
            }
        }
    }
});
