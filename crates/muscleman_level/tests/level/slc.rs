//! Reading Sokoban XML.

use muscleman_level::{Collection, Format, Problem};

use crate::{classic, error, levels, place, read};

const FILE: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<SokobanLevels xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <Title>Odds &amp; ends</Title>
  <Description>#@$.# &nbsp;</Description>
  <LevelCollection Copyright="Ann">
    <Level Id="One &lt;1&gt;" Width="6" Height="3">
      <L>  ###</L>
      <L/>
      <L><![CDATA[#@]]>&#36;.<!-- goal -->#</L>
    </Level>
    <Level Id="Two" Copyright="Bo & Cy"><L>#.$@#</L></Level>
  </LevelCollection>
</SokobanLevels>
"#;

#[test]
fn rows_titles_and_authors_are_read() {
    let one = classic(&["  ###", "", "#@$.#"]).with_title("One <1>");
    let two = classic(&["#.$@#"]).with_title("Two");
    assert_eq!(
        levels(FILE),
        [one.with_author("Ann"), two.with_author("Bo & Cy")]
    );
    let collection = Collection::from_bytes("x", FILE.as_bytes()).unwrap();
    assert_eq!(collection.title(), "Odds & ends");
}

#[test]
fn a_broken_level_spoils_no_other() {
    for (from, to, at) in [
        ("  ###", "  #x#", (7, 13)),
        ("  ###</L>", "  ###", (7, 10)),
        ("  ###", "&bomb;", (7, 10)),
        ("    </Level>\n", "\n", (6, 5)),
    ] {
        let found = read(FILE.replace(from, to));
        assert_eq!(place(found[0].as_ref().unwrap_err()), at, "{to}");
        assert_eq!(found[1..], [Ok(levels(FILE).remove(1))]);
    }
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    for end in ["    <Level Id=\"Two", "$@#</L>", "<L>#.$"] {
        let found = read(&FILE[..FILE.find(end).unwrap()]);
        assert_eq!(
            found.iter().map(Result::is_ok).collect::<Vec<_>>(),
            [true, false]
        );
    }
    assert!(matches!(
        error("<SokobanLevels></SokobanLevels>").problem(),
        Problem::Syntax(_)
    ));
}

#[test]
fn a_bar_is_no_row_separator_among_rows() {
    assert_eq!(
        error(FILE.replace("  ###", "  ### |#")).problem(),
        &Problem::NotSokoban('|')
    );
    let alone = levels(FILE.replace("#.$@#", "5#|#.$@#"));
    assert_eq!(alone[1].size().height, 2);
}

#[test]
fn an_empty_copyright_and_space_round_a_title_mean_nothing() {
    let level =
        levels(FILE.replace("\"Two\" Copyright=\"Bo & Cy\"", "\" Two \" Copyright=\"\"")).remove(1);
    assert_eq!((level.title(), level.author()), (Some("Two"), Some("Ann")));
}

#[test]
fn what_is_written_has_all_that_the_schema_requires_and_nothing_that_it_forbids() {
    let level = classic(&["#@$.# ", "      "]).with_title("a\u{fffe}");
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<SokobanLevels>
  <Title>b�</Title>
  <Description></Description>
  <LevelCollection Copyright="">
    <Level Id="a�" Width="6" Height="2">
      <L>#@$.# </L>
      <L>      </L>
    </Level>
  </LevelCollection>
</SokobanLevels>
"#;
    assert_eq!(Format::Slc.write("b\u{ffff}", [level]).unwrap(), expected);
}
