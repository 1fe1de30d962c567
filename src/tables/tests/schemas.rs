//! `.tbs` files.

use super::{Loaded, check, check_with};

const SCHEMA: &str = "== s.tbs / ";

#[test]
fn comments_go_anywhere_and_documentation_needs_a_declaration() {
    check(
        SCHEMA,
        &[
            (
                "/// doc / // note / enum /* é */ T // x / /* a / /// b */ value A / \
                    value B=5 / value C",
                "{'A':0,'B':5,'C':6}",
            ),
            ("enum T / /// lost", "lost-documentation 2:1"),
            ("enum T /* open", "open-comment 1:8"),
        ],
    );
}

#[test]
fn a_default_fills_a_blank_cell() {
    check(
        ":table T / :field|id|p.v / :type|int|P / |1 / == s.tbs / struct P / field v ",
        &[
            (
                r#"string = " a // \"b\" \\ \d (c)" (notDefault)"#,
                r"[{'id':1,'p':{'v':' a // \'b\' \\ \\d (c)'}}]",
            ),
            ("int?=-3(max=0)", "[{'id':1,'p':{'v':-3}}]"),
            ("bool = true", "[{'id':1,'p':{'v':true}}]"),
            ("int[] = 1;2", "[{'id':1,'p':{'v':[1,2]}}]"),
            ("vec2i = (1, 2)", "[{'id':1,'p':{'v':{'X':1,'Y':2}}}]"),
            (
                "E = On / == later.tsv / :enum E / :field|label|value / |On|1",
                "[{'id':1,'p':{'v':'On'}}]",
            ),
            ("int = 1 / field old Gone (removed)", "[{'id':1,'p':{'v':1}}]"),
            ("foreign T = 2", "missing-row C4"),
        ],
    );
    check(
        "== s.tbs / struct P / field v ",
        &[
            ("int = x", "bad-value 2:15"),
            ("int = 0 (min=1)", "min 2:15"),
            ("int =", "bad-schema 2:14"),
            ("string = \"x", "open-quote 2:18"),
            ("string = \"x\" y", "bad-metadata 2:22"),
            ("Q = 1 / struct Q / field x int", "bad-type 2:13"),
        ],
    );
}

#[test]
fn a_malformed_line_is_refused_at_its_column() {
    check(
        SCHEMA,
        &[
            ("strcut P", "bad-schema 1:1"),
            ("abstract enum E", "bad-schema 1:10"),
            ("field x int", "bad-schema 1:1"),
            ("enum E / field x int", "bad-schema 2:1"),
            ("struct P / value A", "bad-schema 2:1"),
            ("struct 1P / field x int", "bad-name 1:8"),
            ("struct 점", "bad-name 1:8"),
            ("struct P @1", "bad-metadata 1:10"),
            ("struct P / field x", "missing-type 2:7"),
            ("struct P / field x itn", "unknown-type 2:9"),
            ("struct P / field x foreign Q", "unknown-table 2:9"),
            ("struct P / field x int (alias=y)", "unsupported 2:13"),
            ("struct P (comment=y)", "unsupported 1:10"),
            ("struct P / field x map<int,int>", "unsupported 2:9"),
            ("struct P / field x int / field X int", "duplicate-name 3:7, spelling? 3:7"),
            ("struct P / enum p", "duplicate-name 2:6"),
            ("struct color", "duplicate-name 1:8"),
            ("enum E / value A = x", "bad-value 2:11"),
            ("enum E / value A / value A", "duplicate-label 3:7"),
            ("enum E / value A = 1 / value B = 0 / value C", "duplicate-number 4:7"),
            ("enum E / value A = 2147483647 / value B", "overflow 3:7"),
        ],
    );
}

#[test]
fn inheritance_is_one_level_from_an_abstract_struct() {
    check(
        "== s.tbs / abstract struct B / ",
        &[
            ("", "bad-struct 1:17"),
            ("struct V extends B @1 (removed)", "bad-struct 1:17"),
            ("struct V extends B / struct W extends V", "bad-struct 3:18"),
            ("struct V extends B / abstract struct W extends B", "bad-struct 3:17"),
            ("struct V extends B / struct P / field b B", "bad-type 4:9"),
            ("field x int / struct V extends B / field x int", "duplicate-name 4:7"),
            (
                "struct V extends B / field x int / struct W extends B / field x int?",
                "type-mismatch 5:7",
            ),
            ("struct V extends B @1 / struct W extends B", "bad-tag 3:8"),
            ("struct V extends B @0 / struct W extends B", "bad-tag 2:21"),
            ("struct V extends B @1 (removed) / struct W extends B @1", "duplicate-tag 3:8"),
            ("struct V extends B (removed) / struct W extends B", "bad-struct 2:8"),
        ],
    );
    let table = ":table T / :field|id|b.$type / :type|int|B / |1|V / == a.tbs / struct V extends B";
    check(table, &[(" / == b.tbs / abstract struct B", "[{'id':1,'b':{'$type':'V'}}]")]);
}

#[test]
fn fields_have_tags_all_or_none_and_packed_ones_are_single() {
    check_with(
        "== s.tbs / struct P",
        "struct Q",
        &[
            (" / field a@2 int / field b int", "bad-tag 3:7"),
            (" / field a@2 int (removed) / field b@2 int", "duplicate-tag 3:7"),
            (" (sep=\"::\")", "bad-metadata 1:10"),
            (" (sep=:) / field a int[]", "bad-struct 2:7"),
            (" (sep=:) / field a vec2f", "bad-struct 2:7"),
            (" (sep=:) / field a Q", "bad-struct 2:7"),
        ],
    );
}

#[test]
fn structs_neither_contain_themselves_nor_nest_without_end() {
    check(
        SCHEMA,
        &[
            ("struct P / field p P?", "struct-cycle 2:7"),
            ("struct P / field q Q[] / struct Q / field p P", "struct-cycle 4:7"),
        ],
    );
    let chain = |length: usize| {
        let links = (1..length).map(|at| format!("struct S{at}\nfield next S{}\n", at + 1));
        Loaded::new(&format!("== s.tbs\n{}struct S{length}", links.collect::<String>())).faults()
    };
    assert_eq!(chain(16), "");
    assert_eq!(chain(17), "too-deep 32:7");
    assert!(chain(5_000).starts_with("too-deep 32:7"));
}

#[test]
fn a_schema_past_a_limit_is_refused() {
    let repeat = |count: usize, line: &str| {
        (0..count).map(|n| line.replace('N', &n.to_string()) + "\n").collect::<String>()
    };
    for (lines, expected) in [
        (format!("struct P\n{}", repeat(1_025, "field fN int")), "too-large 1026:7"),
        (format!("abstract struct B\n{}", repeat(1_025, "struct VN extends B")), "too-large 1:17"),
        (format!("struct P\n{}", repeat(257, "field fN string (regex=N)")), "too-large 258:12"),
    ] {
        assert_eq!(Loaded::new(&format!("== s.tbs\n{lines}")).faults(), expected);
    }
}

#[test]
fn a_default_cannot_make_a_small_file_take_any_amount_of_memory() {
    // Each row asks for a mebibyte, and the limit is 512.
    let rows: String = (0..600).map(|id| format!("|{id}\n")).collect();
    let schema = format!("struct P\nfield v string = {}", "x".repeat(1 << 20));
    let loaded =
        Loaded::new(&format!(":table T\n:field|id|p.v\n:type|int|P\n{rows}== s.tbs\n{schema}"));
    assert_eq!(loaded.faults(), "too-large C515");
}
