//! Makes every built-in sound.

fn main() {}
