//! The time and the peak memory of refusing input over each limit, and of loading input just under
//! it. Each case runs in a process of its own, on a file, through to a loaded sim.
//!
//! Arguments choose the cases whose names contain them.

use std::{
    env,
    error::Error,
    fs,
    hint::black_box,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use muscleman_bench::{print_table, show_ns};
use muscleman_core::{Dir, Moves};
use muscleman_level::{Collection, Level, Problem, Reader};
use muscleman_sim::{Save, Sim};

const FILE: usize = Collection::MAX_FILE_BYTES - 2000;
const STEPS: usize = Moves::MAX_STEPS;
const ROUNDS: usize = 3;

/// No further round starts after this long.
const ENOUGH: Duration = Duration::from_secs(4);

/// A name, and what writes the input. A name that starts with `Moves` is read as a move string.
type Refusal = (&'static str, fn() -> String);

/// The same, for input that is at the limit when the divisor is 1.
type Load = (&'static str, fn(usize) -> String);

const REFUSALS: &[Refusal] = &[
    ("File over 32 MiB", || "#".repeat(FILE + 2001)),
    ("RON, rows", || fill("Level(map: [", "\"@\",", "])")),
    ("RON, columns", || fill("Level(map: [\"", "#", "\"])")),
    ("RON, nesting", || fill("Level(map: ", "[", "")),
    ("RON, items in a cell", || {
        fill("Level(map: [\"@\"], legend: {'a': [", "Goal,", "]})")
    }),
    ("RON, solution", || {
        fill("Level(map: [\"@\"], solution: \"", "lr", "\")")
    }),
    ("RON, routes of all cells", || {
        let head = format!(
            "Level(map: [\"@{}\"], legend: {{'a': [Patrol(\"",
            "a".repeat(1023)
        );
        fill(&head, "lr", "\")]})")
    }),
    ("Sokoban, rows", || fill("#@\n", "#\n", "")),
    ("Sokoban, columns", || fill("#@", "#", "")),
    ("Sokoban, counts", || "@999(999(999(999#)))".into()),
    ("Sokoban, nesting", || fill("#@", "(", "")),
    ("Sokoban, solution", || {
        fill("#@$.#\nSolution:\n", "lrlrlrlr\n", "")
    }),
    ("SLC, rows", || slc(fill("<Level>", "<L>#</L>", "</Level>"))),
    ("SLC, columns", || {
        slc(fill("<Level><L>", "#", "</L></Level>"))
    }),
    ("SLC, nesting", || slc(fill("", "<a>", ""))),
    ("Moves, steps", || fill("", "lr", "")),
    ("Moves, counts", || "9999(9999(9999r))".into()),
    ("Moves, nesting", || fill("", "(", "")),
    ("Save, nesting", || {
        fill("Save(version: 1, level: ", "[", "")
    }),
    ("Save, rows", || {
        let rest = "]), history: \"\", applied: 0, state: {}, changes: {})";
        fill("Save(version: 1, level: Level(map: [", "\"@\",", rest)
    }),
];

const LOADS: &[Load] = &[
    ("RON, 1024 × 1024 boxes", |part| board(part).to_ron()),
    ("RON, 1024 × 1024 channels", channels),
    ("RON, 32 MiB of hint", |part| {
        let hint = "One line.\\n".repeat(FILE / part / 11);
        format!("Level(map: [\"@\"], hint: \"{hint}\")")
    }),
    ("RON, 32 MiB of comments", |part| {
        "// One line.\n".repeat(FILE / part / 13) + "Level(map: [\"@\"])"
    }),
    ("Sokoban, 32 MiB of levels", |part| {
        let level = "; A title\n#####\n#@$.#\n#####\n\n";
        level.repeat(FILE / part / level.len())
    }),
    ("SLC, 32 MiB of levels", |part| {
        let level = "<Level Id=\"A title\"><L>#####</L><L>#@$.#</L><L>#####</L></Level>\n";
        slc(level.repeat(FILE / part / level.len()))
    }),
    ("Moves, 10 million steps", |part| {
        "lr".repeat(STEPS / part / 2)
    }),
    ("Save, 1024 × 1024 boxes", |part| save(&board(part), 2)),
    ("Save, 10 million steps", |part| {
        save(&board(1024), STEPS / part)
    }),
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    if let [flag, name, path] = &arguments[..]
        && flag == "--case"
    {
        return run_case(name, Path::new(path));
    }
    let wanted = |name: &str| {
        arguments.is_empty() || arguments.iter().any(|argument| name.contains(argument))
    };

    let mut rows = Vec::new();
    for (name, input) in REFUSALS.iter().filter(|(name, _)| wanted(name)) {
        let Measurement { ns, mib, verdict } = measure(name, &input())?;
        assert!(verdict.contains("limit"), "{name}: {verdict}");
        rows.push(vec![name.to_string(), show_ns(ns), format!("{mib:.0} MiB")]);
    }
    print_table(
        "Over a limit",
        &["Input", "Refused in", "Peak memory"],
        &rows,
    );

    rows.clear();
    for (name, input) in LOADS.iter().filter(|(name, _)| wanted(name)) {
        let (small, large) = (measure(name, &input(4))?, measure(name, &input(1))?);
        assert_eq!([&*small.verdict, &*large.verdict], ["loaded"; 2], "{name}");
        rows.push(vec![
            name.to_string(),
            show_ns(large.ns),
            format!("{:.0} MiB", large.mib),
            format!("{:.1}", large.ns / small.ns),
            format!("{:.1}", large.mib / small.mib),
        ]);
    }
    let header = [
        "Input",
        "Loaded in",
        "Peak memory",
        "Time ratio",
        "Memory ratio",
    ];
    print_table(
        "At a limit, against a quarter of it (4 is linear)",
        &header,
        &rows,
    );
    Ok(())
}

/// The best time and peak memory of several runs.
struct Measurement {
    ns: f64,
    mib: f64,
    /// "loaded", or the error that refused the input.
    verdict: String,
}

/// Loads `input` several times, each in a process of its own.
fn measure(name: &str, input: &str) -> Result<Measurement, Box<dyn Error>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, input)?;
    let mut best = Measurement {
        ns: f64::INFINITY,
        mib: f64::INFINITY,
        verdict: String::new(),
    };
    let start = Instant::now();
    for _ in (0..ROUNDS).take_while(|_| start.elapsed() < ENOUGH) {
        let mut command = Command::new(env::current_exe()?);
        let output = command.args(["--case", name]).arg(file.path()).output()?;
        let text = String::from_utf8(output.stdout)?;
        let [ns, mib, verdict] = text.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            return Err(format!("{name}: {}", output.status).into());
        };
        best = Measurement {
            ns: best.ns.min(ns.parse()?),
            mib: best.mib.min(mib.parse()?),
            verdict: verdict.into(),
        };
    }
    Ok(best)
}

fn run_case(name: &str, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut sim = Sim::new();
    let start = Instant::now();
    let verdict =
        load(name, path, &mut sim).map_or_else(|error| error.to_string(), |()| "loaded".into());
    print!(
        "{} {} {verdict}",
        start.elapsed().as_nanos(),
        peak_mib().unwrap_or(f64::NAN)
    );
    Ok(())
}

/// Builds every level of the file, and starts a game on the last.
fn load(name: &str, path: &Path, sim: &mut Sim) -> Result<(), Box<dyn Error>> {
    if name.starts_with("Moves") {
        black_box(Reader::new().read_moves(&fs::read(path)?)?.iter().count());
        return Ok(());
    }
    let collection = match Collection::open(path) {
        Err(error) if *error.problem() == Problem::Save => {
            return Ok(sim.load_save(&Save::read(path)?)?);
        }
        opened => opened?,
    };
    if let Some(warning) = collection.entry(1).and_then(|first| first.warning()) {
        return Err(warning.into());
    }
    let last = (collection.entries()).try_fold(None, |_, entry| entry.level().map(Some))?;
    sim.load(&last.ok_or("no level")?)?;
    Ok(())
}

/// Known only on Linux.
fn peak_mib() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kib.parse::<f64>().ok()? / 1024.0)
}

/// A file of nearly the largest size.
fn fill(head: &str, unit: &str, foot: &str) -> String {
    [head, &unit.repeat(FILE / unit.len()), foot].concat()
}

fn slc(levels: String) -> String {
    format!("<SokobanLevels><LevelCollection>{levels}</LevelCollection></SokobanLevels>")
}

/// Boxes in every cell but the two that the player walks between.
fn board(part: usize) -> Level {
    let first = format!("@ {}", "$".repeat(1022));
    let others = std::iter::repeat_n("$".repeat(1024), 1024 / part - 1);
    Level::from_rows([first].into_iter().chain(others), []).expect("the board is valid")
}

/// A plate in every cell, each with a glyph and a channel of its own.
fn channels(part: usize) -> String {
    let glyphs: Vec<_> = ('\u{3000}'..).take(1024 * 1024 / part - 1024).collect();
    let rows = (glyphs.chunks(1024)).map(|row| format!("\"{}\",", String::from_iter(row)));
    let entries = glyphs
        .iter()
        .map(|glyph| format!("'{glyph}':[Plate(\"{glyph}\")],"));
    let (rows, legend): (String, String) = (rows.collect(), entries.collect());
    format!("Level(map: [\"@\",{rows}], legend: {{{legend}}})")
}

fn save(level: &Level, steps: usize) -> String {
    let mut sim = Sim::new();
    sim.load(level).expect("the level loads");
    for dir in [Dir::Right, Dir::Left].into_iter().cycle().take(steps) {
        sim.step(dir).expect("the step is valid");
    }
    sim.save().expect("the game has a level").to_ron()
}
