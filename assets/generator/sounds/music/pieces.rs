//! The scores. Bars count from 0.

use super::instruments::*;
use super::song::{Seat, Song};
use crate::catalogue::Piece;
use crate::sources::{blast, crackle, noise, thump, whoosh};

pub const ALL: [Piece; 8] = [
    ("music-forest", forest),
    ("music-coast", coast),
    ("music-ash", ash),
    ("music-storm", storm),
    ("music-shadow", shadow),
    ("music-boss", boss),
    ("music-camp", camp),
    ("music-guardian", guardian),
];

/// A guardian's fight: five bells ring changes over a gallop in D minor, twelve steps to the bar.
fn guardian() -> Song {
    let chords = "Dm Dm Bb C  Dm Dm Eb A  Gm Dm Bb F  Gm Eb A A  Dm Bb Gm A";
    let mut song = Song::new(0.15, 12, 2.0, chords);
    // Plain hunt on five bells: each row swaps neighbours of the one before.
    let changes = "A5:2 G5:2 F5:2 E5:2 D5:4 | G5:2 A5:2 E5:2 F5:2 D5:4 |
        G5:2 E5:2 A5:2 D5:2 F5:4 | E5:2 G5:2 D5:2 A5:2 F5:4";
    let call = "D4:5 E4 F4:3 A4:3 | A4:2 G4 F4:2 E4 D4:6 | Eb4:5 F4 G4:3 Bb4:3 | A4:6 C#4:3 E4:3";
    let answer = "G4:3 Bb4:3 D5:5 C5 | A4:6 F4:3 A4:3 | Bb4:3 D5:3 F5:5 E5 | C5:9 A4:3 |
        Bb4:3 D5:3 G5:6 | G5:2 F5 Eb5:3 Bb4:6 | C#5:3 E5:3 A5:6 | A4:3 G4:3 F4:3 E4:3";
    let peal =
        song.tune(chime, 0, changes) + song.figure(chime, 12..20, "A5", "2:2 1:2 0:2 2:2 1:2 0:2");
    let tolls = [0, 4, 8, 12, 16, 18].map(|bar| song.tune(bell, bar, "D4:12")).into_iter().sum();
    let gallop = song.figure(spiccato, 0..16, "A3", "0:2 0 1:2 0 2:2 0 1:2 2");
    let snares = song.beat(snare(), 4..16, "...X.....X.. ...X.....Xxx");
    song.add(Seat(-5.0, 0.45, 0.45), peal);
    song.add(Seat(-4.0, -0.15, 0.4), tolls);
    song.add(Seat(-3.0, -0.4, 0.2), gallop);
    song.add(
        Seat(-3.0, 0.0, 0.03),
        song.figure(growling_bass, 0..20, "C2", "R:2 R R:2 R O:2 R F:2 R"),
    );
    song.add(Seat(1.0, 0.2, 0.35), song.tune(brass, 4, call) + song.tune(brass, 8, answer));
    song.add(Seat(-5.0, -0.1, 0.5), song.figure(choir, 8..20, "F3", "0+1+2:12"));
    song.add(Seat(-2.0, 0.0, 0.2), song.beat(taiko() + kick(), 0..20, "X....xX..x.. X....xX.xx.x"));
    song.add(Seat(-8.0, 0.1, 0.25), snares);
    song
}

/// An evening by the fire: a lullaby in G major, four beats to the bar at 71 a minute.
fn camp() -> Song {
    let mut song = Song::new(0.42, 8, 2.2, "G Em C D  G Bm C D  C D Bm Em  C G Am D");
    let verse = "B4:3 A4 G4:2 D5:2 | B4:3 A4 G4:2 E4:2 | E4:2 G4:2 C5:2 B4 G4 | A4:6 -:2 |
        B4:3 A4 G4:2 D5:2 | F#5:3 E5 D5:2 B4:2 | C5:2 E5:2 D5 C5 B4 G4 | A4:6 -:2";
    let reply = "E5:3 D5 C5:2 G5:2 | F#5:3 E5 D5:2 A4:2 | B4:2 D5:2 F#5:3 D5 | E5:6 -:2 |
        G5:3 E5 C5:2 E5:2 | D5:3 B4 G4:2 B4:2 | C5:2 B4 A4 E4:2 G4:2 | A4:4 F#4:2 -:2";
    let answers = song.tune(chime, 3, "-:4 A5 D6 F#6:2")
        + song.tune(chime, 7, "-:4 F#6 D6 A5:2")
        + song.tune(chime, 11, "-:4 B5 E6 G6:2");
    let embers = crackle(song.seconds(16, 0), 5.0).band(1900.0, 0.8);
    song.add(Seat(-1.0, 0.15, 0.4), song.tune(harp, 0, verse));
    song.add(Seat(-1.5, 0.2, 0.45), song.tune(flute, 8, reply));
    song.add(
        Seat(-3.0, -0.35, 0.25),
        song.figure(guitar, 0..16, "D3", "0 2 1 3 2 1 3 2").low(2600.0),
    );
    song.add(Seat(-6.0, 0.0, 0.1), song.figure(plucked_bass, 0..16, "D2", "R:4 F:4"));
    song.add(Seat(-10.0, 0.35, 0.5), song.figure(strings, 4..16, "G3", "0+1+2:8").low(2200.0));
    song.add(Seat(-14.0, 0.55, 0.7), answers);
    song.add(Seat(-30.0, -0.5, 0.1), embers);
    song
}

/// An overgrown cloister: a slow air in D Dorian, three beats to the bar at 80 a minute.
fn forest() -> Song {
    let mut song = Song::new(0.375, 6, 2.8, "Dm C G Dm  F C Am Am  Bb F Gm Dm  Bb C G A");
    let air = "A4:2 D5:3 E5 | G5:2 E5:2 C5:2 | D5:3 B4 G4 B4 | A4:5 - |
        A4:2 C5:2 F5:2 | E5:3 D5 C5 D5 | E5:2 C5 B4 C5:2 | A4:4 -:2 |
        F5:3 G5 F5 D5 | A5:4 G5 F5 | G5:2 D5:2 Bb4 D5 | F5:3 E5 D5:2 |
        D5:2 F5:2 Bb5:2 | G5:3 E5 C5:2 | D5:2 B4:2 D5:2 | E5:2 C#5:3 -";
    let answers = song.tune(chime, 3, "-:2 D6 F6 A6:2")
        + song.tune(chime, 7, "-:2 E6 C6 A5:2")
        + song.figure(chime, 8..16, "A5", "-:4 1:2");
    let harp = song.figure(harp, 0..8, "D3", "0 2 3 4 3 2")
        + song.figure(harp, 8..16, "D3", "0 2 4 5 3 4");
    let birds = song.beat(birdsong(2900.0), 3..4, "....X.")
        + song.beat(birdsong(3400.0), 7..8, "...X.x")
        + song.beat(birdsong(2600.0), 15..16, "....X.");
    song.add(Seat(0.0, 0.15, 0.45), song.tune(flute, 0, air));
    song.add(Seat(-2.0, -0.35, 0.35), harp);
    song.add(Seat(-6.0, 0.0, 0.1), song.figure(plucked_bass, 0..16, "D2", "R:6"));
    song.add(Seat(-9.0, 0.3, 0.5), song.figure(strings, 4..16, "F3", "0+1+2:6"));
    song.add(Seat(-13.0, 0.55, 0.7), answers);
    song.add(Seat(-11.0, -0.1, 0.3), song.beat(hand_drum(110.0), 8..16, "X..xx. X...xx"));
    song.add(Seat(-19.0, -0.7, 0.8), birds);
    song
}

/// A salt harbour: a shanty in G minor and six-eight time, with verse, chorus and verse.
fn coast() -> Song {
    let verse_chords = "Gm Gm F F Gm Eb D Gm";
    let chords = format!("{verse_chords}  Bb F Gm Dm Eb Bb Cm D  {verse_chords}");
    let mut song = Song::new(0.25, 6, 1.5, &chords);
    let verse = "G4:2 G4 Bb4:2 C5 | D5:2 D5 D5 C5 Bb4 | C5:2 A4 F4:2 A4 | C5 D5 C5 A4:2 F4 |
        G4:2 G4 Bb4:2 D5 | G5:2 F5 Eb5:2 Bb4 | D5 C5 Bb4 A4:2 F#4 | G4:5 -";
    let chorus = "F5:3 D5:2 F5 | A5:2 G5 F5:2 C5 | D5:2 G5 Bb5:2 G5 | A5:3 F5:2 D5 |
        G5:2 G5 G5 F5 Eb5 | F5:2 D5 Bb4:2 D5 | Eb5 D5 C5 G5:2 Eb5 | D5:3 F#5:2 -";
    let descant = "D5:6 | G5:3 F5:3 | F5:6 | A5:3 F5:3 | Bb5:6 | Bb5:3 G5:3 | F#5:3 D5:3 | D5:5 -";
    let reeds = song.tune(concertina, 0, verse)
        + song.tune(concertina, 16, verse)
        + song.figure(concertina, 8..16, "A3", "0+1:3 1+2:3").gain(0.4);
    let fiddle = song.tune(fiddle, 8, chorus) + song.tune(fiddle, 16, descant).gain(0.55);
    let surf = noise(5.5).low([300.0, 1300.0, 700.0, 400.0]).swell(0.35);
    song.add(Seat(0.0, -0.2, 0.25), reeds);
    song.add(Seat(-0.5, 0.35, 0.35), fiddle);
    song.add(Seat(-6.0, 0.4, 0.2), song.figure(guitar, 0..24, "G3", "- 0+1 1+2 - 0+1 0+1+2"));
    song.add(Seat(-4.0, 0.0, 0.05), song.figure(plucked_bass, 0..24, "D2", "R:3 F:3"));
    song.add(Seat(-7.0, 0.0, 0.2), song.beat(kick() + hand_drum(98.0), 0..24, "X..x.. X..x.x"));
    song.add(Seat(-15.0, -0.5, 0.2), song.beat(tambourine(), 8..24, "...X.x"));
    song.add(Seat(-9.0, 0.0, 0.4), song.figure(choir, 16..24, "G2", "R+F:6"));
    song.add(Seat(-15.0, -0.4, 0.3), song.beat(surf, 0..24, "X..... ...... ...... ......"));
    song.add(Seat(-14.0, 0.6, 0.6), song.tune(bell, 0, "G5:3 G5:3"));
    song
}

/// A foundry: hammers and a riff in E Phrygian, at 104 beats a minute.
fn ash() -> Song {
    let mut song = Song::new(15.0 / 104.0, 16, 1.9, "Em Em Em F  Em Em Dm F  Am Am F G  Am C Dm F");
    let riff = "E2:2 - E2 E2 - G2:2 E2:2 - E2 F2:2 E2:2 | E2:2 - E2 E2 - B2:2 Bb2:2 - A2 G2:2 F2:2";
    let horns = "E3:6 F3:2 G3:4 B3:4 | Bb3:2 B3:10 -:4 | A3:6 G3:2 F3:4 D3:4 | F3:8 A3:4 C4:4 |
        E4:10 D4:2 C4:2 B3:2 | A3:8 -:2 A3:2 B3:2 C4:2 | F4:6 E4:2 C4:8 | D4:6 B3:2 G3:4 D4:4 |
        E4:6 A4:6 G4:2 F4:2 | G4:6 E4:6 C4:4 | F4:6 E4:2 D4:4 A3:4 | C4:4 A3:4 F3:8";
    let chug = |bars| song.figure(growling_bass, bars, "D2", "R:2 - R R - O:2 R:2 - R F:2 R:2");
    let bass = song.tune(growling_bass, 0, riff)
        + chug(2..4)
        + song.tune(growling_bass, 4, riff)
        + chug(6..16);
    let fill = "................ ................ ................ ........X.xxXxXX";
    let toms = song.beat(hand_drum(147.0), 0..16, fill)
        + song.beat(hand_drum(123.0), 8..16, "..x...x....x..x.");
    let steam = whoosh(1.1, [2500.0, 5000.0], 0.75);
    let press = snare() + blast(0.3, 3000.0, 500.0).gain(0.7);
    song.add(Seat(-2.5, 0.0, 0.05), bass);
    song.add(Seat(0.0, 0.0, 0.25), song.beat(taiko(), 0..16, "X..x..X.X..x.... X..x..X.X.x...xx"));
    song.add(Seat(-5.0, -0.4, 0.3), toms);
    song.add(Seat(-5.0, 0.1, 0.35), song.beat(press, 2..16, "....X.......X..."));
    song.add(
        Seat(-6.5, 0.55, 0.4),
        song.beat(anvil(659.3), 0..16, "....X..x....X... ....X..x..x.X..."),
    );
    song.add(Seat(-12.0, -0.6, 0.4), song.beat(anvil(987.8), 8..16, "..X...x...X...xx"));
    song.add(Seat(-19.0, -0.5, 0.3), song.beat(steam, 0..16, &format!("{:.<56}X.......", "")));
    song.add(Seat(-0.5, -0.15, 0.4), song.tune(brass, 4, horns));
    song.add(Seat(-9.0, 0.35, 0.4), song.figure(brass, 8..16, "A2", "R+F:3 R+F:3 -:10"));
    song
}

/// A spire in a gale: arpeggios in F sharp minor, at 150 beats a minute.
fn storm() -> Song {
    let chords = "F#m F#m D E F#m F#m D C#  F#m A E Bm D A Bm C#  D E F#m A Bm D C# C#";
    let mut song = Song::new(0.1, 16, 2.2, chords);
    let lead = "C#5:6 F#5:6 G#5:4 | A5:6 G#5:2 E5:8 | G#5:6 E5:6 B4:4 | D5:6 C#5:2 B4:8 |
        A4:4 D5:4 F#5:4 A5:4 | E5:6 C#5:6 E5:4 | F#5:6 D5:6 B4:4 | C#5:8 F5:4 G#5:4 |
        A5:12 F#5:2 A5:2 | B5:6 G#5:6 B5:4 | C#6:10 B5:2 A5:2 G#5:2 | A5:6 E5:10 |
        F#5:6 B5:6 D6:4 | C#6:4 A5:4 F#5:4 A5:4 | G#5:12 F#5:4 | F5:12 -:4";
    let rising = song.figure(synth_pluck, 0..16, "C#4", "0 1 2 3 1 2 3 4 2 3 4 5 4 3 2 1");
    let tumbling = song.figure(synth_pluck, 16..24, "C#4", "5 3 1 4 2 0 5 3 1 4 2 0 3 2 1 2");
    let arpeggio = rising + tumbling;
    let thunder = blast(3.2, 1400.0, 130.0).tremolo([13.0, 5.0], 0.5).attack(0.03);
    let every_eighth_bar = format!("X{:.<127}", "");
    let snares = song.beat(snare(), 4..23, "....X.......X...")
        + song.beat(snare(), 23..24, "....X...x.xxXxXX");
    song.add(Seat(-13.0, 0.7, 0.4), arpeggio.clone().low(2200.0).after(0.3));
    song.add(Seat(-2.0, -0.3, 0.25), arpeggio);
    song.add(
        Seat(-3.0, 0.0, 0.0),
        song.figure(synth_bass, 0..24, "C#2", "R:2 R R O:2 R:2 R:2 R R O:2 F:2"),
    );
    song.add(Seat(-0.5, 0.15, 0.4), song.tune(synth_lead, 8, lead).echo(0.3, 0.25));
    song.add(Seat(-9.0, 0.3, 0.5), song.figure(strings, 0..24, "F3", "0+1+2:16"));
    song.add(Seat(-5.0, 0.0, 0.03), song.beat(kick(), 0..24, "X...X...X...X..."));
    song.add(Seat(-8.0, 0.1, 0.25), snares);
    song.add(Seat(-21.0, 0.45, 0.1), song.beat(shaker(), 8..24, "..X."));
    song.add(
        Seat(-7.0, -0.2, 0.5),
        song.beat(thunder + cymbal().gain(0.3), 0..24, &every_eighth_bar),
    );
    song
}

/// A vault: a lament in C minor over a falling bass, two beats to the bar at 50 a minute.
fn shadow() -> Song {
    let mut song = Song::new(0.6, 4, 4.5, "Cm G Eb F  Fm Cm Db G  Cm Ab Fm Db  Bbm Fm Ab G");
    let pedal = "C3:4 | B2:4 | Bb2:4 | A2:4 | Ab2:4 | G2:4 | F2:4 | G2:4 |
        C2:4 | Ab2:4 | F2:4 | Db2:4 | Bb2:4 | Ab2:4 | Eb2:4 | G2:4";
    let lament = "G4:3 Eb4 | D4:2 G4:2 | G4:2 Bb4:2 | C5:3 A4 |
        Ab4:2 C5 Bb4 | G4:3 Eb4 | F4:2 Ab4:2 | G4:3 - |
        Eb5:3 D5 | C5:2 Eb5:2 | F5:2 Eb5 C5 | Db5:4 |
        Db5:2 C5 Bb4 | C5:2 Ab4:2 | Eb5:2 C5:2 | D5:2 B4:2";
    let heart = thump(0.3, 95.0, 48.0) + thump(0.3, 85.0, 45.0).gain(0.7).after(0.3);
    let tolls = [0, 4, 8].map(|bar| song.tune(bell, bar, "C4:4")).into_iter().sum();
    song.add(Seat(0.0, 0.15, 0.6), song.tune(choir, 0, lament));
    song.add(Seat(-6.0, -0.3, 0.6), song.figure(choir, 8..16, "Eb3", "0+1+2:4"));
    song.add(Seat(-4.0, -0.25, 0.45), song.figure(organ, 0..16, "G3", "0+1+2:4"));
    song.add(Seat(-4.0, 0.0, 0.15), song.tune(organ, 0, pedal));
    song.add(Seat(-12.0, 0.5, 0.5), song.figure(organ, 8..16, "G4", "2 1 0 1"));
    song.add(Seat(-9.0, 0.45, 0.5), tolls);
    song.add(Seat(-11.0, 0.0, 0.1), song.beat(heart, 0..16, "X.x."));
    song
}

/// A fight: C sharp harmonic minor in seven-eight time, counted 2, 2, 3.
fn boss() -> Song {
    let chords = "C#m C#m D C#m C#m C#m A G#  C#m C#m A A F#m D G# G#
        F#m F#m C#m C#m D D G# G#  A B C#m E F#m D G# G#";
    let mut song = Song::new(0.165, 7, 1.8, chords);
    let theme = "C#4:2 C#4 E4 G#4:3 | G4:2 G#4:2 E4 D#4 C#4 | E4:2 E4 A4 C#5:3 | C5:2 C#5:2 A4:3 |
        A4:2 G#4:2 F#4:3 | F#4:2 A4:2 D5:3 | C5:4 D#5:3 | G#4:4 -:3";
    let hymn = "C#5:7 | A4:4 C#5:3 | E5:7 | G#4:4 C#5:3 | D5:7 | F#5:4 D5:3 | D#5:7 | C5:7";
    let climax =
        "C#5:2 A4:2 E4 A4 C#5 | D#5:2 B4:2 F#4 B4 D#5 | E5:4 D#5 C#5 D#5 | E5:2 B4:2 G#4:3 |
        F#5:4 E5 C#5 A4 | D5:2 F#5:2 D5 A4 F#4 | G#4:2 C5:2 D#5:3 | G#5:4 -:3";
    let horns = song.tune(brass, 8, theme) + song.tune(brass, 24, climax);
    let stabs = |bars| song.figure(brass, bars, "G#2", "R+F+O - R+F+O - R+F+O:2 -");
    let stabs = stabs(4..8) + stabs(16..24);
    let voices =
        song.tune(choir, 16, hymn) + song.figure(choir, 16..32, "G#3", "0+1+2:7").gain(0.4);
    let snares = song.beat(snare(), 0..32, "..X..X. ..X..Xx ..X..X. ..XxXXX");
    song.add(Seat(-3.0, -0.4, 0.2), song.figure(spiccato, 0..32, "G#3", "0 2 1 2 3 2 1"));
    song.add(Seat(-3.0, 0.0, 0.03), song.figure(growling_bass, 0..32, "C#2", "R R R R O R F"));
    song.add(Seat(1.0, 0.2, 0.35), horns);
    song.add(Seat(-5.0, 0.35, 0.3), stabs);
    song.add(Seat(-2.0, -0.1, 0.5), voices);
    song.add(Seat(-2.0, 0.0, 0.2), song.beat(taiko() + kick(), 0..32, "X.x.X.. X.x.X.x"));
    song.add(Seat(-7.0, 0.1, 0.25), snares);
    song.add(Seat(-15.0, 0.5, 0.2), song.beat(cymbal(), 0..32, &format!("X{:.<55}", "")));
    song
}
