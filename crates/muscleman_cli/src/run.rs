//! `muscleman run`, and the replay that a bare `muscleman` prints without a terminal.

use std::{
    io::{self, BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
};

use muscleman_core::{Command, EventBatch, Mechanic, Narrator, Tags};
use muscleman_level::{Entry, Level, printable};
use muscleman_play::{Game, Language, Library, board_id, capitalized, counted};
use muscleman_sim::{History, Save, Sim};

use crate::{
    captions::Captions,
    json,
    outcome::{Failure, Outcome, Status, report},
    script::{Script, play},
    search::length,
    selection::Selection,
};

#[derive(clap::Args)]
#[command(after_help = "\
Moves:
  u d l r move, g grabs, x drops, q and e swing left and right, w waits, z undoes, y redoes and
  ! restarts. Counts work: 3r, 2(ul). With several players, r+w+l is one step for all.

Examples:
  muscleman run mine.ron --moves 3rge
  muscleman run campaign --level 2 --solution
  muscleman run pack.xsb --level 2 --moves rddLruulDuullddR --json
  muscleman run mine.ron --moves rr --save game.ron
  muscleman run game.ron --moves zr")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    script: Script,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Leave out the events
    #[arg(long, short)]
    quiet: bool,
    /// Write the game, with its history, to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a game of another level
    #[arg(long, requires = "save")]
    force: bool,
}

/// Events wait in memory up to this size, and beyond it on disk, until the run has succeeded.
const EVENTS_IN_MEMORY: usize = 32 << 20;
/// A step's events are indented under its command, which can be very long with many players.
const MOST_INDENT: usize = 40;

pub fn main(game: &Game, args: &Args) -> Outcome {
    let library = args.selection.open(game)?;
    let entry = library.entry();
    if let Some(warning) = entry.warning() {
        report("warning", warning);
    }
    let moves = args.script.moves(game, &entry)?;
    let mut sim = library.start(&entry)?;
    if let Some(path) = &args.save
        && !args.force
        && holds_game_of_another(path, &entry.level()?)
    {
        return Err(Failure::new(format_args!(
            "{}: this is a save of another level, which would be lost; name another file, or add --force",
            path.display()
        )));
    }

    let mut log = BufWriter::new(tempfile::spooled_tempfile(EVENTS_IN_MEMORY));
    let mut narrator =
        (!args.json && !args.quiet).then(|| Narrator::new(&sim.picture()).with_ids());
    for (index, command) in moves.iter().enumerate() {
        let batch = play(&mut sim, index, &command)?;
        if let Some(narrator) = &mut narrator {
            print_events(&mut log, narrator, index, &command, batch)?;
        } else if !args.quiet {
            log.write_all(if index == 0 { b"" } else { b"," })?;
            json::write(&mut log, &json::Events(batch))?;
        }
    }
    if let Some(path) = &args.save {
        sim.save()?.write(path)?;
    }

    let mut log = log.into_inner().map_err(|error| error.into_error())?;
    log.rewind()?;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        print_json(&mut out, &sim, (!args.quiet).then_some(&mut log))?;
    } else {
        if io::copy(&mut log, &mut out)? > 0 {
            writeln!(out)?;
        }
        print_state(&mut out, &sim, &entry)?;
    }
    out.flush()?;
    Ok(Status::Done)
}

/// Whether `path` is a save of a level with another board. `Save::write` refuses what is no save.
fn holds_game_of_another(path: &Path, level: &Level) -> bool {
    let is_other =
        |saved: &Level| saved.game() != level.game() || board_id("", saved) != board_id("", level);
    // Reading a pipe might never end.
    path.is_file() && Save::read(path).is_ok_and(|save| is_other(save.level()))
}

/// Replays the first built-in level that takes a swing.
pub fn demonstrate(game: &Game) -> Outcome {
    let swings = |entry: &Entry| {
        entry
            .level()
            .is_ok_and(|level| level.needs().contains(&Mechanic::Swing.into()))
    };
    let library = Library::built_in(game);
    let entry = library
        .entries()
        .find(swings)
        .unwrap_or_else(|| library.entry());
    let moves = entry.level()?.solution().cloned().unwrap_or_default();
    let mut sim = library.start(&entry)?;

    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(
        out,
        "There is no terminal to play in, so here is a replay of \"{}\":",
        entry.title()
    )?;
    writeln!(out, "{} run {} --moves {moves}\n", game.name(), entry.id())?;
    writeln!(out, "{}", sim.picture())?;
    let mut narrator = Narrator::new(&sim.picture()).with_ids();
    for (index, command) in moves.iter().enumerate() {
        print_events(
            &mut out,
            &mut narrator,
            index,
            &command,
            play(&mut sim, index, &command)?,
        )?;
    }
    writeln!(out)?;
    print_state(&mut out, &sim, &entry)?;
    out.flush()?;
    Ok(Status::Done)
}

/// The events of the command in that place of the moves, a line each.
fn print_events(
    out: &mut impl Write,
    narrator: &mut Narrator,
    index: usize,
    command: &Command,
    batch: &EventBatch,
) -> io::Result<()> {
    let head = format!("{:3} {command}", index + 1);
    if batch.is_empty() {
        return writeln!(out, "{head}  nothing happened");
    }
    for (place, event) in batch.iter().enumerate() {
        let (label, width) = (
            if place == 0 { &*head } else { "" },
            head.len().min(MOST_INDENT),
        );
        writeln!(
            out,
            "{label:width$}  {}",
            printable(&narrator.describe_event(event))
        )?;
    }
    Ok(())
}

fn print_state(out: &mut impl Write, sim: &Sim, entry: &Entry) -> io::Result<()> {
    let picture = sim.picture();
    writeln!(out, "{picture}")?;
    for sentence in Captions::of_text(&picture).sentences(Language::english()) {
        writeln!(out, "{}.", capitalized(sentence))?;
    }
    for player in picture.tagged(Tags::PLAYER) {
        write!(out, "Player {} is at {}", player.id, player.pos)?;
        if let Some(facing) = player.facing {
            write!(out, ", facing {facing:?}")?;
        }
        if let Some(held) = player.holding.and_then(|id| picture.thing(id)) {
            let kind = printable(held.kind.name());
            write!(out, ", holding {kind} {} at {}", held.id, held.pos)?;
        }
        writeln!(out, ".")?;
    }
    for (name, value) in muscleman_play::glossary::figures(&picture, Language::english()) {
        writeln!(out, "{name}: {value}")?;
    }
    if let Some(why) = &picture.lost {
        return writeln!(
            out,
            "Lost after {}. {}",
            counted(sim.steps(), "step"),
            printable(why)
        );
    }
    let verdict = if picture.won {
        "Won in"
    } else {
        "Not won after"
    };
    let played = sim.world().resource::<History>().moves();
    let is_whole = played.len() == sim.steps() && !played.leaves_out_edits();
    writeln!(
        out,
        "{verdict} {}.",
        if is_whole {
            length(&played, entry)
        } else {
            counted(sim.steps(), "step")
        }
    )
}

fn print_json(out: &mut impl Write, sim: &Sim, events: Option<&mut impl Read>) -> io::Result<()> {
    let picture = sim.picture();
    write!(out, r#"{{"won":{},"#, picture.won)?;
    if picture.catalog.named().is_some() {
        write!(out, r#""lost":"#)?;
        json::write(out, &picture.lost)?;
        write!(out, r#","values":"#)?;
        json::write(out, &picture.values)?;
        write!(out, ",")?;
    }
    write!(out, r#""entities":["#)?;
    for (index, thing) in picture.things.iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        json::write(out, &json::Entity::from(thing))?;
    }
    if let Some(events) = events {
        write!(out, r#"],"events":["#)?;
        io::copy(events, out)?;
    }
    writeln!(
        out,
        r#"],"steps":{},"hash":"{:016x}"}}"#,
        sim.steps(),
        sim.state_hash().map_err(io::Error::other)?
    )
}
