//! Reads the bytes that a replay writes.

use std::collections::HashMap;

use bytecell::{Cartridge, Cue, Events, Object, trace};

use crate::{Error, Script, Step, Trace};

/// Turns cells into text.
struct Names<'a> {
    /// Sorted by name.
    objects: Vec<(String, Object)>,
    planes: usize,
    known: HashMap<&'a [u8], String>,
}

impl<'a> Names<'a> {
    fn new(cartridge: &Cartridge<'_>) -> Self {
        let named = |(number, object)| {
            (
                String::from_utf8_lossy(cartridge.name(number)).into_owned(),
                object,
            )
        };
        let mut objects: Vec<_> = (0..).zip(cartridge.objects()).map(named).collect();
        objects.sort_by(|a, b| a.0.cmp(&b.0));
        Self {
            objects,
            planes: cartridge.layout().planes().into(),
            known: HashMap::new(),
        }
    }

    /// Takes a board off the front of the stream.
    fn board(&mut self, stream: &mut &'a [u8]) -> Option<String> {
        let [width, height] = take(stream)?.map(usize::from);
        let cells = stream.split_off(..width * height * self.planes)?;
        let mut text = format!("{width} {height}\n");
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let planes = &cells[(x * height + y) * self.planes..][..self.planes];
            text.push_str(self.known.entry(planes).or_insert_with(|| {
                let is_there = |(_, object): &&(String, Object)| {
                    planes[usize::from(object.field.plane)] & object.field.mask == object.value
                };
                let names = self
                    .objects
                    .iter()
                    .filter(is_there)
                    .map(|(name, _)| name.as_str());
                names.collect::<Vec<_>>().join(" ")
            }));
            text.push(if x + 1 == width { '\n' } else { '\t' });
        }
        Some(text)
    }
}

fn take<const N: usize>(stream: &mut &[u8]) -> Option<[u8; N]> {
    stream.split_off(..N)?.try_into().ok()
}

/// 32-bit FNV-1a.
pub fn hash(text: &str) -> String {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", text.bytes().fold(0x811C_9DC5, mix))
}

pub fn read(cartridge: &[u8], script: &Script<'_>, mut stream: &[u8]) -> Result<Trace, Error> {
    let cartridge = Cartridge::trusted(cartridge);
    let broken = || Error::Emulator("the replay stopped before its end".into());
    let mut names = Names::new(&cartridge);
    let (mut steps, mut step, mut board) = (Vec::new(), Step::default(), String::new());
    while steps.len() <= script.inputs.len() {
        let [tag] = take(&mut stream).ok_or_else(broken)?;
        match tag {
            trace::SOUND => match Cue(take::<1>(&mut stream).ok_or_else(broken)?[0]) {
                cue if cue.is_sfx() => step.sfx.push(format!("sfx{}", cue.0)),
                cue => step.sounds.extend(cartridge.sound(cue)),
            },
            trace::MESSAGE => {
                let text =
                    cartridge.text(u16::from_le_bytes(take(&mut stream).ok_or_else(broken)?));
                step.messages
                    .push(String::from_utf8_lossy(text).into_owned());
            }
            trace::TURN => {
                let events =
                    Events::from_bits_retain(take::<1>(&mut stream).ok_or_else(broken)?[0]);
                if events.contains(Events::FAULT) {
                    return Err(Error::Fault(steps.len()));
                }
                step.loop_limit |= events.contains(Events::LOOP_LIMIT);
            }
            trace::AGAIN => step.again += 1,
            trace::WON => {
                let board = names.board(&mut stream).ok_or_else(broken)?;
                step.won.get_or_insert_with(|| hash(&board));
            }
            trace::STEP => {
                step.level = u16::from_le_bytes(take(&mut stream).ok_or_else(broken)?);
                board = names.board(&mut stream).ok_or_else(broken)?;
                step.hash = hash(&board);
                steps.push(std::mem::take(&mut step));
            }
            trace::NO_LEVEL => return Err(Error::NoLevel(script.entry)),
            trace::ENDLESS => return Err(Error::Endless(steps.len())),
            _ => return Err(broken()),
        }
    }
    Ok(Trace {
        start: steps.remove(0),
        steps,
        board,
        profile: None,
    })
}
