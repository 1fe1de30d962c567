//! The C# target, built by a real compiler. These need Mono, so `make test-csharp` runs them.

mod reader;
mod updater;
mod values;

use std::fs;

use crate::sandbox::{Run, Sandbox};

/// The targets of every test. They follow a folder's other settings.
const TARGETS: &str = "
[[targets]]
type = 'binary'
path = 'out/tables'
encoding_report = 'out/report.txt'
[[targets]]
type = 'json'
path = 'out'
[[targets]]
type = 'csharp'
path = 'out/code'
namespace = 'Game.Data'
write_updater = true
";

/// Builds the folder `data`, with `extra` as more settings of each target.
fn build(sandbox: &Sandbox, extra: &str) {
    let settings = fs::read_to_string(sandbox.path("data/tables.toml")).unwrap_or_default();
    let own = settings.split("\n[[targets]]").next().unwrap();
    let targets = TARGETS.replace("[[targets]]", &format!("[[targets]]\n{extra}"));
    sandbox.write("data/tables.toml", format!("{own}{targets}"));
    sandbox.run("tables build data").succeeds();
}

/// Compiles the generated code with a program, to `program.exe`. A warning is a failure.
fn compile(sandbox: &Sandbox, program: &str) {
    sandbox.write("Program.cs", program);
    let mut command = sandbox.program("mcs");
    command.args(["-warnaserror", "-checked", "-doc:doc.xml", "-nowarn:1591", "-out:program.exe"]);
    command.args(["Program.cs", "-recurse:data/out/code/*.cs"]);
    Run::of(command).succeeds();
}

fn run(sandbox: &Sandbox, arguments: &str) -> Run {
    let mut command = sandbox.program("mono");
    command.arg("program.exe").args(arguments.split(' '));
    Run::of(command)
}

/// A sheet with `|` for each tab.
fn write_sheet(sandbox: &Sandbox, name: &str, text: &str) {
    let lines = text.lines().map(|line| line.trim_start().replace('|', "\t") + "\n");
    sandbox.write(&format!("data/{name}.tsv"), lines.collect::<String>());
}
