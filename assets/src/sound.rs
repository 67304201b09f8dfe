//! The built-in sounds. Each is a few notes, synthesised on demand.

use std::f32::consts::TAU;

use self::Wave::*;

#[derive(Clone, Copy)]
enum Wave {
    Sine,
    Triangle,
    Square,
    /// A new random level twice in each period.
    Noise,
}

/// A tone that glides from one pitch to another as it dies away.
struct Note {
    start_ms: u32,
    length_ms: u32,
    wave: Wave,
    from_hz: u16,
    to_hz: u16,
    /// The loudness in percent of the most that a sample can hold.
    loudness: u8,
}

const fn note(
    start_ms: u32,
    length_ms: u32,
    wave: Wave,
    from_hz: u16,
    to_hz: u16,
    loudness: u8,
) -> Note {
    Note {
        start_ms,
        length_ms,
        wave,
        from_hz,
        to_hz,
        loudness,
    }
}

macro_rules! sounds {
    ($($(#[$doc:meta])* $sound:ident for $event:literal: $notes:expr,)*) => {
        /// A sound of the game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Sound { $($(#[$doc])* $sound,)* }

        impl Sound {
            /// Every sound.
            pub const ALL: &[Self] = &[$(Self::$sound),*];

            /// The name of the event that the sound is played for, which is its key in a theme's
            /// `sounds`.
            pub fn event(self) -> &'static str {
                match self { $(Self::$sound => $event,)* }
            }

            fn notes(self) -> &'static [Note] {
                match self { $(Self::$sound => const { &$notes },)* }
            }
        }
    };
}

sounds! {
    /// A footstep.
    Step for "Walked": [note(0, 45, Triangle, 170, 110, 22), note(0, 20, Noise, 900, 500, 4)],
    /// A piece scrapes along.
    Scrape for "Moved": [note(0, 130, Noise, 500, 260, 13), note(0, 110, Triangle, 90, 70, 25)],
    /// A belt or a patrol moves on.
    Tick for "Ticked": [note(0, 25, Square, 620, 560, 4)],
    /// A move is refused.
    Bump for "Blocked": [note(0, 100, Sine, 130, 55, 45)],
    /// A piece is taken up.
    Grab for "Grabbed": [note(0, 70, Triangle, 260, 520, 30)],
    /// A piece is let go.
    Release for "Released": [note(0, 80, Triangle, 440, 200, 30)],
    /// A piece is swung.
    Whoosh for "Swung": [note(0, 90, Noise, 700, 2400, 8), note(60, 150, Noise, 2400, 600, 10)],
    /// A swing rebounds.
    Thud for "SwingBlocked": [note(90, 160, Sine, 150, 45, 50), note(90, 50, Noise, 1200, 400, 14)],
    /// Something is broken open.
    Crack for "Opened": [note(0, 60, Noise, 5000, 2500, 28), note(45, 160, Noise, 2600, 500, 20)],
    /// Two pieces are joined.
    Clang for "Combined": [note(0, 380, Sine, 1180, 1170, 20), note(0, 300, Sine, 1770, 1760, 12), note(0, 160, Square, 590, 585, 6)],
    /// A lock opens.
    Unlock for "Unlocked": [note(0, 30, Square, 900, 700, 10), note(110, 90, Triangle, 784, 784, 24), note(190, 200, Triangle, 1175, 1175, 24)],
    /// Something sinks.
    Splash for "Sank": [note(0, 320, Noise, 3200, 400, 17), note(20, 150, Sine, 200, 620, 26)],
    /// A plate goes down.
    Press for "PlatePressed": [note(0, 45, Square, 420, 330, 10)],
    /// A plate comes up.
    Lift for "PlateReleased": [note(0, 45, Square, 330, 420, 8)],
    /// A door opens.
    Open for "DoorOpened": [note(30, 190, Square, 110, 220, 9), note(30, 190, Noise, 300, 700, 6)],
    /// A door closes.
    Close for "DoorClosed": [note(30, 130, Square, 200, 100, 9), note(140, 90, Sine, 110, 55, 35)],
    /// Something appears, or changes.
    Pop for "Appeared": [note(0, 70, Sine, 420, 900, 22)],
    /// Something is gone.
    Puff for "Vanished": [note(0, 110, Noise, 1400, 300, 9)],
    /// Time is turned back or forward.
    Rewind for "Undone": [note(0, 70, Triangle, 620, 330, 18)],
    /// The level is won.
    Fanfare for "Won": [
        note(80, 160, Square, 523, 523, 9), note(190, 160, Square, 659, 659, 9), note(300, 160, Square, 784, 784, 9),
        note(410, 520, Square, 1047, 1047, 9), note(410, 520, Triangle, 262, 262, 26),
    ],
    /// The level is lost.
    Dirge for "Lost": [note(60, 220, Triangle, 311, 311, 30), note(260, 220, Triangle, 262, 262, 30), note(460, 450, Triangle, 208, 180, 30)],
}

impl Sound {
    /// The sample rate, in hertz.
    pub const RATE: u32 = 44_100;

    /// Synthesises the sound as mono samples from -1 to 1, at [`Sound::RATE`].
    pub fn samples(self) -> Vec<f32> {
        /// Samples over which a note swells, so that it doesn't click.
        const ATTACK: f32 = 100.0;
        let count = |milliseconds: u32| (milliseconds * Self::RATE / 1000) as usize;
        let mut samples = Vec::new();
        for note in self.notes() {
            let (start, length, mut phase) = (count(note.start_ms), count(note.length_ms), 0.0);
            samples.resize(samples.len().max(start + length), 0.0);
            for (index, sample) in samples[start..start + length].iter_mut().enumerate() {
                let share = index as f32 / length as f32;
                phase += (f32::from(note.from_hz) * (1.0 - share) + f32::from(note.to_hz) * share)
                    / Self::RATE as f32;
                let swell = (index as f32 / ATTACK).min(1.0) * (1.0 - share).powi(2);
                *sample += note.wave.at(phase) * swell * f32::from(note.loudness) / 100.0;
            }
        }
        samples
    }
}

impl Wave {
    fn at(self, phase: f32) -> f32 {
        match self {
            Sine => (phase * TAU).sin(),
            Triangle => 4.0 * (phase.fract() - 0.5).abs() - 1.0,
            Square => (0.5 - phase.fract()).signum(),
            Noise => {
                let mixed = ((phase * 2.0) as u32).wrapping_mul(0x9e37_79b9);
                (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) as i32 as f32 / i32::MAX as f32
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sound_is_audible_unclipped_unlike_the_others_and_ends_in_silence() {
        let all: Vec<_> = Sound::ALL.iter().map(|sound| sound.samples()).collect();
        for (place, (sound, samples)) in Sound::ALL.iter().zip(&all).enumerate() {
            let peak = samples
                .iter()
                .fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.02..0.7).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples.last().unwrap().abs() < 1e-3, "{sound:?}");
            assert!(!all[..place].contains(samples), "{sound:?}");
        }
    }
}
