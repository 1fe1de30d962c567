// A sheet may be kept both as a .tsv file and in a workbook, with one of the two left out of
// `sources`. If their rows differ in number, one has been edited and the other forgotten.

let all = sheets();
let originals = all.filter(|sheet| sheet.file.ends_with(".tsv"));
for tab in all.filter(|sheet| sheet.file.ends_with(".xlsx")) {
    let original = originals.find(|sheet| sheet.name == tab.name);
    if original != () && original.height != tab.height {
        error(tab, `this tab has ${tab.height} rows, and ${original.file} has ${original.height}`);
    }
}
