//! The backup file, as the architecture page describes it: gzipped lines, ending in their own SHA-256.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::db::install::SCHEMA_VERSION;

const FORMAT: &str = "macromcp-backup";
const VERSION: u32 = 1;
const END_OF_ROWS: &[u8] = b"\\.\n";
/// Each row of one has at least one in the next.
const LEVELS: [&str; 4] = ["meals", "meal_logs", "log_items", "item_ingredients"];
/// No row comes near this, and a file that is no backup need not be held in memory to find that out.
const MAX_LINE_BYTES: u64 = 64 << 20;

#[derive(Deserialize, Serialize)]
struct Header {
    format: String,
    version: u32,
    schema: usize,
}

#[derive(Deserialize, Serialize)]
pub struct Section {
    pub table: String,
    pub columns: Vec<String>,
}

fn checksum_line(checksum: &str) -> String {
    format!("{{\"sha256\":\"{checksum}\"}}\n")
}

pub struct Writer<W: Write> {
    out: BufWriter<GzEncoder<W>>,
    digest: Sha256,
}

impl<W: Write> Writer<W> {
    pub fn new(file: W, schema: usize) -> Result<Self> {
        let mut writer = Self { out: BufWriter::new(GzEncoder::new(file, Compression::new(3))), digest: Sha256::new() };
        writer.write_json(&Header { format: FORMAT.into(), version: VERSION, schema })?;
        Ok(writer)
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.digest.update(bytes);
        self.out.write_all(bytes)
    }

    fn write_json(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.write((serde_json::to_string(value)? + "\n").as_bytes())
    }

    pub fn begin_section(&mut self, section: &Section) -> io::Result<()> {
        self.write_json(section)
    }

    pub fn end_section(&mut self) -> io::Result<()> {
        self.write(END_OF_ROWS)
    }

    /// Returns the checksum.
    pub fn finish(mut self) -> io::Result<String> {
        let checksum = hex::encode(self.digest.finalize());
        self.out.write_all(checksum_line(&checksum).as_bytes())?;
        self.out.into_inner()?.finish()?;
        Ok(checksum)
    }
}

pub struct Reader {
    /// The number of the last migration that the backed-up tables had.
    pub schema: usize,
    input: BufReader<GzDecoder<BufReader<File>>>,
    digest: Sha256,
    line: Vec<u8>,
}

const DAMAGED: &str = "The backup is cut short or has been altered";

/// Of a backup that is whole.
pub fn checksum_of(path: &Path) -> Result<String> {
    Reader::open(path)?.read_through()
}

impl Reader {
    /// Reads the file through first, so that a damaged one is refused before anything is touched.
    pub fn verified(path: &Path) -> Result<Self> {
        let mut file = File::open(path).with_context(|| format!("Cannot read {}", path.display()))?;
        let (trial, version) = Self::start(file.try_clone()?)
            .map_err(|_| anyhow::anyhow!("{} is not a MacroMCP backup, or its start is damaged", path.display()))?;
        ensure!(
            version <= VERSION && trial.schema <= SCHEMA_VERSION,
            "A newer MacroMCP made this backup. Install the latest release to restore it"
        );
        trial.read_through()?;
        file.rewind()?;
        Ok(Self::start(file)?.0)
    }

    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::start(File::open(path)?)?.0)
    }

    fn read_through(mut self) -> Result<String> {
        let mut rows_above = 0;
        while let Some(section) = self.next_section()? {
            let mut rows = 0;
            while self.next_row()?.is_some() {
                rows += 1;
            }
            if LEVELS.contains(&section.table.as_str()) {
                let table = section.table;
                ensure!(rows >= rows_above, "The backup was made of a damaged database, and lacks rows of {table}");
                rows_above = rows;
            }
        }
        Ok(self.checksum())
    }

    /// Of the lines so far.
    pub fn checksum(&self) -> String {
        hex::encode(self.digest.clone().finalize())
    }

    fn start(file: File) -> Result<(Self, u32)> {
        let gzip = GzDecoder::new(BufReader::new(file));
        let mut reader = Self { schema: 0, input: BufReader::new(gzip), digest: Sha256::new(), line: Vec::new() };
        reader.advance()?;
        let header: Header = serde_json::from_slice(&reader.line)?;
        ensure!(header.format == FORMAT);
        reader.schema = header.schema;
        Ok((reader, header.version))
    }

    fn advance(&mut self) -> Result<()> {
        self.digest.update(&self.line);
        self.line.clear();
        match self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line) {
            Ok(_) if self.line.ends_with(b"\n") => Ok(()),
            _ => bail!(DAMAGED),
        }
    }

    /// None at the end, once the checksum has matched.
    pub fn next_section(&mut self) -> Result<Option<Section>> {
        self.advance()?;
        if let Ok(section) = serde_json::from_slice(&self.line) {
            return Ok(Some(section));
        }
        let is_whole = self.line == checksum_line(&self.checksum()).as_bytes()
            && self.input.fill_buf().is_ok_and(<[u8]>::is_empty)
            && self.input.get_mut().get_mut().fill_buf().is_ok_and(<[u8]>::is_empty);
        ensure!(is_whole, DAMAGED);
        Ok(None)
    }

    pub fn next_row(&mut self) -> Result<Option<&[u8]>> {
        self.advance()?;
        Ok(Some(self.line.as_slice()).filter(|line| *line != END_OF_ROWS))
    }
}
