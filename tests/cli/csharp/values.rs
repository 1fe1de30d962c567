//! C# finds every value that the JSON export has.

use std::fs;

use heck::ToPascalCase;
use serde_json::{Value, json};

use super::{build, compile, run, write_sheet};
use crate::sandbox::Sandbox;

/// Whether C# has just what the export has. A name that was taken has a `_` after it there.
fn agrees(exported: &Value, loaded: &Value) -> bool {
    match (exported, loaded) {
        (Value::Object(exported), Value::Object(loaded)) => {
            exported.len() == loaded.len()
                && exported
                    .iter()
                    .all(|(name, value)| member(loaded, name).is_some_and(|it| agrees(value, it)))
        }
        (Value::Array(exported), Value::Array(loaded)) => {
            exported.len() == loaded.len() && exported.iter().zip(loaded).all(|(a, b)| agrees(a, b))
        }
        (Value::Number(exported), Value::Number(loaded)) if loaded.is_f64() => {
            let number = exported.as_f64().unwrap();
            [number, f64::from(number as f32)].contains(&loaded.as_f64().unwrap())
        }
        (Value::Null, Value::Object(_)) => {
            *loaded == json!({"X": 0.0, "Y": 0.0, "Z": 0.0, "W": 1.0})
        }
        _ => exported == loaded,
    }
}

fn member<'a>(object: &'a serde_json::Map<String, Value>, name: &str) -> Option<&'a Value> {
    let pascal = name.to_pascal_case();
    [name, &pascal, &format!("{pascal}_")].into_iter().find_map(|name| object.get(name))
}

/// Builds `data` and compares everything, in the base rows and in each of `sets`.
#[track_caller]
fn compare(sandbox: &Sandbox, extra: &str, sets: &[&str]) {
    build(sandbox, extra);
    compile(sandbox, include_str!("Dump.cs"));
    let exported: Value =
        serde_json::from_slice(&fs::read(sandbox.path("data/out/data.json")).unwrap()).unwrap();
    let exported = exported.as_object().unwrap();
    let is_set = |name: &str| sets.iter().any(|set| name.ends_with(&format!("_{set}")));
    for set in [""].iter().chain(sets) {
        let loaded = run(sandbox, &format!("data/out/tables {set}")).succeeds().json();
        for (name, base) in exported.iter().filter(|(name, _)| !is_set(name)) {
            let wanted = exported.get(&format!("{name}_{set}")).unwrap_or(base);
            let found =
                member(loaded.as_object().unwrap(), name).unwrap_or_else(|| panic!("no {name}"));
            if agrees(wanted, found) {
                continue;
            }
            // A table with a single `$type` has its rows in another order.
            let (Some(wanted), Some(found)) = (wanted.as_array(), found.as_array()) else {
                panic!("{name} is {found}, and not {wanted}");
            };
            assert!(
                wanted.len() == found.len() && base.to_string().contains("$type"),
                "{name}\n{wanted:?}\n{found:?}"
            );
            for row in wanted {
                assert!(found.iter().any(|it| agrees(row, it)), "{name} lacks {row}\n{found:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs Mono"]
fn in_both_campaigns() {
    for (campaign, sets) in
        [("classic", &["Easy", "Hard"][..]), ("wilds", &["Easy", "Hard", "Season", "Package"])]
    {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("tables export --campaign {campaign} -o data")).succeeds();
        compare(&sandbox, "", sets);
        compare(&sandbox, "side = 'c'", sets);
    }
}

#[test]
#[ignore = "needs Mono, and the Wildling tables in the folder CUB3D_WILDLING"]
fn in_the_wildling_corpus() {
    let (sandbox, corpus) = (Sandbox::new(), std::env::var("CUB3D_WILDLING").unwrap());
    let settings =
        format!("sources = [{corpus:?}]\nrow_sets = '^(?<table>.+?)(?<set>_(Season|Package))$'");
    sandbox.write("data/tables.toml", settings);
    for side in ["c,s", "c", "s"] {
        compare(&sandbox, &format!("side = '{side}'"), &["Season", "Package"]);
    }
}

#[test]
#[ignore = "needs Mono"]
fn in_every_encoding() {
    type Column = (&'static str, fn(usize, &mut fastrand::Rng) -> String);
    fn word(number: usize) -> String {
        let mut random = fastrand::Rng::with_seed(number as u64);
        (0..12).map(|_| random.alphabetic()).collect()
    }
    let columns: [Column; 22] = [
        ("int", |row, _| row.to_string()),
        ("int", |_, random| random.i32(..).to_string()),
        ("int", |row, random| if row == 9 { i32::MIN } else { random.i32(0..60) }.to_string()),
        ("int", |row, random| {
            (row as i32 * 9).wrapping_add(i32::MAX - 900).wrapping_add(random.i32(0..9)).to_string()
        }),
        ("int", |row, _| (row / 50 * 7777).to_string()),
        ("bigint", |_, random| random.choice([i64::MIN, i64::MAX, 7]).unwrap().to_string()),
        ("bigint", |_, random| (i64::MIN + random.i64(0..1 << 40)).to_string()),
        ("bitset", |_, random| format!("{:#x}", random.u64(..))),
        ("bool?", |_, random| random.choice(["Y", "N", "-"]).unwrap().into()),
        ("float", |_, random| random.f32().to_string()),
        ("float", |row, _| (row * 3).to_string()),
        ("double", |row, _| ((row / 70) as f64 * 0.1).to_string()),
        (
            "double?",
            |row, random| if row > 90 { "-".into() } else { format!("{:e}", random.f64() * 1e300) },
        ),
        ("string", |_, random| word(random.usize(0..5))),
        ("string", |row, _| format!("불꽃{}", word(row))),
        ("string", |row, _| format!("{}{}", word(0), word(row / 20))),
        ("string", |_, random| [0; 4].map(|_| word(random.usize(0..6))).join("/")),
        ("string", |row, _| [20, 40, 60, 80].map(|step| word(row / step % 3)).join("_")),
        ("int[]", |_, random| random.i32(..).to_string()),
        ("int?[]?", |row, _| ["-", "", "1;-;3", "-;-"][row % 4].into()),
        ("string[]", |row, _| vec![word(1); row % 3].join(";")),
        (
            "float[]",
            |_, random| if random.bool() { String::new() } else { random.f32().to_string() },
        ),
    ];
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(23));
    let names = Vec::from_iter((0..columns.len()).map(|at| format!("c{at}"))).join("|");
    let mut sheet =
        format!(":table T\n:field|{names}\n:type|{}\n", columns.map(|it| it.0).join("|"));
    for row in 0..200 {
        sheet += &format!("|{}\n", columns.map(|(_, value)| value(row, &mut random)).join("|"));
    }
    write_sheet(&sandbox, "T", &sheet);
    compare(&sandbox, "", &[]);
    let report = fs::read_to_string(sandbox.path("data/out/report.txt")).unwrap();
    let used = report.split("\n\n").nth(2).unwrap();
    assert_eq!(used.lines().skip(1).count(), 14, "{used}");
}

#[test]
#[ignore = "needs Mono"]
fn in_every_shape() {
    let sandbox = Sandbox::new();
    sandbox.write("data/tables.toml", "row_sets = '^(?<table>.+)(?<set>_Night)$'");
    sandbox.write(
        "data/s.tbs",
        "struct Cost (sep=\",\")\nfield of foreign Oil\nfield amount int?\n\
        struct Wave\nfield sizes int[]\nfield cost Cost?\n\
        abstract struct Gift\nfield toll int\nstruct Mend extends Gift\nfield oil foreign Oil?\n\
        struct Show extends Gift\nfield oil foreign Oil?\nfield at vec2f\nstruct Unused extends Gift\nfield n int",
    );
    write_sheet(
        &sandbox,
        "Shapes",
        ":table Oil
        :field|id|*code|10|20
        :type|int|bigint|float?
        |0|5|1|-
        |7|6|-|2.5

        :table Empty
        :field|id|a[]
        :type|string|int

        :table Nested(key=\"oil,name\")
        :field|oil|name|a[0][0]|a[0][1]|a[1][0]|a[1][1]|b[0].n|b[0].tags|b[1].n|b[1].tags|c.d.e|c.d.f[0]|at|tint|turn
        :type|foreign Oil|string|foreign Oil?||||int|string[]|||int?|Cost?|vec3i?|color?|quat?
        |7|x|7|-|0|7|1|p;q|2||-|-|-|-|-
        |7|y|-|-|-|-|3||4|r|5|7,-|(1,2,3)|red|(0,1,0,0)

        :table Gifts
        :field|id|g.$type|g.toll|g.oil|g.at|w.sizes[0]|w.sizes[1]|w.cost|all[].$type|all[].toll|all[].oil
        :type|int|Gift?||||Wave|||Gift
        |1|Show|3|7|(1,2)|1|2|7,1|Mend|4|-
        |||||||||Mend|5|0
        |2|-||||3|4|-
        |3|Mend|6|-||5|6|0,2

        :table Gifts_Night
        :field|id|g.$type|g.toll|g.oil|w.sizes[0]|w.cost
        :type
        |1|Mend|1|7|9|-

        :table Waves
        :field|id|w.sizes|w.cost|oils[0]
        :type|int|Wave?||foreign Oil?[]?
        |1|1;2|7,3|7;-
        |2|-|-|-",
    );
    compare(&sandbox, "", &["Night"]);
}

#[test]
#[ignore = "needs Mono"]
fn names_descriptions_and_constants_stay_text() {
    const TEXT: &str = "\"*/ \\ \"\" </summary> & }\n#error injected\u{2028}#error\u{85}#error \\u000a{0}🜂\u{202e}\"";
    let sandbox = Sandbox::new();
    sandbox.write("data/s.tbs", "/// <b> & \u{2029}#error\nenum System\nvalue System\nvalue class\nenum List\nvalue A\nenum Runtime\nvalue A");
    write_sheet(
        &sandbox,
        "Names",
        &format!(
            ":table Tables|{TEXT}
            :field|class|*row|tables|TablesRecord|to_string|system|이름|runtime|column|records
            :type|int|string|foreign Tables|int|int|System|string|List|int[]|int
            :desc|{TEXT}
            |1|{TEXT}|1|2|3|class|값|A|4|5

            :table Load
            :field|id
            :type|int

            :enum Exception
            :field|label|value|desc
            |불|-2147483648|{TEXT}

            :const File|{TEXT}
            :field|name|type|value|desc
            |File|string|{TEXT}|{TEXT}
            |Exception|Exception|불
            |System|System[]|class;System
            |Least|bigint|-9223372036854775808
            |Flags|bitset|0xffffffffffffffff
            |Tiny|float|1e-30
            |Huge|double[]|1e300;-0.5;2
            |Words|string[]|a;b
            |Yes|bool|Y"
        ),
    );
    compare(&sandbox, "", &[]);

    // These have no letter, or ones that C# does not take.
    write_sheet(
        &sandbox,
        "Odd",
        ":table _1\n:field|_|a²|𐐀|x|has_x\n:type|int|int|int|int?|bool\n|1|2|3|4|N",
    );
    build(&sandbox, "");
    let program = "class P { static void Main() { var row = Game.Data.Tables.Load(\"data/out/tables\")._1.FindBy_(1); \
        System.Console.Write($\"{row.A_ub2} {row._u10400} {row.HasX} {row.HasX_}\"); } }";
    compile(&sandbox, program);
    assert_eq!(run(&sandbox, "").succeeds().stdout, "2 3 False True");
}
