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
    cursor::{Hide, Show},
    event::{self, DisableMouseCapture, EnableMouseCapture, Event, KeyEventKind, MouseEventKind},
    execute, queue,
    style::{Attribute, SetAttribute},
    terminal::{
        self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
        LeaveAlternateScreen,
    },
};
use ratatui::prelude::{Backend, Buffer, Color, CrosstermBackend, Modifier, Rect};

use super::Wake;

/// The exit status of a Rust program that panics.
const PANIC_STATUS: i32 = 101;
/// A shell reports a program that a signal has ended as this plus the signal's number.
const SIGNAL_STATUS_BASE: i32 = 128;
/// The columns and rows that are assumed of a terminal that reports no size.
const DEFAULT_SIZE: (u16, u16) = (80, 24);

/// Whether the terminal has to be restored. It is a static because the panic hook reads it.
static TAKEN: AtomicBool = AtomicBool::new(false);
/// Only a game that has a use for the mouse takes it, as text can't be selected meanwhile.
static WANTS_MOUSE: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    shown: Buffer,
    colour: bool,
    unicode: bool,
}

impl Terminal {
    /// Takes the terminal over until this is dropped, and sends its keys and signals to `wake`.
    pub fn take(wake: &Sender<Wake>, wants_mouse: bool) -> io::Result<Self> {
        WANTS_MOUSE.store(wants_mouse, Ordering::SeqCst);
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !muscleman_play::is_panic_caught() {
                restore();
                report(panic);
                // Whichever thread it was, the game can't go on without its screen.
                std::process::exit(PANIC_STATUS);
            }
        }));
        #[cfg(unix)]
        forward_signals(wake.clone())?;
        let mut terminal = Self {
            shown: Buffer::default(),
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
        if WANTS_MOUSE.load(Ordering::SeqCst) {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)
    }

    /// Hands the terminal to the shell until the job is resumed, if there is a shell to do that: one
    /// with job control, which gives a job a process group of its own. The whole group is stopped,
    /// or the shell would go on waiting for `cargo run` or a script.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
            if getsid(None)? != getpgrp() {
                restore();
                kill_current_process_group(Signal::STOP)?;
                self.enter()?;
            }
        }
        Ok(())
    }

    /// Sets the terminal up again, whatever state it was left in.
    pub fn retake(&mut self) -> io::Result<()> {
        restore();
        self.enter()
    }

    /// Makes the next frame start from a clear screen.
    pub fn forget_screen(&mut self) {
        self.shown = Buffer::default();
    }

    /// Shows what `draw` puts on a blank screen of the present size, where that has changed.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let size = terminal::size()
            .ok()
            .filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = size.unwrap_or(DEFAULT_SIZE);
        let (mut screen, mut frame) = (Buffer::empty(Rect::new(0, 0, width, height)), Vec::new());
        if self.shown.area != screen.area {
            self.shown = screen.clone();
            queue!(frame, Clear(ClearType::All))?;
        }
        draw(&mut screen);
        for cell in &mut screen.content {
            if self.colour {
                cell.modifier
                    .remove(Modifier::UNDERLINED | Modifier::REVERSED);
            } else {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            if let Some(sign) = (!self.unicode).then(|| in_ascii(cell.symbol())).flatten() {
                cell.set_char(sign);
            }
        }
        CrosstermBackend::new(&mut frame).draw(self.shown.diff(&screen).into_iter())?;
        self.shown = screen;
        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal has gone, there is nothing to restore and nobody to tell.
        if WANTS_MOUSE.load(Ordering::SeqCst) {
            let _ = execute!(io::stdout(), DisableMouseCapture);
        }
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

/// Forwards keys from a thread of their own, as a read may never return once the terminal has hung up.
fn forward_keys(wake: Sender<Wake>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let _ = match event {
                Event::Key(key) if key.kind != KeyEventKind::Release => wake.send(Wake::Key(key)),
                Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => {
                    wake.send(Wake::Mouse(mouse))
                }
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
                // A second signal ends the program without waiting for the save, unless it is a hangup,
                // which a closing window sends twice.
                exit_by_signal(signal);
            } else {
                asked_to_quit = true;
                let _ = wake.send(Wake::Quit(Some(signal)));
            }
        }
    });
    Ok(())
}

/// Ends as `signal` would have ended the program, which is what a shell expects.
pub fn exit_by_signal(signal: i32) -> ! {
    restore();
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(SIGNAL_STATUS_BASE + signal)
}

fn locale_is_utf_8() -> bool {
    let mut values = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .flat_map(env::var);
    (values.find(|value| !value.is_empty()))
        .is_some_and(|value| value.to_lowercase().contains("utf"))
}

/// The stand-ins for the game's own signs. Titles are left as they are.
pub fn in_ascii(sign: &str) -> Option<char> {
    let mut pairs = "█▒·↑↓←→─│┌┐└┘✓★×…╵╷╴╶┤├┴┬┼"
        .chars()
        .zip("#%.^v<>-|+++++*x.',--+++++".chars());
    pairs.find_map(|(own, ascii)| sign.starts_with(own).then_some(ascii))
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
            let _terminal = Terminal::take(&std::sync::mpsc::channel().0, false).unwrap();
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
        assert_eq!(child.wait().unwrap().code(), Some(PANIC_STATUS));

        let text = String::from_utf8_lossy(&bytes);
        let places =
            ["\x1b[?1049h", "\x1b[?25h", "\x1b[?1049l", "on purpose"].map(|part| text.find(part));
        assert!(places[0].is_some() && places.is_sorted(), "{text:?}");
        let modes = tcgetattr(&pty).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON));
    }
}
