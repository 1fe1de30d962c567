//! The class of each table, with its keys, and the accessor that loads them all.

use super::classes::{ACCESSOR, Types, row_key};
use super::rows::{RowReader, variable};
use super::syntax::{Code, string};
use crate::tables::build::columns::Column;
use crate::tables::model::{Kind, TableType};
use crate::tables::name::{Name, pascal};

/// One key of a table, as pieces of C#.
struct Key<'a> {
    suffix: &'a str,
    dictionary: String,
    type_name: String,
    parameters: String,
    arguments: String,
    of_record: String,
}

impl<'a> Key<'a> {
    fn new(fields: &[Name], suffix: &'a str, table: &TableType, types: &Types) -> Self {
        let properties = &types.classes[&row_key(table)].properties;
        let own =
            fields.iter().filter_map(|name| properties.iter().find(|it| it.field.name == *name));
        let list = |part: &dyn Fn(&str, &str) -> String| {
            Vec::from_iter(own.clone().map(|it| part(&it.type_name, &it.name))).join(", ")
        };
        let tuple = |list: String| if fields.len() == 1 { list } else { format!("({list})") };
        Self {
            suffix,
            dictionary: format!("by{suffix}"),
            type_name: tuple(list(&|type_name, _| type_name.to_owned())),
            parameters: list(&|type_name, name| format!("{type_name} key{name}")),
            arguments: list(&|_, name| format!("key{name}")),
            of_record: tuple(list(&|_, name| format!("record.{name}"))),
        }
    }
}

pub(super) fn write_table(table: &TableType, columns: &[Column], types: &Types, code: &mut Code) {
    let Kind::Record(row) = &table.row.kind else { return };
    let names = &types.tables[table.name.pascal()];
    let (class, record) = (&names.class, &names.record);
    let keys = table.keys.iter().zip(&names.keys);
    let keys = Vec::from_iter(keys.map(|(fields, suffix)| Key::new(fields, suffix, table, types)));
    let columns = Vec::from_iter(columns.iter().filter(|it| it.source.side.is_in(types.side)));

    code.gap();
    code.summary(&row.description);
    code.line(format!("public sealed partial class {class}\n{{"));
    for Key { dictionary, type_name, .. } in &keys {
        code.line(format!("readonly Runtime.Index<{type_name}, {record}> {dictionary} ="));
        code.line(format!(
            "    new Runtime.Index<{type_name}, {record}>({});",
            string(table.name.written())
        ));
    }
    code.line(format!("\ninternal {class}({ACCESSOR} tables, Runtime.TableReader file)\n{{"));
    for column in &columns {
        let (tag, name, element) =
            (column.tag, string(&column.name), pascal(&column.element.name()));
        let (variable, is_array) = (variable(column), column.is_array());
        code.line(format!(
            "var {variable} = file.Read({tag}, {name}, Runtime.Element.{element}, isArray: {is_array});"
        ));
    }
    code.line(format!("var records = new {record}[file.Rows];"));
    code.line("for (int row = 0; row < records.Length; row++)\n{");
    let object = RowReader::new(types, &columns).object(&[(row, row_key(table))]);
    code.line(format!("var record = records[row] = {object};"));
    for Key { dictionary, of_record, .. } in &keys {
        code.line(format!("{dictionary}.Add({of_record}, record);"));
    }
    code.line("}\nRecords = records;\n}\n");
    code.line(format!(
        "public global::System.Collections.Generic.IReadOnlyList<{record}> Records {{ get; }}"
    ));
    for Key { suffix, dictionary, parameters, arguments, type_name, .. } in &keys {
        let key =
            if type_name.starts_with('(') { format!("({arguments})") } else { arguments.clone() };
        code.line(format!(
            "\npublic {record} FindBy{suffix}({parameters}) => {dictionary}.Find({key});\n\
            public {record} GetBy{suffix}OrThrow({parameters}) => {dictionary}.Get({key});\n\
            public bool Contains{suffix}({parameters}) => {dictionary}.Find({key}) != null;"
        ));
    }
    code.line("}");
}

pub(super) fn write_accessor(types: &Types, extension: &str, code: &mut Code) {
    let tables = types.tables.iter().map(|(name, names)| (&types.model.tables[name], names));
    let mut sets = Vec::from_iter(tables.clone().flat_map(|it| &it.0.sets).map(|it| it.0.pascal()));
    sets.sort_unstable();
    sets.dedup();
    let sets: String = sets.into_iter().map(|set| format!(", {}", string(set))).collect();

    code.summary("All the tables. They do not change once loaded, so any thread may read them.");
    code.line(format!("public sealed partial class {ACCESSOR}\n{{"));
    for (table, names) in tables.clone() {
        code.summary(table.entity.description());
        code.line(format!("public {} {} {{ get; }}\n", names.class, names.property));
    }
    code.summary(
        "Loads a folder of binary files. A table without the row set gives its base rows.",
    );
    code.line(format!(
        "public static {ACCESSOR} Load(string folder, string rowSet = null) =>\n    \
        Load(name => global::System.IO.File.ReadAllBytes(global::System.IO.Path.Combine(folder, name)), rowSet);\n"
    ));
    code.summary("Loads the bytes that `read` gives for each file's name.");
    code.line(format!(
        "public static {ACCESSOR} Load(global::System.Func<string, byte[]> read, string rowSet = null) =>\n    \
        new {ACCESSOR}(new Runtime.Source(read, rowSet{sets}));\n"
    ));
    code.line(format!("{ACCESSOR}(Runtime.Source source)\n{{"));
    for (table, names) in tables {
        let file = |name: &Name| string(&format!("{}{extension}", name.written()));
        let sets = table
            .sets
            .iter()
            .map(|(set, whole)| format!(", ({}, {})", string(set.pascal()), file(whole)));
        let (files, class) = (file(&table.name) + &sets.collect::<String>(), &names.class);
        code.line(format!("{} = new {class}(this, source.Open({files}));", names.property));
    }
    code.line("}\n}");
}
