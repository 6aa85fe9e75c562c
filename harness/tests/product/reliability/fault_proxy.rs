//! A proxy on loopback in front of a real API server, which spoils the requests that its rules name.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread::{sleep, spawn};
use std::time::Duration;

use regex::Regex;
use reqwest::blocking::{Client, Response};
use serde_json::json;

const RANDOM_FAULTS: [&str; 9] =
    ["503", "503-after", "504-after", "etcd-after", "429", "hang-up", "cut", "slow", "hollow-after"];

pub struct Rule {
    pub text: String,
    fault: String,
    times: usize,
    pattern: Regex,
    pub spoilt: usize,
    /// How many of the requests that it names reached the server.
    pub forwarded: usize,
}

impl Rule {
    /// `FAULT TIMES PATTERN`, where the pattern is held against `METHOD PATH BODY`.
    pub fn parse(text: &str) -> Self {
        let [fault, times, pattern] = text.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
        let (times, pattern) = (times.parse().unwrap_or(usize::MAX), Regex::new(pattern).unwrap());
        Self { text: text.into(), fault: fault.into(), times, pattern, spoilt: 0, forwarded: 0 }
    }
}

pub struct FaultProxy {
    pub rules: Mutex<Vec<Rule>>,
    pub address: String,
    server: String,
    client: Client,
    dice: Mutex<fastrand::Rng>,
}

struct Request {
    method: String,
    path: String,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
}

impl FaultProxy {
    pub fn start(server: &str) -> Arc<Self> {
        #[allow(deprecated)]
        rustls::crypto::ring::default_provider().install_default().ok();
        let client = Client::builder().tls_danger_accept_invalid_certs(true).no_proxy().timeout(None).build().unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, dice) =
            (format!("http://{}", listener.local_addr().unwrap()), fastrand::Rng::with_seed(7).into());
        let proxy = Arc::new(Self { rules: Mutex::default(), address, server: server.into(), client, dice });
        let shared = proxy.clone();
        spawn(move || {
            for (socket, proxy) in listener.incoming().flatten().zip(std::iter::repeat(shared)) {
                spawn(move || proxy.serve(socket));
            }
        });
        proxy
    }

    fn fault_for(&self, request: &Request) -> String {
        let line = format!("{} {} {}", request.method, request.path, String::from_utf8_lossy(&request.body));
        let (mut rules, mut dice) = (self.rules.lock().unwrap(), self.dice.lock().unwrap());
        let mut fault = String::new();
        let is_due = |rule: &&mut Rule| rule.spoilt < rule.times && rule.pattern.is_match(&line);
        if let Some(rule) = rules.iter_mut().find(is_due).filter(|rule| rule.fault != "random" || dice.u8(..8) == 0) {
            rule.spoilt += 1;
            fault =
                if rule.fault == "random" { dice.choice(RANDOM_FAULTS).unwrap().into() } else { rule.fault.clone() };
        }
        let reaches_server = ["", "cut", "slow", "late"].contains(&&*fault) || fault.ends_with("-after");
        rules.iter_mut().filter(|it| reaches_server && it.pattern.is_match(&line)).for_each(|it| it.forwarded += 1);
        fault
    }

    fn forward(&self, request: &Request) -> io::Result<Response> {
        let start = self.client.request(request.method.parse().unwrap(), format!("{}{}", self.server, request.path));
        let headers = request.headers.iter().filter(|(name, _)| !["host", "content-length"].contains(&&**name));
        let whole = headers.fold(start, |all, (name, value)| all.header(name, value)).body(request.body.clone());
        whole.send().map_err(io::Error::other)
    }

    fn serve(&self, mut socket: TcpStream) -> io::Result<()> {
        socket.set_nodelay(true)?;
        let request = read_request(&socket)?;
        let (fault, out) = (self.fault_for(&request), &mut socket);
        let is_watch = request.path.contains("watch=");
        if fault.ends_with("-after") && !is_watch {
            io::copy(&mut self.forward(&request)?, &mut io::sink())?;
        }
        let status =
            |code: u16, message| json!({"kind": "Status", "status": "Failure", "code": code, "message": message});
        match fault.trim_end_matches("-after") {
            "hang-up" => Ok(()),
            "mute" => io::copy(out, &mut io::sink()).map(drop),
            "429" => reply(out, 429, &format!("{JSON}retry-after: 1\r\n"), status(429, "Too many requests")),
            "bare-429" => reply(out, 429, JSON, status(429, "Too many requests")),
            "etcd" => reply(out, 500, JSON, status(500, "etcdserver: request timed out")),
            "page" => reply(out, 404, "content-type: text/html\r\n", "<h1>Not Found</h1>"),
            "hollow" => reply(out, 200, JSON, ""),
            "expired" => {
                reply(out, 200, JSON, format!("{}\n", json!({"type": "ERROR", "object": status(410, "too old")})))
            }
            "endless" => head(out, 200, JSON).and_then(|()| {
                loop {
                    chunk(out, &vec![b' '; 1 << 20])?
                }
            }),
            "blip" => {
                self.blip(&request)?;
                head(out, 200, JSON).and_then(|()| io::copy(out, &mut io::sink()).map(drop))
            }
            code if code.parse::<u16>().is_ok() => {
                let code = code.parse().unwrap();
                reply(out, code, JSON, status(code, "made by the fault proxy"))
            }
            fault => relay(self.forward(&request)?, out, fault),
        }
    }

    /// Makes a ConfigMap come and go where `watch` looks.
    fn blip(&self, watch: &Request) -> io::Result<()> {
        let collection = watch.path.split('?').next().unwrap();
        let steps = [("POST", String::new(), r#"{"metadata": {"name": "blip"}}"#), ("DELETE", "/blip".into(), "{}")];
        for (method, name, body) in steps {
            let (path, headers) = (format!("{collection}{name}"), watch.headers.clone());
            let answer = self.forward(&Request { method: method.into(), path, headers, body: body.into() })?;
            assert!(answer.status().is_success());
        }
        Ok(())
    }
}

const JSON: &str = "content-type: application/json\r\n";

fn relay(mut answer: Response, out: &mut TcpStream, fault: &str) -> io::Result<()> {
    let is_passed = |name: &str| !["content-length", "transfer-encoding", "connection"].contains(&name);
    let headers = answer.headers().iter().filter(|(name, _)| is_passed(name.as_str()));
    let headers: String = headers.map(|(name, value)| format!("{name}: {}\r\n", value.to_str().unwrap())).collect();
    if fault == "late" {
        sleep(Duration::from_secs(7));
    }
    head(out, answer.status().as_u16(), &headers)?;
    let (mut buffer, mut held) = (vec![0; 1 << 16], Vec::new());
    while let count @ 1.. = answer.read(&mut buffer)? {
        let (first, second) = buffer[..count].split_at(count.div_ceil(2));
        match fault {
            "cut" => return chunk(out, first),
            "one-event" => return chunk(out, &buffer[..count]),
            "buffered" => held.extend(&buffer[..count]),
            "slow" => {
                chunk(out, first).map(|()| sleep(Duration::from_millis(200))).and_then(|()| chunk(out, second))?
            }
            _ => chunk(out, &buffer[..count])?,
        }
    }
    chunk(out, &held).and_then(|()| out.write_all(b"0\r\n\r\n"))
}

fn reply(out: &mut TcpStream, code: u16, headers: &str, body: impl ToString) -> io::Result<()> {
    head(out, code, headers)?;
    chunk(out, body.to_string().as_bytes()).and_then(|()| out.write_all(b"0\r\n\r\n"))
}

fn head(out: &mut TcpStream, code: u16, headers: &str) -> io::Result<()> {
    out.write_all(
        format!("HTTP/1.1 {code} X\r\n{headers}transfer-encoding: chunked\r\nconnection: close\r\n\r\n").as_bytes(),
    )
}

fn chunk(out: &mut TcpStream, bytes: &[u8]) -> io::Result<()> {
    if bytes.is_empty() {
        Ok(())
    } else {
        out.write_all(&[format!("{:x}\r\n", bytes.len()).as_bytes(), bytes, b"\r\n"].concat())
    }
}

fn read_request(socket: &TcpStream) -> io::Result<Request> {
    let mut reader = BufReader::new(socket);
    let lines: Vec<String> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut words = lines.first().ok_or(io::ErrorKind::UnexpectedEof)?.split(' ').map(str::to_owned);
    let (method, path) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let pairs = lines[1..].iter().filter_map(|line| line.split_once(": "));
    let headers: Vec<(String, String)> = pairs.map(|(name, value)| (name.to_lowercase(), value.into())).collect();
    let length = headers.iter().find(|(name, _)| name == "content-length").map_or(0, |(_, it)| it.parse().unwrap());
    let mut body = vec![0; length];
    reader.read_exact(&mut body).map(|()| Request { method, path, headers, body })
}
