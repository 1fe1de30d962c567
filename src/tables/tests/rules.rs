//! Validation rules, against `docs/table-rules.md`, and the `count` of a known problem.

use std::sync::Arc;

use super::*;
use crate::tables::Validation;

const DATA: &str = ":table T / :field|id|size|oil|cost|gift.$type|gift.health|gift.what|wave[]|word|word / \
    :type|string|Size|foreign Oil?|Cost|Gift|||int|string (text) / :variant|||||||||en|ko / \
    |lamp|Small|1|gold,3|Mend|35||4|Lamp|등 / ||||||||5 / |moss|Large|-|gem,9|Show||map||Moss| /  / \
    :table Oil / :field|id|smell|heat / :type|int|string|float / |1|fishy|0.5 / |2|fishy|2 /  / \
    :table Oil_Night / :field|id|smell|heat / :type / |1|none|0 /  / \
    :table Pair(key=\"size,n\") / :field|size|n / :type|Size|int / |Large|2 /  / \
    :const Caps / :field|name|type|value / |Levels|int[]|8;14 / \
    == s.tbs / struct Cost (sep=\",\") / field of string / field amount int / \
    enum Size / value Small = 3 / value Large / abstract struct Gift / \
    struct Mend extends Gift / field health int / struct Show extends Gift / field what string / \
    == tables.toml / row_sets = '^(?<table>.+)(?<set>_Night)$' / validation.rules = 'rules'";

/// `rest` goes on from `tables.toml`.
fn validate(rest: &str) -> Report {
    let choices = Choices {
        keeps_types: true,
        variants: vec![("T.word".into(), "en".into())],
        ..Choices::default()
    };
    let loaded = Loaded::choosing(&format!("{DATA} / {rest}").replace(" / ", "\n"), &choices);
    assert_eq!(loaded.faults(), "", "{}", loaded.report.render(false));
    let validation = Validation::new(&loaded.files).before_loading();
    validation.map_or_else(|report| report, |it| it.after_loading(&Arc::new(loaded.database)))
}

fn messages(report: &Report) -> String {
    Vec::from_iter(report.diagnostics().iter().map(|it| &*it.message)).join(" | ")
}

#[test]
fn a_rule_sees_typed_rows_with_their_references_resolved() {
    for (expression, expected) in [
        ("rows.map(|row| row.size)", r#"["Small", "Large"]"#),
        ("rows[0].cost.amount + rows[0].wave[1] + rows[0].gift.health", "43"),
        (
            "[rows[0].gift.variant(), rows[0].gift.what, rows[1].oil, rows[1].wave]",
            r#"["Mend", (), (), []]"#,
        ),
        (
            "[rows[0].oil == 1, 2 != rows[0].oil, rows[0] == \"lamp\", rows[0] == rows[1]]",
            "[true, true, true, false]",
        ),
        (
            "[rows[0].oil == table(\"Oil\").find(1), rows[1].oil == 1, rows.contains(\"moss\")]",
            "[true, false, true]",
        ),
        (
            "[table.name, table.len, table.find(\"moss\"), table.find(\"none\")]",
            r#"["T", 2, moss, ()]"#,
        ),
        ("table(\"Pair\").find([\"Large\", 2]).n", "2"),
        ("[table.having(\"oil\", rows[0].oil), table.having(\"oil\", ())]", "[[lamp], [moss]]"),
        ("constants(\"Caps\").levels[1] + labels(\"Size\").Large", "18"),
        ("{ let s = \"a_b_c\"; s.replace(\"_\", \"--\"); s }", "a--b--c"),
        ("tables().map(|it| it.name)", r#"["Oil", "Pair", "T"]"#),
        ("table.columns.filter(|it| it.is_text).map(|it| it.name)", r#"["word"]"#),
    ] {
        let report = validate(&format!("== rules/tables/T.rhai / print({expression});"));
        assert_eq!(messages(&report), expected, "{expression}");
    }
}

#[test]
fn a_fault_is_shown_at_its_cell_row_table_or_line() {
    for (call, expected) in [
        ("error(rows[0], \"wave[1]\", \"m\")", "rule I6"),
        ("error(rows[1].cost, \"amount\", \"m\")", "rule E7"),
        ("error(rows[1], \"gift.health\", \"m\")", "rule F7"),
        ("warning(rows[1], \"m\")", "rule? B7"),
        ("error(table(\"Pair\"), \"m\")", "rule A20"),
        ("error(constants(\"Caps\"), \"Levels\", \"m\")", "rule D27"),
        ("let a = 1; / error(\"m\")", "rule 2:1"),
    ] {
        assert_eq!(
            describe(&validate(&format!("== rules/tables/TRules.rhai / {call};"))),
            expected,
            "{call}"
        );
    }
}

#[test]
fn a_rule_runs_in_every_row_set_and_variant_that_it_reads() {
    let report = validate(
        "== rules/global/a.rhai / for row in table(\"T\").rows { / \
        if row.word == \"\" { error(row, \"word\", \"blank\") } / \
        if row.oil?.heat == 0.0 { error(row.oil, \"heat\", \"cold\") } / \
        if row.size == \"Large\" { warning(row, \"once\") } }",
    );
    assert_eq!(describe(&report), "rule K7, rule D18, rule? B7");
    let text = report.render(false);
    assert!(
        text.contains("with the row set `Night`") && text.contains("the variant `ko` of `T.word`")
    );
    assert!(text.contains("from the rule at rules/global/a.rhai:3"), "{text}");
}

#[test]
fn an_error_in_one_stage_stops_the_later_ones_and_a_warning_does_not() {
    let rules = |pre: &str, tables: &str| {
        messages(&validate(&format!(
            "== rules/pre/a.rhai / {pre}(sheets()[0], 2, 3, sheets()[0].text(2, 3) + files()); / \
            == rules/tables/T.rhai / {tables}(\"T\"); / == rules/tables/Oil.rhai / {tables}(\"Oil\"); / \
            == rules/global/a.rhai / error(\"global\");"
        )))
    };
    assert_eq!(rules("error", "error"), r#"size["T.tsv"]"#);
    assert_eq!(rules("warning", "error"), r#"Oil | T | size["T.tsv"]"#);
    assert_eq!(rules("warning", "warning"), r#"global | size["T.tsv"] | Oil | T"#);
}

#[test]
fn a_faulty_rule_is_shown_at_its_line_and_cannot_reach_the_system() {
    for (script, place, cause) in [
        ("let a = ;", "bad-rule 1:9", "Unexpected"),
        ("let a = 1; / b + 1", "bad-rule 2:1", "b"),
        ("table(\"Oyl\")", "bad-rule 1:1", "did you mean `Oil`?"),
        (
            "fn f(row) { / row.sise } / table(\"T\").rows.map(|row| f(row))",
            "bad-rule 2:5",
            "did you mean `size`?",
        ),
        (
            "error(table(\"T\").rows[0], \"cost.amont\", \"m\")",
            "bad-rule 1:1",
            "did you mean `amount`?",
        ),
        ("let row = table(\"T\").rows[0]; / row.size = 1;", "bad-rule 2:5", ""),
        ("throw \"no\\x1b[2J\";", "bad-rule 1:1", "no␛[2J"),
        ("import \"other\" as other;", "bad-rule 1:1", "import"),
        ("eval(\"1\")", "bad-rule 1:1", "eval"),
        ("sleep(1000)", "bad-rule 1:1", "cannot call `sleep`"),
        ("sleep(1000.0)", "bad-rule 1:1", "cannot call `sleep`"),
        ("blob(1 << 40)", "bad-rule 1:1", "cannot call `blob`"),
        ("[].pad(1 << 40, 0)", "bad-rule 1:4", "cannot call `pad`"),
        ("let s = \"x\"; s.pad(1 << 40, s)", "bad-rule 1:16", "cannot call `pad`"),
        ("let s = \"x\"; for i in 0..20 { s += s } s.replace('x', s)", "bad-rule 1:42", "512 MiB"),
        ("fn f() { f() } f()", "bad-rule 1:16", "overflow"),
    ] {
        let report = validate(&format!(
            "== rules/global/a.rhai / {script} / == rules/global/b.rhai / error(\"later\")"
        ));
        let (found, text) = (describe(&report), report.render(false));
        assert!(
            found.starts_with(place) && messages(&report).contains(cause),
            "{script}: {found}\n{text}"
        );
        assert!(!text.contains("later"));
    }
}

#[test]
fn a_rule_in_the_wrong_place_is_refused_by_name() {
    for (path, cause) in [
        ("runtime/a", "is in the stage `runtime`"),
        ("globl/a", "did you mean `global`?"),
        ("a", "is not in the folder of a stage"),
        ("tables/Oill", "did you mean `Oil`?"),
    ] {
        let report = validate(&format!("== rules/{path}.rhai / 1"));
        assert!(
            report.has_errors() && report.render(false).contains(cause),
            "{}",
            report.render(false)
        );
    }
}

#[test]
fn a_known_problem_excuses_a_rule_and_is_not_stale_where_rules_do_not_run() {
    let known = "[[known_problems]] / code = 'rule' / contains = 'dim' / count = 2 / reason = 'r'";
    let rule = |call: &str| {
        validate(&format!("{known} / == rules/tables/T.rhai / for row in rows {{ {call} }}"))
    };
    assert_eq!(describe(&rule("error(row, \"dim\")")), "rule? B5, rule? B7");
    assert_eq!(describe(&rule("")), "stale-problem? 3:1");
}

#[test]
fn a_count_excuses_exactly_that_many() {
    let faults = |bad_rows: usize, count: usize| {
        let rows: String = (0..bad_rows).map(|id| format!("|{id}|x\n")).collect();
        Loaded::new(&format!(
            ":table T\n:field|id|n\n:type|int|int\n|-1|1\n{rows}== tables.toml\n\
            [[known_problems]]\ncode = 'bad-value'\ncount = {count}\nreason = 'r'"
        ))
    };
    assert_eq!(faults(2, 2).faults(), "bad-value? C5, bad-value? C6");
    assert_eq!(faults(3, 2).faults(), "bad-value C7, bad-value? C5, bad-value? C6");
    assert_eq!(faults(1, 2).faults(), "bad-value? C5, stale-problem? 1:1");
    assert_eq!(faults(1, 0).faults(), "bad-config 3:9");
    // Only twenty warnings are shown, and the rest are counted all the same.
    assert!(!faults(50, 50).report.has_errors());
    assert!(faults(51, 50).faults().starts_with("bad-value C55, bad-value? C5,"));
}
