//! The lines of a `--poses` file: poses, comments, and what a spreadsheet adds to them.

use crate::level::Pose;
use crate::source::{has_ambiguous_comma, is_formula_error, quoted};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// More cells than any valid line has, so that a huge line is not split in full.
const MAX_CELLS: usize = 8;
/// What a header may call each number of a pose.
const COLUMN_NAMES: [&[&str]; 4] = [&["x"], &["y"], &["yaw", "angle", "heading"], &["pitch"]];

/// The column of x, y, the yaw and the pitch.
type Columns = [Option<usize>; 4];
const IN_ORDER: Columns = [Some(0), Some(1), Some(2), Some(3)];

#[derive(Default)]
pub(super) struct LineReader {
    /// It is settled by the first line with any cells, which may be a header.
    columns: Option<Columns>,
}

impl LineReader {
    /// Returns `None` for a comment, an empty row or the header.
    pub(super) fn read(&mut self, line: &str) -> Result<Option<Pose>, String> {
        let cells = split(without_comment(line)?);
        // Excel is told its separator by a first line like `sep=;`.
        if cells.is_empty() || cells == ["sep="] {
            return Ok(None);
        }
        let is_first = self.columns.is_none();
        let columns = self.columns.get_or_insert(IN_ORDER);
        if is_first && is_header(&cells) {
            *columns = columns_of(&cells)?;
            return Ok(None);
        }
        let cell = |column: Option<usize>| cells.get(column?).copied().filter(|it| !it.is_empty());
        let has_surplus = columns.iter().flatten().all(|&column| column + 1 < cells.len());
        let ([Some(x), Some(y), Some(yaw), pitch], false) = (columns.map(cell), has_surplus) else {
            return Err(Pose::SYNTAX.to_owned());
        };
        let pose = Pose::new(number(x)?, number(y)?, number(yaw)?);
        Pose { pitch: pitch.map_or(Ok(0.0), number)?, ..pose }.validate().map(Some)
    }
}

/// A failed formula begins with `#` too. Skipping its row would misnumber every later picture.
fn without_comment(line: &str) -> Result<&str, String> {
    let Some(start) = line.find('#') else { return Ok(line) };
    let mut cells = line[start..].split(SEPARATORS).map(unquoted);
    let first = cells.next().unwrap_or("");
    // Other languages have words of their own, such as `#NV` and `#WERT!`.
    let is_shouted = first.contains(char::is_uppercase)
        && !first.contains(|it: char| it.is_lowercase() || it.is_whitespace());
    let is_among_numbers = line[..start].ends_with([',', ';'])
        || cells.next().is_some_and(|next| next.parse::<f64>().is_ok());
    if is_formula_error(first) || (is_shouted && is_among_numbers) {
        return Err(format!("{} is a spreadsheet's error, and not a number", quoted(first)));
    }
    Ok(&line[..start])
}

/// The cells, without the empty ones at the end.
fn split(line: &str) -> Vec<&str> {
    let is_padding = |it: char| it == '"' || it.is_whitespace() || SEPARATORS.contains(&it);
    let line = line.trim_end_matches(is_padding);
    // A tab beside a comma is only a blank.
    let has_tabs = || line.split(',').any(|cell| cell.trim().contains('\t'));
    let separator = match line.contains(';') {
        true => ';',
        false if has_tabs() => '\t',
        false => ',',
    };
    let mut is_quoted = false;
    let cells = line.split(|character| {
        is_quoted ^= character == '"';
        character == separator && !is_quoted
    });
    match cells.take(MAX_CELLS).map(unquoted).collect::<Vec<_>>()[..] {
        [""] => Vec::new(),
        // The spreadsheet had the whole pose in one cell.
        [whole] => whole.split(',').take(MAX_CELLS).map(str::trim).collect(),
        ref cells => cells.to_vec(),
    }
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"').trim()
}

fn number(cell: &str) -> Result<f64, String> {
    if has_ambiguous_comma(cell) {
        let cause = "may have a decimal comma, or one that groups thousands";
        return Err(format!("{} {cause}: write a decimal point, or no comma", quoted(cell)));
    }
    let number = cell.replacen(',', ".", 1).parse();
    number.map_err(|_| format!("{} is not a number: {}", quoted(cell), Pose::SYNTAX))
}

/// Whether these are names, and all different, which a row of failed formulas is not.
fn is_header(cells: &[&str]) -> bool {
    let is_name = |cell: &str| cell.starts_with(char::is_alphabetic) && number(cell).is_err();
    let is_new = |index: usize| !cells[..index].contains(&cells[index]);
    cells.len() >= 3
        && (0..cells.len()).all(|at| cells[at].is_empty() || (is_name(cells[at]) && is_new(at)))
}

/// Goes by the names where it knows them all, and otherwise by order if nothing speaks against it.
fn columns_of(header: &[&str]) -> Result<Columns, String> {
    // `Yaw (degrees)` is the yaw.
    let name =
        |cell: &str| cell.split(|it: char| !it.is_alphabetic()).next().map(str::to_lowercase);
    let found = COLUMN_NAMES.map(|names| {
        header.iter().position(|cell| name(cell).is_some_and(|name| names.contains(&&*name)))
    });
    let unknown =
        (0..header.len()).find(|&at| !header[at].is_empty() && !found.contains(&Some(at)));
    let is_in_order = found.iter().zip(IN_ORDER).all(|(&at, usual)| at.is_none() || at == usual);
    // Beside names that are known, an unknown fourth is more likely a note or an id than the pitch.
    let widest = if found[3].is_some() || found == [None; 4] { 4 } else { 3 };
    match unknown {
        None if found[..3].iter().all(Option::is_some) => Ok(found),
        _ if is_in_order && header.len() <= widest => Ok(IN_ORDER),
        _ => {
            Err("a header names the columns x, y, yaw and perhaps pitch, and no others".to_owned())
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{mutated, seeded};

    fn read(text: &str) -> Result<Vec<[f64; 4]>, String> {
        let mut reader = LineReader::default();
        let poses = text.lines().filter_map(|line| reader.read(line).transpose());
        poses.map(|pose| pose.map(|it| [it.x, it.y, it.yaw, it.pitch])).collect()
    }

    #[test]
    fn poses_are_the_same_however_a_spreadsheet_saves_them() {
        for text in [
            "1.5,2,90\n3,4.25,-45,10",
            "# views\n\t1.5,\t2, 90 # first\n\n#9,9,9\n#TODO more\n3,4.25,-45,10",
            "x\ty\tyaw\tpitch\n1.5\t2\t90\t\n\t\t\t\n3\t4.25\t-45\t10",
            "sep=;\nX;Y;Yaw (deg);Pitch\n1,5;2;90;\n;;;\n3;4,25;-45;10",
            "\"1,5\",\"2\",\"90\",\"\"\n\"\",\"\"\n\"# a, b\",,\n\"3\",\"4,25\",\"-45\",\"10\"",
            "\"1.5,2,90\"\n3,4.25,-45,10;;",
            "pitch,yaw,y,x\n,90,2,1.5\n10,-45,4.25,3",
            ",x,y,yaw,pitch\n0,1.5,2,90,0\n1,3,4.25,-45,10",
            "가로,세로,방향,높이\n1.5,2,90\n3,4.25,-45,10",
        ] {
            assert_eq!(read(text).unwrap(), [[1.5, 2.0, 90.0, 0.0], [3.0, 4.25, -45.0, 10.0]]);
        }
    }

    #[test]
    fn a_row_that_would_be_lost_or_misread_is_a_fault() {
        for (text, cause) in [
            ("#N/A,1.5,100", "`#N/A` is a spreadsheet's error"),
            ("\"#REF!\",\"#REF!\",\"#REF!\"", "`#REF!` is a spreadsheet's error"),
            ("1,2,90,#DIV/0!", "`#DIV/0!` is a spreadsheet's error"),
            ("#WERT!;1,5;90", "`#WERT!` is a spreadsheet's error"),
            ("1;2;90;#NV", "`#NV` is a spreadsheet's error"),
            ("Err:502,Err:502,Err:502", "`Err:502` is not a number"),
            ("1,2,3\nx,y,yaw", "`x` is not a number"),
            ("\t2\t90\t10", "a pose is"),
            ("1,2,3,4,5", "a pose is"),
            ("x,y,yaw\n1,5,2,90", "a pose is"),
            ("1,500;2;90", "decimal comma"),
            ("id,x,y,direction", "a header names"),
            ("x,y,yaw,id", "a header names"),
            ("nan,nan,inf", "finite"),
        ] {
            assert!(read(text).is_err_and(|it| it.contains(cause)), "{text}: {:?}", read(text));
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_line_that_the_pose_flag_accepts_means_the_same_in_a_file(
            bytes in mutated(b"1.5, 22,-90,10".into(), &[",", ";", "\t", "\"", " ", "e", "1", "x"])
        ) {
            let line = String::from_utf8_lossy(&bytes);
            let in_file = LineReader::default().read(&line);
            if let Ok(pose) = Pose::parse(&line) {
                prop_assert_eq!(in_file, Ok(Some(pose)));
            }
        }
    }
}
