//! Text files, declarations, markers and extents.

use serde_json::json;

use super::{Choices, Loaded, Side, check};

const ONE: &str = "[{'id':1}]";

#[test]
fn a_file_may_be_saved_as_spreadsheets_save_it() {
    let plain = ":table T\n:field\tid\tv\n:type\tint\tstring\n\t1\t불 \"a\"\n";
    let padded = "\":table T\"\t\t\r\n:field\t id \tv\t\r\n:type\tint\tstring\r\n\
        \t\"1\"\t\"불 \"\"a\"\"\"\t\r\n\t\t\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{plain}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for bytes in [
        plain.trim_end().into(),
        padded.into(),
        format!("\u{feff}{plain}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        encoding_rs::EUC_KR.encode(plain).0.into(),
    ] {
        let loaded = Loaded::from_bytes(&[("T.tsv".into(), bytes)], &Choices::default());
        assert_eq!(loaded.json(), json!({"T": [{"id": 1, "v": "불 \"a\""}]}));
    }
}

#[test]
fn a_quote_is_ordinary_unless_it_wraps_a_whole_cell() {
    check(
        ":table T / :field|id|a|b / :type|int|string|string / |1|",
        &[
            ("\"x|y\"", r"[{'id':1,'a':'\'x','b':'y\''}]"),
            ("\"x\" or \"y\"", r"[{'id':1,'a':'\'x\' or \'y\'','b':''}]"),
            ("\"x / y\"|z", r"[{'id':1,'a':'x\ny','b':'z'}]"),
            ("\"x / y\"|z / |x", "bad-value B5"),
        ],
    );
}

#[test]
fn a_declaration_has_a_name_and_perhaps_metadata() {
    let cases = [
        (":table T(key=id, side=s)|what it is", ONE),
        (":table   T ( side=\"c,s\" )", ONE),
        (":table T(side=x)", "bad-side A1"),
        (":table T(sides=c)", "unknown-metadata A1"),
        (":table", "bad-name A1"),
        (":table 2T", "bad-name A1"),
        (":tabel T", "empty-folder, unknown-declaration A1"),
        ("Lamps", "empty-folder, lost-header? A2"),
    ];
    for (declaration, expected) in cases {
        check(declaration, &[(" / :field|id / :type|int / |1", expected)]);
    }
}

#[test]
fn markers_tell_rows_apart() {
    check(
        ":table T / ",
        &[
            (":type|int / :desc|x / #|y / :target|cs / :field|id / #|z / //|z / |1", ONE),
            (":field|id / :type|int", "[]"),
            (":field|id / |1", "missing-header A1"),
            (":type|int / |1", "missing-header A1"),
            (":field|id / :type|int / :type|int", "bad-marker A4"),
            (":field|id / :type|int / |1 / :desc|x", "bad-marker A5"),
            (":field|id / :type|int / 1", "bad-marker A4"),
            (":field|id / :type|int / :target|x", "bad-side B4"),
            (":field / :type", "missing-column A1"),
        ],
    );
}

#[test]
fn an_entity_ends_at_a_blank_row_or_the_next_declaration() {
    check(
        ":table T / :field|id|# / :type|int / |1 / ",
        &[
            (" / |a note", ONE),
            (" / |2|a memo", "lost-rows? B6"),
            (" / a note / #|x / |2|a memo", "lost-rows? B8"),
            (" / :desc|Name / |2", "lost-rows? A6"),
            (" / :matrix M / :field|a|b / :col|x|y / |1|2", "unknown-declaration A6"),
            (" / :Table U / :desc|x / :field|id", "unknown-declaration A6"),
            ("||a memo / |2", "[{'id':1},{'id':2}]"),
            ("# / |2", "[{'id':1},{'id':2}]"),
            ("#:table U / :field|id / :type|nonsense / |2", ONE),
            ("|:table U / |:field|id / |:type|int / ||2", ONE),
            (":table t / :field|id / :type|int", "duplicate-name A5"),
            ("== notes.tsv / nothing|is declared", ONE),
        ],
    );
}

#[test]
fn entities_can_stand_side_by_side_and_start_on_any_row() {
    let loaded = Loaded::new(
        "A title
        :table A||
        :field|id|:const C
        :type|int|:field|name|type|value
        |1||Speed|int|3
        |2
        |3|:enum E
        :table B|about B|:field|label|value
        :field|id||On|0
        :type|int||Off|1
        |4

        :table Wide
        :field|id|a|b|c
        :type|int|int|int|int
        |5|6|7|8",
    );
    let expected = json!({
        "A": [{"id": 1}, {"id": 2}, {"id": 3}],
        "B": [{"id": 4}],
        "C": {"Speed": 3},
        "E": {"On": 0, "Off": 1},
        "Wide": [{"id": 5, "a": 6, "b": 7, "c": 8}],
    });
    assert_eq!(loaded.json(), expected);
}

#[test]
fn a_formula_error_is_refused_wherever_it_would_be_read() {
    check(
        ":table T / :field|id|",
        &[
            ("v / :type|int|string / |1|#N/A", "formula-error C4"),
            ("v / :type|int|int / |1|#DIV/0!", "formula-error C4"),
            ("#REF! / :type|int / |1", "formula-error C2"),
            ("# / :type|int / |1|#N/A / #|#N/A", ONE),
        ],
    );
}

#[test]
fn enums_and_constants_have_fixed_columns_in_any_order() {
    check(
        ":enum T / :field|",
        &[
            ("desc|value|#|label / |x|2|y|big_one", "{'BigOne':2,'None':0}"),
            ("label|value / |Off|0", "{'Off':0}"),
            ("label|value / |A|1 / == tables.toml / add_none_label = false", "{'A':1}"),
            ("label|value / :type|string|int", "bad-marker A3"),
            ("label|value|colour", "unknown-column D2"),
            ("label|value|value", "duplicate-column D2"),
            ("label", "missing-column A2"),
            ("label|value / |A", "blank C3"),
            ("label|value / |A|1.5", "bad-value C3"),
            ("label|value / |a_b|1 / |aB|2", "duplicate-label B4"),
            ("label|value / |A|1 / |B|1", "duplicate-number C4"),
            ("label|value|alias / |A|1|x / |B|2|x", "duplicate-label D4"),
            ("label|value|alias / |A|1|B / |B|2", "duplicate-label D3"),
        ],
    );
    check(
        ":const T / :field|name|type|value / |",
        &[
            ("Cap|int (min=1)|8 / |Tags|string[]|a;b", "{'Cap':8,'Tags':['a','b']}"),
            ("Of|E[]|0 / == s.tbs / enum E / value On", "{'Of':['On']}"),
            ("Cap|int (min=1)|0", "min D3"),
            ("Cap|string|", "blank D3"),
            ("Cap||1", "blank C3"),
            ("Cap|int?|1", "bad-type C3"),
            ("Cap|int?[]|1", "bad-type C3"),
            ("Cap|vec2f|1,2", "bad-type C3"),
            ("a.b|int|1", "bad-name B3"),
            ("max_hp|int|1 / |MaxHp|int|2", "duplicate-name B4"),
        ],
    );
}

#[test]
fn a_sheet_past_a_limit_is_refused_only_if_it_declares_something() {
    const OTHER: &str = "\n== U.tsv\n:table U\n:field|id\n:type|int\n|1";
    for (text, expected) in [
        ("\n".repeat(100_000) + "x", "too-large A100001"),
        ("|".repeat(1_024) + "x", "too-large AMK1"),
        ("|".repeat(999) + "x" + &"\n".repeat(2_000) + "x", "too-large A2001"),
        ("x".repeat(32_768), "too-large A1"),
    ] {
        assert_eq!(Loaded::new(&format!("{text}\n:table T{OTHER}")).faults(), expected);
        assert_eq!(Loaded::new(&format!("{text}{OTHER}")).json(), json!({"U": [{"id": 1}]}));
    }
}

#[test]
fn a_csv_file_has_commas_or_semicolons() {
    let expected = json!({"T": [{"id": 1, "v": "a, \"b\"; c", "w": ["x", "y"]}]});
    for text in [
        ":table T,Lights; and more,,\n:field,id,v,w\n:type,int,string,string[]\n,1,\"a, \"\"b\"\"; c\",x;y\n,,,",
        ":table T;Lights, and more\n:field;id;v;w\n:type;int;string;string[]\n;1;\"a, \"\"b\"\"; c\";\"x;y\"",
        "sep=;\n;\":table T\"\n;\":field\";id;v;w\n;:type;int;string;string[]\n;;1;\"a, \"\"b\"\"; c\";\"x;y\"",
    ] {
        assert_eq!(Loaded::new(&format!("== T.csv\n{text}")).json(), expected);
        let misnamed = Loaded::new(text);
        assert!(misnamed.faults().starts_with("wrong-separator"), "{text}");
        let name = if text.contains("field,") { "commas" } else { "semicolons" };
        assert!(misnamed.report.render(false).contains(name));
    }
    check(
        "== T.csv / :table T / :field;id;v / :type;int;float / ;1;",
        &[("1.5", "[{'id':1,'v':1.5}]"), ("1,500", "bad-value C4"), ("1,5", "bad-value C4")],
    );
}

#[test]
fn a_csv_file_that_is_a_copy_or_declares_nothing_does_not_stop_a_load() {
    check(
        ":table T / :field|id / :type|int / |1 / == other.csv / ",
        &[
            ("a,b / 1,\0", ONE),
            (":table U / ,\0", "binary-file 2:2"),
            (":table t / :field,id / :type,int / ,2", "csv-copy?"),
        ],
    );
}

#[test]
fn an_escaped_hyphen_is_a_hyphen_in_an_array_and_in_a_packed_struct() {
    check(
        ":table T / :field|id|v / :type|int|",
        &[
            (r"string[] / |1|a;\-;b", "[{'id':1,'v':['a','-','b']}]"),
            (r"string?[] / |1|-;\-", "[{'id':1,'v':[null,'-']}]"),
            (
                r#"P / |1|\-,b / == s.tbs / struct P (sep=",") / field a string / field b string"#,
                "[{'id':1,'v':{'a':'-','b':'b'}}]",
            ),
        ],
    );
}

#[test]
fn dropping_the_primary_key_is_refused_but_a_memo_may_come_first() {
    check(
        ":table T",
        &[
            (" / :field|#old|id / :type|string|int / |a|1", "bad-key B2"),
            (" / :field|#old@1|id@2 / :type||int / |a|1", "bad-key B2"),
            ("(key=id) / :field|#old|id / :type|string|int / |a|1", ONE),
            (" / :field|#|#note|id / :type|||int / |a|b|1", ONE),
        ],
    );
}

#[test]
fn a_regex_may_repeat_a_unicode_class_within_a_limit() {
    check(
        ":table T / :field|id|v / :type|int|string (regex=",
        &[
            (r#""^\w{1,64}$") / |1|불꽃"#, "[{'id':1,'v':'불꽃'}]"),
            (r#""^\w{1,255}$") / |1|a b"#, "regex C4"),
            (r#""^\w{1,9999}$") / |1|a"#, "too-large C3"),
        ],
    );
}

#[test]
fn text_that_a_spreadsheet_would_run_is_exported_as_text_and_reads_back() {
    let texts = ["=1+1", "+1", "@SUM(A1)", "-2+3", "=a\nb", "'=kept", "-1.5", "a=b"];
    let rows = texts.iter().enumerate().map(|(id, text)| format!("\t{id}\t\"{text}\"\n"));
    let sheet = format!(":table T\n:field\tid\tv\n:type\tint\tstring\n{}", String::from_iter(rows));
    let load =
        |text: &str| Loaded::from_bytes(&[("T.tsv".into(), text.into())], &Choices::default());
    let (_, written) = load(&sheet).export(Side::Both).sources().unwrap().remove(0);
    let mut cells = written.split(['\t', '\n']).map(|cell| cell.trim_start_matches([' ', '"']));
    assert!(cells.all(|it| !it.starts_with(['=', '+', '@', '-']) || it == "-1.5"), "{written}");
    let back = load(&written).json();
    assert_eq!(Vec::from_iter((0..texts.len()).map(|row| &back["T"][row]["v"])), texts.each_ref());
}
