//! Any `needs` is refused, or reads back and can be checked.
#![no_main]

use muscleman_fuzz::{check_printable, with_sim};
use muscleman_level::Level;
use muscleman_solver::{Fault, Solver};

libfuzzer_sys::fuzz_target!(|needs: &str| {
    let text = format!(r#"Level(map: ["@H~E", "$  #"], needs: [{needs}])"#);
    let level = match Level::from_ron(&text) {
        Ok(level) if level.needs().len() > 8 => return,
        Ok(level) => level,
        Err(error) => return check_printable(&error),
    };
    assert_eq!(Level::from_ron(&level.to_ron()).unwrap(), level);
    let check = match Solver::new().threads(1).check(&level) {
        Ok(check) => check,
        Err(error) => return check_printable(&error),
    };
    for fault in check.faults() {
        check_printable(&fault);
        if let Fault::Bypass { moves, .. } = fault {
            with_sim(|sim| {
                sim.load(&level).unwrap();
                sim.run(&moves.to_string()).unwrap();
                assert!(sim.is_won());
            });
        }
    }
});
