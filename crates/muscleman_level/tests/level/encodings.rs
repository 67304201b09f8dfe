use crate::levels;

const FILES: [&str; 3] = [
    "// note\nLevel(\n  title: \"Café €\",\n  map: [\"#@$.#\"],\n)\n",
    "; Café €\n\n#####\n#@$.#\n",
    "<SokobanLevels>\n<Level Id=\"Café €\">\n<L>#@$.#</L></Level></SokobanLevels>\n",
];

#[test]
fn line_ends_and_encodings_make_no_difference() {
    for clean in FILES {
        let expected = levels(clean);
        assert_eq!(expected[0].title(), Some("Café €"));
        for end in ["\n", "\r\n", "\r", "\r\r\n", " \t\n"] {
            let text = clean.trim_end().replace('\n', end);
            assert_eq!(levels(encoding_rs::WINDOWS_1252.encode(&text).0), expected);
            for text in [text.clone(), format!("\u{feff}{text}")] {
                assert_eq!(levels(&text), expected);
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
                    assert_eq!(levels(bytes), expected);
                }
            }
        }
    }
}

#[test]
fn xml_may_declare_another_code_page() {
    let text = format!("<?xml version='1.0' encoding='windows-1251'?>{}", FILES[2]);
    let text = text.replace("Café", "Склад");
    let levels = levels(encoding_rs::WINDOWS_1251.encode(&text).0);
    assert_eq!(levels[0].title(), Some("Склад €"));
}

#[test]
fn a_run_of_zeros_is_not_taken_for_utf_16() {
    for zeros in 1..40 {
        let text = format!("#####\n#@$.#\n#####\n\n:: {}", "\0".repeat(zeros));
        assert_eq!(crate::levels(text).len(), 1, "{zeros}");
    }
}

#[test]
fn sokoban_text_is_never_written_with_zeros() {
    let level = crate::classic(&["#@$.#"]).with_title("a\0b");
    let error = muscleman_level::Format::Sokoban
        .write("", [level])
        .unwrap_err();
    assert!(
        error.to_string().contains("would lose the title"),
        "{error}"
    );
}
