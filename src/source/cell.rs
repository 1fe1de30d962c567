//! Cells as spreadsheets name them, and what spreadsheets put in them.

use std::fmt;

/// Whether this is what a spreadsheet shows for a formula that failed.
pub(crate) fn is_formula_error(text: &str) -> bool {
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"]
        .contains(&text)
}

/// Whether this is a number like `1,500`, whose comma may be a decimal mark or group thousands.
pub(crate) fn has_ambiguous_comma(text: &str) -> bool {
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches(['-', '+']).split_once(',').is_some_and(|(before, after)| {
        let is_grouped = (1..=3).contains(&before.len()) && after.len() == 3;
        is_grouped && is_number(before) && is_number(after) && !before.starts_with('0')
    })
}

/// The position of a cell in a sheet. The row and the column count from 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellAddress {
    /// The tab, if the file is a workbook.
    pub(crate) tab: Option<String>,
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl CellAddress {
    /// The cell's name in a spreadsheet, such as `D11`.
    pub(crate) fn name(&self) -> String {
        let mut name = (self.row + 1).to_string();
        let mut rest = self.column + 1;
        while rest > 0 {
            name.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        name
    }
}

impl fmt::Display for CellAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.tab {
            Some(tab) => write!(formatter, "{tab}!{}", self.name()),
            None => formatter.write_str(&self.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        let names = [0, 25, 26, 701, 702].map(|column| CellAddress { tab: None, row: 10, column });
        assert_eq!(names.map(|cell| cell.name()), ["A11", "Z11", "AA11", "ZZ11", "AAA11"]);
    }
}
