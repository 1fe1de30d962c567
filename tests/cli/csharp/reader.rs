//! What the C# reader makes of data from another version of a table, and of damaged data.

use serde_json::json;

use super::{build, compile, run, write_sheet};
use crate::sandbox::Sandbox;

const SCHEMA: &str =
    "enum Size\nvalue Large = 9\nabstract struct Gift\nstruct Mend extends Gift @1";

fn rebuild(sandbox: &Sandbox, rest: &str) {
    write_sheet(sandbox, "T", &format!(":table T\n:field|id@1|{rest}"));
    build(sandbox, "");
}

/// Holds a program for the table with these further columns.
fn compiled(rest: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("data/s.tbs", SCHEMA);
    rebuild(&sandbox, rest);
    compile(&sandbox, include_str!("Dump.cs"));
    sandbox
}

#[test]
#[ignore = "needs Mono"]
fn unknown_tags_are_skipped_absent_columns_are_empty_and_numbers_widen() {
    let sandbox = compiled(
        "a@2|b@3|c@4|d@5|e@6|text@7|list@8|maybe@9|*code@10|g.$type@11\n\
        :type|int|int|bigint|bigint|double|double[]|string|int[]|int?|int|Gift",
    );
    rebuild(
        &sandbox,
        "new@20|e@6|a@2|b@3|c@4|d@5\n:type|int|string[]|float[]|Size|Size|int|int?\n\
        |1|x;y|0.5|Large|Large|-3|4",
    );
    let expected = json!({
        "Id": 1, "A": 9, "B": 9, "C": -3, "D": 4.0, "E": [0.5],
        "Text": "", "List": [], "Maybe": null, "Code": 0, "G": null,
    });
    assert_eq!(run(&sandbox, "data/out/tables").succeeds().json()["T"], json!([expected]));
}

#[test]
#[ignore = "needs Mono"]
fn any_other_mismatch_names_the_field() {
    let sandbox = compiled("a@2|b@3|g.$type@4\n:type|int|int|float|Gift");
    for (columns, cause) in [
        ("a@2\n:type|int|bigint", "T.bytes, field a: it is stored as I64, and the code wants I32"),
        ("a@2\n:type|int|int[]", "field a: it is stored as I32[]"),
        ("a@2\n:type|int|bool", "field a: it is stored as Bool"),
        ("b@3\n:type|int|int", "field b: it is stored as I32, and the code wants F32"),
        ("b@3\n:type|int|double", "field b: it is stored as F64"),
        ("g@4\n:type|int|int\n|1|2", "field g.$type: this code has no variant 2"),
    ] {
        rebuild(&sandbox, columns);
        run(&sandbox, "data/out/tables").fails(1, cause);
    }
    run(&sandbox, "data/out/tables Night").fails(1, "no table has the row set Night");
}

#[test]
#[ignore = "needs Mono"]
fn a_damaged_file_gives_no_other_exception() {
    let rows: String = (0..40)
        .map(|row| format!("|{row}|lamp_{}|{};-|{}|0.5\n", row * 7, row % 3, row % 2))
        .collect();
    let sandbox = compiled(&format!("a|b|c|d\n:type|int|string|int?[]|bool?|float\n{rows}"));
    let program = r#"
        using System; using System.IO; using System.Linq;
        class P {
            static bool Loads(byte[] bytes) {
                try { Game.Data.Tables.Load(name => bytes); return true; }
                catch (InvalidDataException error) when (error.Message.StartsWith("T.bytes")) { return false; }
            }
            static void Main() {
                byte[] whole = File.ReadAllBytes("data/out/tables/T.bytes");
                int cut = Enumerable.Range(0, whole.Length).Count(length => Loads(whole.Take(length).ToArray()));
                int headers = 0;
                for (int at = 0; at < whole.Length; at++)
                    foreach (byte flip in new byte[] { 1, 2, 4, 8, 16, 64, 128, 255 }) {
                        byte[] bytes = whole.ToArray();
                        bytes[at] ^= flip;
                        if (Loads(bytes) && at < 42) headers++;
                    }
                Console.Write($"{Loads(whole)} {Loads(whole.Concat(new byte[1]).ToArray())} {cut} {headers}");
            }
        }"#;
    compile(&sandbox, program);
    assert_eq!(run(&sandbox, "").succeeds().stdout, "True False 0 0");
}
