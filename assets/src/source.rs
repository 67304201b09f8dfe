//! Parsing that the art's text files share.

/// The lines of `text` that are neither blank nor comments.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with(';'))
}

/// The blocks of `text`: for each line that starts with `keyword`, the rest of that line and the
/// rows below it.
pub(crate) fn blocks<'a>(text: &'a str, keyword: &str) -> Vec<(&'a str, Vec<&'a str>)> {
    let mut blocks = Vec::new();
    for line in lines(text) {
        match (line.split_once(' '), blocks.last_mut()) {
            (Some((first, head)), _) if first == keyword => blocks.push((head, Vec::new())),
            (_, Some((_, rows))) => rows.push(line),
            (_, None) => panic!("the row {line:?} comes before any `{keyword}` line"),
        }
    }
    blocks
}
