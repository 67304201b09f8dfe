//! `render`, and the pictures of `check --report`.

use std::{fs, io::Cursor};

use crate::{SHOVE, workspace::Workspace};

/// The width and the pixels of a picture.
fn png(workspace: &Workspace, arguments: &str) -> (u32, Vec<u8>) {
    workspace.output(&format!("render {arguments} --out a.png"));
    let mut reader = png::Decoder::new(Cursor::new(fs::read(workspace.path("a.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width, pixels)
}

#[test]
fn an_animation_goes_from_the_picture_of_the_start_to_that_of_the_end() {
    let workspace = Workspace::with(&[]);
    let (width, start) = png(&workspace, "hammer-time --cell 16");
    let (_, end) = png(&workspace, "hammer-time --cell 16 --solution");
    assert_eq!((width, start == end), (6 * 16 + 8, false));

    workspace.output("render hammer-time --cell 16 --solution --out a.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut screen, mut screens) = (vec![0; start.len()], Vec::new());
    for frame in options
        .read_info(fs::File::open(workspace.path("a.gif")).unwrap())
        .unwrap()
    {
        let frame = frame.unwrap();
        for (row, y) in frame
            .buffer
            .chunks(4 * usize::from(frame.width))
            .zip(usize::from(frame.top)..)
        {
            screen[4 * (y * width as usize + usize::from(frame.left))..][..row.len()]
                .copy_from_slice(row);
        }
        screens.push(screen.clone());
    }
    assert!(screens.len() > 30 && screens[0] == start && screen == end);
}

#[test]
fn the_readmes_animation_is_what_render_makes() {
    let workspace = Workspace::with(&[]);
    workspace.output("render over-the-fence --solution --cell 48 --out game.gif");
    let frames = |file: &[u8]| gif::Decoder::new(file).unwrap().into_iter().count();
    assert_eq!(
        frames(&fs::read(workspace.path("game.gif")).unwrap()),
        frames(include_bytes!("../../../../docs/images/game.gif"))
    );
}

#[test]
fn nothing_of_the_users_is_replaced_and_too_much_is_refused() {
    let huge = format!("Level(map: [\"@{}\"])", " ".repeat(1000));
    let workspace = Workspace::with(&[
        ("a.ron", SHOVE),
        ("huge.ron", &huge),
        ("art.png", "mine"),
        ("index.html", "mine"),
    ]);
    workspace.refuses("render a.ron --out art.png", "--force");
    workspace.refuses("check a.ron --report index.html", "no earlier report");
    assert_eq!(
        workspace.read("art.png") + &workspace.read("index.html"),
        "minemine"
    );
    workspace.refuses("render a.ron --out a.jpg", ".png or .gif");
    workspace.refuses("render a.ron --moves 9999w --out a.gif", "2000 steps");
    workspace.refuses("render huge.ron --out a.png", "cells of 8 pixels fit");
}

#[test]
fn a_report_has_each_level_with_its_solution_and_its_cheat_and_keeps_text_as_text() {
    let cheat = r#"Level(title: "<i>\"&", map: ["@ H~E", "     "], needs: [Sink])"#;
    let workspace = Workspace::with(&[
        ("set/1.ron", SHOVE),
        ("set/2.ron", cheat),
        ("set/<b>/3.ron", "Level(map: [\"<u>\"])"),
    ]);
    for _ in 0..2 {
        assert_eq!(workspace.run("check set --report a.html").status, 2);
    }
    let page = workspace.read("a.html");
    let counts = [
        "<article",
        "data:image/png",
        "data:image/gif",
        "<circle",
        "A cheat, without Sink",
        "1 of 3 levels passed",
    ]
    .map(|part| page.matches(part).count());
    assert_eq!(counts, [3, 2, 3, 3, 1, 1]);
    assert!(page.contains("2. &lt;i&gt;&quot;&amp;") && page.contains("<h2>&lt;b&gt;</h2>"));
    assert!(!page.contains("<i>") && !page.contains("<u>"));
}
