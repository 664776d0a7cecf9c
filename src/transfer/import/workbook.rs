//! Writes each sheet of a workbook as CSV, a line for each row, so that one reader serves both.

use std::collections::HashMap;
use std::io::Cursor;

use anyhow::{Context, Result};
use calamine::{Data, Reader, Xls, Xlsx};

use super::allowance::Allowance;

/// The widest table, BLS, has 418. A stray cell far to the right must not pad every row.
const MAX_COLUMNS: usize = 600;
const MAX_ROWS: u32 = 1 << 20;
const DAMAGED: &str = "It is a damaged workbook";

/// Filled cell by cell. Each line has its count of commas.
#[derive(Default)]
struct Sheet(Vec<(String, usize)>);

impl Sheet {
    fn add(&mut self, (row, column): (u32, u32), cell: Data, allowance: &mut Allowance) -> Result<()> {
        let text = cell_text(cell);
        if text.is_empty() || row >= MAX_ROWS || column as usize >= MAX_COLUMNS {
            return Ok(());
        }
        self.0.resize(self.0.len().max(row as usize + 1), Default::default());
        let (line, commas) = &mut self.0[row as usize];
        let gap = (column as usize).saturating_sub(*commas);
        *line += &format!("{}\"{}\"", ",".repeat(gap), text.replace('"', "\"\""));
        *commas = column as usize;
        allowance.spend((text.len() + 3 + gap) as u64)
    }

    fn text(self, allowance: &mut Allowance) -> Result<String> {
        let width = self.0.iter().map(|(_, commas)| *commas).max().unwrap_or_default();
        allowance.spend(self.0.iter().map(|(_, commas)| (width - commas + 1) as u64).sum())?;
        Ok(self.0.into_iter().map(|(line, commas)| line + &",".repeat(width - commas) + "\n").collect())
    }
}

pub fn sheets(bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<(String, String)>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).context(DAMAGED)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        // Not as a range, which is allocated as the rectangle that its furthest cell spans.
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.context(DAMAGED)?,
        };
        let mut sheet = Sheet::default();
        while let Some(cell) = cells.next_cell().context(DAMAGED)? {
            sheet.add(cell.get_position(), cell.get_value().clone().into(), allowance)?;
        }
        sheets.push((name, sheet.text(allowance)?));
    }
    join_macrofactor_days(&mut sheets);
    Ok(sheets)
}

pub fn old_style_sheets(bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<(String, String)>> {
    let mut workbook = Xls::new(Cursor::new(bytes)).context(DAMAGED)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let (range, mut sheet) = (workbook.worksheet_range(&name).context(DAMAGED)?, Sheet::default());
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, cell) in range.used_cells() {
            sheet.add((top + row as u32, left + column as u32), cell.clone(), allowance)?;
        }
        sheets.push((name, sheet.text(allowance)?));
    }
    Ok(sheets)
}

fn cell_text(cell: Data) -> String {
    match cell {
        Data::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
            let layout = match moment.as_f64() {
                days if days < 1.0 => "%H:%M:%S",
                days if days.fract() == 0.0 => "%Y-%m-%d",
                _ => "%Y-%m-%d %H:%M:%S",
            };
            moment.as_datetime().map_or_else(|| moment.to_string(), |moment| moment.format(layout).to_string())
        }
        // With three decimals, it could be taken for a thousand and more.
        Data::Float(number) if number.to_string().split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) => {
            format!("{number}0")
        }
        other => other.to_string().replace(['\r', '\n'], " "),
    }
}

/// MacroFactor splits a day's totals over two sheets, each with the date first.
fn join_macrofactor_days(sheets: &mut Vec<(String, String)>) {
    let place = |wanted: &str| sheets.iter().position(|(name, text)| name == wanted && text.starts_with("\"Date\","));
    let (Some(macros), Some(micros)) = (place("Calories & Macros"), place("Micronutrients")) else { return };
    let by_date: HashMap<&str, &str> = sheets[micros].1.lines().filter_map(|line| line.split_once(',')).collect();
    let blank = ",".repeat(by_date.get("\"Date\"").map_or(0, |titles| titles.matches("\",\"").count()));
    let widened = |line: &str| {
        let more = line.split_once(',').and_then(|(date, _)| by_date.get(date).copied());
        format!("{line},{}\n", more.unwrap_or(&blank))
    };
    sheets[macros].1 = sheets[macros].1.lines().map(widened).collect();
    sheets.remove(micros);
}
