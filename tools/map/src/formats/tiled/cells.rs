//! A tile layer's data, in each of Tiled's encodings.

use super::document::{number, text};
use base64::Engine;
use serde_json::Value;
use std::io::Read;

/// The top four bits flip and rotate a tile.
const NUMBER: u32 = u32::MAX >> 4;
const ADVICE: &str = "set Tile Layer Format to CSV in Tiled's map properties";

/// Each cell's tile, row by row, or zero for none.
pub fn read(layer: &Value, cells: usize) -> Result<Vec<u32>, String> {
    let numbers: Option<Vec<u32>> = match (&layer["data"], text(&layer["encoding"]).as_str()) {
        (Value::Array(items), _) => items.iter().map(number).collect(),
        (Value::String(data), "base64") => {
            let bytes = unpack(data, &text(&layer["compression"]), 4 * cells)?;
            bytes
                .chunks(4)
                .map(|bytes| Some(u32::from_le_bytes(bytes.try_into().ok()?)))
                .collect()
        }
        (Value::String(data), "csv") => data.split(',').map(|it| it.trim().parse().ok()).collect(),
        (_, "" | "csv" | "base64") => None,
        (_, other) => return Err(format!("a layer has the encoding {other:?}: {ADVICE}")),
    };
    let numbers = numbers.filter(|numbers| numbers.len() == cells);
    let numbers = numbers.ok_or("a layer's data does not fit the map")?;
    Ok(numbers.into_iter().map(|cell| cell & NUMBER).collect())
}

/// Up to one byte more than `length`, which is enough to be refused.
fn unpack(data: &str, compression: &str, length: usize) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("a layer's data is damaged: {error}");
    let digits: String = data.split_whitespace().collect();
    let packed = base64::prelude::BASE64_STANDARD
        .decode(digits)
        .map_err(|error| damaged(&error))?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..])
                .map_err(|error| damaged(&error))?,
        ),
        other => return Err(format!("a layer has the compression {other:?}: {ADVICE}")),
    };
    let mut bytes = Vec::new();
    reader
        .take(length as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| damaged(&error))?;
    Ok(bytes)
}
