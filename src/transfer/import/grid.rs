//! A text as rows of cells under a header, with their line numbers.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::Read as _;

use csv::StringRecord;

use super::record::{Read, Trouble};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for, past titles, and how much of a line can be one.
const HEADER_LINES: usize = 50;
const HEADER_BYTES: usize = 20_000;
const MAX_ROW_BYTES: u64 = 2_000_000;
/// Some spreadsheets leave off a row's last empty cells.
const TRIMMED_CELLS: usize = 3;
/// Excel pads rows with empty cells in blocks of this many.
const PADDED_BLOCK: usize = 16;

pub struct Grid<'a> {
    pub header: StringRecord,
    pub separator: u8,
    pub above: &'a str,
    /// The column of times in which each date stands on a line of its own, above its rows.
    pub date_lines: Option<usize>,
    /// Its app ends every row, but not the header, with a separator.
    pub has_spare_cell: bool,
    /// From the header on.
    text: &'a str,
    has_header: bool,
    /// A spreadsheet that expected another separator has saved each row as one quoted cell.
    is_wrapped: bool,
    /// How many rows have each number of cells.
    widths: OnceCell<HashMap<usize, usize>>,
}

pub fn reader<R: std::io::Read>(source: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(source)
}

fn split(line: &str, separator: u8) -> Option<StringRecord> {
    reader(line.as_bytes(), separator).into_records().next()?.ok()
}

fn unwrapped(cells: &StringRecord, separator: u8) -> Option<StringRecord> {
    let only = cells.get(0).filter(|first| first.len() == cells.as_slice().len())?;
    split(only, separator).filter(|inner| inner.len() > 1)
}

/// The cell at `place`, if no other has a figure.
pub fn lone_cell(cells: &StringRecord, place: usize) -> Option<&str> {
    let is_alone = cells.iter().enumerate().all(|(at, cell)| at == place || !cell.contains(char::is_numeric));
    cells.get(place).map(str::trim).filter(|cell| is_alone && cell.contains(char::is_numeric) && !cell.contains(':'))
}

fn line_breaks(text: &[u8]) -> usize {
    (0..text.len()).filter(|at| text[*at] == b'\n' || (text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n'))).count()
}

/// The csv crate forgives a quote that never closes, and takes the lines after it into one cell.
fn quotes_close(row: &[u8], separator: u8) -> bool {
    let mut pieces = row.split(|byte| *byte == b'"').skip(2).step_by(2);
    row.iter().filter(|byte| **byte == b'"').count() % 2 == 0
        && pieces.all(|outside| outside.iter().find(|byte| **byte != b' ').is_none_or(|next| *next == separator))
}

impl<'a> Grid<'a> {
    fn new(header: StringRecord, separator: u8, (above, text): (&'a str, &'a str)) -> Self {
        let inner = unwrapped(&header, separator);
        let (is_wrapped, header, widths) = (inner.is_some(), inner.unwrap_or(header), OnceCell::new());
        Self {
            header,
            separator,
            above,
            date_lines: None,
            has_spare_cell: false,
            text,
            has_header: true,
            is_wrapped,
            widths,
        }
    }

    /// A text whose first line `is_row`.
    pub fn without_header(text: &'a str, is_row: impl Fn(&StringRecord) -> bool) -> Option<Self> {
        let line = text.split(['\n', '\r']).find(|line| !line.trim().is_empty())?;
        let grids = SEPARATORS.into_iter().filter_map(|mark| Some(Self::new(split(line, mark)?, mark, ("", text))));
        let first = grids.filter(|grid| grid.header.len() > 1 && is_row(&grid.header)).last()?;
        Some(Self { header: first.header.iter().map(|_| "").collect(), has_header: false, ..first })
    }

    /// Each line that could be the header, with each separator.
    pub fn candidates(text: &'a str) -> impl Iterator<Item = Self> {
        let lines = text
            .split_inclusive(['\n', '\r'])
            .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)));
        let is_filled = |line: &str| line.len() < HEADER_BYTES && line.contains(char::is_alphabetic);
        lines.filter(move |(_, line)| is_filled(line)).take(HEADER_LINES).flat_map(move |(start, line)| {
            SEPARATORS
                .into_iter()
                .filter_map(move |mark| Some(Self::new(split(line, mark)?, mark, text.split_at(start))))
        })
    }

    /// Each row under the header, with where it starts and ends. One that is too long is the last, and has no cells.
    fn spans(&self) -> impl Iterator<Item = (usize, usize, Option<StringRecord>)> {
        let mut reader = reader(self.text.as_bytes().take(MAX_ROW_BYTES), self.separator);
        let mut cells = StringRecord::new();
        let next = move || {
            let start = reader.position().byte() as usize;
            reader.get_mut().set_limit(MAX_ROW_BYTES);
            let outcome = reader.read_record(&mut cells);
            let end = reader.position().byte() as usize;
            if reader.get_ref().limit() == 0 {
                return Some((start, end, None));
            }
            let inner = self.is_wrapped.then(|| unwrapped(&cells, self.separator)).flatten();
            outcome.ok()?.then(|| (start, end, Some(inner.unwrap_or_else(|| cells.clone()))))
        };
        std::iter::from_fn(next).skip(self.has_header.into())
    }

    pub fn line_count(&self) -> usize {
        1 + line_breaks(self.above.as_bytes()) + line_breaks(self.text.as_bytes())
    }

    /// Every row's cells, good or bad.
    pub fn cells(&self) -> impl Iterator<Item = StringRecord> {
        self.spans().map_while(|(.., cells)| cells)
    }

    /// The rows by their lines, for a header with `width` titles. Blank ones and repeats of the header are not rows.
    pub fn rows(&self, width: usize) -> impl Iterator<Item = (usize, Read<StringRecord>)> {
        let (bytes, mut line, mut counted_to) = (self.text.as_bytes(), 1 + line_breaks(self.above.as_bytes()), 0);
        let mut date_above = String::new();
        self.spans().filter_map(move |(start, end, cells)| {
            let raw = bytes.get(start..end)?;
            let start = start + raw.iter().take_while(|byte| b"\r\n".contains(byte)).count();
            line += line_breaks(bytes.get(counted_to..start)?);
            counted_to = start;
            let Some(cells) = cells else {
                let reason = "this row is over 2 MB long, or a quote opens in it and does not close.";
                return Some((line, Err(Trouble::Stop(reason.into()))));
            };
            let is_blank = cells.as_slice().trim_matches([' ', '\t', '\u{a0}', '\u{1a}']).is_empty();
            if is_blank || cells == self.header {
                return None;
            } else if let Some(date) = self.date_lines.and_then(|place| lone_cell(&cells, place)) {
                date_above = date.into();
                return None;
            }
            let dated = |(at, cell)| {
                if Some(at) == self.date_lines { format!("{date_above} {cell}") } else { String::from(cell) }
            };
            let checked = self.check(&cells, raw, width);
            let cells = if self.date_lines.is_some() { cells.iter().enumerate().map(dated).collect() } else { cells };
            Some((line, checked.map(|()| cells)))
        })
    }

    /// Padding comes in many rows. In one alone, a stray separator has pushed the cells along.
    fn is_padded_to(&self, width: usize) -> bool {
        let widths = self.widths.get_or_init(|| {
            self.cells().fold(HashMap::new(), |mut widths, cells| {
                *widths.entry(cells.len()).or_default() += 1;
                widths
            })
        });
        let rows = widths.get(&width).copied().unwrap_or_default();
        rows >= PADDED_BLOCK || (rows > 1 && 2 * rows > widths.values().sum())
    }

    fn check(&self, cells: &StringRecord, raw: &[u8], width: usize) -> Read<()> {
        let is_ended = raw.last().is_some_and(|last| b"\r\n".contains(last));
        let ends_early = !is_ended && raw.iter().filter(|byte| **byte == b'"').count() % 2 == 1;
        if cells.as_slice().contains(['\n', '\r']) && !quotes_close(raw.trim_ascii(), self.separator) {
            return Err(Trouble::Stop("a quote opens here and does not close. Mend it, and import again.".into()));
        }
        let filled = cells.iter().rev().skip_while(|cell| cell.trim().is_empty()).count();
        let was_trimmed = is_ended && filled == cells.len() && width <= filled + TRIMMED_CELLS && 2 * filled >= width;
        let is_padded =
            || self.has_spare_cell && cells.len() == self.header.len() + 1 || self.is_padded_to(cells.len());
        let is_too_long = cells.len() > self.header.len() && (filled > self.header.len() || !is_padded());
        if is_too_long || (cells.len() < width && !was_trimmed) {
            Err(Trouble::Bad(format!("it has {} cells, and the header has {width}", cells.len())))
        } else if ends_early {
            Err(Trouble::Bad("the file ends in the middle of it".into()))
        } else if cells.as_slice().contains('\0') {
            Err(Trouble::Bad("it holds a NUL character".into()))
        } else {
            Ok(())
        }
    }
}
