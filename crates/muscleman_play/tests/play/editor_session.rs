//! Drafts and their files.

use muscleman_play::{EditorSession, SaveRefusal, Source};

use super::*;

pub const TYPED: &str = "// Mine\nLevel(map: [\"@$ .\"])\n";

pub struct Desk {
    pub front: Front,
    pub session: EditorSession,
}

impl Desk {
    pub fn at(home: &Home, name: Option<&str>) -> Self {
        let front = home.play("campaign");
        let game = &front.play.library.game;
        let source = name.map(|name| Source::of(game, &home.path(name), None).unwrap());
        let session = EditorSession::new(&front.play, source).unwrap();
        Self { front, session }
    }

    pub fn paint(&mut self, x: i32, kind: Kind) {
        let paint =
            |draft: &mut muscleman_level::Draft| draft.paint([Pos::new(x, 0)], &kind.into());
        self.session.revisions().edit(paint);
        self.session.tick(&mut self.front.play);
    }

    pub fn save(&mut self, path: Option<PathBuf>, may_overwrite: bool) -> Result<(), SaveRefusal> {
        self.session
            .save(&mut self.front.play, path.as_deref(), may_overwrite)
    }

    pub fn text(&self) -> String {
        self.session.draft().to_ron().unwrap()
    }

    #[track_caller]
    fn wait_until(&mut self, is_so: impl Fn(&EditorSession) -> bool) {
        self.front.wait_until(|front| {
            self.session.tick(&mut front.play);
            is_so(&self.session)
        });
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        self.wait_until(|session| {
            session
                .verdict()
                .findings
                .iter()
                .any(|finding| finding.words.contains(words))
        });
    }
}

fn read(home: &Home, name: &str) -> String {
    fs::read_to_string(home.path(name)).unwrap()
}

#[test]
fn a_file_is_saved_in_its_encoding_or_not_at_all() {
    let file = |row: &str| [b"// Caf\xe9\r\nLevel(map: [\"", row.as_bytes(), b"\"])\n"].concat();
    let home = Home::with(&[]);
    fs::write(home.path("a.ron"), file("@$ .")).unwrap();
    let mut desk = Desk::at(&home, Some("a.ron"));
    for (kind, row) in [(Kind::Wall, "@$#."), (Kind::Nut, "@$N.")] {
        desk.paint(2, kind);
        desk.save(None, false).unwrap();
        assert_eq!(fs::read(home.path("a.ron")).unwrap(), file(row));
    }

    let revisions = desk.session.revisions();
    revisions.edit(|draft| draft.set_field("title", "仓库").unwrap());
    let refusal = desk.save(None, true).unwrap_err().to_string();
    assert!(refusal.contains("windows-1252"), "{refusal}");
    assert_eq!(fs::read(home.path("a.ron")).unwrap(), file("@$N."));
    desk.save(Some(home.path("b.ron")), false).unwrap();
    assert_eq!(read(&home, "b.ron"), desk.text());
}

#[test]
fn the_verdict_and_the_suggestions_follow_each_edit() {
    let mut desk = Desk::at(&Home::with(&[("a.ron", TYPED)]), Some("a.ron"));
    desk.wait_for("Solvable in 2 steps");
    desk.paint(2, Kind::Wall);
    desk.wait_for("Can't be won");
    desk.session.wants_suggestions = true;
    desk.wait_until(|session| session.suggestions().ending.is_some());
    assert!(!desk.session.suggestions().best.is_empty());
    desk.paint(0, Kind::Wall);
    desk.wait_for("no player");
    assert_eq!(desk.session.suggestions().best, []);
}

#[test]
fn unsaved_work_comes_back_as_an_edit_until_it_is_saved() {
    let home = Home::with(&[("a.ron", TYPED)]);
    let mut desk = Desk::at(&home, Some("a.ron"));
    desk.paint(2, Kind::Nut);
    desk.front.quit();
    assert_eq!(read(&home, "a.ron"), TYPED);

    let (mut desk, edited) = (Desk::at(&home, None), TYPED.replace("$ ", "$N"));
    assert!(desk.session.is_modified() && desk.text() == edited);
    desk.session.revisions().undo();
    assert_eq!(desk.text(), TYPED);
    desk.session.revisions().redo();
    desk.save(None, false).unwrap();
    desk.front.quit();
    assert_eq!(read(&home, "a.ron"), edited);
    let desk = Desk::at(&home, None);
    assert!(!desk.session.is_modified() && desk.session.unsaved(&desk.front.play).is_empty());
}

#[test]
fn unsaved_work_of_version_1_opens_and_a_newer_one_is_left_alone() {
    let (name, stored) = (
        "data/drafts/148652c71f999d61.ron",
        include_str!("version-1/unsaved.ron"),
    );
    let home = Home::with(&[(name, stored)]);
    assert_eq!(
        Desk::at(&home, None).session.draft().field("title"),
        "Left over"
    );

    let newer = stored.replace("version: 1", "version: 2");
    home.write(name, &newer);
    let mut desk = Desk::at(&home, None);
    desk.session
        .open(&mut desk.front.play, Source::New(1_798_300_000_000_000))
        .unwrap();
    desk.paint(0, Kind::Player);
    desk.front.wait_for_warning("newer than this program");
    desk.front.leave();
    assert_eq!(read(&home, name), newer);
}

#[test]
fn another_programs_change_is_taken_in_and_never_overwritten_unasked() {
    let home = Home::with(&[("a.ron", TYPED), ("b.ron", TYPED)]);
    let mut desk = Desk::at(&home, Some("a.ron"));
    home.write("a.ron", &TYPED.replace(' ', "  "));
    desk.wait_for("Solvable in 3 steps");

    desk.paint(2, Kind::Nut);
    home.write("a.ron", TYPED);
    for path in [None, Some(home.path("b"))] {
        assert!(matches!(
            desk.save(path, false),
            Err(SaveRefusal::WouldOverwrite(_))
        ));
    }
    desk.wait_until(EditorSession::is_outdated);
    assert_eq!([read(&home, "a.ron"), read(&home, "b.ron")], [TYPED; 2]);
    desk.save(None, true).unwrap();
    assert!(read(&home, "a.ron").contains("@$N ."));
}

#[test]
fn a_folders_levels_come_in_order_and_keep_their_undo() {
    let home = Home::with(&[("f/2.ron", TYPED), ("f/10.ron", "Level(map: [\"$\"])")]);
    let mut desk = Desk::at(&home, Some("f"));
    desk.paint(2, Kind::Nut);
    for (forward, name) in [(true, "10.ron"), (false, "2.ron")] {
        let next = desk.session.neighbour(forward).unwrap();
        desk.session.open(&mut desk.front.play, next).unwrap();
        assert_eq!(
            (
                &*desk.session.source().name(),
                desk.session.neighbour(forward)
            ),
            (name, None)
        );
    }
    assert!(desk.session.revisions().undo() && desk.text() == TYPED);
}

#[test]
fn a_last_visit_of_a_newer_version_is_reported_and_left_alone() {
    let newer = r#"(version: 2, tabs: [Pinned("a.ron")])"#;
    let home = Home::with(&[("data/editor.ron", newer), ("a.ron", TYPED)]);
    let mut desk = Desk::at(&home, Some("a.ron"));
    desk.paint(2, Kind::Nut);
    desk.front.wait_for_warning("newer than this program");
    desk.front.leave();
    assert_eq!(read(&home, "data/editor.ron"), newer);
}
