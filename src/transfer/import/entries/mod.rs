//! What a table's rows hold, as records.

mod body;
mod food;
mod sets;

use csv::StringRecord;

use super::fields::Field;
use super::formats::Holds;
use super::record::{Read, Record, Trouble};
use super::row::Row;
use super::table::Table;

/// By their lines. A row with bad cells is given twice: as what they lost, and as what is left.
pub fn of(table: &Table) -> impl Iterator<Item = (usize, Read<Vec<Record>>)> {
    table.grid.rows(table.header.titles.len()).flat_map(move |(line, cells)| {
        let outcomes = cells.map_or_else(|trouble| [Some(Err(trouble)), None], |cells| with_losses(table, &cells));
        outcomes.into_iter().flatten().map(move |outcome| (line, outcome))
    })
}

fn with_losses(table: &Table, cells: &StringRecord) -> [Option<Read<Vec<Record>>>; 2] {
    let row = Row { table, cells, losses: Default::default() };
    let (records, lost) = (in_row(&row), row.losses.take().join("; "));
    match records {
        Err(Trouble::Stop(_)) => [Some(records), None],
        _ if lost.is_empty() => [Some(records), None],
        Ok(_) => [Some(Err(Trouble::Bad(format!("{lost}. The rest of the row was read")))), Some(records)],
        Err(_) => [Some(Err(Trouble::Bad(lost))), None],
    }
}

fn in_row(row: &Row) -> Read<Vec<Record>> {
    let format = row.table.format;
    let says = |(field, word): &(Field, &str)| row.text(*field).is_some_and(|text| text.eq_ignore_ascii_case(word));
    if row.is_true(Field::Deleted)? {
        return Err(Trouble::LeftOut("deleted".into()));
    } else if let Some((_, word)) = format.leaves_out.filter(says) {
        return Err(Trouble::LeftOut(word.into()));
    } else if let Some((titles, remark)) = format.unsettled
        && titles.split('|').any(|title| row.table.header.place(title).and_then(|place| row.known(place)).is_some())
    {
        row.remark(remark);
    }
    let mut records = match format.holds {
        Holds::Nothing => return Err(Trouble::LeftOut("day totals, which follow from the food file".into())),
        Holds::Sets => vec![sets::set(row)?],
        Holds::Metrics => vec![body::metric(row)?],
        Holds::Foods | Holds::Meals | Holds::Days | Holds::Body => {
            let when = row.when()?;
            body::in_columns(row, when)?.into_iter().chain(row.or_unknown(food::food(row, when))?).collect()
        }
    };
    records.iter_mut().for_each(|record| record.zone = row.name(Field::TimeZone));
    match format.holds {
        _ if !records.is_empty() => Ok(records),
        Holds::Days => Err(Trouble::LeftOut("days with nothing logged".into())),
        Holds::Body => Err(Trouble::LeftOut("holding no weight, body fat, waist or steps".into())),
        _ => Err(row.missing(Field::Calories)),
    }
}
