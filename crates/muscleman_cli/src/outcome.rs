//! How a command ends.

use std::{
    any::Any,
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use muscleman_level::printable;

/// What a command returns.
pub type Outcome<T = Status> = Result<T, Failure>;

/// The exit status of a command that ran to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// A level is unsolvable, or failed its check.
    Negative = 1,
    /// Some input was bad, and has been reported.
    BadInput = 2,
    /// A limit stopped a search.
    Limit = 3,
}

/// Why a command stopped early. Any error converts to one with `?`.
#[derive(Debug)]
pub enum Failure {
    /// The reader of the output closed the pipe, which is no error. The status so far stands.
    ClosedPipe(Status),
    BadInput(String),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        match (&error as &dyn Any).downcast_ref::<io::Error>() {
            Some(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                Self::ClosedPipe(Status::Done)
            }
            _ => Self::new(error),
        }
    }
}

/// Gives `status` after the output was `written`, even if the reader closed the pipe before the end.
pub fn status_after_writing(status: Status, written: io::Result<()>) -> Outcome {
    match written.map_err(Failure::from) {
        Ok(()) => Ok(status),
        Err(Failure::ClosedPipe(_)) => Err(Failure::ClosedPipe(status)),
        Err(failure) => Err(failure),
    }
}

pub fn finish(outcome: Outcome) -> ExitCode {
    let status = match outcome {
        Ok(status) | Err(Failure::ClosedPipe(status)) => status,
        Err(Failure::BadInput(message)) => {
            report("error", message);
            Status::BadInput
        }
    };
    ExitCode::from(status as u8)
}

/// Writes to standard error, without control characters, and without a panic if it is closed.
pub fn report(label: &str, message: impl Display) {
    let message = format!("{label}: {message}");
    let lines: Vec<_> = message.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}
