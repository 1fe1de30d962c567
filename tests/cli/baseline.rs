//! Each rule of the schema baseline.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

struct Project(Sandbox);

impl Project {
    /// Builds a first version. A column is written `name:type`.
    fn new(columns: &str) -> Self {
        let project = Self(Sandbox::new());
        project.build(columns, "").succeeds();
        project
    }

    fn build(&self, columns: &str, accepted: &str) -> Run {
        let (names, types): (Vec<_>, Vec<_>) =
            columns.split(' ').map(|it| it.split_once(':').unwrap_or((it, ""))).unzip();
        let sheet =
            format!(":table Item\n:field\t{}\n:type\t{}\n", names.join("\t"), types.join("\t"));
        self.0.write("Item.tsv", sheet);
        self.0.write(
            "tables.toml",
            format!(
                "[[targets]]\ntype = 'binary'\npath = 'out'\nschema_baseline = 'baseline.json'\n\
                accept_schema_changes = [{accepted}]"
            ),
        );
        self.0.run("tables build")
    }

    fn baseline(&self) -> Value {
        serde_json::from_slice(&fs::read(self.0.path("baseline.json")).unwrap()).unwrap()
    }

    /// The change is refused and leaves the baseline alone, until it is accepted by its name.
    #[track_caller]
    fn needs_accepting(&self, columns: &str, cause: &str, name: &str) {
        let before = self.baseline();
        self.build(columns, "").fails(1, cause);
        self.build(columns, "'Item.id', 'Item', 'Other.grade'").fails(1, cause);
        assert_eq!(self.baseline(), before);
        assert_eq!(self.build(columns, &format!("'{name}'")).succeeds().stderr, "");
        self.build(columns, "").succeeds();
    }
}

const TAGGED: &str = "id@1:int grade@2:int tags@3:string[]";

#[test]
fn a_missing_baseline_is_made() {
    let entry = |name, element, array| json!({"name": name, "element": element, "array": array, "retired": false});
    let item = json!({"1": entry("id", "i32", false), "2": entry("grade", "i32", false), "3": entry("tags", "string", true)});
    assert_eq!(Project::new(TAGGED).baseline(), json!({"version": 1, "tables": {"Item": item}}));
}

#[test]
fn a_new_tag_is_fine() {
    let project = Project::new(TAGGED);
    project.build("id@1:int price@9:int grade@2:int tags@3:string[]", "").succeeds();
    assert_eq!(project.baseline()["tables"]["Item"]["9"]["name"], "price");
    Project::new("id:int a:int").build("id:int a:int b:int", "").succeeds();
}

#[test]
fn a_tagged_column_can_be_renamed_moved_and_made_optional() {
    let project = Project::new(TAGGED);
    project.build("id@1:int tags@3:string[] rank@2:int?", "").succeeds();
    assert_eq!(project.baseline()["tables"]["Item"]["2"]["name"], "rank");
}

#[test]
fn a_removal_that_leaves_a_tombstone_is_fine() {
    let project = Project::new("id@1:int grade@2:int at@3:vec2f");
    project.build("id@1:int #grade@2 #at@3", "").succeeds();
    let item = &project.baseline()["tables"]["Item"];
    assert_eq!(
        ["1", "2", "3", "4"].map(|tag| item[tag]["retired"] == true),
        [false, true, true, true]
    );
    Project::new("id:int a:int b:int").build("id:int #a@2 b:int", "").succeeds();
}

#[test]
fn a_removal_without_a_tombstone_needs_accepting() {
    Project::new(TAGGED).needs_accepting(
        "id@1:int tags@3:string[]",
        "`grade` is gone",
        "Item.grade",
    );
    Project::new("id:int at:vec2f").needs_accepting("id:int", "`at.Y` is gone", "Item.at");
}

#[test]
fn another_element_needs_accepting_even_if_it_is_wider() {
    let cause = "`grade` was stored as i32, and is now i64";
    Project::new(TAGGED).needs_accepting(&TAGGED.replace("2:int", "2:bigint"), cause, "item.Grade");
}

#[test]
fn becoming_an_array_or_ceasing_to_be_one_needs_accepting() {
    Project::new(TAGGED).needs_accepting(
        &TAGGED.replace("2:int", "2:int[]"),
        "is now i32[]",
        "Item.grade",
    );
    Project::new(TAGGED).needs_accepting(
        &TAGGED.replace("[]", ""),
        "stored as string[]",
        "Item.tags",
    );
    Project::new("id:int a:int[]").build("id:int a[0]:int a[1]", "").succeeds();
}

#[test]
fn another_name_at_an_untagged_place_needs_accepting() {
    let cause = "`price` is where `grade` was";
    Project::new("id:int grade:int").needs_accepting(
        "id:int price:int grade:int",
        cause,
        "Item.price",
    );
    Project::new("id:int top_grade:int").build("id:int topGrade:int", "").succeeds();
}

#[test]
fn the_members_of_one_tagged_cell_cannot_change_places_unseen() {
    let project = Project::new("id@1:int");
    project.0.write("s.tbs", "struct Span (sep=\",\")\nfield from int\nfield to int");
    project.build("id@1:int span@2:Span", "").succeeds();
    project.build("id@1:int range@2:Span", "").succeeds();
    project.0.write("s.tbs", "struct Span (sep=\",\")\nfield to int\nfield from int");
    project.needs_accepting(
        "id@1:int range@2:Span",
        "`range.to` is where `range.from` was",
        "Item.range",
    );
}

#[test]
fn a_retired_tag_can_never_be_used_again() {
    let again = |project: Project| {
        project
            .build("id@1:int price@2:int", "'Item.price', 'Item.grade'")
            .fails(1, "retired with `grade`");
        project.build("id@1:int grade@2:int", "'Item.grade'").fails(1, "retired-tag");
    };
    let project = Project::new("id@1:int grade@2:int");
    project.build("id@1:int", "'Item.grade'").succeeds();
    again(project);
    again(Project::new("id@1:int #grade@2"));
}

#[test]
fn a_table_that_is_gone_keeps_its_record() {
    let project = Project::new(TAGGED);
    let before = project.baseline();
    project.0.write("Item.tsv", ":table Other\n:field\tid\n:type\tint\n");
    project.0.run("tables build").succeeds();
    assert_eq!(project.baseline()["tables"]["Item"], before["tables"]["Item"]);
}

#[test]
fn an_acceptance_that_is_not_needed_gets_a_warning() {
    let warnings = Project::new(TAGGED).build(TAGGED, "'Item.grade'").succeeds().stderr;
    assert!(warnings.contains("`Item.grade` has no change to accept"), "{warnings}");
}

#[test]
fn a_damaged_or_newer_baseline_stops_the_build_and_one_saved_on_windows_does_not() {
    let project = Project::new(TAGGED);
    let text = fs::read_to_string(project.0.path("baseline.json")).unwrap();
    for (bad, cause) in [
        ("", "damaged"),
        ("{}", "damaged"),
        (&text[..60], "damaged"),
        (&text.replacen('1', "2", 1), "version 2"),
    ] {
        project.0.write("baseline.json", bad);
        project.build(TAGGED, "").fails(1, cause);
        assert_eq!(fs::read_to_string(project.0.path("baseline.json")).unwrap(), bad);
    }
    project.0.write("baseline.json", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    project.build("id@1:int", "").fails(1, "`grade` is gone");
}
