//! Reading and rewriting files in other encodings than UTF-8.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use muscleman_level::{Collection, Draft, Level, Problem, Reader};

use crate::{levels, place};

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
            assert_eq!(levels(WINDOWS_1252.encode(&text).0), expected);
            for text in [text.clone(), format!("\u{feff}{text}")] {
                assert_eq!(levels(&text), expected);
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
                    if text.starts_with('\u{feff}') {
                        assert_eq!(levels(bytes), expected);
                    } else {
                        let error =
                            muscleman_level::Collection::from_bytes("a", &bytes).unwrap_err();
                        assert_eq!(*error.problem(), muscleman_level::Problem::UnmarkedUtf16);
                    }
                }
            }
        }
    }
}

#[test]
fn xml_may_declare_another_code_page() {
    let text = format!("<?xml version='1.0' encoding='windows-1251'?>{}", FILES[2]);
    let text = text.replace("Café", "Склад");
    let levels = levels(WINDOWS_1251.encode(&text).0);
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

#[test]
fn a_legacy_encoding_is_told_from_the_text() {
    for (encoding, title) in [
        (GBK, "河边的小仓库"),
        (BIG5, "河邊的小倉庫"),
        (SHIFT_JIS, "ソコバンの倉庫"),
        (EUC_KR, "강가의 작은 창고"),
        (WINDOWS_1251, "Склад у реки"),
        (WINDOWS_1250, "Mały skład nad rzeką"),
        (WINDOWS_1252, "Entrepôt près de l'eau"),
    ] {
        for file in FILES {
            let text = file.replace("Café €", title);
            assert_eq!(levels(encoding.encode(&text).0), levels(&text));
        }
    }
}

#[test]
fn what_opened_as_windows_1252_keeps_its_board_and_its_id() {
    let open = |bytes: &[u8]| {
        let collection = Collection::from_bytes("x", bytes).unwrap();
        let identity = |entry: muscleman_level::Entry| {
            (entry.id(), entry.level().map(|level| level.picture()).ok())
        };
        Vec::from_iter(collection.entries().map(identity))
    };
    for file in [
        r#"Level(id: "??", map: ["@"])"#,
        r#"Level(map: ["@1"], legend: {'1': [Plate("a?b")]})"#,
        r#"Level(map: ["@?"], legend: {'?': [Box]})"#,
        "; ??\n~~####\n#@~$~~.#\n########\n",
        "#####\n#@$.#\n#####\n*??*\n#####\n#.$@#\n#####\n",
    ] {
        for byte in 0x80..=0xff {
            let bytes = Vec::from_iter(file.bytes().map(|own| match own {
                b'?' => byte,
                b'~' => 0xa0,
                own => own,
            }));
            let text = WINDOWS_1252.decode(&bytes).0;
            assert_eq!(open(&bytes), open(text.as_bytes()), "{text}");
        }
    }
}

#[test]
fn an_edit_keeps_the_encoding_or_is_refused_at_its_place() {
    let typed = "// Entrepôt\r\nLevel(\n  title: \"Café\",\r  map: [\"@\"],\n)";
    let (reader, file) = (Reader::new(), WINDOWS_1252.encode(typed).0);
    let retitled = |title| {
        let mut draft = Draft::read(&reader, &file).unwrap();
        draft.set_field("title", title).unwrap();
        reader.encode_like(&file, &draft.to_ron().unwrap())
    };
    let expected = typed.replace("Café", "Thé");
    assert_eq!(retitled("Thé").unwrap(), *WINDOWS_1252.encode(&expected).0);
    // The second can be written, and would then pass for Russian.
    for title in ["Склад", "Ñêëàä ó ðåêè è ÿùèêè íà áåðåãó"] {
        let error = retitled(title).unwrap_err();
        assert!(
            matches!(error.problem(), Problem::Encoding { .. }),
            "{error}"
        );
    }
    assert_eq!(place(&retitled("A 仓").unwrap_err()), (3, 13));
    let plain = Level::from_ron(typed).unwrap().to_ron();
    assert_eq!(
        reader.encode_like(b"Level()", &plain).unwrap(),
        plain.as_bytes()
    );
}
