//! Polymorphic records and multi-row arrays.

use super::{TABLE, check, check_with};

const HITS: &str = "== s.tbs
    abstract struct Hit
    field chance int
    struct Wound extends Hit @1
    field amount int (min=1)
    struct Daze extends Hit @2
    field seconds float
    field loud bool
    struct Heal extends Hit @3
    field amount int (max=5)
    struct Curse extends Hit @4 (removed)
    struct Plain
    field chance int";

#[test]
fn the_selector_says_which_columns_apply() {
    let start =
        ":table T / :field|id|h.$type|h.chance|h.amount|h.seconds|h.loud / :type|int|Hit / |1|";
    check_with(
        start,
        HITS,
        &[
            ("wOUND|9|15|-|-", "[{'id':1,'h':{'$type':'Wound','chance':9,'amount':15}}]"),
            ("Daze|9||3", "[{'id':1,'h':{'$type':'Daze','chance':9,'seconds':3.0,'loud':false}}]"),
            ("Heal|9|15", "max E4"),
            ("Wound||15", "blank D4"),
            ("Wound|9|15||N", "outside-variant G4"),
            ("|9|15", "unknown-variant C4"),
            ("-", "unknown-variant C4"),
            ("Curse|9", "unknown-variant C4"),
            ("Plain|9", "unknown-variant C4"),
        ],
    );
}

#[test]
fn a_polymorphic_group_has_the_columns_that_its_rows_need() {
    check_with(
        TABLE,
        HITS,
        &[
            (
                "h.$type|h.chance|h.amount / :type|int|Hit / |1|Heal|9|2",
                "[{'id':1,'h':{'$type':'Heal','chance':9,'amount':2}}]",
            ),
            ("h.$type|h.chance / :type|int|Hit? / |1|-", "[{'id':1,'h':null}]"),
            ("h.$type|h.chance / :type|int|Hit? / |1|-|9", "outside-variant D4"),
            ("h.$type|h.chance / :type|int|Hit / |1|Heal|9", "missing-column C4"),
            ("h.$type|h.amount / :type|int|Hit", "missing-column C2"),
            ("h.$type|h.chance|h.colour / :type|int|Hit", "unknown-column E2"),
            ("h.$type|h.chance|h.amount / :type|int|Hit||float", "type-mismatch E3"),
            ("h.chance|h.$type / :type|int|Hit", "bad-column D2"),
            ("h.chance / :type|int|Hit", "bad-type C3"),
            ("h / :type|int|Hit", "bad-type C3"),
            ("h.$type|h.chance / :type|int|Plain", "bad-type C3"),
            ("h.$type / :type|int|string", "bad-type C3"),
            ("h.$type|h.chance / :type|int|Hit (min=1)", "bad-constraint C3"),
            ("$type / :type|int|Hit", "bad-column C2"),
            (
                "h[].$type|h[].chance|h[].amount / :type|int|Hit / |1|Heal|9|2 / ||Wound|8|7",
                "[{'id':1,'h':[{'$type':'Heal','chance':9,'amount':2},\
                    {'$type':'Wound','chance':8,'amount':7}]}]",
            ),
        ],
    );
}

#[test]
fn rows_with_a_blank_key_add_elements() {
    check(
        ":table T / :field|id|n|s[].k|s[].c|l[] / :type|int|bool|string|int?|string / ",
        &[
            (
                "|1|Y|rat|4|key / |||bat / |2",
                "[{'id':1,'n':true,'s':[{'k':'rat','c':4},\
                    {'k':'bat','c':null}],'l':['key']},{'id':2,'n':false,'s':[],'l':[]}]",
            ),
            ("|1||-||- / |||||b", "[{'id':1,'n':false,'s':[],'l':['b']}]"),
            ("|1||||a / #|||||b / |||||c", "[{'id':1,'n':false,'s':[],'l':['a','c']}]"),
            ("|1||||a / #|2||||b / |||||c", "[{'id':1,'n':false,'s':[],'l':['a']}]"),
            ("|||||a", "bad-continuation B4"),
            ("|1 / ||Y|||a", "bad-continuation C5"),
            ("|1 / |||rat|x", "bad-value E5"),
        ],
    );
}

#[test]
fn multi_row_arrays_have_limits() {
    check(
        TABLE,
        &[
            ("m.a[] / :type|int|int (size=2) / |1|5 / ||6", "[{'id':1,'m':{'a':[5,6]}}]"),
            ("a[] / :type|int|int (size=2) / |1|5", "size C4"),
            ("a[].b[] / :type|int|int", "bad-column C2"),
            ("a[].b[0] / :type|int|int", "bad-column C2"),
            ("a[]|a[0] / :type|int|int|int", "bad-column D2"),
            ("a[] / :type|int|int[]", "bad-type C3"),
            ("a[] / :type|int|int?", "bad-type C3"),
            ("a[].x / :type|int|P? / == s.tbs / struct P / field x int", "bad-type C3"),
        ],
    );
    check(
        ":table T",
        &[
            (" / :field|a[] / :type|int", "bad-key B2"),
            ("(key=\"a,b\") / :field|a|b|c[] / :type|int|int|int", "bad-key A1"),
        ],
    );
}
