//! Sorts sheets by the table that they belong to, and lists their cells for SQL to read.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;

use super::layouts::Layout;
use crate::food_tables::{About, published};
use crate::transfer::import::files::Document;
use crate::transfer::import::grid::reader;
use crate::transfer::import::titles::title;

/// How far down a header is looked for, past titles.
const HEADER_ROWS: usize = 10;
/// Far more than any national table, and few enough to load in seconds.
const MAX_ROWS: usize = 50_000;

pub struct Table {
    pub about: About,
    pub is_published: bool,
    /// CSV for the temporary table `cells`.
    pub cells: Vec<u8>,
}

/// The header that `recognise` makes something of, and the rows under it.
fn under_header<T>(
    text: &str,
    recognise: impl Fn(&StringRecord) -> Result<Option<T>>,
) -> Result<Option<(T, StringRecord, Vec<StringRecord>)>> {
    for separator in *b",;\t" {
        let mut rows = reader(text.as_bytes(), separator).into_records();
        for header in rows.by_ref().take(HEADER_ROWS).flatten() {
            if let Some(found) = recognise(&header)? {
                return Ok(Some((found, header, rows.take(MAX_ROWS + 1).collect::<csv::Result<_>>()?)));
            }
        }
    }
    Ok(None)
}

fn about_in(document: &Document) -> Result<Option<About>> {
    let is_about = |header: &StringRecord| {
        let titles: StringRecord = header.iter().map(title).collect();
        Ok(["title", "licence"].iter().all(|field| titles.iter().any(|title| title == *field)).then_some(titles))
    };
    let Some((titles, _, rows)) = under_header(&document.text, is_about)? else { return Ok(None) };
    Ok(rows.first().map(|row| row.deserialize(Some(&titles))).transpose()?)
}

/// `own_name` is for a table in our own shape.
pub fn tables_in(documents: &[Document], own_name: &str) -> Result<Vec<Table>> {
    let (mut cells, mut own) = (BTreeMap::<Option<String>, Vec<u8>>::new(), About::default());
    for document in documents {
        let text = document.text.replace('\0', "").replace("\r\n", "\n").replace('\r', "\n");
        if let Some((layout, header, rows)) = under_header(&text, Layout::of_header)? {
            let is_cut = !text.ends_with('\n') && rows.last().is_some_and(|row| row.len() < header.len());
            ensure!(!is_cut && !ends_in_quotes(&text), "{} is cut short", document.name);
            let out = cells.entry(layout.table.clone()).or_default();
            list_cells(&document.name, &layout, header.len(), &rows, out).with_context(|| document.name.clone())?;
        } else if let Some(about) = about_in(document).with_context(|| document.name.clone())? {
            own = about;
        } else if document.was_named {
            bail!("{} is not a food table. A CSV of your own needs the columns name and kcal", document.name);
        }
    }
    ensure!(!cells.is_empty(), "These files hold no food table: not FNDDS, CIQUAL, CoFID or BLS, nor name and kcal");
    let published = published();
    let table = |(id, cells): (Option<String>, Vec<u8>)| {
        let about = published.iter().find(|about| Some(&about.id) == id.as_ref()).cloned();
        Table {
            is_published: about.is_some(),
            about: about.unwrap_or(About { id: own_name.into(), ..own.clone() }),
            cells,
        }
    };
    let is_taken = published.iter().any(|about| about.id == own_name);
    ensure!(
        !is_taken || !cells.contains_key(&None),
        "{own_name} is a published table's name. Give another with --name"
    );
    Ok(cells.into_iter().map(table).collect())
}

/// A quote inside a bare cell, as in 12" pizza, opens nothing.
fn ends_in_quotes(text: &str) -> bool {
    let last_line = text.trim_end().rsplit('\n').next().unwrap_or_default();
    let opens = [",\"", ";\"", "\t\""].iter().any(|opening| last_line.contains(opening)) || last_line.starts_with('"');
    opens && !text.ends_with('\n') && last_line.matches('"').count() % 2 == 1
}

fn list_cells(file: &str, layout: &Layout, width: usize, rows: &[StringRecord], out: &mut Vec<u8>) -> Result<()> {
    ensure!(rows.len() <= MAX_ROWS, "It has over {MAX_ROWS} rows");
    let (mut writer, mut seen) = (csv::Writer::from_writer(out), HashMap::new());
    let has_portions = layout.place_of("portion").is_some();
    for row in rows.iter().filter(|row| row.iter().any(|cell| !cell.trim().is_empty())) {
        let line = row.position().map_or(0, csv::Position::line);
        let cell = |place: Option<usize>| row.get(place?).map(str::trim).filter(|text| !text.is_empty());
        ensure!(
            row.iter().skip(width).all(|cell| cell.trim().is_empty()),
            "Line {line} has more cells than the header"
        );
        let Some(code) = cell(layout.place_of("id").or(layout.place_of("name"))) else {
            // A published sheet has further rows of titles.
            ensure!(layout.table.is_some(), "Line {line} has no id or name");
            continue;
        };
        let uses = seen.entry(code).and_modify(|uses| *uses += usize::from(!has_portions)).or_insert(1);
        // CoFID gives one code to two foods.
        ensure!(*uses == 1 || layout.table.is_some(), "Line {line} repeats {code:?}");
        let code = if *uses == 1 { code.into() } else { format!("{code}_{uses}") };
        for (rank, column) in layout.columns.iter().enumerate() {
            if let Some(text) = cell(Some(column.place)).filter(|_| column.field != "id") {
                writer.serialize((file, line, &code, &column.field, rank, column.unit, text))?;
            }
        }
    }
    Ok(writer.flush()?)
}
