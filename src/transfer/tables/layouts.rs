//! Which columns of a food table hold what, as `data/tables` describes them.

use anyhow::Result;
use csv::StringRecord;

use crate::transfer::import::titles::title;

const COLUMNS: &str = include_str!("../../../data/tables/columns.csv");
pub const GROUPS: &str = include_str!("../../../data/tables/groups.csv");
const UNITS: [&str; 5] = ["g", "mg", "ug", "mcg", "kcal"];

/// A field can have several columns, of which the first with a value counts.
pub struct Column {
    pub field: String,
    pub unit: &'static str,
    pub place: usize,
}

pub struct Layout {
    /// None for our own shape.
    pub table: Option<String>,
    pub columns: Vec<Column>,
}

impl Layout {
    pub fn place_of(&self, field: &str) -> Option<usize> {
        self.columns.iter().find(|column| column.field == field).map(|column| column.place)
    }

    pub fn of_header(header: &StringRecord) -> Result<Option<Self>> {
        let titles: Vec<String> = header.iter().map(title).collect();
        let mut known = csv::Reader::from_reader(COLUMNS.as_bytes());
        let tables = known.headers()?.clone();
        let fields: Vec<StringRecord> = known.records().collect::<csv::Result<_>>()?;
        let published = tables.iter().enumerate().skip(1).map(|(index, table)| Self {
            table: Some(table.into()),
            columns: fields.iter().flat_map(|field| columns_titled(&field[0], &field[index], &titles)).collect(),
        });
        let fits = |layout: &Self| layout.place_of("id").is_some() && layout.place_of("name").is_some();
        Ok(published.map(|layout| layout.with_untitled_id(&titles)).find(fits).or_else(|| Self::own(&titles)))
    }

    /// CoFID leaves the first title of some sheets blank.
    fn with_untitled_id(mut self, titles: &[String]) -> Self {
        if self.place_of("name") == Some(1) && self.place_of("group").is_some() && titles[0].is_empty() {
            self.columns.push(Column { field: "id".into(), unit: "", place: 0 });
        }
        self
    }

    /// The titles are the fields, and SQL refuses any that it does not know.
    fn own(titles: &[String]) -> Option<Self> {
        let has = |fields: &[&str]| fields.iter().all(|field| titles.iter().any(|title| title == field));
        let field = |title: &str| match title {
            "unit" => "portion".into(),
            "grams" => "portion_grams".into(),
            other => other.replace(' ', "_"),
        };
        let titled = titles.iter().enumerate().filter(|(_, title)| !title.is_empty());
        let columns = titled.map(|(place, title)| Column { field: field(title), unit: "", place }).collect();
        (has(&["name", "kcal"]) || has(&["id", "unit", "grams"])).then_some(Self { table: None, columns })
    }
}

/// `starts` has the words that a title may start with, and alternatives after `|`.
fn columns_titled(field: &str, starts: &str, titles: &[String]) -> Vec<Column> {
    let column = |start: &str| {
        let place = titles.iter().position(|title| format!("{title} ").starts_with(&format!("{start} ")))?;
        let unit = titles[place].split(' ').skip(1).find_map(|word| UNITS.into_iter().find(|unit| *unit == word));
        Some(Column { field: field.into(), unit: unit.unwrap_or_default(), place })
    };
    starts.split('|').filter(|start| !start.is_empty()).filter_map(column).collect()
}
