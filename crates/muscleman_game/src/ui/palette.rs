//! Colours, by what they are for.

use bevy::prelude::Color;
use muscleman_play::Tone;

pub const BACKGROUND: Color = Color::srgb_u8(0x1b, 0x15, 0x27);
pub const PANEL: Color = Color::srgb_u8(0x2b, 0x22, 0x42);
pub const RAISED: Color = Color::srgb_u8(0x45, 0x39, 0x6b);
pub const HOVERED: Color = Color::srgb_u8(0x5a, 0x4b, 0x8a);
pub const EDGE: Color = Color::srgb_u8(0x7f, 0x6f, 0xb0);
pub const TEXT: Color = Color::srgb_u8(0xff, 0xfa, 0xf0);
pub const FAINT: Color = Color::srgb_u8(0xb4, 0xa8, 0xd8);
pub const GOLD: Color = Color::srgb_u8(0xff, 0xdb, 0x4a);
pub const GOOD: Color = Color::srgb_u8(0x6f, 0xdc, 0x6a);
pub const BAD: Color = Color::srgb_u8(0xff, 0x8a, 0x80);
pub const ACCENT: Color = Color::srgb_u8(0xc8, 0x34, 0x3a);
pub const ROUTE: Color = Color::srgb_u8(0x9a, 0x7c, 0xc8);
/// To the left, and to the right.
pub const SWING: [Color; 2] = [Color::srgb_u8(0x46, 0xd8, 0xe6), GOLD];
pub const ALERT: Color = Color::srgb_u8(0x5c, 0x1a, 0x28);
pub const KEYCAP: Color = Color::srgb_u8(0xe4, 0xd5, 0xb0);

pub fn of(tone: Tone) -> Color {
    match tone {
        Tone::Plain => TEXT,
        Tone::Faint => FAINT,
        Tone::Good => GOOD,
        Tone::News | Tone::Warning => GOLD,
        Tone::Bad => BAD,
    }
}
