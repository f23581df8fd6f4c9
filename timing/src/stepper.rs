//! Runs code one instruction at a time on the real CPU, and sums up all that a cache or a branch predictor could see: the address
//! of each instruction, each address in memory, and the mask of each masked access. It is for x86-64 Linux.

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::asm;
use std::arch::x86_64::__cpuid_count;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use iced_x86::{Decoder, Instruction, Mnemonic, OpKind, Register};
use libc::{mcontext_t, ucontext_t};

/// The number of instructions, and a hash of what they showed.
pub type Trace = [u64; 2];

static TRACE: [AtomicU64; 2] = [const { AtomicU64::new(0) }; 2];
/// Where a signal's saved state has the mask registers.
static MASKS_OFFSET: AtomicUsize = AtomicUsize::new(0);

/// The trace of `work`. Call it within [`with_fresh_heap`].
#[inline(never)]
pub fn trace(work: &mut dyn FnMut()) -> Trace {
    MASKS_OFFSET.store(__cpuid_count(0xd, 5).ebx as usize, Relaxed);
    // SAFETY: the handler has the signature that SA_SIGINFO calls for. Bit 8 of the flags only raises SIGTRAP after each instruction.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_step as *const () as usize, libc::SA_SIGINFO);
        libc::sigaction(libc::SIGTRAP, &raw const action, std::ptr::null_mut());
        asm!("pushfq", "bts qword ptr [rsp], 8", "popfq");
        work();
        asm!("pushfq", "btr qword ptr [rsp], 8", "popfq");
    }
    TRACE.each_ref().map(|word| word.swap(0, Relaxed))
}

fn record(word: u64) {
    let hash = (TRACE[1].load(Relaxed) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    TRACE[1].store(hash ^ hash >> 29, Relaxed);
}

extern "C" fn on_step(_: i32, _: *mut libc::siginfo_t, context: &ucontext_t) {
    let state = &context.uc_mcontext;
    let address = state.gregs[libc::REG_RIP as usize].cast_unsigned();
    // SAFETY: an instruction is about to run there, and code is followed by more of its file.
    let bytes = unsafe { std::slice::from_raw_parts(address as *const u8, 15) };
    let instruction = Decoder::with_ip(64, bytes, address, 0).decode();
    assert!(!instruction.is_invalid() && !instruction.is_vsib(), "cannot follow {bytes:02x?}");
    TRACE[0].fetch_add(1, Relaxed);
    record(address);
    record(value_of(Register::RSP, state));
    for operand in 0..instruction.op_count() {
        if is_access(&instruction, operand) {
            let value = |register, _, _| Some(value_of(register, state));
            record(
                instruction.virtual_address(operand, 0, value).expect("every register has a value"),
            );
            record(mask_of(&instruction, state));
        }
    }
}

fn is_access(instruction: &Instruction, operand: u32) -> bool {
    matches!(
        instruction.op_kind(operand),
        OpKind::Memory | OpKind::MemorySegRSI | OpKind::MemoryESRDI
    ) && !matches!(instruction.mnemonic(), Mnemonic::Lea | Mnemonic::Nop)
}

/// That of a general register. A segment counts as zero.
fn value_of(register: Register, state: &mcontext_t) -> u64 {
    use libc::{REG_R8, REG_RAX, REG_RBP, REG_RBX, REG_RCX, REG_RDI, REG_RDX, REG_RSI, REG_RSP};
    let place = match register.full_register().number() {
        _ if !register.is_gpr() => return 0,
        number @ ..8 => {
            [REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI][number]
        }
        number => REG_R8 + number as i32 - 8,
    };
    state.gregs[place as usize].cast_unsigned()
}

fn mask_of(instruction: &Instruction, state: &mcontext_t) -> u64 {
    if instruction.op_mask() == Register::None {
        return 0;
    }
    // SAFETY: a CPU that runs a masked instruction saves its state by XSAVE. Bit 5 of the header, at byte 512, says whether the
    // masks are there or are all zero (Intel's manual, volume 1, section 13.4).
    unsafe {
        let word = |offset: usize| state.fpregs.byte_add(offset).cast::<u64>().read();
        (word(512) >> 5 & 1) * word(MASKS_OFFSET.load(Relaxed) + 8 * instruction.op_mask().number())
    }
}

/// The system's allocator, but within [`with_fresh_heap`] one that gives the same addresses each time.
struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

const ARENA_BYTES: usize = 1 << 26;
/// The address of the arena, and while it is in use that of its first free byte.
static ARENA: AtomicUsize = AtomicUsize::new(0);
static NEXT: AtomicUsize = AtomicUsize::new(0);

// SAFETY: blocks of the arena are aligned, lie within it, and do not overlap while they are in use.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = NEXT.load(Relaxed).next_multiple_of(layout.align().max(16));
        if start == 0 {
            // SAFETY: as the caller promises.
            return unsafe { System.alloc(layout) };
        }
        NEXT.store(start + layout.size(), Relaxed);
        let fits = start + layout.size() <= ARENA.load(Relaxed) + ARENA_BYTES;
        std::ptr::with_exposed_provenance_mut(if fits { start } else { 0 })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let arena = ARENA.load(Relaxed);
        if arena == 0 || !(arena..arena + ARENA_BYTES).contains(&block.addr()) {
            // SAFETY: as the caller promises.
            unsafe { System.dealloc(block, layout) }
        }
    }
}

/// Runs `work` with a heap that starts empty.
///
/// # Safety
///
/// No other thread may run, and nothing that `work` allocates may outlive it.
pub unsafe fn with_fresh_heap(work: impl FnOnce() -> Trace) -> Trace {
    if ARENA.load(Relaxed) == 0 {
        // The decoder makes its tables at its first use, which must be neither in the handler nor in the arena.
        _ = Decoder::new(64, &[0x90], 0).decode();
        ARENA.store(vec![0u8; ARENA_BYTES].leak().as_mut_ptr().expose_provenance(), Relaxed);
    }
    NEXT.store(ARENA.load(Relaxed), Relaxed);
    let trace = work();
    NEXT.store(0, Relaxed);
    trace
}
