//! Rows as Rust types, and what a fault looks like.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Choices, Loaded, Report, describe};

const DATA: &str = ":table Boss
    :field|Id|maxHp|grade|tint|next|effects[].$type|effects[].chance|effects[].power
    :type|string|int|Grade|color32|foreign Boss?|Effect
    |ogre|300|very_rare|red|-|Hurt|90|12
    ||||||Stun|10
    :const Moves
    :field|name|type|value
    |WalkSpeed|float|0.1
    |Jump1|int|2
    == s.tbs
    enum Grade
    value very_rare
    abstract struct Effect
    field chance int
    struct Hurt extends Effect
    field power int
    struct Stun extends Effect";

#[derive(Debug, PartialEq, Deserialize)]
enum Grade {
    VeryRare,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(tag = "$type")]
enum Effect {
    Hurt { chance: u8, power: f32 },
    Stun { chance: u8 },
}

#[derive(Debug, PartialEq, Deserialize)]
struct Boss<Health = u16> {
    id: String,
    max_hp: Health,
    grade: Grade,
    tint: [u8; 4],
    next: Option<String>,
    effects: Vec<Effect>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Moves {
    walk_speed: f64,
    jump_1: u8,
}

#[test]
fn rows_and_constants_become_rust_types_that_know_their_cells() {
    let Loaded { database, mut report, .. } = Loaded::new(DATA);
    let bosses = database.rows::<Boss>("Boss", &mut report);
    let moves = database.constants::<Moves>("Moves", &mut report).unwrap();
    let ogre = Boss {
        id: "ogre".into(),
        max_hp: 300,
        grade: Grade::VeryRare,
        tint: [255, 0, 0, 255],
        next: None,
        effects: vec![Effect::Hurt { chance: 90, power: 12.0 }, Effect::Stun { chance: 10 }],
    };
    assert_eq!(bosses.iter().map(|row| &row.value).collect::<Vec<_>>(), [&ogre]);
    assert_eq!(moves.value, Moves { walk_speed: 0.1, jump_1: 2 });
    assert!(database.has("Moves") && !database.has("Move"));

    for field in ["", "max_hp", "tint.g", "effects", "effects[0].power", "effects[1].chance"] {
        report.add(bosses[0].fault(field, "rule", "broken"));
    }
    report.add(moves.fault("jump_1", "rule", "broken"));
    assert_eq!(describe(&report), "rule B4, rule C4, rule E4, rule G4, rule I4, rule H5, rule D9");
}

#[test]
fn data_that_does_not_fit_the_program_is_a_fault() {
    fn faults<T: DeserializeOwned>(data: &str, name: &str) -> String {
        let Loaded { database, mut report, .. } = Loaded::new(data);
        match name {
            "Moves" => assert!(database.constants::<T>(name, &mut report).is_none()),
            _ => assert!(database.rows::<T>(name, &mut report).is_empty()),
        }
        describe(&report)
    }
    assert_eq!(faults::<Boss<u8>>(DATA, "Boss"), "unusable-value C4");
    assert_eq!(
        faults::<Boss>(&DATA.replace("color32", "vec2i").replace("red", "one"), "Boss"),
        "unusable-value E4"
    );
    assert_eq!(faults::<Boss>(&DATA.replace("maxHp", "#"), "Boss"), "missing-column B2");
    assert_eq!(faults::<Boss>(DATA, "Grade"), "missing-entity");
    assert_eq!(faults::<Moves>(&DATA.replace("Jump1", "Hop"), "Moves"), "missing-constant A6");
    // A cell that was refused once is not refused again.
    assert_eq!(faults::<Boss>(&DATA.replace("300", "many"), "Boss"), "bad-value C4");
}

#[test]
fn one_run_shows_every_fault_in_its_row_with_the_nearest_fix() {
    let data = DATA
        .replace("|300|very_rare|red|-|", "|3.5|very_rar|red|orge|")
        .replace("||Stun", "||Stum");
    let report: Report = Loaded::new(&data).report;
    insta::assert_snapshot!(report.render(false));
}

#[test]
fn one_load_gives_the_rows_of_every_variant_in_the_chosen_row_set() {
    #[derive(Deserialize)]
    struct Sign {
        text: String,
    }
    let data = ":table Sign
        :field|id|text|text
        :type|int|string
        :variant|||fr
        |1|Stop|Halte
        :table Sign_Night
        :field|id|text|text
        :type|int|string
        :variant||fr
        |1|Chut|Hush
        |2|Dors|Sleep
        == tables.toml
        row_sets = '^(?<table>.+)(?<set>_Night)$'";
    // This gives each row's text, and then the faults, with one added at the first row's text.
    let read = |row_set: Option<&str>, field: &str, label: &str| {
        let choices = Choices { row_set: row_set.map(str::to_owned), ..Choices::default() };
        let Loaded { database, mut report, .. } = Loaded::choosing(data, &choices);
        let rows = database.rows_with_variant::<Sign>("Sign", field, label, &mut report);
        rows.iter().take(1).for_each(|row| report.add(row.fault("text", "rule", "broken")));
        let texts: Vec<_> = rows.into_iter().map(|row| row.value.text).collect();
        format!("{texts:?} {}", describe(&report))
    };
    assert_eq!(read(None, "text", ""), r#"["Stop"] rule C5"#);
    assert_eq!(read(None, "text", "fr"), r#"["Halte"] rule D5"#);
    assert_eq!(read(Some("Night"), "text", "fr"), r#"["Chut", "Dors"] rule C10"#);
    assert_eq!(read(None, "text", "de"), "[] unknown-variant C4");
    assert_eq!(read(None, "title", "fr"), "[] unknown-variant A1");
}
