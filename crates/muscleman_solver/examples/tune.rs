use muscleman_solver::*;
use std::time::*;
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let secs: f64 = a[1].parse().unwrap();
    let aim = if std::env::var("SHORT").is_ok() {
        Aim::Short
    } else {
        Aim::First
    };
    let th = std::env::var("TH").map_or(1, |v| v.parse().unwrap());
    let solver = Solver::new()
        .threads(th)
        .aim(aim)
        .time_limit(Duration::from_secs_f64(secs));
    let mut cache = std::collections::HashMap::new();
    for spec in &a[2..] {
        let (path, n) = spec.split_once(':').unwrap_or((spec, "1"));
        let c = cache
            .entry(path.to_owned())
            .or_insert_with(|| muscleman_level::Collection::open(path).unwrap());
        let level = c
            .entries()
            .nth(n.parse::<usize>().unwrap() - 1)
            .unwrap()
            .level()
            .unwrap();
        let t = Instant::now();
        let w: u64 = std::env::var("WORK").map_or(0, |v| v.parse().unwrap());
        let r = if w > 0 {
            let mut h = solver.begin(&level).unwrap();
            let mut n = 0;
            while n < w && !h.advance(10000).unwrap() {
                n += 10000;
            }
            print!("w={} ", n / 1000);
            h.answer()
        } else {
            solver.solve(&level).unwrap()
        };
        println!(
            "{} {} {:.2} {:?} {:?} st={} mb={}",
            spec.rsplit('/').next().unwrap(),
            if r.best.is_some() { "OK" } else { "--" },
            t.elapsed().as_secs_f64(),
            r.best.map(|m| m.len()),
            r.outcome.limit(),
            r.states,
            r.bytes >> 20
        );
    }
}
