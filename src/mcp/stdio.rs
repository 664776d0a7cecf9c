//! Messages on standard input. rmcp's own reader drops a line that it cannot parse, and leaves its sender waiting.

use std::io::{self, BufRead, Read, Write};

use rmcp::ErrorData;
use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::service::RoleServer;
use rmcp::transport::Transport;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use tokio::sync::mpsc;

const MAX_LINE_BYTES: u64 = 16 << 20;

pub struct Lines {
    received: mpsc::Receiver<Incoming>,
    refusals: tokio::task::JoinSet<io::Result<()>>,
}

/// A message, or what to tell the sender of one that could not be read.
type Incoming = Result<ClientJsonRpcMessage, (ErrorData, Option<RequestId>)>;

impl Lines {
    pub fn start() -> Self {
        let (sender, received) = mpsc::channel(1);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while input.fill_buf().is_ok_and(|bytes| !bytes.is_empty()) {
                if read_line(&mut input).is_some_and(|incoming| sender.blocking_send(incoming).is_err()) {
                    break;
                }
            }
        });
        Self { received, refusals: tokio::task::JoinSet::new() }
    }
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        write_line(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            // Before the next line, which may be the end of input.
            while self.refusals.join_next().await.is_some() {}
            match self.received.recv().await? {
                Ok(message) => return Some(message),
                // In a task, because this future may be dropped at any await.
                Err((error, id)) => drop(self.refusals.spawn(write_line(ServerJsonRpcMessage::error(error, id)))),
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// On another thread, since a client may be slow to read. tokio's own standard output would go there twice.
async fn write_line(message: ServerJsonRpcMessage) -> io::Result<()> {
    let mut line = serde_json::to_vec(&message)?;
    line.push(b'\n');
    // Standard output is flushed at the end of each line.
    tokio::task::spawn_blocking(move || io::stdout().write_all(&line)).await?
}

/// None where nobody waits for a reply.
fn read_line(input: &mut impl BufRead) -> Option<Incoming> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
    let is_whole = bytes.ends_with(b"\n") || (bytes.len() as u64) < MAX_LINE_BYTES;
    let line = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let malformed = || ErrorData::invalid_request("This is not a JSON-RPC request of MCP.", None);
    let error = match is_whole.then(|| serde_json::from_slice(line)) {
        // A request whose id is neither text nor a whole number reads as one.
        Some(Ok(ClientJsonRpcMessage::Notification(_))) if !Envelope::of(line).is_whole => malformed(),
        Some(Ok(message)) => return Some(Ok(message)),
        Some(Err(cause)) if cause.is_data() => malformed(),
        Some(Err(cause)) => ErrorData::parse_error(format!("This cannot be read as JSON: {cause}."), None),
        None => ErrorData::invalid_request(format!("A message can be {} MB at most.", MAX_LINE_BYTES >> 20), None),
    };
    let mut rest = RestOfLine { input, has_ended: is_whole };
    let envelope = Envelope::of(line.chain(&mut rest));
    let _ = io::copy(&mut rest, &mut io::sink());
    let is_request = envelope.id.is_some() || (line.starts_with(b"{") && !envelope.is_whole) || line.starts_with(b"[{");
    (is_request && !envelope.is_response).then_some(Err((error, envelope.id)))
}

struct RestOfLine<'a, R> {
    input: &'a mut R,
    has_ended: bool,
}

impl<R: BufRead> Read for RestOfLine<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut bytes = Vec::new();
        if !self.has_ended {
            self.input.take(buffer.len() as u64).read_until(b'\n', &mut bytes)?;
            self.has_ended = bytes.ends_with(b"\n");
        }
        bytes.as_slice().read(buffer)
    }
}

/// A message's outermost fields. Skipping a value checks neither its depth, its numbers nor its escapes.
#[derive(Default)]
struct Envelope {
    id: Option<RequestId>,
    is_response: bool,
    is_whole: bool,
}

impl Envelope {
    /// As much as comes before any fault.
    fn of(message: impl Read) -> Self {
        let mut envelope = Self::default();
        let _ = serde_json::Deserializer::from_reader(io::BufReader::new(message)).deserialize_any(&mut envelope);
        envelope
    }
}

impl<'de> Visitor<'de> for &mut Envelope {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<Fields: MapAccess<'de>>(self, mut fields: Fields) -> Result<(), Fields::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            self.is_response |= key == "result" || key == "error";
            if key == "id" {
                self.id = Some(fields.next_value()?);
            } else {
                fields.next_value::<IgnoredAny>()?;
            }
        }
        self.is_whole = true;
        Ok(())
    }
}
