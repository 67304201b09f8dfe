//! The limits on what a file may ask for.

use muscleman_core::Size;
use muscleman_level::Problem;

use crate::{error, levels};

fn ron(rows: usize, columns: usize) -> String {
    let first = format!("\"@{}\",", "#".repeat(columns - 1));
    format!("Level(map: [{first}{}])", "\"#\",".repeat(rows - 1))
}

#[test]
fn the_largest_map_loads() {
    for text in [&ron(1024, 1024), "@1023#|1023(1024#|)"] {
        assert_eq!(levels(text)[0].size(), Size::MAX);
    }
}

#[test]
fn each_limit_is_named() {
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(33), close.repeat(33));
    let legend = |items: &str| format!("Level(map: [\"@\"], legend: {{'1': [{items}]}})");
    for (text, limit) in [
        (ron(1025, 1), Problem::MapTooLarge),
        (ron(1, 1025), Problem::MapTooLarge),
        ("@1024#".into(), Problem::MapTooLarge),
        ("99999999999999999999999#".into(), Problem::MapTooLarge),
        ("@#|1024(#|)".into(), Problem::MapTooLarge),
        ("@999(999(999(999#)))".into(), Problem::MapTooLarge),
        ("#@#\n".repeat(1025), Problem::MapTooLarge),
        (format!("#@{}", nested("(", "#)")), Problem::TooDeep),
        (legend(&nested("[", "]")), Problem::TooDeep),
        (
            format!("<SokobanLevels>{}", nested("<a>", "</a>")),
            Problem::TooDeep,
        ),
        (legend(&"Goal,".repeat(9)), Problem::TooManyItems),
        (
            format!(
                "Level(map: [\"@\", \"{}\"], legend: {{'1': [Plate(\"{}\")]}})",
                "1".repeat(1024),
                "a".repeat((256 << 10) + 1)
            ),
            Problem::ArgumentsTooLong,
        ),
        (" ".repeat((32 << 20) + 1), Problem::FileTooLarge),
    ] {
        assert_eq!(error(&text).problem(), &limit, "{:.60}", text);
    }
}

#[test]
fn brackets_in_strings_and_comments_are_not_nesting() {
    let many = "(".repeat(40);
    let text = format!(
        "Level(// {many}\n/* /* */ {many} */ title: \"\\\"{many}\", hint: r#\"\"{many}\"#, \
         map: [\"@\"], legend: {{'\"': [], '\\'': []}}, author: \"{many}\")"
    );
    assert_eq!(levels(text)[0].author(), Some(&*many));
}

#[test]
fn a_save_is_recognised_even_past_the_size_of_a_level() {
    let text = format!("Save({}", " ".repeat(32 << 20));
    assert_eq!(error(text).problem(), &Problem::Save);
}
