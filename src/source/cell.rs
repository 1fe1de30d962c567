//! Where a cell is in a grid, as spreadsheets name it.

use std::fmt;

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
