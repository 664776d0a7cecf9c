//! Sends one file's rows to Postgres, and has them stored.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::{Value, json};
use sqlx::PgConnection;

use super::apple_health::{self, Export, Samples};
use super::entries;
use super::record::{self, Read, Trouble};
use super::report::{Report, Skipped};
use super::table::Table;
use crate::db::MemberId;
use crate::error::Error;

const CHUNK_BYTES: usize = 1 << 18;
/// Ends the reading early. `check_bad_rows` holds the rows that SQL refuses to the same limit.
const MAX_BAD_ROWS: usize = 100_000;

pub struct Store<'a> {
    pub connection: &'a mut PgConnection,
    pub member: MemberId,
    pub import_id: i64,
    pub progress: &'a ProgressBar,
}

impl Store<'_> {
    /// The parts of one file, whose lines are numbered on from each other.
    pub async fn table(&mut self, parts: &[Table<'_>]) -> Result<Report> {
        let [first, ..] = parts else { return Ok(Report::default()) };
        let starts: Vec<usize> =
            parts.iter().scan(0, |next, part| Some(std::mem::replace(next, *next + part.grid.line_count()))).collect();
        let numbered = |(part, start)| entries::of(part).map(move |(line, records)| (start + line, records));
        let rows = parts.iter().zip(starts.iter().copied()).flat_map(numbered);
        let mut staged = self.stage(first.name, record::TABLE, rows).await?;
        staged.warnings.extend(first.remarks.take());
        let file = json!({"name": first.name, "format": first.format.name,
            "holds_totals": first.format.holds_totals(), "micronutrients": first.micronutrients});
        let mut report = self.finish(file, staged).await?;
        for row in &mut report.skipped {
            let part = starts.partition_point(|start| *start < row.line).saturating_sub(1);
            (row.file, row.line) = (parts[part].name.into(), row.line - starts[part]);
        }
        Ok(report)
    }

    pub async fn health_export(&mut self, export: &mut Export) -> Result<Report> {
        let (name, spinner) = (export.name.clone(), self.progress.style());
        self.progress.set_style(ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}, {eta} left")?);
        self.progress.set_length(export.bytes);
        self.progress.reset();
        let samples = Samples::new(self.progress.wrap_read(export.xml()?))?;
        let staged = self.stage(&name, apple_health::TABLE, samples).await?;
        self.progress.set_style(spinner);
        let file = json!({"name": name, "format": apple_health::FORMAT, "holds_totals": false,
            "micronutrients": apple_health::micronutrients()});
        let mut report = self.finish(file, staged).await?;
        report.skipped.iter_mut().for_each(|row| row.file.clone_from(&name));
        Ok(report)
    }

    /// The report has the rows that were not sent.
    async fn stage<T: Serialize>(
        &mut self,
        name: &str,
        table: &str,
        rows: impl Iterator<Item = (usize, Read<Vec<T>>)>,
    ) -> Result<Report> {
        let statement = format!("copy pg_temp.{table} from stdin (format csv)");
        let mut copy = self.connection.copy_in_raw(&statement).await.map_err(Error::from)?;
        let new_chunk = || csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        let (mut chunk, mut skipped, mut left_out) = (new_chunk(), Vec::new(), BTreeMap::<String, usize>::new());
        for (line, records) in rows {
            match records {
                Ok(records) => records.iter().try_for_each(|record| chunk.serialize((line, record)))?,
                Err(Trouble::Bad(reason)) => skipped.push(Skipped { file: String::new(), line, reason }),
                Err(Trouble::LeftOut(what)) => *left_out.entry(what).or_default() += 1,
                Err(Trouble::Stop(reason)) => bail!("line {line}: {reason}"),
            }
            if let Some(Skipped { line, reason, .. }) = skipped.first() {
                ensure!(
                    skipped.len() <= MAX_BAD_ROWS,
                    "Over 100,000 rows are bad. The first is line {line}: {reason}."
                );
            }
            if chunk.get_ref().len() >= CHUNK_BYTES {
                self.progress.set_message(format!("{name}: reading line {line}"));
                copy.send(std::mem::replace(&mut chunk, new_chunk()).into_inner()?).await.map_err(Error::from)?;
            }
        }
        copy.send(chunk.into_inner()?).await.map_err(Error::from)?;
        let count = copy.finish().await.map_err(Error::from)?;
        self.progress.set_message(format!("{name}: storing {count} entries"));
        let warnings = left_out.iter().map(|(what, count)| format!("Rows left out as {what}: {count}.")).collect();
        Ok(Report { skipped, warnings, ..Report::default() })
    }

    async fn finish(&mut self, mut file: Value, staged: Report) -> Result<Report> {
        file["import_id"] = self.import_id.into();
        let mut report: Report =
            serde_json::from_value(self.member.call(self.connection, "import_file", &file).await?)?;
        report.skipped.extend(staged.skipped);
        report.warnings.extend(staged.warnings);
        Ok(report)
    }
}
