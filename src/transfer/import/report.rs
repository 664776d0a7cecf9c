//! What an import did.

use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Report {
    pub format: String,
    pub added: u64,
    pub already_present: u64,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<String>,
    /// Null if nothing was stored.
    pub import_id: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Skipped {
    #[serde(default)]
    pub file: String,
    pub line: usize,
    pub reason: String,
}

impl Report {
    /// Why the files gave nothing, either new or known.
    pub fn emptiness(&self) -> Option<String> {
        let cause = match (self.skipped.first(), self.warnings.first()) {
            (Some(Skipped { file, line, reason }), _) => format!("The first bad row is {file}, line {line}: {reason}."),
            (None, Some(warning)) => warning.clone(),
            (None, None) => "There are no rows under the header.".into(),
        };
        (self.added + self.already_present == 0).then_some(cause)
    }

    pub fn summary(&self, is_dry_run: bool) -> String {
        let Self { format, added, already_present, skipped, .. } = self;
        let verb = if is_dry_run { "would be added" } else { "added" };
        format!("{format}: {added} {verb}, {already_present} already present, {} skipped.", skipped.len())
    }

    /// The first skipped rows, and the warnings.
    pub fn remarks(&self, most_rows: usize) -> Vec<String> {
        let is_all_known = self.added == 0 && self.already_present > 0;
        let mut lines = Vec::from_iter(is_all_known.then(|| "The diary has all of this already.".into()));
        let shown = self.skipped.iter().take(most_rows);
        lines.extend(shown.map(|row| format!("Skipped {}, line {}: {}", row.file, row.line, row.reason)));
        lines.extend((self.skipped.len() > most_rows).then(|| format!("And {} more.", self.skipped.len() - most_rows)));
        lines.extend(self.warnings.iter().map(|warning| format!("Warning: {warning}")));
        lines
    }

    pub(super) fn add(&mut self, mut file: Report, name: &str, is_one_of_several: bool) {
        if !self.format.split(", ").any(|format| format == file.format) {
            self.format += &format!("{}{}", if self.format.is_empty() { "" } else { ", " }, file.format);
        }
        self.added += file.added;
        self.already_present += file.already_present;
        file.skipped.sort_by(|one, other| (&one.file, one.line).cmp(&(&other.file, other.line)));
        self.skipped.append(&mut file.skipped);
        let prefix = if is_one_of_several { format!("{name}: ") } else { String::new() };
        self.warnings.extend(file.warnings.iter().map(|warning| format!("{prefix}{warning}")));
    }
}
