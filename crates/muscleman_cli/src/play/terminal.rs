//! The terminal: taking it over, drawing on it, and giving it back whatever happens.

use std::{
    env,
    io::{self, Write},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    thread,
};

use crossterm::{
    cursor::{Hide, MoveTo, Show},
    event::{self, Event, KeyEventKind},
    execute, queue,
    style::{Attribute, Color, SetAttribute, SetBackgroundColor, SetForegroundColor},
    terminal::{
        self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
        LeaveAlternateScreen,
    },
};

use super::{
    Wake,
    text::{Line, Mark, Style},
};

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    shown: Vec<Line>,
    size: (u16, u16),
    colour: bool,
    unicode: bool,
}

impl Terminal {
    /// Takes the terminal over until this is dropped, and sends its keys and signals to `wake`.
    pub fn take(wake: &Sender<Wake>) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // Whichever thread it was, the game can't go on without its screen.
            std::process::exit(101);
        }));
        #[cfg(unix)]
        forward_signals(wake.clone())?;
        let mut terminal = Self {
            shown: Vec::new(),
            size: (0, 0),
            colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            unicode: cfg!(windows) || locale_is_utf_8(),
        };
        terminal.enter()?;
        forward_keys(wake.clone());
        Ok(terminal)
    }

    fn enter(&mut self) -> io::Result<()> {
        TAKEN.store(true, Ordering::SeqCst);
        self.forget_screen();
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)
    }

    /// Has the whole job stopped, as Ctrl-Z does outside raw mode: `cargo run` or a script too. The
    /// signal comes back as [`Wake::Suspend`].
    pub fn stop_job(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if has_job_control() {
            // First, as the shell takes the terminal once the others have stopped.
            give_back();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
        Ok(())
    }

    /// Hands the terminal to the shell until the job is resumed.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if has_job_control() {
            give_back();
            signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
            self.enter()?;
        }
        Ok(())
    }

    /// Sets the terminal up again, whatever state it was left in.
    pub fn retake(&mut self) -> io::Result<()> {
        give_back();
        self.enter()
    }

    /// Makes the next frame start from a clear screen.
    pub fn forget_screen(&mut self) {
        self.size = (0, 0);
    }

    /// Draws the lines that `view` gives for the present width and height, where they changed.
    pub fn draw(&mut self, view: impl FnOnce(usize, usize) -> Vec<Line>) -> io::Result<()> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        let size = (terminal::size().ok())
            .filter(|&(width, height)| width > 0 && height > 0)
            .unwrap_or((80, 24));
        let mut frame = Vec::new();
        if std::mem::replace(&mut self.size, size) != size {
            self.shown.clear();
            queue!(frame, Clear(ClearType::All))?;
        }
        let (width, height) = (usize::from(size.0), usize::from(size.1));
        let mut lines = view(width, height);
        lines.resize(height, Line::default());
        let lines: Vec<_> = lines.into_iter().map(|line| line.cut(width)).collect();
        for (line, row) in lines.iter().zip(0..) {
            if self.shown.get(usize::from(row)) != Some(line) {
                queue!(frame, MoveTo(0, row))?;
                (line.spans().iter())
                    .try_for_each(|(style, text)| self.span(&mut frame, *style, text))?;
                if line.width() < width {
                    queue!(frame, Clear(ClearType::UntilNewLine))?;
                }
            }
        }
        self.shown = lines;
        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush()
    }

    fn span(&self, frame: &mut Vec<u8>, style: Style, text: &str) -> io::Result<()> {
        let attributes = [
            (style.bold, Attribute::Bold),
            (
                !self.colour && style.mark == Mark::Underlined,
                Attribute::Underlined,
            ),
            (
                !self.colour && style.mark == Mark::Reversed,
                Attribute::Reverse,
            ),
        ];
        for (_, attribute) in attributes.into_iter().filter(|(wanted, _)| *wanted) {
            queue!(frame, SetAttribute(attribute))?;
        }
        if let Some(ink) = style.ink.filter(|_| self.colour) {
            queue!(frame, SetForegroundColor(Color::AnsiValue(ink)))?;
        }
        if let Some(paper) = style.paper.filter(|_| self.colour) {
            queue!(frame, SetBackgroundColor(Color::AnsiValue(paper)))?;
        }
        if self.unicode {
            frame.extend(text.bytes());
        } else {
            frame.extend(text.chars().map(in_ascii).collect::<String>().bytes());
        }
        queue!(frame, SetAttribute(Attribute::Reset))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// A shell that can resume a job gives it a process group of its own.
#[cfg(unix)]
fn has_job_control() -> bool {
    rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal has gone, there is nothing to restore and nobody to tell.
        let _ = terminal::disable_raw_mode();
        let reset = SetAttribute(Attribute::Reset);
        let _ = execute!(
            io::stdout(),
            reset,
            Show,
            EnableLineWrap,
            LeaveAlternateScreen
        );
    }
}

/// On a thread of its own, as a read may never return once the terminal has hung up.
fn forward_keys(wake: Sender<Wake>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let _ = match event {
                Event::Key(key) if key.kind != KeyEventKind::Release => wake.send(Wake::Key(key)),
                Event::Resize(..) => wake.send(Wake::Redraw),
                _ => Ok(()),
            };
        }
        let _ = wake.send(Wake::Quit(None));
    });
}

#[cfg(unix)]
fn forward_signals(wake: Sender<Wake>) -> io::Result<()> {
    use signal_hook::consts::signal::*;

    let fatal = [
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU,
    ];
    let mut signals = signal_hook::iterator::Signals::new(fatal.iter().chain(&[SIGTSTP, SIGCONT]))?;
    thread::spawn(move || {
        let mut asked_to_quit = false;
        for signal in &mut signals {
            if signal == SIGTSTP {
                let _ = wake.send(Wake::Suspend);
            } else if signal == SIGCONT {
                let _ = wake.send(Wake::Resume);
            } else if asked_to_quit && signal != SIGHUP {
                // Asked twice: don't wait for the game to be saved. A closing window hangs up twice.
                die_of(signal);
            } else {
                asked_to_quit = true;
                let _ = wake.send(Wake::Quit(Some(signal)));
            }
        }
    });
    Ok(())
}

/// Ends as `signal` would have ended the program, which is what a shell expects.
pub fn die_of(signal: i32) -> ! {
    give_back();
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

fn locale_is_utf_8() -> bool {
    let mut values = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .flat_map(env::var);
    (values.find(|value| !value.is_empty()))
        .is_some_and(|value| value.to_lowercase().contains("utf"))
}

/// The stand-ins for the game's own signs. Titles are left as they are.
fn in_ascii(c: char) -> char {
    match c {
        '█' => '#',
        '▒' => '%',
        '·' => '.',
        '↑' => '^',
        '↓' => 'v',
        '←' => '<',
        '→' => '>',
        '─' => '-',
        '│' => '|',
        '┌' | '┐' | '└' | '┘' | '✓' => '+',
        '★' => '*',
        other => other,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use rustix::termios::{LocalModes, tcgetattr};

    use super::*;

    /// Nothing makes the game itself panic, so this test runs again on a terminal, and panics there.
    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_before_it_is_reported() {
        if env::var_os("ON_A_TERMINAL").is_some() {
            let _terminal = Terminal::take(&std::sync::mpsc::channel().0).unwrap();
            _ = thread::spawn(|| panic!("on purpose")).join();
            return;
        }
        let (mut pty, pts) = pty_process::blocking::open().unwrap();
        let mut child = pty_process::blocking::Command::new(env::current_exe().unwrap())
            .args(["a_panic_on_any_thread", "--nocapture"])
            .env("ON_A_TERMINAL", "1")
            .spawn(pts)
            .unwrap();
        let mut bytes = Vec::new();
        // Linux reports the other side's closing as an error.
        _ = pty.read_to_end(&mut bytes);
        assert_eq!(child.wait().unwrap().code(), Some(101));

        let text = String::from_utf8_lossy(&bytes);
        let places =
            ["\x1b[?1049h", "\x1b[?25h", "\x1b[?1049l", "on purpose"].map(|it| text.find(it));
        assert!(places[0].is_some() && places.is_sorted(), "{text:?}");
        let modes = tcgetattr(&pty).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON));
    }
}
