//! Notes, tunes and chords as text. A mistake in one stops the generator and names it.

/// Reads a name such as `F#` or `Bb`, and returns its semitones above C and the text after it.
fn semitones(text: &str) -> (i32, &str) {
    let (letter, rest) = text.split_at(1);
    let natural =
        "C D EF G A B".find(letter).unwrap_or_else(|| panic!("`{text}` is no note")) as i32;
    match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    }
}

/// Returns the MIDI number of a note such as `F#4`.
fn key(note: &str) -> i32 {
    let (semitones, octave) = semitones(note);
    semitones
        + 12 * (octave.parse::<i32>().unwrap_or_else(|_| panic!("`{note}` has no octave")) + 1)
}

fn hertz(key: i32) -> f32 {
    440.0 * ((key - 69) as f32 / 12.0).exp2()
}

/// Returns the frequency of a note such as `F#4`, in hertz.
pub fn pitch(note: &str) -> f32 {
    hertz(key(note))
}

pub struct Note<'a> {
    pub name: &'a str,
    pub start: usize,
    pub steps: usize,
}

/// Reads bars such as `A4:2 - D5:3 | ...`: a name, or `-` to rest, and its steps if not one.
pub fn notes(text: &str, steps_a_bar: usize) -> Vec<Note<'_>> {
    let (mut notes, mut start) = (Vec::new(), 0);
    for (index, bar) in text.split('|').enumerate() {
        for word in bar.split_whitespace() {
            let (name, steps) = word.split_once(':').unwrap_or((word, "1"));
            let steps = steps.parse().unwrap_or_else(|_| panic!("`{word}` has no length"));
            notes.extend((name != "-").then_some(Note { name, start, steps }));
            start += steps;
        }
        assert_eq!(start, (index + 1) * steps_a_bar, "the bar `{bar}` is the wrong length");
    }
    notes
}

/// A triad such as `Bb` or `F#m`.
#[derive(Clone, Copy)]
pub struct Chord {
    root: i32,
    third: i32,
}

impl Chord {
    pub fn new(name: &str) -> Self {
        match semitones(name) {
            (root, "") => Self { root, third: 4 },
            (root, "m") => Self { root, third: 3 },
            _ => panic!("`{name}` is no chord"),
        }
    }

    /// Returns the frequency of one of the chord's tones, at or above the note `floor`.
    ///
    /// `0`, `1`, `2` and so on count the chord's tones up from there, so that a part moves little
    /// from chord to chord. `R` is the root, `F` its fifth and `O` its octave.
    pub fn tone(self, name: &str, floor: &str) -> f32 {
        let floor = key(floor);
        let root = floor + (self.root - floor).rem_euclid(12);
        let is_in_chord = |key: &i32| [0, self.third, 7].contains(&(key - root).rem_euclid(12));
        hertz(match name {
            "R" => root,
            "F" => root + 7,
            "O" => root + 12,
            _ => (name.parse().ok())
                .and_then(|count| (floor..).filter(is_in_chord).nth(count))
                .unwrap_or_else(|| panic!("`{name}` is no tone of a chord")),
        })
    }
}

#[test]
fn notes_and_chords_have_their_concert_pitches() {
    let chord = Chord::new("F#m");
    let found =
        [pitch("A4"), pitch("C4"), pitch("Bb2"), chord.tone("R", "C4"), chord.tone("0", "C4")];
    assert_eq!(found.map(f32::round), [440.0, 262.0, 117.0, 370.0, 277.0]);
}
