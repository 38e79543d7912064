//! The C64's key scan, on an emulated CIA whose joysticks move at any cycle.

use bytecell_players::C64;
use mos6502::{cpu::CPU, instruction::Nmos6502, memory::Bus};

const ROWS: u16 = 0xdc00;
const COLUMNS: u16 = 0xdc01;
/// In the queue, the row of both joysticks.
const JOYSTICK: u8 = 8;
/// Longer than any scan.
const SCAN_CYCLES: u64 = 600;
/// The row and the column of W, R and the space bar.
const KEYS: [[u8; 2]; 3] = [[1, 1], [2, 1], [7, 4]];

/// What is held.
#[derive(Clone, Copy, Default)]
struct Hands {
    /// The switches of port 1, which is wired to the columns, and of port 2, on the rows.
    sticks: [u8; 2],
    key: Option<[u8; 2]>,
}

struct Machine {
    ram: Vec<u8>,
    hands: Hands,
}

impl Bus for Machine {
    fn get_byte(&mut self, address: u16) -> u8 {
        // These are the lines that are low. A key joins a row to a column, either way.
        let [mut columns, mut rows] = self.hands.sticks;
        rows |= !self.ram[usize::from(ROWS)];
        if let Some([row, column]) = self.hands.key
            && (rows >> row | columns >> column) & 1 == 1
        {
            (rows, columns) = (rows | 1 << row, columns | 1 << column);
        }
        match address {
            ROWS => !rows,
            COLUMNS => !columns,
            _ => self.ram[usize::from(address)],
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        self.ram[usize::from(address)] = value;
    }
}

/// The prebuilt player, as it is after its start.
struct Scanner {
    ram: Vec<u8>,
    /// The scan, and its queue's length, rows and bits.
    addresses: [usize; 4],
}

impl Scanner {
    fn new() -> Self {
        let address = |name| C64.symbol(name).unwrap().address as usize;
        let mut ram = vec![0; 0x1_0000];
        ram[C64.load_address() as usize..][..C64.bytes().len()].copy_from_slice(C64.bytes());
        ram[address("commodore_first_port")] = 0x1f;
        let names = [
            "scan_keys",
            "commodore_entered",
            "commodore_rows",
            "commodore_bits",
        ];
        Self {
            ram,
            addresses: names.map(address),
        }
    }

    /// The rows and bits that three scans queue, if the hands change so far into the second.
    fn queue(&self, before: Hands, cycle: u64, after: Hands) -> Vec<(u8, u8)> {
        let [scan, entered, rows, bits] = self.addresses;
        let machine = Machine {
            ram: self.ram.clone(),
            hands: before,
        };
        let mut cpu = CPU::new(machine, Nmos6502);
        for change in [u64::MAX, cycle, 0] {
            let start = cpu.cycles;
            (cpu.registers.program_counter, cpu.registers.stack_pointer.0) = (scan as u16, 0xf0);
            while cpu.registers.stack_pointer.0 <= 0xf0 {
                if cpu.cycles - start >= change {
                    cpu.memory.hands = after;
                }
                assert!(cpu.single_step() && cpu.cycles - start < SCAN_CYCLES);
            }
        }
        let ram = &cpu.memory.ram;
        let queued = 0..usize::from(ram[entered]);
        queued.map(|at| (ram[rows + at], ram[bits + at])).collect()
    }
}

/// Each port with each switch, and with fire and a direction.
fn pushes() -> impl Iterator<Item = (u8, [u8; 2])> {
    let switches = [1, 2, 4, 8, 16, 20].into_iter();
    switches.flat_map(|it| [(it, [it, 0]), (it, [0, it])])
}

#[test]
fn either_port_is_read_as_the_joystick_and_never_as_keys() {
    let (scanner, rest) = (Scanner::new(), Hands::default());
    for (switches, sticks) in pushes() {
        let pushed = Hands { sticks, key: None };
        for cycle in 0..SCAN_CYCLES {
            let [push, release] = [(JOYSTICK, switches), (JOYSTICK, 0)];
            assert_eq!(
                scanner.queue(rest, cycle, pushed),
                [push],
                "{sticks:?} at {cycle}"
            );
            assert_eq!(
                scanner.queue(pushed, cycle, rest),
                [push, release],
                "{sticks:?} at {cycle}"
            );
        }
    }
}

#[test]
fn a_key_and_a_joystick_together_make_no_third_press() {
    let scanner = Scanner::new();
    for ((switches, sticks), [row, column]) in pushes().flat_map(|it| KEYS.map(|key| (it, key))) {
        let key = Some([row, column]);
        let [typing, pushing, both] = [([0; 2], key), (sticks, None), (sticks, key)]
            .map(|(sticks, key)| Hands { sticks, key });
        let real = [
            (row, 1 << column),
            (JOYSTICK, switches),
            (row, 0),
            (JOYSTICK, 0),
        ];
        for cycle in (0..SCAN_CYCLES).step_by(2) {
            for (before, after) in [
                (typing, both),
                (both, typing),
                (pushing, both),
                (both, pushing),
            ] {
                let queue = scanner.queue(before, cycle, after);
                let is_real = queue.iter().all(|it| real.contains(it));
                assert!(is_real, "{sticks:?} and {key:?} at {cycle}: {queue:?}");
            }
        }
        assert_eq!(scanner.queue(typing, 0, typing), real[..1]);
    }
}
