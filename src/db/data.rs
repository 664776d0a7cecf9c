//! Copies the data files that the binary embeds into Postgres, where SQL shapes them.

use std::io::Read;

use flate2::read::GzDecoder;
use sqlx::{Executor, PgConnection};

use crate::error::{Error, Result};

/// CSV with a header.
pub enum File {
    Plain(&'static [u8]),
    Gzipped(&'static [u8]),
}

pub struct Dataset {
    /// Creates a temporary table for each file.
    pub stage: &'static str,
    /// Each file, with its table as `COPY` names it.
    pub files: &'static [(&'static str, File)],
    /// Refills the real tables from the temporary ones.
    pub load: &'static str,
}

impl Dataset {
    /// Everything that the loaded tables depend on, for the installer's hash.
    pub fn sources(&self) -> impl Iterator<Item = &'static [u8]> {
        let files = self.files.iter().map(|(_, File::Plain(bytes) | File::Gzipped(bytes))| *bytes);
        files.chain([self.stage.as_bytes(), self.load.as_bytes()])
    }

    /// Runs inside the installer's transaction, under its lock.
    pub async fn install(&self, connection: &mut PgConnection) -> Result<()> {
        connection.execute(self.stage).await?;
        for (table, file) in self.files {
            match file {
                File::Plain(bytes) => copy(connection, table, *bytes).await?,
                File::Gzipped(bytes) => copy(connection, table, GzDecoder::new(*bytes)).await?,
            }
        }
        connection.execute(self.load).await?;
        Ok(())
    }
}

async fn copy(connection: &mut PgConnection, table: &str, mut csv: impl Read + Send) -> Result<()> {
    let mut copy = connection.copy_in_raw(&format!("copy pg_temp.{table} from stdin (format csv, header)")).await?;
    let mut chunk = vec![0; 1 << 16];
    loop {
        match csv.read(&mut chunk).map_err(Error::internal)? {
            0 => return Ok(copy.finish().await.map(drop)?),
            length => copy.send(&chunk[..length]).await?,
        };
    }
}
