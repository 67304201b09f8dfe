//! The binary on a pseudo-terminal, and what that shows.

use std::{
    io::{Read, Write},
    os::fd::AsFd,
    process::{Child, ExitStatus},
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    thread,
    time::{Duration, Instant},
};

use pty_process::blocking::{Command, Pts, Pty};
use rustix::{
    process::{Pid, Signal, kill_process},
    termios::{LocalModes, tcgetattr},
};

use crate::workspace::{BINARY, Workspace};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub const RIGHT: &str = "\x1b[C";
pub const ESC: &str = "\x1b";

pub struct Screen {
    child: Child,
    pty: Arc<Pty>,
    /// Held until the program has ended, so that its modes can be read afterwards.
    pts: Option<Pts>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Everything that the program has written.
    pub bytes: Vec<u8>,
}

impl Screen {
    /// Starts the game, and waits for its first frame.
    pub fn play(workspace: &Workspace, arguments: &str) -> Self {
        Self::play_with(workspace, arguments, &[])
    }

    pub fn play_with(workspace: &Workspace, arguments: &str, variables: &[(&str, &str)]) -> Self {
        let mut screen = Self::start(workspace, arguments, variables);
        screen.shows("Esc quit");
        screen
    }

    pub fn start(workspace: &Workspace, arguments: &str, variables: &[(&str, &str)]) -> Self {
        let command = Command::new(BINARY).args(shlex::split(arguments).unwrap());
        Self::spawn(workspace, command, variables)
    }

    /// An interactive shell, which has the binary in `$GAME`.
    pub fn shell(workspace: &Workspace) -> Self {
        let command = Command::new("/bin/sh").arg("-i");
        Self::spawn(workspace, command, &[("GAME", BINARY)])
    }

    fn spawn(workspace: &Workspace, command: Command, variables: &[(&str, &str)]) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let child = command
            .current_dir(workspace.folder())
            .env_clear()
            .envs([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")])
            .env("MUSCLEMAN_DATA_DIR", workspace.path("data"))
            .envs(variables.iter().copied())
            .spawn_borrowed(&pts)
            .unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = pty.clone();
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = (&*reader).read(&mut chunk) {
                _ = sender.send(chunk[..length].to_vec());
            }
        });
        Self {
            child,
            pty,
            pts: Some(pts),
            output,
            parser: vt100::Parser::new(size(24), size(80), 0),
            bytes: Vec::new(),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.parser.set_size(size(height), size(width));
        self.pty
            .resize(pty_process::Size::new(height, width))
            .unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.wait_for(text, |screen| screen.text().contains(text))
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            assert!(
                Instant::now() < deadline,
                "no {what:?} in:\n{}",
                self.text()
            );
            if let Ok(chunk) = self.output.recv_timeout(Duration::from_millis(5)) {
                self.take(&chunk);
            }
        }
        self
    }

    /// Whether the terminal is as a shell expects it.
    pub fn is_restored(&self) -> bool {
        let modes = tcgetattr(self.pty.as_fd()).unwrap().local_modes;
        let screen = self.parser.screen();
        modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG)
            && !screen.alternate_screen()
            && !screen.hide_cursor()
    }

    /// Waits for the program to end, which must leave the terminal restored.
    #[track_caller]
    pub fn ended(&mut self) -> ExitStatus {
        self.wait_for("end", |screen| screen.child.try_wait().unwrap().is_some());
        self.wait_for("restored terminal", |screen| screen.is_restored());
        self.pts = None;
        while let Ok(chunk) = self.output.recv_timeout(PATIENCE) {
            self.take(&chunk);
        }
        self.child.wait().unwrap()
    }

    /// Quits, and gives what was left on the terminal, without its line breaks.
    #[track_caller]
    pub fn quit(&mut self) -> String {
        assert!(self.press("\x03").ended().success(), "{}", self.text());
        self.text().replace('\n', "")
    }

    fn take(&mut self, chunk: &[u8]) {
        self.parser.process(chunk);
        self.bytes.extend(chunk);
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn size(cells: u16) -> std::num::NonZeroU16 {
    cells.try_into().unwrap()
}
