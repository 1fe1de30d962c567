//! One set of files over another.

use std::path::Path;

use super::{Choices, Files, Loaded, Report, Side, load, split_files};

const LAMPS: &str = ":table T / :field|id|*shelf|reach / :type|string|int|int? (max=9) \
    / |oil|1|4 / #|wax|2|5 / |gas|3|6";
const WAVES: &str = ":table T / :field|id|wave[].foe|wave[].size / :type|string|string|int \
    / |bay|crab|5 / ||gull|2 / |hill|imp|1";
const SCHEMA: &str = "== s.tbs / /// A gift. / abstract struct Gift / /// Health. \
    / struct Mend extends Gift /* until / the end */ / /// How much. / field health int \
    / enum Grade / value Low = 1 / struct Cost / field amount Missing";

fn layered(lower: &str, upper: &str) -> Loaded {
    joined(lower, upper, Files::with_layer)
}

fn joined(lower: &str, upper: &str, join: fn(Files, Files) -> Files) -> Loaded {
    let files = |folder: &str, text: &str| {
        let contents = split_files(&text.replace(" / ", "\n"));
        let contents = contents.iter().map(|(name, bytes)| (Path::new(name), &bytes[..]));
        Files::in_memory_under(Path::new(folder), contents)
    };
    let (files, mut report) = (join(files("low", lower), files("up", upper)), Report::default());
    let database = load(&files, &Choices::default(), &mut report);
    Loaded { files, database, report }
}

#[track_caller]
fn json(lower: &str, upper: &str, name: &str) -> String {
    layered(lower, upper).json()[name].to_string().replace('"', "'")
}

/// Each fault as `code folder D11` or `code folder line`.
fn faults(lower: &str, upper: &str) -> String {
    let report = layered(lower, upper).report;
    let faults = report.diagnostics().into_iter().map(|fault| {
        let place = fault.place().unwrap();
        let at = place.cell().map_or(place.line_and_column().0.to_string(), |cell| cell.name());
        format!("{} {} {at}", fault.code, place.path().parent().unwrap().display())
    });
    faults.collect::<Vec<_>>().join(", ")
}

#[test]
fn rows_are_added_or_take_the_place_of_those_with_their_key() {
    let upper = ":table T / :field|Shelf|id|fuel / :type|||string? / |7|wax|bee / |8|oil|whale";
    assert_eq!(
        json(LAMPS, upper, "T"),
        "[{'id':'oil','shelf':8,'reach':null,'fuel':'whale'},\
         {'id':'gas','shelf':3,'reach':6,'fuel':''},\
         {'id':'wax','shelf':7,'reach':null,'fuel':'bee'}]"
    );
}

#[test]
fn a_mods_row_keeps_the_cells_of_other_columns_but_an_array_of_rows_goes_whole() {
    let waves = ":table T / :field|id|wave[].foe|wave[].size|prize / :type|string|string|int?|int \
        / |bay|crab|5|9 / ||gull|2";
    for (upper, wanted) in [
        (":field|id|prize / |bay|1", "[{'foe':'crab','size':5},{'foe':'gull','size':2}],'prize':1"),
        (":field|id|wave[].foe / |bay|imp", "[{'foe':'imp','size':null}],'prize':9"),
    ] {
        let loaded = joined(waves, &format!(":table T / {upper}"), Files::with_mod);
        let json = loaded.json()["T"].to_string().replace('"', "'");
        assert_eq!(json, format!("[{{'id':'bay','wave':{wanted}}}]"));
    }
}

#[test]
fn a_mod_may_have_rows_of_one_table_in_several_places() {
    let place = |row: &str| format!(":table T / :field|id|shelf / |{row} /  / ");
    let loaded = joined(LAMPS, &["tar|7", "oil|8", "tar|9"].map(place).concat(), Files::with_mod);
    let shelves = loaded.json()["T"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["shelf"].clone())
        .collect::<Vec<_>>();
    assert_eq!(shelves, [8, 3, 9]);
    let report = joined(LAMPS, &place("tar|7").repeat(65), Files::with_mod).report;
    assert!(report.render(false).contains("in 64 places"));
}

#[test]
fn a_composite_key_must_match_in_every_column() {
    let lower = ":table T(key=\"a,b\") / :field|a|b|n / :type|int|int|int / |1|1|5 / |1|2|6";
    assert_eq!(
        json(lower, ":table T / :field|b|a|n / :type / |2|1|7 / |1|2|8", "T"),
        "[{'a':1,'b':1,'n':5},{'a':1,'b':2,'n':7},{'a':2,'b':1,'n':8}]"
    );
}

#[test]
fn a_record_of_several_rows_is_replaced_whole() {
    let upper = ":table T / :field|id|wave[].foe|wave[].size / :type / |bay|eel|9";
    assert_eq!(
        json(WAVES, upper, "T"),
        "[{'id':'bay','wave':[{'foe':'eel','size':9}]},{'id':'hill','wave':[{'foe':'imp','size':1}]}]"
    );
    let headless = ":table T / :field|id|wave[].foe|wave[].size / :type / ||eel|9";
    assert_eq!(faults(WAVES, headless), "bad-continuation up B4");
}

#[test]
fn constants_merge_by_name_and_an_enum_is_replaced() {
    let lower = ":const K / :field|name|type|value / |Near|int|1 / |Far|int|2 /  \
        / :enum E / :field|label|value / |A|0 / |B|1";
    let upper = ":const K / :field|value|name|type / |5|near|int / |x|Word|string /  \
        / :enum E / :field|label|value / |C|0";
    assert_eq!(json(lower, upper, "K"), "{'near':5,'Far':2,'Word':'x'}");
    assert_eq!(json(lower, upper, "E"), "{'C':0}");
}

#[test]
fn a_schema_replaces_types_or_extends_them() {
    let table = |variant: &str| {
        format!(":table T / :field|id|gift.$type / :type|int|Gift / |1|{variant} / == t.tbs / ")
    };
    let cost = "struct Cost / field amount int / ";
    let extended = format!("{}{cost}struct Luck extends Gift", table("Luck"));
    assert_eq!(json(SCHEMA, &extended, "T"), "[{'id':1,'gift':{'$type':'Luck'}}]");
    let replaced =
        format!("{}{cost}abstract struct Gift / struct Luck extends Gift", table("Mend"));
    assert_eq!(faults(SCHEMA, &replaced), "unknown-variant up C4");
    let in_sheet = format!(":enum Grade / :field|label|value / |High|0 / == t.tbs / {cost}");
    assert_eq!(json(SCHEMA, &in_sheet, "Grade"), "{'High':0}");
    // The lower file's last line is still its eleventh.
    let upper = "== t.tbs / abstract struct Gift / struct Luck extends Gift";
    assert_eq!(faults(SCHEMA, upper), "unknown-type low 11");
}

#[test]
fn faults_name_the_cell_that_they_came_from() {
    let upper = |rest: &str| format!(" / :table T / :field|reach|id|shelf{rest}");
    for (rest, expected) in [
        (" / :type|int? / |10|wax|2", "max up B5"),
        (" / :type|int? (max=5) / |1|wax|2", "max low D6"),
        (" / :type / |1|wax|3", "duplicate-key up D5"),
        (" / :type / |1|oil|7 / |1|oil|8", "duplicate-key up C6"),
        ("|fuel / :type||||int / |1|oil|1|1", "blank low A6"),
        (" / :type / :typo", "bad-marker up A5"),
    ] {
        assert_eq!(faults(LAMPS, &upper(rest)), expected, "{rest}");
    }
    assert_eq!(faults(LAMPS, ":table T / :field|shelf / :type / |4"), "missing-column up A1");
    assert_eq!(faults(LAMPS, "== tables.toml / replaces = ['Tea']"), "unknown-table up 1");
    assert_eq!(faults(LAMPS, "== tables.toml / [variants] / T.x = 'y'"), "unknown-variant low A1");
}

const WITH_SETS: &str = ":table T / :field|id / :type|int / |1 /  / :table T_Hard / :field|id \
    / :type / |2 /  / :table U / :field|id|list / :type|int|int[] / |1|1+2 / == tables.toml \
    / array_separator = '+' / row_sets = '^(?<table>.+)(?<set>_Hard)$' / [naming] \
    / fields = 'snake' / entities = 'snake'";

#[test]
fn replaces_drops_a_table_with_its_row_sets_and_settings_win_one_by_one() {
    let settings = "== tables.toml / replaces = ['T'] / [naming] / entities = 'pascal'";
    let upper = format!(":table T / :field|name / :type|string / |new / {settings}");
    assert_eq!(
        layered(WITH_SETS, &upper).json().to_string().replace('"', "'"),
        "{'T':[{'name':'new'}],'U':[{'id':1,'list':[1,2]}]}"
    );
    assert_eq!(layered(WITH_SETS, settings).json().as_object().unwrap().len(), 1);
    assert!(layered(WITH_SETS, &upper.replace("|name", "|Name")).report.has_errors());
}

#[test]
fn one_row_set_can_be_read_whichever_was_chosen() {
    #[derive(serde::Deserialize)]
    struct Id {
        id: u32,
    }
    let upper =
        ":table T_Hard / :field|id / :type / |3 / == tables.toml / naming.entities = 'pascal'";
    let Loaded { database, mut report, .. } = layered(WITH_SETS, upper);
    let mut ids = |table| -> Vec<u32> {
        let rows = database.rows_in_set::<Id>(table, "Hard", &mut report);
        rows.iter().map(|row| row.value.id).collect()
    };
    assert_eq!((ids("T"), ids("U")), (vec![2, 3], vec![]));
}

#[test]
fn an_export_is_one_flat_set_with_the_same_data() {
    let lower = format!("{WAVES} / {SCHEMA} / == tables.toml / array_separator = '+'");
    let upper = ":table T / :field|id|list|cost.amount / :type||int[]|Cost? / |bay|1+2|3 \
        / == t.tbs / struct Cost / field amount int";
    let loaded = layered(&lower, upper);
    let sources = loaded.export(Side::Both).sources().unwrap().into_iter();
    let flat: Vec<_> =
        sources.map(|(path, text)| (path.display().to_string(), text.into())).collect();
    let names: Vec<_> = flat.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["T.tsv", "s.tbs", "t.tbs", "tables.toml"]);
    assert_eq!(Loaded::from_bytes(&flat, &Choices::default()).json(), loaded.json());
}
