//! Dates that a header does not point to: in a column with no title or that of a time, or on lines of their own above their readings.

use csv::StringRecord;

use super::dates::{self, DateOrder};
use super::fields::Field;
use super::grid::{Grid, lone_cell};
use super::titles::Header;

/// Enough to tell what a column holds.
const SAMPLE_ROWS: usize = 5;

/// A spreadsheet's serial number could as well be a count of steps.
pub fn is_written_date(cell: &str) -> bool {
    let is_read = |order| matches!(dates::read(cell.trim(), || Ok::<_, ()>(order)), Ok(Some(_)));
    cell.contains(['-', '/', '.', ' '])
        && cell.parse::<f64>().is_err()
        && [DateOrder::Dmy, DateOrder::Mdy].into_iter().any(is_read)
}

/// Gives such a column the title of a date.
pub fn entitle_dates(header: &mut Header, grid: &mut Grid) {
    if Field::Date.plainly_in(header).next().is_some() {
        return;
    }
    let rows: Vec<StringRecord> =
        grid.cells().filter(|cells| !cells.as_slice().trim().is_empty()).take(SAMPLE_ROWS).collect();
    let is_under_dates =
        |place: &usize| rows.first().and_then(|row| lone_cell(row, *place)).is_some_and(is_written_date);
    let holds_dates = |place: &usize| {
        2 * rows.iter().filter(|cells| cells.get(*place).is_some_and(is_written_date)).count() > rows.len()
    };
    // The second is what pandas calls a column that had none.
    let is_untitled =
        |place: &usize| header.titles.get(*place).is_none_or(|title| title.is_empty() || title.starts_with("unnamed"));
    let times = Field::Time.plainly_in(header).next().map(|column| column.place);
    grid.date_lines = times.filter(is_under_dates);
    let mut places = (0..header.written.len()).filter(is_untitled).chain(times);
    if let Some(place) = grid.date_lines.or(places.find(holds_dates)) {
        header.entitle(place, "date");
    }
}
