//! Turns the paths that were given into texts, through folders, zips and workbooks.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::allowance::Allowance;
use super::{downloads, workbook};
use crate::text::decoded;

const MAX_LINES: usize = 2_000_000;
const MAX_DEPTH: usize = 8;
/// How an old-style workbook starts.
const XLS: &[u8] = b"\xd0\xcf\x11\xe0";

pub struct Document {
    pub name: String,
    pub text: String,
    /// On the command line, rather than found inside something that was.
    pub was_named: bool,
}

pub struct Listed {
    pub path: PathBuf,
    pub bytes: u64,
    was_named: bool,
}

impl Listed {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn open(&self) -> Result<File> {
        File::open(&self.path).with_context(|| format!("Cannot read {}", self.path.display()))
    }

    /// A zip on the disk is read in place, so its size counts for nothing. A pipe can be read only once.
    fn archive(&self) -> Option<ZipArchive<BufReader<File>>> {
        let mut file = BufReader::new(self.path.is_file().then(|| self.open())?.ok()?);
        let mut start = [0; 2];
        file.read_exact(&mut start).ok().filter(|()| start == *b"PK")?;
        ZipArchive::new(file).ok().filter(|zip| !is_workbook(zip))
    }
}

#[derive(Default)]
struct Gathering {
    documents: Vec<Document>,
    lines: usize,
    allowance: Allowance,
    /// For workbooks once they are written out as text, which can be far larger than their XML.
    sheets_allowance: Allowance,
}

/// The files that were named, and those of use in the folders.
pub fn listed(paths: &[PathBuf]) -> Result<Vec<Listed>> {
    let mut files = Vec::new();
    for path in paths {
        list(path, true, &mut files).with_context(|| format!("Cannot read {}", path.display()))?;
    }
    Ok(files)
}

pub fn read(mut files: Vec<Listed>) -> Result<Vec<Document>> {
    files
        .retain(|file| file.was_named || is_wanted(&file.name()) && downloads::is_of_use(&file.path.to_string_lossy()));
    let mut gathering = Gathering::default();
    gathering.allowance.check(files.iter().filter(|file| file.archive().is_none()).map(|file| file.bytes).sum())?;
    for file in files {
        let depth = usize::from(!file.was_named);
        match file.archive() {
            Some(zip) => gathering.add_entries(zip, depth),
            None => gathering.add(&file.name(), &mut file.open()?, depth),
        }
        .context(file.name())?;
    }
    Ok(gathering.documents)
}

fn list(path: &Path, was_named: bool, files: &mut Vec<Listed>) -> io::Result<()> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_dir() {
        files.push(Listed { path: path.into(), bytes: metadata.len(), was_named });
        return Ok(());
    }
    let mut entries: Vec<fs::DirEntry> = fs::read_dir(path)?.collect::<io::Result<_>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        // A link to a folder could lead in a circle.
        let is_folder = entry.file_type()?.is_dir() && !is_hidden(&name);
        if is_folder || ((is_wanted(&name) || is_xml(&name)) && entry.path().is_file()) {
            list(&entry.path(), false, files)?;
        }
    }
    Ok(())
}

/// Also what macOS adds to a zip, and Excel beside an open file.
fn is_hidden(path: &str) -> bool {
    path.split(['/', '\\'])
        .any(|part| (part.starts_with('.') && part != ".") || part == "__MACOSX" || part.starts_with("~$"))
}

fn is_wanted(path: &str) -> bool {
    let endings = [".csv", ".tsv", ".txt", ".xlsx", ".xls", ".zip", ".json"];
    !is_hidden(path) && endings.iter().any(|ending| path.to_lowercase().ends_with(ending))
}

pub fn is_xml(path: &str) -> bool {
    !is_hidden(path) && path.to_lowercase().ends_with(".xml")
}

fn is_workbook(zip: &ZipArchive<impl Read + Seek>) -> bool {
    zip.index_for_name("xl/workbook.xml").is_some()
}

impl Gathering {
    fn add(&mut self, name: &str, source: &mut dyn Read, depth: usize) -> Result<()> {
        let mut bytes = Vec::new();
        self.allowance.copy(source, &mut bytes)?;
        if bytes.starts_with(XLS) {
            let sheets = workbook::old_style_sheets(&bytes, &mut self.sheets_allowance)?;
            self.add_sheets(name, sheets);
            return Ok(());
        } else if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
            let count = |end: u8| bytes.iter().filter(|byte| **byte == end).count();
            self.lines += count(b'\n').max(count(b'\r'));
            ensure!(self.lines <= MAX_LINES, "This is over 2 million lines. Import a shorter date range at a time.");
            self.documents.push(Document {
                name: name.replace('\0', ""),
                text: decoded(&bytes),
                was_named: depth == 0,
            });
            return Ok(());
        }
        ensure!(depth < MAX_DEPTH, "It holds zips within zips. Unpack it, and import the folder.");
        self.allowance.refund(bytes.len() as u64);
        let mut zip = ZipArchive::new(Cursor::new(&bytes[..])).context("It is a damaged zip or workbook")?;
        if !is_workbook(&zip) {
            return self.add_entries(zip, depth);
        }
        for (path, index) in self.entries(&mut zip, |_| true)? {
            self.allowance.copy(zip.by_index(index).context(path)?, &mut io::sink())?;
        }
        let sheets = workbook::sheets(&bytes, &mut self.sheets_allowance)?;
        self.add_sheets(name, sheets);
        Ok(())
    }

    /// The paths and places of those that are wanted, unless they say that they are too large.
    fn entries(
        &self,
        zip: &mut ZipArchive<impl Read + Seek>,
        is_wanted: fn(&str) -> bool,
    ) -> Result<Vec<(String, usize)>> {
        let (mut wanted, mut declared) = (Vec::new(), 0u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            let path = entry.name()?.into_owned();
            if is_wanted(&path) {
                declared = declared.saturating_add(entry.size());
                wanted.push((path, index));
            }
        }
        self.allowance.check(declared)?;
        wanted.sort();
        Ok(wanted)
    }

    fn add_entries(&mut self, mut zip: ZipArchive<impl Read + Seek>, depth: usize) -> Result<()> {
        for (path, index) in self.entries(&mut zip, |path| is_wanted(path) && downloads::is_of_use(path))? {
            let mut entry = zip.by_index(index).with_context(|| path.clone())?;
            self.add(&path, &mut entry, depth + 1).context(path)?;
        }
        Ok(())
    }

    fn add_sheets(&mut self, name: &str, sheets: Vec<(String, String)>) {
        let named =
            |(sheet, text)| Document { name: format!("{name} ({sheet})").replace('\0', ""), text, was_named: false };
        self.documents.extend(sheets.into_iter().map(named));
    }
}
