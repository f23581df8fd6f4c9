//! The `carryless` command. It is a library so that the Python package can carry it, and promises no
//! stable interface as one.

mod algorithm;
mod basis;
mod batch;
mod completions;
mod console;
mod content;
mod curves;
mod derive;
mod describe;
mod effort;
mod encrypt;
mod eval;
mod factor;
mod field;
mod find;
mod groups;
mod identity;
mod input;
mod key;
mod linear_map;
mod lines;
mod load;
mod map;
mod message;
mod named;
mod notation;
mod output;
mod owner_only;
mod papers;
mod password;
mod polynomial_input;
mod progress;
mod random;
mod report;
mod ring_options;
mod roots;
mod sign;
mod signature;
mod speed;
mod vectors;
mod verify;
mod watched;
mod whole_file;
mod whole_message;
mod wrapping;
mod zigbee;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::{Result, anyhow};
use carryless::Backend;
use clap::{CommandFactory, Parser, Subcommand};

use crate::console::StandardOutput;

const DONE: u8 = 0;
const NOT_VERIFIED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Fast arithmetic in the finite fields GF(2^m) and GF(p^m), for any degree and modulus, and key
/// agreement, signatures and encryption on binary curves and in groups of prime order.
#[derive(Parser)]
#[command(
    name = "carryless",
    version,
    after_help = "\
Examples:
  carryless eval --field aes '0x57 * 0x83'
  carryless field --field 2^571
  carryless factor 0x10004820009
  carryless find irreducible --degree 2048
  carryless key generate --curve sect283k1 --out key.pem
  carryless sign --key key.pem --out msg.sig msg.txt"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Force a back end: avx512, vpclmulqdq, pclmulqdq, pmull, portable, portable64, portable32 or portable16
    #[arg(long, global = true, env = "CARRYLESS_BACKEND", value_name = "NAME")]
    #[arg(display_order = 100, hide_env_values = true)]
    backend: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    Eval(eval::Eval),
    Field(field::Field),
    Factor(factor::Factor),
    Roots(roots::Roots),
    Map(map::Map),
    Basis(basis::Basis),
    /// Search for a modulus or an element
    #[command(subcommand, after_help = "Example:\n  carryless find irreducible --degree 2048")]
    Find(find::Find),
    /// Make, show, import and convert keys and parameters
    #[command(
        subcommand,
        after_help = "Example:\n  carryless key generate --curve sect283k1 --out key.pem"
    )]
    Key(key::Key),
    Sign(sign::Sign),
    Verify(verify::Verify),
    Derive(derive::Derive),
    Encrypt(encrypt::Encrypt),
    Decrypt(encrypt::Decrypt),
    Curves(curves::Curves),
    Groups(groups::Groups),
    Speed(speed::Speed),
    Papers(papers::Papers),
    Vectors(vectors::Vectors),
    Completions(completions::Completions),
}

/// Runs a command line, whose first word is the program, and gives the exit status. After `--help` or a
/// usage error it ends the process itself.
pub fn main(words: Vec<OsString>) -> u8 {
    let mut stdout = StandardOutput::default();
    let Err(error) = run(parse(&words), &mut stdout) else { return DONE };
    // As with `| head`. Any other pipe that breaks has lost a part of the result.
    if stdout.is_closed && error.is::<io::Error>() {
        return DONE;
    }
    console::tell("error", &error);
    if error.is::<verify::NotVerified>() { NOT_VERIFIED } else { BAD_INPUT }
}

fn parse(words: &[OsString]) -> Arguments {
    Arguments::try_parse_from(words).unwrap_or_else(|error| {
        // clap quotes words as they are, so the error that is shown is that of the printable words.
        let printable = words.iter().map(|word| console::printable(&word.to_string_lossy()));
        Arguments::try_parse_from(printable).err().unwrap_or(error).exit()
    })
}

fn run(arguments: Arguments, stdout: &mut StandardOutput) -> Result<()> {
    let backend = choose_backend(arguments.backend.as_deref())?;
    let out = &mut io::BufWriter::new(stdout);
    match arguments.command {
        Command::Eval(eval) => eval.run(backend, out).map_err(effort::advise),
        Command::Field(field) => field.run(backend, out),
        Command::Factor(factor) => factor.run(backend, out),
        Command::Roots(roots) => roots.run(backend, out),
        Command::Find(find) => find.run(backend, out).map_err(effort::advise),
        Command::Map(map) => map.run(backend, out),
        Command::Basis(basis) => basis.run(backend, out),
        Command::Key(key) => key.run(backend, out),
        Command::Sign(sign) => sign.run(backend, out),
        Command::Verify(verify) => verify.run(backend, out),
        Command::Derive(derive) => derive.run(backend, out),
        Command::Encrypt(encrypt) => encrypt.run(backend, out),
        Command::Decrypt(decrypt) => decrypt.run(backend, out),
        Command::Curves(curves) => curves.run(out),
        Command::Groups(groups) => groups.run(out),
        Command::Speed(speed) => speed.run(backend, out),
        Command::Papers(papers) => papers.run(backend, out),
        Command::Vectors(vectors) => vectors.run(backend, out),
        Command::Completions(completions) => completions.run(Arguments::command(), out),
    }?;
    Ok(out.flush()?)
}

/// The back end that `--backend` or `CARRYLESS_BACKEND` names, or else the fastest.
pub fn choose_backend(name: Option<&str>) -> Result<Backend> {
    let Some(name) = name.filter(|name| !name.is_empty()) else { return Ok(Backend::fastest()) };
    Backend::named(name).ok_or_else(|| {
        let names: Vec<_> = Backend::available().map(Backend::name).collect();
        anyhow!(
            "`{name}` is not a back end that this CPU can run; choose from {}",
            names.join(", ")
        )
    })
}
