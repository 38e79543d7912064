// Runs a PicoSystem's flash in rp2040js, for src/pico.rs. It answers each line with one:
//
//   pin NUMBER LEVEL   sets an input
//   run MILLISECONDS   gives the events of that time: cXX for a command to the display and dXX...
//                      for its data, in hexadecimal; tHZ for each change in the piezo's pitch
//   lights             gives the backlight's duty, and the red LED's level
//   pulse              gives the piezo's longest pulse since the last such line, in microseconds
//   erased             gives the address in flash of each sector erased since the last such line
//   restart            cuts the power, which only the flash outlasts
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { GPIOPinState, Simulator } from 'rp2040js';

// A processor 25 times slower than the real one gets through delays that much sooner.
const NANOSECONDS_A_CYCLE = 200;
const VECTORS = 0x10000100;
const [SELECT, COMMAND, RED] = [5, 9, 14];

let simulator, chip, events, pitch;
const [pulses, erased] = [[], []];

// The package has no boot ROM. These stand in for the few routines that write to flash; each
// "lies" at the address that spells its two-letter code, where `step` catches the call.
const LOOKUP = 0x100;
const code = letters => letters.charCodeAt(0) | letters.charCodeAt(1) << 8;
const ROUTINES = new Map([
  [LOOKUP, r => { r[0] = r[1] << 1 | 1; }],
  ...['IF', 'EX', 'FC', 'CX'].map(name => [code(name) << 1, () => {}]),
  [code('RE') << 1, r => {
    chip.flash.fill(0xff, r[0], r[0] + r[1]);
    for (let i = 0; i < r[1]; i += 4096) erased.push(r[0] + i);
  }],
  [code('RP') << 1, r => {
    for (let i = 0; i < r[2]; i++) chip.flash[r[0] + i] &= chip.readUint8(r[1] + i);
  }],
  [code('C4') << 1, r => {
    for (let i = 0; i < r[2]; i++) chip.writeUint8(r[0] + i, chip.readUint8(r[1] + i));
  }],
]);

function powerOn(flash) {
  simulator = new Simulator();
  chip = simulator.rp2040;
  chip.logger = { debug() {}, info() {}, warn() {}, error(_, message) { throw new Error(message); } };
  chip.flash.set(flash);
  chip.bootrom[0x18 / 4] = LOOKUP | 1;
  chip.core.VTOR = VECTORS;
  chip.core.SP = chip.readUint32(VECTORS);
  chip.core.PC = chip.readUint32(VECTORS + 4) & ~1;
  for (let pin = 16; pin < 24; pin++) chip.gpio[pin].setInputValue(true);
  pitch = 0;
  chip.spi[0].onTransmit = byte => {
    if (chip.gpio[SELECT].value === GPIOPinState.Low) {
      const hex = byte.toString(16).padStart(2, '0');
      if (chip.gpio[COMMAND].value === GPIOPinState.Low) events.push(`c${hex}`);
      else if (events.at(-1)?.[0] === 'd') events[events.length - 1] += hex;
      else events.push(`d${hex}`);
    }
    chip.spi[0].completeTransmit(0);
  };
}

function step() {
  const { core } = chip;
  if (core.PC < 0x10000000) {
    const routine = ROUTINES.get(core.PC);
    if (!routine) throw new Error(`a call to 0x${core.PC.toString(16)} in the boot ROM`);
    routine(core.registers);
    core.PC = core.LR & ~1;
  }
  simulator.clock.tick((core.waiting ? 100 : core.executeInstruction()) * NANOSECONDS_A_CYCLE);
}

function run(milliseconds) {
  events = [];
  for (let left = milliseconds; left > 0; left--) {
    const end = simulator.clock.nanos + 1e6;
    while (simulator.clock.nanos < end) step();
    const { cc, top, div } = chip.pwm.channels[5];
    const now = cc >>> 16 ? Math.round(125e6 / (div / 16) / (top + 1)) : 0;
    if (now !== pitch) events.push(`t${pitch = now}`);
    if (now) pulses.push(Math.round((cc >>> 16) * (div / 16) / 125));
  }
  return events.join(' ');
}

const COMMANDS = {
  pin: (number, level) => chip.gpio[number].setInputValue(level === 1),
  run,
  lights: () => `${chip.pwm.channels[6].cc & 0xffff} ${chip.gpio[RED].value}`,
  pulse: () => Math.max(0, ...pulses.splice(0)),
  erased: () => erased.splice(0).join(' '),
  restart: () => powerOn(chip.flash),
};

powerOn(readFileSync(process.argv[2]));
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...numbers] = line.split(' ');
  console.log(COMMANDS[name](...numbers.map(Number)) ?? '');
}
