//! Types, and the cells that they take.

use super::check_all;

const OTHERS: &str = "
    :enum Mood
    :field|label|value|alias
    |very_calm|1|평온
    |Angry|2
    :table Ammo
    :field|id
    :type|string
    |shell
    :table Room
    :field|id
    :type|int
    |7
    == s.tbs
    struct Cost (sep=\",\")
    field ammo foreign Ammo
    field amount int = 1 (min=1)
    field note string?";

/// Each case is a type in C3, a cell in C4, and the value or the faults.
#[track_caller]
fn check(cases: &[(&str, &str, &'static str)]) {
    let input = |written: &str, cell: &str| {
        format!(":table T\n:field|id|v\n:type|int|{written}\n|1|{cell}\n{OTHERS}")
    };
    let cases = cases.iter().map(|(written, cell, expected)| (input(written, cell), *expected));
    check_all(cases, |json| &json["T"][0]["v"]);
}

#[test]
fn blank_and_absent_cells_depend_on_the_type() {
    check(&[
        ("string", "", "''"),
        ("string?", "", "''"),
        ("bool", "", "false"),
        ("bool?", "", "false"),
        ("int[]", "", "[]"),
        ("int[]?", "", "[]"),
        ("string?", "-", "null"),
        ("bool?", "-", "null"),
        ("int[]?", "-", "null"),
        ("string", "-", "not-optional C4"),
        ("int?[]", "-", "not-optional C4"),
        ("string", r"\-", "'-'"),
        ("string", r"\n\-", r"'\\n\\-'"),
        ("string (text)?", "-", "null"),
        ("string? (text)", "-", "null"),
    ]);
    for written in ["int", "double", "bitset", "Mood", "vec2f", "color", "foreign Ammo", "Cost"] {
        check(&[(written, "", "blank C4"), (&format!("{written}?"), "", "null")]);
    }
}

#[test]
fn arrays_split_and_trim() {
    check(&[
        ("string[]", "a ; ;b", "['a','','b']"),
        ("int[]", "1,000; 2", "[1000,2]"),
        ("int[]", "1;;2", "blank C4"),
        ("int[]", "1;-", "not-optional C4"),
        ("int[]?", "1;-", "not-optional C4"),
        ("int?[]", "1;-;", "[1,null,null]"),
        ("int?[]?", "-", "null"),
        ("Mood[]", "1;Angry", "['VeryCalm','Angry']"),
        ("int[][]", "1", "bad-type C3"),
        ("int??", "1", "bad-type C3"),
    ]);
}

#[test]
fn integers_keep_their_range_in_every_spelling() {
    check(&[
        ("int", "-2147483648", "-2147483648"),
        ("int", "2147483648", "overflow C4"),
        ("bigint", "9,223,372,036,854,775,807", "9223372036854775807"),
        ("bigint", "9223372036854775808", "overflow C4"),
        ("bigint", "9.007199254740993e15", "9007199254740993"),
        ("int", "+1_000", "1000"),
        ("int", "2.5e2", "250"),
        ("int", "2500E-2", "25"),
        ("int", "1e99999999999", "overflow C4"),
        ("int", "0x7FFF_FFFF", "2147483647"),
        ("int", "0x80000000", "overflow C4"),
        ("int", "-0x80000000", "-2147483648"),
        ("int", "-0b101", "-5"),
    ]);
    for cell in ["2.5", "25e-1", "1,000_000", "_1", "1_", "1__0", "1,5", "5L", "0x", "0b2", "1 0"] {
        check(&[("int", cell, "bad-value C4")]);
    }
}

#[test]
fn floats_have_their_width() {
    check(&[
        ("float", "0.1", "0.1"),
        ("float", "16777217", "16777216.0"),
        ("double", "16777217", "16777217.0"),
        ("float", "-1,234.5", "-1234.5"),
        ("float", ".5", "0.5"),
        ("float", "1e39", "overflow C4"),
        ("double", "1e309", "overflow C4"),
        ("float", "0x1000000", "16777216.0"),
        ("float", "0x1000001", "overflow C4"),
        ("double", "-0x20000000000000", "-9007199254740992.0"),
        ("double", "0x20000000000001", "overflow C4"),
    ]);
    for cell in ["NaN", "inf", "1.5f", "1,5", "0,125", ".", "1e"] {
        check(&[("float", cell, "bad-value C4")]);
    }
}

#[test]
fn flags_bits_and_labels_have_several_spellings() {
    check(&[
        ("bitset", "0b1_0001", "17"),
        ("bitset", "0xFFFFFFFFFFFFFFFF", "18446744073709551615"),
        ("bitset", "0x1FFFFFFFFFFFFFFFF", "overflow C4"),
        ("bitset", "9007199254740992", "9007199254740992"),
        ("bitset", "9007199254740993", "overflow C4"),
        ("bool[]", "y;Yes;TRUE;-2.5;n;NO;false;0", "[true,true,true,true,false,false,false,false]"),
        ("bool", "on", "bad-value C4"),
        ("Mood[]", "very_calm;VeryCalm;1;평온", "['VeryCalm','VeryCalm','VeryCalm','VeryCalm']"),
        ("Mood", "0", "'None'"),
        ("Mood", "angry", "unknown-label C4"),
        ("Mood", "3", "unknown-label C4"),
    ]);
    for cell in ["-1", "+0x1", "1,000", "1.0", "1e3"] {
        check(&[("bitset", cell, "bad-value C4")]);
    }
}

#[test]
fn composites_become_records() {
    check(&[
        ("vec3f", "(0.5, 0, -2)", "{'X':0.5,'Y':0.0,'Z':-2.0}"),
        ("vec2f", "ONE", "{'X':1.0,'Y':1.0}"),
        ("vec4i", "zero", "{'X':0,'Y':0,'Z':0,'W':0}"),
        ("vec2i", "3,4", "{'X':3,'Y':4}"),
        ("vec2i", "3,4.5", "bad-value C4"),
        ("vec3f", "(1, 2)", "part-count C4"),
        ("quat", "Identity", "{'X':0.0,'Y':0.0,'Z':0.0,'W':1.0}"),
        ("quat", "0,0,0,1.00005", "{'X':0.0,'Y':0.0,'Z':0.0,'W':1.00005}"),
        ("quat", "0,0,0,1.0002", "quaternion-length? C4"),
        ("quat", "0,0,0,0", "bad-value C4"),
        ("color", "(2.0, 0.4, 0.1)", "{'R':2.0,'G':0.4,'B':0.1,'A':1.0}"),
        ("color", "#336699", "{'R':0.2,'G':0.4,'B':0.6,'A':1.0}"),
        ("color32", "(200, 40, 10, 128)", "{'R':200,'G':40,'B':10,'A':128}"),
        ("color32", "1,2,3", "{'R':1,'G':2,'B':3,'A':255}"),
        ("color32", "#f01", "{'R':255,'G':0,'B':17,'A':255}"),
        ("color32", "#f018", "{'R':255,'G':0,'B':17,'A':136}"),
        ("color32", "#01020304", "{'R':1,'G':2,'B':3,'A':4}"),
        ("color32", "0x0A0B0C", "{'R':10,'G':11,'B':12,'A':255}"),
        ("color32", "RebeccaPurple", "{'R':102,'G':51,'B':153,'A':255}"),
        ("color32", "transparent", "{'R':0,'G':0,'B':0,'A':0}"),
        ("color32", "1.0,2,3", "bad-value C4"),
        ("color32", "256,0,0", "overflow C4"),
        ("color", "1,2", "part-count C4"),
        ("vec2f[]", "1,2", "bad-type C3"),
        ("vec2f (min=0)", "1,2", "bad-constraint C3"),
    ]);
    for cell in ["0xf01", "ff0011", "#12345", "hsl(0 0% 0%)", "reddish"] {
        check(&[("color", cell, "bad-value C4")]);
    }
}

#[test]
fn a_packed_struct_fills_one_cell() {
    check(&[
        ("Cost", "( shell , 8 , rare )", "{'ammo':'shell','amount':8,'note':'rare'}"),
        ("Cost", "shell,,", "{'ammo':'shell','amount':1,'note':null}"),
        ("Cost[] (size=1)", "shell,2,", "[{'ammo':'shell','amount':2,'note':null}]"),
        ("Cost", "shell,8", "part-count C4"),
        ("Cost", "shell,0,", "min C4"),
        ("Cost", "slug,1,", "missing-row C4"),
        ("Cost", ",1,", "blank C4"),
        ("Cost (notDefault)", "shell,1,", "bad-constraint C3"),
    ]);
}

#[test]
fn constraints_hold_for_each_element_and_skip_absence() {
    check(&[
        ("int[] (min=1, max=3)", "1;3", "[1,3]"),
        ("int[] (min=1, max=3)", "0;4", "min C4, max C4"),
        ("float (max=0.1)", "0.1", "0.1"),
        ("bigint (max=9007199254740992)", "9007199254740993", "max C4"),
        ("int? (min=1, notDefault)", "-", "null"),
        ("int (allowed=10;20)", "0x14", "20"),
        ("string (allowed=\"a b;c\")", "a b", "'a b'"),
        ("string (allowed=a;b)", "c", "allowed C4"),
        ("Mood (allowed=Angry)", "2", "'Angry'"),
        ("Mood (allowed=Angry)", "평온", "allowed C4"),
        (r#"string (regex="\d(,\")?")"#, "a1b", "'a1b'"),
        (r#"string (regex="^\d$")"#, "a1b", "regex C4"),
        ("int[] (size=2)", "1", "size C4"),
        ("int[] (size=1..2)", "1;2", "[1,2]"),
        ("int[] (size=2..)", "1", "size C4"),
        ("int[] (size=..1)", "1;2", "size C4"),
        ("int (notDefault)", "0", "not-default C4"),
        ("float (notDefault)", "-0.0", "not-default C4"),
        ("string (notDefault)", "", "not-default C4"),
        ("bool (notDefault)", "N", "not-default C4"),
        ("Mood (notDefault)", "None", "not-default C4"),
        ("string (asset=icon)", "unchecked", "'unchecked'"),
    ]);
}

#[test]
fn metadata_that_makes_no_sense_is_refused() {
    for written in [
        "string (min=1)",
        "int (min=x)",
        "int (min=2, max=1)",
        "int (regex=a)",
        "int (size=1)",
        "int[] (size=3..2)",
        "int (text)",
        "Mood (allowed=Sad)",
        "string (namespace=N)",
        "string (text, asset=icon)",
        "foreign T (refs=Ammo)",
    ] {
        check(&[(written, "1", "bad-constraint C3")]);
    }
    for written in [
        "int (min=1, min=1)",
        "int (min)",
        "int (notDefault=1)",
        "int (min=1",
        "int (min=1) x",
        "string (allowed=a b)",
        "string (regex=\"[\")",
    ] {
        check(&[(written, "1", "bad-metadata C3")]);
    }
    for written in
        ["set<int>", "map<int,int>", "text(UI)", "string (text(UI))", "int[] (uniqueBy=a)"]
    {
        check(&[(written, "1", "unsupported C3")]);
    }
    check(&[
        ("int (mni=1)", "1", "unknown-metadata C3"),
        ("string (regex=\"a)", "1", "open-quote C3"),
        ("Int", "1", "unknown-type C3"),
        ("Ammo", "shell", "unknown-type C3"),
    ]);
}

#[test]
fn references_name_rows_that_exist() {
    check(&[
        ("foreign Ammo", "shell", "'shell'"),
        ("foreign Ammo", "Shell", "missing-row C4"),
        ("foreign Ammo?", "-", "null"),
        ("foreign Ammo[]", "shell;slug", "missing-row C4"),
        ("foreign Room[]", "07;0", "[7,0]"),
        ("foreign Room", "8", "missing-row C4"),
        ("foreign Room", "x", "bad-value C4"),
        ("foreign T", "1", "1"),
        ("foreign Mood", "1", "unknown-table C3"),
        ("foreign Ammo, Room", "7", "bad-type C3"),
        ("foreign", "7", "bad-type C3"),
        ("string[] (refs=\"Ammo;Room\")", "shell;7;", "['shell','7','']"),
        ("string (refs=\"Ammo;Room\")", "8", "missing-row C4"),
        ("string (refs=\"Ammo;Gone\")", "8", "unchecked-refs? C3"),
    ]);
}
