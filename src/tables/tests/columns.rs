//! Column names: records, indexed arrays, tags, matrices and variants.

use serde_json::json;

use super::{Choices, Loaded, TABLE, check, check_with};

const STRUCTS: &str = "== s.tbs
    struct Point
    field x int (max=9)
    field y int = 5
    struct Cost (sep=\",\")
    field kind string (regex=\"^g\", allowed=gold;gem)
    field amount int
    struct Path
    field from Point
    field stops int[] (size=..2)";

#[test]
fn paths_nest_freely() {
    check(
        TABLE,
        &[
            (
                "m.x|n|m.y / :type|int|int|int|bool / |1|2|3|Y",
                "[{'id':1,'m':{'x':2,'y':true},'n':3}]",
            ),
            ("a[1]|a[0] / :type|int||int? / |1|-|2", "[{'id':1,'a':[2,null]}]"),
            ("a[0][0]|a[0][1]|a[1][0] / :type|int|int / |1|2|3|4", "[{'id':1,'a':[[2,3],[4]]}]"),
            ("a[0].b[0].c / :type|int|int[] / |1|2;3", "[{'id':1,'a':[{'b':[{'c':[2,3]}]}]}]"),
            (
                "a[0].x|a[0].y|a[1].y|a[1].x / :type|int|int|string / |1|2|b|c|3",
                "[{'id':1,'a':[{'x':2,'y':'b'},{'x':3,'y':'c'}]}]",
            ),
            ("#|#old|#gone@4||v / :type|int||nonsense|||int / |1|a|b|c||2", "[{'id':1,'v':2}]"),
        ],
    );
}

#[test]
fn names_that_make_no_tree_are_refused() {
    check(
        TABLE,
        &[
            ("max_hp|maxHp / :type|int|int|int", "duplicate-column D2, spelling? D2"),
            (" / :type|int / |1|x", "unnamed-column C4"),
            ("a[1] / :type|int|int", "bad-column C2"),
            ("a[0]|a[2] / :type|int|int", "bad-column D2"),
            ("a[-1] / :type|int|int", "bad-column C2"),
            ("a[0 / :type|int|int", "bad-column C2"),
            ("a|a.x / :type|int|int|int", "bad-column D2"),
            ("a[0].x|a[0].y|a[1].x / :type|int|int|int", "bad-column E2"),
            ("a..x / :type|int|int", "bad-name C2"),
            ("a.$key / :type|int|int", "unsupported C2"),
            ("a.$value / :type|int|int", "unsupported C2"),
            ("a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a / :type|int|int", "too-deep C2"),
        ],
    );
}

#[test]
fn the_type_goes_where_the_form_says_and_repeats_agree() {
    const POINT: &str = "[{'id':1,'p':{'x':2,'y':5}}]";
    const COSTS: &str = "[{'id':1,'c':[{'kind':'gold','amount':2}]}]";
    check_with(
        TABLE,
        STRUCTS,
        &[
            ("v / :type|int", "missing-type C3"),
            ("m.x|m.y / :type|int|int", "missing-type D3"),
            ("a[0]|a[1] / :type|int|int (min=1)|int / |1|1|0", "min D4"),
            ("a[0]|a[1] / :type|int|int|float", "type-mismatch D3"),
            ("a[0]|a[1] / :type|int|int (min=1)|int (min=2)", "type-mismatch D3"),
            ("a[0]|a[1] / :type|int|int (size=3) / |1|1|1", "size C4"),
            ("p.x|p.y / :type|int|Point / |1|2", POINT),
            ("p.y|p.x / :type|int|Point|int / |1||2", POINT),
            ("p.x|p.y / :type|int|Point|Point / |1|2", POINT),
            ("p.x|p.y / :type|int|Point? / |1|-", "[{'id':1,'p':null}]"),
            ("p.x|p.y / :type|int|Point|float", "type-mismatch D3"),
            ("p.x|p.y / :type|int|Pont", "unknown-type C3"),
            ("p.x / :type|int|Point", "missing-column C2"),
            ("p.x|p.y|p.z / :type|int|Point", "unknown-column E2"),
            ("p.x[0]|p.y / :type|int|Point", "type-mismatch C2"),
            ("p / :type|int|Point", "bad-type C3"),
            ("p[0].x|p[0].y / :type|int|Point[]", "bad-type C3"),
            ("c[0] / :type|int|Cost / |1|gold,2", COSTS),
            ("c[0].kind|c[0].amount / :type|int|Cost / |1|gold|2", COSTS),
            (
                "r.c|r.n / :type|int|Cost|int / |1|gem,2|3",
                "[{'id':1,'r':{'c':{'kind':'gem','amount':2},'n':3}}]",
            ),
            (
                "w.from.x|w.from.y|w.stops[0] / :type|int|Path / |1|2|3|4",
                "[{'id':1,'w':{'from':{'x':2,'y':3},'stops':[4]}}]",
            ),
            ("w.from.x|w.from.y|w.stops / :type|int|Path / |1|2|3|4;5;6", "size E4"),
        ],
    );
}

#[test]
fn the_constraints_of_a_schema_and_a_sheet_both_hold() {
    check_with(
        TABLE,
        STRUCTS,
        &[
            ("p.y|p.x / :type|int|Point|int (min=2) / |1||1 / |2||10", "min D4, max D5"),
            ("p.x|p.y / :type|int|Point (min=2) / |1|1|1", "min C4"),
            ("c.kind|c.amount / :type|int|Cost (allowed=gem;x) / |1|gold|1", "allowed C4"),
            ("c.kind|c.amount / :type|int|Cost (allowed=x)", "bad-constraint C3"),
            ("c.kind|c.amount / :type|int|Cost (regex=d$)", "bad-constraint C3"),
            (
                "a|b / :type|int|string (text, namespace=A)|string (text=T, namespace=B)",
                "bad-constraint D3",
            ),
        ],
    );
}

#[test]
fn wire_tags_are_unique_and_from_one() {
    check(
        TABLE,
        &[
            ("a[0]@2|a[1]|r[].x@3|r[].y@4|#old@1 / :type|int|int||int|int", "[]"),
            ("a@0 / :type|int|int", "bad-tag C2"),
            ("a@x / :type|int|int", "bad-tag C2"),
            ("a@2|b@2 / :type|int|int|int", "duplicate-tag D2"),
            ("#old@2|b@2 / :type|int||int", "duplicate-tag D2"),
            ("a[0]|a[1]@2 / :type|int|int", "bad-tag D2"),
        ],
    );
}

#[test]
fn integer_named_columns_fold_into_a_matrix() {
    let loaded =
        Loaded::new(":table T\n:field|id|30|note|10\n:type|int|int?|string|int?\n|1|5|x|-");
    let expected = json!({
        "T": [{"id": 1, "value": [5, null], "note": "x"}],
        "TColumn": [{"id": 30, "at": 0}, {"id": 10, "at": 1}],
    });
    assert_eq!(loaded.json(), expected);
    check(
        TABLE,
        &[
            ("1|2 / :type|int|int|float", "type-mismatch D3"),
            ("1|1 / :type|int|int|int", "duplicate-column D2"),
            ("1|value / :type|int|int|int", "bad-column D2"),
            ("1|c / :type|int|int|foreign TColumn / |1|5|2", "missing-row D4"),
            ("1 / :type|int|int / :enum TColumn / :field|label|value", "duplicate-name A1"),
        ],
    );
}

#[test]
fn one_variant_of_a_field_is_chosen_and_all_are_checked() {
    let sheet =
        ":table T\n:field|id|hit_power|hit_power|hit_power\n:type|int||int\n:variant||easy||hard
        |1|5|10|20\n== tables.toml\n[variants]\n";
    for (setting, choice, expected) in [
        ("", None, 10),
        ("T.HitPower = 'easy'", None, 5),
        ("'T.hit_power' = 'easy'", Some("hard"), 20),
        ("T.hit_power = 'easy'", Some(""), 10),
    ] {
        let variants =
            choice.map(|label| ("T.hit_power".into(), label.into())).into_iter().collect();
        let loaded = Loaded::choosing(
            &format!("{sheet}{setting}"),
            &Choices { variants, ..Choices::default() },
        );
        assert_eq!(loaded.json()["T"], json!([{"id": 1, "hit_power": expected}]));
    }
    check(
        TABLE,
        &[
            ("v|v / :type|int|int (min=1) / :variant|||b / |1|1|0", "min D5"),
            ("v|v / :type|int|int / :variant||b|b", "duplicate-column D4"),
            ("v|v / :type|int|int / :variant||a|b", "unchosen-variant C4"),
            ("v|v / :type|int|int|float / :variant|||b", "type-mismatch D3"),
            ("v@1|v@2 / :type|int|int / :variant|||b", "bad-variant D2"),
            (
                "v|v / :type|int|int / :variant|||b / :desc||x|y / :target||c|s",
                "bad-variant D5, bad-variant D6",
            ),
            ("id / :type|int / :variant||b", "bad-key B4"),
            ("m.x|m.x / :type|int|int / :variant|||b", "bad-variant D4"),
            ("a[0]|a[0] / :type|int|int / :variant|||b", "bad-variant D4"),
            (
                "v|v / :type|int|int / :variant||a|b / == tables.toml / variants.T.v = 'c'",
                "unknown-variant C4",
            ),
            ("v / :type|int|int / == tables.toml / variants.T.w = 'c'", "unknown-variant A1"),
            ("v / :type|int|int / == tables.toml / variants.U.v = 'c'", "unknown-variant 1:10"),
        ],
    );
}
