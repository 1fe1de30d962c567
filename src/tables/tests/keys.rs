//! Keys, what can be referred to, and row sets.

use serde_json::json;

use super::{Choices, Loaded, check, check_with};

#[test]
fn keys_are_unique() {
    check(
        ":table T",
        &[
            (" / :field|#|a|b / :type||int|int / ||1|1 / ||0x1|2", "duplicate-key C5"),
            ("(key=B) / :field|a|b / :type|int|int / |1|1 / |1|2", "[{'a':1,'b':1},{'a':1,'b':2}]"),
            ("(key=\"a,b\") / :field|a|b / :type|int|int / |1|1 / |1|2 / |1|1", "duplicate-key B6"),
            (
                "(key=\"a; b,c\") / :field|a|b|c / :type|int|int|int / |1|1|1 / |2|1|1",
                "duplicate-key C5",
            ),
            (" / :field|a|*b / :type|int|string / |1|x / |2|x", "duplicate-key C5"),
            (" / :field|a|b / :type|string|int / ||1", "blank B4"),
            (" / :field|a|b / :type|int|int / ||1", "blank B4"),
            (" / :field|a / :type|E / |On / |0 / == s.tbs / enum E / value On", "duplicate-key B5"),
        ],
    );
}

#[test]
fn not_every_column_can_be_a_key() {
    for written in ["float", "bool", "bitset", "int?", "int[]", "vec2i", "P"] {
        let rest = "== s.tbs\nstruct P (sep=\",\")\nfield x int";
        check_with(":table T / :field|a / :type|", rest, &[(written, "bad-key B3")]);
    }
    check(
        ":table T",
        &[
            ("(key=c) / :field|a / :type|int", "bad-key A1"),
            ("(key=\"a,a\") / :field|a / :type|int", "bad-key A1"),
            ("(key=\"a,b; b,a\") / :field|a|b / :type|int|int", "bad-key A1"),
            ("(key=\"a; b\") / :field|a|*b / :type|int|int", "bad-key A1"),
            ("(key=m) / :field|m.x / :type|int", "bad-key B2"),
            (" / :field|a|*m.x / :type|int|int", "bad-key C2"),
            (" / :field|a|*b[0] / :type|int|int", "bad-key C2"),
            (" / :field|a|*b / :type|int|int[]", "bad-key C3"),
            (" / :field|a / :type|int / :target|c", "bad-key B4"),
        ],
    );
}

#[test]
fn a_reference_is_typed_like_the_key_that_it_leads_to() {
    check(
        ":table T / :field|id|u / :type|int|foreign U / |1|07 / :table U",
        &[
            (
                " / :field|v / :type|foreign V / |7 / :table V / :field|id / :type|int / |7",
                "[{'id':1,'u':7}]",
            ),
            ("(key=\"a,b\") / :field|a|b / :type|int|int", "bad-target C3"),
            (" / :field|a / :type|E / == s.tbs / enum E / value On", "bad-target C3"),
            (" / :field|a / :type|foreign U", "bad-target C3, bad-target B7"),
            (" / :field|a", "missing-header A5"),
        ],
    );
}

const SETS: &str =
    "== tables.toml\nrow_sets = '^(?<table>.+?)(?<set>_(Easy|Hard))$'\nnaming.entities = 'pascal'";

#[test]
fn a_row_set_replaces_the_rows_of_its_table() {
    let text = format!(
        ":table T\n:field|id|a|b\n:type|int|int|int\n|1|2|-\n|2|3|4
        :table T_Hard\n:field|a|id\n:type||int\n|9|1\n{SETS}"
    );
    let base = json!([{"id": 1, "a": 2, "b": null}, {"id": 2, "a": 3, "b": 4}]);
    let hard = json!([{"id": 1, "a": 9, "b": null}]);
    assert_eq!(Loaded::new(&text).json(), json!({"T": base, "T_Hard": hard}));
    for (set, expected) in [("Hard", &hard), ("_Hard", &hard), ("hard", &hard), ("Easy", &base)] {
        let mut loaded =
            Loaded::choosing(&text, &Choices { row_set: Some(set.into()), ..Choices::default() });
        let rows = loaded.database.rows::<serde_json::Value>("T", &mut loaded.report);
        assert_eq!(rows.into_iter().map(|row| row.value).collect::<serde_json::Value>(), *expected);
    }
}

#[test]
fn a_row_set_is_checked_against_its_table() {
    check_with(
        ":table T / :field|id|v / :type|int|int (min=1) / |1|1 / :table ",
        SETS,
        &[
            ("U_Hard / :field|id / :type|int", "unknown-table A5"),
            ("T_Hard / :field|id|w / :type|int|int", "unknown-column C6"),
            ("T_Hard / :field|v / :type|int", "missing-column A5"),
            ("T_Hard / :field|id|v / :type|int|float", "type-mismatch C7"),
            ("T_Hard / :field|id|v / :type|int|int / |1|0", "min C8"),
            ("T_Hard / :field|id|v / :type|int|int / |1|1 / |1|1", "duplicate-key B9"),
            ("T_Hard(key=v) / :field|id|v / :type|int|int", "row-set-mismatch A5"),
            ("T_Hard / :field|id|v / :type|int|int / :target||s", "row-set-mismatch C8"),
        ],
    );
}

#[test]
fn a_table_has_at_most_64_row_sets() {
    let sets: String = (0..65).map(|set| format!(":table T_{set}\n:field|id\n:type\n")).collect();
    let settings = "== tables.toml\nrow_sets = '(?<table>T)(?<set>_.+)'";
    let loaded = Loaded::new(&format!(":table T\n:field|id\n:type|int\n{sets}{settings}"));
    assert_eq!(loaded.faults(), "too-large A196");
}

#[test]
fn references_resolve_in_the_set_of_the_same_name() {
    let start = ":table U / :field|id / :type|int / |1 / :table U_Hard / :field|id / \
        :type|int / |2 / \
        :table T / :field|u / :type|foreign U / |1 / :table T_";
    check_with(
        start,
        SETS,
        &[
            ("Hard / :field|u / :type / |2", "[{'u':1}]"),
            ("Hard / :field|u / :type / |1", "missing-row B16"),
            ("Easy / :field|u / :type / |1", "missing-row? B12"),
            ("Easy / :field|u / :type / |2", "missing-row B16, missing-row? B12"),
        ],
    );
    let text = format!("{start}Easy / :field|u / :type / {SETS}").replace(" / ", "\n");
    let hard = Choices { row_set: Some("Hard".into()), ..Choices::default() };
    assert_eq!(Loaded::choosing(&text, &hard).faults(), "missing-row B12");
}
